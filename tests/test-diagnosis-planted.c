/* Scenes that are sound by construction get none, one or two bugs planted in them, and the diagnosis must
 * name just those. The image, the size of its cells, the zoom and the offset all vary. TB_TEST_SEED picks
 * other scenes. */
#include <math.h>

#include "engine/tb-diagnosis.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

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
  { "derivative-jump", QUAD, WRAP | CAMERA, "uv=0,0,8,8 wrap=repeat shader-wrap=fract", { 1, 1.2 } },
  { "opposite-edge", QUAD, WRAP | CAMERA, "wrap=repeat", { 2, 3 }, .art = ART_RAMP },
  { "opposite-edge", SPLIT, WRAP | CAMERA, "wrap=repeat", { 2, 3 } },
  { "border-color", QUAD | GRID | SPLIT, WRAP | CAMERA, "wrap=clamp border-color=#000000ff", { 2, 3 } },
  { "missing-overlap", SPLIT, PADDING | LINEAR, "overlap=0" },
  { "missing-overlap", GRID, WRAP | LINEAR, "wrap=clamp-to-edge" },
  { "alpha-fringe", QUAD | GRID | SPLIT | ATLAS, ALPHA | LINEAR, "alpha=keep", .art = ART_HOLES },
  { "alpha-thinning", QUAD, ALPHA | CAMERA, "blend=cutout", { 0.2, 0.3 }, .art = ART_SPECKS },
  { "gamma-mips", QUAD | GRID | SPLIT, CAMERA | ART, "", { 0.3, 0.5 }, .art = ART_GRIT },
  { "incomplete-texture", QUAD | GRID | SPLIT | ATLAS | CUBE, LEVELS, "mip-count=5" },
  { "anisotropic-reach",
    ATLAS,
    PADDING | CAMERA | LEVELS,
    "gutter=1 anisotropy=16 max-level=0 tilt=86",
    { 1, 2 } },
  { "uv-precision", QUAD, WRAP | CAMERA, "uv=20,20,24,24 wrap=repeat uv-precision=half" },
  { "block-compression", ATLAS, PADDING | CAMERA | LINEAR, "gutter=0 format=bc1" NEAREST, { 2, 4 }, 0.2 },
  { "grid-mismatch", ATLAS, 0, "margin=3 spacing=0", .art = ART_SPACED },
  { "cube-edge", CUBE, 0, "cube-seamless=false" },
  { "mip-misaligned", SPLIT, PADDING | CAMERA, "overlap=3", { 0.5, 0.7 } },
  { "mip-edges", SPLIT, CAMERA, "mip-filter=lanczos mip-edges=wrap", { 0.26, 0.4 } },
  { "not-tileable", GRID, WRAP | ART, "", .art = ART_RAMP },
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

  tb_layout_init (&layout, scene, plot->image);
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

      if (!other
          || (bug->layouts & 1 << plot->layout && !(bug->needs & other->needs)
              && !g_str_equal (bug->cause, other->cause)))
        return bug;
    }
  return NULL;
}

static void
plot_init (Plot *plot, GRand *rand, int n_bugs)
{
  *plot = (Plot){ rand };

  const Bug *first = pick_bug (plot, NULL);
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

static TbDiagnosis *
diagnose (const Plot *plot)
{
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (plot->image, &plot->scene);

  return tb_diagnosis_new (list, TB_ALL_CAUSES, NULL, NULL);
}

/* Right is the planted causes and no others, and a fix after which there are none. */
static gboolean
try_plot (GRand *rand, int n_bugs)
{
  Plot plot;

  plot_init (&plot, rand, n_bugs);

  g_autoptr (TbImage) image = plot.image;
  g_autoptr (TbDiagnosis) diagnosis = diagnose (&plot);
  g_autoptr (GString) found = g_string_new (NULL);
  g_autofree char *keys = tb_test_scene_describe (&plot.scene);
  gboolean is_right = diagnosis->n_findings == !!plot.planted[0] + !!plot.planted[1];

  for (int i = 0; i < diagnosis->n_findings; i++)
    {
      is_right &= has_bug (&plot, diagnosis->findings[i].name);
      g_string_append_printf (found, " %s", diagnosis->findings[i].name);
    }

  g_assert_true (!diagnosis->fix.keys || tb_scene_set_all (&plot.scene, diagnosis->fix.keys, NULL));
  g_autoptr (TbDiagnosis) again = diagnose (&plot);
  g_assert_cmpint (again->n_findings == 0, ==, diagnosis->is_cured);

  if (!is_right || !diagnosis->is_cured)
    g_test_message ("Planted %s and %s, found%s%s: %d texels, %s",
                    plot.planted[0] ? plot.planted[0]->cause : "nothing",
                    plot.planted[1] ? plot.planted[1]->cause : "nothing", found->str,
                    diagnosis->is_cured ? "" : " and no cure", image->width, keys);
  return is_right && diagnosis->is_cured;
}

static void
test_planted (gconstpointer data)
{
  int n_bugs = GPOINTER_TO_INT (data);
  const char *seed = g_getenv ("TB_TEST_SEED");
  g_autoptr (GRand) rand =
      g_rand_new_with_seed (3 * (seed ? (guint32) g_ascii_strtoull (seed, NULL, 10) : 0) + n_bugs);
  int count = tb_test_count_cases (200);
  int n_right = 0;

  for (int n = 0; n < count; n++)
    n_right += try_plot (rand, n_bugs);
  g_test_message ("Right: %d of %d", n_right, count);
  g_assert_cmpint (n_right, >=, n_bugs == 0 ? count : count * 95 / 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/diagnosis/planted/none", GINT_TO_POINTER (0), test_planted);
  g_test_add_data_func ("/diagnosis/planted/one", GINT_TO_POINTER (1), test_planted);
  g_test_add_data_func ("/diagnosis/planted/two", GINT_TO_POINTER (2), test_planted);
  return tb_test_run ();
}
