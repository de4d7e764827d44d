#include "app/details/tb-trace-diagram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/tb-paint.h"
#include "runtime/tb-level-map.h"

#define RADIUS 6
#define GAP 8
#define CAPTION_HEIGHT 18
#define WHITE TB_RGBA (255, 255, 255, 255)

/* A box that shows a piece of one level, as the wrap modes extend it. */
typedef struct
{
  double x, y, width, height;
  int level;
  TbPoint centre; /* u and v */
  double scale;   /* units to a texel */
} Piece;

int
tb_trace_diagram_get_height (TbStep step)
{
  return (const int[TB_N_STEPS]){ 104, 104, 40, 140 + CAPTION_HEIGHT, 22 }[step];
}

static int
get_base_level (const TbDiagram *diagram)
{
  return tb_draw_list_get_scene (diagram->list, diagram->trace->patch->material)->sampler.base_level;
}

static TbPoint
locate (const Piece *piece, double u, double v)
{
  return (TbPoint){ piece->x + piece->width / 2 + (u - piece->centre.x) * piece->scale,
                    piece->y + piece->height / 2 - (v - piece->centre.y) * piece->scale };
}

static TbRgba
over_checker (TbRgba color, int x, int y)
{
  int alpha = tb_rgba_channel (color, 3);
  int behind = (x ^ y) & 4 ? 0x70 : 0x98;
  TbRgba shown = TB_RGBA (0, 0, 0, 255);

  for (int c = 0; c < 3; c++)
    shown |= (TbRgba) ((tb_rgba_channel (color, c) * alpha + behind * (255 - alpha)) / 255) << 8 * c;
  return shown;
}

/* Clips to the piece and paints its texels. The caller restores the clip. */
static void
begin_piece (const TbDiagram *diagram, const Piece *piece)
{
  cairo_t *cr = diagram->cr;
  int width = (int) ceil (piece->width);
  int height = (int) ceil (piece->height);
  g_autofree double *is = g_new (double, width);
  g_autofree double *js = g_new (double, height);

  for (int x = 0; x < width; x++)
    is[x] = floor (piece->centre.x + (x + 0.5 - piece->width / 2) / piece->scale);
  for (int y = 0; y < height; y++)
    js[y] = floor (piece->centre.y - (y + 0.5 - piece->height / 2) / piece->scale);

  g_autoptr (TbImage) texels =
      tb_trace_read_texels (diagram->trace, diagram->list, piece->level, is, width, js, height);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  for (int y = 0; y < height; y++)
    {
      guint32 *row = (guint32 *) (cairo_image_surface_get_data (surface)
                                  + (gssize) y * cairo_image_surface_get_stride (surface));

      for (int x = 0; x < width; x++)
        row[x] = GUINT32_TO_BE (over_checker (tb_image_get_row (texels, y)[x], x, y)) >> 8;
    }
  cairo_surface_mark_dirty (surface);

  cairo_save (cr);
  tb_paint_rounded_rectangle (cr, piece->x, piece->y, piece->width, piece->height, RADIUS);
  cairo_clip (cr);
  cairo_set_source_surface (cr, surface, piece->x, piece->y);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_surface_destroy (surface);
}

static void
trace_box (cairo_t *cr, const Piece *piece, double u0, double v0, double u1, double v1)
{
  TbPoint from = locate (piece, u0, v1);
  TbPoint to = locate (piece, u1, v0);

  /* Cairo's coordinates are fixed-point, and a texture's far side can be a long way off. */
  from = (TbPoint){ CLAMP (from.x, -1e4, 1e4), CLAMP (from.y, -1e4, 1e4) };
  to = (TbPoint){ CLAMP (to.x, -1e4, 1e4), CLAMP (to.y, -1e4, 1e4) };
  cairo_rectangle (cr, round (from.x), round (from.y), round (to.x) - round (from.x),
                   round (to.y) - round (from.y));
}

/* Dims what lies outside the texture itself, and marks its edge. */
static void
mark_texture (const TbDiagram *diagram, const Piece *piece, double dimming)
{
  const TbImage *level = diagram->trace->texture->levels[piece->level];
  cairo_t *cr = diagram->cr;

  cairo_rectangle (cr, -2e4, -2e4, 4e4, 4e4);
  trace_box (cr, piece, 0, 0, level->width, level->height);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_source_rgba (cr, 0, 0, 0, dimming);
  cairo_fill (cr);

  trace_box (cr, piece, 0, 0, level->width, level->height);
  cairo_set_dash (cr, (double[]){ 4, 3 }, 2, 0);
  tb_paint_stroke_bold (cr, WHITE, 1);
  cairo_set_dash (cr, NULL, 0, 0);
}

static void
mark_sample (cairo_t *cr, TbPoint at, double radius)
{
  cairo_new_path (cr);
  cairo_arc (cr, at.x, at.y, radius, 0, 2 * G_PI);
  tb_paint_set_color (cr, TB_PAINT_MARK);
  cairo_fill_preserve (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.85);
  cairo_set_line_width (cr, 1.2);
  cairo_stroke (cr);
}

/* The first level at which `texels` of level 0 are no more than about one to a unit across `units`. */
static int
choose_level (const TbTrace *trace, int first, double texels, double units)
{
  return CLAMP (first + (int) MIN (log2 (MAX (texels / units, 1)), TB_MAX_LEVELS),
                MAX (first, trace->patch->first_level), trace->texture->n_levels - 1);
}

static void
draw_coordinates (const TbDiagram *diagram)
{
  const TbTrace *trace = diagram->trace;
  const TbImage *top = trace->texture->levels[0];
  double low[2];
  double high[2];

  /* The texture and the sample, or the sample's own repeat once they are far apart. */
  for (int axis = 0; axis < 2; axis++)
    {
      double first = fabs (trace->st[axis]) < 3 ? 0 : floor (trace->st[axis]);

      low[axis] = MIN (first, trace->st[axis]) - 0.1;
      high[axis] = MAX (first + 1, trace->st[axis]) + 0.1;
    }

  double scale = MIN (diagram->width / ((high[0] - low[0]) * top->width),
                      diagram->height / ((high[1] - low[1]) * top->height));
  int index = choose_level (trace, 0, 1, scale);
  const TbImage *level = trace->texture->levels[index];
  Piece piece = { 0,
                  0,
                  diagram->width,
                  diagram->height,
                  index,
                  { (low[0] + high[0]) / 2 * level->width, (low[1] + high[1]) / 2 * level->height },
                  MIN (diagram->width / ((high[0] - low[0]) * level->width),
                       diagram->height / ((high[1] - low[1]) * level->height)) };

  begin_piece (diagram, &piece);
  mark_texture (diagram, &piece, 0.45);
  mark_sample (diagram->cr, locate (&piece, trace->st[0] * level->width, trace->st[1] * level->height), 4);
  cairo_restore (diagram->cr);
}

static void
draw_grid (cairo_t *cr, const Piece *piece)
{
  TbPoint corner = locate (piece, floor (piece->centre.x), floor (piece->centre.y));
  int reach = (int) (MAX (piece->width, piece->height) / piece->scale / 2) + 2;

  for (int i = -reach; piece->scale >= 6 && i <= reach; i++)
    {
      cairo_rectangle (cr, round (corner.x + i * piece->scale), piece->y, 1, piece->height);
      cairo_rectangle (cr, piece->x, round (corner.y + i * piece->scale), piece->width, 1);
    }
  cairo_set_source_rgba (cr, 0, 0, 0, 0.2);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_WINDING);
  cairo_fill (cr);
}

static void
draw_footprint (const TbDiagram *diagram)
{
  const TbTrace *trace = diagram->trace;
  const double (*d)[2] = trace->d;
  const TbImage *base = trace->texture->levels[get_base_level (diagram)];
  cairo_t *cr = diagram->cr;
  double across = MAX (1.4 * (fabs (d[0][0]) + fabs (d[1][0])), 4);
  double up = MAX (1.4 * (fabs (d[0][1]) + fabs (d[1][1])), 3);
  double scale = MIN (diagram->width / across, diagram->height / up);
  int index = choose_level (trace, get_base_level (diagram), 1, scale);
  const TbImage *level = trace->texture->levels[index];
  Piece piece = { 0,
                  0,
                  diagram->width,
                  diagram->height,
                  index,
                  { trace->st[0] * level->width, trace->st[1] * level->height },
                  scale * base->width / level->width };
  TbPoint centre = locate (&piece, piece.centre.x, piece.centre.y);

  begin_piece (diagram, &piece);
  draw_grid (cr, &piece);
  mark_texture (diagram, &piece, 0.2);
  for (int corner = 0; corner < 4; corner++)
    {
      double x = corner == 1 || corner == 2 ? 0.5 : -0.5;
      double y = corner >= 2 ? 0.5 : -0.5;

      cairo_line_to (cr, centre.x + (x * d[0][0] + y * d[1][0]) * scale,
                     centre.y - (x * d[0][1] + y * d[1][1]) * scale);
    }
  cairo_close_path (cr);
  cairo_set_source_rgba (cr, 1, 1, 1, 0.15);
  cairo_fill_preserve (cr);
  tb_paint_stroke_bold (cr, TB_PAINT_MARK, 2);
  mark_sample (cr, centre, 2.5);
  cairo_restore (cr);
}

static void
draw_levels (const TbDiagram *diagram)
{
  const TbTrace *trace = diagram->trace;
  cairo_t *cr = diagram->cr;
  int n_levels = trace->texture->n_levels;
  double step = (double) diagram->width / n_levels;
  double place = 0;

  for (int level = 0; level < n_levels; level++)
    {
      gboolean is_read = level == trace->levels[0] || level == trace->levels[trace->n_levels - 1];
      TbRgba color = tb_level_map_get_color ((float) level);

      tb_paint_rounded_rectangle (cr, round (level * step), 14,
                                  round ((level + 1) * step) - round (level * step) - 2, 24, 4);
      if (is_read)
        tb_paint_set_color (cr, color);
      else
        tb_paint_set_foreground (cr, diagram->widget, 0.08);
      cairo_fill (cr);

      if (is_read)
        tb_paint_set_color (cr, tb_paint_get_ink (color));
      else
        tb_paint_set_foreground (cr, diagram->widget, 0.55);
      tb_paint_text (cr, diagram->widget, (level + 0.5) * step - 1, 26, 0.5, "%d", level);
    }

  place = get_base_level (diagram) + trace->lambda;
  double x = CLAMP ((place + 0.5) * step - 1, 5, diagram->width - 5);
  tb_paint_set_foreground (cr, diagram->widget, 1);
  cairo_move_to (cr, x, 13);
  cairo_rel_line_to (cr, -5, -8);
  cairo_rel_line_to (cr, 10, 0);
  cairo_fill (cr);
  tb_paint_text (cr, diagram->widget, x + (x < diagram->width / 2.0 ? 8 : -8), 6, x >= diagram->width / 2.0,
                 "λ = %.2f", trace->lambda);
}

/* The weight of all the taps on one texel, or a negative number if `tap` is not the first of them. */
static double
sum_weights (const TbTrace *trace, const TbTap *tap)
{
  double weight = 0;

  for (const TbTap *other = trace->taps; other < trace->taps + trace->n_taps; other++)
    if (other->level == tap->level && other->unwrapped[0] == tap->unwrapped[0]
        && other->unwrapped[1] == tap->unwrapped[1])
      {
        if (other < tap)
          return -1;
        weight += other->weight;
      }
  return weight;
}

static void
draw_level_taps (const TbDiagram *diagram, Piece piece, const TbTap *first, const TbTap *end)
{
  cairo_t *cr = diagram->cr;
  TbPoint low = { MIN (first->unwrapped[0], end[-1].unwrapped[0]),
                  MIN (first->unwrapped[1], end[-1].unwrapped[1]) };
  TbPoint high = low;

  for (const TbTap *tap = first; tap < end; tap++)
    {
      low = (TbPoint){ MIN (low.x, tap->unwrapped[0]), MIN (low.y, tap->unwrapped[1]) };
      high = (TbPoint){ MAX (high.x, tap->unwrapped[0] + 1), MAX (high.y, tap->unwrapped[1] + 1) };
    }
  piece.centre = (TbPoint){ (low.x + high.x) / 2, (low.y + high.y) / 2 };
  piece.scale = MIN (piece.width / MAX (high.x - low.x + 1, 3), piece.height / MAX (high.y - low.y + 1, 3));

  begin_piece (diagram, &piece);
  draw_grid (cr, &piece);
  for (const TbTap *tap = first; tap < end; tap++)
    trace_box (cr, &piece, tap->unwrapped[0], tap->unwrapped[1], tap->unwrapped[0] + 1,
               tap->unwrapped[1] + 1);
  tb_paint_stroke_bold (cr, WHITE, 1);
  mark_texture (diagram, &piece, 0);

  for (const TbTap *tap = first; tap < end; tap++)
    {
      TbPoint at = locate (&piece, tap->unwrapped[0] + 0.5, tap->unwrapped[1] + 0.5);
      double weight = sum_weights (diagram->trace, tap);

      /* The sample lies between the texels' centres, so the weights keep to the outer side. */
      at.y += (tap->unwrapped[1] + 0.5 > tap->at[1] ? -0.27 : 0.27) * piece.scale;
      tb_paint_set_color (cr, tb_paint_get_ink (over_checker (tap->rgba, 0, 0)));
      if (weight >= 0 && piece.scale >= 26)
        tb_paint_text (cr, diagram->widget, at.x, at.y, 0.5, "%.0f%%", 100 * weight);
    }
  for (const TbTap *tap = first; tap < end; tap++)
    mark_sample (cr, locate (&piece, tap->at[0], tap->at[1]), diagram->trace->n_probes > 1 ? 2.5 : 4);
  cairo_restore (cr);
}

static void
draw_taps (const TbDiagram *diagram)
{
  const TbTrace *trace = diagram->trace;
  int each = trace->n_taps / trace->n_levels;
  double width = floor ((diagram->width - GAP * (trace->n_levels - 1.0)) / trace->n_levels);
  const TbTap *first = trace->taps;

  for (int i = 0; i < trace->n_levels; i++, first += each)
    {
      Piece piece = { i * (width + GAP), 0, width, diagram->height - CAPTION_HEIGHT, trace->levels[i] };
      const TbImage *level = trace->texture->levels[piece.level];

      draw_level_taps (diagram, piece, first, first + each);
      tb_paint_set_foreground (diagram->cr, diagram->widget, 0.7);
      tb_paint_text (diagram->cr, diagram->widget, piece.x + width / 2,
                     diagram->height - CAPTION_HEIGHT / 2.0 + 1, 0.5, _ ("Level %d, %d×%d"), piece.level,
                     level->width, level->height);
    }
}

/* The taps side by side, each as wide as its weight, and then what they make. */
static void
draw_sum (const TbDiagram *diagram)
{
  const TbTrace *trace = diagram->trace;
  cairo_t *cr = diagram->cr;
  double width = diagram->width - 64;
  double x = 0;

  cairo_save (cr);
  tb_paint_rounded_rectangle (cr, 0, 0, width, diagram->height, 4);
  cairo_clip (cr);
  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    {
      double share = round (x + tap->weight * width) - round (x);

      cairo_rectangle (cr, round (x), 0, share - (share > 3), diagram->height);
      tb_paint_set_color (cr, over_checker (tap->rgba, 0, 0));
      cairo_fill (cr);
      x += tap->weight * width;
    }
  cairo_restore (cr);

  tb_paint_set_foreground (cr, diagram->widget, 1);
  tb_paint_text (cr, diagram->widget, width + 12, diagram->height / 2.0, 0.5, "=");
  tb_paint_rounded_rectangle (cr, width + 24, 0, 40, diagram->height, 4);
  tb_paint_set_color (cr, over_checker (trace->pixel, 0, 0));
  cairo_fill (cr);
}

void
tb_trace_diagram_draw (const TbDiagram *diagram, TbStep step)
{
  static void (*const painters[TB_N_STEPS]) (const TbDiagram *diagram) = { draw_coordinates, draw_footprint,
                                                                           draw_levels, draw_taps, draw_sum };

  painters[step](diagram);
}
