/* Simulated GPUs: each does what its name says, the honest ones are permitted, and the faults are caught. */
#include "runtime/tb-result.h"
#include "runtime/tb-simulation.h"
#include "sampler/tb-reference.h"
#include "sampler/tb-trace.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-map.h"
#include "support/tb-test-verdicts.h"

#define FLOOR "size=64x48 uv=-9,-9,9,9 wrap=repeat zoom=0.6 tilt=50 rotate=30"

static TbImage *
draw (const char *name, TbImage *image, const TbScene *scene)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);

  return tb_simulation_draw (tb_simulation_find (name, NULL), NULL, list, NULL, NULL);
}

static TbVerdicts *
judge (int simulation, TbImage *image, const TbScene *scene, const TbPrecision *precision)
{
  g_autoptr (TbImage) frame = draw (tb_simulations[simulation].name, image, scene);
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);

  return tb_judgement_run (tb_test_get_runtime (), list, frame, precision, NULL);
}

static TbImage *
new_random_case (int seed, TbScene *scene)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  gboolean is_map = seed % 5 == 4;
  TbImage *image = is_map ? tb_test_map_new_random (rand) : tb_test_image_new_random (rand);

  do
    {
      *scene = tb_test_scene_random (rand, image);
      if (is_map)
        tb_test_map_show (scene, image, rand);
    }
  while (!tb_scene_validate (scene, tb_test_get_asset (image), NULL));
  return image;
}

/* The largest step is the very least ρ that OpenGL permits. Where a difference spans a jump of fract() in
 * perspective, the verdicts only estimate that bound. */
static void
assert_only_at_jumps (TbImage *image, const TbScene *scene, const TbVerdicts *verdicts)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);
  TbTrace trace;

  for (int y = 0; y < scene->size[1]; y++)
    for (int x = 0; x < scene->size[0]; x++)
      if (tb_verdicts_get_reason (verdicts, x, y) == TB_REASON_OUTSIDE)
        {
          tb_trace_init (&trace, list, x, y);
          g_assert_true (trace.is_jump && scene->tilt != 0);
        }
}

static void
test_honest (gconstpointer data)
{
  int simulation = GPOINTER_TO_INT (data);
  int n_scenes = tb_test_count_cases (120);
  int n_differing = 0;
  int n_at_jumps = 0;

  for (int seed = 0; seed < n_scenes; seed++)
    {
      TbScene scene;
      g_autoptr (TbImage) image = new_random_case (seed, &scene);
      g_autoptr (TbVerdicts) verdicts =
          judge (simulation, image, &scene, tb_simulation_get_precision (simulation, 0));
      g_autofree char *keys = tb_test_scene_describe (&scene);

      n_differing += verdicts->difference->max_error > 0;
      if (verdicts->by_verdict[TB_VERDICT_OUTSIDE] > 0)
        {
          g_test_message ("Scene %d has pixels outside: %s", seed, keys);
          g_assert_true (tb_simulations[simulation].shortcuts.largest_step);
          assert_only_at_jumps (image, &scene, verdicts);
          n_at_jumps++;
        }
    }
  g_assert_cmpint (n_at_jumps, <=, n_scenes / 1000);
  g_test_message ("%d of %d scenes differ", n_differing, n_scenes);

  g_autoptr (TbImage) noise = tb_test_image_new_noise (64, 64, FALSE, 1);
  TbScene floor = tb_test_scene (FLOOR);
  g_autoptr (TbVerdicts) verdicts =
      judge (simulation, noise, &floor, tb_simulation_get_precision (simulation, 0));

  g_assert_true (tb_verdicts_pass (verdicts));
  g_assert_cmpint (verdicts->difference->max_error, >, 1);
}

/* Even by the loosest precision. */
static void
test_fault (gconstpointer data)
{
  int simulation = GPOINTER_TO_INT (data);
  g_autoptr (TbImage) noise = tb_test_image_new_noise (64, 64, FALSE, 1);
  TbScene scene = tb_test_scene ("size=96x96 uv=-0.2,-0.2,1.2,1.2 wrap=clamp zoom=0.84");

  for (const TbPrecision *precision = tb_precisions; precision->name; precision++)
    {
      g_autoptr (TbVerdicts) verdicts = judge (simulation, noise, &scene, precision);

      g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_OUTSIDE], >, 100);
    }
}

static void
test_same_bits (void)
{
  for (int seed = 0; seed < tb_test_count_cases (40); seed++)
    {
      TbScene scene;
      g_autoptr (TbImage) image = new_random_case (seed, &scene);
      g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
      g_autoptr (TbImage) first = tb_reference_new_frame (list, NULL);
      g_autoptr (TbImage) other = tb_image_new (scene.size[0], scene.size[1]);

      /* The first has no shortcuts, so it must be the reference. */
      for (const TbSimulation *simulation = tb_simulations; simulation->name; simulation++)
        {
          if (simulation > tb_simulations)
            tb_reference_imitate (tb_kernel_get (0), list, &simulation->shortcuts, first);
          for (int k = 0; tb_kernel_get (k); k++)
            {
              tb_reference_imitate (tb_kernel_get (k), list, &simulation->shortcuts, other);
              g_assert_cmpint (tb_test_image_distance (first, other), ==, 0);
            }
        }
    }
}

/* Each is the oracle's picture of another scene, worked out from its definition. */
static void
test_equivalents (void)
{
  static const struct
  {
    const char *name, *keys, *instead;
  } cases[] = {
    /* At 45° the largest derivative is the length over √2. */
    { "rough-lod", "zoom=0.25 rotate=45", "lod-bias=-0.5" },
    /* ρ² = 1.5625 · 2⁴, so λ = (4 + 0.5625) / 2, for log2 5 = 2.321928. */
    { "straight-log", "zoom=0.2", "lod-bias=-0.040678" },
    { "brilinear", "zoom=0.5 lod-bias=0.2", "lod-bias=0" },
    { "brilinear", "zoom=0.5 lod-bias=0.625", "lod-bias=0.75" },
    { "brilinear", "zoom=0.5 lod-bias=0.8", "lod-bias=1" },
    { "half-texel", "zoom=3", "pan=0.5,-0.5" },
    { "half-texel", "zoom=0.25", "pan=2,-2" },
    { "clamp-as-edge", "zoom=0.3 rotate=20 wrap=clamp msaa=4", "wrap=clamp-to-edge" },
  };
  g_autoptr (TbImage) noise = tb_test_image_new_noise (32, 32, FALSE, 2);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene scene = tb_test_scene ("size=24x16 uv=-9,-9,9,9 wrap=repeat %s", cases[i].keys);
      TbScene other = tb_test_scene_change (scene, cases[i].instead);
      g_autoptr (TbImage) simulated = draw (cases[i].name, noise, &scene);
      g_autoptr (TbImage) expected = tb_test_draw_oracle (noise, &other);
      g_autoptr (TbImage) exact = tb_test_draw_oracle (noise, &scene);

      g_test_message ("%s, %s", cases[i].name, cases[i].keys);
      g_assert_cmpint (tb_test_image_distance (simulated, expected), <=, 1);
      g_assert_cmpint (tb_test_image_distance (simulated, exact), >, 1);
    }
}

static void
test_sixteen_steps (void)
{
  g_autoptr (TbImage) ramp =
      tb_test_image_new (2, 1, (TbRgba[]){ TB_RGBA (0, 0, 0, 255), TB_RGBA (240, 240, 240, 255) });
  TbScene scene = tb_test_scene ("size=160x1 zoom=160");
  g_autoptr (TbImage) frame = draw ("coarse-weights", ramp, &scene);

  for (int x = 0; x < 160; x++)
    g_assert_cmpint (tb_rgba_channel (tb_image_get_row (frame, 0)[x], 0), ==, 15L * ((x + 5) / 10));
}

/* With levels of one colour each, a pixel shows its λ and nothing else. */
static void
test_blocks (void)
{
  g_autoptr (TbImage) noise = tb_test_image_new_noise (64, 64, FALSE, 3);
  TbScene scene = tb_test_scene (FLOOR " solid-levels=true");
  g_autoptr (TbImage) frame = draw ("block-lod", noise, &scene);

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      g_assert_cmpint (
          tb_rgba_distance (tb_image_get_row (frame, y)[x], tb_image_get_row (frame, y ^ 1)[x ^ 1]), <=, 1);
  g_assert_cmpint (tb_rgba_distance (tb_image_get_row (frame, 0)[0], tb_image_get_row (frame, 47)[0]), >, 16);
}

/* Each result is offered the one before, as the window does. */
static void
test_results (void)
{
  static const struct
  {
    const char *name;
    TbComparison comparison;
    const char *picture, *detail, *words;
  } cases[] = {
    { "half-texel", TB_COMPARE_DRIVER, "Simulated GPU", "Half a texel off", "outside" },
    { "rough-lod", TB_COMPARE_DRIVER, "Simulated GPU", "Rough footprint", "follows the specification" },
    { "coarse-weights", TB_COMPARE_DRIVER, "Simulated GPU", "Coarse weights", "Conformance floor" },
    { "rough-lod", TB_COMPARE_LEVELS, "Level read", "simulated: Rough footprint", "up to 0.50 sharper" },
  };
  g_auto (TbDocument) document = { tb_source_load ("sample:noise", NULL, NULL, NULL, NULL),
                                   tb_test_scene ("size=32x24 zoom=0.3 rotate=45") };
  g_autoptr (TbResult) result = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbCompareOptions compare = { cases[i].comparison, .gain = 1,
                                   .simulation = tb_simulation_find (cases[i].name, NULL) };
      g_autoptr (TbRequest) request = tb_request_new (&document, &compare, NULL);

      request->earlier = result;
      result = tb_result_new (tb_test_get_runtime (), request, NULL, NULL);
      g_test_message ("%s", result->summary);
      g_assert_cmpstr (result->names[0], ==, cases[i].picture);
      g_assert_cmpstr (result->details[0], ==, cases[i].detail);
      g_assert_nonnull (strstr (result->summary, "simulated"));
      g_assert_nonnull (strstr (result->summary, cases[i].words));
      g_assert_cmpint (result->is_alarming, ==, i == 0);
    }
}

/* With no EGL vendor there is no OpenGL. */
#define NO_GL "__EGL_VENDOR_LIBRARY_FILENAMES=none.json "

static void
test_command_line (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (JsonObject) coarse = tb_test_cli_run_json (
      folder, NO_GL "compare sample:noise --size=64x48 --zoom=7 --simulate=coarse-weights", 0);
  g_autoptr (JsonObject) strict = tb_test_cli_run_json (
      folder, "compare sample:noise --size=64x48 --zoom=7 --simulate=coarse-weights --precision=direct3d", 1);
  g_autofree char *probe =
      tb_test_cli_run (folder, NO_GL "probe sample:noise --size=64x48 --at=3,3 --simulate=half-texel", 0);
  g_autoptr (JsonObject) render = tb_test_cli_run_json (
      folder, NO_GL "render sample:noise --size=64x48 --zoom=7 --simulate=coarse-weights -o a.png", 0);
  g_autoptr (JsonObject) again = tb_test_cli_run_json (
      folder, "compare sample:noise --zoom=7 --against=a.png --precision=conformance", 0);
  g_autofree char *help = tb_test_cli_run (folder, "compare --help", 0);

  g_free (tb_test_cli_run (
      folder, NO_GL "render sample:noise --size=8x8 --view=driver-diff --simulate=brilinear -o b.png", 0));
  g_assert_cmpstr (json_object_get_string_member (coarse, "simulated"), ==, "coarse-weights");
  g_assert_cmpstr (json_object_get_string_member (coarse, "precision"), ==, "conformance");
  g_assert_nonnull (strstr (json_object_get_string_member (coarse, "summary"), "simulated"));
  g_assert_cmpint (json_object_get_int_member (strict, "outside"), >, 0);
  g_assert_nonnull (strstr (probe, "Simulated GPU"));
  g_assert_cmpstr (json_object_get_string_member (render, "simulated"), ==, "coarse-weights");
  g_assert_cmpint (json_object_get_int_member (again, "permitted"), ==,
                   json_object_get_int_member (coarse, "permitted"));
  for (const TbSimulation *simulation = tb_simulations + 1; simulation->name; simulation++)
    g_assert_nonnull (strstr (help, simulation->name));

  tb_test_cli_assert_fails (folder, "compare sample:noise --simulate=voodoo", "rough-lod");
  tb_test_cli_assert_fails (folder, "compare sample:noise --simulate=brilinear --against=a.png",
                            "choose one");
  tb_test_cli_assert_fails (folder, "render sample:noise --simulate=brilinear --view=ideal -o b.png",
                            "ideal");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (int i = 1; tb_simulations[i].name; i++)
    {
      g_autofree char *path = g_strconcat ("/simulation/verdicts/", tb_simulations[i].name, NULL);
      g_test_add_data_func (path, GINT_TO_POINTER (i), tb_simulations[i].is_fault ? test_fault : test_honest);
    }
  g_test_add_func ("/simulation/same-bits", test_same_bits);
  g_test_add_func ("/simulation/equivalents", test_equivalents);
  g_test_add_func ("/simulation/sixteen-steps", test_sixteen_steps);
  g_test_add_func ("/simulation/blocks", test_blocks);
  g_test_add_func ("/simulation/results", test_results);
  g_test_add_func ("/simulation/command-line", test_command_line);
  return tb_test_run ();
}
