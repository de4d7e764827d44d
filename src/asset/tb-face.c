#include "asset/tb-face.h"

#include <math.h>

#define N_PROBES 8

void
tb_flips_apply (TbFlips flips, double width, double height, double point[2])
{
  gboolean swaps = (flips & TB_FLIP_DIAGONAL) != 0;
  double x = point[swaps];
  double y = point[!swaps];

  point[0] = flips & TB_FLIP_ACROSS ? (swaps ? height : width) - x : x;
  point[1] = flips & TB_FLIP_DOWN ? (swaps ? width : height) - y : y;
}

/* Sets the boxes' x and y: in rows, in the order given, to fill about a square. Positions past the limit of
 * any image stop growing. */
static void
shelve (TbRectangle *const *boxes, guint count, int size[2])
{
  double area = 0;
  int width = 0;
  int x = 0;
  int y = 0;

  for (guint i = 0; i < count; i++)
    {
      area += (double) boxes[i]->width * boxes[i]->height;
      width = MAX (width, boxes[i]->width);
    }
  width = MAX (width, (int) ceil (1.1 * sqrt (area)));

  size[0] = size[1] = 0;
  for (guint i = 0; i < count; i++)
    {
      if (x + boxes[i]->width > width)
        {
          x = 0;
          y = MIN (size[1], G_MAXINT / 2);
        }
      boxes[i]->x = x;
      boxes[i]->y = y;
      x += boxes[i]->width;
      size[0] = MAX (size[0], x);
      size[1] = MAX (size[1], y + boxes[i]->height);
    }
}

/* The tallest first, and equal rectangles together. */
static int
compare_boxes (gconstpointer first, gconstpointer second)
{
  const TbRectangle *a = *(TbRectangle *const *) first;
  const TbRectangle *b = *(TbRectangle *const *) second;

  if (a->height != b->height)
    return b->height - a->height;
  if (a->width != b->width)
    return b->width - a->width;
  return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static GPtrArray *
new_order (TbRectangle *boxes, guint count)
{
  GPtrArray *order = g_ptr_array_sized_new (count);

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (order, &boxes[i]);
  g_ptr_array_sort (order, compare_boxes);
  return order;
}

void
tb_faces_lay_out (GArray *faces, TbRectangle *boxes, double extent[2])
{
  g_autoptr (GPtrArray) order = new_order (boxes, faces->len);
  int size[2];

  shelve ((TbRectangle **) order->pdata, order->len, size);
  for (guint i = 0; i < order->len; i++)
    {
      g_array_index (faces, TbFace, i).x += boxes[i].x;
      g_array_index (faces, TbFace, i).y += boxes[i].y;
    }
  extent[0] = size[0];
  extent[1] = size[1];
}

static gboolean
is_offset_twin (const TbFace *face, const TbFace *other)
{
  double across = fabs (face->x - other->x);
  double down = fabs (face->y - other->y);

  return face->width == other->width && face->height == other->height && MIN (across, down) > 0
         && across < face->width && down < face->height;
}

gboolean
tb_faces_interlock (const GArray *faces)
{
  for (guint i = 0; i < faces->len; i += faces->len / N_PROBES + 1)
    {
      int n_twins = 0;

      for (guint other = 0; other < faces->len; other++)
        n_twins += is_offset_twin (&g_array_index (faces, TbFace, i), &g_array_index (faces, TbFace, other));
      if (n_twins >= 2)
        return TRUE;
    }
  return FALSE;
}
