/* The sRGB transfer function (OpenGL 4.6, sections 8.24 and 17.3.7), for building levels. Any thread. */
#pragma once

#include <glib.h>

/* Light is linear and, like a code, runs from 0 to 255. */
#define TB_SRGB_STEPS_PER_UNIT 256

typedef struct
{
  float light_of_code[256];
  guint8 code_of_light[255 * TB_SRGB_STEPS_PER_UNIT + 1];
} TbSrgb;

const TbSrgb *tb_srgb_get (void);

/* The function itself, both ways, from 0 to 1. */
double tb_srgb_to_light (double value);
double tb_srgb_from_light (double light);

static inline int
tb_srgb_encode (const TbSrgb *srgb, float light)
{
  return srgb->code_of_light[(int) (light * TB_SRGB_STEPS_PER_UNIT + 0.5F)];
}
