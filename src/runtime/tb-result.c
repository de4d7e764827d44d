#include "runtime/tb-result.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/compare/tb-verdict-map.h"
#include "layout/tb-incompleteness.h"
#include "runtime/tb-judgement.h"
#include "runtime/tb-level-map.h"
#include "sampler/tb-raster.h"
#include "sampler/tb-reference.h"
#include "text/tb-seam-wording.h"
#include "text/tb-wording.h"

static void
request_init (TbRequest *request, const TbDocument *document, const TbCompareOptions *compare,
              TbSource *against)
{
  *request = (TbRequest){ .compare = *compare, .against = against ? tb_source_ref (against) : NULL };
  tb_document_assign (&request->document, document);
}

static void
request_clear (TbRequest *request)
{
  tb_document_clear (&request->document);
  g_clear_pointer (&request->against, tb_source_unref);
  g_clear_pointer (&request->earlier, tb_result_unref);
}

TbRequest *
tb_request_new (const TbDocument *document, const TbCompareOptions *compare, TbSource *against)
{
  TbRequest *request = g_new (TbRequest, 1);

  request_init (request, document, compare, against);
  return request;
}

void
tb_request_free (TbRequest *request)
{
  request_clear (request);
  g_free (request);
}

TbHeatStyle
tb_compare_options_get_heat_style (const TbCompareOptions *compare)
{
  return (TbHeatStyle){ compare->gain, compare->threshold, compare->channel,
                        compare->comparison == TB_COMPARE_DRIVER && compare->map == TB_MAP_SIGNED };
}

gboolean
tb_result_shows_verdicts (const TbResult *result)
{
  return result->verdicts && result->request.compare.map == TB_MAP_VERDICTS;
}

static gboolean
paint_difference (TbResult *result, GError **error)
{
  TbHeatStyle style = tb_compare_options_get_heat_style (&result->request.compare);

  if (tb_result_shows_verdicts (result))
    {
      result->pictures[2] = tb_verdict_map_new (result->verdicts, error);
      result->names[2] = _ ("Verdicts");
    }
  else
    {
      result->pictures[2] = tb_heat_map_new (result->difference, &style, error);
      result->details[2] = g_strdup_printf ("×%d", style.gain);
    }
  return result->pictures[2] != NULL;
}

/* The renderer without its technical tail: "llvmpipe". */
static char *
dup_driver_detail (TbRuntime *runtime, const TbDrawList *list)
{
  const TbDriverInfo *info = tb_driver_get_info (tb_runtime_get_driver (runtime, NULL));
  g_autofree char *name = g_strchomp (g_strndup (info->renderer, strcspn (info->renderer, "(/")));

  g_autofree char *emulation = tb_wording_dup_emulation (info, &list->scene, list);

  return g_strdup_printf (emulation ? _ ("%s, partly emulated") : "%s", name);
}

static gboolean
compare_driver (TbResult *result, const TbResult *earlier, TbRuntime *runtime, GCancellable *cancellable,
                GError **error)
{
  const TbScene *scene = &result->list->scene;
  TbSource *against = result->request.against;
  TbImage **pictures = result->pictures;

  result->names[0] = against ? _ ("Your frame") : _ ("GPU");
  result->names[1] = _ ("CPU reference");
  if (earlier)
    pictures[0] = tb_image_ref (earlier->pictures[0]);
  else if (!against)
    pictures[0] = tb_runtime_draw_gpu (runtime, result->list, cancellable, &result->problem);
  else if (tb_judgement_check_frame (against->image, scene, &result->problem))
    pictures[0] = tb_image_ref (against->image);

  pictures[1] =
      earlier ? tb_image_ref (earlier->pictures[1]) : tb_runtime_draw_reference (result->list, error);
  if (!pictures[1])
    return FALSE;
  if (!pictures[0])
    return TRUE;

  result->details[0] = against ? g_strdup (against->name) : dup_driver_detail (runtime, result->list);
  result->difference =
      earlier ? tb_difference_ref (earlier->difference) : tb_difference_new (pictures[0], pictures[1], error);
  if (!result->difference)
    return FALSE;

  int precision = result->request.compare.precision;
  result->verdicts =
      earlier && earlier->request.compare.precision == precision
          ? tb_verdicts_ref (earlier->verdicts)
          : tb_verdicts_new (result->list, result->difference, &tb_precisions[precision], error);
  if (!result->verdicts || !paint_difference (result, error))
    return FALSE;

  g_autofree char *verdict = tb_judgement_dup_summary (result->verdicts, !against);
  g_autofree char *emulation =
      against ? NULL
              : tb_wording_dup_emulation (tb_driver_get_info (tb_runtime_get_driver (runtime, NULL)), scene,
                                          result->list);
  result->summary = g_strjoin (" ", verdict, emulation, NULL);
  result->is_alarming = !tb_verdicts_pass (result->verdicts);
  return TRUE;
}

static gboolean
compare_seams (TbResult *result, const TbResult *earlier, GCancellable *cancellable, GError **error)
{
  g_auto (TbSeamSummary) summary = { 0 };

  result->difference = earlier ? tb_difference_ref (earlier->difference)
                               : tb_seam_difference_new (result->list, NULL, cancellable, error);
  if (!result->difference)
    return FALSE;

  for (int i = 0; i < 2; i++)
    result->pictures[i] = tb_image_ref (result->difference->frames[i]);
  result->names[0] = _ ("Tiles");
  result->names[1] = _ ("Ideal");
  result->names[2] = _ ("Seams");
  result->details[1] = g_strdup (_ ("with no cuts"));
  if (!paint_difference (result, error))
    return FALSE;

  tb_seam_summary_init (&summary, result->list, result->difference, NULL);
  result->summary = g_steal_pointer (&summary.sentence);
  result->is_alarming = tb_seam_difference_count_affected (result->difference) > 0;
  return TRUE;
}

TbRgba
tb_result_get_level_error_color (double error)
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
        tb_image_get_row (result->pictures[2], y)[x] = tb_result_get_level_error_color (error);
      }

  if (most - least < 0.01)
    result->summary = g_strdup (_ ("The driver reads the very mip level that λ asks for."));
  else
    result->summary = g_strdup_printf (
        _ ("The driver reads mip levels up to %.2f sharper and %.2f softer than λ asks for."), fabs (least),
        most);
  return TRUE;
}

static gboolean
compare_levels (TbResult *result, TbRuntime *runtime, GCancellable *cancellable, GError **error)
{
  const TbScene *scene = &result->list->scene;

  result->names[0] = _ ("Level read");
  result->names[1] = "λ";
  result->details[1] = g_strdup (_ ("CPU reference"));
  result->levels[0] = tb_level_map_measure (runtime, result->request.document.source->asset, scene,
                                            cancellable, &result->problem);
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

  result->details[0] = dup_driver_detail (runtime, result->list);
  return paint_level_errors (result, error);
}

static gboolean
has_same_frames (const TbResult *result, const TbRequest *request, int device)
{
  const TbRequest *own = &result->request;

  return result->difference && result->device == device && own->against == request->against
         && own->compare.comparison == request->compare.comparison
         && own->document.source->image == request->document.source->image
         && tb_scene_equal (&own->document.scene, &request->document.scene);
}

TbResult *
tb_result_new (TbRuntime *runtime, const TbRequest *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbResult) result = g_atomic_rc_box_new0 (TbResult);
  const TbDocument *document = &request->document;
  int device = tb_runtime_get_device (runtime);
  const TbResult *earlier =
      request->earlier && has_same_frames (request->earlier, request, device) ? request->earlier : NULL;

  request_init (&result->request, document, &request->compare, request->against);
  result->device = device;
  result->names[2] = _ ("Difference");
  result->list =
      tb_runtime_new_draw_list (runtime, document->source->asset, &document->scene, cancellable, error);
  if (!result->list)
    return NULL;

  switch (request->compare.comparison)
    {
    case TB_COMPARE_DRIVER:
      if (!compare_driver (result, earlier, runtime, cancellable, error))
        return NULL;
      break;
    case TB_COMPARE_SEAMS:
      if (!compare_seams (result, earlier, cancellable, error))
        return NULL;
      break;
    case TB_COMPARE_LEVELS:
      if (!compare_levels (result, runtime, cancellable, error))
        return NULL;
      break;
    }

  /* A black picture wants explaining before anything else. */
  char *urgent = tb_incompleteness_dup_sentence (result->list);
  if (!urgent && result->problem)
    urgent = g_strdup_printf (_ ("%s. The reference is drawn without the driver."), result->problem->message);
  if (!urgent && !result->is_alarming && result->list->scene.msaa == TB_MSAA_OFF
      && !tb_raster_covers_a_pixel (result->list))
    urgent = g_strdup (_ ("The image covers no pixel: it is out of view, or too thin at this zoom."));
  if (urgent)
    {
      g_free (result->summary);
      result->summary = urgent;
      result->is_alarming = TRUE;
    }
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&result);
}

TbResult *
tb_result_ref (TbResult *result)
{
  return g_atomic_rc_box_acquire (result);
}

static void
result_clear (gpointer data)
{
  TbResult *result = data;

  request_clear (&result->request);
  g_clear_pointer (&result->list, tb_draw_list_unref);
  for (int i = 0; i < TB_N_PICTURES; i++)
    {
      g_clear_pointer (&result->pictures[i], tb_image_unref);
      g_free (result->details[i]);
    }
  g_clear_error (&result->problem);
  g_free (result->summary);
  g_clear_pointer (&result->difference, tb_difference_unref);
  g_clear_pointer (&result->verdicts, tb_verdicts_unref);
  g_free (result->levels[0]);
  g_free (result->levels[1]);
}

void
tb_result_unref (TbResult *result)
{
  g_atomic_rc_box_release_full (result, result_clear);
}

static gpointer
run_job (TbRuntime *runtime, gpointer request, GCancellable *cancellable, GError **error)
{
  return tb_result_new (runtime, request, cancellable, error);
}

const TbJobType tb_result_job = {
  .run = run_job,
  .free_input = (GDestroyNotify) tb_request_free,
  .free_output = (GDestroyNotify) tb_result_unref,
};
