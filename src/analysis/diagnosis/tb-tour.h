/* The places that a camera must visit to see every cell that an atlas's map uses. Any thread. */
#pragma once

#include "layout/tb-layout.h"

/* Scenes (TbScene) that differ from `scene` in their camera, and between them show each cell that it does
 * not. Empty for other layouts. */
GArray *tb_tour_new (const TbScene *scene, const TbAsset *asset);
