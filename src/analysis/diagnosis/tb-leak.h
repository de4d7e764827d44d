/* The background that shows through the joins of hexagons and diamonds, whose shapes are in their alpha. */
#pragma once

#include "analysis/diagnosis/tb-error-stats.h"
#include "analysis/diagnosis/tb-trial-renderer.h"

/* The scene with each texel wholly drawn or not at all, so that only a true gap lets anything through. */
TbScene tb_leak_get_hard_scene (const TbScene *scene);

/* Each error is the background's share of a pixel, out of 255, whatever its colour. Only thin lines inside
 * the ground count: not its outline, and not what is meant to be seen through. None unless the map's faces
 * interlock. */
TbErrorStats tb_leak_measure (TbTrialRenderer *renderer, const TbScene *scene);
