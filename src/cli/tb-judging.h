/* The options of the commands that judge a frame: --against and --precision. */
#pragma once

#include "cli/tb-command.h"
#include "engine/tb-judgement.h"

extern char *tb_judging_against;
extern char *tb_judging_precision;

/* clang-format off */
#define TB_JUDGING_OPTIONS                                                                                   \
  { "against", 0, 0, G_OPTION_ARG_FILENAME, &tb_judging_against,                                             \
    N_ ("Judge this frame from elsewhere instead of the driver’s. It sets the size, unless that is given."), \
    "FILE" },                                                                                                \
  { "precision", 0, 0, G_OPTION_ARG_STRING, &tb_judging_precision,                                           \
    N_ ("What a driver must keep: default, conformance (looser) or direct3d (stricter)."), "NAME" }
/* clang-format on */

/* Opens the invocation's scene and judges a frame of it. `list` is set if the scene opened, even when there
 * is then no driver to judge. */
TbVerdicts *tb_judging_run (TbInvocation *invocation, TbDrawList **list, GError **error);
