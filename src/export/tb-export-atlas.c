/* The export of a sheet with gutters, and of its atlas file. The path names the image, the atlas file or a
 * folder; the other files go beside it, with the same stem unless they keep their own names. */
#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "base/tb-path.h"
#include "export/tb-export-private.h"
#include "io/atlas/tb-atlas-file.h"
#include "io/tb-name-set.h"

/* The names of the files. */
typedef struct
{
  char *folder; /* a real path */
  char *stem;
  char *image; /* of the first page */
  char *atlas_file;
} Names;

static void
names_clear (Names *names)
{
  g_free (names->folder);
  g_free (names->stem);
  g_free (names->image);
  g_free (names->atlas_file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Names, names_clear)

gboolean
tb_export_atlas_is_folder (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);

  return !tb_destination_is_stream (path)
         && (!strchr (name, '.') || g_str_has_suffix (path, "/") || g_file_test (path, G_FILE_TEST_IS_DIR));
}

/* A grid that a person lays over frames has nothing to do with their atlas file. */
const char *
tb_export_atlas_get_suffix (const TbDocument *document)
{
  const TbSource *source = document->source;
  const TbRegions *sheet = source->material->regions;

  return sheet && source->location
                 && (sheet->frames->len == 0 || sheet->keeps_frames || document->scene.cell_auto)
             ? tb_atlas_file_get_suffix (source->location)
             : NULL;
}

/* `suffix` is that of the atlas file, or NULL. */
static gboolean
names_init (Names *names, const TbExport *export, const char *suffix, GError **error)
{
  gboolean is_folder = tb_export_atlas_is_folder (export->path);
  g_autofree char *path = tb_destination_dup_real_path (export->path);
  g_autofree char *own = g_path_get_basename (path);

  names->folder = is_folder ? g_strdup (path) : g_path_get_dirname (path);
  names->stem = g_strdelimit (
      g_strdup (is_folder ? tb_source_get_plain_name (export->document->source) : own), "/", '-');

  char *dot = strrchr (names->stem, '.');
  gboolean is_image = !is_folder && dot && g_ascii_strcasecmp (dot, ".png") == 0;
  gboolean is_atlas_file = !is_folder && dot && suffix && g_ascii_strcasecmp (dot, suffix) == 0;
  if (dot)
    *dot = '\0';

  /* Unity's file has its image's whole name in front. */
  if (!is_image && g_strcmp0 (suffix, ".meta") == 0 && (dot = strrchr (names->stem, '.')))
    *dot = '\0';
  names->image = is_image ? g_strdup (own) : g_strconcat (names->stem, ".png", NULL);
  names->atlas_file = is_atlas_file ? g_strdup (own) : g_strconcat (names->stem, suffix, NULL);
  if (is_folder || is_image || is_atlas_file || tb_destination_is_stream (export->path))
    return TRUE;

  if (suffix)
    g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("Name a folder, or a file that ends in .png or %s"),
                 suffix);
  else
    g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                         _ ("This sheet has no description to rewrite, so name a folder or a .png file"));
  return FALSE;
}

gboolean
tb_export_load_page (const TbScene *scene, const TbPage *page, const TbSource *source, TbImage16 *image,
                     GCancellable *cancellable, GError **error)
{
  if (!page->has_key || scene->recipe.alpha == TB_ALPHA_KEEP)
    return tb_source_load_16_bits (source, image, cancellable, error);

  tb_page_apply_key (page, source->image);
  *image = (TbImage16){ tb_image_ref (source->image) };
  return TRUE;
}

static gboolean
add_file (const char *name, GBytes *contents, gpointer output, GError **error)
{
  return tb_output_add (output, name, contents, error);
}

static TbAlphaClaim
get_change (const TbScene *scene)
{
  if (scene->recipe.alpha == TB_ALPHA_KEEP)
    return TB_CLAIM_NONE;
  return scene->recipe.alpha == TB_ALPHA_PREMULTIPLY ? TB_CLAIM_PREMULTIPLIED : TB_CLAIM_STRAIGHT;
}

static void
tell_of_growth (const TbExport *export, const char *name, const TbAtlas *atlas, const TbImage *image)
{
  g_autofree char *shown = g_filename_display_name (name);

  if (atlas->packing && (atlas->size[0] > image->width || atlas->size[1] > image->height))
    tb_export_summary_advise (export->summary, _ ("The page “%s” grew from %d×%d to %d×%d."), shown,
                              image->width, image->height, atlas->size[0], atlas->size[1]);
}

/* A map's faces are cells of the size that its files give. */
static gboolean
check_cell (const TbAtlas *atlas, const TbMaterial *material, GError **error)
{
  const int *given = atlas->grid.cell;
  const int *own = material->regions->grid.cell;

  if (given[0] == 0 || (given[0] == own[0] && given[1] == own[1]))
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("The tile set has cells of %d×%d, and cells of %d×%d would change every tile of its maps; "
                  "use cell=auto"),
               own[0], own[1], given[0], given[1]);
  return FALSE;
}

static gboolean
check_whole (const TbScene *scene, const TbSource *page, GError **error)
{
  const TbImage *image = page->image;

  if (!page->material->regions->stays_whole || scene->max_size_none
      || MAX (image->width, image->height) <= scene->max_size)
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("“%s” is one picture of %d×%d, which cannot be laid out again, and max-size is %d"),
               page->name, image->width, image->height, scene->max_size);
  return FALSE;
}

static void
tell_of_unchanged (const TbExport *export, int count)
{
  if (count > 0)
    tb_export_summary_advise (export->summary,
                              ngettext ("%d image is one whole picture, so it is not repacked or rounded. "
                                        "The export refers to it where it is.",
                                        "%d images are whole pictures, so they are not repacked or rounded. "
                                        "The export refers to them where they are.",
                                        count),
                              count);
}

/* The path from the new folder to an image that needs no change, or NULL. */
static char *
dup_unchanged_image (const Names *names, const TbPage *page, const TbMaterial *material, const TbScene *scene)
{
  if (!material->regions->stays_whole || page->is_empty || scene->recipe.alpha != TB_ALPHA_KEEP)
    return NULL;

  g_autofree char *path = tb_path_dup_relative (names->folder, page->image);
  return g_utf8_validate (path, -1, NULL) ? g_strdup (path + (g_str_has_prefix (path, "./") ? 2 : 0)) : NULL;
}

static char *
dup_image_name (const Names *names, TbNameSet *taken, const TbPage *page)
{
  if (page->keeps_name)
    return tb_name_set_claim (taken, page->image, ".png");

  char *name =
      page->index ? g_strdup_printf ("%s-%d.png", names->stem, page->index + 1) : g_strdup (names->image);
  tb_name_set_add (taken, name);
  return name;
}

static gboolean
write_with_atlas_file (const TbExport *export, TbOutput *output, const Names *names, GError **error)
{
  const TbAsset *asset = export->document->source->asset;
  TbBlockDecoder decoder = tb_runtime_get_decoder (export->runtime);
  g_autoptr (TbAtlasFile) atlas_file = tb_atlas_file_load_level (
      export->document->source->location, export->document->source->level, NULL, error);

  if (!atlas_file)
    return FALSE;
  if ((int) atlas_file->pages->len != asset->n_materials)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("“%s” has changed since it was opened; open it again"),
                   export->document->source->name);
      return FALSE;
    }

  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_source_unref);
  g_autoptr (GPtrArray) images = g_ptr_array_new_with_free_func (g_free);
  const char *const *kept = (const char *const *) export->document->source->files;
  g_autoptr (TbNameSet) taken = tb_name_set_new (names->folder, kept);
  int n_unchanged = 0;
  g_autofree TbAtlas *atlases = g_new (TbAtlas, atlas_file->pages->len);
  g_autofree TbAlphaClaim *alphas = g_new (TbAlphaClaim, atlas_file->pages->len);

  for (guint i = 0; i < atlas_file->pages->len; i++)
    {
      TbPage *page = atlas_file->pages->pdata[i];
      TbScene own = tb_asset_get_scene (asset, (int) i, &export->document->scene);
      const TbScene *scene = &own;
      TbSource *source =
          tb_source_load_page (atlas_file, (int) i, &decoder, NULL, export->cancellable, error);
      g_auto (TbImage16) image = { NULL };

      if (!source)
        return FALSE;
      g_ptr_array_add (sources, source);
      tb_atlas_init (&atlases[i], scene, source->material);
      alphas[i] = get_change (scene);

      char *unchanged = dup_unchanged_image (names, page, source->material, scene);
      g_ptr_array_add (images, unchanged ? unchanged : dup_image_name (names, taken, page));
      if (!check_whole (scene, source, error))
        return FALSE;
      n_unchanged += unchanged != NULL;
      if (unchanged)
        continue;
      if (!tb_atlas_check (&atlases[i], scene, error) || !check_cell (&atlases[i], source->material, error)
          || !tb_export_load_page (&export->document->scene, page, source, &image, export->cancellable, error)
          || !tb_export_add_png (export, output, scene, images->pdata[i], source->material, &image, error))
        return FALSE;
      tell_of_growth (export, images->pdata[i], &atlases[i], source->image);
    }

  tell_of_unchanged (export, n_unchanged);

  TbRewrite rewrite = { names->folder, names->stem, names->atlas_file, (const char *const *) images->pdata,
                        atlases,       alphas,      add_file,          output,
                        kept };
  g_ptr_array_set_size (atlas_file->notes, 0);
  if (!tb_atlas_file_rewrite (atlas_file, &rewrite, error))
    return FALSE;
  for (guint i = 0; i < atlas_file->notes->len; i++)
    tb_export_summary_advise (export->summary, "%s", (const char *) atlas_file->notes->pdata[i]);
  return TRUE;
}

gboolean
tb_export_write_atlas (const TbExport *export, TbOutput *output, GError **error)
{
  const TbSource *source = export->document->source;
  const char *suffix = tb_export_atlas_get_suffix (export->document);
  g_auto (TbImage16) image = { NULL };
  g_auto (Names) names = { NULL };

  if (!names_init (&names, export, suffix, error))
    return FALSE;
  if (suffix)
    return write_with_atlas_file (export, output, &names, error);
  return tb_source_load_16_bits (source, &image, export->cancellable, error)
         && tb_export_add_png (export, output, &export->document->scene, names.image, source->material,
                               &image, error);
}
