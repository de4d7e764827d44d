#include "image/tb-srgb.h"

#include <math.h>

double
tb_srgb_to_light (double value)
{
  return value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4);
}

double
tb_srgb_from_light (double light)
{
  return light < 0.0031308 ? 12.92 * light : 1.055 * pow (light, 1 / 2.4) - 0.055;
}

static double
decode (double code)
{
  return 255 * tb_srgb_to_light (code / 255);
}

static gpointer
fill_tables (gpointer unused)
{
  static TbSrgb srgb;
  gsize step = 0;

  for (int code = 0; code < 256; code++)
    {
      double last_step = decode (code + 0.5) * TB_SRGB_STEPS_PER_UNIT;

      srgb.light_of_code[code] = (float) decode (code);
      while (step < sizeof srgb.code_of_light && (double) step < last_step)
        srgb.code_of_light[step++] = code;
    }
  return &srgb;
}

const TbSrgb *
tb_srgb_get (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, fill_tables, NULL);
}
