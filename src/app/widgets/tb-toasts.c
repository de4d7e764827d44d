#include "app/widgets/tb-toasts.h"

#define LAST_MESSAGE "tb-last-message"

void
tb_toasts_dismiss_message (AdwToastOverlay *overlay)
{
  AdwToast *last = g_object_get_data (G_OBJECT (overlay), LAST_MESSAGE);

  if (last)
    adw_toast_dismiss (last);
}

void
tb_toasts_add (AdwToastOverlay *overlay, AdwToast *toast)
{
  tb_toasts_dismiss_message (overlay);
  adw_toast_overlay_add_toast (overlay, toast);
}

static void
on_dismissed (GObject *overlay)
{
  g_object_set_data (overlay, LAST_MESSAGE, NULL);
}

void
tb_toasts_show_message (AdwToastOverlay *overlay, const char *text, const TbOffer *offer)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", valid, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "max-width-chars", 80, "margin-top", 4, "margin-bottom", 4, "name", "message", NULL);
  AdwToast *toast =
      g_object_new (ADW_TYPE_TOAST, "custom-title", label, "timeout", (guint) (3 + strlen (text) / 14), NULL);

  if (offer)
    {
      adw_toast_set_button_label (toast, offer->label);
      adw_toast_set_detailed_action_name (toast, offer->action ? offer->action : "win.apply");
      if (!offer->action)
        adw_toast_set_action_target (toast, "s", offer->settings);
    }
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_dismissed), overlay, G_CONNECT_SWAPPED);
  tb_toasts_add (overlay, g_object_ref (toast));
  g_object_set_data_full (G_OBJECT (overlay), LAST_MESSAGE, toast, g_object_unref);
}
