#include "app/project/tb-engine-row.h"

#include <glib/gi18n.h>

#include "app/widgets/tb-choice-list.h"

struct _TbEngineRow
{
  TbView parent;
  GtkDropDown *engines; /* none, and then `tb_engines` */
  GtkCheckButton *pixel_art;
};

G_DEFINE_FINAL_TYPE (TbEngineRow, tb_engine_row, TB_TYPE_VIEW)

static void
on_chosen (TbEngineRow *self)
{
  guint index = gtk_drop_down_get_selected (self->engines);

  if (!tb_view_is_updating (self))
    tb_session_set_engine (tb_view_get_session (self), index ? &tb_engines[index - 1] : NULL,
                           gtk_check_button_get_active (self->pixel_art));
}

static void
follow_document (TbView *view)
{
  TbEngineRow *self = TB_ENGINE_ROW (view);
  const TbEngineChoice *choice = &tb_session_get_document (tb_view_get_session (self))->engine;

  gtk_drop_down_set_selected (self->engines, choice->engine ? choice->engine - tb_engines + 1 : 0);
  gtk_check_button_set_active (self->pixel_art, choice->is_pixel_art);
  gtk_widget_set_visible (GTK_WIDGET (self->pixel_art), choice->engine != NULL);
}

static void
tb_engine_row_class_init (TbEngineRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->document_changed = follow_document;
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-engine-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TbEngineRow, engines);
  gtk_widget_class_bind_template_child (widget_class, TbEngineRow, pixel_art);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
}

static void
tb_engine_row_init (TbEngineRow *self)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new ((const char *[]){ _ ("No engine chosen"), NULL });

  gtk_widget_init_template (GTK_WIDGET (self));
  for (const TbEngine *engine = tb_engines; engine->name; engine++)
    gtk_string_list_append (labels, engine->label);
  gtk_drop_down_set_model (self->engines, G_LIST_MODEL (labels));
  tb_choice_list_set_up (self->engines, NULL);
}
