/* What the desktop reads, by its own validators. */
#include "config.h"

#include "io/tb-scene-file.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-tool.h"

static char *
dup_built (const char *name)
{
  return g_test_build_filename (G_TEST_BUILT, "../data", name, NULL);
}

static char *
dup_contents (const char *path)
{
  char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  return contents;
}

static void
test_desktop_file (void)
{
  g_autofree char *path = dup_built (TB_APP_ID ".desktop");
  g_autofree char *remarks = tb_test_tool_run ((const char *[]){ "desktop-file-validate", path, NULL });

  if (remarks)
    g_assert_cmpstr (remarks, ==, "");
}

static void
test_appstream (void)
{
  g_autofree char *path = dup_built (TB_APP_ID ".metainfo.xml");
  g_autofree char *contents = dup_contents (path);

  g_assert_nonnull (strstr (contents, "<release version=\"" TB_VERSION "\""));
  g_free (tb_test_tool_run ((const char *[]){ "appstreamcli", "validate", "--no-net", path, NULL }));
}

static void
test_schema (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "../data", NULL);

  g_free (
      tb_test_tool_run ((const char *[]){ "glib-compile-schemas", "--strict", "--dry-run", folder, NULL }));
}

static void
test_mime_types (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *path = dup_built (TB_APP_ID ".mime.xml");
  g_autofree char *package = dup_contents (path);

  /* It complains of a database that nothing would search. */
  g_setenv ("XDG_DATA_HOME", tb_test_folder_get_path (folder, "share"), TRUE);
  tb_test_folder_write (folder, "share/mime/packages/texelbench.xml", package);

  g_autofree char *output = tb_test_tool_run (
      (const char *[]){ "update-mime-database", tb_test_folder_get_path (folder, "share/mime"), NULL });
  if (!output)
    return;

  g_autofree char *globs = dup_contents (tb_test_folder_get_path (folder, "share/mime/globs2"));
  g_assert_nonnull (strstr (globs, ":application/x-texelbench-scene:*" TB_SCENE_SUFFIX "\n"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/metadata/desktop-file", test_desktop_file);
  g_test_add_func ("/metadata/appstream", test_appstream);
  g_test_add_func ("/metadata/schema", test_schema);
  g_test_add_func ("/metadata/mime-types", test_mime_types);
  return g_test_run ();
}
