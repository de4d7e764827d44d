#include "gl/tb-uploads.h"

#include "gl/tb-upload.h"
#include "layout/split/tb-finest-level.h"

/* Past this much, tiles out of view give up their objects, and far ones get none. A streamed set has half. */
#define MAX_RESIDENT_BYTES (192 << 20)

/* Filling an object that is still being drawn with makes the driver wait, so tiles use the pool in groups. */
#define MAX_POOL_BYTES (4 << 20)

/* From this level on, a tile has at most a sixteenth of its texels. */
#define FAR_LEVEL 2

#define OUT_OF_VIEW G_MAXINT

static GLenum
get_target (const TbDrawList *list)
{
  return tb_scene_has_trait (&list->scene, TB_TRAIT_CUBE_MAP) ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

static int
get_slot (const TbDrawList *list, int texture)
{
  return tb_scene_has_trait (&list->scene, TB_TRAIT_CUBE_MAP) ? 0 : texture;
}

static void
set_level_range (const TbDrawList *list, int index, int shift)
{
  const TbTexture *texture = tb_texture_set_get (list->textures, index);
  int material = tb_texture_set_find_material (list->textures, index);
  const TbScene *scene = tb_draw_list_get_scene (list, material);
  TbCompleteness completeness = tb_draw_list_check_material (list, material);
  gboolean is_pyramid = tb_scene_has_tile_borders (scene);

  /* Any missing level does as well as another, and Mesa 22.3 crashes on one far past the last. */
  int base = is_pyramid ? 0 : MIN (scene->sampler.base_level, texture->n_levels);
  int max = is_pyramid ? 0 : scene->sampler.max_level - shift;

  /* The driver judges for itself, except by rules that it does not have or levels that it does not see. */
  if (completeness == TB_INCOMPLETE_ES2_WRAP || completeness == TB_INCOMPLETE_ES2_MIPMAP
      || (is_pyramid && completeness != TB_COMPLETE))
    base = max = texture->n_levels;
  glTexParameteri (get_target (list), GL_TEXTURE_BASE_LEVEL, base);
  glTexParameteri (get_target (list), GL_TEXTURE_MAX_LEVEL, max);
}

static TbTileShape
get_shape (const TbScene *scene)
{
  int side = scene->tile_size;

  if (!tb_scene_has_trait (scene, TB_TRAIT_TILES) || scene->tile_border
      || tb_format_has_blocks (scene->recipe.format))
    return (TbTileShape){ 0 };
  return (TbTileShape){ side, tb_texture_count_given_levels (side, side, scene), scene->recipe.format };
}

static int
count_tiles_in (gint64 bytes, const TbScene *scene)
{
  return (int) MAX (bytes / tb_texture_count_bytes (scene->tile_size, scene->tile_size, scene), 1);
}

static void
release (TbUploads *uploads, TbCopy *copy)
{
  if (copy->shift > 0)
    glDeleteTextures (1, &copy->name);
  else if (copy->name)
    {
      g_queue_push_tail (&uploads->pool, GUINT_TO_POINTER (copy->name));
      uploads->n_named--;
    }
  copy->name = copy->shift = 0;
}

static void
return_to_pool (TbUploads *uploads)
{
  for (TbCopy *copy; (copy = g_queue_pop_head (&uploads->pooled)); copy->name = 0)
    g_queue_push_tail (&uploads->pool, GUINT_TO_POINTER (copy->name));
}

static void
trim_pool (TbUploads *uploads, guint count)
{
  while (uploads->pool.length > count)
    glDeleteTextures (1, &(GLuint){ GPOINTER_TO_UINT (g_queue_pop_tail (&uploads->pool)) });
}

static void
change_set (TbUploads *uploads, const TbDrawList *list)
{
  TbTileShape shape = get_shape (&list->scene);

  for (int i = 0; uploads->set && i < tb_texture_set_get_count (uploads->set); i++)
    release (uploads, &uploads->copies[i]);
  if (!shape.side || memcmp (&shape, &uploads->shape, sizeof shape) != 0)
    trim_pool (uploads, 0);

  g_clear_pointer (&uploads->set, tb_texture_set_unref);
  g_free (uploads->copies);
  uploads->set = tb_texture_set_ref (list->textures);
  uploads->copies = g_new0 (TbCopy, tb_texture_set_get_count (list->textures));
  uploads->shape = shape;
}

/* Returns how many of the textures in view have no whole chain. */
static int
find_needs (TbUploads *uploads, const TbDrawList *list)
{
  int n_missing = 0;

  for (int i = 0; i < tb_texture_set_get_count (uploads->set); i++)
    uploads->copies[i].first_needed = OUT_OF_VIEW;

  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    {
      TbCopy *copy = &uploads->copies[get_slot (list, patch->texture)];
      int finest = uploads->shape.side ? tb_finest_level_find (&list->scene, patch) : 0;

      n_missing += (!copy->name || copy->shift > 0) && copy->first_needed == OUT_OF_VIEW;
      copy->first_needed = MIN (copy->first_needed, finest);
    }
  return n_missing;
}

/* How many levels a tile's chain may leave out. Each halves the size exactly and so takes one off λ, which
 * the sampler's limits must not notice. */
static int
find_shift (const TbDrawList *list, int first_needed)
{
  const TbScene *scene = &list->scene;

  /* Such filters may magnify up to a λ of ½ before OpenGL 4.5, so they need one more level. */
  int margin = scene->sampler.mag_filter == TB_FILTER_LINEAR
               && tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_NEAREST;
  int shift = MIN (first_needed - margin, g_bit_nth_lsf (scene->tile_size, -1));

  if (!tb_texture_set_is_streamed (list->textures) || scene->sampler.min_lod > 0
      || scene->sampler.max_lod < TB_MAX_LEVELS)
    return 0;
  return shift >= FAR_LEVEL ? shift : 0;
}

/* Binds a tile with the levels that the frame needs. For a whole chain it takes an object from the pool, if
 * there is one. */
static void
fill_tile (TbUploads *uploads, const TbDrawList *list, int index)
{
  const TbTexture *tile = tb_texture_set_get (list->textures, index);
  TbCopy *copy = &uploads->copies[index];
  gboolean is_new = !copy->name && (copy->shift > 0 || uploads->pool.length == 0);

  if (!copy->name)
    copy->first_filled = tile->n_levels;
  if (is_new)
    glGenTextures (1, &copy->name);
  else if (!copy->name)
    copy->name = GPOINTER_TO_UINT (g_queue_pop_head (&uploads->pool));

  glBindTexture (GL_TEXTURE_2D, copy->name);
  for (int level = copy->shift; is_new && level < tile->n_levels; level++)
    tb_upload_allocate (GL_TEXTURE_2D, level - copy->shift, tile->levels[level], list->scene.recipe.format);
  for (int level = copy->first_needed; level < copy->first_filled; level++)
    tb_upload_fill (GL_TEXTURE_2D, level - copy->shift, tile->levels[level], list->scene.recipe.format);
  copy->first_filled = MIN (copy->first_filled, copy->first_needed);
  set_level_range (list, index, copy->shift);
}

static gboolean
update_tile (TbUploads *uploads, const TbDrawList *list, int index, int max_size, GError **error)
{
  TbCopy *copy = &uploads->copies[index];
  int shift = find_shift (list, copy->first_needed);

  if (!tb_upload_check_size (uploads->shape.side, uploads->shape.side, max_size, error))
    return FALSE;
  if (copy->shift > shift)
    release (uploads, copy);

  if (!copy->name && shift > 0)
    copy->shift = shift;
  else if (!copy->name && copy->first_needed >= FAR_LEVEL && uploads->n_named >= uploads->max_named)
    return TRUE;
  else if (!copy->name)
    uploads->n_named++;
  fill_tile (uploads, list, index);
  return TRUE;
}

static gboolean
update_whole (TbUploads *uploads, const TbDrawList *list, int index, int max_size, GError **error)
{
  TbCopy *copy = &uploads->copies[index];
  gboolean is_new = !copy->name;

  if (is_new)
    glGenTextures (1, &copy->name);
  glBindTexture (get_target (list), copy->name);
  if (is_new && !tb_upload_texture (list, index, max_size, error))
    {
      glDeleteTextures (1, &copy->name);
      copy->name = 0;
      return FALSE;
    }

  uploads->n_named += is_new;
  set_level_range (list, index, 0);
  return TRUE;
}

gboolean
tb_uploads_update (TbUploads *uploads, const TbDrawList *list, int max_size, GCancellable *cancellable,
                   GError **error)
{
  int count = tb_texture_set_get_count (list->textures);
  int max_pooled = count_tiles_in (MAX_POOL_BYTES, &list->scene);
  gboolean is_recut = uploads->shape.side && uploads->set != list->textures;

  return_to_pool (uploads);
  if (uploads->set != list->textures)
    change_set (uploads, list);

  /* While the tile size or the overlap is dragged no upload outlives its frame, and allocating is most of the
   * work. So far tiles make do with the objects that there are, and leave some in the pool. */
  uploads->max_named =
      is_recut
          ? (int) uploads->pool.length - max_pooled
          : count_tiles_in (MAX_RESIDENT_BYTES >> tb_texture_set_is_streamed (list->textures), &list->scene);

  int n_missing = find_needs (uploads, list);
  if (uploads->shape.side && n_missing > 0 && uploads->n_named + n_missing > uploads->max_named)
    for (int i = 0; i < count; i++)
      if (uploads->copies[i].first_needed == OUT_OF_VIEW && uploads->copies[i].shift == 0)
        release (uploads, &uploads->copies[i]);

  for (int i = 0; i < count; i++)
    if (uploads->copies[i].first_needed != OUT_OF_VIEW
        && (g_cancellable_set_error_if_cancelled (cancellable, error)
            || !(uploads->shape.side ? update_tile : update_whole) (uploads, list, i, max_size, error)))
      return FALSE;

  trim_pool (uploads, max_pooled);
  return TRUE;
}

void
tb_uploads_bind (TbUploads *uploads, const TbDrawList *list, const TbPatch *patch)
{
  const TbCopy *copy = &uploads->copies[get_slot (list, patch->texture)];

  if (!copy->name)
    {
      guint max_pooled = count_tiles_in (MAX_POOL_BYTES, &list->scene);

      return_to_pool (uploads);
      for (; patch < list->patches + list->n_patches && uploads->pooled.length < max_pooled; patch++)
        if (!uploads->copies[patch->texture].name)
          {
            fill_tile (uploads, list, patch->texture);
            g_queue_push_tail (&uploads->pooled, &uploads->copies[patch->texture]);
          }
    }
  glBindTexture (get_target (list), copy->name);
}

void
tb_uploads_clear (TbUploads *uploads)
{
  g_clear_pointer (&uploads->set, tb_texture_set_unref);
  g_free (uploads->copies);
  g_queue_clear (&uploads->pool);
  g_queue_clear (&uploads->pooled);
  *uploads = (TbUploads){ 0 };
}
