/* Descriptions and scene files as people have them: with names that have gone stale, in old forms, and
 * referring to files that are never drawn. */
#include "io/tb-scene-file.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"

#define SET(image) "<tileset tilewidth='2' tileheight='2'><image source='" image "'/></tileset>"
#define LAYER(ids) "<layer width='2' height='1'><data encoding='csv'>" ids "</data></layer>"
#define MAP(rest) "<map width='2' height='1' tilewidth='2' tileheight='2'>" rest "</map>"
#define FRAMES(meta)                                                                                         \
  "{ 'frames': { 'f': { 'frame': { 'x': 0, 'y': 0, 'w': 2, 'h': 2 } } }, 'meta': { " meta " } }"
#define SCENE(image) "[Texelbench]\nversion=1\nimage=" image "\n"

static void
copy_sheet (TbTestFolder *folder, const char *name)
{
  g_autoptr (GBytes) png = tb_test_folder_read (folder, "sheet.png");

  g_assert_true (g_file_set_contents (tb_test_folder_get_path (folder, name), g_bytes_get_data (png, NULL),
                                      (gssize) g_bytes_get_size (png), NULL));
}

static TbSource *
load (TbTestFolder *folder, const char *name, const char *text, GError **error)
{
  const char *path = tb_test_sheet_write (folder, name, text);
  g_auto (TbDocument) document = { NULL };

  if (!tb_scene_file_has_suffix (name))
    return tb_source_load (path, NULL, NULL, NULL, error);
  tb_scene_file_load (&document, path, NULL, NULL, NULL, error);
  return g_steal_pointer (&document.source);
}

static void
test_stale_names (void)
{
  /* clang-format off */
  static const struct { const char *name, *text, *opened, *note; } cases[] = {
    { "a.tsx", SET ("sheet.png"), "/sheet.png" },
    { "a.tsx", SET ("Sheet.PNG"), "/sheet.png", "“Sheet.PNG”, so “sheet.png”" },
    { "a.tsx", SET ("ART\\\xc3\x84.png"), "/Art/a\xcc\x88.png", "“ART/" },
    { "a.tmx", MAP ("<tileset firstgid='1' source='art/Set.tsx'/>" LAYER ("1,2")), "/sheet.png", "“Art/set.tsx”" },
    { "hero.json", FRAMES ("'image': 'old.png'"), "/hero.png", "“old.png”, so “hero.png”" },
    { "hero.png.json", FRAMES ("'image': 'old.png'"), "/hero.png", "“hero.png”" },
    { "hero.json", FRAMES ("'image': 'C:\\\\Users\\\\me\\\\sheet.png'"), "/sheet.png", "“sheet.png”" },
    { "hero.atlas", "old.png\nr\nbounds:0,0,2,2\n", "/hero.png", "“hero.png”" },
    { "a.atlas", "sheet.png\nsize:8,4\nr\nbounds:0,0,2,2\n", "/sheet.png", "declared as 8×4, and measures 4×2" },
    { "a.texscene", "[Texelbench]\rversion=1\rimage=sheet.png\r", "/sheet.png" },
    { "a.texscene", SCENE ("SHEET.png"), "/sheet.png", "“SHEET.png”" },
    { "a.texscene", SCENE (".\\tiles.png"), "/tiles.png" },
    { "a.texscene", SCENE ("Art\\\\..\\\\tiles.png"), "/tiles.png" },
    { "a.texscene", SCENE ("./back\\\\slash.png"), "/back\\slash.png" },
  };
  /* clang-format on */
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  copy_sheet (folder, "Art/a\xcc\x88.png");
  copy_sheet (folder, "hero.png");
  copy_sheet (folder, "tiles.png");
  copy_sheet (folder, "back\\slash.png");
  tb_test_sheet_write (folder, "Art/set.tsx", SET ("../sheet.png"));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TbSource) source = load (folder, cases[i].name, cases[i].text, &error);

      g_assert_no_error (error);
      g_assert_true (g_str_has_suffix (source->files ? source->files[0] : source->location, cases[i].opened));
      g_assert_cmpuint (source->notes->len, ==, cases[i].note != NULL);
      if (cases[i].note && !strstr (source->notes->pdata[0], cases[i].note))
        g_test_fail_printf ("\"%s\" lacks \"%s\"", (const char *) source->notes->pdata[0], cases[i].note);
    }
}

static void
test_doubtful_names (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  copy_sheet (folder, "SHEET.png");
  copy_sheet (folder, "a.png");
  copy_sheet (folder, "a.webp");
  tb_test_sheet_write (folder, "a.tsx", SET ("Sheet.png"));
  tb_test_cli_assert_fails (folder, "probe a.tsx --at=0,0", "“SHEET.png” or “sheet.png”");
  tb_test_sheet_write (folder, "a.texscene", SCENE ("Sheet.png"));
  tb_test_cli_assert_fails (folder, "probe a.texscene --at=0,0", "“SHEET.png” or “sheet.png”");
  tb_test_sheet_write (folder, "a.json", FRAMES ("'image': 'old.png'"));
  tb_test_cli_assert_fails (folder, "probe a.json --at=0,0", "“a.png” or “a.webp”");

  /* An image with a map's name is a picture of the map. */
  tb_test_sheet_write (folder, "a.tmx",
                       MAP ("<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='old.png'/>"
                            "</tileset>" LAYER ("1,2")));
  tb_test_cli_assert_fails (folder, "probe a.tmx --at=0,0", "No such file");
}

static void
test_utf16 (void)
{
  static const char *const encodings[] = { "UTF-16", "UTF-16LE", "UTF-16BE" };
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      gsize size = 0;
      g_autofree char *text = g_convert ("{ \"frames\": {} }", -1, encodings[i], "UTF-8", NULL, &size, NULL);

      g_assert_true (
          g_file_set_contents (tb_test_folder_get_path (folder, "a.json"), text, (gssize) size, NULL));
      tb_test_cli_assert_fails (folder, "probe a.json --at=0,0", "not UTF-8");
    }
}

/* Tile 0 starts its animation with tile 1. */
static void
test_old_json (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "t.json",
                       "{ 'image': 'sheet.png', 'tilewidth': 2, 'tileheight': 2, "
                       "'tiles': { '0': { 'animation': [{ 'duration': 100, 'tileid': 1 }] } } }");
  tb_test_sheet_write (folder, "a.tmx", MAP ("<tileset firstgid='1' source='t.json'/>" LAYER ("1,2")));
  tb_test_sheet_assert (folder, "a.tmx", "efef/ghgh");
}

static void
assert_files (TbTestFolder *folder, const char *name, const char *text, const char *expected)
{
  g_autoptr (TbSource) source = load (folder, name, text, NULL);
  g_auto (GStrv) names = g_strsplit (expected, " ", -1);

  g_assert_true (g_str_has_suffix (source->files[0], names[0]));
  for (char **one = names; *one; one++)
    if (!g_strv_contains ((const char *const *) source->files, tb_test_folder_get_path (folder, *one)))
      g_test_fail_printf ("%s does not list %s", name, *one);
  g_assert_cmpuint (g_strv_length (source->files), ==, g_strv_length (names));
}

static void
test_references (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  tb_test_sheet_write (folder, "t.tsx", SET ("sheet.png"));
  tb_test_sheet_write (folder, "in/props.tsx",
                       "<tileset><tile id='0'><image source='cup.png'/></tile></tileset>");
  tb_test_sheet_write (folder, "door.tx", "<template><tileset firstgid='1' source='old.json'/></template>");
  tb_test_sheet_write (
      folder, "old.json",
      "{ 'tilewidth': 2, 'tiles': { '3': { 'image': 'door.png' } }, "
      "'properties': { 'a': 'hum.ogg', 'b': 'text' }, 'propertytypes': { 'a': 'file', 'b': 'string' }, "
      "'tileproperties': { '3': { 'to': 'a.tmx', 'c': 'creak.ogg' } }, "
      "'tilepropertytypes': { '3': { 'to': 'file', 'c': 'file' } } }");
  assert_files (
      folder, "a.tmx",
      MAP ("<properties><property name='p' type='file' value='song.ogg'/></properties>"
           "<tileset firstgid='1' source='t.tsx'/><tileset firstgid='9' source='IN/props.tsx'/>"
           "<group visible='0'><imagelayer><image source='sky.png'/></imagelayer></group>"
           "<objectgroup><object id='1' template='door.tx'/></objectgroup>" LAYER ("1,2")),
      "sheet.png song.ogg t.tsx in/props.tsx in/cup.png sky.png door.tx old.json door.png hum.ogg creak.ogg");

  copy_sheet (folder, "b.png");
  tb_test_sheet_write (folder, "b.json", FRAMES ("'image': 'b.png', 'related_multi_packs': ['a.json']"));
  assert_files (folder, "a.json",
                FRAMES ("'image': 'sheet.png', 'normalMap': 'n.png', 'related_multi_packs': ['b.json']"),
                "sheet.png n.png b.json b.png");
  copy_sheet (folder, "two.png");
  assert_files (folder, "a.atlas", "sheet.png\nr\nbounds:0,0,2,2\n\ntwo.png\ns\nbounds:0,0,2,2\n",
                "sheet.png two.png");
}

/* The sheet's 4 columns of single texels were once `declared`. Its d is clear. */
static void
write_stale_map (TbTestFolder *folder, const char *declared, int width)
{
  g_autofree char *map = g_strdup_printf (
      "<map width='2' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' "
      "tilewidth='1' tileheight='1' %s>"
      "<image source='sheet.png' trans='64c800' width='%d' height='2'/></tileset>" LAYER ("2,6") "</map>",
      declared, width);

  tb_test_sheet_write (folder, "a.tmx", map);
}

static gboolean
has_mismatch (TbTestFolder *folder, const char *name)
{
  g_autoptr (TbSource) source =
      tb_source_load (tb_test_folder_get_path (folder, name), NULL, NULL, NULL, NULL);

  return source->material->regions->stale_columns > 0;
}

static void
test_stale_columns (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_sheet_new_folder ();

  write_stale_map (folder, "columns='4'", 4);
  g_assert_false (has_mismatch (folder, "a.tmx"));
  write_stale_map (folder, "", 3);
  g_assert_true (has_mismatch (folder, "a.tmx"));

  /* Tile 5 is d in rows of four, as Tiled cuts them, and g in rows of three. */
  write_stale_map (folder, "columns='3'", 4);
  tb_test_sheet_assert (folder, "a.tmx", "b.");

  g_autofree char *report = tb_test_cli_run (folder, "diagnose a.tmx --json", 1);
  g_assert_nonnull (strstr (report, "grid-mismatch"));
  g_assert_nonnull (strstr (report, "declares 3 columns and its image has 4"));

  tb_test_cli_assert_fails (folder, "export a.tmx --as=atlas --gutter=1 -o b.tmx", "declares 3 columns");
  g_free (tb_test_cli_run (folder, "export a.tmx --as=atlas --gutter=1 --cell=auto -o b.tmx", 0));
  tb_test_sheet_assert (folder, "b.tmx", "bg");
  g_assert_false (has_mismatch (folder, "b.tmx"));

  write_stale_map (folder, "columns='5'", 4);
  g_autofree char *shrunk = tb_test_cli_run (folder, "diagnose a.tmx --json", 1);
  g_assert_nonnull (strstr (shrunk, "grid-mismatch"));
  tb_test_cli_assert_fails (folder, "export a.tmx --as=atlas --gutter=1 --cell=auto -o c.tmx", "has fewer");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/description-files/stale-names", test_stale_names);
  g_test_add_func ("/description-files/doubtful-names", test_doubtful_names);
  g_test_add_func ("/description-files/utf16", test_utf16);
  g_test_add_func ("/description-files/old-json", test_old_json);
  g_test_add_func ("/description-files/references", test_references);
  g_test_add_func ("/description-files/stale-columns", test_stale_columns);
  return tb_test_run ();
}
