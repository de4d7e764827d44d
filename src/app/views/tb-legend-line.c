#include "app/views/tb-legend-line.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/tb-paint.h"
#include "runtime/comparisons/tb-level-comparison.h"
#include "runtime/tb-level-map.h"
#include "text/tb-wording.h"

#define MAX_ENTRIES 6
#define MAX_COLORS 24
#define SWATCH 12
#define RAMP_WIDTH 48
#define GAP 16

/* A swatch of one or more colours, what they mean, and a figure. */
typedef struct
{
  int n_colors;
  TbRgba colors[MAX_COLORS];
  const char *label;
  char *figure;
} Entry;

typedef struct
{
  int count;
  Entry entries[MAX_ENTRIES]; /* the most important last */
} Line;

static Entry *
add_entry (Line *line, const char *label, char *figure)
{
  line->entries[line->count] = (Entry){ .label = label, .figure = figure };
  return &line->entries[line->count++];
}

static void
add_verdicts (Line *line, const TbVerdicts *verdicts)
{
  for (TbVerdict verdict = 0; verdict < TB_N_VERDICTS; verdict++)
    {
      gint64 count = verdicts->by_verdict[verdict];

      if (count == 0 && verdict != TB_VERDICT_OUTSIDE)
        continue;

      Entry *entry = add_entry (
          line, _ (tb_verdict_infos[verdict].label),
          verdict == TB_VERDICT_OUTSIDE
              ? tb_wording_dup_count (count)
              : tb_wording_dup_share (count, tb_difference_count_above (verdicts->difference, -1)));
      for (TbReason reason = 0; reason < TB_N_REASONS; reason++)
        if (tb_reason_infos[reason].verdict == verdict && (verdicts->by_reason[reason] > 0 || count == 0))
          entry->colors[entry->n_colors++] = tb_reason_infos[reason].color;
    }
}

static void
add_heat (Line *line, const char *label, TbHeatStyle style)
{
  int brightest = (254 + style.gain) / style.gain;
  int lowest = style.is_signed ? -brightest : 0;

  /* Translators: the range of a colour scale, such as “0 to 32”. */
  Entry *entry = add_entry (line, label, g_strdup_printf (_ ("%d to %d"), lowest, brightest));
  for (; entry->n_colors < MAX_COLORS; entry->n_colors++)
    entry->colors[entry->n_colors] =
        tb_heat_style_get_color (&style, lowest + entry->n_colors * (brightest - lowest) / (MAX_COLORS - 1));
}

static void
add_levels (Line *line, const TbResult *result)
{
  int n_levels = tb_texture_set_get (result->list->textures, result->list->patches[0].texture)->n_levels;
  Entry *entry = add_entry (line, _ ("Difference"), g_strdup (_ ("1 sharper to 1 softer")));

  for (; entry->n_colors < MAX_COLORS; entry->n_colors++)
    entry->colors[entry->n_colors] =
        tb_level_comparison_get_error_color (2.0 * entry->n_colors / (MAX_COLORS - 1) - 1);

  entry = add_entry (line, _ ("Level"), g_strdup_printf (_ ("%d to %d"), 0, n_levels - 1));
  for (; entry->n_colors < MIN (n_levels, MAX_COLORS); entry->n_colors++)
    entry->colors[entry->n_colors] = tb_level_map_get_color ((float) entry->n_colors);
}

static void
list_entries (Line *line, const TbResult *result)
{
  TbHeatStyle style = tb_compare_options_get_heat_style (&result->request.compare);

  if (tb_result_shows_verdicts (result))
    add_verdicts (line, result->verdicts);
  else if (result->difference)
    add_heat (line, result->names[2], style);
  else if (result->levels[1] && result->list->n_patches > 0)
    add_levels (line, result);

  style.is_signed = FALSE;
  if (result->pictures[TB_PICTURE_SEAMS])
    add_heat (line, result->names[TB_PICTURE_SEAMS], style);
}

static double
draw_swatch (cairo_t *cr, GtkWidget *widget, const Entry *entry, double x, double y)
{
  double width = MIN (SWATCH + 6 * (entry->n_colors - 1), RAMP_WIDTH);

  tb_paint_rounded_rectangle (cr, x + 0.5, y - SWATCH / 2.0 + 0.5, width, SWATCH, 3);
  cairo_save (cr);
  cairo_clip (cr);
  for (int i = 0; i < entry->n_colors; i++)
    {
      tb_paint_set_color (cr, entry->colors[i]);
      cairo_rectangle (cr, floor (x + i * width / entry->n_colors), y - SWATCH, width, 2 * SWATCH);
      cairo_fill (cr);
    }
  cairo_restore (cr);

  tb_paint_rounded_rectangle (cr, x + 0.5, y - SWATCH / 2.0 + 0.5, width, SWATCH, 3);
  tb_paint_set_foreground (cr, widget, 0.3);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  return width;
}

/* Returns where the last entry ends. */
static double
draw_entries (cairo_t *cr, GtkWidget *widget, const Line *line, int first, gboolean has_figures, double y)
{
  double x = 0;

  for (const Entry *entry = line->entries + first; entry < line->entries + line->count; entry++)
    {
      x += draw_swatch (cr, widget, entry, x, y) + 6;
      tb_paint_set_foreground (cr, widget, 1);
      x += tb_paint_text (cr, widget, x, y, 0, "%s", entry->label);
      tb_paint_set_foreground (cr, widget, 0.65);
      x += (has_figures ? tb_paint_text (cr, widget, x, y, 0, " %s", entry->figure) : 0) + GAP;
    }
  return x - GAP;
}

void
tb_legend_line_draw (cairo_t *cr, GtkWidget *widget, int width, int height, const TbResult *result)
{
  Line line = { 0 };
  gboolean has_figures = TRUE;
  int first = 0;

  list_entries (&line, result);

  /* Far above the widget, drawing only measures. */
  while (first < line.count && draw_entries (cr, widget, &line, first, has_figures, -100) > width)
    {
      first += !has_figures;
      has_figures = FALSE;
    }
  draw_entries (cr, widget, &line, first, has_figures, floor (height / 2.0));

  for (int i = 0; i < line.count; i++)
    g_free (line.entries[i].figure);
}
