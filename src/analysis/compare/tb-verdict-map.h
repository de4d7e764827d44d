/* Verdicts as a picture. Any thread. */
#pragma once

#include "analysis/compare/tb-verdicts.h"

/* Each pixel has its reason's colour. One that is outside also gets a red halo, so that even a single one
 * cannot be missed. */
TbImage *tb_verdict_map_new (const TbVerdicts *verdicts, GError **error);

#define TB_VERDICT_HALO TB_RGBA (200, 24, 48, 255)
