/* What a command may write over, and where else than a file it can write. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "io/image/tb-image-file.h"
#include "support/tb-test-art.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-sheet.h"

#define SMALL " --size=8x8"

static TbTestFolder *
new_project (void)
{
  TbTestFolder *folder = tb_test_sheet_new_folder ();

  tb_test_art_take (folder, "sky.png", tb_test_art_new_blank (2, 2));
  tb_test_art_take (folder, "props.png", tb_test_art_new_blank (2, 2));
  tb_test_sheet_write (folder, "props.tsx",
                       "<tileset tilewidth='2' tileheight='2'><image source='props.png'/></tileset>");
  tb_test_sheet_write (
      folder, "map.tmx",
      TB_TEST_MAP ("width='1' height='1'") "<tileset firstgid='9' source='props.tsx'/>"
                                           "<layer width='1' height='1'><data encoding='csv'>1</data></layer>"
                                           "<imagelayer><image source='sky.png'/></imagelayer></map>");
  tb_test_folder_write (folder, "view.texscene", "[Texelbench]\nversion=1\nimage=map.tmx\n");
  return folder;
}

static void
assert_keeps (TbTestFolder *folder, const char *line, const char *name, const char *cause)
{
  g_autoptr (GBytes) before = tb_test_folder_read (folder, name);

  tb_test_cli_assert_fails (folder, line, cause);

  g_autoptr (GBytes) after = tb_test_folder_read (folder, name);
  g_assert_true (g_bytes_equal (before, after));
}

static void
assert_is_png (TbTestFolder *folder, const char *name, int width)
{
  g_autoptr (TbImage) image =
      tb_image_file_load (tb_test_folder_get_path (folder, name), NULL, NULL, NULL, NULL, NULL);

  g_assert_nonnull (image);
  g_assert_cmpint (image->width, ==, width);
}

static void
test_references (void)
{
  g_autoptr (TbTestFolder) folder = new_project ();

  g_assert_no_errno (
      link (tb_test_folder_get_path (folder, "sky.png"), tb_test_folder_get_path (folder, "twin.png")));
  assert_keeps (folder, "render map.tmx -o sky.png", "sky.png", "refers to");
  assert_keeps (folder, "render map.tmx -o twin.png", "twin.png", "refers to");
  assert_keeps (folder, "render map.tmx -o new/../sheet.png", "sheet.png", "refers to");
  assert_keeps (folder, "render view.texscene -o props.png", "props.png", "refers to");
  assert_keeps (folder, "render sheet.png --against=sky.png -o sky.png", "sky.png", "refers to");
  assert_keeps (folder, "export map.tmx --as=atlas --gutter=1 -o props.tmx --force", "props.png",
                "refers to");
  assert_keeps (folder, "export map.tmx --as=atlas --gutter=1 -o . --force", "map.tmx", "refers to");
  assert_keeps (folder, "export map.tmx --as=code -o props.tsx --force", "props.tsx", "refers to");
  g_assert_false (g_file_test (tb_test_folder_get_path (folder, "props.tmx"), G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (tb_test_folder_get_path (folder, "new"), G_FILE_TEST_EXISTS));
}

static void
test_other_files (void)
{
  g_autoptr (TbTestFolder) folder = new_project ();

  tb_test_folder_write (folder, "notes.png", "not a picture");
  tb_test_folder_write (folder, "empty", "");
  assert_keeps (folder, "render sheet.png -o map.tmx", "map.tmx", "is not a PNG");
  assert_keeps (folder, "render sheet.png -o notes.png", "notes.png", "is not a PNG");

  g_assert_no_errno (g_chmod (tb_test_folder_get_path (folder, "sky.png"), 0444));
  assert_keeps (folder, "render sheet.png -o sky.png", "sky.png", "read-only");
  assert_keeps (folder, "export sheet.png --as=image -o sky.png --force", "sky.png", "read-only");

  g_free (tb_test_cli_run (folder, "render sheet.png -o empty" SMALL, 0));
  g_free (tb_test_cli_run (folder, "render sheet.png -o props.png" SMALL, 0));
  assert_is_png (folder, "empty", 8);
  assert_is_png (folder, "props.png", 8);
}

static void
test_names (void)
{
  g_autoptr (TbTestFolder) folder = new_project ();

  tb_test_cli_assert_fails (folder, "export sheet.png --as=ktx2 -o a.png",
                            "says .png, and this writes a .ktx2");
  tb_test_cli_assert_fails (folder, "export sheet.png --as=dds -o a.KTX2", "says .KTX2");
  tb_test_cli_assert_fails (folder, "export map.tmx --as=image -o a.tmx", "says .tmx");
  tb_test_cli_assert_fails (folder, "render sheet.png -o a.jpg", "says .jpg");
  g_free (tb_test_cli_run (folder, "export sheet.png --as=code --api=gltf -o a.json", 0));
  g_free (tb_test_cli_run (folder, "export sheet.png --as=dds -o A.DDS", 0));
}

static void
test_new_folders (void)
{
  g_autoptr (TbTestFolder) folder = new_project ();

  g_free (tb_test_cli_run (folder, "render sheet.png -o a/b/frame.png" SMALL, 0));
  g_free (tb_test_cli_run (folder, "export map.tmx --as=atlas --gutter=1 -o c/d/level.tmx", 0));
  assert_is_png (folder, "a/b/frame.png", 8);
  assert_is_png (folder, "c/d/level.png", 8);

  g_autoptr (GBytes) map = tb_test_folder_read (folder, "c/d/level.tmx");
  g_assert_nonnull (
      g_strstr_len (g_bytes_get_data (map, NULL), (gssize) g_bytes_get_size (map), "\"../../sky.png\""));
}

/* Runs a line of the shell in the folder, with $0 for the program. */
static void
run_shell (TbTestFolder *folder, const char *line)
{
  const char *argv[] = { "bash", "-o", "pipefail", "-c", line, tb_test_cli_get_path (), NULL };
  int status = -1;

  g_assert_true (g_spawn_sync (tb_test_folder_get_path (folder, "."), (char **) argv, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

static void
assert_same (TbTestFolder *folder, const char *first, const char *second)
{
  g_autoptr (GBytes) a = tb_test_folder_read (folder, first);
  g_autoptr (GBytes) b = tb_test_folder_read (folder, second);

  g_assert_true (g_bytes_equal (a, b));
}

static void
test_streams (void)
{
  g_autoptr (TbTestFolder) folder = new_project ();

  g_assert_no_errno (symlink ("/proc/self/fd/1", tb_test_folder_get_path (folder, "out")));
  g_assert_no_errno (mkfifo (tb_test_folder_get_path (folder, "pipe"), 0600));
  run_shell (folder, "set -e; $0 render sheet.png -o file.png\n"
                     "$0 render sheet.png -o - --json 2>answer | cat >dash.png\n"
                     "$0 render sheet.png -o out | cat >link.png\n"
                     "$0 render sheet.png -o out >redirected.png\n"
                     "(sleep 0.1; cat pipe >named.png) & $0 render sheet.png -o pipe; wait\n"
                     "grep -q '\"width\"' answer; test -L out -a -p pipe -a ! -e ./-\n"
                     "$0 export sheet.png --as=atlas --cell=2x2 --gutter=1 -o - 2>answer | cat >padded.png\n"
                     "$0 export sheet.png --as=dds -o file.dds >answer; $0 export sheet.png --as=dds -o out "
                     "2>answer | cat >link.dds\n"
                     "cp sheet.png copy.png; ! $0 render sheet.png -o - >>sheet.png 2>answer");
  assert_same (folder, "file.png", "dash.png");
  assert_same (folder, "file.png", "link.png");
  assert_same (folder, "file.png", "redirected.png");
  assert_same (folder, "file.png", "named.png");
  assert_same (folder, "file.dds", "link.dds");
  assert_same (folder, "sheet.png", "copy.png");
  assert_is_png (folder, "padded.png", 8);

  tb_test_cli_assert_fails (folder, "export map.tmx --as=atlas --gutter=1 -o -", "writes several");
  tb_test_cli_assert_fails (folder, "export sheet.png --as=tiles -o pipe", "writes several");
}

static void
test_json_error (void)
{
  g_autoptr (TbTestFolder) folder = new_project ();
  const char *const cases[][2] = { { "diagnose missing.png --json", "missing.png" },
                                   { "render sheet.png --zoom=near --json", "near" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *errors = NULL;
      g_autofree char *output = tb_test_cli_run_noting (folder, cases[i][0], 2, &errors);
      g_autoptr (JsonNode) root = json_from_string (output, NULL);

      g_assert_nonnull (
          strstr (json_object_get_string_member (json_node_get_object (root), "error"), cases[i][1]));
      g_assert_nonnull (strstr (errors, cases[i][1]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output/references", test_references);
  g_test_add_func ("/output/other-files", test_other_files);
  g_test_add_func ("/output/names", test_names);
  g_test_add_func ("/output/new-folders", test_new_folders);
  g_test_add_func ("/output/streams", test_streams);
  g_test_add_func ("/output/json-error", test_json_error);
  return g_test_run ();
}
