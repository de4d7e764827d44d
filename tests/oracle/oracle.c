#include "oracle/oracle.h"

#include "oracle/oracle-color.h"
#include "oracle/oracle-habits.h"
#include "oracle/oracle-texture.h"

struct Oracle
{
  TbScene scene;
  OracleGeometry geometry;
  OracleTextures textures;
};

static const double no_shift[2] = { 0, 0 };

static void
drop_habits (TbScene *scene)
{
  g_assert_true (
      tb_scene_set_all (scene, "msaa=1 centroid=false shader-wrap=off uv-precision=full snap=off", NULL));
}

Oracle *
oracle_new (TbImage *image, const TbScene *scene)
{
  Oracle *oracle = g_new0 (Oracle, 1);
  g_autoptr (TbMaterial) material = tb_material_new (image);

  oracle->scene = *scene;
  if (scene->layout == TB_LAYOUT_CUBE)
    drop_habits (&oracle->scene);
  oracle_geometry_init (&oracle->geometry, &oracle->scene, material);
  oracle_textures_init (&oracle->textures, &oracle->geometry, material);
  return oracle;
}

Oracle *
oracle_new_ideal (TbImage *image, const TbScene *scene)
{
  g_autoptr (Oracle) cut = oracle_new (image, scene);
  TbScene ideal = *scene;

  if (!oracle_is_complete (oracle_textures_get (&cut->textures, (OraclePiece){ 0 }), scene))
    return g_steal_pointer (&cut);

  drop_habits (&ideal);
  for (int axis = 0; axis < 2; axis++)
    ideal.pan[axis] += oracle_snap_camera (&cut->geometry, axis);
  ideal.profile = TB_PROFILE_DESKTOP;
  ideal.sampler.cube_seamless = TRUE;
  ideal.tile_border = FALSE;
  ideal.recipe.mip_count_all = TRUE;
  if (scene->layout == TB_LAYOUT_ATLAS)
    ideal.recipe.mip_edges = TB_MIP_EDGES_CLAMP;
  for (int axis = 0; axis < 2; axis++)
    if (scene->layout == TB_LAYOUT_SPLIT || scene->layout == TB_LAYOUT_ATLAS)
      ideal.sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
    else if (scene->layout == TB_LAYOUT_QUAD ? scene->shader_wrap != TB_SHADER_WRAP_OFF
                                             : scene->sampler.wrap[axis] != TB_WRAP_MIRRORED_REPEAT)
      ideal.sampler.wrap[axis] = TB_WRAP_REPEAT;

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

/* The pieces that cover a sample, or a point `shift` from it. A point that is exactly on an edge belongs to
 * the quad on its right or, failing that, above it. */
static GArray *
find_pieces (const Oracle *oracle, int x, int y, int sample, const double shift[2])
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (OraclePiece));
  double at[2];

  oracle_get_sample (&oracle->scene, sample, at);
  oracle_geometry_find_all (&oracle->geometry, x + at[0] + shift[0] + 1e-7, y + at[1] + shift[1] - 1e-10,
                            pieces);
  return pieces;
}

/* Section 15.1: with centroid, a piece that misses some sample takes its coordinates at one that it covers.
 */
static void
find_position (const Oracle *oracle, int x, int y, OraclePiece piece, double at[2])
{
  int n_samples = oracle_count_samples (&oracle->scene);
  int n_covered = 0;

  for (int sample = n_samples - 1; oracle->scene.centroid && sample >= 0; sample--)
    {
      g_autoptr (GArray) pieces = find_pieces (oracle, x, y, sample, no_shift);

      for (guint i = 0; i < pieces->len; i++)
        if (oracle_piece_equal (piece, g_array_index (pieces, OraclePiece, i)))
          {
            oracle_get_sample (&oracle->scene, sample, at);
            n_covered++;
          }
    }
  if (n_covered == 0 || n_covered == n_samples)
    at[0] = at[1] = 0.5;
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

/* As the frame holds it, but not rounded. */
static OracleColor
draw_sample (Oracle *oracle, int x, int y, int sample, const OracleNudge *nudge)
{
  const TbScene *scene = &oracle->scene;
  OracleColor stored = oracle_color_from_rgba (tb_scene_get_background (scene, x, y));
  g_autoptr (GArray) pieces = find_pieces (oracle, x, y, sample, no_shift);

  for (guint i = 0; i < pieces->len; i++)
    {
      OraclePiece piece = g_array_index (pieces, OraclePiece, i);
      OracleVarying st[2];
      double at[2];

      for (int c = 0; c < 4; c++)
        stored.channel[c] = round (stored.channel[c] * 255 + nudge->stored) / 255;

      find_position (oracle, x, y, piece, at);
      oracle_run_shader (&oracle->geometry, piece, x + at[0], y + at[1], nudge, st);
      OracleColor color = oracle_sample (oracle_textures_get (&oracle->textures, piece), scene, st, nudge);

      color = blend (scene, color, oracle_color_transfer (stored, scene->recipe.format, oracle_srgb_decode),
                     nudge);
      for (int c = 0; c < 4; c++)
        color.channel[c] = fmin (color.channel[c], 1);
      stored = oracle_color_transfer (color, scene->recipe.format, oracle_srgb_encode);
    }
  return stored;
}

static OracleColor
draw_nudged (Oracle *oracle, int x, int y, const OracleNudge *nudge)
{
  TbFormat format = oracle->scene.recipe.format;
  int n_samples = oracle_count_samples (&oracle->scene);
  OracleColor sum = { 0 };

  if (n_samples == 1)
    return draw_sample (oracle, x, y, 0, nudge);

  for (int sample = 0; sample < n_samples; sample++)
    sum = oracle_color_add (
        sum, 1.0 / n_samples,
        oracle_color_transfer (draw_sample (oracle, x, y, sample, nudge), format, oracle_srgb_decode));
  return oracle_color_transfer (sum, format, oracle_srgb_encode);
}

OracleColor
oracle_draw (Oracle *oracle, int x, int y)
{
  return draw_nudged (oracle, x, y, &(OracleNudge){ 0 });
}

gboolean
oracle_is_covered (const Oracle *oracle, int x, int y)
{
  g_autoptr (GArray) pieces = find_pieces (oracle, x, y, 0, no_shift);

  return pieces->len > 0;
}

static gboolean
is_near_edge (const Oracle *oracle, int x, int y, int sample, const double shift[2])
{
  g_autoptr (GArray) own = find_pieces (oracle, x, y, sample, no_shift);
  g_autoptr (GArray) beside = find_pieces (oracle, x, y, sample, shift);
  const OracleGeometry *geometry = &oracle->geometry;
  double at[2];

  if (own->len != beside->len)
    return TRUE;
  for (guint i = 0; i < own->len; i++)
    if (!oracle_piece_equal (g_array_index (own, OraclePiece, i), g_array_index (beside, OraclePiece, i)))
      return TRUE;

  /* The whole layout may lie between the two points. */
  oracle_get_sample (&oracle->scene, sample, at);
  return !oracle_piece_equal (oracle_geometry_find (geometry, x + at[0], y + at[1]),
                              oracle_geometry_find (geometry, x + at[0] + shift[0], y + at[1] + shift[1]));
}

static gboolean
has_unstable_coverage (const Oracle *oracle, int x, int y)
{
  static const double shifts[4][2] = { { -0x1p-8, 0 }, { 0x1p-8, 0 }, { 0, -0x1p-8 }, { 0, 0x1p-8 } };
  const TbScene *scene = &oracle->scene;

  for (int sample = 0; sample < oracle_count_samples (scene); sample++)
    for (int i = 0; i < 4; i++)
      if (is_near_edge (oracle, x, y, sample, shifts[i]))
        return TRUE;

  /* These two take coordinates at points that the quad need not cover. */
  return (scene->msaa != TB_MSAA_OFF || scene->shader_wrap == TB_SHADER_WRAP_FRACT)
         && (oracle_geometry_is_sky (&oracle->geometry, x, y - 0.5)
             || oracle_geometry_is_sky (&oracle->geometry, x, y + 1.5))
         && !(oracle_geometry_is_sky (&oracle->geometry, x, y)
              && oracle_geometry_is_sky (&oracle->geometry, x, y + 1));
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
    { .stored = 0.03 },         { .stored = -0.03 },
  };
  OracleColor exact = oracle_draw (oracle, x, y);

  for (gsize i = 0; i < G_N_ELEMENTS (nudges); i++)
    {
      OracleColor nudged = draw_nudged (oracle, x, y, &nudges[i]);

      for (int c = 0; c < 4; c++)
        if (fabs (nudged.channel[c] - exact.channel[c]) * 255 > 0.5)
          return TRUE;
    }
  return has_unstable_coverage (oracle, x, y);
}

double
oracle_color_distance (OracleColor color, TbRgba rgba)
{
  double distance = 0;

  /* GCC 12 for AArch64 crashes on fmax() here. */
  for (int c = 0; c < 4; c++)
    distance = MAX (distance, fabs (color.channel[c] * 255 - tb_rgba_channel (rgba, c)));
  return distance;
}
