/* The parts of the benchmark that time other work than drawing a frame. Each adds to both answers. */
#pragma once

#include "cli/tb-command.h"

/* Mip levels beside the driver's, then seams and the diagnosis, which have no peer. */
gboolean tb_bench_time_tasks (TbInvocation *invocation, GError **error);

/* What ten times the texels, tiles, cells or pixels cost. */
gboolean tb_bench_time_scaling (TbInvocation *invocation, GError **error);
