#include "analysis/seams/tb-seam-polygon.h"

#include <math.h>

/* In steps. A place on an edge is inside. */
#define TIE 1e-6

static void
mark_triangle (guint8 *inside, const TbTriangle *triangle, const TbSampleRun runs[2], double margin)
{
  for (int row = 0; row < runs[1].count; row++)
    {
      double y = runs[1].start + row * runs[1].step;
      double above[2];
      double below[2];

      if (!tb_triangle_get_span (triangle, y - margin - TIE, y - margin + TIE, above)
          || !tb_triangle_get_span (triangle, y + margin - TIE, y + margin + TIE, below))
        continue;

      double first = (MAX (above[0], below[0]) + margin - runs[0].start) / runs[0].step;
      double last = (MIN (above[1], below[1]) - margin - runs[0].start) / runs[0].step;
      for (int x = (int) CLAMP (ceil (first - TIE), 0, runs[0].count); x < runs[0].count && x <= last + TIE;
           x++)
        inside[row * runs[0].count + x] = TRUE;
    }
}

void
tb_seam_polygon_mask (const TbQuad *quad, const TbSampleRun runs[2], double margin, TbImage frames[2])
{
  g_autofree guint8 *inside = g_new0 (guint8, (gsize) runs[0].count * runs[1].count);

  for (int i = 0; i < quad->polygon->n_triangles; i++)
    {
      TbTriangle triangle = tb_quad_get_triangle (quad, i);

      for (int corner = 0; corner < 3 && runs[0].axis == 1; corner++)
        tb_flips_apply (TB_FLIP_DIAGONAL, 0, 0, triangle.corners[corner]);
      mark_triangle (inside, &triangle, runs, margin);
    }
  for (int y = 0; y < runs[1].count; y++)
    for (int x = 0; x < runs[0].count; x++)
      if (!inside[y * runs[0].count + x])
        tb_image_get_row (&frames[0], y)[x] = tb_image_get_row (&frames[1], y)[x];
}

TbPoint
tb_seam_polygon_get_corner (const TbQuad *quad, int triangle, int corner, double margin)
{
  TbTriangle placed = tb_quad_get_triangle (quad, triangle);
  const double *at = placed.corners[corner];
  double inwards[2];

  for (int axis = 0; axis < 2; axis++)
    inwards[axis] =
        (placed.corners[0][axis] + placed.corners[1][axis] + placed.corners[2][axis]) / 3 - at[axis];

  double share = margin / MAX (hypot (inwards[0], inwards[1]), MAX (margin, TIE));
  return (TbPoint){ at[0] + share * inwards[0], at[1] + share * inwards[1] };
}
