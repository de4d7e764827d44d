#include "config.h"

#include "app/tb-window.h"

#include <glib/gi18n.h>

#include "app/actions/tb-before-after-actions.h"
#include "app/actions/tb-drift.h"
#include "app/actions/tb-export-actions.h"
#include "app/actions/tb-open-actions.h"
#include "app/actions/tb-presentation.h"
#include "app/actions/tb-save-actions.h"
#include "app/actions/tb-view-actions.h"
#include "app/details/tb-cause-page.h"
#include "app/details/tb-code-page.h"
#include "app/details/tb-inspector.h"
#include "app/details/tb-seam-page.h"
#include "app/help/tb-help-actions.h"
#include "app/learn/tb-gallery-window.h"
#include "app/learn/tb-lesson-chooser.h"
#include "app/learn/tb-lesson-panel.h"
#include "app/learn/tb-report-window.h"
#include "app/project/tb-asset-list.h"
#include "app/settings/tb-controls.h"
#include "app/shell/tb-header.h"
#include "app/shell/tb-sidebars.h"
#include "app/shell/tb-welcome.h"
#include "app/shell/tb-width-bin.h"
#include "app/tb-shortcuts.h"
#include "app/views/tb-caption.h"
#include "app/views/tb-contact-sheet-view.h"
#include "app/views/tb-file-banner.h"
#include "app/views/tb-load-card.h"
#include "app/views/tb-pyramid-view.h"
#include "app/views/tb-space-view.h"
#include "app/views/tb-stage.h"
#include "app/views/tb-strip.h"
#include "app/views/tb-waiting.h"
#include "app/widgets/tb-toasts.h"
#include "report-card/tb-report-card.h"

struct _TbWindow
{
  AdwApplicationWindow parent;
  GtkWidget *bin;
  TbHeader *header;
  GtkWidget *welcome;
  TbFileBanner *file_banner;
  AdwToastOverlay *toasts;
  TbLessonPanel *lesson_panel;
  GtkWidget *controls;
  GtkWidget *side_tabs;
  GtkStack *side_pages;
  TbAssetList *asset_list;
  GtkStack *views;
  TbStage *stage;
  TbContactSheetView *contact_sheet;
  GtkWidget *details;
  GtkStack *pages;
  TbCaption *caption;

  TbSession *session;
  TbActionContext context;
  TbSidebars sidebars;
};

G_DEFINE_FINAL_TYPE (TbWindow, tb_window, ADW_TYPE_APPLICATION_WINDOW)

TbSession *
tb_window_get_session (TbWindow *self)
{
  return self->session;
}

TbActionContext *
tb_window_get_context (TbWindow *self)
{
  return &self->context;
}

GtkWidget *
tb_window_get_welcome (TbWindow *self)
{
  return self->welcome;
}

gboolean
tb_window_wants_controls (TbWindow *self)
{
  return self->sidebars.wants_controls[0];
}

static void
on_message (TbWindow *self, const char *text, const TbOffer *offer)
{
  tb_toasts_show_message (self->toasts, text, offer);
}

static void
on_document_changed (TbWindow *self)
{
  const TbDocument *document = tb_session_get_document (self->session);

  if (!document->source)
    return;

  g_autofree char *name = tb_session_dup_title (self->session);
  g_autofree char *title = g_strdup_printf ("%s – Texelbench", name);
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
on_display_changed (TbWindow *self)
{
  static const char *const pages[TB_N_VIEW_KINDS] = { [TB_VIEW_KIND_PYRAMID] = "pyramid",
                                                      [TB_VIEW_KIND_SPACE] = "space",
                                                      [TB_VIEW_KIND_CONTACT_SHEET] = "contact-sheet",
                                                      [TB_VIEW_KIND_CODE] = "code" };
  TbViewKind view = tb_session_get_display_options (self->session)->view;

  gtk_stack_set_visible_child_name (self->views, pages[view] ? pages[view] : "stage");
}

static void
on_causes_toggled (TbWindow *self, GtkWidget *page)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self->caption)))
    tb_caption_set_explained (self->caption, gtk_widget_get_mapped (page));
}

static void
on_assets_toggled (TbWindow *self)
{
  gboolean is_open = self->asset_list && gtk_widget_get_visible (GTK_WIDGET (self->asset_list));

  if (!self->session)
    return;

  gtk_widget_set_visible (self->side_tabs, is_open);
  gtk_stack_set_visible_child_name (self->side_pages, is_open ? "assets" : "settings");
}

static void
on_project_wanted (TbWindow *self)
{
  tb_session_set_lesson (self->session, NULL);
  gtk_widget_set_visible (self->welcome, FALSE);
  on_assets_toggled (self);
  g_action_group_change_action_state (G_ACTION_GROUP (self), "show-controls", g_variant_new_boolean (TRUE));
}

static void
adapt (TbWindow *self)
{
  int width = gtk_widget_get_width (self->bin);

  tb_sidebars_set_width (&self->sidebars, width);
  tb_header_set_narrow (self->header, width < TB_NARROW_WIDTH);
  tb_caption_set_narrow (self->caption, width < TB_NARROW_WIDTH);
  (width < TB_NARROW_WIDTH ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self),
                                                                                      "narrow");
}

static void
on_escape (GSimpleAction *action, GVariant *unused, gpointer data)
{
  TbWindow *self = data;
  TbDisplayOptions display = *tb_session_get_display_options (self->session);

  if (tb_session_is_loading (self->session))
    tb_session_cancel_load (self->session);
  else if (display.loupe > 0)
    {
      display.loupe = 0;
      tb_session_set_display_options (self->session, &display);
    }
  else if (!tb_sidebars_close_details (&self->sidebars))
    tb_presentation_end (&self->context);
  gtk_widget_grab_focus (gtk_stack_get_visible_child (self->views));
}

/* A window of its own leaves the person's image and settings as they are. */
static void
open_report_row (TbWindow *self, const TbReportRow *row)
{
  g_auto (TbArguments) arguments = { 0 };

  tb_arguments_init (&arguments);
  arguments.source = g_strdup (row->source);
  arguments.device = tb_session_get_device (self->session);
  for (const TbKey *key = tb_keys; key->name; key++)
    {
      g_autofree char *value = tb_key_dup_value (key, &row->scene);

      if (key->offset != offsetof (TbScene, size))
        tb_arguments_add (&arguments, key->name, value);
    }
  gtk_window_present (
      GTK_WINDOW (tb_window_new (gtk_window_get_application (GTK_WINDOW (self)), &arguments)));
}

static void
on_report_card (GSimpleAction *action, GVariant *unused, gpointer self)
{
  GtkWindow *window = tb_report_window_new (self, TB_WINDOW (self)->session);

  g_signal_connect_object (window, "row-chosen", G_CALLBACK (open_report_row), self, G_CONNECT_SWAPPED);
  gtk_window_present (window);
}

static void
on_gallery (GSimpleAction *action, GVariant *unused, gpointer self)
{
  gtk_window_present (tb_gallery_window_new (self, TB_WINDOW (self)->session));
}

static void
on_shortcuts (GSimpleAction *action, GVariant *unused, gpointer self)
{
  gtk_window_present (tb_shortcuts_new_window (self));
}

static void
on_about (GSimpleAction *action, GVariant *unused, gpointer self)
{
  adw_show_about_window (self, "application-name", "Texelbench", "application-icon", TB_APP_ID, "version",
                         TB_VERSION, "developer-name", _ ("The Texelbench contributors"), "license-type",
                         GTK_LICENSE_MIT_X11, "translator-credits", _ ("translator-credits"), "comments",
                         _ ("A workbench for texture sampling: the GPU’s picture beside the specification’s, "
                            "with every difference explained."),
                         NULL);
}

static void
tb_window_dispose (GObject *object)
{
  TbWindow *self = TB_WINDOW (object);

  g_signal_handlers_disconnect_by_data (self->session, self);
  tb_session_close (self->session);
  g_signal_handlers_disconnect_by_data (self->session, &self->context);
  if (self->sidebars.pages)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->sidebars.pages), &self->sidebars);
  G_OBJECT_CLASS (tb_window_parent_class)->dispose (object);
}

static void
tb_window_finalize (GObject *object)
{
  g_clear_object (&TB_WINDOW (object)->session);
  G_OBJECT_CLASS (tb_window_parent_class)->finalize (object);
}

static void
tb_window_class_init (TbWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GType parts[] = { TB_TYPE_ASSET_LIST,
                          TB_TYPE_CAPTION,
                          TB_TYPE_CAUSE_PAGE,
                          TB_TYPE_CODE_PAGE,
                          TB_TYPE_CONTACT_SHEET_VIEW,
                          TB_TYPE_CONTROLS,
                          TB_TYPE_FILE_BANNER,
                          TB_TYPE_HEADER,
                          TB_TYPE_INSPECTOR,
                          TB_TYPE_LESSON_PANEL,
                          TB_TYPE_LOAD_CARD,
                          TB_TYPE_PYRAMID_VIEW,
                          TB_TYPE_SEAM_PAGE,
                          TB_TYPE_SPACE_VIEW,
                          TB_TYPE_STAGE,
                          TB_TYPE_STRIP,
                          TB_TYPE_WAITING,
                          TB_TYPE_WELCOME,
                          TB_TYPE_WIDTH_BIN };

  G_OBJECT_CLASS (klass)->dispose = tb_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = tb_window_finalize;
  tb_shortcuts_install (widget_class);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    g_type_ensure (parts[i]);

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TbWindow, bin);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, header);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, welcome);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, file_banner);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, lesson_panel);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, controls);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, side_tabs);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, side_pages);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, asset_list);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, views);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, stage);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, contact_sheet);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, details);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, caption);
  gtk_widget_class_bind_template_callback (widget_class, adapt);
  gtk_widget_class_bind_template_callback (widget_class, on_assets_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_causes_toggled);
}

static void
tb_window_init (TbWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

TbWindow *
tb_window_new (GtkApplication *application, const TbArguments *arguments)
{
  static const GActionEntry entries[] = {
    { "escape", on_escape },       { "gallery", on_gallery }, { "report-card", on_report_card },
    { "shortcuts", on_shortcuts }, { "about", on_about },
  };
  TbSession *session = tb_session_new (arguments->device);
  TbWindow *self = g_object_new (TB_TYPE_WINDOW, "application", application, NULL);

  self->session = session;
  self->context =
      (TbActionContext){ GTK_WINDOW (self), session, self->toasts, tb_stage_get_pane (self->stage, 0) };
  tb_view_attach_all (GTK_WIDGET (self), self->session);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  self->sidebars = (TbSidebars){ &self->context, self->controls, self->details, self->pages };
  tb_sidebars_install (&self->sidebars);
  tb_lesson_chooser_install (&self->context);
  tb_lesson_panel_install (self->lesson_panel, &self->context, self->contact_sheet);
  tb_open_actions_install (&self->context, tb_header_get_menu (self->header, "samples_menu"),
                           tb_header_get_menu (self->header, "recent_menu"));
  tb_save_actions_install (&self->context, tb_header_get_menu (self->header, "save_picture_menu"),
                           tb_header_get_menu (self->header, "copy_picture_menu"));
  tb_export_actions_install (&self->context, tb_header_get_menu (self->header, "export_kinds_menu"));
  tb_file_banner_install (self->file_banner, G_ACTION_MAP (self));
  tb_contact_sheet_view_install (self->contact_sheet, &self->context);
  tb_asset_list_install (self->asset_list, &self->context);
  tb_drift_install (&self->context);
  tb_view_actions_install (G_ACTION_MAP (self), self->session,
                           tb_header_get_menu (self->header, "simulations_menu"));
  tb_before_after_actions_install (&self->context);
  tb_presentation_install (&self->context, GTK_WIDGET (self->header));
  tb_help_actions_install (&self->context);

  g_signal_connect_swapped (self->session, "project-wanted", G_CALLBACK (on_project_wanted), self);
  g_signal_connect_swapped (self->session, "message", G_CALLBACK (on_message), self);
  g_signal_connect_swapped (self->session, "document-changed", G_CALLBACK (on_document_changed), self);
  g_signal_connect_swapped (self->session, "display-changed", G_CALLBACK (on_display_changed), self);
  gtk_widget_set_visible (self->welcome, !arguments->source && arguments->settings->len == 0);
  tb_session_start (self->session, arguments);
  gtk_widget_grab_focus (GTK_WIDGET (self->stage));
  return self;
}
