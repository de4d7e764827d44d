#include "oracle/oracle.h"

#include "oracle/oracle-color.h"
#include "oracle/oracle-sampler.h"

struct Oracle
{
  TbImage *image;
  TbScene scene;
  OracleGeometry geometry;
  GHashTable *textures; /* by tile, each made when it is first needed */
};

Oracle *
oracle_new (TbImage *image, const TbScene *scene)
{
  Oracle *oracle = g_new0 (Oracle, 1);

  oracle->image = tb_image_ref (image);
  oracle->scene = *scene;
  oracle->textures = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) tb_texture_free);
  oracle_geometry_init (&oracle->geometry, &oracle->scene, image);
  return oracle;
}

void
oracle_free (Oracle *oracle)
{
  g_hash_table_unref (oracle->textures);
  tb_image_unref (oracle->image);
  g_free (oracle);
}

/* Past the image, a tile repeats its edge texels. */
static TbImage *
cut_tile (const Oracle *oracle, OraclePiece piece)
{
  const TbImage *image = oracle->image;
  int size = oracle->scene.tile_size;
  int left = piece.index[0] * (size - oracle->scene.overlap);
  int top = piece.index[1] * (size - oracle->scene.overlap);
  TbImage *tile = tb_image_new (size, size);

  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++)
      tb_image_get_row (tile, y)[x] =
          tb_image_get_row (image, MIN (top + y, image->height - 1))[MIN (left + x, image->width - 1)];
  return tile;
}

static const TbTexture *
get_texture (Oracle *oracle, OraclePiece piece)
{
  gboolean is_tile = oracle->scene.layout == TB_LAYOUT_SPLIT;
  int number = is_tile ? piece.index[1] * oracle->geometry.count[0] + piece.index[0] : 0;
  TbTexture *texture = g_hash_table_lookup (oracle->textures, GINT_TO_POINTER (number));

  if (!texture)
    {
      g_autoptr (TbImage) image = is_tile ? cut_tile (oracle, piece) : tb_image_ref (oracle->image);

      texture = tb_texture_new (image, &oracle->scene, NULL);
      g_assert_nonnull (texture);
      g_hash_table_insert (oracle->textures, GINT_TO_POINTER (number), texture);
    }
  return texture;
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
  OracleColor color = oracle_sample (get_texture (oracle, piece), scene, st, nudge);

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
