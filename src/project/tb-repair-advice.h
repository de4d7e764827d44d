/* What a cured copy asks of the person, and what it lacks, in translated sentences. Any thread. */
#pragma once

#include "project/tb-project-copy.h"

/* For an image that was repacked. `file` is its name in the copy, and `grid` the new one, if it has tiles. */
char *tb_repair_advice_dup_packing (const TbImageCure *cure, const char *file, TbGrid grid);

/* Adds those on the copy as a whole. */
void tb_repair_advice_add_rest (GPtrArray *advice, const TbProject *project, TbImageCures *cures,
                                const TbProjectCopy *copy);
