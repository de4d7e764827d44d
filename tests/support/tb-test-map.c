#include "support/tb-test-map.h"

#include "layout/tb-layout.h"
#include "scene/tb-key.h"

#define MAP_SIDE 48

static gboolean
is_one_in (GRand *rand, int n)
{
  return g_rand_int_range (rand, 0, n) == 0;
}

/* Returns how many regions there are. */
static int
cut_regions (TbRegions *regions, const TbImage *image, GRand *rand)
{
  int size[2] = { image->width, image->height };
  TbGrid *grid = &regions->grid;

  if (g_rand_boolean (rand))
    {
      grid->margin = g_rand_int_range (rand, 0, 2);
      grid->spacing = g_rand_int_range (rand, 0, 3);
      for (int axis = 0; axis < 2; axis++)
        grid->cell[axis] = g_rand_int_range (rand, 2, size[axis] / 2 + 1);
      return tb_grid_count (grid, 0, size[0]) * tb_grid_count (grid, 1, size[1]);
    }

  regions->keeps_frames = TRUE;
  regions->stays_whole = is_one_in (rand, 4);
  if (regions->stays_whole)
    return tb_regions_add_frame (regions, (TbRectangle){ 0, 0, size[0], size[1] }, "whole") + 1;

  for (int x = 0, width = 0; x < size[0]; x += width)
    {
      int y = g_rand_int_range (rand, 0, size[1] / 2);

      width = g_rand_int_range (rand, 1, size[0] - x + 1);
      tb_regions_add_frame (
          regions, (TbRectangle){ x, y, width, g_rand_int_range (rand, 1, size[1] - y + 1) }, "frame");
    }
  return (int) regions->frames->len;
}

/* The keys of a sampler and a recipe. The limits on λ stay, as two files' could contradict each other. */
static TbScene
pick_settings (TbImage *image, GRand *rand)
{
  TbScene random = tb_test_scene_random (rand, image);
  TbScene settings = tb_test_scene ("layout=atlas");

  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->group >= TB_GROUP_WRAP && key->group <= TB_GROUP_TEXTURE && !g_str_has_suffix (key->name, "-lod")
        && g_rand_boolean (rand))
      tb_key_copy (key, &settings, &random);
  return settings;
}

static int
add_material (TbAsset *asset, GRand *rand)
{
  int width = is_one_in (rand, 3) ? 16 : g_rand_int_range (rand, 4, 40);
  int height = is_one_in (rand, 3) ? 32 : g_rand_int_range (rand, 4, 40);
  gboolean has_alpha = !is_one_in (rand, 3);
  g_autoptr (TbImage) image = tb_test_image_new_noise (width, height, has_alpha, g_rand_int (rand));
  g_autoptr (TbMaterial) material = tb_material_new (image);
  TbScene settings = pick_settings (image, rand);

  material->name = g_strdup_printf ("page %d", asset->n_materials);
  material->regions = tb_regions_new ();

  int n_regions = cut_regions (material->regions, image, rand);
  tb_asset_add_material (asset, material, &settings);
  return n_regions;
}

/* Its faces lie edge to edge as tiles do, or anywhere as objects do. */
static void
add_layer (TbAsset *asset, const int *n_regions, GRand *rand)
{
  gboolean has_objects = is_one_in (rand, 3);
  int count = g_rand_int_range (rand, 2, 5);
  double side = (double) MAP_SIDE / count;
  TbFace face = { .width = side, .height = side };

  face.opacity = g_rand_boolean (rand) ? 1 : g_rand_int_range (rand, 0, 8) / 8.0;
  face.tint = g_rand_boolean (rand) ? 0 : g_rand_int (rand) | TB_RGBA (0, 0, 0, 255);
  for (int row = 0; row < count; row++)
    for (int column = 0; column < count; column++)
      {
        face.material = g_rand_int_range (rand, 0, asset->n_materials);
        face.region = g_rand_int_range (rand, 0, n_regions[face.material] + 1);
        face.flips = g_rand_int_range (rand, 0, 8);
        face.x = has_objects ? g_rand_double_range (rand, 0, MAP_SIDE) : column * side;
        face.y = has_objects ? g_rand_double_range (rand, 0, MAP_SIDE) : row * side;
        if (has_objects)
          {
            face.width = g_rand_double_range (rand, 2, 30);
            face.height = g_rand_double_range (rand, 2, 30);
            face.rotate = g_rand_boolean (rand) ? 90 * g_rand_int_range (rand, -1, 3)
                                                : g_rand_double_range (rand, -180, 180);
          }
        g_array_append_val (asset->faces, face);
      }
}

TbImage *
tb_test_map_new_random (GRand *rand)
{
  g_autoptr (TbAsset) asset = tb_asset_new ();
  int n_regions[4] = { 0 };

  for (int i = 0, count = g_rand_int_range (rand, 1, G_N_ELEMENTS (n_regions) + 1); i < count; i++)
    n_regions[i] = add_material (asset, rand);
  for (int layer = g_rand_int_range (rand, 1, 4); layer > 0; layer--)
    add_layer (asset, n_regions, rand);
  asset->extent[0] = asset->extent[1] = MAP_SIDE;
  return tb_image_ref (tb_test_lend_asset (asset));
}

void
tb_test_map_show (TbScene *scene, TbImage *image, GRand *rand)
{
  const TbAsset *asset = tb_test_get_asset (image);

  g_assert_true (tb_scene_set_all (scene, "layout=atlas cell=auto margin=0 spacing=0", NULL));
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && asset->varying & tb_key_get_bit (key) && !is_one_in (rand, 4))
      {
        tb_key_copy (key, scene, &g_array_index (asset->settings, TbScene, 0));
        scene->left |= tb_key_get_bit (key);
      }
}

static int
compare_sources (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(TbSource *const *) a)->location, (*(TbSource *const *) b)->location);
}

GPtrArray *
tb_test_map_load_corpus (void)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_source_unref);
  GQueue pending = G_QUEUE_INIT;

  g_queue_push_tail (&pending, g_test_build_filename (G_TEST_DIST, "../../shared/corpus", NULL));
  while (!g_queue_is_empty (&pending))
    {
      g_autofree char *path = g_queue_pop_head (&pending);
      g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
      g_autoptr (TbSource) source =
          !dir && tb_atlas_file_get_suffix (path) ? tb_source_load (path, NULL, NULL, NULL, NULL) : NULL;

      for (const char *name; dir && (name = g_dir_read_name (dir));)
        g_queue_push_tail (&pending, g_build_filename (path, name, NULL));
      if (source && source->asset->faces->len > 0)
        g_ptr_array_add (sources, g_steal_pointer (&source));
    }

  g_ptr_array_sort (sources, compare_sources);
  if (sources->len == 0)
    g_test_skip ("There is no corpus");
  return sources;
}

TbScene
tb_test_map_visit (const TbSource *source, GRand *rand)
{
  const TbAsset *asset = source->asset;
  const TbFace *face =
      &g_array_index (asset->faces, TbFace, g_rand_int_range (rand, 0, (int) asset->faces->len));
  TbScene scene = tb_source_get_default_scene (source, TRUE);

  g_assert_true (tb_scene_set_all (&scene, "size=28x20 zoom=1", NULL));
  scene.zoom = g_rand_double_range (rand, 0.2, 1.5);
  scene.pan[0] = face->x + face->width / 2 - asset->extent[0] / 2;
  scene.pan[1] = face->y + face->height / 2 - asset->extent[1] / 2;
  scene.rotate = g_rand_boolean (rand) ? 0 : g_rand_double_range (rand, -180, 180);
  scene.tilt = g_rand_boolean (rand) ? 0 : g_rand_double_range (rand, 0, 60);
  scene.snap = g_rand_boolean (rand) ? TB_SNAP_OFF : g_rand_int_range (rand, 0, TB_SNAP_FLOOR_CEIL + 1);
  scene.gutter = is_one_in (rand, 4);

  /* The oracle packs rectangles only. */
  for (int i = 0; i < asset->n_materials; i++)
    if (tb_regions_get_polygon (asset->materials[i]->regions, 0))
      scene.gutter = 0;
  g_assert_true (tb_scene_validate (&scene, asset, NULL));
  return scene;
}
