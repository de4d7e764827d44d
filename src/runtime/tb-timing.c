#include "runtime/tb-timing.h"

#include <math.h>

#include "analysis/compare/tb-verdicts.h"

/* The sides take turns, so that a busy spell on the machine falls on both. */
#define N_ROUNDS 4
#define RUNS_PER_ROUND 5
#define ROUND_LIMIT_US (G_USEC_PER_SEC / 4)

typedef struct
{
  const TbKernel *kernel;
  TbDriver *driver;
  TbDrawList *list;
  TbImage *frame;
  TbImage *gpu_frame;
  GError **failure;
} Subject;

static void
run_reference (const Subject *subject)
{
  tb_reference_draw (subject->kernel, subject->list, subject->frame);
}

static void
run_gpu (const Subject *subject)
{
  tb_driver_draw (subject->driver);
}

static void
run_verdicts (const Subject *subject)
{
  if (*subject->failure)
    return;

  g_autoptr (TbDifference) difference =
      tb_difference_new (subject->gpu_frame, subject->frame, subject->failure);
  TbVerdicts *verdicts =
      difference ? tb_verdicts_new (subject->list, difference, &tb_precisions[0], subject->failure) : NULL;

  g_clear_pointer (&verdicts, tb_verdicts_unref);
}

static void
time_round (void (*run) (const Subject *subject), const Subject *subject, double *best_ms)
{
  gint64 limit = g_get_monotonic_time () + ROUND_LIMIT_US;

  for (int i = 0; i < RUNS_PER_ROUND && g_get_monotonic_time () < limit; i++)
    {
      gint64 start = g_get_monotonic_time ();

      run (subject);
      *best_ms = fmin (*best_ms, (double) MAX (g_get_monotonic_time () - start, 1) / 1000);
    }
}

gboolean
tb_timing_measure (TbTiming *timing, const TbKernel *kernel, TbDriver *driver, TbDrawList *list,
                   GError **error)
{
  g_autoptr (TbImage) frame = tb_image_try_new (list->scene.size[0], list->scene.size[1], error);
  GError *failure = NULL;
  Subject subject = { kernel, driver, list, frame, .failure = &failure };

  if (!frame || (driver && !tb_driver_prepare (driver, list, NULL, error)))
    return FALSE;

  *timing = (TbTiming){ NAN, NAN, NAN };
  for (int round = 0; round < N_ROUNDS; round++)
    {
      time_round (run_reference, &subject, &timing->reference_ms);
      if (driver)
        time_round (run_gpu, &subject, &timing->gpu_ms);
    }
  if (!driver)
    return TRUE;

  g_autoptr (TbImage) gpu_frame = subject.gpu_frame = tb_driver_read (driver, error);
  if (gpu_frame)
    time_round (run_verdicts, &subject, &timing->verdict_ms);
  if (failure)
    g_propagate_error (error, failure);
  return gpu_frame && !failure;
}
