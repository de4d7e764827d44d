/* The check command, its settings file, and the library behind it. */
#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#include "project/tb-check.h"
#include "samples/tb-sample.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-project.h"

#define assert_findings(answer, path, expected)                                                              \
  tb_test_project_assert_list (tb_test_project_get_asset (answer, path), "findings", "cause severity",       \
                               expected)
#define assert_risks(answer, path, expected)                                                                 \
  tb_test_project_assert_list (tb_test_project_get_asset (answer, path), "risks", "cause", expected)

static TbTestFolder *
new_game (void)
{
  TbTestFolder *folder = tb_test_folder_new ();

  tb_test_project_add_sheet (folder, "art/tiles.png");
  tb_test_project_add_sprite (folder, "art/hero.png", TRUE);
  tb_test_sheet_write (folder, "level.tmx",
                       TB_TEST_LEVEL ("<tileset firstgid='1' " TB_TEST_SET ("art/tiles.png"), "6,3,9"));
  return folder;
}

static void
test_engines (void)
{
  g_autoptr (TbTestFolder) folder = new_game ();
  g_autoptr (JsonObject) none = tb_test_cli_run_json (folder, "check .", 1);
  g_autoptr (JsonObject) love = tb_test_cli_run_json (folder, "check . --engine=love", 1);
  g_autoptr (JsonObject) raylib = tb_test_cli_run_json (folder, "check art/hero.png --engine=raylib", 0);
  g_autoptr (JsonObject) phaser = tb_test_cli_run_json (folder, "check art/hero.png --engine=phaser", 1);
  g_autoptr (JsonObject) godot = tb_test_cli_run_json (folder, "check . --engine=godot --fail-on=warning", 0);

  tb_test_project_assert_list (none, "assets", "path kind engine",
                               "level.tmx/map/null art/hero.png/sprite/null");
  assert_findings (none, "level.tmx", "atlas-neighbor/error");
  assert_findings (none, "art/hero.png", "");
  assert_risks (none, "art/hero.png", "opposite-edge alpha-fringe");
  assert_findings (love, "art/hero.png", "alpha-fringe/error");
  assert_risks (love, "art/hero.png", "");
  assert_findings (raylib, "art/hero.png", "opposite-edge/warning");
  assert_findings (phaser, "art/hero.png", "opposite-edge/error");
  tb_test_project_assert_list (godot, "assets", "engine", "godot godot");

  g_free (tb_test_cli_run (folder, "check art/hero.png --engine=raylib --fail-on=warning", 1));
  g_free (tb_test_cli_run (folder, "check . --fail-on=never", 0));
  tb_test_cli_assert_fails (folder, "check . --fail-on=risk", "warning, error, never");
  tb_test_cli_assert_fails (folder, "check", "PATH");
}

static void
test_listing (void)
{
  g_autoptr (TbTestFolder) folder = new_game ();
  static const char *const passed_over[] = { ".git/a.png",   "node_modules/a.png", "build/a.png",
                                             "target/a.png", "art/._hero.png",     "made/a.png" };

  for (gsize i = 0; i < G_N_ELEMENTS (passed_over); i++)
    tb_test_folder_write (folder, passed_over[i], "no image");
  tb_test_folder_write (folder, "made/CACHEDIR.TAG", "");
  tb_test_folder_write (folder, "package.json", "{\"name\": \"game\", \"frames\": 60}");
  tb_test_folder_write (folder, "Menu.tsx", "export default () => <p/>;");
  tb_test_folder_write (folder, "art/broken.png", "\x89PNG");
  tb_test_folder_write (folder, "cut.json", "{\"tilewidth\": 16, \"layers\": [");
  tb_test_folder_write (folder, "ship.gltf", "{}");
  tb_test_project_add_sprite (folder, "art/build/wall.png", FALSE);
  g_assert_no_errno (symlink ("..", tb_test_folder_get_path (folder, "art/up")));
  g_assert_no_errno (symlink ("art", tb_test_folder_get_path (folder, "alias")));
  g_assert_no_errno (symlink ("hero.png", tb_test_folder_get_path (folder, "art/same.png")));

  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "check . art/tiles.png gone.png", 2);
  tb_test_project_assert_list (
      answer, "assets", "path",
      "cut.json level.tmx ship.gltf art/broken.png art/hero.png art/build/wall.png gone.png");
  assert_findings (answer, "level.tmx", "atlas-neighbor/error");
  g_assert_true (json_object_has_member (tb_test_project_get_asset (answer, "cut.json"), "error"));
  g_assert_false (json_object_has_member (tb_test_project_get_asset (answer, "level.tmx"), "error"));
  g_assert_true (g_str_has_suffix (json_object_get_string_member (answer, "summary"),
                                   "With errors: 1. Unreadable: 3. Not wholly checked: 1. Clean: 2."));
  tb_test_folder_write (folder, "empty/notes.txt", "");
  tb_test_cli_assert_fails (folder, "check empty", "no image");
}

static void
test_xml (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_project_add_sheet (folder, "a.png");
  tb_test_sheet_write (
      folder, "font.xml",
      "<font><info/><common base='8' lineHeight='16'/><pages><page id='0' file='a.png'/></pages><chars>"
      "<char id='65' x='0' y='0' width='16' height='16' xadvance='16' page='0'/></chars></font>");
  tb_test_sheet_write (folder, "frames.xml",
                       "<TextureAtlas imagePath='a.png'><SubTexture name='a' x='0' y='0' width='16' "
                       "height='16'/></TextureAtlas>");
  tb_test_sheet_write (folder, "Project.xml", "<project><assets path='a.png'/></project>");

  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "check . --fail-on=never", 0);
  tb_test_project_assert_list (answer, "assets", "path kind", "font.xml/sheet frames.xml/sheet");
}

static void
test_settings (void)
{
  g_autoptr (TbTestFolder) folder = new_game ();

  tb_test_project_add_sprite (folder, "art/ui/icon.png", FALSE);
  tb_test_project_add_sprite (folder, "docs/shot.png", FALSE);
  tb_test_project_add_sprite (folder, "art/hero.old.png", FALSE);
  tb_test_folder_write (
      folder, "texelbench.ini",
      "\xef\xbb\xbf[project]\r\nengine = love\r\npixel-art=true\r\nignore=docs/; *.old.png\r\n"
      "[art/*]\nmag-filter=linear\n[hero.png]\nalpha=spread\n");
  tb_test_folder_write (folder, "art/ui/texelbench.ini",
                        "# Old line ends\r[Project]\rIgnore=*.jpg\rEngine=SDL\r");

  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "check .", 1);
  tb_test_project_assert_list (answer, "assets", "path engine",
                               "level.tmx/love art/hero.png/love art/ui/icon.png/sdl");
  assert_findings (answer, "level.tmx", "rounding-tie/warning");
  assert_findings (answer, "art/hero.png", "");
  assert_findings (answer, "art/ui/icon.png", "alpha-fringe/error");

  /* Flags outrank it, and other commands heed it. */
  g_free (tb_test_cli_run (folder, "check art/ui --mag-filter=nearest", 0));
  g_free (tb_test_cli_run (folder, "diagnose art/hero.png --size=64x64 --zoom=2", 0));

  static const char *const mistakes[][2] = { { "[project]\nengine=unreal", "unreal" },
                                             { "[none/*]\ncel=16x16", "Line 2" },
                                             { "\r\n\r\nengine love", "Line 3: “engine love”" },
                                             { "[projet]\nignore=docs", "[project]" },
                                             { "[art", "“[art”" },
                                             { "\xff\xfe[", "UTF-8" } };
  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      tb_test_folder_write (folder, "texelbench.ini", mistakes[i][0]);
      tb_test_cli_assert_fails (folder, "check art", mistakes[i][1]);
    }
}

static void
test_typed_settings (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_project_add_sheet (folder, "art/tiles.png");
  tb_test_folder_write (folder, "a_old.png", "");
  tb_test_folder_write (folder, "b.jpg", "");
  tb_test_folder_write (folder, "docs/c.png", "");
  tb_test_folder_write (folder, "texelbench.ini",
                        "[project]\nengine=love\npixel-art=true\nignore=*_old.png;*.jpg;docs\n"
                        "[art/tiles.png]\ncell=32x32\nborder-color=#ff0000\nwrap=clamp-to-border\n");

  g_autofree char *clean = tb_test_cli_run (folder, "check . --json --fail-on=never", 0);
  tb_test_folder_write (
      folder, "texelbench.ini",
      "; Mine\nengine = \"LÖVE\" # 11\npixel_art: true ; crisp\nignore=*_old.png,\xc2\xa0*.jpg # [old]\n"
      "ignore=.\\docs\\\n [art\\tiles.png] ; [sheet]\n--cell=32\nborder-color = #ff0000 # red\n"
      "wrap=clamp-to-border");

  g_autofree char *typed = tb_test_cli_run (folder, "check . --json --fail-on=never", 0);
  g_assert_nonnull (strstr (clean, "cells of 32×32"));
  g_assert_null (strstr (clean, "No asset matches"));
  g_assert_cmpstr (typed, ==, clean);

  tb_test_folder_write (folder, "texelbench.ini", "ignore=*_old.png; *.jpg; docs; *.tag\n[atr]\ncell=8\n");

  g_autofree char *whole = tb_test_cli_run (folder, "check . --fail-on=never", 0);
  g_autofree char *part = tb_test_cli_run (folder, "check art --fail-on=never", 0);
  g_assert_nonnull (strstr (whole, "No asset matches *.tag (texelbench.ini:1), [atr] (texelbench.ini:2)."));
  g_assert_null (strstr (part, "No asset matches"));
}

static void
test_cures (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_project_add_sprite (folder, "my art/hero.png", FALSE);
  tb_test_folder_write (folder, "my art-fixed/taken", "");

  g_autofree char *love = tb_test_cli_run (folder, "check 'my art' --engine=love2d", 1);
  g_assert_true (
      g_str_has_suffix (love, "\n  texelbench-cli fix 'my art' --engine=love -o 'my art-fixed-2'\n"));
  g_free (tb_test_cli_run (folder, strstr (love, "fix 'my"), 0));

  g_autofree char *godot = tb_test_cli_run (folder, "check 'my art' --engine=godot --alpha=keep", 1);
  g_assert_nonnull (strstr (godot, "Fix Alpha Border = On"));

  /* It does not repack a sheet whose grid nobody has stated. */
  tb_test_project_add_sheet (folder, "tiles.png");

  g_autofree char *guessed = tb_test_cli_run (folder, "check tiles.png --engine=love", 1);
  g_autofree char *stated = tb_test_cli_run (folder, "check tiles.png --engine=love --cell=16", 1);
  g_assert_null (strstr (guessed, "texelbench-cli fix"));
  g_assert_true (g_str_has_suffix (stated, " fix tiles.png --engine=love --cell=16 -o fixed\n"));

  g_autofree char *usual =
      tb_test_cli_run (folder, "export tiles.png --as=atlas --cell=16 --gutter=1 --engine=love -o a.png", 0);
  g_autofree char *other = tb_test_cli_run (
      folder, "export tiles.png --as=image --engine=raylib --wrap=clamp-to-edge -o b.png", 0);
  g_assert_null (strstr (usual, "min-filter"));
  g_assert_nonnull (strstr (other, "clamp-to-edge"));
}

static void
test_text_and_page (void)
{
  g_autoptr (TbTestFolder) folder = new_game ();

  tb_test_project_add_sprite (folder, "<b>&\n.png", FALSE);

  g_autofree char *text = tb_test_cli_run (folder, "check . --engine=love --html=out/page.html", 1);
  g_assert_true (g_regex_match_simple (
      "\\A<b>& .png: error: .* \\[alpha-fringe]\nlevel.tmx: error: .*gutter 1.* \\[atlas-neighbor]\n", text,
      0, 0));

  g_autofree char *page = NULL;
  g_assert_true (g_file_get_contents (tb_test_folder_get_path (folder, "out/page.html"), &page, NULL, NULL));
  g_auto (GStrv) parts = g_strsplit (page, "src=\"data:image/png;base64,iVBOR", -1);
  g_assert_cmpuint (g_strv_length (parts), ==, 1 + 3 * 2);
  g_assert_nonnull (strstr (page, "<h3>&lt;b&gt;&amp; .png</h3>"));
  g_assert_null (strstr (page, "http"));

  g_free (tb_test_cli_run (folder, "check art/hero.png --html=out/page.html", 0));
  tb_test_folder_write (folder, "index.html", "<title>My game</title>");
  tb_test_cli_assert_fails (folder, "check art/hero.png --html=index.html", "exists");
}

/* clang-format off */
static TbRgba stripes (int x, int y) { return (x + y) % 2 ? TB_RGBA (255, 255, 255, 255) : TB_RGBA (0, 0, 0, 255); }
static TbRgba sky (int x, int y) { return TB_RGBA (y, 128 + 100 * sin (y * G_PI / 127) * cos (x * G_PI / 128), 20, 255); }
/* clang-format on */

/* Each risk's keys make a finding of it. */
static void
test_risks (void)
{
  static const char *const cases[][2] = { { "art/hero.png", "opposite-edge" },
                                          { "fine.png", "gamma-mips" },
                                          { "wide.png", "uv-precision" },
                                          { "sky.png", "derivative-jump" },
                                          { "normals.png", "normal-as-color" } };
  g_autoptr (TbTestFolder) folder = new_game ();

  tb_test_art_take (folder, "fine.png", tb_test_image_new_painted (60, 60, stripes));
  tb_test_art_take (folder, "wide.png", tb_test_image_new_painted (4096, 6, stripes));
  tb_test_art_take (folder, "sky.png", tb_test_image_new_painted (256, 128, sky));
  tb_test_art_take (folder, "normals.png", tb_sample_find ("studs", NULL)->generate ());

  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "check . --fail-on=never", 0);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      JsonArray *risks =
          json_object_get_array_member (tb_test_project_get_asset (answer, cases[i][0]), "risks");
      g_autoptr (GString) line = g_string_new (NULL);
      guint index = 0;

      while (!g_str_equal (
          json_object_get_string_member (json_array_get_object_element (risks, index), "cause"), cases[i][1]))
        index++;

      JsonObject *view = json_object_get_object_member (json_array_get_object_element (risks, index), "view");
      g_autoptr (GList) names = json_object_get_members (view);
      g_string_printf (line, "diagnose %s", cases[i][0]);
      for (GList *name = names; name; name = name->next)
        g_string_append_printf (line, " --%s=%s", (char *) name->data,
                                json_object_get_string_member (view, name->data));

      g_autofree char *text = tb_test_cli_run (folder, g_string_append (line, " --size=64x64")->str, 1);
      g_autofree char *heading = g_strdup_printf ("^\\w.* \\(%s\\)$", cases[i][1]);
      g_assert_true (g_regex_match_simple (heading, text, G_REGEX_MULTILINE, 0));
    }

  g_autoptr (JsonObject) open =
      tb_test_cli_run_json (folder, "diagnose art/hero.png --alpha=spread --size=64x64", 0);
  g_autoptr (JsonObject) stated = tb_test_cli_run_json (
      folder, "diagnose art/hero.png --alpha=spread --size=64x64 --wrap=clamp-to-edge", 0);
  tb_test_project_assert_list (open, "risks", "summary",
                               "If your engine repeats, a line shows along the top.");
  tb_test_project_assert_list (stated, "risks", "cause", "");

  g_autoptr (JsonObject) bevy = tb_test_cli_run_json (folder, "check normals.png --engine=bevy", 0);
  g_autoptr (JsonObject) srgb = tb_test_cli_run_json (folder, "check normals.png --format=srgb8-alpha8", 1);
  assert_findings (bevy, "normals.png", "normal-as-color/warning");
  assert_findings (srgb, "normals.png", "normal-as-color/error");
}

/* clang-format off */
static TbRgba spikes (int x, int y) { return y < 64 ? TB_RGBA (255, 255, 255, 255) : y >= 112 ? TB_RGBA (255, 0, 0, 255) : 0; }
/* clang-format on */

/* The line lies along the top of a tile whose only art, in red, is 48 texels below it. */
static void
test_crop (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_art_take (folder, "a.png", tb_test_image_new_painted (64, 128, spikes));
  tb_test_sheet_write (
      folder, "a.tmx",
      "<map orientation='orthogonal' width='1' height='1' tilewidth='64' tileheight='64'>"
      "<tileset firstgid='1' tilewidth='64' tileheight='64'><image source='a.png'/></tileset>"
      "<layer width='1' height='1'><data encoding='csv'>2</data></layer></map>");

  g_autoptr (TbProject) project = tb_project_new (
      (const char *[]){ tb_test_folder_get_path (folder, "a.tmx"), NULL }, NULL, NULL, NULL, NULL);
  g_autoptr (GPtrArray) checks = tb_project_check (project, TB_CHECK_CROPS, NULL, NULL, NULL, NULL);
  GBytes *const *crops = g_array_index (((TbCheck *) checks->pdata[0])->findings, TbCheckFinding, 0).crops;
  const char *path = tb_test_folder_get_path (folder, "crop.png");
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (crops[0], NULL),
                                      (gssize) g_bytes_get_size (crops[0]), NULL));

  g_autoptr (TbSource) crop = tb_source_load (path, NULL, NULL, NULL, NULL);
  int n_red = 0;
  for (int y = 0; y < crop->image->height; y++)
    n_red += tb_image_get_row (crop->image, y)[crop->image->width / 2] == TB_RGBA (255, 0, 0, 255);
  g_assert_cmpint (n_red, >, 8);
  g_assert_false (g_bytes_equal (crops[0], crops[1]));
}

/* A panel with a dark outline and round corners. */
static TbRgba
panel (int x, int y)
{
  int across = MIN (x, 47 - x);
  int down = MIN (y, 47 - y);

  if (across + down < 2)
    return 0;
  return MIN (across, down) < 2 ? TB_RGBA (40, 40, 40, 255) : TB_RGBA (90, 150, 200, 255);
}

static void
test_one_figure (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_art_take (folder, "panel.png", tb_test_image_new_painted (48, 48, panel));

  g_autofree char *text = tb_test_cli_run (folder, "check panel.png", 0);
  g_assert_nonnull (strstr (text, "\nClean: 1.\n"));
}

static void
cancel_at_first (TbCheck *check, int n_done, gpointer cancellable)
{
  g_assert_cmpint (n_done, ==, 1);
  g_cancellable_cancel (cancellable);
}

static void
test_library (void)
{
  g_autoptr (TbTestFolder) folder = new_game ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  tb_test_folder_write (folder, "texelbench.ini", "[project]\nengine=raylib\n");

  g_autoptr (TbProject) project = tb_project_new (
      (const char *[]){ tb_test_folder_get_path (folder, "."), NULL }, NULL, NULL, NULL, NULL);
  g_autoptr (GPtrArray) checks = tb_project_check (project, 0, NULL, NULL, NULL, NULL);
  g_assert_cmpuint (checks->len, ==, 2);
  for (guint i = 0; i < checks->len; i++)
    {
      const TbCheck *check = checks->pdata[i];
      const TbCheckFinding *finding = &g_array_index (check->findings, TbCheckFinding, 0);
      g_auto (TbArguments) arguments = { NULL };
      g_auto (TbDocument) document = { NULL };

      g_assert_cmpuint (check->findings->len, >, 0);
      tb_document_init (&document);
      tb_check_init_arguments (check, finding, &arguments);
      g_assert_true (tb_arguments_open (&arguments, tb_test_get_runtime (), &document, NULL, NULL, NULL));
      g_assert_cmpstr (document.engine.engine->name, ==, "raylib");

      g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (tb_test_get_runtime (), document.source->asset,
                                                              &document.scene, NULL, NULL);
      g_autoptr (TbDiagnosis) diagnosis =
          tb_diagnosis_new (list, NULL, TB_CAUSE_BIT (finding->finding.cause), NULL, NULL);
      g_assert_cmpint (diagnosis->n_findings, ==, 1);
    }

  g_assert_null (tb_project_check (project, 0, cancel_at_first, cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/check/engines", test_engines);
  g_test_add_func ("/check/listing", test_listing);
  g_test_add_func ("/check/xml", test_xml);
  g_test_add_func ("/check/settings", test_settings);
  g_test_add_func ("/check/typed-settings", test_typed_settings);
  g_test_add_func ("/check/cures", test_cures);
  g_test_add_func ("/check/text-and-page", test_text_and_page);
  g_test_add_func ("/check/risks", test_risks);
  g_test_add_func ("/check/crop", test_crop);
  g_test_add_func ("/check/one-figure", test_one_figure);
  g_test_add_func ("/check/library", test_library);
  return tb_test_run ();
}
