#include "app/views/tb-canvas.h"

#include <math.h>

#include "app/widgets/tb-paint.h"

/* In GTK's units: the least pixel that holds four lines of digits, and the least quad worth outlining. */
#define MIN_SIZE_FOR_VALUES 46
#define MIN_SIZE_FOR_OUTLINE 5

TbViewport
tb_viewport_make (int width, int height, const TbResult *result, const TbDisplayOptions *display)
{
  const int *frame = result->list->scene.size;
  TbViewport viewport = { .size = { width, height }, .enlarge = MAX (display->loupe, 1), .reduce = 1 };

  if (!result->request.document.is_size_fixed)
    viewport.enlarge *= display->pixel_size;
  else if (display->loupe == 0)
    {
      viewport.enlarge = MAX (MIN (width / frame[0], height / frame[1]), 1);
      viewport.reduce = MAX ((frame[0] - 1) / width, (frame[1] - 1) / height) + 1;
    }

  for (int axis = 0; axis < 2; axis++)
    {
      int shown = frame[axis] * viewport.enlarge / viewport.reduce;
      int spare = viewport.size[axis] - shown;
      int centred =
          (int) lround (viewport.size[axis] / 2.0 - (axis ? display->focus.y : display->focus.x) * shown);

      viewport.origin[axis] = spare >= 0 ? spare / 2 : CLAMP (centred, spare, 0);
    }
  return viewport;
}

double
tb_viewport_get_scale (const TbViewport *viewport)
{
  return (double) viewport->enlarge / viewport->reduce;
}

gboolean
tb_viewport_shows_all (const TbViewport *viewport, const TbResult *result)
{
  const int *frame = result->list->scene.size;

  return frame[0] * viewport->enlarge / viewport->reduce <= viewport->size[0]
         && frame[1] * viewport->enlarge / viewport->reduce <= viewport->size[1];
}

/* To cairo's premultiplied ARGB. */
static inline guint32
convert (TbRgba rgba, int channel)
{
  if (channel != TB_ALL_CHANNELS)
    return 0xff000000 | tb_rgba_channel (rgba, channel) * 0x010101;

  guint32 alpha = rgba >> 24;
  guint32 argb = (rgba & 0xff00ff00) | (rgba & 0xff) << 16 | (rgba >> 16 & 0xff);
  if (G_LIKELY (alpha == 255))
    return argb;

  guint32 result = alpha << 24;
  for (int c = 0; c < 3; c++)
    result |= (tb_rgba_channel (argb, c) * alpha + 127) / 255 << 8 * c;
  return result;
}

/* Four opaque pixels need only their red and blue swapped. */
static void
convert_run (const TbRgba *from, guint32 *to, int count, int channel)
{
  typedef guint32 Pixels __attribute__ ((vector_size (16), aligned (4), may_alias));
  int x = 0;

  for (; channel == TB_ALL_CHANNELS && x + 4 <= count
         && (from[x] & from[x + 1] & from[x + 2] & from[x + 3]) >> 24 == 255;
       x += 4)
    {
      Pixels rgba = *(const Pixels *) (from + x);

      *(Pixels *) (to + x) = (rgba & 0xff00ff00) | (rgba & 0xff) << 16 | (rgba >> 16 & 0xff);
    }
  for (; x < count; x++)
    to[x] = convert (from[x], channel);
}

/* The mean of a block. Of a large one it reads a 4×4 lattice, so that the cost follows the pane's size. */
static TbRgba
average (const TbImage *picture, int x, int y, int side)
{
  int n = MIN (side, 4);
  int sums[4] = { 0 };

  for (int j = 0; j < n; j++)
    for (int i = 0; i < n; i++)
      for (int c = 0; c < 4; c++)
        sums[c] +=
            tb_rgba_channel (tb_image_get_row (picture, y * side + j * side / n)[x * side + i * side / n], c);
  return TB_RGBA (sums[0] / (n * n), sums[1] / (n * n), sums[2] / (n * n), sums[3] / (n * n));
}

static void
draw_row (guint32 *to, const TbViewport *viewport, const TbImage *picture, int y, int channel, int left,
          int right)
{
  int origin = viewport->origin[0];

  if (viewport->reduce > 1)
    for (int x = left; x < right; x++)
      to[x] = convert (average (picture, x - origin, y, viewport->reduce), channel);
  else if (viewport->enlarge > 1)
    for (int x = left; x < right; x++)
      to[x] = convert (tb_image_get_row (picture, y)[(x - origin) / viewport->enlarge], channel);
  else
    convert_run (tb_image_get_row (picture, y) + left - origin, to + left, right - left, channel);
}

void
tb_canvas_draw_picture (cairo_surface_t *canvas, const TbViewport *viewport, const TbImage *picture,
                        int channel, int left, int right)
{
  const int *origin = viewport->origin;
  int top = MAX (origin[1], 0);
  int bottom = MIN (origin[1] + picture->height * viewport->enlarge / viewport->reduce, viewport->size[1]);
  gssize stride = cairo_image_surface_get_stride (canvas) / (gssize) sizeof (guint32);

  left = MAX (left, origin[0]);
  right = MIN (right, origin[0] + picture->width * viewport->enlarge / viewport->reduce);

  cairo_surface_flush (canvas);
  for (int y = top; left < right && y < bottom; y++)
    {
      guint32 *to = (guint32 *) cairo_image_surface_get_data (canvas) + y * stride;

      if (y > top && (y - origin[1]) % viewport->enlarge != 0)
        memcpy (to + left, to - stride + left, (right - left) * sizeof *to);
      else
        draw_row (to, viewport, picture, (y - origin[1]) / viewport->enlarge, channel, left, right);
    }
  cairo_surface_mark_dirty (canvas);
}

void
tb_canvas_paint (cairo_t *cr, const TbImage *picture, int channel, TbPoint at, TbPoint size)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, picture->width, picture->height);

  tb_canvas_draw_picture (surface, &(TbViewport){ { picture->width, picture->height }, { 0, 0 }, 1, 1 },
                          picture, channel, 0, picture->width);
  cairo_save (cr);
  cairo_translate (cr, at.x, at.y);
  cairo_scale (cr, size.x / picture->width, size.y / picture->height);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_destroy (surface);
}

/* Returns the number of lines. */
static int
describe_pixel (const TbResult *result, int picture, int x, int y, char lines[4][16])
{
  const TbDifference *difference = picture == TB_PICTURE_SEAMS ? result->seams : result->difference;

  if (picture >= 2 && difference)
    g_snprintf (lines[0], 16, "%d", tb_difference_get_row (difference, y)[x]);
  else if (picture < 2 && result->levels[picture])
    {
      float level = result->levels[picture][(gssize) y * result->list->scene.size[0] + x];

      g_snprintf (lines[0], 16, "%.2f", level);
      return isnan (level) ? 0 : 1;
    }
  else if (picture >= 2)
    return 0;
  else
    for (int c = 0; c < 4; c++)
      g_snprintf (lines[c], 16, "%c %3d", "RGBA"[c],
                  tb_rgba_channel (tb_image_get_row (result->pictures[picture], y)[x], c));
  if (picture >= 2)
    return 1;
  return tb_rgba_channel (tb_image_get_row (result->pictures[picture], y)[x], 3) == 255 ? 3 : 4;
}

void
tb_canvas_draw_values (cairo_surface_t *canvas, const TbViewport *viewport, const TbResult *result,
                       int picture, int left, int right, double unit)
{
  const TbImage *image = result->pictures[picture];
  int side = viewport->enlarge;

  if (side < MIN_SIZE_FOR_VALUES * unit)
    return;

  /* Pango would lay out thousands of little strings, and these are only digits. */
  cairo_t *cr = cairo_create (canvas);
  double line = MIN (side / 4.5, 15 * unit);
  int channel = picture < 2 && !result->levels[1] ? result->request.compare.channel : TB_ALL_CHANNELS;

  cairo_rectangle (cr, left, 0, right - left, viewport->size[1]);
  cairo_clip (cr);
  cairo_select_font_face (cr, "monospace", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size (cr, line * 0.92);

  for (int y = MAX (-viewport->origin[1] / side, 0);
       y < image->height && viewport->origin[1] + y * side < viewport->size[1]; y++)
    for (int x = MAX (-viewport->origin[0] / side, 0);
         x < image->width && viewport->origin[0] + x * side < viewport->size[0]; x++)
      {
        char lines[4][16];
        int n_lines = describe_pixel (result, picture, x, y, lines);
        guint32 shown = convert (tb_image_get_row (image, y)[x], channel);

        cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.35);
        cairo_rectangle (cr, viewport->origin[0] + x * side, viewport->origin[1] + y * side, side, 1);
        cairo_rectangle (cr, viewport->origin[0] + x * side, viewport->origin[1] + y * side, 1, side);
        cairo_fill (cr);
        tb_paint_set_color (
            cr, tb_paint_get_ink (TB_RGBA (shown >> 16 & 0xff, shown >> 8 & 0xff, shown & 0xff, 255)));
        for (int i = 0; i < n_lines; i++)
          {
            cairo_move_to (cr,
                           viewport->origin[0] + (x + 0.5) * side - (double) strlen (lines[i]) * line * 0.28,
                           viewport->origin[1] + (y + 0.5) * side + (i + 0.85 - n_lines / 2.0) * line);
            cairo_show_text (cr, lines[i]);
          }
      }
  cairo_destroy (cr);
}

static gboolean
runs_along_frame (TbPoint from, TbPoint to, const TbCamera *camera)
{
  return (fabs (from.x - to.x) < 1e-6 && MIN (from.x, camera->width - from.x) < 1e-6)
         || (fabs (from.y - to.y) < 1e-6 && MIN (from.y, camera->height - from.y) < 1e-6);
}

/* Returns FALSE for a patch so small that outlines would only hide the picture. */
static gboolean
trace_patch (cairo_t *cr, const TbViewport *viewport, const TbDrawList *list, const TbPatch *patch)
{
  double scale = tb_viewport_get_scale (viewport);
  double twice_area = 0;

  for (int i = 0; i < patch->n_vertices; i++)
    {
      TbPoint from = patch->vertices[i];
      TbPoint to = patch->vertices[(i + 1) % patch->n_vertices];
      twice_area += from.x * to.y - to.x * from.y;
    }
  if (fabs (twice_area) * scale * scale < 2 * MIN_SIZE_FOR_OUTLINE * MIN_SIZE_FOR_OUTLINE)
    return FALSE;

  for (int i = 0; i < patch->n_vertices; i++)
    {
      TbPoint from = patch->vertices[i];
      TbPoint to = patch->vertices[(i + 1) % patch->n_vertices];

      if (runs_along_frame (from, to, &list->camera))
        continue;
      cairo_move_to (cr, floor (viewport->origin[0] + from.x * scale) + 0.5,
                     floor (viewport->origin[1] + from.y * scale) + 0.5);
      cairo_line_to (cr, floor (viewport->origin[0] + to.x * scale) + 0.5,
                     floor (viewport->origin[1] + to.y * scale) + 0.5);
    }
  return TRUE;
}

void
tb_canvas_draw_outlines (cairo_surface_t *canvas, const TbViewport *viewport, const TbDrawList *list)
{
  cairo_t *cr = cairo_create (canvas);

  cairo_set_antialias (cr, CAIRO_ANTIALIAS_FAST);
  for (int pass = 0; pass < 2; pass++)
    {
      cairo_set_line_width (cr, pass ? 1 : 3);
      cairo_set_source_rgba (cr, pass, pass, pass, pass ? 0.8 : 0.16);
      for (int i = 0; i < list->n_patches; i++)
        if (trace_patch (cr, viewport, list, &list->patches[i]))
          cairo_stroke (cr);
    }
  cairo_destroy (cr);
}
