#include "support/tb-test-defect.h"

#include <math.h>

#include "sampler/tb-raster.h"
#include "support/tb-test-draw.h"

static const TbScene *
get_scene (const TbDrawList *list, const TbTrace *trace)
{
  return tb_draw_list_get_scene (list, trace->patch->material);
}

/* It also shows through the layers above. */
static gboolean
is_incomplete_with_border (const TbDrawList *list, const TbTrace *trace)
{
  for (const TbPatch *patch = list->scenes ? list->patches : trace->patch; patch <= trace->patch; patch++)
    {
      const TbWrap *wrap = tb_draw_list_get_scene (list, patch->material)->sampler.wrap;
      TbDrawList alone = *list;

      alone.patches = (TbPatch *) patch;
      alone.n_patches = 1;
      if (tb_draw_list_check_material (list, patch->material) != TB_COMPLETE
          && (tb_wrap_reads_border (wrap[0]) || tb_wrap_reads_border (wrap[1]))
          && (patch == trace->patch || tb_raster_find_patch (&alone, trace->x, trace->y)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_base_past_max (const TbDrawList *list, const TbTrace *trace)
{
  const TbScene *scene = get_scene (list, trace);

  return scene->sampler.base_level > scene->sampler.max_level
         && tb_min_filter_get_mipmap (scene->sampler.min_filter) == TB_MIPMAP_NONE;
}

static gboolean
is_cube_with_wrap (const TbDrawList *list, const TbTrace *trace)
{
  const TbScene *scene = get_scene (list, trace);

  for (int axis = 0; scene->layout == TB_LAYOUT_CUBE && !scene->sampler.cube_seamless && axis < 2; axis++)
    if (scene->sampler.wrap[axis] == TB_WRAP_REPEAT || tb_wrap_reads_border (scene->sampler.wrap[axis]))
      return TRUE;
  return FALSE;
}

/* llvmpipe's EWA takes its level from the shorter derivative. */
static double
find_ewa_lambda (const TbDrawList *list, const TbTrace *trace)
{
  return log2 (fmin (hypot (trace->d[0][0], trace->d[0][1]), hypot (trace->d[1][0], trace->d[1][1])))
         + get_scene (list, trace)->sampler.lod_bias;
}

static gboolean
is_anisotropic_between_levels (const TbDrawList *list, const TbTrace *trace)
{
  const TbScene *scene = get_scene (list, trace);
  double lambda = find_ewa_lambda (list, trace);
  double reach = 0.05; /* its logarithm is rough */

  if (scene->sampler.anisotropy == 1
      || tb_min_filter_get_mipmap (scene->sampler.min_filter) == TB_MIPMAP_NONE)
    return FALSE;

  for (int side = -1; side <= 1; side += 2)
    {
      TbTrace beside;

      tb_trace_init (&beside, list, CLAMP (trace->x + 4 * side, 0, scene->size[0] - 1), trace->y);
      if (beside.patch)
        reach += fabs (find_ewa_lambda (list, &beside) - lambda);
    }

  /* Rounded coordinates can give any block another level. */
  return scene->uv_precision == TB_UV_HALF || fabs (remainder (lambda, 1)) <= reach;
}

static gboolean
is_biased_with_gradients (const TbDrawList *list, const TbTrace *trace)
{
  const TbScene *scene = get_scene (list, trace);

  return scene->sampler.lod_bias != 0
         && (scene->shader_wrap == TB_SHADER_WRAP_FRACT_GRAD || scene->uv_precision == TB_UV_HALF
             || (scene->msaa != TB_MSAA_OFF && scene->centroid));
}

static gboolean
is_on_mirrored_centre (const TbDrawList *list, const TbTrace *trace)
{
  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    for (int axis = 0; axis < 2; axis++)
      if (get_scene (list, trace)->sampler.wrap[axis] == TB_WRAP_MIRRORED_REPEAT
          && trace->filter == TB_FILTER_LINEAR && fabs (remainder (tap->at[axis] - 0.5, 1)) < 1e-4)
        return TRUE;
  return FALSE;
}

/* The driver draws a patch as a fan of triangles. */
static gboolean
is_on_diagonal (const TbDrawList *list, const TbTrace *trace)
{
  TbPoint from = trace->patch->vertices[0];

  for (int i = 2; i < trace->patch->n_vertices - 1; i++)
    {
      TbPoint along = { trace->patch->vertices[i].x - from.x, trace->patch->vertices[i].y - from.y };
      double area = along.x * (trace->y + 0.5 - from.y) - along.y * (trace->x + 0.5 - from.x);

      if (fabs (area) < 1e-4 * hypot (along.x, along.y))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_beside_another_face (const TbDrawList *list, const TbTrace *trace)
{
  for (int i = 0; list->scene.layout == TB_LAYOUT_CUBE && i < 9; i++)
    {
      const TbPatch *beside = tb_raster_find_patch (list, trace->x + i % 3 - 1, trace->y + i / 3 - 1);

      if (beside && beside != trace->patch)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_cube_with_lod (const TbDrawList *list, const TbTrace *trace)
{
  TbShading shading;

  tb_shading_init (&shading, list, trace->patch);
  return list->scene.layout == TB_LAYOUT_CUBE && shading.needs_lod;
}

const TbTestDefect tb_test_defects[] = {
  { "incomplete-border", "llvmpipe", { 26, 3 }, 2, is_incomplete_with_border },
  { "incomplete-border", "softpipe", { 26, 2 }, 2, is_incomplete_with_border },
  { "base-past-max", "llvmpipe", { 26, 3 }, 0.5, has_base_past_max },
  { "base-past-max", "softpipe", { 26, 2 }, 0.5, has_base_past_max },
  { "cube-wrap", "llvmpipe", { 26, 3 }, 1, is_cube_with_wrap },
  { "anisotropic-levels", "llvmpipe", { 25, 0 }, 1, is_anisotropic_between_levels },
  { "gradient-bias", "softpipe", { 26, 2 }, 4, is_biased_with_gradients },
  { "mirrored-centers", "softpipe", { 26, 2 }, 0.5, is_on_mirrored_centre },
  { "shared-edge", "softpipe", { 26, 2 }, 0.5, is_on_diagonal },
  { "cube-lod", "softpipe", { 26, 2 }, 3, is_cube_with_lod },
  { "cube-face", "softpipe", { 26, 2 }, 0.5, is_beside_another_face },
  { NULL },
};
G_STATIC_ASSERT (G_N_ELEMENTS (tb_test_defects) <= TB_TEST_MAX_DEFECTS);

static const TbDriverInfo *
get_info (void)
{
  return tb_driver_get_info (tb_runtime_get_driver (tb_test_get_runtime (), NULL));
}

gboolean
tb_test_is_driver (const char *name)
{
  return strstr (get_info ()->renderer, name) != NULL;
}

gboolean
tb_test_defect_afflicts (const TbTestDefect *defect, const TbDriverInfo *info)
{
  return tb_driver_info_is_mesa_before (info, defect->driver, defect->before[0], defect->before[1]);
}

const TbTestDefect *
tb_test_find_defect (const TbDrawList *list, int x, int y)
{
  TbTrace trace;

  /* On an edge, the driver may draw a quad that the reference draws only beside the pixel. */
  tb_trace_init (&trace, list, x, y);
  for (int i = 0; !trace.patch && i < 9; i++)
    tb_trace_init (&trace, list, CLAMP (x + i % 3 - 1, 0, list->scene.size[0] - 1),
                   CLAMP (y + i / 3 - 1, 0, list->scene.size[1] - 1));

  for (const TbTestDefect *defect = tb_test_defects; trace.patch && defect->name; defect++)
    if (tb_test_defect_afflicts (defect, get_info ()) && defect->may_show (list, &trace))
      return defect;
  return NULL;
}
