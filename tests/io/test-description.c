/* Descriptions open as atlas scenes. Pictures are worked out by hand from each format's documentation. */
#include "io/tb-source.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-sheet.h"

#define MAP TB_TEST_MAP ("width='2' height='1'")
#define LAYER(attributes, data)                                                                              \
  "<layer name='L' width='2' height='1' " attributes "><data " data "</data></layer>"
#define CSV(attributes, ids) LAYER (attributes, "encoding='csv'>" ids)
#define BASE64(compression, text)                                                                            \
  MAP LAYER ("", "encoding='base64' compression='" compression "'>\n " text "\n") "</map>"
#define JSON_TILES "'tilewidth': 2, 'tileheight': 2, 'image': 'sheet.png'"
#define JSON_MAP(layer)                                                                                      \
  "{ 'type': 'map', 'width': 2, 'height': 1, 'tilewidth': 2, 'tileheight': 2, "                              \
  "'tilesets': [{ 'firstgid': 1, " JSON_TILES                                                                \
  " }], 'layers': [{ 'type': 'tilelayer', 'width': 2, 'height': 1, " layer " }] }"
#define FRAME(members) "{ 'frames': { 'f': { " members " } }, 'meta': { 'image': 'sheet.png' } }"

typedef struct
{
  const char *name, *text;
  const char *expected; /* a picture, or a part of a message */
} Case;

/* clang-format off */
static const Case pictures[] = {
  { "a.tsx", "<tileset " TB_TEST_TILES "</tileset>", "efab/ghcd" },
  { "A.TSX", "\xef\xbb\xbf<?xml version='1.0'?>\r\n<tileset tilewidth='2' tileheight='2'>\r\n"
             "<image source='no\\..\\sheet.png' trans='#61C800'/></tileset>", "ef.b/ghcd" },
  { "a.tsj", "{ " JSON_TILES ", 'transparentcolor': '#68c800' }", "efab/g.cd" },
  { "a.tsx", "<tileset tilewidth='1' tileheight='1' margin='1' spacing='1'><image source='sheet.png'/></tileset>", "hd" },

  /* Tiles 2 and 1, the second flipped across, in each encoding. */
  { "a.tmx", MAP CSV ("", "\r\n2,2147483649\r\n") "</map>", "efba/ghdc" },
  { "a.tmx", MAP LAYER ("", "><tile gid='2'/><tile gid='2147483649'/>") "</map>", "efba/ghdc" },
  { "a.tmx", BASE64 ("", "AgAAAAEAAIA="), "efba/ghdc" },
  { "a.tmx", BASE64 ("zlib", "eJxjYmBgYGRgaAAAAJwAhA=="), "efba/ghdc" },
  { "a.tmx", BASE64 ("gzip", "H4sIAAAAAAACA2NiYGBgZGBoAABRPANyCAAAAA=="), "efba/ghdc" },
  { "a.tmx", BASE64 ("zstd", "KLUv/SAIQQAAAgAAAAEAAIA="), "efba/ghdc" },
  { "a.tmj", JSON_MAP ("'data': [2, 2147483649]"), "efba/ghdc" },
  { "a.tmj", JSON_MAP ("'data': ['2', 2147483649.0]"), "efba/ghdc" },
  { "a.json", JSON_MAP ("'encoding': 'base64', 'compression': 'zlib', 'data': 'eJxjYmBgYGRgaAAAAJwAhA=='"), "efba/ghdc" },

  /* Down, and diagonally; then a quarter turn each way. */
  { "a.tmx", MAP CSV ("", "1073741825,536870913") "</map>", "cdac/abbd" },
  { "a.tmx", MAP CSV ("", "2684354561,1610612737") "</map>", "cabd/dbac" },

  { "a.tmx", MAP CSV ("", "1,0") "<group offsetx='1'>" CSV ("offsety='1'", "2,0") "</group>"
             CSV ("visible='0' tintcolor='#ff0000'", "2,2") "</map>", "ab../cef." },
  { "a.tmx", MAP "<objectgroup><object gid='2' x='1' y='3'/><object x='0' y='0' width='4' height='2'/>"
             "<object gid='1' x='0' y='2' width='4' height='2'/></objectgroup></map>", "aabb/cefd" },
  { "a.tmx", TB_TEST_MAP ("infinite='1'") "<layer><data encoding='csv'><chunk x='-16' y='-3' width='2' height='1'>0,2"
             "</chunk><chunk x='-14' y='-3' width='1' height='1'>1</chunk></data></layer></map>", "efab/ghcd" },
  { "a.tmx", "<map width='2' height='1' tilewidth='1' tileheight='2' renderorder='left-down'>"
             "<tileset firstgid='1' source='unused.tsx'/><tileset firstgid='5' " TB_TEST_TILES "</tileset>"
             CSV ("", "5,6") "</map>", "ab/cd" },
  { "a.tmx", "<map width='2' height='1' tilewidth='2' tileheight='2'><tileset firstgid='1'><tileoffset x='1'/>"
             "<tile id='4' x='1' y='1' width='3' height='1'><image source='sheet.png'/></tile></tileset>"
             CSV ("", "5,0") "</map>", "..../.dgh" },

  /* TexturePacker turns a frame clockwise to store it, and libGDX anticlockwise. */
  { "a.json", FRAME ("'frame': { 'x': 0, 'y': 0, 'w': 2, 'h': 3 }, 'rotated': true"), "eg/bd/ac" },
  { "a.atlas", "sheet.png\rr\rbounds:0,0,2,3\rrotate:90\r", "ca/db/ge" },
  { "a.json", FRAME ("'frame': { 'x': 2, 'y': 0, 'w': 2, 'h': 1 }, 'spriteSourceSize': { 'x': 1, 'y': 0 }, "
                     "'sourceSize': { 'w': 3, 'h': 2 }"), ".ef/..." },
  { "a.atlas", "sheet.png\nsize:4,2\nr\nbounds:2,0,2,1\noffsets:1,0,3,2\n", ".../.ef" },
  { "a.pack", "\r\nsheet.png\r\nformat: RGBA8888\r\nr\r\n  rotate: false\r\n  xy: 2, 0\r\n  size: 2, 1\r\n"
              "  orig: 3, 2\r\n  offset: 1, 1\r\n  index: -1\r\n", ".ef/..." },
  { "a.json", "{ 'textures': [{ 'image': 'sheet.png', 'frames': [{ 'filename': 'f', "
              "'frame': { 'x': 1, 'y': 0, 'w': 2, 'h': 2 } }] }] }", "be/dg" },
};

static const Case refusals[] = {
  { "a.tsx", "", "empty" },
  { "a.tsx", "<tileset " TB_TEST_TILES, "XML is broken" },
  { "a.json", "{ 'frames': {", "JSON is broken" },
  { "a.json", "// Sprites\n{}", "starts with “// Sprites”" },
  { "a.json", "{\n'frames': NaN }", "broken at line 2" },
  { "a.tmj", JSON_MAP ("'data': [1.2]"), "damaged" },
  { "a.json", "{}\n{}", "stray character at line 2" },
  { "a.json", "{ 'name': 'package' }", "not a Tiled map" },
  { "a.tsx", "<tileset tilewidth='0' tileheight='2'><image source='sheet.png'/></tileset>", "tilewidth" },
  { "a.tsx", "<tileset tilewidth='8' tileheight='2'><image source='sheet.png'/></tileset>", "No tile of 8" },
  { "a.tsx", "<tileset tilewidth='2' tileheight='2'><image source='gone.png'/></tileset>", "gone.png" },
  { "a.tmx", MAP CSV ("", "1") "</map>", "2 tiles" },
  { "a.tmx", MAP "<layer width='100000' height='100000'><data encoding='csv'>1</data></layer></map>", "limit" },
  { "a.tmx", BASE64 ("lzma", "AAAA"), "lzma" },
  { "a.tmx", BASE64 ("zlib", "AgAAAAEAAIA="), "damaged" },
  { "a.tmx", "<map tilewidth='2' tileheight='2'><tileset firstgid='1' source='a.tmx'/>" CSV ("", "1,1") "</map>",
    "not a tile set" },
  { "a.json", FRAME ("'frame': { 'x': 3, 'y': 0, 'w': 2, 'h': 2 }"), "past the edge" },
  { "a.json", FRAME ("'frame': { 'x': 0, 'y': 0, 'w': 2, 'h': 2 }, 'verticesUV': []"), "polygon" },
  { "a.atlas", "sheet.png\nr\nbounds:0,0,2,2\nrotate:45\n", "45" },
  { "a.atlas", "sheet.png\nfilter:Cubic,Linear\n", "Cubic" },
  { "a.atlas", "sheet.png\nr\nxy: 0, 0\n", "size" },
};
/* clang-format on */

static void
test_pictures (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  for (const Case *one = pictures; one < pictures + G_N_ELEMENTS (pictures); one++)
    {
      tb_test_sheet_write (folder, one->name, one->text);
      tb_test_sheet_assert (folder, one->name, one->expected);
    }
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tb_source_load (path, NULL, NULL, NULL, &error));
  g_assert_null (strchr (error->message, '\n'));
  if (!strstr (error->message, cause))
    g_test_fail_printf ("\"%s\" lacks \"%s\"", error->message, cause);
}

static void
test_refusals (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();
  g_autofree char *deep = g_strnfill (100000, '[');

  for (const Case *one = refusals; one < refusals + G_N_ELEMENTS (refusals); one++)
    assert_refused (tb_test_sheet_write (folder, one->name, one->text), one->expected);
  assert_refused (tb_test_sheet_write (folder, "a.json", deep), "too deeply");
}

/* Green is 200 in the sheet and 0 behind it. */
static void
test_opacity (void)
{
  static const char *const blends[] = { "blend=straight", "blend=premultiplied" };
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (
      folder, "a.tmx",
      MAP CSV ("opacity='0.5'", "0,1") "<group opacity='0.5'>" CSV ("opacity='0.5'", "1,1") "</group></map>");
  for (int way = 0; way < 4; way++)
    {
      g_autoptr (TbImage) frame = tb_test_sheet_draw (folder, "a.tmx", blends[way % 2],
                                                      way / 2 ? tb_test_draw_gpu : tb_test_draw_reference);

      g_assert_cmpfloat_with_epsilon (tb_rgba_channel (frame->texels[0], 1), 50, 1.5);
      g_assert_cmpfloat_with_epsilon (tb_rgba_channel (frame->texels[2], 1), 125, 1.5);
    }
  g_free (tb_test_cli_run (folder, "compare a.tmx --size=64x48 --tilt=40 --rotate=10", 0));
}

static void
test_sampler (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();
  const char *path = tb_test_sheet_write (
      folder, "a.atlas",
      "sheet.png\nfilter:MipMapLinearNearest,Nearest\nrepeat:y\npma:true\nr\nbounds:0,0,2,2");
  g_autoptr (TbSource) source = tb_source_load (path, NULL, NULL, NULL, NULL);
  TbScene scene = tb_source_get_default_scene (source, TRUE);
  g_autofree char *keys = tb_scene_dup_keys (&scene, "layout min-filter mag-filter wrap-s wrap-t blend");

  g_assert_cmpstr (keys, ==,
                   "layout=atlas min-filter=linear-mipmap-nearest mag-filter=nearest wrap-s=clamp-to-edge "
                   "wrap-t=repeat blend=premultiplied");
}

static void
test_scene_file (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "a.tmx", MAP CSV ("", "2,2") "</map>");
  tb_test_folder_write (folder, "in/a.texscene",
                        "[Texelbench]\nversion=1\nimage=../a.tmx\n[Scene]\nsize=40x20\n");

  g_autoptr (JsonObject) probe = tb_test_cli_run_json (folder, "probe in/a.texscene --at=30,10", 0);
  g_assert_cmpint (json_object_get_int_member (probe, "cell"), ==, 1);
  tb_test_cli_assert_fails (folder, "render in/a.texscene -o sheet.png", "is the source");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/description/pictures", test_pictures);
  g_test_add_func ("/description/refusals", test_refusals);
  g_test_add_func ("/description/opacity", test_opacity);
  g_test_add_func ("/description/sampler", test_sampler);
  g_test_add_func ("/description/scene-file", test_scene_file);
  return tb_test_run ();
}
