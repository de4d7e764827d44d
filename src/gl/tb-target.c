#include "gl/tb-target.h"

#define N_SAMPLES 4

/* Mesa reports storage that it could not get only by leaving the framebuffer incomplete. */
static gboolean
allocate (TbSurface *surface, int n_samples, const int size[2], GLenum format)
{
  if (!surface->framebuffer)
    {
      glGenFramebuffers (1, &surface->framebuffer);
      glGenRenderbuffers (1, &surface->renderbuffer);
    }
  if (surface->format == format && memcmp (surface->size, size, sizeof surface->size) == 0)
    return TRUE;

  glBindFramebuffer (GL_FRAMEBUFFER, surface->framebuffer);
  glBindRenderbuffer (GL_RENDERBUFFER, surface->renderbuffer);
  glRenderbufferStorageMultisample (GL_RENDERBUFFER, n_samples, format, size[0], size[1]);
  glFramebufferRenderbuffer (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, surface->renderbuffer);
  memcpy (surface->size, size, sizeof surface->size);
  surface->format = glCheckFramebufferStatus (GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ? format : GL_NONE;
  return surface->format == format;
}

void
tb_target_init (TbTarget *target)
{
  GLint n_samples = 0;

  /* softpipe accepts four samples and keeps one. */
  *target = (TbTarget){ 0 };
  allocate (&target->samples, N_SAMPLES, (int[]){ 1, 1 }, GL_RGBA8);
  glGetRenderbufferParameteriv (GL_RENDERBUFFER, GL_RENDERBUFFER_SAMPLES, &n_samples);
  target->has_msaa = glGetError () == GL_NO_ERROR && n_samples >= N_SAMPLES;
}

gboolean
tb_target_prepare (TbTarget *target, const TbScene *scene)
{
  GLenum format = scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8 ? GL_SRGB8_ALPHA8 : GL_RGBA8;

  target->uses_samples = target->has_msaa && scene->msaa != TB_MSAA_OFF;
  glViewport (0, 0, scene->size[0], scene->size[1]);
  return allocate (&target->pixels, 0, scene->size, format)
         && (!target->uses_samples || allocate (&target->samples, N_SAMPLES, scene->size, format));
}

void
tb_target_begin (const TbTarget *target)
{
  glBindFramebuffer (GL_FRAMEBUFFER,
                     (target->uses_samples ? &target->samples : &target->pixels)->framebuffer);
}

void
tb_target_end (const TbTarget *target)
{
  const int *size = target->pixels.size;

  if (!target->uses_samples)
    return;

  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, target->pixels.framebuffer);
  glBlitFramebuffer (0, 0, size[0], size[1], 0, 0, size[0], size[1], GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer (GL_READ_FRAMEBUFFER, target->pixels.framebuffer);
}
