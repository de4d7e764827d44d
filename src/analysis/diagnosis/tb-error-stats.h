/* How much of a frame one cause spoils. A plain value that starts as zeros. Any thread. */
#pragma once

#include "analysis/compare/tb-difference.h"

typedef struct
{
  gint64 pixels; /* with an error of more than TB_SEAM_PIXEL_ERROR */
  gint64 total;  /* of their errors, in codes */
  int max_error;
  int worst[2];           /* of the pixels with that error, the nearest to the frame's centre */
  gboolean is_unmeasured; /* the experiment could not be made, so no pixels does not mean clean */
} TbErrorStats;

/* How a second difference qualifies the errors of the first. */
typedef enum
{
  TB_ERRORS_ALL,    /* there is no second */
  TB_ERRORS_LESS,   /* its errors are taken off */
  TB_ERRORS_WHERE,  /* only where it has an error too */
  TB_ERRORS_UNLESS, /* only where it has none */
} TbErrorRule;

static inline gboolean
tb_error_stats_is_clean (TbErrorStats stats)
{
  return stats.pixels == 0 && !stats.is_unmeasured;
}

void tb_error_stats_add (TbErrorStats *stats, const TbImage *frame, int x, int y, int error);

/* No errors if a difference that the rule needs is NULL. */
TbErrorStats tb_error_stats_measure (const TbDifference *errors, TbErrorRule rule,
                                     const TbDifference *second);
