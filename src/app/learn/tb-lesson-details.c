#include "app/learn/tb-lesson-details.h"

#include <glib/gi18n.h>

#include "app/details/tb-cause-page.h"
#include "app/details/tb-inspector.h"
#include "app/details/tb-seam-page.h"
#include "app/widgets/tb-paint.h"
#include "text/tb-wording.h"

struct _TbLessonDetails
{
  TbView parent;

  GtkWidget *box;
  GtkWidget *color;
  GtkWidget *page; /* may be NULL */
};

G_DEFINE_FINAL_TYPE (TbLessonDetails, tb_lesson_details, TB_TYPE_VIEW)

static void
append_color (GString *markup, const char *name, TbRgba color)
{
  g_autofree char *value = tb_wording_dup_rgba (color);
  g_autofree char *words = g_markup_printf_escaped ("  <b>%s</b>  %s", value, name);

  g_string_append_c (markup, '\n');
  tb_paint_append_swatch (markup, color);
  g_string_append (markup, words);
}

static void
follow_pixel (TbView *view)
{
  TbLessonDetails *self = TB_LESSON_DETAILS (view);
  const TbDisplayOptions *display = tb_view_get_display_options (self);
  const TbResult *result = tb_view_get_result (self);
  TbPixel pixel = tb_session_get_pinned (tb_view_get_session (self));

  gtk_widget_set_visible (self->color, pixel.is_set);
  if (TB_IS_INSPECTOR (self->page))
    gtk_widget_set_visible (self->page, pixel.is_set);
  if (!pixel.is_set)
    return;

  g_autofree char *title = g_strdup_printf (_ ("Pinned pixel %d, %d"), pixel.x, pixel.y);
  g_autofree char *heading = g_markup_printf_escaped ("<span alpha='70%%'>%s</span>", title);
  g_autoptr (GString) markup = g_string_new (heading);

  if (result->difference && display->arrangement != TB_ARRANGE_ONE)
    for (int i = 0; i < 2; i++)
      append_color (markup, result->names[i], tb_image_get_row (result->pictures[i], pixel.y)[pixel.x]);
  else
    {
      TbTrace trace;

      tb_trace_init (&trace, result->list, pixel.x, pixel.y);
      append_color (markup, "RGBA", trace.pixel);
    }
  gtk_label_set_markup (GTK_LABEL (self->color), markup->str);
}

/* The panel scrolls as a whole, so a page takes the height that it needs. */
static void
stop_scrolling (GtkWidget *page)
{
  g_autoptr (GQueue) queue = g_queue_new ();

  for (GtkWidget *widget = page; widget; widget = g_queue_pop_head (queue))
    {
      if (GTK_IS_STACK (widget))
        g_object_set (widget, "vhomogeneous", FALSE, "hhomogeneous", FALSE, NULL);
      if (GTK_IS_SCROLLED_WINDOW (widget))
        {
          /* Its own layout would measure wrapped text as one line. */
          g_object_set (widget, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);
          gtk_widget_set_layout_manager (widget, gtk_bin_layout_new ());
        }
      else
        for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
             child = gtk_widget_get_next_sibling (child))
          g_queue_push_tail (queue, child);
    }
}

static GtkWidget *
new_page (const char *name)
{
  static const char *const sections[TB_N_STEPS] = {
    [TB_STEP_COORDINATES] = "pixel",
    [TB_STEP_FOOTPRINT] = "footprint",
    [TB_STEP_LEVELS] = "levels",
    [TB_STEP_TAPS] = "taps",
  };

  for (TbStep step = 0; step < TB_N_STEPS; step++)
    if (g_strcmp0 (sections[step], name) == 0)
      return tb_inspector_new_section (step);
  return g_object_new (g_str_equal (name, "seams") ? TB_TYPE_SEAM_PAGE : TB_TYPE_CAUSE_PAGE, NULL);
}

void
tb_lesson_details_show (TbLessonDetails *self, const char *name)
{
  if (self->page)
    gtk_box_remove (GTK_BOX (self->box), g_steal_pointer (&self->page));
  if (!name)
    return;

  self->page = new_page (name);
  stop_scrolling (self->page);
  tb_view_attach_all (self->page, tb_view_get_session (self));
  gtk_box_append (GTK_BOX (self->box), self->page);
  follow_pixel (TB_VIEW (self));
}

static void
tb_lesson_details_class_init (TbLessonDetailsClass *klass)
{
  TB_VIEW_CLASS (klass)->pixel_changed = follow_pixel;
  TB_VIEW_CLASS (klass)->display_changed = follow_pixel;
}

static void
tb_lesson_details_init (TbLessonDetails *self)
{
  self->box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);
  self->color = g_object_new (GTK_TYPE_LABEL, "name", "lesson-pixel", "xalign", 0.0, "ellipsize",
                              PANGO_ELLIPSIZE_END, "max-width-chars", 1, "visible", FALSE, NULL);
  gtk_widget_add_css_class (self->color, "numeric");
  gtk_box_append (GTK_BOX (self->box), self->color);
  gtk_widget_set_parent (self->box, GTK_WIDGET (self));
}
