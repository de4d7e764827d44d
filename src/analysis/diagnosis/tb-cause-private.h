/* The experiments behind the table of causes. */
#pragma once

#include "analysis/diagnosis/tb-cause.h"

/* Changes the scene so that it cannot have the cause. Left as it is, it does not have it. */
typedef void TbRemoveFunc (TbTrialRenderer *renderer, TbScene *scene);

/* The harm that `scene` has and `without` has not. */
typedef TbErrorStats TbMeasureFunc (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without);

/* Every pixel that changes. */
TbMeasureFunc tb_experiment_measure_change;

/* The seams that go away. */
TbMeasureFunc tb_experiment_measure_relief;

/* FALSE if the view surely reads only level 0. */
gboolean tb_experiment_may_read_levels (TbTrialRenderer *renderer, const TbScene *scene);

/* tb-cause-sheet.c: how an atlas is laid out. */
TbRemoveFunc tb_experiment_remove_grid_mismatch;

/* tb-cause-cube.c: where faces meet. */
TbRemoveFunc tb_experiment_remove_cube_edges;
TbMeasureFunc tb_experiment_measure_cube_mismatch;

/* tb-cause-blocks.c: compression. */
TbRemoveFunc tb_experiment_remove_blocks;
TbMeasureFunc tb_experiment_measure_blocks;

/* tb-cause-habits.c: what an engine does around the sampler. */
TbRemoveFunc tb_experiment_remove_rounding;
TbRemoveFunc tb_experiment_remove_coarseness;
TbRemoveFunc tb_experiment_remove_jumps;
TbRemoveFunc tb_experiment_remove_extrapolation;
TbMeasureFunc tb_experiment_measure_gaps;

/* tb-cause-wrap.c: what lies past a texture's edge. */
gboolean tb_experiment_is_repeated (TbTrialRenderer *renderer, const TbScene *scene, int axis);
TbRemoveFunc tb_experiment_remove_border;
TbRemoveFunc tb_experiment_remove_opposite_edge;
TbRemoveFunc tb_experiment_remove_mismatched_edges;
TbRemoveFunc tb_experiment_remove_mip_edges;
TbMeasureFunc tb_experiment_measure_wrap;
TbMeasureFunc tb_experiment_measure_mismatched_edges;
TbMeasureFunc tb_experiment_measure_mip_edges;

/* tb-cause-fringe.c: how alpha meets colour. */
gboolean tb_experiment_has_alpha (TbTrialRenderer *renderer, const TbScene *scene);
TbRemoveFunc tb_experiment_remove_fringe;
TbMeasureFunc tb_experiment_measure_fringe;

/* tb-cause-texels.c: what the texture holds. */
TbRemoveFunc tb_experiment_remove_incompleteness;
TbRemoveFunc tb_experiment_remove_thinning;
TbRemoveFunc tb_experiment_remove_gamma;
TbMeasureFunc tb_experiment_measure_thinning;
TbMeasureFunc tb_experiment_measure_gamma;

/* tb-cause-reach.c: how far a filter reaches past a join. */
TbScene tb_experiment_get_unfiltered (const TbScene *scene);
TbRemoveFunc tb_experiment_remove_misalignment;
TbRemoveFunc tb_experiment_remove_missing_overlap;
TbRemoveFunc tb_experiment_remove_levels;
TbRemoveFunc tb_experiment_remove_anisotropy;
TbRemoveFunc tb_experiment_remove_ties;
TbRemoveFunc tb_experiment_remove_filtering;
TbMeasureFunc tb_experiment_measure_missing_overlap;
TbMeasureFunc tb_experiment_measure_ties;
TbMeasureFunc tb_experiment_measure_neighbors;

/* All the harm of these causes together. */
TbErrorStats tb_experiment_measure_reach (TbTrialRenderer *renderer, const TbScene *scene);
