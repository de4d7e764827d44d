#include "runtime/comparisons/tb-assessment.h"

#include <glib/gi18n.h>

#include "text/tb-seam-wording.h"

/* The experiments that copy a whole image wait to be asked for, if it has more texels than this. */
#define MAX_TEXELS_UNASKED (1 << 24)

static gboolean
is_large (const TbResult *result)
{
  const TbImage *image = result->request.document.source->image;

  return (gint64) image->width * image->height > MAX_TEXELS_UNASKED;
}

const TbQueryKind *
tb_assessment_choose_query (const TbResult *result)
{
  if (result->request.compare.comparison > TB_COMPARE_SEAMS
      || tb_draw_list_get_completeness (result->list) != TB_COMPLETE)
    return NULL;
  return is_large (result) ? &tb_query_seam_causes : &tb_query_diagnosis;
}

/* What is wrong with the reference's own picture, or NULL. */
static char *
dup_faults (const TbResult *result, const TbDiagnosis *diagnosis)
{
  g_auto (TbSeamSummary) seams = { 0 };

  if (result->seams && tb_seam_difference_count_affected (result->seams) > 0)
    {
      tb_seam_summary_init (&seams, result->list, result->seams, diagnosis);
      return g_steal_pointer (&seams.sentence);
    }
  return diagnosis && diagnosis->n_findings > 0 ? g_strdup (diagnosis->findings[0].sentence) : NULL;
}

static const char *
describe_gpu (const TbResult *result)
{
  if (!result->verdicts)
    return NULL;
  if (result->request.against)
    return _ ("Your frame follows the specification.");
  return result->request.compare.simulation ? _ ("The simulated GPU is not to blame.")
                                            : _ ("The GPU is not to blame.");
}

void
tb_assessment_init (TbAssessment *assessment, const TbResult *result, const TbDiagnosis *diagnosis)
{
  gboolean is_diagnosed = tb_assessment_choose_query (result) != NULL;
  gboolean is_driver = result->request.compare.comparison == TB_COMPARE_DRIVER;
  g_autofree char *faults = is_diagnosed ? dup_faults (result, diagnosis) : NULL;

  *assessment = (TbAssessment){ result->is_alarming || faults ? TB_STANDING_WRONG : TB_STANDING_OPEN, NULL,
                                result->fix, result->fix_label };
  if (faults)
    {
      if (is_driver && result->is_alarming)
        assessment->sentence = g_strjoin (" ", result->summary, faults, NULL);
      else
        assessment->sentence = g_strjoin (" ", faults, describe_gpu (result), NULL);

      assessment->has_findings = diagnosis && diagnosis->n_findings > 0;
      if (assessment->has_findings && !diagnosis->has_doubtful_grid)
        {
          assessment->fix = diagnosis->fix.keys;
          assessment->fix_label = diagnosis->fix.label;
        }
      return;
    }

  GString *sentence = g_string_new (result->summary);
  if (is_diagnosed && is_driver && result->seams && !result->is_alarming)
    g_string_append_printf (sentence, " %s", tb_layout_describe_clean (&result->list->layout));
  if (is_diagnosed && diagnosis && !result->is_alarming)
    {
      if (diagnosis->unmeasured)
        g_string_append_printf (sentence, " %s", diagnosis->summary);
      else if (is_large (result))
        g_string_append_printf (
            sentence, " %s",
            _ ("In so large an image, fringes and gamma are looked at only on the Causes page."));
      else
        assessment->standing = TB_STANDING_WELL;
      if (assessment->standing == TB_STANDING_WELL && !result->seams)
        g_string_append_printf (sentence, " %s", _ ("Nothing spoils the picture."));
    }
  assessment->sentence = g_string_free (sentence, FALSE);
}

void
tb_assessment_clear (TbAssessment *assessment)
{
  g_clear_pointer (&assessment->sentence, g_free);
}
