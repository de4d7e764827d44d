#include "gl/tb-upload.h"

#include <glib/gi18n.h>

#include "core/tb-error.h"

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

static void
upload_level (const TbImage *image, int level, TbFormat format)
{
  g_autofree guint16 *packed = formats[format].type == GL_UNSIGNED_BYTE ? NULL : pack_texels (image, format);

  glPixelStorei (GL_UNPACK_ALIGNMENT, 2);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, packed ? image->width : image->stride);
  glTexImage2D (GL_TEXTURE_2D, level, formats[format].internal, image->width, image->height, 0,
                formats[format].format, formats[format].type, packed ? (gpointer) packed : image->texels);
}

static gboolean
upload_texture (const TbTexture *texture, const TbScene *scene, int max_size, GLuint *name, GError **error)
{
  const TbImage *top = texture->levels[0];

  if (MAX (top->width, top->height) > max_size)
    {
      g_set_error (
          error, TB_ERROR, TB_ERROR_LIMIT,
          _ ("A texture of %d×%d is larger than this driver’s limit of %d a side; split the image into "
             "smaller tiles"),
          top->width, top->height, max_size);
      return FALSE;
    }

  /* Not glTexStorage: it clamps the base and max level, and would hide an incomplete texture. */
  glGenTextures (1, name);
  glBindTexture (GL_TEXTURE_2D, *name);
  for (int level = 0; level < texture->n_levels; level++)
    upload_level (texture->levels[level], level, scene->format);
  return TRUE;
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
      int index = list->patches[i].texture;
      GLuint *name = &uploads->names[index];

      if (i > 0 && index == list->patches[i - 1].texture)
        continue;
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || (!*name
              && !upload_texture (tb_texture_set_get (list->textures, index), &list->scene, max_size, name,
                                  error)))
        return FALSE;

      glBindTexture (GL_TEXTURE_2D, *name);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, list->scene.base_level);
      glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, list->scene.max_level);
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
