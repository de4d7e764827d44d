#include "project/tb-atlas-rewrite.h"

#include <glib/gi18n.h>

#include "base/tb-path.h"
#include "io/engine/tb-godot-reader.h"
#include "io/tb-destination.h"
#include "project/tb-cut-file.h"

/* One attempt at all the files. It is made again if an image loses its gutter on the way. */
typedef struct
{
  TbImageCures *cures;
  GHashTable *packings; /* by image: a checksum of where its cells go */
  GHashTable *contents;
  TbBlockDecoder decoder;
  GCancellable *cancellable;
  gboolean has_refused;

  /* Of the file at hand. */
  char *folder, *name;
} Pass;

static GHashTable *
new_path_table (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
}

static void
referrer_free (gpointer data)
{
  TbReferrer *referrer = data;

  g_free (referrer->path);
  g_clear_pointer (&referrer->references, g_hash_table_unref);
  g_free (referrer);
}

/* An LDtk level is read and written with its project. */
static void
add_referrer (GPtrArray *referrers, GHashTable *seen, const char *path)
{
  const char *suffix = tb_atlas_file_get_suffix (path);
  g_autofree char *real = suffix ? tb_destination_dup_real_path (path) : NULL;

  if (suffix && !g_str_equal (suffix, ".ldtkl") && g_hash_table_add (seen, g_strdup (real)))
    g_ptr_array_add (referrers, g_memdup2 (&(TbReferrer){ g_steal_pointer (&real) }, sizeof (TbReferrer)));
}

GPtrArray *
tb_referrers_new (const GPtrArray *paths, GCancellable *cancellable)
{
  GPtrArray *referrers = g_ptr_array_new_with_free_func (referrer_free);
  g_autoptr (GHashTable) seen = new_path_table (NULL);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *meta = g_strconcat (paths->pdata[i], ".meta", NULL);

      add_referrer (referrers, seen, paths->pdata[i]);
      if (g_file_test (meta, G_FILE_TEST_IS_REGULAR))
        add_referrer (referrers, seen, meta);
    }
  for (guint i = 0; i < referrers->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      TbReferrer *referrer = referrers->pdata[i];
      g_autoptr (TbAtlasFile) atlas_file = tb_project_load_atlas_file (referrer->path, NULL);
      g_auto (GStrv) references = atlas_file ? tb_atlas_file_dup_references (atlas_file) : NULL;

      referrer->references = references ? new_path_table (NULL) : NULL;
      for (char **path = references; path && *path; path++)
        {
          g_hash_table_add (referrer->references, tb_destination_dup_real_path (*path));
          add_referrer (referrers, seen, *path);
        }
    }
  return referrers;
}

static void
refuse (Pass *pass, const char *image, const char *why)
{
  g_autofree char *name = g_filename_display_basename (image);
  g_autofree char *referrer = g_filename_display_name (pass->name);

  pass->has_refused |= tb_image_cure_refuse_gutter (
      g_hash_table_lookup (pass->cures, image),
      g_strdup_printf (_ ("“%s” was not repacked, because “%s” could not follow: %s."), name, referrer, why));
}

static char *
dup_checksum (const TbAtlas *atlas)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA1);

  g_checksum_update (checksum, (const guchar *) atlas->size, sizeof atlas->size);
  for (int cell = 0; cell < atlas->n_cells; cell++)
    {
      TbRectangle move[2] = { tb_atlas_get_cell (atlas, cell), tb_atlas_get_packed_cell (atlas, cell) };

      g_checksum_update (checksum, (const guchar *) move, sizeof move);
    }
  return g_strdup (g_checksum_get_string (checksum));
}

static void
agree_on_packing (Pass *pass, const char *image, const TbAtlas *atlas)
{
  g_autofree char *checksum = dup_checksum (atlas);
  const char *agreed = g_hash_table_lookup (pass->packings, image);

  if (!atlas->is_repacked || (agreed && !g_str_equal (agreed, checksum)))
    refuse (pass, image, _ ("it cuts the image in another way"));
  else
    g_hash_table_insert (pass->packings, g_strdup (image), g_steal_pointer (&checksum));
}

static gboolean
keep_file (const char *name, GBytes *contents, gpointer data, GError **error)
{
  const Pass *pass = data;
  g_autofree char *path = g_build_filename (pass->folder, name, NULL);

  g_hash_table_insert (pass->contents, tb_destination_dup_real_path (path), g_bytes_ref (contents));
  return TRUE;
}

static char *
dup_reference (const char *folder, const char *image)
{
  g_autofree char *path = tb_path_dup_relative (folder, image);

  return g_strdup (path + (g_str_has_prefix (path, "./") ? 2 : 0));
}

/* `images` has the real path of each page's. */
static gboolean
rewrite_pages (Pass *pass, TbAtlasFile *atlas_file, const GPtrArray *images, GError **error)
{
  guint count = atlas_file->pages->len;
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_source_unref);
  g_autoptr (GPtrArray) references = g_ptr_array_new_with_free_func (g_free);
  g_autofree TbAtlas *atlases = g_new (TbAtlas, count);
  g_autofree TbAlphaClaim *alphas = g_new0 (TbAlphaClaim, count);
  g_autofree gboolean *must_stay = g_new0 (gboolean, count);

  for (guint i = 0; i < count; i++)
    {
      const TbImageCure *cure = g_hash_table_lookup (pass->cures, images->pdata[i]);
      TbSource *source =
          tb_source_load_page (atlas_file, (int) i, &pass->decoder, NULL, pass->cancellable, error);

      if (!source)
        return FALSE;
      g_ptr_array_add (sources, source);
      g_ptr_array_add (references,
                       dup_reference (pass->folder, ((TbPage *) atlas_file->pages->pdata[i])->image));

      TbScene own = tb_source_get_default_scene (source, FALSE);
      TbScene scene = tb_image_cure_get_scene (cure, &own);
      tb_atlas_init (&atlases[i], &scene, source->material);
      if (!tb_atlas_check (&atlases[i], &scene, error))
        return FALSE;
      if (scene.gutter > 0)
        agree_on_packing (pass, images->pdata[i], &atlases[i]);
    }

  g_autofree char *stem = g_strndup (pass->name, strrchr (pass->name, '.') - pass->name);
  TbRewrite rewrite = { pass->folder,
                        stem,
                        pass->name,
                        (const char *const *) references->pdata,
                        atlases,
                        alphas,
                        keep_file,
                        pass,
                        .keeps_places = TRUE,
                        must_stay };
  if (!tb_atlas_file_rewrite (atlas_file, &rewrite, error))
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (must_stay[i])
      refuse (pass, images->pdata[i],
              _ ("it shows several tiles as one picture, or a tile that is cut short"));
  return TRUE;
}

/* A map that is cut short may have drawn any tiles. An atlas is named after its image, as a rule. */
static gboolean
may_have_named (TbCutFile cut, const char *path, const char *image, const TbImageCure *cure)
{
  return cut == TB_CUT_TILES ? cure->has_tiles
                             : cut == TB_CUT_FRAMES && strncmp (path, image, strrchr (path, '.') - path) == 0;
}

/* The images with a gutter that the file refers to. All that one knows of a file that cannot be read is its
 * text.
 */
static GPtrArray *
find_repacked (const Pass *pass, const TbReferrer *referrer)
{
  GPtrArray *found = g_ptr_array_new ();
  g_autofree char *text = NULL;
  GHashTableIter iter;
  char *image;
  TbImageCure *cure;

  /* Godot's sprites and AtlasTextures cut an image by rectangles of their own. */
  g_auto (GStrv) named = tb_godot_file_dup_references (referrer->path);
  g_autoptr (GHashTable) in_godot = new_path_table (NULL);
  for (char **path = named; *path; path++)
    g_hash_table_add (in_godot, tb_destination_dup_real_path (*path));

  if (!referrer->references && tb_project_is_atlas_file (referrer->path))
    g_file_get_contents (referrer->path, &text, NULL, NULL);

  TbCutFile cut = text ? tb_cut_file_identify (referrer->path) : TB_CUT_NONE;
  g_hash_table_iter_init (&iter, pass->cures);
  while (g_hash_table_iter_next (&iter, (gpointer *) &image, (gpointer *) &cure))
    if (cure->gutter > 0
        && (g_hash_table_contains (in_godot, image) || may_have_named (cut, referrer->path, image, cure)
            || (referrer->references ? g_hash_table_contains (referrer->references, image)
                                     : text && strstr (text, strrchr (image, '/') + 1))))
      g_ptr_array_add (found, image);
  return found;
}

static void
rewrite_file (Pass *pass, const TbReferrer *referrer)
{
  g_autoptr (GPtrArray) repacked = find_repacked (pass, referrer);
  g_autoptr (GPtrArray) images = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = pass->folder = g_path_get_dirname (referrer->path);
  g_autofree char *name = pass->name = g_path_get_basename (referrer->path);
  g_autoptr (GError) error = NULL;
  g_autoptr (TbAtlasFile) atlas_file =
      repacked->len > 0 ? tb_atlas_file_load_all_pages (referrer->path, &error) : NULL;

  for (guint i = 0; atlas_file && i < atlas_file->pages->len; i++)
    g_ptr_array_add (images, tb_destination_dup_real_path (((TbPage *) atlas_file->pages->pdata[i])->image));
  if (atlas_file)
    rewrite_pages (pass, atlas_file, images, &error);
  for (guint i = 0; i < repacked->len; i++)
    if (error || !g_ptr_array_find_with_equal_func (images, repacked->pdata[i], g_str_equal, NULL))
      refuse (pass, repacked->pdata[i], error ? error->message : _ ("it uses the image as a whole"));
}

/* A sheet with no file of its own is cut by the person's code, which no other file's cells need match. */
static void
reserve_bare_sheets (const Pass *pass)
{
  GHashTableIter iter;
  char *image;
  TbImageCure *cure;

  g_hash_table_iter_init (&iter, pass->cures);
  while (g_hash_table_iter_next (&iter, (gpointer *) &image, (gpointer *) &cure))
    if (cure->asset)
      g_hash_table_insert (pass->packings, g_strdup (image), g_strdup (""));
}

GHashTable *
tb_atlas_rewrite_all (const GPtrArray *referrers, TbImageCures *cures, TbRuntime *runtime,
                      GCancellable *cancellable)
{
  g_autoptr (GHashTable) packings = new_path_table (g_free);
  Pass pass = {
    cures,       packings, new_path_table ((GDestroyNotify) g_bytes_unref), tb_runtime_get_decoder (runtime),
    cancellable, TRUE
  };

  while (pass.has_refused)
    {
      pass.has_refused = FALSE;
      g_hash_table_remove_all (packings);
      g_hash_table_remove_all (pass.contents);
      reserve_bare_sheets (&pass);
      for (guint i = 0; i < referrers->len && !g_cancellable_is_cancelled (cancellable); i++)
        rewrite_file (&pass, referrers->pdata[i]);
    }
  return pass.contents;
}
