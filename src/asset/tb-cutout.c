#include "asset/tb-cutout.h"

#include <math.h>

#include "image/tb-dilate.h"

/* In texels. An edge that runs along a texel's side or through its corner does not touch it. */
#define TIE 1e-6

typedef struct
{
  int offset[2];        /* of the polygon's frame in the mask */
  gboolean takes_edges; /* every texel that is touched, and not only those whose centres are */
  TbMaskValue from, to;
} Pass;

static void
mark_triangle (TbImage *mask, const TbTriangle *triangle, const Pass *pass)
{
  const double (*corners)[2] = triangle->corners;
  double reach = pass->takes_edges ? 0.5 - TIE : 0;
  int top = (int) MIN (MIN (corners[0][1], corners[1][1]), corners[2][1]) + pass->offset[1];
  int bottom = (int) MAX (MAX (corners[0][1], corners[1][1]), corners[2][1]) + pass->offset[1];

  for (int y = MAX (top, 0); y <= MIN (bottom, mask->height - 1); y++)
    {
      guint32 *row = tb_image_get_row (mask, y);
      double centre = y - pass->offset[1] + 0.5;
      double span[2];

      if (!tb_triangle_get_span (triangle, centre - reach, centre + reach, span))
        continue;

      int last = MIN ((int) floor (span[1] - 0.5 + reach) + pass->offset[0], mask->width - 1);
      for (int x = MAX ((int) ceil (span[0] - 0.5 - reach) + pass->offset[0], 0); x <= last; x++)
        if (row[x] == pass->from)
          row[x] = pass->to;
    }
}

static void
mark (TbImage *mask, const TbPolygon *polygon, Pass pass)
{
  for (int i = 0; polygon && i < polygon->n_triangles; i++)
    mark_triangle (mask, &polygon->triangles[i], &pass);
}

TbImage *
tb_cutout_new_mask (const TbRegions *regions, int frame, GError **error)
{
  const TbPolygon *polygon = tb_regions_get_polygon (regions, frame);
  TbRectangle own = g_array_index (regions->frames, TbRectangle, frame);
  TbImage *mask = tb_image_try_new (own.width, own.height, error);

  if (!mask)
    return NULL;

  memset (mask->texels, 0, (gsize) mask->stride * mask->height * sizeof (TbRgba));
  mark (mask, polygon, (Pass){ .from = TB_MASK_OUTSIDE, TB_MASK_CENTRE });
  mark (mask, polygon, (Pass){ .takes_edges = TRUE, TB_MASK_OUTSIDE, TB_MASK_OWN });
  for (int i = 0; i < (int) regions->polygons->len; i++)
    {
      TbRectangle other = g_array_index (regions->frames, TbRectangle, i);
      int x = other.x - own.x;
      int y = other.y - own.y;

      if (i != frame && x < own.width && y < own.height && x + other.width > 0 && y + other.height > 0)
        mark (mask, regions->polygons->pdata[i], (Pass){ { x, y }, FALSE, TB_MASK_OWN, TB_MASK_SHARED });
    }
  return mask;
}

static void
dilate_from (TbImage *image, TbImage *distances, const TbImage *mask, TbMaskValue least, TbRgba kept)
{
  for (int y = 0; y < mask->height; y++)
    for (int x = 0; x < mask->width; x++)
      tb_image_get_row (distances, y)[x] = tb_image_get_row (mask, y)[x] >= least ? 0 : TB_DILATE_FAR;
  tb_dilate (image, distances, kept);
}

TbImage *
tb_cutout_new (const TbRegions *regions, int frame, const TbImage *page, int reach, TbRgba kept,
               GError **error)
{
  TbRectangle at = g_array_index (regions->frames, TbRectangle, frame);
  g_autoptr (TbImage) mask = tb_cutout_new_mask (regions, frame, error);
  g_autoptr (TbImage) distances = mask ? tb_image_try_new (at.width, at.height, error) : NULL;
  TbImage *cutout = distances ? tb_image_try_new (at.width, at.height, error) : NULL;

  if (!cutout)
    return NULL;

  /* The shared texels come first and then count as own, as they do once the neighbour has moved away. So the
   * cutout of a cutout is the same. */
  tb_image_fill_from (cutout, page, at.x, at.y);
  dilate_from (cutout, distances, mask, TB_MASK_OWN, G_MAXUINT32);
  dilate_from (cutout, distances, mask, TB_MASK_SHARED, kept);

  for (int y = 0; y < at.height; y++)
    for (int x = 0; x < at.width; x++)
      if ((int) tb_image_get_row (distances, y)[x] > reach)
        tb_image_get_row (cutout, y)[x] = 0;
  return cutout;
}
