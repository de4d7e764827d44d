/* The PNG exports, read back with libpng, and that no export loses or half writes anything. */
#include <glib/gstdio.h>
#include <math.h>
#include <png.h>
#include <signal.h>
#include <sys/resource.h>
#include <tiffio.h>
#include <unistd.h>

#include "export/tb-export.h"
#include "runtime/tb-arguments.h"
#include "scene/tb-key.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

#define WIDTH 37
#define HEIGHT 21
#define TILE 16
#define OVERLAP 4
#define TILES "--as=tiles --tile-size=16 --overlap=4"

/* Big-endian samples, with no room between rows. */
typedef struct
{
  int depth, type;
  guint8 bytes[WIDTH * HEIGHT * 8];
} Picture;

static int
count_channels (const Picture *picture)
{
  return (picture->type & PNG_COLOR_MASK_COLOR ? 3 : 1) + (picture->type & PNG_COLOR_MASK_ALPHA ? 1 : 0);
}

static gsize
get_pixel_size (const Picture *picture)
{
  return count_channels (picture) * picture->depth / 8;
}

static Picture
make_noise (int depth, int type)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (depth + type);
  Picture picture = { depth, type };

  for (gsize n = 0; n < sizeof picture.bytes; n++)
    picture.bytes[n] = g_rand_int (rand);
  return picture;
}

static void
write_png (const char *path, Picture *picture, int interlace)
{
  FILE *file = g_fopen (path, "wb");
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);
  png_bytep rows[HEIGHT];

  for (gsize y = 0; y < HEIGHT; y++)
    rows[y] = picture->bytes + y * WIDTH * get_pixel_size (picture);
  png_init_io (png, file);
  png_set_IHDR (png, info, WIDTH, HEIGHT, picture->depth, picture->type, interlace, 0, 0);
  png_set_rows (png, info, rows);
  png_write_png (png, info, PNG_TRANSFORM_IDENTITY, NULL);
  png_destroy_write_struct (&png, &info);
  g_assert_cmpint (fclose (file), ==, 0);
}

static void
write_tiff (const char *path, const Picture *picture, gboolean is_separate)
{
  TIFF *tiff = TIFFOpen (path, "w");
  int n_channels = count_channels (picture);
  int step = is_separate ? n_channels : 1;

  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 16);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, n_channels);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, n_channels > 2 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, is_separate ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  if (n_channels % 2 == 0)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16){ EXTRASAMPLE_UNASSALPHA });

  for (int plane = 0; plane < step; plane++)
    for (gsize y = 0; y < HEIGHT; y++)
      {
        const guint8 *from = picture->bytes + y * WIDTH * get_pixel_size (picture);
        guint16 row[WIDTH * 4];

        for (gsize n = plane; n < (gsize) WIDTH * n_channels; n += step)
          row[n / step] = from[2 * n] << 8 | from[2 * n + 1];
        g_assert_cmpint (TIFFWriteScanline (tiff, row, y, plane), ==, 1);
      }
  TIFFClose (tiff);
}

static Picture
read_png (const char *path, int width, int height)
{
  FILE *file = g_fopen (path, "rb");
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);

  g_assert_nonnull (file);
  png_init_io (png, file);
  png_read_png (png, info, PNG_TRANSFORM_IDENTITY, NULL);
  g_assert_cmpint (png_get_image_width (png, info), ==, width);
  g_assert_cmpint (png_get_image_height (png, info), ==, height);

  Picture picture = { png_get_bit_depth (png, info), png_get_color_type (png, info) };
  gsize row_size = png_get_rowbytes (png, info);
  for (int y = 0; y < height; y++)
    memcpy (picture.bytes + y * row_size, png_get_rows (png, info)[y], row_size);
  png_destroy_read_struct (&png, &info, NULL);
  g_assert_cmpint (fclose (file), ==, 0);
  return picture;
}

static void
run (TbTestFolder *folder, const char *line)
{
  g_free (tb_test_cli_run (folder, line, 0));
}

static double
get_element (JsonObject *entry, const char *name, guint index)
{
  return json_array_get_double_element (json_object_get_array_member (entry, name), index);
}

static void
assert_tile (TbTestFolder *folder, JsonObject *entry, const Picture *source)
{
  g_autofree char *name = g_build_filename ("out", json_object_get_string_member (entry, "file"), NULL);
  Picture tile = read_png (tb_test_folder_get_path (folder, name), TILE, TILE);
  gint64 left = json_object_get_int_member (entry, "x");
  gint64 top = json_object_get_int_member (entry, "y");
  gsize size = get_pixel_size (source);

  g_assert_cmpint (left, ==, json_object_get_int_member (entry, "column") * (TILE - OVERLAP));
  g_assert_cmpint (top, ==, json_object_get_int_member (entry, "row") * (TILE - OVERLAP));
  g_assert_cmpint (tile.depth, ==, source->depth);
  g_assert_cmpint (tile.type, ==, source->type);
  for (gint64 y = 0; y < TILE; y++)
    for (gint64 x = 0; x < TILE; x++)
      g_assert_cmpmem (tile.bytes + (y * TILE + x) * size, size,
                       source->bytes + (MIN (top + y, HEIGHT - 1) * WIDTH + MIN (left + x, WIDTH - 1)) * size,
                       size);

  /* The coordinates put the tile's texels where the image has them. */
  for (guint n = 0; n < 4; n++)
    {
      double fraction = (get_element (entry, "quad", n) - (double) (n % 2 ? top : left)) / TILE;

      g_assert_cmpfloat (get_element (entry, "uv_top_down", n), ==, fraction);
      g_assert_cmpfloat (get_element (entry, "uv", n % 2 ? 4 - n : n), ==, n % 2 ? 1 - fraction : fraction);
    }
  g_assert_cmpfloat (get_element (entry, "quad", 0), ==, left ? (double) left + OVERLAP / 2.0 : 0);
}

static void
assert_tiles (TbTestFolder *folder, const Picture *source)
{
  run (folder, "export in " TILES " -o out --force");

  g_autoptr (JsonParser) parser = json_parser_new ();
  g_assert_true (
      json_parser_load_from_file (parser, tb_test_folder_get_path (folder, "out/manifest.json"), NULL));

  JsonArray *tiles =
      json_object_get_array_member (json_node_get_object (json_parser_get_root (parser)), "tiles");
  double area = 0;

  g_assert_cmpuint (json_array_get_length (tiles), ==, 6);
  for (guint n = 0; n < json_array_get_length (tiles); n++)
    {
      JsonObject *entry = json_array_get_object_element (tiles, n);

      assert_tile (folder, entry, source);
      area += (get_element (entry, "quad", 2) - get_element (entry, "quad", 0))
              * (get_element (entry, "quad", 3) - get_element (entry, "quad", 1));
    }
  g_assert_cmpfloat (area, ==, (double) WIDTH * HEIGHT);
}

static void
test_tiles (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *path = tb_test_folder_get_path (folder, "in");

  for (int depth = 8; depth <= 16; depth += 8)
    for (int type = PNG_COLOR_TYPE_GRAY; type <= PNG_COLOR_TYPE_RGBA; type += 2)
      {
        Picture source = make_noise (depth, type);

        write_png (path, &source, type == PNG_COLOR_TYPE_RGB ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE);
        assert_tiles (folder, &source);
        for (int is_separate = 0; depth == 16 && is_separate < 2; is_separate++)
          {
            write_tiff (path, &source, is_separate);
            assert_tiles (folder, &source);
          }
      }
}

static int
get_sample (const Picture *picture, gsize n)
{
  return picture->depth == 8 ? picture->bytes[n] : picture->bytes[2 * n] << 8 | picture->bytes[2 * n + 1];
}

static void
test_image (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *out = tb_test_folder_get_path (folder, "out.png");

  for (int depth = 8; depth <= 16; depth += 8)
    {
      Picture source = make_noise (depth, PNG_COLOR_TYPE_RGBA);
      gsize size = get_pixel_size (&source);

      write_png (tb_test_folder_get_path (folder, "in"), &source, PNG_INTERLACE_NONE);
      run (folder, "export in --as=image --alpha=premultiply -o out.png --force");

      Picture result = read_png (out, WIDTH, HEIGHT);
      for (gsize n = 0; n < (gsize) WIDTH * HEIGHT * 4; n++)
        {
          double alpha = n % 4 == 3 ? 1 : get_sample (&source, n | 3) / (exp2 (depth) - 1);

          g_assert_cmpint (get_sample (&result, n), ==, lround (get_sample (&source, n) * alpha));
        }

      /* One texel shows, by the least step of alpha, so all take its colour. */
      for (gsize n = 0; n < (gsize) WIDTH * HEIGHT; n++)
        memset (source.bytes + n * size + size / 4 * 3, 0, size / 4);
      source.bytes[size - 1] = 1;
      write_png (tb_test_folder_get_path (folder, "in"), &source, PNG_INTERLACE_NONE);
      run (folder, "export in --as=image --alpha=spread -o out.png --force");

      result = read_png (out, WIDTH, HEIGHT);
      for (gsize n = 0; n < (gsize) WIDTH * HEIGHT * 4; n++)
        g_assert_cmpint (get_sample (&result, n), ==, get_sample (&source, n % 4 == 3 ? n : n % 4));
    }
}

static int
count_entries (TbTestFolder *folder, const char *relative)
{
  g_autoptr (GDir) dir = g_dir_open (tb_test_folder_get_path (folder, relative), 0, NULL);
  int count = 0;

  while (g_dir_read_name (dir))
    count++;
  return count;
}

static void
assert_holds (TbTestFolder *folder, const char *relative, const char *text)
{
  g_autoptr (GBytes) contents = tb_test_folder_read (folder, relative);

  g_assert_cmpmem (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), text, strlen (text));
}

static void
test_keeps_files (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  Picture source = make_noise (8, PNG_COLOR_TYPE_RGB);

  write_png (tb_test_folder_get_path (folder, "set/tile_1_1.png"), &source, PNG_INTERLACE_NONE);
  g_assert_cmpint (symlink ("set/tile_1_1.png", tb_test_folder_get_path (folder, "link")), ==, 0);
  tb_test_folder_write (folder, "old.dds", "old");
  tb_test_folder_write (folder, "out/notes.txt", "mine");
  tb_test_folder_write (folder, "out/tile_0_0.png", "old");

  tb_test_cli_assert_fails (folder, "export set/tile_1_1.png --as=image -o link --force", "is the source");
  tb_test_cli_assert_fails (folder, "export link " TILES " -o set --force", "is the source");
  tb_test_cli_assert_fails (folder, "export link --as=dds -o old.dds", "--force");
  tb_test_cli_assert_fails (folder, "export link " TILES " -o out", "--force");
  tb_test_cli_assert_fails (folder, "export link " TILES " -o old.dds --force", "needs a folder");
  tb_test_cli_assert_fails (folder, "export link --as=dds -o out --force", "not a regular file");
  tb_test_cli_assert_fails (folder, "export link --as=dds -o old.dds/new.dds", "old.dds/new.dds");
  tb_test_cli_assert_fails (folder, "export link " TILES " --tile-border=true -o new", "use overlap");
  read_png (tb_test_folder_get_path (folder, "link"), WIDTH, HEIGHT);
  assert_holds (folder, "old.dds", "old");
  assert_holds (folder, "out/tile_0_0.png", "old");
  g_assert_cmpint (count_entries (folder, "."), ==, 4);
  g_assert_cmpint (count_entries (folder, "set"), ==, 1);

  run (folder, "export link " TILES " -o out/ --force");
  read_png (tb_test_folder_get_path (folder, "out/tile_0_0.png"), TILE, TILE);
  assert_holds (folder, "out/notes.txt", "mine");
  g_assert_cmpint (count_entries (folder, "out"), ==, 8);
}

static void
test_rolls_back (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GBytes) contents = g_bytes_new_static ("new", 3);

  tb_test_folder_write (folder, "out/first", "old");

  TbOutput *output =
      tb_output_new ((TbDestination){ tb_test_folder_get_path (folder, "out"), TRUE, TB_REPLACE_ANY }, NULL);
  g_assert_true (tb_output_add (output, "first", contents, NULL));
  g_assert_true (tb_output_add (output, "second", contents, NULL));
  g_assert_true (tb_output_add (output, "third", contents, NULL));
  tb_test_folder_write (folder, "out/third/late", "mine");
  g_assert_false (tb_output_commit (output, NULL, NULL));
  tb_output_free (output);

  assert_holds (folder, "out/first", "old");
  assert_holds (folder, "out/third/late", "mine");
  g_assert_cmpint (count_entries (folder, "out"), ==, 2);
}

/* Every kind fails with `code`, for a new name and for one that is taken, and leaves everything as it was. */
static void
assert_all_fail (GCancellable *cancellable, rlim_t file_size_limit, int code)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_auto (TbDocument) document = { tb_source_load ("sample:noise", NULL, NULL, NULL, NULL),
                                   tb_test_scene ("cell=64x64") };
  struct rlimit usual;

  tb_test_folder_write (folder, "file", "old");
  tb_test_folder_write (folder, "file.png", "old");
  tb_test_folder_write (folder, "folder/tile_0_0.png", "old");
  getrlimit (RLIMIT_FSIZE, &usual);
  for (const TbExportKind *kind = tb_export_kinds; kind->name; kind++)
    for (int is_taken = 0; is_taken < 2; is_taken++)
      {
        const char *taken = tb_export_kind_is_folder (kind, &document.scene) ? "folder"
                            : kind->names_folder                             ? "file.png"
                                                                             : "file";
        g_auto (TbExportSummary) summary = { NULL };
        TbExport export = { tb_test_get_runtime (),
                            &document,
                            tb_test_folder_get_path (folder, is_taken ? taken : "new"),
                            TRUE,
                            .cancellable = cancellable,
                            .summary = &summary };
        g_autoptr (GError) error = NULL;

        setrlimit (RLIMIT_FSIZE, &(struct rlimit){ MIN (file_size_limit, usual.rlim_cur), usual.rlim_max });
        gboolean is_done = tb_export_run (kind, &export, &error);
        setrlimit (RLIMIT_FSIZE, &usual);

        g_assert_false (is_done);
        g_assert_error (error, G_IO_ERROR, code);
        assert_holds (folder, "file", "old");
        assert_holds (folder, "file.png", "old");
        assert_holds (folder, "folder/tile_0_0.png", "old");
        g_assert_cmpint (count_entries (folder, "."), ==, 3);
        g_assert_cmpint (count_entries (folder, "folder"), ==, 1);
      }
}

/* A limit on the size of files fails a write part way, as a full disk does. */
static void
test_full_disk (void)
{
  (void) signal (SIGXFSZ, SIG_IGN);
  assert_all_fail (NULL, 100, g_io_error_from_errno (EFBIG));
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  assert_all_fail (cancellable, RLIM_INFINITY, G_IO_ERROR_CANCELLED);
}

static void
test_command_line (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  const char *path = tb_test_folder_get_path (folder, "it's $HOME; `a` #1.png");
  Picture picture = make_noise (8, PNG_COLOR_TYPE_RGB);

  write_png (path, &picture, PNG_INTERLACE_NONE);

  g_auto (TbDocument) document = { tb_source_load ("sample:texels", NULL, NULL, NULL, NULL),
                                   tb_test_scene ("size=5x5 wrap-s=repeat") };
  g_autofree char *plain = tb_arguments_dup_command_line (&document);
  g_assert_cmpstr (plain, ==, "texelbench sample:texels --wrap-s=repeat");

  g_autoptr (TbSource) source = tb_source_load (path, NULL, NULL, NULL, NULL);
  tb_document_set_source (&document, source);
  document.is_size_fixed = TRUE;
  for (int n = 0; n < 10; n++)
    {
      document.scene = tb_test_scene_random (rand, source->image);

      /* A real shell splits the line, and prints each word on a line. */
      g_autofree char *line = tb_arguments_dup_command_line (&document);
      g_autofree char *script = g_strconcat ("printf '%s\\n' ", line, NULL);
      g_autofree char *printed = NULL;
      g_assert_true (g_spawn_sync (NULL, (char **) (const char *[]){ "/bin/sh", "-c", script, NULL }, NULL, 0,
                                   NULL, NULL, &printed, NULL, NULL, NULL));

      g_auto (GStrv) argv = g_strsplit (g_strchomp (printed), "\n", -1);
      g_auto (TbArguments) arguments;
      TbScene scene = tb_test_scene (" ");

      tb_arguments_init (&arguments);
      g_assert_true (tb_arguments_parse (&arguments, argv, NULL, NULL));
      tb_arguments_apply (&arguments, &scene);
      g_assert_cmpstr (arguments.source, ==, path);
      for (const TbKey *key = tb_keys; key->name; key++)
        g_assert_true (tb_key_equal (key, &scene, &document.scene)
                       || tb_key_is_foreign (key, &document.scene));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/export/tiles", test_tiles);
  g_test_add_func ("/export/image", test_image);
  g_test_add_func ("/export/keeps-files", test_keeps_files);
  g_test_add_func ("/export/rolls-back", test_rolls_back);
  g_test_add_func ("/export/full-disk", test_full_disk);
  g_test_add_func ("/export/cancel", test_cancel);
  g_test_add_func ("/export/command-line", test_command_line);
  return tb_test_run ();
}
