/* How far a long job has come. The job writes and any other thread may read. */
#pragma once

#include <glib.h>

typedef struct
{
  int permille;
} TbProgress;

/* `progress` may be NULL. */
static inline void
tb_progress_set (TbProgress *progress, double fraction)
{
  if (progress)
    g_atomic_int_set (&progress->permille, (int) (fraction * 1000));
}

static inline double
tb_progress_get (const TbProgress *progress)
{
  return g_atomic_int_get (&progress->permille) / 1000.0;
}
