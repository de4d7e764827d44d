#include "app/widgets/tb-paint.h"

#define TEXT_SCALE 0.8

GdkRGBA
tb_paint_to_gdk (TbRgba color)
{
  return (GdkRGBA){ (float) tb_rgba_channel (color, 0) / 255, (float) tb_rgba_channel (color, 1) / 255,
                    (float) tb_rgba_channel (color, 2) / 255, (float) tb_rgba_channel (color, 3) / 255 };
}

void
tb_paint_set_color (cairo_t *cr, TbRgba color)
{
  GdkRGBA rgba = tb_paint_to_gdk (color);

  gdk_cairo_set_source_rgba (cr, &rgba);
}

void
tb_paint_set_foreground (cairo_t *cr, GtkWidget *widget, double alpha)
{
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  color.alpha *= (float) alpha;
  gdk_cairo_set_source_rgba (cr, &color);
}

TbRgba
tb_paint_get_ink (TbRgba background)
{
  int luma = 3 * tb_rgba_channel (background, 0) + 6 * tb_rgba_channel (background, 1)
             + tb_rgba_channel (background, 2);

  return luma > 1300 ? TB_RGBA (0, 0, 0, 255) : TB_RGBA (255, 255, 255, 255);
}

int
tb_paint_get_line_height (GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  int height = 0;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return (int) (height * TEXT_SCALE) + 2;
}

double
tb_paint_text (cairo_t *cr, GtkWidget *widget, double x, double y, double align, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width = 0;
  int height = 0;

  pango_attr_list_insert (attributes, pango_attr_scale_new (TEXT_SCALE));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, &height);
  cairo_move_to (cr, (int) (x - align * width), (int) (y - height / 2.0 + 0.5));
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  return width;
}

void
tb_paint_stroke_bold (cairo_t *cr, TbRgba color, double width)
{
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, width + 2);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.7);
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, width);
  tb_paint_set_color (cr, color);
  cairo_stroke (cr);
}

void
tb_paint_rounded_rectangle (cairo_t *cr, double x, double y, double width, double height, double radius)
{
  cairo_new_sub_path (cr);
  for (int corner = 0; corner < 4; corner++)
    cairo_arc (cr, corner == 0 || corner == 3 ? x + width - radius : x + radius,
               corner < 2 ? y + height - radius : y + radius, radius, corner * G_PI_2, (corner + 1) * G_PI_2);
  cairo_close_path (cr);
}

void
tb_paint_append_swatch (GString *markup, TbRgba color)
{
  g_string_append_printf (markup, "<span background='#%06x' bgalpha='100%%'>\u2003</span>",
                          GUINT32_TO_BE (color) >> 8);
}
