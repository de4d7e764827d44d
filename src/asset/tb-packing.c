/* Packs by maximal rectangles with the bottom-left rule (Jylänki, "A Thousand Ways to Pack the Bin", 2010).
 */
#include "asset/tb-packing.h"

#include <math.h>

/* Past any image's limit, so that a page that cannot be had is refused by its size. */
#define ENDLESS (4 * TB_IMAGE_MAX_SIDE)

/* Past this many free rectangles, the topmost are given up: they are slivers, and the time is quadratic. */
#define MAX_GAPS 1024

typedef struct
{
  TbRectangle frame;
  TbRectangle place; /* of the frame and its gutter */
  int shape;
} Box;

/* The distinct frames, and the step that their places keep to. */
typedef struct
{
  Box *boxes;
  int count;
  int gutter;
  int unit;
} Job;

static int
round_up (int value, int unit)
{
  return (value + unit - 1) / unit * unit;
}

static int
round_up_to_power (int value)
{
  return value <= 1 ? 1 : 1 << g_bit_storage (value - 1);
}

static gboolean
overlaps (TbRectangle a, TbRectangle b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static gboolean
contains (TbRectangle outer, TbRectangle inner)
{
  return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width
         && inner.y + inner.height <= outer.y + outer.height;
}

static int
compare_places (const void *first, const void *second)
{
  const TbRectangle *a = first;
  const TbRectangle *b = second;

  if (a->y != b->y || a->x != b->x)
    return a->y != b->y ? a->y - b->y : a->x - b->x;
  return a->height != b->height ? a->height - b->height : a->width - b->width;
}

static int
compare_boxes (const void *first, const void *second)
{
  int order = compare_places (first, second);

  return order ? order : ((const Box *) first)->shape - ((const Box *) second)->shape;
}

static int
compare_heights (const void *first, const void *second)
{
  const TbRectangle *a = first;
  const TbRectangle *b = second;

  if (a->height != b->height || a->width != b->width)
    return a->height != b->height ? b->height - a->height : b->width - a->width;
  return compare_boxes (a, b);
}

static int
compare_widths (const void *first, const void *second)
{
  int difference = ((const TbRectangle *) second)->width - ((const TbRectangle *) first)->width;

  return difference ? difference : compare_heights (first, second);
}

static int
compare_areas (const void *first, const void *second)
{
  const TbRectangle *a = first;
  const TbRectangle *b = second;
  gint64 difference = (gint64) b->width * b->height - (gint64) a->width * a->height;

  return difference ? (difference > 0) - (difference < 0) : compare_heights (a, b);
}

static gboolean
stay (const Job *job, const int size[2])
{
  int gutter = job->gutter;

  qsort (job->boxes, job->count, sizeof (Box), compare_places);
  for (Box *box = job->boxes; box < job->boxes + job->count; box++)
    {
      box->place = (TbRectangle){ box->frame.x - gutter, box->frame.y - gutter, box->frame.width + 2 * gutter,
                                  box->frame.height + 2 * gutter };
      if (!contains ((TbRectangle){ 0, 0, size[0], size[1] }, box->place) || box->place.x % job->unit
          || box->place.y % job->unit)
        return FALSE;
    }
  for (int i = 0; i < job->count; i++)
    {
      TbRectangle place = job->boxes[i].place;

      for (int later = i + 1; later < job->count && job->boxes[later].place.y < place.y + place.height;
           later++)
        if (overlaps (place, job->boxes[later].place))
          return FALSE;
    }
  return TRUE;
}

/* Adds a gap in the order of compare_places(), unless it is too small or another holds it. */
static void
add_gap (GArray *gaps, TbRectangle gap, const int least[2])
{
  guint index = 0;

  if (gap.width < least[0] || gap.height < least[1])
    return;

  for (guint i = gaps->len; i-- > 0;)
    if (contains (g_array_index (gaps, TbRectangle, i), gap))
      return;
    else if (contains (gap, g_array_index (gaps, TbRectangle, i)))
      g_array_remove_index (gaps, i);
  while (index < gaps->len && compare_places (&g_array_index (gaps, TbRectangle, index), &gap) < 0)
    index++;
  g_array_insert_val (gaps, index, gap);
}

static void
take_from_gaps (GArray *gaps, TbRectangle used, const int least[2])
{
  g_autoptr (GArray) cut = g_array_new (FALSE, FALSE, sizeof (TbRectangle));
  int right = used.x + used.width;
  int bottom = used.y + used.height;

  for (guint i = gaps->len; i-- > 0;)
    if (overlaps (g_array_index (gaps, TbRectangle, i), used))
      {
        g_array_append_vals (cut, &g_array_index (gaps, TbRectangle, i), 1);
        g_array_remove_index (gaps, i);
      }
  for (guint i = 0; i < cut->len; i++)
    {
      TbRectangle gap = g_array_index (cut, TbRectangle, i);

      add_gap (gaps, (TbRectangle){ gap.x, gap.y, used.x - gap.x, gap.height }, least);
      add_gap (gaps, (TbRectangle){ gap.x, gap.y, gap.width, used.y - gap.y }, least);
      add_gap (gaps, (TbRectangle){ right, gap.y, gap.x + gap.width - right, gap.height }, least);
      add_gap (gaps, (TbRectangle){ gap.x, bottom, gap.width, gap.y + gap.height - bottom }, least);
    }
  if (gaps->len > MAX_GAPS)
    g_array_remove_range (gaps, 0, gaps->len - MAX_GAPS);
}

/* Places the boxes in their order on a page of this width. Returns the height used, or ENDLESS. */
static int
place_boxes (const Job *job, int width)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (TbRectangle));
  int least[2] = { ENDLESS, ENDLESS };
  int height = 0;

  for (Box *box = job->boxes; box < job->boxes + job->count; box++)
    {
      box->place = (TbRectangle){ 0, 0, round_up (box->frame.width + 2 * job->gutter, job->unit),
                                  round_up (box->frame.height + 2 * job->gutter, job->unit) };
      least[0] = MIN (least[0], box->place.width);
      least[1] = MIN (least[1], box->place.height);
    }

  add_gap (gaps, (TbRectangle){ 0, 0, width, ENDLESS }, least);
  for (Box *box = job->boxes; box < job->boxes + job->count; box++)
    {
      guint i = 0;

      while (i < gaps->len
             && (g_array_index (gaps, TbRectangle, i).width < box->place.width
                 || g_array_index (gaps, TbRectangle, i).height < box->place.height))
        i++;
      if (i == gaps->len)
        return ENDLESS;

      box->place.x = g_array_index (gaps, TbRectangle, i).x;
      box->place.y = g_array_index (gaps, TbRectangle, i).y;
      height = MAX (height, box->place.y + box->place.height);
      take_from_gaps (gaps, box->place, least);
    }
  return height;
}

/* The first order that fits in `enough`, or else the one that takes the least height. Returns that height. */
static int
pack (const Job *job, int width, int enough)
{
  static const GCompareFunc orders[] = { compare_heights, compare_areas, compare_widths };
  g_autofree Box *best = NULL;
  int least = G_MAXINT;

  for (gsize i = 0; i < G_N_ELEMENTS (orders) && least > enough; i++)
    {
      qsort (job->boxes, job->count, sizeof (Box), orders[i]);

      int height = place_boxes (job, width);
      if (height < least)
        {
          least = height;
          g_free (best);
          best = g_memdup2 (job->boxes, job->count * sizeof (Box));
        }
    }
  if (best)
    memcpy (job->boxes, best, job->count * sizeof (Box));
  return least;
}

static double
sum_areas (const Job *job, int *widest)
{
  double area = 0;

  for (const Box *box = job->boxes; box < job->boxes + job->count; box++)
    {
      int width = round_up (box->frame.width + 2 * job->gutter, job->unit);

      area += (double) width * round_up (box->frame.height + 2 * job->gutter, job->unit);
      *widest = MAX (*widest, width);
    }
  return area;
}

/* A level's texels line up with the frames only on a page that is a whole number of them, so the page is cut
 * down to that. */
static gboolean
fit (const Job *job, int size[2])
{
  int cut[2] = { size[0] / job->unit * job->unit, size[1] / job->unit * job->unit };
  int widest = 0;

  if (sum_areas (job, &widest) > (double) cut[0] * cut[1]
      || (!stay (job, cut) && pack (job, cut[0], cut[1]) > cut[1]))
    return FALSE;

  memcpy (size, cut, sizeof cut);
  return TRUE;
}

/* The shorter side doubles until the frames fit. */
static void
grow_by_powers (const Job *job, int size[2])
{
  int widest = 0;

  sum_areas (job, &widest);
  do
    size[size[0] >= widest && size[1] <= size[0]] *= 2;
  while (MAX (size[0], size[1]) < ENDLESS && !fit (job, size));
}

static gint64
pack_grown (const Job *job, int width, const int least[2], int size[2])
{
  size[0] = least[0];
  size[1] = round_up (MAX (pack (job, width, least[1]), least[1]), job->unit);
  for (const Box *box = job->boxes; box < job->boxes + job->count; box++)
    size[0] = round_up (MAX (size[0], box->place.x + box->place.width), job->unit);
  return (gint64) size[0] * size[1];
}

/* Of a few widths that keep about the page's shape, the one that takes the least area. */
static void
grow (const Job *job, int size[2])
{
  static const double slacks[] = { 1, 1.05, 1.15 };
  const int old[2] = { size[0], size[1] };
  int widest = old[0];
  double in_proportion = MIN (sqrt (sum_areas (job, &widest) * old[0] / old[1]), TB_IMAGE_MAX_SIDE / 2.0);
  gint64 least_area = G_MAXINT64;
  int best = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (slacks); i++)
    {
      int width = round_up (MAX (widest, (int) (in_proportion * slacks[i])), job->unit);
      gint64 area = pack_grown (job, width, old, size);

      if (area < least_area)
        {
          least_area = area;
          best = width;
        }
    }
  pack_grown (job, best, old, size);
}

/* Where aligned places do not fit, any will do. */
static gboolean
fit_somehow (const Job *job, int size[2])
{
  Job unaligned = { job->boxes, job->count, job->gutter, 1 };

  return fit (job, size) || (job->unit > 1 && fit (&unaligned, size));
}

static void
find_page (const Job *job, const TbPageRules *rules, int size[2])
{
  int largest[2] = { rules->max_side, rules->max_side };

  for (int axis = 0; axis < 2; axis++)
    size[axis] = MIN (tb_page_rules_round (rules, size[axis]), rules->max_side);
  if (fit_somehow (job, size))
    return;

  gboolean has_powers = size[0] == round_up_to_power (size[0]) && size[1] == round_up_to_power (size[1]);
  (has_powers ? grow_by_powers : grow) (job, size);
  if (MAX (size[0], size[1]) > rules->max_side && fit_somehow (job, largest))
    memcpy (size, largest, sizeof largest);
}

int
tb_page_rules_round (const TbPageRules *rules, int side)
{
  return rules->has_powers ? round_up_to_power (side) : side;
}

TbPacking *
tb_packing_new (const GArray *frames, const int *shapes, const int size[2], const TbPageRules *rules)
{
  int gutter = rules->gutter;
  TbPacking *packing = g_malloc (sizeof *packing + frames->len * sizeof (TbRectangle));
  g_autofree Box *boxes = g_new0 (Box, frames->len);

  /* Frames start on multiples of the gutter's power of two, where its levels line up with them. */
  Job job = { boxes, 0, gutter, MAX (gutter & -gutter, 1) };

  for (guint i = 0; i < frames->len; i++)
    boxes[i] = (Box){ g_array_index (frames, TbRectangle, i), .shape = shapes ? shapes[i] : 0 };
  qsort (boxes, frames->len, sizeof (Box), compare_boxes);
  for (guint i = 0; i < frames->len; i++)
    if (i == 0 || compare_boxes (&boxes[job.count - 1], &boxes[i]) != 0)
      boxes[job.count++] = boxes[i];

  memcpy (packing->size, size, sizeof packing->size);
  find_page (&job, rules, packing->size);

  qsort (boxes, job.count, sizeof (Box), compare_boxes);
  for (guint i = 0; i < frames->len; i++)
    {
      Box wanted = { g_array_index (frames, TbRectangle, i), .shape = shapes ? shapes[i] : 0 };
      const Box *box = bsearch (&wanted, boxes, job.count, sizeof (Box), compare_boxes);

      packing->frames[i] =
          (TbRectangle){ box->place.x + gutter, box->place.y + gutter, box->frame.width, box->frame.height };
    }
  return packing;
}
