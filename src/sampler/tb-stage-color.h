/* The last stages: from texels to a colour, and from that to the pixel in the frame. */
#pragma once

#include "sampler/tb-kernel.h"
#include "sampler/tb-lanes.h"

/* Red, green, blue and alpha. With sRGB, the first three are linear light. */
typedef struct
{
  TbFloats c[4];
} TbColors;

/* OpenGL 4.6, section 8.24, from and to 0…255. The polynomial is a minimax fit, within 0.012 of a code. */
TB_INLINE TbFloats
decode_srgb (TbFloats x)
{
  TbFloats x2 = x * x;
  TbFloats curve = (0.235678022F + 0.0325717503F * x) + x2 * (2.04163654e-3F + 1.02068491e-5F * x)
                   + x2 * x2 * (-1.82918455e-8F + 2.02435638e-11F * x);

  return choose (x < 10.5F, x * (1 / 12.92F), curve);
}

/* Section 17.3.7. The fit is to the fourth root, and within 0.009 of a code. */
TB_INLINE TbFloats
encode_srgb (TbFloats light)
{
  TbFloats x2 = square_root (max (light, floats (0)));
  TbFloats x = square_root (x2);
  TbFloats curve = (-16.4758679F + 12.5157862F * x) + x2 * (17.9278474F - 1.3407055F * x + 0.081330676F * x2);

  return choose (light < 0.0031308F * 255, light * 12.92F, curve);
}

TB_INLINE TbFloats
unpack_channel (TbUints pixels, int c, gboolean is_srgb)
{
  TbFloats code = to_floats ((TbInts) (pixels >> 8 * c & 0xff));

  return is_srgb && c < 3 ? decode_srgb (code) : code;
}

/* A texel's channel, to be multiplied by the shading's scale once the taps have been summed. */
TB_INLINE TbFloats
read_channel (const TbShading *shading, TbUints texels, int c, gboolean is_srgb)
{
  if (is_srgb || c == 3)
    return unpack_channel (texels, c, is_srgb);
  return to_floats ((TbInts) (texels & shading->masks[c]));
}

/* Scales summed taps, and adds the border colour with the weight that they lack. */
TB_INLINE TbColors
resolve_sum (const TbShading *shading, TbColors sum, const TbFloats *border_weight)
{
  TB_EACH (c, 3)
    sum.c[c] *= shading->scales[c];
  if (shading->reads_border)
    TB_EACH (c, 4)
      sum.c[c] += *border_weight * shading->border[c];
  return sum;
}

TB_INLINE TbColors
blend_colors (const TbShading *shading, TbColors color, TbUints behind)
{
  if (shading->blend == TB_BLEND_OFF)
    return color;

  if (G_UNLIKELY (shading->is_faded))
    TB_EACH (c, 4)
      color.c[c] *= shading->factors[c];

  TbFloats alpha = color.c[3] * (1 / 255.0F);
  TbFloats own = shading->blend == TB_BLEND_STRAIGHT ? alpha : floats (1);

  if (shading->blend == TB_BLEND_CUTOUT)
    {
      /* The margin keeps an opaque texel at a cutoff of 1, though its weights may sum to a hair less. */
      own = alpha = keep (alpha >= (float) shading->scene->cutoff - 1e-6F, floats (1));
      color.c[3] = alpha * 255;
    }

  TB_EACH (c, 4)
    color.c[c] =
        (c < 3 ? color.c[c] * own : color.c[c]) + unpack_channel (behind, c, shading->is_srgb) * (1 - alpha);
  return color;
}

/* A channel in codes, not yet rounded. */
TB_INLINE TbFloats
encode_channel (const TbShading *shading, TbFloats value, int c)
{
  return min (shading->is_srgb && c < 3 ? encode_srgb (value) : value, floats (255));
}

TB_INLINE TbUints
pack_colors (const TbShading *shading, TbColors color)
{
  TbUints pixels = { 0 };

  TB_EACH (c, 4)
    pixels |= (TbUints) truncate_floats (encode_channel (shading, color.c[c], c) + 0.5F) << 8 * c;
  return pixels;
}
