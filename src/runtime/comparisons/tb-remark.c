#include "runtime/comparisons/tb-remark.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/effects/tb-survey.h"
#include "runtime/tb-simulation.h"

/* In levels: how far the one that is read may lie from the footprint's. */
#define LEVEL_TOLERANCE 1.25

static TbRemark
judge_reading (const TbReading *reading)
{
  const TbScene *scene = reading->scene;
  double nearest = tb_reading_look_up (reading, scene, 0).level;
  double furthest = tb_reading_look_up (reading, scene, 1).level;
  double last = floor (log2 (MAX (reading->size[0], reading->size[1])));

  if (nearest > MAX (reading->log_rho[0], 0) + LEVEL_TOLERANCE)
    return (TbRemark){
      _ ("The picture is blurred: a bias or a limit has it read smaller mip levels than this view needs."),
      TB_NO_LEVEL_LIMITS, _ ("Reset bias and limits")
    };

  if (furthest + log2 (scene->sampler.anisotropy) + LEVEL_TOLERANCE < MIN (reading->log_rho[1], last))
    return tb_min_filter_get_mipmap (scene->sampler.min_filter) == TB_MIPMAP_NONE
               ? (TbRemark){ _ ("With no mip levels, pixels skip texels here, so fine detail shimmers and "
                                "makes false patterns."),
                             "min-filter=linear-mipmap-linear", _ ("Use mip levels") }
               : (TbRemark){ _ ("A bias or a limit has pixels skip texels here, so fine detail shimmers and "
                                "makes false patterns."),
                             TB_NO_LEVEL_LIMITS, _ ("Reset bias and limits") };

  if (!reading->is_opaque && scene->blend == TB_BLEND_OFF)
    return (TbRemark){ _ ("Blending is off, so clear texels replace the background."),
                       tb_scene_is_premultiplied (
                           scene, reading->list->layout.asset->materials[reading->material]->image)
                           ? "blend=premultiplied"
                           : "blend=straight",
                       _ ("Blend") };
  return (TbRemark){ NULL };
}

TbRemark
tb_remark_find (const TbResult *result)
{
  const TbLayout *layout = &result->list->layout;
  int simulation =
      result->verdicts && !result->request.against ? result->request.compare.simulation : TB_SIMULATION_NONE;
  TbRemark remark = { NULL };

  if (simulation && result->difference->max_error == 0)
    return (TbRemark){ _ ("What it does differently does not show in this view."),
                       tb_simulations[simulation].view, _ ("Show Me") };
  if (simulation)
    return remark;

  if (tb_scene_has_trait (&result->list->scene, TB_TRAIT_TILES) && layout->count[0] * layout->count[1] == 1)
    {
      int side = MAX (layout->image_size[0], layout->image_size[1]);

      return (TbRemark){ _ ("The image fits in one tile, so nothing is cut."),
                         side > 64  ? "tile-size=64 overlap=0"
                         : side > 8 ? "tile-size=8 overlap=0"
                         : side > 1 ? "tile-size=1 overlap=0"
                                    : NULL,
                         _ ("Use smaller tiles") };
    }

  g_autoptr (TbSurvey) survey = tb_survey_new (result->list);
  for (int i = 0; !remark.sentence && i < survey->n_readings && survey->readings[i].n_patches > 0; i++)
    remark = judge_reading (&survey->readings[i]);
  return remark;
}
