/* Whatever a key is set to, and however little memory there is, the answer is a picture or a refusal of one
 * line. */
#include <math.h>
#include <sys/resource.h>

#include "base/tb-error.h"
#include "runtime/tb-diagnosis.h"
#include "runtime/tb-result.h"
#include "sampler/tb-trace.h"
#include "scene/tb-key.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

static void
assert_refusal (const GError *error)
{
  g_assert_nonnull (error);
  g_assert_true (error->domain == TB_ERROR);
  g_assert_cmpuint (strlen (error->message), >, 10);
  g_assert_null (strchr (error->message, '\n'));
}

static TbResult *
compare (TbImage *image, const TbScene *scene, TbComparison comparison, GError **error)
{
  g_autoptr (TbSource) source = tb_source_new (image, NULL, "noise", NULL);
  TbRequest request = { { source, *scene }, TB_COMPARE_OPTIONS_DEFAULT };

  request.compare.comparison = comparison;
  return tb_result_new (tb_test_get_runtime (), &request, NULL, error);
}

static void
check_result (const TbResult *result)
{
  if (result->problem)
    assert_refusal (result->problem);
  for (int i = 0; i < TB_PICTURE_SEAMS; i++)
    if (!result->problem || i == 1)
      g_assert_cmpint (result->pictures[i]->width, ==, result->list->scene.size[0]);
  g_assert_nonnull (result->summary);
}

static void
check_trace (const TbResult *result, int x, int y)
{
  TbTrace trace;
  double sum = 0;

  tb_trace_init (&trace, result->list, x, y);
  g_assert_cmphex (trace.pixel, ==, tb_image_get_row (result->pictures[1], y)[x]);
  if (!trace.patch || trace.n_levels == 0)
    return;

  for (int i = 0; i < trace.n_taps; i++)
    sum += trace.taps[i].weight;
  g_assert_cmpfloat_with_epsilon (sum, 1, 1e-4);
}

static void
check_scene (TbImage *image, const TbScene *scene)
{
  g_autofree char *keys = tb_test_scene_describe (scene);
  g_autoptr (GError) error = NULL;

  g_test_message ("%dx%d: %s", image->width, image->height, keys);

  g_autoptr (TbResult) driver = compare (image, scene, TB_COMPARE_DRIVER, &error);
  if (!driver)
    {
      assert_refusal (error);
      return;
    }
  check_result (driver);
  check_trace (driver, 0, 0);
  check_trace (driver, scene->size[0] / 2, scene->size[1] / 2);

  g_autoptr (TbResult) seams = compare (image, scene, TB_COMPARE_SEAMS, &error);
  g_assert_no_error (error);
  check_result (seams);

  g_autoptr (TbDiagnosis) diagnosis = tb_diagnosis_new (seams->list, NULL, TB_ALL_CAUSES, NULL, &error);
  g_assert_no_error (error);
  g_assert_nonnull (diagnosis->summary);
}

static TbScene
get_small_scene (const char *layout)
{
  return tb_test_scene ("layout=%s size=12x10 tile-size=8 cell=4x4", layout);
}

/* Each number alone at each end of its range, and then all together. */
static void
check_key (TbImage *image, const TbScene *start, const TbKey *key)
{
  int count = tb_key_get_count (key);

  for (int end = 0; end < 2; end++)
    for (int chosen = count > 1 ? -1 : 0; chosen < count; chosen++)
      {
        TbScene scene = *start;

        for (int i = 0; i < count; i++)
          tb_key_set_number (key, &scene, i,
                             chosen < 0 || chosen == i ? key->range[end] : tb_key_get_number (key, start, i));

        /* The largest frame has a test of its own. */
        if (MIN (scene.size[0], scene.size[1]) < TB_MAX_FRAME_SIDE)
          check_scene (image, &scene);
      }
}

static void
test_keys (gconstpointer layout)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (16, 12, TRUE, 1);
  TbScene start = get_small_scene (layout);

  for (const TbKey *key = tb_keys; key->name; key++)
    if ((key->type == TB_KEY_INT || key->type == TB_KEY_REAL) && tb_key_applies (key, &start))
      check_key (image, &start, key);
}

static void
test_together (gconstpointer layout)
{
  static const char *const cases[] = {
    "zoom=1e-9 pan=1e9,-1e9 tilt=89.99 anisotropy=16",
    "zoom=1e6 tilt=-89.99 rotate=45 lod-bias=16",
    "uv=-1e9,-1e9,1e9,1e9 wrap=mirrored-repeat zoom=1e-9",
    "uv=-1e9,-1e9,1e9,1e9 wrap=repeat zoom=1 pan=1e9,1e9",
    "uv=-1e9,-1e9,1e9,1e9 uv-precision=half shader-wrap=fract msaa=4 centroid=true",
    "zoom=1e-9 snap=floor-ceil",
    "zoom=1e6 snap=camera pan=1e9,1e9",
    "corners=0,0,0,0,0,0,0,0 inset=1024 anisotropy=16",
    "overlap=7 cell=1x1 grid=1x1",
    "overlap=8",
    "tile-size=1 tile-border=true mip-filter=lanczos",
    "min-lod=1000 max-lod=-1000 size=1x1",
    "blend=cutout mip-coverage=true cutoff=0",
    "blend=cutout mip-coverage=true cutoff=1",
  };
  g_autoptr (TbImage) image = tb_test_image_new_noise (16, 12, TRUE, 2);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene scene = get_small_scene (layout);

      g_assert_true (tb_scene_set_all (&scene, cases[i], NULL));
      check_scene (image, &scene);
    }
}

static void
test_images (gconstpointer layout)
{
  static const int sizes[][2] = { { 1, 1 }, { 1, TB_IMAGE_MAX_SIDE }, { TB_IMAGE_MAX_SIDE, 1 } };
  TbScene scene = tb_test_scene ("layout=%s size=12x10 tile-size=32", (const char *) layout);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_noise (sizes[i][0], sizes[i][1], TRUE, 3);

      check_scene (image, &scene);
    }
}

/* The last tile ends past the longest side that an image may have. */
static void
test_longest_split (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (TB_IMAGE_MAX_SIDE, 2, FALSE, 3);
  TbScene scene = tb_test_scene ("layout=split tile-size=32 overlap=2 size=12x10 zoom=0.8 pan=32765,0");
  g_autoptr (TbResult) result = compare (image, &scene, TB_COMPARE_SEAMS, NULL);

  g_assert_cmpint (result->difference->max_error, <=, 1);
  g_assert_false (result->is_alarming);
}

static void
test_nothing_in_view (void)
{
  static const char *const views[] = { "zoom=fit", "zoom=1 pan=100,0" };
  g_autoptr (TbImage) image = tb_test_image_new_noise (1, 400, FALSE, 3);

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      TbScene scene = tb_test_scene ("size=12x10 %s", views[i]);
      g_autoptr (TbResult) result = compare (image, &scene, TB_COMPARE_SEAMS, NULL);

      g_assert_nonnull (strstr (result->summary, "covers no pixel"));
    }
}

static void
assert_refused (const TbKey *key, const char *number)
{
  g_autoptr (GString) text = g_string_new (number);
  g_autoptr (GError) error = NULL;
  TbScene before = tb_test_scene ("zoom=2");
  TbScene scene = before;

  for (int i = 1; i < tb_key_get_count (key); i++)
    g_string_append_printf (text, "%c%s", key->type == TB_KEY_INT ? 'x' : ',', number);
  g_assert_false (tb_key_parse (key, &scene, text->str, &error));
  assert_refusal (error);
  g_assert_nonnull (strstr (error->message, key->name));
  g_assert_true (tb_scene_equal (&scene, &before));
}

static void
test_past_the_ends (void)
{
  static const char *const numbers[] = { "nan", "inf", "-inf", "1e10", "-10000000000", "1e999" };

  for (const TbKey *key = tb_keys; key->name; key++)
    for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
      assert_refused (key, numbers[i]);
  assert_refused (tb_key_find ("tilt", NULL), "90");
}

/* Limits the address space to what is in use and `room` more, and returns the old limit. */
static struct rlimit
limit_memory (gsize room)
{
  g_autofree char *pages = NULL;
  struct rlimit old;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL));
  g_assert_cmpint (getrlimit (RLIMIT_AS, &old), ==, 0);

  rlim_t limit = g_ascii_strtoull (pages, NULL, 10) * sysconf (_SC_PAGESIZE) + room;
  g_assert_cmpint (setrlimit (RLIMIT_AS, &(struct rlimit){ limit, old.rlim_max }), ==, 0);
  return old;
}

static void
test_no_memory (gconstpointer keys)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("AddressSanitizer cannot work in a limited address space");
  return;
#endif

  g_autoptr (TbImage) image = tb_test_image_new_noise (4120, 12, FALSE, 4);
  TbScene small = tb_test_scene ("layout=split size=12x10 zoom=1");
  TbScene huge = tb_test_scene ("%s", (const char *) keys);
  g_autoptr (TbImage) before = tb_test_draw_gpu (image, &small);
  struct rlimit old = limit_memory ((gsize) 300 << 20);

  for (TbComparison comparison = TB_COMPARE_DRIVER; comparison <= TB_COMPARE_LEVELS; comparison++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (compare (image, &huge, comparison, &error));
      assert_refusal (error);
      g_assert_nonnull (strstr (error->message, "memory"));

      g_autoptr (TbImage) after = tb_test_draw_gpu (image, &small);
      g_assert_cmpint (tb_test_image_distance (before, after), ==, 0);
    }
  setrlimit (RLIMIT_AS, &old);
}

static void
add_for_each_layout (const char *name, GTestDataFunc test)
{
  for (const TbChoice *layout = tb_key_find ("layout", NULL)->choices; layout->name; layout++)
    {
      g_autofree char *path = g_strdup_printf ("/extremes/%s/%s", name, layout->name);
      g_test_add_data_func (path, layout->name, test);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/extremes/longest-split", test_longest_split);
  g_test_add_func ("/extremes/nothing-in-view", test_nothing_in_view);
  g_test_add_func ("/extremes/past-the-ends", test_past_the_ends);
  g_test_add_data_func ("/extremes/no-memory/frame", "size=16384x16384", test_no_memory);
  g_test_add_data_func ("/extremes/no-memory/tiles",
                        "layout=split tile-size=4096 overlap=4095 size=8x8 lod-bias=-16", test_no_memory);
  g_test_add_data_func ("/extremes/no-memory/small-tiles",
                        "layout=split tile-size=400 overlap=399 size=8x8 lod-bias=-16", test_no_memory);
  add_for_each_layout ("keys", test_keys);
  add_for_each_layout ("together", test_together);
  add_for_each_layout ("images", test_images);
  return tb_test_run ();
}
