/* The offscreen frame, and with MSAA the samples that are resolved into it. Needs the current context, which
 * takes the objects with it. Private to src/gl. */
#pragma once

#include <epoxy/gl.h>

#include "scene/tb-scene.h"

typedef struct
{
  GLuint framebuffer;
  GLuint renderbuffer;
  int size[2];
  GLenum format;
} TbSurface;

typedef struct
{
  TbSurface pixels;
  TbSurface samples;
  gboolean has_msaa; /* the driver really keeps four samples */
  gboolean uses_samples;
} TbTarget;

void tb_target_init (TbTarget *target);

/* Allocates what the scene needs, unless that is there already. FALSE if the driver has no room. */
gboolean tb_target_prepare (TbTarget *target, const TbScene *scene);

/* Drawing goes between these two. After the second, the pixels are bound for reading. */
void tb_target_begin (const TbTarget *target);
void tb_target_end (const TbTarget *target);
