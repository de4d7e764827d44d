/* Where a driver is known to be outside the specification. docs/verdicts.md describes each. */
#pragma once

#include "gl/tb-driver.h"
#include "sampler/tb-trace.h"

#define TB_TEST_MAX_DEFECTS 16

typedef struct
{
  const char *name;
  const char *driver;  /* the start of the renderer's name */
  int before[2];       /* the first version of Mesa after those that are known to have it */
  double most_excused; /* of random scenes, in percent */
  gboolean (*may_show) (const TbDrawList *list, const TbTrace *trace);
} TbTestDefect;

/* Ended by one with no name. */
extern const TbTestDefect tb_test_defects[];

gboolean tb_test_is_driver (const char *name);
gboolean tb_test_defect_afflicts (const TbTestDefect *defect, const TbDriverInfo *info);

/* The defect that could explain a wrong pixel on the tests' driver, or NULL. */
const TbTestDefect *tb_test_find_defect (const TbDrawList *list, int x, int y);
