/* LDtk projects: what they draw, the choice of level, and their export. The pictures are worked out by hand
 * from LDtk's JSON schema and from how its editor draws. */
#include "io/tb-scene-file.h"
#include "runtime/tb-arguments.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-sheet.h"

#define SET(rest) "{ 'uid': 1, 'identifier': 'Land', 'relPath': 'sheet.png', " rest " }"
#define SHEET SET ("'pxWid': 4, 'pxHei': 2, 'tileGridSize': 2")
#define PROJECT(definitions, rest)                                                                           \
  "{ 'jsonVersion': '1.5.3', 'nextUid': 50, 'defs': { " definitions " }, " rest " }"
#define LEVEL(name, width, rest) "{ 'identifier': '" name "', 'pxWid': " #width ", 'pxHei': 2, " rest " }"
#define LAYERS(layers) "'layerInstances': [" layers "]"
#define LAYER(rest)                                                                                          \
  "{ '__tilesetDefUid': 1, 'layerDefUid': 2, '__gridSize': 2, '__pxTotalOffsetX': 0, " rest " }"
#define TILES(tiles) LAYER ("'gridTiles': [" tiles "]")
#define TILE(x, from, flips) "{ 'px': [" #x ", 0], 'src': [" #from ", 0], 'f': " #flips " }"
#define ONE_LEVEL(width, rest) PROJECT ("'tilesets': [" SHEET "]", "'levels': [" LEVEL ("A", width, rest) "]")

/* Its first level shows nothing, and its last is in a file. */
#define THREE_LEVELS                                                                                         \
  PROJECT (                                                                                                  \
      "'tilesets': [" SHEET "]",                                                                             \
      "'levels': [" LEVEL (                                                                                  \
          "Void", 2,                                                                                         \
          LAYERS (LAYER ("'visible': false, 'gridTiles': [" TILE (                                           \
              0, 0, 0) "]"))) ", " LEVEL ("Town", 2,                                                         \
                                          LAYERS (TILES (TILE (                                              \
                                              0, 0,                                                          \
                                              0)))) ", { 'identifier': 'Cave', 'uid': 9, 'layerInstances': " \
                                                    "null, 'externalRelPath': 'p/Cave.ldtkl' }]")
#define CAVE                                                                                                 \
  LEVEL ("Cave", 2,                                                                                          \
         "'uid': 9, 'fieldInstances': [{ '__type': 'FilePath', '__value': 'song.png' }], " LAYERS (          \
             TILES (TILE (0, 2, 1))))

static void
assert_draws (const char *text, const char *picture)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "p.ldtk", text);
  tb_test_sheet_assert (folder, "p.ldtk", picture);
}

static void
test_layers (void)
{
  assert_draws (
      ONE_LEVEL (8, LAYERS (TILES (TILE (0, 2, 0) "," TILE (2, 0, 1) "," TILE (4, 0, 2) "," TILE (6, 0, 3)))),
      "efbacddc/ghdcabba");

  /* The first layer is on top, and so is a stack's last tile. */
  assert_draws (
      ONE_LEVEL (5, LAYERS (LAYER ("'visible': false, 'gridTiles': [" TILE (
                        0, 0, 3) "]") ","
                                      "{ '__tilesetDefUid': 1, '__gridSize': 2, '__pxTotalOffsetX': 1, "
                                      "'autoLayerTiles': [" TILE (0, 0, 0) "," TILE (0, 2, 0) "] }," TILES (
                                          TILE (0, 0, 0)))),
      "aef../cgh..");

  /* The image has grown by a column since the project was saved. */
  assert_draws (
      PROJECT ("'tilesets': [" SET ("'pxWid': 3, 'pxHei': 2, 'tileGridSize': 1") "]",
               "'levels': [" LEVEL ("A", 1,
                                    LAYERS ("{ '__tilesetDefUid': 1, '__gridSize': 1, "
                                            "'gridTiles': [{ 'px': [0, 0], 'src': [1, 1] }] }")) "]"),
      "d/.");

  /* As LDtk 0.5 wrote it. */
  assert_draws (
      PROJECT ("'tilesets': [" SHEET "], 'layers': [{ 'uid': 2, 'identifier': 'L', 'autoTilesetDefUid': 1 }]",
               "'levels': [" LEVEL ("A", 2,
                                    LAYERS ("{ 'layerDefUid': 2, '__gridSize': 2, 'autoLayerTiles': [" TILE (
                                        0, 2, 0) "] }")) "]"),
      "ef/gh");
}

static void
test_opacity (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();
  const char *path = tb_test_sheet_write (
      folder, "p.json",
      ONE_LEVEL (2, "'__bgColor': '#102030', " LAYERS (LAYER (
                        "'__opacity': 0.5, 'gridTiles': [{ 'px': [0, 0], 'src': [0, 0], 'a': 0.5 }]"))));
  g_autoptr (TbImage) frame = tb_test_sheet_draw (folder, "p.json", "", tb_test_draw_reference);
  g_autoptr (TbSource) source = tb_source_load (path, NULL, NULL, NULL, NULL);

  g_assert_cmpint (tb_rgba_channel (tb_image_get_row (frame, 0)[0], 1), ==, 200 / 4);
  g_assert_nonnull (strstr (source->settings, "background=#102030ff"));
}

/* The whole sheet, as an entity's tile in a level 7 wide. */
#define ENTITY(mode, x, width)                                                                               \
  PROJECT (                                                                                                  \
      "'tilesets': [" SHEET "], 'entities': [{ 'uid': 3, 'identifier': 'E', " mode " }]",                    \
      "'levels': [" LEVEL (                                                                                  \
          "A", 7,                                                                                            \
          LAYERS ("{ '__gridSize': 2, 'entityInstances': [{ 'defUid': 3, 'px': [" #x                         \
                  ", 0], 'width': " #width                                                                   \
                  ", 'height': 2, '__tile': { 'tilesetUid': 1, 'x': 0, 'y': 0, 'w': 4, 'h': 2 } }] }")) "]")

static void
test_entities (void)
{
  assert_draws (ENTITY ("'tileRenderMode': 'FitInside', 'pivotX': 1", 7, 6), "...abef/...cdgh");
  assert_draws (ENTITY ("'tileRenderMode': 'Repeat'", 0, 7), "abefabe/cdghcdg");
  assert_draws (ENTITY ("'tileRenderMode': 'Stretch'", 0, 8), "aabbeef/ccddggh");
  assert_draws (ENTITY ("'tileRenderMode': 'Cover', 'pivotX': 0.5", 1, 2), "be...../dg.....");
  assert_draws (ENTITY ("'tileRenderMode': 'FullSizeCropped'", 0, 3), "abe..../cdg....");
  assert_draws (ENTITY ("'tileRenderMode': 'FullSizeUncropped'", 0, 1), "abef.../cdgh...");
  assert_draws (ENTITY ("'tileRenderMode': 'NineSlice', 'nineSliceBorders': [1, 1, 0, 1]", 0, 7),
                "abebebf/cdgdgdh");
}

#define BACKGROUND(mode, place) "'bgRelPath': 'sheet.png', " mode ", '__bgPos': { " place " }, "

static void
test_background (void)
{
  assert_draws (ONE_LEVEL (6, BACKGROUND ("'bgPos': 'Cover'",
                                          "'topLeftPx': [0, 0], 'scale': [2, 2], 'cropRect': [1, 1, 3, 1]")
                                  LAYERS (TILES (TILE (0, 0, 0)))),
                "abgghh/cdgghh");
  assert_draws (ONE_LEVEL (6, BACKGROUND ("'bgPos': 'Repeat', 'bgPivotX': 1",
                                          "'topLeftPx': [2, 0], 'scale': [1, 1], 'cropRect': [0, 0, 4, 2]")
                                  LAYERS ("")),
                "efabef/ghcdgh");
}

static TbTestFolder *
new_project (void)
{
  TbTestFolder *folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "p.ldtk", THREE_LEVELS);
  tb_test_sheet_write (folder, "p/Cave.ldtkl", CAVE);
  return folder;
}

static void
test_levels (void)
{
  g_autoptr (TbTestFolder) folder = new_project ();
  const char *path = tb_test_folder_get_path (folder, "p.ldtk");
  g_autoptr (TbSource) first = tb_source_load (path, NULL, NULL, NULL, NULL);
  g_auto (TbDocument) document = { NULL };

  g_assert_nonnull (strstr (first->notes->pdata[0], "“Town”, number 2 of 3"));
  tb_test_sheet_assert (folder, "p.ldtk", "ab/cd");
  tb_test_sheet_assert (folder, "p/Cave.ldtkl", "fe/hg");

  tb_document_init (&document);
  document.source = tb_source_load_level (path, "3", NULL, NULL, NULL, NULL);
  g_assert_true (tb_scene_file_save (&document, tb_test_folder_get_path (folder, "s.texscene"), NULL));
  g_assert_true (
      tb_scene_file_load (&document, tb_test_folder_get_path (folder, "s.texscene"), NULL, NULL, NULL, NULL));

  g_autofree char *line = tb_arguments_dup_command_line (&document);
  g_assert_nonnull (strstr (line, "p.ldtk --level=Cave"));

  tb_test_cli_assert_fails (folder, "render s.texscene --level=4 -o a.png",
                            "1 to 3, or one of Void, Town, Cave");
  tb_test_cli_assert_fails (folder, "render sheet.png --level=1 -o a.png", "has no levels");
  tb_test_sheet_write (folder, "Cave.ldtkl", CAVE);
  tb_test_cli_assert_fails (folder, "render Cave.ldtkl -o a.png", "open the project’s .ldtk file");

  /* Only the level that is not shown refers to it. */
  g_free (tb_test_cli_run (folder, "render sheet.png --size=2x2 -o song.png", 0));
  tb_test_cli_assert_fails (folder, "render p.ldtk --level=Town -o song.png", "song.png");
}

static void
test_worlds (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();
  const char *path = tb_test_sheet_write (
      folder, "p.ldtk",
      PROJECT ("'tilesets': [" SHEET "]",
               "'levels': [], 'worlds': [{ 'identifier': 'Up', 'levels': [" LEVEL (
                   "A", 2, LAYERS ("")) "] }, "
                                        "{ 'identifier': 'Down', 'levels': [" LEVEL (
                                            "A", 4, LAYERS ("")) "," LEVEL ("B", 6, LAYERS ("")) "] }]"));

  for (int i = 0; i < 3; i++)
    {
      g_autoptr (TbSource) source =
          tb_source_load_level (path, (const char *[]){ "A", "Down/A", "B" }[i], NULL, NULL, NULL, NULL);

      g_assert_cmpstr (source->level, ==, ((const char *[]){ "Up/A", "Down/A", "Down/B" })[i]);
      g_assert_cmpfloat (source->asset->extent[0], ==, 2 * i + 2);
    }
}

/* `parts` has a line for each piece of text that the exported file must hold. */
static void
assert_exported (TbTestFolder *folder, const char *name, const char *parts)
{
  g_autoptr (GBytes) bytes = tb_test_folder_read (folder, name);
  g_autofree char *text =
      g_strdelimit (g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)), "\"", '\'');
  g_auto (GStrv) lines = g_strsplit (parts, "\n", -1);

  for (char **line = lines; *line; line++)
    if (!strstr (text, *line))
      g_test_fail_printf ("%s is not in %s", *line, text);
}

static void export(TbTestFolder *folder)
{
  g_autofree char *errors = NULL;

  g_free (tb_test_cli_run_noting (folder, "export p.ldtk --as=atlas --gutter=1 -o out/q.ldtk", 0, &errors));
}

static void
test_export_levels (void)
{
  g_autoptr (TbTestFolder) folder = new_project ();

  export(folder);
  tb_test_sheet_assert (folder, "out/q.ldtk", "ab/cd");
  tb_test_sheet_assert (folder, "out/q-Cave.ldtkl", "fe/hg");
  assert_exported (folder, "out/q.ldtk",
                   "'relPath':'q.png','pxWid':8,'pxHei':4\n'padding':1,'spacing':2\n'q-Cave.ldtkl'");
  assert_exported (folder, "out/q-Cave.ldtkl", "'src':[5,1]\n'../song.png'");
}

/* LDtk counts a third column in an image 5 wide, so tile 4 is the second of the second row. It becomes 3. */
#define RAGGED(id, width)                                                                                    \
  PROJECT (                                                                                                  \
      "'tilesets': [" SET (                                                                                  \
          "'pxWid': 5, 'pxHei': 4, 'tileGridSize': 2, '__cWid': 3, "                                         \
          "'customData': [{ 'tileId': 4 }], 'enumTags': [{ 'tileIds': [3] }]") "], "                         \
                                                                               "'layers': [{ 'uid': 2, "     \
                                                                               "'identifier': 'L', "         \
                                                                               "'tilesetDefUid': 1, "        \
                                                                               "'autoRuleGroups': [{ "       \
                                                                               "'rules': [{ "                \
                                                                               "'tileRectsIds': [[1, " #id   \
                                                                               "]] }] }] }], "               \
                                                                               "'levelFields': [{ 'uid': "   \
                                                                               "4, 'identifier': 'F', "      \
                                                                               "'tilesetUid': 1 }]",         \
      "'levels': [" LEVEL ("A", 2,                                                                           \
                           "'fieldInstances': [{ 'defUid': 4, '__value': { 'tilesetUid': 1, 'x': 0, "        \
                           "'y': 2, 'w': " #width                                                            \
                           ", 'h': 2 }, 'realEditorValues': [{ 'params': ['0,2," #width                      \
                           ",2'] }] }], " LAYERS (TILES ("{ 'px': [0, 0], 'src': [2, 2], 't': 4 }"))) "]")

static void
assert_ragged (const char *text, const char *parts)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  g_free (tb_test_cli_run (folder, "render sample:terrain --size=5x4 -o sheet.png", 0));
  tb_test_sheet_write (folder, "p.ldtk", text);
  export(folder);
  assert_exported (folder, "out/q.ldtk", parts);
}

static void
test_export_uses (void)
{
  assert_ragged (RAGGED (4, 2), "'__cWid':2\n'tileId':3\n'tileIds':[2]\n[[1,3]]\n'src':[5,5],'t':3\n"
                                "'tilesetUid':1,'x':1,'y':5\n'1,5,2,2'");

  /* A picture of two tiles goes to a copy of the set. */
  assert_ragged (RAGGED (4, 4),
                 "'src':[5,5],'t':3\n'uid':50,'identifier':'Land_whole','relPath':'../sheet.png'\n"
                 "'nextUid':51\n'F','tilesetUid':50\n'tilesetUid':50,'x':0,'y':2\n'0,2,4,2'");

  /* A rule uses a tile of the third column. */
  assert_ragged (RAGGED (5, 2), "'relPath':'../sheet.png','pxWid':5\n'src':[2,2],'t':4\n'0,2,2,2'");
}

/* Three columns of 4 texels, with their gutters, become four in a page 16 wide. */
static void
test_export_sizes (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *errors = NULL;

  g_free (tb_test_cli_run (folder, "render sample:terrain --size=6x4 -o sheet.png", 0));
  tb_test_sheet_write (
      folder, "p.ldtk",
      PROJECT ("'tilesets': [" SET ("'pxWid': 6, 'pxHei': 4, 'tileGridSize': 2") "]",
               "'levels': [" LEVEL ("A", 2, LAYERS (TILES ("{ 'px': [0, 0], 'src': [2, 2], 't': 4 }"))) "]"));
  g_free (tb_test_cli_run_noting (folder, "export p.ldtk --as=atlas --gutter=1 --power-of-two=true -o q.ldtk",
                                  0, &errors));
  assert_exported (folder, "q.ldtk", "'pxWid':16\n'src':[5,5],'t':5");

  g_free (tb_test_cli_run (folder, "render sample:terrain --size=6x2 -o sheet.png", 0));
  tb_test_sheet_write (folder, "p.ldtk",
                       PROJECT ("'tilesets': [" SET ("'pxWid': 6, 'pxHei': 2, 'tileGridSize': 2") "]",
                                "'levels': [" LEVEL ("A", 2, LAYERS (TILES (TILE (0, 0, 0)))) "]"));
  tb_test_cli_assert_fails (folder, "export p.ldtk --as=atlas --gutter=1 --max-size=8 -o r.ldtk",
                            "--max-size");
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { PROJECT ("", "'levels': []"), "no levels" },
    { PROJECT ("", "'levels': [" LEVEL ("A", 2, LAYERS ("")) "]"), "no tile set" },
    { ONE_LEVEL (2, "'externalRelPath': 'gone.ldtkl'"), "level file “gone.ldtkl”" },
    { ONE_LEVEL (2, LAYERS (TILES ("{ 'px': [0], 'src': [0, 0] }"))), "“px” is not a list of 2 numbers" },
    { ONE_LEVEL (2, LAYERS (TILES ("{ 'coordId': 0, 'tileId': 0 }"))), "before LDtk 0.4" },
    { ENTITY ("'tileRenderMode': 'Repeat'", 0, 1000000000), "limit" },
  };
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      tb_test_sheet_write (folder, "p.ldtk", cases[i][0]);
      tb_test_cli_assert_fails (folder, "render p.ldtk -o a.png", cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ldtk/layers", test_layers);
  g_test_add_func ("/ldtk/opacity", test_opacity);
  g_test_add_func ("/ldtk/entities", test_entities);
  g_test_add_func ("/ldtk/background", test_background);
  g_test_add_func ("/ldtk/levels", test_levels);
  g_test_add_func ("/ldtk/worlds", test_worlds);
  g_test_add_func ("/ldtk/export-levels", test_export_levels);
  g_test_add_func ("/ldtk/export-uses", test_export_uses);
  g_test_add_func ("/ldtk/export-sizes", test_export_sizes);
  g_test_add_func ("/ldtk/refusals", test_refusals);
  return tb_test_run ();
}
