#include "app/views/tb-contact-page.h"

#include <math.h>

#include "app/tb-compat.h"
#include "app/views/tb-canvas.h"
#include "app/widgets/tb-paint.h"

#define PADDING 6

static int
get_label_height (GtkWidget *widget)
{
  return 2 * tb_paint_get_line_height (widget) + 2;
}

void
tb_contact_page_init (TbContactPage *page, GtkWidget *widget, int count, double aspect, int channel)
{
  *page = (TbContactPage){ widget, gtk_widget_get_width (widget), gtk_widget_get_height (widget),
                           .channel = channel };
  page->columns = tb_contact_sheet_count_columns (count, aspect, page->width, page->height,
                                                  get_label_height (widget) + PADDING);
  page->rows = (count + page->columns - 1) / page->columns;
}

void
tb_contact_page_get_room (const TbContactPage *page, int size[2])
{
  int width = page->width / page->columns - 2 * PADDING;
  int height = page->height / page->rows - get_label_height (page->widget) - PADDING - 2;

  size[0] = MAX ((int) (width * tb_compat_get_scale (page->widget)), 1);
  size[1] = MAX ((int) (height * tb_compat_get_scale (page->widget)), 1);
}

TbPoint
tb_contact_page_get_picture_size (const TbContactPage *page, const TbImage *picture)
{
  double unit = tb_compat_get_scale (page->widget);
  int room[2];

  tb_contact_page_get_room (page, room);
  if (!picture)
    return (TbPoint){ room[0] / unit, room[1] / unit };

  /* Whole pixels, or less than one while a sheet for a smaller window is on its way. */
  double scale = MIN ((double) room[0] / picture->width, (double) room[1] / picture->height);
  if (scale >= 1 && !page->fills)
    scale = floor (scale);
  return (TbPoint){ round (picture->width * scale) / unit, round (picture->height * scale) / unit };
}

/* Enlarged by the next whole factor and then brought down to size, so that all its pixels look alike. */
static void
paint_evenly (const TbContactPage *page, cairo_t *cr, const TbImage *picture, TbPoint at, TbPoint size)
{
  double factor = ceil (size.x * tb_compat_get_scale (page->widget) / picture->width);
  TbPoint whole = { picture->width * factor, picture->height * factor };
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) whole.x, (int) whole.y);
  cairo_t *enlarged = cairo_create (surface);

  tb_canvas_paint (enlarged, picture, page->channel, (TbPoint){ 0, 0 }, whole);
  cairo_destroy (enlarged);

  cairo_save (cr);
  cairo_translate (cr, at.x, at.y);
  cairo_scale (cr, size.x / whole.x, size.y / whole.y);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
}

/* Centred in `width`, and ended with an ellipsis if it is wider. */
static void
draw_label (const TbContactPage *page, cairo_t *cr, double width, double y, const char *text)
{
  g_autofree char *shown = g_strdup (text);
  const char *end = text + strlen (text);

  cairo_save (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0);
  while (end > text && tb_paint_text (cr, page->widget, 0, 0, 0, "%s", shown) > width - 4)
    {
      end = g_utf8_prev_char (end);
      g_free (shown);
      shown = g_strdup_printf ("%.*s…", (int) (end - text), text);
    }
  cairo_restore (cr);
  tb_paint_text (cr, page->widget, width / 2, y, 0.5, "%s", shown);
}

static void
draw_cell (const TbContactPage *page, cairo_t *cr, const TbContactCell *cell, double width,
           gboolean is_current)
{
  double line = tb_paint_get_line_height (page->widget);
  TbPoint room = tb_contact_page_get_picture_size (page, NULL);
  TbPoint size = tb_contact_page_get_picture_size (page, cell->picture);
  TbPoint at = { floor ((width - size.x) / 2), PADDING + floor ((room.y - size.y) / 2) };

  cairo_rectangle (cr, at.x - 1, at.y - 1, size.x + 2, size.y + 2);
  cairo_set_source_rgb (cr, 0.25, 0.25, 0.28);
  cairo_fill (cr);
  if (cell->picture && page->fills && size.x > 0 && size.y > 0)
    paint_evenly (page, cr, cell->picture, at, size);
  else if (cell->picture && !page->fills)
    tb_canvas_paint (cr, cell->picture, page->channel, at, size);

  if (is_current)
    {
      cairo_rectangle (cr, at.x - 2, at.y - 2, size.x + 4, size.y + 4);
      cairo_set_line_width (cr, 2);
      tb_paint_set_color (cr, TB_PAINT_MARK);
      cairo_stroke (cr);
    }
  else
    cairo_set_source_rgb (cr, 1, 1, 1);

  double y = at.y + size.y + 3 + line / 2;
  g_autofree char *label = g_strconcat (is_current ? "✓ " : "", cell->label, NULL);
  draw_label (page, cr, width, y, label);
  cairo_set_source_rgba (cr, 1, 1, 1, 0.7);
  draw_label (page, cr, width, y + line, cell->note ? cell->note : "");
}

void
tb_contact_page_draw (const TbContactPage *page, cairo_t *cr, const TbContactSheet *sheet, int current)
{
  double width = (double) page->width / page->columns;
  double height = (double) page->height / page->rows;

  for (int i = 0; i < sheet->n_cells; i++)
    {
      int row = i / page->columns;

      cairo_save (cr);
      cairo_translate (cr, round (i % page->columns * width), round (row * height));
      cairo_rectangle (cr, 0, 0, width, height);
      cairo_clip (cr);
      draw_cell (page, cr, &sheet->cells[i], width, i == current);
      cairo_restore (cr);
    }
}

TbImage *
tb_contact_page_new_image (const TbContactPage *page, const TbContactSheet *sheet, const char *heading)
{
  double unit = tb_compat_get_scale (page->widget);
  int top = 2 * tb_paint_get_line_height (page->widget);
  TbImage *image = tb_image_new ((int) ceil (page->width * unit), (int) ceil ((top + page->height) * unit));
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, image->width, image->height);
  cairo_t *cr = cairo_create (surface);

  cairo_scale (cr, unit, unit);
  cairo_set_source_rgb (cr, 0.09, 0.09, 0.105);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  tb_paint_text (cr, page->widget, PADDING, top / 2.0, 0, "%s", heading);
  cairo_translate (cr, 0, top);
  tb_contact_page_draw (page, cr, sheet, -1);
  cairo_destroy (cr);

  cairo_surface_flush (surface);
  for (int y = 0; y < image->height; y++)
    {
      const guint32 *row = (const guint32 *) (cairo_image_surface_get_data (surface)
                                              + (gssize) y * cairo_image_surface_get_stride (surface));

      for (int x = 0; x < image->width; x++)
        tb_image_get_row (image, y)[x] =
            TB_RGBA (row[x] >> 16 & 0xff, row[x] >> 8 & 0xff, row[x] & 0xff, 255);
    }
  cairo_surface_destroy (surface);
  return image;
}
