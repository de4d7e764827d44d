#include "runtime/tb-result.h"

#include <glib/gi18n.h>

#include "analysis/compare/tb-verdict-map.h"
#include "layout/tb-incompleteness.h"
#include "runtime/comparisons/tb-before-after.h"
#include "runtime/comparisons/tb-level-comparison.h"
#include "runtime/tb-judgement.h"
#include "runtime/tb-simulation.h"
#include "sampler/tb-raster.h"
#include "text/tb-seam-wording.h"
#include "text/tb-wording.h"

#define MAX_TEXELS_FOR_QUICK_SEAMS (1 << 26)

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
  tb_document_clear (&request->before);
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
tb_request_set_before (TbRequest *request, const TbDocument *before, gboolean is_cure)
{
  tb_document_assign (&request->before, before);
  request->is_before_cure = is_cure;
}

static gboolean
has_slow_verdicts (const TbRequest *request)
{
  return request->document.scene.sampler.anisotropy > 1 && !request->against;
}

static gboolean
has_slow_seams (const TbRequest *request)
{
  const TbImage *image = request->document.source->image;

  return request->compare.adds_seams && tb_scene_has_trait (&request->document.scene, TB_TRAIT_TILES)
         && (gint64) image->width * image->height > MAX_TEXELS_FOR_QUICK_SEAMS;
}

gboolean
tb_request_can_hurry (const TbRequest *request)
{
  return request->compare.comparison == TB_COMPARE_DRIVER
         && (has_slow_verdicts (request) || has_slow_seams (request));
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
                        compare->comparison != TB_COMPARE_SEAMS && compare->map == TB_MAP_SIGNED };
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

/* Says who drew the first picture, and how it stands. */
static void
describe_verdicts (TbResult *result, TbRuntime *runtime, int simulation)
{
  if (result->request.against)
    {
      result->details[0] = g_strdup (result->request.against->name);
      result->summary = tb_judgement_dup_summary (result->verdicts, FALSE);
    }
  else if (simulation != TB_SIMULATION_NONE)
    {
      result->details[0] = g_strdup (_ (tb_simulations[simulation].label));
      result->summary = tb_simulation_dup_summary (simulation, result->verdicts);
    }
  else
    {
      const TbDriverInfo *info = tb_driver_get_info (tb_runtime_get_driver (runtime, NULL));
      g_autofree char *verdict = tb_judgement_dup_summary (result->verdicts, TRUE);
      g_autofree char *emulation = tb_wording_dup_emulation (info, &result->list->scene, result->list);

      result->details[0] = tb_wording_dup_driver (info, result->list);
      result->summary = g_strjoin (" ", verdict, emulation, NULL);
    }
  result->is_alarming = !tb_verdicts_pass (result->verdicts);
}

static gboolean
compare_driver (TbResult *result, const TbResult *earlier, TbRuntime *runtime, GCancellable *cancellable,
                GError **error)
{
  const TbScene *scene = &result->list->scene;
  TbSource *against = result->request.against;
  int simulation = against ? TB_SIMULATION_NONE : result->request.compare.simulation;
  TbImage **pictures = result->pictures;

  result->names[0] = against ? _ ("Your frame") : simulation ? _ ("Simulated GPU") : _ ("GPU");
  result->names[1] = _ ("CPU reference");
  if (earlier)
    pictures[0] = tb_image_ref (earlier->pictures[0]);
  else if (!against)
    pictures[0] = tb_simulation_draw (simulation, runtime, result->list, cancellable, &result->problem);
  else if (tb_judgement_check_frame (against->image, scene, &result->problem))
    pictures[0] = tb_image_ref (against->image);

  pictures[1] =
      earlier ? tb_image_ref (earlier->pictures[1]) : tb_runtime_draw_reference (result->list, error);
  if (!pictures[1])
    return FALSE;
  if (!pictures[0])
    return TRUE;

  result->difference =
      earlier ? tb_difference_ref (earlier->difference) : tb_difference_new (pictures[0], pictures[1], error);
  if (!result->difference)
    return FALSE;

  if (result->request.is_hurried && has_slow_verdicts (&result->request))
    {
      result->summary = g_strdup (_ ("The verdicts come once the picture rests."));
      return paint_difference (result, error);
    }

  const TbPrecision *precision = tb_simulation_get_precision (simulation, result->request.compare.precision);
  result->verdicts = earlier && earlier->verdicts && earlier->verdicts->precision == precision
                         ? tb_verdicts_ref (earlier->verdicts)
                         : tb_verdicts_new (result->list, result->difference, precision, error);
  if (!result->verdicts || !paint_difference (result, error))
    return FALSE;

  describe_verdicts (result, runtime, simulation);
  return TRUE;
}

static gboolean
add_seams (TbResult *result, const TbResult *earlier, GCancellable *cancellable, GError **error)
{
  TbHeatStyle style = tb_compare_options_get_heat_style (&result->request.compare);

  if (!result->request.compare.adds_seams || !tb_scene_has_trait (&result->list->scene, TB_TRAIT_JOINS))
    return TRUE;

  result->names[TB_PICTURE_SEAMS] = _ ("Seams");
  if (result->request.is_hurried && has_slow_seams (&result->request))
    return TRUE;

  style.is_signed = FALSE;
  result->seams = earlier && earlier->seams
                      ? tb_difference_ref (earlier->seams)
                      : tb_seam_difference_new (result->list, result->pictures[1], cancellable, error);
  result->pictures[TB_PICTURE_SEAMS] = result->seams ? tb_heat_map_new (result->seams, &style, error) : NULL;
  result->details[TB_PICTURE_SEAMS] = g_strdup_printf ("×%d", style.gain);
  return result->pictures[TB_PICTURE_SEAMS] != NULL;
}

static gboolean
compare_seams (TbResult *result, const TbResult *earlier, GCancellable *cancellable, GError **error)
{
  g_auto (TbSeamSummary) summary = { 0 };

  result->difference = earlier ? tb_difference_ref (earlier->difference)
                               : tb_seam_difference_new (result->list, NULL, cancellable, error);
  if (!result->difference)
    return FALSE;

  result->seams = tb_difference_ref (result->difference);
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

static gboolean
has_same_frames (const TbResult *result, const TbRequest *request, int device)
{
  const TbRequest *own = &result->request;

  return result->difference && result->device == device && own->against == request->against
         && own->compare.comparison == request->compare.comparison
         && own->compare.simulation == request->compare.simulation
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
  if (request->before.source)
    tb_request_set_before (&result->request, &request->before, request->is_before_cure);
  result->request.is_hurried = request->is_hurried;
  result->device = device;
  result->names[2] = _ ("Difference");
  result->list =
      tb_runtime_new_draw_list (runtime, document->source->asset, &document->scene, cancellable, error);
  if (!result->list)
    return NULL;

  switch (request->compare.comparison)
    {
    case TB_COMPARE_DRIVER:
      if (!compare_driver (result, earlier, runtime, cancellable, error)
          || !add_seams (result, earlier, cancellable, error))
        return NULL;
      break;
    case TB_COMPARE_SEAMS:
      if (!compare_seams (result, earlier, cancellable, error))
        return NULL;
      break;
    case TB_COMPARE_LEVELS:
      if (!tb_level_comparison_run (result, runtime, cancellable, error))
        return NULL;
      break;
    case TB_COMPARE_BEFORE_AFTER:
      if (!tb_before_after_run (result, request->earlier, runtime, cancellable, error)
          || (result->difference && !paint_difference (result, error)))
        return NULL;
      break;
    }

  /* A black picture wants explaining before anything else. */
  char *urgent = tb_incompleteness_dup_sentence (result->list);
  if (!urgent && result->problem && !result->summary)
    urgent = g_strdup_printf (_ ("%s. The reference is drawn without the driver."), result->problem->message);
  if (!urgent && !result->is_alarming && result->list->scene.msaa == TB_MSAA_OFF
      && !tb_raster_covers_a_pixel (result->list))
    urgent = g_strdup (_ ("The image covers no pixel: it is out of view, or too thin at this zoom."));
  if (urgent)
    {
      g_free (result->summary);
      result->summary = urgent;
      g_clear_pointer (&result->fix, g_free);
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
  g_clear_pointer (&result->before_list, tb_draw_list_unref);
  for (int i = 0; i < TB_N_PICTURES; i++)
    {
      g_clear_pointer (&result->pictures[i], tb_image_unref);
      g_free (result->details[i]);
    }
  g_clear_error (&result->problem);
  g_free (result->summary);
  g_free (result->fix);
  g_free (result->fix_label);
  g_clear_pointer (&result->seams, tb_difference_unref);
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
