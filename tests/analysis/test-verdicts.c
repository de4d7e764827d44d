/* Verdicts on the driver: they accuse no correct one, and catch a faulty one.
 * TB_VERDICT_SCENES sets how many random scenes are tried, and TB_VERDICT_FIRST the seed of the first. */
#include <math.h>

#include "scene/tb-key.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-defect.h"
#include "support/tb-test-map.h"
#include "support/tb-test-verdicts.h"

static int
get_setting (const char *name, int otherwise)
{
  return g_getenv (name) ? (int) g_ascii_strtoll (g_getenv (name), NULL, 10) : otherwise;
}

static void
report_pixel (int seed, const TbDrawList *list, const TbVerdicts *verdicts, int x, int y)
{
  const TbImage *image = tb_asset_get_image (list->layout.asset);
  TbImage *const *frames = verdicts->difference->frames;
  TbScene initial = tb_test_scene (" ");
  g_autoptr (GString) keys = g_string_new (NULL);

  for (const TbKey *key = tb_keys; key->name; key++)
    if (tb_key_applies (key, &list->scene) && !(key->flags & TB_KEY_BOTH_AXES)
        && !tb_key_equal (key, &list->scene, &initial))
      {
        g_autofree char *value = tb_key_dup_value (key, &list->scene);
        g_string_append_printf (keys, " %s=%s", key->name, value);
      }

  g_test_message ("Scene %d has %d pixels outside; %d,%d is #%08x and not #%08x. Its image is %dx%d, with%s",
                  seed, (int) verdicts->by_verdict[TB_VERDICT_OUTSIDE], x, y,
                  GUINT32_TO_BE (tb_image_get_row (frames[0], y)[x]),
                  GUINT32_TO_BE (tb_image_get_row (frames[1], y)[x]), image->width, image->height, keys->str);
}

/* Fails on an outside pixel that no known defect explains. Returns the defect that the scene shows, if any.
 */
static const TbTestDefect *
check_outside (int seed, TbImage *image, const TbScene *scene, const TbVerdicts *verdicts)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);
  const TbTestDefect *defect = NULL;

  for (int y = 0; y < scene->size[1]; y++)
    for (int x = 0; x < scene->size[0]; x++)
      if (tb_verdicts_get_reason (verdicts, x, y) == TB_REASON_OUTSIDE
          && !(defect = tb_test_find_defect (list, x, y)))
        {
          report_pixel (seed, list, verdicts, x, y);
          g_test_fail ();
          return NULL;
        }
  return defect;
}

/* Random scenes of one kind. Known defects may excuse at most `most_excused` in a hundred of them. */
typedef struct
{
  const char *name;
  int share; /* of TB_VERDICT_SCENES, in percent */
  int most_excused;
  TbImage *(*new_image) (GRand *rand);
  void (*change) (TbScene *scene, TbImage *image, GRand *rand);
} Kind;

/* Besides what the oracle can check, texels that the driver makes. */
static void
add_driver_texels (TbScene *scene, TbImage *image, GRand *rand)
{
  static const char *const extras[] = { "format=bc1", "format=bc3", "mip-filter=driver" };
  guint extra = g_rand_int_range (rand, 0, 16);

  if (extra < G_N_ELEMENTS (extras))
    *scene = tb_test_scene_change (*scene, extras[extra]);
}

static void
add_anisotropy (TbScene *scene, TbImage *image, GRand *rand)
{
  scene->sampler.anisotropy = g_rand_int_range (rand, 2, 17);
}

static TbImage *
new_map (GRand *rand)
{
  int n_layers = g_rand_int_range (rand, 2, 6);

  return tb_test_map_new (n_layers, g_rand_int (rand));
}

static const Kind kinds[] = {
  { "any", 100, 6, tb_test_image_new_random, add_driver_texels },
  { "anisotropic", 25, 6, tb_test_image_new_random, add_anisotropy },
  { "layered", 25, 6, new_map, tb_test_map_show },
  { "materials", 50, 6, tb_test_map_new_random, tb_test_map_show },
};

static void
test_corpus_maps (void)
{
  g_autoptr (GPtrArray) sources = tb_test_map_load_corpus ();

  for (int seed = 0; seed < 2 * (int) sources->len; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      const TbSource *source = sources->pdata[seed / 2];
      TbImage *image = tb_test_lend_image (source);
      TbScene scene = tb_test_map_visit (source, rand);
      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &scene, NULL);

      check_outside (seed, image, &scene, verdicts);
      g_assert_false (verdicts->is_inconclusive);
    }
}

/* A rate says little of a short run, so a few more than it gives are allowed. */
static void
assert_few_excused (const char *name, int n_excused, int n_scenes, double percent)
{
  double expected = n_scenes * percent / 100;

  if (n_excused > 0)
    g_test_message ("%d left out for %s", n_excused, name);
  g_assert_cmpfloat (n_excused, <=, expected + 2 * sqrt (expected) + 1);
}

static void
test_random_scenes (gconstpointer data)
{
  const Kind *kind = data;
  int n_scenes = get_setting ("TB_VERDICT_SCENES", 150) * kind->share / 100;
  int first = get_setting ("TB_VERDICT_FIRST", 0);
  int by_defect[TB_TEST_MAX_DEFECTS] = { 0 };
  int n_excused = 0;
  guint layouts = 0;
  gint64 by_reason[TB_N_REASONS] = { 0 };
  gint64 n_pixels = 0;

  for (int seed = first; seed < first + n_scenes; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (TbImage) image = kind->new_image (rand);
      TbScene scene;

      do
        {
          scene = tb_test_scene_random (rand, image);
          kind->change (&scene, image, rand);
        }
      while (!tb_scene_validate (&scene, tb_test_get_asset (image), NULL));

      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &scene, NULL);
      const TbTestDefect *defect = check_outside (seed, image, &scene, verdicts);

      if (defect)
        {
          g_test_message ("Scene %d shows %s", seed, defect->name);
          by_defect[defect - tb_test_defects]++;
          n_excused++;
          continue;
        }

      /* A sliver one pixel wide may lie wholly beside a jump in fract(), where the search stops. */
      if (verdicts->is_inconclusive
          && verdicts->by_verdict[TB_VERDICT_UNJUDGED] > MAX (scene.size[0], scene.size[1]))
        g_test_fail_printf ("Scene %d is mostly unjudged", seed);
      layouts |= 1U << scene.layout;
      for (TbReason reason = 0; reason < TB_N_REASONS; reason++)
        {
          by_reason[reason] += verdicts->by_reason[reason];
          n_pixels += verdicts->by_reason[reason];
        }
    }

  g_test_message ("%d scenes judged, with %" G_GINT64_FORMAT " pixels:", n_scenes - n_excused, n_pixels);
  for (TbReason reason = 0; reason < TB_N_REASONS; reason++)
    g_test_message ("%8.3f%% %s", 100.0 * (double) by_reason[reason] / (double) n_pixels,
                    tb_reason_infos[reason].name);
  for (const TbTestDefect *defect = tb_test_defects; defect->name; defect++)
    assert_few_excused (defect->name, by_defect[defect - tb_test_defects], n_scenes, defect->most_excused);
  assert_few_excused ("all defects", n_excused, n_scenes, kind->most_excused);
  g_assert_cmpint (by_reason[TB_REASON_DENSITY], <, n_pixels / 200);
  for (int layout = 0; kind == kinds && tb_key_find ("layout", NULL)->choices[layout].name; layout++)
    g_assert_true (layouts >> layout & 1);
}

/* A rule excuses only the drivers that are known to have its defect. */
static void
test_defect_versions (void)
{
  static const TbDriverInfo others[] = {
    { "llvmpipe (LLVM 30.1.0, 256 bits)", "Mesa", "4.6 (Compatibility Profile) Mesa 40.0.0" },
    { "softpipe", "Mesa", "3.3 (Compatibility Profile) Mesa 40.0.0-devel" },
    { "AMD Radeon RX 6600 (navi23, LLVM 15.0.6)", "AMD", "4.6 (Compatibility Profile) Mesa 22.3.6" },
    { "NVIDIA H200/PCIe/SSE2", "NVIDIA Corporation", "4.6.0 NVIDIA 580.178.04" },
  };
  TbDriverInfo info = { "llvmpipe (LLVM 15.0.6, 256 bits)", "Mesa", "4.5 (Core Profile) Mesa 24.3.4-1" };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_assert_false (tb_driver_info_has_llvmpipe_ewa (&others[i]));
      for (const TbTestDefect *defect = tb_test_defects; defect->name; defect++)
        g_assert_false (tb_test_defect_afflicts (defect, &others[i]));
    }
  g_assert_true (tb_driver_info_has_llvmpipe_ewa (&info));
  g_assert_true (tb_driver_info_is_mesa_before (&info, "llvmpipe", 24, 10));
  g_assert_false (tb_driver_info_is_mesa_before (&info, "llvmpipe", 24, 3));
  g_assert_false (tb_driver_info_is_mesa_before (&info, "llvmpipe", 9, 10));
}

/* The driver draws the scene with `mistake`, and is judged against the scene as it was meant. */
typedef struct
{
  const char *name;
  const char *meant;
  const char *mistake;
} Fault;

static const Fault faults[] = {
  { "wrong-wrap", "wrap=repeat", "wrap=mirrored-repeat" },
  { "half-texel", "pan=0.2,0.1", "pan=0.7,0.6" },
  { "wrong-filter", "", "mag-filter=nearest min-filter=nearest-mipmap-linear" },
  { "no-srgb-decode", "format=srgb8-alpha8 mip-space=linear", "format=rgba8" },
  { "bias", "", "lod-bias=2" },
  { "no-mipmaps", "", "min-filter=linear" },
};

static void
test_fault (gconstpointer data)
{
  const Fault *fault = data;
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (TbImage) image = tb_test_image_new_noise (64, 64, FALSE, 5);
  int n_changed = 0;
  int n_caught = 0;

  for (int n = 0; n < 40; n++)
    {
      TbScene meant = tb_test_scene ("size=64x48 uv=-9,-9,9,9 wrap=repeat %s", fault->meant);

      meant.zoom_fit = FALSE;
      meant.zoom = exp2 (g_rand_double_range (rand, -3, 3));
      meant.rotate = n % 2 ? g_rand_double_range (rand, -180, 180) : 0;
      meant.tilt = n % 4 > 1 ? g_rand_double_range (rand, 0, 80) : 0;

      TbScene mistaken = tb_test_scene_change (meant, fault->mistake);
      g_autoptr (TbImage) right = tb_test_draw_gpu (image, &meant);
      g_autoptr (TbImage) wrong = tb_test_draw_gpu (image, &mistaken);
      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &meant, wrong);

      for (int y = 0; y < right->height; y++)
        for (int x = 0; x < right->width; x++)
          if (tb_rgba_distance (tb_image_get_row (right, y)[x], tb_image_get_row (wrong, y)[x]) > 16)
            {
              n_changed++;
              n_caught += tb_verdicts_get_reason (verdicts, x, y) == TB_REASON_OUTSIDE;
            }
    }

  g_test_message ("Caught on %.1f%% of %d pixels", 100.0 * n_caught / n_changed, n_changed);
  g_assert_cmpint (n_changed, >, 2000);
  g_assert_cmpfloat (n_caught, >=, 0.85 * n_changed);
}

/* Given these as they stand, one version of llvmpipe or another crashes or reads what it must not. */
static void
test_workarounds (void)
{
  static const char *const scenes[] = {
    "wrap=clamp border-color=#ff0000ff mag-filter=nearest min-filter=nearest uv=-1,-1,2,2",
    "min-filter=nearest solid-levels=true zoom=0.1",
    "min-filter=nearest shader-wrap=fract-grad",
  };
  g_autoptr (TbImage) image = tb_test_image_new_noise (256, 256, FALSE, 11);

  for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      TbScene scene = tb_test_scene ("size=64x48 anisotropy=4 %s", scenes[i]);
      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &scene, NULL);

      g_assert_true (tb_verdicts_pass (verdicts));
    }
}

static void
test_shortcuts (void)
{
#define FLOOR "compare sample:noise --size=320x240 --zoom=0.45 --tilt=30 --uv=-2,-2,3,3 --wrap=repeat"
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  if (!tb_test_is_driver ("llvmpipe"))
    {
      g_test_skip ("Only llvmpipe has these shortcuts");
      return;
    }

  g_autoptr (JsonObject) careful = tb_test_cli_run_json (folder, FLOOR, 0);
  g_autoptr (JsonObject) sloppy =
      tb_test_cli_run_json (folder, "GALLIVM_PERF=brilinear,rho_approx " FLOOR, 1);
  g_test_message ("%d pixels are outside", (int) json_object_get_int_member (sloppy, "outside"));
  g_assert_cmpint (json_object_get_int_member (careful, "outside"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (sloppy, "outside"), >, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *path = g_strconcat ("/verdicts/random-scenes/", kinds[i].name, NULL);
      g_test_add_data_func (path, &kinds[i], test_random_scenes);
    }
  g_test_add_func ("/verdicts/corpus-maps", test_corpus_maps);
  g_test_add_func ("/verdicts/defect-versions", test_defect_versions);
  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree char *path = g_strconcat ("/verdicts/fault/", faults[i].name, NULL);
      g_test_add_data_func (path, &faults[i], test_fault);
    }
  g_test_add_func ("/verdicts/workarounds", test_workarounds);
  g_test_add_func ("/verdicts/shortcuts", test_shortcuts);
  return tb_test_run ();
}
