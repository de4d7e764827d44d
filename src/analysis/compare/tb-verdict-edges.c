#include "analysis/compare/tb-verdict-edges.h"

#include <math.h>

/* Mesa's EWA takes its footprint from the coordinates that centroid has moved, in any pixel of a 2×2 block.
 */
static double
get_reach (const TbScene *scene, double margin)
{
  if (scene->msaa == TB_MSAA_OFF)
    return margin;
  return TB_SAMPLE_REACH + (scene->centroid && scene->sampler.anisotropy > 1 ? 1 : 0);
}

/* The pixels of a row or a column whose centre is from `low` to `high`. */
static TbPixelSpan
find_centres (double low, double high, int size)
{
  return (TbPixelSpan){ (int) MAX (ceil (low - 0.5), 0), (int) MIN (floor (high - 0.5) + 1, size) };
}

void
tb_verdict_edges_find_rows (const TbScene *scene, const TbPatch *patch, double margin, int *top, int *bottom)
{
  double low = INFINITY;
  double high = -INFINITY;

  for (int i = 0; i < patch->n_vertices; i++)
    {
      low = MIN (low, patch->vertices[i].y);
      high = MAX (high, patch->vertices[i].y);
    }

  TbPixelSpan rows =
      find_centres (low - get_reach (scene, margin), high + get_reach (scene, margin), scene->size[1]);
  *top = rows.left;
  *bottom = rows.right;
}

/* Returns whether the edge comes within `reach` of the row. */
static gboolean
find_span (const TbScene *scene, TbPoint from, TbPoint to, double reach, int y, TbPixelSpan *span)
{
  double ends[2] = { from.x, to.x };

  if (y + 0.5 < MIN (from.y, to.y) - reach || y + 0.5 > MAX (from.y, to.y) + reach)
    return FALSE;

  for (int i = 0; i < 2 && from.y != to.y; i++)
    {
      double along = (y + 0.5 + (i ? reach : -reach) - from.y) / (to.y - from.y);
      ends[i] = from.x + (to.x - from.x) * CLAMP (along, 0, 1);
    }
  *span = find_centres (MIN (ends[0], ends[1]) - reach, MAX (ends[0], ends[1]) + reach, scene->size[0]);
  return span->left < span->right;
}

int
tb_verdict_edges_find_spans (const TbScene *scene, const TbPatch *patch, double margin, int y,
                             TbPixelSpan spans[TB_MAX_EDGE_SPANS])
{
  const TbPoint *vertices = patch->vertices;
  double reach = get_reach (scene, margin);
  int count = 0;

  for (int i = 0; i < patch->n_vertices; i++)
    {
      count += find_span (scene, vertices[i], vertices[(i + 1) % patch->n_vertices], reach, y, &spans[count]);

      /* Centroid moves the coordinates on the edges between a patch's own triangles too. */
      if (scene->msaa != TB_MSAA_OFF && scene->centroid && i > 1)
        count += find_span (scene, vertices[0], vertices[i], reach, y, &spans[count]);
    }
  return count;
}

/* Few pixels are near an edge, so this is not spread over threads. A patch can lie along a row of centres and
 * cover none, which keeps it out of every band. */
void
tb_verdict_edges_mark (guint8 *reasons, const TbDrawList *list, double margin)
{
  const TbScene *scene = &list->scene;

  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    {
      int y = 0;
      int bottom = 0;

      for (tb_verdict_edges_find_rows (scene, patch, margin, &y, &bottom); y < bottom; y++)
        {
          guint8 *row = reasons + (gssize) y * scene->size[0];
          TbPixelSpan spans[TB_MAX_EDGE_SPANS] = { { 0 } };
          int n_spans = tb_verdict_edges_find_spans (scene, patch, margin, y, spans);

          for (int i = 0; i < n_spans; i++)
            for (int x = spans[i].left; x < spans[i].right; x++)
              if (row[x] == TB_REASON_OUTSIDE)
                row[x] = scene->msaa == TB_MSAA_OFF ? TB_REASON_EDGE : TB_REASON_SAMPLES;
        }
    }
}
