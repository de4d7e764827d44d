/* The plain difference between two frames of one size. A pixel's error is the largest over its four channels,
 * in codes. Immutable and counted. Any thread. */
#pragma once

#include "image/tb-image.h"

typedef struct
{
  TbImage *frames[2];
  guint8 *errors;        /* row by row from the top */
  gint64 histogram[256]; /* pixels by error */
  int max_error;
  int worst[2]; /* x and y of a pixel with that error */
  double psnr;  /* in decibels over all four channels; infinite if the frames are equal */
} TbDifference;

TbDifference *tb_difference_new (TbImage *first, TbImage *second, GError **error);
TbDifference *tb_difference_ref (TbDifference *difference);
void tb_difference_unref (TbDifference *difference);

/* The pixels whose error is more than `threshold`. With -1, all. */
gint64 tb_difference_count_above (const TbDifference *difference, int threshold);

static inline const guint8 *
tb_difference_get_row (const TbDifference *difference, int y)
{
  return difference->errors + (gssize) y * difference->frames[0]->width;
}

/* If some pair of pixels differs by more than `max_error`, raises that and returns the first of the worst.
 * Otherwise returns -1. */
int tb_difference_find_worst (const TbRgba *first, const TbRgba *second, int count, int *max_error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbDifference, tb_difference_unref)
