#include "project/tb-project.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "base/tb-parallel.h"
#include "io/tb-destination.h"
#include "project/tb-cut-file.h"
#include "project/tb-folder-grid.h"
#include "project/tb-project-walk.h"

/* Editors' own documents are left out: a game loads what is exported from them. */
static const char *const images[] = { ".png",  ".jpg", ".jpeg", ".webp", ".gif", ".bmp",  ".tga", ".tif",
                                      ".tiff", ".pgm", ".ppm",  ".dds",  ".ktx", ".ktx2", NULL };
static const char *const models[] = { ".gltf", ".glb", ".obj", NULL };

/* In bytes: how much of a file that cannot be read is searched for a format's words. */
#define MAX_SNIFFED (4 << 20)

/* A file that may be an asset. */
typedef struct
{
  TbProjectAsset *asset;
  gboolean is_named; /* by the person, so it is listed even if it cannot be read */
  gboolean is_other; /* it only has an atlas file's suffix */
  GPtrArray *images; /* the real paths of its pages */
} Candidate;

typedef struct
{
  TbProject *project;
  const TbArguments *flags;
  TbProjectSettings *settings;
  GArray *candidates;
  GCancellable *cancellable;
} Listing;

static void
candidate_clear (gpointer data)
{
  Candidate *candidate = data;

  g_clear_pointer (&candidate->asset, tb_project_asset_free);
  g_ptr_array_unref (candidate->images);
}

static gboolean
has_suffix (const char *path, const char *const *suffixes)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *suffix = g_ascii_strdown (dot ? dot : "", -1);

  return g_strv_contains (suffixes, suffix);
}

/* An LDtk level is checked with its project, and Unity's sprites as their image. */
static gboolean
may_be_asset (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  const char *suffix = tb_atlas_file_get_suffix (name);

  return *name != '.'
         && (suffix ? !g_str_equal (suffix, ".ldtkl") && !g_str_equal (suffix, ".meta")
                    : has_suffix (name, images) || has_suffix (name, models));
}

static gboolean
add_file (Listing *listing, const char *path, gsize folder_length, const char *location, gboolean is_named,
          GError **error)
{
  gboolean is_candidate = is_named || may_be_asset (path);
  Candidate candidate = { g_new0 (TbProjectAsset, 1), is_named,
                          .images = g_ptr_array_new_with_free_func (g_free) };
  TbProjectAsset *asset = candidate.asset;
  gboolean is_ignored = FALSE;

  *asset = (TbProjectAsset){ g_strdup (path), g_strdup (location), folder_length,
                             .is_model = has_suffix (path, models) };
  tb_arguments_init_copy (&asset->arguments, listing->flags, location);
  asset->arguments.recognizes_layout = TRUE;

  gboolean is_read =
      !is_candidate
      || tb_project_settings_look_up (listing->settings, location, &asset->arguments, &is_ignored, error);
  if (is_read && is_candidate && !is_ignored)
    {
      listing->project->has_folder_grid |= tb_folder_grid_remove (asset, is_named, listing->settings);
      g_array_append_val (listing->candidates, candidate);
    }
  else
    candidate_clear (&candidate);
  if (is_ignored)
    g_hash_table_add (listing->project->ignored, tb_destination_dup_real_path (location));
  if (g_file_test (location, G_FILE_TEST_IS_REGULAR))
    g_ptr_array_add (listing->project->files, g_strdup (location));
  return is_read;
}

static gboolean
add_path (Listing *listing, const char *path, GHashTable *seen, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) closed = g_ptr_array_new_with_free_func (g_free);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  char *given = is_folder ? tb_destination_dup_real_path (path) : tb_project_settings_dup_location (path);

  g_ptr_array_add (listing->project->given, given);
  if (!is_folder)
    return add_file (listing, path, strrchr (path, '/') ? strrchr (path, '/') + 1 - path : 0, given, TRUE,
                     error);

  /* What the walk puts before a file's name. */
  g_autofree char *prefix = g_build_filename (path, "/", NULL);
  gsize length = g_str_equal (path, ".") ? 0 : strlen (prefix);

  tb_walk_folder (&(TbWalk){ files, listing->project->skipped, listing->project->copies, closed, seen,
                             listing->cancellable },
                  path);
  for (guint i = 0; i < files->len + closed->len; i++)
    {
      const char *file = i < files->len ? files->pdata[i] : closed->pdata[i - files->len];
      g_autofree char *location = g_build_filename (given, file + MIN (length, strlen (file)), NULL);

      if (!add_file (listing, file, MIN (length, strlen (file)), location, i >= files->len, error))
        return FALSE;
    }
  tb_project_settings_list_unmatched (listing->settings, given, listing->project->unmatched);
  return TRUE;
}

gboolean
tb_project_is_atlas_file (const char *path)
{
  static const char *const sure[] = { ".tmx", ".tmj", ".tsj", ".ldtk", NULL };
  static const char words[] =
      "<(map|tileset)\\s[^>]*tilewidth|<TextureAtlas|TileSetAtlasSource|<key>frames</key>"
      "|\\bcommon\\s[^>\\n]*lineHeight|\\n(tile_map_data|layer_\\d+/tile_data) = Packed"
      "|\"(tilewidth|__header__)\"\\s*:|\"frame\"\\s*:\\s*\\{|\\.png\\s+(size|format):";
  g_autoptr (GRegex) regex = g_regex_new (words, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  gssize size = file ? (gssize) MIN (g_mapped_file_get_length (file), MAX_SNIFFED) : 0;

  return has_suffix (path, sure)
         || (size > 0
             && g_regex_match_full (regex, g_mapped_file_get_contents (file), size, 0, 0, NULL, NULL))
         || tb_cut_file_identify (path) != TB_CUT_NONE;
}

TbAtlasFile *
tb_project_load_atlas_file (const char *path, GError **error)
{
  /* A project has many other XML files, and naming what each of those is takes the reader long. */
  if (has_suffix (path, (const char *[]){ ".xml", NULL }) && !tb_project_is_atlas_file (path))
    return NULL;
  return tb_atlas_file_load (path, NULL, error);
}

static void
read_candidate (int index, gpointer data)
{
  const Listing *listing = data;
  Candidate *candidate = &g_array_index (listing->candidates, Candidate, index);
  const char *location = candidate->asset->location;

  if (!tb_atlas_file_get_suffix (location) || g_cancellable_is_cancelled (listing->cancellable))
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (TbAtlasFile) atlas_file = tb_project_load_atlas_file (location, &error);
  candidate->is_other = !atlas_file && !candidate->is_named
                        && (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED)
                            || !tb_project_is_atlas_file (location));
  candidate->asset->is_map = atlas_file && atlas_file->is_map;
  for (guint i = 0; atlas_file && i < atlas_file->pages->len; i++)
    g_ptr_array_add (candidate->images,
                     tb_destination_dup_real_path (((const TbPage *) atlas_file->pages->pdata[i])->image));
}

/* Each file once, however many names it has, and no image that a map or an atlas draws. */
static void
choose_assets (const Listing *listing)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Candidate *candidates = (Candidate *) listing->candidates->data;

  for (guint i = 0; i < listing->candidates->len; i++)
    for (guint j = 0; j < candidates[i].images->len; j++)
      g_hash_table_add (taken, g_strdup (candidates[i].images->pdata[j]));
  for (guint i = 0; i < listing->candidates->len; i++)
    if (!candidates[i].is_other
        && g_hash_table_add (taken, tb_destination_dup_real_path (candidates[i].asset->location)))
      g_ptr_array_add (listing->project->assets, g_steal_pointer (&candidates[i].asset));
}

TbProject *
tb_project_new (const char *const *paths, const TbArguments *flags, const char *excluded,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (TbProject) project = g_atomic_rc_box_new (TbProject);
  g_autoptr (TbProjectSettings) settings = tb_project_settings_new ();
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Listing listing = { project, flags, settings, candidates, cancellable };

  *project = (TbProject){ g_ptr_array_new_with_free_func ((GDestroyNotify) tb_project_asset_free),
                          g_ptr_array_new_with_free_func (g_free),
                          g_ptr_array_new_with_free_func (g_free),
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                          g_ptr_array_new_with_free_func (g_free),
                          flags ? flags->device : TB_DEVICE_DEFAULT,
                          g_ptr_array_new_with_free_func (g_free),
                          .unmatched = g_ptr_array_new_with_free_func (g_free) };
  g_array_set_clear_func (candidates, candidate_clear);
  if (excluded)
    g_hash_table_add (seen, tb_destination_dup_real_path (excluded));
  for (const char *const *path = paths; *path; path++)
    if (!add_path (&listing, *path, seen, error))
      return NULL;

  for (guint i = project->copies->len; i-- > 0;)
    {
      g_autofree char *real = tb_destination_dup_real_path (project->copies->pdata[i]);

      if (g_hash_table_contains (seen, real))
        g_ptr_array_remove_index (project->copies, i);
    }

  tb_parallel_for ((int) candidates->len, read_candidate, &listing);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  choose_assets (&listing);
  if (project->assets->len > 0 || g_hash_table_size (project->ignored) > 0)
    return g_steal_pointer (&project);

  g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("There is no image, map or atlas there to check"));
  return NULL;
}

const char *
tb_project_get_grid_note (const TbProject *project)
{
  return project->has_folder_grid ? _ (
             "The grid given for the whole folder was not used. To give an image its grid, check that file "
             "alone, or give it a group in texelbench.ini.")
                                  : NULL;
}

TbProject *
tb_project_ref (TbProject *project)
{
  return g_atomic_rc_box_acquire (project);
}

static void
project_clear (gpointer data)
{
  TbProject *project = data;

  g_ptr_array_unref (project->assets);
  g_ptr_array_unref (project->given);
  g_ptr_array_unref (project->files);
  g_hash_table_unref (project->ignored);
  g_ptr_array_unref (project->skipped);
  g_ptr_array_unref (project->copies);
  g_ptr_array_unref (project->unmatched);
}

void
tb_project_unref (TbProject *project)
{
  g_atomic_rc_box_release_full (project, project_clear);
}
