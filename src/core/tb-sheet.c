#include "core/tb-sheet.h"

#include <math.h>

TbSheet *
tb_sheet_new (void)
{
  TbSheet *sheet = g_new0 (TbSheet, 1);

  sheet->frames = g_array_new (FALSE, FALSE, sizeof (TbRectangle));
  sheet->names = g_ptr_array_new_with_free_func (g_free);
  sheet->placements = g_array_new (FALSE, FALSE, sizeof (TbPlacement));
  sheet->packings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_mutex_init (&sheet->mutex);
  return sheet;
}

void
tb_sheet_free (TbSheet *sheet)
{
  g_array_unref (sheet->frames);
  g_ptr_array_unref (sheet->names);
  g_array_unref (sheet->placements);
  g_hash_table_unref (sheet->packings);
  g_mutex_clear (&sheet->mutex);
  g_free (sheet);
}

int
tb_sheet_add_frame (TbSheet *sheet, TbRectangle frame, const char *name)
{
  g_array_append_val (sheet->frames, frame);
  g_ptr_array_add (sheet->names, g_strdelimit (g_utf8_make_valid (name, -1), "\r\n", ' '));
  return (int) sheet->frames->len - 1;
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
tb_sheet_lay_out (TbSheet *sheet, TbRectangle *boxes)
{
  g_autoptr (GPtrArray) order = new_order (boxes, sheet->placements->len);
  int size[2];

  shelve ((TbRectangle **) order->pdata, order->len, size);
  for (guint i = 0; i < order->len; i++)
    {
      g_array_index (sheet->placements, TbPlacement, i).x += boxes[i].x;
      g_array_index (sheet->placements, TbPlacement, i).y += boxes[i].y;
    }
  sheet->extent[0] = size[0];
  sheet->extent[1] = size[1];
}

const TbPacking *
tb_sheet_get_packing (TbSheet *sheet, const int size[2], int gutter)
{
  g_mutex_lock (&sheet->mutex);
  TbPacking *packing = g_hash_table_lookup (sheet->packings, GINT_TO_POINTER (gutter));
  if (!packing)
    {
      packing = tb_packing_new (sheet->frames, size, gutter);
      g_hash_table_insert (sheet->packings, GINT_TO_POINTER (gutter), packing);
    }
  g_mutex_unlock (&sheet->mutex);
  return packing;
}
