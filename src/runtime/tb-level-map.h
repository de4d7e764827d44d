/* A mip level for each pixel of a frame: measured from the driver, and coloured for people. A map is an array
 * of floats, row by row from the top, with NaN where nothing is drawn. */
#pragma once

#include "runtime/tb-runtime.h"

/* The level that the driver, or a simulated GPU, reads at each pixel, good to 0.01 of a level; 2.25 is three
 * parts of level 2 to one of level 3. Levels count from the texture's first, and a magnified pixel has the
 * base level. An incomplete texture has none. Free it with g_free().
 *
 * It draws other textures than the scene's, so a runtime of its own leaves the other's cache intact. Runs
 * on the runtime's thread. */
float *tb_level_map_measure (TbRuntime *runtime, int simulation, TbAsset *asset, const TbScene *scene,
                             GCancellable *cancellable, GError **error);

/* A blend of two neighbouring TB_SOLID_LEVEL colours, in codes. */
typedef struct
{
  float red, green;
} TbLevelCodes;

/* Just short of a whole level and just past it, a blend rounds to the same codes. So a measurement takes a
 * second blend, drawn with the shifted scene, whose λ is half a level higher. */
TbScene tb_level_map_shift_scene (const TbScene *scene);
float tb_level_map_decode (TbLevelCodes codes, TbLevelCodes shifted);

/* The colour of a level or a λ, for a legend too: tb_texture_get_tint() at whole levels and a blend between
 * them, grey at 0 and lighter below it, and transparent for NaN. Any thread. */
TbRgba tb_level_map_get_color (float level);

/* A map in those colours, with a line one pixel wide where it passes a whole level. `frame` is NULL, or a
 * picture of the same size whose light and shade show through. Any thread. */
TbImage *tb_level_map_paint (const float *levels, int width, int height, const TbImage *frame,
                             GError **error);
