#include "runtime/tb-seam-queries.h"

#define PYRAMID_SIDE 2048

static gpointer
measure_figures (TbRuntime *runtime, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDrawList) list = tb_query_input_new_draw_list (input, runtime, cancellable, error);
  TbSeamFigures figures = { 0 };

  if (!list || !tb_seam_levels_measure (&figures.levels, list->textures, &list->scene, cancellable, error))
    return NULL;

  figures.has_tileability = tb_scene_has_trait (&list->scene, TB_TRAIT_REPEATS);
  if (figures.has_tileability)
    tb_tileability_measure (figures.tileability, tb_asset_get_image (list->layout.asset));
  return g_atomic_rc_box_dup (sizeof figures, &figures);
}

const TbQueryKind tb_query_seam_figures =
    TB_QUERY_KIND (measure_figures, g_atomic_rc_box_release, tb_seam_levels_are_same);

static gpointer
measure_table (TbRuntime *runtime, gpointer data, GCancellable *cancellable, GError **error)
{
  TbQueryInput *input = data;
  g_autoptr (TbDrawList) list = tb_query_input_new_draw_list (input, runtime, cancellable, error);

  if (!input->so_far)
    input->so_far = g_new0 (TbOverlapTable, 1);
  if (!list || !tb_overlap_table_continue (input->so_far, list, input->progress, cancellable, error))
    return NULL;
  return g_atomic_rc_box_dup (sizeof (TbOverlapTable), input->so_far);
}

const TbQueryKind tb_query_overlap_table =
    TB_QUERY_KIND (measure_table, g_atomic_rc_box_release, tb_seam_levels_are_same);

static gpointer
build_pyramid (TbRuntime *runtime, gpointer input, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDrawList) list = tb_query_input_new_draw_list (input, runtime, cancellable, error);
  TbPyramid *pyramid = list ? tb_runtime_new_pyramid (list, ((TbQueryInput *) input)->parameter, PYRAMID_SIDE,
                                                      cancellable, error)
                            : NULL;

  return pyramid ? g_atomic_rc_box_dup (sizeof (gpointer), &pyramid) : NULL;
}

static void
clear_pyramid (gpointer box)
{
  tb_pyramid_free (*(TbPyramid **) box);
}

static void
release_pyramid (gpointer box)
{
  g_atomic_rc_box_release_full (box, clear_pyramid);
}

const TbQueryKind tb_query_pyramid = {
  { TB_JOB_PICTURE, build_pyramid, (GDestroyNotify) tb_query_input_free, release_pyramid }, tb_scene_equal
};
