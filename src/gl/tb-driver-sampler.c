#include "gl/tb-driver-sampler.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "gl/tb-state.h"

/* The target has a pixel for each point. */
#define SIDE 64
G_STATIC_ASSERT (TB_MAX_SAMPLE_POINTS == SIDE * SIDE);

typedef struct
{
  GLfloat x, y, s, t;
} Corner;

struct TbDriverSampler
{
  TbContext *context;
  TbDriverInfo info;
  GLuint sampler;
  GLuint texture;
  int size[2]; /* of level 0, without its border */
};

/* These stay bound for the life of the context, which takes them with it. */
static void
create_objects (TbDriverSampler *self)
{
  GLuint name = 0;

  glGenRenderbuffers (1, &name);
  glBindRenderbuffer (GL_RENDERBUFFER, name);
  glRenderbufferStorage (GL_RENDERBUFFER, GL_RGBA32F, SIDE, SIDE);
  glViewport (0, 0, SIDE, SIDE);

  GLuint framebuffer = 0;
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, name);

  glGenVertexArrays (1, &name);
  glBindVertexArray (name);
  glGenBuffers (1, &name);
  glBindBuffer (GL_ARRAY_BUFFER, name);
  for (GLuint attribute = 0; attribute < 2; attribute++)
    {
      glVertexAttribPointer (attribute, 2, GL_FLOAT, GL_FALSE, sizeof (Corner),
                             GSIZE_TO_POINTER (attribute * offsetof (Corner, s)));
      glEnableVertexAttribArray (attribute);
    }

  glGenSamplers (1, &self->sampler);
  glBindSampler (0, self->sampler);
}

TbDriverSampler *
tb_driver_sampler_new (int device, const TbDriverInfo *info, GError **error)
{
  g_autoptr (TbContext) context = tb_context_new (device, error);
  g_autoptr (GHashTable) programs = g_hash_table_new (NULL, NULL);

  if (!context || !tb_program_use (programs, 0, error))
    return NULL;

  TbDriverSampler *self = g_new0 (TbDriverSampler, 1);
  self->context = g_steal_pointer (&context);
  self->info = *info;
  create_objects (self);
  return self;
}

void
tb_driver_sampler_free (TbDriverSampler *self)
{
  tb_context_free (self->context);
  g_free (self);
}

gboolean
tb_driver_sampler_begin (TbDriverSampler *self, GError **error)
{
  return tb_context_make_current (self->context, error);
}

gboolean
tb_driver_sampler_end (TbDriverSampler *self, GError **error)
{
  if (!tb_context_make_current (self->context, error))
    return FALSE;

  GLenum code = glGetError ();
  if (code != GL_NO_ERROR)
    g_set_error (error, TB_ERROR, TB_ERROR_DRIVER, _ ("The driver failed with OpenGL error %#x"), code);
  return code == GL_NO_ERROR;
}

/* Level 0 starts a new texture. */
static void
upload_level (TbDriverSampler *self, const TbImage *image, int level, int border, gboolean is_srgb)
{
  if (level == 0)
    {
      glDeleteTextures (1, &self->texture);
      glGenTextures (1, &self->texture);
      glBindTexture (GL_TEXTURE_2D, self->texture);
      self->size[0] = image->width - 2 * border;
      self->size[1] = image->height - 2 * border;
    }

  glPixelStorei (GL_UNPACK_ROW_LENGTH, image->stride);
  glTexImage2D (GL_TEXTURE_2D, level, is_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image->width, image->height,
                border, GL_RGBA, GL_UNSIGNED_BYTE, image->texels);
}

void
tb_driver_sampler_upload (TbDriverSampler *self, const TbTexture *texture, gboolean is_srgb)
{
  for (int level = 0; level < texture->n_levels; level++)
    upload_level (self, texture->levels[level], level, 0, is_srgb);
}

gboolean
tb_driver_sampler_upload_bordered (TbDriverSampler *self, const TbImage *image)
{
  upload_level (self, image, 0, 1, FALSE);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
  return glGetError () == GL_NO_ERROR;
}

/* The corner that lies (dx, dy) pixels from the centre of the point's pixel. */
static Corner
make_corner (const TbDriverSampler *self, const TbSamplePoint *points, int index, double dx, double dy)
{
  const TbSamplePoint *point = &points[index];
  int x = index % SIDE;
  int y = index / SIDE;

  return (Corner){
    (float) (2 * (x + 0.5 + dx) / SIDE - 1),
    (float) (2 * (y + 0.5 + dy) / SIDE - 1),
    (float) ((point->u + dx * point->ux + dy * point->uy) / self->size[0]),
    (float) ((point->v + dx * point->vx + dy * point->vy) / self->size[1]),
  };
}

/* Each point is a triangle that covers one pixel's centre. So the driver finds the derivatives itself, as it
 * does in a scene; textureGrad() may take another path through it. */
void
tb_driver_sampler_sample (TbDriverSampler *self, const TbScene *scene, const TbSamplePoint *points,
                          int n_points, TbSampledColor *colors)
{
  g_return_if_fail (n_points > 0 && n_points <= TB_MAX_SAMPLE_POINTS);

  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (Corner));
  g_autofree TbSampledColor *frame = g_new0 (TbSampledColor, TB_MAX_SAMPLE_POINTS);

  for (int i = 0; i < n_points; i++)
    {
      Corner triangle[] = { make_corner (self, points, i, -0.25, -0.25),
                            make_corner (self, points, i, -0.25, 0.25),
                            make_corner (self, points, i, 0.25, 0) };
      g_array_append_vals (corners, triangle, 3);
    }

  tb_state_set_seamless (scene);
  tb_state_set_sampler (self->sampler, scene, &self->info);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (corners->len * sizeof (Corner)), corners->data,
                GL_STREAM_DRAW);
  glClear (GL_COLOR_BUFFER_BIT);
  glDrawArrays (GL_TRIANGLES, 0, (GLsizei) corners->len);
  glPixelStorei (GL_PACK_ROW_LENGTH, SIDE);
  glReadPixels (0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, frame);
  memcpy (colors, frame, n_points * sizeof *colors);
}
