#include "app/learn/tb-lesson-sheet.h"

#include <glib/gi18n.h>

#include "app/learn/tb-lesson-controls.h"
#include "app/learn/tb-lesson-details.h"
#include "app/widgets/tb-scroll.h"

struct _TbLessonSheet
{
  TbView parent;

  GtkScrolledWindow *scroller;
  GtkBox *column;
  GtkWidget *terms;
  GtkWidget *question;
  TbLessonControls *controls;
  GtkWidget *drift;
  GtkWidget *choices;
  GtkWidget *reveal;
  GtkWidget *outcome; /* the reply, the code and the details */
  GtkWidget *reply;
  GtkLabel *verdict;
  GtkLabel *answer;
  GtkLabel *code;
  TbLessonDetails *details;
};

G_DEFINE_FINAL_TYPE (TbLessonSheet, tb_lesson_sheet, TB_TYPE_VIEW)

static GtkWidget *
new_paragraph (const char *text, gboolean is_markup)
{
  return g_object_new (GTK_TYPE_LABEL, "use-markup", is_markup, "label", text, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "max-width-chars", 1, NULL);
}

/* An equation such as "s = 0.5" stays on one line. */
static void
set_prose (GtkLabel *label, const char *text)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  for (const char *sign = text; (sign = strstr (sign, " = ")); sign++)
    {
      PangoAttribute *attribute = pango_attr_allow_breaks_new (FALSE);

      attribute->start_index = sign - text;
      attribute->end_index = g_utf8_next_char (sign + strlen (" = ")) - text;
      pango_attr_list_insert (attributes, attribute);
    }
  gtk_label_set_text (label, text);
  gtk_label_set_attributes (label, attributes);
}

static void
list_terms (TbLessonSheet *self, const TbLessonStep *step)
{
  for (const TbLessonTerm *term = step->terms; term < step->terms + step->n_terms; term++)
    {
      g_autofree char *markup = g_markup_printf_escaped ("<b>%s</b>\u2002%s", term->name, term->definition);

      gtk_box_append (GTK_BOX (self->terms), new_paragraph (markup, TRUE));
    }
  gtk_widget_set_visible (self->terms, step->n_terms > 0);
}

static void
list_choices (TbLessonSheet *self, const TbLessonStep *step)
{
  for (int i = 0; i < step->n_choices; i++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "child", new_paragraph (step->choices[i], FALSE), "action-target",
                        g_variant_new_int32 (i), "action-name", "win.lesson-answer", NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      step->choices[i], -1);
      gtk_box_append (GTK_BOX (self->choices), button);
    }
}

static void
show_state (TbLessonSheet *self, const TbLessonStep *step, const TbLessonState *state)
{
  gboolean is_asking = state != tb_lesson_step_get_last_state (step);

  gtk_widget_set_visible (self->drift, state->view == TB_LESSON_VIEW_DRIFT);
  gtk_widget_set_visible (self->choices, is_asking && step->n_choices > 0);
  gtk_widget_set_visible (self->reveal, is_asking && step->n_choices == 0);
  gtk_widget_set_visible (self->reply, state == &step->answer);
  gtk_widget_set_visible (GTK_WIDGET (self->code), step->code && !is_asking);
  tb_lesson_details_show (self->details, state->details);
}

TbLessonSheet *
tb_lesson_sheet_new (TbSession *session, const TbLessonStep *step, gboolean is_opening)
{
  TbLessonSheet *self = g_object_new (TB_TYPE_LESSON_SHEET, NULL);

  tb_view_attach_all (GTK_WIDGET (self), session);
  list_terms (self, step);
  gtk_box_reorder_child_after (self->column, self->terms, is_opening ? self->question : NULL);
  set_prose (GTK_LABEL (self->question), step->question.text);
  tb_lesson_controls_add_rows (self->controls, step);
  list_choices (self, step);
  gtk_label_set_text (self->code, step->code);
  show_state (self, step, &step->question);
  return self;
}

void
tb_lesson_sheet_answer (TbLessonSheet *self, const TbLessonStep *step, int choice)
{
  gboolean is_chosen = choice != TB_LESSON_NO_CHOICE;
  gboolean is_right = is_chosen && choice == step->correct;

  gtk_widget_set_visible (GTK_WIDGET (self->verdict), step->n_choices > 0);
  if (step->n_choices > 0)
    {
      g_autofree char *verdict = g_strdup_printf (is_right    ? _ ("Right: %s")
                                                  : is_chosen ? _ ("Not quite. Answer: %s")
                                                              : _ ("Answer: %s"),
                                                  step->choices[step->correct]);

      gtk_label_set_text (self->verdict, verdict);
    }
  gtk_widget_set_css_classes (self->reply, (const char *[]){ "reply",
                                                             is_right    ? "right"
                                                             : is_chosen ? "wrong"
                                                                         : NULL,
                                                             NULL });
  set_prose (self->answer, step->answer.text);
  show_state (self, step, &step->answer);
  tb_scroll_into_view (self->outcome);
}

/* Takes the focus only while there is something to answer with. */
static gboolean
tb_lesson_sheet_grab_focus (GtkWidget *widget)
{
  TbLessonSheet *self = TB_LESSON_SHEET (widget);
  GtkWidget *viewport = gtk_scrolled_window_get_child (self->scroller);
  GtkWidget *button =
      gtk_widget_get_visible (self->choices) ? gtk_widget_get_first_child (self->choices) : self->reveal;

  if (!gtk_widget_get_visible (button))
    return FALSE;

  /* The page is read from its top, even where the button is out of sight. */
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (viewport), FALSE);
  gtk_widget_grab_focus (button);
  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (viewport), TRUE);
  return TRUE;
}

static void
tb_lesson_sheet_class_init (TbLessonSheetClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = tb_lesson_sheet_grab_focus;
  g_type_ensure (TB_TYPE_LESSON_CONTROLS);
  g_type_ensure (TB_TYPE_LESSON_DETAILS);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-lesson-sheet.ui");
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, scroller);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, column);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, terms);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, question);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, controls);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, drift);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, choices);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, reveal);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, outcome);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, reply);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, verdict);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, answer);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, code);
  gtk_widget_class_bind_template_child (widget_class, TbLessonSheet, details);
}

static void
tb_lesson_sheet_init (TbLessonSheet *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
