/* Random maps, drawn and exported, with Tiled's tmxrasterizer as the judge. */
#include "io/tb-output.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"
#include "support/tb-test-sheet.h"

#define N_IDS 14 /* two sheets of six tiles, and a collection of two */
#define BLOCK 4  /* the side of a patch of one colour */

/* Qt rounds each premultiplied layer to 8 bits. */
#define TOLERANCE 3

#define PICK(rand, ...)                                                                                      \
  ((const char *[]){                                                                                         \
      __VA_ARGS__ })[g_rand_int_range (rand, 0, sizeof ((const char *[]){ __VA_ARGS__ }) / sizeof (char *))]

/* Every tile has a clear patch: without one, Tiled 1.8 darkens it where a tint should fade it. */
static void
write_image (TbTestFolder *folder, const char *name, int width, int height, guint32 seed)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (width, height, FALSE, seed);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      tb_image_get_row (image, y)[x] =
          (x / BLOCK + y / BLOCK) % 4 == 3 ? 0 : tb_image_get_row (image, y - y % BLOCK)[x - x % BLOCK];
  g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, name), NULL, NULL));
}

static void
append_tile_sets (GString *map, TbTestFolder *folder, GRand *rand)
{
  int offset = g_rand_int_range (rand, -3, 4);
  g_autofree char *tall = g_strdup_printf (
      "<tileset name='tall' tilewidth='12' tileheight='20' objectalignment='%s'><tileoffset x='%d' y='%d'/>"
      "<image source='sheet.png'/><tile id='3'><animation><frame tileid='5' duration='9'/></animation></tile>"
      "</tileset>",
      PICK (rand, "unspecified", "unspecified", "topleft", "center", "right", "bottom"), offset, 2 - offset);

  tb_test_sheet_write (folder, "in/tall.tsx", tall);
  g_string_append (map, "<tileset firstgid='1' name='a' tilewidth='16' tileheight='12'>"
                        "<image source='sheet.png'/></tileset><tileset firstgid='7' source='in/tall.tsx'/>"
                        "<tileset firstgid='13' name='c' tilewidth='8' tileheight='8'>"
                        "<tile id='0'><image source='cup.png'/></tile>"
                        "<tile id='1'><image source='jug.png'/></tile></tileset>");
}

static void
append_style (GString *map, GRand *rand)
{
  g_string_append (
      map, PICK (rand, ">", ">", " opacity='0.5'>", " tintcolor='#40c0ff'>", " tintcolor='#c0ff8000'>"));
}

static void
append_tiles (GString *map, GRand *rand, const int count[2], gboolean has_hexagons, gboolean turns)
{
  g_string_append_printf (map, "<layer width='%d' height='%d'", count[0], count[1]);
  append_style (map, rand);
  g_string_append (map, "<data encoding='csv'>");
  for (int i = 0; i < count[0] * count[1]; i++)
    {
      guint32 flips = g_rand_int (rand) & (!has_hexagons ? 0xe0000000U : turns ? 0xf0000000U : 0xc0000000U);
      guint32 id = g_rand_int_range (rand, 0, N_IDS + 1);

      g_string_append_printf (map, "%s%u", i ? "," : "", id ? id | flips : 0);
    }
  g_string_append (map, "</data></layer>");
}

/* Positions are multiples of the cell's height, which any orientation projects to whole texels. */
static void
append_objects (GString *map, GRand *rand, gboolean turns)
{
  g_string_append_printf (map, "<objectgroup draworder='%s'", PICK (rand, "index", "topdown"));
  append_style (map, rand);
  for (int i = 0; i < 4; i++)
    {
      guint32 id = g_rand_int_range (rand, 1, N_IDS + 1);
      int x = 12 * g_rand_int_range (rand, 1, 4);
      int y = 12 * g_rand_int_range (rand, 1, 4);
      int rotation = turns ? g_rand_int_range (rand, -360, 360) : 90 * g_rand_int_range (rand, -1, 3);

      g_string_append_printf (map, "<object id='%d' gid='%u' x='%d' y='%d' rotation='%d' %s/>", i + 1,
                              id | (g_rand_int (rand) & 0xc0000000U), x, y, rotation,
                              turns ? "width='26' height='30'" : "");
    }
  g_string_append (map, "</objectgroup>");
}

static void
write_map (TbTestFolder *folder, int seed, gboolean turns)
{
  static const char *const orientations[] = { "orthogonal", "isometric", "staggered", "hexagonal" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) map = g_string_new (NULL);
  int count[2];

  /* Tiled 1.8 cuts half a tile off a map of one staggered row. */
  for (int axis = 0; axis < 2; axis++)
    count[axis] = g_rand_int_range (rand, 2, 7);
  g_string_append_printf (map, "<map orientation='%s' width='%d' height='%d' tilewidth='16' tileheight='12'",
                          orientations[seed % 4], count[0], count[1]);
  g_string_append_printf (map, " renderorder='%s'",
                          PICK (rand, "right-down", "right-up", "left-down", "left-up"));
  g_string_append_printf (map, " staggeraxis='%s'", PICK (rand, "x", "y"));
  g_string_append_printf (map, " staggerindex='%s'", PICK (rand, "odd", "even"));

  /* With an odd side, Tiled 1.8 lets staggered columns drift. */
  g_string_append_printf (map, " hexsidelength='%d'>", 2 * g_rand_int_range (rand, 0, 5));
  append_tile_sets (map, folder, rand);
  g_string_append_printf (map, "<imagelayer repeaty='%d'", g_rand_boolean (rand));
  append_style (map, rand);
  g_string_append (map, "<image source='jug.png'/></imagelayer><group");
  append_style (map, rand);
  append_tiles (map, rand, count, seed % 4 == 3, turns);
  append_objects (map, rand, turns);
  g_string_append (map, "</group></map>");
  tb_test_sheet_write (folder, "a.tmx", map->str);
}

/* Over black. */
static gboolean
is_alike (TbRgba ours, TbRgba theirs)
{
  for (int channel = 0; channel < 3; channel++)
    if (ABS (tb_rgba_channel (ours, channel)
             - tb_rgba_channel (theirs, channel) * tb_rgba_channel (theirs, 3) / 255.0)
        > TOLERANCE)
      return FALSE;
  return TRUE;
}

/* The pixels of ours whose colour is nowhere within `reach` in theirs. */
static int
count_strays (const TbImage *ours, const TbImage *theirs, int reach)
{
  int count = 0;

  g_assert_cmpint (ours->width, ==, theirs->width);
  g_assert_cmpint (ours->height, ==, theirs->height);
  for (int y = 0; y < ours->height; y++)
    for (int x = 0; x < ours->width; x++)
      {
        gboolean is_found = FALSE;

        for (int j = MAX (y - reach, 0); j <= MIN (y + reach, ours->height - 1); j++)
          for (int i = MAX (x - reach, 0); i <= MIN (x + reach, ours->width - 1); i++)
            is_found |= is_alike (tb_image_get_row (ours, y)[x], tb_image_get_row (theirs, j)[i]);
        count += !is_found;
      }
  return count;
}

static void
test_random_maps (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *program = g_find_program_in_path ("tmxrasterizer");

  if (!program)
    {
      g_test_skip ("Tiled is not installed");
      return;
    }

  write_image (folder, "sheet.png", 48, 24, 1);
  write_image (folder, "in/sheet.png", 36, 40, 2);
  write_image (folder, "cup.png", 8, 12, 3);
  write_image (folder, "jug.png", 20, 8, 4);
  for (int seed = 0; seed < tb_test_count_cases (16); seed++)
    {
      gboolean turns = seed / 4 % 2;

      g_test_message ("seed %d", seed);
      write_map (folder, seed, turns);

      g_autoptr (TbImage) theirs = tb_test_sheet_rasterize (tb_test_folder_get_path (folder, "a.tmx"));
      g_autoptr (TbImage) ours = tb_test_sheet_draw (folder, "a.tmx", "", tb_test_draw_reference);

      /* Qt has its own rounding along turned edges, where a sliver may show in one picture alone. */
      g_assert_cmpint (count_strays (ours, theirs, turns), <=, turns ? ours->width * ours->height / 100 : 0);
      if (turns)
        continue;

      g_free (tb_test_cli_run (folder,
                               seed / 8 % 2
                                   ? "export a.tmx --as=atlas --gutter=1 --max-size=56 -o out --force"
                                   : "export a.tmx --as=atlas --gutter=4 --power-of-two=true -o out --force",
                               0));

      g_autoptr (TbImage) exported = tb_test_sheet_rasterize (tb_test_folder_get_path (folder, "out/a.tmx"));
      g_assert_cmpint (tb_test_image_distance (theirs, exported), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tiled-rasterizer/random-maps", test_random_maps);
  return tb_test_run ();
}
