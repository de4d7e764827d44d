#include "analysis/diagnosis/tb-error-stats.h"

#include "analysis/seams/tb-seam-levels.h"

static int
distance_from_centre (const TbImage *frame, int x, int y)
{
  return ABS (x - frame->width / 2) + ABS (y - frame->height / 2);
}

void
tb_error_stats_add (TbErrorStats *stats, const TbImage *frame, int x, int y, int error)
{
  if (error <= TB_SEAM_PIXEL_ERROR)
    return;

  stats->pixels++;
  stats->total += error;
  if (error > stats->max_error
      || (error == stats->max_error
          && distance_from_centre (frame, x, y)
                 < distance_from_centre (frame, stats->worst[0], stats->worst[1])))
    *stats = (TbErrorStats){ stats->pixels, stats->total, error, { x, y } };
}

static int
qualify (int error, TbErrorRule rule, int second)
{
  switch (rule)
    {
    case TB_ERRORS_ALL:
      return error;
    case TB_ERRORS_LESS:
      return error - second;
    case TB_ERRORS_WHERE:
      return second > TB_SEAM_PIXEL_ERROR ? error : 0;
    case TB_ERRORS_UNLESS:
      return second > TB_SEAM_PIXEL_ERROR ? 0 : error;
    }
  g_assert_not_reached ();
}

TbErrorStats
tb_error_stats_measure (const TbDifference *errors, TbErrorRule rule, const TbDifference *second)
{
  TbErrorStats stats = { 0 };

  if (rule == TB_ERRORS_ALL)
    second = errors;
  if (!errors || !second || errors->max_error <= TB_SEAM_PIXEL_ERROR)
    return stats;

  const TbImage *frame = errors->frames[0];
  for (int y = 0; y < frame->height; y++)
    {
      const guint8 *row = tb_difference_get_row (errors, y);
      const guint8 *second_row = tb_difference_get_row (second, y);

      for (int x = 0; x < frame->width; x++)
        if (row[x] > TB_SEAM_PIXEL_ERROR)
          tb_error_stats_add (&stats, frame, x, y, qualify (row[x], rule, second_row[x]));
    }
  return stats;
}
