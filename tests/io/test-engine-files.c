/* Godot's and Unity's own files. */
#include "io/tb-document.h"
#include "io/tb-output.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"

#define PROJECT                                                                                              \
  "; A comment\nconfig_version=5\n\n[input]\nup={\n\"events\": "                                             \
  "[Object(Key,\"a]\\\"\")\n]\n}\n\n[rendering]\n"
#define FILTER "textures/canvas_textures/default_texture_filter="
#define IMPORT "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\n\n[params]\n\n"

/* Tiles of 4×4 after a margin of 1, with 2 between. The second is two cells wide; the third is off the image.
 */
#define SOURCE(properties)                                                                                   \
  "[ext_resource type=\"Texture2D\" path=\"res://art/a.png\" id=\"1\"]\n"                                    \
  "[sub_resource type=\"TileSetAtlasSource\" id=\"s\"]\ntexture = ExtResource(\"1\")\n"                      \
  "margins = Vector2i(1, 1)\nseparation = Vector2i(2, 2)\ntexture_region_size = Vector2i(4, 4)\n" properties \
  "0:0/0 = 0\n0:0/1 = 1\n0:0/1/flip_h = true\n0:1/size_in_atlas = Vector2i(2, 1)\n0:1/0 = 0\n9:9/0 = 0\n"
#define TILE_SET(source, properties)                                                                         \
  "[gd_resource type=\"TileSet\" format=3]\n" SOURCE (source) "[resource]\n" properties                      \
                                                              "sources/3 = SubResource(\"s\")\n"
#define SCENE(node)                                                                                          \
  "[gd_scene format=3]\n[ext_resource type=\"TileSet\" path=\"res://set.tres\" id=\"t\"]\n"                  \
  "[node name=\"Root\" type=\"Node2D\"]\ntexture_filter = 1\n"                                               \
  "[node name=\"Map\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = ExtResource(\"t\")\n" node

#define META(fields) "fileFormatVersion: 2\nuserData: é\nTextureImporter:\n" fields
#define SAMPLER(filter, wrap)                                                                                \
  "  textureSettings:\n    filterMode: " filter "\n    wrapU: " wrap "\n    wrapV: 1\n"
#define SPRITE(x, y) "    - name: s\n      rect: {x: " x ", y: " y ", width: 4, height: 6}\n"
#define SHEET                                                                                                \
  META ("  textureType: 8\n  spriteMode: 2\n  spriteSheet:\n    sprites:\n" SPRITE ("0", "0")                \
            SPRITE ("4", "2"))

static TbTestFolder *
new_folder (const char *project)
{
  TbTestFolder *folder = tb_test_folder_new ();
  g_autoptr (TbImage) image = tb_test_image_new_noise (16, 16, FALSE, 1);

  g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, "art/a.png"), NULL, NULL));
  if (project)
    tb_test_folder_write (folder, "project.godot", project);
  return folder;
}

static TbSource *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  TbSource *source = tb_source_load (path, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  return source;
}

static void
assert_opens_with (TbTestFolder *folder, const char *name, const char *engine, const char *keys)
{
  g_auto (TbDocument) document = { load (tb_test_folder_get_path (folder, name)) };

  document.scene = tb_source_get_default_scene (document.source, TRUE);
  tb_document_set_engine (&document, &document.source->import.engine, FALSE);
  g_assert_cmpstr (tb_engine_choice_get (&document.engine, "engine"), ==, engine);

  TbScene expected = document.scene;
  g_assert_true (tb_scene_set_all (&expected, keys, NULL));

  g_autofree char *wrong = tb_scene_dup_changes (&expected, &document.scene);
  g_assert_cmpstr (wrong, ==, "");
}

static void
test_godot_settings (void)
{
  static const char *const cases[][3] = {
    { PROJECT, IMPORT "mipmaps/generate=true\n", "min-filter=linear alpha=spread" },
    { PROJECT FILTER "0\n", IMPORT "process/fix_alpha_border=false\n", "mag-filter=nearest alpha=keep" },
    { PROJECT FILTER "2\n", IMPORT "mipmaps/generate=true\n", "min-filter=linear-mipmap-linear" },
    { PROJECT FILTER "3\n", IMPORT, "min-filter=nearest" },
    { PROJECT, IMPORT "process/premult_alpha=true\n", "alpha=premultiply blend=premultiplied" },
    { PROJECT FILTER "0\n", IMPORT "compress/mode=2\nmipmaps/generate=true\ndetect_3d/compress_to=0\n",
      "min-filter=linear-mipmap-linear wrap=repeat" },
    { PROJECT, IMPORT "compress/mode=4\nmipmaps/generate=true\ndetect_3d/compress_to=0\n", "wrap=repeat" },
  };
  g_autoptr (TbTestFolder) folder = new_folder (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      tb_test_folder_write (folder, "project.godot", cases[i][0]);
      tb_test_folder_write (folder, "art/a.png.import", cases[i][1]);
      assert_opens_with (folder, "art/a.png", "godot", cases[i][2]);
    }
  tb_test_folder_write (folder, "project.godot", "config_version=4\n");
  assert_opens_with (folder, "art/a.png", "none", "");
}

static void
test_unity_settings (void)
{
  static const char *const cases[][2] = {
    { META (SAMPLER ("0", "0") "  alphaIsTransparency: 1\n"),
      "mag-filter=nearest wrap-s=repeat wrap-t=clamp-to-edge alpha=spread format=srgb8-alpha8" },
    { META (SAMPLER ("-1", "2") "  mipmaps: {enableMipMap: 1, sRGBTexture: 0}\n"),
      "min-filter=linear-mipmap-nearest wrap-s=mirrored-repeat alpha=keep format=rgba8" },
    { META ("  textureSettings: {filterMode: 2, wrapMode: 0, aniso: 4}\n  mipmaps: {enableMipMap: 1}\n"),
      "min-filter=linear-mipmap-linear wrap=repeat anisotropy=4" },
    { META (SAMPLER ("0", "1") "  spriteMode: 2\n  spriteSheet: {sprites: []}\n"), "mag-filter=nearest" },
    { "fileFormatVersion: 2\nScriptedImporter:\n  textureImporterSettings: {filterMode: 0, wrapU: 0}\n",
      "mag-filter=nearest wrap-s=repeat" },
  };
  g_autoptr (TbTestFolder) folder = new_folder (NULL);

  tb_test_folder_write (folder, "art/a.png.meta", "(\n  asset: Load(a: b: c),\n)\n");
  assert_opens_with (folder, "art/a.png", "none", "");

  tb_test_folder_write (
      folder, "ProjectSettings/ProjectSettings.asset",
      "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!129 &1\nPlayerSettings:\n  m_ActiveColorSpace: 1\n");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      tb_test_folder_write (folder, "art/a.png.meta", cases[i][0]);
      assert_opens_with (folder, "art/a.png", "unity", cases[i][1]);
    }
}

static void
assert_frame (const TbSource *source, int index, TbRectangle expected)
{
  g_assert_cmpmem (&g_array_index (source->material->regions->frames, TbRectangle, index), sizeof expected,
                   &expected, sizeof expected);
}

static void
test_tile_set (void)
{
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT FILTER "2\n");
  g_autoptr (TbSource) source = load (tb_test_folder_write (folder, "set.tres", TILE_SET ("", "")));

  g_assert_cmpuint (source->asset->faces->len, ==, 2);
  assert_frame (source, 0, (TbRectangle){ 1, 1, 4, 4 });
  assert_frame (source, 1, (TbRectangle){ 1, 7, 10, 4 });
  g_assert_nonnull (strstr (source->notes->pdata[0], "1 frame lies outside"));

  tb_test_folder_write (folder, "art/a.png.import", IMPORT "mipmaps/generate=true\n");
  assert_opens_with (folder, "set.tres", "godot", "gutter=1 min-filter=linear");
  tb_test_folder_write (folder, "bare.tres", TILE_SET ("use_texture_padding = false\n", ""));
  assert_opens_with (folder, "bare.tres", "godot", "gutter=0 min-filter=linear-mipmap-linear");
}

static void
test_padding_stops_bleeding (void)
{
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT);
  g_autofree char *errors = NULL;
  g_autofree char *more_errors = NULL;

  tb_test_folder_write (folder, "set.tres", TILE_SET ("", ""));
  tb_test_folder_write (folder, "bare.tres", TILE_SET ("use_texture_padding = false\n", ""));
  g_free (tb_test_cli_run_noting (folder, "diagnose set.tres --size=100x100", 0, &errors));
  g_free (tb_test_cli_run (folder, "diagnose art/a.png --cell=4x4 --size=100x100", 0));

  g_autofree char *text =
      tb_test_cli_run_noting (folder, "diagnose bare.tres --size=100x100", 1, &more_errors);
  g_assert_nonnull (strstr (text, "Use Texture Padding = On"));
}

/* Cell (0, 0), and at (−1, 1) the flipped alternative, transposed as well, which makes its flip a vertical
 * one. */
static void
test_tile_map (void)
{
  static const char *const scenes[] = {
    SCENE ("tile_map_data = PackedByteArray(0, 0, 0,0, 0,0, 3,0, 0,0, 0,0, 0,0, 255,255, 1,0, 3,0, 0,0, 0,0, "
           "1,64)\n"),
    SCENE ("tile_map_data = PackedByteArray(\"AAAAAAAAAwAAAAAAAAD//wEAAwAAAAAAAUA=\")\n"),
    SCENE ("format = 2\nlayer_0/tile_data = PackedInt32Array(0, 3, 0, 131071, 3, 1073807360)\n"),
  };
  static const struct
  {
    const char *set;
    double offset[2];
  } shapes[] = {
    { TILE_SET ("", "tile_size = Vector2i(4, 4)\n"), { -4, 4 } },
    { TILE_SET ("", "tile_shape = 1\ntile_layout = 5\ntile_size = Vector2i(8, 4)\n"), { -8, 0 } },
    { TILE_SET ("", "tile_shape = 3\ntile_offset_axis = 1\n"), { -12, 24 } },
  };
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT);

  for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      tb_test_folder_write (folder, "set.tres", shapes[i].set);

      g_autoptr (TbSource) source = load (tb_test_folder_write (folder, "levels/map.tscn", scenes[i]));
      const TbFace *faces = (const TbFace *) source->asset->faces->data;
      g_assert_cmpuint (source->asset->faces->len, ==, 2);

      int turned = faces[1].flips != 0;
      g_assert_cmpint (faces[turned].flips, ==, TB_FLIP_DOWN | TB_FLIP_DIAGONAL);
      g_assert_cmpfloat (faces[turned].x - faces[!turned].x, ==, shapes[i].offset[0]);
      g_assert_cmpfloat (faces[turned].y - faces[!turned].y, ==, shapes[i].offset[1]);
      assert_opens_with (folder, "levels/map.tscn", "godot", "mag-filter=nearest");
    }
}

#define LAYER(name, flips, properties)                                                                       \
  "[node name=\"" name                                                                                       \
  "\" type=\"TileMapLayer\" parent=\"Map\"]\ntile_set = ExtResource(\"t\")\n" properties                     \
  "tile_map_data = PackedByteArray(0,0, 0,0, 0,0, 3,0, 0,0, 0,0, 0," flips ")\n"

/* The tile's origin moves it to (−1, 0) in a layer, or to (1, 0) in a cell that is flipped. */
static void
test_nodes (void)
{
  static const TbFace expected[] = {
    { .x = 22, .width = 8, .height = 8, .opacity = 1, .flips = TB_FLIP_ACROSS },
    { .x = 2, .width = 4, .height = 4, .opacity = 1, .flips = TB_FLIP_ACROSS },
    { .x = 0, .width = 4, .height = 4, .opacity = 0.5 },
  };
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT);

  tb_test_folder_write (folder, "set.tres",
                        TILE_SET ("0:0/0/texture_origin = Vector2i(1, 0)\n", "tile_size = Vector2i(4, 4)\n"));

  g_autoptr (TbSource) source = load (tb_test_folder_write (
      folder, "map.tscn",
      SCENE ("scale = Vector2(3, 3)\n")
          LAYER ("Top", "0", "z_index = 1\nself_modulate = Color(1, 1, 1, 0.5)\n")
              LAYER ("Mirrored", "0", "position = Vector2(27, 0)\nscale = Vector2(-2, 2)\n")
                  LAYER ("Turned", "16", "rotation = 0.5\n")));
  g_assert_cmpuint (source->asset->faces->len, ==, G_N_ELEMENTS (expected));
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      const TbFace *face = &g_array_index (source->asset->faces, TbFace, i);

      g_assert_cmpfloat (face->x, ==, expected[i].x);
      g_assert_cmpfloat (face->width, ==, expected[i].width);
      g_assert_cmpfloat (face->height, ==, expected[i].height);
      g_assert_cmpfloat (face->opacity, ==, expected[i].opacity);
      g_assert_cmpint (face->flips, ==, expected[i].flips);
    }
  g_assert_nonnull (strstr (source->notes->pdata[0], "1 layer is drawn without its rotation"));
}

#define USING(base, nodes)                                                                                   \
  "[gd_scene format=3]\n[ext_resource type=\"PackedScene\" path=\"" base "\" id=\"t\"]\n" nodes
#define HEIR "[node name=\"Heir\" instance=ExtResource(\"t\")]\n"
#define ROOT "[node name=\"Root\" type=\"Node2D\"]\n"
#define INSTANCE(name, more) "[node name=\"" name "\" parent=\".\"" more " instance=ExtResource(\"t\")]\n"
#define OVERRIDE(name, parent) "[node name=\"" name "\" parent=\"" parent "\"]\n"
#define CELL(x) "tile_map_data = PackedByteArray(0,0, " x ",0, 0,0, 3,0, 0,0, 0,0, 0,0)\n"
#define AT(x) "position = Vector2(" x ", 0)\n"

/* Cells are 16 apart. The base has one in column 0, and `older` one in column 1 of its second layer. */
static void
test_instances (void)
{
  /* A scene, and the left sides of its faces from back to front. */
  static const char *const cases[][2] = {
    { USING ("base.tscn", HEIR), "0" },
    { USING ("base.tscn", ROOT INSTANCE ("A", "") INSTANCE ("B", "") AT ("5")), "0 5" },
    { USING ("base.tscn", ROOT INSTANCE ("A", "") INSTANCE ("B", " index=\"0\"") AT ("5")), "5 0" },
    { USING ("base.tscn", ROOT INSTANCE ("A", "") INSTANCE ("B", "") OVERRIDE ("Map", "A") CELL ("2")),
      "32 0" },
    { USING ("base.tscn",
             ROOT INSTANCE ("A", "") INSTANCE ("B", "") OVERRIDE ("Map", "A") "visible = false\n"),
      "0" },
    { USING ("base.tscn",
             ROOT INSTANCE ("A", "") INSTANCE ("B", "") OVERRIDE ("Map", "B") "tile_set = null\n"),
      "0" },
    { USING ("base.tscn", HEIR OVERRIDE ("Vanished", ".") CELL ("2")), "0" },
    { USING ("res://parts/heir.tscn", ROOT INSTANCE ("A", "") INSTANCE ("B", "") AT ("1")), "0 1" },
    { USING ("res://parts/heir.tscn",
             ROOT INSTANCE ("A", "") INSTANCE ("B", "") OVERRIDE ("Map", "B") CELL ("0")),
      "48 0" },
    { USING ("older.tscn", HEIR OVERRIDE ("Map", ".") "layer_0/tile_data = PackedInt32Array(0, 3, 0)\n"),
      "0 16" },
  };
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT);

  tb_test_folder_write (folder, "set.tres", TILE_SET ("", ""));
  tb_test_folder_write (folder, "base.tscn", SCENE (CELL ("0")));
  tb_test_folder_write (folder, "older.tscn",
                        SCENE ("format = 2\nlayer_1/tile_data = PackedInt32Array(1, 3, 0)\n"));
  tb_test_folder_write (folder, "parts/heir.tscn",
                        USING ("../base.tscn", HEIR OVERRIDE ("Map", ".") CELL ("3")
                                                   INSTANCE ("Hidden", "") "visible = false\n"));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TbSource) source = load (tb_test_folder_write (folder, "map.tscn", cases[i][0]));
      g_autoptr (GString) sides = g_string_new (NULL);

      for (guint j = 0; j < source->asset->faces->len; j++)
        g_string_append_printf (sides, "%s%g", j ? " " : "",
                                g_array_index (source->asset->faces, TbFace, j).x);
      g_assert_cmpstr (sides->str, ==, cases[i][1]);
      assert_opens_with (folder, "map.tscn", "godot", "mag-filter=nearest");
    }
  tb_test_folder_write (folder, "map.tscn", USING ("base.tscn", HEIR "texture_filter = 2\n"));
  assert_opens_with (folder, "map.tscn", "godot", "mag-filter=linear");

  g_auto (TbDocument) document = { load (tb_test_folder_get_path (folder, "map.tscn")) };
  g_auto (GStrv) kept = tb_document_dup_files (&document);
  g_assert_true (g_strv_contains ((const char *const *) kept, tb_test_folder_get_path (folder, "base.tscn")));
}

static void
assert_refused (const char *path, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tb_source_load (path, NULL, NULL, NULL, &error));
  g_test_message ("%s", error->message);
  g_assert_nonnull (strstr (error->message, words));
}

/* Scene N has two instances of the one before, and so 2^N of the first. */
static void
test_nesting_limits (void)
{
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT);

  tb_test_folder_write (folder, "0.tscn", "[gd_scene format=3]\n" ROOT);
  for (int i = 1; i <= 32; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d.tscn", i);
      g_autofree char *text =
          g_strdup_printf (USING ("%d.tscn", ROOT INSTANCE ("A", "") INSTANCE ("B", "")), i - 1);

      tb_test_folder_write (folder, name, text);
    }
  assert_refused (tb_test_folder_get_path (folder, "3.tscn"), "It is a Godot scene");
  assert_refused (tb_test_folder_get_path (folder, "31.tscn"), "262144 sections");
  assert_refused (tb_test_folder_get_path (folder, "32.tscn"), "32 deep");
  assert_refused (tb_test_folder_write (folder, "0.tscn", USING ("2.tscn", HEIR)),
                  "“0.tscn” inherits or instances itself");
}

/* Only the last scene is broken. */
static void
test_project_of_instances (void)
{
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT);
  const char *map = USING ("base.tscn", HEIR "texture_filter = 2\n" OVERRIDE ("Map", ".") CELL ("0"));

  tb_test_folder_write (folder, "set.tres", TILE_SET ("use_texture_padding = false\n", ""));
  tb_test_folder_write (folder, "base.tscn",
                        SCENE ("[ext_resource type=\"PackedScene\" path=\"moved.tscn\" id=\"m\"]\n"
                               "[node name=\"Enemy\" parent=\".\" instance=ExtResource(\"m\")]\n"));
  tb_test_folder_write (folder, "map.tscn", map);
  tb_test_folder_write (folder, "scripted.tscn", "[gd_scene format=3]\n" ROOT CELL ("0"));
  tb_test_folder_write (
      folder, "empty.tres",
      "[gd_resource type=\"TileSet\" format=3]\n[sub_resource type=\"TileSetAtlasSource\" id=\"s\"]\n");
  g_free (tb_test_cli_run (folder, "check . --fail-on=never", 0));
  g_free (tb_test_cli_run (folder, "fix map.tscn -o out", 0));
  g_free (tb_test_cli_run (folder, "check out --fail-on=warning", 0));

  g_autoptr (GBytes) copied = tb_test_folder_read (folder, "out/map.tscn");
  g_autoptr (TbSource) source = load (tb_test_folder_get_path (folder, "out/map.tscn"));
  g_assert_cmpmem (g_bytes_get_data (copied, NULL), g_bytes_get_size (copied), map, strlen (map));
  g_assert_nonnull (strstr (source->notes->pdata[0], "moved.tscn"));

  g_autofree char *errors = NULL;
  tb_test_folder_write (folder, "lost.tscn", USING ("gone.tscn", HEIR CELL ("0")));
  g_free (tb_test_cli_run_noting (folder, "check .", 2, &errors));
  assert_refused (tb_test_folder_get_path (folder, "lost.tscn"), "gone.tscn");
}

#define IMAGE "[ext_resource type=\"Texture2D\" path=\"res://b.png\" id=\"b\"]\n"

static void
test_regions_stay (void)
{
  static const char *const users[][2] = {
    { "user.tres", "[gd_resource type=\"AtlasTexture\" format=3]\n" IMAGE
                   "[resource]\natlas = ExtResource(\"b\")\nregion = Rect2(8, 0, 8, 8)\n" },
    { "user.tscn", SCENE (CELL ("0") IMAGE) },
    { "nobody.txt", "" },
  };
  g_autoptr (TbImage) image = tb_test_image_new_noise (16, 16, FALSE, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (users); i++)
    {
      g_autoptr (TbTestFolder) folder = new_folder (PROJECT);
      gboolean stays = *users[i][1] != '\0';

      g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, "b.png"), NULL, NULL));
      tb_test_folder_write (folder, "b.xml",
                            "<TextureAtlas imagePath=\"b.png\"><SubTexture name=\"a\" x=\"8\" y=\"0\" "
                            "width=\"8\" height=\"8\"/></TextureAtlas>");
      tb_test_folder_write (folder, "set.tres", TILE_SET ("", ""));
      tb_test_folder_write (folder, users[i][0], users[i][1]);
      g_free (tb_test_cli_run (folder, "fix . -o out", stays));

      g_autoptr (GBytes) before = tb_test_folder_read (folder, "b.png");
      g_autoptr (GBytes) after = tb_test_folder_read (folder, "out/b.png");
      g_assert_cmpint (g_bytes_equal (before, after), ==, stays);
    }
}

static void
test_settings_are_kept (void)
{
  static const char *const names[] = { "project.godot", "art/a.png.import" };
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT);

  tb_test_folder_write (folder, "art/a.png.import", "<<<<<<< HEAD\n");

  g_auto (TbDocument) document = { load (tb_test_folder_get_path (folder, "art/a.png")) };
  g_auto (GStrv) kept = tb_document_dup_files (&document);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_true (g_strv_contains ((const char *const *) kept, tb_test_folder_get_path (folder, names[i])));
}

static void
assert_same_pictures (TbTestFolder *folder)
{
  g_autoptr (GBytes) before = tb_test_folder_read (folder, "1.png");
  g_autoptr (GBytes) after = tb_test_folder_read (folder, "2.png");

  g_assert_true (g_bytes_equal (before, after));
}

static void
test_sprites (void)
{
  g_autoptr (TbTestFolder) folder = new_folder (NULL);
  g_autoptr (TbSource) source = load (tb_test_folder_write (folder, "art/a.png.meta", SHEET));

  assert_frame (source, 0, (TbRectangle){ 0, 10, 4, 6 });
  assert_frame (source, 1, (TbRectangle){ 4, 8, 4, 6 });
  g_free (tb_test_cli_run (folder, "diagnose art/a.png --size=100x100", 1));
  g_free (tb_test_cli_run (folder, "export art/a.png --as=atlas --gutter=1 -o out", 0));
  g_free (tb_test_cli_run (folder, "diagnose out/a.png --size=100x100", 0));

  g_free (tb_test_cli_run (folder,
                           "render art/a.png.meta --mag-filter=nearest --zoom=2 --size=40x40 -o 1.png", 0));
  g_free (tb_test_cli_run (folder,
                           "render out/a.png.meta --mag-filter=nearest --zoom=2 --size=40x40 -o 2.png", 0));
  assert_same_pictures (folder);
}

/* It was saved before any engine had a say. */
static void
test_version_1_draws_the_same (void)
{
  g_autoptr (TbTestFolder) folder = new_folder (NULL);

  g_free (tb_test_cli_run (folder, "render art/a.png --cell=4x4 --size=50x50 -o 1.png", 0));
  tb_test_folder_write (folder, "project.godot", PROJECT FILTER "0\n");
  tb_test_folder_write (
      folder, "a.texscene",
      "[Texelbench]\nversion=1\nimage=art/a.png\n[Scene]\nlayout=atlas\ncell=4x4\nsize=50x50\n");
  g_free (tb_test_cli_run (folder, "render a.texscene -o 2.png", 0));
  assert_same_pictures (folder);
}

static void
test_cured (void)
{
  /* Name, text, keys, the text afterwards, and the keys that are left. */
  static const char *const cases[][5] = {
    { "a.import", "\xef\xbb\xbf[params]\r\nprocess/fix_alpha_border = false ; é\r\nb=1",
      "alpha=spread gutter=2", "\xef\xbb\xbf[params]\r\nprocess/fix_alpha_border = true ; é\r\nb=1",
      "gutter=2" },
    { "a.import", "[params]\r\nb=1\r\n", "alpha=premultiply blend=premultiplied",
      "[params]\r\nb=1\r\nprocess/premult_alpha=true\r\n", "blend=premultiplied" },
    { "a.tres", TILE_SET ("use_texture_padding = false\n", ""), "gutter=1",
      TILE_SET ("use_texture_padding = true\n", ""), "" },
    { "a.meta", META ("  mipmaps: {sRGBTexture: 1}\n"), "format=rgba8",
      META ("  mipmaps: {sRGBTexture: 0}\n"), "" },
    { "a.meta", META (SAMPLER ("1", "-1") "  mipmaps: {enableMipMap: 1}\r\n  alphaIsTransparency: 0"),
      "wrap-s=clamp-to-edge mag-filter=nearest min-filter=nearest alpha=spread max-level=2",
      META (SAMPLER ("0", "1") "  mipmaps: {enableMipMap: 0}\r\n  alphaIsTransparency: 1"), "max-level=2" },
  };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *rest = NULL;
      g_autoptr (GBytes) cured = tb_import_file_dup_cured (
          tb_test_folder_write (folder, cases[i][0], cases[i][1]), cases[i][2], &rest, NULL);

      g_assert_cmpmem (g_bytes_get_data (cured, NULL), g_bytes_get_size (cured), cases[i][3],
                       strlen (cases[i][3]));
      g_assert_cmpstr (rest, ==, cases[i][4]);
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "a.tres", "[gd_resource type=\"TileSet\" format=2]\n", "Godot 3" },
    { "a.tres", "[gd_resource type=\"TileSet\"]\n<<<<<<< HEAD\n", "Line 2" },
    { "a.tscn", SCENE ("tile_map_data = PackedByteArray(0, 0, 1)\n"), "cut short" },
    { "a.tscn", SCENE ("tile_map_data = PackedByteArray(0, 0, 1"), "Line 7" },
    { "art/a.png.meta", SHEET "  a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "limit" },
    { "art/a.png.meta", SHEET "<<<<<<< HEAD\n=======\n", "line" },
  };
  g_autoptr (TbTestFolder) folder = new_folder (PROJECT);

  tb_test_folder_write (folder, "set.tres", TILE_SET ("", ""));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (tb_test_folder_write (folder, cases[i][0], cases[i][1]), cases[i][2]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/engine-files/godot-settings", test_godot_settings);
  g_test_add_func ("/engine-files/unity-settings", test_unity_settings);
  g_test_add_func ("/engine-files/tile-set", test_tile_set);
  g_test_add_func ("/engine-files/padding-stops-bleeding", test_padding_stops_bleeding);
  g_test_add_func ("/engine-files/tile-map", test_tile_map);
  g_test_add_func ("/engine-files/nodes", test_nodes);
  g_test_add_func ("/engine-files/instances", test_instances);
  g_test_add_func ("/engine-files/nesting-limits", test_nesting_limits);
  g_test_add_func ("/engine-files/project-of-instances", test_project_of_instances);
  g_test_add_func ("/engine-files/regions-stay", test_regions_stay);
  g_test_add_func ("/engine-files/settings-are-kept", test_settings_are_kept);
  g_test_add_func ("/engine-files/sprites", test_sprites);
  g_test_add_func ("/engine-files/version-1-draws-the-same", test_version_1_draws_the_same);
  g_test_add_func ("/engine-files/cured", test_cured);
  g_test_add_func ("/engine-files/refusals", test_refusals);
  return g_test_run ();
}
