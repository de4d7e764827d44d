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

TbTriangle
tb_quad_get_triangle (const TbQuad *quad, int index)
{
  TbTriangle triangle = quad->polygon->triangles[index];

  for (int i = 0; i < 3; i++)
    {
      double share[2] = { triangle.corners[i][0] / quad->frame_size[0],
                          triangle.corners[i][1] / quad->frame_size[1] };

      tb_flips_apply (quad->flips, 1, 1, share);
      triangle.corners[i][0] = quad->low.x + share[0] * (quad->high.x - quad->low.x);
      triangle.corners[i][1] = quad->low.y + share[1] * (quad->high.y - quad->low.y);
    }
  return triangle;
}

void
tb_quad_set_coordinates (TbQuad *quad, double s0, double t0, double s1, double t1)
{
  quad->st[0] = (TbPoint){ s0, t0 };
  quad->st[1] = (TbPoint){ s1, t0 };
  quad->st[2] = (TbPoint){ s1, t1 };
  quad->st[3] = (TbPoint){ s0, t1 };
}
