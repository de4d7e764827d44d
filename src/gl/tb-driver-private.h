/* What tb-driver.c and tb-driver-texels.c share. */
#pragma once

#include "gl/tb-driver.h"
#include "gl/tb-state.h"
#include "gl/tb-target.h"
#include "gl/tb-uploads.h"

typedef struct
{
  GLfloat position[4];
  GLfloat st[3]; /* then the fade; in a cube, a direction */
  TbRgba tint;
} TbVertex;

struct TbDriver
{
  int device;
  TbContext *context; /* NULL after a failure, until the next call needs one */
  TbDriverInfo info;
  GHashTable *programs;
  TbUploads uploads;
  GLuint sampler;
  TbTarget target;

  /* The prepared frame */
  TbDrawList *list;
  TbState *states; /* for each material; those of materials out of view have no program */
  GLuint checker_program;
};

extern const TbVertex tb_driver_backdrop[3];

/* Each returns FALSE when it has set `error`, and the context is then usually gone. */
gboolean tb_driver_use_context (TbDriver *driver, GError **error);
gboolean tb_driver_check_errors (TbDriver *driver, GError **error);
gboolean tb_driver_prepare_target (TbDriver *driver, const TbScene *scene, GError **error);
