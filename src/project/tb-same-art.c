#include "project/tb-same-art.h"

#include "asset/tb-cutout.h"
#include "layout/tb-layout.h"

static gboolean
have_same_texels (const TbImage *const images[2], const TbRectangle areas[2], const TbImage *mask)
{
  if (areas[0].width != areas[1].width || areas[0].height != areas[1].height)
    return FALSE;

  for (int y = 0; y < areas[0].height; y++)
    {
      const TbRgba *first = tb_image_get_row (images[0], areas[0].y + y) + areas[0].x;
      const TbRgba *second = tb_image_get_row (images[1], areas[1].y + y) + areas[1].x;

      for (int x = 0; x < areas[0].width; x++)
        if (first[x] != second[x] && tb_rgba_channel (first[x] | second[x], 3) > 0
            && (!mask || tb_image_get_row (mask, y)[x] >= TB_MASK_OWN))
          return FALSE;
    }
  return TRUE;
}

static gboolean
have_same_cell (const TbLayout layouts[2], const TbFace faces[2])
{
  const TbImage *images[2];
  TbRectangle areas[2];
  g_autoptr (TbImage) mask = NULL;

  for (int i = 0; i < 2; i++)
    {
      TbAtlas atlas = tb_layout_get_atlas (&layouts[i], faces[i].material);

      images[i] = layouts[i].asset->materials[faces[i].material]->image;
      areas[i] = tb_atlas_get_cell (&atlas, faces[i].region);
      if (i == 0 && tb_regions_get_polygon (atlas.frames, faces[i].region))
        mask = tb_cutout_new_mask (atlas.frames, faces[i].region, NULL);
    }
  return have_same_texels (images, areas, mask);
}

/* An atlas's frames have no places of their own, and are set out by where they lie in the image. */
static gboolean
are_alike (const TbLayout *layout, const TbFace *a, const TbFace *b)
{
  gboolean has_place = !tb_layout_get_atlas (layout, a->material).frames;

  return a->material == b->material && a->region == b->region && a->flips == b->flips && a->width == b->width
         && a->height == b->height && a->opacity == b->opacity && a->rotate == b->rotate && a->tint == b->tint
         && (!has_place || (a->x == b->x && a->y == b->y));
}

gboolean
tb_documents_have_same_art (const TbDocument *original, const TbDocument *copy)
{
  const TbImage *images[2] = { original->source->image, copy->source->image };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  TbLayout layouts[2];

  if (!original->source->material->regions && images[0]->width == images[1]->width
      && images[0]->height == images[1]->height)
    {
      TbRectangle whole = { 0, 0, images[0]->width, images[0]->height };

      if (have_same_texels (images, (TbRectangle[]){ whole, whole }, NULL))
        return TRUE;
    }

  tb_layout_init (&layouts[0], &original->scene, original->source->asset);
  tb_layout_init (&layouts[1], &copy->scene, copy->source->asset);
  if (!tb_scene_has_trait (&original->scene, TB_TRAIT_CELLS)
      || !tb_scene_has_trait (&copy->scene, TB_TRAIT_CELLS)
      || memcmp (layouts[0].count, layouts[1].count, sizeof layouts[0].count) != 0)
    return FALSE;

  for (int i = 0; i < layouts[0].count[0] * layouts[0].count[1]; i++)
    {
      TbFace faces[2] = { tb_layout_get_face (&layouts[0], i), tb_layout_get_face (&layouts[1], i) };
      guint key = (guint) faces[0].region * TB_MAX_MATERIALS + (guint) faces[0].material;

      if (!are_alike (&layouts[0], &faces[0], &faces[1])
          || (faces[0].region != TB_NO_CELL && g_hash_table_add (seen, GUINT_TO_POINTER (key))
              && !have_same_cell (layouts, faces)))
        return FALSE;
    }
  return TRUE;
}
