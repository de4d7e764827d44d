/* A texel as four numbers to average, each from 0 to 255. Given the sRGB tables, the first three are linear
 * light; given NULL, they are the codes themselves. */
#pragma once

#include "core/tb-image.h"
#include "core/tb-srgb.h"

typedef float TbLight __attribute__ ((vector_size (16)));
typedef int TbCodes __attribute__ ((vector_size (16)));

static inline TbLight
tb_light_unpack (TbRgba texel, const TbSrgb *srgb)
{
  TbCodes codes = { tb_rgba_channel (texel, 0), tb_rgba_channel (texel, 1), tb_rgba_channel (texel, 2),
                    tb_rgba_channel (texel, 3) };

  if (!srgb)
    return __builtin_convertvector(codes, TbLight);
  return (TbLight){ srgb->light_of_code[codes[0]], srgb->light_of_code[codes[1]],
                    srgb->light_of_code[codes[2]], (float) codes[3] };
}

static inline TbRgba
tb_light_pack (TbLight light, const TbSrgb *srgb)
{
  TbCodes codes = __builtin_convertvector(light + 0.5F, TbCodes);

  for (int c = 0; srgb && c < 3; c++)
    codes[c] = tb_srgb_encode (srgb, light[c]);
  return TB_RGBA (codes[0], codes[1], codes[2], codes[3]);
}
