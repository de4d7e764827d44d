/* Sprites of 2×1 texels, put together as Aseprite's specification says. */
#include "io/image/tb-image-file.h"
#include "support/tb-test-folder.h"

#define VISIBLE 1
#define GROUP 1

static void
put (GByteArray *bytes, guint32 number, int size)
{
  for (int i = 0; i < size; i++)
    g_byte_array_append (bytes, &(guint8){ i < 4 ? number >> 8 * i : 0 }, 1);
}

/* Pairs of a number and its size. */
#define PUT(bytes, ...) put_all (bytes, (const guint32[]){ __VA_ARGS__, 0, 0 })

static void
put_all (GByteArray *bytes, const guint32 *pairs)
{
  for (; pairs[1]; pairs += 2)
    put (bytes, pairs[0], (int) pairs[1]);
}

static void
add_layer (GByteArray *chunks, int flags, int type, int depth, int mode, int opacity)
{
  PUT (chunks, 24, 4, 0x2004, 2, flags, 2, type, 2, depth, 2, 0, 4, mode, 2, opacity, 1, 0, 5);
}

/* One texel. */
static void
add_cel (GByteArray *chunks, int layer, int x, guint32 pixel, int size)
{
  PUT (chunks, 26 + size, 4, 0x2005, 2, layer, 2, x, 2, 0, 2, 255, 1, 0, 9, 1, 2, 1, 2, pixel, size);
}

static TbImage *
load (const GByteArray *chunks, int depth, guint missing, GError **error)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GByteArray) file = g_byte_array_new ();
  const char *path = tb_test_folder_get_path (folder, "a.aseprite");

  PUT (file, 144 + chunks->len, 4, 0xa5e0, 2, 1, 2, 2, 2, 1, 2, depth, 2, 1, 4, 0, 110);
  PUT (file, 16 + chunks->len, 4, 0xf1fa, 2, 0, 10);
  g_byte_array_append (file, chunks->data, chunks->len);
  g_assert_true (g_file_set_contents (path, (const char *) file->data, file->len - missing, NULL));
  return tb_image_file_load (path, NULL, NULL, NULL, NULL, error);
}

static void
assert_texels (const GByteArray *chunks, int depth, TbRgba left, TbRgba right)
{
  g_autoptr (TbImage) image = load (chunks, depth, 0, NULL);

  g_assert_cmphex (image->texels[0], ==, left);
  g_assert_cmphex (image->texels[1], ==, right);
}

static void
test_layers (void)
{
  g_autoptr (GByteArray) chunks = g_byte_array_new ();

  add_layer (chunks, VISIBLE, 0, 0, 0, 255);
  add_layer (chunks, VISIBLE, 0, 0, 0, 51);
  add_layer (chunks, 0, GROUP, 0, 0, 0);
  add_layer (chunks, VISIBLE, 0, 1, 3, 255);
  add_cel (chunks, 0, 0, 0xff0000ff, 4);
  add_cel (chunks, 0, -1, 0xffffffff, 4);
  add_cel (chunks, 1, 0, 0xffff0000, 4);
  add_cel (chunks, 1, 1, 0xff00ff00, 4);
  add_cel (chunks, 3, 1, 0xffffffff, 4);
  assert_texels (chunks, 32, TB_RGBA (204, 0, 51, 255), TB_RGBA (0, 255, 0, 51));
}

static void
test_palette (void)
{
  g_autoptr (GByteArray) chunks = g_byte_array_new ();

  PUT (chunks, 16, 4, 0x0004, 2, 1, 2, 0, 1, 2, 1, 0x090807, 3, 0x030201, 3);
  add_layer (chunks, VISIBLE, 0, 0, 0, 255);
  add_cel (chunks, 0, 0, 0, 1);

  /* Index 1, as one stored block of zlib. */
  PUT (chunks, 38, 4, 0x2005, 2, 0, 2, 1, 2, 0, 2, 255, 1, 2, 9, 1, 2, 1, 2);
  PUT (chunks, 0x0178, 2, 1, 1, 0xfffe0001, 4, 1, 1, 0x02000200, 4);
  assert_texels (chunks, 8, 0, TB_RGBA (1, 2, 3, 255));
}

static void
test_refusals (void)
{
  g_autoptr (GByteArray) chunks = g_byte_array_new ();
  g_autoptr (GError) odd = NULL;
  g_autoptr (GError) cut = NULL;

  add_layer (chunks, VISIBLE, 0, 0, 1, 255);
  add_cel (chunks, 0, 0, 0xffffffff, 4);
  g_assert_null (load (chunks, 32, 0, &odd));
  g_assert_nonnull (strstr (odd->message, "blend mode"));
  g_assert_null (load (chunks, 32, 1, &cut));
  g_assert_nonnull (strstr (cut->message, "Aseprite"));
  g_assert_null (strstr (cut->message, "blend mode"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/aseprite/layers", test_layers);
  g_test_add_func ("/aseprite/palette", test_palette);
  g_test_add_func ("/aseprite/refusals", test_refusals);
  return g_test_run ();
}
