#include "layout/cube/tb-cube-ring.h"

#include "image/tb-light.h"

/* Texel (i, j), which may lie past one edge. */
static TbRgba
fetch (TbTexture *const faces[TB_CUBE_FACES], int face, int level, int i, int j)
{
  int side = faces[face]->levels[level]->width;
  double s = (i + 0.5) / side;
  double t = (j + 0.5) / side;
  const TbImage *image = faces[tb_cube_fold (face, &s, &t)]->levels[level];

  return image->texels[(gssize) (t * side) * image->stride + (int) (s * side)];
}

static TbImage *
new_ringed_level (TbTexture *const faces[TB_CUBE_FACES], int face, int level, TbFormat format, GError **error)
{
  const TbSrgb *srgb = format == TB_FORMAT_SRGB8_ALPHA8 ? tb_srgb_get () : NULL;
  int side = faces[face]->levels[level]->width;
  g_autoptr (TbImage) outer = tb_image_try_new (side + 2, side + 2, error);

  if (!outer)
    return NULL;

  gssize stride = outer->stride;
  TbRgba *origin = outer->texels + stride + 1;

  tb_image_paste (outer, faces[face]->levels[level], 1, 1);
  for (int edge = -1; edge <= side; edge += side + 1)
    for (int along = 0; along < side; along++)
      {
        origin[along * stride + edge] = fetch (faces, face, level, edge, along);
        origin[edge * stride + along] = fetch (faces, face, level, along, edge);
      }

  for (int j = -1; j <= side; j += side + 1)
    for (int i = -1; i <= side; i += side + 1)
      {
        int inner_i = CLAMP (i, 0, side - 1);
        int inner_j = CLAMP (j, 0, side - 1);
        TbLight sum = tb_light_unpack (origin[inner_j * stride + inner_i], srgb)
                      + tb_light_unpack (origin[inner_j * stride + i], srgb)
                      + tb_light_unpack (origin[j * stride + inner_i], srgb);
        TbRgba mean = tb_light_pack (sum / 3, srgb);

        origin[j * stride + i] = 0;
        for (int c = 0; c < 4; c++)
          origin[j * stride + i] |= (TbRgba) tb_format_round (format, c, tb_rgba_channel (mean, c)) << 8 * c;
      }
  return tb_image_new_part (outer, 1, 1, side, side, error);
}

TbTexture *
tb_cube_new_ringed (TbTexture *const faces[TB_CUBE_FACES], int face, TbFormat format, GError **error)
{
  g_autoptr (TbTexture) texture = g_new (TbTexture, 1);

  *texture = (TbTexture){ faces[face]->n_levels, .is_opaque = faces[face]->is_opaque, .has_ring = TRUE };
  for (int level = 0; level < texture->n_levels; level++)
    if (!(texture->levels[level] = new_ringed_level (faces, face, level, format, error)))
      return NULL;
  for (int level = 0; level < texture->n_levels && faces[face]->blocks[level]; level++)
    texture->blocks[level] = g_bytes_ref (faces[face]->blocks[level]);
  return g_steal_pointer (&texture);
}
