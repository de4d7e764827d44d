#include "config.h"

#include "app/tb-window-state.h"

#include "base/tb-build-folder.h"

GSettings *
tb_window_state_new_settings (void)
{
  g_autofree char *folder = tb_build_folder_dup_path ("data", TB_SCHEMADIR);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory (folder, system, FALSE, NULL);
  GSettingsSchemaSource *source = own ? own : system;
  g_autoptr (GSettingsSchema) schema =
      source ? g_settings_schema_source_lookup (source, TB_APP_ID, TRUE) : NULL;

  return schema ? g_settings_new_full (schema, NULL, NULL) : NULL;
}

/* Takes `value`. One that was never changed keeps following the schema's default. */
static void
store (GSettings *settings, const char *key, GVariant *value)
{
  g_autoptr (GVariant) present = g_variant_take_ref (value);
  g_autoptr (GVariant) stored = g_settings_get_value (settings, key);

  if (!g_variant_equal (present, stored))
    g_settings_set_value (settings, key, present);
}

/* Binding the keys would make every open window follow the one that is being resized. */
static void
save (GtkWindow *window, GSettings *settings)
{
  int width = 0;
  int height = 0;

  gtk_window_get_default_size (window, &width, &height);
  store (settings, "window-width", g_variant_new_int32 (CLAMP (width, 1, G_MAXINT16)));
  store (settings, "window-height", g_variant_new_int32 (CLAMP (height, 1, G_MAXINT16)));
  store (settings, "window-maximized", g_variant_new_boolean (gtk_window_is_maximized (window)));
  store (settings, "show-controls", g_variant_new_boolean (tb_window_wants_controls (TB_WINDOW (window))));
}

static void
on_welcome_dismissed (GSettings *settings)
{
  store (settings, "show-welcome", g_variant_new_boolean (FALSE));
}

static void
on_engine_changed (GSettings *settings, TbSession *session)
{
  const TbEngineChoice *choice = tb_session_get_engine (session);

  store (settings, "engine", g_variant_new_string (choice->engine ? choice->engine->name : "none"));
  store (settings, "pixel-art", g_variant_new_boolean (choice->is_pixel_art));
}

void
tb_window_state_recall_engine (TbArguments *arguments)
{
  g_autoptr (GSettings) settings = tb_window_state_new_settings ();
  g_autofree char *name = settings ? g_settings_get_string (settings, "engine") : NULL;

  if (name && tb_engine_choice_set (&arguments->usual_engine, "engine", name, NULL)
      && g_settings_get_boolean (settings, "pixel-art"))
    tb_engine_choice_set (&arguments->usual_engine, "pixel-art", "true", NULL);
}

void
tb_window_state_attach (TbWindow *window)
{
  GSettings *settings = tb_window_state_new_settings ();

  if (!settings)
    return;

  g_autoptr (GVariant) shows_controls = g_settings_get_value (settings, "show-controls");
  g_object_set (window, "default-width", g_settings_get_int (settings, "window-width"), "default-height",
                g_settings_get_int (settings, "window-height"), "maximized",
                g_settings_get_boolean (settings, "window-maximized"), NULL);
  g_action_group_change_action_state (G_ACTION_GROUP (window), "show-controls", shows_controls);
  if (!g_settings_get_boolean (settings, "show-welcome"))
    gtk_widget_set_visible (tb_window_get_welcome (window), FALSE);
  g_signal_connect_object (tb_window_get_welcome (window), "hide", G_CALLBACK (on_welcome_dismissed),
                           settings, G_CONNECT_SWAPPED);
  g_signal_connect_object (tb_window_get_session (window), "engine-changed", G_CALLBACK (on_engine_changed),
                           settings, G_CONNECT_SWAPPED);
  g_object_set_data_full (G_OBJECT (window), "tb-settings", settings, g_object_unref);
  g_signal_connect (window, "unmap", G_CALLBACK (save), settings);
}
