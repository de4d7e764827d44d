#include "samples/tb-sample.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"
#include "samples/tb-sample-private.h"

#define CHECKER_SIZE 256
#define CHECKER_SQUARE 16
#define ZONE_PLATE_SIZE 512
#define NOISE_SIZE 1024

/* Light and dark alternate, so that neighbours, across the wrap too, differ without the help of hue. */
static TbPaint
paint_texel (int i, int j, gconstpointer data)
{
  static const int colors[4][4] = {
    { 0xf6d55c, 0x1f5fa8, 0xf7b7a3, 0x146356 },
    { 0x8c2f5d, 0x9ad9ea, 0xb8480f, 0xf4f1e6 },
    { 0xa5e0b5, 0x23284f, 0xf2a93b, 0x6247aa },
    { 0x9e2a2b, 0xcfc1f2, 0x0f7087, 0xd6e685 },
  };

  return TB_PAINT (colors[3 - j][i]);
}

static TbImage *
generate_texels (void)
{
  return tb_sample_paint (4, paint_texel, NULL);
}

static TbPaint
paint_checker (int i, int j, gconstpointer data)
{
  return (i / CHECKER_SQUARE + j / CHECKER_SQUARE) % 2 ? TB_PAINT (0xffffff) : TB_PAINT (0x000000);
}

static TbImage *
generate_checker (void)
{
  return tb_sample_paint (CHECKER_SIZE, paint_checker, NULL);
}

/* The phase πr²/size grows by π a texel, the Nyquist limit, where r is half the size. */
static TbPaint
paint_zone_plate (int i, int j, gconstpointer data)
{
  double u = i + 0.5 - ZONE_PLATE_SIZE / 2.0;
  double v = j + 0.5 - ZONE_PLATE_SIZE / 2.0;
  double wave = cos (G_PI * (u * u + v * v) / ZONE_PLATE_SIZE);

  return tb_paint_shade (TB_PAINT (0xffffff), (float) (0.5 + 0.5 * wave));
}

static TbImage *
generate_zone_plate (void)
{
  return tb_sample_paint (ZONE_PLATE_SIZE, paint_zone_plate, NULL);
}

static TbPaint
paint_noise (int i, int j, gconstpointer data)
{
  int rgb = (int) (tb_sample_hash (i, j, 1) >> 8);

  return TB_PAINT (rgb);
}

static TbImage *
generate_noise (void)
{
  return tb_sample_paint (NOISE_SIZE, paint_noise, NULL);
}

const TbSample tb_samples[] = {
  { "terrain", N_ ("Terrain"), tb_sample_generate_terrain },
  { "tile-set", N_ ("Tile Set"), tb_sample_generate_tile_set },
  { "uv-grid", N_ ("UV Grid"), tb_sample_generate_uv_grid },
  { "texels", N_ ("4×4 Texels"), generate_texels },
  { "checker", N_ ("Checker"), generate_checker },
  { "zone-plate", N_ ("Zone Plate"), generate_zone_plate },
  { "noise", N_ ("Noise"), generate_noise },
  { "leaves", N_ ("Leaves"), tb_sample_generate_leaves },
  { "sky", N_ ("Sky Box"), tb_sample_generate_sky },
  { "bricks", N_ ("Bricks"), tb_sample_generate_bricks },
  { "cottage", N_ ("Cottage"), tb_sample_generate_cottage },
  { "road", N_ ("Road"), tb_sample_generate_road },
  { "duck", N_ ("Duck"), tb_sample_generate_duck, .is_special = TRUE },
  { "tree", N_ ("Tree"), tb_sample_generate_tree, .is_special = TRUE },
  { "weave", N_ ("Weave"), tb_sample_generate_weave, .is_special = TRUE },
  { "studs", N_ ("Normal Map"), tb_sample_generate_studs, .is_special = TRUE },
  { "swatches", N_ ("Swatches"), tb_sample_generate_swatches, .is_special = TRUE },
  { "spaced-sheet", N_ ("Spaced Sheet"), tb_sample_generate_spaced_sheet, .is_special = TRUE },
  { "meadow", N_ ("Meadow"), tb_sample_generate_meadow, .is_special = TRUE },
  { "sand", N_ ("Sand"), tb_sample_generate_sand, .is_special = TRUE },
  { "rimmed-sky", N_ ("Rimmed Sky Box"), tb_sample_generate_rimmed_sky, .is_special = TRUE },
  { "hexagons", N_ ("Hexagons"), tb_sample_generate_hexagons, .is_special = TRUE, tb_sample_map_hexagons },
  { NULL },
};

const TbSample *
tb_sample_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const TbSample *sample = tb_samples; sample->name; sample++)
    {
      if (g_ascii_strcasecmp (name, sample->name) == 0)
        return sample;
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", sample->name);
    }

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("There is no sample “%s”; the samples are %s"), name,
               names->str);
  return NULL;
}
