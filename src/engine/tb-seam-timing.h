/* Times the making of levels and of the overlap table. Each figure is the best of a few runs. Runs on the
 * engine's thread. */
#pragma once

#include "gl/tb-driver.h"

typedef struct
{
  double box_ms;    /* every level past 0, into new memory */
  double driver_ms; /* glGenerateMipmap and finish, without upload or read-back; NaN with no driver */
} TbLevelTiming;

/* `driver` may be NULL. */
gboolean tb_seam_timing_measure_levels (TbLevelTiming *timing, TbImage *image, TbDriver *driver,
                                        GError **error);

/* The whole table, for the list of a split. */
gboolean tb_seam_timing_measure_table (double *table_ms, const TbDrawList *list, GError **error);
