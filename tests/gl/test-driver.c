/* The driver against the reference, in views that leave a driver little freedom: no ties, no perspective, and
 * scales whose logarithm is exact. A difference here is state that was set wrongly. */
#include "analysis/compare/tb-difference.h"
#include "gl/tb-long-footprints.h"
#include "scene/tb-key.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

/* llvmpipe rounds to 8 bits after each of three blends, and its weights have 8 bits. */
#define TOLERANCE 3

#define MAGNIFIED "uv=-1.5,-1.5,2.5,2.5 size=128x96 zoom=2 pan=0.1,0.15"
#define MINIFIED "uv=-3.5,-3.5,4.5,4.5 size=40x36 zoom=0.25 pan=0.3,0.7 lod-bias=-0.75"

static const TbDriverInfo *
get_info (void)
{
  g_autoptr (GError) error = NULL;
  TbDriver *driver = tb_runtime_get_driver (tb_test_get_runtime (), &error);

  g_assert_no_error (error);
  return tb_driver_get_info (driver);
}

static void
check_image (TbImage *image, TbScene scene, int tolerance)
{
  g_autoptr (TbImage) gpu = tb_test_draw_gpu (image, &scene);
  g_autoptr (TbImage) reference = tb_test_draw_reference (image, &scene);
  g_autofree char *keys = tb_test_scene_describe (&scene);
  int error = tb_test_image_distance (gpu, reference);

  if (error > tolerance)
    {
      g_test_message ("The error is %d on a %dx%d image, with %s", error, image->width, image->height, keys);
      g_test_fail ();
    }
}

static void
check (TbScene scene, int tolerance)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (16, 12, TRUE, 6);

  check_image (image, scene, tolerance);
}

static const TbChoice *
get_choices (const char *key)
{
  return tb_key_find (key, NULL)->choices;
}

/* The environment chose a driver; were it ignored, three runs of this program would test one. */
static void
test_identity (void)
{
  const TbDriverInfo *info = get_info ();
  gboolean is_core = g_getenv ("MESA_GL_VERSION_OVERRIDE") != NULL;
  TbScene scene = tb_test_scene ("wrap-s=clamp wrap-t=mirror-clamp-to-edge");

  if (!g_getenv ("GALLIUM_DRIVER"))
    {
      g_test_skip ("No driver was asked for");
      return;
    }
  g_assert_nonnull (strstr (info->renderer, g_getenv ("GALLIUM_DRIVER")));
  g_assert_cmpint (tb_driver_info_get_emulation (info, &scene), ==,
                   is_core ? TB_EMULATED_CLAMP | TB_EMULATED_MIRROR_CLAMP : 0);
}

static void
test_wrap (gconstpointer wrap)
{
  g_autofree char *keys = g_strconcat ("blend=off border-color=#ff8020c0 wrap=", wrap, NULL);

  check (tb_test_scene ("%s " MAGNIFIED " mag-filter=nearest", keys), 0);
  check (tb_test_scene ("%s " MAGNIFIED " mag-filter=linear min-filter=nearest", keys), TOLERANCE);
  for (const TbChoice *filter = get_choices ("min-filter"); filter->name; filter++)
    check (tb_test_scene ("%s " MINIFIED " min-filter=%s", keys, filter->name), TOLERANCE);

  check (tb_test_scene ("%s " MAGNIFIED " wrap-s=repeat", keys), TOLERANCE);
  check (tb_test_scene ("%s " MAGNIFIED " wrap-t=clamp", keys), TOLERANCE);
}

static void
test_format (gconstpointer format)
{
  g_autofree char *keys = g_strconcat ("border-color=#ff8844cc background=#2060a0c0 format=", format, NULL);

  check (tb_test_scene ("%s " MAGNIFIED " blend=off wrap=repeat mag-filter=nearest", keys), 1);
  check (tb_test_scene ("%s " MINIFIED " blend=off wrap=clamp", keys), TOLERANCE);
  for (const TbChoice *blend = get_choices ("blend"); blend->name; blend++)
    check (tb_test_scene ("%s " MAGNIFIED " wrap=repeat mag-filter=nearest blend=%s", keys, blend->name), 2);
  check (tb_test_scene ("%s " MINIFIED " wrap=repeat background=checker", keys), TOLERANCE);
}

static void
test_levels (void)
{
  static const char *const cases[] = {
    "lod-bias=0.5", "lod-bias=-3",  "min-lod=2.5", "max-lod=0.25",
    "base-level=1", "base-level=2", "max-level=1", "base-level=2 max-level=1",
    "base-level=9", "lod-bias=16",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    check (tb_test_scene (MINIFIED " wrap=repeat tint-levels=true %s", cases[i]), TOLERANCE);
}

static void
test_geometry (void)
{
  static const char *const cases[] = {
    "layout=grid",
    "layout=grid grid=2x4 wrap=mirrored-repeat",
    "layout=split tile-size=5",
    "layout=split tile-size=8 overlap=3",
    "corners=0,0,1,0.2,1.2,1,-0.1,0.7 min-filter=linear",
    "rotate=90",
    "rotate=25 uv=-9,-9,9,9 wrap=repeat",
    "tilt=50 rotate=10 uv=-9,-9,9,9 wrap=repeat min-filter=linear",
    "size=1x1",
    "pan=1000,0",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    check (tb_test_scene ("size=90x70 zoom=3 pan=0.1,0.05 %s", cases[i]), TOLERANCE);
}

static void
test_level_making (void)
{
  static const char *const cases[] = {
    "mip-filter=point",
    "mip-filter=lanczos mip-edges=wrap",
    "mip-filter=kaiser",
    "mip-filter=driver",
    "mip-filter=driver format=srgb8-alpha8",
    "mip-filter=driver layout=split tile-size=8 mip-order=mip-first",
    "mip-filter=driver layout=split tile-size=8",
    "mip-space=linear",
    "mip-fade=0.7",
    "mip-coverage=true cutoff=0.7",
    "mip-count=2 max-level=1",
    "alpha=spread",
    "alpha=premultiply blend=premultiplied",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    check (tb_test_scene (MINIFIED " wrap=repeat %s", cases[i]), TOLERANCE);
}

/* Mesa halves with a linear filter, which on even sizes is a box. */
static void
test_driver_levels (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (32, 16, FALSE, 10);

  for (int i = 0; i < 2; i++)
    {
      TbScene box = tb_test_scene ("size=8x4 mip-space=%s", i ? "linear" : "encoded");
      TbScene driver = box;

      driver.recipe.mip_filter = TB_MIP_FILTER_DRIVER;
      g_autoptr (TbImage) expected = tb_test_draw_reference (image, &box);
      g_autoptr (TbImage) actual = tb_test_draw_reference (image, &driver);

      g_assert_cmpint (tb_test_image_distance (actual, expected), <=, TOLERANCE);
    }
}

static void
test_tile_border (void)
{
  static const char *const cases[] = {
    "zoom=3",
    "zoom=3 mag-filter=nearest",
    "zoom=0.4",
    "zoom=0.4 base-level=1",
    "zoom=0.2 max-level=1",
    "zoom=0.8 lod-bias=1.5",
    "zoom=3 min-lod=1.25",
    "zoom=0.4 format=srgb8-alpha8",
    "zoom=0.4 format=rgb565",
    "zoom=0.6 tile-size=5 overlap=1 mip-filter=lanczos",
  };
  TbScene scene =
      tb_test_scene ("layout=split tile-size=8 tile-border=true size=60x50 pan=0.1,0.05 wrap=repeat");

  g_assert_cmpint (tb_driver_info_get_emulation (get_info (), &scene), ==, TB_EMULATED_TILE_BORDER);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (const TbChoice *filter = get_choices ("min-filter"); filter->name; filter++)
      {
        TbScene changed = scene;

        g_assert_true (tb_scene_set_all (&changed, cases[i], NULL));
        g_assert_true (tb_scene_set (&changed, "min-filter", filter->name, NULL));
        check (changed, TOLERANCE);
      }
}

/* A driver chooses its own levels and corner texel on a cube, so the level is pinned and the views keep clear
 * of the corners. Between them they show the middle of every edge. */
static void
test_cube (gconstpointer keys)
{
  static const int views[][2] = { { 0, 44 }, { 0, -44 }, { 46, 1 } };
  g_autoptr (TbImage) image = tb_test_image_new_noise (64, 48, FALSE, 11);

  for (int i = 0; i < 12; i++)
    check_image (image,
                 tb_test_scene ("layout=cube size=41x40 fov=40 rotate=%d tilt=%d %s",
                                views[i % 3][0] + i / 3 * 90, views[i % 3][1], (const char *) keys),
                 TOLERANCE);
}

static void
test_cube_wrap (void)
{
  if (strstr (get_info ()->renderer, "llvmpipe"))
    g_test_skip ("llvmpipe clamps a cube’s faces to their edges, whatever the wrap mode");
  else
    test_cube ("cube-seamless=false wrap=repeat");
}

static void
test_sizes (void)
{
  static const int sizes[][2] = { { 1, 1 }, { 1, 9 }, { 9, 1 }, { 13, 5 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_noise (sizes[i][0], sizes[i][1], TRUE, 7);

      check_image (image, tb_test_scene (MAGNIFIED " wrap=repeat"), TOLERANCE);
      check_image (image, tb_test_scene (MINIFIED " wrap=repeat"), TOLERANCE);
    }
}

/* No method is required, so ask only that the setting arrives, and leaves again. */
static void
test_anisotropy (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (64, 64, FALSE, 8);
  TbScene plain = tb_test_scene ("size=32x32 zoom=1 tilt=75 uv=-9,-9,9,9 wrap=repeat");
  TbScene anisotropic = plain;

  if (get_info ()->max_anisotropy < 2)
    {
      g_test_skip ("The driver has no anisotropic filter");
      return;
    }

  anisotropic.sampler.anisotropy = 8;
  g_autoptr (TbImage) before = tb_test_draw_gpu (image, &plain);
  g_autoptr (TbImage) sharper = tb_test_draw_gpu (image, &anisotropic);
  g_autoptr (TbImage) after = tb_test_draw_gpu (image, &plain);

  g_assert_cmpint (tb_test_image_distance (before, sharper), >, 10);
  g_assert_cmpint (tb_test_image_distance (before, after), ==, 0);
}

static void
test_too_large (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (get_info ()->max_texture_size + 1, 1, FALSE, 9);
  TbScene scene = tb_test_scene ("size=8x8 zoom=2");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (GError) error = NULL;

  g_assert_null (tb_runtime_draw_gpu (tb_test_get_runtime (), list, NULL, &error));
  g_assert_nonnull (error);
  g_assert_nonnull (strstr (error->message, "split"));
  check_image (image, tb_test_scene ("size=8x8 zoom=2 layout=split"), TOLERANCE);
}

static void
add_for_each_choice (const char *key, GTestDataFunc test)
{
  for (const TbChoice *choice = get_choices (key); choice->name; choice++)
    {
      g_autofree char *path = g_strdup_printf ("/driver/%s/%s", key, choice->name);
      g_test_add_data_func (path, choice->name, test);
    }
}

/* The driver's own filter would take minutes on some Mesa versions. The emulation is the reference's method.
 */
static void
test_anisotropic_horizon (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (256, 256, FALSE, 1);
  TbScene scene =
      tb_test_scene ("size=160x120 anisotropy=16 tilt=80 rotate=40 zoom=1 wrap=repeat uv=-500,-500,500,500");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);

  if (!tb_long_footprints_would_stall (get_info (), list))
    {
      g_test_skip ("This driver draws it itself");
      return;
    }

  g_autoptr (TbImage) gpu = tb_test_draw_gpu (image, &scene);
  g_autoptr (TbImage) reference = tb_test_draw_reference (image, &scene);
  g_autoptr (TbDifference) difference = tb_difference_new (gpu, reference, NULL);
  g_assert_cmpint (tb_difference_count_above (difference, 16), <, scene.size[0] * scene.size[1] / 20);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/driver/identity", test_identity);
  add_for_each_choice ("wrap", test_wrap);
  add_for_each_choice ("format", test_format);
  g_test_add_func ("/driver/levels", test_levels);
  g_test_add_func ("/driver/geometry", test_geometry);
  g_test_add_func ("/driver/level-making", test_level_making);
  g_test_add_func ("/driver/driver-levels", test_driver_levels);
  g_test_add_func ("/driver/tile-border", test_tile_border);
  g_test_add_data_func ("/driver/cube/seamless", "wrap=repeat", test_cube);
  g_test_add_data_func ("/driver/cube/seamless-level", "min-lod=1 max-lod=1", test_cube);
  g_test_add_data_func ("/driver/cube/clamped", "cube-seamless=false", test_cube);
  g_test_add_func ("/driver/cube/repeated", test_cube_wrap);
  g_test_add_func ("/driver/sizes", test_sizes);
  g_test_add_func ("/driver/anisotropy", test_anisotropy);
  g_test_add_func ("/driver/too-large", test_too_large);
  g_test_add_func ("/driver/anisotropic-horizon", test_anisotropic_horizon);
  return tb_test_run ();
}
