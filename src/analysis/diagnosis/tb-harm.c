#include "analysis/diagnosis/tb-harm.h"

#include "analysis/seams/tb-seam-levels.h"

static int
distance_from_centre (const TbImage *frame, int x, int y)
{
  return ABS (x - frame->width / 2) + ABS (y - frame->height / 2);
}

void
tb_harm_add (TbHarm *harm, const TbImage *frame, int x, int y, int error)
{
  if (error <= TB_SEAM_PIXEL_ERROR)
    return;

  harm->pixels++;
  harm->total += error;
  if (error > harm->max_error
      || (error == harm->max_error
          && distance_from_centre (frame, x, y)
                 < distance_from_centre (frame, harm->worst[0], harm->worst[1])))
    *harm = (TbHarm){ harm->pixels, harm->total, error, { x, y } };
}

static int
qualify (int error, TbHarmRule rule, int second)
{
  switch (rule)
    {
    case TB_HARM_ALL:
      return error;
    case TB_HARM_LESS:
      return error - second;
    case TB_HARM_WHERE:
      return second > TB_SEAM_PIXEL_ERROR ? error : 0;
    case TB_HARM_UNLESS:
      return second > TB_SEAM_PIXEL_ERROR ? 0 : error;
    }
  g_assert_not_reached ();
}

TbHarm
tb_harm_measure (const TbDifference *errors, TbHarmRule rule, const TbDifference *second)
{
  TbHarm harm = { 0 };

  if (rule == TB_HARM_ALL)
    second = errors;
  if (!errors || !second || errors->max_error <= TB_SEAM_PIXEL_ERROR)
    return harm;

  const TbImage *frame = errors->frames[0];
  for (int y = 0; y < frame->height; y++)
    {
      const guint8 *row = tb_difference_get_row (errors, y);
      const guint8 *second_row = tb_difference_get_row (second, y);

      for (int x = 0; x < frame->width; x++)
        if (row[x] > TB_SEAM_PIXEL_ERROR)
          tb_harm_add (&harm, frame, x, y, qualify (row[x], rule, second_row[x]));
    }
  return harm;
}
