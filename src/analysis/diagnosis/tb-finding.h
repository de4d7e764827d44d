/* What is wrong with a view, why, and the scene keys that cure it. Every text is translated, and all keys are
 * text for tb_scene_set_all(). Immutable and counted. */
#pragma once

#include "analysis/diagnosis/tb-cure.h"

/* A change to offer. All its texts are NULL where there is none. */
typedef struct
{
  char *keys;  /* "gutter=1" */
  char *label; /* "Use gutter 1" */
  char *cost;  /* "Takes 27% more memory." */

  /* What a person must be able to change, and that in words: "Needs a new export." */
  gboolean changes_file, changes_code;
  const char *changes;

  gboolean stops_srgb; /* its format=rgba8 takes the place of sRGB, and not of compression */
} TbFix;

typedef struct
{
  TbCause cause;
  const char *name;  /* "atlas-neighbor" */
  const char *title; /* "Neighbouring cells bleed" */
  char *sentence;
  TbErrorStats stats;  /* the pixels affected, and the place of the worst */
  gint64 pixels_after; /* that the cause still affects with its own fix alone */
  TbFix fix;

  /* Every cure that works, `fix` among them, the most practical first. */
  int n_fixes;
  TbFix fixes[TB_MAX_CURES];
} TbFinding;

typedef struct
{
  TbScene scene;        /* as judged: after a sweep, with the worst frame's camera */
  char *camera;         /* the keys that lead to that frame; NULL if it is the one that was asked about */
  const char *searched; /* the cameras that a sweep tried, in a sentence; NULL without one */
  gboolean has_doubtful_grid;

  int n_findings;
  TbFinding findings[TB_N_CAUSES]; /* by the sum of their errors, the largest first */
  TbCauses unmeasured;             /* those whose experiment could not be made; the summary names them */
  char *summary;

  TbFix fix;         /* for all of them, and any that a cure brings out; it leaves the camera alone */
  gboolean is_cured; /* the scene has been diagnosed with that fix, or swept again, and nothing was found */
} TbDiagnosis;
