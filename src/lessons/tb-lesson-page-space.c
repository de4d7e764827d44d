/* Texture space: the wrapped texture on the (s, t) plane, with the quad and the pinned pixel's footprint. */
#include <glib/gi18n.h>
#include <math.h>

#include "lessons/tb-lesson-page-private.h"
#include "runtime/tb-texture-space.h"

/* In pixels of the plot. */
#define WIDTH 440
#define HEIGHT 330
#define LEAST_TICK_DISTANCE 60
#define LINE 13
#define RING_RADIUS 9

static TbPoint
to_plot (const TbSpan *span, TbPoint st)
{
  return (TbPoint){ (st.x - span->low.x) / (span->high.x - span->low.x) * WIDTH,
                    (span->high.y - st.y) / (span->high.y - span->low.y) * HEIGHT };
}

static void
append_outline (GString *svg, const TbSpan *span, const char *style, const TbPoint st[4])
{
  TbPoint corners[4];

  for (int i = 0; i < 4; i++)
    corners[i] = to_plot (span, st[i]);
  tb_article_append_polygon (svg, style, corners, 4);
}

static void
append_dot (GString *svg, const char *style, TbPoint at, int radius)
{
  tb_article_append (svg, "<circle class=\"%s\" cx=\"%d\" cy=\"%d\" r=\"%d\"/>", style,
                     tb_article_to_units (at.x), tb_article_to_units (at.y), radius * TB_ARTICLE_UNITS);
}

static G_GNUC_PRINTF (4, 5) void append_label (GString *svg, TbPoint at, const char *anchor,
                                               const char *format, ...)
{
  va_list arguments;
  g_autoptr (GString) text = g_string_new (NULL);

  va_start (arguments, format);
  g_string_vprintf (text, format, arguments);
  va_end (arguments);
  g_string_replace (text, "-", "−", 0);
  tb_article_append (svg, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" text-anchor=\"%s\">%s</text>",
                     tb_article_to_units (at.x), tb_article_to_units (at.y), LINE * TB_ARTICLE_UNITS, anchor,
                     text->str);
}

static void
append_axes (GString *svg, const TbSpan *span)
{
  TbPoint step = { tb_span_choose_step ((span->high.x - span->low.x) * LEAST_TICK_DISTANCE / WIDTH),
                   tb_span_choose_step ((span->high.y - span->low.y) * LEAST_TICK_DISTANCE / HEIGHT) };

  for (gint64 i = llround (ceil (span->low.x / step.x)); (double) i * step.x <= span->high.x; i++)
    {
      double x = to_plot (span, (TbPoint){ (double) i * step.x }).x;

      if (x > 2 * LINE && x < WIDTH - 3 * LINE)
        append_label (svg, (TbPoint){ x, HEIGHT - 5 }, "middle", "%g", (double) i * step.x);
    }
  for (gint64 i = llround (ceil (span->low.y / step.y)); (double) i * step.y <= span->high.y; i++)
    {
      double y = to_plot (span, (TbPoint){ 0, (double) i * step.y }).y;

      if (y > 2 * LINE && y < HEIGHT - 2 * LINE)
        append_label (svg, (TbPoint){ 5, y + LINE / 3.0 }, "start", "%g", (double) i * step.y);
    }
  append_label (svg, (TbPoint){ WIDTH - 5, HEIGHT - 5 }, "end", "s→");
  append_label (svg, (TbPoint){ 5, LINE + 3 }, "start", "↑t");
}

static void
append_quad (GString *svg, const TbSpan *span, const TbQuad *quad)
{
  static const char *const arrows[] = { "↙", "↘", "↗", "↖" };

  g_string_append_printf (svg, "<path class=\"shade\" d=\"M0 0H%dV%dH0Z", WIDTH * TB_ARTICLE_UNITS,
                          HEIGHT * TB_ARTICLE_UNITS);
  for (int i = 0; i < 4; i++)
    g_string_append_printf (svg, "%c%d %d", i ? 'L' : 'M',
                            tb_article_to_units (to_plot (span, quad->st[i]).x),
                            tb_article_to_units (to_plot (span, quad->st[i]).y));
  g_string_append (svg, "Z\"/>");

  append_outline (svg, span, "dotted", (TbPoint[]){ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } });
  append_outline (svg, span, "outline", quad->st);
  for (int i = 0; i < 4; i++)
    {
      TbPoint at = to_plot (span, quad->st[i]);

      append_dot (svg, "vertex", at, 4);
      at.x += (i == 1 || i == 2 ? 1.5 : -1.5) * LINE;
      at.y += i < 2 ? LINE + 5 : -9;
      append_label (
          svg, (TbPoint){ CLAMP (at.x, 5 * LINE, WIDTH - 4 * LINE), CLAMP (at.y, LINE, HEIGHT - LINE - 7) },
          "middle", "%s\ufe0e (%.4g, %.4g)", arrows[i], quad->st[i].x, quad->st[i].y);
    }
}

static TbQuad
find_quad (const TbDrawList *list, const TbPatch *patch)
{
  TbLayout layout;

  if (!patch)
    return (TbQuad){ .st = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } } };

  tb_layout_init_material (&layout, tb_draw_list_get_scene (list, patch->material), list->layout.asset,
                           patch->material);
  return tb_layout_get_quad (&layout, patch->column, patch->row);
}

/* The same in every state of a step, so that a control moves the quad and not the ground. */
static TbSpan
fit_span (const TbArticleState *state, TbQuad quad, const int size[2])
{
  const TbLessonState *own[] = { &state->step->question, tb_lesson_step_get_last_state (state->step) };
  const TbAsset *asset = state->list->layout.asset;
  TbQuad hull = { .st = { quad.st[0], quad.st[0] } };
  TbLayout layout;

  for (int k = 0; k < 3; k++)
    {
      TbQuad each = quad;

      if (k < 2 && tb_scene_has_trait (&own[k]->document.scene, TB_TRAIT_FREE_UV))
        {
          tb_layout_init (&layout, &own[k]->document.scene, asset);
          each = tb_layout_get_quad (&layout, 0, 0);
        }
      for (int i = 0; i < 4; i++)
        {
          hull.st[0] = (TbPoint){ MIN (hull.st[0].x, each.st[i].x), MIN (hull.st[0].y, each.st[i].y) };
          hull.st[1] = (TbPoint){ MAX (hull.st[1].x, each.st[i].x), MAX (hull.st[1].y, each.st[i].y) };
        }
    }

  tb_layout_init_material (&layout, tb_draw_list_get_scene (state->list, quad.material), asset,
                           quad.material);
  return tb_span_fit (&hull, &layout, size);
}

static char *
dup_detail (const TbTrace *trace)
{
  if (!trace->patch)
    return g_strdup (_ ("The quad shows what is inside its outline."));

  GString *text = g_string_new (NULL);
  g_string_printf (text, _ ("The pin has s = %.3f and t = %.3f."), trace->st[0], trace->st[1]);
  g_string_replace (text, " -", " −", 0);
  if (trace->rho > 1)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("It covers %.3g × %.3g texels."),
                            hypot (trace->d[0][0], trace->d[0][1]), hypot (trace->d[1][0], trace->d[1][1]));
  return g_string_free (text, FALSE);
}

gboolean
tb_article_append_space (TbArticle *article, GString *html, const TbArticleState *state, GError **error)
{
  static const int size[2] = { WIDTH, HEIGHT };
  const TbDrawList *list = state->list;
  g_autofree TbTrace *trace = g_new0 (TbTrace, 1);

  if (tb_article_state_get_pin (state))
    tb_trace_init (trace, list, state->state->pin[0], state->state->pin[1]);

  TbQuad quad = find_quad (list, trace->patch ? trace->patch : list->n_patches > 0 ? list->patches : NULL);
  TbSpan span = fit_span (state, quad, size);
  g_autoptr (TbSpaceRequest) request =
      tb_space_request_new (&state->document, quad.material, quad.texture, span, size);
  g_autoptr (TbImage) plot = tb_texture_space_draw (article->runtime, request, article->cancellable, error);
  g_autoptr (GString) svg = g_string_new (NULL);

  tb_article_begin_overlay (svg, size);
  append_quad (svg, &span, &quad);
  append_axes (svg, &span);
  if (trace->patch)
    {
      TbPoint corners[4];

      tb_texture_space_get_footprint (trace, corners);
      append_outline (svg, &span, "mark", corners);

      /* A ring finds a footprint that is too small to see. */
      TbPoint from = to_plot (&span, corners[0]);
      TbPoint to = to_plot (&span, corners[2]);
      if (hypot (to.x - from.x, to.y - from.y) < RING_RADIUS)
        append_dot (svg, "mark", (TbPoint){ (from.x + to.x) / 2, (from.y + to.y) / 2 }, RING_RADIUS);
    }
  g_string_append (svg, "</svg>");

  g_autofree char *detail = dup_detail (trace);
  TbArticlePane pane = { plot, _ ("Texture space"), detail, "space", svg->str };
  return plot && tb_article_append_pane (article, html, &pane, error);
}
