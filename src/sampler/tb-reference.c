#include "sampler/tb-reference.h"

#include "sampler/tb-multisample.h"

typedef struct
{
  const TbKernel *kernel;
  TbPass pass;
  TbImage *frame;
  const TbImage *background; /* one row of each of the checker's two kinds */
  const TbShortcuts *shortcuts;
} Job;

const TbKernel *
tb_kernel_get (int index)
{
  const TbKernel *kernels[4] = { NULL };
  int count = 0;

#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512dq"))
    kernels[count++] = &tb_kernel_avx512;
  if (__builtin_cpu_supports ("avx2"))
    kernels[count++] = &tb_kernel_avx2;
#endif
  kernels[count++] = &tb_kernel_baseline;
  return index < count ? kernels[index] : NULL;
}

const char *
tb_kernel_get_name (const TbKernel *kernel)
{
  return kernel->name;
}

static void
draw_band (const TbBand *band, gpointer data)
{
  const Job *job = data;

  for (int y = band->bottom - 1; y >= band->top; y--)
    memcpy (tb_image_get_row (job->frame, y), tb_image_get_row (job->background, y / TB_CHECKER_SIZE % 2),
            job->frame->width * sizeof (TbRgba));

  for (int i = 0; i < band->n_patches; i++)
    {
      const TbPatch *patch = &band->list->patches[band->patches[i]];
      TbCoverage coverage;
      TbShading shading;

      tb_raster_cover (band, patch, &coverage);
      tb_shading_init (&shading, band->list, patch);
      tb_shading_set_shortcuts (&shading, job->shortcuts);
      job->kernel->draw (job->pass, &shading, coverage.spans, coverage.top, coverage.n_rows, job->frame);
    }
  if (job->pass == TB_PASS_COLOR && band->list->scene.msaa != TB_MSAA_OFF)
    tb_multisample_draw_edges (job->kernel, band, job->shortcuts, job->frame);
}

void
tb_reference_imitate (const TbKernel *kernel, const TbDrawList *list, const TbShortcuts *shortcuts,
                      TbImage *frame)
{
  g_autoptr (TbImage) background = tb_image_new (frame->width, 2);

  for (int row = 0; row < 2; row++)
    for (int x = 0; x < frame->width; x++)
      tb_image_get_row (background, row)[x] =
          tb_scene_get_background (&list->scene, x, row * TB_CHECKER_SIZE);

  Job job = { kernel, TB_PASS_COLOR, frame, background, shortcuts };
  tb_raster_for_each_band (list, draw_band, &job);
}

void
tb_reference_draw (const TbKernel *kernel, const TbDrawList *list, TbImage *frame)
{
  tb_reference_imitate (kernel, list, NULL, frame);
}

TbImage *
tb_reference_new_frame (const TbDrawList *list, GError **error)
{
  TbImage *frame = tb_image_try_new (list->scene.size[0], list->scene.size[1], error);

  if (frame)
    tb_reference_draw (tb_kernel_get (0), list, frame);
  return frame;
}

float *
tb_reference_dup_lambdas (const TbKernel *kernel, const TbDrawList *list, GError **error)
{
  gssize width = list->scene.size[0];
  g_autoptr (TbImage) frame = tb_image_try_new (width, list->scene.size[1], error);
  float *lambdas = frame ? tb_image_try_new_plane (list->scene.size, sizeof (float), error) : NULL;

  if (!lambdas)
    return NULL;

  g_autoptr (TbImage) background = tb_image_new ((int) width, 2);
  Job job = { kernel, TB_PASS_LAMBDA, frame, background };

  /* All ones is a NaN. */
  for (int row = 0; row < 2; row++)
    memset (tb_image_get_row (background, row), 0xff, width * sizeof (TbRgba));

  tb_raster_for_each_band (list, draw_band, &job);
  for (int y = 0; y < frame->height; y++)
    memcpy (lambdas + y * width, tb_image_get_row (frame, y), width * sizeof (float));
  return lambdas;
}
