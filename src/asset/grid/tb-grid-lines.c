#include "asset/grid/tb-grid-lines.h"

#include <math.h>

/* A step between two texels counts up to this many codes, so that a few strong ones do not outweigh a line.
 */
#define FULL_STEP 64

/* A straight edge is at least this long, in texels, and this strong, in codes. */
#define EDGE_LENGTH 7
#define EDGE_STEP 6

/* Glows and shadows fainter than this are background. */
#define FAINT_ALPHA 24

#define MAGENTA TB_RGBA (255, 0, 255, 255)

/* Larger blocks are cells of a plain colour, and so may those of this size be. */
#define MAX_SCALE 8

/* A line with this share of the mean detail is plain but for stray texels. */
#define STRAY_DETAIL 0.02

/* The sums that the pass makes, for each line. */
enum
{
  STEPS,
  DETAIL,
  FOREGROUND,
  CROSSINGS,
  STRAIGHT,
  N_SUMS,
};

/* One row. The arrays of bytes have a zero before and after it. */
typedef struct
{
  TbRgba *texels;
  guint8 *is_foreground;
  guint8 *steps[2]; /* from the left, and from above */
} Row;

/* The colour of most of an opaque image's rim, or magenta if it has any; otherwise 0, which is clear. */
static TbRgba
find_color_key (const TbImage *image)
{
  int count = 2 * (image->width + image->height);
  g_autofree TbRgba *rim = g_new (TbRgba, count);
  TbRgba *next = rim;
  TbRgba key = 0;
  int votes = 0;

  for (int end = 0; end < 2; end++)
    {
      for (int x = 0; x < image->width; x++)
        *next++ = tb_image_get_row (image, end * (image->height - 1))[x];
      for (int y = 0; y < image->height; y++)
        *next++ = tb_image_get_row (image, y)[end ? image->width - 1 : 0];
    }

  /* Boyer and Moore's majority vote. */
  for (int i = 0; i < count; i++)
    {
      if (tb_rgba_channel (rim[i], 3) < FAINT_ALPHA)
        return 0;
      key = votes ? key : rim[i];
      votes += rim[i] == key ? 1 : -1;
    }
  for (int i = 0; i < count; i++)
    if (rim[i] == MAGENTA)
      return rim[i];

  votes = 0;
  for (int i = 0; i < count; i++)
    votes += rim[i] == key;
  return 2 * votes > count ? key : 0;
}

/* tb_rgba_distance(), in bytes so that the loops vectorise. */
static void
find_steps (guint8 *restrict steps, const TbRgba *a, const TbRgba *b, TbRgba *restrict room, int count)
{
  const guint8 *from = (const guint8 *) a;
  const guint8 *to = (const guint8 *) b;
  guint8 *differences = (guint8 *) room;

  for (int i = 0; i < 4 * count; i++)
    differences[i] = MAX (from[i], to[i]) - MIN (from[i], to[i]);
  for (int i = 0; i < count; i++)
    {
      guint8 even = MAX ((guint8) room[i], (guint8) (room[i] >> 16));
      guint8 odd = MAX ((guint8) (room[i] >> 8), (guint8) (room[i] >> 24));

      steps[i] = MIN (MAX (even, odd), FULL_STEP);
    }
}

static void
read_row (Row *row, const Row *above, const TbRgba *texels, TbRgba key, TbRgba *room, int width)
{
  TbRgba *restrict visible = row->texels;
  guint8 *restrict is_foreground = row->is_foreground + 1;

  for (int x = 0; x < width; x++)
    {
      visible[x] = tb_grid_get_foreground (texels[x], key);
      is_foreground[x] = visible[x] >> 24 >= FAINT_ALPHA;
    }
  find_steps (row->steps[0] + 2, visible + 1, visible, room, width - 1);
  find_steps (row->steps[1] + 1, visible, above->texels, room, width);
}

/* Whether a step is an edge, and not a part of a slope or of noise. */
static inline guint8
is_edge (guint8 before, guint8 step, guint8 after)
{
  return (step >= EDGE_STEP) & (step / 2 > MIN (before, after));
}

static void
add_to_columns (int *restrict sums, guint8 *restrict runs, const Row *row, int width)
{
  const guint8 *across = row->steps[0] + 1;
  const guint8 *along = row->steps[1] + 1;
  const guint8 *is_foreground = row->is_foreground + 1;

  for (int x = 0; x < width; x++)
    runs[x] = is_edge (across[x - 1], across[x], across[x + 1]) ? MIN (runs[x] + 1, EDGE_LENGTH) : 0;
  for (int x = 0; x < width; x++)
    sums[STEPS * width + x] += across[x];
  for (int x = 0; x < width; x++)
    sums[DETAIL * width + x] += along[x];
  for (int x = 0; x < width; x++)
    sums[FOREGROUND * width + x] += is_foreground[x];
  for (int x = 0; x < width; x++)
    sums[CROSSINGS * width + x] += is_foreground[x] & is_foreground[x - 1];
  for (int x = 0; x < width; x++)
    sums[STRAIGHT * width + x] += runs[x] == EDGE_LENGTH;
}

/* The sums of `row`, which are `stride` apart. */
static void
sum_row (int *sums, gsize stride, const Row *above, const Row *row, const Row *below, int width)
{
  int totals[N_SUMS] = { 0 };

  for (int x = 1; x <= width; x++)
    {
      totals[STEPS] += row->steps[1][x];
      totals[DETAIL] += row->steps[0][x];
      totals[FOREGROUND] += row->is_foreground[x];
      totals[CROSSINGS] += row->is_foreground[x] & above->is_foreground[x];
    }
  for (int x = 1, run = 0; x <= width; x++)
    {
      run = (run + 1) * is_edge (above->steps[1][x], row->steps[1][x], below->steps[1][x]);
      totals[STRAIGHT] += run >= EDGE_LENGTH;
    }
  for (int sum = 0; sum < N_SUMS; sum++)
    sums[sum * stride] = totals[sum];
}

static void
sum_lines (const TbImage *image, TbRgba key, int *sums[2])
{
  int width = image->width;
  gsize padded = width + 2;
  g_autofree TbRgba *texels = g_new0 (TbRgba, 4 * padded);
  g_autofree guint8 *bytes = g_new0 (guint8, 10 * padded);
  Row rows[3];

  for (gsize i = 0; i < 3; i++)
    rows[i] = (Row){ texels + i * padded,
                     bytes + 3 * i * padded,
                     { bytes + (3 * i + 1) * padded, bytes + (3 * i + 2) * padded } };

  /* A row's edges depend on the next, so its sums are one turn late. The last row is its own next. */
  for (int y = 0; y <= image->height; y++)
    {
      Row *row = &rows[y % 3];
      const Row *above = &rows[(y + 2) % 3];

      read_row (row, y ? above : row, tb_image_get_row (image, MIN (y, image->height - 1)), key,
                texels + 3 * padded, width);
      if (y < image->height)
        add_to_columns (sums[0], bytes + 9 * padded, row, width);
      if (y > 0)
        sum_row (sums[1] + y - 1, image->height, &rows[(y + 1) % 3], above, row, width);
    }
}

/* Whether blocks mostly differ from the next, as plain cells do and the dots of a picture do not. */
static gboolean
are_blocks_distinct (const TbGridLines *lines)
{
  double balance = 0;

  for (int i = 1; i < lines->size; i++)
    if (lines->steps[i] > 0)
      balance += lines->steps[i] - 0.7 * FULL_STEP * MAX (lines->foreground[i - 1], lines->foreground[i]);
  return balance > 0;
}

/* In enlarged art, runs of equal lines as long as the scale come one after another, and hardly any is
 * shorter. */
static int
find_scale (const TbGridLines lines[2])
{
  int n_runs[MAX_SCALE + 2] = { 0 };
  int n_series[MAX_SCALE + 2] = { 0 };
  int total = 0;

  for (int axis = 0; axis < 2; axis++)
    for (int i = 0, last = 0, repeats = 0; i < lines[axis].size; i += lines[axis].copies_after[i] + 1)
      if (lines[axis].detail[i] > 0)
        {
          int length = MIN (lines[axis].copies_after[i] + 1, MAX_SCALE + 1);

          repeats = length == last ? repeats + 1 : 0;
          last = length;
          n_runs[length]++;
          n_series[length] += repeats >= 2;
          total++;
        }
  for (int scale = 1, shorter = 0; scale <= MAX_SCALE && 20 * shorter <= total; shorter += n_runs[scale++])
    if (5 * n_series[scale] > total)
      return scale == MAX_SCALE && are_blocks_distinct (lines) ? 1 : scale;
  return 1;
}

/* The second least of the four values round one. A spacing or a border makes two or three high ones in a row.
 */
static double
get_surroundings (const TbGridLines *lines, const int *values, int i)
{
  double least[2] = { INFINITY, INFINITY };

  for (int near = i - 2 * lines->scale; near <= i + 2 * lines->scale; near += lines->scale)
    if (near != i && near > 0 && near < lines->size)
      {
        least[1] = MIN (least[1], MAX (least[0], values[near]));
        least[0] = MIN (least[0], values[near]);
      }
  return isfinite (least[1]) ? least[1] : 0;
}

/* `noise` is the least deviation, without which the faintest mark on a plain ground would be a sure cut. */
static double *
new_cuts (const TbGridLines *lines, const int *values, double noise)
{
  double *cuts = g_new0 (double, lines->size);
  double sum = 0;
  double squares = 0;
  double count = 1e-9;

  for (int i = 1; i < lines->size; i++)
    {
      cuts[i] = sqrt (values[i]) - sqrt (get_surroundings (lines, values, i));
      sum += cuts[i];
      squares += cuts[i] * cuts[i];
      if (lines->foreground[i] + lines->foreground[i - 1] > 0)
        count += 1.0 / lines->scale;
    }

  double mean = sum / count;
  double deviation = sqrt (MAX (squares / count - mean * mean, 0) + noise * noise);
  for (int i = 1; i < lines->size; i++)
    cuts[i] = lines->foreground[i] + lines->foreground[i - 1] > 0 ? (cuts[i] - mean) / deviation : 0;
  return cuts;
}

static double *
new_doubles (const int *values, int size)
{
  double *doubles = g_new (double, size);

  for (int i = 0; i < size; i++)
    doubles[i] = values[i];
  return doubles;
}

static double *
new_totals (const double *values, int size, gboolean times_index)
{
  double *totals = g_new0 (double, size + 1);

  for (int i = 0; i < size; i++)
    totals[i + 1] = totals[i] + values[i] * (times_index ? i + 0.5 : 1);
  return totals;
}

static void
find_runs (TbGridLines *lines)
{
  int size = lines->size;
  double stray = STRAY_DETAIL * lines->total_detail[size] / size;

  lines->copies_after = g_new0 (int, size);
  lines->copies_before = g_new0 (int, size);
  lines->plain_run = g_new0 (int, size + 1);
  for (int i = 1; i < size; i++)
    lines->copies_before[i] = lines->steps[i] > 0 ? 0 : lines->copies_before[i - 1] + 1;
  for (int i = size - 2; i >= 0; i--)
    lines->copies_after[i] = lines->steps[i + 1] > 0 ? 0 : lines->copies_after[i + 1] + 1;
  for (int i = size - 1; i >= 0; i--)
    lines->plain_run[i] = lines->detail[i] > stray ? 0 : lines->plain_run[i + 1] + 1;
}

static void
init_axis (TbGridLines *lines, int size, const int *sums)
{
  *lines = (TbGridLines){
    .size = size,
    .steps = new_doubles (sums + (gsize) STEPS * size, size),
    .detail = new_doubles (sums + (gsize) DETAIL * size, size),
    .foreground = new_doubles (sums + (gsize) FOREGROUND * size, size),
    .crossings = new_doubles (sums + (gsize) CROSSINGS * size, size),
  };
  lines->total_foreground = new_totals (lines->foreground, size, FALSE);
  lines->total_crossings = new_totals (lines->crossings, size, FALSE);
  lines->total_detail = new_totals (lines->detail, size, FALSE);
  lines->total_moment = new_totals (lines->detail, size, TRUE);
  find_runs (lines);
}

/* `length` is that of one line. */
static void
find_cuts (TbGridLines *lines, int length, const int *sums)
{
  const int *steps = sums + (gsize) STEPS * lines->size;

  lines->cuts[TB_CUT_STEP] = new_cuts (lines, steps, 0.1 * sqrt (length));
  lines->cuts[TB_CUT_STRAIGHT] =
      new_cuts (lines, sums + (gsize) STRAIGHT * lines->size, 0.03 * sqrt (length));
  lines->contrast = g_new0 (double, lines->size);
  for (int i = 1; i < lines->size; i++)
    {
      double round = get_surroundings (lines, steps, i);

      lines->contrast[i] = (steps[i] - round) / (steps[i] + round + 2.0 * length);
    }
}

void
tb_grid_lines_init (TbGridLines lines[2], const TbImage *image)
{
  int size[2] = { image->width, image->height };
  g_autofree int *columns = g_new0 (int, (gsize) N_SUMS *size[0]);
  g_autofree int *rows = g_new0 (int, (gsize) N_SUMS *size[1]);
  int *sums[2] = { columns, rows };
  TbRgba key = find_color_key (image);

  sum_lines (image, key, sums);
  for (int axis = 0; axis < 2; axis++)
    init_axis (&lines[axis], size[axis], sums[axis]);

  lines[0].scale = lines[1].scale = find_scale (lines);
  for (int axis = 0; axis < 2; axis++)
    {
      lines[axis].key = key;
      lines[axis].has_background = lines[axis].total_foreground[size[axis]] < 0.99 * size[0] * size[1];
      lines[axis].is_cut_out = lines[axis].has_background && (key == 0 || key == MAGENTA);
      find_cuts (&lines[axis], size[!axis], sums[axis]);
    }
}

void
tb_grid_lines_clear (TbGridLines lines[2])
{
  for (TbGridLines *axis = lines; axis < lines + 2; axis++)
    {
      g_free (axis->steps);
      g_free (axis->detail);
      g_free (axis->foreground);
      g_free (axis->crossings);
      for (int cut = 0; cut < TB_N_CUTS; cut++)
        g_free (axis->cuts[cut]);
      g_free (axis->contrast);
      g_free (axis->total_foreground);
      g_free (axis->total_crossings);
      g_free (axis->total_detail);
      g_free (axis->total_moment);
      g_free (axis->copies_after);
      g_free (axis->copies_before);
      g_free (axis->plain_run);
    }
}
