/* A texel as four numbers to average, each from 0 to 255. Given the sRGB tables, the first three are linear
 * light; given NULL, they are the codes themselves. */
#pragma once

#include "image/tb-image.h"
#include "image/tb-srgb.h"

typedef float TbLight __attribute__ ((vector_size (16)));
typedef int TbCodes __attribute__ ((vector_size (16)));
typedef guint16 TbLightShorts __attribute__ ((vector_size (16)));
typedef guint8 TbLightBytes __attribute__ ((vector_size (16)));

static inline TbLight
tb_light_unpack (TbRgba texel, const TbSrgb *srgb)
{
  /* Interleaving with zeros widens the bytes in two instructions. */
  TbLightBytes bytes = (TbLightBytes) (TbCodes){ (int) texel };
  TbCodes codes = (TbCodes) __builtin_shufflevector (
      (TbLightShorts) __builtin_shufflevector (bytes, (TbLightBytes){ 0 }, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
                                               5, 21, 6, 22, 7, 23),
      (TbLightShorts){ 0 }, 0, 8, 1, 9, 2, 10, 3, 11);

  if (!srgb)
    return __builtin_convertvector(codes, TbLight);
  return (TbLight){ srgb->light_of_code[tb_rgba_channel (texel, 0)],
                    srgb->light_of_code[tb_rgba_channel (texel, 1)],
                    srgb->light_of_code[tb_rgba_channel (texel, 2)], (float) tb_rgba_channel (texel, 3) };
}

static inline TbRgba
tb_light_pack (TbLight light, const TbSrgb *srgb)
{
  TbCodes codes = __builtin_convertvector(light + 0.5F, TbCodes);

  if (!srgb)
    return TB_RGBA (codes[0], codes[1], codes[2], codes[3]);
  return TB_RGBA (tb_srgb_encode (srgb, light[0]), tb_srgb_encode (srgb, light[1]),
                  tb_srgb_encode (srgb, light[2]), codes[3]);
}
