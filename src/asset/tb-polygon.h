/* The triangles of a frame that was packed as a polygon, in texels from the frame's top left. They may form
 * several islands, with holes. Any thread. */
#pragma once

#include <glib.h>

typedef struct
{
  double corners[3][2];
} TbTriangle;

typedef struct
{
  int n_triangles;
  TbTriangle triangles[];
} TbPolygon;

/* For g_free(). */
TbPolygon *tb_polygon_new (int n_triangles);

double tb_triangle_get_area (const TbTriangle *triangle);
double tb_polygon_get_area (const TbPolygon *polygon);

/* The least and greatest x of the triangle from y = `top` to `bottom`, if it reaches there and has an area.
 */
gboolean tb_triangle_get_span (const TbTriangle *triangle, double top, double bottom, double span[2]);

/* A point on an edge counts. */
gboolean tb_polygon_contains (const TbPolygon *polygon, double x, double y);
