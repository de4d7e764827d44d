#include "app/learn/tb-lesson-panel.h"

#include <glib/gi18n.h>

#include "app/learn/tb-lesson-display.h"
#include "app/learn/tb-lesson-export.h"
#include "app/learn/tb-lesson-progress.h"
#include "app/learn/tb-lesson-sheet.h"
#include "app/session/tb-session-load.h"
#include "app/widgets/tb-toasts.h"

/* Widths of the window at which the type changes its size, and the panel with it. */
#define NARROW_BELOW 1100
#define ROOMY_FROM 1700

struct _TbLessonPanel
{
  TbView parent;

  GtkLabel *title;
  GtkLabel *place;
  GtkProgressBar *progress;
  AdwBin *holder; /* of the page's sheet */
  GtkButton *next;

  TbActionContext *context;
  TbContactSheetView *contact_sheet;
  gboolean had_details; /* before the lesson */

  int page;
  const TbLessonState *state;    /* NULL outside a lesson */
  const TbLessonState *awaiting; /* whose pin waits for a frame */
};

G_DEFINE_FINAL_TYPE (TbLessonPanel, tb_lesson_panel, TB_TYPE_VIEW)

static const TbLesson *
get_lesson (TbLessonPanel *self)
{
  return tb_session_get_lesson (tb_view_get_session (self));
}

static const TbLessonStep *
get_step (TbLessonPanel *self)
{
  return tb_lesson_get_page (get_lesson (self), self->page);
}

static gboolean
is_last_page (TbLessonPanel *self)
{
  return self->page + 1 == tb_lesson_count_pages (get_lesson (self));
}

static gboolean
is_asking (TbLessonPanel *self)
{
  return self->state != tb_lesson_step_get_last_state (get_step (self));
}

static void
set_class (gpointer widget, const char *name, gboolean has)
{
  (has ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, name);
}

static void
enable (TbLessonPanel *self, const char *action, gboolean is_enabled)
{
  tb_action_map_enable (G_ACTION_MAP (self->context->window), action, is_enabled);
}

/* A pin outside the frame that is on screen would be dropped, and one in a frame of another size moved. */
static void
pin_when_drawn (TbView *view)
{
  TbLessonPanel *self = TB_LESSON_PANEL (view);
  const TbResult *result = tb_view_get_result (self);
  const TbLessonState *state = self->awaiting;

  if (!state || !result
      || memcmp (result->list->scene.size, state->document.scene.size, sizeof state->document.scene.size)
             != 0)
    return;
  self->awaiting = NULL;
  tb_session_set_pinned (tb_view_get_session (self),
                         (TbPixel){ state->has_pin, state->pin[0], state->pin[1] }, FALSE);
}

/* A lesson that has been seen to its end begins at the beginning next time. */
static void
remember (TbLessonPanel *self, gboolean is_at_end)
{
  TbLessonProgress progress = tb_lesson_progress_get (get_lesson (self));

  tb_lesson_progress_set (
      get_lesson (self), (TbLessonProgress){ is_at_end ? 0 : self->page, progress.is_finished || is_at_end });
}

static void
show_state (TbLessonPanel *self, const TbLessonState *state)
{
  self->state = self->awaiting = state;
  tb_lesson_display_show (self->context, self->contact_sheet, get_step (self), state);
  pin_when_drawn (TB_VIEW (self));
  remember (self, is_last_page (self) && !is_asking (self));

  set_class (self->next, "suggested-action", !is_asking (self));
  if (!gtk_widget_grab_focus (adw_bin_get_child (self->holder)))
    gtk_widget_grab_focus (GTK_WIDGET (self->next));
}

/* An entry writes what was typed in it as it loses the focus, which must be before the scene is replaced. */
static void
finish_editing (TbLessonPanel *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->next));
  tb_toasts_dismiss_message (self->context->toasts);
}

static void
show_page (TbLessonPanel *self, int page)
{
  TbSession *session = tb_view_get_session (self);
  const TbLesson *lesson = get_lesson (self);
  const TbLessonStep *step = tb_lesson_get_page (lesson, page);
  g_autofree char *place = tb_lesson_progress_dup_place (lesson, page);

  finish_editing (self);
  self->page = page;
  self->awaiting = NULL;
  gtk_label_set_text (self->place, place);
  gtk_progress_bar_set_fraction (self->progress, (page + 1.0) / tb_lesson_count_pages (lesson));
  gtk_button_set_label (self->next, step == lesson->opening ? _ ("Begi_n")
                                    : !is_last_page (self)  ? _ ("_Next")
                                    : lesson->next          ? _ ("_Next Lesson")
                                                            : _ ("_Finish"));
  enable (self, "lesson-back", page > 0);
  enable (self, "lesson-restart", page > 0);

  tb_session_set_pinned (session, (TbPixel){ 0 }, FALSE);
  tb_session_restart (session, &step->question.document);
  adw_bin_set_child (self->holder, GTK_WIDGET (tb_lesson_sheet_new (session, step, step == lesson->opening)));
  show_state (self, &step->question);
}

static void
show_answer (TbLessonPanel *self, int choice)
{
  const TbLessonStep *step = get_step (self);

  finish_editing (self);
  tb_session_set_document (tb_view_get_session (self), &step->answer.document, NULL);
  tb_lesson_sheet_answer (TB_LESSON_SHEET (adw_bin_get_child (self->holder)), step, choice);
  show_state (self, &step->answer);
}

static void
on_answer (GSimpleAction *action, GVariant *choice, gpointer data)
{
  if (get_step (data)->answer.text)
    show_answer (data, g_variant_get_int32 (choice));
}

static void
on_back (GSimpleAction *action, GVariant *unused, gpointer data)
{
  show_page (data, TB_LESSON_PANEL (data)->page - 1);
}

static void
on_reset (GSimpleAction *action, GVariant *unused, gpointer data)
{
  show_page (data, TB_LESSON_PANEL (data)->page);
}

static void
on_restart (GSimpleAction *action, GVariant *unused, gpointer data)
{
  show_page (data, 0);
}

static gboolean
leave (TbLessonPanel *self)
{
  if (self->state)
    finish_editing (self);
  tb_session_set_lesson (tb_view_get_session (self), NULL);
  return GDK_EVENT_PROPAGATE;
}

static void
on_close (GSimpleAction *action, GVariant *unused, gpointer data)
{
  leave (data);
}

/* The person's own scene is then one undo away. */
static void
on_explore (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbSession *session = tb_view_get_session (data);
  g_auto (TbDocument) document = { 0 };

  tb_document_assign (&document, tb_session_get_document (session));
  leave (data);
  tb_session_set_against (session, NULL);
  tb_session_set_document (session, &document, NULL);
}

static void
on_export (GSimpleAction *action, GVariant *unused, gpointer data)
{
  tb_lesson_export_ask (TB_LESSON_PANEL (data)->context);
}

static void
on_next (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbLessonPanel *self = data;
  const TbLesson *lesson = get_lesson (self);

  if (!is_last_page (self))
    {
      show_page (self, self->page + 1);
      return;
    }

  remember (self, TRUE);
  if (lesson->next)
    tb_session_open_lesson (tb_view_get_session (self), lesson->next);
  else
    leave (self);
}

/* One key does both, as a presenter's remote control has only one. */
static void
on_advance (GSimpleAction *action, GVariant *unused, gpointer self)
{
  if (is_asking (self))
    show_answer (self, TB_LESSON_NO_CHOICE);
  else
    on_next (action, NULL, self);
}

static const GActionEntry entries[] = {
  { "lesson-answer", on_answer, "i" }, { "lesson-back", on_back },       { "lesson-next", on_next },
  { "lesson-advance", on_advance },    { "lesson-close", on_close },     { "lesson-reset", on_reset },
  { "lesson-restart", on_restart },    { "lesson-explore", on_explore }, { "lesson-export", on_export },
};

static void
follow_lesson (TbLessonPanel *self)
{
  GActionGroup *actions = G_ACTION_GROUP (self->context->window);
  const TbLesson *lesson = get_lesson (self);
  gboolean was_teaching = self->state != NULL;

  self->state = self->awaiting = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    enable (self, entries[i].name, lesson != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), lesson != NULL);

  if (lesson && !was_teaching)
    {
      g_autoptr (GVariant) shown = g_action_group_get_action_state (actions, "show-details");

      self->had_details = g_variant_get_boolean (shown);
      g_action_group_change_action_state (actions, "show-details", g_variant_new_boolean (FALSE));
    }

  if (lesson)
    {
      gtk_label_set_text (self->title, lesson->title);
      show_page (self, tb_lesson_progress_get (lesson).page);
    }
  else if (was_teaching)
    {
      adw_bin_set_child (self->holder, NULL);
      tb_toasts_dismiss_message (self->context->toasts);
      tb_lesson_display_end (self->context, self->contact_sheet);
      g_action_group_change_action_state (actions, "show-details", g_variant_new_boolean (self->had_details));
    }
}

void
tb_lesson_panel_install (TbLessonPanel *self, TbActionContext *context, TbContactSheetView *contact_sheet)
{
  self->context = context;
  self->contact_sheet = contact_sheet;
  g_action_map_add_action_entries (G_ACTION_MAP (context->window), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (context->window, "close-request", G_CALLBACK (leave), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (context->session, "lesson-changed", G_CALLBACK (follow_lesson), self,
                           G_CONNECT_SWAPPED);
  follow_lesson (self);
}

static void
follow_width (GtkWidget *self)
{
  GtkNative *window = gtk_widget_get_native (self);
  int width = window ? gdk_surface_get_width (gtk_native_get_surface (window)) : 0;

  set_class (self, "narrow", width < NARROW_BELOW);
  set_class (self, "roomy", width >= ROOMY_FROM);
  if (window)
    set_class (window, "roomy-lesson", width >= ROOMY_FROM);
}

static void
tb_lesson_panel_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (tb_lesson_panel_parent_class)->map (widget);
  g_signal_connect_swapped (gtk_native_get_surface (gtk_widget_get_native (widget)), "notify::width",
                            G_CALLBACK (follow_width), widget);
  follow_width (widget);
}

static void
tb_lesson_panel_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (gtk_native_get_surface (gtk_widget_get_native (widget)), widget);
  set_class (gtk_widget_get_native (widget), "roomy-lesson", FALSE);
  GTK_WIDGET_CLASS (tb_lesson_panel_parent_class)->unmap (widget);
}

static void
tb_lesson_panel_class_init (TbLessonPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = tb_lesson_panel_map;
  widget_class->unmap = tb_lesson_panel_unmap;
  TB_VIEW_CLASS (klass)->result_changed = pin_when_drawn;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-lesson-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, TbLessonPanel, title);
  gtk_widget_class_bind_template_child (widget_class, TbLessonPanel, place);
  gtk_widget_class_bind_template_child (widget_class, TbLessonPanel, progress);
  gtk_widget_class_bind_template_child (widget_class, TbLessonPanel, holder);
  gtk_widget_class_bind_template_child (widget_class, TbLessonPanel, next);
}

static void
tb_lesson_panel_init (TbLessonPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
