/* With layers, anisotropy, edges or dense texels, a wrong picture is outside and another method is permitted.
 */
#include <math.h>

#include "oracle/oracle-sampler.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-verdicts.h"

#define PINK TB_RGBA (255, 105, 180, 255)

typedef enum
{
  WRONG_PINK,
  WRONG_IMAGE,
  WRONG_SHIFTED,
  WRONG_FLIPPED,
  N_WRONGS,
} Wrong;

static TbImage *
new_image (const TbScene *scene, guint32 seed)
{
  return scene->layout == TB_LAYOUT_ATLAS ? tb_test_map_new (3, seed)
                                          : tb_test_image_new_noise (64, 64, FALSE, seed);
}

static TbImage *
new_plain_frame (const TbScene *scene, TbRgba color)
{
  TbImage *frame = tb_image_new (scene->size[0], scene->size[1]);

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      tb_image_get_row (frame, y)[x] = color;
  return frame;
}

static TbImage *
new_wrong_frame (TbScene scene, Wrong wrong)
{
  g_autoptr (TbImage) image = new_image (&scene, wrong == WRONG_IMAGE ? 2 : 1);
  TbImage *frame = new_plain_frame (&scene, PINK);

  if (wrong == WRONG_SHIFTED)
    scene.pan[0] += 3;

  g_autoptr (TbImage) drawn = tb_test_draw_reference (image, &scene);
  for (int y = 0; wrong != WRONG_PINK && y < frame->height; y++)
    memcpy (tb_image_get_row (frame, y),
            tb_image_get_row (drawn, wrong == WRONG_FLIPPED ? frame->height - 1 - y : y),
            frame->width * sizeof (TbRgba));
  return frame;
}

/* Noise is the hard case, as almost any colour lies between the texels under a footprint. */
static void
test_wrong_pictures (void)
{
  static const char *const views[] = {
    "layout=atlas zoom=1.5",
    "layout=atlas zoom=1 rotate=20",
    "layout=atlas zoom=1.5 blend=premultiplied alpha=premultiply",
    "layout=atlas zoom=1.5 blend=cutout",
    "layout=atlas zoom=1.5 blend=off",
    "layout=atlas zoom=1.5 format=srgb8-alpha8",
    "layout=atlas zoom=3 mag-filter=nearest",
    "layout=atlas zoom=2 anisotropy=4",
    "layout=atlas zoom=1.3 msaa=4",
    "zoom=4 anisotropy=2",
    "zoom=4 anisotropy=16 mag-filter=nearest",
    "zoom=1 anisotropy=16",
    "zoom=1.5 anisotropy=8 tilt=45 rotate=30",
    "zoom=1 anisotropy=4 corners=0,0,3,0,3,1,0,1",
    "zoom=2 anisotropy=4 format=srgb8-alpha8",
  };
  static const char *const names[N_WRONGS] = { "pink", "another image", "shifted", "flipped" };

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    for (Wrong wrong = 0; wrong < N_WRONGS; wrong++)
      {
        TbScene scene = tb_test_scene ("size=64x48 wrap=repeat %s", views[i]);
        g_autoptr (TbImage) image = new_image (&scene, 1);
        g_autoptr (TbImage) frame = new_wrong_frame (scene, wrong);
        g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &scene, frame);
        int n_far = (int) tb_difference_count_above (verdicts->difference, 64);
        int n_caught = 0;

        for (int y = 0; y < frame->height; y++)
          for (int x = 0; x < frame->width; x++)
            n_caught += tb_difference_get_row (verdicts->difference, y)[x] > 64
                        && tb_verdicts_get_reason (verdicts, x, y) == TB_REASON_OUTSIDE;

        g_test_message ("%s, %s: %.1f%% of %d", views[i], names[wrong], 100.0 * n_caught / n_far, n_far);
        if (n_far < 100 || n_caught < 0.85 * n_far)
          g_test_fail ();
      }
}

/* The layers beneath cannot answer for one that is missing. */
static void
test_missing_layer (void)
{
  TbScene scene = tb_test_scene ("size=64x48 layout=atlas zoom=2");
  g_autoptr (TbImage) meant = tb_test_map_new (2, 3);
  g_autoptr (TbImage) drawn = tb_test_map_new (1, 3);
  g_autoptr (TbImage) frame = tb_test_draw_reference (drawn, &scene);
  g_autoptr (TbVerdicts) verdicts = tb_test_judge (meant, &scene, frame);

  g_assert_cmpint (tb_difference_count_above (verdicts->difference, 16), >, 1000);
  g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_OUTSIDE], >=,
                   tb_difference_count_above (verdicts->difference, 16));
}

/* Each layer takes its own level of detail within the bounds, and the differences add up. */
static void
test_permitted_layers (void)
{
  static const char *const modes[] = { "blend=straight", "blend=premultiplied", "blend=cutout",
                                       "format=srgb8-alpha8" };
  g_autoptr (TbImage) image = tb_test_map_new (4, 4);

  for (gsize i = 0; i < G_N_ELEMENTS (modes); i++)
    {
      TbScene meant = tb_test_scene ("size=48x40 layout=atlas zoom=0.8 %s", modes[i]);
      TbScene drawn = tb_test_scene_change (meant, "lod-bias=0.8");
      g_autoptr (TbImage) frame = tb_test_draw_reference (image, &drawn);
      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &meant, frame);

      g_assert_cmpint (verdicts->by_reason[TB_REASON_LAYERS], >, 1000);
      g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_UNJUDGED] + verdicts->by_verdict[TB_VERDICT_OUTSIDE],
                       ==, 0);
    }
}

/* A row of probes along the ellipse's major axis, as hardware takes them. */
typedef struct
{
  const char *name;
  gboolean rounds_up; /* the count, to a power of two */
  double span;        /* of the axis, less `inset` minor axes */
  double inset;
  double falloff; /* of a Gaussian weight, at the ends */
} Method;

/* The footprint has these axes, in texels. The major one runs along s. */
static TbRgba
sample_probes (const Method *method, const TbTexture *texture, const TbScene *scene, const double st[2],
               double major, double minor)
{
  double ratio = fmin (major / minor, scene->sampler.anisotropy);
  int count = (int) (method->rounds_up ? exp2 (ceil (log2 (ratio))) : ceil (ratio));
  double step = major / ratio / texture->levels[0]->width;
  double length = method->span * ratio * step - method->inset * step;
  double sum[5] = { 0 };
  TbScene isotropic = tb_test_scene_change (*scene, "anisotropy=1");

  for (int i = 0; i < count; i++)
    {
      double along = method->inset > 0 ? i / (count - 1.0) - 0.5 : (i + 0.5) / count - 0.5;
      OracleVarying at[2] = { { st[0] + along * length, step, 0 }, { st[1], 0, 0 } };
      OracleColor color = oracle_sample (texture, &isotropic, at, &(OracleNudge){ 0 });
      double weight = exp (-4 * method->falloff * along * along);

      for (int c = 0; c < 4; c++)
        sum[c] += weight * 255 * color.channel[c];
      sum[4] += weight;
    }
  return TB_RGBA (lround (sum[0] / sum[4]), lround (sum[1] / sum[4]), lround (sum[2] / sum[4]),
                  lround (sum[3] / sum[4]));
}

static void
test_permitted_methods (void)
{
  static const Method methods[] = {
    { "even", FALSE, 1, 0, 0 },
    { "powers of two", TRUE, 1, 0, 0 },
    { "Feline", FALSE, 1, 1, 2 },
    { "short", TRUE, 0.6, 0, 0 },
  };
  g_autoptr (TbImage) image = tb_test_image_new_noise (128, 128, FALSE, 9);
  g_autoptr (GRand) rand = g_rand_new_with_seed (9);

  for (int n = 0; n < 32; n++)
    {
      const Method *method = &methods[n % G_N_ELEMENTS (methods)];
      TbScene scene = tb_test_scene ("size=24x20 wrap=repeat zoom=1 corners=0,0,1,0,1,1,0,1");
      double ratio = g_rand_double_range (rand, 1.2, 12);

      scene.sampler.anisotropy = 2 << g_rand_int_range (rand, 0, 4);
      scene.zoom = exp2 (g_rand_double_range (rand, -1.5, 1.5));
      scene.rotate = g_rand_double_range (rand, -180, 180);
      scene.corners[2] = scene.corners[4] = ratio;

      g_autoptr (TbTexture) texture = tb_texture_new (image, &scene, NULL);
      g_autoptr (TbImage) frame = new_plain_frame (&scene, 0);
      double angle = scene.rotate * G_PI / 180;

      for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
          {
            double a = (x + 0.5 - frame->width / 2.0) / scene.zoom / image->width;
            double b = (y + 0.5 - frame->height / 2.0) / scene.zoom / image->height;
            double st[2] = { ratio * (0.5 + a * cos (angle) + b * sin (angle)),
                             0.5 - b * cos (angle) + a * sin (angle) };

            tb_image_get_row (frame, y)[x] =
                sample_probes (method, texture, &scene, st, ratio / scene.zoom, 1 / scene.zoom);
          }

      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &scene, frame);
      g_test_message ("%s, ratio %.1f of %d: %d permitted", method->name, ratio, scene.sampler.anisotropy,
                      (int) verdicts->by_reason[TB_REASON_ANISOTROPY]);
      g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_UNJUDGED] + verdicts->by_verdict[TB_VERDICT_OUTSIDE],
                       ==, 0);
    }
}

/* In these views an edge passes every pixel, or each may read any texel. The frame shows only the background.
 */
static void
test_no_free_pass (void)
{
  static const char *const views[] = {
    "layout=grid grid=40x40 zoom=0.25 pan=2,2",
    "layout=grid grid=40x40 zoom=0.25 pan=1,1 msaa=4",
    "layout=grid grid=40x40 zoom=0.25 pan=1,1 msaa=4 centroid=true",
    "uv=-9e4,-9e4,9e4,9e4 wrap=repeat zoom=0.0003 min-filter=nearest",
    "uv=-9e4,-9e4,9e4,9e4 wrap=repeat zoom=0.003 min-filter=linear anisotropy=16",
  };
  g_autoptr (TbImage) image = tb_test_image_new_noise (4, 4, FALSE, 10);

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      tb_image_get_row (image, y)[x] &= TB_RGBA (127, 255, 255, 255);

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      TbScene scene = tb_test_scene ("size=16x16 background=#ff69b4ff %s", views[i]);
      g_autoptr (TbImage) frame = new_plain_frame (&scene, PINK);
      g_autoptr (TbVerdicts) verdicts = tb_test_judge (image, &scene, frame);

      g_assert_cmpint (verdicts->by_verdict[TB_VERDICT_OUTSIDE], ==, 256);
    }
}

/* One white texel in a black image could be what any pixel reads. The quad covers a quarter of the frame. */
static void
test_inconclusive (void)
{
#define DENSE                                                                                                \
  "--uv=-9e4,-9e4,9e4,9e4 --wrap=repeat --min-filter=nearest --size=32x32 --zoom=0.000001388888889 "         \
  "--pan=32,32 "
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GString) speck = g_string_new ("P2 64 64 255 255");

  for (int i = 1; i < 64 * 64; i++)
    g_string_append (speck, " 0");
  tb_test_folder_write (folder, "speck.pgm", g_string_append_c (speck, '\n')->str);
  tb_test_folder_write (folder, "white.pgm", "P2 1 1 255 255\n");
  g_free (
      tb_test_cli_run (folder, "render white.pgm --size=32x32 --zoom=16 --view=reference -o white.png", 0));

  g_autoptr (JsonObject) answer =
      tb_test_cli_run_json (folder, "compare speck.pgm " DENSE "--against=white.png", 1);
  g_assert_cmpint (json_object_get_int_member (answer, "outside"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (answer, "unjudged"), >, 128);
  g_assert_nonnull (strstr (json_object_get_string_member (answer, "summary"), "may be wrong"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/verdicts/bounds/wrong-pictures", test_wrong_pictures);
  g_test_add_func ("/verdicts/bounds/missing-layer", test_missing_layer);
  g_test_add_func ("/verdicts/bounds/permitted-layers", test_permitted_layers);
  g_test_add_func ("/verdicts/bounds/permitted-methods", test_permitted_methods);
  g_test_add_func ("/verdicts/bounds/no-free-pass", test_no_free_pass);
  g_test_add_func ("/verdicts/bounds/inconclusive", test_inconclusive);
  return tb_test_run ();
}
