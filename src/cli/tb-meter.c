#include "cli/tb-meter.h"

#include <stdio.h>
#include <unistd.h>

/* In microseconds. A job that takes less shows nothing. */
#define INTERVAL 250000

static gpointer
show (gpointer data)
{
  TbMeter *meter = data;
  int width = 0;

  while (!g_async_queue_timeout_pop (meter->stop, INTERVAL))
    width = fprintf (stderr, "\r%s %3d%%", meter->label, (int) (100 * tb_progress_get (&meter->progress)));
  if (width > 0)
    (void) fprintf (stderr, "\r%*s\r", width, "");
  return NULL;
}

TbMeter *
tb_meter_new (const char *label)
{
  TbMeter *meter = g_new (TbMeter, 1);

  *meter = (TbMeter){ .label = label, .stop = g_async_queue_new () };
  if (isatty (STDERR_FILENO))
    meter->thread = g_thread_new ("meter", show, meter);
  return meter;
}

void
tb_meter_free (TbMeter *meter)
{
  g_async_queue_push (meter->stop, meter);
  if (meter->thread)
    g_thread_join (meter->thread);
  g_async_queue_unref (meter->stop);
  g_free (meter);
}
