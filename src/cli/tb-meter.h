/* Shows how far a long job has come, on one line of standard error, if that is a terminal. */
#pragma once

#include "base/tb-progress.h"

typedef struct
{
  TbProgress progress; /* for the job to write */

  const char *label;
  GThread *thread;
  GAsyncQueue *stop;
} TbMeter;

/* `label` is borrowed. Freeing it wipes the line. */
TbMeter *tb_meter_new (const char *label);
void tb_meter_free (TbMeter *meter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbMeter, tb_meter_free)
