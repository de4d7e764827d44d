/* Every wrap, filter and format, drawn by the driver and judged against the reference. */
#include "report-card/tb-report-card-private.h"

#include <glib/gi18n.h>

#include "io/tb-source.h"
#include "runtime/tb-judgement.h"
#include "text/tb-wording.h"

/* Without blending, every channel reaches the frame as it was sampled. */
#define COMMON_KEYS "size=192x144 blend=off background=#000000 border-color=#ff40c0"

#define AROUND "uv=-1.3,-1.3,2.3,2.3"
#define FLOOR "uv=-20,-20,21,21 zoom=0.5 tilt=65 rotate=20"

/* Exact texel centres have a row of their own, and these keep clear of them. */
static const TbTrial wrap_trials[] = {
  { "sample:texels", AROUND },
  { "sample:texels", AROUND " mag-filter=nearest min-filter=nearest" },
  { "sample:uv-grid", AROUND " zoom=0.04 rotate=20 pan=0.3,0.3" },
  { NULL },
};

static const TbTrial mag_trials[] = {
  { "sample:noise", "zoom=7.3 rotate=20" },
  { "sample:noise", "zoom=12 tilt=50 wrap=mirrored-repeat" },
  { NULL },
};

/* Solid levels show a wrong choice of level that noise would hide. */
static const TbTrial min_trials[] = {
  { "sample:noise", FLOOR " wrap=repeat" },
  { "sample:checker", FLOOR " wrap=repeat solid-levels=true" },
  { NULL },
};

static const TbTrial format_trials[] = {
  { "sample:leaves", "zoom=0.7" },
  { "sample:texels", "rotate=20" },
  { NULL },
};

const TbModes tb_modes_wraps[] = { { "wrap", NULL, wrap_trials }, { NULL } };
const TbModes tb_modes_filters[] = { { "mag-filter", N_ ("Magnify"), mag_trials },
                                     { "min-filter", N_ ("Minify"), min_trials },
                                     { NULL } };
const TbModes tb_modes_formats[] = { { "format", NULL, format_trials }, { NULL } };

static TbVerdicts *
judge (TbExam *exam, const char *location, const TbScene *scene, GError **error)
{
  TbSource *source = g_hash_table_lookup (exam->sources, location);

  if (!source && (source = tb_source_load (location, NULL, NULL, exam->cancellable, error)))
    g_hash_table_insert (exam->sources, (gpointer) location, source);

  g_autoptr (TbDrawList) list =
      source ? tb_runtime_new_draw_list (exam->runtime, source->asset, scene, exam->cancellable, error)
             : NULL;
  return list ? tb_judgement_run (exam->runtime, list, NULL, tb_precisions, error) : NULL;
}

static void
grade (TbReportRow *row, const gint64 *counts, int max_error)
{
  gint64 n_pixels = 0;

  for (TbVerdict verdict = 0; verdict < TB_N_VERDICTS; verdict++)
    {
      tb_report_row_add_number (row, tb_verdict_infos[verdict].name, (double) counts[verdict]);
      n_pixels += counts[verdict];
    }
  tb_report_row_add_number (row, "pixels", (double) n_pixels);
  tb_report_row_add_number (row, "max_error", max_error);

  g_autofree char *outside = tb_wording_dup_share (counts[TB_VERDICT_OUTSIDE], n_pixels);
  g_autofree char *identical = tb_wording_dup_share (counts[TB_VERDICT_IDENTICAL], n_pixels);

  if (counts[TB_VERDICT_OUTSIDE] > 0)
    {
      tb_report_row_set_value (row, _ ("%s outside"), outside);
      tb_report_row_explain (row, TB_REPORT_OUTSIDE,
                             _ ("Some pixels have colours that no permitted sampler gives."));
    }
  else
    {
      tb_report_row_set_value (row, _ ("%s identical"), identical);
      if (max_error == 0)
        tb_report_row_explain (row, TB_REPORT_GOOD, _ ("The driver and the reference agree on every pixel."));
      else
        tb_report_row_explain (row, TB_REPORT_GOOD,
                               _ ("Pixels differ from the reference by up to %d in 255, and none is outside "
                                  "what OpenGL permits."),
                               max_error);
    }
}

gboolean
tb_exam_try_mode (TbExam *exam, const TbModes *modes, const char *choice, TbReportRow *row, GError **error)
{
  gint64 counts[TB_N_VERDICTS] = { 0 };
  gint64 most_outside = -1;
  int max_error = 0;

  for (const TbTrial *trial = modes->trials; trial->source; trial++)
    {
      g_autofree char *keys = g_strdup_printf (COMMON_KEYS " %s %s=%s", trial->keys, modes->key, choice);
      TbScene scene = tb_exam_make_scene (keys);
      g_autofree char *emulation = tb_wording_dup_emulation (exam->info, &scene, NULL);
      g_autoptr (TbVerdicts) verdicts = emulation ? NULL : judge (exam, trial->source, &scene, error);

      if (!emulation && !verdicts)
        return FALSE;

      /* The row shows the trial with most pixels outside, or else the first. */
      if (emulation || verdicts->by_verdict[TB_VERDICT_OUTSIDE] > most_outside)
        {
          g_free (row->source);
          row->source = g_strdup (trial->source);
          row->scene = scene;
        }
      if (emulation)
        {
          tb_report_row_set_value (row, _ ("Missing"));
          tb_report_row_explain (row, TB_REPORT_NOT_AVAILABLE, "%s", emulation);
          return TRUE;
        }

      most_outside = MAX (most_outside, verdicts->by_verdict[TB_VERDICT_OUTSIDE]);
      max_error = MAX (max_error, verdicts->difference->max_error);
      for (TbVerdict verdict = 0; verdict < TB_N_VERDICTS; verdict++)
        counts[verdict] += verdicts->by_verdict[verdict];
    }

  grade (row, counts, max_error);
  return TRUE;
}
