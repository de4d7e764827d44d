#include "runtime/comparisons/tb-level-comparison.h"

#include <glib/gi18n.h>
#include <math.h>

#include "runtime/tb-level-map.h"
#include "runtime/tb-level-numbers.h"
#include "runtime/tb-simulation.h"
#include "sampler/tb-reference.h"
#include "text/tb-level-wording.h"
#include "text/tb-wording.h"

/* In levels: a smaller error of the driver's gets a shorter sentence. */
#define SMALL_ERROR 0.125

TbRgba
tb_level_comparison_get_error_color (double error)
{
  return tb_heat_style_get_color (&(TbHeatStyle){ .gain = 1, .threshold = 1, .is_signed = TRUE },
                                  (int) lround (CLAMP (error, -1, 1) * 255));
}

/* `least` and `most` bound the driver's level less the reference's. NULL where they are 0, or where levels
 * are not blended, as the difference is then the filter's doing. */
static char *
dup_driver_error (const TbResult *result, double least, double most)
{
  gboolean is_simulated = result->request.compare.simulation != TB_SIMULATION_NONE;
  double error = MAX (-least, most);

  if (error < 0.01 || tb_min_filter_get_mipmap (result->list->scene.sampler.min_filter) != TB_MIPMAP_LINEAR)
    return NULL;
  if (error < SMALL_ERROR)
    return g_strdup_printf (is_simulated ? _ ("The simulated GPU is within %.2f of λ.")
                                         : _ ("The driver is within %.2f of λ."),
                            error);
  return g_strdup_printf (
      is_simulated
          ? _ ("The simulated GPU reads mip levels up to %.2f sharper and %.2f softer than λ asks for.")
          : _ ("The driver reads mip levels up to %.2f sharper and %.2f softer than λ asks for."),
      fabs (least), most);
}

static void
summarize (TbResult *result, double least, double most)
{
  TbLevelSummary levels = tb_level_wording_summarize (result->list, result->levels[0], result->levels[1]);
  g_autofree char *sentence = levels.sentence;
  g_autofree char *driver = dup_driver_error (result, least, most);

  result->summary =
      sentence ? g_strjoin (" ", sentence, driver, NULL) : g_strdup (_ ("No pixel reads a mip level."));
  result->fix = g_strdup (levels.fix);
  result->fix_label = g_strdup (levels.fix_label);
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

  summarize (result, least, most);
  return TRUE;
}

static gboolean
paint_levels (TbResult *result, GError **error)
{
  g_autoptr (TbImage) frame = tb_runtime_draw_reference (result->list, error);

  for (int i = 0; frame && i < 2; i++)
    if (result->levels[i])
      {
        if (!(result->pictures[i] =
                  tb_level_map_paint (result->levels[i], frame->width, frame->height, frame, error)))
          return FALSE;
        tb_level_numbers_paint (result->pictures[i], result->levels[i]);
      }
  return frame != NULL;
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

  if (!paint_levels (result, error))
    return FALSE;
  if (!result->levels[0])
    return TRUE;

  result->details[0] =
      simulation
          ? g_strdup_printf (_ ("simulated: %s"), _ (tb_simulations[simulation].label))
          : tb_wording_dup_driver (tb_driver_get_info (tb_runtime_get_driver (runtime, NULL)), result->list);
  return paint_level_errors (result, error);
}
