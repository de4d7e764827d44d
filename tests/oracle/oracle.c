#include "oracle/oracle.h"

#include "oracle/oracle-atlas.h"
#include "oracle/oracle-color.h"
#include "oracle/oracle-habits.h"
#include "oracle/oracle-texture.h"
#include "scene/tb-key.h"

/* One material, as the scene draws it. */
typedef struct
{
  TbScene scene;
  OracleGeometry geometry;
  OracleTextures textures;
} Part;

/* What is of the frame, and the faces' places, are the same in every part. */
struct Oracle
{
  TbAsset *asset;
  int n_parts;
  Part parts[];
};

static const double no_shift[2] = { 0, 0 };

static void
drop_habits (TbScene *scene)
{
  g_assert_true (
      tb_scene_set_all (scene, "msaa=1 centroid=false shader-wrap=off uv-precision=full snap=off", NULL));
}

/* A key that is left, and still has the first material's value, follows each material's own file. */
static TbScene
get_own_scene (const TbAsset *asset, int index, const TbScene *scene)
{
  const TbScene *settings = (const TbScene *) asset->settings->data;
  TbScene own = *scene;

  own.left = 0;
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && scene->left & tb_key_get_bit (key)
        && tb_key_equal (key, &own, &settings[0]))
      tb_key_copy (key, &own, &settings[index]);

  /* Among several materials, alpha=spread passes over those that are premultiplied and blended so. */
  if (asset->n_materials > 1 && own.recipe.alpha == TB_ALPHA_SPREAD && own.blend == TB_BLEND_PREMULTIPLIED
      && asset->materials[index]->image->is_premultiplied)
    own.recipe.alpha = TB_ALPHA_KEEP;
  if (scene->layout == TB_LAYOUT_CUBE)
    drop_habits (&own);
  return own;
}

static void
make_ideal (TbScene *scene, const OracleGeometry *cut)
{
  for (int axis = 0; axis < 2; axis++)
    {
      scene->pan[axis] += oracle_snap_camera (cut, axis);
      if (scene->layout == TB_LAYOUT_SPLIT || scene->layout == TB_LAYOUT_ATLAS)
        scene->sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
      else if (scene->layout == TB_LAYOUT_QUAD ? scene->shader_wrap != TB_SHADER_WRAP_OFF
                                               : scene->sampler.wrap[axis] != TB_WRAP_MIRRORED_REPEAT)
        scene->sampler.wrap[axis] = TB_WRAP_REPEAT;
    }
  drop_habits (scene);
  scene->profile = TB_PROFILE_DESKTOP;
  scene->sampler.cube_seamless = TRUE;
  scene->tile_border = FALSE;
  scene->recipe.mip_count_all = TRUE;
  if (scene->layout == TB_LAYOUT_ATLAS)
    scene->recipe.mip_edges = TB_MIP_EDGES_CLAMP;
}

/* With `cut`, the ideal of that. */
static Oracle *
new_oracle (TbAsset *asset, const TbScene *scene, const Oracle *cut)
{
  int n_parts = scene->layout == TB_LAYOUT_ATLAS ? asset->n_materials : 1;
  Oracle *oracle = g_malloc0 (sizeof (Oracle) + n_parts * sizeof (Part));

  oracle->asset = tb_asset_ref (asset);
  oracle->n_parts = n_parts;
  for (int i = 0; i < n_parts; i++)
    {
      Part *part = &oracle->parts[i];

      part->scene = get_own_scene (asset, i, scene);
      if (cut)
        make_ideal (&part->scene, &cut->parts[0].geometry);
      oracle_geometry_init (&part->geometry, &part->scene, asset, i);
      part->geometry.is_uncut = cut != NULL;
      oracle_textures_init (&part->textures, &part->geometry, asset->materials[i]);
    }
  return oracle;
}

Oracle *
oracle_new (TbAsset *asset, const TbScene *scene)
{
  return new_oracle (asset, scene, NULL);
}

Oracle *
oracle_new_ideal (TbAsset *asset, const TbScene *scene)
{
  g_autoptr (Oracle) cut = oracle_new (asset, scene);

  for (Part *part = cut->parts; part < cut->parts + cut->n_parts; part++)
    if (!oracle_is_complete (oracle_textures_get (&part->textures, (OraclePiece){ 0 }), &part->scene))
      return g_steal_pointer (&cut);
  return new_oracle (asset, scene, cut);
}

void
oracle_free (Oracle *oracle)
{
  for (int i = 0; i < oracle->n_parts; i++)
    oracle_textures_clear (&oracle->parts[i].textures);
  tb_asset_unref (oracle->asset);
  g_free (oracle);
}

/* A quad of any other layout is a plain face of the first material. */
static TbFace
get_face (const Oracle *oracle, OraclePiece piece)
{
  const GArray *faces = oracle->parts->geometry.faces;

  return faces ? g_array_index (faces, TbFace, piece.index[0]) : (TbFace){ .opacity = 1 };
}

/* The pieces that cover a sample, or a point `shift` from it. A point that is exactly on an edge belongs to
 * the quad on its right or, failing that, above it. */
static GArray *
find_pieces (const Oracle *oracle, int x, int y, int sample, const double shift[2])
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (OraclePiece));
  double at[2];

  oracle_get_sample (&oracle->parts->scene, sample, at);
  oracle_geometry_find_all (&oracle->parts->geometry, x + at[0] + shift[0] + 1e-7,
                            y + at[1] + shift[1] - 1e-10, pieces);

  /* A face whose cell the grid lacks is not drawn. */
  for (guint i = pieces->len; oracle->parts->geometry.faces && i-- > 0;)
    {
      OraclePiece piece = g_array_index (pieces, OraclePiece, i);

      if (oracle_atlas_find_cell (&oracle->parts[get_face (oracle, piece).material].geometry, piece) < 0)
        g_array_remove_index (pieces, i);
    }
  return pieces;
}

/* Section 15.1: with centroid, a piece that misses some sample takes its coordinates at one that it covers.
 */
static void
find_position (const Oracle *oracle, int x, int y, OraclePiece piece, double at[2])
{
  int n_samples = oracle_count_samples (&oracle->parts->scene);
  int n_covered = 0;

  for (int sample = n_samples - 1; oracle->parts->scene.centroid && sample >= 0; sample--)
    {
      g_autoptr (GArray) pieces = find_pieces (oracle, x, y, sample, no_shift);

      for (guint i = 0; i < pieces->len; i++)
        if (oracle_piece_equal (piece, g_array_index (pieces, OraclePiece, i)))
          {
            oracle_get_sample (&oracle->parts->scene, sample, at);
            n_covered++;
          }
    }
  if (n_covered == 0 || n_covered == n_samples)
    at[0] = at[1] = 0.5;
}

/* A layer's opacity and tint count only where the colour is blended. */
static OracleColor
modulate (const TbScene *scene, OracleColor color, const TbFace *face)
{
  if (scene->blend == TB_BLEND_CUTOUT || scene->blend == TB_BLEND_OFF)
    return color;

  for (int c = 0; c < 3 && face->tint; c++)
    color.channel[c] *= oracle_color_from_rgba (face->tint).channel[c];
  for (int c = scene->blend == TB_BLEND_PREMULTIPLIED ? 0 : 3; c < 4; c++)
    color.channel[c] *= face->opacity;
  return color;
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
  const TbScene *scene = &oracle->parts->scene;
  OracleColor stored = oracle_color_from_rgba (tb_scene_get_background (scene, x, y));
  g_autoptr (GArray) pieces = find_pieces (oracle, x, y, sample, no_shift);

  for (guint i = 0; i < pieces->len; i++)
    {
      OraclePiece piece = g_array_index (pieces, OraclePiece, i);
      TbFace face = get_face (oracle, piece);
      Part *part = &oracle->parts[face.material];
      OracleVarying st[2];
      double at[2];

      for (int c = 0; c < 4; c++)
        stored.channel[c] = round (stored.channel[c] * 255 + nudge->stored) / 255;

      find_position (oracle, x, y, piece, at);
      oracle_run_shader (&part->geometry, piece, x + at[0], y + at[1], nudge, st);
      OracleColor color =
          oracle_sample (oracle_textures_get (&part->textures, piece), &part->scene, st, nudge);

      color = blend (&part->scene, modulate (&part->scene, color, &face),
                     oracle_color_transfer (stored, scene->recipe.format, oracle_srgb_decode), nudge);
      for (int c = 0; c < 4; c++)
        color.channel[c] = fmin (color.channel[c], 1);
      stored = oracle_color_transfer (color, scene->recipe.format, oracle_srgb_encode);
    }
  return stored;
}

static OracleColor
draw_nudged (Oracle *oracle, int x, int y, const OracleNudge *nudge)
{
  TbFormat format = oracle->parts->scene.recipe.format;
  int n_samples = oracle_count_samples (&oracle->parts->scene);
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
  const OracleGeometry *geometry = &oracle->parts->geometry;
  double at[2];

  if (own->len != beside->len)
    return TRUE;
  for (guint i = 0; i < own->len; i++)
    if (!oracle_piece_equal (g_array_index (own, OraclePiece, i), g_array_index (beside, OraclePiece, i)))
      return TRUE;

  /* The whole layout may lie between the two points. */
  oracle_get_sample (&oracle->parts->scene, sample, at);
  return !oracle_piece_equal (oracle_geometry_find (geometry, x + at[0], y + at[1]),
                              oracle_geometry_find (geometry, x + at[0] + shift[0], y + at[1] + shift[1]));
}

static gboolean
has_unstable_coverage (const Oracle *oracle, int x, int y)
{
  static const double shifts[4][2] = { { -0x1p-8, 0 }, { 0x1p-8, 0 }, { 0, -0x1p-8 }, { 0, 0x1p-8 } };
  const TbScene *scene = &oracle->parts->scene;

  for (int sample = 0; sample < oracle_count_samples (scene); sample++)
    for (int i = 0; i < 4; i++)
      if (is_near_edge (oracle, x, y, sample, shifts[i]))
        return TRUE;

  /* These two take coordinates at points that the quad need not cover. */
  return (scene->msaa != TB_MSAA_OFF || scene->shader_wrap == TB_SHADER_WRAP_FRACT)
         && (oracle_geometry_is_sky (&oracle->parts->geometry, x, y - 0.5)
             || oracle_geometry_is_sky (&oracle->parts->geometry, x, y + 1.5))
         && !(oracle_geometry_is_sky (&oracle->parts->geometry, x, y)
              && oracle_geometry_is_sky (&oracle->parts->geometry, x, y + 1));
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

      /* A layer beneath is rounded sample by sample. */
      double most = nudges[i].stored != 0 ? 0.5 / oracle_count_samples (&oracle->parts->scene) : 0.5;

      for (int c = 0; c < 4; c++)
        if (fabs (nudged.channel[c] - exact.channel[c]) * 255 > most)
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
