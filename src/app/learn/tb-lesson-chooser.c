#include "app/learn/tb-lesson-chooser.h"

#include <glib/gi18n.h>

#include "app/actions/tb-file-chooser.h"
#include "app/learn/tb-lesson-progress.h"
#include "app/session/tb-session-load.h"
#include "app/widgets/tb-scroll.h"
#include "lessons/tb-lesson.h"

static void
open_chosen (TbActionContext *context, const char *path, int unused)
{
  tb_session_open_lesson (context->session, path);
}

static void
on_open_file (GSimpleAction *action, GVariant *unused, gpointer context)
{
  tb_file_chooser_run (context, &(TbFileChoice){ .title = _ ("Open a Lesson File"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                                 .lessons = TRUE,
                                                 .chosen = open_chosen });
}

static void
on_file_clicked (GtkWidget *button, TbActionContext *context)
{
  gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (button)));
  on_open_file (NULL, NULL, context);
}

static void
on_row_activated (GtkWidget *list, GtkListBoxRow *row, TbActionContext *context)
{
  g_autofree char *location = tb_lesson_dup_location (gtk_list_box_row_get_index (row) + 1);

  gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (list)));
  tb_session_open_lesson (context->session, location);
}

/* The recap's first sentence, which stands without a picture as the opening's may not. */
static char *
dup_summary (const TbLesson *lesson)
{
  const char *text = (lesson->recap ? lesson->recap : tb_lesson_get_page (lesson, 0))->question.text;
  int length = (int) g_utf8_strlen (text, -1);
  g_autofree PangoLogAttr *breaks = g_new (PangoLogAttr, length + 1);
  int end = 1;

  pango_get_log_attrs (text, -1, -1, pango_language_get_default (), breaks, length + 1);
  while (end < length && !breaks[end].is_sentence_end)
    end++;
  return g_utf8_substring (text, 0, end);
}

static GtkWidget *
new_status (const TbLesson *lesson, TbLessonProgress progress)
{
  guint n_steps = lesson->steps->len;
  g_autofree char *text = progress.page > 0 ? tb_lesson_progress_dup_place (lesson, progress.page)
                          : progress.is_finished
                              ? g_strdup (_ ("Finished"))
                              : g_strdup_printf (ngettext ("%u step", "%u steps", n_steps), n_steps);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "name", "lesson-status", "label", text, NULL);

  gtk_widget_add_css_class (label, "caption");
  gtk_widget_add_css_class (label, progress.page > 0 ? "accent" : "dim-label");
  return label;
}

static GtkWidget *
new_row (const TbLesson *lesson, TbLessonProgress progress)
{
  g_autofree char *title = g_markup_escape_text (lesson->title, -1);
  g_autofree char *summary = dup_summary (lesson);
  g_autofree char *subtitle = g_markup_escape_text (summary, -1);
  g_autofree char *number = g_strdup_printf ("%d", lesson->number);
  g_autofree char *name = tb_lesson_dup_location (lesson->number);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "name", name, "title", title, "subtitle", subtitle,
                                    "subtitle-lines", 2, "activatable", TRUE, NULL);
  GtkWidget *badge =
      progress.is_finished ? gtk_image_new_from_icon_name ("tb-fine-symbolic") : gtk_label_new (number);

  gtk_widget_set_valign (badge, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (badge, "lesson-badge");
  if (progress.is_finished)
    {
      gtk_widget_add_css_class (badge, "success");
      gtk_accessible_update_property (GTK_ACCESSIBLE (badge), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Finished"),
                                      -1);
    }
  adw_action_row_add_prefix (row, badge);
  adw_action_row_add_suffix (row, new_status (lesson, progress));
  return GTK_WIDGET (row);
}

static void
on_lessons (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbActionContext *context = data;
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-lesson-chooser.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkListBox *list = GTK_LIST_BOX (gtk_builder_get_object (builder, "list"));
  GtkWidget *first_unfinished = NULL;
  int n_finished = 0;

  for (int number = 1; number <= tb_lesson_count (); number++)
    {
      g_autoptr (TbLesson) lesson = tb_lesson_read_built_in (number, NULL);
      TbLessonProgress progress = tb_lesson_progress_get (lesson);
      GtkWidget *row = new_row (lesson, progress);

      gtk_list_box_append (list, row);
      n_finished += progress.is_finished;
      if (!progress.is_finished && !first_unfinished)
        first_unfinished = row;
    }

  g_autofree char *total = g_strdup_printf (_ ("%d of %d finished"), n_finished, tb_lesson_count ());
  adw_window_title_set_subtitle (ADW_WINDOW_TITLE (gtk_builder_get_object (builder, "title")),
                                 n_finished > 0 ? total : "");
  g_signal_connect (list, "row-activated", G_CALLBACK (on_row_activated), context);
  g_signal_connect (gtk_builder_get_object (builder, "file"), "clicked", G_CALLBACK (on_file_clicked),
                    context);
  gtk_window_set_default_size (window, 620,
                               CLAMP (gtk_widget_get_height (GTK_WIDGET (context->window)) - 60, 360, 900));
  gtk_window_set_transient_for (window, context->window);
  gtk_window_set_focus (window, first_unfinished);
  gtk_window_present (window);
  if (first_unfinished)
    tb_scroll_into_view (first_unfinished);
}

void
tb_lesson_chooser_install (TbActionContext *context)
{
  static const GActionEntry entries[] = { { "lessons", on_lessons }, { "open-lesson", on_open_file } };

  tb_action_context_add (context, entries, G_N_ELEMENTS (entries));
}
