/* Sheets of several pages, Sparrow's XML, cocos2d's property lists and BMFonts: what they draw, what is found
 * in them, and what their exports keep. */
#include "io/tb-output.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-sheet.h"

#define SPARROW(frames) "<TextureAtlas imagePath='sheet.png' width='4' height='2'>" frames "</TextureAtlas>"
#define ENTRY(key, type, value) "<key>" key "</key><" type ">" value "</" type ">"
#define STRING(key, value) ENTRY (key, "string", value)
#define INTEGER(key, value) ENTRY (key, "integer", #value)
#define PLIST(format, frame, metadata)                                                                       \
  "<plist><dict>" ENTRY ("frames", "dict", ENTRY ("f", "dict", frame)) "<key>metadata</key><dict>" INTEGER ( \
      "format", format) STRING ("textureFileName", "sheet.png") "" metadata "</dict></dict></plist>"
#define PLAIN_PLIST(metadata) PLIST (2, STRING ("frame", "{{0,0},{2,2}}"), metadata)
#define FRAME(x) "'frames': [{ 'frame': { 'x': " #x ", 'y': 0, 'w': 2, 'h': 2 } }]"
#define FONT(common) "info face='\xe9'\r\ncommon lineHeight=3 " common "\r\npage id=0 file='sheet.png'\r\n"
#define SKIN "sheet.png\nother\nbounds:0,0,1,1\nglyphs\nbounds:2,0,2,1\noffsets:1,0,3,2\n"

typedef struct
{
  const char *name, *text, *expected;
  const char *kept; /* in its export */
} Case;

/* clang-format off */
static const Case pictures[] = {
  { "a.atlas", "sheet.png\nr\nbounds:0,0,2,3\nrotate:90\n", "ca/db/ge" },
  { "a.atlas", "sheet.png\nr\nbounds:0,0,3,2\nrotate:180\n", "gdc/eba", "rotate:180" },
  { "a.atlas", "sheet.png\nr\nbounds:0,0,2,3\nrotate:270\noffsets:1,0,3,4\n", ".../.eg/.bd/.ac" },
  { "a.atlas", "two.png\nsize:4,2\n\nsheet.png\nr\nbounds:2,0,2,2\n", "ef/gh", "x.png\nsize:4,2\n\nx-2.png" },
  { "sheet.json", "{ " FRAME (2) ", 'mine': 7 }", "ef/gh", "'mine' : 7" },
  { "a.json", "{ 'textures': [{ 'image': 'sheet.png', " FRAME (2) " }, { 'image': 'two.png', " FRAME (0) " }] }", "efab/ghcd" },
  { "a.json", "{ " FRAME (2) ", 'meta': { 'image': 'sheet.png', 'related_multi_packs': ['in/b.json'] } }", "efab/ghcd", "'x-2.json'" },
  { "a.json", "{ 'frames': [{ 'frame': { 'x': 0, 'y': 0, 'w': 0, 'h': 0 } }, { 'frame': { 'x': 1, 'y': 0, 'w': 1, 'h': 2 } }], "
    "'meta': { 'image': 'sheet.png' } }", "b/d" },
  { "a.xml", SPARROW ("<SubTexture name='r' x='0' y='0' width='3' height='2' rotated='true' pivotX='5'/>"), "eg/bd/ac", "pivotX='5'" },
  { "a.xml", SPARROW ("<SubTexture width='0' height='0'/><SubTexture x='2' y='0' width='2' height='1' frameX='-1' "
                      "frameY='-2' frameWidth='4' frameHeight='3'/>"), "..../..../.ef." },
  { "sheet.plist", "<plist><dict>" ENTRY ("frames", "dict", ENTRY ("f", "dict", INTEGER ("x", 2) INTEGER ("y", 1) INTEGER ("width", 2)
    INTEGER ("height", 1) ENTRY ("offsetX", "real", "-0.5") ENTRY ("offsetY", "real", "1") INTEGER ("originalWidth", -3)
    INTEGER ("originalHeight", 3))) "</dict></plist>", "gh./.../..." },
  { "a.plist", PLIST (1, STRING ("frame", "{{1, 0}, {2, 1}}") "<key>rotated</key><true/>" STRING ("offset", "{0.5, -0.5}")
    STRING ("sourceSize", "{3, 2}"), ""), ".../.be", "}, {2, 1}}" },
  { "a.plist", PLIST (2, STRING ("frame", "{{0,0},{2,3}}") "<key>rotated</key><true/>", STRING ("size", "{4,2}")), "eg/bd/ac" },
  { "a.plist", PLIST (3, STRING ("textureRect", "{{1,0},{2,3}}") STRING ("spriteSize", "{2,3}") "<key>textureRotated</key><true/>"
    STRING ("spriteOffset", "{0.5,0}") STRING ("spriteSourceSize", "{3,3}") ENTRY ("aliases", "array", "<string>a&amp;b</string>"), ""),
    ".fh/.eg/.bd", "a&amp;b" },
  { "a.fnt", FONT ("scaleW=4 scaleH=2") "char id=34 letter=''' x=2 y=0 width=2 height=1 xoffset=-1 yoffset=2 xadvance=1\r\n"
    "char id=32 x=99 y=99 width=0 height=0 xadvance=2\r\nchar id=65 x=0   y=0 width=1 height=2 xadvance=2 letter='x=1'\r\n"
    "kerning first=34 second=65 amount=-1\r\n", "....a./....c./ef....", " letter='x=1'\r\nkerning first=34" },
  { "a.xml", "<font><common lineHeight='2'/><pages><page id='5' file='sheet.png'/><page id='1' file='two.png'/></pages><chars>"
    "<char x='3' y='0' width='1' height='2' xadvance='1' page='1'/><char x='0' y='1' width='2' height='1' xadvance='2' page='5'/>"
    "</chars></font>", "fcd/h..", "id='1' file='x-2.png'" },
  { "a.fnt", "common lineHeight=2\npage id=0 file=glyphs.png\nchar x=0 y=0 width=2 height=2 xadvance=2\n"
    "char x=2 y=1 width=1 height=1 xadvance=1", "..f/.e." },
  { "a.fnt", "common lineHeight=1\npage id=0 file=sheet.png\nchar x=0 y=0 width=1 height=1 xadvance=2\n"
    "char width=0 height=0 xadvance=30\nchar x=1 y=0 width=1 height=1 xadvance=1\n",
    "a.............................../b..............................." },
};

static const Case refusals[] = {
  { "a.atlas", "sheet.png\n\ntwo.png\n", "no frames" },
  { "a.json", "{ " FRAME (0) ", 'meta': { 'image': 'sheet.png', 'related_multi_packs': ['sheet.png'] } }", "In “sheet.png”" },
  { "a.xml", SPARROW ("<SubTexture name='r' x='3' y='0' width='2' height='2'/>"), "past the edge" },
  { "a.xml", SPARROW ("<sprite n='r'/>"), "generic XML" },
  { "a.plist", "bplist00", "binary" },
  { "a.plist", "<plist><dict>" INTEGER ("maxParticles", 5) "</dict></plist>", "particle system" },
  { "a.plist", PLIST (4, "", ""), "0 to 3" },
  { "a.plist", PLIST (2, STRING ("frame", "{{0,x},{2,2}}"), ""), "{0,x}" },
  { "a.fnt", "BMF\3", "binary" },
  { "a.fnt", "glyphs", "not a BMFont" },
  { "a.fnt", FONT ("packed=1"), "channels" },
  { "a.fnt", FONT ("") "page id=1 file=two.png\nchar id=7 x=0 y=0 width=1 height=1 page=2\n", "page 2" },
};
/* clang-format on */

static void
save (TbTestFolder *folder, const char *name, int width, int height, TbTestPaint *paint)
{
  g_autoptr (TbImage) image = tb_test_image_new_painted (width, height, paint);

  g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, name), NULL, NULL));
}

static TbRgba
paint_letters (int x, int y)
{
  return TB_RGBA ("abefcdgh"[4 * y + x], 0, 200, 255);
}

static TbTestFolder *
new_folder (void)
{
  TbTestFolder *folder = tb_test_sheet_new_folder ();

  save (folder, "two.png", 4, 2, paint_letters);
  tb_test_sheet_write (folder, "skin.atlas", SKIN);
  tb_test_sheet_write (
      folder, "in/b.json",
      "{ " FRAME (0) ", 'meta': { 'image': '../two.png', 'related_multi_packs': ['../a.json'] } }");
  return folder;
}

static void export(TbTestFolder *folder, const char *name, const char *keys, const char *to)
{
  g_autofree char *line = g_strdup_printf ("export %s --as=atlas %s -o %s", name, keys, to);
  g_autofree char *notes = NULL;

  g_free (tb_test_cli_run_noting (folder, line, 0, &notes));
}

static void
test_pictures (void)
{
  for (const Case *one = pictures; one < pictures + G_N_ELEMENTS (pictures); one++)
    {
      g_autoptr (TbTestFolder) folder = new_folder ();
      g_autofree char *written = g_strconcat ("out/x", strrchr (one->name, '.'), NULL);

      g_test_message ("%s", one->expected);
      tb_test_sheet_write (folder, one->name, one->text);
      tb_test_sheet_assert (folder, one->name, one->expected);
      export(folder, one->name, "--gutter=2", written);
      tb_test_sheet_assert (folder, written, one->expected);
      if (one->kept)
        tb_test_sheet_assert_has (folder, written, one->kept);
    }
}

static void
test_refusals (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (const Case *one = refusals; one < refusals + G_N_ELEMENTS (refusals); one++)
    {
      g_autofree char *line = g_strconcat ("seams ", one->name, NULL);

      tb_test_sheet_write (folder, one->name, one->text);
      tb_test_cli_assert_fails (folder, line, one->expected);
    }
}

static TbRgba
paint_green (int x, int y)
{
  return TB_RGBA (0, 255, 0, 255);
}

static TbRgba
paint_halves (int x, int y)
{
  return x < 8 ? TB_RGBA (255, 0, 0, 255) : TB_RGBA (0, 0, 255, 255);
}

/* A white disc, premultiplied. */
static TbRgba
paint_disc (int x, int y)
{
  int alpha = CLAMP (400 - 9 * ((2 * x - 7) * (2 * x - 7) + (2 * y - 7) * (2 * y - 7)), 0, 255);

  return TB_RGBA (alpha, alpha, alpha, alpha);
}

/* Opaque red in the middle of clear black. */
static TbRgba
paint_dot (int x, int y)
{
  return x >= 2 && x < 6 && y >= 2 && y < 6 ? TB_RGBA (255, 0, 0, 255) : 0;
}

#define PAGE(image, keys) image ".png\n" keys "\nr\nbounds:0,0,8,8\n"
#define HALVES(keys) PAGE ("halves", keys) "b\nbounds:8,0,8,8\n"
#define LINEAR "filter:Linear,Linear"
#define NEAREST "filter:Nearest,Nearest"

static void
assert_finds (TbTestFolder *folder, const char *name, const char *cause)
{
  g_autofree char *line = g_strdup_printf ("diagnose %s --size=160x160 --zoom=4", name);
  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, line, cause != NULL);
  JsonArray *findings = json_object_get_array_member (answer, "findings");

  g_assert_cmpuint (json_array_get_length (findings), ==, cause != NULL);
  if (cause)
    g_assert_cmpstr (json_object_get_string_member (json_array_get_object_element (findings, 0), "cause"), ==,
                     cause);
}

/* Whichever page comes first, each is judged with its own filter and alpha. */
static void
test_every_page (void)
{
  static const struct
  {
    const char *pages[2], *cause, *cure;
  } atlases[] = {
    { { PAGE ("green", LINEAR), HALVES (LINEAR) }, "atlas-neighbor", "--gutter=1" },
    { { PAGE ("green", NEAREST), HALVES (LINEAR) }, "atlas-neighbor", "--gutter=1" },
    { { PAGE ("green", LINEAR), HALVES (NEAREST) } },
    { { PAGE ("disc", LINEAR "\npma:true"), PAGE ("green", LINEAR "\npma:false") } },
    { { PAGE ("disc", LINEAR "\npma:true"), PAGE ("dot", LINEAR "\npma:false") },
      "alpha-fringe",
      "--alpha=spread" },
  };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  save (folder, "green.png", 8, 8, paint_green);
  save (folder, "halves.png", 16, 8, paint_halves);
  save (folder, "disc.png", 8, 8, paint_disc);
  save (folder, "dot.png", 8, 8, paint_dot);
  for (gsize i = 0; i < G_N_ELEMENTS (atlases); i++)
    for (int first = 0; first < 2; first++)
      {
        g_autofree char *text = g_strjoin ("\n", atlases[i].pages[first], atlases[i].pages[!first], NULL);
        g_autofree char *written = g_strdup_printf ("out/%d-%d.atlas", (int) i, first);

        g_test_message ("%s", text);
        tb_test_sheet_write (folder, "a.atlas", text);
        assert_finds (folder, "a.atlas", atlases[i].cause);
        if (!atlases[i].cure)
          continue;
        export(folder, "a.atlas", atlases[i].cure, written);
        assert_finds (folder, written, NULL);
      }
}

static TbRgba
paint_diamond (int x, int y)
{
  return TB_RGBA (255, 255, 255, ABS (2 * x - 15) + ABS (2 * y - 16) < 16 ? 255 : 0);
}

/* As tiles, these diamonds would let the background through. */
static void
test_glyphs_do_not_join (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GString) text = g_string_new ("common lineHeight=24\npage id=0 file=d.png\n");

  save (folder, "d.png", 16, 16, paint_diamond);
  for (int i = 0; i < 16; i++)
    g_string_append_printf (text, "char x=0 y=0 width=16 height=16 xoffset=%d yoffset=%d xadvance=%d\n",
                            i % 2 * 8, i % 4 * 8, i % 4 == 3 ? 16 : 0);
  tb_test_sheet_write (folder, "a.fnt", text->str);
  assert_finds (folder, "a.fnt", NULL);
}

static TbBlend
get_blend (TbTestFolder *folder, const char *name)
{
  g_autoptr (TbSource) source =
      tb_source_load (tb_test_folder_get_path (folder, name), NULL, NULL, NULL, NULL);

  return tb_source_get_default_scene (source, TRUE).blend;
}

static void
test_cocos_alpha (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  tb_test_sheet_write (folder, "a.plist", PLAIN_PLIST ("<key>premultiplyAlpha</key><true/>"));
  g_assert_cmpint (get_blend (folder, "a.plist"), ==, TB_BLEND_PREMULTIPLIED);
  export(folder, "a.plist", "--gutter=1", "kept.plist");
  tb_test_sheet_assert_has (folder, "kept.plist", "<key>premultiplyAlpha</key><true/>");

  tb_test_sheet_write (folder, "a.plist", PLAIN_PLIST (""));
  g_assert_cmpint (get_blend (folder, "a.plist"), !=, TB_BLEND_PREMULTIPLIED);
  export(folder, "a.plist", "--alpha=premultiply", "'a&b.plist'");
  tb_test_sheet_assert_has (folder, "a&b.plist", "a&amp;b.png</string><key>premultiplyAlpha</key><true/>");
  export(folder, "'a&b.plist'", "--alpha=spread --blend=straight", "back.plist");
  tb_test_sheet_assert_has (folder, "back.plist", "<key>premultiplyAlpha</key><false/>");
}

static void
test_font_pages_keep_one_size (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  tb_test_sheet_write (folder, "a.fnt",
                       FONT ("scaleW=4 scaleH=2") "page id=1 file=two.png\nchar x=0 y=0 width=1 height=1\n"
                                                  "char x=0 y=0 width=4 height=2 page=1\n");
  export(folder, "a.fnt", "--gutter=1", "'my font.fnt'");
  tb_test_sheet_assert_has (folder, "my font.fnt", "file='my font-2.png'");

  g_autoptr (TbSource) source =
      tb_source_load (tb_test_folder_get_path (folder, "my font.fnt"), NULL, NULL, NULL, NULL);
  const TbImage *first = source->asset->materials[0]->image;
  const TbImage *second = source->asset->materials[1]->image;
  g_autofree char *size = g_strdup_printf ("scaleW=%d scaleH=%d", second->width, second->height);

  g_assert_true (first->width == second->width && first->height == second->height);
  tb_test_sheet_assert_has (folder, "my font.fnt", size);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/packed-sheets/pictures", test_pictures);
  g_test_add_func ("/packed-sheets/refusals", test_refusals);
  g_test_add_func ("/packed-sheets/every-page", test_every_page);
  g_test_add_func ("/packed-sheets/glyphs-do-not-join", test_glyphs_do_not_join);
  g_test_add_func ("/packed-sheets/cocos-alpha", test_cocos_alpha);
  g_test_add_func ("/packed-sheets/font-pages-keep-one-size", test_font_pages_keep_one_size);
  return tb_test_run ();
}
