#include "core/tb-srgb.h"

#include <math.h>

static double
decode (double code)
{
  double c = code / 255;

  return 255 * (c <= 0.04045 ? c / 12.92 : pow ((c + 0.055) / 1.055, 2.4));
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
