#include "analysis/seams/tb-seam-difference.h"

#include "sampler/tb-reference.h"

TbDifference *
tb_seam_difference_new (TbDrawList *list, TbImage *reference, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbImage) tiles = reference ? tb_image_ref (reference) : tb_reference_new_frame (list, error);
  g_autoptr (TbDrawList) ideal_list = tiles ? tb_draw_list_new_ideal (list, cancellable, error) : NULL;

  if (!ideal_list)
    return NULL;

  g_autoptr (TbImage) ideal =
      ideal_list == list ? tb_image_ref (tiles) : tb_reference_new_frame (ideal_list, error);
  return ideal ? tb_difference_new (tiles, ideal, error) : NULL;
}

gint64
tb_seam_difference_count_affected (const TbDifference *seams)
{
  return tb_difference_count_above (seams, TB_SEAM_PIXEL_ERROR);
}
