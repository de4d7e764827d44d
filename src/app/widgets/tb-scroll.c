#include "app/widgets/tb-scroll.h"

#define ROOM 48
#define ROOM_AT_TOP 10

typedef struct
{
  gboolean is_to_top;
  int frames;
} Scroll;

static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  Scroll *scroll = data;
  GtkWidget *viewport = gtk_widget_get_ancestor (widget, GTK_TYPE_VIEWPORT);
  graphene_rect_t bounds;

  /* A widget that has just been shown has no place until the frame after. */
  if (scroll->frames++ == 0)
    return G_SOURCE_CONTINUE;
  if (!viewport || !gtk_widget_compute_bounds (widget, viewport, &bounds))
    return G_SOURCE_REMOVE;

  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport));
  double top = gtk_adjustment_get_value (adjustment) + bounds.origin.y;

  if (scroll->is_to_top)
    gtk_adjustment_set_value (adjustment, top - ROOM_AT_TOP);
  else
    gtk_adjustment_clamp_page (adjustment, top - ROOM, top + bounds.size.height + ROOM);
  return G_SOURCE_REMOVE;
}

static void
begin (GtkWidget *widget, gboolean is_to_top)
{
  gtk_widget_add_tick_callback (widget, on_tick, g_memdup2 (&(Scroll){ is_to_top }, sizeof (Scroll)), g_free);
}

void
tb_scroll_into_view (GtkWidget *widget)
{
  begin (widget, FALSE);
}

void
tb_scroll_to_top (GtkWidget *widget)
{
  begin (widget, TRUE);
}
