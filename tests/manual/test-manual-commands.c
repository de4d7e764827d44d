/* Every command that the README and the manual show runs as written, and a transcript is what it prints. */
#include <glib/gstdio.h>

#include "lessons/tb-lesson.h"
#include "runtime/tb-arguments.h"
#include "support/tb-test-art.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"

static char *
dup_path (const char *relative)
{
  return g_test_build_filename (G_TEST_DIST, "..", relative, NULL);
}

/* The files that the examples take the reader to have. */
static TbTestFolder *
new_folder (void)
{
  TbTestFolder *folder = tb_test_folder_new ();
  TbGrid grid = { { 16, 16 } };

  tb_test_art_take (folder, "sheet.png", tb_test_art_new_sheet (grid, 4, 4, TB_TEST_ART_SOLID, 1));
  tb_test_art_take (folder, "leaf.png", tb_test_art_new_sheet (grid, 1, 1, TB_TEST_ART_SOFT, 1));
  tb_test_art_take (folder, "map.png", tb_test_image_new_noise (300, 40, FALSE, 1));
  tb_test_art_take (folder, "floor.png", tb_test_image_new_noise (32, 32, FALSE, 2));
  tb_test_art_take (folder, "shot.png", tb_test_image_new_noise (40, 30, FALSE, 3));
  tb_test_folder_write (folder, "scene.texscene",
                        "[Texelbench]\nversion=1\nimage=floor.png\n[Scene]\nsize=40x30\n");
  tb_test_folder_write (
      folder, "blending.texlesson",
      "<lesson version='2' source='floor.png' "
      "scene='size=40x30'><title>Blending</title><step><question>Look.</question></step></lesson>");
  tb_test_sheet_write (folder, "level.tsx",
                       "<tileset tilewidth='16' tileheight='16'><image source='sheet.png'/></tileset>");
  tb_test_sheet_write (
      folder, "level.tmx",
      "<map width='2' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' source='level.tsx'/>"
      "<layer width='2' height='1'><data encoding='csv'>6,3</data></layer></map>");
  return folder;
}

/* Returns what it prints. A finding is no failure, but a complaint is. */
static char *
run_in_shell (const char *line)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_autofree char *programs = g_path_get_dirname (tb_test_cli_get_path ());
  g_autofree char *script = g_strconcat ("PATH=$0:$PATH; ", line, NULL);
  const char *argv[] = { "/bin/sh", "-c", script, programs, NULL };
  g_autofree char *errors = NULL;
  char *output = NULL;
  int status = 0;

  g_assert_true (g_spawn_sync (tb_test_folder_get_path (folder, "."), (char **) argv, NULL, 0, NULL, NULL,
                               &output, &errors, &status, NULL));
  g_assert_cmpstr (errors, ==, "");
  g_assert_true (WIFEXITED (status) && WEXITSTATUS (status) <= 1);
  return output;
}

/* All that the window does with its command line before it draws. */
static void
open_as_window (const char *line)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_autofree char *before = g_get_current_dir ();
  g_auto (TbArguments) arguments = { 0 };
  g_auto (TbDocument) document = { 0 };
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) argv = NULL;

  tb_arguments_init (&arguments);
  tb_document_init (&document);
  g_assert_no_errno (g_chdir (tb_test_folder_get_path (folder, ".")));
  if (g_shell_parse_argv (line, NULL, &argv, &error) && tb_arguments_parse (&arguments, argv, NULL, &error)
      && !arguments.wants_help)
    {
      if (tb_lesson_is_location (arguments.source))
        {
          g_autoptr (TbLesson) lesson =
              tb_lesson_open (arguments.source, tb_test_get_runtime (), NULL, NULL, &error);

          g_assert_true (lesson || error);
        }
      else
        tb_arguments_open (&arguments, tb_test_get_runtime (), &document, NULL, NULL, &error);
    }
  g_assert_no_error (error);
  g_assert_no_errno (g_chdir (before));
}

/* Only a fenced one is the same on every machine. */
static void
assert_transcript (char **lines, const char *output)
{
  g_autoptr (GString) expected = g_string_new (NULL);

  for (; *lines && !g_str_has_prefix (*lines, "```"); lines++)
    g_string_append_printf (expected, "%s\n", *lines);
  g_assert_cmpstr (output, ==, expected->str);
}

static int n_commands;

static void
try_line (char **lines, gboolean is_fenced)
{
  g_autofree char *bare = g_strstrip (g_strdup (*lines));
  gboolean has_prompt = g_str_has_prefix (bare, "$ ");
  const char *command = bare + (has_prompt ? 2 : 0);

  /* One with a word in capitals is a synopsis. */
  if (g_regex_match_simple ("\\b(SOURCE|PATH|LESSON|COMMAND)\\b", command, 0, 0))
    return;

  g_test_message ("%s", command);
  if (g_str_has_prefix (command, "texelbench "))
    {
      open_as_window (command);
      n_commands++;
    }
  else if (g_regex_match_simple ("^((\\w+=\\S+|.*&&) )*texelbench-cli ", command, 0, 0))
    {
      g_autofree char *output = run_in_shell (command);

      if (has_prompt && is_fenced)
        assert_transcript (lines + 1, output);
      n_commands++;
    }
}

/* The scripts build, install or measure for minutes, so they need only be there. */
static void
assert_scripts (const char *text)
{
  g_autoptr (GRegex) script = g_regex_new ("(build-aux|\\.ci)/[-\\w]+(\\.py)?", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (script, text, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 0);
      g_autofree char *path = dup_path (name);

      if (!g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
        g_test_fail_printf ("%s cannot be run", name);
    }
}

static void
try_page (const char *path)
{
  g_autofree char *text = NULL;
  gboolean is_fenced = FALSE;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  assert_scripts (text);

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line; line++)
    if (g_str_has_prefix (*line, "```"))
      is_fenced = !is_fenced;
    else if (is_fenced || g_str_has_prefix (*line, "    "))
      try_line (line, is_fenced);
}

static void
test_commands (void)
{
  g_autofree char *readme = dup_path ("README.md");
  g_autofree char *docs = dup_path ("docs");
  g_autoptr (GDir) dir = g_dir_open (docs, 0, NULL);

  try_page (readme);
  for (const char *name; (name = g_dir_read_name (dir));)
    {
      g_autofree char *path = g_build_filename (docs, name, NULL);

      if (g_str_has_suffix (name, ".md"))
        try_page (path);
    }
  g_assert_cmpint (n_commands, >=, 25);
}

int
main (int argc, char **argv)
{
  /* Told to render in software, Mesa 26 warns of each device that is listed. */
  g_setenv ("EGL_LOG_LEVEL", "fatal", TRUE);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/manual/commands", test_commands);
  return tb_test_run ();
}
