/* Times both sides on one list. Runs on the runtime's thread. */
#pragma once

#include "runtime/tb-runtime.h"
#include "sampler/tb-reference.h"

/* Each is the best of several runs, into a frame that exists already. */
typedef struct
{
  double reference_ms;
  double gpu_ms;     /* draw and finish, without upload or read-back; NaN with no driver */
  double verdict_ms; /* from the two frames to the verdicts; NaN with no driver */
} TbTiming;

/* `driver` may be NULL. */
gboolean tb_timing_measure (TbTiming *timing, const TbKernel *kernel, TbDriver *driver, TbDrawList *list,
                            GError **error);
