/* Moves a control of the real window as a pointer would, and times what the window does. */
#pragma once

#include "window/tb-test-window.h"

/* The key's first number goes from `from` in `n_steps` steps, and starts again. */
typedef struct
{
  const char *key;
  double from, step;
  int n_steps;
} TbBenchDrag;

/* Opens a window of 1600×900 on a view, and waits until it has nothing left to do. */
TbWindow *tb_bench_window_open (const char *line, const char *view);

/* Each prints a line of the table. */
void tb_bench_drag_print_heading (void);
void tb_bench_drag_run (TbWindow *window, const char *name, TbBenchDrag drag);

double tb_bench_get_ms (clockid_t clock);
