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
  gpointer so_far;      /* for g_free(): what a query that gave way had found, if it can go on from there */
} TbQueryInput;

typedef struct
{
  /* From a TbQueryInput to an answer that g_atomic_rc_box_acquire() can keep. */
  TbJobType job;

  /* Whether, on one image, two scenes have the same answer. */
  gboolean (*is_same) (const TbScene *a, const TbScene *b);
} TbQueryKind;

#define TB_QUERY_KIND(run_function, free_function, same_function)                                            \
  {                                                                                                          \
    { TB_JOB_QUERY, run_function, (GDestroyNotify) tb_query_input_free, (GDestroyNotify) (free_function) },  \
        same_function                                                                                        \
  }

TbQueryInput *tb_query_input_new (const TbDocument *document, int parameter, TbProgress *progress);
void tb_query_input_free (TbQueryInput *input);

TbDrawList *tb_query_input_new_draw_list (const TbQueryInput *input, TbRuntime *runtime,
                                          GCancellable *cancellable, GError **error);
