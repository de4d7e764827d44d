#include "app/settings/tb-level-row.h"

#include "app/session/tb-session-load.h"
#include "app/widgets/tb-choice-list.h"

struct _TbLevelRow
{
  TbView parent;

  GtkWidget *box;
  GtkDropDown *drop_down;
  GtkStringList *list;

  GStrv names; /* those in the list */
};

G_DEFINE_FINAL_TYPE (TbLevelRow, tb_level_row, TB_TYPE_VIEW)

static void
follow_document (TbView *view)
{
  TbLevelRow *self = TB_LEVEL_ROW (view);
  const TbSource *source = tb_session_get_document (tb_view_get_session (self))->source;

  gtk_widget_set_visible (self->box, source && source->levels);
  if (!source || !source->levels)
    return;

  if (!self->names || !g_strv_equal ((const char *const *) self->names, (const char *const *) source->levels))
    {
      g_strfreev (self->names);
      self->names = g_strdupv (source->levels);
      gtk_string_list_splice (self->list, 0, g_list_model_get_n_items (G_LIST_MODEL (self->list)),
                              (const char *const *) self->names);
    }
  for (guint i = 0; source->levels[i]; i++)
    if (source->levels[i] == source->level)
      gtk_drop_down_set_selected (self->drop_down, i);
}

static void
on_selected (TbLevelRow *self)
{
  const char *name = gtk_string_list_get_string (self->list, gtk_drop_down_get_selected (self->drop_down));

  if (name && !tb_view_is_updating (self))
    tb_session_open_level (tb_view_get_session (self), name);
}

static void
tb_level_row_finalize (GObject *object)
{
  g_strfreev (TB_LEVEL_ROW (object)->names);
  G_OBJECT_CLASS (tb_level_row_parent_class)->finalize (object);
}

static void
tb_level_row_class_init (TbLevelRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_level_row_finalize;
  TB_VIEW_CLASS (klass)->document_changed = follow_document;
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-level-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TbLevelRow, box);
  gtk_widget_class_bind_template_child (widget_class, TbLevelRow, drop_down);
  gtk_widget_class_bind_template_child (widget_class, TbLevelRow, list);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
tb_level_row_init (TbLevelRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tb_choice_list_set_up (self->drop_down, NULL);
}
