/* Frames with gutters: none touches another, and a page keeps its size where it can. */
#include "asset/tb-packing.h"
#include "support/tb-test-scene.h"

static TbPacking *
pack (const TbRectangle *frames, guint count, int width, int height, int gutter)
{
  g_autoptr (GArray) array = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *frames), frames, count);
  TbPacking *packing =
      tb_packing_new (array, NULL, (int[]){ width, height }, &(TbPageRules){ gutter, TB_IMAGE_MAX_SIDE });
  g_autofree guint *owners = g_new0 (guint, (gsize) packing->size[0] * packing->size[1]);

  for (guint i = 0; i < count; i++)
    {
      TbRectangle at = packing->frames[i];

      g_assert_true (at.width == frames[i].width && at.height == frames[i].height);
      g_assert_true (at.x >= gutter && at.x + at.width + gutter <= packing->size[0]);
      g_assert_true (at.y >= gutter && at.y + at.height + gutter <= packing->size[1]);
      for (int y = at.y - gutter; y < at.y + at.height + gutter; y++)
        for (int x = at.x - gutter; x < at.x + at.width + gutter; x++)
          {
            guint *owner = &owners[y * packing->size[0] + x];

            g_assert_true (!*owner || memcmp (&frames[*owner - 1], &frames[i], sizeof *frames) == 0);
            *owner = i + 1;
          }
    }
  return packing;
}

static void
test_stays (void)
{
  const TbRectangle frames[] = {
    { 1, 1, 38, 38 }, { 41, 1, 22, 22 }, { 41, 25, 22, 14 }, { 1, 41, 62, 10 }, { 41, 1, 22, 22 }
  };
  g_autofree TbPacking *packing = pack (frames, G_N_ELEMENTS (frames), 64, 64, 1);

  g_assert_true (packing->size[0] == 64 && packing->size[1] == 64);
  g_assert_cmpmem (packing->frames, sizeof frames, frames, sizeof frames);
}

static void
test_sizes (void)
{
  const TbRectangle roomy[] = { { 0, 0, 30, 20 }, { 32, 0, 25, 40 } };
  const TbRectangle full[] = { { 0, 0, 32, 64 }, { 32, 0, 32, 64 } };
  g_autofree TbPacking *same = pack (roomy, 2, 64, 64, 2);
  g_autofree TbPacking *odd = pack (roomy, 2, 71, 45, 1);
  g_autofree TbPacking *doubled = pack (full, 2, 64, 64, 1);
  g_autofree TbPacking *grown = pack (full, 2, 65, 64, 1);

  g_assert_true (same->size[0] == 64 && same->size[1] == 64);
  g_assert_true (odd->size[0] == 71 && odd->size[1] == 45);
  g_assert_true (doubled->size[0] == 128 && doubled->size[1] == 128);
  g_assert_true (grown->size[0] == 68 && grown->size[1] == 66);
}

static void
test_random (void)
{
  for (int seed = 0; seed < tb_test_count_cases (200); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      gboolean has_powers = g_rand_boolean (rand);
      int gutter = g_rand_int_range (rand, 1, 9);
      guint count = g_rand_int_range (rand, 1, 40);
      TbRectangle frames[40];
      double area = 0;
      int size[2];

      for (int axis = 0; axis < 2; axis++)
        size[axis] = has_powers ? 32 << g_rand_int_range (rand, 0, 4) : g_rand_int_range (rand, 129, 256);
      for (guint i = 0; i < count; i++)
        {
          frames[i] = (TbRectangle){ g_rand_int_range (rand, 0, size[0] - 24),
                                     g_rand_int_range (rand, 0, size[1] - 24), g_rand_int_range (rand, 1, 25),
                                     g_rand_int_range (rand, 1, 25) };
          area += (frames[i].width + 2 * gutter) * (frames[i].height + 2 * gutter);
        }

      g_autofree TbPacking *packing = pack (frames, count, size[0], size[1], gutter);
      for (int axis = 0; axis < 2; axis++)
        {
          g_assert_true (!has_powers || (packing->size[axis] & (packing->size[axis] - 1)) == 0);
          if (area < size[0] * size[1] / 2.0 && MIN (size[0], size[1]) >= 128)
            g_assert_cmpint (packing->size[axis], <=, size[axis]);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/packing/stays", test_stays);
  g_test_add_func ("/packing/sizes", test_sizes);
  g_test_add_func ("/packing/random", test_random);
  return g_test_run ();
}
