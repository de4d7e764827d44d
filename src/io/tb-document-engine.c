/* Who has a say in a document's keys: the engine, then the asset's files, then the person. */
#include "io/tb-document.h"
#include "scene/tb-key-set.h"

static TbEngineTexture
describe_texture (const TbSource *source)
{
  TbEngineTexture texture = { source != NULL, source && source->material->levels->len > 0 };

  for (int i = 0; source && i < source->asset->n_materials; i++)
    {
      const TbImage *image = source->asset->materials[i]->image;

      texture.is_power_of_two &= !(image->width & (image->width - 1) || image->height & (image->height - 1));
    }
  return texture;
}

static TbUse
infer_use (const TbDocument *document)
{
  if (!tb_scene_has_trait (&document->scene, TB_TRAIT_FLAT))
    return TB_USE_MATERIAL;
  if (!document->source || !tb_scene_has_trait (&document->scene, TB_TRAIT_CELLS))
    return TB_USE_SPRITE;

  const TbAsset *asset = document->source->asset;
  for (int i = 0; i < asset->n_materials; i++)
    if (!asset->materials[i]->regions || asset->materials[i]->regions->frames->len == 0)
      return TB_USE_TILE_MAP;
  return TB_USE_SPRITE;
}

static gboolean
blends_every_material (const TbAsset *asset)
{
  for (int i = 0; i < asset->n_materials; i++)
    {
      TbBlend blend = g_array_index (asset->settings, TbScene, i).blend;

      if (blend != TB_BLEND_STRAIGHT && blend != TB_BLEND_PREMULTIPLIED)
        return FALSE;
    }
  return TRUE;
}

/* A file's blend says what its texels are, and an engine's alpha what is then done to them. */
static void
match_blend_to_alpha (TbScene *scene, const TbSource *source)
{
  if (scene->recipe.alpha == TB_ALPHA_PREMULTIPLY && blends_every_material (source->asset))
    tb_scene_set (scene, "blend", "premultiplied", NULL);
  else if (scene->recipe.alpha == TB_ALPHA_PREMULTIPLY
           || (source->asset->n_materials == 1 && source->image->is_premultiplied))
    scene->recipe.alpha = TB_ALPHA_KEEP;
}

static TbKeySet
compose (const TbDocument *document, TbScene *scene)
{
  const TbSource *source = document->source;

  tb_scene_init (scene);

  TbScene own = tb_source_get_default_scene (source, document->scene.recipe.mip_filter == TB_MIP_FILTER_FILE);
  TbKeySet filed = tb_key_set_from_changes (scene, &own);
  TbKeySet stated = tb_engine_choice_apply (&document->engine, describe_texture (source), scene);

  if (!source)
    return stated;

  filed |= tb_key_set_from_text (source->settings);
  if (source->import.keys && source->import.engine.engine == document->engine.engine)
    {
      tb_scene_set_all (scene, source->import.keys, NULL);
      stated |= tb_key_set_from_text (source->import.keys);
    }
  tb_key_set_copy (filed, scene, &own);
  if (!(filed & tb_key_set_from_text ("alpha")))
    match_blend_to_alpha (scene, source);

  if (scene->gutter > 0 && !(filed & tb_key_set_from_text ("gutter")))
    tb_engine_drop_levels (scene);
  return stated | filed;
}

TbScene
tb_document_get_base_scene (const TbDocument *document)
{
  TbScene base;

  compose (document, &base);
  return base;
}

TbKeySet
tb_document_get_set_keys (const TbDocument *document)
{
  TbScene base = tb_document_get_base_scene (document);

  return (document->set | tb_key_set_from_changes (&base, &document->scene)) & ~document->scene.left;
}

TbKeySet
tb_document_get_stated_keys (const TbDocument *document)
{
  TbScene base;

  return compose (document, &base) | tb_document_get_set_keys (document);
}

void
tb_document_set_engine (TbDocument *document, const TbEngineChoice *choice, gboolean outranks)
{
  TbScene preset = document->scene;

  document->set = tb_document_get_set_keys (document);
  document->engine = *choice;
  if (choice->use == TB_USE_AUTO)
    {
      document->engine.use = infer_use (document);
      document->engine.given &= ~TB_GIVEN_USE;
    }
  if (outranks)
    document->set &=
        ~tb_engine_choice_apply (&document->engine, describe_texture (document->source), &preset);

  TbScene base = tb_document_get_base_scene (document);
  tb_key_set_copy (~document->set, &document->scene, &base);
}

TbScene
tb_document_get_scene_for (const TbDocument *document, TbSource *source)
{
  TbDocument changed = *document;

  changed.source = source;

  TbScene before = tb_document_get_base_scene (document);
  TbScene after = tb_document_get_base_scene (&changed);
  tb_key_set_copy (tb_key_set_from_changes (&before, &after) & ~tb_document_get_set_keys (document),
                   &changed.scene, &after);
  return changed.scene;
}

void
tb_document_drop_engine_steps (TbDocument *document)
{
  TbKeySet set = tb_document_get_set_keys (document);
  TbScene own = tb_source_get_default_scene (document->source, TRUE);
  gboolean keeps_alpha = (set & tb_key_set_from_text ("alpha")) != 0;

  tb_key_set_copy (tb_key_set_from_text (keeps_alpha ? "gutter" : "gutter alpha blend") & ~set,
                   &document->scene, &own);
}
