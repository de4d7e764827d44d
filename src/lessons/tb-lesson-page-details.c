/* What stands beside the pictures: the details that a step asks for. */
#include <glib/gi18n.h>
#include <math.h>

#include "analysis/seams/tb-seam-levels.h"
#include "lessons/tb-lesson-page-private.h"
#include "runtime/tb-diagnosis.h"
#include "text/tb-explanation.h"
#include "text/tb-wording.h"

/* Two levels' worth. Anisotropy has more, and then the first probe stands for all. */
#define MAX_TAPS_LISTED 8

const int *
tb_article_state_get_pin (const TbArticleState *state)
{
  const int *size = state->document.scene.size;
  const int *pin = state->state->pin;

  return state->state->has_pin && pin[0] < size[0] && pin[1] < size[1] ? pin : NULL;
}

static gboolean
asks_for (const TbArticleState *state, const char *details)
{
  return g_strcmp0 (state->state->details, details) == 0;
}

static void
append_step (GString *aside, const TbTrace *trace, const TbDrawList *list, TbStep step)
{
  g_autofree char *words = tb_explanation_dup_step (trace, list, step);

  if (words)
    tb_article_append (aside, "<p class=\"explains\">%s</p>\n", words);
}

static void
append_taps (GString *aside, const TbTrace *trace, const TbDrawList *list)
{
  tb_article_append (aside, "<table><tr><th>%s</th><th>%s</th><th>%s</th><th>%s</th></tr>\n", _ ("Colour"),
                     _ ("Texel"), _ ("Level"), _ ("Weight"));
  for (const TbTap *tap = trace->taps; tap < trace->taps + MIN (trace->n_taps, MAX_TAPS_LISTED); tap++)
    {
      g_autofree char *index = tb_explanation_dup_tap_index (trace, list, tap);
      g_autofree char *rgba = tb_wording_dup_rgba (tap->rgba);

      g_string_append (aside, "<tr><td>");
      tb_article_append_swatch (aside, tap->rgba);
      tb_article_append (
          aside, "%s</td><td>%s</td><td>%d</td><td class=\"bar\" style=\"--share:%d%%\">%.1f%%</td></tr>\n",
          rgba, index, tap->level, (int) lround (100 * tap->weight), 100 * tap->weight);
    }
  g_string_append (aside, "</table>\n");
  if (trace->n_taps > MAX_TAPS_LISTED)
    {
      g_autofree char *more =
          g_strdup_printf (_ ("These are the first %d of %d taps."), MAX_TAPS_LISTED, trace->n_taps);

      tb_article_append (aside, "<p>%s</p>\n", more);
    }
}

static void
append_pixel (GString *aside, const TbArticleState *state)
{

  g_autofree TbTrace *trace = g_new (TbTrace, 1);

  tb_trace_init (trace, state->list, state->state->pin[0], state->state->pin[1]);

  if (asks_for (state, "pixel"))
    append_step (aside, trace, state->list, TB_STEP_COORDINATES);
  if (asks_for (state, "footprint") || asks_for (state, "levels"))
    append_step (aside, trace, state->list, TB_STEP_FOOTPRINT);
  if (asks_for (state, "levels"))
    append_step (aside, trace, state->list, TB_STEP_LEVELS);
  if (asks_for (state, "taps"))
    append_step (aside, trace, state->list, TB_STEP_TAPS);
  if (asks_for (state, "taps") && trace->patch && trace->n_taps > 0)
    append_taps (aside, trace, state->list);
}

static gboolean
append_seams (TbArticle *article, GString *aside, const TbDrawList *list, GError **error)
{
  TbSeamLevels levels = { 0 };

  if (!tb_seam_levels_measure (&levels, list->textures, &list->scene, article->cancellable, error))
    return FALSE;

  tb_article_append (aside, "<table><tr><th>%s</th><th>%s</th></tr>\n", _ ("Level"),
                     _ ("Worst seam, in 255"));
  for (int level = 0; level < levels.n_levels; level++)
    tb_article_append (aside, "<tr><td>%d</td><td class=\"bar\" style=\"--share:%d%%\">%d</td></tr>\n", level,
                       levels.levels[level].max_error * 100 / 255, levels.levels[level].max_error);
  g_string_append (aside, "</table>\n");
  return TRUE;
}

static gboolean
append_causes (TbArticle *article, GString *aside, const TbDrawList *list, GError **error)
{
  g_autoptr (TbDiagnosis) diagnosis =
      tb_diagnosis_new (list, NULL, TB_ALL_CAUSES, article->cancellable, error);

  if (diagnosis && diagnosis->n_findings == 0)
    tb_article_append (aside, "<p>%s</p>\n", diagnosis->summary);
  for (int i = 0; diagnosis && i < diagnosis->n_findings; i++)
    tb_article_append (aside, "<h3>%s</h3><p>%s</p>\n", diagnosis->findings[i].title,
                       diagnosis->findings[i].sentence);
  return diagnosis != NULL;
}

gboolean
tb_article_append_details (TbArticle *article, GString *aside, const TbArticleState *state, GError **error)
{
  if (tb_article_state_get_pin (state))
    append_pixel (aside, state);
  if (asks_for (state, "seams") && tb_scene_has_trait (&state->list->scene, TB_TRAIT_JOINS))
    return append_seams (article, aside, state->list, error);
  return !asks_for (state, "causes") || append_causes (article, aside, state->list, error);
}
