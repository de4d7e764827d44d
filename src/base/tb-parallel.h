/* Spreads a loop over the processors. */
#pragma once

#include <glib.h>

typedef void (*TbParallelFunc) (int index, gpointer data);

/* Calls `func` once for each index in [0, count) and returns when all have finished. The caller takes part,
 * so loops may nest and may start from any thread. */
void tb_parallel_for (int count, TbParallelFunc func, gpointer data);

int tb_parallel_get_n_threads (void);
