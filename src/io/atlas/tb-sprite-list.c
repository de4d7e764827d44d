#include "io/atlas/tb-sprite-list.h"

#include <math.h>

#define N_FLIPS 8

/* In texels. A scaled sheet's vertices and UVs are rounded apart. */
#define MAX_MISMATCH 1.001

void
tb_sprite_mesh_clear (TbSpriteMesh *mesh)
{
  g_clear_pointer (&mesh->vertices, g_array_unref);
  g_clear_pointer (&mesh->uvs, g_array_unref);
  g_clear_pointer (&mesh->indices, g_array_unref);
}

TbSpriteList *
tb_sprite_list_new (TbAtlasFile *atlas_file, TbTree *tree)
{
  TbSpriteList *list = g_new (TbSpriteList, 1);

  *list = (TbSpriteList){ atlas_file, g_ptr_array_new_with_free_func ((GDestroyNotify) tb_tree_free),
                          g_array_new (FALSE, FALSE, sizeof (TbSpriteNode)) };
  if (tree)
    g_ptr_array_add (list->trees, tree);
  return list;
}

void
tb_sprite_list_free (TbSpriteList *list)
{
  g_ptr_array_unref (list->trees);
  g_array_unref (list->nodes);
  g_free (list);
}

static gboolean
is_in_range (const GArray *numbers, double min, double max)
{
  for (guint i = 0; i < numbers->len; i++)
    if (!(g_array_index (numbers, double, i) >= min && g_array_index (numbers, double, i) <= max))
      return FALSE;
  return TRUE;
}

static gboolean
check_mesh (TbSpriteList *list, const TbSpriteMesh *mesh, GError **error)
{
  guint n_vertices = mesh->uvs->len / 2;

  if (n_vertices < 3 || mesh->uvs->len % 2 || mesh->vertices->len != mesh->uvs->len || mesh->indices->len == 0
      || mesh->indices->len % 3)
    return tb_atlas_file_fail (
        error,
        _ ("Its polygon needs “triangles” of three indices each, and as many “vertices” as “verticesUV”"));
  if ((list->n_triangles += mesh->indices->len / 3) > TB_MAX_TRIANGLES)
    return tb_atlas_file_fail (error, _ ("The polygons have more than %d triangles, which is the limit"),
                               TB_MAX_TRIANGLES);
  if (!is_in_range (mesh->indices, 0, n_vertices - 1))
    return tb_atlas_file_fail (error, _ ("A triangle names a vertex that its polygon lacks"));
  if (!is_in_range (mesh->uvs, 0, TB_IMAGE_MAX_SIDE)
      || !is_in_range (mesh->vertices, -TB_IMAGE_MAX_SIDE, TB_IMAGE_MAX_SIDE))
    return tb_atlas_file_fail (error, _ ("A vertex of its polygon lies outside the image"));
  return TRUE;
}

static TbRectangle
enclose (TbRectangle frame, const GArray *uvs)
{
  int low[2] = { frame.x, frame.y };
  int high[2] = { frame.x + frame.width, frame.y + frame.height };

  for (guint i = 0; i < uvs->len; i++)
    {
      low[i % 2] = MIN (low[i % 2], (int) floor (g_array_index (uvs, double, i)));
      high[i % 2] = MAX (high[i % 2], (int) ceil (g_array_index (uvs, double, i)));
    }
  return (TbRectangle){ low[0], low[1], high[0] - low[0], high[1] - low[1] };
}

/* The largest distance between a vertex and where the sprite's flips put its UV, once the first ones agree.
 * Sets the sprite's place in its box. */
static double
fit_vertices (TbSprite *sprite, const TbSpriteMesh *mesh)
{
  const TbRectangle *frame = &sprite->frame;
  double origin[2] = { 0 };
  double mismatch = 0;

  for (guint i = 0; i < mesh->uvs->len; i += 2)
    {
      const double *uv = &g_array_index (mesh->uvs, double, i);
      const double *vertex = &g_array_index (mesh->vertices, double, i);
      double point[2] = { uv[0] - frame->x, uv[1] - frame->y };

      tb_flips_apply (sprite->flips, frame->width, frame->height, point);
      for (int axis = 0; axis < 2; axis++)
        {
          if (i == 0)
            origin[axis] = vertex[axis] - point[axis];
          mismatch = MAX (mismatch, fabs (vertex[axis] - point[axis] - origin[axis]));
        }
    }
  sprite->box.x = (int) lround (origin[0]);
  sprite->box.y = (int) lround (origin[1]);
  return mismatch;
}

/* An engine that draws the triangles ignores "rotated", so the vertices have the last word. */
static gboolean
orient (TbSprite *sprite, const TbSpriteMesh *mesh, GError **error)
{
  TbSprite trial = *sprite;
  double least = fit_vertices (sprite, mesh);

  for (int flips = 0; flips < N_FLIPS && least > 0; flips++)
    {
      trial.flips = flips;

      double mismatch = fit_vertices (&trial, mesh);
      if (mismatch < least)
        {
          least = mismatch;
          *sprite = trial;
        }
    }
  return least <= MAX_MISMATCH
         || tb_atlas_file_fail (error, _ ("Its “vertices” stretch or bend its “verticesUV”"));
}

static TbPolygon *
new_polygon (TbRectangle frame, const TbSpriteMesh *mesh)
{
  TbPolygon *polygon = tb_polygon_new ((int) mesh->indices->len / 3);

  for (guint i = 0; i < mesh->indices->len; i++)
    {
      const double *uv =
          &g_array_index (mesh->uvs, double, (gsize) g_array_index (mesh->indices, double, i) * 2);

      polygon->triangles[i / 3].corners[i % 3][0] = uv[0] - frame.x;
      polygon->triangles[i / 3].corners[i % 3][1] = uv[1] - frame.y;
    }
  return polygon;
}

static gboolean
add_polygon (TbSpriteList *list, TbPage *page, TbSprite sprite, const TbSpriteMesh *mesh, GError **error)
{
  if (!check_mesh (list, mesh, error))
    return FALSE;

  sprite.frame = enclose (sprite.frame, mesh->uvs);

  g_autofree TbPolygon *polygon = new_polygon (sprite.frame, mesh);
  double area = tb_polygon_get_area (polygon);
  if (area == 0)
    return TRUE;
  if (area > 2.0 * sprite.frame.width * sprite.frame.height)
    return tb_atlas_file_fail (error, _ ("Its triangles cover its frame more than twice over"));
  if (!orient (&sprite, mesh, error) || !tb_atlas_file_add_sprite (list->atlas_file, page, &sprite, error))
    return FALSE;

  tb_regions_take_polygon (page->regions, g_steal_pointer (&polygon));
  return TRUE;
}

gboolean
tb_sprite_list_add (TbSpriteList *list, TbPage *page, TbNode node, const TbSprite *sprite,
                    const TbSpriteMesh *mesh, GError **error)
{
  TbSpriteNode added = { node, page->index, (int) page->regions->frames->len };

  if (!*error && sprite->frame.width > 0 && sprite->frame.height > 0)
    {
      if (mesh && mesh->uvs)
        add_polygon (list, page, *sprite, mesh, error);
      else
        tb_atlas_file_add_sprite (list->atlas_file, page, sprite, error);
    }
  if ((int) page->regions->frames->len > added.frame)
    g_array_append_val (list->nodes, added);

  g_prefix_error (error, _ ("In the frame “%s”: "), sprite->name);
  return !*error;
}

int
tb_sprite_node_get_shift (const TbSpriteNode *node, const TbRewrite *rewrite, int axis)
{
  TbRectangle from = tb_atlas_get_cell (&rewrite->atlases[node->page], node->frame);
  TbRectangle to = tb_atlas_get_packed_cell (&rewrite->atlases[node->page], node->frame);

  return axis ? to.y - from.y : to.x - from.x;
}

void
tb_sprite_node_move (const TbSpriteNode *node, TbNode place, const TbRewrite *rewrite)
{
  for (int axis = 0; axis < 2; axis++)
    {
      const char *name = axis ? "y" : "x";

      tb_node_set_int (place, name,
                       tb_node_get_hint (place, name) + tb_sprite_node_get_shift (node, rewrite, axis));
    }
}

gboolean
tb_atlas_file_check_room (const TbAtlasFile *atlas_file, GError **error)
{
  return atlas_file->pages->len < TB_MAX_MATERIALS
         || tb_atlas_file_fail (error, _ ("It has more than %d images, which is the limit"),
                                TB_MAX_MATERIALS);
}

char *
tb_atlas_file_dup_stem (const char *path)
{
  char *stem = g_path_get_basename (path);

  if (strrchr (stem, '.'))
    *strrchr (stem, '.') = '\0';
  return stem;
}

TbPage *
tb_atlas_file_add_named_page (TbAtlasFile *atlas_file, const char *path, const char *reference)
{
  g_autofree char *stem = tb_atlas_file_dup_stem (path);
  g_autofree char *own = g_strconcat (stem, g_str_has_suffix (stem, ".png") ? "" : ".png", NULL);

  return tb_atlas_file_add_page (atlas_file,
                                 tb_atlas_file_dup_target (path, reference && *reference ? reference : own));
}

void
tb_page_end_frames (TbPage *page)
{
  /* Regions without frames would be a grid. No face shows this one. */
  if (page->regions->frames->len == 0)
    {
      tb_regions_add_frame (page->regions, (TbRectangle){ 0, 0, 1, 1 }, "");
      page->regions->stays_whole = page->is_empty = TRUE;
    }
}

gboolean
tb_atlas_file_end_pages (TbAtlasFile *atlas_file, GError **error)
{
  if (atlas_file->faces->len == 0)
    return tb_atlas_file_fail (error, _ ("It has no frames"));

  for (guint i = 0; i < atlas_file->pages->len; i++)
    tb_page_end_frames (atlas_file->pages->pdata[i]);
  return TRUE;
}

void
tb_page_claim_alpha (TbPage *page, gboolean is_premultiplied)
{
  page->alpha = is_premultiplied ? TB_CLAIM_PACKED_PREMULTIPLIED : TB_CLAIM_STRAIGHT;
  g_string_append (page->settings, is_premultiplied ? " blend=premultiplied" : " blend=straight");
}

void
tb_page_claim_format (TbPage *page, const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (g_str_equal (lower, "rgb565") || g_str_equal (lower, "rgba4444"))
    g_string_append_printf (page->settings, " format=%s", lower);
}
