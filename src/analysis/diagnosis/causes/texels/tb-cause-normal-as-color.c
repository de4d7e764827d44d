/* A normal map or a distance field that is decoded or averaged as colour is. */
#include "analysis/diagnosis/tb-cause-class.h"
#include "analysis/diagnosis/tb-data-texture.h"
#include "image/tb-srgb.h"

static void
remove_color_handling (TbTrialRenderer *renderer, TbScene *scene)
{
  const TbImage *image = tb_trial_renderer_get_image (renderer);
  gboolean is_srgb = scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
  gboolean averages_light = tb_scene_mips_in_light (scene) && tb_experiment_may_read_levels (renderer, scene);

  if ((!is_srgb && !averages_light) || tb_data_texture_detect (image) == TB_DATA_NONE)
    return;

  if (is_srgb)
    scene->recipe.format = TB_FORMAT_RGBA8;
  if (scene->recipe.mip_space == TB_MIP_SPACE_LINEAR)
    scene->recipe.mip_space = TB_MIP_SPACE_ENCODED;
}

/* A frame encodes again what an sRGB texture decodes, and so hides the error. A shader gets the decoded
 * value.
 */
static TbErrorStats
measure (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without)
{
  TbScene bare = *without;
  TbErrorStats stats = { 0 };

  if (scene->recipe.format != TB_FORMAT_SRGB8_ALPHA8)
    return tb_experiment_measure_change (renderer, scene, without);

  tb_scene_set (&bare, "background", "#000000", NULL);

  g_autoptr (TbImage) frame = tb_trial_renderer_new_frame (renderer, &bare, TB_PICTURE_REFERENCE);
  const float *light_of_code = tb_srgb_get ()->light_of_code;
  for (int y = 0; frame && y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      {
        int error = 0;

        for (int c = 0; c < 3; c++)
          {
            int code = tb_rgba_channel (tb_image_get_row (frame, y)[x], c);

            error = MAX (error, code - (int) (light_of_code[code] + 0.5F));
          }
        tb_error_stats_add (&stats, frame, x, y, error);
      }
  return stats;
}

static char *
dup_sentence (const TbDrawList *list, const TbScene *cured)
{
  if (tb_data_texture_detect (tb_asset_get_image (list->layout.asset)) != TB_DATA_DISTANCES)
    return NULL;
  return g_strdup (
      _ ("The image is a distance field, and reading its codes as sRGB colour moves its outlines."));
}

const TbCauseClass tb_cause_normal_as_color = {
  .name = "normal-as-color",
  .title = N_ ("Data read as colour"),
  .sentence = N_ ("The image is a normal map, and reading its codes as sRGB colour tilts every normal."),
  .dup_sentence = dup_sentence,
  .remove = remove_color_handling,
  .measure = measure,
  .stays = TRUE,
  .cure = tb_cure_try_removal,
  .cures = { { .is_main = TRUE } },
  .exhibit = { .rank = 16,
               .title = N_ ("Light from the wrong side"),
               .description =
                   N_ ("A normal map is loaded as sRGB colour, so even flat ground leans one way."),
               .sample = "studs",
               .keys = "format=srgb8-alpha8 zoom=2" },
};
