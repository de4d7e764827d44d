#include "app/settings/tb-varies-check.h"

#include <glib/gi18n.h>

/* A scene in which every key that can be is left to the materials. */
static TbScene
get_all_left (TbSession *session)
{
  const TbAsset *asset = tb_session_get_document (session)->source->asset;
  TbScene scene = g_array_index (asset->settings, TbScene, 0);

  scene.left = asset->varying;
  return scene;
}

gboolean
tb_varies_check_is_needed (TbSession *session, const TbKey *key)
{
  return tb_session_count_materials (session) > 1
         && (tb_session_get_document (session)->source->asset->varying & tb_key_get_bit (key));
}

gboolean
tb_varies_check_is_left (TbSession *session, const TbKey *key)
{
  if (!tb_varies_check_is_needed (session, key))
    return FALSE;

  TbScene all_left = get_all_left (session);
  return tb_key_equal (key, tb_session_get_scene (session), &all_left);
}

/* Clearing the box gives every material the value that the control shows. */
static void
on_toggled (GtkCheckButton *check, TbSession *session)
{
  const TbKey *key = g_object_get_data (G_OBJECT (check), "tb-key");
  gboolean is_left = gtk_check_button_get_active (check);

  if (is_left == tb_varies_check_is_left (session, key))
    return;

  TbScene scene = *tb_session_get_scene (session);
  TbScene from = is_left ? get_all_left (session) : tb_session_get_material_scene (session);
  tb_key_copy (key, &scene, &from);
  tb_session_set_scene (session, &scene, NULL);
}

GtkWidget *
tb_varies_check_new (TbSession *session, const TbKey *key)
{
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "name", "varies", "label", _ ("Varies by image"), "halign",
                    GTK_ALIGN_START, "tooltip-text",
                    _ ("Each image has the value that its file asks for, and this is that of the image "
                       "above. Change it, or clear this box, to use one value for all."),
                    NULL);

  gtk_widget_add_css_class (check, "varies");
  g_object_set_data (G_OBJECT (check), "tb-key", (gpointer) key);
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), session);
  return check;
}

void
tb_varies_check_update (GtkWidget *check, TbSession *session, const TbKey *key)
{
  gtk_widget_set_visible (check, tb_varies_check_is_needed (session, key));
  gtk_check_button_set_active (GTK_CHECK_BUTTON (check), tb_varies_check_is_left (session, key));
}
