#include "layout/tb-texture-set.h"

#include "base/tb-parallel.h"
#include "layout/tb-layout-class.h"
#include "scene/tb-key.h"
#include "texture/tb-compression.h"

/* Up to this many texels in all tiles, their levels take under 64 MB. */
#define STREAMED_TEXELS (48 << 20)

/* What makes the textures of one material. */
typedef struct
{
  TbTextureSource source;
  gpointer maker; /* the class's, in an ideal that has a texture for each region */
  int first;      /* of its textures, in the set */
} Part;

struct TbTextureSet
{
  TbAsset *asset;
  TbScene scene;
  Part *parts;
  int n_parts;
  TbMipDriver driver;
  gboolean needs_driver;
  gboolean is_uncut;   /* it is the ideal of a layout with pieces */
  TbTextureSet *ideal; /* NULL until it is asked for, and where the set is its own */
  int count;
  TbTexture **textures;
  gboolean is_counted; /* nothing has been built since `bytes` was found */
  gsize bytes;
};

/* Work on some textures of a set, on all processors. */
typedef struct
{
  TbTextureSet *set;
  const int *indices; /* NULL for all */
  const guint8 *wanted;
  TbTextureFunc visit;
  gpointer data;
  GCancellable *cancellable;
  GError *error; /* atomic: the first one wins */
} Build;

/* A scene's format may be left to the materials, so only here can an ideal drop each one's compression. */
static TbScene
get_part_scene (const TbAsset *asset, int material, const TbScene *scene, gboolean is_uncut)
{
  TbScene own = tb_asset_get_scene (asset, material, scene);

  if (is_uncut && tb_format_has_blocks (own.recipe.format))
    own.recipe.format = TB_FORMAT_RGBA8;
  return own;
}

/* `known` is a set of the same asset whose prepared images may serve, or NULL. */
static TbTextureSet *
new_set (TbAsset *asset, const TbTextureSet *known, const TbScene *scene, gboolean is_uncut)
{
  TbTextureSet *set = g_atomic_rc_box_new (TbTextureSet);
  int n_parts = tb_layout_count_materials (scene, asset);

  *set =
      (TbTextureSet){ tb_asset_ref (asset), *scene, g_new0 (Part, n_parts), n_parts, .is_uncut = is_uncut };
  for (int i = 0; i < n_parts; i++)
    {
      Part *part = &set->parts[i];

      part->source.scene = get_part_scene (asset, i, scene, is_uncut);
      set->needs_driver |= part->source.scene.recipe.mip_filter == TB_MIP_FILTER_DRIVER
                           || tb_format_has_blocks (part->source.scene.recipe.format);
      part->source.prepared =
          known && i < known->n_parts
              ? tb_prepared_image_new_variant (known->parts[i].source.prepared, &part->source.scene)
              : tb_prepared_image_new (asset->materials[i], &part->source.scene);
      part->first = set->count;
      tb_layout_init_material (&part->source.layout, &part->source.scene, asset, i);
      set->count += is_uncut ? part->source.layout.n_ideal_textures : part->source.layout.n_textures;
    }
  set->textures = g_new0 (TbTexture *, set->count);
  if (known)
    tb_texture_set_set_driver (set, known->driver);
  return set;
}

TbTextureSet *
tb_texture_set_new (TbAsset *asset, const TbScene *scene)
{
  return new_set (asset, NULL, scene, FALSE);
}

static gboolean
is_own_ideal (const TbTextureSet *set)
{
  if (tb_format_has_blocks (set->scene.recipe.format))
    return FALSE;
  if (tb_scene_has_trait (&set->scene, TB_TRAIT_CUBE_MAP))
    return set->scene.sampler.cube_seamless;
  return set->is_uncut || !tb_scene_has_trait (&set->scene, TB_TRAIT_PIECES);
}

TbTextureSet *
tb_texture_set_new_variant (TbTextureSet *set, const TbScene *scene)
{
  TbTextureSet *variant = new_set (set->asset, set, scene, FALSE);
  TbTextureSet *known = is_own_ideal (set) ? set : set->ideal;
  TbScene ideal = tb_scene_get_ideal (scene);

  if (known && !is_own_ideal (variant) && tb_texture_set_matches (known, set->asset, &ideal))
    variant->ideal = tb_texture_set_ref (known);
  return variant;
}

TbTextureSet *
tb_texture_set_get_ideal (TbTextureSet *set)
{
  if (is_own_ideal (set))
    return set;

  if (!set->ideal)
    {
      TbScene ideal = tb_scene_get_ideal (&set->scene);

      set->ideal = new_set (set->asset, set, &ideal, tb_scene_has_trait (&ideal, TB_TRAIT_PIECES));
    }
  return set->ideal;
}

TbTextureSet *
tb_texture_set_ref (TbTextureSet *set)
{
  return g_atomic_rc_box_acquire (set);
}

static void
set_clear (gpointer data)
{
  TbTextureSet *set = data;

  for (int i = 0; i < set->count; i++)
    g_clear_pointer (&set->textures[i], tb_texture_free);
  g_free (set->textures);
  for (Part *part = set->parts; part < set->parts + set->n_parts; part++)
    {
      if (part->maker)
        part->source.layout.class->free_maker (part->maker);
      tb_prepared_image_unref (part->source.prepared);
    }
  g_free (set->parts);
  g_clear_pointer (&set->ideal, tb_texture_set_unref);
  tb_asset_unref (set->asset);
}

void
tb_texture_set_unref (TbTextureSet *set)
{
  g_atomic_rc_box_release_full (set, set_clear);
}

void
tb_texture_set_set_driver (TbTextureSet *set, TbMipDriver driver)
{
  set->driver = driver;
  for (int i = 0; i < set->n_parts; i++)
    set->parts[i].source.prepared->driver = driver;
}

TbMipDriver
tb_texture_set_get_driver (const TbTextureSet *set)
{
  return set->driver;
}

static gboolean
makes_same_texels (const TbScene *a, const TbScene *b)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->flags & TB_KEY_TEXELS)
      {
        gboolean applies = tb_key_applies (key, a);

        if (applies != tb_key_applies (key, b) || (applies && !tb_key_equal (key, a, b)))
          return FALSE;
      }
  return !a->recipe.mip_coverage || a->cutoff == b->cutoff;
}

gboolean
tb_texture_set_matches (const TbTextureSet *set, const TbAsset *asset, const TbScene *scene)
{
  /* A key may have no effect on the first material, and still have one on another. */
  gboolean may_differ = scene->left || set->scene.left || scene->recipe.alpha == TB_ALPHA_SPREAD
                        || set->scene.recipe.alpha == TB_ALPHA_SPREAD;

  for (int i = 0; set->asset == asset && i < (may_differ ? set->n_parts : 1); i++)
    {
      TbScene own = get_part_scene (asset, i, scene, set->is_uncut);

      if (!makes_same_texels (&own, &set->parts[i].source.scene))
        return FALSE;
    }
  return set->asset == asset;
}

static gboolean
needs_uncut (const TbTextureSource *source)
{
  return source->layout.class->needs_uncut && source->layout.class->needs_uncut (&source->scene);
}

static TbTexture *
new_texture (const TbTextureSet *set, const Part *part, int index, GError **error)
{
  const TbTextureSource *source = &part->source;
  const TbLayoutClass *class = source->layout.class;

  if (part->maker)
    return class->new_region (part->maker, index, error);
  if (class->new_texture)
    return class->new_texture (source, index, needs_uncut (source) ? set->ideal->textures[0] : NULL, error);
  return tb_texture_new_from_prepared (source->prepared->image, source->prepared, &source->scene, error);
}

static Part *
find_part (const TbTextureSet *set, int index)
{
  return &set->parts[tb_texture_set_find_material (set, index)];
}

static TbTexture *
new_stored_texture (const TbTextureSet *set, int index, GError **error)
{
  const Part *part = find_part (set, index);
  g_autoptr (TbTexture) texture = new_texture (set, part, index - part->first, error);

  if (texture && tb_format_has_blocks (part->source.scene.recipe.format)
      && !tb_compression_apply (texture, part->source.prepared, part->source.scene.recipe.format, error))
    return NULL;
  return g_steal_pointer (&texture);
}

static gboolean
is_built (const TbTextureSet *set, int index, int first_level)
{
  return set->textures[index] && set->textures[index]->first_resident <= first_level;
}

static void
build_from (TbTextureSet *set, int index, int first_level, GError **error)
{
  g_autoptr (TbTexture) whole = new_stored_texture (set, index, error);

  if (whole && set->textures[index])
    tb_texture_make_resident (set->textures[index], first_level, whole);
  else if (whole)
    {
      tb_texture_evict (whole, first_level);
      set->textures[index] = g_steal_pointer (&whole);
    }
}

static int
get_first_wanted (const guint8 *wanted, int index)
{
  return wanted ? wanted[index] - TB_WANT_FROM (0) : 0;
}

static void
build_one (int job, gpointer data)
{
  Build *build = data;
  int index = build->indices ? build->indices[job] : job;
  int first_level = get_first_wanted (build->wanted, index);
  TbTexture **texture = &build->set->textures[index];
  int was_resident = *texture ? (*texture)->first_resident : -1;
  GError *error = NULL;

  if (g_atomic_pointer_get (&build->error))
    return;

  if (!g_cancellable_set_error_if_cancelled (build->cancellable, &error)
      && !is_built (build->set, index, first_level))
    build_from (build->set, index, first_level, &error);
  if (!error && build->visit)
    {
      build->visit (index, build->data, &error);
      if (was_resident < 0)
        g_clear_pointer (texture, tb_texture_free);
      else if (was_resident > 0)
        tb_texture_make_resident (*texture, was_resident, NULL);
    }

  if (error && !g_atomic_pointer_compare_and_exchange (&build->error, NULL, error))
    g_error_free (error);
}

static gboolean
run (Build *build, int count, GError **error)
{
  build->set->is_counted &= count == 0;

  /* The driver answers only on this thread. */
  if (build->set->needs_driver)
    for (int job = 0; job < count; job++)
      build_one (job, build);
  else
    tb_parallel_for (count, build_one, build);

  if (build->error)
    g_propagate_error (error, build->error);
  return !build->error;
}

static gboolean
build_uncut (TbTextureSet *set, GCancellable *cancellable, GError **error)
{
  if (!set->textures[0] && !g_cancellable_set_error_if_cancelled (cancellable, error))
    {
      set->textures[0] = set->parts->source.layout.class->new_uncut (&set->parts->source, error);
      set->is_counted = FALSE;
    }
  return set->textures[0] != NULL;
}

/* Builds all of the textures or none. */
static gboolean
build_linked (TbTextureSet *set, GCancellable *cancellable, GError **error)
{
  const TbTextureSource *source = &set->parts->source;
  Build build = { set, .cancellable = cancellable };

  if (set->textures[0]
      || (run (&build, set->count, error)
          && source->layout.class->link_textures (source, set->textures, error)))
    return TRUE;

  for (int i = 0; i < set->count; i++)
    g_clear_pointer (&set->textures[i], tb_texture_free);
  return FALSE;
}

/* Builds whatever cannot be built one texture at a time. */
static gboolean
prepare (TbTextureSet *set, Part *part, GCancellable *cancellable, GError **error)
{
  const TbLayoutClass *class = part->source.layout.class;

  if (!tb_prepared_image_prepare (part->source.prepared, &part->source.scene, error))
    return FALSE;
  if (set->is_uncut && class->new_maker)
    return part->maker || (part->maker = class->new_maker (&part->source, error));
  if (set->is_uncut)
    return build_uncut (set, cancellable, error);
  if (class->link_textures)
    return build_linked (set, cancellable, error);
  if (!needs_uncut (&part->source))
    return TRUE;

  TbTextureSet *uncut = tb_texture_set_get_ideal (set);
  return tb_prepared_image_prepare (uncut->parts->source.prepared, &uncut->scene, error)
         && build_uncut (uncut, cancellable, error);
}

static gboolean
prepare_wanted (TbTextureSet *set, const guint8 *wanted, GCancellable *cancellable, GError **error)
{
  for (int i = 0; i < set->n_parts; i++)
    {
      int end = i + 1 < set->n_parts ? set->parts[i + 1].first : set->count;
      gboolean is_wanted = !wanted || i == 0;

      for (int index = set->parts[i].first; index < end && !is_wanted; index++)
        is_wanted = wanted[index];
      if (is_wanted && !prepare (set, &set->parts[i], cancellable, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tb_texture_set_is_streamed (const TbTextureSet *set)
{
  const TbScene *scene = &set->scene;

  /* The driver takes a tile with a ring or in blocks whole. */
  return tb_scene_has_trait (scene, TB_TRAIT_TILES) && !set->is_uncut && !scene->tile_border
         && !tb_format_has_blocks (scene->recipe.format)
         && (gint64) set->count * scene->tile_size * scene->tile_size > STREAMED_TEXELS;
}

gboolean
tb_texture_set_build (TbTextureSet *set, const guint8 *wanted, GCancellable *cancellable, GError **error)
{
  g_autofree int *indices = g_new (int, set->count);
  Build build = { set, indices, wanted, .cancellable = cancellable };
  int n_missing = 0;

  if (!prepare_wanted (set, wanted, cancellable, error))
    return FALSE;

  for (int i = 0; i < set->count; i++)
    if ((!wanted || wanted[i]) && !is_built (set, i, get_first_wanted (wanted, i)))
      indices[n_missing++] = i;
  return run (&build, n_missing, error);
}

gboolean
tb_texture_set_visit (TbTextureSet *set, TbTextureFunc func, gpointer data, GCancellable *cancellable,
                      GError **error)
{
  Build build = { set, .visit = func, data, cancellable };

  return prepare_wanted (set, NULL, cancellable, error) && run (&build, set->count, error);
}

static gsize
count_own_bytes (TbTextureSet *set)
{
  if (!set->is_counted)
    {
      set->bytes = 0;
      for (int i = 0; i < set->count; i++)
        set->bytes +=
            set->textures[i]
                ? tb_texture_count_own_bytes (set->textures[i], find_part (set, i)->source.prepared->source)
                : 0;
    }
  set->is_counted = TRUE;
  return set->bytes;
}

gsize
tb_texture_set_count_bytes (TbTextureSet *set)
{
  return count_own_bytes (set) + (set->ideal ? count_own_bytes (set->ideal) : 0);
}

TbAlpha
tb_texture_set_get_alpha (const TbTextureSet *set)
{
  return set->scene.recipe.alpha;
}

const TbAsset *
tb_texture_set_get_asset (const TbTextureSet *set)
{
  return set->asset;
}

int
tb_texture_set_get_first (const TbTextureSet *set, int material)
{
  return set->parts[material].first;
}

int
tb_texture_set_find_material (const TbTextureSet *set, int index)
{
  int low = 0;

  for (int high = set->n_parts; high - low > 1;)
    *(set->parts[(low + high) / 2].first <= index ? &low : &high) = (low + high) / 2;
  return low;
}

gboolean
tb_texture_set_is_opaque (const TbTextureSet *set, int material)
{
  return set->parts[material].source.prepared->is_opaque;
}

int
tb_texture_set_get_count (const TbTextureSet *set)
{
  return set->count;
}

const TbTexture *
tb_texture_set_get (const TbTextureSet *set, int index)
{
  return set->textures[index];
}
