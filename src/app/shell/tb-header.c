#include "app/shell/tb-header.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/shell/tb-view-switcher.h"

struct _TbHeader
{
  TbView parent;
  GtkWidget *settings;
  GtkWidget *open;
  GtkWidget *lessons;
  GtkWidget *export;
  GtkWidget *switcher;

  gboolean is_narrow;
};

G_DEFINE_FINAL_TYPE (TbHeader, tb_header, TB_TYPE_VIEW)

GMenu *
tb_header_get_menu (TbHeader *self, const char *id)
{
  return G_MENU (gtk_widget_get_template_child (GTK_WIDGET (self), TB_TYPE_HEADER, id));
}

void
tb_header_set_narrow (TbHeader *self, gboolean is_narrow)
{
  const char *property = is_narrow ? "icon-name" : "label";

  if (is_narrow == self->is_narrow)
    return;

  self->is_narrow = is_narrow;
  g_object_set (self->open, property, is_narrow ? "document-open-symbolic" : _ ("_Open"), NULL);
  g_object_set (self->lessons, property, is_narrow ? "tb-lessons-symbolic" : _ ("_Lessons"), NULL);
  g_object_set (self->export, property, is_narrow ? "tb-export-symbolic" : _ ("_Export"), NULL);
}

/* A lesson chooses the view and the controls itself. */
static void
follow_lesson (TbHeader *self)
{
  gboolean is_teaching = tb_session_get_lesson (tb_view_get_session (self)) != NULL;

  gtk_widget_set_visible (self->switcher, !is_teaching);
  gtk_widget_set_visible (self->settings, !is_teaching);
}

static void
attached (TbView *view)
{
  g_signal_connect_object (tb_view_get_session (view), "lesson-changed", G_CALLBACK (follow_lesson), view,
                           G_CONNECT_SWAPPED);
}

static void
tb_header_class_init (TbHeaderClass *klass)
{
  static const char *const menus[] = { "simulations_menu",  "samples_menu",      "recent_menu",
                                       "save_picture_menu", "copy_picture_menu", "export_kinds_menu" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->attached = attached;
  g_type_ensure (TB_TYPE_VIEW_SWITCHER);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-header.ui");
  gtk_widget_class_bind_template_child (widget_class, TbHeader, settings);
  gtk_widget_class_bind_template_child (widget_class, TbHeader, open);
  gtk_widget_class_bind_template_child (widget_class, TbHeader, lessons);
  gtk_widget_class_bind_template_child (widget_class, TbHeader, export);
  gtk_widget_class_bind_template_child (widget_class, TbHeader, switcher);
  for (gsize i = 0; i < G_N_ELEMENTS (menus); i++)
    gtk_widget_class_bind_template_child_full (widget_class, menus[i], FALSE, 0);
}

static void
tb_header_init (TbHeader *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
