#include "app/learn/tb-lesson-bar.h"

#include <glib/gi18n.h>

#include "app/actions/tb-file-chooser.h"
#include "app/actions/tb-open-actions.h"
#include "app/session/tb-session-load.h"
#include "app/widgets/tb-scroll.h"
#include "lessons/tb-lesson.h"

#define NO_CHOICE (-1)

struct _TbLessonBar
{
  TbView parent;

  GtkWidget *bar;
  GtkLabel *title;
  GtkLabel *count;
  GtkLabel *question;
  GtkWidget *choices;
  GtkWidget *reveal;
  GtkWidget *reply;
  GtkImage *mark;
  GtkLabel *answer;
  GtkButton *next;

  TbActionContext *context;
  TbControls *controls;
  TbInspector *inspector;
  GtkWidget *row;       /* that is pointed at; weak */
  gboolean had_details; /* before the lesson */

  int index;
  const TbLessonState *state;    /* NULL outside a lesson */
  const TbLessonState *awaiting; /* whose pin waits for its frame */
};

G_DEFINE_FINAL_TYPE (TbLessonBar, tb_lesson_bar, TB_TYPE_VIEW)

static const TbLesson *
get_lesson (TbLessonBar *self)
{
  return tb_session_get_lesson (tb_view_get_session (self));
}

static const TbLessonStep *
get_step (TbLessonBar *self)
{
  return get_lesson (self)->steps->pdata[self->index];
}

static void
change_state (TbLessonBar *self, const char *action, GVariant *state)
{
  g_action_group_change_action_state (G_ACTION_GROUP (self->context->window), action, state);
}

static void
enable (TbLessonBar *self, const char *action, gboolean is_enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->context->window), action)),
      is_enabled);
}

static void
point_at (TbLessonBar *self, const TbKey *key)
{
  if (self->row)
    gtk_widget_remove_css_class (self->row, "pointed");
  g_set_weak_pointer (&self->row, key ? tb_controls_reveal (self->controls, key) : NULL);
  if (!self->row)
    return;

  gtk_widget_add_css_class (self->row, "pointed");
  tb_scroll_into_view (self->row);
}

/* The inspector's section that the state shows, or TB_N_STEPS if it shows another page. */
static TbStep
get_section (const TbLessonState *state)
{
  static const char *const names[TB_N_STEPS] = {
    [TB_STEP_COORDINATES] = "pixel",
    [TB_STEP_FOOTPRINT] = "footprint",
    [TB_STEP_LEVELS] = "levels",
    [TB_STEP_TAPS] = "taps",
  };
  TbStep step = 0;

  while (state->details && step < TB_N_STEPS && g_strcmp0 (names[step], state->details) != 0)
    step++;
  return step;
}

static void
pin_when_drawn (TbView *view)
{
  TbLessonBar *self = TB_LESSON_BAR (view);
  const TbResult *result = tb_view_get_result (self);
  const TbLessonState *state = self->awaiting;

  if (!state || !result || !tb_document_equal (&result->request.document, &state->document))
    return;
  self->awaiting = NULL;
  tb_session_set_pinned (tb_view_get_session (self),
                         (TbPixel){ state->has_pin, state->pin[0], state->pin[1] }, FALSE);
  if (state->has_pin && get_section (state) < TB_N_STEPS)
    tb_inspector_scroll_to (self->inspector, get_section (state));
}

static void
show_state (TbLessonBar *self, const TbLessonState *state)
{
  const TbLessonStep *step = get_step (self);
  gboolean is_asking = state == &step->question && step->answer.text;

  /* The inspector opens with the question, so that the pictures stay where they are for the answer. */
  if (state->details || state->has_pin || step->answer.has_pin)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s",
                                get_section (state) < TB_N_STEPS ? "pixel" : state->details);
  else
    change_state (self, "show-details", g_variant_new_boolean (FALSE));
  change_state (self, "view",
                g_variant_new_string (state->view == TB_LESSON_VIEW_SEAMS     ? "seams"
                                      : state->view == TB_LESSON_VIEW_LEVELS  ? "levels"
                                      : state->view == TB_LESSON_VIEW_PYRAMID ? "pyramid"
                                                                              : "driver"));

  self->state = self->awaiting = state;
  pin_when_drawn (TB_VIEW (self));

  gtk_widget_set_visible (self->choices, is_asking && step->n_choices > 0);
  gtk_widget_set_visible (self->reveal, is_asking && step->n_choices == 0);
  gtk_widget_set_visible (self->reply, state == &step->answer);
  (is_asking ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (self->next),
                                                                        "suggested-action");
}

static void
show_answer (TbLessonBar *self, int choice)
{
  const TbLessonStep *step = get_step (self);
  gboolean is_right = choice == step->correct;
  g_autofree char *verdict = NULL;

  if (step->n_choices > 0)
    verdict = g_strdup_printf (choice == NO_CHOICE ? _ ("Answer: %s.")
                               : is_right          ? _ ("Right: %s.")
                                                   : _ ("Not quite. Answer: %s."),
                               step->choices[step->correct]);

  g_autofree char *text = verdict ? g_strjoin (" ", verdict, step->answer.text, NULL) : NULL;
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_BOLD);

  bold->end_index = verdict ? strlen (verdict) : 0;
  pango_attr_list_insert (attributes, bold);
  gtk_label_set_text (self->answer, text ? text : step->answer.text);
  gtk_label_set_attributes (self->answer, attributes);
  gtk_image_set_from_icon_name (self->mark,
                                choice != NO_CHOICE && is_right ? "tb-fine-symbolic" : "tb-note-symbolic");
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->mark),
      (const char *[]){ choice != NO_CHOICE && is_right ? "success" : "accent", NULL });

  gtk_widget_grab_focus (GTK_WIDGET (self->next));
  tb_session_set_document (tb_view_get_session (self), &step->answer.document, NULL);
  show_state (self, &step->answer);
}

static void
list_choices (TbLessonBar *self, const TbLessonStep *step)
{
  GtkWidget *child = NULL;

  while ((child = gtk_widget_get_first_child (self->choices)))
    gtk_box_remove (GTK_BOX (self->choices), child);
  for (int i = 0; i < step->n_choices; i++)
    {
      GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", step->choices[i], "wrap", TRUE, "wrap-mode",
                                       PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, NULL);
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "child", label, "tooltip-text", _ ("Choose this, and see why"),
                        "action-target", g_variant_new_int32 (i), "action-name", "win.lesson-answer", NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      step->choices[i], -1);
      gtk_box_append (GTK_BOX (self->choices), button);
    }
}

static void
show_step (TbLessonBar *self, int index)
{
  TbSession *session = tb_view_get_session (self);
  const TbLesson *lesson = get_lesson (self);
  const TbLessonStep *step = lesson->steps->pdata[index];
  g_autofree char *count = g_strdup_printf (_ ("Step %d of %u"), index + 1, lesson->steps->len);
  TbDisplayOptions display = *tb_session_get_display_options (session);

  self->index = index;
  self->awaiting = NULL;
  gtk_label_set_text (self->count, count);
  gtk_label_set_text (self->question, step->question.text);
  gtk_button_set_label (self->next, index + 1 < (int) lesson->steps->len ? _ ("_Next")
                                    : lesson->next                       ? _ ("_Next Lesson")
                                                                         : _ ("_Finish"));
  list_choices (self, step);
  enable (self, "lesson-back", index > 0);

  /* The text speaks of whole pictures in all their channels. */
  display.compare.channel = TB_ALL_CHANNELS;
  display.loupe = 0;
  display.outlines = step->outlines;
  tb_session_set_pinned (session, (TbPixel){ 0 }, FALSE);
  tb_session_restart (session, &step->question.document);
  tb_session_set_display_options (session, &display);
  show_state (self, &step->question);
  point_at (self, step->controls[0] && tb_key_has_control (step->controls[0]) ? step->controls[0] : NULL);

  if (!gtk_widget_child_focus (self->choices, GTK_DIR_TAB_FORWARD))
    gtk_widget_grab_focus (step->answer.text ? self->reveal : GTK_WIDGET (self->next));
}

static void
follow_lesson (TbLessonBar *self)
{
  static const char *const actions[] = { "lesson-answer", "lesson-back", "lesson-next", "lesson-advance",
                                         "lesson-close" };
  const TbLesson *lesson = get_lesson (self);
  gboolean was_teaching = self->state != NULL;

  self->state = self->awaiting = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    enable (self, actions[i], lesson != NULL);
  gtk_widget_set_visible (self->bar, lesson != NULL);

  if (lesson && !was_teaching)
    {
      g_autoptr (GVariant) shown =
          g_action_group_get_action_state (G_ACTION_GROUP (self->context->window), "show-details");

      self->had_details = g_variant_get_boolean (shown);
      gtk_widget_set_visible (GTK_WIDGET (self->controls), TRUE);
    }

  if (lesson)
    {
      gtk_label_set_text (self->title, lesson->title);
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), lesson->title);
      show_step (self, 0);
    }
  else if (was_teaching)
    {
      point_at (self, NULL);
      change_state (self, "show-details", g_variant_new_boolean (self->had_details));
    }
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
  show_step (data, TB_LESSON_BAR (data)->index - 1);
}

static gboolean
leave (TbLessonBar *self)
{
  tb_session_set_lesson (tb_view_get_session (self), NULL);
  return GDK_EVENT_PROPAGATE;
}

static void
on_close (GSimpleAction *action, GVariant *unused, gpointer data)
{
  leave (data);
}

static void
on_next (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbLessonBar *self = data;
  const TbLesson *lesson = get_lesson (self);

  if (self->index + 1 < (int) lesson->steps->len)
    show_step (self, self->index + 1);
  else if (lesson->next)
    tb_session_open_lesson (tb_view_get_session (self), lesson->next);
  else
    leave (self);
}

/* One key does both, as a presenter's remote control has only one. */
static void
on_advance (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbLessonBar *self = data;
  const TbLessonStep *step = get_step (self);

  if (self->state == &step->question && step->answer.text)
    show_answer (self, NO_CHOICE);
  else
    on_next (action, NULL, self);
}

static void
open_chosen (TbActionContext *context, const char *path, int unused)
{
  tb_session_open_lesson (context->session, path);
}

static void
on_open (GSimpleAction *action, GVariant *unused, gpointer data)
{
  tb_file_chooser_run (TB_LESSON_BAR (data)->context, &(TbFileChoice){ .title = _ ("Open a Lesson File"),
                                                                       .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                                                       .lessons = TRUE,
                                                                       .chosen = open_chosen });
}

void
tb_lesson_bar_install (TbLessonBar *self, TbActionContext *context, TbControls *controls,
                       TbInspector *inspector, GMenu *menu)
{
  static const GActionEntry entries[] = {
    { "lesson-answer", on_answer, "i" }, { "lesson-back", on_back },   { "lesson-next", on_next },
    { "lesson-advance", on_advance },    { "lesson-close", on_close }, { "open-lesson", on_open },
  };

  self->context = context;
  self->controls = controls;
  self->inspector = inspector;
  g_action_map_add_action_entries (G_ACTION_MAP (self->context->window), entries, G_N_ELEMENTS (entries),
                                   self);
  g_signal_connect_object (self->context->window, "close-request", G_CALLBACK (leave), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (tb_view_get_session (self), "lesson-changed", G_CALLBACK (follow_lesson), self,
                           G_CONNECT_SWAPPED);
  follow_lesson (self);

  for (int number = 1; number <= tb_lesson_count (); number++)
    {
      g_autofree char *title = tb_lesson_dup_title (number);
      g_autofree char *label = g_strdup_printf (_ ("%d. %s"), number, title);
      g_autofree char *location = tb_lesson_dup_location (number);

      tb_open_actions_append (menu, label, location);
    }
}

static void
tb_lesson_bar_dispose (GObject *object)
{
  g_clear_weak_pointer (&TB_LESSON_BAR (object)->row);
  G_OBJECT_CLASS (tb_lesson_bar_parent_class)->dispose (object);
}

static void
tb_lesson_bar_class_init (TbLessonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_lesson_bar_dispose;
  TB_VIEW_CLASS (klass)->result_changed = pin_when_drawn;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-lesson-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, bar);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, title);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, count);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, question);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, choices);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, reveal);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, reply);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, mark);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, answer);
  gtk_widget_class_bind_template_child (widget_class, TbLessonBar, next);
}

static void
tb_lesson_bar_init (TbLessonBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
