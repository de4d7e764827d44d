/* Tiled maps beyond one sheet on a square grid. Pictures are worked out by hand from Tiled's documentation.
 */
#include "io/tb-source.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-sheet.h"

#define MAP TB_TEST_MAP ("width='2' height='1'")
#define CSV(attributes, ids)                                                                                 \
  "<layer width='2' height='1' " attributes "><data encoding='csv'>" ids "</data></layer>"
#define OBJECT(attributes) "<objectgroup><object id='1' " attributes "/></objectgroup>"
#define IMAGE_LAYER(attributes, image) "<imagelayer " attributes "><image source=" image "/></imagelayer>"
#define TEXELS(attributes)                                                                                   \
  "<tileset " attributes " tilewidth='1' tileheight='1'><image source='sheet.png'/></tileset>"
#define TEXEL_MAP(attributes, ids)                                                                           \
  "<map width='2' height='2' " attributes ">" TEXELS ("firstgid='1'") "<layer width='2' height='2'>"         \
                                                                      "<data encoding='csv'>" ids            \
                                                                      "</data></layer></map>"
#define COLLECTION(attributes)                                                                               \
  "<tileset " attributes "><tile id='0'><image source='gone.png'/></tile>"                                   \
  "<tile id='2'><image source='sheet.png' width='9' height='9'/></tile></tileset>"

/* clang-format off */
static const struct { const char *name, *text, *picture, *note; } cases[] = {
  { "a.tmx", MAP TEXELS ("firstgid='3'") CSV ("", "2,10") "</map>", "ef../ghh." },
  { "a.tmx", MAP "<tileset firstgid='9' source='gone.tsx'/><tileset firstgid='3' source='in/t.tsx'/>"
             CSV ("", "3,1") "</map>", "..ab/a.cd" },
  { "a.tmx", MAP CSV ("tintcolor='123456'", "1,2") "</map>", "abef/cdgh" },
  { "a.tmx", MAP CSV ("", "1,3") "</map>", "ab../cd..", "1 tile is left out" },

  /* An image's size is its own, whatever is declared. */
  { "a.tmx", MAP COLLECTION ("firstgid='3'") CSV ("", "5,4") "</map>", "abef/cdgh", "1 tile is left out" },
  { "a.tsx", COLLECTION (""), "abef/cdgh", "“gone.png” is missing" },
  { "a.tmx", MAP COLLECTION ("firstgid='3' tilerendersize='grid'") "<tileset firstgid='6' tilerendersize='grid' "
             "tilewidth='1' tileheight='2'><image source='sheet.png'/></tileset>" CSV ("", "7,0") "</map>", "bb../dd.." },
  { "a.tmx", MAP "<tileset firstgid='3' fillmode='preserve-aspect-fit' " TB_TEST_TILES "</tileset>"
             OBJECT ("gid='3' x='0' y='2' width='4' height='2'") "</map>", ".ab./.cd." },

  { "a.tmx", TEXEL_MAP ("orientation='isometric' tilewidth='2' tileheight='2'", "1,2,3,4"), "..../.a../e.b./.f.." },
  { "a.tmx", TEXEL_MAP ("orientation='staggered' tilewidth='2' tileheight='2'", "1,2,3,4"), "...../a.b../.e.f." },
  { "a.tmx", TEXEL_MAP ("orientation='hexagonal' staggeraxis='x' staggerindex='even' hexsidelength='2' "
                        "tilewidth='4' tileheight='2'", "1,2,3,4"), "......./...b.../a....../...f.../e......" },
  { "a.tmx", TEXEL_MAP ("orientation='oblique' skewx='-1' tilewidth='1' tileheight='1'", "1,2,3,4"), ".ab./ef.." },
  { "a.tmx", TB_TEST_MAP ("orientation='hexagonal' width='2' height='1' hexsidelength='2'")
             CSV ("", "805306369,2") "</map>", "dcef/bagh" },

  { "a.tmx", MAP OBJECT ("gid='1' x='1' y='0' rotation='90'") "</map>", ".ca./.db." },
  { "a.tmx", MAP OBJECT ("gid='1' x='2' y='2' width='-2' height='2'") "</map>", "ba../dc.." },
  { "a.tmx", MAP OBJECT ("template='in/t.tx' x='0' y='2'") "</map>", "ee../ee.." },
  { "a.tmx", MAP OBJECT ("template='in/t.tx' x='0' y='2' width='3' height='1'") "</map>", "..../eee." },
  { "a.tmx", MAP OBJECT ("template='in/t.tx' gid='1' x='2' y='2'") "</map>", "..ab/..cd" },
  { "a.tmx", MAP OBJECT ("template='t.tj' x='3' y='1'") "</map>", "..../..b." },
  { "a.tmx", MAP CSV ("", "1,0") OBJECT ("template='gone.tx'") "</map>", "ab../cd..", "template “gone.tx”" },

  { "a.tmx", MAP IMAGE_LAYER ("offsetx='1' offsety='1'", "'sheet.png' trans='62c800'") "</map>", "..../.a.e" },
  { "a.tmx", MAP IMAGE_LAYER ("x='1' y='1' repeatx='1' repeaty='1'", "'sheet.png'") CSV ("", "0,1") "</map>", "hcab/facd" },
  { "a.tmx", MAP IMAGE_LAYER ("", "'gone.png'") CSV ("", "0,1") "</map>", "..ab/..cd", "“gone.png” is missing" },
  { "a.tmj", "{ 'width': 1, 'height': 1, 'tilewidth': 3, 'tileheight': 1, 'tilesets': [], "
             "'layers': [{ 'type': 'imagelayer', 'image': 'sheet.png', 'offsety': -1 }] }", "cdg" },

  { "a.tmx", MAP "<group visible='0'>" CSV ("", "2,0") "</group></map>", "ef../gh..", "hidden" },
  { "a.tmx", MAP CSV ("", "0,0") "</map>", "efab/ghcd", "no tiles" },
  { "a.tmx", MAP "<tileset firstgid='3' source='gone.tsx'/><tileset firstgid='4' " TB_TEST_TILES "</tileset></map>",
    "efab/ghcd/efab/ghcd", "no tiles" },
};

static const char *const refusals[][2] = {
  { TB_TEST_MAP ("orientation='round'") "</map>", "“round”" },
  { MAP CSV ("mode='multiply'", "1,2") "</map>", "blend mode" },
  { MAP "<tileset firstgid='3' source='gone.tsx'/>" CSV ("", "1,3") "</map>", "gone.tsx" },
  { MAP COLLECTION ("firstgid='3'") CSV ("", "1,3") "</map>", "gone.png" },
  { MAP "<imagelayer><image><data encoding='base64'>AA==</data></image></imagelayer></map>", "embedded" },
  { "<map width='2' height='1' tilewidth='2' tileheight='2'/>", "no image" },
  { TB_TEST_MAP ("width='1000000' height='1000000'") IMAGE_LAYER ("repeatx='1' repeaty='1'", "'sheet.png'") "</map>", "limit" },
};
/* clang-format on */

static TbTestFolder *
new_folder (void)
{
  TbTestFolder *folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "in/t.tsx",
                       "<tileset tilewidth='1' tileheight='1'><image source='../sheet.png'/></tileset>");
  tb_test_sheet_write (folder, "in/t.tx",
                       "<template><tileset firstgid='1' source='t.tsx'/>"
                       "<object gid='3' width='2' height='2'/></template>");
  tb_test_sheet_write (folder, "t.tj",
                       "{ 'type': 'template', 'tileset': { 'firstgid': 1, 'source': 'in/t.tsx' }, "
                       "'object': { 'gid': 2, 'width': 1, 'height': 1, 'rotation': 180 } }");
  return folder;
}

static void
test_pictures (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *path = tb_test_sheet_write (folder, cases[i].name, cases[i].text);

      tb_test_sheet_assert (folder, cases[i].name, cases[i].picture);

      g_autoptr (TbSource) source = tb_source_load (path, NULL, NULL, NULL, NULL);
      g_assert_cmpuint (source->notes->len, ==, cases[i].note != NULL);
      if (cases[i].note && !strstr (source->notes->pdata[0], cases[i].note))
        g_test_fail_printf ("\"%s\" lacks \"%s\"", (const char *) source->notes->pdata[0], cases[i].note);
    }
}

static void
test_exports (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strdup_printf ("out%zu/%s", i, cases[i].name);
      g_autofree char *line = g_strdup_printf ("export %s --as=atlas --gutter=1 %s -o %s", cases[i].name,
                                               cases[i].note ? "" : "--power-of-two=true", name);
      g_autofree char *errors = NULL;

      tb_test_sheet_write (folder, cases[i].name, cases[i].text);
      g_free (tb_test_cli_run_noting (folder, line, 0, &errors));
      tb_test_sheet_assert (folder, name, cases[i].picture);
    }
}

static void
test_refusals (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (refusals); i++)
    {
      tb_test_sheet_write (folder, "a.tmx", refusals[i][0]);
      tb_test_cli_assert_fails (folder, "probe a.tmx --at=0,0", refusals[i][1]);
    }
}

/* Green is 200 in the sheet and 0 behind it. */
static void
test_tints (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  tb_test_sheet_write (folder, "a.tmx",
                       MAP "<group tintcolor='#ff80ff'>" CSV ("", "1,0")
                           CSV ("tintcolor='#800080ff'", "0,1") "</group></map>");
  for (int way = 0; way < 2; way++)
    {
      g_autoptr (TbImage) frame =
          tb_test_sheet_draw (folder, "a.tmx", "", way ? tb_test_draw_gpu : tb_test_draw_reference);

      g_assert_cmpint (tb_rgba_channel (frame->texels[0], 0), ==, 'c');
      g_assert_cmpfloat_with_epsilon (tb_rgba_channel (frame->texels[0], 1), 100, 1.5);
      g_assert_cmpint (tb_rgba_channel (frame->texels[2], 0), ==, 0);
      g_assert_cmpfloat_with_epsilon (tb_rgba_channel (frame->texels[2], 1), 25, 1.5);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tiled/pictures", test_pictures);
  g_test_add_func ("/tiled/exports", test_exports);
  g_test_add_func ("/tiled/refusals", test_refusals);
  g_test_add_func ("/tiled/tints", test_tints);
  return tb_test_run ();
}
