#include <glib/gi18n.h>

#include "cli/tb-command.h"
#include "runtime/tb-devices.h"

static TbExit
run (TbInvocation *invocation, GError **error)
{
  if (!tb_invocation_refuse_scene (invocation, error))
    return TB_EXIT_FAILED;

  g_autoptr (GArray) devices = tb_devices_list ();
  JsonArray *array = tb_json_add_array (invocation->json, "devices");

  for (guint i = 0; i < devices->len; i++)
    {
      const TbDevice *device = &g_array_index (devices, TbDevice, i);
      JsonObject *json = tb_json_append_object (array);

      json_object_set_int_member (json, "index", device->index);
      json_object_set_string_member (json, "renderer", device->driver.renderer);
      json_object_set_string_member (json, "vendor", device->driver.vendor);
      json_object_set_string_member (json, "gl_version", device->driver.version);
      json_object_set_string_member (json, "problem", device->problem);
      g_string_append_printf (invocation->text, "--device=%d  ", device->index);
      if (device->problem)
        g_string_append_printf (invocation->text, "%s\n", device->problem);
      else
        g_string_append_printf (invocation->text, _ ("%s, OpenGL %s\n"), device->driver.renderer,
                                device->driver.version);
    }

  if (devices->len == 0)
    g_string_append (invocation->text, _ ("EGL lists no devices.\n"));
  return TB_EXIT_CLEAN;
}

const TbCommand tb_command_devices = {
  "devices", "", N_ ("Lists the devices that --device chooses from, software included."), NULL, run
};
