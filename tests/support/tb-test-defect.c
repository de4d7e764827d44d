#include "support/tb-test-defect.h"

#include <math.h>

#include "sampler/tb-raster.h"
#include "support/tb-test-draw.h"

static gboolean
is_incomplete_with_border (const TbDrawList *list, const TbTrace *trace)
{
  const TbScene *scene = &list->scene;

  return trace->n_levels == 0
         && (tb_wrap_reads_border (scene->wrap[0]) || tb_wrap_reads_border (scene->wrap[1]));
}

static gboolean
has_base_past_max (const TbDrawList *list, const TbTrace *trace)
{
  const TbScene *scene = &list->scene;

  return scene->base_level > scene->max_level
         && tb_min_filter_get_mipmap (scene->min_filter) == TB_MIPMAP_NONE;
}

static gboolean
is_cube_with_wrap (const TbDrawList *list, const TbTrace *trace)
{
  const TbScene *scene = &list->scene;

  for (int axis = 0; scene->layout == TB_LAYOUT_CUBE && !scene->cube_seamless && axis < 2; axis++)
    if (scene->wrap[axis] == TB_WRAP_REPEAT || tb_wrap_reads_border (scene->wrap[axis]))
      return TRUE;
  return FALSE;
}

static gboolean
is_biased_with_gradients (const TbDrawList *list, const TbTrace *trace)
{
  const TbScene *scene = &list->scene;

  return scene->lod_bias != 0
         && (scene->shader_wrap == TB_SHADER_WRAP_FRACT_GRAD || scene->uv_precision == TB_UV_HALF
             || (scene->msaa != TB_MSAA_OFF && scene->centroid));
}

static gboolean
is_on_mirrored_centre (const TbDrawList *list, const TbTrace *trace)
{
  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    for (int axis = 0; axis < 2; axis++)
      if (list->scene.wrap[axis] == TB_WRAP_MIRRORED_REPEAT && trace->filter == TB_FILTER_LINEAR
          && fabs (remainder (tap->at[axis] - 0.5, 1)) < 1e-4)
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
  { "incomplete-border", NULL, is_incomplete_with_border },
  { "base-past-max", NULL, has_base_past_max },
  { "cube-wrap", "llvmpipe", is_cube_with_wrap },
  { "gradient-bias", "softpipe", is_biased_with_gradients },
  { "mirrored-centers", "softpipe", is_on_mirrored_centre },
  { "shared-edge", "softpipe", is_on_diagonal },
  { "cube-lod", "softpipe", is_cube_with_lod },
  { "cube-face", "softpipe", is_beside_another_face },
  { NULL },
};

static const TbDriverInfo *
get_info (void)
{
  return tb_driver_get_info (tb_engine_get_driver (tb_test_get_engine (), NULL));
}

gboolean
tb_test_is_driver (const char *name)
{
  return strstr (get_info ()->renderer, name) != NULL;
}

const TbTestDefect *
tb_test_find_defect (const TbDrawList *list, int x, int y)
{
  TbTrace trace;

  tb_trace_init (&trace, list, x, y);
  for (const TbTestDefect *defect = tb_test_defects; trace.patch && defect->name; defect++)
    if ((defect->driver ? tb_test_is_driver (defect->driver) : strstr (get_info ()->version, "Mesa") != NULL)
        && defect->may_show (list, &trace))
      return defect;
  return NULL;
}
