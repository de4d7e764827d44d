#include "project/tb-check.h"

#include <glib/gi18n.h>

#include "base/tb-parallel.h"
#include "project/tb-check-crop.h"
#include "scene/tb-key-set.h"
#include "text/tb-engine-wording.h"

/* Each holds one asset in memory. The loops inside take up any further processors. */
#define MAX_THREADS 4

/* One figure, or a nine-slice frame, often seems to have a grid of up to this many cells. */
#define FEW_CELLS 16

#define JPEG_BLOCK 8

typedef struct
{
  TbCheck *check;
  TbCheckFlags flags;
  TbRuntime *runtime;
  GCancellable *cancellable;
  const TbDocument *document;
  TbCauses unmeasured;
} Checking;

/* An engine's default is for colour, and a person may well have loaded this one file as data. Nor need a
 * model's coordinates reach the edges of its texture. */
static gboolean
rests_on_guess (const TbDocument *document, TbCause cause)
{
  TbKeySet said = tb_document_get_set_keys (document) | tb_key_set_from_text (document->source->import.keys);

  if (cause == TB_CAUSE_NORMAL_AS_COLOR)
    return !(said & tb_key_set_from_text ("format mip-space"))
           && document->source->traits.format != TB_FORMAT_SRGB8_ALPHA8;
  return cause == TB_CAUSE_OPPOSITE_EDGE && document->engine.use == TB_USE_MATERIAL;
}

/* Drops a milder finding of the same cause, from another level. FALSE if there is one as bad. */
static gboolean
make_room (GArray *findings, TbCause cause, TbSeverity severity)
{
  for (guint i = 0; i < findings->len; i++)
    if (g_array_index (findings, TbCheckFinding, i).finding.cause == cause)
      return g_array_index (findings, TbCheckFinding, i).severity < severity
             && g_array_remove_index (findings, i);
  return TRUE;
}

static void
rank_fixes (TbFinding *finding, const TbEngineChoice *engine)
{
  TbFinding unranked = *finding;
  const TbFix *ranked[TB_MAX_CURES];

  tb_engine_wording_rank_fixes (engine, &unranked, ranked);
  for (int i = 0; i < finding->n_fixes; i++)
    finding->fixes[i] = *ranked[i];
}

static void
add_finding (const TbSighting *sighting, gpointer data)
{
  Checking *checking = data;
  const TbSource *source = checking->document->source;
  TbCheckFinding finding = { .severity =
                                 sighting->is_plain && !rests_on_guess (checking->document, sighting->cause)
                                     ? TB_SEVERITY_ERROR
                                     : TB_SEVERITY_WARNING };

  checking->unmeasured |= sighting->stats.is_unmeasured ? TB_CAUSE_BIT (sighting->cause) : 0;
  if (sighting->stats.is_unmeasured
      || !make_room (checking->check->findings, sighting->cause, finding.severity)
      || !tb_finding_init_sighted (&finding.finding, sighting, &checking->document->engine))
    return;

  rank_fixes (&finding.finding, &checking->document->engine);
  if (source->files && sighting->material != TB_ALL_MATERIALS)
    finding.image = g_strdup (source->asset->materials[sighting->material]->name);
  finding.view = tb_risk_dup_view (checking->document, sighting);
  finding.level = g_strdup (source->level);
  if (checking->flags & TB_CHECK_CROPS)
    tb_check_crop_draw (checking->runtime, source->asset, sighting->view,
                        finding.finding.n_fixes > 0 ? finding.finding.fixes[0].keys : NULL, finding.crops);
  g_array_append_val (checking->check->findings, finding);
  checking->check->severity = MAX (checking->check->severity, finding.severity);
}

/* Whether art is nearly as dense across the lines between the cells as elsewhere, as one figure's is. */
static gboolean
crosses_cells (const TbImage *image, const TbGrid *grid)
{
  double n_pairs[2] = { 0 };
  double n_joined[2] = { 0 };

  for (int y = 1; y < image->height; y++)
    for (int x = 1; x < image->width; x++)
      for (int axis = 0; axis < 2; axis++)
        {
          gboolean is_line = ((axis ? y : x) - grid->margin) % (grid->cell[axis] + grid->spacing) == 0;

          n_pairs[is_line]++;
          n_joined[is_line] += tb_rgba_channel (tb_image_get_row (image, y)[x], 3) > 0
                               && tb_rgba_channel (tb_image_get_row (image, y - axis)[x - !axis], 3) > 0;
        }
  return n_joined[1] * n_pairs[0] > 0.9 * n_joined[0] * n_pairs[1];
}

static gboolean
may_be_sheet (const TbCheck *check, const TbMaterial *material)
{
  const TbImage *image = material->image;

  if (!material->guess || material->guess->confidence < TB_GRID_LIKELY)
    return FALSE;

  const TbGrid *grid = &material->guess->grid;
  if (grid->cell[0] == JPEG_BLOCK && grid->cell[1] == JPEG_BLOCK
      && g_regex_match_simple ("\\.jpe?g$", check->asset->path, G_REGEX_RAW | G_REGEX_CASELESS, 0))
    return FALSE;
  return check->kind != TB_KIND_SPRITE
         || (gint64) tb_grid_count (grid, 0, image->width) * tb_grid_count (grid, 1, image->height)
                > FEW_CELLS
         || !crosses_cells (image, grid);
}

static void
describe (TbCheck *check, const TbDocument *document)
{
  const TbScene *scene = &document->scene;
  const TbMaterial *material = document->source->material;
  TbLayout layout;

  tb_layout_init (&layout, scene, document->source->asset);
  check->engine = document->engine;
  check->subject = tb_layout_dup_subject (&layout);
  check->settings =
      tb_scene_dup_keys (scene, scene->sampler.wrap[0] == scene->sampler.wrap[1]
                                    ? "layout mag-filter min-filter wrap format alpha blend"
                                    : "layout mag-filter min-filter wrap-s wrap-t format alpha blend");
  for (guint i = 0; i < document->source->notes->len; i++)
    g_ptr_array_add (check->notes, g_strdup (document->source->notes->pdata[i]));
  if (tb_engine_wording_get_note (&document->engine))
    g_ptr_array_add (check->unmeasured, g_strdup (tb_engine_wording_get_note (&document->engine)));

  if (check->kind == TB_KIND_PANORAMA)
    g_ptr_array_add (check->unmeasured, g_strdup (_ ("A panorama is only checked for risks.")));
  else if (tb_scene_has_trait (scene, TB_TRAIT_CELLS) && tb_atlas_is_doubtful (scene, material))
    g_ptr_array_add (check->unmeasured,
                     g_strdup (_ ("The grid is only a guess, so set the cell size first.")));
  else if (check->kind <= TB_KIND_SPRITE && may_be_sheet (check, material))
    g_ptr_array_add (
        check->unmeasured,
        g_strdup_printf (_ ("It may be a sheet with cells of %d×%d. Bleeding between those is looked "
                            "for only if you give this file its cell size."),
                         material->guess->grid.cell[0], material->guess->grid.cell[1]));
}

static gboolean
scan_for (Checking *checking, TbScan *scan, TbCauses causes, GError **error)
{
  return checking->check->kind == TB_KIND_PANORAMA
         || tb_scan_run (scan, &checking->document->scene, causes, TB_ALL_MATERIALS, add_finding, checking,
                         error);
}

static gboolean
check_level (const TbDocument *document, TbAssetKind kind, gpointer data, GError **error)
{
  Checking *checking = data;
  TbCheck *check = checking->check;
  g_autoptr (TbScan) scan =
      tb_scan_new (tb_runtime_get_textures (checking->runtime, document->source->asset, &document->scene),
                   checking->cancellable);

  checking->document = document;
  check->kind = kind;
  if (!check->subject)
    describe (check, document);

  /* Whether a 3D material blends at all is its own affair, so its fringe is a risk. */
  gboolean may_be_solid = document->engine.use == TB_USE_MATERIAL
                          && !(tb_document_get_stated_keys (document) & tb_key_set_from_text ("blend"));
  TbCauses causes = TB_ALL_CAUSES & ~(may_be_solid ? TB_CAUSE_BIT (TB_CAUSE_ALPHA_FRINGE) : 0);

  /* A line that the filter draws anyway is not reported again for MSAA. */
  TbCauses msaa = TB_CAUSE_BIT (TB_CAUSE_MSAA_EXTRAPOLATION);
  if (!scan_for (checking, scan, causes & ~msaa, error))
    return FALSE;
  if (!(tb_check_get_causes (check) & TB_CAUSE_BIT (TB_CAUSE_ATLAS_NEIGHBOR))
      && !scan_for (checking, scan, msaa, error))
    return FALSE;
  return checking->flags & TB_CHECK_NO_RISKS
         || tb_risks_add (check->risks, scan, document, tb_check_get_causes (check), error);
}

static void
finding_clear (gpointer data)
{
  TbCheckFinding *finding = data;

  tb_finding_clear (&finding->finding);
  g_free (finding->image);
  g_free (finding->view);
  g_free (finding->level);
  for (int i = 0; i < 2; i++)
    g_clear_pointer (&finding->crops[i], g_bytes_unref);
}

/* Among equals, the cause that needs the least to show comes last in the table. */
static int
compare_findings (gconstpointer first, gconstpointer second)
{
  const TbCheckFinding *a = first;
  const TbCheckFinding *b = second;

  return a->severity != b->severity ? (int) b->severity - (int) a->severity
                                    : (int) b->finding.cause - (int) a->finding.cause;
}

TbCheck *
tb_check_new (TbProject *project, const TbProjectAsset *asset, const TbArguments *arguments,
              TbCheckFlags flags, TbRuntime *runtime, GCancellable *cancellable)
{
  TbCheck *check = g_atomic_rc_box_new (TbCheck);
  Checking checking = { check, flags, runtime, cancellable };
  g_autoptr (GError) error = NULL;

  *check = (TbCheck){ tb_project_ref (project),
                      asset,
                      asset->is_model ? TB_KIND_MODEL
                      : asset->is_map ? TB_KIND_MAP
                                      : TB_KIND_PICTURE,
                      asset->arguments.project_engine,
                      .findings = g_array_new (FALSE, FALSE, sizeof (TbCheckFinding)),
                      tb_risks_new (),
                      .unmeasured = g_ptr_array_new_with_free_func (g_free),
                      g_ptr_array_new_with_free_func (g_free) };
  g_array_set_clear_func (check->findings, finding_clear);
  tb_engine_choice_merge (&check->engine, &asset->arguments.engine);
  if (asset->is_model && g_file_test (asset->location, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_add (check->unmeasured,
                     g_strdup (_ ("Models are not checked, though their image files are.")));
  else if (!tb_project_asset_foreach_level (asset, arguments ? arguments : &asset->arguments, runtime,
                                            check_level, &checking, cancellable, &error))
    check->error = g_utf8_make_valid (g_strdelimit (error->message, "\r\n", ' '), -1);

  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    if (checking.unmeasured & TB_CAUSE_BIT (cause))
      g_ptr_array_add (check->unmeasured,
                       g_strdup_printf (_ ("The asset is too near a limit for the experiment on %s."),
                                        tb_cause_get_name (cause)));
  tb_risks_remove (check->risks, tb_check_get_causes (check));
  g_array_sort (check->findings, compare_findings);
  return check;
}

TbCheck *
tb_check_ref (TbCheck *check)
{
  return g_atomic_rc_box_acquire (check);
}

static void
check_clear (gpointer data)
{
  TbCheck *check = data;

  g_array_unref (check->findings);
  g_array_unref (check->risks);
  g_free (check->error);
  g_free (check->subject);
  g_free (check->settings);
  g_ptr_array_unref (check->unmeasured);
  g_ptr_array_unref (check->notes);
  tb_project_unref (check->project);
}

void
tb_check_unref (TbCheck *check)
{
  g_atomic_rc_box_release_full (check, check_clear);
}

typedef struct
{
  TbProject *project;
  TbCheckFlags flags;
  TbCheckFunc *func;
  gpointer data;
  GCancellable *cancellable;
  GPtrArray *checks;
  int next; /* atomic */

  GMutex mutex;
  int n_done;
} Batch;

static void
take_assets (int thread, gpointer data)
{
  Batch *batch = data;
  g_autoptr (TbRuntime) runtime = tb_runtime_new (batch->project->device);

  for (int i; (i = g_atomic_int_add (&batch->next, 1)) < (int) batch->checks->len
              && !g_cancellable_is_cancelled (batch->cancellable);)
    {
      batch->checks->pdata[i] = tb_check_new (batch->project, batch->project->assets->pdata[i], NULL,
                                              batch->flags, runtime, batch->cancellable);
      g_mutex_lock (&batch->mutex);
      if (batch->func && !g_cancellable_is_cancelled (batch->cancellable))
        batch->func (batch->checks->pdata[i], ++batch->n_done, batch->data);
      g_mutex_unlock (&batch->mutex);
    }
}

static void
free_check (gpointer check)
{
  if (check)
    tb_check_unref (check);
}

GPtrArray *
tb_project_check (TbProject *project, TbCheckFlags flags, TbCheckFunc *func, gpointer data,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) checks = g_ptr_array_new_with_free_func (free_check);
  Batch batch = { project, flags, func, data, cancellable, checks };
  int n_threads = MIN (tb_parallel_get_n_threads (), MAX_THREADS);

  g_ptr_array_set_size (checks, (int) project->assets->len);
  g_mutex_init (&batch.mutex);
  tb_parallel_for (MIN (n_threads, (int) checks->len), take_assets, &batch);
  g_mutex_clear (&batch.mutex);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&checks);
}

void
tb_check_init_arguments (const TbCheck *check, const TbCheckFinding *finding, TbArguments *arguments)
{
  tb_arguments_init_copy (arguments, &check->asset->arguments, check->asset->location);
  arguments->engine = check->engine;
  arguments->engine.given |= check->engine.engine ? TB_GIVEN_ENGINE | TB_GIVEN_USE : TB_GIVEN_USE;
  if (finding && finding->level && !arguments->level)
    arguments->level = g_strdup (finding->level);

  /* Its settings begin with the layout, and the rest follow from its engine. */
  g_autofree char *layout =
      check->settings ? g_strndup (check->settings, strcspn (check->settings, " ")) : NULL;
  tb_arguments_add_all (arguments, finding ? finding->view : layout);
}

TbCauses
tb_check_get_causes (const TbCheck *check)
{
  TbCauses causes = 0;

  for (guint i = 0; i < check->findings->len; i++)
    causes |= TB_CAUSE_BIT (g_array_index (check->findings, TbCheckFinding, i).finding.cause);
  return causes;
}

gboolean
tb_check_is_clean (const TbCheck *check)
{
  return !check->error && check->findings->len == 0 && check->unmeasured->len == 0;
}

static int
get_rank (const TbCheck *check)
{
  if (check->severity == TB_SEVERITY_ERROR)
    return 0;
  if (check->error)
    return 1;
  return check->severity == TB_SEVERITY_WARNING ? 2 : 3 + tb_check_is_clean (check);
}

int
tb_check_compare (gconstpointer first, gconstpointer second)
{
  const TbCheck *a = *(const TbCheck *const *) first;
  const TbCheck *b = *(const TbCheck *const *) second;

  return get_rank (a) != get_rank (b) ? get_rank (a) - get_rank (b) : strcmp (a->asset->path, b->asset->path);
}
