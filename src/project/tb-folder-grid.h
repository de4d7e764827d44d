/* A grid that is given for a whole folder, by a flag or under [project], says nothing of any one image. */
#pragma once

#include "project/tb-project-asset.h"
#include "project/tb-project-settings.h"

/* Takes such a cell size out of the asset's arguments, and the margin and spacing too unless the file has a
 * grid of its own. `is_named` is for a file that was given itself, whose flags are its own. Returns whether
 * anything was taken out. */
gboolean tb_folder_grid_remove (TbProjectAsset *asset, gboolean is_named, TbProjectSettings *settings);

/* Sentences on how to state this grid for the one asset. They end with the lines for texelbench.ini. */
char *tb_folder_grid_dup_advice (const TbProjectAsset *asset, TbGrid grid);
