#include "texture/tb-file-levels.h"

#include "image/tb-cube.h"

static gboolean
is_level (const TbImage *image, int level, const TbImage *top, const TbScene *scene)
{
  if (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP))
    return (gint64) image->width * top->height == (gint64) image->height * top->width
           && tb_cube_get_side (image) == tb_cube_get_side (top) >> level;
  return image->width == MAX (top->width >> level, 1) && image->height == MAX (top->height >> level, 1);
}

int
tb_file_levels_count (const TbMaterial *material, const TbScene *scene)
{
  int count = 1;

  while (count <= (int) material->levels->len
         && is_level (material->levels->pdata[count - 1], count, material->image, scene))
    count++;
  return count;
}

static TbImage *
new_level (TbImage *from, int width, int height, int face, const TbScene *scene, GError **error)
{
  TbScene whole = *scene;

  /* The cells of level 0 are not those of a smaller level, which is taken as one picture. */
  tb_scene_set_implying (&whole, "corners=auto", NULL);

  g_autoptr (TbMaterial) material = tb_material_new (from);
  g_autoptr (TbPreparedImage) prepared = tb_prepared_image_new (material, &whole);
  if (!tb_prepared_image_prepare (prepared, scene, error))
    return NULL;
  if (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP))
    return tb_cube_new_face (prepared->image, face, error);
  if (!tb_scene_has_trait (scene, TB_TRAIT_TILES))
    return tb_image_ref (prepared->image);

  /* A copy, because the uncut texture's levels are written to afterwards. */
  TbImage *level = tb_image_try_new (width, height, error);
  if (level)
    tb_image_fill_from (level, prepared->image, 0, 0);
  return level;
}

gboolean
tb_file_levels_fill (TbTexture *texture, int face, const TbPreparedImage *prepared, const TbScene *scene,
                     GError **error)
{
  const TbImage *top = texture->levels[0];
  int count = tb_file_levels_count (prepared->material, scene);

  for (int level = 1; level < MIN (count, texture->n_levels); level++)
    {
      TbImage *from = prepared->material->levels->pdata[level - 1];

      texture->levels[level] =
          new_level (from, MAX (top->width >> level, 1), MAX (top->height >> level, 1), face, scene, error);
      if (!texture->levels[level])
        return FALSE;
    }
  return TRUE;
}
