/* The driver is given only the levels that a frame can read, in objects that other tiles have used. Its
 * picture must be the one that it draws from whole chains. */
#define EGL_NO_X11
#include <epoxy/egl.h>
#include <math.h>

#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

/* Under a filter with no mipmap, each tile in view gets its whole chain, and keeps it for the next frame. */
static void
check_against_whole (TbImage *image, const TbScene *scene)
{
  TbScene unfiltered = *scene;
  g_autoptr (TbImage) lean = tb_test_draw_gpu (image, scene);

  unfiltered.sampler.min_filter = TB_MIN_NEAREST;
  tb_image_unref (tb_test_draw_gpu (image, &unfiltered));

  g_autoptr (TbImage) whole = tb_test_draw_gpu (image, scene);
  if (tb_test_image_distance (lean, whole) > 0)
    {
      g_autofree char *keys = tb_test_scene_describe (scene);

      g_test_fail_printf ("The pictures of a %dx%d image differ, with %s", image->width, image->height, keys);
    }
}

/* Each draws many views, because a new state costs llvmpipe a new shader. A new image is a new set, with
 * nothing uploaded. */
static void
test_random (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (41);

  for (int i = 0; i < tb_test_count_cases (24); i++)
    {
      g_autoptr (TbImage) sample = tb_test_image_new_noise (150, 110, TRUE, i);
      TbScene scene = tb_test_scene_random (rand, sample);

      scene.layout = TB_LAYOUT_SPLIT;
      scene.tile_size = g_rand_int_range (rand, 16, 100);
      scene.tile_border = scene.zoom_fit = FALSE;
      scene.sampler.min_filter = i % 2 ? TB_MIN_LINEAR_MIPMAP_LINEAR : scene.sampler.min_filter;
      for (int view = 0; view < 16; view++)
        {
          g_autoptr (TbImage) image = tb_test_image_new_noise (150, 110, TRUE, g_rand_int (rand));

          scene.zoom = exp2 (g_rand_double_range (rand, -6, 0));
          scene.rotate = view % 4 ? g_rand_double_range (rand, -180, 180) : 45 * view / 4.0;
          scene.tilt = view % 2 ? g_rand_double_range (rand, -89, 89) : 0;
          scene.size[0] = g_rand_int_range (rand, 1, 32);
          scene.size[1] = g_rand_int_range (rand, 1, 32);

          /* llvmpipe 22.3 may never finish an anisotropic pixel at the horizon. */
          if (scene.sampler.anisotropy > 1)
            scene.tilt = CLAMP (scene.tilt, -45, 45);
          check_against_whole (image, &scene);
        }
    }
}

/* These 49 tiles take 274 MB, and their odd size rules out short chains, so some have no object of their own.
 */
static void
test_taking_turns (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (1408, 1408, FALSE, 1);
  TbScene scene = tb_test_scene ("layout=split tile-size=1025 overlap=961 size=150x130 rotate=10");

  check_against_whole (image, &scene);

  /* Nor do most of these, in the first frame of their size. */
  scene = tb_test_scene ("layout=split tile-size=250 overlap=160 size=100x90 tilt=40 format=rgb565");
  check_against_whole (image, &scene);
}

/* Far tiles of so large a set get short chains, which grow as the camera comes closer. */
static void
test_short_chains (void)
{
  static const char *const views[] = { "zoom=0.02",
                                       "zoom=0.05 tilt=60",
                                       "zoom=0.09 max-level=4",
                                       "zoom=0.05 min-lod=5.5",
                                       "zoom=0.03 max-lod=3.5",
                                       "zoom=0.05 min-filter=nearest-mipmap-nearest",
                                       "zoom=0.7" };
  g_autoptr (TbImage) image = tb_test_image_new_noise (1200, 1200, FALSE, 1);
  TbImage *lean[G_N_ELEMENTS (views)];
  TbScene scenes[G_N_ELEMENTS (views)];

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      scenes[i] =
          tb_test_scene ("layout=split overlap=220 size=40x30 rotate=10 tint-levels=true %s", views[i]);
      lean[i] = tb_test_draw_gpu (image, &scenes[i]);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      /* No λ here is so low, and yet any limit rules out a short chain. */
      scenes[i].sampler.min_lod = MAX (scenes[i].sampler.min_lod, 0.01);

      g_autoptr (TbImage) whole = tb_test_draw_gpu (image, &scenes[i]);
      g_assert_cmpint (tb_test_image_distance (lean[i], whole), <=, 1);
      tb_image_unref (lean[i]);
    }
}

static void
test_lost_context (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (64, 64, FALSE, 2);
  TbScene scene = tb_test_scene ("layout=split tile-size=16 size=20x20");
  g_autoptr (TbImage) before = tb_test_draw_gpu (image, &scene);
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (GError) error = NULL;
  EGLDisplay display = eglGetCurrentDisplay ();

  eglDestroyContext (display, eglGetCurrentContext ());
  eglMakeCurrent (display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  g_assert_null (tb_runtime_draw_gpu (tb_test_get_runtime (), list, NULL, &error));
  g_assert_nonnull (strstr (error->message, "context was lost"));

  g_autoptr (TbImage) after = tb_test_draw_gpu (image, &scene);
  g_assert_cmpint (tb_test_image_distance (before, after), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/uploads/random", test_random);
  g_test_add_func ("/uploads/taking-turns", test_taking_turns);
  g_test_add_func ("/uploads/short-chains", test_short_chains);
  g_test_add_func ("/uploads/lost-context", test_lost_context);
  return tb_test_run ();
}
