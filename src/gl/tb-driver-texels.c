/* Texels that the driver makes or decodes, read back for the reference. */
#include "gl/tb-driver-private.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "gl/tb-program.h"
#include "gl/tb-upload.h"

gboolean
tb_driver_make_levels (TbDriver *driver, TbImage **levels, int n_levels, gboolean in_light,
                       double *elapsed_ms, GError **error)
{
  GLuint name = 0;
  gboolean is_made = TRUE;

  if (!tb_driver_use_context (driver, error)
      || !tb_upload_check_size (levels[0]->width, levels[0]->height, driver->info.max_texture_size, error))
    return FALSE;

  glGenTextures (1, &name);
  glBindTexture (GL_TEXTURE_2D, name);
  tb_upload_level (GL_TEXTURE_2D, 0, levels[0], in_light ? TB_FORMAT_SRGB8_ALPHA8 : TB_FORMAT_RGBA8);
  glFinish ();

  gint64 start = g_get_monotonic_time ();
  glGenerateMipmap (GL_TEXTURE_2D);
  glFinish ();
  if (elapsed_ms)
    *elapsed_ms = (double) (g_get_monotonic_time () - start) / 1000;

  for (int level = 1; is_made && level < n_levels; level++)
    {
      levels[level] =
          tb_image_try_new (MAX (levels[0]->width >> level, 1), MAX (levels[0]->height >> level, 1), error);
      is_made = levels[level] != NULL;
      if (is_made)
        {
          glPixelStorei (GL_PACK_ROW_LENGTH, levels[level]->stride);
          glGetTexImage (GL_TEXTURE_2D, level, GL_RGBA, GL_UNSIGNED_BYTE, levels[level]->texels);
        }
    }
  glDeleteTextures (1, &name);
  return is_made && tb_driver_check_errors (driver, error);
}

TbImage *
tb_driver_decode_blocks (TbDriver *driver, const TbBlocks *blocks, GError **error)
{
  GLuint name = 0;

  if (!tb_driver_use_context (driver, error))
    return NULL;
  if (MAX (blocks->width, blocks->height) > driver->info.max_texture_size)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("This driver cannot decode %s of more than %d a side"),
                   blocks->name, driver->info.max_texture_size);
      return NULL;
    }

  g_autoptr (TbImage) image = tb_image_try_new (blocks->width, blocks->height, error);
  if (!image)
    return NULL;

  glGenTextures (1, &name);
  glBindTexture (GL_TEXTURE_2D, name);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, 0);
  glCompressedTexImage2D (GL_TEXTURE_2D, 0, blocks->gl_format, blocks->width, blocks->height, 0,
                          (GLsizei) blocks->size, blocks->data);

  GLenum status = glGetError ();
  if (status == GL_NO_ERROR)
    {
      glPixelStorei (GL_PACK_ROW_LENGTH, image->stride);
      glGetTexImage (GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image->texels);
    }
  else
    g_set_error (error, TB_ERROR, TB_ERROR_DRIVER, _ ("This driver (%s) cannot decode %s"),
                 driver->info.renderer, blocks->name);
  glDeleteTextures (1, &name);
  return status == GL_NO_ERROR && tb_driver_check_errors (driver, error) ? g_steal_pointer (&image) : NULL;
}

/* Reads the bound texture by drawing it. S3TC leaves a decoder some freedom, and on NVIDIA's cards the
 * sampler's green is up to five codes from that of glGetTexImage. */
static gboolean
fetch_texels (TbDriver *driver, TbImage *image, GError **error)
{
  static const TbScene piece = { .size = { 512, 512 },
                                 .recipe.format = TB_FORMAT_RGBA8,
                                 .msaa = TB_MSAA_OFF };
  GLuint program = tb_program_use (driver->programs, TB_PROGRAM_FETCH, error);

  if (!program || !tb_driver_prepare_target (driver, &piece, error))
    return FALSE;

  glSamplerParameteri (driver->sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glBufferData (GL_ARRAY_BUFFER, sizeof tb_driver_backdrop, tb_driver_backdrop, GL_STREAM_DRAW);
  glDisable (GL_BLEND);
  glPixelStorei (GL_PACK_ROW_LENGTH, image->stride);
  tb_target_begin (&driver->target);
  for (int j = 0; j < image->height; j += piece.size[1])
    for (int i = 0; i < image->width; i += piece.size[0])
      {
        int width = MIN (image->width - i, piece.size[0]);
        int height = MIN (image->height - j, piece.size[1]);

        glViewport (0, 0, width, height);
        glUniform2i (glGetUniformLocation (program, "origin"), i, j);
        glDrawArrays (GL_TRIANGLES, 0, G_N_ELEMENTS (tb_driver_backdrop));
        glReadPixels (0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                      image->texels + (gssize) j * image->stride + i);
      }
  return TRUE;
}

GBytes *
tb_driver_compress (TbDriver *driver, const TbImage *image, TbFormat format, TbImage *decoded, GError **error)
{
  GLuint name = 0;
  GLint size = 0;

  if (!driver->info.has_block_formats)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_DRIVER,
                           _ ("This driver has no BC1 or BC3 (GL_EXT_texture_compression_s3tc)"));
      return NULL;
    }
  if (!tb_driver_use_context (driver, error)
      || !tb_upload_check_size (image->width, image->height, driver->info.max_texture_size, error))
    return NULL;

  glGenTextures (1, &name);
  glBindTexture (GL_TEXTURE_2D, name);
  tb_upload_level (GL_TEXTURE_2D, 0, image, format);
  glGetTexLevelParameteriv (GL_TEXTURE_2D, 0, GL_TEXTURE_COMPRESSED_IMAGE_SIZE, &size);

  g_autofree guint8 *blocks = g_try_malloc (size);
  if (blocks)
    glGetCompressedTexImage (GL_TEXTURE_2D, 0, blocks);

  gboolean is_fetched = !blocks || fetch_texels (driver, decoded, error);
  if (driver->context)
    glDeleteTextures (1, &name);
  if (!is_fetched || !tb_driver_check_errors (driver, error))
    return NULL;
  if (!blocks)
    tb_image_set_memory_error (image->width, image->height, error);
  return blocks ? g_bytes_new_take (g_steal_pointer (&blocks), size) : NULL;
}
