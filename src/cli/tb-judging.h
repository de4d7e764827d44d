/* The options of the commands that judge a frame: --against and --precision. */
#pragma once

#include "cli/tb-command.h"
#include "runtime/tb-judgement.h"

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

typedef struct
{
  TbDrawList *list;
  TbSource *against; /* or NULL */
  int precision;
} TbJudging;

/* Reads the two options, and opens the invocation's scene. */
gboolean tb_judging_open (TbJudging *judging, TbInvocation *invocation, GError **error);
void tb_judging_clear (TbJudging *judging);

/* Judges the frame, and adds who drew it to the answer. */
TbVerdicts *tb_judging_run (const TbJudging *judging, TbInvocation *invocation, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbJudging, tb_judging_clear)
