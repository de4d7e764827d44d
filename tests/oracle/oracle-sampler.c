#include "oracle/oracle-sampler.h"

#include "oracle/oracle-color.h"
#include "oracle/oracle-texture.h"

/* Keeps a tie in exact arithmetic from being broken by the rounding of doubles. */
#define TIE 1e-11

static double
modulo (double i, double n)
{
  return i - n * floor (i / n);
}

static double
mirror (double i)
{
  return i >= 0 ? i : -1 - i;
}

/* Table 8.28. −1 and n are the border. */
static double
wrap_index (TbWrap wrap, TbFilter filter, double i, double n)
{
  switch (wrap)
    {
    case TB_WRAP_REPEAT:
      return modulo (i, n);
    case TB_WRAP_MIRRORED_REPEAT:
      return n - 1 - mirror (modulo (i, 2 * n) - n);
    case TB_WRAP_CLAMP_TO_EDGE:
      return CLAMP (i, 0, n - 1);
    case TB_WRAP_CLAMP_TO_BORDER:
      return CLAMP (i, -1, n);
    case TB_WRAP_CLAMP:
      return filter == TB_FILTER_NEAREST ? CLAMP (i, 0, n - 1) : CLAMP (i, -1, n);
    case TB_WRAP_MIRROR_CLAMP_TO_EDGE:
      return fmin (mirror (i), n - 1);
    }
  g_assert_not_reached ();
}

static TbWrap
get_wrap (const TbScene *scene, int axis)
{
  return oracle_has_ring (scene) ? TB_WRAP_CLAMP : scene->sampler.wrap[axis];
}

static OracleColor
fetch (const TbImage *level, const TbScene *scene, TbFilter filter, double unwrapped_i, double unwrapped_j)
{
  int i = (int) wrap_index (get_wrap (scene, 0), filter, unwrapped_i, level->width);
  int j = (int) wrap_index (get_wrap (scene, 1), filter, unwrapped_j, level->height);
  gboolean is_border =
      !oracle_has_ring (scene) && (i < 0 || i >= level->width || j < 0 || j >= level->height);
  OracleColor color =
      oracle_color_from_rgba (is_border ? scene->sampler.border_color : level->texels[j * level->stride + i]);

  for (int c = 0; c < 4; c++)
    {
      int steps = oracle_format_get_steps (scene->recipe.format, c);

      if (steps == 0)
        color.channel[c] = 1;
      else if (!is_border)
        color.channel[c] = round (color.channel[c] * steps) / steps;
    }

  /* The border colour is linear already. */
  return is_border ? color : oracle_color_transfer (color, scene->recipe.format, oracle_srgb_decode);
}

/* Section 8.14.2. */
static OracleColor
sample_level (const TbImage *level, const TbScene *scene, TbFilter filter, double s, double t)
{
  double u = (get_wrap (scene, 0) == TB_WRAP_CLAMP ? CLAMP (s, 0, 1) : s) * level->width;
  double v = (get_wrap (scene, 1) == TB_WRAP_CLAMP ? CLAMP (t, 0, 1) : t) * level->height;

  if (filter == TB_FILTER_NEAREST)
    return fetch (level, scene, filter, floor (u + TIE), floor (v + TIE));

  double i = floor (u - 0.5);
  double j = floor (v - 0.5);
  double alpha = u - 0.5 - i;
  double beta = v - 0.5 - j;
  OracleColor sum = { 0 };

  sum = oracle_color_add (sum, (1 - alpha) * (1 - beta), fetch (level, scene, filter, i, j));
  sum = oracle_color_add (sum, alpha * (1 - beta), fetch (level, scene, filter, i + 1, j));
  sum = oracle_color_add (sum, (1 - alpha) * beta, fetch (level, scene, filter, i, j + 1));
  return oracle_color_add (sum, alpha * beta, fetch (level, scene, filter, i + 1, j + 1));
}

static int
get_smallest_level (const TbTexture *texture)
{
  return (int) floor (log2 (MAX (texture->levels[0]->width, texture->levels[0]->height)));
}

/* Section 8.17, and section 3.8.2 of OpenGL ES 2.0. */
gboolean
oracle_is_complete (const TbTexture *texture, const TbScene *scene)
{
  const TbImage *top = texture->levels[0];
  gboolean uses_mipmaps =
      scene->sampler.min_filter != TB_MIN_NEAREST && scene->sampler.min_filter != TB_MIN_LINEAR;
  gboolean clamps =
      oracle_has_ring (scene)
      || (scene->sampler.wrap[0] == TB_WRAP_CLAMP_TO_EDGE && scene->sampler.wrap[1] == TB_WRAP_CLAMP_TO_EDGE);
  int q =
      uses_mipmaps ? MIN (get_smallest_level (texture), scene->sampler.max_level) : scene->sampler.base_level;

  if (scene->profile == TB_PROFILE_ES2 && __builtin_popcount (top->width * top->height) > 1
      && (uses_mipmaps || !clamps))
    return FALSE;
  return scene->sampler.base_level <= q && q <= get_smallest_level (texture)
         && (scene->recipe.mip_count_all || q < scene->recipe.mip_count);
}

/* Section 8.14.3: the two levels about `lambda`, blended, or the nearer alone. */
static OracleColor
sample_mipmaps (const TbTexture *texture, const TbScene *scene, TbFilter filter, gboolean blends,
                double lambda, double s, double t)
{
  int q = MIN (get_smallest_level (texture), scene->sampler.max_level);
  double level = fmin (scene->sampler.base_level + lambda, q);

  if (!blends || level == q)
    return sample_level (texture->levels[(int) ceil (level + 0.5 - TIE) - 1], scene, filter, s, t);

  int d = (int) floor (level);
  OracleColor sum = { 0 };

  sum = oracle_color_add (sum, d + 1 - level, sample_level (texture->levels[d], scene, filter, s, t));
  return oracle_color_add (sum, level - d, sample_level (texture->levels[d + 1], scene, filter, s, t));
}

static OracleColor
sample_once (const TbTexture *texture, const TbScene *scene, double lambda, double s, double t)
{
  const TbImage *base = texture->levels[scene->sampler.base_level];

  if (lambda <= TIE)
    return sample_level (base, scene, scene->sampler.mag_filter, s, t);

  switch (scene->sampler.min_filter)
    {
    case TB_MIN_NEAREST:
      return sample_level (base, scene, TB_FILTER_NEAREST, s, t);
    case TB_MIN_LINEAR:
      return sample_level (base, scene, TB_FILTER_LINEAR, s, t);
    case TB_MIN_NEAREST_MIPMAP_NEAREST:
      return sample_mipmaps (texture, scene, TB_FILTER_NEAREST, FALSE, lambda, s, t);
    case TB_MIN_LINEAR_MIPMAP_NEAREST:
      return sample_mipmaps (texture, scene, TB_FILTER_LINEAR, FALSE, lambda, s, t);
    case TB_MIN_NEAREST_MIPMAP_LINEAR:
      return sample_mipmaps (texture, scene, TB_FILTER_NEAREST, TRUE, lambda, s, t);
    case TB_MIN_LINEAR_MIPMAP_LINEAR:
      return sample_mipmaps (texture, scene, TB_FILTER_LINEAR, TRUE, lambda, s, t);
    }
  g_assert_not_reached ();
}

/* Section 8.14.1, with the method that EXT_texture_filter_anisotropic suggests. One sample is the plain case.
 */
OracleColor
oracle_sample (const TbTexture *texture, const TbScene *scene, const OracleVarying st[2],
               const OracleNudge *nudge)
{
  if (!oracle_is_complete (texture, scene))
    return (OracleColor){ { 0, 0, 0, 1 } };

  const TbImage *base = texture->levels[scene->sampler.base_level];
  double p_x = hypot (st[0].dx * base->width, st[1].dx * base->height);
  double p_y = hypot (st[0].dy * base->width, st[1].dy * base->height);
  double p_max = fmax (p_x, p_y);
  double ratio = p_max > 0 ? p_max / fmin (p_x, p_y) : 1;
  int n = (int) fmin (ceil (fmax (ratio + nudge->ratio - TIE, 1)), scene->sampler.anisotropy);
  double lambda = log2 (p_max / n) + scene->sampler.lod_bias + nudge->lambda;
  OracleColor sum = { 0 };

  lambda = CLAMP (lambda, scene->sampler.min_lod, scene->sampler.max_lod);
  for (int i = 1; i <= n; i++)
    {
      double offset = (double) i / (n + 1) - 0.5;

      /* The extension's y runs up the frame, but the offsets are symmetrical. */
      double s = st[0].value + offset * ((p_x > p_y ? st[0].dx : st[0].dy) + nudge->slant) + nudge->st[0];
      double t = st[1].value + offset * ((p_x > p_y ? st[1].dx : st[1].dy) + nudge->slant) + nudge->st[1];

      sum = oracle_color_add (sum, 1.0 / n, sample_once (texture, scene, lambda, s, t));
    }
  return sum;
}
