#include "analysis/compare/tb-difference.h"

#include <math.h>

#include "base/tb-parallel.h"

#define ROWS_PER_JOB 32

typedef guint8 Bytes __attribute__ ((vector_size (16)));
typedef guint16 Shorts __attribute__ ((vector_size (16)));
typedef guint32 Words __attribute__ ((vector_size (16)));

typedef struct
{
  TbDifference *difference;
  GMutex mutex;
  guint64 squares;
} Totals;

static inline Bytes
max_bytes (Bytes a, Bytes b)
{
  Bytes is_larger = (Bytes) (a > b);

  return (a & is_larger) | (b & ~is_larger);
}

/* Of each channel of up to four pixels. */
static inline Bytes
find_distances (const TbRgba *first, const TbRgba *second, int count)
{
  Bytes a = { 0 };
  Bytes b = { 0 };

  memcpy (&a, first, count * sizeof (TbRgba));
  memcpy (&b, second, count * sizeof (TbRgba));
  return 2 * max_bytes (a, b) - a - b;
}

/* Up to four pixels. Their squared differences are added to `squares`. */
static inline void
compare_pixels (const TbRgba *first, const TbRgba *second, int count, guint8 *errors, Words *squares)
{
  Bytes distance = find_distances (first, second, count);
  Shorts even = (Shorts) distance & 0xff;
  Shorts odd = (Shorts) distance >> 8;
  Words even_squares = (Words) (even * even);
  Words odd_squares = (Words) (odd * odd);
  Bytes larger = max_bytes ((Bytes) even, (Bytes) odd);
  Words largest = (Words) max_bytes (larger, (Bytes) ((Words) larger >> 16));

  *squares += (even_squares & 0xffff) + (even_squares >> 16) + (odd_squares & 0xffff) + (odd_squares >> 16);
  for (int i = 0; i < count; i++)
    errors[i] = (guint8) largest[i];
}

int
tb_difference_find_worst (const TbRgba *first, const TbRgba *second, int count, int *max_error)
{
  typedef gint64 Halves __attribute__ ((vector_size (16)));
  int worst = -1;

  for (int start = 0; start < count; start += 4)
    {
      if (start + 4 <= count)
        {
          Halves is_worse =
              (Halves) (find_distances (first + start, second + start, 4) > (guint8) *max_error);

          if (!(is_worse[0] | is_worse[1]))
            continue;
        }
      for (int i = start; i < MIN (start + 4, count); i++)
        if (tb_rgba_distance (first[i], second[i]) > *max_error)
          {
            *max_error = tb_rgba_distance (first[i], second[i]);
            worst = i;
          }
    }
  return worst;
}

static void
compare_rows (int job, gpointer data)
{
  Totals *totals = data;
  TbDifference *difference = totals->difference;
  int width = difference->frames[0]->width;
  guint32 histograms[4][256] = {
    { 0 }
  }; /* in turn, so that a run of equal errors does not queue on one count */
  guint64 squares = 0;

  for (int y = job * ROWS_PER_JOB; y < MIN ((job + 1) * ROWS_PER_JOB, difference->frames[0]->height); y++)
    {
      const TbRgba *first = tb_image_get_row (difference->frames[0], y);
      const TbRgba *second = tb_image_get_row (difference->frames[1], y);
      guint8 *errors = difference->errors + (gssize) y * width;
      Words row_squares = { 0 };
      int x = 0;

      for (; x + 4 <= width; x += 4)
        compare_pixels (first + x, second + x, 4, errors + x, &row_squares);
      compare_pixels (first + x, second + x, width - x, errors + x, &row_squares);

      for (x = 0; x < width; x++)
        histograms[x & 3][errors[x]]++;
      for (int i = 0; i < 4; i++)
        squares += row_squares[i];
    }

  g_mutex_lock (&totals->mutex);
  totals->squares += squares;
  for (int error = 0; error < 256; error++)
    difference->histogram[error] +=
        histograms[0][error] + histograms[1][error] + histograms[2][error] + histograms[3][error];
  g_mutex_unlock (&totals->mutex);
}

TbDifference *
tb_difference_new (TbImage *first, TbImage *second, GError **error)
{
  guint8 *errors = tb_image_try_new_plane ((int[]){ first->width, first->height }, 1, error);

  if (!errors)
    return NULL;

  TbDifference *difference = g_atomic_rc_box_new0 (TbDifference);
  gsize n_pixels = (gsize) first->width * first->height;
  Totals totals = { difference };

  difference->frames[0] = tb_image_ref (first);
  difference->frames[1] = tb_image_ref (second);
  difference->errors = errors;

  g_mutex_init (&totals.mutex);
  tb_parallel_for ((first->height - 1) / ROWS_PER_JOB + 1, compare_rows, &totals);
  g_mutex_clear (&totals.mutex);

  for (int codes = 0; codes < 256; codes++)
    if (difference->histogram[codes])
      difference->max_error = codes;

  gssize worst = (guint8 *) memchr (difference->errors, difference->max_error, n_pixels) - difference->errors;
  difference->worst[0] = (int) (worst % first->width);
  difference->worst[1] = (int) (worst / first->width);
  difference->psnr =
      totals.squares ? 10 * log10 (255.0 * 255 * 4 * (double) n_pixels / (double) totals.squares) : INFINITY;
  return difference;
}

TbDifference *
tb_difference_ref (TbDifference *difference)
{
  return g_atomic_rc_box_acquire (difference);
}

static void
difference_clear (gpointer data)
{
  TbDifference *difference = data;

  tb_image_unref (difference->frames[0]);
  tb_image_unref (difference->frames[1]);
  g_free (difference->errors);
}

void
tb_difference_unref (TbDifference *difference)
{
  g_atomic_rc_box_release_full (difference, difference_clear);
}

gint64
tb_difference_count_above (const TbDifference *difference, int threshold)
{
  gint64 count = 0;

  for (int error = threshold + 1; error < 256; error++)
    count += difference->histogram[error];
  return count;
}
