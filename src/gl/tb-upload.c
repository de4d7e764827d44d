#include "gl/tb-upload.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "texture/tb-pyramid.h"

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
static void
pack_texels (const TbRgba *texels, int count, TbFormat format, guint16 *packed)
{
  int shift = 16;

  memset (packed, 0, count * sizeof *packed);
  for (int c = 0; c < 4; c++)
    {
      int bits = tb_format_get_bits (format, c);

      shift -= bits;
      for (int i = 0; i < count; i++)
        packed[i] |= tb_rgba_channel (texels[i], c) >> (8 - bits) << shift;
    }
}

static void
fill_packed (GLenum target, int level, const TbImage *image, TbFormat format)
{
  int rows_per_strip = MIN (TB_IMAGE_MAX_SIDE / image->width, image->height);
  g_autofree guint16 *packed = g_new (guint16, (gsize) image->width * rows_per_strip);

  glPixelStorei (GL_UNPACK_ALIGNMENT, 2);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, image->width);
  for (int first = 0; first < image->height; first += rows_per_strip)
    {
      int n_rows = MIN (rows_per_strip, image->height - first);

      for (gssize j = 0; j < n_rows; j++)
        pack_texels (image->texels + (first + j) * image->stride, image->width, format,
                     packed + j * image->width);
      glTexSubImage2D (target, level, 0, first, image->width, n_rows, formats[format].format,
                       formats[format].type, packed);
    }
}

void
tb_upload_allocate (GLenum target, int level, const TbImage *image, TbFormat format)
{
  glTexImage2D (target, level, formats[format].internal, image->width, image->height, 0,
                formats[format].format, formats[format].type, NULL);
}

void
tb_upload_fill (GLenum target, int level, const TbImage *image, TbFormat format)
{
  if (formats[format].type != GL_UNSIGNED_BYTE)
    {
      fill_packed (target, level, image, format);
      return;
    }

  glPixelStorei (GL_UNPACK_ROW_LENGTH, image->stride);
  glTexSubImage2D (target, level, 0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE,
                   image->texels);
}

void
tb_upload_level (GLenum target, int level, const TbImage *image, TbFormat format)
{
  /* The driver need not encode blocks for glTexSubImage2D. */
  if (tb_format_has_blocks (format))
    {
      glPixelStorei (GL_UNPACK_ROW_LENGTH, image->stride);
      glTexImage2D (target, level, formats[format].internal, image->width, image->height, 0, GL_RGBA,
                    GL_UNSIGNED_BYTE, image->texels);
      return;
    }

  tb_upload_allocate (target, level, image, format);
  tb_upload_fill (target, level, image, format);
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
    if (!upload_levels (targets[face], tb_texture_set_get (list->textures, face), list->scene.recipe.format,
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

gboolean
tb_upload_texture (const TbDrawList *list, int index, int max_size, GError **error)
{
  const TbTexture *texture = tb_texture_set_get (list->textures, index);

  if (tb_scene_has_trait (&list->scene, TB_TRAIT_CUBE_MAP))
    return upload_cube (list, max_size, error);
  if (texture->has_ring)
    return upload_pyramid (texture, list->scene.recipe.format, max_size, error);
  return upload_levels (
      GL_TEXTURE_2D, texture,
      tb_draw_list_get_scene (list, tb_texture_set_find_material (list->textures, index))->recipe.format,
      max_size, error);
}
