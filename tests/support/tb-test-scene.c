#include "support/tb-test-scene.h"

#include <math.h>

#include "layout/tb-layout.h"
#include "scene/tb-key.h"

static TbAsset *lent;

TbAsset *
tb_test_get_asset (TbImage *image)
{
  if (!lent || tb_asset_get_image (lent) != image)
    {
      g_clear_pointer (&lent, tb_asset_unref);
      lent = tb_asset_new_for_image (image);
    }
  return lent;
}

TbImage *
tb_test_lend_asset (TbAsset *asset)
{
  g_autoptr (TbAsset) before = lent;

  lent = asset ? tb_asset_ref (asset) : NULL;
  return asset ? tb_asset_get_image (asset) : NULL;
}

TbImage *
tb_test_lend_image (const TbSource *source)
{
  return tb_test_lend_asset (source ? source->asset : NULL);
}

TbImage *
tb_test_image_new (int width, int height, const TbRgba *texels)
{
  TbImage *image = tb_image_new (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      tb_image_get_row (image, y)[x] = texels[y * width + x];
  return image;
}

TbImage *
tb_test_image_new_noise (int width, int height, gboolean has_alpha, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  TbImage *image = tb_image_new (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      tb_image_get_row (image, y)[x] = g_rand_int (rand) | (has_alpha ? 0 : TB_RGBA (0, 0, 0, 255));
  return image;
}

static gboolean
is_one_in (GRand *rand, int n)
{
  return g_rand_int_range (rand, 0, n) == 0;
}

static int
pick_side (GRand *rand)
{
  if (is_one_in (rand, 6))
    return 1;
  return is_one_in (rand, 3) ? 1 << g_rand_int_range (rand, 1, 8) : g_rand_int_range (rand, 2, 130);
}

TbImage *
tb_test_image_new_random (GRand *rand)
{
  int width = pick_side (rand);
  int height = is_one_in (rand, 5) ? width : pick_side (rand);
  gboolean has_alpha = g_rand_boolean (rand);

  return tb_test_image_new_noise (width, height, has_alpha, g_rand_int (rand));
}

int
tb_test_image_distance (const TbImage *a, const TbImage *b)
{
  int largest = 0;

  g_assert_cmpint (a->width, ==, b->width);
  g_assert_cmpint (a->height, ==, b->height);
  for (int y = 0; y < a->height; y++)
    for (int x = 0; x < a->width; x++)
      {
        int distance = tb_rgba_distance (tb_image_get_row (a, y)[x], tb_image_get_row (b, y)[x]);
        largest = MAX (largest, distance);
      }
  return largest;
}

TbScene
tb_test_scene (const char *format, ...)
{
  va_list arguments;
  TbScene scene;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autoptr (GError) error = NULL;
  tb_scene_init (&scene);
  tb_scene_set_all (&scene, text, &error);
  g_assert_no_error (error);
  return scene;
}

/* How a key is drawn. One that is not listed changes in half of the scenes, over its slider's range. */
typedef struct
{
  const char *name;
  int one_in;
  double range[2];
} Odds;

static Odds
get_odds (const TbKey *key)
{
  static const Odds exceptions[] = {
    /* Small frames, and tiles that cut small images. */
    { "size", 1, { 1, 70 } },
    { "tile-size", 1, { 1, 64 } },
    { "overlap", 2, { 0, 9 } },
    { "cell", 1, { 1, 24 } },
    { "margin", 3, { 0, 3 } },
    { "spacing", 3, { 0, 3 } },
    { "gutter", 2, { 0, 4 } },
    { "inset", 4, { 0, 1 } },
    { "zoom", 2, { 1.0 / 8, 32 } },
    { "tilt", 2, { -89, 89 } },
    /* These would often leave nothing to see, or one flat level. */
    { "pan", 4, { -8, 8 } },
    { "min-lod", 6, { -1, 4 } },
    { "max-lod", 6, { -1, 6 } },
    { "base-level", 6, { 0, 4 } },
    { "max-level", 6, { 0, 6 } },
    { "mip-count", 8, { 1, 8 } },
    { "profile", 4 },
    /* Most scenes should take the paths that most people do. */
    { "anisotropy", 4, { 1, 16 } },
    { "corners", 4, { -2, 3 } },
    { "mip-fade", 4, { 0, 1 } },
    { "msaa", 4 },
    { "shader-wrap", 4 },
    { "uv-precision", 4 },
    { "snap", 4 },
    { "fov", 2, { 20, 150 } },
    /* Only the driver knows what its own levels hold. */
    { "mip-filter", 2, { 0, TB_MIP_FILTER_DRIVER - 1 } },
    { "format", 1, { 0, TB_FORMAT_BC1 - 1 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (exceptions); i++)
    if (g_str_equal (exceptions[i].name, key->name))
      return exceptions[i];
  return (Odds){ key->name, key->type == TB_KEY_CHOICE ? 1 : 2, { key->usual[0], key->usual[1] } };
}

/* Round numbers are the ones that people type, and the ones that make ties. */
static double
pick_real (GRand *rand, const TbKey *key, const double range[2], gboolean is_round)
{
  if (key->flags & TB_KEY_LOGARITHMIC)
    {
      double exponent = g_rand_double_range (rand, log2 (range[0]), log2 (range[1]));
      return exp2 (is_round ? round (exponent) : exponent);
    }

  double number = g_rand_double_range (rand, range[0], range[1]);
  return is_round ? round (number * 4) / 4 : number;
}

static double
pick_number (GRand *rand, const TbKey *key, const double range[2], gboolean is_round)
{
  int n_choices = 0;

  switch (key->type)
    {
    case TB_KEY_CHOICE:
      while (key->choices[n_choices].name)
        n_choices++;
      return g_rand_int_range (rand, 0, range[1] > 0 ? (int) range[1] + 1 : n_choices);
    case TB_KEY_FLAG:
      return g_rand_boolean (rand);
    case TB_KEY_INT:
      return g_rand_int_range (rand, (int) range[0], (int) range[1] + 1);
    case TB_KEY_REAL:
      return pick_real (rand, key, range, is_round);
    case TB_KEY_COLOR:
      return g_rand_int (rand);
    }
  g_assert_not_reached ();
}

TbScene
tb_test_scene_random (GRand *rand, TbImage *image)
{
  gboolean is_round = is_one_in (rand, 4);
  TbScene scene;

  do
    {
      tb_scene_init (&scene);
      for (const TbKey *key = tb_keys; key->name; key++)
        {
          Odds odds = get_odds (key);

          /* A shorthand comes last, so that in some scenes both axes agree. */
          if (!(key->flags & TB_KEY_BOTH_AXES) && is_one_in (rand, odds.one_in))
            for (int i = 0; i < tb_key_get_count (key); i++)
              tb_key_set_number (key, &scene, i, pick_number (rand, key, odds.range, is_round));
        }
      for (const TbKey *key = tb_keys; key->name; key++)
        if (key->flags & TB_KEY_BOTH_AXES && is_one_in (rand, 2))
          tb_key_set_number (key, &scene, 0, tb_key_get_number (key, &scene, 0));
    }
  while (!tb_scene_validate (&scene, tb_test_get_asset (image), NULL));
  return scene;
}

char *
tb_test_scene_describe (const TbScene *scene)
{
  GString *text = g_string_new (NULL);
  TbScene initial;

  tb_scene_init (&initial);
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && !tb_key_equal (key, scene, &initial))
      {
        g_autofree char *value = tb_key_dup_value (key, scene);
        g_string_append_printf (text, "%s%s=%s", text->len ? " " : "", key->name, value);
      }
  return g_string_free (text, FALSE);
}

int
tb_test_count_cases (int quick)
{
#ifdef __SANITIZE_ADDRESS__
  quick = (quick + 3) / 4;
#endif
  return g_test_thorough () ? 50 * quick : quick;
}
