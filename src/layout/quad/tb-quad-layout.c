/* One quad, whose texture coordinates a person sets. */
#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"
#include "layout/tb-layout-class.h"

/* Any less, and fitting the quad to the frame would take an absurd zoom. */
#define MIN_UV_SPAN 1e-9

static gboolean
check_keys (const TbScene *scene, const TbImage *image, GError **error)
{
  if (MIN (fabs (scene->uv[2] - scene->uv[0]), fabs (scene->uv[3] - scene->uv[1])) >= MIN_UV_SPAN)
    return TRUE;

  g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                       _ ("uv gives the quad no area: its two corners must differ in both s and t"));
  return FALSE;
}

static void
init (TbLayout *layout)
{
  const double *uv = layout->scene->uv;

  for (int axis = 0; axis < 2; axis++)
    layout->extent[axis] = fabs (uv[axis + 2] - uv[axis]) * layout->image_size[axis];
}

static TbQuad
get_quad (const TbLayout *layout, int column, int row)
{
  const TbScene *scene = layout->scene;
  TbQuad quad = tb_layout_place_quad (layout, column, row);

  tb_quad_set_coordinates (&quad, scene->uv[0], scene->uv[1], scene->uv[2], scene->uv[3]);
  if (!scene->corners_auto)
    memcpy (quad.st, scene->corners, sizeof quad.st);
  return quad;
}

/* A shader that takes the fraction is there to repeat the texture. */
static void
make_ideal (TbScene *ideal, const TbScene *scene)
{
  if (scene->shader_wrap != TB_SHADER_WRAP_OFF)
    ideal->sampler.wrap[0] = ideal->sampler.wrap[1] = TB_WRAP_REPEAT;
}

static char *
dup_subject (const TbLayout *layout)
{
  return g_strdup (
      _ ("Taken as one picture; for a tile sheet give --cell, and for a repeating pattern --layout=grid."));
}

const TbLayoutClass tb_quad_layout = {
  .check_keys = check_keys,
  .init = init,
  .get_quad = get_quad,
  .make_ideal = make_ideal,
  .dup_subject = dup_subject,
  .when_clean = N_ ("One quad has no joins, so it has no seams; the split, grid and atlas layouts do."),
};
