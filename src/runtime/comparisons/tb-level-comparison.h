/* The comparison of the level that the driver reads with the reference's λ. */
#pragma once

#include "runtime/tb-result.h"

/* Fills in a result that has its request and its list. Runs on the runtime's thread. */
gboolean tb_level_comparison_run (TbResult *result, TbRuntime *runtime, GCancellable *cancellable,
                                  GError **error);

/* The colour of the driver's level less the reference's; one level is the brightest. */
TbRgba tb_level_comparison_get_error_color (double error);
