/* The plane is cut into windows that each fit in the view, with one round the camera's own place. A cell is
 * seen once every window that one of its faces touches is visited. */
#include "analysis/diagnosis/tb-tour.h"

#include <math.h>

#include "layout/tb-camera.h"

/* A greater zoom shows nothing new, and takes more windows. */
#define MAX_ZOOM 4

/* In pixels. A smaller frame's windows would be past counting, so it sees only the middle of each. */
#define MIN_SIDE 32

/* In pixels: the sweep moves the camera this far. */
#define SWEEP_REACH 2

/* A face that is stretched over more windows than this shows nothing new in the others. */
#define MAX_WINDOWS_ACROSS 16

typedef struct
{
  TbScene scene;
  double window[2]; /* in texels */
  GHashTable *visited;
  GArray *stops;
} Tour;

static gint64 *
new_key (double x, double y)
{
  guint64 key = (guint64) (gint64) x * 0x9e3779b97f4a7c15U + (guint64) (gint64) y;

  return g_memdup2 (&key, sizeof key);
}

static GHashTable *
new_key_set (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

/* Returns whether the quad touches only windows that are on the tour. With `adds`, the others join it. */
static gboolean
visit (Tour *tour, const TbQuad *quad, gboolean adds)
{
  const double *pan = tour->scene.pan;
  double left = round ((quad->low.x - pan[0]) / tour->window[0]);
  double top = round ((quad->low.y - pan[1]) / tour->window[1]);
  double right = MIN (round ((quad->high.x - pan[0]) / tour->window[0]), left + MAX_WINDOWS_ACROSS);
  double bottom = MIN (round ((quad->high.y - pan[1]) / tour->window[1]), top + MAX_WINDOWS_ACROSS);

  for (int j = 0; top + j <= bottom; j++)
    for (int i = 0; left + i <= right; i++)
      {
        g_autofree gint64 *key = new_key (left + i, top + j);
        TbScene stop = tour->scene;

        if (g_hash_table_contains (tour->visited, key))
          continue;
        if (!adds)
          return FALSE;

        stop.pan[0] = CLAMP (round (pan[0] + (left + i) * tour->window[0]), -1e9, 1e9);
        stop.pan[1] = CLAMP (round (pan[1] + (top + j) * tour->window[1]), -1e9, 1e9);
        g_array_append_val (tour->stops, stop);
        g_hash_table_add (tour->visited, g_steal_pointer (&key));
      }
  return TRUE;
}

typedef enum
{
  PASS_IN_VIEW,  /* cells that cost no new window */
  PASS_ON_TOP,   /* faces with no other drawn over them */
  PASS_ANYWHERE, /* the rest, which may show through */
  N_PASSES,
} Pass;

static void
visit_cells (Tour *tour, const TbLayout *layout)
{
  g_autoptr (GHashTable) seen = new_key_set ();

  for (Pass pass = 0; pass < N_PASSES; pass++)
    {
      g_autoptr (GHashTable) covered = new_key_set ();

      for (int i = layout->count[0] * layout->count[1] - 1; i >= 0; i--)
        {
          int cell = tb_layout_get_cell (layout, i % layout->count[0], i / layout->count[0]);
          TbQuad quad = tb_layout_get_quad (layout, i % layout->count[0], i / layout->count[0]);
          g_autofree gint64 *key = new_key (quad.material, cell);

          if (cell != TB_NO_CELL && quad.opacity > 0
              && (g_hash_table_add (covered, new_key (quad.low.x, quad.low.y)) || pass == PASS_ANYWHERE)
              && !g_hash_table_contains (seen, key) && visit (tour, &quad, pass != PASS_IN_VIEW))
            g_hash_table_add (seen, g_steal_pointer (&key));
        }
    }
}

GArray *
tb_tour_new (const TbScene *scene, const TbAsset *asset)
{
  g_autoptr (GHashTable) visited = new_key_set ();
  Tour tour = { *scene, .visited = visited, .stops = g_array_new (FALSE, FALSE, sizeof (TbScene)) };
  gboolean is_square_on = scene->tilt == 0 && scene->rotate == 0;
  TbLayout layout;
  TbCamera camera;

  if (!tb_scene_has_trait (scene, TB_TRAIT_REGIONS)
      || (scene->zoom_fit && is_square_on && scene->pan[0] == 0 && scene->pan[1] == 0))
    return tour.stops;

  tb_layout_init (&layout, scene, asset);
  tb_camera_init (&camera, &layout);
  tour.scene.zoom_fit = FALSE;
  tour.scene.zoom = MIN (camera.zoom, MAX_ZOOM);
  for (int axis = 0; axis < 2; axis++)
    {
      /* The middle of the frame is in view at any angle. */
      double side = is_square_on ? scene->size[axis] : MIN (scene->size[0], scene->size[1]) / 2.0;

      tour.window[axis] = (MAX (side, MIN_SIDE) - 2 * SWEEP_REACH) / tour.scene.zoom - 1;
    }

  if (camera.zoom <= MAX_ZOOM)
    g_hash_table_add (visited, new_key (0, 0));
  visit_cells (&tour, &layout);
  return tour.stops;
}
