/* What the experiments of several causes share. */
#pragma once

#include "analysis/diagnosis/tb-error-stats.h"
#include "analysis/diagnosis/tb-trial-renderer.h"

/* The errors that `scene` has and `without` has not. */
typedef TbErrorStats TbMeasureFunc (TbTrialRenderer *renderer, const TbScene *scene, const TbScene *without);

/* Every pixel that changes. */
TbMeasureFunc tb_experiment_measure_change;

/* The seams that go away. */
TbMeasureFunc tb_experiment_measure_relief;

/* The pixels that another wrap mode changes; between tiles, only those that are seams. */
TbMeasureFunc tb_experiment_measure_wrap;

/* The errors of all the causes in which a filter reaches too far, together. */
TbErrorStats tb_experiment_measure_reach (TbTrialRenderer *renderer, const TbScene *scene);

/* FALSE if the view surely reads only level 0. */
gboolean tb_experiment_may_read_levels (TbTrialRenderer *renderer, const TbScene *scene);

gboolean tb_experiment_has_alpha (TbTrialRenderer *renderer, const TbScene *scene);

/* Whether the scene asks for more than one copy of the image along an axis. */
gboolean tb_experiment_is_repeated (TbTrialRenderer *renderer, const TbScene *scene, int axis);

/* Whether either filter is nearest within a level; and the scene in which both are. */
gboolean tb_experiment_has_nearest (const TbScene *scene);
TbScene tb_experiment_get_unfiltered (const TbScene *scene);

/* Where the layout repeats the image, lets the filter read on into the next copy. */
void tb_experiment_join_copies (TbScene *scene);
