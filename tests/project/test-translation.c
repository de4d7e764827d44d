/* In German, with its decimal comma, what people read changes and what programs read does not. */
#include <locale.h>

#include "io/tb-scene-file.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-tool.h"

#define GERMAN "de_DE.UTF-8"
#define SCENE " sample:bricks --size=64x48 --zoom=1.5 --lod-bias=0.25 --pan=0.5,-1.25"
#define SPLIT SCENE " --layout=split --tile-size=128"

/* Holds the German locale, which few machines have installed. */
static TbTestFolder *locales;

static gboolean
provide_german (void)
{
  const char *path = tb_test_folder_get_path (locales, GERMAN);
  const char *command[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", path, NULL };

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
  if (g_file_test (tb_test_folder_get_path (locales, GERMAN "/LC_NUMERIC"), G_FILE_TEST_EXISTS))
    return TRUE;

  g_test_skip ("localedef cannot compile de_DE");
  return FALSE;
}

static void
test_catalogue (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "../po/de.po", NULL);

  g_free (tb_test_tool_run ((const char *[]){ "msgfmt", "--check", "--output-file=/dev/null", path, NULL }));
}

static void
test_messages (void)
{
  if (!provide_german ())
    return;

  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *text = tb_test_cli_run (folder, "LC_ALL=" GERMAN " probe --at=3,4" SCENE, 0);

  g_assert_nonnull (strstr (text, "Koordinaten"));
  g_assert_nonnull (strstr (text, "s = 0,"));
  tb_test_cli_assert_fails (folder, "LC_ALL=" GERMAN " paint", "keinen Befehl »paint«");

  g_autofree char *page = tb_test_cli_run (folder, "LC_ALL=" GERMAN " lesson 3 -o -", 0);
  g_assert_nonnull (strstr (page, "<html lang=\"de\">"));
}

/* The lines of the JSON, less the members that hold wording for people. */
static char *
dup_data (const char *json)
{
  g_autoptr (GRegex) wording =
      g_regex_new ("\"(subject|summary|title|fix_label|cost)\" : \".*\"", 0, 0, NULL);

  return g_regex_replace (wording, json, -1, 0, "\\1", 0, NULL);
}

static void
test_json (void)
{
  static const struct
  {
    const char *line;
    int status;
  } cases[] = {
    { "probe --at=3,4" SCENE, 0 },
    { "compare" SCENE, 0 },
    { "seams --wrap=clamp --zoom-out=0.5" SPLIT, 1 },
    { "diagnose --wrap=clamp" SPLIT, 1 },
  };

  if (!provide_german ())
    return;

  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *c_line = g_strdup_printf ("LC_ALL=C %s --json", cases[i].line);
      g_autofree char *german_line = g_strdup_printf ("LC_ALL=" GERMAN " %s --json", cases[i].line);
      g_autofree char *c_json = tb_test_cli_run (folder, c_line, cases[i].status);
      g_autofree char *german_json = tb_test_cli_run (folder, german_line, cases[i].status);
      g_autofree char *c_data = dup_data (c_json);
      g_autofree char *german_data = dup_data (german_json);

      g_assert_cmpstr (german_data, ==, c_data);
    }
}

static void
assert_same_file (TbTestFolder *a, TbTestFolder *b, const char *name)
{
  const char *command[] = { "diff", "--recursive", tb_test_folder_get_path (a, name),
                            tb_test_folder_get_path (b, name), NULL };

  g_free (tb_test_tool_run (command));
}

static void
test_exports (void)
{
  static const char *const lines[] = {
    "render -o picture.png" SCENE,
    /* From a file, because these two write the source's name, and a sample's is translated. */
    "export picture.png --as=tiles -o tiles --layout=split --tile-size=32 --overlap=2",
    "export picture.png --as=atlas -o atlas --layout=atlas --cell=16x16 --gutter=2 --inset=0.5",
    "export --as=ktx2 -o texture.ktx2" SCENE,
    "export --as=dds -o texture.dds" SCENE,
    /* Vulkan can express this scene, so its code has no comments, which would be translated. */
    "export --as=code --api=vulkan -o code.txt" SCENE,
  };

  if (!provide_german ())
    return;

  g_autoptr (TbTestFolder) c = tb_test_folder_new ();
  g_autoptr (TbTestFolder) german = tb_test_folder_new ();
  for (size_t i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autofree char *c_line = g_strconcat ("LC_ALL=C ", lines[i], NULL);
      g_autofree char *german_line = g_strconcat ("LC_ALL=" GERMAN " ", lines[i], NULL);

      g_free (tb_test_cli_run (c, c_line, 0));
      g_free (tb_test_cli_run (german, german_line, 0));
    }
  assert_same_file (c, german, ".");
}

static void
test_scene_file (void)
{
  if (!provide_german ())
    return;

  g_autoptr (TbTestFolder) c = tb_test_folder_new ();
  g_autoptr (TbTestFolder) german = tb_test_folder_new ();
  const char *given =
      tb_test_folder_write (c, "given.texscene", "[Texelbench]\nversion=1\nimage=sample:texels\n");
  const char *saved = tb_test_folder_get_path (c, "saved.texscene");
  g_auto (TbDocument) document;

  tb_document_init (&document);
  g_assert_true (tb_scene_file_load (&document, given, NULL, NULL, NULL, NULL));
  document.scene = tb_test_scene ("zoom=1.5 lod-bias=0.25 pan=0.5,-1.25");
  g_assert_true (tb_scene_file_save (&document, saved, NULL));

  g_assert_nonnull (setlocale (LC_ALL, GERMAN));
  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  g_assert_true (tb_scene_file_load (&document, saved, NULL, NULL, NULL, NULL));
  g_assert_true (tb_scene_file_save (&document, tb_test_folder_get_path (german, "saved.texscene"), NULL));
  g_assert_nonnull (setlocale (LC_ALL, "C"));

  assert_same_file (c, german, "saved.texscene");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/translation/catalogue", test_catalogue);
  g_test_add_func ("/translation/messages", test_messages);
  g_test_add_func ("/translation/json", test_json);
  g_test_add_func ("/translation/exports", test_exports);
  g_test_add_func ("/translation/scene-file", test_scene_file);

  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  locales = folder;
  g_setenv ("LOCPATH", tb_test_folder_get_path (folder, "."), TRUE);
  return g_test_run ();
}
