#include "layout/split/tb-finest-level.h"

#include <math.h>

#include "texture/tb-texture.h"

/* As much as snapping to 1/16 pixel, the coarsest that OpenGL allows, can lengthen an edge across plus down.
 */
#define SNAP_PIXELS 0.25

/* For a rough logarithm, and for differences that stand in for derivatives. */
#define MARGIN_LEVELS 0.25

/* Everywhere in the patch's triangle that ends at vertex `last`, one of the four derivatives is at least
 * this, in texels per pixel, and so is ρ (OpenGL 4.6, section 8.14.1). It goes by the vertices, as the driver
 * does, so it also holds for a sliver that snapping has bent. */
static double
find_least_rho (const TbPatch *patch, int last, int side)
{
  const TbPoint corners[3] = { patch->vertices[0], patch->vertices[last - 1], patch->vertices[last] };
  double least_q = INFINITY;
  double most_q = 0;
  double longest = 0;
  double pixels[3]; /* of each edge, across plus down */
  double texels[3]; /* in u or in v, whichever is more */
  double rho = 0;

  for (int i = 0; i < 3; i++)
    {
      TbPoint a = corners[i];
      TbPoint b = corners[(i + 1) % 3];
      double qa = tb_linear_at (patch->q, a);
      double qb = tb_linear_at (patch->q, b);
      double s = fabs (tb_linear_at (patch->s, a) / qa - tb_linear_at (patch->s, b) / qb);
      double t = fabs (tb_linear_at (patch->t, a) / qa - tb_linear_at (patch->t, b) / qb);

      least_q = MIN (least_q, qa);
      most_q = MAX (most_q, qa);
      texels[i] = MAX (s, t) * side;
      pixels[i] = fabs (a.x - b.x) + fabs (a.y - b.y) + SNAP_PIXELS;
      longest = MAX (longest, pixels[i]);
    }

  /* With derivatives J at a point P, a point A lies J·(A − P)·q(P)/q(A) from it in the texture. The other
   * pixels of a 2×2 block may be outside the triangle. */
  double ratio = (most_q + 2 * (fabs (patch->q.x) + fabs (patch->q.y))) / least_q;
  for (int i = 0; least_q > 0 && i < 3; i++)
    rho = MAX (rho, texels[i] / (pixels[i] * ratio + (longest + 2) * (ratio - 1)));
  return rho;
}

int
tb_finest_level_find (const TbScene *scene, const TbPatch *patch)
{
  int side = scene->tile_size;
  double rho = INFINITY;

  /* An anisotropic filter is the driver's own, and a jump of fract() can shorten a difference to nothing. */
  if (scene->sampler.anisotropy > 1 || scene->shader_wrap != TB_SHADER_WRAP_OFF
      || scene->sampler.base_level > 0)
    return 0;

  for (int last = 2; last < patch->n_vertices; last++)
    rho = fmin (rho, find_least_rho (patch, last, side));

  double lambda =
      fmin (log2 (rho) + fmin (scene->sampler.lod_bias, 0), scene->sampler.max_lod) - MARGIN_LEVELS;
  return (int) fmax (fmin (lambda, tb_texture_find_last_level (side, side, scene)), 0);
}
