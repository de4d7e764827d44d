/* The verdicts on a pixel, and the reasons for them: their names, words and colours. */
#pragma once

#include "image/tb-image.h"

typedef enum
{
  TB_VERDICT_IDENTICAL,
  TB_VERDICT_PERMITTED,
  TB_VERDICT_UNJUDGED,
  TB_VERDICT_OUTSIDE,
  TB_N_VERDICTS,
} TbVerdict;

/* From the mildest to the gravest. */
typedef enum
{
  TB_REASON_IDENTICAL,
  TB_REASON_ROUNDING,
  TB_REASON_COORDINATES,
  TB_REASON_TIE,
  TB_REASON_LOD,
  TB_REASON_EDGE,
  TB_REASON_SAMPLES,
  TB_REASON_ANISOTROPY,
  TB_REASON_LAYERS,
  TB_REASON_DENSITY,
  TB_REASON_OUTSIDE,
  TB_N_REASONS,
} TbReason;

/* Labels and explanations are untranslated. */
typedef struct
{
  const char *name;
  const char *label;
} TbVerdictInfo;

typedef struct
{
  const char *name;
  TbVerdict verdict;
  TbRgba color; /* in the verdict map */
  const char *label;
  const char *explanation;
} TbReasonInfo;

extern const TbVerdictInfo tb_verdict_infos[TB_N_VERDICTS];
extern const TbReasonInfo tb_reason_infos[TB_N_REASONS];

/* Translated: "Permitted · Rounding", or "Outside". */
char *tb_reason_dup_title (TbReason reason);
