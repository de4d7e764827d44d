/* Camera moves as changes to a scene. Positions are in the frame. Results are rounded, far below a pixel, so
 * that they read well in the controls and in a scene file. */
#pragma once

#include "layout/tb-camera.h"

/* The zoom in force, also when it is `fit`. */
double tb_navigation_get_zoom (const TbScene *scene, const TbAsset *asset);

/* Brings what is seen at `from` to `to`. */
void tb_navigation_pan (TbScene *scene, const TbAsset *asset, TbPoint from, TbPoint to);

/* Keeps what is seen at `anchor` there. */
void tb_navigation_zoom (TbScene *scene, const TbAsset *asset, TbPoint anchor, double factor);

/* Turns and tilts by so many degrees. */
void tb_navigation_orbit (TbScene *scene, double rotate, double tilt);

/* One texel to a pixel, with their centres aligned. */
void tb_navigation_show_texels (TbScene *scene, const TbAsset *asset);
