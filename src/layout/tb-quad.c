#include "layout/tb-quad.h"

#include <math.h>

void
tb_sin_cos_degrees (double degrees, double *sine, double *cosine)
{
  *sine = sin (degrees * G_PI / 180);
  *cosine = cos (degrees * G_PI / 180);
  if (fmod (degrees, 90) == 0)
    {
      *sine = round (*sine);
      *cosine = round (*cosine);
    }
}

TbPoint
tb_quad_rotate_point (const TbQuad *quad, TbPoint point)
{
  TbPoint from = { point.x - quad->low.x, point.y - quad->low.y };
  double sine = 0;
  double cosine = 1;

  if (quad->rotate == 0)
    return point;

  tb_sin_cos_degrees (quad->rotate, &sine, &cosine);
  return (TbPoint){ quad->low.x + from.x * cosine - from.y * sine,
                    quad->low.y + from.x * sine + from.y * cosine };
}

void
tb_quad_set_coordinates (TbQuad *quad, double s0, double t0, double s1, double t1)
{
  quad->st[0] = (TbPoint){ s0, t0 };
  quad->st[1] = (TbPoint){ s1, t0 };
  quad->st[2] = (TbPoint){ s1, t1 };
  quad->st[3] = (TbPoint){ s0, t1 };
}
