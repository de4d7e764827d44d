#include "runtime/tb-study-kind.h"

TbStudyInput *
tb_study_input_new (const TbDocument *document, int parameter, TbProgress *progress)
{
  TbStudyInput *input = g_new (TbStudyInput, 1);

  *input = (TbStudyInput){ .parameter = parameter, .progress = progress };
  tb_document_assign (&input->document, document);
  return input;
}

void
tb_study_input_free (TbStudyInput *input)
{
  tb_document_clear (&input->document);
  g_free (input->so_far);
  g_free (input);
}

TbDrawList *
tb_study_input_new_draw_list (const TbStudyInput *input, TbEngine *engine, GCancellable *cancellable,
                              GError **error)
{
  return tb_engine_new_draw_list (engine, input->document.source->asset, &input->document.scene, cancellable,
                                  error);
}
