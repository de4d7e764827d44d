/* A pixel's footprint as an ellipse, and how far a driver's idea of it may differ. */
#pragma once

#include "sampler/tb-stage-tolerance.h"

/* One vector's footprints. Lengths are in base-level texels. */
typedef struct
{
  const TbQuestion *question;
  TbFloats axes[3][2]; /* the derivatives along x and y, and the ellipse's major axis; in u and v */
  TbFloats lengths[3];
  TbFloats minor;  /* the ellipse's minor axis */
  TbFloats spread; /* the share by which a driver's derivatives may differ from these */
} TbEllipses;

TB_INLINE TbEllipses
find_ellipses (const TbShading *shading, const TbTolerance *tolerance, TbFloats x, TbFloats y,
               const TbQuestion *question)
{
  TbCoordinates at;
  TbFloats inverse_q = find_coordinates (shading, x, y, &at);
  TbFootprint footprint = find_footprint (shading, x, y, inverse_q);
  const TbFloats (*d)[2] = footprint.d;
  TbEllipses ellipses = { question, { { d[0][0], d[0][1] }, { d[1][0], d[1][1] } } };

  /* The axes are the Jacobian's singular values, and an eigenvector of J·Jᵀ points along the major one. */
  TbFloats uu = d[0][0] * d[0][0] + d[1][0] * d[1][0];
  TbFloats vv = d[0][1] * d[0][1] + d[1][1] * d[1][1];
  TbFloats uv = d[0][0] * d[0][1] + d[1][0] * d[1][1];
  TbFloats major2 = (uu + vv + square_root ((uu - vv) * (uu - vv) + 4 * uv * uv)) / 2;
  TbFloats along[2] = { choose (uu > vv, major2 - vv, uv), choose (uu > vv, uv, major2 - uu) };
  TbFloats stretch = square_root (major2 / max (along[0] * along[0] + along[1] * along[1], floats (1e-12F)));

  TB_EACH (axis, 2)
    ellipses.axes[2][axis] = along[axis] * stretch;
  TB_EACH (direction, 2)
    ellipses.lengths[direction] =
        square_root (d[direction][0] * d[direction][0] + d[direction][1] * d[direction][1]);
  ellipses.lengths[2] = square_root (major2);
  ellipses.minor =
      absolute (d[0][0] * d[1][1] - d[1][0] * d[0][1]) / max (ellipses.lengths[2], floats (1e-12F));

  /* Derivatives go as 1 / q², and a driver takes them from a neighbouring pixel. Mesa's EWA takes them from
   * the coordinates that centroid has moved or the shader has rounded or wrapped, whatever gradients it is
   * given, and a jump in those or a cube's edge spoils four pixels of a row. */
  ellipses.spread = 2 * tolerance->pixels
                    + 2 * (float) (__builtin_fabs (shading->q.x) + __builtin_fabs (shading->q.y)) * inverse_q;
  TB_EACH (axis, 2)
    {
      float size = shading->base_size[axis];
      TbFloats step = (absolute (d[0][axis]) + absolute (d[1][axis])) / size + question->reach[axis];

      if (shading->scene->uv_precision == TB_UV_HALF)
        ellipses.spread += absolute (narrow (at.st[axis])) * (0x1p-10F * size)
                           / max (min (ellipses.lengths[0], ellipses.lengths[1]), floats (1));
      if (shading->scene->shader_wrap != TB_SHADER_WRAP_OFF
          || tb_scene_has_trait (shading->scene, TB_TRAIT_CUBE_MAP))
        ellipses.spread += keep (distance_to_whole (&at, axis) <= 4 * step, floats (1));
    }
  return ellipses;
}
