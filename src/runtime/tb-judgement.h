/* Judging a frame against a scene, and saying what was found. Any thread, unless it takes a runtime. */
#pragma once

#include "analysis/compare/tb-verdicts.h"
#include "runtime/tb-runtime.h"

/* Draws the reference and judges `frame` by it. With no frame, the driver draws one. */
TbVerdicts *tb_judgement_run (TbRuntime *runtime, TbDrawList *list, TbImage *frame,
                              const TbPrecision *precision, GError **error);

/* Fails unless the frame has the scene's size. */
gboolean tb_judgement_check_frame (const TbImage *frame, const TbScene *scene, GError **error);

/* One sentence. `is_driver` is FALSE for a frame from elsewhere. */
char *tb_judgement_dup_summary (const TbVerdicts *verdicts, gboolean is_driver);
