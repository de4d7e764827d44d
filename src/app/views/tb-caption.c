#include "app/views/tb-caption.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/session/tb-query.h"
#include "app/widgets/tb-offer-row.h"
#include "app/widgets/tb-paint.h"
#include "runtime/tb-diagnosis.h"
#include "runtime/tb-seam-queries.h"
#include "text/tb-seam-wording.h"
#include "text/tb-wording.h"

struct _TbCaption
{
  TbView parent;

  GtkWidget *icon;
  GtkLabel *summary;
  GtkWidget *fix;
  GtkLabel *readout;
};

G_DEFINE_FINAL_TYPE (TbCaption, tb_caption, TB_TYPE_VIEW)

/* The cause of a seam and its cure take some frames' time, so they come after the picture. */
static const TbSeamSummary *
get_seam_summary (TbCaption *self, const TbResult *result)
{
  TbQuery *query = tb_query_get (tb_view_get_session (self), &tb_query_seam_summary);

  if (!result || tb_view_get_display_options (self)->view != TB_VIEW_KIND_SEAMS
      || tb_draw_list_get_completeness (result->list) != TB_COMPLETE)
    return NULL;
  tb_query_update (query, 0);
  return tb_query_is_fresh (query) ? tb_query_get_answer (query) : NULL;
}

static void
follow_result (TbView *view)
{
  TbCaption *self = TB_CAPTION (view);
  const TbResult *result = tb_view_get_result (self);
  gboolean is_alarming = result && result->is_alarming;

  const TbSeamSummary *seams = get_seam_summary (self, result);
  const char *sentence = seams ? seams->sentence : result ? result->summary : NULL;
  TbFix fix = seams ? (TbFix){ seams->fix, seams->fix_label } : (TbFix){ 0 };

  /* A fringe is in the ideal too, and so is no seam, but the view is not well. */
  TbQuery *query = tb_query_get (tb_view_get_session (self), &tb_query_diagnosis);
  const TbDiagnosis *diagnosis =
      seams && !is_alarming && tb_query_is_fresh (query) ? tb_query_get_answer (query) : NULL;
  if (diagnosis && !tb_diagnosis_is_clean (diagnosis))
    {
      sentence = diagnosis->n_findings > 0 ? diagnosis->findings[0].sentence : diagnosis->summary;
      fix = diagnosis->fix;
      is_alarming = TRUE;
    }

  if (tb_view_get_display_options (self)->view == TB_VIEW_KIND_PYRAMID)
    sentence =
        _ ("Each level has half the width and height of the one before. Below, they are shown at one size.");
  else if (tb_view_get_display_options (self)->view == TB_VIEW_KIND_SPACE)
    sentence = _ ("Each pixel on the left reads the wrapped texture at a point (s, t) on the right.");
  else if (tb_view_get_display_options (self)->view == TB_VIEW_KIND_CONTACT_SHEET)
    sentence = _ ("The same scene with each value of one setting. Click a picture to use its value.");
  gtk_label_set_text (self->summary, sentence);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), sentence);
  tb_offer_button_set (self->fix, fix.label, fix.keys);
  gtk_widget_set_visible (self->icon,
                          result && tb_view_get_display_options (self)->view <= TB_VIEW_KIND_LEVELS);
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon),
                                is_alarming ? "tb-alert-symbolic" : "tb-fine-symbolic");
  gtk_widget_set_css_classes (self->icon, (const char *[]){ is_alarming ? "warning" : "success", NULL });
}

static void
append_escaped (GString *markup, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);

  g_string_append (markup, escaped);
}

static void
describe_picture (GString *markup, const TbResult *result, int picture, TbPixel pixel)
{
  TbRgba color = tb_image_get_row (result->pictures[picture], pixel.y)[pixel.x];
  float level = result->levels[picture]
                    ? result->levels[picture][(gssize) pixel.y * result->list->scene.size[0] + pixel.x]
                    : 0;
  g_autofree char *value =
      result->levels[picture] ? g_strdup_printf ("%.3f", level) : tb_wording_dup_rgba (color);

  if (isnan (level))
    return;
  g_string_append (markup, "      ");
  append_escaped (markup, result->names[picture]);
  g_string_append (markup, "  ");
  tb_paint_append_swatch (markup, color);
  g_string_append_printf (markup, " <b>%s</b>", value);
}

static void
follow_pixel (TbView *view)
{
  TbCaption *self = TB_CAPTION (view);
  TbSession *session = tb_view_get_session (self);
  const TbResult *result = tb_view_get_result (self);
  TbPixel pixel = tb_session_get_hovered (session).is_set ? tb_session_get_hovered (session)
                                                          : tb_session_get_pinned (session);
  g_autoptr (GString) markup = g_string_new (NULL);

  if (!pixel.is_set)
    {
      g_string_append (markup, "<span alpha='70%'>");
      if (tb_view_get_display_options (self)->view <= TB_VIEW_KIND_LEVELS)
        append_escaped (markup, _ ("Drag to pan · Scroll to zoom · Right-drag to turn and tilt · Ctrl+scroll "
                                   "for the loupe · Click a pixel to explain it"));
      g_string_append (markup, "</span>");
      gtk_label_set_markup (self->readout, markup->str);
      return;
    }

  g_string_printf (markup, "<b>%d, %d</b>", pixel.x, pixel.y);
  for (int picture = 0; picture < 2; picture++)
    if (result->pictures[picture])
      describe_picture (markup, result, picture, pixel);

  if (result->difference)
    {
      g_string_append (markup, "      ");
      append_escaped (markup, _ ("Difference"));
      g_string_append_printf (markup, "  <b>%d</b>      ",
                              tb_difference_get_row (result->difference, pixel.y)[pixel.x]);
    }
  if (result->verdicts)
    {
      g_autofree char *verdict =
          tb_reason_dup_title (tb_verdicts_get_reason (result->verdicts, pixel.x, pixel.y));
      append_escaped (markup, verdict);
    }
  gtk_label_set_markup (self->readout, markup->str);
}

static void
tb_caption_class_init (TbCaptionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->result_changed = follow_result;
  TB_VIEW_CLASS (klass)->query_changed = follow_result;
  TB_VIEW_CLASS (klass)->display_changed = follow_result;
  TB_VIEW_CLASS (klass)->pixel_changed = follow_pixel;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-caption.ui");
  gtk_widget_class_bind_template_child (widget_class, TbCaption, icon);
  gtk_widget_class_bind_template_child (widget_class, TbCaption, summary);
  gtk_widget_class_bind_template_child (widget_class, TbCaption, fix);
  gtk_widget_class_bind_template_child (widget_class, TbCaption, readout);
}

static void
tb_caption_init (TbCaption *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
