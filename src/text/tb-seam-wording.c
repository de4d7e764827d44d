#include "text/tb-seam-wording.h"

#include <glib/gi18n.h>

#include "layout/tb-incompleteness.h"
#include "text/tb-fix-wording.h"
#include "text/tb-wording.h"

void
tb_seam_summary_clear (TbSeamSummary *summary)
{
  g_clear_pointer (&summary->sentence, g_free);
  g_clear_pointer (&summary->fix, g_free);
  g_clear_pointer (&summary->fix_label, g_free);
}

static void
offer (TbSeamSummary *summary, const TbScene *from, const TbScene *to)
{
  if (tb_scene_equal (from, to))
    return;
  summary->fix = tb_scene_dup_changes (from, to);
  summary->fix_label = tb_fix_wording_dup_label (from, to);
}

void
tb_seam_summary_init (TbSeamSummary *summary, const TbDrawList *list, const TbDifference *seams,
                      const TbDiagnosis *diagnosis)
{
  gint64 affected = tb_seam_difference_count_affected (seams);
  const TbFinding *finding = NULL;

  *summary = (TbSeamSummary){ tb_incompleteness_dup_sentence (list) };
  for (int i = 0; diagnosis && !finding && i < diagnosis->n_findings; i++)
    if (TB_SEAM_CAUSES & TB_CAUSE_BIT (diagnosis->findings[i].cause))
      finding = &diagnosis->findings[i];
  if (finding)
    {
      summary->fix = g_strdup (diagnosis->fix.keys);
      summary->fix_label = g_strdup (diagnosis->fix.label);
    }

  if (!summary->sentence && !finding && diagnosis && diagnosis->unmeasured)
    summary->sentence = g_strdup (diagnosis->summary);
  if (summary->sentence)
    return;
  if (affected == 0)
    {
      summary->sentence = g_strdup (finding ? finding->sentence : tb_layout_describe_clean (&list->layout));
      return;
    }

  g_autofree char *count = tb_wording_dup_count (affected);
  g_autofree char *amount =
      g_strdup_printf (ngettext ("Seams on %s pixel.", "Seams on %s pixels.", affected), count);
  summary->sentence = g_strjoin (" ", amount, finding ? finding->sentence : NULL, NULL);
}

char *
tb_seam_wording_dup_memory (const TbOverlapTable *table, int row)
{
  g_autofree char *size = g_format_size (table->rows[row].bytes);
  gint64 least = table->rows[0].bytes;

  if (table->rows[row].bytes == least)
    return g_steal_pointer (&size);

  g_autofree char *more = tb_wording_dup_share (table->rows[row].bytes - least, least);
  return g_strdup_printf (_ ("%s (+%s)"), size, more);
}

void
tb_seam_summary_init_advice (TbSeamSummary *summary, const TbScene *scene, const TbOverlapTable *table,
                             const TbOverlapAdvice *advice)
{
  *summary = (TbSeamSummary){ 0 };
  if (advice->row < 0)
    {
      summary->sentence = g_strdup_printf (_ ("No overlap keeps the error within %d."), advice->accept);
      return;
    }

  g_autofree char *memory = tb_seam_wording_dup_memory (table, advice->row);
  TbScene advised = *scene;

  advised.overlap = table->rows[advice->row].overlap;
  if (advice->row_through < advice->level)
    {
      advised.sampler.max_level = advice->row_through;
      summary->sentence =
          g_strdup_printf (_ ("No overlap keeps the error within %d through level %d. An overlap of %d does "
                              "through level %d, and "
                              "takes %s."),
                           advice->accept, advice->level, advised.overlap, advice->row_through, memory);
    }
  else if (advised.overlap == 0)
    summary->sentence =
        g_strdup_printf (_ ("No overlap is needed to keep the error within %d through level %d."),
                         advice->accept, advice->level);
  else
    summary->sentence = g_strdup_printf (
        _ ("An overlap of %d is the least that keeps the error within %d through level %d. It takes %s."),
        advised.overlap, advice->accept, advice->level, memory);
  offer (summary, scene, &advised);
}

void
tb_seam_summary_init_max_level (TbSeamSummary *summary, const TbScene *scene, const TbOverlapAdvice *advice)
{
  TbScene advised = *scene;

  *summary = (TbSeamSummary){ 0 };
  if (advice->current_through < 0 || advice->current_through >= advice->level)
    return;

  advised.sampler.max_level = advice->current_through;
  summary->sentence = g_strdup_printf (_ ("Or keep the overlap of %d and stop at level %d. That takes no "
                                          "more memory, but shimmers further out."),
                                       scene->overlap, advised.sampler.max_level);
  offer (summary, scene, &advised);
}

char *
tb_seam_wording_dup_misalignment (const TbScene *scene)
{
  int level = tb_overlap_get_aligned_level (scene) + 1;

  if (!tb_scene_has_trait (scene, TB_TRAIT_TILES) || !tb_overlap_is_misaligned (scene))
    return NULL;
  return g_strdup_printf (
      _ ("The overlap is misaligned: level %d needs both the overlap (%d) and the tile size "
         "(%d) to be multiples of %d. From there on, whole tiles differ from the uncut image."),
      level, scene->overlap, scene->tile_size, 1 << level);
}

char *
tb_seam_wording_dup_tileability (const TbTileability axes[2], int axis)
{
  const char *verdicts[2][2] = {
    { _ ("The image does not tile across"), _ ("The image tiles across") },
    { _ ("The image does not tile downwards"), _ ("The image tiles downwards") },
  };

  return g_strdup_printf (
      _ ("%s: the step at the join is %.1f, and those inside average %.1f and reach %.1f."),
      verdicts[axis][axes[axis].tiles], axes[axis].join_step, axes[axis].mean_step, axes[axis].largest_step);
}
