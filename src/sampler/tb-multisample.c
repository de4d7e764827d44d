#include "sampler/tb-multisample.h"

#include "image/tb-light.h"

static const TbPoint positions[TB_N_SAMPLES] = {
  { -0.125, 0.375 },
  { 0.375, 0.125 },
  { -0.375, -0.125 },
  { 0.125, -0.375 },
};

/* A pixel whose samples may differ. */
typedef struct
{
  int x, y;
  TbRgba samples[TB_N_SAMPLES];
} Edge;

typedef struct
{
  const TbKernel *kernel;
  const TbBand *band;
  const TbShortcuts *shortcuts;
  GArray *edges;
  int *numbers; /* for each pixel of the band, 0 or its edge's index plus 1 */

  TbShading shading;
  TbBatch batch;
  TbRgba *targets[TB_BATCH_SIZE];
} Pass;

void
tb_multisample_cover (const TbBand *band, const TbPatch *patch, TbSampleCoverage *coverage)
{
  tb_raster_cover (band, patch, &coverage->centre);
  for (int i = 0; i < TB_N_SAMPLES; i++)
    if (band->list->scene.msaa == TB_MSAA_OFF)
      coverage->samples[i] = coverage->centre;
    else
      tb_raster_cover_at (band, patch, positions[i], &coverage->samples[i]);
}

guint
tb_multisample_get_mask (const TbSampleCoverage *coverage, int x, int y)
{
  guint mask = 0;

  for (int i = 0; i < TB_N_SAMPLES; i++)
    mask |= (guint) tb_coverage_has (&coverage->samples[i], x, y) << i;
  return mask;
}

/* OpenGL asks only for a point in both the pixel and the primitive. Direct3D's rule is the first sample. */
TbPoint
tb_multisample_get_offset (const TbScene *scene, guint mask)
{
  if (!scene->centroid || mask == 0 || mask == TB_ALL_SAMPLES)
    return (TbPoint){ 0, 0 };
  return positions[g_bit_nth_lsf (mask, -1)];
}

TbRgba
tb_multisample_resolve (const TbScene *scene, const TbRgba samples[TB_N_SAMPLES])
{
  const TbSrgb *srgb = scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8 ? tb_srgb_get () : NULL;
  TbLight sum = { 0 };

  for (int i = 0; i < TB_N_SAMPLES; i++)
    sum += tb_light_unpack (samples[i], srgb);
  return tb_light_pack (sum / TB_N_SAMPLES, srgb);
}

/* The pixels of a row that the patch touches, and those among them that it fills. */
static void
find_spans (const TbSampleCoverage *coverage, int y, TbPixelSpan *touched, TbPixelSpan *filled)
{
  *touched = *filled = tb_coverage_get_span (&coverage->centre, y);
  for (int i = 0; i < TB_N_SAMPLES; i++)
    {
      TbPixelSpan span = tb_coverage_get_span (&coverage->samples[i], y);

      *touched = (TbPixelSpan){ MIN (touched->left, span.left), MAX (touched->right, span.right) };
      *filled = (TbPixelSpan){ MAX (filled->left, span.left), MIN (filled->right, span.right) };
    }
}

static int *
get_numbers (const Pass *pass, int y)
{
  return pass->numbers + (gssize) (y - pass->band->top) * pass->band->list->scene.size[0];
}

static void
find_edges (Pass *pass, const TbSampleCoverage *coverage, int y)
{
  int *numbers = get_numbers (pass, y);
  TbPixelSpan touched;
  TbPixelSpan filled;

  find_spans (coverage, y, &touched, &filled);
  for (int x = touched.left; x < touched.right; x++)
    if ((x < filled.left || x >= filled.right) && !numbers[x])
      {
        TbRgba behind = tb_scene_get_background (&pass->band->list->scene, x, y);
        Edge edge = { x, y, { behind, behind, behind, behind } };

        numbers[x] = (int) g_array_append_val (pass->edges, edge)->len;
      }
}

static void
flush (Pass *pass)
{
  if (pass->batch.count > 0)
    pass->kernel->shade (&pass->shading, &pass->batch);
  for (int i = 0; i < pass->batch.count; i++)
    *pass->targets[i] = pass->batch.pixels[i];
  pass->batch.count = 0;
}

static void
draw_edge (Pass *pass, Edge *edge, guint mask)
{
  TbPoint offset = tb_multisample_get_offset (pass->shading.scene, mask);

  if (pass->batch.count + TB_N_SAMPLES > TB_BATCH_SIZE)
    flush (pass);
  for (int i = 0; i < TB_N_SAMPLES; i++)
    if (mask >> i & 1)
      {
        pass->targets[pass->batch.count] = &edge->samples[i];
        tb_batch_add (&pass->batch, (float) (edge->x + offset.x), (float) (edge->y + offset.y),
                      edge->samples[i]);
      }
}

static void
draw_edges (Pass *pass, const TbSampleCoverage *coverage, int y)
{
  const int *numbers = get_numbers (pass, y);
  TbPixelSpan touched;
  TbPixelSpan filled;

  find_spans (coverage, y, &touched, &filled);
  for (int x = touched.left; x < touched.right; x++)
    if (numbers[x])
      draw_edge (pass, &g_array_index (pass->edges, Edge, numbers[x] - 1),
                 tb_multisample_get_mask (coverage, x, y));
}

static void
for_each_row (Pass *pass, void (*func) (Pass *pass, const TbSampleCoverage *coverage, int y))
{
  const TbBand *band = pass->band;

  for (int i = 0; i < band->n_patches; i++)
    {
      const TbPatch *patch = &band->list->patches[band->patches[i]];
      TbSampleCoverage coverage;

      tb_multisample_cover (band, patch, &coverage);
      tb_shading_init (&pass->shading, band->list, patch);
      tb_shading_set_shortcuts (&pass->shading, pass->shortcuts);
      for (int y = MAX (coverage.centre.top - 1, band->top);
           y < MIN (coverage.centre.top + coverage.centre.n_rows + 1, band->bottom); y++)
        func (pass, &coverage, y);
      flush (pass);
    }
}

void
tb_multisample_draw_edges (const TbKernel *kernel, const TbBand *band, const TbShortcuts *shortcuts,
                           TbImage *frame)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  g_autofree int *numbers = g_new0 (int, (gsize) (band->bottom - band->top) * frame->width);
  Pass pass = { kernel, band, shortcuts, edges, numbers };

  for_each_row (&pass, find_edges);
  for_each_row (&pass, draw_edges);
  for (guint i = 0; i < edges->len; i++)
    {
      const Edge *edge = &g_array_index (edges, Edge, i);

      tb_image_get_row (frame, edge->y)[edge->x] = tb_multisample_resolve (&band->list->scene, edge->samples);
    }
}
