#include "project/tb-project-asset.h"

#include "analysis/diagnosis/tb-data-texture.h"
#include "scene/tb-key-set.h"

void
tb_project_asset_free (TbProjectAsset *asset)
{
  g_free (asset->path);
  g_free (asset->location);
  tb_arguments_clear (&asset->arguments);
  g_free (asset);
}

static TbAssetKind
find_kind (const TbProjectAsset *asset, const TbDocument *document)
{
  const TbScene *scene = &document->scene;

  if (tb_scene_has_trait (scene, TB_TRAIT_CELLS))
    return asset->is_map ? TB_KIND_MAP : TB_KIND_SHEET;
  if (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP))
    return TB_KIND_CUBE;
  if (tb_scene_has_trait (scene, TB_TRAIT_REPEATS))
    return TB_KIND_PATTERN;
  return tb_asset_kind_detect (document->source->image);
}

/* With no engine, all is drawn as 2D art is, so that what mip levels would bring is a risk. An import file
 * would have said if its image were a material's. */
static TbUse
choose_use (const TbDocument *document, TbAssetKind kind)
{
  const TbEngineChoice *engine = &document->engine;

  if (engine->given & TB_GIVEN_USE)
    return engine->use;
  if (!engine->engine)
    return TB_USE_SPRITE;
  if (document->source->import.file)
    return TB_USE_AUTO;
  if (kind == TB_KIND_NORMAL_MAP || kind == TB_KIND_PANORAMA
      || (kind == TB_KIND_PATTERN && !engine->is_pixel_art))
    return TB_USE_MATERIAL;
  return TB_USE_AUTO;
}

/* A sheet that was repacked notes its margin and spacing, so its cell size is all that need be given again.
 */
static void
follow_noted_grid (TbDocument *document)
{
  const TbGrid *noted = &document->source->traits.grid;
  TbScene *scene = &document->scene;

  if (!document->source->files && !scene->cell_auto
      && memcmp (scene->cell, noted->cell, sizeof scene->cell) == 0
      && !(tb_document_get_set_keys (document) & tb_key_set_from_text ("margin spacing")))
    {
      scene->margin = noted->margin;
      scene->spacing = noted->spacing;
    }
}

/* In a project whose import files do not name the format, it is the material's slot that decides on sRGB, and
 * the slots for data decode nothing. */
static void
follow_data_slot (TbDocument *document)
{
  const TbSource *source = document->source;
  TbKeySet said = tb_document_get_set_keys (document) | tb_key_set_from_text (source->import.keys);

  if (source->import.engine.engine && document->scene.recipe.format == TB_FORMAT_SRGB8_ALPHA8
      && !(said & tb_key_set_from_text ("format")) && tb_data_texture_detect (source->image) != TB_DATA_NONE)
    document->scene.recipe.format = source->traits.format;
}

gboolean
tb_project_asset_open (const TbProjectAsset *asset, const TbArguments *arguments, TbRuntime *runtime,
                       TbDocument *document, TbAssetKind *kind, GCancellable *cancellable, GError **error)
{
  if (!tb_arguments_open (arguments, runtime, document, NULL, cancellable, error))
    return FALSE;

  TbEngineChoice engine = document->engine;
  follow_noted_grid (document);
  *kind = find_kind (asset, document);
  engine.use = choose_use (document, *kind);
  engine.assumes_2d = TRUE;
  tb_document_set_engine (document, &engine, FALSE);
  follow_data_slot (document);
  return tb_scene_validate (&document->scene, document->source->asset, error);
}

gboolean
tb_project_asset_foreach_level (const TbProjectAsset *asset, const TbArguments *arguments, TbRuntime *runtime,
                                TbLevelFunc *func, gpointer data, GCancellable *cancellable, GError **error)
{
  guint n_levels = 1;

  for (guint i = 0; i < n_levels; i++)
    {
      g_auto (TbArguments) own = { NULL };
      g_auto (TbDocument) document = { NULL };
      TbAssetKind kind;

      tb_arguments_init_copy (&own, arguments, arguments->source);
      if (i > 0)
        own.level = g_strdup_printf ("%u", i + 1);
      tb_document_init (&document);
      if (!tb_project_asset_open (asset, &own, runtime, &document, &kind, cancellable, error)
          || !func (&document, kind, data, error))
        return FALSE;
      if (document.source->levels && !arguments->level)
        n_levels = g_strv_length (document.source->levels);
    }
  return TRUE;
}
