#include "analysis/tb-verdict-edges.h"

#include <math.h>

#include "analysis/tb-reason.h"

/* A sample of MSAA may lie anywhere inside its pixel. */
#define SAMPLE_REACH 0.499

/* Excuses the pixels whose centre is within `margin` of an edge. */
static void
excuse_edge (guint8 *frame, const int size[2], TbPoint from, TbPoint to, double margin, TbReason reason)
{
  int top = (int) MAX (ceil (MIN (from.y, to.y) - margin - 0.5), 0);
  int bottom = (int) MIN (floor (MAX (from.y, to.y) + margin - 0.5), size[1] - 1);

  for (int y = top; y <= bottom; y++)
    {
      double ends[2] = { from.x, to.x };

      for (int i = 0; i < 2 && from.y != to.y; i++)
        {
          double along = (y + 0.5 + (i ? margin : -margin) - from.y) / (to.y - from.y);
          ends[i] = from.x + (to.x - from.x) * CLAMP (along, 0, 1);
        }

      int left = (int) MAX (ceil (MIN (ends[0], ends[1]) - margin - 0.5), 0);
      int right = (int) MIN (floor (MAX (ends[0], ends[1]) + margin - 0.5), size[0] - 1);
      guint8 *reasons = frame + (gssize) y * size[0];

      for (int x = left; x <= right; x++)
        if (reasons[x] == TB_REASON_OUTSIDE)
          reasons[x] = reason;
    }
}

/* Only the few pixels that are left need this, so it is not spread over threads. A patch can lie along a row
 * of centres and cover none, which keeps it out of every band. */
void
tb_verdict_edges_excuse (guint8 *reasons, const TbDrawList *list, double margin)
{
  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    for (int i = 0; i < patch->n_vertices; i++)
      {
        TbPoint from = patch->vertices[i];
        TbPoint to = patch->vertices[(i + 1) % patch->n_vertices];

        excuse_edge (reasons, list->scene.size, from, to, margin, TB_REASON_EDGE);
        if (list->scene.msaa == TB_MSAA_OFF)
          continue;

        /* Centroid moves the coordinates on the edges between a patch's own triangles too. */
        excuse_edge (reasons, list->scene.size, from, to, SAMPLE_REACH, TB_REASON_SAMPLES);
        if (list->scene.centroid && i > 1)
          excuse_edge (reasons, list->scene.size, patch->vertices[0], from, SAMPLE_REACH, TB_REASON_SAMPLES);
      }
}
