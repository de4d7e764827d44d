#include "analysis/seams/tb-join-profile.h"

#include <math.h>

#include "sampler/tb-trace.h"

/* On each side of the join: this many texels, within these many pixels. */
#define REACH_TEXELS 4
#define MIN_REACH 12
#define MAX_REACH (TB_JOIN_PROFILE_MAX_SAMPLES / 2.0)

/* Where a line crosses an edge, and its direction. */
typedef struct
{
  TbPoint at;
  TbPoint across;
} Crossing;

static TbPoint
move (const Crossing *crossing, double distance)
{
  return (TbPoint){ crossing->at.x + distance * crossing->across.x,
                    crossing->at.y + distance * crossing->across.y };
}

static gboolean
is_in_frame (const TbDrawList *list, TbPoint point)
{
  return point.x >= 0 && point.y >= 0 && point.x < list->scene.size[0] && point.y < list->scene.size[1];
}

/* The crossing nearest to `point` that keeps clear of the edge's ends. */
static Crossing
cross_edge (TbPoint from, TbPoint to, TbPoint point)
{
  double length = MAX (hypot (to.x - from.x, to.y - from.y), 1e-9);
  TbPoint along = { (to.x - from.x) / length, (to.y - from.y) / length };
  double margin = MIN (0.5, length / 2);
  double distance =
      CLAMP ((point.x - from.x) * along.x + (point.y - from.y) * along.y, margin, length - margin);
  double sign = copysign (1, fabs (along.y) >= fabs (along.x) ? along.y : -along.x);

  return (Crossing){ { from.x + distance * along.x, from.y + distance * along.y },
                     { sign * along.y, -sign * along.x } };
}

/* Whether two different quads lie on the two sides. */
static gboolean
find_quads (const TbDrawList *list, const Crossing *crossing, int quads[2][2])
{
  for (int side = 0; side < 2; side++)
    {
      TbPoint point = move (crossing, side ? 0.75 : -0.75);
      TbTrace trace;

      if (!is_in_frame (list, point))
        return FALSE;
      tb_trace_init (&trace, list, (int) point.x, (int) point.y);
      if (!trace.patch)
        return FALSE;
      quads[side][0] = trace.patch->column;
      quads[side][1] = trace.patch->row;
    }
  return quads[0][0] != quads[1][0] || quads[0][1] != quads[1][1];
}

static gboolean
find_join (const TbDrawList *list, TbPoint point, Crossing *best, int best_quads[2][2])
{
  double nearest = INFINITY;

  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    for (int i = 0; i < patch->n_vertices; i++)
      {
        Crossing crossing =
            cross_edge (patch->vertices[i], patch->vertices[(i + 1) % patch->n_vertices], point);
        double distance = hypot (crossing.at.x - point.x, crossing.at.y - point.y);
        int quads[2][2];

        if (distance < nearest && find_quads (list, &crossing, quads))
          {
            nearest = distance;
            *best = crossing;
            memcpy (best_quads, quads, sizeof quads);
          }
      }
  return isfinite (nearest);
}

gboolean
tb_join_profile_init (TbJoinProfile *profile, const TbDrawList *list, const TbDifference *seams, int x, int y)
{
  int reach = (int) CLAMP (REACH_TEXELS * list->camera.zoom, MIN_REACH, MAX_REACH);
  Crossing crossing = { 0 };

  *profile = (TbJoinProfile){ 0 };
  if (!find_join (list, (TbPoint){ x + 0.5, y + 0.5 }, &crossing, profile->quads))
    return FALSE;

  for (int step = -reach; step < reach; step++)
    {
      TbPoint point = move (&crossing, step + 0.5);
      int n = profile->n_samples;

      if (!is_in_frame (list, point))
        continue;

      profile->tiles[n] = tb_image_get_row (seams->frames[0], (int) point.y)[(int) point.x];
      profile->ideal[n] = tb_image_get_row (seams->frames[1], (int) point.y)[(int) point.x];
      profile->max_error = MAX (profile->max_error, tb_rgba_distance (profile->tiles[n], profile->ideal[n]));
      profile->ends[n > 0] = point;
      profile->n_before += step < 0;
      profile->n_samples++;
    }
  return TRUE;
}
