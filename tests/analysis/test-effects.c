/* Every control changes the picture, or says why not and offers a view where it does. The judge is the
 * reference's picture, drawn at each value that the control offers. */
#include <math.h>

#include "analysis/effects/tb-effect.h"
#include "support/tb-test-draw.h"

#define FRAME "size=48x40 cutoff=0.7 "

/* Rounding may move a code or so where nothing has changed. */
#define NOISE_CODES 1

/* A slight effect stays under so many codes in all but this share of the pixels. */
#define SLIGHT_CODES 32
#define SLIGHT_SHARE 0.125

typedef enum
{
  OPAQUE,
  TRANSLUCENT,
  ODD,    /* its sides are not powers of two */
  FRAMES, /* a map of frames, which a file would give */
} Image;

static const struct
{
  const char *name;
  Image image;
  const char *settings;
} views[] = {
  { "minified", OPAQUE, "" },
  { "magnified", OPAQUE, "zoom=5" },
  { "far-magnified", OPAQUE, "zoom=40 mag-filter=nearest" },
  { "texel-to-pixel", OPAQUE, "zoom=1" },
  { "no-mipmaps", OPAQUE, "zoom=0.3 min-filter=linear wrap=clamp-to-border" },
  { "one-level", OPAQUE, "zoom=0.3 max-level=0 msaa=4" },
  { "floor", OPAQUE, "uv=-2,-2,3,3 zoom=1.5 tilt=60 rotate=20 wrap=repeat mip-filter=point" },
  { "repeated-nearest", OPAQUE, "uv=-1,-1,2,2 wrap=repeat min-filter=nearest mag-filter=nearest" },
  { "away", OPAQUE, "zoom=1 pan=70,0" },
  { "incomplete", OPAQUE, "zoom=0.3 mip-count=2" },
  { "solid", TRANSLUCENT, "zoom=0.3 solid-levels=true" },
  { "cutout", TRANSLUCENT, "zoom=0.3 blend=cutout cutoff=0.47 mip-filter=kaiser" },
  { "opaque-cutout", OPAQUE, "zoom=3 blend=cutout msaa=4 wrap=clamp mip-filter=lanczos" },
  { "alpha-dropped", TRANSLUCENT, "zoom=0.3 format=rgb565" },
  { "odd", ODD, "zoom=3 min-filter=linear" },
  { "odd-es2", ODD, "profile=es2" },
  { "grid", OPAQUE, "layout=grid" },
  { "grid-close", OPAQUE, "layout=grid zoom=4" },
  { "grid-close-even", OPAQUE, "layout=grid zoom=4 pan=64,64" },
  { "split", OPAQUE, "layout=split tile-size=16 zoom=0.3" },
  { "split-nearest", OPAQUE, "layout=split tile-size=16 zoom=3 mag-filter=nearest" },
  { "split-overlap", OPAQUE, "layout=split tile-size=16 overlap=2 zoom=3" },
  { "split-borders", OPAQUE, "layout=split tile-size=16 tile-border=true zoom=3" },
  { "one-tile", OPAQUE, "layout=split tile-size=64 zoom=3" },
  { "atlas", OPAQUE, "layout=atlas cell=16x16 zoom=0.3" },
  { "atlas-gutter", OPAQUE, "layout=atlas cell=16x16 gutter=1 zoom=3" },
  { "atlas-nearest", TRANSLUCENT, "layout=atlas cell=16x16 zoom=3 mag-filter=nearest" },
  { "frames", FRAMES, "layout=atlas zoom=3 pan=20,0" },
  { "frames-far", FRAMES, "layout=atlas zoom=0.7 size=128x40" },
  { "cube", OPAQUE, "layout=cube rotate=30" },
  { "cube-close", OPAQUE, "layout=cube fov=20 cube-seamless=false" },
};

static TbAsset *
new_asset (Image kind)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (kind == ODD ? 60 : 64, 64, kind == TRANSLUCENT, 7);
  TbAsset *asset = tb_asset_new_for_image (image);

  if (kind != FRAMES)
    return asset;

  asset->materials[0]->regions = tb_regions_new ();
  for (int i = 0; i < 2; i++)
    {
      TbFace face = { tb_regions_add_frame (asset->materials[0]->regions,
                                            (TbRectangle){ 4 + 20 * i, 4, 20, 9 }, "a"),
                      .x = 40 * (1 - i), .width = 20, .height = 9, .opacity = 1 };

      g_array_append_val (asset->faces, face);
    }
  asset->extent[0] = 60;
  asset->extent[1] = 9;
  return asset;
}

/* NULL for a scene that is not valid. */
static TbDrawList *
new_list (TbAsset *asset, const TbScene *scene)
{
  return tb_runtime_new_draw_list (tb_test_get_runtime (), asset, scene, NULL, NULL);
}

/* What the key's control offers, with sliders at a few places. FALSE past the last. */
static gboolean
set_value (const TbDrawList *list, const TbKey *key, int index, TbScene *scene)
{
  static const double places[] = { 0, 0.3, 1 };

  if (key->type == TB_KEY_CHOICE || key->type == TB_KEY_FLAG)
    {
      if (key->type == TB_KEY_CHOICE ? !key->choices[index].name : index > 1)
        return FALSE;
      tb_key_set_number (key, scene, 0, index);
      return TRUE;
    }
  if (index == G_N_ELEMENTS (places))
    return FALSE;

  double along = places[index];
  double number = key->flags & TB_KEY_LOGARITHMIC ? key->usual[0] * pow (key->usual[1] / key->usual[0], along)
                                                  : key->usual[0] + along * (key->usual[1] - key->usual[0]);

  /* These two sliders are made for larger images. */
  if (g_str_equal (key->name, "tile-size"))
    number = 12 + 16 * index;
  if (g_str_equal (key->name, "max-size"))
    number = list->layout.texture_size[0] * (0.6 + 0.19 * index);
  if (key->type == TB_KEY_COLOR)
    number =
        (const TbRgba[]){ TB_RGBA (255, 0, 0, 255), TB_RGBA (0, 255, 0, 255), TB_RGBA (0, 0, 0, 0) }[index];
  for (int i = 0; i < tb_key_get_count (key); i++)
    tb_key_set_number (key, scene, i, key->count > 2 ? number * (i % 3 - 0.5) : number);
  return TRUE;
}

static double
get_changed_share (const TbImage *a, const TbImage *b, int codes)
{
  int count = 0;

  if (a->width != b->width || a->height != b->height)
    return 1;
  for (int y = 0; y < a->height; y++)
    for (int x = 0; x < a->width; x++)
      count += tb_rgba_distance (tb_image_get_row (a, y)[x], tb_image_get_row (b, y)[x]) > codes;
  return (double) count / (a->width * a->height);
}

/* Whether some value changes more than a share of the pixels by more than so many codes. */
static gboolean
changes_picture (TbAsset *asset, const TbScene *scene, const TbKey *key, int codes, double share)
{
  g_autoptr (TbDrawList) list = new_list (asset, scene);
  g_autoptr (TbImage) before = tb_runtime_draw_reference (list, NULL);
  TbScene other = *scene;

  for (int i = 0; set_value (list, key, i, &other); i++)
    {
      g_autoptr (TbDrawList) changed = new_list (asset, &other);
      g_autoptr (TbImage) after = changed ? tb_runtime_draw_reference (changed, NULL) : NULL;

      if (after && get_changed_share (before, after, codes) > share)
        return TRUE;
    }
  return FALSE;
}

/* The last that was asked for. */
static TbSource *sample;

static TbAsset *
get_sample (const char *name)
{
  g_autofree char *location = g_strconcat (TB_SAMPLE_PREFIX, name, NULL);

  if (!sample || !g_str_equal (sample->location, location))
    {
      g_clear_pointer (&sample, tb_source_unref);
      sample = tb_source_load (location, NULL, NULL, NULL, NULL);
    }
  g_assert_nonnull (sample);
  return sample->asset;
}

/* What is wrong, or NULL. */
static const char *
check_key (TbAsset *asset, const TbScene *scene, const TbSurvey *survey, const TbKey *key)
{
  TbEffect effect = tb_effect_judge (survey, key);

  if (!effect.reason)
    return changes_picture (asset, scene, key, NOISE_CODES, 0) ? NULL : "does nothing, and gives no reason";
  if (changes_picture (asset, scene, key, effect.is_slight ? SLIGHT_CODES : NOISE_CODES,
                       effect.is_slight ? SLIGHT_SHARE : 0))
    return "changes the picture in spite of its reason";

  TbAsset *shown = effect.sample ? get_sample (effect.sample) : asset;
  TbScene set_up = tb_effect_set_up (survey, key, scene);
  g_autoptr (TbDrawList) list = new_list (shown, &set_up);
  if (!list || !tb_key_applies (key, &set_up) || !tb_key_equal (key, scene, &set_up))
    return "is lost in the view that it offers";

  g_autoptr (TbSurvey) after = tb_survey_new (list);
  /* With nothing in view, nothing was known of the image either. */
  if (survey->list->n_patches == 0 && list->n_patches > 0 && tb_effect_judge (after, key).sample)
    return NULL;
  if (tb_effect_judge (after, key).reason)
    return "still has a reason in the view that it offers";
  return changes_picture (shown, &set_up, key, NOISE_CODES, 0) ? NULL
                                                               : "does nothing in the view that it offers";
}

static void
test_view (gconstpointer data)
{
  int index = GPOINTER_TO_INT (data);
  g_autoptr (TbAsset) asset = new_asset (views[index].image);
  TbScene scene = tb_test_scene (FRAME "%s", views[index].settings);
  g_autoptr (TbDrawList) list = new_list (asset, &scene);
  g_autoptr (TbSurvey) survey = tb_survey_new (list);

  for (const TbKey *key = tb_keys; key->name; key++)
    {
      const char *fault = tb_key_has_control (key) && tb_key_applies (key, &scene)
                              ? check_key (asset, &scene, survey, key)
                              : NULL;

      if (fault)
        {
          g_test_message ("%s %s (%s)", key->name, fault, tb_effect_judge (survey, key).reason ?: "");
          g_test_fail ();
        }
    }
}

static void
test_every_key_has_a_rule (void)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!tb_effect_has_rule (key))
      g_test_fail_printf ("%s has no rule in tb-effect.c", key->name);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/effects/rules", test_every_key_has_a_rule);
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autofree char *path = g_strconcat ("/effects/view/", views[i].name, NULL);

      g_test_add_data_func (path, GINT_TO_POINTER (i), test_view);
    }

  int status = tb_test_run ();
  g_clear_pointer (&sample, tb_source_unref);
  return status;
}
