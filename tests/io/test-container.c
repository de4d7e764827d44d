/* DDS, KTX and KTX2 as sources and as exports. Files are laid out here by their specifications' numbers. */
#include <stdio.h>
#include <zstd.h>

#include "export/tb-export.h"
#include "io/tb-scene-file.h"
#include "runtime/tb-arguments.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

#define RED TB_RGBA (255, 0, 0, 255)
#define GREEN TB_RGBA (0, 255, 0, 255)
#define BLUE TB_RGBA (0, 0, 255, 255)
#define WHITE TB_RGBA (255, 255, 255, 255)
#define WORDS(...) (const guint32[]){ __VA_ARGS__ }, sizeof ((const guint32[]){ __VA_ARGS__ })
#define FOURCC(a, b, c, d) TB_RGBA (a, b, c, d)

/* Headers, as 32-bit words */
#define DDS(width, height, depth, levels, flags, fourcc, bits, r, g, b, a, caps2)                            \
  FOURCC ('D', 'D', 'S', ' '), 124, 0x21007, height, width, 0, depth, levels, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,  \
      0, 32, flags, fourcc, bits, r, g, b, a, 0x1000, caps2, 0, 0, 0
#define DDS_RGBA(width, height, depth, levels, caps2)                                                        \
  DDS (width, height, depth, levels, 0x41, 0, 32, 0xff, 0xff00, 0xff0000, 0xff000000, caps2)
#define DDS_CODE(fourcc) DDS (4, 4, 0, 1, 4, fourcc, 0, 0, 0, 0, 0, 0)
#define DX10 FOURCC ('D', 'X', '1', '0')
#define KTX1 0x58544bab, 0xbb313120, 0x0a1a0a0d, 0x04030201
#define KTX2(format, width, height, depth, scheme, size, unpacked_size)                                      \
  0x58544bab, 0xbb303220, 0x0a1a0a0d, format, 1, width, height, depth, 0, 1, 1, scheme, 104, 28, 132, 44, 0, \
      0, 0, 0, 176, 0, size, 0, unpacked_size, 0, 28, 0, 0, 1, 0, 0, 0

static TbTestFolder *folder;

static const char *
write_file (gconstpointer bytes, gsize size)
{
  const char *path = tb_test_folder_get_path (folder, "in");

  /* GLib waits for the disk when it replaces a file. */
  (void) remove (path);
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
  return path;
}

static gboolean
try_open (TbDocument *document, const char *path, const char *flag, GError **error)
{
  g_auto (TbArguments) arguments;

  tb_arguments_init (&arguments);
  g_assert_true (
      tb_arguments_parse (&arguments, (char **) (const char *[]){ "test", path, flag, NULL }, NULL, NULL));
  return tb_arguments_open (&arguments, tb_test_get_runtime (), document, NULL, NULL, error);
}

static TbDocument
open_file (const char *path, const char *flag)
{
  g_autoptr (GError) error = NULL;
  TbDocument document;

  tb_document_init (&document);
  try_open (&document, path, flag, &error);
  g_assert_no_error (error);
  return document;
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_auto (TbDocument) document;

  tb_document_init (&document);
  g_assert_false (try_open (&document, path, NULL, &error));
  if (!strstr (error->message, cause) || strchr (error->message, '\n'))
    g_error ("Expected one line with “%s”, not: %s", cause, error->message);
}

static void
assert_keys (const TbDocument *document, const char *keys)
{
  TbScene expected = tb_test_scene ("%s", keys);
  g_autofree char *changes = tb_scene_dup_changes (&expected, &document->scene);

  g_assert_cmpstr (changes, ==, "");
}

/* It has the texels at its top left, top right and bottom left, and is refused when cut short anywhere. */
static void
assert_opens (gconstpointer bytes, gsize size, const char *keys, TbRgba first, TbRgba right, TbRgba below)
{
  g_auto (TbDocument) document = open_file (write_file (bytes, size), NULL);
  const TbImage *image = document.source->image;

  assert_keys (&document, keys);
  g_assert_cmphex (tb_image_get_row (image, 0)[0], ==, first);
  g_assert_cmphex (tb_image_get_row (image, 0)[image->width - 1], ==, right);
  g_assert_cmphex (tb_image_get_row (image, image->height - 1)[0], ==, below);
  for (gsize length = 12; length < size - 3; length += 7)
    assert_refused (write_file (bytes, length), "cut short");
}

static void
test_dds (void)
{
  /* TYPELESS: BC3 and B8G8R8X8 */
  assert_opens (WORDS (DDS_CODE (DX10), 76, 3, 0, 1, 0, 0xffff, 0, 0x001ff800, 0x55000040), "", RED, BLUE,
                BLUE);
  assert_opens (WORDS (DDS (1, 1, 0, 1, 4, DX10, 0, 0, 0, 0, 0, 0), 92, 3, 0, 1, 0, 0xff0000), "", RED, RED,
                RED);
  assert_opens (WORDS (DDS_RGBA (2, 2, 0, 2, 0), RED, GREEN, BLUE, 0, WHITE), "mip-filter=file", RED, GREEN,
                BLUE);
  assert_opens (WORDS (DDS (2, 2, 0, 0, 0x40, 0, 16, 0xf800, 0x7e0, 0x1f, 0, 0), 0x07e0f800, 0x1f),
                "format=rgb565", RED, GREEN, BLUE);
  assert_opens (WORDS (DDS (2, 2, 0, 0, 0x20000, 0, 8, 0xff, 0, 0, 0, 0), 0x0010ff80), "", 0xff808080, WHITE,
                0xff101010);
  assert_opens (WORDS (DDS (1, 1, 0, 1, 4, DX10, 0, 0, 0, 0, 0, 0), 91, 3, 0, 1, 2, RED),
                "format=srgb8-alpha8 blend=premultiplied", BLUE, BLUE, BLUE);
  assert_opens (WORDS (DDS_RGBA (1, 1, 0, 1, 0xfe00), RED, 0, 0, 0, 0, GREEN), "layout=cube", RED, GREEN,
                RED);

  /* One block of red and blue, whose indices give blue to the top right texel and to the last row. */
  assert_opens (WORDS (DDS_CODE (FOURCC ('D', 'X', 'T', '1')), 0x001ff800, 0x55000040), "", RED, BLUE, BLUE);
  write_file (WORDS (DDS_CODE (FOURCC ('D', 'X', 'T', '1')), 0, 0));
  tb_test_cli_assert_fails (folder, "__EGL_VENDOR_LIBRARY_FILENAMES=none render in -o out.png",
                            "driver can decode BC1");
}

static void
test_ktx1 (void)
{
  /* Two rows of one RGB texel: padded, padded with a size that leaves that out, and in sRGB. */
  assert_opens (WORDS (KTX1, 0x1401, 1, 0x1907, 0x8051, 0x1907, 1, 2, 0, 0, 1, 1, 0, 8, 0xff, 0xff00), "",
                RED, RED, GREEN);
  assert_opens (WORDS (KTX1, 0x1401, 1, 0x1907, 0x8c41, 0x1907, 1, 2, 0, 0, 1, 1, 0, 6, 0xff, 0xff00),
                "format=srgb8-alpha8", RED, RED, GREEN);

  /* KTXorientation is S=r,T=u. */
  assert_opens (WORDS (KTX1, 0x1401, 1, 0x1908, 0x8058, 0x1908, 1, 2, 0, 0, 1, 1, 28, 23,
                       FOURCC ('K', 'T', 'X', 'o'), FOURCC ('r', 'i', 'e', 'n'), FOURCC ('t', 'a', 't', 'i'),
                       FOURCC ('o', 'n', 0, 'S'), FOURCC ('=', 'r', ',', 'T'), FOURCC ('=', 'u', 0, 0), 8,
                       RED, GREEN),
                "", GREEN, GREEN, RED);
  assert_opens (
      WORDS (KTX1, 0x1401, 1, 0x1908, 0x8058, 0x1908, 1, 1, 0, 0, 6, 1, 0, 4, RED, 0, 0, 0, 0, BLUE),
      "layout=cube", RED, BLUE, RED);
}

#define METADATA "\x12\0\0\0KTXorientation\0ld\0\0\0\x10\0\0\0KTXswizzle\0bgr1"

static void
test_ktx2 (void)
{
  const TbRgba texels[] = { 0xff, 0xff00, 0, 0xffffff };
  guint8 packed[64];
  gsize packed_size = ZSTD_compress (packed, sizeof packed, texels, sizeof texels, 1);

  for (guint32 scheme = 0; scheme <= 2; scheme += 2)
    {
      guint32 size = scheme ? packed_size : sizeof texels;
      g_autoptr (GByteArray) file = g_byte_array_new ();

      g_byte_array_append (file, (const guint8 *) WORDS (KTX2 (43, 2, 2, 0, scheme, size, sizeof texels)));
      g_byte_array_append (file, (const guint8 *) METADATA, sizeof METADATA);
      g_byte_array_append (file, scheme ? packed : (const guint8 *) texels, size);
      assert_opens (file->data, file->len, "format=srgb8-alpha8", GREEN, BLUE, WHITE);

      file->data[scheme ? 176 : 88] ^= 1;
      assert_refused (write_file (file->data, file->len),
                      scheme ? "Zstandard" : "level 0 has the wrong size");
    }
}

static void
test_refusals (void)
{
  assert_refused (write_file (WORDS (DDS_RGBA (1, 1, 2, 1, 0x200000), 0, 0)), "volume");
  assert_refused (write_file (WORDS (DDS_RGBA (1, 1, 0, 1, 0x600), 0)), "some of a cube’s faces");
  assert_refused (write_file (WORDS (DDS_RGBA (2, 1, 0, 1, 0xfe00))), "square");
  assert_refused (write_file (WORDS (DDS_RGBA (2, 2, 0, 3, 0))), "more mip levels");
  assert_refused (write_file (WORDS (DDS_RGBA (65537, 1, 0, 1, 0))), "65536");
  assert_refused (write_file (WORDS (DDS_RGBA (30000, 30000, 0, 1, 0))), "512 megapixels");
  assert_refused (write_file (WORDS (DDS_RGBA (20000, 20000, 0, 1, 0))), "cut short");
  assert_refused (write_file (WORDS (DDS (1, 1, 0, 1, 0x40, 0, 8, 0x101, 0, 0, 0, 0), 0)), "masks");
  assert_refused (write_file (WORDS (DDS_CODE (113))), "HDR");
  assert_refused (write_file (WORDS (DDS_CODE (FOURCC ('U', 'Y', 'V', 'Y')))), "UYVY");
  assert_refused (write_file (WORDS (DDS_CODE (DX10), 95, 3, 0, 1, 0)), "BC6H");
  assert_refused (write_file (WORDS (DDS_CODE (DX10), 30, 3, 0, 1, 0)), "DXGI_FORMAT 30");
  assert_refused (write_file (WORDS (KTX1, 0, 1, 0, 0x8c02, 0x1908, 8, 8, 0, 0, 1, 1, 0)), "PVRTC");
  assert_refused (write_file (WORDS (KTX1, 0x140b, 2, 0x1908, 0x881a, 0x1908, 8, 8, 0, 0, 1, 1, 0)), "HDR");
  assert_refused (write_file (WORDS (KTX2 (0, 4, 4, 0, 1, 0, 0))), "Basis");
  assert_refused (write_file (WORDS (KTX2 (38, 4, 4, 0, 0, 0, 0))), "signed");
  assert_refused (write_file (WORDS (KTX2 (37, 4, 4, 4, 0, 0, 0))), "volume");
  assert_refused (write_file (WORDS (KTX2 (37, 0xffffffff, 0xffffffff, 0, 2, 0, 0))), "65536");
}

static TbRgba
draw_centre (const TbDocument *document, const char *keys)
{
  TbScene scene = document->scene;

  g_assert_true (tb_scene_set_all (&scene, "size=1x1 zoom=0.1 uv=-9,-9,9,9", NULL));
  g_assert_true (tb_scene_set_all (&scene, keys, NULL));

  g_autoptr (TbImage) reference = tb_test_draw_reference (tb_test_lend_image (document->source), &scene);
  g_autoptr (TbImage) gpu = tb_test_draw_gpu (tb_test_lend_image (document->source), &scene);
  g_assert_cmphex (gpu->texels[0], ==, reference->texels[0]);
  return gpu->texels[0];
}

#define PARTIAL "mip-filter=file mip-count=2 max-level=1"

static void
test_own_levels (void)
{
  const char *path = write_file (WORDS (DDS_RGBA (4, 1, 0, 2, 0), RED, RED, RED, RED, GREEN, GREEN));
  g_auto (TbDocument) document = open_file (path, NULL);
  g_auto (TbDocument) boxed = open_file (path, "--mip-filter=box");
  g_auto (TbDocument) unlimited = open_file (path, "--max-level=1000");

  assert_keys (&document, PARTIAL);
  assert_keys (&boxed, "");
  g_assert_cmphex (draw_centre (&document, ""), ==, GREEN);
  g_assert_cmphex (draw_centre (&document, "layout=split tile-size=2 zoom=1 min-lod=1 pan=1,0"), ==, GREEN);
  g_assert_cmphex (draw_centre (&document, "layout=atlas cell=4x1"), ==, GREEN);
  g_assert_cmphex (draw_centre (&boxed, ""), ==, RED);
  g_assert_cmphex (draw_centre (&unlimited, ""), ==, TB_RGBA (0, 0, 0, 255));

  g_autofree char *line = tb_arguments_dup_command_line (&boxed);
  g_assert_true (g_str_has_suffix (line, "in --mip-filter=box"));

  /* A scene file brings the levels back, opening again keeps a choice, and another image drops the file's. */
  g_assert_true (tb_scene_file_save (&document, tb_test_folder_get_path (folder, "a.texscene"), NULL));
  g_auto (TbDocument) saved = open_file (document.path, NULL);
  g_assert_cmphex (draw_centre (&saved, ""), ==, GREEN);

  g_assert_true (try_open (&boxed, path, NULL, NULL));
  assert_keys (&boxed, "");
  document.scene.tilt = 30;
  g_assert_true (try_open (&document, "sample:texels", NULL, NULL));
  assert_keys (&document, "tilt=30");
  tb_test_cli_assert_fails (folder, "render sample:texels --mip-filter=file -o out.png", "has mip levels");
}

static const char *
export_as (const char *name, const TbDocument *document, const char *relative)
{
  g_auto (TbExportSummary) summary = { NULL };
  TbExport export = { tb_test_get_runtime (), document, tb_test_folder_get_path (folder, relative), TRUE,
                      .summary = &summary };
  const TbExportKind *kind = tb_export_kinds;
  g_autoptr (GError) error = NULL;

  while (!g_str_equal (kind->name, name))
    kind++;
  tb_export_run (kind, &export, &error);
  g_assert_no_error (error);
  return export.path;
}

/* What is exported and opened again, with no keys, draws as the scene did at every level. */
static void
test_round_trip (void)
{
  static const char *const scenes[] = {
    "mip-filter=kaiser",
    "format=srgb8-alpha8 alpha=premultiply blend=premultiplied",
    "format=rgb565 tint-levels=true",
    "format=rgba4444 alpha=spread",
    "mip-filter=point mip-count=3 max-level=2",
    "layout=cube mip-filter=lanczos",
  };
  g_autoptr (TbImage) image = tb_test_image_new_noise (28, 21, TRUE, 1);
  g_auto (TbDocument) document = { tb_source_new (image, NULL, "noise", NULL) };

  for (gsize n = 0; n < 2 * G_N_ELEMENTS (scenes); n++)
    {
      document.scene = tb_test_scene ("%s", scenes[n / 2]);
      g_auto (TbDocument) opened = open_file (export_as (n % 2 ? "dds" : "ktx2", &document, "out"), NULL);

      for (int level = 0; level < 5; level++)
        {
          g_autofree char *view = g_strdup_printf ("size=48x48 fov=160 min-lod=%d max-lod=%d", level, level);

          g_test_message ("%s %s", scenes[n / 2], view);
          tb_scene_set_all (&document.scene, view, NULL);
          tb_scene_set_all (&opened.scene, view, NULL);

          g_autoptr (TbImage) before = tb_test_draw_reference (image, &document.scene);
          g_autoptr (TbImage) after =
              tb_test_draw_reference (tb_test_lend_image (opened.source), &opened.scene);
          g_assert_cmpint (tb_test_image_distance (before, after), ==, 0);
        }
    }

  document.scene = tb_test_scene ("layout=split tile-size=16 overlap=4");
  export_as ("ktx2", &document, "tiles");

  g_auto (TbDocument) tile = open_file (tb_test_folder_get_path (folder, "tiles/tile_1_0.ktx2"), NULL);
  TbImage part = tb_image_get_window (image, 12, 0, 16, 16);
  assert_keys (&tile, "mip-filter=file");
  g_assert_cmpint (tb_test_image_distance (tile.source->image, &part), ==, 0);
}

/* NULL past the file's last. */
static const TbImage *
get_level (const TbDocument *document, int level)
{
  const TbMaterial *material = document->source->material;

  if (level == 0)
    return material->image;
  return level <= (int) material->levels->len ? material->levels->pdata[level - 1] : NULL;
}

/* The file's blocks decode to the levels that were sampled, or nearly so where they had to be made again. */
static void
test_blocks (void)
{
  g_autoptr (TbImage) image = tb_image_new (28, 24);
  g_auto (TbDocument) part = { tb_source_new (image, NULL, "part", NULL) };

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      tb_image_get_row (image, y)[x] = TB_RGBA (y * 8, y * 4, 255 - y * 8, 255 - y * 3 - x);

  for (int n = 0; n < 4; n++)
    {
      part.scene = tb_test_scene ("format=%s", n / 2 ? "bc3" : "bc1");

      g_auto (TbDocument) opened = open_file (export_as (n % 2 ? "dds" : "ktx2", &part, "out"), NULL);
      g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &part.scene);
      const TbTexture *texture = tb_texture_set_get (list->textures, 0);

      g_assert_nonnull (strstr (opened.source->note, n / 2 ? "BC3" : "BC1"));
      for (int level = 0; level < texture->n_levels; level++)
        g_assert_cmpint (tb_test_image_distance (get_level (&opened, level), texture->levels[level]), <=,
                         texture->levels[level]->height == 6 ? 24 : 0);
    }
}

/* NVIDIA's Texture Tools read what is exported. */
static void
test_other_reader (void)
{
  g_autofree char *program = g_find_program_in_path ("nvdecompress");
  g_autoptr (TbImage) image = tb_test_image_new_noise (28, 21, TRUE, 1);
  g_auto (TbDocument) document = { tb_source_new (image, NULL, "noise", NULL), tb_test_scene (" ") };

  if (!program)
    {
      g_test_skip ("nvdecompress is absent");
      return;
    }

  const char *argv[] = { program, export_as ("dds", &document, "other.dds"), NULL };
  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                               NULL, NULL));

  g_auto (TbDocument) read = open_file (tb_test_folder_get_path (folder, "other.tga"), NULL);
  g_assert_cmpint (tb_test_image_distance (read.source->image, image), ==, 0);
}

/* Each public file, and either a twin that it equals within some codes, or why it is refused. */
static const struct
{
  const char *name, *twin;
  int tolerance;
  const char *refusal;
} corpus[] = {
  { "dds/DXGI_FORMAT_BC7_UNORM_SRGB.dds", "dds/DXGI_FORMAT_BC7_UNORM_SRGB.png" },
  { "dds/DXGI_FORMAT_R8G8B8A8_UNORM_SRGB.dds", "dds/DXGI_FORMAT_R8G8B8A8_UNORM_SRGB.png" },
  { "dds/bc5_unorm.dds", "dds/bc5_unorm.png", 2 },
  { "dds/bc7-argb-8bpp_MipMaps-1.dds", "dds/bc7-argb-8bpp_MipMaps-1.png" },
  { "dds/dxt5-argb-8bbp-interpolatedalpha_MipMaps-1.dds",
    "dds/dxt5-argb-8bbp-interpolatedalpha_MipMaps-1.png", 2 },
  { "dds/kueken7_rgba_dxt1_unorm.dds", "dds/kueken7_rgba_dxt1_unorm_decompressed.dds", 2 },
  { "dds/kueken7_rgba_dxt5_unorm.dds", "dds/kueken7_rgba_dxt5_unorm_decompressed.dds", 2 },
  { "ktx1/cube_rgba8_unorm.ktx", "dds/cube_rgba8_unorm.dds" },
  { "ktx1/kueken7_rgb8_unorm.ktx", "dds/kueken7_bgra8_unorm.dds" },
  { "ktx2/orient-up-metadata-u.ktx2", "ktx2/orient-down-metadata-u.ktx2" },
  { "dds/bc6h.dds", .refusal = "HDR" },
  { "dds/kueken7_rgba16_sfloat.dds", .refusal = "HDR" },
  { "ktx2/color_grid_uastc_zstd.ktx2", .refusal = "Basis" },
  { "ktx2/rgba-mipmap-reference-basis.ktx2", .refusal = "Basis" },
};

static char *
dup_corpus_path (const char *name)
{
  return g_test_build_filename (G_TEST_DIST, "../../shared/corpus", name, NULL);
}

/* A file with no row must only open. */
static void
check_public_file (const char *name)
{
  g_autofree char *path = dup_corpus_path (name);
  gsize n = 0;

  g_test_message ("%s", name);
  while (n < G_N_ELEMENTS (corpus) && !g_str_equal (corpus[n].name, name))
    n++;
  if (n < G_N_ELEMENTS (corpus) && corpus[n].refusal)
    {
      assert_refused (path, corpus[n].refusal);
      return;
    }

  g_auto (TbDocument) document = open_file (path, NULL);
  if (n == G_N_ELEMENTS (corpus))
    return;

  g_autofree char *twin_path = dup_corpus_path (corpus[n].twin);
  g_auto (TbDocument) twin = open_file (twin_path, NULL);
  for (int level = 0; get_level (&document, level) && get_level (&twin, level); level++)
    g_assert_cmpint (tb_test_image_distance (get_level (&document, level), get_level (&twin, level)), <=,
                     corpus[n].tolerance);
}

static void
test_corpus (gconstpointer part)
{
  g_autofree char *path = dup_corpus_path (part);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

  if (!dir)
    g_test_skip ("The public test files are absent");
  for (const char *name; dir && (name = g_dir_read_name (dir));)
    if (g_regex_match_simple ("\\.(dds|ktx2?)$", name, 0, 0))
      {
        g_autofree char *relative = g_build_filename (part, name, NULL);

        check_public_file (relative);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/container/dds", test_dds);
  g_test_add_func ("/container/ktx1", test_ktx1);
  g_test_add_func ("/container/ktx2", test_ktx2);
  g_test_add_func ("/container/refusals", test_refusals);
  g_test_add_func ("/container/own-levels", test_own_levels);
  g_test_add_func ("/container/round-trip", test_round_trip);
  g_test_add_func ("/container/blocks", test_blocks);
  g_test_add_func ("/container/other-reader", test_other_reader);
  g_test_add_data_func ("/container/corpus/dds", "dds", test_corpus);
  g_test_add_data_func ("/container/corpus/ktx1", "ktx1", test_corpus);
  g_test_add_data_func ("/container/corpus/ktx2", "ktx2", test_corpus);

  g_autoptr (TbTestFolder) own_folder = folder = tb_test_folder_new ();
  return tb_test_run ();
}
