#include "app/actions/tb-presentation.h"

#define CSS_CLASS "presenting"

/* The side of a frame's pixel, in GTK's units. */
#define FAT_PIXEL 3

static void
on_present (GSimpleAction *action, GVariant *state, gpointer data)
{
  TbActionContext *context = data;
  gboolean is_on = g_variant_get_boolean (state);
  TbDisplayOptions display = *tb_session_get_display_options (context->session);

  g_simple_action_set_state (action, state);
  if (is_on)
    gtk_widget_add_css_class (GTK_WIDGET (context->window), CSS_CLASS);
  else
    gtk_widget_remove_css_class (GTK_WIDGET (context->window), CSS_CLASS);
  g_object_set (context->window, "fullscreened", is_on, NULL);

  display.pixel_size = is_on ? FAT_PIXEL * gtk_widget_get_scale_factor (GTK_WIDGET (context->window)) : 1;
  tb_session_set_display_options (context->session, &display);
}

gboolean
tb_presentation_end (TbActionContext *context)
{
  gboolean was_on = gtk_widget_has_css_class (GTK_WIDGET (context->window), CSS_CLASS);

  if (was_on)
    g_action_group_change_action_state (G_ACTION_GROUP (context->window), "present",
                                        g_variant_new_boolean (FALSE));
  return was_on;
}

/* A lesson's panel has all that its presenter needs, so the header gives its room to the pictures. */
static void
follow_mode (GtkWidget *header)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (header));

  gtk_widget_set_visible (header, !window || !gtk_widget_has_css_class (window, CSS_CLASS)
                                      || !tb_session_get_lesson (tb_view_get_session (header)));
}

void
tb_presentation_install (TbActionContext *context, GtkWidget *header)
{
  tb_action_context_add (context, &(GActionEntry){ "present", NULL, NULL, "false", on_present }, 1);
  g_signal_connect_object (context->session, "lesson-changed", G_CALLBACK (follow_mode), header,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (context->window, "notify::css-classes", G_CALLBACK (follow_mode), header,
                           G_CONNECT_SWAPPED);
}
