/* Colour arithmetic, on values from 0 to 1. */
#pragma once

#include <math.h>

#include "oracle/oracle.h"

/* OpenGL 4.6, sections 8.24 and 17.3.7. */
static inline double
oracle_srgb_decode (double c)
{
  return c <= 0.04045 ? c / 12.92 : pow ((c + 0.055) / 1.055, 2.4);
}

static inline double
oracle_srgb_encode (double light)
{
  return light < 0.0031308 ? 12.92 * light : 1.055 * pow (light, 1 / 2.4) - 0.055;
}

static inline OracleColor
oracle_color_from_rgba (TbRgba rgba)
{
  OracleColor color;

  for (int c = 0; c < 4; c++)
    color.channel[c] = tb_rgba_channel (rgba, c) / 255.0;
  return color;
}

/* Applies a transfer function to the colour, and never to alpha, if the format is sRGB. */
static inline OracleColor
oracle_color_transfer (OracleColor color, TbFormat format, double (*function) (double))
{
  for (int c = 0; format == TB_FORMAT_SRGB8_ALPHA8 && c < 3; c++)
    color.channel[c] = function (color.channel[c]);
  return color;
}

/* sum + weight·color */
static inline OracleColor
oracle_color_add (OracleColor sum, double weight, OracleColor color)
{
  for (int c = 0; c < 4; c++)
    sum.channel[c] += weight * color.channel[c];
  return sum;
}

/* The largest value that a format stores in a channel, or 0 if it has no such channel. */
static inline int
oracle_format_get_steps (TbFormat format, int channel)
{
  switch (format)
    {
    case TB_FORMAT_RGBA8:
    case TB_FORMAT_SRGB8_ALPHA8:
    case TB_FORMAT_BC1:
    case TB_FORMAT_BC3:
      return 255;
    case TB_FORMAT_RGB565:
      return (const int[]){ 31, 63, 31, 0 }[channel];
    case TB_FORMAT_RGBA4444:
      return 15;
    }
  g_assert_not_reached ();
}
