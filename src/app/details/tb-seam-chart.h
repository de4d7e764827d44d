/* The largest seam error on each mip level, whatever the view. Clicking a bar flies to that level's worst
 * seam. */
#pragma once

#include "analysis/seams/tb-seam-levels.h"
#include "app/widgets/tb-view.h"

#define TB_TYPE_SEAM_CHART (tb_seam_chart_get_type ())
G_DECLARE_FINAL_TYPE (TbSeamChart, tb_seam_chart, TB, SEAM_CHART, TbView)

/* Applies `settings`, and moves the camera to the worst seam of `level`, or to that level's zoom if it is
 * clean. The level may be TB_WORST_LEVEL. Returns whether there was a seam. */
gboolean tb_seam_chart_fly (TbSession *session, const TbSeamLevels *levels, int level, const char *settings);
