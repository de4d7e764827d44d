/* Block-compressed texels, which only the driver decodes. */
#pragma once

#include "image/tb-image.h"

typedef struct
{
  const char *name; /* such as "BC7" */
  guint gl_format;  /* OpenGL's compressed internal format */
  int width, height;
  const guint8 *data;
  gsize size;
} TbBlocks;

/* Returns the texels with the data's first row at the bottom, as OpenGL has them. */
typedef struct
{
  TbImage *(*func) (const TbBlocks *blocks, gpointer data, GError **error);
  gpointer data;
} TbBlockDecoder;
