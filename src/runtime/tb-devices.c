#include "runtime/tb-devices.h"

static void
device_clear (gpointer data)
{
  TbDevice *device = data;

  g_free (device->problem);
}

GArray *
tb_devices_list (void)
{
  GArray *devices = g_array_new (FALSE, FALSE, sizeof (TbDevice));
  int count = tb_context_count_devices ();

  g_array_set_clear_func (devices, device_clear);
  for (int index = 0; index < count; index++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TbDriver) driver = tb_driver_new (index, &error);
      TbDevice device = { .index = index };

      if (driver)
        device.driver = *tb_driver_get_info (driver);
      else
        device.problem = g_strdup (error->message);
      g_array_append_val (devices, device);
    }
  return devices;
}
