#include "app/shell/tb-width-bin.h"

/* What the folded content is made to fit. */
#define MIN_WIDTH 700
#define MIN_HEIGHT 480

struct _TbWidthBin
{
  GtkWidget parent;
  int width;
  guint announcing;
};

G_DEFINE_FINAL_TYPE (TbWidthBin, tb_width_bin, GTK_TYPE_WIDGET)

static gboolean
announce (gpointer data)
{
  TB_WIDTH_BIN (data)->announcing = 0;
  g_signal_emit_by_name (data, "width-changed");
  return G_SOURCE_REMOVE;
}

static void
tb_width_bin_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                      int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MIN_WIDTH : MIN_HEIGHT;
}

static void
tb_width_bin_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TbWidthBin *self = TB_WIDTH_BIN (widget);
  GtkWidget *child = gtk_widget_get_first_child (widget);
  int least_width = 0;
  int least_height = 0;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, MAX (width, least_width), &least_height, NULL, NULL,
                      NULL);
  gtk_widget_allocate (child, MAX (width, least_width), MAX (height, least_height), -1, NULL);

  if (width != self->width && !self->announcing)
    self->announcing = g_idle_add_full (G_PRIORITY_HIGH, announce, self, NULL);
  self->width = width;
}

static void
tb_width_bin_dispose (GObject *object)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (object));

  g_clear_handle_id (&TB_WIDTH_BIN (object)->announcing, g_source_remove);
  g_clear_pointer (&child, gtk_widget_unparent);
  G_OBJECT_CLASS (tb_width_bin_parent_class)->dispose (object);
}

static void
tb_width_bin_class_init (TbWidthBinClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tb_width_bin_dispose;
  GTK_WIDGET_CLASS (klass)->measure = tb_width_bin_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = tb_width_bin_size_allocate;
  g_signal_new ("width-changed", TB_TYPE_WIDTH_BIN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
tb_width_bin_init (TbWidthBin *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
