#include "sampler/tb-raster.h"

#include <math.h>

#include "base/tb-parallel.h"

#define SUBPIXELS 256
#define MIN_BAND_HEIGHT 8
#define BANDS_PER_THREAD 5

typedef struct
{
  const TbDrawList *list;
  int height;  /* of a band */
  int *starts; /* of each band in `patches` */
  int *patches;
  void (*func) (const TbBand *band, gpointer data);
  gpointer data;
} Bins;

static int
snap (double position)
{
  return (int) lrint (position * SUBPIXELS);
}

/* The first row whose centre is below a snapped y. */
static int
row_below (int y)
{
  return (y + SUBPIXELS / 2) / SUBPIXELS;
}

/* The rows in which the patch reaches a point from `above` to `below` under the centre. */
static void
find_rows (const TbPatch *patch, double above, double below, int *top, int *bottom)
{
  double low = patch->vertices[0].y;
  double high = low;

  for (int i = 1; i < patch->n_vertices; i++)
    {
      low = MIN (low, patch->vertices[i].y);
      high = MAX (high, patch->vertices[i].y);
    }
  *top = row_below (snap (low - below));
  *bottom = row_below (snap (high - above));
}

/* Widens the spans to where an edge crosses them. Snapping may bend a short edge any way, which would wreck
 * an intersection of half planes but leaves the crossings right. */
static void
add_edge (TbCoverage *coverage, TbPoint upper, TbPoint lower)
{
  gint64 x0 = snap (upper.x);
  int y0 = snap (upper.y);
  gint64 dx = snap (lower.x) - x0;
  int dy = snap (lower.y) - y0;
  int bottom = MIN (row_below (y0 + dy), coverage->top + coverage->n_rows);

  for (int y = MAX (row_below (y0), coverage->top); y < bottom; y++)
    {
      /* The first pixel whose centre is at or right of the crossing. */
      gint64 crossing = x0 * dy + dx * (y * SUBPIXELS + SUBPIXELS / 2 - y0);
      int x = (int) ((crossing + (gint64) dy * SUBPIXELS / 2 - 1) / ((gint64) dy * SUBPIXELS));
      TbPixelSpan *span = &coverage->spans[y - coverage->top];

      *span = (TbPixelSpan){ MIN (span->left, x), MAX (span->right, x) };
    }
}

void
tb_raster_cover_at (const TbBand *band, const TbPatch *patch, TbPoint offset, TbCoverage *coverage)
{
  int top = 0;
  int bottom = 0;

  find_rows (patch, offset.y, offset.y, &top, &bottom);
  coverage->top = MAX (top, band->top);
  coverage->n_rows = MAX (MIN (bottom, band->bottom) - coverage->top, 0);
  for (int row = 0; row < coverage->n_rows; row++)
    coverage->spans[row] = (TbPixelSpan){ TB_MAX_FRAME_SIDE, 0 };

  for (int i = 0; i < patch->n_vertices; i++)
    {
      TbPoint from = patch->vertices[i];
      TbPoint to = patch->vertices[(i + 1) % patch->n_vertices];

      from = (TbPoint){ from.x - offset.x, from.y - offset.y };
      to = (TbPoint){ to.x - offset.x, to.y - offset.y };
      add_edge (coverage, from.y < to.y ? from : to, from.y < to.y ? to : from);
    }
}

void
tb_raster_cover (const TbBand *band, const TbPatch *patch, TbCoverage *coverage)
{
  tb_raster_cover_at (band, patch, (TbPoint){ 0, 0 }, coverage);
}

const TbPatch *
tb_raster_find_patch (const TbDrawList *list, int x, int y)
{
  TbBand row = { .list = list, .top = y, .bottom = y + 1 };

  for (int i = list->n_patches - 1; i >= 0; i--)
    {
      TbCoverage coverage;

      tb_raster_cover (&row, &list->patches[i], &coverage);
      if (tb_coverage_has (&coverage, x, y))
        return &list->patches[i];
    }
  return NULL;
}

gboolean
tb_raster_covers_a_pixel (const TbDrawList *list)
{
  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    {
      int top = 0;
      int bottom = 0;

      for (find_rows (patch, 0, 0, &top, &bottom); top < bottom; top++)
        {
          TbCoverage coverage;

          tb_raster_cover (&(TbBand){ .list = list, .top = top, .bottom = top + 1 }, patch, &coverage);
          TbPixelSpan span = tb_coverage_get_span (&coverage, top);
          if (span.left < span.right)
            return TRUE;
        }
    }
  return FALSE;
}

static void
run_band (int job, gpointer data)
{
  const Bins *bins = data;
  TbBand band = {
    .list = bins->list,
    .top = job * bins->height,
    .bottom = MIN ((job + 1) * bins->height, bins->list->scene.size[1]),
    .patches = bins->patches + bins->starts[job],
    .n_patches = bins->starts[job + 1] - bins->starts[job],
  };

  bins->func (&band, bins->data);
}

/* Counts each patch into the slot of every band that it reaches, and lists it there if there is a list. */
static void
sort_patches (const TbDrawList *list, int height, int *slots, int *patches)
{
  /* Every sample of MSAA is within this of the centre. */
  double reach = list->scene.msaa == TB_MSAA_OFF ? 0 : 0.375;

  for (int i = 0; i < list->n_patches; i++)
    {
      int top = 0;
      int bottom = 0;

      find_rows (&list->patches[i], -reach, reach, &top, &bottom);
      for (int band = top / height; top < bottom && band * height < bottom; band++)
        {
          if (patches)
            patches[slots[band]] = i;
          slots[band]++;
        }
    }
}

/* Taller bands use the cache better, but the last of a few leave most threads waiting. */
static int
choose_band_height (int n_rows)
{
  int height = TB_BAND_HEIGHT;

  while (height > MIN_BAND_HEIGHT && n_rows / height < BANDS_PER_THREAD * tb_parallel_get_n_threads ())
    height /= 2;
  return height;
}

void
tb_raster_for_each_band (const TbDrawList *list, void (*func) (const TbBand *band, gpointer data),
                         gpointer data)
{
  int height = choose_band_height (list->scene.size[1]);
  int n_bands = (list->scene.size[1] + height - 1) / height;
  g_autofree int *starts = g_new0 (int, n_bands + 2);

  /* A counting sort. Filling a band moves its slot on to the next band's start. */
  sort_patches (list, height, starts + 2, NULL);
  for (int band = 0; band < n_bands; band++)
    starts[band + 2] += starts[band + 1];

  g_autofree int *patches = g_new (int, starts[n_bands + 1] + 1);
  sort_patches (list, height, starts + 1, patches);

  Bins bins = { list, height, starts, patches, func, data };
  tb_parallel_for (n_bands, run_band, &bins);
}
