#include "app/learn/tb-report-window.h"

#include <glib/gi18n.h>

#include "app/session/tb-task.h"
#include "report-card/tb-report-card.h"
#include "runtime/tb-devices.h"

#define TICK_MS 80

typedef struct
{
  int device;
  GArray *devices;
  TbReportCard *card;
} Check;

struct _TbReportWindow
{
  AdwWindow parent;

  GtkDropDown *device_choice;
  GtkProgressBar *bar;
  GtkLabel *summary;
  GtkLabel *version;
  GtkBox *sections;

  TbSession *session;
  TbTask *task; /* the last check, running or not */
};

G_DEFINE_FINAL_TYPE (TbReportWindow, tb_report_window, ADW_TYPE_WINDOW)

static void
check_free (gpointer data)
{
  Check *check = data;

  g_clear_pointer (&check->devices, g_array_unref);
  g_clear_pointer (&check->card, tb_report_card_unref);
  g_free (check);
}

static gboolean
run_check (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  Check *check = data;

  check->devices = tb_devices_list ();
  check->card = tb_report_card_new (check->device, progress, cancellable, error);
  return check->card != NULL;
}

static void
on_row_activated (TbReportWindow *self, GObject *widget)
{
  const TbReportRow *row = g_object_get_data (widget, "tb-row");

  g_signal_emit_by_name (self, "row-chosen", row);
  gtk_window_close (GTK_WINDOW (self));
}

static GtkWidget *
new_row (TbReportWindow *self, const TbReportRow *row)
{
  static const char *const icons[TB_REPORT_N_STATUSES][2] = {
    [TB_REPORT_GOOD] = { "tb-fine-symbolic", "success" },
    [TB_REPORT_NOTEWORTHY] = { "tb-note-symbolic", "accent" },
    [TB_REPORT_OUTSIDE] = { "tb-alert-symbolic", "error" },
    [TB_REPORT_NOT_AVAILABLE] = { "action-unavailable-symbolic", "dim-label" },
  };
  g_autofree char *title = g_markup_escape_text (row->title, -1);
  g_autofree char *sentence = g_markup_escape_text (row->sentence, -1);
  AdwActionRow *widget =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", sentence, "activatable", TRUE, "name",
                    row->id, "tooltip-text", _ ("Open a scene that shows this, in a new window"), NULL);
  GtkWidget *icon = gtk_image_new_from_icon_name (icons[row->status][0]);

  gtk_widget_add_css_class (icon, icons[row->status][1]);
  gtk_widget_set_tooltip_text (icon, tb_report_status_get_label (row->status));
  gtk_accessible_update_property (GTK_ACCESSIBLE (icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  tb_report_status_get_label (row->status), -1);
  adw_action_row_add_prefix (widget, icon);
  adw_action_row_add_suffix (widget, g_object_new (GTK_TYPE_LABEL, "label", row->value, "wrap", TRUE,
                                                   "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, "width-chars",
                                                   18, "max-width-chars", 18, NULL));
  adw_action_row_add_suffix (widget, gtk_image_new_from_icon_name ("go-next-symbolic"));
  g_object_set_data (G_OBJECT (widget), "tb-row", (gpointer) row);
  g_signal_connect_swapped (widget, "activated", G_CALLBACK (on_row_activated), self);
  return GTK_WIDGET (widget);
}

static void
show_card (TbReportWindow *self, const TbReportCard *card)
{
  g_autofree char *version = g_strdup_printf ("%s · OpenGL %s", card->driver.renderer, card->driver.version);

  gtk_label_set_text (self->summary, card->summary);
  gtk_label_set_text (self->version, version);
  for (const TbReportSection *section = card->sections; section < card->sections + card->n_sections;
       section++)
    {
      g_autofree char *title = g_markup_escape_text (section->title, -1);
      AdwPreferencesGroup *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

      for (guint i = 0; i < section->rows->len; i++)
        adw_preferences_group_add (group, new_row (self, section->rows->pdata[i]));
      gtk_box_append (self->sections, GTK_WIDGET (group));
    }
}

static void
show_devices (TbReportWindow *self, const Check *check)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new ((const char *[]){ _ ("The system’s choice"), NULL });

  for (guint i = 0; i < check->devices->len; i++)
    {
      const TbDevice *device = &g_array_index (check->devices, TbDevice, i);

      gtk_string_list_take (names,
                            g_strdup_printf ("%d: %s", device->index,
                                             device->problem ? _ ("cannot draw") : device->driver.renderer));
    }
  gtk_drop_down_set_model (self->device_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->device_choice, check->device + 1);
  gtk_widget_set_sensitive (GTK_WIDGET (self->device_choice), TRUE);
}

static void
on_checked (gpointer owner, gpointer data, const GError *error)
{
  TbReportWindow *self = owner;
  const Check *check = data;

  gtk_widget_set_visible (GTK_WIDGET (self->bar), FALSE);
  show_devices (self, check);
  if (check->card)
    show_card (self, check->card);
  else
    gtk_label_set_text (self->summary, error->message);
}

static void
tick (gpointer self, double fraction)
{
  gtk_progress_bar_set_fraction (TB_REPORT_WINDOW (self)->bar, fraction);
}

static void
start (TbReportWindow *self)
{
  static const TbTaskType type = { run_check, check_free, TICK_MS, tick, on_checked };
  Check *check = g_new0 (Check, 1);
  GtkWidget *child = NULL;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->sections))))
    gtk_box_remove (self->sections, child);
  g_clear_pointer (&self->task, tb_task_free);
  gtk_label_set_text (self->summary, _ ("Measuring the driver…"));
  gtk_label_set_text (self->version, "");
  gtk_widget_set_visible (GTK_WIDGET (self->bar), TRUE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->device_choice), FALSE);

  check->device = tb_session_get_device (self->session);
  self->task = tb_task_new (&type, check, self);
}

static void
on_device_chosen (TbReportWindow *self)
{
  if (!self->task || !gtk_widget_get_sensitive (GTK_WIDGET (self->device_choice)))
    return;
  tb_session_set_device (self->session, (int) gtk_drop_down_get_selected (self->device_choice) - 1);
  start (self);
}

static void
tb_report_window_dispose (GObject *object)
{
  g_clear_pointer (&TB_REPORT_WINDOW (object)->task, tb_task_free);
  g_clear_object (&TB_REPORT_WINDOW (object)->session);
  G_OBJECT_CLASS (tb_report_window_parent_class)->dispose (object);
}

static void
tb_report_window_class_init (TbReportWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_report_window_dispose;
  g_signal_new ("row-chosen", TB_TYPE_REPORT_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-report-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TbReportWindow, device_choice);
  gtk_widget_class_bind_template_child (widget_class, TbReportWindow, bar);
  gtk_widget_class_bind_template_child (widget_class, TbReportWindow, summary);
  gtk_widget_class_bind_template_child (widget_class, TbReportWindow, version);
  gtk_widget_class_bind_template_child (widget_class, TbReportWindow, sections);
  gtk_widget_class_bind_template_callback (widget_class, on_device_chosen);
}

static void
tb_report_window_init (TbReportWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
tb_report_window_new (GtkWindow *parent, TbSession *session)
{
  TbReportWindow *self = g_object_new (TB_TYPE_REPORT_WINDOW, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  start (self);
  return GTK_WINDOW (self);
}
