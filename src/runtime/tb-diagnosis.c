#include "runtime/tb-diagnosis.h"

#include <glib/gi18n.h>

#include "analysis/diagnosis/tb-sweep.h"
#include "scene/tb-key.h"
#include "text/tb-cause-wording.h"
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
find_rank (TbCause cause, const TbHarm *harms)
{
  gint64 wrap = MAX (harms[TB_CAUSE_BORDER_COLOR].total, harms[TB_CAUSE_OPPOSITE_EDGE].total);

  if (cause == TB_CAUSE_INCOMPLETE_TEXTURE)
    return G_MAXINT64;
  if (cause == TB_CAUSE_CUBE_MISMATCH)
    return 0;
  return cause == TB_CAUSE_MISSING_OVERLAP && wrap > 0 ? MIN (harms[cause].total, wrap) : harms[cause].total;
}

static TbFinding *
insert_finding (TbDiagnosis *diagnosis, TbCause cause, const TbHarm *harms)
{
  TbFinding *place = diagnosis->findings + diagnosis->n_findings++;

  for (; place > diagnosis->findings && find_rank (place[-1].cause, harms) < find_rank (cause, harms);
       place--)
    place[0] = place[-1];
  return place;
}

static void
list_fixes (TbFinding *finding, TbLab *lab, const TbScene *scene, const TbScene *cured, const TbHarm *harms)
{
  TbScene cures[TB_MAX_CURES];
  TbCauses known = 0;

  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    known |= harms[cause].pixels > 0 ? TB_CAUSE_BIT (cause) : 0;
  finding->n_fixes = tb_cure_list (lab, scene, finding->cause, cured, known, cures);
  for (int i = 0; i < finding->n_fixes; i++)
    fix_init (&finding->fixes[i], tb_lab_get_asset (lab), scene, &cures[i]);
}

/* Returns the scene with the first cause cured, from which the search for all cures goes on. */
static TbScene
add_findings (TbDiagnosis *diagnosis, TbLab *lab, const TbDrawList *list, TbCauses causes)
{
  const TbScene *scene = &diagnosis->scene;
  TbScene first = *scene;
  TbHarm harms[TB_N_CAUSES];

  tb_causes_measure (lab, scene, causes, harms);
  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    if (harms[cause].is_unmeasured)
      diagnosis->unmeasured |= TB_CAUSE_BIT (cause);
    else if (harms[cause].pixels > 0)
      {
        TbFinding *finding = insert_finding (diagnosis, cause, harms);
        TbScene cured = *scene;

        tb_cure_find (lab, &cured, cause);
        *finding = (TbFinding){
          .cause = cause,
          .name = tb_cause_get_name (cause),
          .title = tb_cause_wording_get_title (cause),
          .sentence = tb_cause_wording_dup_sentence (cause, list, &cured),
          .harm = harms[cause],
          .pixels_after = tb_cause_measure (lab, &cured, cause).pixels,
        };
        fix_init (&finding->fix, tb_lab_get_asset (lab), scene, &cured);
        if (causes == TB_ALL_CAUSES)
          list_fixes (finding, lab, scene, &cured, harms);
        if (diagnosis->n_findings == 1)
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
    return g_strdup (diagnosis->is_swept
                         ? _ ("Nothing is wrong with this view, and no view near it has seams.")
                         : _ ("Nothing is wrong with this view."));
  return g_strdup_printf (
      diagnosis->is_swept
          ? ngettext ("The worst frame has %d problem.", "The worst frame has %d problems.", count)
          : ngettext ("This view has %d problem.", "This view has %d problems.", count),
      count);
}

static char *
dup_summary (const TbDiagnosis *diagnosis)
{
  g_autofree char *count = dup_count (diagnosis);
  g_autoptr (GString) names = g_string_new (NULL);

  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    if (diagnosis->unmeasured & TB_CAUSE_BIT (cause))
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", tb_cause_get_name (cause));
  if (names->len == 0)
    return g_steal_pointer (&count);
  return g_strdup_printf (_ ("%s Not measured, as the scene is too near a limit for the experiment: %s."),
                          count, names->str);
}

static TbDiagnosis *
finish (TbDiagnosis *diagnosis, TbLab *lab, const TbScene *cured, GError **error)
{
  diagnosis->summary = dup_summary (diagnosis);
  fix_init (&diagnosis->fix, tb_lab_get_asset (lab), &diagnosis->scene, cured);
  return tb_lab_check (lab, error) ? tb_diagnosis_ref (diagnosis) : NULL;
}

TbDiagnosis *
tb_diagnosis_new (const TbDrawList *list, TbCauses causes, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDiagnosis) diagnosis = g_atomic_rc_box_new0 (TbDiagnosis);
  g_autoptr (TbLab) lab = tb_lab_new (list->textures, TRUE, cancellable);

  diagnosis->scene = list->scene;

  TbScene cured = add_findings (diagnosis, lab, list, causes);
  diagnosis->is_cured = tb_diagnosis_is_clean (diagnosis) || tb_cure_find_all (lab, &cured, causes);
  return finish (diagnosis, lab, &cured, error);
}

/* A cure for one frame may fail on the next, so the cured scene is swept in its turn. Each sweep takes half
 * of the progress that is left. */
static gboolean
cure_every_frame (TbLab *lab, TbScene *cured, const TbScene *asked, const TbScene *worst,
                  TbProgress *progress)
{
  for (int sweep = 1; sweep < MAX_SWEEPS; sweep++)
    {
      tb_sweep_copy_camera (cured, worst);
      if (!tb_cure_find_all (lab, cured, TB_ALL_CAUSES))
        return FALSE;

      tb_sweep_copy_camera (cured, asked);
      if (!tb_sweep_find_worst (lab, cured, progress, 1 - 1.0 / (1 << sweep), 1 - 0.5 / (1 << sweep)))
        return TRUE;
      if (!tb_cure_find_all (lab, cured, TB_ALL_CAUSES))
        return FALSE;
    }
  return FALSE;
}

TbDiagnosis *
tb_diagnosis_new_sweep (const TbDrawList *list, TbProgress *progress, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (TbDiagnosis) diagnosis = g_atomic_rc_box_new0 (TbDiagnosis);
  g_autoptr (TbLab) lab = tb_lab_new (list->textures, FALSE, cancellable);

  diagnosis->scene = list->scene;
  diagnosis->is_swept = TRUE;
  tb_sweep_find_worst (lab, &diagnosis->scene, progress, 0, 0.5);
  if (!tb_scene_equal (&diagnosis->scene, &list->scene))
    diagnosis->camera = tb_scene_dup_changes (&list->scene, &diagnosis->scene);

  TbScene cured = add_findings (diagnosis, lab, list, TB_ALL_CAUSES);
  diagnosis->is_cured = tb_diagnosis_is_clean (diagnosis)
                        || cure_every_frame (lab, &cured, &list->scene, &diagnosis->scene, progress);
  tb_sweep_copy_camera (&cured, &diagnosis->scene);
  tb_progress_set (progress, 1);
  return finish (diagnosis, lab, &cured, error);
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
    {
      g_free (diagnosis->findings[i].sentence);
      fix_clear (&diagnosis->findings[i].fix);
      for (int j = 0; j < diagnosis->findings[i].n_fixes; j++)
        fix_clear (&diagnosis->findings[i].fixes[j]);
    }
  g_free (diagnosis->camera);
  g_free (diagnosis->summary);
  fix_clear (&diagnosis->fix);
}

void
tb_diagnosis_unref (TbDiagnosis *diagnosis)
{
  g_atomic_rc_box_release_full (diagnosis, diagnosis_clear);
}

static gpointer
run_diagnosis (TbEngine *engine, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDrawList) list = tb_study_input_new_draw_list (input, engine, cancellable, error);

  return list ? tb_diagnosis_new (list, TB_ALL_CAUSES, cancellable, error) : NULL;
}

const TbStudyKind tb_study_diagnosis = TB_STUDY_KIND (run_diagnosis, tb_diagnosis_unref, tb_scene_equal);

static gpointer
run_sweep (TbEngine *engine, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDrawList) list = tb_study_input_new_draw_list (input, engine, cancellable, error);

  return list ? tb_diagnosis_new_sweep (list, ((TbStudyInput *) input)->progress, cancellable, error) : NULL;
}

const TbStudyKind tb_study_sweep = TB_STUDY_KIND (run_sweep, tb_diagnosis_unref, tb_scene_equal);
