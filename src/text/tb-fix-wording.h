/* The words for a change from one scene to another that cures something. Translated. Any thread. */
#pragma once

#include "asset/tb-asset.h"

/* For a button: "Use overlap 4", or "Use gutter 2 and spread colour". */
char *tb_fix_wording_dup_label (const TbScene *from, const TbScene *to);

/* For a grid that is a doubtful guess: a few sentences that say so, and the keys that confirm it. */
char *tb_fix_wording_dup_grid_doubt (const TbScene *scene, const TbMaterial *material, char **keys);

/* What the change costs in memory or sharpness, in a sentence or two. */
char *tb_fix_wording_dup_cost (const TbAsset *asset, const TbScene *from, const TbScene *to);

/* Which of the two a person must be able to change, in a sentence. */
const char *tb_fix_wording_get_changes (gboolean changes_file, gboolean changes_code);
