/* Engines' presets, and who outranks whom. */
#include "io/tb-output.h"
#include "io/tb-scene-file.h"
#include "runtime/tb-arguments.h"
#include "scene/tb-key-set.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-project.h"
#include "support/tb-test-scene.h"
#include "text/tb-engine-wording.h"

#define ATLAS(fields) "a.png\nsize: 8, 8\n" fields "one\nbounds: 0, 0, 4, 4\n"

static TbTestFolder *
new_folder (void)
{
  TbTestFolder *folder = tb_test_folder_new ();
  g_autoptr (TbImage) square = tb_test_image_new_noise (8, 8, TRUE, 1);
  g_autoptr (TbImage) odd = tb_test_image_new_noise (12, 8, TRUE, 1);

  g_assert_true (tb_output_write_picture (square, tb_test_folder_get_path (folder, "a.png"), NULL, NULL));
  g_assert_true (tb_output_write_picture (odd, tb_test_folder_get_path (folder, "odd.png"), NULL, NULL));
  return folder;
}

/* `project` is names and values, with spaces between. */
static TbDocument
open_file (TbTestFolder *folder, const char *name, const char *flags, const char *project)
{
  g_autofree char *line = g_strdup_printf ("test %s %s", tb_test_folder_get_path (folder, name), flags);
  g_auto (GStrv) argv = g_strsplit (g_strchomp (line), " ", -1);
  g_auto (GStrv) words = g_strsplit (project, " ", -1);
  g_autoptr (GError) error = NULL;
  g_auto (TbArguments) arguments;
  TbDocument document;

  tb_arguments_init (&arguments);
  tb_document_init (&document);
  g_assert_true (tb_arguments_parse (&arguments, argv, NULL, NULL));
  for (char **word = words; *word; word += 2)
    g_assert_true (tb_arguments_add_to_project (&arguments, word[0], word[1], NULL));
  tb_arguments_open (&arguments, tb_test_get_runtime (), &document, NULL, NULL, &error);
  g_assert_no_error (error);
  return document;
}

static void
assert_has (const TbDocument *document, const char *keys)
{
  TbScene expected = document->scene;

  g_assert_true (tb_scene_set_all (&expected, keys, NULL));

  g_autofree char *wrong = tb_scene_dup_changes (&expected, &document->scene);
  g_assert_cmpstr (wrong, ==, "");
}

static void
test_presets_are_whole (void)
{
  TbKeySet needed = tb_key_set_from_text ("wrap mag-filter min-filter alpha");

  for (const TbEngine *engine = tb_engines; engine->name; engine++)
    {
      TbScene scene = tb_test_scene (" ");

      for (const TbEngineFact *fact = engine->facts; fact->keys; fact++)
        g_assert_true (tb_scene_set_all (&scene, fact->keys, NULL) && fact->source);
      for (TbUse use = TB_USE_SPRITE; use <= TB_USE_MATERIAL; use++)
        {
          TbEngineChoice choice = { engine, TRUE, use };

          g_assert_cmphex (tb_engine_choice_apply (&choice, (TbEngineTexture){ 0 }, &scene) & needed, ==,
                           needed);
          g_assert_cmpint (scene.sampler.mag_filter, ==, TB_FILTER_NEAREST);
        }
    }
}

static void
test_order (void)
{
  static const char *const cases[][4] = {
    { "a.png", "--engine=raylib", "", "wrap=repeat mag-filter=nearest" },
    { "a.png", "--wrap=clamp --engine=RAYLIB", "", "wrap=clamp mag-filter=nearest" },
    { "a.png", "--engine=phaser", "", "wrap=repeat msaa=4" },
    { "odd.png", "--engine=phaser --pixel-art=true", "", "wrap=clamp-to-edge min-filter=nearest msaa=1" },
    { "a.png", "--pixel-art=true", "", "mag-filter=nearest min-filter=nearest" },
    { "a.png", "--engine=godot --cell=4x4", "", "layout=atlas gutter=1" },
    { "a.png", "--engine=godot --cell=4x4 --use=sprite", "", "gutter=0" },
    { "a.png", "--engine=godot --layout=cube", "", "min-filter=linear-mipmap-linear" },
    { "a.png", "", "engine godot cell 4x4", "layout=atlas gutter=1" },
    { "a.png", "--engine=love", "engine raylib min-filter nearest", "mag-filter=linear min-filter=nearest" },
    { "a.atlas", "--engine=godot", "", "mag-filter=nearest alpha=spread gutter=0" },
    { "a.atlas", "--engine=pixi", "", "alpha=premultiply blend=premultiplied" },
    { "a.atlas", "", "mag-filter linear", "mag-filter=linear" },
    { "2.texscene", "", "", "wrap=clamp anisotropy=2 mag-filter=nearest" },
    { "2.texscene", "", "engine love wrap repeat tilt 5", "wrap=clamp mag-filter=nearest tilt=5" },
    { "2.texscene", "--engine=love", "", "wrap=clamp-to-edge anisotropy=2 mag-filter=linear" },
    { "1.texscene", "", "engine raylib", "wrap=clamp mag-filter=linear" },
    { "1.texscene", "--engine=raylib --wrap-t=clamp", "", "wrap-s=repeat wrap-t=clamp anisotropy=2" },
  };
  g_autoptr (TbTestFolder) folder = new_folder ();

  tb_test_folder_write (folder, "a.atlas", ATLAS ("filter: Nearest, Nearest\npma: false\n"));
  tb_test_folder_write (folder, "1.texscene",
                        "[Texelbench]\nversion=1\nimage=a.png\n[Scene]\nwrap=clamp\nanisotropy=2\n");
  tb_test_folder_write (
      folder, "2.texscene",
      "[Texelbench]\nversion=2\nimage=a.png\nengine=raylib\n[Scene]\nwrap=clamp\nanisotropy=2\n");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (TbDocument) document = open_file (folder, cases[i][0], cases[i][1], cases[i][2]);

      g_test_message ("%s %s", cases[i][0], cases[i][1]);
      assert_has (&document, cases[i][3]);
    }
}

static void
test_stated (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_auto (TbDocument) document = open_file (folder, "a.png", "--wrap-s=clamp-to-edge", "anisotropy 1");
  TbKeySet given = tb_key_set_from_text ("wrap-s anisotropy");

  g_assert_cmphex (tb_document_get_stated_keys (&document), ==, given);

  tb_document_set_engine (&document, &(TbEngineChoice){ .assumes_2d = TRUE }, FALSE);
  assert_has (&document, "min-filter=linear alpha=premultiply blend=premultiplied");
  g_assert_cmphex (tb_document_get_stated_keys (&document), ==, given);

  tb_document_set_engine (&document, &(TbEngineChoice){ tb_engine_find ("raylib", NULL) }, FALSE);
  assert_has (&document, "wrap-s=clamp-to-edge wrap-t=repeat alpha=keep");
  g_assert_true (tb_document_get_stated_keys (&document) & tb_key_set_from_text ("wrap-t"));
  g_assert_cmphex (tb_document_get_set_keys (&document), ==, given);
}

/* Whatever engine came before leaves no trace. */
static void
test_change_engine (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_auto (TbDocument) document = open_file (folder, "a.png", "--cell=4x4 --zoom=3 --wrap=clamp", "");

  for (const TbEngine *engine = tb_engines; engine->name; engine++)
    {
      g_autofree char *flags = g_strconcat ("--cell=4x4 --zoom=3 --engine=", engine->name, NULL);
      g_auto (TbDocument) fresh = open_file (folder, "a.png", flags, "");

      tb_document_set_engine (&document, &(TbEngineChoice){ engine }, TRUE);
      g_assert_true (tb_scene_equal (&document.scene, &fresh.scene));
    }
}

static void
test_saved (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_auto (TbDocument) document =
      open_file (folder, "a.png", "--engine=phaser --pixel-art=true --wrap-s=repeat", "");
  g_autofree char *line = tb_arguments_dup_command_line (&document);

  g_assert_true (g_str_has_suffix (line, "a.png --engine=phaser --pixel-art=true"));
  document.scene.tilt = 10;
  g_assert_true (tb_scene_file_save (&document, tb_test_folder_get_path (folder, "a.texscene"), NULL));

  g_auto (TbDocument) opened = open_file (folder, "a.texscene", "", "");
  g_assert_true (tb_scene_equal (&opened.scene, &document.scene));
  g_assert_true (opened.engine.engine == document.engine.engine && opened.engine.is_pixel_art);
  g_assert_cmphex (tb_document_get_set_keys (&opened), ==, tb_key_set_from_text ("layout wrap-s tilt"));

  g_auto (TbDocument) cut = open_file (folder, "a.texscene", "--engine=godot --layout=atlas --cell=4x4", "");
  assert_has (&cut, "gutter=1");
}

static void
test_bad_values (void)
{
  static const char *const cases[][3] = {
    { "engine", "unreal", "three.js" }, { "engine", "godot3", "Godot 4" }, { "engine", "SDL 3", "SDL 2" },
    { "engine", "lovely", "three.js" }, { "pixel-art", "yes", "true" },    { "use", "", "tile-map" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      TbEngineChoice choice = { NULL };

      g_assert_false (tb_engine_choice_set (&choice, cases[i][0], cases[i][1], &error));
      g_assert_nonnull (strstr (error->message, cases[i][2]));
      g_assert_cmpint (choice.given, ==, 0);
    }
}

static void
test_spellings (void)
{
  static const char *const cases[][2] = {
    { "love2d", "love" },    { "Löve 2D", "love" },    { "pixi.js", "pixi" },    { "threejs", "three.js" },
    { "three", "three.js" }, { "godot4", "godot" },    { "Godot 4.3", "godot" }, { "SDL2", "sdl" },
    { "Unity3D", "unity" },  { "phaser-3", "phaser" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (tb_engine_find (cases[i][0], NULL)->name, ==, cases[i][1]);
  for (const TbEngine *engine = tb_engines; engine->name; engine++)
    {
      g_autofree char *whole = g_strdup_printf ("%s %s", engine->label, engine->version);

      g_assert_true (tb_engine_find (engine->label, NULL) == engine);
      g_assert_true (tb_engine_find (whole, NULL) == engine);
    }
}

static void
test_steps (void)
{
  static const char *const cases[][3] = {
    { "raylib", "wrap-s=clamp-to-edge wrap-t=clamp-to-edge", "SetTextureWrap(texture, TEXTURE_WRAP_CLAMP);" },
    { "three.js", "wrap-t=repeat min-filter=linear",
      "texture.wrapT = THREE.RepeatWrapping\ntexture.minFilter = THREE.LinearFilter" },
    { "godot", "alpha=spread", "Import > Process > Fix Alpha Border = On" },
    { "love", "alpha=spread",
      "Export the image with its outline’s colour under the clear texels, and load that instead." },
    { "sdl", "max-level=2", "SDL has no setting for max-level=2 that Texelbench knows of." },
    { "raylib", "min-filter=linear-mipmap-linear",
      "GenTextureMipmaps(&texture);\nSetTextureFilter(texture, TEXTURE_FILTER_TRILINEAR);" },
    { "godot", "min-filter=linear-mipmap-linear",
      "CanvasItem > Texture > Filter = Linear Mipmap\nImport > Mipmaps > Generate = On" },
    { "sdl", "wrap-s=clamp-to-edge", "SDL has wrap-s=clamp-to-edge unless it is told otherwise." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbEngineChoice choice = { tb_engine_find (cases[i][0], NULL), .use = TB_USE_SPRITE };
      gboolean is_possible = FALSE;
      g_autofree char *steps =
          tb_engine_wording_dup_steps (&choice, &(TbFix){ (char *) cases[i][1] }, &is_possible);

      g_assert_cmpstr (steps, ==, cases[i][2]);
      g_assert_cmpint (is_possible, ==, !strstr (steps, "no setting"));
    }
}

/* Both causes have the cure format=rgba8, which is not one setting in Unity. */
static void
test_plain_format (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *data =
      tb_test_cli_run (folder, "diagnose gallery:normal-as-color --engine=unity --size=100x100", 1);
  g_autofree char *blocks = tb_engine_wording_dup_steps (&(TbEngineChoice){ tb_engine_find ("unity", NULL) },
                                                         &(TbFix){ (char *) "format=rgba8" }, NULL);

  g_assert_nonnull (strstr (data, "sRGB (Color Texture) = Off"));
  g_assert_nonnull (strstr (data, "Turn sRGB off"));
  g_assert_null (strstr (data, "ompress"));
  g_assert_cmpstr (blocks, ==, "Import Settings > Compression = None");
}

static void
test_usual_cures_are_possible (void)
{
  for (const TbEngine *engine = tb_engines; engine->name; engine++)
    for (TbUse use = TB_USE_SPRITE; use <= TB_USE_MATERIAL; use++)
      {
        gboolean is_possible = FALSE;
        g_autofree char *steps = tb_engine_wording_dup_steps (
            &(TbEngineChoice){ engine, .use = use },
            &(TbFix){
                (char *) "gutter=1 wrap-s=clamp-to-edge mag-filter=nearest min-filter=nearest alpha=spread" },
            &is_possible);

        g_assert_true (is_possible);
        g_assert_false (g_regex_match_simple ("\\{[SU]?\\}", steps, 0, 0));
      }
}

static void
test_diagnose (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (JsonObject) json =
      tb_test_cli_run_json (folder, "diagnose gallery:mip-reach --engine=three.js --size=200x150", 1);
  JsonObject *finding = json_array_get_object_element (json_object_get_array_member (json, "findings"), 0);
  JsonArray *details = json_object_get_array_member (finding, "fix_details");
  JsonObject *first = json_array_get_object_element (details, 0);
  JsonObject *last = json_array_get_object_element (details, json_array_get_length (details) - 1);

  g_assert_cmpstr (json_object_get_string_member (json, "engine"), ==, "three.js");
  g_assert_true (json_object_get_boolean_member (first, "engine_can"));
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (first, "engine_steps")), >, 0);
  g_assert_false (json_object_get_boolean_member (last, "engine_can"));
  g_assert_true (json_object_has_member (json_object_get_object_member (last, "fix"), "max-level"));
}

static TbTestFolder *
new_map_folder (void)
{
  TbTestFolder *folder = tb_test_folder_new ();

  tb_test_project_add_sheet (folder, "tiles.png");
  g_assert_true (g_file_set_contents (
      tb_test_folder_get_path (folder, "a.tmx"),
      TB_TEST_LEVEL ("<tileset firstgid='1' " TB_TEST_SET ("tiles.png"), "6,6,7"), -1, NULL));
  return folder;
}

static JsonObject *
get_first (JsonObject *json, const char *array)
{
  return json_array_get_object_element (json_object_get_array_member (json, array), 0);
}

static gboolean
fix_has (JsonObject *json, const char *key)
{
  return json_object_has_member (json_object_get_object_member (json, "fix"), key);
}

static void
test_fix_is_possible (void)
{
  static const char *const engines[] = { "phaser", "none", "opengl" };
  g_autoptr (TbTestFolder) folder = new_map_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (engines); i++)
    {
      g_autofree char *line =
          g_strdup_printf ("diagnose a.tmx --engine=%s --msaa=4 --zoom=2.3 --size=128x48", engines[i]);
      g_autoptr (JsonObject) json = tb_test_cli_run_json (folder, line, 1);

      g_assert_true (json_object_get_boolean_member (json, "cured"));
      g_assert_true (fix_has (json, "gutter"));
      g_assert_cmpint (fix_has (json, "centroid"), ==, i > 0);
    }
}

/* At a zoom of 2.5, every other texel's edge lies on pixel centres. At a whole zoom none does. */
static void
test_phaser_ties (void)
{
  g_autoptr (TbTestFolder) folder = new_map_folder ();
  g_autoptr (JsonObject) check =
      tb_test_cli_run_json (folder, "check a.tmx --engine=phaser --pixel-art=true", 0);
  g_autoptr (JsonObject) sweep = tb_test_cli_run_json (
      folder, "diagnose a.tmx --engine=phaser --pixel-art=true --zoom=2.5 --size=128x48 --sweep", 1);

  tb_test_project_assert_list (get_first (check, "assets"), "findings", "cause severity",
                               "rounding-tie/warning");
  tb_test_project_assert_list (sweep, "findings", "cause", "rounding-tie");
  g_assert_true (fix_has (sweep, "gutter"));
  g_free (tb_test_cli_run (
      folder, "diagnose a.tmx --engine=phaser --pixel-art=true --zoom=3 --size=128x48 --pan=0.1667,0.1667",
      0));
}

/* A pixel's centre may lie 0.375 pixels outside its quad: 1.07 texels here, and the filter adds half of one.
 */
static void
test_gutter_holds_with_msaa (void)
{
  g_autoptr (TbTestFolder) folder = new_map_folder ();

  g_free (tb_test_cli_run (folder, "fix a.tmx --engine=phaser -o copy", 0));
  g_free (tb_test_cli_run (folder,
                           "diagnose copy/a.tmx --engine=phaser --zoom=0.35 --size=32x32 --pan=-5.55,0", 0));
  g_free (tb_test_cli_run (
      folder, "diagnose a.tmx --engine=phaser --gutter=1 --zoom=0.35 --size=32x32 --pan=-5.55,0", 1));
}

static void
test_babylon (void)
{
  g_autoptr (TbTestFolder) folder = new_map_folder ();
  g_autoptr (JsonObject) gamma = tb_test_cli_run_json (
      folder, "diagnose gallery:gamma-mips --engine=babylon --use=material --size=64x64", 1);
  g_autofree char *check = tb_test_cli_run (folder, "check a.tmx --engine=babylon", 1);
  g_autofree char *errors = NULL;

  g_assert_true (fix_has (gamma, "format"));
  g_assert_true (fix_has (get_first (get_first (gamma, "findings"), "fix_details"), "format"));
  g_free (
      tb_test_cli_run_noting (folder, "diagnose a.tmx --engine=babylon --zoom=2.3 --size=64x48", 1, &errors));
  g_assert_nonnull (strstr (errors, "epsilon"));
  g_assert_nonnull (strstr (check, "epsilon"));
}

/* Phaser would premultiply it again, and Godot pad it again. */
static void
test_export_is_untreated (void)
{
  static const char *const lines[] = { "--as=image --engine=phaser", "--as=atlas --cell=4x4 --engine=godot" };
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_auto (TbDocument) original = open_file (folder, "a.png", "", "");

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autofree char *line = g_strconcat ("export a.png -o out.png --force ", lines[i], NULL);

      g_free (tb_test_cli_run (folder, line, 0));

      g_auto (TbDocument) written = open_file (folder, "out.png", "", "");
      g_assert_cmpint (tb_test_image_distance (written.source->image, original.source->image), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/engine/presets-are-whole", test_presets_are_whole);
  g_test_add_func ("/engine/order", test_order);
  g_test_add_func ("/engine/stated", test_stated);
  g_test_add_func ("/engine/change-engine", test_change_engine);
  g_test_add_func ("/engine/saved", test_saved);
  g_test_add_func ("/engine/bad-values", test_bad_values);
  g_test_add_func ("/engine/steps", test_steps);
  g_test_add_func ("/engine/plain-format", test_plain_format);
  g_test_add_func ("/engine/usual-cures-are-possible", test_usual_cures_are_possible);
  g_test_add_func ("/engine/diagnose", test_diagnose);
  g_test_add_func ("/engine/fix-is-possible", test_fix_is_possible);
  g_test_add_func ("/engine/phaser-ties", test_phaser_ties);
  g_test_add_func ("/engine/gutter-holds-with-msaa", test_gutter_holds_with_msaa);
  g_test_add_func ("/engine/babylon", test_babylon);
  g_test_add_func ("/engine/spellings", test_spellings);
  g_test_add_func ("/engine/export-is-untreated", test_export_is_untreated);
  return g_test_run ();
}
