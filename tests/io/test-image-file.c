/* Image files load with exact texels, or are refused in one line. Each format's own library, or its
 * specification, writes the files. */
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gif_lib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <png.h>
#include <tiffio.h>
#include <webp/encode.h>

#include "io/image/tb-image-file.h"
#include "io/tb-output.h"

/* A width whose rows TbImage pads, and a height of several strips and a part. */
#define WIDTH 512
#define HEIGHT 75
#define COUNT (WIDTH * HEIGHT)

#define BYTES(literal) literal, sizeof (literal) - 1

/* The picture, top row first: every 16-bit value occurs, and colour under zero alpha too. */
static guint16 deep[COUNT][4];
static guint8 shallow[COUNT][4];

/* It has no extension, since content decides the format. */
static char *path;

static void
make_picture (void)
{
  for (guint32 n = 0; n < COUNT * 4; n++)
    {
      guint16 value = (guint16) (n * 40503 + (n >> 16));

      deep[n / 4][n % 4] = value;
      shallow[n / 4][n % 4] = (guint8) lround (value * 255.0 / 65535);
    }
}

static void
write_bytes (const void *bytes, gsize size)
{
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
}

static TbImage *
load (const char *file, const char *expected_note)
{
  g_autoptr (GError) error = NULL;
  TbImageFileInfo info = { NULL };
  TbProgress progress = { 0 };
  TbImage *image = tb_image_file_load (file, NULL, &info, &progress, NULL, &error);
  g_autofree char *note = info.note;

  g_assert_no_error (error);
  g_assert_cmpfloat (tb_progress_get (&progress), ==, 1);
  if (expected_note)
    g_assert_cmpstr (note, ==, expected_note);
  return image;
}

static void
assert_loads (const char *note, int width, int height, const void *texels)
{
  g_autoptr (TbImage) image = load (path, note);
  gsize row_size = width * sizeof (TbRgba);

  g_assert_cmpint (image->width, ==, width);
  g_assert_cmpint (image->height, ==, height);
  for (int y = 0; y < height; y++)
    g_assert_cmpmem (tb_image_get_row (image, y), row_size, (const char *) texels + y * row_size, row_size);
}

static void
assert_refused (const char *file, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tb_image_file_load (file, NULL, NULL, NULL, NULL, &error));
  g_assert_nonnull (error);
  if (!strstr (error->message, file) || !strstr (error->message, cause) || strchr (error->message, '\n'))
    g_error ("Expected one line with “%s” and “%s”, not: %s", file, cause, error->message);
}

static void
assert_truncations_refused (const char *cause)
{
  g_autofree char *contents = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  for (gsize eighths = 4; eighths < 8; eighths++)
    {
      write_bytes (contents, size * eighths / 8);
      assert_refused (path, cause);
    }
}

static void
write_pixbuf (const char *type, gboolean has_alpha, const void *texels, int width, int height)
{
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data (texels, GDK_COLORSPACE_RGB, has_alpha, 8, width,
                                                           height, width * (has_alpha ? 4 : 3), NULL, NULL);

  g_assert_true (gdk_pixbuf_save (pixbuf, path, type, NULL, NULL));
}

static void
test_not_images (void)
{
  g_unlink (path);
  assert_refused (path, g_strerror (ENOENT));
  assert_refused (g_get_tmp_dir (), "folder");
  write_bytes ("", 0);
  assert_refused (path, "empty");
  write_bytes (BYTES ("BMX bicycles are not pictures.\n"));
  assert_refused (path, "not an image");
}

static void
test_png_16_bit (void)
{
  for (int interlace = 0; interlace < 2; interlace++)
    {
      FILE *file = g_fopen (path, "wb");
      png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
      png_infop info = png_create_info_struct (png);
      png_bytep rows[HEIGHT];

      for (gsize y = 0; y < HEIGHT; y++)
        rows[y] = (png_bytep) deep[y * WIDTH];
      png_init_io (png, file);
      png_set_IHDR (png, info, WIDTH, HEIGHT, 16, PNG_COLOR_TYPE_RGB_ALPHA, interlace, 0, 0);
      png_set_gAMA (png, info, 1);
      png_set_rows (png, info, rows);
      png_write_png (png, info, PNG_TRANSFORM_SWAP_ENDIAN, NULL);
      png_destroy_write_struct (&png, &info);
      g_assert_cmpint (fclose (file), ==, 0);

      assert_loads ("PNG, rounded to 8 bits a channel", WIDTH, HEIGHT, shallow);
      assert_truncations_refused ("cut short");
    }
}

static void
test_png_save (void)
{
  g_autoptr (TbImage) image = tb_image_new (WIDTH, HEIGHT);
  g_autoptr (GError) error = NULL;

  for (int y = 0; y < HEIGHT; y++)
    memcpy (tb_image_get_row (image, y), shallow[(gsize) y * WIDTH], WIDTH * sizeof (TbRgba));
  g_assert_true (tb_output_write_picture (image, path, NULL, NULL));

  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_file (path, NULL);
  g_assert_cmpmem (gdk_pixbuf_read_pixels (pixbuf), gdk_pixbuf_get_byte_length (pixbuf), shallow,
                   sizeof shallow);

  g_autofree char *link_path = g_strconcat (path, ".link", NULL);
  g_assert_no_errno (symlink (path, link_path));
  write_bytes ("", 0);
  g_assert_true (tb_output_write_picture (image, link_path, NULL, NULL));
  g_assert_true (g_file_test (link_path, G_FILE_TEST_IS_SYMLINK));
  g_unlink (link_path);

  g_autofree char *under_a_file = g_build_filename (path, "image.png", NULL);
  g_assert_false (tb_output_write_picture (image, under_a_file, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY);
  assert_loads ("PNG", WIDTH, HEIGHT, shallow);
}

static void
test_jpeg (void)
{
  static const char exif[] = "\xff\xe1\0\x22"
                             "Exif\0\0"
                             "MM\0*\0\0\0\x08"
                             "\0\1"
                             "\x01\x12\0\3\0\0\0\1\0\6\0\0"
                             "\0\0\0\0";
  g_autofree char *contents = NULL;
  gsize size;

  write_pixbuf ("jpeg", FALSE, shallow, WIDTH, HEIGHT);
  g_autoptr (GdkPixbuf) decoded = gdk_pixbuf_new_from_file (path, NULL);
  g_autoptr (GdkPixbuf) stored = gdk_pixbuf_add_alpha (decoded, FALSE, 0, 0, 0);
  assert_loads ("JPEG", WIDTH, HEIGHT, gdk_pixbuf_read_pixels (stored));

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  g_autoptr (GString) tagged = g_string_new_len (contents, (gssize) size);
  g_string_insert_len (tagged, 2, BYTES (exif));
  write_bytes (tagged->str, tagged->len);
  g_autoptr (GdkPixbuf) upright = gdk_pixbuf_rotate_simple (stored, GDK_PIXBUF_ROTATE_CLOCKWISE);
  assert_loads ("JPEG, turned upright", HEIGHT, WIDTH, gdk_pixbuf_read_pixels (upright));
  assert_truncations_refused ("cut short");
}

/* The last of an even number of samples is straight alpha. */
static TIFF *
begin_tiff (int width, int height, int samples, int bits)
{
  TIFF *tiff = TIFFOpen (path, "w");

  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, height);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, samples);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, bits);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, 7);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  if (samples % 2 == 0)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16){ EXTRASAMPLE_UNASSALPHA });
  return tiff;
}

static void
finish_tiff (TIFF *tiff, int height, void *samples)
{
  for (int y = 0; y < height; y++)
    g_assert_cmpint (TIFFWriteScanline (tiff, (char *) samples + y * TIFFScanlineSize (tiff), y, 0), ==, 1);
  TIFFClose (tiff);
}

static void
test_tiff_samples (void)
{
  finish_tiff (begin_tiff (WIDTH, HEIGHT, 4, 8), HEIGHT, shallow);
  assert_loads ("TIFF", WIDTH, HEIGHT, shallow);
  finish_tiff (begin_tiff (WIDTH, HEIGHT, 4, 16), HEIGHT, deep);
  assert_loads ("TIFF, rounded to 8 bits a channel", WIDTH, HEIGHT, shallow);
  assert_truncations_refused ("cut short");

  finish_tiff (begin_tiff (2, 1, 2, 16), 1, (guint16[]){ 129, 65535, 65406, 128 });
  assert_loads (NULL, 2, 1, (guint8[]){ 1, 1, 1, 255, 254, 254, 254, 0 });

  TIFF *tiff = begin_tiff (1, 1, 4, 8);
  TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16){ EXTRASAMPLE_ASSOCALPHA });
  finish_tiff (tiff, 1, (guint8[]){ 40, 20, 10, 51 });
  assert_loads ("TIFF, premultiplied alpha made straight", 1, 1, (guint8[]){ 200, 100, 50, 51 });

  tiff = begin_tiff (1, 1, 1, 32);
  TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  finish_tiff (tiff, 1, &(float){ 0.5F });
  assert_refused (path, "floating-point");
}

static void
test_orientations (void)
{
  /* The stored rows are “abc” and “def”. TIFF 6.0 says which visual sides the first row and column are. */
  static const char *const upright[] = { "abcdef", "cbafed", "fedcba", "defabc",
                                         "adbecf", "daebfc", "fcebda", "cfbead" };

  for (int n = 0; n < 8; n++)
    {
      TIFF *tiff = begin_tiff (3, 2, 1, 8);
      TbRgba expected[6];

      TIFFSetField (tiff, TIFFTAG_ORIENTATION, n + 1);
      finish_tiff (tiff, 2, (char[]){ "abcdef" });
      for (int i = 0; i < 6; i++)
        expected[i] = TB_RGBA (upright[n][i], upright[n][i], upright[n][i], 255);
      assert_loads (n ? "TIFF, turned upright" : "TIFF", n < 4 ? 3 : 2, n < 4 ? 2 : 3, expected);
    }
}

static void
test_webp (void)
{
  WebPConfig config;
  WebPPicture picture;
  WebPMemoryWriter writer;

  g_assert_true (WebPConfigInit (&config) && WebPPictureInit (&picture));
  WebPMemoryWriterInit (&writer);
  config.lossless = config.exact = picture.use_argb = TRUE;
  config.method = 0;
  picture.width = WIDTH;
  picture.height = HEIGHT;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;
  g_assert_true (WebPPictureImportRGBA (&picture, shallow[0], WIDTH * 4) && WebPEncode (&config, &picture));
  write_bytes (writer.mem, writer.size);
  WebPPictureFree (&picture);
  WebPMemoryWriterClear (&writer);

  assert_loads ("WebP", WIDTH, HEIGHT, shallow);
  assert_truncations_refused ("cut short");
}

/* An interlaced frame in the right half of the screen, whose rows hold their own numbers. */
static void
write_gif (int frames)
{
  GifColorType colors[8];
  GifFileType *gif = EGifOpenFileName (path, FALSE, NULL);

  for (int n = 0; n < 8; n++)
    colors[n] = (GifColorType){ n, 100, 200 };
  EGifSetGifVersion (gif, TRUE);
  EGifPutScreenDesc (gif, 2, 8, 8, 0, &(ColorMapObject){ 8, 3, FALSE, colors });
  for (int frame = 0; frame < frames; frame++)
    {
      EGifPutExtension (gif, GRAPHICS_EXT_FUNC_CODE, 4, "\1\0\0\5");
      EGifPutImageDesc (gif, 1, 0, 1, 8, TRUE, NULL);
      EGifPutLine (gif, (GifPixelType[]){ 0, 4, 2, 6, 1, 3, 5, 7 }, 8);
    }
  g_assert_cmpint (EGifCloseFile (gif, NULL), ==, GIF_OK);
}

static void
test_gif (void)
{
  TbRgba expected[8][2] = { 0 };

  for (int y = 0; y < 8; y++)
    expected[y][1] = TB_RGBA (y, 100, 200, y == 5 ? 0 : 255);
  write_gif (2);
  assert_loads ("GIF, first picture only", 2, 8, expected);
  write_gif (1);
  assert_loads ("GIF", 2, 8, expected);
  assert_truncations_refused ("cut short");
}

static void
assert_deep (const guint16 expected[4])
{
  g_auto (TbImage16) image = { NULL };

  g_assert_true (tb_image_file_load_16_bits (path, &image, NULL, NULL));
  for (int c = 0; c < 4; c++)
    g_assert_cmpint (tb_rgba_channel (tb_image_get_row (image.high, 0)[0], c) << 8
                         | tb_rgba_channel (tb_image_get_row (image.low, 0)[0], c),
                     ==, expected[c]);
}

/* One row with a version 3 header, and a gap before the pixels where a palette might be. */
static void
write_bmp (guint32 width, guint32 depth, const guint32 masks[4], guint32 pixels)
{
  guint32 words[20] = {
    82,       0,        78,       56,           width, 1, 1 | depth << 16, 3, 4, [13] = masks[0],
    masks[1], masks[2], masks[3], [19] = pixels
  };
  char bytes[2 + sizeof words] = "BM";

  memcpy (bytes + 2, words, sizeof words);
  write_bytes (bytes, sizeof bytes);
}

static void
test_bmp (void)
{
  write_bmp (1, 32, (guint32[]){ 0xff0000, 0xff00, 0xff, 0xff000000 }, 0x00c86432);
  assert_loads ("BMP", 1, 1, (guint8[]){ 200, 100, 50, 0 });
  write_bmp (2, 16, (guint32[]){ 0xf800, 0x7e0, 0x1f, 0 }, 0x07fff800);
  assert_loads ("BMP", 2, 1, (guint8[]){ 255, 0, 0, 255, 0, 255, 255, 255 });
  write_bmp (2, 16, (guint32[]){ 0xf00, 0xf0, 0xf, 0xf000 }, 0x0abc4123);
  assert_loads ("BMP", 2, 1, (guint8[]){ 0x11, 0x22, 0x33, 0x44, 0xaa, 0xbb, 0xcc, 0 });
  write_bmp (1, 32, (guint32[]){ 0x3ff00000, 0xffc00, 0x3ff, 0 }, 0x3ff00401);
  assert_deep ((guint16[]){ 65535, 64, 64, 65535 });
  assert_truncations_refused ("cut short");
  write_bmp (1, 32, (guint32[]){ 0xf0f, 0xf0, 0xf000, 0 }, 0);
  assert_refused (path, "channel sizes");

  /* 3×2 in 4-bit runs, with blue and red for a palette. The bottom row is spelt out; the top row skips a
   * pixel, and then has a run. */
  write_bytes (BYTES ("BM\0\0\0\0\0\0\0\0\x3e\0\0\0"
                      "\x28\0\0\0\3\0\0\0\2\0\0\0\1\0\4\0\2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0\0\0\0\0"
                      "\xff\0\0\0\0\0\xff\0"
                      "\0\3\x11\x00\0\0"
                      "\0\2\1\0\2\x01\0\1"));
  assert_loads ("BMP", 3, 2,
                (TbRgba[]){ 0xffff0000, 0xffff0000, 0xff0000ff, 0xff0000ff, 0xff0000ff, 0xffff0000 });
  assert_truncations_refused ("cut short");
}

static void
test_tga (void)
{
  /* A 1×2 picture, bottom row first. */
  write_bytes (BYTES ("\0\0\2"
                      "\0\0\0\0\0"
                      "\0\0\0\0\1\0\2\0\x20\x08"
                      "\1\2\3\0"
                      "\4\5\6\7"));
  assert_loads ("TGA", 1, 2, (guint8[]){ 6, 5, 4, 7, 3, 2, 1, 0 });
  assert_truncations_refused ("");

  write_bytes (BYTES ("\0\1\1"
                      "\0\0\1\0\x10"
                      "\0\0\0\0\1\0\1\0\x08\0"
                      "\x1f\0"
                      "\0"));
  assert_loads ("TGA", 1, 1, (guint8[]){ 0, 0, 255, 255 });
  write_bytes (BYTES ("\0\1\1"
                      "\1\0\1\0\x18"
                      "\0\0\0\0\1\0\1\0\x08\0"
                      "\1\2\3"
                      "\1"));
  assert_loads ("TGA", 1, 1, (guint8[]){ 3, 2, 1, 255 });

  /* 2×2 grey from the top right, with a run that goes on into the second row. */
  write_bytes (BYTES ("\0\0\x0b"
                      "\0\0\0\0\0"
                      "\0\0\0\0\2\0\2\0\x08\x30"
                      "\x82\x11"
                      "\0\x22"));
  assert_loads ("TGA", 2, 2, (TbRgba[]){ 0xff111111, 0xff111111, 0xff222222, 0xff111111 });
  assert_truncations_refused ("");
}

static void
test_pnm (void)
{
  static const guint8 black_white[] = { 0, 0, 0, 255, 255, 255, 255, 255 };

  write_bytes (BYTES ("P1\n# A comment\n2 1\n10"));
  assert_loads ("PNM", 2, 1, black_white);
  write_bytes (BYTES ("P4 1 2\n\x80\x7f"));
  assert_loads ("PNM", 1, 2, black_white);
  write_bytes (BYTES ("P2\r\n2 1\r\n15\r\n0 15\r\n"));
  assert_loads ("PNM", 2, 1, black_white);
  write_bytes (BYTES ("P3 1 1 5 1 2 5"));
  assert_loads ("PNM", 1, 1, (guint8[]){ 51, 102, 255, 255 });
  write_bytes (BYTES ("P6 1 2 255\n\n #def"));
  assert_loads ("PNM", 1, 2,
                "\n #\xff"
                "def\xff");

  write_bytes (BYTES ("P5 1 1 65535\n\x12\x34"));
  assert_loads ("PNM, rounded to 8 bits a channel", 1, 1, (guint8[]){ 18, 18, 18, 255 });
  assert_deep ((guint16[]){ 0x1234, 0x1234, 0x1234, 65535 });
  write_bytes (BYTES ("P3 1 1 1000 1 200 1000\n"));
  assert_deep ((guint16[]){ 66, 13107, 65535, 65535 });
  write_bytes (
      BYTES ("P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 65535\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n\1\2\3\4"));
  assert_deep ((guint16[]){ 0x102, 0x102, 0x102, 0x304 });
  assert_truncations_refused ("");

  write_bytes (BYTES ("P6 1 2 255\nabcd"));
  assert_refused (path, "cut short");
  write_bytes (BYTES ("P2 1 1 7 8"));
  assert_refused (path, "above its maxval");
}

/* None of these has its pixels, so only the header can have been read. */
static void
test_limits (void)
{
  FILE *file = g_fopen (path, "wb");
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);

  png_init_io (png, file);
  png_set_IHDR (png, info, 30000, 30000, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
  png_write_info (png, info);
  png_write_chunk (png, (png_const_bytep) "IDAT", NULL, 0);
  png_destroy_write_struct (&png, &info);
  g_assert_cmpint (fclose (file), ==, 0);
  assert_refused (path, "30000×30000");

  write_bmp (65537, 32, (guint32[4]){ 0 }, 0);
  assert_refused (path, "65537×1");
  write_bytes (BYTES ("\0\0\2"
                      "\0\0\0\0\0"
                      "\0\0\0\0\xff\xff\xff\xff\x20\x08"));
  assert_refused (path, "65535×65535");
  write_bytes (BYTES ("GIF89a\xff\xff\xff\xff\0\0\0"
                      ",\0\0\0\0\1\0\1\0\0\2"));
  assert_refused (path, "65535×65535");
  write_bytes (BYTES ("P6 30000 30000 255\nabc"));
  assert_refused (path, "30000×30000");
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  write_pixbuf ("png", TRUE, shallow, WIDTH, HEIGHT);
  g_cancellable_cancel (cancellable);
  g_assert_null (tb_image_file_load (path, NULL, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Public files that hold one picture in two ways. */
static const struct
{
  const char *folder;
  const char *pattern;
  const char *twin; /* replaces the pattern in a file's name */
  double mean_distance;
} twins[] = {
  { "pngsuite", "^(bas|s\\d\\d)i", "\\1n", 0 },
  { "pngsuite", "^(oi[249])", "bas", 0 },
  { "tga", "_[bt]l_(raw|rle)\\.tga$", ".png", 0 },
  { "bmp", "(rle|os2|topdown|v4|v5|pal|bf|-0)\\.bmp$", ".bmp", 0 },
  { "exif", "_[2-8]\\.jpg$", "_1.jpg", 10 }, /* each is compressed anew and numbered */
};

static void
compare_twins (const char *first_path, const char *second_path, double mean_distance)
{
  g_autoptr (TbImage) first = load (first_path, NULL);
  g_autoptr (TbImage) second = load (second_path, NULL);
  double sum = 0;

  g_assert_cmpint (first->width, ==, second->width);
  g_assert_cmpint (first->height, ==, second->height);
  for (int y = 0; y < first->height; y++)
    for (int x = 0; x < first->width; x++)
      sum += tb_rgba_distance (tb_image_get_row (first, y)[x], tb_image_get_row (second, y)[x]);
  if (sum > mean_distance * first->width * first->height)
    g_test_fail_printf ("%s differs from %s", first_path, second_path);
}

static void
test_corpus (void)
{
  for (gsize n = 0; n < G_N_ELEMENTS (twins); n++)
    {
      g_autofree char *folder =
          g_test_build_filename (G_TEST_DIST, "../../shared/corpus", twins[n].folder, NULL);
      g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
      g_autoptr (GRegex) pattern = g_regex_new (twins[n].pattern, 0, 0, NULL);
      int compared = 0;

      if (!dir)
        {
          g_test_skip ("The public test files are absent");
          return;
        }
      for (const char *name; (name = g_dir_read_name (dir));)
        if (g_regex_match (pattern, name, 0, NULL))
          {
            g_autofree char *twin = g_regex_replace (pattern, name, -1, 0, twins[n].twin, 0, NULL);
            g_autofree char *first = g_build_filename (folder, name, NULL);
            g_autofree char *second = g_build_filename (folder, twin, NULL);

            compare_twins (first, second, twins[n].mean_distance);
            compared++;
          }
      g_assert_cmpint (compared, >, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  make_picture ();
  g_assert_true (g_close (g_file_open_tmp ("texelbench-XXXXXX", &path, NULL), NULL));

  g_test_add_func ("/image-file/not-images", test_not_images);
  g_test_add_func ("/image-file/png-16-bit", test_png_16_bit);
  g_test_add_func ("/image-file/png-save", test_png_save);
  g_test_add_func ("/image-file/jpeg", test_jpeg);
  g_test_add_func ("/image-file/tiff-samples", test_tiff_samples);
  g_test_add_func ("/image-file/orientations", test_orientations);
  g_test_add_func ("/image-file/webp", test_webp);
  g_test_add_func ("/image-file/gif", test_gif);
  g_test_add_func ("/image-file/bmp", test_bmp);
  g_test_add_func ("/image-file/tga", test_tga);
  g_test_add_func ("/image-file/pnm", test_pnm);
  g_test_add_func ("/image-file/limits", test_limits);
  g_test_add_func ("/image-file/cancel", test_cancel);
  g_test_add_func ("/image-file/corpus", test_corpus);

  int status = g_test_run ();
  g_unlink (path);
  g_free (path);
  return status;
}
