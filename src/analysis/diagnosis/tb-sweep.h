/* Searches the cameras near a scene's own for the frame with the worst seams: sub-pixel offsets, those that
 * put a join within a hair of pixel centres among them, zooms from half to double, and steeper tilts if it
 * has any. In an atlas it goes on to every cell that the map uses. */
#pragma once

#include "analysis/diagnosis/tb-cause.h"
#include "base/tb-progress.h"

/* Moves the scene's camera to the worst frame. Returns FALSE, and leaves it, if every frame is clean. The
 * progress runs from `start` to `end`. */
gboolean tb_sweep_find_worst (TbTrialRenderer *renderer, TbScene *scene, TbProgress *progress, double start,
                              double end);

/* FALSE for a plane seen square on, which is taken for a 2D scene whose camera never tilts. */
gboolean tb_sweep_tilts (const TbScene *scene);

/* Gives `scene` the camera of another. */
void tb_sweep_copy_camera (TbScene *scene, const TbScene *from);
