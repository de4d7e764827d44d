#include "layout/tb-draw-list.h"

#include "layout/split/tb-finest-level.h"
#include "layout/tb-layout-class.h"
#include "layout/tb-snap.h"

/* A coordinate that is `value` at the plane point `origin` and changes by `slope` per texel, times 1 / w. */
static TbLinear
map_coordinate (const TbCamera *camera, TbPoint origin, double value, TbPoint slope)
{
  double at_pan = value + slope.x * (camera->pan.x - origin.x) + slope.y * (camera->pan.y - origin.y);

  return (TbLinear){
    slope.x * camera->right.x + slope.y * camera->down.x + at_pan * camera->inverse_w.x,
    slope.x * camera->right.y + slope.y * camera->down.y + at_pan * camera->inverse_w.y,
    slope.x * camera->right.c + slope.y * camera->down.c + at_pan * camera->inverse_w.c,
  };
}

/* They share the patch's mapping, and a vertex that two have is projected to the very same place. */
static void
add_triangles (GArray *patches, const TbCamera *camera, const TbQuad *quad, TbPatch patch)
{
  for (int i = 0; i < quad->polygon->n_triangles; i++)
    {
      TbTriangle triangle = tb_quad_get_triangle (quad, i);
      TbPoint points[3];

      for (int j = 0; j < 3; j++)
        points[j] = tb_quad_rotate_point (quad, (TbPoint){ triangle.corners[j][0], triangle.corners[j][1] });
      patch.n_vertices = tb_camera_project (camera, points, 3, patch.vertices);
      if (patch.n_vertices >= 3)
        g_array_append_val (patches, patch);
    }
}

/* Adds the whole quad (`n` is 4) or one triangle (3), starting at corner `first`; or else the triangles of
 * its polygon. The corners `first` and the two after it set the mapping. */
static void
add_patch (GArray *patches, const TbCamera *camera, const TbQuad *quad, TbPatch patch, int first, int n)
{
  const TbPoint corners[4] = {
    { quad->low.x, quad->high.y }, quad->high, { quad->high.x, quad->low.y }, quad->low
  };
  TbPoint points[4];

  for (int i = 0; i < 4; i++)
    points[i] = corners[(first + i) % 4];
  for (int i = 0; quad->rotate != 0 && i < 4; i++)
    points[i] = tb_quad_rotate_point (quad, points[i]);

  patch.n_vertices = tb_camera_project (camera, points, n, patch.vertices);
  if (patch.n_vertices < 3)
    return;

  TbPoint start = quad->st[first];
  TbPoint beside = quad->st[first + 1];
  TbPoint opposite = quad->st[(first + 2) % 4];
  double across = corners[first + 1].x - corners[first].x;
  double down = corners[(first + 2) % 4].y - corners[first + 1].y;
  TbQuad turn = { .rotate = quad->rotate };

  patch.s = map_coordinate (camera, points[0], start.x,
                            tb_quad_rotate_point (&turn, (TbPoint){ (beside.x - start.x) / across,
                                                                    (opposite.x - beside.x) / down }));
  patch.t = map_coordinate (camera, points[0], start.y,
                            tb_quad_rotate_point (&turn, (TbPoint){ (beside.y - start.y) / across,
                                                                    (opposite.y - beside.y) / down }));
  patch.q = camera->inverse_w;
  if (quad->polygon)
    add_triangles (patches, camera, quad, patch);
  else
    g_array_append_val (patches, patch);
}

static void
add_projected (GArray *patches, const TbDrawList *list, int column, int row)
{
  TbPatch patch = { .column = column, .row = row };

  list->layout.class->project (&list->camera, &patch);
  if (patch.n_vertices >= 3)
    g_array_append_val (patches, patch);
}

static void
add_quad (GArray *patches, const TbDrawList *list, TbQuad quad, int column, int row)
{
  TbPatch patch = {
    .column = column,
    .row = row,
    .texture = tb_texture_set_get_first (list->textures, quad.material) + quad.texture,
    .fade = (float) (1 - quad.opacity),
    .tint = quad.tint,
    .material = quad.material,
  };
  gboolean is_affine = quad.st[0].x + quad.st[2].x == quad.st[1].x + quad.st[3].x
                       && quad.st[0].y + quad.st[2].y == quad.st[1].y + quad.st[3].y;

  if (quad.opacity == 0 || !tb_snap_quad (&list->camera, list->scene.snap, &quad))
    return;

  add_patch (patches, &list->camera, &quad, patch, 0, is_affine || quad.polygon ? 4 : 3);
  if (!is_affine && !quad.polygon)
    add_patch (patches, &list->camera, &quad, patch, 2, 3);
}

static TbDrawList *
new_list (TbTextureSet *textures, const TbScene *scene, TbQuad (*get_quad) (const TbLayout *, int, int),
          GCancellable *cancellable, GError **error)
{
  g_autoptr (TbDrawList) list = g_atomic_rc_box_new0 (TbDrawList);
  GArray *patches = g_array_new (FALSE, FALSE, sizeof (TbPatch));
  const TbAsset *asset = tb_texture_set_get_asset (textures);
  int n_materials = tb_layout_count_materials (scene, asset);
  gboolean is_flat = tb_scene_has_trait (scene, TB_TRAIT_FLAT);

  list->scene = *scene;
  if (!is_flat)
    tb_scene_drop_habits (&list->scene);
  list->textures = tb_texture_set_ref (textures);
  tb_layout_init (&list->layout, &list->scene, asset);
  if (n_materials > 1)
    list->scenes = g_new (TbScene, n_materials);
  for (int i = 0; list->scenes && i < n_materials; i++)
    list->scenes[i] = tb_asset_get_scene (asset, i, scene);
  tb_camera_init (&list->camera, &list->layout);
  tb_snap_camera (&list->camera, &list->layout);

  for (int row = 0; row < list->layout.count[1]; row++)
    for (int column = 0; column < list->layout.count[0]; column++)
      if (!is_flat)
        add_projected (patches, list, column, row);
      else
        add_quad (patches, list, get_quad (&list->layout, column, row), column, row);
  list->n_patches = (int) patches->len;
  list->patches = (TbPatch *) g_array_free (patches, FALSE);

  g_autofree guint8 *in_view = g_new0 (guint8, tb_texture_set_get_count (textures));
  gboolean is_streamed = tb_texture_set_is_streamed (textures);
  for (int i = 0; i < list->n_patches; i++)
    {
      TbPatch *patch = &list->patches[i];
      guint8 *wanted = &in_view[patch->texture];

      patch->first_level = is_streamed ? tb_finest_level_find (scene, patch) : 0;
      if (!*wanted || *wanted > TB_WANT_FROM (patch->first_level))
        *wanted = TB_WANT_FROM (patch->first_level);
    }

  return tb_texture_set_build (textures, in_view, cancellable, error) ? g_steal_pointer (&list) : NULL;
}

TbDrawList *
tb_draw_list_new (TbTextureSet *textures, const TbScene *scene, GCancellable *cancellable, GError **error)
{
  return new_list (textures, scene, tb_layout_get_quad, cancellable, error);
}

static TbDrawList *
new_ideal (TbDrawList *list, const TbScene *ideal, GCancellable *cancellable, GError **error)
{
  TbTextureSet *textures = tb_texture_set_get_ideal (list->textures);

  if (tb_draw_list_get_completeness (list) != TB_COMPLETE
      || (textures == list->textures && tb_scene_equal (ideal, &list->scene)))
    return tb_draw_list_ref (list);
  return new_list (textures, ideal, tb_layout_get_ideal_quad, cancellable, error);
}

TbDrawList *
tb_draw_list_new_ideal (TbDrawList *list, GCancellable *cancellable, GError **error)
{
  TbScene ideal = tb_scene_get_ideal (&list->scene);

  /* The view is the same, wherever snapping has put the camera. */
  ideal.pan[0] = list->camera.pan.x;
  ideal.pan[1] = list->camera.pan.y;
  return new_ideal (list, &ideal, cancellable, error);
}

TbDrawList *
tb_draw_list_new_uncut (TbDrawList *list, GCancellable *cancellable, GError **error)
{
  TbScene uncut = tb_scene_get_ideal (&list->scene);

  tb_scene_copy_habits (&uncut, &list->scene);
  return new_ideal (list, &uncut, cancellable, error);
}

TbCompleteness
tb_draw_list_check_material (const TbDrawList *list, int material)
{
  TbLayout layout = list->layout;

  if (material != 0)
    tb_layout_init_material (&layout, &list->scenes[material], layout.asset, material);
  return tb_texture_check (tb_layout_get_texture_size (&layout, 0), tb_layout_get_texture_size (&layout, 1),
                           tb_draw_list_get_scene (list, material));
}

int
tb_draw_list_find_incomplete (const TbDrawList *list)
{
  for (int i = 0; list->scenes && i < list->layout.asset->n_materials; i++)
    if (tb_draw_list_check_material (list, i) != TB_COMPLETE)
      return i;
  return 0;
}

TbCompleteness
tb_draw_list_get_completeness (const TbDrawList *list)
{
  return tb_draw_list_check_material (list, tb_draw_list_find_incomplete (list));
}

TbDrawList *
tb_draw_list_ref (TbDrawList *list)
{
  return g_atomic_rc_box_acquire (list);
}

static void
list_clear (gpointer data)
{
  TbDrawList *list = data;

  tb_texture_set_unref (list->textures);
  g_free (list->patches);
  g_free (list->scenes);
}

void
tb_draw_list_unref (TbDrawList *list)
{
  g_atomic_rc_box_release_full (list, list_clear);
}
