#include "runtime/comparisons/tb-level-comparison.h"

#include <glib/gi18n.h>
#include <math.h>

#include "runtime/tb-level-map.h"
#include "runtime/tb-simulation.h"
#include "sampler/tb-reference.h"
#include "text/tb-wording.h"

TbRgba
tb_level_comparison_get_error_color (double error)
{
  return tb_heat_style_get_color (&(TbHeatStyle){ .gain = 1, .threshold = 1, .is_signed = TRUE },
                                  (int) lround (CLAMP (error, -1, 1) * 255));
}

static gboolean
paint_level_errors (TbResult *result, GError **failure)
{
  const TbDrawList *list = result->list;
  const TbScene *scene = &list->scene;
  const float *measured = result->levels[0];
  const float *lambda = result->levels[1];
  int last =
      list->n_patches
          ? tb_texture_get_last_level (tb_texture_set_get (list->textures, list->patches[0].texture), scene)
          : 0;
  double least = 0;
  double most = 0;

  if (!(result->pictures[2] = tb_image_try_new (scene->size[0], scene->size[1], failure)))
    return FALSE;

  for (int y = 0; y < scene->size[1]; y++)
    for (int x = 0; x < scene->size[0]; x++, measured++, lambda++)
      {
        double error = isnan (*measured + *lambda)
                           ? 0
                           : *measured - MIN (MAX (*lambda, (float) scene->sampler.base_level), (float) last);

        least = MIN (least, error);
        most = MAX (most, error);
        tb_image_get_row (result->pictures[2], y)[x] = tb_level_comparison_get_error_color (error);
      }

  gboolean is_simulated = result->request.compare.simulation != TB_SIMULATION_NONE;
  if (most - least < 0.01)
    result->summary =
        g_strdup (is_simulated ? _ ("The simulated GPU reads the very mip level that λ asks for.")
                               : _ ("The driver reads the very mip level that λ asks for."));
  else
    result->summary = g_strdup_printf (
        is_simulated
            ? _ ("The simulated GPU reads mip levels up to %.2f sharper and %.2f softer than λ asks for.")
            : _ ("The driver reads mip levels up to %.2f sharper and %.2f softer than λ asks for."),
        fabs (least), most);
  return TRUE;
}

gboolean
tb_level_comparison_run (TbResult *result, TbRuntime *runtime, GCancellable *cancellable, GError **error)
{
  const TbScene *scene = &result->list->scene;
  int simulation = result->request.compare.simulation;

  result->names[0] = _ ("Level read");
  result->names[1] = "λ";
  result->details[1] = g_strdup (_ ("CPU reference"));
  result->levels[0] = tb_level_map_measure (runtime, simulation, result->request.document.source->asset,
                                            scene, cancellable, &result->problem);
  if (!(result->levels[1] = tb_reference_dup_lambdas (tb_kernel_get (0), result->list, error)))
    return FALSE;

  /* λ counts from the base level, and the levels that the driver reads from 0. */
  for (gssize i = 0; scene->sampler.base_level > 0 && i < (gssize) scene->size[0] * scene->size[1]; i++)
    result->levels[1][i] += (float) scene->sampler.base_level;
  if (scene->sampler.base_level > 0)
    result->names[1] = _ ("Base level + λ");

  for (int i = 0; i < 2; i++)
    if (result->levels[i]
        && !(result->pictures[i] =
                 tb_level_map_paint (result->levels[i], scene->size[0], scene->size[1], error)))
      return FALSE;
  if (!result->levels[0])
    return TRUE;

  result->details[0] =
      simulation
          ? g_strdup_printf (_ ("simulated: %s"), _ (tb_simulations[simulation].label))
          : tb_wording_dup_driver (tb_driver_get_info (tb_runtime_get_driver (runtime, NULL)), result->list);
  return paint_level_errors (result, error);
}
