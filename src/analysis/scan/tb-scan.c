#include "analysis/scan/tb-scan.h"

#include <math.h>

#include "analysis/diagnosis/tb-experiment.h"
#include "analysis/scan/tb-cell-uses.h"
#include "analysis/scan/tb-suspect-list.h"
#include "image/tb-cube-net.h"
#include "layout/tb-snap.h"

/* In pixels. */
#define CLOSE_FRAME 64
#define WIDE_FRAME 160

#define CLOSE_ZOOM 4
#define SHOWN_ZOOM 8
#define SLOPE_ZOOM 0.7

/* Both dark and light lines stand out on it, as they do not on the checkerboard. */
#define SHOWN_BACKGROUND "#8090a8"

/* How far from pixel centres an edge is put, in pixels: for a tie, and so that MSAA shades from outside. */
#define HAIR 0.001
#define PAST_CENTRE 0.2

/* The same for MSAA from afar, where that much of a pixel spans a narrow gutter. Its samples reach 0.375. */
#define FAR_PAST_CENTRE 0.35

/* The deepest level that is in plain view. Further off, things are small. */
#define NEAR_LEVEL 2

/* The mean errors, in codes, from which a person sees a fault without looking for it. */
#define PLAIN_LINE 32
#define PLAIN_FRINGE 32
#define PLAIN_PIXELS 16

typedef enum
{
  LEVELS_FIRST,
  LEVELS_FIRST_AND_NEAR,
  LEVELS_NEAR,
  LEVELS_ALL_BUT_FIRST, /* the deepest first, since its cure holds for the others */
} Levels;

/* How a cause is looked for. One that seeks nothing is measured on a few views of the whole layout. */
typedef struct
{
  TbSeek seek;
  Levels levels;
  double plain;  /* the mean error from which it is plain to see; 0 if it never is */
  double offset; /* of pixel centres past an edge */
  double tilt;
  TbSeek fallback; /* on level 0, if the first finds nothing */
} Rule;

static const Rule rules[TB_N_CAUSES] = {
  [TB_CAUSE_INCOMPLETE_TEXTURE] = { .plain = 1 },
  [TB_CAUSE_GRID_MISMATCH] = { .plain = 1 },
  [TB_CAUSE_GEOMETRY_GAP] = { .plain = PLAIN_LINE },
  [TB_CAUSE_EDGE_COVERAGE] = { .plain = PLAIN_LINE },
  [TB_CAUSE_NORMAL_AS_COLOR] = { .plain = 1 },
  [TB_CAUSE_UV_PRECISION] = { TB_SEEK_FAR_DETAIL, .plain = PLAIN_LINE },
  [TB_CAUSE_DERIVATIVE_JUMP] = { .plain = PLAIN_LINE },
  [TB_CAUSE_BLOCK_COMPRESSION] = { TB_SEEK_DETAIL, .fallback = TB_SEEK_NEIGHBORS },
  [TB_CAUSE_BORDER_COLOR] = { TB_SEEK_WRAPS, LEVELS_FIRST_AND_NEAR, PLAIN_LINE, HAIR },
  [TB_CAUSE_OPPOSITE_EDGE] = { TB_SEEK_WRAPS, LEVELS_FIRST_AND_NEAR, PLAIN_LINE, HAIR },
  [TB_CAUSE_CUBE_EDGE] = { .plain = PLAIN_LINE },
  [TB_CAUSE_CUBE_MISMATCH] = { .plain = PLAIN_LINE },
  [TB_CAUSE_NOT_TILEABLE] = { .plain = PLAIN_LINE / 2.0 },
  [TB_CAUSE_ALPHA_FRINGE] = { TB_SEEK_FRINGE, LEVELS_FIRST_AND_NEAR, PLAIN_FRINGE },
  [TB_CAUSE_ALPHA_THINNING] = { TB_SEEK_DETAIL, LEVELS_ALL_BUT_FIRST },
  [TB_CAUSE_GAMMA_MIPS] = { TB_SEEK_DETAIL, LEVELS_NEAR },
  [TB_CAUSE_MSAA_EXTRAPOLATION] = { TB_SEEK_NEIGHBORS, LEVELS_FIRST, PLAIN_LINE, PAST_CENTRE,
                                    .fallback = TB_SEEK_FAR_NEIGHBORS },
  [TB_CAUSE_MIP_MISALIGNED] = { .plain = PLAIN_LINE },
  [TB_CAUSE_MISSING_OVERLAP] = { .plain = PLAIN_LINE / 2.0 },
  [TB_CAUSE_MIP_REACH] = { TB_SEEK_NEIGHBORS, LEVELS_ALL_BUT_FIRST, PLAIN_LINE, HAIR },
  [TB_CAUSE_ANISOTROPIC_REACH] = { TB_SEEK_FAR_NEIGHBORS, .tilt = 80 },
  [TB_CAUSE_ROUNDING_TIE] = { TB_SEEK_NEIGHBORS, .offset = HAIR },
  [TB_CAUSE_ATLAS_NEIGHBOR] = { TB_SEEK_NEIGHBORS, LEVELS_FIRST, PLAIN_LINE, HAIR },
};

struct TbScan
{
  TbTextureSet *textures;
  GCancellable *cancellable;
  TbTrialRenderer *whole;

  /* The cells of one material of a map, side by side: a trial then builds one page, and no layer hides a
   * cell.
   */
  TbTrialRenderer *page;
  int page_material;
};

typedef struct
{
  TbScan *scan;
  TbScene scene; /* with a camera at rest */
  TbLayout layout;
  GPtrArray *uses;
  int deepest;
  TbSightingFunc *func;
  gpointer data;
  GError *error;
} Run;

TbScan *
tb_scan_new (TbTextureSet *textures, GCancellable *cancellable)
{
  TbScan *scan = g_new (TbScan, 1);

  *scan = (TbScan){ tb_texture_set_ref (textures), cancellable,
                    tb_trial_renderer_new (textures, FALSE, cancellable) };
  return scan;
}

void
tb_scan_free (TbScan *scan)
{
  g_clear_pointer (&scan->page, tb_trial_renderer_free);
  tb_trial_renderer_free (scan->whole);
  tb_texture_set_unref (scan->textures);
  g_free (scan);
}

static gboolean
is_going (Run *run)
{
  const TbScan *scan = run->scan;

  return !run->error && tb_trial_renderer_check (scan->whole, &run->error)
         && (!scan->page || tb_trial_renderer_check (scan->page, &run->error));
}

static TbTrialRenderer *
get_renderer (const Run *run, int material, const TbScene *scene)
{
  TbScan *scan = run->scan;

  if (!run->layout.has_faces)
    return scan->whole;
  if (scan->page && scan->page_material == material)
    return scan->page;

  g_clear_pointer (&scan->page, tb_trial_renderer_free);

  g_autoptr (TbAsset) asset = tb_cell_uses_new_asset (&run->layout, material, run->uses->pdata[material]);
  g_autoptr (TbTextureSet) textures = tb_texture_set_new (asset, scene);
  tb_texture_set_set_driver (textures, tb_texture_set_get_driver (scan->textures));
  scan->page_material = material;
  return scan->page = tb_trial_renderer_new (textures, FALSE, scan->cancellable);
}

/* In a frame of even size, a pixel's centre falls `offset` pixels outside the place's face. A tie on an upper
 * or a right edge goes to the next face, so there the camera turns round: GPUs differ in which edges own
 * their ties. In a tilted view it turns so that the slope runs across the edge. */
static void
aim (TbScene *scene, TbPlace place, double zoom, double offset)
{
  scene->zoom_fit = FALSE;
  scene->zoom = CLAMP (zoom / place.scale, 1e-6, 1e6);
  if (offset == HAIR && (place.outward[0] > 0 || place.outward[1] < 0))
    scene->rotate = 180;
  if (scene->tilt != 0 && place.outward[1] == 0)
    scene->rotate = 90;

  /* A camera that stays on texels stands one inside the edge, and its zoom makes the tie. */
  if (scene->snap == TB_SNAP_TEXEL && offset == HAIR)
    {
      scene->zoom = floor (scene->zoom) + 0.5 - HAIR;
      scene->pan[0] = place.point.x - place.outward[0];
      scene->pan[1] = place.point.y - place.outward[1];
      return;
    }
  for (int axis = 0; axis < 2; axis++)
    {
      double pan =
          (axis ? place.point.y : place.point.x) + (0.5 + place.outward[axis] * offset) / scene->zoom;

      scene->pan[axis] = round (pan * 1e7) / 1e7;
    }
}

static double
get_mean_error (TbErrorStats stats)
{
  return (double) stats.total / (double) MAX (stats.pixels, PLAIN_PIXELS);
}

/* A nearest filter reads past an edge only while that lies on pixel centres, or with MSAA. */
static gboolean
is_plain (Run *run, const TbSighting *sighting, const TbSuspectCell *entry, int level)
{
  const Rule *rule = &rules[sighting->cause];
  double visibility = rule->seek == TB_SEEK_FAR_DETAIL ? get_mean_error (sighting->stats) : entry->visibility;

  if (rule->plain == 0 || (level > 0 && rule->levels == LEVELS_FIRST_AND_NEAR)
      || (rule->offset == HAIR && level == 0 && sighting->scene.sampler.mag_filter == TB_FILTER_NEAREST))
    return FALSE;
  if (level > NEAR_LEVEL)
    {
      g_autoptr (GArray) near =
          tb_suspect_list_new (&run->layout, run->uses, rule->seek, NEAR_LEVEL, &run->error);

      visibility = near && near->len > 0 ? g_array_index (near, TbSuspectCell, 0).visibility : 0;
    }

  /* An inset or an earlier cause may leave less than the texels promise. */
  return visibility >= rule->plain && sighting->stats.max_error >= rule->plain / 2;
}

static void
report (const Run *run, TbSighting sighting)
{
  if (sighting.view.background_checker)
    tb_scene_set (&sighting.view, "background", SHOWN_BACKGROUND, NULL);
  run->func (&sighting, run->data);
}

static gboolean
try_suspect (Run *run, TbCause cause, TbSeek seek, const TbSuspectCell *entry, int level)
{
  const Rule *rule = &rules[cause];
  TbSighting sighting = { cause, .material = entry->material, entry->suspect.side, run->scene };
  TbLayout layout;

  sighting.scene = tb_asset_get_scene (run->layout.asset, entry->material, &run->scene);

  /* A linear filter needs no tie. */
  gboolean is_linear = level > 0 || sighting.scene.sampler.mag_filter == TB_FILTER_LINEAR;
  gboolean is_afar = seek == TB_SEEK_FAR_NEIGHBORS && rule->tilt == 0;
  double offset = is_afar ? FAR_PAST_CENTRE : rule->offset == HAIR && is_linear ? -HAIR : rule->offset;
  gboolean is_close = level == 0 && rule->tilt == 0 && !is_afar;
  double zoom = rule->tilt > 0 ? SLOPE_ZOOM : 1.0 / (1 << (is_afar ? NEAR_LEVEL : level));

  sighting.scene.tilt = sighting.view.tilt = rule->tilt;
  sighting.renderer = get_renderer (run, entry->material, &sighting.scene);
  tb_trial_renderer_init_layout (sighting.renderer, &layout, &sighting.scene);
  aim (&sighting.scene, tb_cell_uses_find_place (&layout, 0, entry->cell, entry->suspect.at),
       is_close ? CLOSE_ZOOM : zoom, offset);
  sighting.scene.size[0] = sighting.scene.size[1] = CLOSE_FRAME;
  sighting.stats = tb_cause_measure (sighting.renderer, &sighting.scene, cause);
  if (tb_error_stats_is_clean (sighting.stats) || !is_going (run))
    return FALSE;

  aim (&sighting.view,
       tb_cell_uses_find_place (&run->layout, entry->material, entry->cell, entry->suspect.at),
       is_close ? SHOWN_ZOOM : zoom, offset);
  sighting.needs_size = offset > 0;
  sighting.is_plain = !is_afar && is_plain (run, &sighting, entry, level);
  report (run, sighting);
  return TRUE;
}

/* Whether the scene's settings leave room for the cause on that level. */
static gboolean
is_possible (const Run *run, TbCause cause, int level)
{
  TbScene scene = run->scene;

  scene.zoom_fit = FALSE;
  scene.zoom = 1.0 / (1 << level);

  TbScene without = scene;
  return !tb_cause_remove (run->scan->whole, &without, cause) || !tb_scene_equal (&scene, &without)
         || scene.left != without.left;
}

static gboolean
try_level (Run *run, TbCause cause, TbSeek seek, int level)
{
  g_autoptr (GArray) list = is_going (run) && is_possible (run, cause, level)
                                ? tb_suspect_list_new (&run->layout, run->uses, seek, level, &run->error)
                                : NULL;

  /* Where pages have settings of their own, one that is clean says nothing of the next. */
  for (guint i = 0; list && i < (run->scene.left ? list->len : MIN (list->len, TB_SUSPECTS_OF_MATERIAL)); i++)
    if (is_going (run) && try_suspect (run, cause, seek, &g_array_index (list, TbSuspectCell, i), level))
      return TRUE;
  return FALSE;
}

static void
seek_cause (Run *run, TbCause cause)
{
  int near = MIN (run->deepest, NEAR_LEVEL);
  const Rule *rule = &rules[cause];

  if (rule->levels == LEVELS_ALL_BUT_FIRST)
    for (int level = run->deepest; level > 0 && !try_level (run, cause, rule->seek, level); level--)
      continue;
  else if (rule->levels != LEVELS_NEAR && try_level (run, cause, rule->seek, 0))
    return;
  else if (rule->levels != LEVELS_FIRST && near > 0)
    try_level (run, cause, rule->seek, near);
  else if (rule->fallback != TB_SEEK_NOTHING)
    try_level (run, cause, rule->fallback, 0);
}

/* Whether suspects' places are known on the plane, and are where the cause would show. */
static gboolean
can_seek (const TbScene *scene, TbSeek seek)
{
  static const double whole[4] = { 0, 0, 1, 1 };
  gboolean is_whole_quad = tb_scene_has_trait (scene, TB_TRAIT_FREE_UV) && scene->corners_auto;

  for (int i = 0; i < 4; i++)
    is_whole_quad &= scene->uv[i] == whole[i];
  if (seek == TB_SEEK_NOTHING || tb_scene_has_trait (scene, TB_TRAIT_CELLS))
    return seek != TB_SEEK_NOTHING;
  return is_whole_quad || (seek >= TB_SEEK_FRINGE && tb_scene_has_trait (scene, TB_TRAIT_TILES));
}

static TbPlace
find_middle_join (const TbLayout *layout)
{
  if (layout->has_faces)
    return (TbPlace){ tb_layout_get_quad (layout, layout->count[0] / 2, 0).low, 1, { -1, -1 } };
  if (!tb_scene_has_trait (layout->scene, TB_TRAIT_JOINS))
    return (TbPlace){ .scale = 1 };
  return (TbPlace){ { tb_layout_get_edge (layout, 0, layout->count[0] / 2),
                      tb_layout_get_edge (layout, 1, layout->count[1] / 2) },
                    1,
                    { -1, -1 } };
}

/* Quads that are rounded one by one part most often where each is rounded down by nearly half a pixel. */
static double
get_close_zoom (const TbLayout *layout)
{
  TbQuad quad = tb_layout_get_quad (layout, layout->count[0] / 2, 0);

  return tb_snap_moves_quads (layout->scene->snap) && quad.high.x > quad.low.x
             ? 24.45 / (quad.high.x - quad.low.x)
             : 2;
}

#define N_VIEWS 3

/* Close to a join, far from it, and all of the layout. */
static TbScene
get_view (const Run *run, int index)
{
  const TbImage *image = tb_asset_get_image (run->layout.asset);
  TbScene view = run->scene;
  TbCubeEdge edges[TB_CUBE_EDGES];

  view.size[0] = view.size[1] = WIDE_FRAME;
  if (tb_scene_has_trait (&view, TB_TRAIT_FLAT) && index < 2)
    aim (&view, find_middle_join (&run->layout),
         index == 0 ? get_close_zoom (&run->layout) : 1.0 / (1 << NEAR_LEVEL), index == 0 ? 0.25 : 0);
  else if (!tb_scene_has_trait (&view, TB_TRAIT_FLAT))
    {
      const TbCubeEdge *worst =
          index == 0 && tb_cube_has_net_shape (image) ? tb_cube_measure_edges (image, edges) : NULL;

      view.rotate = 45 + 90 * index;
      view.tilt = index == 1 ? -35 : 35;
      view.fov = index == 0 ? 20 : 90;
      if (worst)
        tb_cube_edge_get_angles (worst, &view.rotate, &view.tilt);
    }
  return view;
}

static void
try_views (Run *run, TbCauses causes)
{
  for (int i = 0; i < N_VIEWS && causes && is_going (run); i++)
    {
      TbSighting sighting = {
        .material = TB_ALL_MATERIALS, .view = get_view (run, i), TRUE, run->scan->whole
      };
      TbErrorStats stats_by_cause[TB_N_CAUSES];

      sighting.scene = sighting.view;
      memcpy (sighting.view.size, run->scene.size, sizeof sighting.view.size);
      tb_causes_measure (sighting.renderer, &sighting.scene, causes, stats_by_cause);
      for (TbCause cause = 0; cause < TB_N_CAUSES && is_going (run); cause++)
        if (!tb_error_stats_is_clean (stats_by_cause[cause]))
          {
            sighting.cause = cause;
            sighting.stats = stats_by_cause[cause];
            sighting.needs_size = cause == TB_CAUSE_DERIVATIVE_JUMP;
            sighting.is_plain =
                rules[cause].plain > 0 && get_mean_error (sighting.stats) >= rules[cause].plain;
            causes &= ~TB_CAUSE_BIT (cause);
            report (run, sighting);
          }

      /* These are found from close by or not at all, and the other views of a map are slow. */
      causes &= ~(TB_CAUSE_BIT (TB_CAUSE_GEOMETRY_GAP) | TB_CAUSE_BIT (TB_CAUSE_EDGE_COVERAGE)
                  | TB_CAUSE_BIT (TB_CAUSE_CUBE_MISMATCH));
    }
}

static TbScene
get_resting_scene (const TbScene *scene)
{
  TbScene resting = *scene;

  resting.zoom_fit = TRUE;
  resting.pan[0] = resting.pan[1] = resting.rotate = resting.tilt = 0;
  resting.size[0] = 640;
  resting.size[1] = 480;
  return resting;
}

gboolean
tb_scan_run (TbScan *scan, const TbScene *scene, TbCauses causes, int material, TbSightingFunc *func,
             gpointer data, GError **error)
{
  Run run = { scan, get_resting_scene (scene), .func = func, data };
  TbCauses unsought = 0;

  tb_layout_init (&run.layout, &run.scene, tb_texture_set_get_asset (scan->textures));

  g_autoptr (GPtrArray) uses = run.uses = tb_cell_uses_new (&run.layout);
  for (guint i = 0; i < uses->len && material != TB_ALL_MATERIALS; i++)
    if ((int) i != material)
      g_array_set_size (uses->pdata[i], 0);
  run.deepest = tb_suspect_list_get_deepest (&run.layout, uses);

  for (TbCause cause = 0; cause < TB_N_CAUSES; cause++)
    if (causes & TB_CAUSE_BIT (cause) && can_seek (&run.scene, rules[cause].seek))
      seek_cause (&run, cause);
    else
      unsought |= causes & TB_CAUSE_BIT (cause);
  try_views (&run, unsought);
  if (is_going (&run))
    return TRUE;

  g_propagate_error (error, run.error);
  return FALSE;
}
