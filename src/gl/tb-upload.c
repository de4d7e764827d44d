#include "gl/tb-upload.h"

#include <glib/gi18n.h>

#include "core/tb-error.h"
#include "core/tb-pyramid.h"

static const struct
{
  GLint internal;
  GLenum format;
  GLenum type;
} formats[] = {
  [TB_FORMAT_RGBA8] = { GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE },
  [TB_FORMAT_SRGB8_ALPHA8] = { GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE },
  [TB_FORMAT_RGB565] = { GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5 },
  [TB_FORMAT_RGBA4444] = { GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4 },
  [TB_FORMAT_BC1] = { GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_RGBA, GL_UNSIGNED_BYTE },
  [TB_FORMAT_BC3] = { GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, GL_RGBA, GL_UNSIGNED_BYTE },
};

/* Handing over the very bits leaves the driver no rounding of its own. */
static guint16 *
pack_texels (const TbImage *image, TbFormat format)
{
  guint16 *packed = g_new0 (guint16, (gsize) image->width * image->height);
  int shift = 16;

  for (int c = 0; c < 4; c++)
    {
      int bits = tb_format_get_bits (format, c);
      guint16 *to = packed;

      shift -= bits;
      for (gssize j = 0; j < image->height; j++)
        for (int i = 0; i < image->width; i++)
          *to++ |= tb_rgba_channel (image->texels[j * image->stride + i], c) >> (8 - bits) << shift;
    }
  return packed;
}

void
tb_upload_level (GLenum target, int level, const TbImage *image, TbFormat format)
{
  g_autofree guint16 *packed = formats[format].type == GL_UNSIGNED_BYTE ? NULL : pack_texels (image, format);

  glPixelStorei (GL_UNPACK_ALIGNMENT, 2);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, packed ? image->width : image->stride);
  glTexImage2D (target, level, formats[format].internal, image->width, image->height, 0,
                formats[format].format, formats[format].type, packed ? (gpointer) packed : image->texels);
}

gboolean
tb_upload_check_size (int width, int height, int max_size, GError **error)
{
  if (MAX (width, height) <= max_size)
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
               _ ("A texture of %d×%d is larger than this driver’s limit of %d a side; split the image into "
                  "smaller tiles"),
               width, height, max_size);
  return FALSE;
}

/* Not glTexStorage: it clamps the base and max level, and would hide an incomplete texture. */
static gboolean
upload_levels (GLenum target, const TbTexture *texture, TbFormat format, int max_size, GError **error)
{
  if (!tb_upload_check_size (texture->levels[0]->width, texture->levels[0]->height, max_size, error))
    return FALSE;

  for (int level = 0; level < texture->n_levels; level++)
    {
      const TbImage *image = texture->levels[level];
      GBytes *blocks = texture->blocks[level];

      /* A pyramid has no blocks, and holds texels that have been decoded already. */
      if (blocks)
        glCompressedTexImage2D (target, level, formats[format].internal, image->width, image->height, 0,
                                (GLsizei) g_bytes_get_size (blocks), g_bytes_get_data (blocks, NULL));
      else
        tb_upload_level (target, level, image, tb_format_has_blocks (format) ? TB_FORMAT_RGBA8 : format);
    }
  return TRUE;
}

static gboolean
upload_cube (const TbDrawList *list, int max_size, GError **error)
{
  /* The directions have Y reversed. */
  static const GLenum targets[TB_CUBE_FACES] = {
    GL_TEXTURE_CUBE_MAP_POSITIVE_X, GL_TEXTURE_CUBE_MAP_NEGATIVE_X, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y,
    GL_TEXTURE_CUBE_MAP_POSITIVE_Y, GL_TEXTURE_CUBE_MAP_POSITIVE_Z, GL_TEXTURE_CUBE_MAP_NEGATIVE_Z,
  };

  for (int face = 0; face < TB_CUBE_FACES; face++)
    if (!upload_levels (targets[face], tb_texture_set_get (list->textures, face), list->scene.format,
                        max_size, error))
      return FALSE;
  return TRUE;
}

/* Core profiles refuse a border and Mesa drops it, and ringed levels do not halve as a chain must. So they go
 * side by side in one level, where shaders/tile-border.frag finds them. */
static gboolean
upload_pyramid (const TbTexture *texture, TbFormat format, int max_size, GError **error)
{
  g_autoptr (TbPyramid) pyramid = tb_pyramid_new (texture, NULL, G_MAXINT, error);

  return pyramid
         && upload_levels (GL_TEXTURE_2D, &(TbTexture){ 1, { pyramid->image } }, format, max_size, error);
}

static gboolean
upload (TbUploads *uploads, const TbDrawList *list, int index, int max_size, GError **error)
{
  const TbTexture *texture = tb_texture_set_get (list->textures, index);
  gboolean is_uploaded = FALSE;

  glGenTextures (1, &uploads->names[index]);
  tb_uploads_bind (uploads, list, index);
  if (list->scene.layout == TB_LAYOUT_CUBE)
    is_uploaded = upload_cube (list, max_size, error);
  else if (texture->has_ring)
    is_uploaded = upload_pyramid (texture, list->scene.format, max_size, error);
  else
    is_uploaded = upload_levels (GL_TEXTURE_2D, texture, list->scene.format, max_size, error);

  if (!is_uploaded)
    {
      glDeleteTextures (1, &uploads->names[index]);
      uploads->names[index] = 0;
    }
  return is_uploaded;
}

static GLenum
get_target (const TbDrawList *list)
{
  return list->scene.layout == TB_LAYOUT_CUBE ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
}

static int
get_slot (const TbDrawList *list, int texture)
{
  return list->scene.layout == TB_LAYOUT_CUBE ? 0 : texture;
}

void
tb_uploads_bind (const TbUploads *uploads, const TbDrawList *list, int texture)
{
  glBindTexture (get_target (list), uploads->names[get_slot (list, texture)]);
}

static void
set_level_range (const TbDrawList *list, const TbTexture *texture)
{
  const TbScene *scene = &list->scene;
  TbCompleteness completeness = tb_draw_list_get_completeness (list);
  gboolean is_pyramid = scene->layout == TB_LAYOUT_SPLIT && scene->tile_border;

  /* Any missing level does as well as another, and Mesa 22.3 crashes on one far past the last. */
  int base = is_pyramid ? 0 : MIN (scene->base_level, texture->n_levels);
  int max = is_pyramid ? 0 : scene->max_level;

  /* The driver judges for itself, except by rules that it does not have or levels that it does not see. */
  if (completeness == TB_INCOMPLETE_ES2_WRAP || completeness == TB_INCOMPLETE_ES2_MIPMAP
      || (is_pyramid && completeness != TB_COMPLETE))
    base = max = texture->n_levels;
  glTexParameteri (get_target (list), GL_TEXTURE_BASE_LEVEL, base);
  glTexParameteri (get_target (list), GL_TEXTURE_MAX_LEVEL, max);
}

gboolean
tb_uploads_update (TbUploads *uploads, const TbDrawList *list, int max_size, GCancellable *cancellable,
                   GError **error)
{
  if (uploads->set != list->textures)
    {
      tb_uploads_clear (uploads);
      uploads->set = tb_texture_set_ref (list->textures);
      uploads->names = g_new0 (GLuint, tb_texture_set_get_count (list->textures));
    }

  for (int i = 0; i < list->n_patches; i++)
    {
      int index = get_slot (list, list->patches[i].texture);

      if (i > 0 && index == get_slot (list, list->patches[i - 1].texture))
        continue;
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || (!uploads->names[index] && !upload (uploads, list, index, max_size, error)))
        return FALSE;

      tb_uploads_bind (uploads, list, index);
      set_level_range (list, tb_texture_set_get (list->textures, index));
    }
  return TRUE;
}

void
tb_uploads_clear (TbUploads *uploads)
{
  if (uploads->set)
    glDeleteTextures (tb_texture_set_get_count (uploads->set), uploads->names);
  g_clear_pointer (&uploads->set, tb_texture_set_unref);
  g_clear_pointer (&uploads->names, g_free);
}
