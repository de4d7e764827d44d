/* A PNG with one damaged chunk opens only if its texels do not depend on that chunk. */
#include "io/tb-source.h"
#include "support/tb-test-folder.h"

/* One red texel of a palette. */
#define HEAD                                                                                                 \
  "\x89PNG\r\n\x1a\n"                                                                                        \
  "\0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01\x08\x03\0\0\0\x28\xcb\x34\xbb"                                         \
  "\0\0\0\x03PLTE\xff\0\0\x19\xe2\x09\x37"
#define TAIL                                                                                                 \
  "\0\0\0\x0aIDAT\x78\x9c\x63\x60\0\0\0\x02\0\x01\x48\xaf\xa4\x71"                                           \
  "\0\0\0\0IEND\xae\x42\x60\x82"
#define FILE_WITH(chunk) HEAD chunk "BAD!" TAIL, sizeof HEAD chunk "BAD!" TAIL - 1

static TbSource *
load (const char *bytes, gsize size, GError **error)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *path = tb_test_folder_get_path (folder, "a.png");

  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
  return tb_source_load (path, NULL, NULL, NULL, error);
}

static void
test_checksums (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TbSource) source = load (FILE_WITH ("\0\0\0\x03tEXta\0b"), &error);

  g_assert_no_error (error);
  g_assert_cmphex (tb_image_get_row (source->image, 0)[0], ==, TB_RGBA (255, 0, 0, 255));

  g_assert_null (load (FILE_WITH ("\0\0\0\x01tRNS\x80"), &error));
  g_assert_nonnull (strstr (error->message, "tRNS"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/png/checksums", test_checksums);
  return g_test_run ();
}
