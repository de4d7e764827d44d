#include "runtime/comparisons/tb-assessment.h"

#include <glib/gi18n.h>

#include "runtime/comparisons/tb-remark.h"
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
  if (result->request.is_hurried || result->request.compare.comparison > TB_COMPARE_SEAMS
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
  return _ ("The GPU is not to blame.");
}

static void
add (GString *text, const char *sentence)
{
  if (sentence)
    g_string_append_printf (text, "%s%s", text->len ? " " : "", sentence);
}

/* For a view in which no fault is known. Returns whether everything has been looked at. */
static gboolean
describe_search (GString *text, const TbResult *result, const TbDiagnosis *diagnosis)
{
  /* The map shows even the differences that nobody can see. */
  if (result->seams && result->seams->max_error > 0)
    {
      g_autofree char *faint = g_strdup_printf (_ ("The seams are too faint to see: at most %d in 255."),
                                                result->seams->max_error);

      add (text, faint);
    }
  else if (result->seams)
    add (text, tb_layout_describe_clean (&result->list->layout));

  if (diagnosis && diagnosis->unmeasured)
    add (text, diagnosis->summary);
  else if (diagnosis && is_large (result))
    add (text, _ ("In so large an image, fringes and gamma are looked at only on the Causes page."));
  else if (diagnosis && !result->seams)
    add (text, _ ("Nothing spoils the picture."));
  return diagnosis && !diagnosis->unmeasured && !is_large (result);
}

void
tb_assessment_init (TbAssessment *assessment, const TbResult *result, const TbDiagnosis *diagnosis)
{
  if (!tb_assessment_choose_query (result))
    {
      *assessment = (TbAssessment){ result->is_alarming ? TB_STANDING_WRONG : TB_STANDING_OPEN,
                                    g_strdup (result->summary), result->fix, result->fix_label };
      return;
    }

  g_autofree char *faults = dup_faults (result, diagnosis);
  gboolean has_seams = result->seams && tb_seam_difference_count_affected (result->seams) > 0;
  gboolean has_alarm = result->is_alarming && !(has_seams && result->seams == result->difference);
  TbRemark remark = has_seams || has_alarm ? (TbRemark){ NULL } : tb_remark_find (result);
  GString *text = g_string_new (NULL);

  *assessment = (TbAssessment){ has_alarm || faults ? TB_STANDING_WRONG : TB_STANDING_OPEN, NULL, remark.keys,
                                remark.label, faults && diagnosis && diagnosis->n_findings > 0 };
  if (diagnosis && assessment->has_findings && !remark.keys && !diagnosis->has_doubtful_grid)
    {
      assessment->fix = diagnosis->fix.keys;
      assessment->fix_label = diagnosis->fix.label;
    }

  /* The GPU comes first where it is at fault, or is the only news. */
  gboolean is_simulated = result->verdicts && !result->request.against && result->request.compare.simulation;
  gboolean leads = has_alarm || is_simulated || (result->verdicts && !faults && !remark.sentence);
  add (text, leads ? result->summary : NULL);
  add (text, remark.sentence);
  add (text, faults);
  if (!has_alarm && !faults && !remark.sentence && describe_search (text, result, diagnosis) && !is_simulated)
    assessment->standing = TB_STANDING_WELL;
  add (text, leads ? NULL : describe_gpu (result));
  assessment->sentence = g_string_free (text, FALSE);
}

void
tb_assessment_clear (TbAssessment *assessment)
{
  g_clear_pointer (&assessment->sentence, g_free);
}
