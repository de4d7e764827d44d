#include "config.h"

#include "app/tb-window.h"

#include <glib/gi18n.h>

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
#include "app/learn/tb-gallery-window.h"
#include "app/learn/tb-lesson-bar.h"
#include "app/learn/tb-report-window.h"
#include "app/settings/tb-controls.h"
#include "app/tb-shortcuts.h"
#include "app/views/tb-caption.h"
#include "app/views/tb-contact-sheet-view.h"
#include "app/views/tb-file-banner.h"
#include "app/views/tb-load-card.h"
#include "app/views/tb-pyramid-view.h"
#include "app/views/tb-space-view.h"
#include "app/views/tb-stage.h"
#include "app/views/tb-waiting.h"
#include "app/widgets/tb-toasts.h"

/* In a narrower window, two side panels would leave the pictures no room. */
#define WIDTH_FOR_BOTH_PANELS 1200

struct _TbWindow
{
  AdwApplicationWindow parent;

  GtkBox *layouts;
  AdwToastOverlay *toasts;
  GtkWidget *controls;
  GtkWidget *details;
  GtkStack *pages;
  GtkStack *views;
  GtkWidget *arrangements;
  GtkWidget *comparisons;
  GtkMenuButton *views_button;
  TbStage *stage;
  TbContactSheetView *contact_sheet;
  TbLessonBar *lesson_bar;
  TbFileBanner *file_banner;
  GMenu *lessons_menu;
  GMenu *samples_menu;
  GMenu *recent_menu;
  GMenu *save_picture_menu;
  GMenu *copy_picture_menu;
  GMenu *export_kinds_menu;

  TbSession *session;
  TbActionContext context;
  gboolean controls_gave_way;
  TbWrap wraps[2]; /* as last seen */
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

static void
on_message (TbWindow *self, const char *text, const TbOffer *offer)
{
  tb_toasts_show_message (self->toasts, text, offer);
}

static void
on_diagnosis_wanted (GtkWidget *self)
{
  gtk_widget_activate_action (self, "win.view", "s", "seams");
  gtk_widget_activate_action (self, "win.page", "s", "causes");
}

/* On a quad that stops at the texture's edges, a wrap mode seems to do nothing. */
static void
offer_to_show_wrap (TbWindow *self, const TbScene *scene)
{
  gboolean is_inside = tb_scene_has_trait (scene, TB_TRAIT_FREE_UV) && scene->corners_auto && scene->zoom_fit;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  for (int i = 0; i < 4; i++)
    is_inside &= scene->uv[i] >= 0 && scene->uv[i] <= 1;
  if (is_inside && memcmp (self->wraps, scene->sampler.wrap, sizeof self->wraps) != 0 && focus
      && gtk_widget_is_ancestor (focus, self->controls))
    tb_session_tell (self->session, _ ("A wrap mode shows where coordinates go past 0 and 1"),
                     &(TbOffer){ _ ("Go Past"), "uv=-1,-1,2,2" });
  memcpy (self->wraps, scene->sampler.wrap, sizeof self->wraps);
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
  offer_to_show_wrap (self, &document->scene);
}

static void
on_pinned (TbWindow *self)
{
  if (!gtk_widget_get_visible (self->details))
    gtk_stack_set_visible_child_name (
        self->pages,
        tb_session_get_display_options (self->session)->view == TB_VIEW_KIND_SEAMS ? "seams" : "pixel");
  gtk_widget_set_visible (self->details, TRUE);
}

static void
on_details_toggled (TbWindow *self)
{
  gboolean is_open = gtk_widget_get_visible (self->details);
  int width = gtk_widget_get_width (GTK_WIDGET (self));

  if (!self->session)
    return;

  if (is_open && width > 0 && width < WIDTH_FOR_BOTH_PANELS && !tb_session_get_lesson (self->session))
    self->controls_gave_way = gtk_widget_get_visible (self->controls);
  if (self->controls_gave_way)
    gtk_widget_set_visible (self->controls, !is_open);
  if (!is_open)
    {
      self->controls_gave_way = FALSE;
      tb_session_set_pinned (self->session, (TbPixel){ 0 }, FALSE);
    }
}

static void
on_display_changed (TbWindow *self)
{
  static const char *const pages[] = { [TB_VIEW_KIND_PYRAMID] = "pyramid",
                                       [TB_VIEW_KIND_SPACE] = "space",
                                       [TB_VIEW_KIND_CONTACT_SHEET] = "contact-sheet" };
  static const char *const titles[] = { [TB_VIEW_KIND_PYRAMID] = N_ ("Mip Pyramid"),
                                        [TB_VIEW_KIND_SPACE] = N_ ("Texture Space"),
                                        [TB_VIEW_KIND_CONTACT_SHEET] = N_ ("Contact Sheet") };
  TbViewKind view = tb_session_get_display_options (self->session)->view;

  gtk_stack_set_visible_child_name (self->views, pages[view] ? pages[view] : "stage");
  gtk_widget_set_visible (self->arrangements, view <= TB_VIEW_KIND_LEVELS);
  gtk_menu_button_set_label (self->views_button, titles[view] ? _ (titles[view]) : _ ("More"));
  (titles[view] ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->views_button),
                                                                           "current");
}

static void
on_page (GSimpleAction *action, GVariant *name, gpointer data)
{
  TbWindow *self = data;

  gtk_stack_set_visible_child_name (self->pages, g_variant_get_string (name, NULL));
  gtk_widget_set_visible (self->details, TRUE);
}

/* The details of seams are about the comparison that shows them. */
static void
on_page_changed (TbWindow *self)
{
  if (self->session && g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), "seams") == 0
      && gtk_widget_get_mapped (GTK_WIDGET (self)))
    g_action_group_change_action_state (G_ACTION_GROUP (self), "view", g_variant_new_string ("seams"));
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
  else if (gtk_widget_get_visible (self->details) || !tb_presentation_end (&self->context))
    gtk_widget_set_visible (self->details, FALSE);
  gtk_widget_grab_focus (gtk_stack_get_visible_child (self->views));
}

static void
on_report_card (GSimpleAction *action, GVariant *unused, gpointer self)
{
  gtk_window_present (tb_report_window_new (self, TB_WINDOW (self)->session));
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
add_layout_buttons (TbWindow *self)
{
  for (const TbChoice *choice = tb_key_find ("layout", NULL)->choices; choice->name; choice++)
    gtk_box_append (self->layouts,
                    g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (choice->label), "name", choice->name,
                                  "tooltip-text", _ (choice->help), "focus-on-click", FALSE, "action-target",
                                  g_variant_new_string (choice->name), "action-name", "win.layout", NULL));
}

static void
add_visibility_action (TbWindow *self, const char *name, GtkWidget *widget)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, widget, "visible");

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

static void
tb_window_dispose (GObject *object)
{
  TbWindow *self = TB_WINDOW (object);

  g_signal_handlers_disconnect_by_data (self->session, self);
  tb_session_close (self->session);
  g_signal_handlers_disconnect_by_data (self->session, &self->context);

  /* These two hold their widgets, whose views would then outlive the window. */
  g_action_map_remove_action (G_ACTION_MAP (self), "show-controls");
  g_action_map_remove_action (G_ACTION_MAP (self), "show-details");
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
  const GType parts[] = { TB_TYPE_CAPTION,   TB_TYPE_CAUSE_PAGE, TB_TYPE_CODE_PAGE, TB_TYPE_CONTROLS,
                          TB_TYPE_INSPECTOR, TB_TYPE_LOAD_CARD,  TB_TYPE_WAITING,   TB_TYPE_PYRAMID_VIEW,
                          TB_TYPE_SEAM_PAGE, TB_TYPE_STAGE };

  G_OBJECT_CLASS (klass)->dispose = tb_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = tb_window_finalize;
  tb_shortcuts_install (widget_class);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    g_type_ensure (parts[i]);
  g_type_ensure (TB_TYPE_FILE_BANNER);
  g_type_ensure (TB_TYPE_CONTACT_SHEET_VIEW);
  g_type_ensure (TB_TYPE_SPACE_VIEW);

  g_type_ensure (TB_TYPE_LESSON_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-window.ui");
  gtk_widget_class_bind_template_child (widget_class, TbWindow, layouts);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, controls);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, details);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, views);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, arrangements);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, comparisons);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, views_button);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, stage);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, contact_sheet);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, lesson_bar);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, file_banner);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, lessons_menu);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, samples_menu);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, save_picture_menu);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, copy_picture_menu);
  gtk_widget_class_bind_template_child (widget_class, TbWindow, export_kinds_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_details_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
}

/* So that the window fits a small screen. */
static void
let_buttons_shrink (GtkWidget *box)
{
  for (GtkWidget *button = gtk_widget_get_first_child (box); button;
       button = gtk_widget_get_next_sibling (button))
    gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), PANGO_ELLIPSIZE_END);
}

static void
tb_window_init (TbWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  let_buttons_shrink (self->comparisons);
  let_buttons_shrink (self->arrangements);
}

TbWindow *
tb_window_new (GtkApplication *application, const TbArguments *arguments)
{
  static const GActionEntry entries[] = {
    { "escape", on_escape },           { "gallery", on_gallery },     { "page", on_page, "s" },
    { "report-card", on_report_card }, { "shortcuts", on_shortcuts }, { "about", on_about },
  };
  TbSession *session = tb_session_new (arguments->device);
  TbWindow *self = g_object_new (TB_TYPE_WINDOW, "application", application, NULL);

  self->session = session;
  self->context =
      (TbActionContext){ GTK_WINDOW (self), session, self->toasts, tb_stage_get_pane (self->stage, 0) };
  tb_view_attach_all (GTK_WIDGET (self), self->session);

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  add_visibility_action (self, "show-controls", self->controls);
  add_visibility_action (self, "show-details", self->details);
  tb_lesson_bar_install (self->lesson_bar, &self->context, TB_CONTROLS (self->controls),
                         TB_INSPECTOR (gtk_stack_get_child_by_name (self->pages, "pixel")),
                         self->lessons_menu);
  tb_open_actions_install (&self->context, self->samples_menu, self->recent_menu);
  tb_save_actions_install (&self->context, self->save_picture_menu, self->copy_picture_menu);
  tb_export_actions_install (&self->context, self->export_kinds_menu);
  tb_file_banner_install (self->file_banner, G_ACTION_MAP (self));
  tb_contact_sheet_view_install (self->contact_sheet, &self->context);
  tb_drift_install (&self->context);
  tb_view_actions_install (G_ACTION_MAP (self), self->session);
  tb_presentation_install (&self->context);
  add_layout_buttons (self);

  g_signal_connect_swapped (self->session, "message", G_CALLBACK (on_message), self);
  g_signal_connect_swapped (self->session, "diagnosis-wanted", G_CALLBACK (on_diagnosis_wanted), self);
  g_signal_connect_swapped (self->session, "document-changed", G_CALLBACK (on_document_changed), self);
  g_signal_connect_swapped (self->session, "pinned", G_CALLBACK (on_pinned), self);
  g_signal_connect_swapped (self->session, "display-changed", G_CALLBACK (on_display_changed), self);
  tb_session_start (self->session, arguments);
  gtk_widget_grab_focus (GTK_WIDGET (self->stage));
  return self;
}
