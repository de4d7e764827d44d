#include "analysis/seams/tb-seam-levels.h"

#include <math.h>

#include "analysis/compare/tb-difference.h"
#include "analysis/seams/tb-seam-polygon.h"
#include "sampler/tb-reference.h"
#include "scene/tb-key.h"

/* Samples are drawn as the pixels of frames no larger than this. */
#define FRAME_WIDTH 1024
#define FRAME_HEIGHT 64

/* In texels: how far a nearest filter is sampled from a polygon's edge. */
#define POLYGON_MARGIN 0.05

/* Of a base-level texel, to show a seam there. */
#define CLOSE_ZOOM 8

/* The widest field of view that a cube's camera is given, in degrees. */
#define WIDEST_FIELD 140

typedef struct
{
  TbLayout layout;
  TbTextureSet *sets[2]; /* these pairs are of the tiles, then of the ideal */
  TbScene scenes[2];
  int *faces; /* in an atlas, one for each of the ideal's textures, or -1 */
  GCancellable *cancellable;
  GMutex mutex;
  TbSeamLevels *result;
} Survey;

/* One level of one quad, under survey. */
typedef struct
{
  TbScene scene; /* of its material, as is the layout */
  TbLayout layout;
  TbQuad quads[2];
  TbDrawList lists[2];
  TbSeamLevel found;
  gboolean is_masked; /* only samples in its polygon count */
  double margin;
} Site;

static double
get_axis (TbPoint point, int axis)
{
  return axis ? point.y : point.x;
}

static TbPoint
get_place (const TbSampleRun runs[2], int x, int y)
{
  double place[2] = { 0 };

  place[runs[0].axis] = runs[0].start + x * runs[0].step;
  place[runs[1].axis] = runs[1].start + y * runs[1].step;
  return (TbPoint){ place[0], place[1] };
}

/* The quad's s or t, in a frame whose x follows runs[0] and whose y follows runs[1]. */
static TbLinear
map_runs (const TbQuad *quad, const TbSampleRun runs[2], int axis)
{
  double at_low = get_axis (quad->st[3], axis);
  double slopes[2] = { (get_axis (quad->st[2], axis) - at_low) / (quad->high.x - quad->low.x),
                       (get_axis (quad->st[0], axis) - at_low) / (quad->high.y - quad->low.y) };
  TbLinear map = { slopes[runs[0].axis] * runs[0].step, slopes[runs[1].axis] * runs[1].step, at_low };

  for (const TbSampleRun *run = runs; run < runs + 2; run++)
    map.c += slopes[run->axis] * (run->start - run->step / 2 - get_axis (quad->low, run->axis));
  return map;
}

/* The colour of a sample that is wholly clear on both sides never reaches the frame. */
static void
drop_hidden_colors (TbRgba *first, TbRgba *second, int count)
{
  for (int i = 0; i < count; i++)
    first[i] = tb_rgba_channel (first[i] | second[i], 3) == 0 ? second[i] : first[i];
}

static void
compare_frame (Site *site, const TbSampleRun runs[2])
{
  int width = runs[0].count;
  int height = runs[1].count;
  g_autofree TbRgba *pixels = g_new (TbRgba, (gsize) 2 * width * height);
  TbImage frames[2];

  for (int side = 0; side < 2; side++)
    {
      const TbQuad *quad = &site->quads[side];
      TbDrawList *list = &site->lists[side];

      *list->patches =
          (TbPatch){ 4,
                     { { 0, 0 }, { width, 0 }, { width, height }, { 0, height } },
                     map_runs (quad, runs, 0),
                     map_runs (quad, runs, 1),
                     { .c = 1 },
                     .texture = tb_texture_set_get_first (list->textures, quad->material) + quad->texture };
      list->scene.size[0] = width;
      list->scene.size[1] = height;
      frames[side] = (TbImage){ width, height, width, pixels + (gssize) side * width * height };
      tb_reference_draw (tb_kernel_get (0), list, &frames[side]);
    }

  if (site->scene.blend == TB_BLEND_STRAIGHT || site->scene.blend == TB_BLEND_CUTOUT)
    drop_hidden_colors (frames[0].texels, frames[1].texels, width * height);
  if (site->is_masked)
    tb_seam_polygon_mask (&site->quads[0], runs, site->margin, frames);
  for (int y = 0; y < height; y++)
    {
      int x = tb_difference_find_worst (tb_image_get_row (&frames[0], y), tb_image_get_row (&frames[1], y),
                                        width, &site->found.max_error);

      if (x >= 0)
        site->found.worst = get_place (runs, x, y);
    }
}

static TbSampleRun
get_part (TbSampleRun run, int first, int most)
{
  return (TbSampleRun){ run.axis, run.start + first * run.step, run.step, MIN (run.count - first, most) };
}

static void
compare_runs (const Survey *survey, Site *site, TbSampleRun across, TbSampleRun down)
{
  for (int y = 0; y < down.count && !g_cancellable_is_cancelled (survey->cancellable); y += FRAME_HEIGHT)
    for (int x = 0; x < across.count; x += FRAME_WIDTH)
      compare_frame (site,
                     (TbSampleRun[]){ get_part (across, x, FRAME_WIDTH), get_part (down, y, FRAME_HEIGHT) });
}

/* On a deep level, no other sample need fall in the polygon. */
static void
compare_corners (Site *site)
{
  site->is_masked = FALSE;
  for (int i = 0; i < 3 * site->quads[0].polygon->n_triangles; i++)
    {
      TbPoint at = tb_seam_polygon_get_corner (&site->quads[0], i / 3, i % 3, site->margin);

      compare_frame (site, (TbSampleRun[]){ { 0, at.x, 1, 1 }, { 1, at.y, 1, 1 } });
    }
}

/* The base level is read by both filters, and linear is the one that reaches across a join. */
static gboolean
is_linear (const TbScene *scene, int level)
{
  return tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_LINEAR
         || (level <= scene->sampler.base_level && scene->sampler.mag_filter == TB_FILTER_LINEAR);
}

/* The scene that reads one level and nothing else. */
static TbScene
isolate_level (TbScene scene, int level)
{
  gboolean linear = is_linear (&scene, level);

  scene.sampler.mag_filter = linear ? TB_FILTER_LINEAR : TB_FILTER_NEAREST;
  scene.sampler.min_filter = linear ? TB_MIN_LINEAR : TB_MIN_NEAREST;
  scene.sampler.base_level = level;
  scene.sampler.anisotropy = 1;
  scene.blend = TB_BLEND_OFF;
  scene.background_checker = FALSE;
  return scene;
}

static void
survey_level (const Survey *survey, Site *site, const int index[2], int level)
{
  const TbLayout *layout = &site->layout;
  gboolean has_regions = tb_scene_has_trait (layout->scene, TB_TRAIT_REGIONS);
  TbSampleRun runs[2];
  double ends[2][2];

  for (int axis = 0; axis < 2; axis++)
    {
      int size = tb_layout_get_texture_size (layout, axis);
      double step = (double) size / MAX (size >> level, 1) / 2;
      double low = get_axis (site->quads[0].low, axis);
      double high = get_axis (site->quads[0].high, axis);

      /* On a texel's very edge, rounding alone would decide which one is nearest. */
      double inset = is_linear (layout->scene, level) ? 0 : 0.4 * MIN (step, high - low);

      ends[axis][0] = low + inset;
      ends[axis][1] = high - inset;
      runs[axis] =
          (TbSampleRun){ axis, low + inset, step, (int) ((high - low - 2 * inset) / step + 1e-6) + 1 };

      /* A cell may be smaller than a texel, and has joins on all sides, so its runs go from end to end. */
      if (has_regions)
        {
          runs[axis].count = MAX ((int) ceil ((high - low - 2 * inset) / step - 1e-6), 1) + 1;
          runs[axis].step = (high - low - 2 * inset) / (runs[axis].count - 1);
        }
    }

  gboolean is_whole =
      tb_layout_may_differ_inside (layout, index[0], index[1], level) || site->quads[0].polygon;
  site->is_masked = site->quads[0].polygon != NULL;
  site->margin = is_linear (layout->scene, level) ? 0 : POLYGON_MARGIN;
  if (is_whole)
    compare_runs (survey, site, runs[0], runs[1]);
  if (site->quads[0].polygon)
    compare_corners (site);
  for (int axis = 0; axis < 2 && !(is_whole && has_regions); axis++)
    {
      gboolean joins[2] = { tb_layout_is_join (layout, axis, index[axis]),
                            tb_layout_is_join (layout, axis, index[axis] + 1) };

      compare_runs (
          survey, site, runs[!axis],
          (TbSampleRun){ axis, ends[axis][!joins[0]], ends[axis][1] - ends[axis][0], joins[0] + joins[1] });
    }
}

/* Of equal errors the first quad's wins, so that the answer does not depend on the threads. */
static gboolean
is_worse (const TbSeamLevel *a, const TbSeamLevel *b)
{
  if (a->max_error != b->max_error)
    return a->max_error > b->max_error;
  return a->row != b->row ? a->row < b->row : a->column < b->column;
}

/* None, if the texture is incomplete. */
static int
count_levels (const TbLayout *layout)
{
  int width = tb_layout_get_texture_size (layout, 0);
  int height = tb_layout_get_texture_size (layout, 1);

  return tb_texture_check (width, height, layout->scene) == TB_COMPLETE
             ? tb_texture_count_given_levels (width, height, layout->scene)
             : 0;
}

static gboolean
survey_quad (int texture, gpointer data, GError **error)
{
  Survey *survey = data;
  const TbLayout *layout = &survey->layout;
  int number = survey->faces ? survey->faces[texture] : texture;

  if (number < 0)
    return TRUE;

  int index[2] = { number % layout->count[0], number / layout->count[0] };
  Site site = { .layout = *layout,
                .quads = { tb_layout_get_quad (layout, index[0], index[1]),
                           tb_layout_get_ideal_quad (layout, index[0], index[1]) } };
  int material = site.quads[0].material;
  TbPatch patch;

  site.scene = tb_asset_get_scene (layout->asset, material, &survey->scenes[0]);
  tb_layout_init_material (&site.layout, &site.scene, layout->asset, material);
  for (int level = 0; level < count_levels (&site.layout); level++)
    {
      for (int side = 0; side < 2; side++)
        site.lists[side] = (TbDrawList){
          .scene = isolate_level (tb_asset_get_scene (layout->asset, material, &survey->scenes[side]), level),
          .textures = survey->sets[side],
          .n_patches = 1,
          .patches = &patch
        };
      site.found = (TbSeamLevel){ .column = index[0], .row = index[1] };
      survey_level (survey, &site, index, level);

      g_mutex_lock (&survey->mutex);
      if (is_worse (&site.found, &survey->result->levels[level]))
        survey->result->levels[level] = site.found;
      g_mutex_unlock (&survey->mutex);
    }
  return !g_cancellable_set_error_if_cancelled (survey->cancellable, error);
}

static int *
new_faces (const TbLayout *layout, const TbTextureSet *ideal)
{
  int *faces = g_new (int, tb_texture_set_get_count (ideal));

  memset (faces, 0xff, tb_texture_set_get_count (ideal) * sizeof *faces);
  for (int i = 0; i < layout->count[0] * layout->count[1]; i++)
    {
      TbFace face = tb_layout_get_face (layout, i);

      if (face.region != TB_NO_CELL)
        faces[tb_texture_set_get_first (ideal, face.material) + face.region] = i;
    }
  return faces;
}

gboolean
tb_seam_levels_measure (TbSeamLevels *levels, TbTextureSet *textures, const TbScene *scene,
                        GCancellable *cancellable, GError **error)
{
  Survey survey = { .sets = { textures, tb_texture_set_get_ideal (textures) },
                    .scenes = { *scene, tb_scene_get_ideal (scene) },
                    .cancellable = cancellable,
                    .result = levels };

  /* The habits act on pixels, and the survey has no view. */
  tb_scene_drop_habits (&survey.scenes[0]);
  tb_layout_init (&survey.layout, scene, tb_texture_set_get_asset (textures));
  *levels = (TbSeamLevels){ .last_read = -1, .clean_through_level = -1 };
  for (int i = 0; i < tb_layout_count_materials (scene, survey.layout.asset); i++)
    {
      TbScene own = tb_asset_get_scene (survey.layout.asset, i, scene);
      TbLayout layout;

      tb_layout_init_material (&layout, &own, survey.layout.asset, i);

      int count = count_levels (&layout);
      levels->n_levels = MAX (levels->n_levels, count);
      levels->last_read = MAX (levels->last_read, MIN (tb_scene_get_level_at_zoom (&own, 0), count - 1));
    }
  if (levels->n_levels == 0)
    return TRUE;
  levels->first_read = scene->sampler.base_level;

  /* With regions, it is the ideal that has a texture for each quad. */
  gboolean has_regions = tb_scene_has_trait (scene, TB_TRAIT_REGIONS);
  survey.faces = has_regions ? new_faces (&survey.layout, survey.sets[1]) : NULL;

  g_mutex_init (&survey.mutex);
  gboolean is_done =
      tb_texture_set_build (survey.sets[!has_regions], NULL, cancellable, error)
      && tb_texture_set_visit (survey.sets[has_regions], survey_quad, &survey, cancellable, error);
  g_mutex_clear (&survey.mutex);
  g_free (survey.faces);

  for (int level = 0; level < levels->n_levels && levels->levels[level].max_error <= TB_SEAM_CLEAN_ERROR;
       level++)
    levels->clean_through_level = level;
  return is_done;
}

gboolean
tb_seam_levels_are_same (const TbScene *a, const TbScene *b)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_VIEW) && !tb_key_equal (key, a, b))
      return FALSE;
  return !a->recipe.mip_coverage || a->cutoff == b->cutoff;
}

static double
get_zoom (const TbScene *scene, int level)
{
  if (level > scene->sampler.base_level)
    return exp2 (scene->sampler.lod_bias - level);

  /* A nearest filter would hide the seam, which then shows only just past one to one. */
  return exp2 (scene->sampler.lod_bias - level)
         * (scene->sampler.mag_filter == TB_FILTER_LINEAR ? CLOSE_ZOOM : 0.99);
}

/* A little way into its quad, so that the pixel there belongs to that quad. */
static TbPoint
get_worst_point (const TbSeamLevel *seam, const TbQuad *quad, double zoom)
{
  double margin = 1 / (64 * zoom);

  return (TbPoint){ CLAMP (seam->worst.x, quad->low.x + margin, quad->high.x - margin),
                    CLAMP (seam->worst.y, quad->low.y + margin, quad->high.y - margin) };
}

static TbScene
aim_camera (const TbSeamLevel *seam, const TbDrawList *list, int level)
{
  TbScene scene = list->scene;
  TbQuad quad = tb_layout_get_quad (&list->layout, seam->column, seam->row);
  double zoom = get_zoom (&scene, level);
  TbPoint at = tb_quad_rotate_point (&quad, get_worst_point (seam, &quad, zoom));

  if (!tb_scene_has_trait (&scene, TB_TRAIT_FLAT))
    {
      double side = quad.high.x - quad.low.x;
      TbVector to =
          tb_cube_get_direction (seam->column, (at.x - quad.low.x) / side, (quad.high.y - at.y) / side);
      double focal = zoom * side / 2 * tb_vector_dot (to, to);

      scene.rotate = atan2 (to.x, to.z) * 180 / G_PI;
      scene.tilt = atan2 (to.y, hypot (to.x, to.z)) * 180 / G_PI;
      scene.fov = MAX (2 * atan (scene.size[1] / (2 * focal)) * 180 / G_PI, 0.1);
      return scene;
    }

  /* The middle of an even side lies between two pixels. */
  scene.zoom_fit = FALSE;
  scene.zoom = MAX (zoom, tb_key_find ("zoom", NULL)->range[0]);
  scene.pan[0] = at.x - (scene.size[0] % 2 ? 0 : 0.5 / zoom);
  scene.pan[1] = at.y - (scene.size[1] % 2 ? 0 : 0.5 / zoom);
  scene.rotate = scene.tilt = 0;
  return scene;
}

static int
find_worst_level (const TbSeamLevels *levels, const TbDrawList *list)
{
  int worst = levels->first_read;

  for (int level = worst + 1; level <= levels->last_read; level++)
    if (levels->levels[level].max_error > levels->levels[worst].max_error
        && (tb_scene_has_trait (&list->scene, TB_TRAIT_FLAT)
            || aim_camera (&levels->levels[level], list, level).fov <= WIDEST_FIELD))
      worst = level;
  return worst;
}

char *
tb_seam_levels_dup_camera (const TbSeamLevels *levels, const TbDrawList *list, int level)
{
  if (level == TB_WORST_LEVEL)
    level = find_worst_level (levels, list);
  if (level >= levels->n_levels || levels->levels[level].max_error <= TB_SEAM_CLEAN_ERROR)
    return NULL;

  TbScene aimed = aim_camera (&levels->levels[level], list, level);
  aimed.fov = MIN (aimed.fov, WIDEST_FIELD);
  return tb_scene_dup_keys (&aimed, !tb_scene_has_trait (&aimed, TB_TRAIT_FLAT) ? "fov rotate tilt"
                                                                                : "zoom pan rotate tilt");
}
