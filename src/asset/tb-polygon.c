#include "asset/tb-polygon.h"

#include <math.h>

TbPolygon *
tb_polygon_new (int n_triangles)
{
  TbPolygon *polygon = g_malloc0 (sizeof *polygon + n_triangles * sizeof (TbTriangle));

  polygon->n_triangles = n_triangles;
  return polygon;
}

double
tb_triangle_get_area (const TbTriangle *triangle)
{
  const double *a = triangle->corners[0];
  const double *b = triangle->corners[1];
  const double *c = triangle->corners[2];

  return fabs ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
}

double
tb_polygon_get_area (const TbPolygon *polygon)
{
  double area = 0;

  for (int i = 0; i < polygon->n_triangles; i++)
    area += tb_triangle_get_area (&polygon->triangles[i]);
  return area;
}

gboolean
tb_triangle_get_span (const TbTriangle *triangle, double top, double bottom, double span[2])
{
  span[0] = INFINITY;
  span[1] = -INFINITY;
  for (int i = 0; i < 3; i++)
    {
      const double *from = triangle->corners[i];
      const double *to = triangle->corners[(i + 1) % 3];
      double ends[2] = { MAX (MIN (from[1], to[1]), top), MIN (MAX (from[1], to[1]), bottom) };

      /* The ends of a level edge are those of the other two. */
      for (int end = 0; end < 2 && ends[0] <= ends[1] && from[1] != to[1]; end++)
        {
          double x = from[0] + (to[0] - from[0]) * (ends[end] - from[1]) / (to[1] - from[1]);

          span[0] = MIN (span[0], x);
          span[1] = MAX (span[1], x);
        }
    }
  return span[0] <= span[1] && tb_triangle_get_area (triangle) > 0;
}

gboolean
tb_polygon_contains (const TbPolygon *polygon, double x, double y)
{
  double span[2];

  for (int i = 0; i < polygon->n_triangles; i++)
    if (tb_triangle_get_span (&polygon->triangles[i], y, y, span) && x >= span[0] && x <= span[1])
      return TRUE;
  return FALSE;
}
