/* A slow question about a document, which the worker answers when no frame is waiting. */
#pragma once

#include "base/tb-progress.h"
#include "io/tb-document.h"
#include "runtime/tb-worker.h"

typedef struct
{
  TbDocument document;
  int parameter;
  TbProgress *progress; /* outlives the worker */
  gpointer so_far;      /* for g_free(): what a study that gave way had found, if it can go on from there */
} TbStudyInput;

typedef struct
{
  /* From a TbStudyInput to an answer that g_atomic_rc_box_acquire() can keep. */
  TbJobType job;

  /* Whether, on one image, two scenes have the same answer. */
  gboolean (*is_same) (const TbScene *a, const TbScene *b);
} TbStudyKind;

#define TB_STUDY_KIND(run_function, free_function, same_function)                                            \
  {                                                                                                          \
    { TB_JOB_STUDY, run_function, (GDestroyNotify) tb_study_input_free, (GDestroyNotify) (free_function) },  \
        same_function                                                                                        \
  }

TbStudyInput *tb_study_input_new (const TbDocument *document, int parameter, TbProgress *progress);
void tb_study_input_free (TbStudyInput *input);

TbDrawList *tb_study_input_new_draw_list (const TbStudyInput *input, TbEngine *engine,
                                          GCancellable *cancellable, GError **error);
