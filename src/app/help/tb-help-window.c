#include "app/help/tb-help-window.h"

#include "app/help/tb-help-search.h"
#include "app/help/tb-help-view.h"
#include "app/session/tb-session.h"

#define WIDTH 1040
#define HEIGHT 760
#define MAX_RESULTS 50

typedef struct
{
  const TbHelpPage *page;
  double scrolled;
} Visit;

struct _TbHelpWindow
{
  AdwWindow parent;

  AdwWindowTitle *title;
  GtkEditable *search_entry;
  GtkStack *lists;
  GtkListBox *page_list;
  GtkListBox *result_list;
  GtkStack *views; /* each is made when its page is first shown */

  GPtrArray *pages;
  const TbHelpPage *page;
  GArray *history; /* Visit */
  GArray *results; /* TbHelpPlace */
};

G_DEFINE_FINAL_TYPE (TbHelpWindow, tb_help_window, ADW_TYPE_WINDOW)

static TbHelpView *
get_view (TbHelpWindow *self)
{
  return TB_HELP_VIEW (gtk_stack_get_visible_child (self->views));
}

static void
show_page (TbHelpWindow *self, const TbHelpPage *page)
{
  guint index = 0;

  if (!gtk_stack_get_child_by_name (self->views, page->name))
    gtk_stack_add_named (self->views, tb_help_view_new (page), page->name);
  gtk_stack_set_visible_child_name (self->views, page->name);
  self->page = page;

  g_ptr_array_find (self->pages, page, &index);
  gtk_list_box_select_row (self->page_list, gtk_list_box_get_row_at_index (self->page_list, (int) index));
  adw_window_title_set_subtitle (self->title, page->title);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "help.back", self->history->len > 0);
}

static void
go_to (TbHelpWindow *self, TbHelpPlace place)
{
  if (self->page && (place.page != self->page || place.block > 0))
    {
      Visit visit = { self->page, gtk_adjustment_get_value (tb_help_view_get_adjustment (get_view (self))) };

      g_array_append_val (self->history, visit);
    }
  show_page (self, place.page);
  tb_help_view_show_block (get_view (self), place.block);
}

void
tb_help_window_follow (TbHelpWindow *self, const char *link)
{
  TbHelpPlace place = tb_help_follow_link (self->pages, self->page, link);

  if (place.page)
    go_to (self, place);
}

static void
on_follow (GtkWidget *widget, const char *action, GVariant *link)
{
  tb_help_window_follow (TB_HELP_WINDOW (widget), g_variant_get_string (link, NULL));
}

static void
on_back (GtkWidget *widget, const char *action, GVariant *unused)
{
  TbHelpWindow *self = TB_HELP_WINDOW (widget);
  Visit visit = g_array_index (self->history, Visit, self->history->len - 1);

  g_array_set_size (self->history, self->history->len - 1);
  show_page (self, visit.page);
  tb_help_view_show_block (get_view (self), 0);
  gtk_adjustment_set_value (tb_help_view_get_adjustment (get_view (self)), visit.scrolled);
}

static void
on_find (GtkWidget *widget, const char *action, GVariant *unused)
{
  gtk_widget_grab_focus (GTK_WIDGET (TB_HELP_WINDOW (widget)->search_entry));
}

/* By so many screens, wherever the focus is. */
static void
on_scroll (GtkWidget *widget, const char *action, GVariant *screens)
{
  GtkAdjustment *adjustment = tb_help_view_get_adjustment (get_view (TB_HELP_WINDOW (widget)));

  gtk_adjustment_set_value (adjustment,
                            gtk_adjustment_get_value (adjustment)
                                + g_variant_get_double (screens) * gtk_adjustment_get_page_size (adjustment));
}

static void
on_page_activated (TbHelpWindow *self, GtkListBoxRow *row)
{
  go_to (self, (TbHelpPlace){ self->pages->pdata[gtk_list_box_row_get_index (row)] });
}

static void
on_result_activated (TbHelpWindow *self, GtkListBoxRow *row)
{
  go_to (self, g_array_index (self->results, TbHelpPlace, gtk_list_box_row_get_index (row)));
}

static GtkWidget *
new_line (const char *text, int n_lines)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "wrap",
                       n_lines > 1, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", n_lines, "max-width-chars", 1,
                       NULL);
}

static GtkWidget *
new_result (TbHelpPlace place)
{
  const TbHelpBlock *block = place.page->blocks->pdata[place.block];
  const char *section = tb_help_place_get_section (place);
  g_autofree char *where = section == place.page->title || block->kind == TB_BLOCK_HEADING
                               ? g_strdup (place.page->title)
                               : g_strdup_printf ("%s › %s", place.page->title, section);
  g_autoptr (GString) text = g_string_new (block->text->str);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-top", 5,
                                 "margin-bottom", 5, NULL);

  g_string_replace (text, "\t", ": ", 1);
  gtk_box_append (GTK_BOX (box), new_line (g_strdelimit (text->str, "\t\n", ' '), 2));
  gtk_box_append (GTK_BOX (box), new_line (where, 1));
  gtk_widget_set_css_classes (gtk_widget_get_last_child (box),
                              (const char *[]){ "caption", "dim-label", NULL });
  return box;
}

static void
on_search_changed (TbHelpWindow *self)
{
  const char *words = gtk_editable_get_text (self->search_entry);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->result_list, 0));)
    gtk_list_box_remove (self->result_list, GTK_WIDGET (row));
  g_clear_pointer (&self->results, g_array_unref);
  self->results = tb_help_search (self->pages, words);
  for (guint i = 0; i < MIN (self->results->len, MAX_RESULTS); i++)
    gtk_list_box_append (self->result_list, new_result (g_array_index (self->results, TbHelpPlace, i)));
  gtk_stack_set_visible_child_name (self->lists, *words ? "results" : "pages");
}

/* The entry reports a change only after a pause, which Return may not have left. */
static void
on_search_activated (TbHelpWindow *self)
{
  on_search_changed (self);
  if (self->results->len > 0)
    go_to (self, g_array_index (self->results, TbHelpPlace, 0));
}

static void
on_escape (TbHelpWindow *self)
{
  if (*gtk_editable_get_text (self->search_entry))
    gtk_editable_set_text (self->search_entry, "");
  else
    gtk_window_close (GTK_WINDOW (self));
}

TbHelpWindow *
tb_help_window_new (GtkWindow *parent, const char *link)
{
  TbHelpWindow *self =
      g_object_new (TB_TYPE_HELP_WINDOW, "transient-for", parent, "default-width",
                    MIN (gtk_widget_get_width (GTK_WIDGET (parent)), WIDTH), "default-height",
                    MIN (gtk_widget_get_height (GTK_WIDGET (parent)), HEIGHT), NULL);

  tb_help_window_follow (self, link);
  return self;
}

static void
tb_help_window_finalize (GObject *object)
{
  TbHelpWindow *self = TB_HELP_WINDOW (object);

  g_ptr_array_unref (self->pages);
  g_array_unref (self->history);
  g_clear_pointer (&self->results, g_array_unref);
  G_OBJECT_CLASS (tb_help_window_parent_class)->finalize (object);
}

static void
tb_help_window_class_init (TbHelpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_help_window_finalize;
  gtk_widget_class_install_action (widget_class, "help.follow", "s", on_follow);
  gtk_widget_class_install_action (widget_class, "help.back", NULL, on_back);
  gtk_widget_class_install_action (widget_class, "help.find", NULL, on_find);
  gtk_widget_class_install_action (widget_class, "help.scroll", "d", on_scroll);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "help.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "help.find", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Down, 0, "help.scroll", "d", 0.9);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Page_Up, 0, "help.scroll", "d", -0.9);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TbHelpWindow, title);
  gtk_widget_class_bind_template_child (widget_class, TbHelpWindow, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TbHelpWindow, lists);
  gtk_widget_class_bind_template_child (widget_class, TbHelpWindow, page_list);
  gtk_widget_class_bind_template_child (widget_class, TbHelpWindow, result_list);
  gtk_widget_class_bind_template_child (widget_class, TbHelpWindow, views);
  gtk_widget_class_bind_template_callback (widget_class, on_page_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_result_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_escape);
}

static void
tb_help_window_init (TbHelpWindow *self)
{
  self->pages = tb_help_dup_pages ();
  self->history = g_array_new (FALSE, FALSE, sizeof (Visit));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_search_entry_set_key_capture_widget (GTK_SEARCH_ENTRY (self->search_entry), GTK_WIDGET (self));
  for (guint i = 0; i < self->pages->len; i++)
    gtk_list_box_append (self->page_list, new_line (((const TbHelpPage *) self->pages->pdata[i])->title, 1));
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
}
