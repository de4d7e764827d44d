/* Where a driver is known to be outside the specification. docs/verdicts.md describes each. */
#pragma once

#include "sampler/tb-trace.h"

typedef struct
{
  const char *name;
  const char *driver; /* a part of the renderer's name, or NULL for all of Mesa */
  gboolean (*may_show) (const TbDrawList *list, const TbTrace *trace);
} TbTestDefect;

/* Ended by one with no name. */
extern const TbTestDefect tb_test_defects[];

gboolean tb_test_is_driver (const char *name);

/* The defect that could explain a wrong pixel on the tests' driver, or NULL. */
const TbTestDefect *tb_test_find_defect (const TbDrawList *list, int x, int y);
