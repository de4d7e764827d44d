/* Colour under clear texels that filtering brings out, or a blend that does not suit the texels. */
#include "analysis/diagnosis/tb-cause-class.h"
#include "scene/tb-key.h"

/* Spreading must divide the error by this much. */
#define LEAST_GAIN 2

/* Premultiplied colour is never above its alpha. As sRGB codes it may be, but not where alpha is 0. */
static gboolean
may_be_premultiplied (const TbImage *image, gboolean is_srgb)
{
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        TbRgba texel = tb_image_get_row (image, y)[x];
        int alpha = tb_rgba_channel (texel, 3);

        if (tb_rgba_distance (texel & TB_RGBA (255, 255, 255, 0), 0) > alpha && !(is_srgb && alpha > 0))
          return FALSE;
      }
  return TRUE;
}

/* There are many good ways to spread colour, and they all differ a little. Premultiplied filtering lets no
 * hidden colour through, so it judges whether ours is plainly better than what the image has. */
static gboolean
is_spreading_better (TbTrialRenderer *renderer, TbScene scene, const TbDifference *change)
{
  gint64 sums[2] = { 0 };

  /* Both blends hold for every page. */
  scene.left &= ~tb_key_get_bit (tb_key_find ("blend", NULL));

  TbScene exact = scene;
  scene.blend = TB_BLEND_STRAIGHT;
  exact.recipe.alpha = TB_ALPHA_PREMULTIPLY;
  exact.blend = TB_BLEND_PREMULTIPLIED;
  for (int is_spread = 0; is_spread < 2; is_spread++)
    {
      scene.recipe.alpha = is_spread ? TB_ALPHA_SPREAD : TB_ALPHA_KEEP;

      g_autoptr (TbDifference) errors =
          tb_trial_renderer_new_change (renderer, &scene, &exact, TB_PICTURE_IDEAL);
      sums[is_spread] = tb_error_stats_measure (errors, TB_ERRORS_WHERE, change).total;
    }
  return sums[0] > LEAST_GAIN * sums[1];
}

static void
remove_fringe (TbTrialRenderer *renderer, TbScene *scene)
{
  const TbImage *image = tb_trial_renderer_get_image (renderer);
  gboolean is_premultiplied = tb_scene_is_premultiplied (scene, image);

  if (!tb_experiment_has_alpha (renderer, scene))
    return;

  if (scene->blend == TB_BLEND_STRAIGHT && is_premultiplied)
    scene->blend = TB_BLEND_PREMULTIPLIED;
  else if (scene->blend != TB_BLEND_PREMULTIPLIED)
    scene->recipe.alpha = TB_ALPHA_SPREAD;
  else if (!is_premultiplied
           && (scene->recipe.alpha == TB_ALPHA_SPREAD
               || !may_be_premultiplied (image, scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8)))
    scene->recipe.alpha = image->is_premultiplied ? TB_ALPHA_KEEP : TB_ALPHA_PREMULTIPLY;
}

static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  g_autoptr (TbDifference) change = tb_trial_renderer_new_change (renderer, scene, without, TB_PICTURE_IDEAL);
  TbErrorStats stats = tb_error_stats_measure (change, TB_ERRORS_ALL, NULL);
  gboolean has_pages = tb_layout_count_materials (scene, tb_trial_renderer_get_asset (renderer)) > 1;
  gboolean only_spreads = without->recipe.alpha == TB_ALPHA_SPREAD
                          && (!tb_scene_is_premultiplied (scene, tb_trial_renderer_get_image (renderer))
                              || (has_pages && without->blend == scene->blend));

  return stats.pixels == 0 || !only_spreads || is_spreading_better (renderer, *scene, change)
             ? stats
             : (TbErrorStats){ 0 };
}

/* The removal keeps the blend of straight texels and the texels of premultiplied ones. This goes the other
 * way. */
static gboolean
try_other_alpha (const TbCureSearch *search)
{
  const TbScene *scene = search->scene;
  gboolean is_premultiplied =
      tb_scene_is_premultiplied (scene, tb_trial_renderer_get_image (search->renderer));

  return scene->blend != TB_BLEND_CUTOUT
         && tb_cure_try_keys (search, is_premultiplied || scene->blend == TB_BLEND_PREMULTIPLIED
                                          ? "alpha=spread blend=straight"
                                          : "alpha=premultiply blend=premultiplied");
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  /* The page that has the fringe is straight, whatever the first one is. */
  if (list->scenes && cured->recipe.alpha == TB_ALPHA_SPREAD && list->scene.recipe.alpha != TB_ALPHA_SPREAD)
    return NULL;
  if (list->scene.blend == TB_BLEND_PREMULTIPLIED)
    return g_strdup (_ ("Blending expects premultiplied colour and the texture has straight colour, so edges "
                        "are too bright."));
  if (tb_scene_is_premultiplied (&list->scene, tb_asset_get_image (list->layout.asset)))
    return g_strdup (_ (
        "The texture has premultiplied colour and blending expects straight colour, so edges are too dark."));
  return NULL;
}

const TbCauseClass tb_cause_alpha_fringe = {
  .name = "alpha-fringe",
  .title = N_ ("Fringe round clear areas"),
  .sentence = N_ ("Filtering mixes the hidden colour of clear texels into the edges of what "
                  "is visible."),
  .dup_sentence = dup_sentence,
  .remove = remove_fringe,
  .measure = measure,
  .stays = TRUE,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE }, { .search = try_other_alpha } },
  .exhibit = { .rank = 4,
               .title = N_ ("A dark outline"),
               .description = N_ ("Leaves on clear black get an outline that nobody drew."),
               .sample = "leaves",
               .keys = "zoom=6 background=#e8f0d8",
               .card_keys = "zoom=8 pan=-20,0" },
};
