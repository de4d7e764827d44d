/* The options of the commands that judge a frame: --against, --simulate and --precision. */
#pragma once

#include "cli/tb-command.h"
#include "runtime/tb-judgement.h"
#include "runtime/tb-simulation.h"

extern char *tb_judging_against;
extern char *tb_judging_simulate;
extern char *tb_judging_precision;

/* clang-format off */
#define TB_JUDGING_OPTIONS                                                                                   \
  { "against", 0, 0, G_OPTION_ARG_FILENAME, &tb_judging_against,                                             \
    N_ ("Judge this frame from elsewhere instead of the driver’s. It sets the size, unless that is given."), \
    "FILE" },                                                                                                \
  { "simulate", 0, 0, G_OPTION_ARG_STRING, &tb_judging_simulate,                                             \
    N_ ("A simulated GPU draws instead of the driver: coarse-weights, rough-lod, block-lod, straight-log, "  \
        "or the faulty brilinear, half-texel or clamp-as-edge."), "NAME" },                                  \
  { "precision", 0, 0, G_OPTION_ARG_STRING, &tb_judging_precision,                                           \
    N_ ("What a driver must keep: default, conformance (looser) or direct3d (stricter)."), "NAME" }
/* clang-format on */

typedef struct
{
  TbDrawList *list;
  TbSource *against; /* or NULL */
  int simulation;
  int precision;
} TbJudging;

/* Reads the options, and opens the invocation's scene. */
gboolean tb_judging_open (TbJudging *judging, TbInvocation *invocation, GError **error);
void tb_judging_clear (TbJudging *judging);

/* Adds who draws the frame to the answer. The driver, if that is who, has drawn it. */
void tb_judging_describe (const TbJudging *judging, TbInvocation *invocation);

/* Judges the frame, and adds who drew it to the answer. */
TbVerdicts *tb_judging_run (const TbJudging *judging, TbInvocation *invocation, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbJudging, tb_judging_clear)
