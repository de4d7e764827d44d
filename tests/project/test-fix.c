/* The fix command: what it cures, what it leaves, and that the copy shows the same art. */
#include <glib/gstdio.h>

#include "project/tb-same-art.h"
#include "support/tb-test-project.h"

#define EMBEDDED(first, image) "<tileset firstgid='" first "' " TB_TEST_SET (image)

static gboolean
are_same (TbTestFolder *folder, const char *name)
{
  g_autofree char *first = g_build_filename ("game", name, NULL);
  g_autofree char *second = g_build_filename ("out", name, NULL);
  g_autoptr (GBytes) original = tb_test_folder_read (folder, first);
  g_autoptr (GBytes) copy = tb_test_folder_read (folder, second);

  return g_bytes_equal (original, copy);
}

static void
assert_same_picture (TbTestFolder *folder, const char *name)
{
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_image_unref);

  for (int i = 0; i < 2; i++)
    {
      g_autofree char *path = g_build_filename (i ? "out" : "game", name, NULL);

      g_ptr_array_add (frames, tb_test_sheet_draw (folder, path, "", tb_test_draw_oracle));
    }

  const TbImage *a = frames->pdata[0];
  const TbImage *b = frames->pdata[1];
  g_assert_cmpmem (a->texels, sizeof (TbRgba) * a->width * a->height, b->texels,
                   sizeof (TbRgba) * b->width * b->height);
}

static void
assert_reason (JsonObject *answer, const char *path, const char *part)
{
  g_assert_nonnull (
      strstr (json_object_get_string_member (tb_test_project_get_asset (answer, path), "reason"), part));
}

/* One sheet is in a tile set's file, in a map that draws it, and in a map that only lists it. */
static TbTestFolder *
new_game (void)
{
  TbTestFolder *folder = tb_test_folder_new ();

  tb_test_project_add_sheet (folder, "game/art/tiles.png");
  tb_test_project_add_sheet (folder, "game/art/walls.png");
  tb_test_project_add_sheet (folder, "game/art/packed.png");
  tb_test_project_add_sprite (folder, "game/art/hero.png", FALSE);
  tb_test_sheet_write (folder, "game/art/tiles.tsx", "<tileset " TB_TEST_SET ("tiles.png"));
  tb_test_sheet_write (folder, "game/maps/a.tmx",
                       TB_TEST_LEVEL ("<tileset firstgid='1' source='../art/tiles.tsx'/>", "6,3,9"));
  tb_test_sheet_write (
      folder, "game/maps/b.tmx",
      TB_TEST_LEVEL ("<tileset firstgid='1' source='../art/tiles.tsx'/>" EMBEDDED ("13", "../art/walls.png"),
                     "6,18,24"));
  tb_test_sheet_write (
      folder, "game/maps/c.tmx",
      TB_TEST_LEVEL (EMBEDDED ("1", "../art/walls.png") EMBEDDED ("13", "../art/tiles.png"), "1,2,3"));
  tb_test_sheet_write (
      folder, "game/art/ui.json",
      "{'frames':{'a':{'frame':{'x':0,'y':0,'w':16,'h':16}},'b':{'frame':{'x':16,'y':16,'w':16,'h':16}}},"
      "'meta':{'image':'packed.png'}}");
  g_assert_no_errno (g_chmod (tb_test_folder_write (folder, "game/run.sh", "love ."), 0755));
  tb_test_folder_write (folder, "game/empty", "");
  return folder;
}

static void
test_project (void)
{
  static const char *const drawn[] = { "maps/a.tmx", "maps/b.tmx", "maps/c.tmx", "art/tiles.tsx",
                                       "art/ui.json" };
  g_autoptr (TbTestFolder) folder = new_game ();
  g_autoptr (GBytes) sheet = tb_test_folder_read (folder, "game/art/tiles.png");
  g_autofree char *text = tb_test_cli_run (folder, "fix game -o out --engine=love", 0);
  g_autoptr (GBytes) after = tb_test_folder_read (folder, "game/art/tiles.png");

  g_assert_nonnull (strstr (text, "Wrote 11 files in “out”. Changed: 8. Findings cured: 6. Left to you: 0."));
  g_assert_nonnull (strstr (text, "\nout/art/tiles.tsx: changed\n"));
  g_assert_nonnull (strstr (text, "“art/tiles.png” now has tiles of 16×16, margin 1, spacing 2.\n"));
  g_assert_nonnull (strstr (text, "“art/packed.png” now has a gutter of 1 around each frame.\n"));
  g_assert_true (g_bytes_equal (sheet, after));
  g_free (tb_test_cli_run (folder, "check out --engine=love --fail-on=warning", 0));
  for (gsize i = 0; i < G_N_ELEMENTS (drawn); i++)
    assert_same_picture (folder, drawn[i]);
  g_assert_true (are_same (folder, "maps/a.tmx") && are_same (folder, "run.sh")
                 && are_same (folder, "empty"));
  g_assert_true (g_file_test (tb_test_folder_get_path (folder, "out/run.sh"), G_FILE_TEST_IS_EXECUTABLE));
  tb_test_sheet_assert_has (folder, "out/maps/c.tmx",
                            "spacing='2' margin='1'><image source='../art/tiles.png'");

  tb_test_cli_assert_fails (folder, "fix game -o out", "--force");
  g_autofree char *wider = tb_test_cli_run (folder, "fix game -o out --force --engine=three.js", 0);
  g_assert_nonnull (strstr (wider, "margin 2, spacing 4. A gutter of 1 would leave"));
  tb_test_sheet_assert_has (folder, "out/art/tiles.tsx", "margin='2'");
}

static void
test_places (void)
{
  g_autoptr (TbTestFolder) folder = new_game ();

  tb_test_cli_assert_fails (folder, "fix game", "-o FOLDER");
  tb_test_cli_assert_fails (folder, "fix game -o game/ --force", "in place");
  tb_test_cli_assert_fails (folder, "fix game/maps -o game/art --force", "in place");

  /* The tile set lies outside what is given. */
  g_free (tb_test_cli_run (folder, "fix game/maps/a.tmx -o out", 0));
  assert_same_picture (folder, "maps/a.tmx");
  g_assert_false (g_file_test (tb_test_folder_get_path (folder, "out/art/hero.png"), G_FILE_TEST_EXISTS));

  for (int i = 0; i < 2; i++)
    g_free (tb_test_cli_run (folder, "fix game/art -o game/art/fixed --force", 1));
  g_assert_false (g_file_test (tb_test_folder_get_path (folder, "game/art/fixed/fixed"), G_FILE_TEST_EXISTS));
}

static void
test_conflicts (void)
{
  static const char *const others[] = {
    "<map width='1' height='1' tilewidth='16' tileheight='16'><imagelayer><image "
    "source='tiles.png'/></imagelayer></map>",
    "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/></tileset>",
    "<map tilewidth='16'><tileset><image source='tiles.png'",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

      tb_test_project_add_sheet (folder, "game/tiles.png");
      tb_test_sheet_write (folder, "game/a.tmx", TB_TEST_LEVEL (EMBEDDED ("1", "tiles.png"), "6,3,9"));
      tb_test_sheet_write (folder, "game/other.tmx", others[i]);
      tb_test_folder_write (folder, "game/texelbench.ini", "[project]\nignore=other.tmx");

      g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "fix game -o out", 1);
      assert_reason (answer, "game/a.tmx", "other.tmx");
      g_assert_true (are_same (folder, "tiles.png") && are_same (folder, "a.tmx"));
    }
}

static void
test_ignored_link (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_project_add_sheet (folder, "game/.store/real.png");
  tb_test_sheet_write (folder, "game/a.tmx", TB_TEST_LEVEL (EMBEDDED ("1", "tiles.png"), "6,3,9"));
  tb_test_folder_write (folder, "game/texelbench.ini", "[project]\nignore=tiles.png");
  g_assert_no_errno (symlink (".store/real.png", tb_test_folder_get_path (folder, "game/tiles.png")));

  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "fix game -o out", 1);
  assert_reason (answer, "game/a.tmx", "ignores it");
  g_assert_true (are_same (folder, "tiles.png") && are_same (folder, "a.tmx"));
}

static void
test_bare_sheet (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_project_add_sheet (folder, "game/tiles [1].png");

  g_autoptr (JsonObject) guessed = tb_test_cli_run_json (folder, "fix game -o out", 1);
  assert_reason (guessed, "game/tiles [1].png", "“game/texelbench.ini”");
  g_assert_true (are_same (folder, "tiles [1].png"));

  tb_test_project_add_sheet (folder, "named/a.png");
  g_autofree char *text = tb_test_cli_run (folder, "fix named/a.png -o flag --cell=16x16", 0);
  g_assert_nonnull (strstr (text, "cells of 16×16, margin 1, spacing 2"));
  g_free (tb_test_cli_run (folder, "check flag/a.png --cell=16x16 --fail-on=warning", 0));

  tb_test_folder_write (folder, "game/texelbench.ini", "[*.png]\ncell=16x16\nmargin=0");
  g_free (tb_test_cli_run (folder, "fix game -o stated", 0));
  g_free (tb_test_cli_run (folder, "check stated --fail-on=warning", 0));
}

static void
test_folder_grid (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_project_add_sheet (folder, "game/art/tiles.png");
  tb_test_project_add_sprite (folder, "game/art/hero.png", FALSE);

  g_autoptr (JsonObject) flagged = tb_test_cli_run_json (folder, "check game --cell=16x16", 1);
  tb_test_project_assert_list (flagged, "assets", "kind", "sprite sheet");
  g_assert_nonnull (strstr (json_object_get_string_member (flagged, "summary"), "whole folder was not used"));
  g_free (tb_test_cli_run (folder, "fix game -o out --cell=16x16", 1));
  g_assert_true (are_same (folder, "art/tiles.png") && are_same (folder, "art/hero.png"));

  tb_test_folder_write (folder, "game/texelbench.ini", "[project]\ncell=8x8\n");
  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "fix game -o out --force", 1);
  g_assert_true (are_same (folder, "art/tiles.png") && are_same (folder, "art/hero.png"));

  /* The note's own lines do it, for that file alone. */
  g_autofree char *lines =
      g_strconcat ("[project]\ncell=8x8",
                   strchr (json_object_get_string_member (
                               tb_test_project_get_asset (answer, "game/art/tiles.png"), "reason"),
                           '\n'),
                   NULL);
  tb_test_folder_write (folder, "game/texelbench.ini", lines);
  g_autofree char *text = tb_test_cli_run (folder, "fix game -o out --force --cell=4x4", 0);
  g_assert_nonnull (strstr (text, "“art/tiles.png” into cells of 16×16, margin 1, spacing 2"));
  g_assert_true (are_same (folder, "art/hero.png"));
}

static void
test_whole_copy (void)
{
  static const char *const kept[] = { ".github/ci.yml", "build/notes.txt", "raw/.gdignore",
                                      "art/Library/a.txt" };
  static const char *const caches[] = { ".git/HEAD", ".godot/a", "Library/a", "node_modules/a" };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (kept); i++)
    {
      g_autofree char *name = g_build_filename ("game", (i % 2 ? kept : caches)[i / 2], NULL);

      tb_test_folder_write (folder, name, "text");
    }
  g_assert_no_errno (g_mkdir (tb_test_folder_get_path (folder, "game/ProjectSettings"), 0777));
  tb_test_project_add_sheet (folder, "game/tiles.png");
  tb_test_sheet_write (folder, "game/a.tmx", TB_TEST_LEVEL (EMBEDDED ("1", "tiles.png"), "6,3,9"));
  tb_test_sheet_write (folder, "game/raw/b.tmx", TB_TEST_LEVEL (EMBEDDED ("1", "../tiles.png"), "6,3,9"));

  g_autofree char *text = tb_test_cli_run (folder, "fix game -o out", 0);
  for (gsize i = 0; i < G_N_ELEMENTS (kept); i++)
    g_assert_true (are_same (folder, kept[i]));
  assert_same_picture (folder, "raw/b.tmx");
  g_assert_nonnull (strstr (text, ": .git, .godot, Library, node_modules\n"));
  g_assert_false (g_file_test (tb_test_folder_get_path (folder, "out/.git"), G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (tb_test_folder_get_path (folder, "out/ProjectSettings"), G_FILE_TEST_IS_DIR));

  g_free (tb_test_cli_run (folder, "fix game -o game/one", 0));
  g_autofree char *second = tb_test_cli_run (folder, "fix game -o game/two", 0);
  g_autofree char *checked = tb_test_cli_run (folder, "check game", 1);
  g_assert_nonnull (strstr (second, "copies were left out: one\n"));
  g_assert_false (g_file_test (tb_test_folder_get_path (folder, "game/two/one"), G_FILE_TEST_EXISTS));
  g_assert_true (strstr (checked, "Looked at 1 asset") && strstr (checked, "entered: game/one, game/two\n"));
  g_free (tb_test_cli_run (folder, "fix game/one -o again", 0));
}

static void
test_cut_short (void)
{
  static const char *const files[][2] = {
    { "game/b.json", "{'compressionlevel':-1,'height':15,'layers':[{'data':[11, 0" },
    { "game/b.json", "{'height':1,'layers':[{'name':'}}'}" },
    { "game/a.json", "" },
    { "game/b.tmx", "<?xml version='1.0'?><map vers" },
    { "game/b.tsx", "<?xml version='1.0'?><tileset vers" },
    { "game/tiles.json", "{'frames':{'a':{'fra" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

      tb_test_project_add_sheet (folder, "game/tiles.png");
      tb_test_sheet_write (folder, "game/a.tmx", TB_TEST_LEVEL (EMBEDDED ("1", "tiles.png"), "6,3,9"));
      tb_test_sheet_write (folder, "game/config.json", "{'layers':3}");
      tb_test_sheet_write (folder, files[i][0], files[i][1]);

      g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "fix game -o out", 2);
      g_assert_cmpuint (json_array_get_length (json_object_get_array_member (answer, "assets")), ==, 2);
      g_assert_true (json_object_has_member (tb_test_project_get_asset (answer, files[i][0]), "error"));
      assert_reason (answer, "game/a.tmx", files[i][0] + strlen ("game/"));
      g_assert_true (are_same (folder, "tiles.png"));
    }
}

#define META(fields) "fileFormatVersion: 2\nTextureImporter:\n  textureType: 8\n" fields
#define SPRITE(x) "    - name: s\n      rect: {x: " x ", y: 0, width: 16, height: 16}\n"

static void
test_import_files (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  tb_test_project_add_sprite (folder, "game/godot/hero.png", FALSE);
  tb_test_project_add_sheet (folder, "game/godot/tiles.png");
  tb_test_folder_write (folder, "game/godot/project.godot", "config_version=5\n");
  tb_test_sheet_write (folder, "game/godot/hero.png.import",
                       "[remap]\ntype='CompressedTexture2D'\n[params]\nprocess/fix_alpha_border=false\n");
  tb_test_sheet_write (
      folder, "game/godot/set.tres",
      "[gd_resource type='TileSet' format=3]\n[ext_resource type='Texture2D' path='res://tiles.png' id='1']\n"
      "[sub_resource type='TileSetAtlasSource' id='s']\ntexture = ExtResource('1')\n"
      "use_texture_padding = false\n1:1/0 = 0\n[resource]\nsources/0 = SubResource('s')\n");
  tb_test_project_add_sprite (folder, "game/unity/hero.png", TRUE);
  tb_test_folder_write (
      folder, "game/unity/hero.png.meta",
      META ("  alphaIsTransparency: 0\n  textureSettings:\n    filterMode: 1\n    wrapU: 0\n    wrapV: 0\n"));
  tb_test_project_add_sheet (folder, "game/unity/tiles.png");
  tb_test_folder_write (folder, "game/unity/tiles.png.meta",
                        META ("  spriteMode: 2\n  spriteSheet:\n    sprites:\n" SPRITE ("0") SPRITE ("16")));

  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, "fix game -o out", 0);
  tb_test_project_assert_list (answer, "assets", "path engine",
                               "game/godot/hero.png/godot game/godot/set.tres/godot "
                               "game/unity/hero.png/unity game/unity/tiles.png/unity");
  g_free (tb_test_cli_run (folder, "check out --fail-on=warning", 0));
  g_assert_true (are_same (folder, "godot/hero.png") && are_same (folder, "godot/tiles.png")
                 && are_same (folder, "unity/hero.png"));
  tb_test_sheet_assert_has (folder, "out/godot/hero.png.import", "fix_alpha_border=true");
  tb_test_sheet_assert_has (folder, "out/godot/set.tres", "use_texture_padding = true");
  tb_test_sheet_assert_has (folder, "out/unity/hero.png.meta", "wrapV: 1");
  assert_same_picture (folder, "unity/tiles.png.meta");
}

static void
test_same_art (void)
{
  static const char *const maps[] = {
    TB_TEST_LEVEL (EMBEDDED ("1", "a.png"), "6,3,9"),
    TB_TEST_LEVEL (EMBEDDED ("1", "a.png"), "6,9,3"),
    TB_TEST_LEVEL ("<tileset firstgid='1' spacing='0' " TB_TEST_SET ("b.png"), "6,3,9"),
  };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  TbImage *changed = tb_test_art_new_sheet ((TbGrid){ { 16, 16 } }, 4, 3, TB_TEST_ART_SOLID, 1);
  g_auto (TbDocument) first = { NULL };

  tb_image_get_row (changed, 20)[20] ^= 1;
  tb_test_art_take (folder, "b.png", changed);
  tb_test_project_add_sheet (folder, "a.png");
  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    {
      g_auto (TbDocument) document = { tb_source_load (tb_test_sheet_write (folder, "m.tmx", maps[i]), NULL,
                                                       NULL, NULL, NULL) };

      document.scene = tb_source_get_default_scene (document.source, TRUE);
      if (i == 0)
        tb_document_assign (&first, &document);
      g_assert_cmpint (tb_documents_have_same_art (&first, &document), ==, i == 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fix/ignored-link", test_ignored_link);
  g_test_add_func ("/fix/project", test_project);
  g_test_add_func ("/fix/places", test_places);
  g_test_add_func ("/fix/conflicts", test_conflicts);
  g_test_add_func ("/fix/bare-sheet", test_bare_sheet);
  g_test_add_func ("/fix/folder-grid", test_folder_grid);
  g_test_add_func ("/fix/whole-copy", test_whole_copy);
  g_test_add_func ("/fix/cut-short", test_cut_short);
  g_test_add_func ("/fix/import-files", test_import_files);
  g_test_add_func ("/fix/same-art", test_same_art);
  return tb_test_run ();
}
