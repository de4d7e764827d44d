#include "analysis/compare/tb-verdicts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/compare/tb-verdict-bounds.h"
#include "analysis/compare/tb-verdict-edges.h"
#include "sampler/tb-raster.h"

const TbPrecision tb_precisions[] = {
  { "default", N_ ("Typical drivers"), 20, 7, 8, 4, 6, 7 },
  { "conformance", N_ ("Conformance floor"), 20, 4, 4, 4, 6, 7 },
  { "direct3d", N_ ("Direct3D class"), 20, 8, 8, 8, 7, 7 },
  { NULL },
};

typedef struct
{
  TbVerdicts *verdicts;
  const TbKernel *kernel;
  TbTolerance tolerance;
  GMutex mutex; /* over the verdicts' totals */
  int n_covered;
} Job;

/* The pixels of one patch that rounding does not explain. Each pass allows more than the last and passes
 * on what it refuses, so that a pixel gets the simplest reason and the costly searches see few pixels. */
typedef enum
{
  PASS_ROUNDING, /* against the unrounded reference, for errors just past the limit */
  PASS_LOD,
  PASS_COORDINATES,
  PASS_BOTH,
  N_PASSES,
} Pass;

/* Of the patches that cover a pixel. */
typedef struct
{
  int count;
  const TbPatch *last;
} Layers;

typedef struct
{
  const Job *job;
  Layers *layers; /* for each pixel of the band; NULL where patches cannot overlap */
  TbShading shading;
  TbTolerance tolerance;
  TbBatch batches[N_PASSES];
} Pending;

static guint8 *
get_reasons (const TbVerdicts *verdicts, int y)
{
  return verdicts->reasons + (gssize) y * verdicts->difference->frames[0]->width;
}

/* Whether a pixel's coordinates choose between texels, or only weigh them. */
static gboolean
reads_nearest (const TbShading *shading, const TbBatch *batch, int index)
{
  if (shading->scene->sampler.mag_filter == shading->min_filter)
    return shading->min_filter == TB_FILTER_NEAREST;

  float lambda = 0;
  memcpy (&lambda, &batch->pixels[index], sizeof lambda);
  return (lambda <= 0 ? shading->scene->sampler.mag_filter : shading->min_filter) == TB_FILTER_NEAREST;
}

static Pass
get_next_pass (const Pending *pending, Pass pass)
{
  if (pending->shading.needs_lod)
    return pass + 1;
  return pass == PASS_ROUNDING ? PASS_COORDINATES : N_PASSES;
}

static void
admit (Pending *pending, TbBatch *batch, TbAdmission answers[TB_BATCH_SIZE])
{
  TbTolerance tolerance = pending->tolerance;
  gboolean has_sides = tolerance.moves && pending->shading.scene->shader_wrap != TB_SHADER_WRAP_OFF;

  pending->job->kernel->admit (&pending->shading, &tolerance, batch, answers);
  for (tolerance.jump_sides = 1; has_sides && tolerance.jump_sides < 4; tolerance.jump_sides++)
    {
      TbAdmission others[TB_BATCH_SIZE];

      pending->job->kernel->admit (&pending->shading, &tolerance, batch, others);
      for (int i = 0; i < batch->count; i++)
        if (others[i] == TB_ADMITTED)
          answers[i] = TB_ADMITTED;
    }
}

static void
run_pass (Pending *pending, Pass pass)
{
  TbBatch *batch = &pending->batches[pass];
  Pass next = get_next_pass (pending, pass);
  TbAdmission answers[TB_BATCH_SIZE];

  if (batch->count == 0)
    return;

  pending->tolerance.estimates = pass == PASS_LOD || pass == PASS_BOTH;
  pending->tolerance.moves = pass == PASS_COORDINATES || pass == PASS_BOTH;
  admit (pending, batch, answers);

  for (int i = 0; next < N_PASSES && i < batch->count; i++)
    if (answers[i] != TB_ADMITTED)
      tb_batch_add (&pending->batches[next], batch->x[i], batch->y[i], batch->pixels[i]);

  if (pass == PASS_COORDINATES)
    pending->job->kernel->find_lambdas (&pending->shading, batch);

  for (int i = 0; i < batch->count; i++)
    {
      guint8 *reason = get_reasons (pending->job->verdicts, (int) batch->y[i]) + (int) batch->x[i];

      if (answers[i] == TB_TOO_WIDE)
        *reason = TB_REASON_DENSITY;
      else if (answers[i] == TB_ADMITTED && pass == PASS_COORDINATES)
        *reason = reads_nearest (&pending->shading, batch, i) ? TB_REASON_TIE : TB_REASON_COORDINATES;
      else if (answers[i] == TB_ADMITTED)
        *reason = pass == PASS_ROUNDING ? TB_REASON_ROUNDING : TB_REASON_LOD;
    }
  batch->count = 0;
}

static void
run_passes (Pending *pending)
{
  for (Pass pass = 0; pass < N_PASSES; pass++)
    run_pass (pending, pass);
}

static Layers *
get_layers (Layers *layers, const TbBand *band, int x, int y)
{
  return &layers[(gssize) (y - band->top) * band->list->scene.size[0] + x];
}

static Layers *
count_layers (const TbBand *band)
{
  Layers *layers = g_new0 (Layers, (gsize) (band->bottom - band->top) * band->list->scene.size[0]);

  for (int i = 0; i < band->n_patches; i++)
    {
      const TbPatch *patch = &band->list->patches[band->patches[i]];
      TbCoverage coverage;

      tb_raster_cover (band, patch, &coverage);
      for (int row = 0; row < coverage.n_rows; row++)
        for (int x = coverage.spans[row].left; x < coverage.spans[row].right; x++)
          {
            Layers *pixel = get_layers (layers, band, x, coverage.top + row);

            *pixel = (Layers){ pixel->count + 1, patch };
          }
    }
  return layers;
}

/* Whether the patch alone decides a pixel that is so far outside. If bounds must, sets the reason. */
static gboolean
decides_alone (const Pending *pending, const TbBand *band, const TbPatch *patch, int x, int y, guint8 *reason)
{
  const Layers *layers = pending->layers ? get_layers (pending->layers, band, x, y) : NULL;

  if (layers && layers->last != patch)
    return FALSE;

  /* A pass takes the background to be what lies behind a patch, and needs a complete texture. */
  gboolean is_complete = pending->shading.last_level >= 0;

  if (is_complete && pending->shading.scene->sampler.anisotropy > 1)
    *reason = TB_REASON_ANISOTROPY;
  else if (layers && pending->shading.blend != TB_BLEND_OFF
           && (is_complete ? layers->count > 1 : patch->fade > 0 || patch->tint))
    *reason = TB_REASON_LAYERS;
  return is_complete && *reason == TB_REASON_OUTSIDE;
}

static void
judge_patch (Pending *pending, const TbBand *band, const TbPatch *patch)
{
  const TbVerdicts *verdicts = pending->job->verdicts;
  TbCoverage coverage;

  tb_shading_init (&pending->shading, band->list, patch);
  pending->tolerance = tb_tolerance_for_patch (pending->job->tolerance, &pending->shading, patch);

  TbBatch *close = &pending->batches[PASS_ROUNDING];
  TbBatch *far = &pending->batches[get_next_pass (pending, PASS_ROUNDING)];
  int close_error = (int) (pending->tolerance.codes + 0.5F);
  tb_raster_cover (band, patch, &coverage);
  for (int row = 0; row < coverage.n_rows; row++)
    {
      int y = coverage.top + row;
      const TbRgba *pixels = tb_image_get_row (verdicts->difference->frames[0], y);
      const guint8 *errors = tb_difference_get_row (verdicts->difference, y);
      guint8 *reasons = get_reasons (verdicts, y);

      for (int x = coverage.spans[row].left; x < coverage.spans[row].right; x++)
        {
          if (reasons[x] != TB_REASON_OUTSIDE || !decides_alone (pending, band, patch, x, y, &reasons[x]))
            continue;

          tb_batch_add (errors[x] <= close_error ? close : far, (float) x, (float) y, pixels[x]);
          if (close->count + far->count == TB_BATCH_SIZE)
            run_passes (pending);
        }
    }
  run_passes (pending);
}

/* Gives each pixel the reason that its error alone suggests. */
static void
sort_band (const TbBand *band, gpointer data)
{
  const Job *job = data;
  gssize n_pixels = (gssize) (band->bottom - band->top) * band->list->scene.size[0];
  const guint8 *errors = tb_difference_get_row (job->verdicts->difference, band->top);
  guint8 *reasons = get_reasons (job->verdicts, band->top);
  guint8 surely_rounding = (guint8) job->tolerance.codes;

  for (gssize i = 0; i < n_pixels; i++)
    reasons[i] = (errors[i] > 0) * TB_REASON_ROUNDING
                 + (errors[i] > surely_rounding) * (TB_REASON_OUTSIDE - TB_REASON_ROUNDING);
}

static void
judge_band (const TbBand *band, gpointer data)
{
  const Job *job = data;
  gssize n_pixels = (gssize) (band->bottom - band->top) * band->list->scene.size[0];
  const guint8 *reasons = get_reasons (job->verdicts, band->top);
  Pending pending;

  if (!memchr (reasons, TB_REASON_OUTSIDE, n_pixels))
    return;

  g_autofree Layers *layers = tb_verdict_edges_may_be_loose (band->list) ? count_layers (band) : NULL;
  pending.job = job;
  pending.layers = layers;
  for (Pass pass = 0; pass < N_PASSES; pass++)
    pending.batches[pass].count = 0;
  for (int i = 0; i < band->n_patches; i++)
    judge_patch (&pending, band, &band->list->patches[band->patches[i]]);
}

static void
count_band (const TbBand *band, gpointer data)
{
  Job *job = data;
  TbVerdicts *verdicts = job->verdicts;
  gssize width = band->list->scene.size[0];
  const guint8 *errors = verdicts->difference->errors;
  guint32 counts[4][TB_N_REASONS] = { { 0 } };
  gssize worst = -1;

  for (gssize i = band->top * width; i < band->bottom * width; i++)
    {
      counts[i & 3][verdicts->reasons[i]]++;
      if (G_UNLIKELY (verdicts->reasons[i] == TB_REASON_OUTSIDE) && (worst < 0 || errors[i] > errors[worst]))
        worst = i;
    }

  g_mutex_lock (&job->mutex);
  if (worst >= 0
      && (verdicts->by_reason[TB_REASON_OUTSIDE] == 0 || errors[worst] > verdicts->worst_error
          || (errors[worst] == verdicts->worst_error && band->top < verdicts->worst[1])))
    {
      verdicts->worst[0] = (int) (worst % width);
      verdicts->worst[1] = (int) (worst / width);
      verdicts->worst_error = errors[worst];
    }
  for (TbReason reason = 0; reason < TB_N_REASONS; reason++)
    {
      gint64 count = counts[0][reason] + counts[1][reason] + counts[2][reason] + counts[3][reason];

      verdicts->by_reason[reason] += count;
      verdicts->by_verdict[tb_reason_infos[reason].verdict] += count;
    }
  g_mutex_unlock (&job->mutex);
}

static void
count_covered (const TbBand *band, gpointer data)
{
  Job *job = data;
  g_autofree Layers *layers = count_layers (band);
  int count = 0;

  for (int i = 0; i < (band->bottom - band->top) * band->list->scene.size[0]; i++)
    count += layers[i].count > 0;
  g_atomic_int_add (&job->n_covered, count);
}

static gboolean
filters (const TbScene *scene)
{
  return scene->sampler.mag_filter != TB_FILTER_NEAREST || scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8
         || tb_min_filter_get_filter (scene->sampler.min_filter) != TB_FILTER_NEAREST
         || tb_min_filter_get_mipmap (scene->sampler.min_filter) == TB_MIPMAP_LINEAR;
}

/* A pixel may mix materials, so one that is filtered sets the tolerance for all. */
static TbTolerance
find_tolerance (const TbDrawList *list, const TbPrecision *precision)
{
  gboolean is_filtered = !list->scenes && filters (&list->scene);

  for (int i = 0; list->scenes && i < list->n_patches && !is_filtered; i++)
    is_filtered = filters (&list->scenes[list->patches[i].material]);

  return (TbTolerance){
    .codes = ldexpf (255, -(is_filtered ? precision->color_bits : precision->nearest_color_bits)),
    .texels = ldexpf (1, -precision->subtexel_bits),
    .pixels = ldexpf (1, -precision->subpixel_bits),
    .rounding = ldexpf (1, -precision->coordinate_bits),
    .lod = ldexpf (1, -precision->lod_bits),
  };
}

TbVerdicts *
tb_verdicts_new (const TbDrawList *list, TbDifference *difference, const TbPrecision *precision,
                 GError **error)
{
  guint8 *reasons = tb_image_try_new_plane (list->scene.size, 1, error);

  if (!reasons)
    return NULL;

  TbVerdicts *verdicts = g_atomic_rc_box_new (TbVerdicts);
  gsize n_pixels = (gsize) list->scene.size[0] * list->scene.size[1];
  Job job = { verdicts, tb_kernel_get (0), find_tolerance (list, precision) };

  *verdicts = (TbVerdicts){
    .difference = tb_difference_ref (difference),
    .precision = precision,
    .reasons = reasons,
    .worst = { difference->worst[0], difference->worst[1] },
    .worst_error = difference->max_error,
  };

  /* A pass knows of one patch and one sample, so it would misread a pixel that MSAA has mixed. */
  tb_raster_for_each_band (list, sort_band, &job);
  if (list->scene.msaa != TB_MSAA_OFF)
    tb_verdict_edges_mark (verdicts->reasons, list, job.tolerance.pixels);

  tb_raster_for_each_band (list, judge_band, &job);
  if (list->scene.msaa == TB_MSAA_OFF && memchr (verdicts->reasons, TB_REASON_OUTSIDE, n_pixels))
    tb_verdict_edges_mark (verdicts->reasons, list, job.tolerance.pixels);
  tb_verdict_bounds_apply (verdicts->reasons, list, difference->frames[0], &job.tolerance);

  g_mutex_init (&job.mutex);
  tb_raster_for_each_band (list, count_band, &job);
  g_mutex_clear (&job.mutex);

  if (verdicts->by_verdict[TB_VERDICT_UNJUDGED] > 0)
    tb_raster_for_each_band (list, count_covered, &job);
  verdicts->is_inconclusive = 2 * verdicts->by_verdict[TB_VERDICT_UNJUDGED] > job.n_covered;
  return verdicts;
}

TbVerdicts *
tb_verdicts_ref (TbVerdicts *verdicts)
{
  return g_atomic_rc_box_acquire (verdicts);
}

static void
verdicts_clear (gpointer data)
{
  TbVerdicts *verdicts = data;

  tb_difference_unref (verdicts->difference);
  g_free (verdicts->reasons);
}

void
tb_verdicts_unref (TbVerdicts *verdicts)
{
  g_atomic_rc_box_release_full (verdicts, verdicts_clear);
}
