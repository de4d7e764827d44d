/* The verdicts: they accuse no correct driver, they catch a faulty one, and each has the right reason.
 * TB_VERDICT_SCENES sets how many random scenes are tried, and TB_VERDICT_FIRST the seed of the first. */
#include <math.h>

#include "core/tb-key.h"
#include "engine/tb-judgement.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-defect.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

/* With no frame, judges the driver's. */
static TbVerdicts *
judge_at (TbImage *image, const TbScene *scene, TbImage *frame, const TbPrecision *precision)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, scene);
  g_autoptr (GError) error = NULL;
  TbVerdicts *verdicts = tb_judgement_run (tb_test_get_engine (), list, frame, precision, &error);

  g_assert_no_error (error);
  return verdicts;
}

static TbVerdicts *
judge (TbImage *image, const TbScene *scene, TbImage *frame)
{
  return judge_at (image, scene, frame, &tb_precisions[0]);
}

static TbScene
change (TbScene scene, const char *keys)
{
  g_assert_true (tb_scene_set_all (&scene, keys, NULL));
  return scene;
}

static int
get_setting (const char *name, int otherwise)
{
  return g_getenv (name) ? (int) g_ascii_strtoll (g_getenv (name), NULL, 10) : otherwise;
}

/* Besides what the oracle can check, texels that the driver makes. */
static TbScene
pick_scene (GRand *rand, const TbImage *image)
{
  static const char *const extras[] = { "format=bc1", "format=bc3", "mip-filter=driver" };
  TbScene scene = tb_test_scene_random (rand, image);
  guint extra = g_rand_int_range (rand, 0, 16);

  return extra < G_N_ELEMENTS (extras) ? change (scene, extras[extra]) : scene;
}

static void
report_pixel (int seed, const TbDrawList *list, const TbVerdicts *verdicts, int x, int y)
{
  const TbImage *image = tb_texture_set_get_image (list->textures);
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

static void
test_random_scenes (void)
{
  int n_scenes = get_setting ("TB_VERDICT_SCENES", 150);
  int n_skipped = 0;
  guint layouts = 0;
  gint64 by_reason[TB_N_REASONS] = { 0 }; /* without anisotropy, as are the next two */
  gint64 n_unjudged = 0;
  gint64 n_pixels = 0;

  for (int seed = get_setting ("TB_VERDICT_FIRST", 0), n = 0; n < n_scenes; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      TbScene scene = pick_scene (rand, image);
      g_autoptr (TbVerdicts) verdicts = judge (image, &scene, NULL);
      const TbTestDefect *defect = check_outside (seed, image, &scene, verdicts);

      if (defect)
        {
          g_test_message ("Scene %d is left out for %s", seed, defect->name);
          n_skipped++;
          continue;
        }

      n++;
      layouts |= 1U << scene.layout;
      for (TbReason reason = 0; scene.anisotropy == 1 && reason < TB_N_REASONS; reason++)
        {
          by_reason[reason] += verdicts->by_reason[reason];
          n_pixels += verdicts->by_reason[reason];
          n_unjudged +=
              tb_reason_infos[reason].verdict == TB_VERDICT_UNJUDGED ? verdicts->by_reason[reason] : 0;
        }
    }

  g_test_message ("%d scenes judged and %d left out for a known defect. Without anisotropy, %" G_GINT64_FORMAT
                  " pixels:",
                  n_scenes, n_skipped, n_pixels);
  for (TbReason reason = 0; reason < TB_N_REASONS; reason++)
    g_test_message ("%8.3f%% %s", 100.0 * (double) by_reason[reason] / (double) n_pixels,
                    tb_reason_infos[reason].name);
  g_assert_cmpint (n_unjudged, <, n_pixels / 50);
  for (int layout = 0; tb_key_find ("layout", NULL)->choices[layout].name; layout++)
    g_assert_true (layouts >> layout & 1);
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

      TbScene mistaken = change (meant, fault->mistake);
      g_autoptr (TbImage) right = tb_test_draw_gpu (image, &meant);
      g_autoptr (TbImage) wrong = tb_test_draw_gpu (image, &mistaken);
      g_autoptr (TbVerdicts) verdicts = judge (image, &meant, wrong);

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

/* The oracle draws the scene with `drawn` changed. Most pixels that differ by more than rounding must then
 * get `reason`, and none is outside unless that is it. */
static void
test_reasons (void)
{
  static const struct
  {
    TbReason reason;
    const char *meant;
    const char *drawn;
  } cases[] = {
    { TB_REASON_COORDINATES, "zoom=0.1 min-filter=linear", "pan=0.04,0.04" },
    { TB_REASON_TIE, "zoom=1 mag-filter=nearest pan=0.5,0.25", "pan=0.495,0.25" },
    { TB_REASON_LOD, "zoom=0.5", "lod-bias=0.8" },
    { TB_REASON_OUTSIDE, "zoom=0.5 solid-levels=true", "lod-bias=1.2" },
    { TB_REASON_OUTSIDE, "zoom=0.5 solid-levels=true", "lod-bias=-0.2" },
    { TB_REASON_OUTSIDE, "zoom=1 mag-filter=nearest min-filter=nearest pan=0.52,0.25", "pan=0.48,0.25" },
    { TB_REASON_EDGE, "uv=0,0,1,1 zoom=2 pan=0.25,0", "pan=0.249,0" },
    { TB_REASON_SAMPLES, "uv=0,0,1,1 zoom=2 pan=0.15,0 msaa=4", "msaa=1" },
    { TB_REASON_OUTSIDE, "layout=grid zoom=0.7 snap=floor-ceil", "snap=round" },
    { TB_REASON_ANISOTROPY, "zoom=1 tilt=70 anisotropy=8", "anisotropy=1" },
    { TB_REASON_DENSITY, "uv=-9e4,-9e4,9e4,9e4 zoom=0.0003 min-filter=nearest",
      "wrap=clamp-to-border blend=off" },
    { TB_REASON_LOD, "zoom=1 pan=1,0 shader-wrap=fract", "shader-wrap=fract-grad" },
    { TB_REASON_OUTSIDE, "zoom=1 pan=1,0 shader-wrap=fract-grad solid-levels=true", "shader-wrap=fract" },
    { TB_REASON_OUTSIDE, "uv=99,99,103,103 zoom=4 mag-filter=nearest pan=0.01,0.01", "uv-precision=half" },
  };
  g_autoptr (TbImage) image = tb_test_image_new_noise (16, 16, FALSE, 6);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene meant = tb_test_scene ("size=48x40 uv=-30,-30,30,30 wrap=repeat %s", cases[i].meant);
      TbScene drawn = change (meant, cases[i].drawn);
      g_autoptr (TbImage) frame = tb_test_draw_oracle (image, &drawn);
      g_autoptr (TbVerdicts) verdicts = judge (image, &meant, frame);
      gint64 n_differing = tb_difference_count_above (verdicts->difference, 4);
      gint64 n_found = verdicts->by_reason[cases[i].reason];

      g_test_message ("%s, drawn with %s: %d of %d", cases[i].meant, cases[i].drawn, (int) n_found,
                      (int) n_differing);
      g_assert_cmpint (n_found, >, n_differing / 2);
      if (cases[i].reason != TB_REASON_OUTSIDE)
        g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_OUTSIDE], ==, 0);
    }
}

static void
shift_red (TbImage *frame, int x, int y, int codes)
{
  TbRgba *pixel = &tb_image_get_row (frame, y)[x];

  *pixel += tb_rgba_channel (*pixel, 0) < 128 ? codes : -codes;
}

/* The conformance suite allows 1/128 where nothing is filtered, and 1/64 elsewhere. */
static void
test_rounding (void)
{
  g_autoptr (TbImage) image = tb_test_image_new (1, 1, &(TbRgba){ TB_RGBA (100, 50, 20, 255) });

  for (int is_filtered = 0; is_filtered < 2; is_filtered++)
    {
      TbScene scene =
          tb_test_scene ("size=8x8 %s", is_filtered ? "" : "mag-filter=nearest min-filter=nearest");
      g_autoptr (TbImage) frame = tb_test_draw_oracle (image, &scene);

      shift_red (frame, 1, 1, is_filtered ? 3 : 1);
      shift_red (frame, 2, 2, is_filtered ? 5 : 3);

      g_autoptr (TbVerdicts) verdicts = judge (image, &scene, frame);
      g_assert_cmpint (tb_verdicts_get_reason (verdicts, 1, 1), ==, TB_REASON_ROUNDING);
      g_assert_cmpint (tb_verdicts_get_reason (verdicts, 2, 2), ==, TB_REASON_OUTSIDE);
      g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_IDENTICAL], ==, 62);
    }
}

/* The pixel is the worst even beside permitted ones with far larger errors. */
static void
test_single_pixel (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_noise (256, 256, FALSE, 7);
  TbScene meant = tb_test_scene ("size=200x150 zoom=1 mag-filter=nearest min-filter=nearest pan=0.5,0.25");
  TbScene drawn = change (meant, "pan=0.499,0.25");
  g_autoptr (TbImage) frame = tb_test_draw_oracle (image, &drawn);
  g_autoptr (TbImage) exact = tb_test_draw_oracle (image, &meant);

  tb_image_get_row (frame, 101)[137] = tb_image_get_row (exact, 101)[137];
  shift_red (frame, 137, 101, 9);

  g_autoptr (TbVerdicts) verdicts = judge (image, &meant, frame);
  g_assert_cmpint (verdicts->difference->max_error, >, 200);
  g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_OUTSIDE], ==, 1);
  g_assert_cmpint (verdicts->worst[0], ==, 137);
  g_assert_cmpint (verdicts->worst[1], ==, 101);
  g_assert_cmpint (verdicts->worst_error, ==, 9);
}

/* The floor is that of es3fTextureFilteringTests in the conformance suite, and OpenGL's 4 sub-pixel bits. */
static void
test_precisions (void)
{
  for (const TbPrecision *precision = tb_precisions; precision->name; precision++)
    {
      g_assert_cmpint (precision->coordinate_bits, >=, 20);
      g_assert_cmpint (precision->subtexel_bits, >=, 4);
      g_assert_cmpint (precision->subpixel_bits, >=, 4);
      g_assert_cmpint (precision->lod_bits, >=, 4);
      g_assert_cmpint (precision->color_bits, >=, 6);
      g_assert_cmpint (precision->nearest_color_bits, >=, 7);
    }
}

static void
test_against (void)
{
#define SCENE "sample:noise --zoom=4 "
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *drawn =
      tb_test_cli_run (folder, "render " SCENE "--size=90x60 --pan=0.05,0 --view=reference -o shot.png", 0);
  g_autoptr (JsonObject) same =
      tb_test_cli_run_json (folder, "compare " SCENE "--pan=0.05,0 --against=shot.png", 0);
  g_autoptr (JsonObject) moved = tb_test_cli_run_json (folder, "compare " SCENE "--against=shot.png", 1);
  g_autoptr (JsonObject) lenient =
      tb_test_cli_run_json (folder, "compare " SCENE "--against=shot.png --precision=conformance", 0);
  g_autoptr (JsonObject) strict =
      tb_test_cli_run_json (folder, "compare " SCENE "--against=shot.png --precision=direct3d", 1);
  static const char *const verdicts[] = { "identical", "permitted", "unjudged", "outside" };
  gint64 sum = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (verdicts); i++)
    sum += json_object_get_int_member (moved, verdicts[i]);
  g_assert_cmpint (sum, ==, 5400);
  g_assert_cmpint (json_object_get_int_member (moved, "pixels"), ==, 5400);
  g_assert_cmpint (json_object_get_int_member (same, "identical"), ==, 5400);
  g_assert_cmpstr (json_object_get_string_member (same, "renderer"), ==, "shot.png");

  /* A twentieth of a texel is within 4 sub-texel bits, and not within 7. */
  g_assert_cmpstr (json_object_get_string_member (lenient, "precision"), ==, "conformance");
  g_assert_cmpint (json_object_get_int_member (strict, "outside"), >,
                   json_object_get_int_member (moved, "outside"));

  tb_test_cli_assert_fails (folder, "compare " SCENE "--against=shot.png --size=91x60", "90×60");
  tb_test_cli_assert_fails (folder, "compare " SCENE "--against=absent.png", "absent.png");
  tb_test_cli_assert_fails (folder, "compare " SCENE "--precision=exact", "conformance");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verdicts/random-scenes", test_random_scenes);
  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree char *path = g_strconcat ("/verdicts/fault/", faults[i].name, NULL);
      g_test_add_data_func (path, &faults[i], test_fault);
    }
  g_test_add_func ("/verdicts/shortcuts", test_shortcuts);
  g_test_add_func ("/verdicts/rounding", test_rounding);
  g_test_add_func ("/verdicts/single-pixel", test_single_pixel);
  g_test_add_func ("/verdicts/precisions", test_precisions);
  g_test_add_func ("/verdicts/against", test_against);
  g_test_add_func ("/verdicts/reasons", test_reasons);
  return tb_test_run ();
}
