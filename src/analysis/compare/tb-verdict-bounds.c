#include "analysis/compare/tb-verdict-bounds.h"

#include <math.h>

#include "analysis/compare/tb-verdict-edges.h"
#include "sampler/tb-raster.h"

#define N_CORNERS 4
#define EMPTY_RANGE ((TbColorRange){ G_MAXUINT32, 0 })

typedef struct
{
  guint8 *reasons;
  const TbImage *frame;
  TbTolerance tolerance;

  GMutex mutex;
  GHashTable *level_ranges; /* from a TbImage to the TbColorRange of its texels */
} Job;

/* Any patch may miss a pixel on its edge, but where patches meet, not all of them can. */
typedef struct
{
  TbColorRange any;
  TbColorRange drawn; /* if at least one patch is drawn */
  guint corners;      /* a bit for each covered corner of the square that its samples lie in */
} Pixel;

/* One search of a band's pending pixels. */
typedef struct
{
  Job *job;
  const TbBand *band;
  guint8 *is_pending; /* these two have an entry for each pixel of the band */
  Pixel *pixels;
  TbSearch search;
  gboolean takes_whole_levels; /* where a sample is too wide to search */

  const TbPatch *patch;
  TbCoverage corners[N_CORNERS];
  TbBatch batches[2]; /* the pixels that the patch surely fills, and those on its edges */
} Pass;

static void
include_color (TbColorRange *range, TbRgba color)
{
  for (TbRgba mask = 0xff; mask; mask <<= 8)
    {
      range->low = (range->low & ~mask) | MIN (range->low & mask, color & mask);
      range->high = (range->high & ~mask) | MAX (range->high & mask, color & mask);
    }
}

static void
include_range (TbColorRange *range, const TbColorRange *other)
{
  include_color (range, other->low);
  include_color (range, other->high);
  range->is_too_wide |= other->is_too_wide;
}

static gboolean
is_in_range (const TbColorRange *range, TbRgba color, float codes)
{
  for (int c = 0; c < 4; c++)
    if ((float) MAX (tb_rgba_channel (range->low, c) - tb_rgba_channel (color, c),
                     tb_rgba_channel (color, c) - tb_rgba_channel (range->high, c))
        > codes)
      return FALSE;
  return TRUE;
}

static TbColorRange *
new_level_range (const TbImage *level, gboolean has_ring)
{
  gboolean is_sparse = tb_image_is_sparse (level);
  int ring = has_ring && !is_sparse;
  int width = is_sparse ? level->n_stored[0] : level->width;
  int height = is_sparse ? level->n_stored[1] : level->height;
  TbColorRange range = EMPTY_RANGE;

  for (int j = -ring; j < height + ring; j++)
    for (int i = -ring; i < width + ring; i++)
      include_color (&range, level->texels[(gssize) j * level->stride + i]);
  return g_memdup2 (&range, sizeof range);
}

/* Of every texel that the patch's sampler can read. */
static TbColorRange
find_texel_range (Job *job, const TbShading *shading)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&job->mutex);
  TbColorRange all = EMPTY_RANGE;

  for (int i = shading->first_level; i <= shading->last_level; i++)
    {
      TbImage *level = shading->texture->levels[i];
      TbColorRange *range = g_hash_table_lookup (job->level_ranges, level);

      if (!range)
        {
          range = new_level_range (level, shading->texture->has_ring);
          g_hash_table_insert (job->level_ranges, level, range);
        }
      include_range (&all, range);
    }
  return all;
}

static int
get_index (const TbBand *band, int x, int y)
{
  return (y - band->top) * band->list->scene.size[0] + x;
}

static void
flush (Pass *pass, gboolean is_on_edge)
{
  const TbScene *scene = tb_draw_list_get_scene (pass->band->list, pass->patch->material);
  TbBatch *batch = &pass->batches[is_on_edge];
  Pixel *targets[TB_BATCH_SIZE];
  TbColorRange drawn[TB_BATCH_SIZE];
  TbColorRange texels = { 0 };
  TbShading shading;
  int count = batch->count;

  if (count == 0)
    return;

  tb_shading_init (&shading, pass->band->list, pass->patch);
  TbTolerance tolerance = tb_tolerance_for_patch (pass->job->tolerance, &shading, pass->patch);
  if (is_on_edge && scene->msaa != TB_MSAA_OFF && scene->centroid)
    {
      tolerance.pixels += (float) TB_SAMPLE_REACH;
      tolerance.q_error = (float) (TB_SAMPLE_REACH * (fabs (shading.q.x) + fabs (shading.q.y)));
    }
  if (pass->takes_whole_levels)
    texels = find_texel_range (pass->job, &shading);

  for (int i = 0; i < count; i++)
    {
      targets[i] = &pass->pixels[get_index (pass->band, (int) batch->x[i], (int) batch->y[i])];
      drawn[i] = targets[i]->any;
    }
  tb_kernel_get (0)->bound (&shading, &tolerance, pass->search, pass->takes_whole_levels ? &texels : NULL,
                            batch, drawn);

  /* On an edge, what was there may stay, in all of the pixel or in some samples. */
  for (int i = 0; i < count; i++)
    {
      Pixel *pixel = targets[i];

      if (is_on_edge)
        {
          include_range (&pixel->any, &drawn[i]);
          include_range (&pixel->drawn, &drawn[i]);
        }
      else
        pixel->any = pixel->drawn = drawn[i];
    }
  batch->count = 0;
}

static void
draw_row (Pass *pass, TbPixelSpan covered, int y)
{
  const guint8 *is_pending = pass->is_pending + get_index (pass->band, 0, y);
  TbPixelSpan edges[TB_MAX_EDGE_SPANS];
  int n_edges = tb_verdict_edges_find_spans (&pass->band->list->scene, pass->patch,
                                             pass->job->tolerance.pixels, y, edges);
  TbPixelSpan touched = covered;

  for (int i = 0; i < n_edges; i++)
    touched = (TbPixelSpan){ MIN (touched.left, edges[i].left), MAX (touched.right, edges[i].right) };

  for (int x = touched.left; x < touched.right; x++)
    {
      gboolean is_on_edge = FALSE;

      if (!is_pending[x])
        continue;

      for (int i = 0; i < n_edges; i++)
        is_on_edge |= x >= edges[i].left && x < edges[i].right;
      for (int i = 0; is_on_edge && i < N_CORNERS; i++)
        pass->pixels[get_index (pass->band, x, y)].corners |=
            (guint) tb_coverage_has (&pass->corners[i], x, y) << i;
      if (is_on_edge || (x >= covered.left && x < covered.right))
        tb_batch_add (&pass->batches[is_on_edge], (float) x, (float) y, 0);
      if (pass->batches[is_on_edge].count == TB_BATCH_SIZE)
        flush (pass, is_on_edge);
    }
}

/* The band's own list lacks the patches that only come near it. */
static void
draw_patches (Pass *pass)
{
  const TbBand *band = pass->band;
  const TbDrawList *list = band->list;
  double reach =
      list->scene.msaa == TB_MSAA_OFF ? 2 * pass->job->tolerance.pixels : TB_SAMPLE_REACH - 1 / 256.0;

  for (pass->patch = list->patches; pass->patch < list->patches + list->n_patches; pass->patch++)
    {
      TbCoverage coverage;
      int top = 0;
      int bottom = 0;

      tb_verdict_edges_find_rows (&list->scene, pass->patch, pass->job->tolerance.pixels, &top, &bottom);
      if (top >= band->bottom || bottom <= band->top)
        continue;

      tb_raster_cover (band, pass->patch, &coverage);
      for (int i = 0; i < N_CORNERS; i++)
        tb_raster_cover_at (band, pass->patch, (TbPoint){ i & 1 ? reach : -reach, i & 2 ? reach : -reach },
                            &pass->corners[i]);
      for (int y = MAX (top, band->top); y < MIN (bottom, band->bottom); y++)
        draw_row (pass, tb_coverage_get_span (&coverage, y), y);
      flush (pass, FALSE);
      flush (pass, TRUE);
    }
}

/* Returns whether a pixel is still pending, which a wider search may explain. */
static gboolean
run_pass (Pass *pass)
{
  const TbBand *band = pass->band;
  const TbScene *scene = &band->list->scene;
  gboolean has_pending = FALSE;

  /* Samples of MSAA may fall in a gap between quads that cover a pixel's corners. */
  gboolean may_have_gaps = scene->msaa != TB_MSAA_OFF && tb_verdict_edges_may_be_loose (band->list);

  for (int y = band->top, i = 0; y < band->bottom; y++)
    for (int x = 0; x < scene->size[0]; x++, i++)
      if (pass->is_pending[i])
        pass->pixels[i] =
            (Pixel){ { tb_scene_get_background (scene, x, y), tb_scene_get_background (scene, x, y) },
                     EMPTY_RANGE };
  draw_patches (pass);

  for (int y = band->top, i = 0; y < band->bottom; y++)
    {
      const TbRgba *pixels = tb_image_get_row (pass->job->frame, y);
      guint8 *reasons = pass->job->reasons + (gssize) y * scene->size[0];

      for (int x = 0; x < scene->size[0]; x++, i++)
        {
          if (!pass->is_pending[i])
            continue;

          const Pixel *pixel = &pass->pixels[i];
          gboolean is_filled = pixel->corners == (1U << N_CORNERS) - 1 && !may_have_gaps;
          gboolean is_within =
              is_in_range (is_filled ? &pixel->drawn : &pixel->any, pixels[x], pass->job->tolerance.codes);

          if (is_within && pass->takes_whole_levels)
            reasons[x] = TB_REASON_DENSITY;
          pass->is_pending[i] = !is_within && !pass->takes_whole_levels
                                && (pass->search != TB_SEARCH_ALL || pixel->any.is_too_wide);
          if (!is_within && !pass->is_pending[i])
            reasons[x] = TB_REASON_OUTSIDE;
          has_pending |= pass->is_pending[i];
        }
    }
  return has_pending;
}

static gboolean
needs_bounds (guint8 reason)
{
  return reason >= TB_REASON_EDGE && reason <= TB_REASON_DENSITY;
}

static void
bound_band (const TbBand *band, gpointer data)
{
  Job *job = data;
  int n_pixels = get_index (band, 0, band->bottom);
  const guint8 *reasons = job->reasons + (gssize) band->top * band->list->scene.size[0];
  gboolean has_pending = FALSE;

  for (TbReason reason = 0; reason < TB_N_REASONS; reason++)
    has_pending = has_pending || (needs_bounds (reason) && memchr (reasons, (int) reason, n_pixels));
  if (!has_pending)
    return;

  g_autofree guint8 *is_pending = g_new0 (guint8, n_pixels);
  g_autofree Pixel *pixels = g_new0 (Pixel, n_pixels);
  Pass pass = { job, band, is_pending, pixels,
                band->list->scene.sampler.anisotropy > 1 ? TB_SEARCH_QUICK : TB_SEARCH_ALL };

  for (int i = 0; i < n_pixels; i++)
    is_pending[i] = needs_bounds (reasons[i]);
  while (run_pass (&pass))
    if (pass.search == TB_SEARCH_ALL)
      pass.takes_whole_levels = TRUE;
    else
      pass.search = TB_SEARCH_ALL;
}

void
tb_verdict_bounds_apply (guint8 *reasons, const TbDrawList *list, const TbImage *frame,
                         const TbTolerance *tolerance)
{
  g_autoptr (GHashTable) level_ranges = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Job job = { .frame = frame, .tolerance = *tolerance, .level_ranges = level_ranges };

  job.reasons = reasons;
  job.tolerance.moves = job.tolerance.estimates = TRUE;
  g_mutex_init (&job.mutex);
  tb_raster_for_each_band (list, bound_band, &job);
  g_mutex_clear (&job.mutex);
}
