#include "analysis/diagnosis/tb-sweep.h"

#include <math.h>

#include "analysis/diagnosis/tb-tour.h"
#include "layout/tb-camera.h"

/* Less than the 1/512 pixel by which snapping may move an edge. */
#define HAIR 0.001

/* One camera, relative to the scene's. */
typedef struct
{
  double zoom;   /* a factor */
  double tilt;   /* the share of what is left to 90° */
  TbPoint phase; /* where the join nearest the centre falls in a 2×2 block of pixels */
} Move;

static const Move moves[] = {
  { 1, 0, { 0, 0 } },
  { 1, 0, { 0.5 + HAIR, 0.5 - HAIR } },
  { 1, 0, { 0.5 - HAIR, 0.5 + HAIR } },
  { 1, 0, { 0.5 + HAIR, 0.5 + HAIR } },
  { 1, 0, { 0.7, 0.7 } },
  { 1, 0, { 1, 1 } },
  { 1, 0, { 1.3, 1.3 } },
  { 0.87, 0, { 0.45, 0.45 } },
  { 0.71, 0, { 0.55, 0.55 } },
  { 0.5, 0, { 0, 0 } },
  { 0.5, 0, { 0.45, 0.45 } },
  { 0.5, 0, { 1.3, 1.3 } },
  { 1.15, 0, { 0.55, 0.55 } },
  { 1.41, 0, { 0.45, 0.45 } },
  { 2, 0, { 0.7, 0.7 } },
  { 1, 1 / 3.0, { 0.45, 0.45 } },
  { 1, 2 / 3.0, { 0.55, 0.55 } },
};

/* At each stop of the tour: both sides of a tie, a pixel that two quads share, and the next level. */
static const Move tour_moves[] = {
  { 1, 0, { 0.5 + HAIR, 0.5 - HAIR } },
  { 1, 0, { 0.5 - HAIR, 0.5 + HAIR } },
  { 1, 0, { 0.7, 0.7 } },
  { 0.5, 0, { 0.45, 0.45 } },
};

/* A cube whose faces do not meet is found from any camera. */
#define MOVING_CAUSES (TB_SEAM_CAUSES & ~TB_CAUSE_BIT (TB_CAUSE_CUBE_MISMATCH))

void
tb_sweep_copy_camera (TbScene *scene, const TbScene *from)
{
  scene->zoom_fit = from->zoom_fit;
  scene->zoom = from->zoom;
  memcpy (scene->pan, from->pan, sizeof scene->pan);
  scene->rotate = from->rotate;
  scene->tilt = from->tilt;
  scene->fov = from->fov;
}

gboolean
tb_sweep_tilts (const TbScene *scene)
{
  return scene->tilt != 0 || !tb_scene_has_trait (scene, TB_TRAIT_FLAT);
}

/* To `digits` significant digits, so that the keys are short enough to type. */
static double
shorten (double value, int digits)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  char format[8];

  g_snprintf (format, sizeof format, "%%.%dg", digits);
  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, value), NULL);
}

static double
get_edge (const TbLayout *layout, int axis, int index)
{
  if (!layout->has_faces)
    return tb_layout_get_edge (layout, axis, MIN (index, layout->count[axis]));

  /* A map with faces is one row of quads that lie anywhere. */
  TbQuad quad = tb_layout_get_quad (layout, MIN (index, layout->count[0] - 1), 0);
  return axis ? quad.low.y : quad.low.x;
}

static double
find_nearest_edge (const TbLayout *layout, int axis, double position)
{
  double nearest = get_edge (layout, axis, 0);

  for (int i = 1; i <= MAX (layout->count[0], layout->count[1]); i++)
    {
      double edge = get_edge (layout, axis, i);

      if (fabs (edge - position) < fabs (nearest - position))
        nearest = edge;
    }
  return nearest;
}

static void
move_camera (TbScene *scene, const TbAsset *asset, const Move *move)
{
  TbLayout layout;
  TbCamera camera;

  tb_layout_init (&layout, scene, asset);
  tb_camera_init (&camera, &layout);
  if (move->tilt > 0)
    scene->tilt = shorten (scene->tilt + move->tilt * (copysign (89, scene->tilt) - scene->tilt), 4);

  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    {
      /* The phases turn the eye instead, so that edges and corners come into view. */
      scene->fov = shorten (CLAMP (scene->fov / move->zoom, 0.1, 150), 4);
      scene->rotate = shorten (fmod (scene->rotate + 90 * move->phase.x, 360), 4);
      return;
    }

  if (move->zoom != 1)
    {
      scene->zoom_fit = FALSE;
      scene->zoom = camera.zoom = shorten (CLAMP (camera.zoom * move->zoom, 1e-9, 1e6), 4);
    }

  /* A camera that stays on texels cannot pan to a tie. It stands one texel from a join, and zooms to it. */
  if (scene->snap == TB_SNAP_TEXEL && camera.zoom >= 1 && fabs (move->phase.x - 0.5) < 2 * HAIR)
    {
      scene->zoom_fit = FALSE;
      scene->zoom = shorten (floor (MIN (camera.zoom, 1e5)) + move->phase.x, 9);
      for (int axis = 0; axis < 2; axis++)
        scene->pan[axis] = find_nearest_edge (&layout, axis, scene->pan[axis]) + 1;
      return;
    }
  for (int axis = 0; axis < 2; axis++)
    {
      double edge = find_nearest_edge (&layout, axis, scene->pan[axis]);
      double position = (edge - scene->pan[axis]) * camera.zoom + scene->size[axis] / 2.0;
      double pan =
          scene->pan[axis] + remainder (position - (axis ? move->phase.y : move->phase.x), 2) / camera.zoom;

      scene->pan[axis] = CLAMP (shorten (pan, 6 + (int) log10 (1 + fabs (pan) * camera.zoom)), -1e9, 1e9);
    }
}

typedef struct
{
  TbTrialRenderer *renderer;
  TbScene *worst;
  gint64 worst_total;

  TbProgress *progress;
  double done, step;
} Sweep;

static void
try_moves (Sweep *sweep, const TbScene *from, const Move *list, int count)
{
  for (int i = 0; i < count && tb_trial_renderer_check (sweep->renderer, NULL); i++)
    {
      TbScene moved = *from;
      TbErrorStats stats_by_cause[TB_N_CAUSES];

      sweep->done += sweep->step;
      tb_progress_set (sweep->progress, sweep->done);
      if (list[i].tilt > 0 && !tb_sweep_tilts (from))
        continue;

      move_camera (&moved, tb_trial_renderer_get_asset (sweep->renderer), &list[i]);

      gint64 total = tb_causes_measure (sweep->renderer, &moved, MOVING_CAUSES, stats_by_cause);
      if (total > sweep->worst_total)
        {
          sweep->worst_total = total;
          *sweep->worst = moved;
        }
    }
}

/* Fringes and the like do not come and go as the camera moves a little, but some cells lack them. */
static gboolean
find_other_causes (TbTrialRenderer *renderer, TbScene *scene, const GArray *stops)
{
  TbErrorStats stats_by_cause[TB_N_CAUSES];

  for (int i = -1; i < (int) stops->len; i++)
    {
      TbScene stop = i < 0 ? *scene : g_array_index (stops, TbScene, i);

      if (tb_causes_measure (renderer, &stop, TB_ALL_CAUSES & ~TB_SEAM_CAUSES, stats_by_cause) > 0)
        {
          *scene = stop;
          return TRUE;
        }
    }
  return FALSE;
}

gboolean
tb_sweep_find_worst (TbTrialRenderer *renderer, TbScene *scene, TbProgress *progress, double start,
                     double end)
{
  const TbScene own = *scene;
  g_autoptr (GArray) stops = tb_tour_new (&own, tb_trial_renderer_get_asset (renderer));
  gsize n_frames = 1 + G_N_ELEMENTS (moves) + stops->len * G_N_ELEMENTS (tour_moves);
  TbErrorStats stats_by_cause[TB_N_CAUSES];
  Sweep sweep = { renderer, scene, tb_causes_measure (renderer, &own, MOVING_CAUSES, stats_by_cause),
                  progress, start, (end - start) / (double) n_frames };

  try_moves (&sweep, &own, moves, G_N_ELEMENTS (moves));
  for (guint i = 0; i < stops->len; i++)
    try_moves (&sweep, &g_array_index (stops, TbScene, i), tour_moves, G_N_ELEMENTS (tour_moves));
  return sweep.worst_total > 0 || find_other_causes (renderer, scene, stops);
}
