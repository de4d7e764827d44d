#include "runtime/tb-diagnosis.h"

#include <glib/gi18n.h>

#include "analysis/diagnosis/tb-sweep.h"
#include "scene/tb-key.h"
#include "text/tb-engine-wording.h"
#include "text/tb-fix-wording.h"

/* The first finds the worst frame, and the others test its cure. */
#define MAX_SWEEPS 5

/* Whether a file holds the key's effect. The rest is for the program that draws it. */
static gboolean
is_in_file (const TbKey *key)
{
  static const char *const names[] = { "tile-size", "overlap",      "gutter",    "gutter-fill",
                                       "alpha",     "mip-filter",   "mip-edges", "mip-order",
                                       "mip-space", "mip-coverage", NULL };

  return g_strv_contains (names, key->name);
}

static gboolean
stops_srgb (const TbScene *from, const TbScene *to)
{
  return from->recipe.format == TB_FORMAT_SRGB8_ALPHA8 && to->recipe.format == TB_FORMAT_RGBA8;
}

static gboolean
engine_allows (const TbScene *from, const TbScene *to, gconstpointer engine)
{
  if (!engine)
    return TRUE;

  g_autofree char *keys = tb_scene_dup_changes (from, to);
  return tb_engine_wording_is_possible (engine, &(TbFix){ keys, .stops_srgb = stops_srgb (from, to) });
}

static void
fix_init (TbFix *fix, const TbAsset *asset, const TbScene *from, const TbScene *to)
{
  if (tb_scene_equal (from, to))
    return;

  *fix = (TbFix){ tb_scene_dup_changes (from, to), tb_fix_wording_dup_label (from, to),
                  tb_fix_wording_dup_cost (asset, from, to) };
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!tb_key_equal (key, from, to))
      *(is_in_file (key) ? &fix->changes_file : &fix->changes_code) = TRUE;
  fix->changes = tb_fix_wording_get_changes (fix->changes_file, fix->changes_code);
  fix->stops_srgb = stops_srgb (from, to);
}

static void
fix_clear (TbFix *fix)
{
  g_free (fix->keys);
  g_free (fix->label);
  g_free (fix->cost);
}

/* The sum of its errors, except that a cause which hides another comes before it: nothing shows of an
 * incomplete texture, and a wrong wrap mode draws over the very pixels that lack an overlap. What no
 * setting cures comes last. */
static gint64
find_rank (TbCause cause, const TbErrorStats *stats_by_cause)
{
  gint64 wrap =
      MAX (stats_by_cause[TB_CAUSE_BORDER_COLOR].total, stats_by_cause[TB_CAUSE_OPPOSITE_EDGE].total);

  if (cause == TB_CAUSE_INCOMPLETE_TEXTURE)
    return G_MAXINT64;
  if (cause == TB_CAUSE_CUBE_MISMATCH)
    return 0;
  return cause == TB_CAUSE_MISSING_OVERLAP && wrap > 0 ? MIN (stats_by_cause[cause].total, wrap)
                                                       : stats_by_cause[cause].total;
}

static TbFinding *
insert_finding (TbDiagnosis *diagnosis, TbCause cause, const TbErrorStats *stats_by_cause)
{
  TbFinding *place = diagnosis->findings + diagnosis->n_findings++;

  for (; place > diagnosis->findings
         && find_rank (place[-1].cause, stats_by_cause) < find_rank (cause, stats_by_cause);
       place--)
    place[0] = place[-1];
  return place;
}

static void
list_fixes (TbFinding *finding, TbTrialRenderer *renderer, const TbScene *scene, const TbScene *cured,
            const TbErrorStats *stats_by_cause)
{
  TbScene cures[TB_MAX_CURES];
  TbCauses known = 0;

  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    known |= stats_by_cause[cause].pixels > 0 ? TB_CAUSE_BIT (cause) : 0;
  finding->n_fixes = tb_cure_list (renderer, scene, finding->cause, cured, known, cures);
  for (int i = 0; i < finding->n_fixes; i++)
    fix_init (&finding->fixes[i], tb_trial_renderer_get_asset (renderer), scene, &cures[i]);
}

/* Returns the scene with the finding's fix. `usual` gets the cause's main cure, whatever the filter says. */
static TbScene
finding_init (TbFinding *finding, TbTrialRenderer *renderer, const TbDrawList *list, const TbScene *scene,
              TbCause cause, TbErrorStats stats, const TbCureFilter *filter, TbScene *usual)
{
  TbScene cured = *scene;

  *usual = *scene;
  tb_cure_find (renderer, usual, cause, NULL);
  if (filter->allows (scene, usual, filter->data) || !tb_cure_find (renderer, &cured, cause, filter))
    cured = *usual;
  *finding = (TbFinding){
    .cause = cause,
    .name = tb_cause_get_name (cause),
    .title = tb_cause_get_title (cause),
    .sentence = tb_cause_dup_sentence (cause, list, usual),
    .stats = stats,
    .pixels_after = tb_cause_measure (renderer, &cured, cause).pixels,
  };
  fix_init (&finding->fix, tb_trial_renderer_get_asset (renderer), scene, &cured);
  return cured;
}

gboolean
tb_finding_init_sighted (TbFinding *finding, const TbSighting *sighting, const TbEngineChoice *engine)
{
  g_autoptr (TbDrawList) list = tb_trial_renderer_new_draw_list (sighting->renderer, &sighting->scene);
  TbErrorStats stats_by_cause[TB_N_CAUSES];

  if (!list)
    return FALSE;

  TbScene usual;
  finding_init (finding, sighting->renderer, list, &sighting->scene, sighting->cause, sighting->stats,
                &(TbCureFilter){ engine_allows, engine }, &usual);
  tb_causes_measure (sighting->renderer, &sighting->scene, TB_SEAM_CAUSES, stats_by_cause);
  list_fixes (finding, sighting->renderer, &sighting->scene, &usual, stats_by_cause);
  return TRUE;
}

void
tb_finding_clear (TbFinding *finding)
{
  g_free (finding->sentence);
  fix_clear (&finding->fix);
  for (int i = 0; i < finding->n_fixes; i++)
    fix_clear (&finding->fixes[i]);
}

/* Returns the scene with the first cause cured, from which the search for all cures goes on. */
static TbScene
add_findings (TbDiagnosis *diagnosis, TbTrialRenderer *renderer, const TbDrawList *list, TbCauses causes,
              const TbCureFilter *filter)
{
  const TbScene *scene = &diagnosis->scene;
  TbScene first = *scene;
  TbErrorStats stats_by_cause[TB_N_CAUSES];

  tb_causes_measure (renderer, scene, causes, stats_by_cause);
  diagnosis->has_doubtful_grid = tb_scene_has_trait (scene, TB_TRAIT_CELLS)
                                 && tb_atlas_is_doubtful (scene, tb_trial_renderer_get_material (renderer));
  if (diagnosis->has_doubtful_grid)
    diagnosis->unmeasured |= causes & TB_CAUSE_BIT (TB_CAUSE_GRID_MISMATCH);
  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    if (stats_by_cause[cause].is_unmeasured)
      diagnosis->unmeasured |= TB_CAUSE_BIT (cause);
    else if (stats_by_cause[cause].pixels > 0)
      {
        TbFinding *finding = insert_finding (diagnosis, cause, stats_by_cause);
        TbScene usual;
        TbScene cured =
            finding_init (finding, renderer, list, scene, cause, stats_by_cause[cause], filter, &usual);

        if (causes == TB_ALL_CAUSES)
          list_fixes (finding, renderer, scene, &usual, stats_by_cause);
        if (diagnosis->n_findings == 1 && filter->allows (scene, &cured, filter->data))
          first = cured;
      }
  return first;
}

static char *
dup_count (const TbDiagnosis *diagnosis)
{
  int count = diagnosis->n_findings;

  if (count == 0 && diagnosis->unmeasured)
    return g_strdup (_ ("No problem was found, but this view cannot be called clean."));
  if (count == 0)
    return g_strdup (diagnosis->searched
                         ? _ ("Nothing is wrong with this view, and no view near it has seams.")
                         : _ ("Nothing is wrong with this view."));
  return g_strdup_printf (
      diagnosis->searched
          ? ngettext ("The worst frame has %d problem.", "The worst frame has %d problems.", count)
          : ngettext ("This view has %d problem.", "This view has %d problems.", count),
      count);
}

static char *
dup_summary (const TbDiagnosis *diagnosis)
{
  g_autofree char *count = dup_count (diagnosis);
  g_autoptr (GString) names = g_string_new (NULL);
  GString *summary = g_string_new (count);

  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    if (!(diagnosis->unmeasured & TB_CAUSE_BIT (cause)))
      continue;
    else if (cause == TB_CAUSE_GRID_MISMATCH && diagnosis->has_doubtful_grid)
      g_string_append_printf (summary, " %s", _ ("The grid is only a guess, so set the cell size first."));
    else
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", tb_cause_get_name (cause));
  if (names->len > 0)
    g_string_append_printf (
        summary, _ (" Not measured, as the scene is too near a limit for the experiment: %s."), names->str);
  return g_string_free (summary, FALSE);
}

static TbDiagnosis *
finish (TbDiagnosis *diagnosis, TbTrialRenderer *renderer, const TbScene *cured, GError **error)
{
  diagnosis->summary = dup_summary (diagnosis);
  fix_init (&diagnosis->fix, tb_trial_renderer_get_asset (renderer), &diagnosis->scene, cured);
  return tb_trial_renderer_check (renderer, error) ? tb_diagnosis_ref (diagnosis) : NULL;
}

TbDiagnosis *
tb_diagnosis_new (const TbDrawList *list, const TbEngineChoice *engine, TbCauses causes,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDiagnosis) diagnosis = g_atomic_rc_box_new0 (TbDiagnosis);
  g_autoptr (TbTrialRenderer) renderer = tb_trial_renderer_new (list->textures, TRUE, cancellable);
  TbCureFilter filter = { engine_allows, engine };

  diagnosis->scene = list->scene;

  TbScene cured = add_findings (diagnosis, renderer, list, causes, &filter);
  diagnosis->is_cured =
      tb_diagnosis_is_clean (diagnosis) || tb_cure_find_all (renderer, &cured, causes, &filter);
  return finish (diagnosis, renderer, &cured, error);
}

/* A cure for one frame may fail on the next, so the cured scene is swept in its turn. Each sweep takes half
 * of the progress that is left. */
static gboolean
cure_every_frame (TbTrialRenderer *renderer, TbScene *cured, const TbScene *asked, const TbScene *worst,
                  const TbCureFilter *filter, TbProgress *progress)
{
  for (int sweep = 1; sweep < MAX_SWEEPS; sweep++)
    {
      tb_sweep_copy_camera (cured, worst);
      if (!tb_cure_find_all (renderer, cured, TB_ALL_CAUSES, filter))
        return FALSE;

      tb_sweep_copy_camera (cured, asked);
      if (!tb_sweep_find_worst (renderer, cured, progress, 1 - 1.0 / (1 << sweep), 1 - 0.5 / (1 << sweep)))
        return TRUE;
      if (!tb_cure_find_all (renderer, cured, TB_ALL_CAUSES, filter))
        return FALSE;
    }
  return FALSE;
}

static const char *
describe_search (const TbScene *scene)
{
  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    return _ ("The search turned and tilted the camera, and zoomed from half to double.");
  if (tb_sweep_tilts (scene))
    return _ ("The search panned, zoomed from half to double, and tilted further.");
  return _ ("The search panned, and zoomed from half to double. It did not tilt, as this view has no tilt.");
}

TbDiagnosis *
tb_diagnosis_new_sweep (const TbDrawList *list, const TbEngineChoice *engine, TbProgress *progress,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDiagnosis) diagnosis = g_atomic_rc_box_new0 (TbDiagnosis);
  g_autoptr (TbTrialRenderer) renderer = tb_trial_renderer_new (list->textures, FALSE, cancellable);
  TbCureFilter filter = { engine_allows, engine };

  diagnosis->scene = list->scene;
  diagnosis->searched = describe_search (&list->scene);
  tb_sweep_find_worst (renderer, &diagnosis->scene, progress, 0, 0.5);
  if (!tb_scene_equal (&diagnosis->scene, &list->scene))
    diagnosis->camera = tb_scene_dup_changes (&list->scene, &diagnosis->scene);

  TbScene cured = add_findings (diagnosis, renderer, list, TB_ALL_CAUSES, &filter);
  diagnosis->is_cured =
      tb_diagnosis_is_clean (diagnosis)
      || cure_every_frame (renderer, &cured, &list->scene, &diagnosis->scene, &filter, progress);
  tb_sweep_copy_camera (&cured, &diagnosis->scene);
  tb_progress_set (progress, 1);
  return finish (diagnosis, renderer, &cured, error);
}

gboolean
tb_diagnosis_is_clean (const TbDiagnosis *diagnosis)
{
  return diagnosis->n_findings == 0 && !diagnosis->unmeasured;
}

TbDiagnosis *
tb_diagnosis_ref (TbDiagnosis *diagnosis)
{
  return g_atomic_rc_box_acquire (diagnosis);
}

static void
diagnosis_clear (gpointer data)
{
  TbDiagnosis *diagnosis = data;

  for (int i = 0; i < diagnosis->n_findings; i++)
    tb_finding_clear (&diagnosis->findings[i]);
  g_free (diagnosis->camera);
  g_free (diagnosis->summary);
  fix_clear (&diagnosis->fix);
}

void
tb_diagnosis_unref (TbDiagnosis *diagnosis)
{
  g_atomic_rc_box_release_full (diagnosis, diagnosis_clear);
}

static const TbEngineChoice *
get_engine (const TbQueryInput *input)
{
  return &input->document.engine;
}

static gpointer
run_diagnosis (TbRuntime *runtime, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDrawList) list = tb_query_input_new_draw_list (input, runtime, cancellable, error);

  return list ? tb_diagnosis_new (list, get_engine (input), TB_ALL_CAUSES, cancellable, error) : NULL;
}

const TbQueryKind tb_query_diagnosis = TB_QUERY_KIND (run_diagnosis, tb_diagnosis_unref, tb_scene_equal);

static gpointer
find_seam_causes (TbRuntime *runtime, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDrawList) list = tb_query_input_new_draw_list (input, runtime, cancellable, error);

  return list ? tb_diagnosis_new (list, get_engine (input), TB_SEAM_CAUSES, cancellable, error) : NULL;
}

const TbQueryKind tb_query_seam_causes = TB_QUERY_KIND (find_seam_causes, tb_diagnosis_unref, tb_scene_equal);

static gpointer
run_sweep (TbRuntime *runtime, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDrawList) list = tb_query_input_new_draw_list (input, runtime, cancellable, error);

  return list ? tb_diagnosis_new_sweep (list, get_engine (input), ((TbQueryInput *) input)->progress,
                                        cancellable, error)
              : NULL;
}

const TbQueryKind tb_query_sweep = TB_QUERY_KIND (run_sweep, tb_diagnosis_unref, tb_scene_equal);
