/* What a view's own settings do to it that no diagnosis calls a fault, since a person may mean it, but that
 * keeps it from being called well. Any thread. */
#pragma once

#include "runtime/tb-result.h"

typedef struct
{
  const char *sentence; /* translated, as is the label; NULL if there is nothing to remark on */
  const char *keys;     /* that would end it */
  const char *label;
} TbRemark;

TbRemark tb_remark_find (const TbResult *result);
