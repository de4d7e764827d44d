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
} TbHarm;

/* How a second difference qualifies the errors of the first. */
typedef enum
{
  TB_HARM_ALL,    /* there is no second */
  TB_HARM_LESS,   /* its errors are taken off */
  TB_HARM_WHERE,  /* only where it has an error too */
  TB_HARM_UNLESS, /* only where it has none */
} TbHarmRule;

static inline gboolean
tb_harm_is_clean (TbHarm harm)
{
  return harm.pixels == 0 && !harm.is_unmeasured;
}

void tb_harm_add (TbHarm *harm, const TbImage *frame, int x, int y, int error);

/* No harm if a difference that the rule needs is NULL. */
TbHarm tb_harm_measure (const TbDifference *errors, TbHarmRule rule, const TbDifference *second);
