/* Scenes that are sound by construction get none, one or two bugs planted in them, and the diagnosis must
 * name just those, bug by bug. Each cure must then draw the ideal. The image, the size of its cells, the zoom
 * and the offset all vary. TB_TEST_SEED picks other scenes. */
#include <math.h>

#include "analysis/seams/tb-seam-levels.h"
#include "sampler/tb-reference.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

#define USUAL_CASES 6
#define WIDTH 240
#define HEIGHT 180

#define QUAD (1 << TB_LAYOUT_QUAD)
#define GRID (1 << TB_LAYOUT_GRID)
#define SPLIT (1 << TB_LAYOUT_SPLIT)
#define ATLAS (1 << TB_LAYOUT_ATLAS)
#define CUBE (1 << TB_LAYOUT_CUBE)

/* What a bug needs of the scene. Two that need the same thing are not planted together. */
enum
{
  PADDING = 1 << 0,
  CAMERA = 1 << 1,
  WRAP = 1 << 2,
  ALPHA = 1 << 3,
  LINEAR = 1 << 4, /* filtering between texels, or none */
  LEVELS = 1 << 5,
  ART = 1 << 6,
};

typedef enum
{
  ART_PLAIN = 0,
  ART_RAMP = 1 << 0,   /* so that it does not tile */
  ART_HOLES = 1 << 1,  /* of clear black */
  ART_SPECKS = 1 << 2, /* on clear black */
  ART_GRIT = 1 << 3,   /* half the texels are black */
  ART_SPACED = 1 << 4, /* a sheet with a margin and a spacing */
} Art;

typedef struct
{
  const char *cause;
  int layouts;
  int needs;
  const char *keys;
  double zoom[2];
  double phase; /* if not 0, the zoom is whole and every join is this far into a pixel */
  Art art;
  const char *meant; /* keys that the ideal needs too, since the bug is in it as well */
  int tolerance;     /* in codes, where a cure cannot be exact */
} Bug;

#define NEAREST " mag-filter=nearest min-filter=nearest-mipmap-nearest"

static const Bug bugs[] = {
  { "atlas-neighbor", ATLAS, PADDING | CAMERA, "gutter=0", { 1.5, 4 } },
  { "atlas-neighbor", ATLAS, PADDING | CAMERA, "gutter-fill=clear", { 1.5, 4 } },
  { "mip-reach", ATLAS, PADDING | CAMERA, "gutter=1", { 0.15, 0.22 } },
  { "mip-reach", SPLIT, PADDING | CAMERA, "overlap=1", { 0.2, 0.4 } },
  { "rounding-tie", ATLAS, PADDING | CAMERA | LINEAR, "gutter=0" NEAREST, { 2, 4 }, 0.501 },
  { "geometry-gap", ATLAS | GRID | SPLIT, CAMERA | LINEAR, "snap=round background=#ff00ff" },
  { "msaa-extrapolation",
    ATLAS,
    PADDING | CAMERA | LINEAR,
    "gutter=0 msaa=4 centroid=false" NEAREST,
    { 2, 4 },
    0.7 },
  { "derivative-jump",
    QUAD,
    WRAP | CAMERA,
    "uv=0,0,8,8 wrap=repeat shader-wrap=fract",
    { 1, 1.2 },
    .meant = "shader-wrap=off" },
  { "opposite-edge",
    QUAD,
    WRAP | CAMERA,
    "wrap=repeat",
    { 2, 3 },
    .art = ART_RAMP,
    .meant = "wrap=clamp-to-edge" },
  { "opposite-edge", SPLIT, WRAP | CAMERA, "wrap=repeat", { 2, 3 } },
  { "border-color",
    QUAD | GRID | SPLIT,
    WRAP | CAMERA,
    "wrap=clamp border-color=#000000ff",
    { 2, 3 },
    .meant = "wrap=clamp-to-edge" },
  { "missing-overlap", SPLIT, PADDING | LINEAR, "overlap=0" },
  { "missing-overlap", GRID, WRAP | LINEAR, "wrap=clamp-to-edge" },
  { "alpha-fringe", QUAD | GRID | SPLIT | ATLAS, ALPHA | LINEAR, "alpha=keep", .art = ART_HOLES,
    .meant = "alpha=spread" },
  { "alpha-thinning", QUAD, ALPHA | CAMERA, "blend=cutout", { 0.2, 0.3 }, .art = ART_SPECKS },
  { "gamma-mips",
    QUAD | GRID | SPLIT,
    CAMERA | ART,
    "",
    { 0.3, 0.5 },
    .art = ART_GRIT,
    .meant = "mip-space=linear" },
  { "incomplete-texture", QUAD | GRID | SPLIT | ATLAS | CUBE, LEVELS, "mip-count=5",
    .meant = "mip-count=all" },
  { "anisotropic-reach",
    ATLAS,
    PADDING | CAMERA | LEVELS,
    "gutter=1 anisotropy=16 max-level=0 tilt=86",
    { 1, 2 } },
  { "uv-precision", QUAD, WRAP | CAMERA, "uv=20,20,24,24 wrap=repeat uv-precision=half",
    .meant = "uv-precision=full" },
  { "block-compression",
    ATLAS,
    PADDING | CAMERA | LINEAR,
    "gutter=0 format=bc1" NEAREST,
    { 2, 4 },
    0.2,
    .tolerance = 32 },
  { "grid-mismatch", ATLAS, 0, "margin=3 spacing=0", .art = ART_SPACED },
  { "cube-edge", CUBE, 0, "cube-seamless=false" },
  { "mip-misaligned", SPLIT, PADDING | CAMERA, "overlap=3", { 0.5, 0.7 } },
  { "mip-edges", SPLIT, CAMERA, "mip-filter=lanczos mip-edges=wrap", { 0.26, 0.4 } },
  { "not-tileable", GRID, WRAP | ART, "", .art = ART_RAMP, .meant = "wrap=mirrored-repeat" },
};

/* Settings that are often to blame, here set right. */
static const char *const decoys[] = {
  "",
  "msaa=4 centroid=true",
  "snap=floor-ceil",
  "anisotropy=16",
  "profile=desktop format=srgb8-alpha8 mip-space=encoded",
};

typedef struct
{
  GRand *rand;
  TbLayoutKind layout;
  const Bug *planted[2];
  Art art;
  int cell, margin, spacing; /* of a sheet */
  TbImage *image;
  TbScene scene;
} Plot;

/* Waves that fit the image a whole number of times, with some grain. */
static TbRgba
paint (const Plot *plot, const double phases[3], int size, int x, int y)
{
  int pitch = plot->cell + plot->spacing;
  guint32 cell =
      (guint32) ((x - plot->margin) / pitch * 7919 + (y - plot->margin) / pitch * 104729) * 2654435761U;
  int code[3];

  if (plot->spacing
      && (MIN (x, y) < plot->margin || (x - plot->margin) % pitch >= plot->cell
          || (y - plot->margin) % pitch >= plot->cell))
    return TB_RGBA (255, 0, 255, 255);
  if ((plot->art & ART_HOLES && (x + 3) % 8 < 3 && (y + 3) % 8 < 3)
      || (plot->art & ART_SPECKS && g_rand_int_range (plot->rand, 0, 6) > 0))
    return 0;
  if (plot->art & ART_GRIT && g_rand_boolean (plot->rand))
    return TB_RGBA (0, 0, 0, 255);

  for (int c = 0; c < 3; c++)
    {
      double wave = sin (2 * G_PI * (c + 1) * x / size + phases[c])
                    + sin (2 * G_PI * (3 - c) * y / size + 2 * phases[c]);

      code[c] = 150 + (int) (20 * wave) + g_rand_int_range (plot->rand, -12, 13);
      if (plot->layout == TB_LAYOUT_ATLAS)
        code[c] += (int) (cell >> (8 * c + 8) & 0xff) * 100 / 255 - 50;
      if (plot->art & ART_RAMP)
        code[c] += 50 * (x + y) / size - 50;
    }
  return TB_RGBA (code[0], code[1], code[2], 255);
}

static gboolean
has_bug (const Plot *plot, const char *cause)
{
  return (plot->planted[0] && g_str_equal (plot->planted[0]->cause, cause))
         || (plot->planted[1] && g_str_equal (plot->planted[1]->cause, cause));
}

static void
make_image (Plot *plot)
{
  GRand *rand = plot->rand;
  double phases[3] = { g_rand_double (rand) * 7, g_rand_double (rand) * 7, g_rand_double (rand) * 7 };
  int size = 8 * g_rand_int_range (rand, 5, 8);

  plot->cell = g_rand_int_range (rand, 8, 34);
  if (has_bug (plot, "block-compression"))
    plot->cell = plot->cell / 4 * 4 + 2;
  if (plot->art & ART_SPACED)
    {
      plot->margin = g_rand_int_range (rand, 0, 3);
      plot->spacing = g_rand_int_range (rand, 1, 4);
    }
  if (plot->layout == TB_LAYOUT_ATLAS)
    size = g_rand_int_range (rand, 6, 10) * (plot->cell + plot->spacing) - plot->spacing + 2 * plot->margin;
  else if (plot->layout == TB_LAYOUT_SPLIT)
    size = g_rand_int_range (rand, 100, 300);

  plot->image = tb_image_new (size, size);
  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++)
      tb_image_get_row (plot->image, y)[x] = paint (plot, phases, size, x, y);
}

/* The layout's top left corner is in view, so that there are outer edges as well as joins. */
static void
aim_camera (Plot *plot)
{
  TbScene *scene = &plot->scene;
  double phase = 0;
  TbLayout layout;

  tb_layout_init (&layout, scene, tb_test_get_asset (plot->image));
  scene->zoom_fit = FALSE;
  scene->zoom =
      g_rand_double_range (plot->rand, plot->layout == TB_LAYOUT_ATLAS || plot->planted[0] ? 1.2 : 0.26, 3);
  for (int i = 0; i < 2; i++)
    if (plot->planted[i] && plot->planted[i]->zoom[0] > 0)
      {
        scene->zoom = g_rand_double_range (plot->rand, plot->planted[i]->zoom[0], plot->planted[i]->zoom[1]);
        phase = plot->planted[i]->phase;
      }
  if (phase > 0)
    scene->zoom = round (scene->zoom);

  /* Quads that are 0.45 of a pixel too narrow soon leave a gap. */
  double step =
      tb_layout_get_edge (&layout, 0, 2 % (layout.count[0] + 1)) - tb_layout_get_edge (&layout, 0, 1);
  if (has_bug (plot, "geometry-gap"))
    scene->zoom = (floor (step * g_rand_double_range (plot->rand, 1.05, 1.3)) + 0.45) / step;

  /* A jump shows only inside a block of 2×2 pixels, where copies of an odd width put every other one. */
  if (has_bug (plot, "derivative-jump"))
    scene->zoom = (2 * ceil (scene->zoom * plot->image->width / 2) + 1) / plot->image->width;

  for (int axis = 0; axis < 2; axis++)
    {
      double corner = g_rand_int_range (plot->rand, 5, 20) + (phase > 0 ? phase : g_rand_double (plot->rand));

      scene->pan[axis] = (scene->size[axis] / 2.0 - corner) / scene->zoom - layout.extent[axis] / 2;
      if (scene->tilt != 0)
        scene->pan[axis] = g_rand_double_range (plot->rand, -8, 8);
    }
  if (plot->layout == TB_LAYOUT_CUBE)
    {
      scene->rotate = g_rand_double_range (plot->rand, 30, 60);
      scene->tilt = g_rand_double_range (plot->rand, -30, 30);
      scene->fov = g_rand_double_range (plot->rand, 30, 70);
    }
}

static const Bug *
pick_bug (const Plot *plot, const Bug *other)
{
  for (int tries = 0; tries < 100; tries++)
    {
      const Bug *bug = &bugs[g_rand_int_range (plot->rand, 0, G_N_ELEMENTS (bugs))];

      if (bug->layouts & 1 << plot->layout && !(bug->needs & other->needs)
          && !g_str_equal (bug->cause, other->cause))
        return bug;
    }
  return NULL;
}

static void
plot_init (Plot *plot, GRand *rand, const Bug *first, int n_bugs)
{
  *plot = (Plot){ rand };

  do
    plot->layout = g_rand_int_range (rand, 0, TB_LAYOUT_CUBE + 1);
  while (!(first->layouts & 1 << plot->layout));

  plot->planted[0] = n_bugs > 0 ? first : NULL;
  plot->planted[1] = n_bugs > 1 ? pick_bug (plot, first) : NULL;
  plot->art = n_bugs == 0 && g_rand_boolean (rand) ? ART_HOLES : ART_PLAIN;
  for (int i = 0; i < 2; i++)
    plot->art |= plot->planted[i] ? plot->planted[i]->art : ART_PLAIN;
  make_image (plot);

  plot->scene = tb_test_scene ("size=%dx%d alpha=spread grid=6x6 tile-size=32 overlap=4 cell=%dx%d margin=%d "
                               "spacing=%d gutter=2 %s %s",
                               WIDTH, HEIGHT, plot->cell, plot->cell, plot->margin, plot->spacing,
                               plot->layout == TB_LAYOUT_GRID ? "wrap=repeat" : "",
                               n_bugs == 0 ? decoys[g_rand_int_range (rand, 0, G_N_ELEMENTS (decoys))] : "");
  plot->scene.layout = plot->layout;
  for (int i = 0; i < 2; i++)
    g_assert_true (!plot->planted[i] || tb_scene_set_all (&plot->scene, plot->planted[i]->keys, NULL));
  aim_camera (plot);
}

/* Whether the scene with a cure's keys draws what was meant, by a comparison that the diagnosis has no part
 * in. A cure that gives up part of the picture, as nearest filters do, is held to the ideal that gives up the
 * same; the combined fix (`is_whole`) is also held to what each bug's row says. */
static gboolean
draws_ideal (const Plot *plot, const char *keys, gboolean is_whole)
{
  TbScene cured = plot->scene;
  int tolerance = TB_SEAM_PIXEL_ERROR;

  g_assert_true (tb_scene_set_all (&cured, keys ? keys : "", NULL));

  TbScene meant = cured;
  for (int i = 0; i < 2 && plot->planted[i]; i++)
    {
      g_assert_true (!is_whole || !plot->planted[i]->meant
                     || tb_scene_set_all (&meant, plot->planted[i]->meant, NULL));
      tolerance = MAX (tolerance, plot->planted[i]->tolerance);
    }
  if (plot->layout == TB_LAYOUT_ATLAS)
    {
      meant.margin = plot->margin;
      meant.spacing = plot->spacing;
    }

  g_autoptr (TbDrawList) list = tb_test_new_draw_list (plot->image, &cured);
  g_autoptr (TbImage) frame = tb_reference_new_frame (list, NULL);
  g_autoptr (TbDrawList) sound = tb_test_new_draw_list (plot->image, &meant);
  g_autoptr (TbDrawList) uncut = tb_draw_list_new_uncut (sound, NULL, NULL);
  g_autoptr (TbImage) ideal = tb_reference_new_frame (uncut, NULL);
  g_autoptr (TbDifference) difference = tb_difference_new (frame, ideal, NULL);

  if (difference->max_error > tolerance)
    g_test_message ("With %s, the picture is %d from the ideal", keys, difference->max_error);
  return difference->max_error <= tolerance && tb_draw_list_get_completeness (list) == TB_COMPLETE;
}

static gboolean
is_cured_by (const Plot *plot, const char *keys, gboolean is_whole)
{
  g_autoptr (TbDiagnosis) again = tb_test_diagnose (plot->image, plot->scene, keys);

  if (again->n_findings > 0)
    g_test_message ("With %s, %s is left", keys, again->findings[0].name);
  return tb_diagnosis_is_clean (again) && draws_ideal (plot, keys, is_whole);
}

/* Right is the planted causes and no others, and cures that all work. */
static gboolean
try_plot (GRand *rand, const Bug *first, int n_bugs)
{
  Plot plot;

  plot_init (&plot, rand, first, n_bugs);

  g_autoptr (TbImage) image = plot.image;
  g_autoptr (TbDiagnosis) diagnosis = tb_test_diagnose (image, plot.scene, NULL);
  g_autoptr (GString) found = g_string_new (NULL);
  g_autofree char *keys = tb_test_scene_describe (&plot.scene);
  gboolean is_right = diagnosis->n_findings == !!plot.planted[0] + !!plot.planted[1];

  for (int i = 0; i < diagnosis->n_findings; i++)
    {
      is_right &= has_bug (&plot, diagnosis->findings[i].name) && diagnosis->findings[i].n_fixes > 0;
      g_string_append_printf (found, " %s", diagnosis->findings[i].name);
    }

  is_right &= diagnosis->is_cured && (n_bugs == 0 || is_cured_by (&plot, diagnosis->fix.keys, TRUE));
  for (int i = 0; n_bugs == 1 && is_right && i < diagnosis->findings[0].n_fixes; i++)
    if (!g_str_equal (diagnosis->findings[0].fixes[i].keys, diagnosis->fix.keys))
      is_right = is_cured_by (&plot, diagnosis->findings[0].fixes[i].keys, FALSE);

  if (!is_right)
    g_test_message ("Planted %s and %s, found%s%s: %d texels, %s",
                    plot.planted[0] ? plot.planted[0]->cause : "nothing",
                    plot.planted[1] ? plot.planted[1]->cause : "nothing", found->str,
                    diagnosis->is_cured ? "" : " and no cure", image->width, keys);
  return is_right;
}

/* Each bug is a test of its own: first with its layouts sound, then alone, then with another. */
static void
test_planted (gconstpointer data)
{
  const Bug *bug = data;
  const char *seed = g_getenv ("TB_TEST_SEED");
  guint32 seeds[2] = { seed ? (guint32) g_ascii_strtoull (seed, NULL, 10) : 0, (guint32) (bug - bugs) };
  g_autoptr (GRand) rand = g_rand_new_with_seed_array (seeds, 2);
  int count = tb_test_count_cases (USUAL_CASES);

  for (int n_bugs = 0; n_bugs <= 2; n_bugs++)
    {
      int n_right = 0;

      for (int n = 0; n < count; n++)
        n_right += try_plot (rand, bug, n_bugs);

      /* A short run takes the first of the usual cases. */
      for (int n = count; n < USUAL_CASES; n++)
        {
          Plot skipped;

          plot_init (&skipped, rand, bug, n_bugs);
          tb_image_unref (skipped.image);
        }
      g_test_message ("Right with %d planted, for %s: %d of %d", n_bugs, bug->cause, n_right, count);
      if (n_right < count)
        g_test_fail ();
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (bugs); i++)
    {
      g_autofree char *path = g_strdup_printf ("/diagnosis/planted/%s/%zu", bugs[i].cause, i);

      g_test_add_data_func (path, &bugs[i], test_planted);
    }
  return tb_test_run ();
}
