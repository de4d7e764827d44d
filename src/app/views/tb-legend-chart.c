#include "app/views/tb-legend-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/compare/tb-verdict-map.h"
#include "analysis/seams/tb-seam-levels.h"
#include "app/widgets/tb-paint.h"
#include "runtime/comparisons/tb-level-comparison.h"
#include "runtime/tb-level-map.h"
#include "text/tb-wording.h"

#define KEY_ROWS 4
#define ROW_HEIGHT 19
#define COLUMN_GAP 16
#define SWATCH 12
#define AXIS_HEIGHT 16

/* The reasons that occur, and the two that always deserve a line. Returns how many. */
static int
list_reasons (const TbVerdicts *verdicts, TbReason reasons[TB_N_REASONS])
{
  int count = 0;

  for (TbReason reason = 0; reason < TB_N_REASONS; reason++)
    if (verdicts->by_reason[reason] > 0 || reason == TB_REASON_IDENTICAL || reason == TB_REASON_OUTSIDE)
      reasons[count++] = reason;
  return count;
}

static double
get_column_width (int width, int n_entries)
{
  return n_entries > KEY_ROWS ? (width - COLUMN_GAP) / 2.0 : MIN (width, 300);
}

static void
draw_swatch (cairo_t *cr, GtkWidget *widget, double x, double y, TbRgba color, gboolean has_halo)
{
  tb_paint_rounded_rectangle (cr, x + 0.5, y - SWATCH / 2.0, SWATCH, SWATCH, 3);
  tb_paint_set_color (cr, color);
  cairo_fill_preserve (cr);
  cairo_set_line_width (cr, has_halo ? 2.5 : 1);
  if (has_halo)
    tb_paint_set_color (cr, TB_VERDICT_HALO);
  else
    tb_paint_set_foreground (cr, widget, 0.3);
  cairo_stroke (cr);
}

static void
draw_entry (cairo_t *cr, GtkWidget *widget, double left, double right, double y, const char *label,
            const char *value)
{
  tb_paint_set_foreground (cr, widget, 1);
  double taken = tb_paint_text (cr, widget, right, y, 1, "%s", value);

  cairo_save (cr);
  cairo_rectangle (cr, left, y - ROW_HEIGHT, right - taken - 4 - left, 2 * ROW_HEIGHT);
  cairo_clip (cr);
  tb_paint_text (cr, widget, left, y, 0, "%s", label);
  cairo_restore (cr);
}

static void
draw_verdict_key (cairo_t *cr, GtkWidget *widget, int width, const TbVerdicts *verdicts)
{
  TbReason reasons[TB_N_REASONS];
  int count = list_reasons (verdicts, reasons);
  double column_width = get_column_width (width, count);

  for (int i = 0; i < count; i++)
    {
      const TbReasonInfo *info = &tb_reason_infos[reasons[i]];
      int column = i / KEY_ROWS;
      double x = floor (column * (column_width + COLUMN_GAP)) + 1;
      double y = (i % KEY_ROWS + 0.5) * ROW_HEIGHT;
      g_autofree char *value = tb_wording_dup_count (verdicts->by_reason[reasons[i]]);
      g_autofree char *label =
          column_width < 270 ? g_strdup (_ (info->label)) : tb_reason_dup_title (reasons[i]);

      draw_swatch (cr, widget, x, y, info->color, reasons[i] == TB_REASON_OUTSIDE);
      draw_entry (cr, widget, x + SWATCH + 7, x + column_width - 2, y, label, value);
    }
}

static void
draw_plain_key (cairo_t *cr, GtkWidget *widget, int width, const TbResult *result)
{
  const TbDifference *difference = result->difference;
  TbHeatStyle style = tb_compare_options_get_heat_style (&result->request.compare);
  /* The same count as in the sentence about seams. */
  int threshold = MAX (style.threshold, difference == result->seams ? TB_SEAM_PIXEL_ERROR : 0);
  gint64 n_pixels = tb_difference_count_above (difference, -1);
  gint64 n_above = tb_difference_count_above (difference, threshold);
  g_autofree char *above = g_strdup_printf (_ ("Differing by more than %d"), threshold);
  g_autofree char *count = tb_wording_dup_count (n_above);
  g_autofree char *share = tb_wording_dup_share (n_above, n_pixels);
  g_autofree char *both = g_strdup_printf ("%s (%s)", count, share);

  g_autofree char *largest = g_strdup_printf (_ ("%d in 255"), difference->max_error);
  double right = get_column_width (width, KEY_ROWS);

  draw_entry (cr, widget, 0, right, 0.5 * ROW_HEIGHT, above, both);
  draw_entry (cr, widget, 0, right, 1.5 * ROW_HEIGHT, _ ("Largest difference"), largest);

  int brightest = (254 + style.gain) / style.gain;
  int lowest = style.is_signed ? -brightest : 0;
  for (int x = 0; x < (int) right; x++)
    {
      tb_paint_set_color (
          cr, tb_heat_style_get_color (&style, lowest + (int) (x * (brightest - lowest + 1) / right)));
      cairo_rectangle (cr, x, 2 * ROW_HEIGHT + 4, 1, 12);
      cairo_fill (cr);
    }
  tb_paint_set_foreground (cr, widget, 0.7);
  tb_paint_text (cr, widget, 0, 3.3 * ROW_HEIGHT, 0, style.is_signed ? _ ("First is %d lower") : "%d",
                 -lowest);
  tb_paint_text (cr, widget, right, 3.3 * ROW_HEIGHT, 1, style.is_signed ? _ ("%d higher") : _ ("%d or more"),
                 brightest);
}

static void
draw_level_key (cairo_t *cr, GtkWidget *widget, int width, int n_levels)
{
  double step = (width - 2.0) / (n_levels + 1);

  tb_paint_set_foreground (cr, widget, 1);
  tb_paint_text (cr, widget, 0, 0.5 * ROW_HEIGHT, 0, "%s", _ ("Mip level, and λ"));
  for (int level = -1; level < n_levels; level++)
    {
      TbRgba color = tb_level_map_get_color (level < 0 ? -2.0F : (float) level);
      double x = 1 + (level + 1) * step;

      tb_paint_rounded_rectangle (cr, x, 1.2 * ROW_HEIGHT, step - 2, 24, 4);
      tb_paint_set_color (cr, color);
      cairo_fill (cr);
      tb_paint_set_color (cr, tb_paint_get_ink (color));
      if (level < 0)
        tb_paint_text (cr, widget, x + step / 2 - 1, 1.2 * ROW_HEIGHT + 12, 0.5, "<0");
      else
        tb_paint_text (cr, widget, x + step / 2 - 1, 1.2 * ROW_HEIGHT + 12, 0.5, "%d", level);
    }
}

void
tb_legend_draw_key (cairo_t *cr, GtkWidget *widget, int width, int height, const TbResult *result)
{
  const TbDrawList *list = result->list;

  if (tb_result_shows_verdicts (result))
    draw_verdict_key (cr, widget, width, result->verdicts);
  else if (result->difference)
    draw_plain_key (cr, widget, width, result);
  else if (result->levels[1] && list->n_patches > 0)
    draw_level_key (cr, widget, width,
                    tb_texture_set_get (list->textures, list->patches[0].texture)->n_levels);
}

const char *
tb_legend_explain_key (GtkWidget *widget, int x, int y, const TbResult *result)
{
  TbReason reasons[TB_N_REASONS];
  int count = tb_result_shows_verdicts (result) ? list_reasons (result->verdicts, reasons) : 0;
  int index = y / ROW_HEIGHT + (x > get_column_width (gtk_widget_get_width (widget), count) ? KEY_ROWS : 0);

  return y >= 0 && y < KEY_ROWS * ROW_HEIGHT && index < count
             ? _ (tb_reason_infos[reasons[index]].explanation)
             : NULL;
}

static void
draw_level_ramp (cairo_t *cr, GtkWidget *widget, int width)
{
  double top = 1.2 * ROW_HEIGHT;

  for (int x = 0; x < width; x++)
    {
      tb_paint_set_color (cr, tb_level_comparison_get_error_color (2.0 * x / (width - 1) - 1));
      cairo_rectangle (cr, x, top, 1, 24);
      cairo_fill (cr);
    }
  tb_paint_set_foreground (cr, widget, 1);
  tb_paint_text (cr, widget, 0, 0.5 * ROW_HEIGHT, 0, "%s", _ ("Difference: the level read, less λ"));
  tb_paint_set_foreground (cr, widget, 0.7);
  tb_paint_text (cr, widget, 0, top + 34, 0, "%s", _ ("1 sharper"));
  tb_paint_text (cr, widget, width / 2.0, top + 34, 0.5, "0");
  tb_paint_text (cr, widget, width, top + 34, 1, "%s", _ ("1 softer"));
}

static void
draw_histogram (cairo_t *cr, GtkWidget *widget, int width, int height, const TbDifference *difference)
{
  int n_bars = MAX (1 << g_bit_storage (difference->max_error), 8);
  double step = (double) width / n_bars;
  double base = height - AXIS_HEIGHT;
  double tallest = log1p ((double) tb_difference_count_above (difference, -1));

  for (int error = 0; error < n_bars; error++)
    {
      double left = floor (error * step);
      double bar = ceil (log1p ((double) difference->histogram[error]) / tallest * (base - ROW_HEIGHT));

      tb_paint_set_color (cr, TB_PAINT_ACCENT);
      cairo_rectangle (cr, left, base - bar, floor ((error + 1) * step) - left - (step > 3), bar);
      cairo_fill (cr);
      tb_paint_set_foreground (cr, widget, 0.7);
      if (error % (n_bars / 8) == 0)
        tb_paint_text (cr, widget, MAX (left + step / 2, 4), height - AXIS_HEIGHT / 2.0, 0.5, "%d", error);
    }

  tb_paint_set_foreground (cr, widget, 0.25);
  cairo_rectangle (cr, 0, base, width, 1);
  cairo_fill (cr);
  tb_paint_set_foreground (cr, widget, 0.7);

  double taken =
      tb_paint_text (cr, widget, 0, 0.5 * ROW_HEIGHT, 0, "%s", _ ("Pixels by difference, log scale"));
  if (isfinite (difference->psnr) && taken + 90 < width)
    tb_paint_text (cr, widget, width, 0.5 * ROW_HEIGHT, 1, _ ("PSNR %.1f dB"), difference->psnr);
}

void
tb_legend_draw_chart (cairo_t *cr, GtkWidget *widget, int width, int height, const TbResult *result)
{
  if (result->difference)
    draw_histogram (cr, widget, width, height, result->difference);
  else if (result->levels[0])
    draw_level_ramp (cr, widget, width);
}
