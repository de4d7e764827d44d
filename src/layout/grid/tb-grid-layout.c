/* The image repeated on quads laid edge to edge. Its ideal is one quad that repeats it. */
#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "layout/tb-layout-class.h"

static void
init (TbLayout *layout)
{
  for (int axis = 0; axis < 2; axis++)
    {
      layout->count[axis] = layout->scene->grid[axis];
      layout->extent[axis] = (double) layout->count[axis] * layout->image_size[axis];
    }
}

static gboolean
check (const TbLayout *layout, GError **error)
{
  if ((double) layout->count[0] * layout->count[1] <= TB_MAX_QUADS)
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("This grid has %d×%d quads and the limit is %d in all"),
               layout->count[0], layout->count[1], TB_MAX_QUADS);
  return FALSE;
}

static TbQuad
get_quad (const TbLayout *layout, int column, int row)
{
  const TbWrap *wrap = layout->scene->sampler.wrap;
  TbQuad quad = tb_layout_place_quad (layout, column, row);
  double s = wrap[0] == TB_WRAP_MIRRORED_REPEAT ? column : 0;
  double t = wrap[1] == TB_WRAP_MIRRORED_REPEAT ? layout->count[1] - 1 - row : 0;

  tb_quad_set_coordinates (&quad, s, t, s + 1, t + 1);
  return quad;
}

static void
make_ideal (TbScene *ideal, const TbScene *scene)
{
  for (int axis = 0; axis < 2; axis++)
    if (scene->sampler.wrap[axis] != TB_WRAP_MIRRORED_REPEAT)
      ideal->sampler.wrap[axis] = TB_WRAP_REPEAT;
}

static char *
dup_subject (const TbLayout *layout)
{
  return g_strdup_printf (_ ("Taken as a pattern, repeated on %d×%d quads."), layout->count[0],
                          layout->count[1]);
}

const TbLayoutClass tb_grid_layout = {
  .check = check,
  .init = init,
  .get_quad = get_quad,
  .make_ideal = make_ideal,
  .dup_subject = dup_subject,
  .when_clean = N_ ("No seams in this view: the quads match one quad that repeats the image."),
};
