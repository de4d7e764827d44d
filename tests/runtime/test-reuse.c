/* A change redoes only what it invalidates. */
#include <epoxy/gl.h>

#include "analysis/seams/tb-overlap-table.h"
#include "runtime/tb-result.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

static PFNGLTEXSUBIMAGE2DPROC upload;
static gint64 n_uploaded;

static void
count_upload (GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
              GLenum type, const void *texels)
{
  n_uploaded += (gint64) width * height;
  upload (target, level, x, y, width, height, format, type, texels);
}

/* Applies the keys, draws, and returns how many texels went to the driver. */
static gint64
count_texels (TbImage *image, TbScene *scene, const char *keys)
{
  g_assert_true (tb_scene_set_all (scene, keys, NULL));
  if (!upload)
    {
      /* libepoxy finds the function on its first call. */
      g_autoptr (TbImage) other = tb_test_image_new_noise (1, 1, FALSE, 1);

      tb_image_unref (tb_test_draw_gpu (other, scene));
      upload = epoxy_glTexSubImage2D;
      epoxy_glTexSubImage2D = count_upload;
    }
  n_uploaded = 0;
  tb_image_unref (tb_test_draw_gpu (image, scene));
  return n_uploaded;
}

static void
test_textures (void)
{
  const gint64 chain = (4 * 64 * 64 - 1) / 3;
  g_autoptr (TbImage) image = tb_test_image_new_noise (256, 256, FALSE, 1);
  TbScene scene = tb_test_scene ("layout=split tile-size=64 size=40x40 zoom=1");

  /* Four tiles meet at the centre, and the next view has two of them and two more. */
  g_assert_cmpint (count_texels (image, &scene, "pan=0,0"), ==, 4 * chain);

  g_autoptr (TbDrawList) first = tb_test_new_draw_list (image, &scene);
  const TbImage *level = tb_texture_set_get (first->textures, 5)->levels[1];
  g_assert_null (tb_texture_set_get (first->textures, 7));
  g_assert_cmpint (count_texels (image, &scene, "pan=64,0"), ==, 2 * chain);
  g_assert_cmpint (
      count_texels (image, &scene, "pan=0,0 rotate=20 wrap=repeat lod-bias=1 mag-filter=nearest"), ==, 0);

  g_autoptr (TbDrawList) last = tb_test_new_draw_list (image, &scene);
  g_assert_true (tb_texture_set_get (last->textures, 5)->levels[1] == level);

  /* From afar the other ten need no level 0, and coming closer adds only what they lack. */
  gint64 far = count_texels (image, &scene, "zoom=0.1 rotate=0 lod-bias=0");
  g_assert_cmpint (far, <=, 10 * (chain - (gint64) 64 * 64));
  g_assert_cmpint (far + count_texels (image, &scene, "zoom=1 size=256x256"), ==, 10 * chain);
}

static void
test_far_tiles (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (1200, 1200, FALSE, 1);
  TbScene scene = tb_test_scene ("layout=split overlap=220 size=40x40");

  /* Whole chains of these 784 tiles would be more than the driver is given to keep. */
  g_assert_cmpint (count_texels (image, &scene, "zoom=0.025"), >, 0);
  g_assert_cmpint (count_texels (image, &scene, "pan=3,0"), ==, 0);
}

static void
test_table_goes_on (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (100, 100, FALSE, 1);
  TbScene scene = tb_test_scene ("layout=split tile-size=16");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  TbOverlapTable table = { 0 };
  TbOverlapTable whole;

  g_cancellable_cancel (cancelled);
  g_assert_true (tb_overlap_table_measure (&whole, list, NULL, NULL, NULL));
  g_assert_false (tb_overlap_table_continue (&table, list, NULL, cancelled, NULL));

  /* As if the first row had been found, with a mark that measuring it again would remove. */
  table.rows[table.n_measured++].levels.levels[0].max_error = -1;
  g_assert_true (tb_overlap_table_continue (&table, list, NULL, NULL, NULL));
  g_assert_cmpint (table.n_rows, ==, 5);
  g_assert_cmpint (table.rows[0].levels.levels[0].max_error, ==, -1);
  for (int i = 1; i < table.n_rows; i++)
    g_assert_cmpint (table.rows[i].levels.levels[4].max_error, ==, whole.rows[i].levels.levels[4].max_error);
}

static TbResult *
new_result (TbRequest *request, TbResult *earlier)
{
  request->earlier = earlier;
  return tb_result_new (tb_test_get_runtime (), request, NULL, NULL);
}

static void
test_frames (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (64, 64, FALSE, 1);
  g_autoptr (TbSource) source = tb_source_new (image, NULL, "noise", NULL);

  for (TbComparison comparison = TB_COMPARE_DRIVER; comparison <= TB_COMPARE_SEAMS; comparison++)
    {
      TbRequest request = { { source, tb_test_scene ("layout=split tile-size=16 size=40x40 tilt=50") },
                            { comparison, TB_MAP_ABSOLUTE, .gain = 1, .channel = TB_ALL_CHANNELS } };
      g_autoptr (TbResult) first = new_result (&request, NULL);

      request.compare.gain = 16;
      request.compare.precision = 2;
      g_autoptr (TbResult) brighter = new_result (&request, first);
      g_autoptr (TbResult) afresh = new_result (&request, NULL);
      g_assert_true (brighter->pictures[0] == first->pictures[0]
                     && brighter->pictures[1] == first->pictures[1]);
      g_assert_cmpint (tb_test_image_distance (brighter->pictures[2], first->pictures[2]), >, 0);
      g_assert_cmpint (tb_test_image_distance (brighter->pictures[2], afresh->pictures[2]), ==, 0);
      g_assert_true (!first->verdicts || brighter->verdicts != first->verdicts);
      g_assert_cmpstr (brighter->summary, ==, afresh->summary);

      request.document.scene.tilt = 51;
      g_autoptr (TbResult) moved = new_result (&request, first);
      g_assert_cmpint (tb_test_image_distance (moved->pictures[0], first->pictures[0]), >, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reuse/textures", test_textures);
  g_test_add_func ("/reuse/far-tiles", test_far_tiles);
  g_test_add_func ("/reuse/table-goes-on", test_table_goes_on);
  g_test_add_func ("/reuse/frames", test_frames);
  return tb_test_run ();
}
