#include "project/tb-repair.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "export/tb-export.h"
#include "project/tb-project-copy.h"
#include "project/tb-project-settings.h"
#include "project/tb-repair-advice.h"
#include "project/tb-same-art.h"

/* The progress at which each step begins, after finding the cures. */
#define WRITING 0.4
#define PROVING 0.7

typedef struct
{
  TbRepair *repair;
  TbProject *project;
  const char *folder;
  TbRuntime *runtime;
  TbProgress *progress;
  GCancellable *cancellable;

  TbImageCures *cures;
  TbImportCures *imports;
  TbProjectCopy copy;
  GHashTable *contents; /* GBytes for the atlas files and settings that change, by real path */
  GHashTable *grids;    /* the new keys of each repacked sheet that has no atlas file, by its asset */
  TbOutput *output;
} Job;

gboolean
tb_repair_check_folder (const char *const *paths, const char *folder, GError **error)
{
  g_autofree char *real = tb_destination_dup_real_path (folder);
  g_autofree char *prefix = g_build_filename (real, "/", NULL);

  for (const char *const *path = paths; *path; path++)
    {
      g_autofree char *given = tb_destination_dup_real_path (*path);
      g_autofree char *name = g_filename_display_name (*path);

      if (g_str_equal (given, real) || g_str_has_prefix (given, prefix))
        {
          g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                       _ ("The copy is never written in place, and that folder holds “%s”; choose another"),
                       name);
          return FALSE;
        }
    }
  return TRUE;
}

static void
advise_on_packing (const Job *job, const TbImageCure *cure, const char *file, TbGrid grid)
{
  if (cure->gutter > 0)
    g_ptr_array_add (job->repair->advice,
                     tb_repair_advice_dup_packing (cure, tb_project_copy_get_name (&job->copy, file), grid));
}

static gboolean
find_cures (const Job *job, const GPtrArray *checks, GError **error)
{
  for (guint i = 0; i < checks->len; i++)
    {
      const TbCheck *check = checks->pdata[i];

      tb_progress_set (job->progress, WRITING * i / checks->len);
      if (!check->error
          && !tb_image_cures_add (job->cures, job->imports, check, job->runtime, job->cancellable, error))
        return FALSE;
    }
  return TRUE;
}

/* The nearest texelbench.ini in the copy would otherwise go on stating the old grid. */
static void
restate_grid (const Job *job, const TbProjectAsset *asset, const char *keys)
{
  const char *location = asset->location;

  for (gsize end = strlen (location); end >= strlen (job->copy.root); end--)
    {
      g_autofree char *path = g_strdup_printf ("%.*s" TB_PROJECT_SETTINGS_NAME, (int) end, location);
      g_autofree char *real = location[end - 1] == '/' ? tb_destination_dup_real_path (path) : NULL;
      GBytes *changed = real ? g_hash_table_lookup (job->contents, real) : NULL;
      g_autofree char *old =
          changed ? g_strndup (g_bytes_get_data (changed, NULL), g_bytes_get_size (changed)) : NULL;

      if (old || (real && g_file_get_contents (path, &old, NULL, NULL)))
        {
          GString *text = g_string_new (old);

          tb_project_settings_append (text, location + end, keys);
          g_hash_table_insert (job->contents, g_steal_pointer (&real), g_string_free_to_bytes (text));
          return;
        }
    }
}

static GBytes *
new_cured_sheet (const Job *job, const TbImageCure *cure, const char *file, GError **error)
{
  g_auto (TbDocument) document = { NULL };
  g_auto (TbImage16) image = { NULL };
  TbAssetKind kind;
  TbAtlas atlas;

  tb_document_init (&document);
  if (!tb_project_asset_open (cure->asset, &cure->asset->arguments, job->runtime, &document, &kind,
                              job->cancellable, error)
      || !tb_source_load_16_bits (document.source, &image, job->cancellable, error))
    return NULL;

  TbScene scene = tb_image_cure_get_scene (cure, &document.scene);
  TbGrid grid = document.source->traits.grid;
  if (cure->gutter > 0)
    {
      tb_atlas_init (&atlas, &scene, document.source->material);
      grid = tb_atlas_get_packed_grid (&atlas);

      char *keys = g_strdup_printf ("cell=%dx%d margin=%d spacing=%d", grid.cell[0], grid.cell[1],
                                    grid.margin, grid.spacing);
      g_hash_table_insert (job->grids, (gpointer) cure->asset, keys);
      advise_on_packing (job, cure, file, grid);
      restate_grid (job, cure->asset, keys);
    }
  return tb_export_new_png (&scene, document.source->material, &image, grid, job->cancellable, error);
}

static GBytes *
new_cured_page (const Job *job, const TbImageCure *cure, const char *file, GError **error)
{
  TbBlockDecoder decoder = tb_runtime_get_decoder (job->runtime);
  g_autoptr (TbAtlasFile) atlas_file = tb_atlas_file_load_level (cure->atlas_file, cure->level, NULL, error);
  g_autoptr (TbSource) source =
      atlas_file ? tb_source_load_page (atlas_file, cure->page, &decoder, NULL, job->cancellable, error)
                 : NULL;
  g_auto (TbImage16) image = { NULL };
  TbAtlas atlas;

  if (!source)
    return NULL;

  TbScene own = tb_source_get_default_scene (source, FALSE);
  TbScene scene = tb_image_cure_get_scene (cure, &own);
  tb_atlas_init (&atlas, &scene, source->material);
  advise_on_packing (job, cure, file, tb_atlas_get_packed_grid (&atlas));
  if (!tb_export_load_page (&scene, atlas_file->pages->pdata[cure->page], source, &image, job->cancellable,
                            error))
    return NULL;
  return tb_export_new_png (&scene, source->material, &image, tb_atlas_get_packed_grid (&atlas),
                            job->cancellable, error);
}

static gboolean
is_changed (const Job *job, const char *real)
{
  const TbImageCure *cure = g_hash_table_lookup (job->cures, real);

  return cure ? cure->gutter > 0 || cure->spreads : g_hash_table_contains (job->contents, real);
}

static gboolean
write_file (const Job *job, const char *file, GError **error)
{
  g_autofree char *real = tb_destination_dup_real_path (file);
  const TbImageCure *cure = is_changed (job, real) ? g_hash_table_lookup (job->cures, real) : NULL;
  g_autoptr (GBytes) png =
      cure ? (cure->asset ? new_cured_sheet : new_cured_page) (job, cure, file, error) : NULL;

  if (is_changed (job, real))
    g_ptr_array_add (job->repair->changed,
                     g_build_filename (job->folder, tb_project_copy_get_name (&job->copy, file), NULL));
  return (png || !cure) && !g_cancellable_set_error_if_cancelled (job->cancellable, error)
         && tb_project_copy_write (&job->copy, file, png ? png : g_hash_table_lookup (job->contents, real),
                                   job->output, error);
}

/* The settings go last, since a repacked sheet adds to them. */
static gboolean
write_files (const Job *job, GError **error)
{
  const GPtrArray *files = job->copy.files;

  for (int is_last = 0; is_last < 2; is_last++)
    for (guint i = 0; i < files->len; i++)
      if (g_str_has_suffix (files->pdata[i], "/" TB_PROJECT_SETTINGS_NAME) == is_last)
        {
          tb_progress_set (job->progress,
                           WRITING + (PROVING - WRITING) * job->repair->n_files++ / files->len);
          if (!write_file (job, files->pdata[i], error))
            return FALSE;
        }
  return TRUE;
}

/* Looks at the asset's own file and all that it refers to. `reason` is the first that one of them has. */
static gboolean
is_touched (const Job *job, const TbProjectAsset *asset, const char **reason)
{
  g_autofree char *real = tb_destination_dup_real_path (asset->location);
  g_autoptr (GList) paths = NULL;
  gboolean is_any_changed = FALSE;

  for (guint i = 0; i < job->copy.referrers->len; i++)
    {
      const TbReferrer *referrer = job->copy.referrers->pdata[i];

      if (referrer->references && g_str_equal (referrer->path, real))
        paths = g_list_sort (g_hash_table_get_keys (referrer->references), (GCompareFunc) strcmp);
    }
  paths = g_list_prepend (paths, real);
  for (GList *link = paths; link; link = link->next)
    {
      const TbImageCure *cure = g_hash_table_lookup (job->cures, link->data);

      is_any_changed |= is_changed (job, link->data) || tb_import_cures_has_image (job->imports, link->data);
      if (cure && !*reason)
        *reason = cure->reason;
    }
  return is_any_changed;
}

typedef struct
{
  const Job *job;
  const TbProjectAsset *asset;
  TbArguments arguments; /* open the copy */
} Proof;

static gboolean
compare_level (const TbDocument *original, TbAssetKind kind, gpointer data, GError **error)
{
  Proof *proof = data;
  g_auto (TbArguments) arguments = { NULL };
  g_auto (TbDocument) copy = { NULL };

  /* The engine's project file may lie above what is copied. */
  if (original->source->import.keys)
    {
      g_autofree char *filters = tb_scene_dup_keys (&original->scene, "mag-filter min-filter");

      tb_arguments_add_all (&proof->arguments, filters);
    }

  tb_document_init (&copy);
  tb_arguments_init_copy (&arguments, &proof->arguments, proof->arguments.source);
  if (!arguments.level)
    arguments.level = g_strdup (original->source->level);
  if (!tb_project_asset_open (proof->asset, &arguments, proof->job->runtime, &copy, &kind,
                              proof->job->cancellable, error))
    return FALSE;
  if (tb_documents_have_same_art (original, &copy))
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_FILE,
               _ ("The copy of “%s” would not show the same art; ignore it and its images in texelbench.ini"),
               original->source->name);
  return FALSE;
}

/* The check of the copy, which is still in the output's hidden folder. */
static TbCheck *
new_proof (const Job *job, const TbCheck *before, GError **error)
{
  const TbProjectAsset *asset = before->asset;
  const char *grid = g_hash_table_lookup (job->grids, asset);
  g_autofree char *staged =
      tb_output_dup_staged_path (job->output, tb_project_copy_get_name (&job->copy, asset->location));
  Proof proof = { job, asset };
  TbCheck *after = NULL;

  tb_arguments_init_copy (&proof.arguments, &asset->arguments, staged);
  tb_arguments_add_all (&proof.arguments, grid);
  proof.arguments.engine = before->engine;
  proof.arguments.engine.given |= before->engine.engine ? TB_GIVEN_ENGINE | TB_GIVEN_PIXEL_ART : 0;
  if (tb_project_asset_foreach_level (asset, &asset->arguments, job->runtime, compare_level, &proof,
                                      job->cancellable, error))
    after = tb_check_new (job->project, asset, &proof.arguments, TB_CHECK_NO_RISKS, job->runtime,
                          job->cancellable);
  tb_arguments_clear (&proof.arguments);
  return after;
}

static gboolean
prove (const Job *job, const GPtrArray *checks, GError **error)
{
  for (guint i = 0; i < checks->len; i++)
    {
      TbCheck *before = checks->pdata[i];
      const char *reason = NULL;
      g_autoptr (TbCheck) after = !before->error && is_touched (job, before->asset, &reason)
                                      ? new_proof (job, before, error)
                                      : tb_check_ref (before);

      tb_progress_set (job->progress, PROVING + (1 - PROVING) * i / checks->len);
      if (!after)
        return FALSE;
      if (before->severity || after->severity || after->error)
        g_array_append_vals (
            job->repair->assets,
            &(TbRepairedAsset){ tb_check_ref (before), tb_check_ref (after),
                                after->error ? 0
                                             : tb_check_get_causes (before) & ~tb_check_get_causes (after),
                                after->severity ? g_strdup (reason) : NULL },
            1);
    }
  return TRUE;
}

static gboolean
run (Job *job, const GPtrArray *checks, gboolean force, GError **error)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  tb_project_copy_init (&job->copy, job->project, job->folder, job->cancellable);
  g_ptr_array_extend (given, job->project->given, NULL, NULL);
  g_ptr_array_extend (given, job->copy.files, NULL, NULL);
  if (!tb_repair_check_folder ((const char *const *) given->pdata, job->folder, error))
    return FALSE;

  g_autoptr (TbOutput) output = job->output =
      tb_output_new ((TbDestination){ job->folder, TRUE, force ? TB_REPLACE_ANY : TB_REPLACE_NONE,
                                      (const char *const *) given->pdata },
                     error);
  if (!output || !find_cures (job, checks, error))
    return FALSE;

  g_autoptr (GHashTable) contents = job->contents =
      tb_atlas_rewrite_all (job->copy.referrers, job->cures, job->runtime, job->cancellable);
  if (!tb_import_cures_write (job->imports, contents, error) || !write_files (job, error)
      || !prove (job, checks, error)
      || !tb_project_copy_commit (&job->copy, job->folder, output, job->cancellable, error))
    return FALSE;

  tb_repair_advice_add_rest (job->repair->advice, job->project, job->cures, &job->copy);
  tb_progress_set (job->progress, 1);
  return TRUE;
}

static void
repaired_asset_clear (gpointer data)
{
  TbRepairedAsset *asset = data;

  tb_check_unref (asset->before);
  tb_check_unref (asset->after);
  g_free (asset->reason);
}

TbRepair *
tb_repair_new (TbProject *project, const GPtrArray *checks, const char *folder, gboolean force,
               TbProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbRepair) repair = g_new (TbRepair, 1);
  g_autoptr (TbRuntime) runtime = tb_runtime_new (project->device);
  g_autoptr (TbImageCures) cures = tb_image_cures_new ();
  g_autoptr (TbImportCures) imports = tb_import_cures_new ();
  g_autoptr (GHashTable) grids = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Job job = { repair, project, folder, runtime, progress, cancellable, cures, imports, .grids = grids };

  *repair = (TbRepair){ g_array_new (FALSE, FALSE, sizeof (TbRepairedAsset)),
                        g_ptr_array_new_with_free_func (g_free), 0, g_ptr_array_new_with_free_func (g_free) };
  g_array_set_clear_func (repair->assets, repaired_asset_clear);

  gboolean is_done = run (&job, checks, force, error);
  tb_project_copy_clear (&job.copy);
  if (is_done)
    return g_steal_pointer (&repair);

  g_autofree char *name = g_filename_display_name (folder);
  g_prefix_error (error, _ ("Cannot write the copy to “%s”: "), name);
  return NULL;
}

char *
tb_repair_dup_summary (const TbRepair *repair, const char *folder)
{
  guint n_cured = 0;
  guint n_left = 0;

  for (guint i = 0; i < repair->assets->len; i++)
    {
      n_cured += __builtin_popcount (g_array_index (repair->assets, TbRepairedAsset, i).cured);
      n_left += g_array_index (repair->assets, TbRepairedAsset, i).after->findings->len;
    }
  return g_strdup_printf (
      ngettext ("Wrote %d file in “%s”. Changed: %u. Findings cured: %u. Left to you: %u.",
                "Wrote %d files in “%s”. Changed: %u. Findings cured: %u. Left to you: %u.", repair->n_files),
      repair->n_files, folder, repair->changed->len, n_cured, n_left);
}

void
tb_repair_free (TbRepair *repair)
{
  g_array_unref (repair->assets);
  g_ptr_array_unref (repair->changed);
  g_ptr_array_unref (repair->advice);
  g_free (repair);
}
