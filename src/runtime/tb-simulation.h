/* Simulated GPUs, which stand in for the driver: the reference's own stages, with a shortcut or a fault put
 * in. They give the same bits on every machine. */
#pragma once

#include "analysis/compare/tb-verdicts.h"
#include "runtime/tb-runtime.h"
#include "sampler/tb-shortcuts.h"

typedef struct
{
  const char *name;
  const char *label; /* untranslated */
  const char *help;  /* untranslated; one line */
  gboolean is_fault; /* OpenGL does not permit it */
  int precision;     /* the index into tb_precisions of the one that it is built to keep */
  const char *view;  /* scene keys with which it differs from the reference, on any image with some detail */
  TbShortcuts shortcuts;
} TbSimulation;

/* A simulation is an index into this, which is ended by one with no name. The first is the real driver. */
extern const TbSimulation tb_simulations[];

#define TB_SIMULATION_NONE 0

/* The index, or -1. */
int tb_simulation_find (const char *name, GError **error);

/* The list's frame as that GPU draws it. Only TB_SIMULATION_NONE uses the runtime, and so OpenGL; the others
 * run on any thread, and take NULL for it. */
TbImage *tb_simulation_draw (int simulation, TbRuntime *runtime, TbDrawList *list, GCancellable *cancellable,
                             GError **error);

/* What to judge it by when index `precision` is asked for. The default, 0, stands for the GPU's own. */
const TbPrecision *tb_simulation_get_precision (int simulation, int precision);

/* What the verdicts on a simulated frame come to, in words that nobody takes for their own card's. */
char *tb_simulation_dup_summary (int simulation, const TbVerdicts *verdicts);
