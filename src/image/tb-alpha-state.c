#include "image/tb-alpha-state.h"

#include "base/tb-parallel.h"

#define OPAQUE TB_RGBA (0, 0, 0, 255)

/* In codes. Palettes and lossy formats move colour and alpha apart by a little. */
#define ROUNDING 2
#define LOSS 16

/* Two neighbours tell nothing unless their alphas differ by this much, and the fainter is this bright. */
#define LEAST_FADE 12
#define LEAST_COLOR 6

/* A gentle slope of alpha shows only between texels that are further apart. */
#define FURTHEST_NEIGHBOR 16

/* Straight colour that stays under this alpha is all but black. */
#define FAINT 32

#define LEAST_EVIDENCE 8

typedef struct
{
  const TbImage *image;
  int tolerance;
  gboolean seeks_fading; /* and stops at the first excess, which settles that */

  /* Atomic. Of the texels that are neither opaque nor black: */
  int n_colored;
  int n_faint;
  int n_excess; /* those whose colour is above their alpha */

  /* Of the pairs of neighbours that can tell: */
  int n_pairs;
  int n_fading; /* those with one colour once each is divided by its alpha */
} Survey;

static int
get_brightness (TbRgba texel)
{
  return tb_rgba_distance (texel & ~OPAQUE, 0);
}

static gboolean
is_row_opaque (const TbRgba *row, int width)
{
  TbRgba all = OPAQUE;

  for (int x = 0; x < width; x++)
    all &= row[x];
  return all == OPAQUE;
}

/* Adds to counts[0] if the pair can tell, and to counts[1] if the colour fades as the alpha does. */
static void
survey_pair (TbRgba faint, TbRgba strong, int counts[2])
{
  int alphas[2] = { tb_rgba_channel (faint, 3), tb_rgba_channel (strong, 3) };
  int if_premultiplied = 0;

  if (alphas[1] - alphas[0] < LEAST_FADE)
    return;

  for (int c = 0; c < 3; c++)
    {
      int error = ABS (tb_rgba_channel (faint, c) - tb_rgba_channel (strong, c) * alphas[0] / alphas[1]);

      if_premultiplied = MAX (if_premultiplied, error);
    }
  counts[0]++;
  counts[1] += if_premultiplied <= ROUNDING + get_brightness (faint) / 4
               && 2 * if_premultiplied + ROUNDING < tb_rgba_distance (faint & ~OPAQUE, strong & ~OPAQUE);
}

static void
survey_neighbors (const TbImage *image, int x, int y, int counts[2])
{
  const TbRgba *row = tb_image_get_row (image, y);

  for (int step = 1, before = counts[0]; step <= FURTHEST_NEIGHBOR && counts[0] == before; step *= 4)
    {
      survey_pair (row[x], row[MAX (x - step, 0)], counts);
      survey_pair (row[x], row[MIN (x + step, image->width - 1)], counts);
      survey_pair (row[x], tb_image_get_row (image, MAX (y - step, 0))[x], counts);
      survey_pair (row[x], tb_image_get_row (image, MIN (y + step, image->height - 1))[x], counts);
    }
}

static void
survey_row (int y, gpointer data)
{
  Survey *survey = data;
  const TbImage *image = survey->image;
  const TbRgba *row = tb_image_get_row (image, y);
  int n_colored = 0;
  int n_faint = 0;
  int n_excess = 0;
  int pairs[2] = { 0 };

  if ((survey->seeks_fading && g_atomic_int_get (&survey->n_excess) > 0) || is_row_opaque (row, image->width))
    return;

  for (int x = 0; x < image->width; x++)
    if (row[x] & ~OPAQUE && row[x] < OPAQUE)
      {
        int brightness = get_brightness (row[x]);

        n_colored++;
        n_excess += brightness > tb_rgba_channel (row[x], 3) + survey->tolerance;
        n_faint += tb_rgba_channel (row[x], 3) <= FAINT;
        if (brightness >= LEAST_COLOR && n_excess == 0 && survey->seeks_fading)
          survey_neighbors (image, x, y, pairs);
      }
  g_atomic_int_add (&survey->n_colored, n_colored);
  g_atomic_int_add (&survey->n_faint, n_faint);
  g_atomic_int_add (&survey->n_excess, n_excess);
  g_atomic_int_add (&survey->n_pairs, pairs[0]);
  g_atomic_int_add (&survey->n_fading, pairs[1]);
}

static gboolean
looks_premultiplied (const TbImage *image)
{
  Survey survey = { image, ROUNDING, TRUE };

  tb_parallel_for (image->height, survey_row, &survey);

  /* A dark outline hides most of the fading, but then the faint texels speak for it. */
  int least_fading = survey.n_pairs / (survey.n_faint >= LEAST_EVIDENCE ? 16 : 2);
  return survey.n_excess == 0 && survey.n_fading >= MAX (least_fading, LEAST_EVIDENCE);
}

static gboolean
is_plainly_straight (const TbImage *image)
{
  Survey survey = { image, LOSS, FALSE };

  tb_parallel_for (image->height, survey_row, &survey);
  return survey.n_excess > survey.n_colored / 8;
}

TbAlphaState
tb_alpha_state_find (const TbImage *image, TbAlphaClaim claim)
{
  switch (claim)
    {
    case TB_CLAIM_NONE:
      return looks_premultiplied (image) ? TB_STATE_LOOKS_PREMULTIPLIED : TB_STATE_STRAIGHT;
    case TB_CLAIM_STRAIGHT:
      return TB_STATE_STRAIGHT;
    case TB_CLAIM_PREMULTIPLIED:
      return TB_STATE_PREMULTIPLIED;
    case TB_CLAIM_PACKED_PREMULTIPLIED:
      return is_plainly_straight (image) ? TB_STATE_STRAIGHT : TB_STATE_PREMULTIPLIED;
    }
  g_assert_not_reached ();
}
