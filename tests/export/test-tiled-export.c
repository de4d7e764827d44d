/* Exports of Tiled maps with several tile sets, and of sheets whose tile ids move. */
#include "io/tb-output.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"

#define TEXELS(image) " tilewidth='1' tileheight='1'><image source='" image "'/>"
#define MAP "<map width='2' height='1' tilewidth='1' tileheight='1'>"
#define LAYER(data) "<layer width='2' height='1'><data " data "</data></layer>"
#define TWO_SETS                                                                                             \
  MAP "<tileset firstgid='1'" TEXELS ("sheet.png") "</tileset><tileset firstgid='9'" TEXELS (                \
      "sheet.png") "</tileset>"
#define JSON_TEXELS "'tilewidth': 1, 'tileheight': 1, 'image': 'sheet.png'"
#define JSON_MAP(layer)                                                                                      \
  "{ 'width': 2, 'height': 1, 'tilewidth': 1, 'tileheight': 1, 'tilesets': [{ 'firstgid': 1, " JSON_TEXELS   \
  " }, { 'firstgid': 9, " JSON_TEXELS " }], 'layers': [{ 'width': 2, 'height': 1, " layer " }] }"

/* The sheet's 4×2 texels take 3×3 each in 16×8, where Tiled finds 5×3 tiles. So ids from 4 go up by one, and
 * later tile sets by seven. */
#define WIDENS "--gutter=1 --power-of-two=true"
#define MAGNIFIED "--size=128x64 --zoom=7 --mag-filter=linear --wrap=clamp-to-edge"

static void
export_text (TbTestFolder *folder, const char *name, const char *text, const char *options)
{
  g_autofree char *line = g_strdup_printf ("export %s --as=atlas %s -o out/%s --force", name, options, name);

  tb_test_sheet_write (folder, name, text);
  g_free (tb_test_cli_run (folder, line, 0));
}

static char *
dup_squeezed (const char *text, gsize size)
{
  GString *squeezed = g_string_new (NULL);

  for (gsize i = 0; i < size; i++)
    if (!g_ascii_isspace (text[i]))
      g_string_append_c (squeezed, text[i] == '"' ? '\'' : text[i]);
  return g_string_free (squeezed, FALSE);
}

/* Whatever the white space. */
static void
assert_has (TbTestFolder *folder, const char *name, const char *part)
{
  g_autoptr (GBytes) contents = tb_test_folder_read (folder, name);
  g_autofree char *text = dup_squeezed (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents));
  g_autofree char *wanted = dup_squeezed (part, strlen (part));

  if (!strstr (text, wanted))
    g_test_fail_printf ("%s lacks %s: %s", name, wanted, text);
}

static void
test_names (void)
{
  static const char map[] =
      MAP "<tileset firstgid='1' source='t.tsx'/><tileset firstgid='9' source='in/T.tsx'/>"
          "<imagelayer offsety='9'><image source='sheet.png'/></imagelayer>" LAYER (
              "encoding='csv'>6,9") "<objectgroup visible='0'><object id='1' template='in/tile.tx'/>"
                                    "<object id='2' template='in/shape.tx'/></objectgroup></map>";
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "t.tsx", "<tileset" TEXELS ("sheet.png") "</tileset>");
  tb_test_sheet_write (folder, "in/T.tsx", "<tileset" TEXELS ("../sheet.png") "</tileset>");
  tb_test_sheet_write (folder, "in/tile.tx",
                       "<template><tileset firstgid='1' source='T.tsx'/><object gid='8'/></template>");
  tb_test_sheet_write (folder, "in/shape.tx", "<template><object width='1' height='1'/></template>");
  export_text (folder, "m.tmx", map, WIDENS);
  tb_test_sheet_assert (folder, "out/m.tmx", "da");
  assert_has (folder, "out/m.tmx",
              "source='t.tsx'/><tileset firstgid='16' source='T-2.tsx'/>"
              "<imagelayer offsety='9'><image source='../sheet.png'/>");
  assert_has (folder, "out/m.tmx", "template='tile.tx'/><object id='2' template='../in/shape.tx'/>");
  assert_has (folder, "out/t.tsx", "source='sheet.png'");
  assert_has (folder, "out/T-2.tsx", "source='sheet-2.png'");
  assert_has (folder, "out/tile.tx", "source='T-2.tsx'/><object gid='9'/>");

  export_text (folder, "m.tmx", map, "--gutter=1 --alpha=spread");
  assert_has (folder, "out/m.tmx", "<image source='sheet-3.png'/>");

  /* Beside the source, whose own files are in the way. */
  g_free (tb_test_cli_run (folder, "export m.tmx --as=atlas --gutter=1 -o n.tmx", 0));
  tb_test_sheet_assert (folder, "n.tmx", "da");
  assert_has (folder, "t-2.tsx", "source='sheet-2.png'");
}

/* Global ids 6, and 9 flipped across. */
static void
test_encodings (void)
{
  /* clang-format off */
  static const char *const cases[][3] = {
    { "a.tmx", TWO_SETS LAYER ("encoding='csv'>6,2147483657") "</map>", "'csv'>7,2147483664<" },
    { "a.tmx", TWO_SETS LAYER ("><tile gid='6'/><tile gid='2147483657'/>") "</map>", "gid='7'/><tile gid='2147483664'" },
    { "a.tmx", TWO_SETS LAYER ("encoding='base64'>BgAAAAkAAIA=") "</map>", "BwAAABAAAIA=" },
    { "a.tmx", TWO_SETS LAYER ("encoding='base64' compression='zlib'>eJxjY2Bg4GRgaAAAANwAkA==") "</map>", "'zlib'>eJ" },
    { "a.tmx", TWO_SETS LAYER ("encoding='base64' compression='gzip'>H4sIAAAAAAACA2NjYGDgZGBoAABEGv0zCAAAAA==") "</map>", "'gzip'>H4s" },
    { "a.tmx", TWO_SETS LAYER ("encoding='base64' compression='zstd'>KLUv/SAIQQAABgAAAAkAAIA=") "</map>", "'zstd'>KLUv" },
    { "a.tmx", TWO_SETS LAYER ("encoding='csv'><chunk x='0' y='0' width='1' height='1'>6</chunk>"
                               "<chunk x='1' y='0' width='1' height='1'>9</chunk>") "</map>", ">16</chunk>" },
    { "a.tmx", TWO_SETS LAYER ("encoding='csv'>6,9") "<group visible='0'>" LAYER ("encoding='csv'>0,16") "</group></map>",
      ">0,24<" },
    { "a.tmj", JSON_MAP ("'type': 'tilelayer', 'data': [6, 2147483657]"), "[7, 2147483664]" },
    { "a.tmj", JSON_MAP ("'type': 'tilelayer', 'encoding': 'base64', 'data': 'BgAAAAkAAIA='"), "BwAAABAAAIA=" },
    { "a.tmj", JSON_MAP ("'type': 'tilelayer', 'chunks': [{ 'width': 2, 'height': 1, 'data': [6, 9] }]"), "[7, 16]" },
    { "a.tmj", JSON_MAP ("'type': 'objectgroup', 'objects': [{ 'gid': 6, 'y': 1 }, { 'gid': 2147483657, 'x': 1, 'y': 1 }]"),
      "'gid': 2147483664" },
  };
  /* clang-format on */
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *exported = g_build_filename ("out", cases[i][0], NULL);

      export_text (folder, cases[i][0], cases[i][1], WIDENS);
      tb_test_sheet_assert (folder, exported, "da");
      assert_has (folder, exported, cases[i][2]);
    }
}

/* Each text has the ids 5, 6 and 7, in that order, where the export must have 6, 7 and 8. */
static void
test_tile_set_ids (void)
{
  /* clang-format off */
  static const char *const cases[][2] = {
    { "a.tsx", "<tile id='%d'><animation><frame tileid='%d' duration='5'/><frame tileid='%d'/></animation></tile>" },
    { "a.tsx", "<terraintypes><terrain tile='%d'/><terrain tile='-1'/></terraintypes><tile id='%d' terrain='5,5,,'>"
               "<properties><property name='animation-frame0' value='%d'/></properties>"
               "<objectgroup id='5'><object id='6'/></objectgroup></tile>" },
    { "a.tsx", "<wangsets><wangset tile='%d'><wangcolor tile='%d'/><wangtile tileid='%d' wangid='5'/></wangset></wangsets>" },
    { "a.tsj", "'tiles': [{ 'id': %d, 'animation': [{ 'tileid': %d }] }], 'terrains': [{ 'tile': %d }]" },
    { "a.tsj", "'wangsets': [{ 'tile': %d, 'colors': [{ 'tile': %d }], 'wangtiles': [{ 'tileid': %d }] }]" },
    { "a.tsj", "'tiles': { '%d': { 'animation': [{ 'tileid': %d }] } }, 'tileproperties': { '%d': { 'n': 5 } }" },
  };
  /* clang-format on */
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gboolean is_xml = *cases[i][1] == '<';
      g_auto (GStrv) parts = g_strsplit (cases[i][1], "%d", -1);
      g_autofree char *before = g_strconcat (parts[0], "5", parts[1], "6", parts[2], "7", parts[3], NULL);
      g_autofree char *after = g_strconcat (parts[0], "6", parts[1], "7", parts[2], "8", parts[3], NULL);
      g_autofree char *exported = g_build_filename ("out", cases[i][0], NULL);
      g_autofree char *text =
          is_xml ? g_strconcat ("<tileset tilecount='8' columns='4'" TEXELS ("sheet.png"), before,
                                "</tileset>", NULL)
                 : g_strconcat ("{ 'tilecount': 8, 'columns': 4, " JSON_TEXELS ", ", before, " }", NULL);

      export_text (folder, cases[i][0], text, WIDENS);
      assert_has (folder, exported, after);
      assert_has (folder, exported, is_xml ? "tilecount='15' columns='5'" : "'tilecount': 15, 'columns': 5");
    }
}

/* The first tile set is one tile, which has no neighbour to bleed from. */
static void
test_diagnosis (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) single = tb_test_image_new_noise (8, 8, FALSE, 1);
  g_autoptr (TbImage) sheet = tb_test_image_new_noise (24, 24, FALSE, 2);

  g_assert_true (tb_output_write_picture (single, tb_test_folder_get_path (folder, "a.png"), NULL, NULL));
  g_assert_true (tb_output_write_picture (sheet, tb_test_folder_get_path (folder, "b.png"), NULL, NULL));
  export_text (folder, "m.tmx",
               "<map width='2' height='1' tilewidth='8' tileheight='8'>"
               "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/></tileset>"
               "<tileset firstgid='2' tilewidth='8' tileheight='8'><image source='b.png'/></tileset>" LAYER (
                   "encoding='csv'>1,6") "</map>",
               "--gutter=1");

  g_autofree char *report = tb_test_cli_run (folder, "diagnose m.tmx --json " MAGNIFIED, 1);
  g_assert_nonnull (strstr (report, "atlas-neighbor"));
  g_free (tb_test_cli_run (folder, "diagnose out/m.tmx " MAGNIFIED, 0));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tiled-export/names", test_names);
  g_test_add_func ("/tiled-export/encodings", test_encodings);
  g_test_add_func ("/tiled-export/tile-set-ids", test_tile_set_ids);
  g_test_add_func ("/tiled-export/diagnosis", test_diagnosis);
  return tb_test_run ();
}
