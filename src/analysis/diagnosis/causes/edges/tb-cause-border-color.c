/* A wrap mode that blends the border colour into a texture's edge. */
#include "analysis/diagnosis/tb-cause-class.h"

static void
remove_border (TbTrialRenderer *renderer, TbScene *scene)
{
  for (int axis = 0; axis < 2 && !tb_scene_has_rings (scene); axis++)
    if (tb_wrap_reads_border (scene->sampler.wrap[axis]))
      {
        /* A quad that reaches well past the texture is meant to show the border. */
        if (!tb_experiment_is_repeated (renderer, scene, axis))
          scene->sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
        else if (tb_scene_has_trait (scene, TB_TRAIT_REPEATS) || scene->shader_wrap != TB_SHADER_WRAP_OFF)
          scene->sampler.wrap[axis] = TB_WRAP_REPEAT;
      }
}

static gboolean
cure_border (const TbCureSearch *search)
{
  TbScene clamped = *search->scene;

  for (int axis = 0; axis < 2; axis++)
    if (tb_wrap_reads_border (clamped.sampler.wrap[axis]))
      clamped.sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;

  /* A grid repeats instead, where clamping would only trade one line for another. */
  return (tb_scene_has_trait (&clamped, TB_TRAIT_REPEATS)
          && search->is_cured (search->renderer, &clamped, TB_CAUSE_MISSING_OVERLAP)
          && tb_cure_try_scene (search, clamped))
         || tb_cure_try_removal (search);
}

const TbCauseClass tb_cause_border_color = {
  .name = "border-color",
  .title = N_ ("Border colour bleeds"),
  .sentence = N_ ("Each edge blends with the border colour."),
  .remove = remove_border,
  .measure = tb_experiment_measure_wrap,
  .cure = cure_border,
  .cures = { { .is_main = TRUE }, { .search = tb_cure_try_nearest } },
  .exhibit = { .rank = 8,
               .title = N_ ("A dark grid"),
               .description = N_ ("Legacy GL_CLAMP blends the border colour into the edge of every tile."),
               .sample = "terrain",
               .keys = "tile-size=32 wrap=clamp border-color=#000000ff zoom=4" },
};
