#include "cli/tb-command.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"
#include "project/tb-project-settings.h"
#include "scene/tb-key.h"
#include "text/tb-wording.h"

void
tb_invocation_note (TbInvocation *invocation, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *note = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!g_ptr_array_find_with_equal_func (invocation->notes, note, g_str_equal, NULL))
    g_ptr_array_add (invocation->notes, g_steal_pointer (&note));
}

static void
drop_foreign_flags (TbInvocation *invocation)
{
  const GPtrArray *settings = invocation->arguments.settings;
  TbScene *scene = &invocation->document.scene;
  g_autofree char *layout = tb_key_dup_value (tb_key_find ("layout", NULL), scene);

  for (guint i = 0; i < settings->len; i += 2)
    {
      const TbKey *key = tb_key_find (settings->pdata[i], NULL);

      if (tb_key_is_foreign (key, scene))
        {
          tb_key_parse (key, scene, key->initial, NULL);
          tb_invocation_note (invocation,
                              _ ("--%s changes nothing here: it belongs to layout=%s, and the layout is %s."),
                              key->name, key->layout, layout);
        }
    }
}

gboolean
tb_invocation_open_document (TbInvocation *invocation, GError **error)
{
  TbDocument *document = &invocation->document;

  if (!invocation->arguments.source)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("Give a SOURCE: an image, a scene file or sample:NAME"));
      return FALSE;
    }
  if (!tb_project_settings_apply (&invocation->arguments, error)
      || !tb_arguments_open (&invocation->arguments, invocation->runtime, document, NULL, NULL, error))
    return FALSE;

  for (guint i = 0; i < document->source->notes->len; i++)
    tb_invocation_note (invocation, "%s", (const char *) document->source->notes->pdata[i]);
  drop_foreign_flags (invocation);
  return TRUE;
}

const GOptionEntry tb_command_common_options[] = {
  { "json", .description = N_ ("Answer in JSON.") },
  { NULL },
};

TbDrawList *
tb_invocation_open (TbInvocation *invocation, GError **error)
{
  const TbDocument *document = &invocation->document;

  if (!tb_invocation_open_document (invocation, error))
    return NULL;
  return tb_runtime_new_draw_list (invocation->runtime, document->source->asset, &document->scene, NULL,
                                   error);
}

gboolean
tb_invocation_refuse_scene (const TbInvocation *invocation, GError **error)
{
  const TbArguments *arguments = &invocation->arguments;

  if (arguments->source)
    g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("This command takes no SOURCE, but was given “%s”"),
                 arguments->source);
  else if (arguments->settings->len > 0)
    g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("This command takes no scene keys, but was given --%s"),
                 (const char *) arguments->settings->pdata[0]);
  return !arguments->source && arguments->settings->len == 0;
}

void
tb_invocation_describe_driver (TbInvocation *invocation, const TbDriver *driver, const TbDrawList *list)
{
  const TbDriverInfo *info = tb_driver_get_info (driver);
  g_autofree char *emulated = tb_wording_dup_emulation (info, &invocation->document.scene, list);

  json_object_set_string_member (invocation->json, "renderer", info->renderer);
  json_object_set_string_member (invocation->json, "gl_version", info->version);
  g_string_append_printf (invocation->text, _ ("Driver: %s, OpenGL %s\n"), info->renderer, info->version);
  if (emulated)
    {
      json_object_set_string_member (invocation->json, "emulated", emulated);
      g_string_append_printf (invocation->text, "%s\n", emulated);
    }
}

void
tb_invocation_add_keys (TbInvocation *invocation, JsonObject *json, const char *name, const char *label,
                        const char *keys)
{
  JsonObject *object = json_object_new ();
  g_auto (GStrv) words = g_strsplit (keys ? keys : "", " ", -1);

  json_object_set_object_member (json, name, object);
  if (!keys)
    return;

  g_string_append_printf (invocation->text, "  %s:", label);
  for (char **word = words; *word; word++)
    {
      g_auto (GStrv) parts = g_strsplit (*word, "=", 2);

      json_object_set_string_member (object, parts[0], parts[1]);
      g_string_append_printf (invocation->text, " --%s", *word);
    }
  g_string_append_c (invocation->text, '\n');
}

int
tb_option_choose (const char *option, const char *value, const char *const *names, GError **error)
{
  for (int i = 0; value && names[i]; i++)
    if (g_ascii_strcasecmp (names[i], value) == 0)
      return i;

  g_autofree char *list = g_strjoinv (", ", (char **) names);
  if (value)
    g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("%s cannot be “%s”: it takes one of %s"), option, value,
                 list);
  else
    g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("Give %s: one of %s"), option, list);
  return -1;
}

void
tb_option_propagate_unforced (GError **error, GError *failure)
{
  if (!g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS))
    {
      g_propagate_error (error, failure);
      return;
    }

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("%s; --force replaces what is in the way"),
               failure->message);
  g_error_free (failure);
}

gboolean
tb_option_check_range (const char *option, int value, int low, int high, GError **error)
{
  if (value >= low && value <= high)
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("%s cannot be %d: it takes a whole number from %d to %d"),
               option, value, low, high);
  return FALSE;
}

void
tb_json_set_number (JsonObject *object, const char *name, double number)
{
  if (isfinite (number))
    json_object_set_double_member (object, name, number);
  else
    json_object_set_null_member (object, name);
}

JsonArray *
tb_json_add_array (JsonObject *object, const char *name)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (object, name, array);
  return array;
}

JsonObject *
tb_json_append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}
