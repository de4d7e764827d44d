/* What a command took its source for, so that no answer is given without what it rests on. */
#pragma once

#include "cli/tb-command.h"

/* Adds `layout`, `alpha`, `subject` and an atlas's `grid` to the JSON, and the sentence to the text. */
void tb_subject_describe (TbInvocation *invocation);

/* Only `grid`, for an atlas. It is null where the cells are packed frames. */
void tb_subject_add_grid (TbInvocation *invocation, const TbScene *scene);

void tb_json_set_grid (JsonObject *json, const char *name, const TbGrid *grid, gboolean is_confident);
