/* One state of a step, in the view that the step asks for. */
#include <glib/gi18n.h>

#include "analysis/seams/tb-seam-difference.h"
#include "export/code/tb-code.h"
#include "lessons/tb-lesson-page-private.h"
#include "runtime/tb-contact-sheet.h"
#include "runtime/tb-level-map.h"
#include "runtime/tb-navigation.h"
#include "runtime/tb-simulation.h"

/* The style sheet plays these to and fro. */
#define DRIFT_FRAMES 4
#define DRIFT_PIXELS 0.25

/* More outlines than this would hide the picture. */
#define MAX_OUTLINES 256

/* NULL unless the step asks for them. */
static char *
dup_outlines (const TbArticleState *state, const TbDrawList *list)
{
  if (!state->step->outlines || list->n_patches > MAX_OUTLINES)
    return NULL;

  GString *svg = g_string_new (NULL);
  tb_article_begin_overlay (svg, list->scene.size);
  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    tb_article_append_polygon (svg, "tile", patch->vertices, patch->n_vertices);
  return g_string_free (g_string_append (svg, "</svg>"), FALSE);
}

/* Draws `scene` of the state's source by the reference, and fills in the pane's picture. */
static gboolean
append_scene (TbArticle *article, GString *html, const TbArticleState *state, const TbScene *scene,
              TbArticlePane pane, GError **error)
{
  g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (article->runtime, state->document.source->asset,
                                                          scene, article->cancellable, error);
  g_autoptr (TbImage) image = list ? tb_runtime_draw_reference (list, error) : NULL;

  if (!image)
    return FALSE;

  g_autofree char *overlay = dup_outlines (state, list);
  pane.image = image;
  pane.overlay = overlay;
  pane.pin = tb_article_state_get_pin (state);
  return tb_article_append_pane (article, html, &pane, error);
}

static void
append_setting (GString *text, const TbKey *key, const TbScene *scene)
{
  g_autofree char *value = tb_key_dup_value (key, scene);
  g_autofree char *label = tb_stops_dup_label (key, value);

  g_string_append_printf (text, "%s%s: %s", text->len ? " · " : "", _ (key->label), label);
}

/* The controls' values, which are all that paper has of them. */
static char *
dup_settings (const TbArticleState *state, const TbScene *scene)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < state->step->n_controls; i++)
    append_setting (text, state->step->controls[i], scene);
  return g_string_free (text, FALSE);
}

static gboolean
append_picture (TbArticle *article, GString *html, const TbArticleState *state, GError **error)
{
  g_autofree char *settings = dup_settings (state, &state->document.scene);

  return append_scene (article, html, state, &state->document.scene,
                       (TbArticlePane){ NULL, _ ("Picture"), settings, "plain" }, error);
}

static gboolean
append_before_after (TbArticle *article, GString *html, const TbArticleState *state, GError **error)
{
  const TbScene *scenes[] = { &state->step->question.document.scene, &state->document.scene };
  const char *names[] = { _ ("Before"), _ ("After") };

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (GString) changes = g_string_new (NULL);
      TbKeySet named = 0;

      for (int k = 0; k < state->step->n_controls; k++)
        {
          append_setting (changes, state->step->controls[k], scenes[i]);
          named |= tb_key_get_bit (state->step->controls[k]);
        }
      for (const TbKey *key = tb_keys; key->name; key++)
        if (!(key->flags & TB_KEY_BOTH_AXES) && !(named & tb_key_get_bit (key))
            && !tb_key_equal (key, scenes[0], scenes[1]))
          append_setting (changes, key, scenes[i]);
      if (!append_scene (article, html, state, scenes[i],
                         (TbArticlePane){ NULL, names[i], changes->str, i ? "after" : NULL }, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
append_drift (TbArticle *article, GString *html, const TbArticleState *state, GError **error)
{
  TbAsset *asset = state->document.source->asset;
  const int *size = state->document.scene.size;
  g_autoptr (TbImage) strip = tb_image_try_new ((gint64) size[0] * DRIFT_FRAMES, size[1], error);
  TbPoint centre = { size[0] / 2.0, size[1] / 2.0 };

  for (int i = 0; strip && i < DRIFT_FRAMES; i++)
    {
      TbScene scene = state->document.scene;

      if (i > 0)
        tb_navigation_pan (&scene, asset, centre,
                           (TbPoint){ centre.x + i * DRIFT_PIXELS, centre.y + i * DRIFT_PIXELS / 2 });

      g_autoptr (TbDrawList) list =
          tb_runtime_new_draw_list (article->runtime, asset, &scene, article->cancellable, error);
      g_autoptr (TbImage) frame = list ? tb_runtime_draw_reference (list, error) : NULL;
      if (!frame)
        return FALSE;
      tb_image_paste (strip, frame, i * size[0], 0);
    }

  g_autofree char *settings = dup_settings (state, &state->document.scene);
  TbArticlePane pane = { strip,   _ ("Drifting"),           settings,
                         "drift", .n_frames = DRIFT_FRAMES, .pin = tb_article_state_get_pin (state) };
  return strip && tb_article_append_pane (article, html, &pane, error);
}

static TbResult *
compare (TbArticle *article, const TbArticleState *state, const TbDocument *document, TbComparison comparison,
         GError **error)
{
  TbCompareOptions options = TB_COMPARE_OPTIONS_DEFAULT;

  options.comparison = comparison;
  if (state->state->gpu && (options.simulation = tb_simulation_find (state->state->gpu, error)) < 0)
    return NULL;

  g_autoptr (TbRequest) request = tb_request_new (document, &options, NULL);
  return tb_result_new (article->runtime, request, article->cancellable, error);
}

static gboolean
append_cell (TbArticle *article, GString *html, const TbArticleState *state, const TbKey *key,
             const char *value, GError **error)
{
  TbDocument document = state->document;
  g_autofree char *label = tb_stops_dup_label (key, value);

  tb_key_parse (key, &document.scene, value, NULL);

  TbArticlePane pane = { NULL, label, NULL,
                         tb_key_equal (key, &document.scene, &state->document.scene) ? "cell chosen"
                                                                                     : "cell" };
  if (tb_contact_sheet_suggest (key, TB_COMPARE_DRIVER) != TB_COMPARE_SEAMS)
    return append_scene (article, html, state, &document.scene, pane, error);

  g_autoptr (TbResult) result = compare (article, state, &document, TB_COMPARE_SEAMS, error);
  if (!result)
    return FALSE;

  pane.image = result->pictures[2];
  pane.detail = tb_seam_difference_count_affected (result->difference) ? _ ("Seams") : _ ("No seams");
  return tb_article_append_pane (article, html, &pane, error);
}

/* A value that the scene cannot have is left out. */
static gboolean
append_contact_sheet (TbArticle *article, GString *html, const TbArticleState *state, GError **error)
{
  const TbScene *scene = &state->document.scene;
  const TbKey *key =
      state->step->n_controls > 0 && tb_contact_sheet_can_vary (state->step->controls[0], scene)
          ? state->step->controls[0]
          : tb_contact_sheet_suggest_key (scene);
  g_auto (GStrv) values = tb_contact_sheet_dup_values (key);

  tb_article_append (html, "<h3 class=\"sheet\">%s</h3>\n", _ (key->label));
  for (char **value = values; *value; value++)
    if (!append_cell (article, html, state, key, *value, NULL)
        && g_cancellable_set_error_if_cancelled (article->cancellable, error))
      return FALSE;
  return TRUE;
}

/* Lines that the question's scene lacks are marked. */
static void
append_code (GString *aside, const TbArticleState *state)
{
  const TbAsset *asset = state->document.source->asset;
  g_autofree char *before = tb_code_dup (tb_code_apis, asset, 0, &state->step->question.document.scene);
  g_autofree char *code = tb_code_dup (tb_code_apis, asset, 0, &state->document.scene);
  g_auto (GStrv) known = g_strsplit (before, "\n", -1);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (code), "\n", -1);

  g_string_append (aside, "<pre tabindex=\"0\"><code>");
  for (char **line = lines; *line; line++)
    tb_article_append (
        aside, g_strv_contains ((const char *const *) known, *line) ? "%s\n" : "<mark>%s</mark>\n", *line);
  g_string_append (aside, "</code></pre>\n");
}

static void
append_legend_entry (GString *aside, TbRgba color, const char *text)
{
  g_string_append (aside, "<li>");
  tb_article_append_swatch (aside, color);
  tb_article_append (aside, "%s</li>", text);
}

static void
append_legend (GString *aside, const TbResult *result)
{
  TbHeatStyle heat = tb_compare_options_get_heat_style (&result->request.compare);
  const int *size = result->list->scene.size;
  float deepest = -1;

  g_string_append (aside, "<ul class=\"legend\">");
  for (TbReason reason = 0; result->verdicts && reason < TB_N_REASONS; reason++)
    if (result->verdicts->by_reason[reason] > 0)
      {
        g_autofree char *title = tb_reason_dup_title (reason);

        append_legend_entry (aside, tb_reason_infos[reason].color, title);
      }
  for (int codes = 0; !result->verdicts && result->difference && codes * heat.gain <= 256;
       codes = MAX (4 * codes, 2))
    {
      g_autofree char *text = g_strdup_printf (_ ("%d in 255"), codes);

      append_legend_entry (aside, tb_heat_style_get_color (&heat, codes), text);
    }
  for (int i = 0; result->levels[1] && i < size[0] * size[1]; i++)
    deepest = result->levels[1][i] > deepest ? result->levels[1][i] : deepest;
  for (int level = 0; result->levels[1] && (float) level < CLAMP (deepest + 1, 1, TB_MAX_LEVELS); level++)
    {
      g_autofree char *text = g_strdup_printf (_ ("Level %d"), level);

      append_legend_entry (aside, tb_level_map_get_color ((float) level), text);
    }
  g_string_append (aside, "</ul>\n");
}

static gboolean
append_comparison (TbArticle *article, GString *html, GString *aside, const TbArticleState *state,
                   TbComparison comparison, GError **error)
{
  g_autoptr (TbResult) result = compare (article, state, &state->document, comparison, error);

  /* The error of the levels would need a legend of its own, and the sentence gives it. */
  for (int i = 0; result && i < (comparison == TB_COMPARE_LEVELS ? 2 : 3); i++)
    {
      g_autofree char *overlay = i < 2 ? dup_outlines (state, result->list) : NULL;
      TbArticlePane pane = { result->pictures[i],
                             result->names[i],
                             result->details[i],
                             .overlay = overlay,
                             .pin = tb_article_state_get_pin (state),
                             .is_map = i == 2 || comparison == TB_COMPARE_LEVELS };

      if (pane.image && !tb_article_append_pane (article, html, &pane, error))
        return FALSE;
    }
  if (!result)
    return FALSE;

  tb_article_append (aside, "<p class=\"summary%s\">%s</p>\n", result->is_alarming ? " alarming" : "",
                     result->summary);
  if (comparison != TB_COMPARE_SEAMS && !result->request.compare.simulation && result->pictures[0])
    tb_article_append (aside, "<p class=\"note\">%s</p>\n",
                       _ ("This GPU is not yours: it is that of the computer which made this page."));
  append_legend (aside, result);
  return TRUE;
}

static gboolean
append_view (TbArticle *article, GString *html, GString *aside, const TbArticleState *state, GError **error)
{
  switch (state->state->view)
    {
    case TB_LESSON_VIEW_PICTURE:
      return append_picture (article, html, state, error);
    case TB_LESSON_VIEW_BEFORE_AFTER:
      return append_before_after (article, html, state, error);
    case TB_LESSON_VIEW_SPACE:
      return append_picture (article, html, state, error)
             && tb_article_append_space (article, html, state, error);
    case TB_LESSON_VIEW_CONTACT_SHEET:
      return append_contact_sheet (article, html, state, error);
    case TB_LESSON_VIEW_CODE:
      append_code (aside, state);
      return append_picture (article, html, state, error);
    case TB_LESSON_VIEW_DRIFT:
      return append_drift (article, html, state, error);
    case TB_LESSON_VIEW_DRIVER:
      return append_comparison (article, html, aside, state, TB_COMPARE_DRIVER, error);
    case TB_LESSON_VIEW_SEAMS:
      return append_comparison (article, html, aside, state, TB_COMPARE_SEAMS, error);
    case TB_LESSON_VIEW_LEVELS:
      return append_comparison (article, html, aside, state, TB_COMPARE_LEVELS, error);
    case TB_LESSON_VIEW_PYRAMID:
      return tb_article_append_pyramid (article, html, state, error);
    }
  g_assert_not_reached ();
}

gboolean
tb_article_append_state (TbArticle *article, GString *html, TbArticleState state, GError **error)
{
  g_autoptr (TbDrawList) list = state.list = tb_runtime_new_draw_list (
      article->runtime, state.document.source->asset, &state.document.scene, article->cancellable, error);
  g_autoptr (GString) panes = g_string_new (NULL);
  g_autoptr (GString) aside = g_string_new (NULL);

  if (!list || !append_view (article, panes, aside, &state, error)
      || !tb_article_append_details (article, aside, &state, error))
    return FALSE;

  g_string_append (html, panes->str);
  if (aside->len > 0)
    g_string_append_printf (html, "<div class=\"aside\">\n%s</div>\n", aside->str);
  return TRUE;
}
