#include "app/details/tb-pyramid-diagram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/tb-compat.h"
#include "app/views/tb-canvas.h"
#include "app/widgets/tb-paint.h"
#include "runtime/tb-level-map.h"
#include "text/tb-wording.h"

#define CHIP_COLOR TB_RGBA (12, 12, 16, 255)
#define MARGIN 10
#define GAP 2
#define BAR_HEIGHT 8
#define MIN_BAR_WIDTH 340

static cairo_surface_t *
new_surface (const TbImage *image, int channel)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, image->width, image->height);

  tb_canvas_draw_picture (surface, &(TbViewport){ { image->width, image->height }, { 0, 0 }, 1, 1 }, image,
                          channel, 0, image->width);
  return surface;
}

void
tb_pyramid_diagram_init (TbPyramidDiagram *diagram, const TbPyramid *pyramid, const TbScene *scene,
                         int channel)
{
  *diagram = (TbPyramidDiagram){ pyramid, new_surface (pyramid->image, channel), channel,
                                 scene->recipe.format, scene->recipe.tint_levels };
}

void
tb_pyramid_diagram_clear (TbPyramidDiagram *diagram)
{
  g_clear_pointer (&diagram->levels, cairo_surface_destroy);
  diagram->pyramid = NULL;
}

static TbRectangle
with_ring (const TbPyramid *pyramid, int level)
{
  TbRectangle box = pyramid->levels[level];
  int ring = pyramid->has_ring;

  return (TbRectangle){ box.x - ring, box.y - ring, box.width + 2 * ring, box.height + 2 * ring };
}

/* Clear texels show a flat grey, since a checker would be taken for texels. */
static void
fill_ground (cairo_t *cr, const graphene_rect_t *to)
{
  cairo_rectangle (cr, to->origin.x, to->origin.y, to->size.width, to->size.height);
  cairo_set_source_rgb (cr, 0.4, 0.4, 0.4);
  cairo_fill (cr);
}

/* A smaller level stands in for one that the pyramid leaves out, which is only ever reduced here. */
static void
paint_level (const TbPyramidDiagram *diagram, cairo_t *cr, int level, const graphene_rect_t *to, double unit)
{
  TbRectangle from = with_ring (diagram->pyramid, MAX (level, diagram->pyramid->first_level));
  cairo_surface_t *part =
      cairo_surface_create_for_rectangle (diagram->levels, from.x, from.y, from.width, from.height);

  fill_ground (cr, to);
  cairo_save (cr);
  cairo_translate (cr, to->origin.x, to->origin.y);
  cairo_scale (cr, to->size.width / (double) from.width, to->size.height / (double) from.height);
  cairo_set_source_surface (cr, part, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter (cairo_get_source (cr), to->size.width * unit > from.width - 0.5
                                                       ? CAIRO_FILTER_NEAREST
                                                       : CAIRO_FILTER_GOOD);
  cairo_rectangle (cr, 0, 0, from.width, from.height);
  cairo_fill (cr);
  cairo_restore (cr);
  cairo_surface_destroy (part);
}

/* With its top left at (x, y). */
static void
draw_chip (cairo_t *cr, GtkWidget *widget, const char *text, TbRgba color, double x, double y)
{
  double line = tb_paint_get_line_height (widget);

  /* Clear ink first, because the plate under the text has to know its width. */
  tb_paint_set_color (cr, 0);
  double width = tb_paint_text (cr, widget, 0, 0, 0, "%s", text) + 8;

  tb_paint_rounded_rectangle (cr, x, y, width, line, 3);
  tb_paint_set_color (cr, color);
  cairo_fill (cr);
  tb_paint_set_color (cr, tb_paint_get_ink (color));
  tb_paint_text (cr, widget, x + 4, y + line / 2, 0, "%s", text);
}

static void
draw_number (const TbPyramidDiagram *diagram, cairo_t *cr, GtkWidget *widget, int level, double x, double y)
{
  g_autofree char *text = g_strdup_printf ("%d", level);

  draw_chip (cr, widget, text, diagram->is_tinted ? tb_level_map_get_color ((float) level) : CHIP_COLOR, x,
             y);
}

static graphene_rect_t
make_box (double x, double y, double width, double height)
{
  return GRAPHENE_RECT_INIT ((float) round (x), (float) round (y), (float) MAX (round (width), 1),
                             (float) MAX (round (height), 1));
}

/* Level 0 with the rest beside it, each below the one before. A wide one has them in a row below it if that
 * draws it larger. */
static void
arrange (const TbPyramid *pyramid, graphene_rect_t room, double gap, graphene_rect_t boxes[TB_MAX_LEVELS])
{
  const double size[2] = { room.size.width, room.size.height };
  TbRectangle top = with_ring (pyramid, 0);
  TbRectangle second = pyramid->n_levels > 1 ? with_ring (pyramid, 1) : (TbRectangle){ 0 };
  double first[2] = { top.width, top.height };
  double beside[2] = { top.width + second.width, top.height + second.height };
  double run[2] = { 0, 0 };
  double scales[2];

  for (int level = 1; level < pyramid->n_levels; level++)
    {
      run[0] += with_ring (pyramid, level).width;
      run[1] += with_ring (pyramid, level).height;
    }

  /* The rest lie beside level 0 along `axis`, and follow each other along the other. */
  double gaps = gap * MAX (pyramid->n_levels - 2, 0);
  for (int axis = 0; axis < 2; axis++)
    scales[axis] = MIN (MIN ((size[axis] - gap) / beside[axis], size[!axis] / first[!axis]),
                        (size[!axis] - gaps) / MAX (run[!axis], 1));

  int axis = scales[1] > scales[0];
  double scale = scales[axis] > 2 ? floor (scales[axis]) : MAX (scales[axis], 0);
  double at[2] = { room.origin.x, room.origin.y };

  at[axis] += (size[axis] - beside[axis] * scale - gap) / 2;
  at[!axis] += (size[!axis] - MAX (first[!axis] * scale, run[!axis] * scale + gaps)) / 2;
  for (int level = 0; level < pyramid->n_levels; level++)
    {
      TbRectangle texels = with_ring (pyramid, level);
      int along = level == 0 ? axis : !axis;

      boxes[level] = make_box (at[0], at[1], texels.width * scale, texels.height * scale);
      at[along] += (along ? texels.height : texels.width) * scale + gap;
    }
}

static void
arrange_in_widget (const TbPyramid *pyramid, GtkWidget *widget, graphene_rect_t boxes[TB_MAX_LEVELS])
{
  int below = BAR_HEIGHT + tb_paint_get_line_height (widget) + MARGIN;

  arrange (pyramid,
           make_box (MARGIN, MARGIN, gtk_widget_get_width (widget) - 2 * MARGIN,
                     gtk_widget_get_height (widget) - 2 * MARGIN - below),
           GAP, boxes);
}

static void
draw_memory (const TbPyramidDiagram *diagram, cairo_t *cr, GtkWidget *widget, double width, double top)
{
  const TbPyramid *pyramid = diagram->pyramid;
  gint64 first = tb_pyramid_count_bytes (pyramid, 0, 0, diagram->format);
  gint64 rest = tb_pyramid_count_bytes (pyramid, 1, pyramid->n_levels - 1, diagram->format);
  g_autofree char *first_size = g_format_size (first);
  g_autofree char *rest_size = g_format_size (rest);
  g_autofree char *share = tb_wording_dup_share (rest, first);
  double left = round ((gtk_widget_get_width (widget) - width) / 2);
  double y = top + BAR_HEIGHT + 2 + tb_paint_get_line_height (widget) / 2.0;
  double x = left;

  for (int level = 0; level < pyramid->n_levels; level++)
    {
      double length = width * (double) tb_pyramid_count_bytes (pyramid, level, level, diagram->format)
                      / (double) (first + rest);

      tb_paint_set_color (cr, diagram->is_tinted || level == 0 ? tb_level_map_get_color ((float) level)
                                                               : TB_PAINT_MARK);
      cairo_rectangle (cr, round (x), top, MAX (round (x + length) - round (x) - 1, 1), BAR_HEIGHT);
      cairo_fill (cr);
      x += length;
    }

  cairo_set_source_rgb (cr, 1, 1, 1);
  tb_paint_text (cr, widget, left, y, 0, _ ("Level 0: %s"), first_size);
  if (!diagram->is_tinted)
    tb_paint_set_color (cr, TB_PAINT_MARK);
  if (rest > 0)
    tb_paint_text (cr, widget, left + width, y, 1, _ ("All the others: %s (+%s)"), rest_size, share);
}

void
tb_pyramid_diagram_draw_all (const TbPyramidDiagram *diagram, cairo_t *cr, GtkWidget *widget)
{
  graphene_rect_t boxes[TB_MAX_LEVELS] = { 0 };
  int line = tb_paint_get_line_height (widget);

  arrange_in_widget (diagram->pyramid, widget, boxes);

  graphene_rect_t bounds = boxes[0];
  for (int level = 0; level < diagram->pyramid->n_levels; level++)
    {
      const graphene_rect_t *box = &boxes[level];

      paint_level (diagram, cr, level, box, tb_compat_get_scale (widget));
      if (MIN (box->size.width, box->size.height) >= 1.7 * line)
        draw_number (diagram, cr, widget, level, box->origin.x + 3, box->origin.y + 3);
      graphene_rect_union (&bounds, box, &bounds);
    }

  double width = MIN (MAX (bounds.size.width, MIN_BAR_WIDTH), gtk_widget_get_width (widget) - 2.0 * MARGIN);
  draw_memory (diagram, cr, widget, width, bounds.origin.y + bounds.size.height + MARGIN);
}

int
tb_pyramid_diagram_find_level (const TbPyramidDiagram *diagram, GtkWidget *widget, TbPoint point)
{
  graphene_rect_t boxes[TB_MAX_LEVELS];

  arrange_in_widget (diagram->pyramid, widget, boxes);
  for (int level = 0; level < diagram->pyramid->n_levels; level++)
    if (graphene_rect_contains_point (graphene_rect_inset (&boxes[level], -GAP / 2.0F, -GAP / 2.0F),
                                      &GRAPHENE_POINT_INIT ((float) point.x, (float) point.y)))
      return level;
  return -1;
}

void
tb_pyramid_diagram_draw_thumbnail (const TbPyramidDiagram *diagram, cairo_t *cr, GtkWidget *widget, int level)
{
  const TbPyramid *pyramid = diagram->pyramid;
  double width = gtk_widget_get_width (widget);
  double height = gtk_widget_get_height (widget);
  graphene_rect_t boxes[TB_MAX_LEVELS];

  if (level < 0)
    {
      arrange (pyramid, make_box (0, 0, width, height), 0, boxes);
      for (int i = 0; i < pyramid->n_levels; i++)
        paint_level (diagram, cr, i, &boxes[i], 1);
      return;
    }

  TbRectangle top = with_ring (pyramid, 0);
  double scale = MIN (width / top.width, height / top.height);
  graphene_rect_t box = make_box ((width - top.width * scale) / 2, (height - top.height * scale) / 2,
                                  top.width * scale, top.height * scale);

  paint_level (diagram, cr, level, &box, tb_compat_get_scale (widget));
  draw_number (diagram, cr, widget, level, MAX (box.origin.x - 4, 0), 0);
}

double
tb_pyramid_diagram_fit (const TbPyramidDiagram *diagram, GtkWidget *widget, int level)
{
  TbRectangle texels = with_ring (diagram->pyramid, level);
  double scale = tb_compat_get_scale (widget)
                 * MIN (MAX (gtk_widget_get_width (widget) - 2.0 * GAP, 1) / texels.width,
                        MAX (gtk_widget_get_height (widget) - 2.0 * GAP, 1) / texels.height);

  return scale >= 1 ? floor (scale) : scale;
}

TbRectangle
tb_pyramid_diagram_get_texels (const TbPyramidDiagram *diagram, int level)
{
  const TbImage *middle = diagram->pyramid->middles[level];

  return middle ? (TbRectangle){ 0, 0, middle->width, middle->height } : with_ring (diagram->pyramid, level);
}

static char *
dup_scale (const TbPyramid *pyramid, int level, double scale)
{
  const TbImage *middle = pyramid->middles[level];

  if (scale < 1)
    return g_strdup_printf (_ ("Level %d, reduced to %.0f%%"), level, 100 * scale);
  if (middle)
    return g_strdup_printf (_ ("Level %d, its middle %d×%d"), level, middle->width, middle->height);
  if (scale > 1)
    return g_strdup_printf (_ ("Level %d, enlarged %.0f times"), level, scale);
  return g_strdup_printf (_ ("Level %d, at its own size"), level);
}

void
tb_pyramid_diagram_draw_level (const TbPyramidDiagram *diagram, cairo_t *cr, GtkWidget *widget, int level,
                               double scale)
{
  const TbImage *middle = scale >= 1 ? diagram->pyramid->middles[level] : NULL;
  TbRectangle texels =
      middle ? tb_pyramid_diagram_get_texels (diagram, level) : with_ring (diagram->pyramid, level);
  double unit = tb_compat_get_scale (widget);
  TbPoint size = { texels.width * scale, texels.height * scale };
  graphene_rect_t box = make_box ((gtk_widget_get_width (widget) * unit - size.x) / 2,
                                  (gtk_widget_get_height (widget) * unit - size.y) / 2, size.x, size.y);

  /* In device pixels, so that all texels are of one size. */
  cairo_save (cr);
  cairo_scale (cr, 1 / unit, 1 / unit);
  if (middle)
    {
      fill_ground (cr, &box);
      tb_canvas_paint (cr, middle, diagram->channel, (TbPoint){ box.origin.x, box.origin.y }, size);
    }
  else
    paint_level (diagram, cr, level, &box, 1);
  cairo_restore (cr);

  g_autofree char *caption = dup_scale (diagram->pyramid, level, scale);
  draw_chip (cr, widget, caption, CHIP_COLOR, MARGIN, MARGIN);
}
