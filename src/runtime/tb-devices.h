/* The devices that EGL offers, software ones included. */
#pragma once

#include "gl/tb-driver.h"

typedef struct
{
  int index;           /* for tb_runtime_new() and --device */
  TbDriverInfo driver; /* its renderer is NULL if the device cannot draw */
  char *problem;       /* why it cannot; otherwise NULL */
} TbDevice;

/* An array of TbDevice, empty where there is no EGL. It opens each device in turn, which can wake a sleeping
 * GPU, so call it on a thread that is not GTK's. */
GArray *tb_devices_list (void);
