#include "runtime/tb-query-kind.h"

TbQueryInput *
tb_query_input_new (const TbDocument *document, int parameter, TbProgress *progress)
{
  TbQueryInput *input = g_new (TbQueryInput, 1);

  *input = (TbQueryInput){ .parameter = parameter, .progress = progress };
  tb_document_assign (&input->document, document);
  return input;
}

void
tb_query_input_free (TbQueryInput *input)
{
  tb_document_clear (&input->document);
  g_free (input->so_far);
  g_free (input);
}

TbDrawList *
tb_query_input_new_draw_list (const TbQueryInput *input, TbRuntime *runtime, GCancellable *cancellable,
                              GError **error)
{
  return tb_runtime_new_draw_list (runtime, input->document.source->asset, &input->document.scene,
                                   cancellable, error);
}
