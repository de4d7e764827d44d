#include "io/tb-source.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "layout/tb-layout.h"
#include "samples/tb-sample.h"
#include "texture/tb-file-levels.h"

static TbSource *
new_taking_asset (TbAsset *asset, const char *location, const char *name, const char *note)
{
  TbSource *source = g_atomic_rc_box_new (TbSource);

  *source = (TbSource){ asset,           asset->materials[0], tb_asset_get_image (asset), g_strdup (location),
                        g_strdup (name), g_strdup (note) };
  source->notes = g_ptr_array_new_with_free_func (g_free);
  return source;
}

TbSource *
tb_source_new (TbImage *image, const char *location, const char *name, const char *note)
{
  return new_taking_asset (tb_asset_new_for_image (image), location, name, note);
}

static TbSource *
load_sample (const char *name, GError **error)
{
  const TbSample *sample = tb_sample_find (name, error);

  if (!sample)
    return NULL;

  g_autoptr (TbImage) image = sample->generate ();
  g_autofree char *location = g_strconcat (TB_SAMPLE_PREFIX, sample->name, NULL);
  TbAsset *asset = tb_asset_new_for_image (image);

  if (sample->add_map)
    sample->add_map (asset);
  return new_taking_asset (asset, location, _ (sample->label), NULL);
}

/* Not canonicalised: folding "link/.." by its spelling would name another file. */
static char *
dup_absolute (const char *path)
{
  g_autofree char *current = g_get_current_dir ();

  return g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (current, path, NULL);
}

/* `claim` is what an atlas file says, where the image's own file says nothing. */
static void
settle_alpha (TbSource *source, TbAlphaClaim claim)
{
  TbAlphaState state =
      tb_alpha_state_find (source->image, source->traits.alpha ? source->traits.alpha : claim);

  source->image->is_premultiplied = state != TB_STATE_STRAIGHT;
  for (guint i = 0; i < source->material->levels->len; i++)
    ((TbImage *) source->material->levels->pdata[i])->is_premultiplied = source->image->is_premultiplied;
  if (state == TB_STATE_LOOKS_PREMULTIPLIED)
    g_ptr_array_add (source->notes, g_strdup_printf (_ ("“%s” is taken as premultiplied, because the colour "
                                                        "of its soft edges fades with their alpha."),
                                                     source->name));
}

static void
take_noted_grid (TbMaterial *material, const TbGrid *grid)
{
  const TbImage *image = material->image;
  gint64 count = grid->cell[0] > 0
                     ? (gint64) tb_grid_count (grid, 0, image->width) * tb_grid_count (grid, 1, image->height)
                     : 0;

  if (count > 0 && count <= TB_MAX_QUADS)
    material->guess =
        g_memdup2 (&(TbGridGuess){ .grid = *grid, .confidence = 1, .is_sheet = TRUE }, sizeof (TbGridGuess));
}

static TbSource *
load_image (const char *location, TbAlphaClaim claim, const TbBlockDecoder *decoder, TbProgress *progress,
            GCancellable *cancellable, GError **error)
{
  TbImageFileInfo info = { NULL };
  g_autoptr (TbImage) image = tb_image_file_load (location, decoder, &info, progress, cancellable, error);
  g_autofree char *note = info.note;
  if (!image)
    return NULL;

  g_autofree char *path = dup_absolute (location);
  g_autofree char *name = g_filename_display_basename (path);
  TbSource *source = tb_source_new (image, path, name, note);
  source->traits = info.traits;
  source->material->name = g_strdup (name);
  if (info.levels)
    g_ptr_array_extend_and_steal (source->material->levels, info.levels);
  settle_alpha (source, claim);
  take_noted_grid (source->material, &info.traits.grid);
  return source;
}

TbSource *
tb_source_load_page (const TbAtlasFile *atlas_file, int index, const TbBlockDecoder *decoder,
                     TbProgress *progress, GCancellable *cancellable, GError **error)
{
  TbPage *page = atlas_file->pages->pdata[index];
  g_autoptr (TbSource) source = load_image (page->image, page->alpha, decoder, progress, cancellable, error);

  if (!source)
    return NULL;

  tb_atlas_file_measure_page (atlas_file, index, source->image);
  if (!tb_atlas_file_check_page (atlas_file, index, source->image, error))
    return NULL;
  if (page->size[0] > 0 && page->size[1] > 0
      && (page->size[0] != source->image->width || page->size[1] != source->image->height))
    g_ptr_array_add (source->notes, g_strdup_printf (_ ("“%s” is declared as %d×%d, and measures %d×%d."),
                                                     source->name, page->size[0], page->size[1],
                                                     source->image->width, source->image->height));
  source->material->regions = g_steal_pointer (&page->regions);
  source->settings = g_strdup (page->settings->str);
  return g_steal_pointer (&source);
}

static gpointer
copy_note (gconstpointer note, gpointer data)
{
  return g_strdup (note);
}

/* Returns the first page's own source. */
static TbSource *
load_pages (TbAsset *asset, TbAtlasFile *atlas_file, const TbBlockDecoder *decoder, TbProgress *progress,
            GCancellable *cancellable, GError **error)
{
  guint count = atlas_file->pages->len;
  g_autoptr (TbSource) first = NULL;
  gint64 n_texels = 0;

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (TbSource) page = tb_source_load_page (atlas_file, (int) i, decoder,
                                                       count == 1 ? progress : NULL, cancellable, error);

      if (!page)
        return NULL;
      if ((n_texels += (gint64) page->image->width * page->image->height)
          > (gint64) TB_IMAGE_MAX_MEGAPIXELS * 1000000)
        {
          g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
                       _ ("Its images hold more than %d megapixels in all, which is the limit"),
                       TB_IMAGE_MAX_MEGAPIXELS);
          return NULL;
        }

      TbScene settings = tb_source_get_default_scene (page, TRUE);
      tb_page_apply_key (atlas_file->pages->pdata[i], page->image);
      tb_asset_add_material (asset, page->material, &settings);
      g_ptr_array_extend (atlas_file->notes, page->notes, copy_note, NULL);
      tb_progress_set (progress, (i + 1.0) / count);
      if (!first)
        first = g_steal_pointer (&page);
    }
  if (!tb_atlas_file_place_faces (atlas_file, error))
    return NULL;
  g_array_append_vals (asset->faces, atlas_file->faces->data, atlas_file->faces->len);
  memcpy (asset->extent, atlas_file->extent, sizeof asset->extent);
  return g_steal_pointer (&first);
}

static void
read_import (TbSource *source, const char *image, TbImportSettings *import)
{
  g_autoptr (GError) error = NULL;

  if (tb_import_settings_init (import, image, &error))
    return;

  g_autofree char *note = g_strdup_printf (_ ("The engine’s settings were not read. %s."), error->message);
  if (!g_ptr_array_find_with_equal_func (source->notes, note, g_str_equal, NULL))
    g_ptr_array_add (source->notes, g_steal_pointer (&note));
}

static void
read_imports (TbSource *source, const TbAtlasFile *atlas_file)
{
  read_import (source, ((const TbPage *) atlas_file->pages->pdata[0])->image, &source->import);
  for (guint i = 1; i < atlas_file->pages->len; i++)
    {
      g_auto (TbImportSettings) other = { 0 };

      read_import (source, ((const TbPage *) atlas_file->pages->pdata[i])->image, &other);
      if (g_strcmp0 (other.keys, source->import.keys) != 0)
        g_clear_pointer (&source->import.keys, g_free);
      for (guint j = 0; j < other.files->len; j++)
        if (!g_ptr_array_find_with_equal_func (source->import.files, other.files->pdata[j], g_str_equal,
                                               NULL))
          g_ptr_array_add (source->import.files, g_strdup (other.files->pdata[j]));
    }
  if (atlas_file->is_tile_set && source->import.engine.engine)
    tb_engine_choice_set (&source->import.engine, "use", "tile-map", NULL);
}

static TbSource *
refuse_level (const char *name, GError **error)
{
  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("“%s” has no levels to choose from, as an LDtk project has"), name);
  return NULL;
}

static void
take_levels (TbSource *source, TbAtlasFile *atlas_file)
{
  if (atlas_file->levels->len < 2)
    return;

  g_ptr_array_add (atlas_file->levels, NULL);
  source->levels = (GStrv) g_ptr_array_steal (atlas_file->levels, NULL);
  source->level = source->levels[atlas_file->level];
}

static TbSource *
load_atlas (const char *location, const char *level, const TbBlockDecoder *decoder, TbProgress *progress,
            GCancellable *cancellable, GError **error)
{
  g_autofree char *path = dup_absolute (location);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (TbAtlasFile) atlas_file = tb_atlas_file_load_level (path, level, NULL, error);
  g_autoptr (TbAsset) asset = tb_asset_new ();

  if (atlas_file && level && atlas_file->levels->len == 0)
    return refuse_level (name, error);

  g_autoptr (TbSource) first =
      atlas_file ? load_pages (asset, atlas_file, decoder, progress, cancellable, error) : NULL;

  if (!first)
    {
      g_prefix_error (error, _ ("Cannot open “%s”: "), name);
      return NULL;
    }

  const TbPage *page = atlas_file->pages->pdata[0];
  g_autofree char *note = g_strdup_printf (page->has_key ? _ ("%s; %s is %s, with its colour key made clear")
                                                         : _ ("%s; %s is %s"),
                                           atlas_file->note->str, first->name, first->note);
  g_autofree char *own_name = g_filename_display_basename (atlas_file->files->pdata[0]);
  TbSource *source = new_taking_asset (g_steal_pointer (&asset), atlas_file->files->pdata[0], own_name,
                                       atlas_file->pages->len > 1 ? atlas_file->note->str : note);

  source->traits = first->traits;
  source->traits.has_16_bits &= !page->has_key;
  source->files = tb_atlas_file_dup_references (atlas_file);
  g_ptr_array_extend (source->notes, atlas_file->notes, copy_note, NULL);
  source->settings = g_strdup (first->settings);
  take_levels (source, atlas_file);
  read_imports (source, atlas_file);
  return source;
}

TbSource *
tb_source_load (const char *location, const TbBlockDecoder *decoder, TbProgress *progress,
                GCancellable *cancellable, GError **error)
{
  return tb_source_load_level (location, NULL, decoder, progress, cancellable, error);
}

TbSource *
tb_source_load_level (const char *location, const char *level, const TbBlockDecoder *decoder,
                      TbProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_basename (location);
  gboolean is_sample = g_ascii_strncasecmp (location, TB_SAMPLE_PREFIX, strlen (TB_SAMPLE_PREFIX)) == 0;

  if (!is_sample && tb_atlas_file_get_suffix (location))
    return load_atlas (location, level, decoder, progress, cancellable, error);
  if (level)
    return refuse_level (name, error);
  if (is_sample)
    return load_sample (location + strlen (TB_SAMPLE_PREFIX), error);

  TbSource *source = load_image (location, TB_CLAIM_NONE, decoder, progress, cancellable, error);
  if (source)
    read_import (source, source->location, &source->import);
  return source;
}

gboolean
tb_source_load_16_bits (const TbSource *source, TbImage16 *image, GCancellable *cancellable, GError **error)
{
  if (!source->traits.has_16_bits)
    {
      *image = (TbImage16){ tb_image_ref (source->image) };
      return TRUE;
    }
  if (!tb_image_file_load_16_bits (source->files ? source->files[0] : source->location, image, cancellable,
                                   error))
    return FALSE;

  image->high->is_premultiplied = source->image->is_premultiplied;
  if (tb_image16_rounds_to (image, source->image))
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("“%s” has changed since it was opened; open it again"),
               source->name);
  return FALSE;
}

TbSource *
tb_source_ref (TbSource *source)
{
  return g_atomic_rc_box_acquire (source);
}

static void
source_clear (gpointer data)
{
  TbSource *source = data;

  tb_asset_unref (source->asset);
  g_free (source->location);
  g_free (source->name);
  g_free (source->note);
  g_ptr_array_unref (source->notes);
  g_strfreev (source->files);
  g_strfreev (source->levels);
  g_free (source->settings);
  tb_import_settings_clear (&source->import);
}

void
tb_source_unref (TbSource *source)
{
  g_atomic_rc_box_release_full (source, source_clear);
}

GStrv
tb_source_dup_references (const TbSource *source)
{
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();

  if (source->files)
    g_strv_builder_addv (files, (const char **) source->files);
  for (guint i = 0; source->import.files && i < source->import.files->len; i++)
    g_strv_builder_add (files, source->import.files->pdata[i]);
  return g_strv_builder_end (files);
}

TbScene
tb_source_get_default_scene (const TbSource *source, gboolean uses_levels)
{
  TbScene scene;

  tb_scene_init (&scene);
  if (!source)
    return scene;

  const TbImage *image = source->image;
  scene.recipe.format = source->traits.format;
  if (source->traits.is_cube)
    scene.layout = TB_LAYOUT_CUBE;
  if (image->is_premultiplied)
    scene.blend = TB_BLEND_PREMULTIPLIED;
  if (source->material->levels->len > 0)
    scene.recipe.mip_filter = TB_MIP_FILTER_FILE;
  if (source->settings)
    tb_scene_set_all (&scene, source->settings, NULL);

  int count = tb_file_levels_count (source->material, &scene);
  if (uses_levels && count > 1
      && count
             < tb_texture_count_levels (source->traits.is_cube ? image->height : image->width, image->height))
    {
      scene.recipe.mip_count_all = FALSE;
      scene.recipe.mip_count = count;
      scene.sampler.max_level = count - 1;
    }
  scene.left = source->asset->varying;
  return scene;
}

const char *
tb_source_get_path (const TbSource *source)
{
  return source->location && g_path_is_absolute (source->location) ? source->location : NULL;
}

const char *
tb_source_get_plain_name (const TbSource *source)
{
  if (!source->location)
    return "pasted";
  return tb_source_get_path (source) ? source->name : source->location + strlen (TB_SAMPLE_PREFIX);
}
