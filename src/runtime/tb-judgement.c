#include "runtime/tb-judgement.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "text/tb-wording.h"

gboolean
tb_judgement_check_frame (const TbImage *frame, const TbScene *scene, GError **error)
{
  if (frame->width == scene->size[0] && frame->height == scene->size[1])
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("The frame to judge measures %d×%d, but the scene’s size is %dx%d"), frame->width,
               frame->height, scene->size[0], scene->size[1]);
  return FALSE;
}

TbVerdicts *
tb_judgement_run (TbRuntime *runtime, TbDrawList *list, TbImage *frame, const TbPrecision *precision,
                  GError **error)
{
  g_autoptr (TbImage) judged =
      frame ? tb_image_ref (frame) : tb_runtime_draw_gpu (runtime, list, NULL, error);

  if (!judged || !tb_judgement_check_frame (judged, &list->scene, error))
    return NULL;

  g_autoptr (TbImage) reference = tb_runtime_draw_reference (list, error);
  g_autoptr (TbDifference) difference = reference ? tb_difference_new (judged, reference, error) : NULL;
  return difference ? tb_verdicts_new (list, difference, precision, error) : NULL;
}

char *
tb_judgement_dup_summary (const TbVerdicts *verdicts, gboolean is_driver)
{
  const gint64 *counts = verdicts->by_verdict;
  gint64 n_pixels = tb_difference_count_above (verdicts->difference, -1);
  int worst = verdicts->worst_error;

  if (counts[TB_VERDICT_OUTSIDE] > 0)
    {
      g_autofree char *count = tb_wording_dup_count (counts[TB_VERDICT_OUTSIDE]);

      return g_strdup_printf (
          ngettext ("%s pixel is outside what OpenGL permits, with an error of %d in 255.",
                    "%s pixels are outside what OpenGL permits, with errors of up to %d in 255.",
                    counts[TB_VERDICT_OUTSIDE]),
          count, worst);
    }

  if (verdicts->is_inconclusive)
    return g_strdup (_ ("This frame may be wrong: over half of the pixels drawn are unjudged, as each spans "
                        "too many texels. Zoom in, or use mip levels."));

  if (counts[TB_VERDICT_IDENTICAL] == n_pixels)
    return g_strdup (is_driver ? _ ("The driver and the reference agree on every pixel.")
                               : _ ("The frame and the reference agree on every pixel."));

  g_autofree char *differing = tb_wording_dup_share (n_pixels - counts[TB_VERDICT_IDENTICAL], n_pixels);
  if (counts[TB_VERDICT_UNJUDGED] == 0)
    return g_strdup_printf (
        is_driver ? _ (
            "The GPU follows the specification: %s of the pixels differ, by up to %d in 255, as it permits.")
                  : _ ("The frame follows the specification: %s of the pixels differ, by up to %d in 255, as "
                       "it permits."),
        differing, worst);

  g_autofree char *open = tb_wording_dup_share (counts[TB_VERDICT_UNJUDGED], n_pixels);
  return g_strdup_printf (
      _ ("Nothing is known to be wrong: %s of the pixels differ, and %s span too many texels to judge."),
      differing, open);
}
