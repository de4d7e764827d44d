#include "oracle/oracle.h"

#include "oracle/oracle-color.h"
#include "oracle/oracle-sampler.h"
#include "oracle/oracle-texture.h"

struct Oracle
{
  TbScene scene;
  OracleGeometry geometry;
  OracleTextures textures;
};

Oracle *
oracle_new (TbImage *image, const TbScene *scene)
{
  Oracle *oracle = g_new0 (Oracle, 1);

  oracle->scene = *scene;
  oracle_geometry_init (&oracle->geometry, &oracle->scene, image);
  oracle_textures_init (&oracle->textures, &oracle->geometry, image);
  return oracle;
}

Oracle *
oracle_new_ideal (TbImage *image, const TbScene *scene)
{
  g_autoptr (Oracle) cut = oracle_new (image, scene);
  TbScene ideal = *scene;

  if (scene->layout == TB_LAYOUT_QUAD
      || !oracle_is_complete (oracle_textures_get (&cut->textures, (OraclePiece){ 0 }), scene))
    return g_steal_pointer (&cut);

  ideal.profile = TB_PROFILE_DESKTOP;
  ideal.cube_seamless = TRUE;
  ideal.tile_border = FALSE;
  ideal.mip_count_all = TRUE;
  for (int axis = 0; axis < 2; axis++)
    if (scene->layout == TB_LAYOUT_SPLIT)
      ideal.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
    else if (scene->wrap[axis] != TB_WRAP_MIRRORED_REPEAT)
      ideal.wrap[axis] = TB_WRAP_REPEAT;

  Oracle *oracle = oracle_new (image, &ideal);
  oracle->geometry.is_uncut = TRUE;
  return oracle;
}

void
oracle_free (Oracle *oracle)
{
  oracle_textures_clear (&oracle->textures);
  g_free (oracle);
}

/* A centre that is exactly on an edge belongs to the quad on its right or, failing that, above it. */
static OraclePiece
find_piece (const Oracle *oracle, int x, int y)
{
  return oracle_geometry_find (&oracle->geometry, x + 0.5 + 1e-7, y + 0.5 - 1e-10);
}

static OracleColor
blend (const TbScene *scene, OracleColor color, OracleColor background, const OracleNudge *nudge)
{
  double alpha = color.channel[3];

  switch (scene->blend)
    {
    case TB_BLEND_STRAIGHT:
      for (int c = 0; c < 3; c++)
        color.channel[c] *= alpha;
      return oracle_color_add (color, 1 - alpha, background);
    case TB_BLEND_PREMULTIPLIED:
      return oracle_color_add (color, 1 - alpha, background);
    case TB_BLEND_CUTOUT:
      color.channel[3] = 1;
      return alpha + nudge->alpha >= scene->cutoff - 1e-12 ? color : background;
    case TB_BLEND_OFF:
      return color;
    }
  g_assert_not_reached ();
}

static OracleColor
draw_nudged (Oracle *oracle, int x, int y, const OracleNudge *nudge)
{
  const TbScene *scene = &oracle->scene;
  OracleColor background = oracle_color_from_rgba (tb_scene_get_background (scene, x, y));
  OraclePiece piece = find_piece (oracle, x, y);
  OracleVarying st[2];

  if (!piece.exists)
    return background;

  oracle_geometry_map (&oracle->geometry, piece, x + 0.5, y + 0.5, st);
  OracleColor color = oracle_sample (oracle_textures_get (&oracle->textures, piece), scene, st, nudge);

  color = blend (scene, color, oracle_color_transfer (background, scene->format, oracle_srgb_decode), nudge);
  for (int c = 0; c < 4; c++)
    color.channel[c] = fmin (color.channel[c], 1);
  return oracle_color_transfer (color, scene->format, oracle_srgb_encode);
}

OracleColor
oracle_draw (Oracle *oracle, int x, int y)
{
  return draw_nudged (oracle, x, y, &(OracleNudge){ 0 });
}

gboolean
oracle_is_covered (const Oracle *oracle, int x, int y)
{
  return find_piece (oracle, x, y).exists;
}

static gboolean
is_near_edge (const Oracle *oracle, int x, int y)
{
  static const double steps[4][2] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
  OraclePiece piece = find_piece (oracle, x, y);

  for (int i = 0; i < 4; i++)
    if (!oracle_piece_equal (piece, oracle_geometry_find (&oracle->geometry, x + 0.5 + steps[i][0] / 256,
                                                          y + 0.5 + steps[i][1] / 256)))
      return TRUE;
  return FALSE;
}

gboolean
oracle_is_unstable (Oracle *oracle, int x, int y)
{
  /* Some tens of roundings in single precision. */
  static const OracleNudge nudges[] = {
    { .st = { 4e-6, 4e-6 } },   { .st = { 4e-6, -4e-6 } }, { .st = { -4e-6, 4e-6 } },
    { .st = { -4e-6, -4e-6 } }, { .slant = 4e-6 },         { .slant = -4e-6 },
    { .lambda = 1e-4 },         { .lambda = -1e-4 },       { .ratio = 1e-4 },
    { .ratio = -1e-4 },         { .alpha = 1e-4 },         { .alpha = -1e-4 },
  };
  OracleColor exact = oracle_draw (oracle, x, y);

  for (gsize i = 0; i < G_N_ELEMENTS (nudges); i++)
    {
      OracleColor nudged = draw_nudged (oracle, x, y, &nudges[i]);

      for (int c = 0; c < 4; c++)
        if (fabs (nudged.channel[c] - exact.channel[c]) * 255 > 0.5)
          return TRUE;
    }
  return is_near_edge (oracle, x, y);
}

double
oracle_color_distance (OracleColor color, TbRgba rgba)
{
  double distance = 0;

  for (int c = 0; c < 4; c++)
    distance = fmax (distance, fabs (color.channel[c] * 255 - tb_rgba_channel (rgba, c)));
  return distance;
}
