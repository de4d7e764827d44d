/* The diagnosis on scenes whose bug is known: those of the gallery, bugs from public trackers reduced to a
 * few texels, and real sheets. */
#include "analysis/seams/tb-seam-difference.h"
#include "runtime/tb-gallery.h"
#include "samples/tb-sample.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"
#include "text/tb-fix-wording.h"

#define BLACK TB_RGBA (0, 0, 0, 255)
#define WHITE TB_RGBA (255, 255, 255, 255)
#define NEAREST " mag-filter=nearest min-filter=nearest"

static TbRgba
paint_cell (int column, int row)
{
  static const TbRgba colors[] = { TB_RGBA (255, 0, 0, 255), TB_RGBA (0, 255, 0, 255),
                                   TB_RGBA (0, 0, 255, 255), TB_RGBA (255, 255, 0, 255) };

  return colors[column % 2 + row % 2 * 2];
}

/* clang-format off */
static TbRgba cells_8 (int x, int y) { return paint_cell (x / 8, y / 8); }
static TbRgba cells_16 (int x, int y) { return paint_cell (x / 16, y / 16); }
static TbRgba cells_18 (int x, int y) { return paint_cell (x / 18, y / 18); }
static TbRgba cells_32 (int x, int y) { return paint_cell (x / 32, y / 32); }
static TbRgba cells_64 (int x, int y) { return paint_cell (x / 64, y / 64); }
static TbRgba cells_256 (int x, int y) { return paint_cell (x / 256, y / 256); }
static TbRgba spaced (int x, int y) { return (x + 1) % 18 < 2 || (y + 1) % 18 < 2 ? BLACK : cells_18 (x, y); }
static TbRgba bottom_row (int x, int y) { return y == 15 ? WHITE : TB_RGBA (255, 255, 255, 0); }
static TbRgba white (int x, int y) { return WHITE; }
static TbRgba step (int x, int y) { return x < 256 ? BLACK : WHITE; }
static TbRgba white_on_clear (int x, int y) { return ABS (x - 16) < 8 && ABS (y - 16) < 8 ? WHITE : 0; }
static TbRgba checker (int x, int y) { return (x + y) % 2 ? WHITE : BLACK; }
static TbRgba ramp (int x, int y) { return TB_RGBA (x % 256, y % 256, 128, 255); }
static TbRgba zigzag (int x, int y) { return TB_RGBA (7 * ABS (x % 64 - 32), 7 * ABS ((y + 16) % 64 - 32), 128, 255); }
/* clang-format on */

/* Each finding's own fix removes it, and the combined fix removes all. */
static TbDiagnosis *
check (TbImage *image, TbScene scene, const char *cause)
{
  TbDiagnosis *diagnosis = tb_test_diagnose (image, scene, NULL);

  g_test_message ("%s, cured by %s", cause, diagnosis->fix.keys);
  g_assert_cmpstr (diagnosis->findings[0].name, ==, cause);
  if (diagnosis->findings[0].cause == TB_CAUSE_CUBE_MISMATCH)
    {
      /* Only the artist can cure it. */
      g_assert_false (diagnosis->is_cured || diagnosis->fix.keys || diagnosis->findings[0].n_fixes);
      return diagnosis;
    }

  for (int i = 0; i < diagnosis->n_findings; i++)
    {
      const TbFinding *finding = &diagnosis->findings[i];
      g_autoptr (TbDiagnosis) after = tb_test_diagnose (image, scene, finding->fix.keys);

      g_assert_true (g_str_has_suffix (finding->sentence, ".") && finding->fix.label && finding->fix.cost);
      g_assert_cmpint (finding->pixels_after, ==, 0);
      for (int j = 0; j < after->n_findings; j++)
        g_assert_cmpstr (after->findings[j].name, !=, finding->name);
    }
  g_assert_true (diagnosis->is_cured);
  tb_test_assert_clean (image, scene, diagnosis->fix.keys);
  return diagnosis;
}

/* The window shows a count beside the finding's: of seams, or where the ideal has the fault too, of pixels
 * that the fix changes. Rounding quads also moves their edges, which adds a sixth to the first. */
static void
check_figures (const TbDocument *document, const TbDiagnosis *diagnosis)
{
  g_autoptr (TbRuntime) runtime = tb_runtime_new (TB_DEVICE_DEFAULT);
  g_autoptr (TbDrawList) list =
      tb_runtime_new_draw_list (runtime, document->source->asset, &document->scene, NULL, NULL);
  g_autoptr (TbDifference) seams = tb_seam_difference_new (list, NULL, NULL, NULL);
  gint64 affected = diagnosis->findings[0].stats.pixels;
  TbScene scene = document->scene;

  /* Decoding spoils every texel for a shader, though a frame encodes them again. */
  if (diagnosis->findings[0].cause == TB_CAUSE_NORMAL_AS_COLOR)
    g_assert_cmpint (affected, ==,
                     (gint64) 4 * document->source->image->width * document->source->image->height);
  else if (tb_seam_difference_count_affected (seams) > 0)
    g_assert_cmpint (ABS (tb_seam_difference_count_affected (seams) - affected), <=, affected / 5);
  else if (diagnosis->findings[0].cause != TB_CAUSE_CUBE_MISMATCH)
    {
      g_assert_true (tb_scene_set_all (&scene, diagnosis->fix.keys, NULL));

      g_autoptr (TbDrawList) cured =
          tb_runtime_new_draw_list (runtime, document->source->asset, &scene, NULL, NULL);
      g_autoptr (TbImage) frame = tb_runtime_draw_reference (cured, NULL);
      g_autoptr (TbDifference) change = tb_difference_new (seams->frames[0], frame, NULL);
      TbCause cause = diagnosis->findings[0].cause;

      /* Mirroring turns whole copies over, and keeping the coverage brings back only some of the same leaves.
       */
      if (cause == TB_CAUSE_NOT_TILEABLE || cause == TB_CAUSE_ALPHA_THINNING)
        g_assert_cmpint (tb_seam_difference_count_affected (change), >=, affected / 3);
      else
        g_assert_cmpint (ABS (tb_seam_difference_count_affected (change) - affected), <=, affected / 5);
    }
}

/* A fault that the eye finds: a line most of the way across, far from the colour that was meant. */
static void
check_card (const TbExhibit *exhibit)
{
  g_auto (TbDocument) document = { 0 };

  g_assert_true (tb_gallery_load_card (&document, exhibit, NULL));
  g_assert_cmpint (document.scene.size[0], <=, TB_GALLERY_CARD_WIDTH + 2);
  g_assert_cmpint (document.scene.size[1], <=, TB_GALLERY_CARD_HEIGHT + 2);

  g_autoptr (TbDiagnosis) diagnosis =
      tb_test_diagnose (tb_test_lend_image (document.source), document.scene, NULL);
  g_assert_cmpstr (diagnosis->findings[0].name, ==, exhibit->cause);
  g_assert_cmpint (diagnosis->findings[0].stats.pixels, >=, 150);
  g_assert_cmpint (diagnosis->findings[0].stats.max_error, >=, 40);
}

/* The ground's own edge is spoilt too, but the title promises the line above. */
static void
test_line_above_sprite (void)
{
  const TbExhibit *exhibit = tb_causes_get_exhibits ();
  g_auto (TbDocument) document = { 0 };
  g_autoptr (TbRuntime) runtime = tb_runtime_new (TB_DEVICE_DEFAULT);

  while (!g_str_equal (exhibit->cause, "opposite-edge"))
    exhibit++;
  g_assert_true (tb_gallery_load_card (&document, exhibit, NULL));

  g_autoptr (TbDrawList) list =
      tb_runtime_new_draw_list (runtime, document.source->asset, &document.scene, NULL, NULL);
  g_autoptr (TbImage) card = tb_runtime_draw_reference (list, NULL);
  int top = (card->height - (int) document.scene.zoom * document.source->image->height) / 2;

  g_assert_cmpint (top, >=, 4);
  g_assert_cmpint (
      tb_rgba_distance (tb_image_get_row (card, top)[card->width / 2], document.scene.background), >=, 40);
}

static void
test_gallery (void)
{
  static const int sizes[][2] = { { 480, 290 }, { 333, 517 }, { 1024, 768 }, { 180, 180 } };
  int n_sizes = MIN (tb_test_count_cases (G_N_ELEMENTS (sizes)), (int) G_N_ELEMENTS (sizes));
  TbCauses shown = 0;

  for (const TbExhibit *exhibit = tb_causes_get_exhibits (); exhibit->cause; exhibit++)
    {
      g_autofree char *location = g_strconcat (TB_GALLERY_PREFIX, exhibit->cause, NULL);
      g_auto (TbDocument) document = { 0 };

      g_assert_true (tb_gallery_load (&document, location, NULL));
      for (int i = 0; i < (document.is_size_fixed ? 1 : n_sizes); i++)
        {
          if (!document.is_size_fixed)
            memcpy (document.scene.size, sizes[i], sizeof sizes[i]);

          g_autoptr (TbDiagnosis) diagnosis =
              check (tb_test_lend_image (document.source), document.scene, exhibit->cause);
          shown |= TB_CAUSE_BIT (diagnosis->findings[0].cause);
          if (i == 0)
            check_figures (&document, diagnosis);
        }

      /* A pane of the smallest window would reduce a larger frame, and with it a line one pixel wide. */
      if (document.is_size_fixed)
        g_assert_cmpint (MAX (document.scene.size[0], document.scene.size[1]), <=, 180);
      check_card (exhibit);
    }
  g_assert_cmphex (shown, ==, TB_ALL_CAUSES);
}

static void
test_reports (void)
{
  /* The errors follow from box filters in one dimension. Without a paint, the image is the leaves. */
  static const struct
  {
    const char *cause;
    int width, height;
    TbTestPaint *paint;
    const char *keys;
    const char *fix;
    int max_error;
  } reports[] = {
    { "atlas-neighbor", 64, 64, cells_16, "layout=atlas cell=16x16 zoom=4", "gutter=1" },
    { "mip-reach", 1024, 1024, cells_256, "layout=atlas cell=250x250 margin=3 spacing=6 zoom=0.125" },
    { "mip-reach", 512, 512, zigzag, "layout=split overlap=2 zoom=0.125", "overlap=8" },
    { "rounding-tie", 64, 64, cells_8, "layout=atlas cell=8x8 zoom=4 pan=-0.12525,0" NEAREST, "snap=camera",
      255 },
    { "geometry-gap", 320, 320, cells_32, "layout=atlas cell=32x32 zoom=0.7 snap=round" NEAREST,
      "snap=floor-ceil" },
    { "msaa-extrapolation", 64, 64, cells_16, "layout=atlas cell=16x16 zoom=4 msaa=4 pan=-0.175,0" NEAREST,
      "centroid=true", 64 },
    { "derivative-jump", 256, 256, zigzag, "uv=0,0,4,4 shader-wrap=fract zoom=1 pan=1,1",
      "shader-wrap=fract-grad" },
    { "opposite-edge", 16, 16, bottom_row, "wrap=repeat zoom=4 background=#000000", "wrap-t=clamp-to-edge",
      96 },
    { "opposite-edge", 512, 512, ramp, "layout=split tile-size=128 wrap=repeat zoom=4" },
    { "border-color", 512, 512, white, "layout=split wrap=clamp border-color=#000000ff zoom=4",
      "wrap-s=clamp-to-edge wrap-t=clamp-to-edge" },
    { "missing-overlap", 512, 512, step, "layout=split zoom=8", "overlap=1", 112 },
    { "missing-overlap", 64, 64, zigzag, "layout=grid grid=2x2 zoom=8", "wrap-s=repeat wrap-t=repeat" },
    { "alpha-fringe", 32, 32, white_on_clear, "zoom=1 pan=0.5,0 background=#ffffff", "alpha=spread", 64 },
    { "alpha-fringe", 32, 32, white_on_clear, "zoom=1 pan=0.5,0 alpha=premultiply", "blend=premultiplied",
      64 },
    { "alpha-thinning", 0, 0, NULL, "blend=cutout zoom=0.125", "mip-coverage=true" },
    { "gamma-mips", 64, 64, checker, "zoom=0.5", "mip-space=linear", 60 },
    { "incomplete-texture", 256, 256, ramp, "mip-count=4", "max-level=3" },
    { "incomplete-texture", 99, 99, white, "profile=es2 wrap=repeat",
      "wrap-s=clamp-to-edge wrap-t=clamp-to-edge min-filter=linear" },
    { "anisotropic-reach", 256, 256, cells_64, "layout=atlas cell=64x64 anisotropy=16 zoom=1 tilt=86.4" },
    { "uv-precision", 4096, 16, checker,
      "layout=atlas cell=16x16 zoom=1 pan=1500,0 uv-precision=half" NEAREST, "uv-precision=full", 255 },
    { "block-compression", 72, 72, cells_18, "layout=atlas cell=18x18 format=bc1 zoom=8" NEAREST,
      "gutter=1" },
    { "grid-mismatch", 144, 144, spaced, "layout=atlas cell=16x16 margin=2 spacing=1 zoom=4",
      "margin=1 spacing=2" },
    { "cube-edge", 96, 16, cells_16, "layout=cube cube-seamless=false rotate=30", "cube-seamless=true" },
    { "mip-misaligned", 512, 512, zigzag, "layout=split overlap=3 zoom=0.5", "overlap=2" },
    { "mip-edges", 512, 512, ramp, "layout=split tile-size=128 mip-filter=lanczos mip-edges=wrap zoom=0.5" },
    { "not-tileable", 256, 256, ramp, "layout=grid wrap=repeat",
      "wrap-s=mirrored-repeat wrap-t=mirrored-repeat" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (reports); i++)
    {
      g_autoptr (TbImage) image =
          reports[i].paint ? tb_test_image_new_painted (reports[i].width, reports[i].height, reports[i].paint)
                           : tb_sample_find ("leaves", NULL)->generate ();
      g_autoptr (TbDiagnosis) diagnosis =
          check (image, tb_test_scene ("size=640x480 %s", reports[i].keys), reports[i].cause);

      if (reports[i].fix)
        g_assert_cmpstr (diagnosis->findings[0].fix.keys, ==, reports[i].fix);
      if (reports[i].max_error)
        g_assert_cmpint (ABS (diagnosis->findings[0].stats.max_error - reports[i].max_error), <=, 1);
    }
}

/* Across the step, the uncut image blends over one texel: eight pixels on every row, at the frame's middle.
 */
static void
test_place (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_painted (512, 512, step);
  g_autoptr (TbDiagnosis) diagnosis =
      tb_test_diagnose (image, tb_test_scene ("layout=split zoom=8 size=200x100"), NULL);
  const TbFinding *finding = &diagnosis->findings[0];

  g_assert_cmpint (finding->stats.pixels, ==, 800);
  g_assert_cmpint (finding->stats.worst[0], ==, 100);
  g_assert_cmpint (finding->stats.worst[1], ==, 50);
  g_assert_cmpstr (finding->fix.label, ==, "Use overlap 1");

  /* Three tiles a side in place of two. */
  g_assert_true (g_str_has_prefix (finding->fix.cost, "Takes 125% more memory"));
}

/* Suspect settings are no finding while they do no harm. */
static void
test_clean (void)
{
  static const struct
  {
    TbTestPaint *paint;
    const char *keys;
  } scenes[] = {
    { zigzag, "wrap=repeat" },
    { zigzag, "layout=grid wrap=repeat zoom=3" },
    { zigzag, "uv=-1,-1,2,2 wrap=clamp-to-border" },
    { zigzag, "format=bc1" },
    { zigzag, "msaa=4 rotate=10" },
    { zigzag, "layout=split tile-size=32 zoom=1" },
    { zigzag, "layout=split tile-size=32 zoom=3 rotate=10" NEAREST },
    { ramp, "layout=grid wrap=mirrored-repeat" },
    { ramp, "layout=grid wrap=repeat zoom=16" },
    { white, "layout=atlas cell=16x16 zoom=0.3" },
    { white, "layout=split tile-size=32 overlap=3 wrap=repeat zoom=0.3" },
    { white, "wrap=clamp border-color=#ffffffff" },
    { cells_16, "layout=atlas cell=16x16 zoom=4 format=bc1" NEAREST },
    { cells_16, "layout=atlas cell=16x16 zoom=4 snap=round" NEAREST },
    { cells_16, "layout=atlas cell=32x32 gutter=1 zoom=4" },
    { cells_16, "layout=atlas cell=8x8 gutter=1 zoom=4 msaa=4 pan=-0.175,0" },
    { cells_16, "layout=atlas cell=16x16 gutter=8 zoom=0.125" },
    { checker, "zoom=0.5 format=srgb8-alpha8" },
  };
  g_autoptr (TbImage) terrain = tb_sample_find ("terrain", NULL)->generate ();

  for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_painted (128, 128, scenes[i].paint);

      g_test_message ("%s", scenes[i].keys);
      tb_test_assert_clean (image, tb_test_scene ("size=320x240"), scenes[i].keys);
    }
  tb_test_assert_clean (terrain, tb_test_scene ("size=1024x768"), NULL);
  tb_test_assert_clean (terrain, tb_test_scene ("size=320x240"), NULL);
}

/* Whatever the scene, the diagnosis ends, and says truly whether its fix cures. */
static void
test_random (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  int count = tb_test_count_cases (200);
  int n_curable = 0;
  int n_cured = 0;

  for (int n = 0; n < count; n++)
    {
      g_autoptr (TbImage) image = tb_test_image_new_random (rand);
      TbScene scene = tb_test_scene_random (rand, image);
      g_autoptr (TbDiagnosis) diagnosis = tb_test_diagnose (image, scene, NULL);
      g_autoptr (TbDiagnosis) after = tb_test_diagnose (image, scene, diagnosis->fix.keys);
      g_autofree char *keys = tb_test_scene_describe (&after->scene);

      g_assert_cmpint (tb_diagnosis_is_clean (after), ==, diagnosis->is_cured);

      /* No setting makes a net of a random image, and that finding is listed last. */
      if (after->n_findings > 0 && after->findings[0].cause == TB_CAUSE_CUBE_MISMATCH)
        continue;
      n_curable++;
      n_cured += diagnosis->is_cured;
      if (!diagnosis->is_cured)
        g_test_message ("%s is left on %d×%d with %s", after->findings[0].name, image->width, image->height,
                        keys);
    }
  g_assert_cmpint (n_cured, >=, n_curable * 95 / 100);
}

static void
test_sweep (void)
{
  static const struct
  {
    const char *cause;
    const char *keys;
  } scenes[] = {
    { "rounding-tie", "zoom=4" NEAREST },
    { "rounding-tie", "zoom=2.3 pan=1.1,-3.3 size=301x203" NEAREST },
    { "geometry-gap", "zoom=1 snap=round" NEAREST },
    { "msaa-extrapolation", "zoom=4 msaa=4" NEAREST },
    { "atlas-neighbor", "zoom=1 min-filter=linear" },
    { "mip-reach", "zoom=0.25 gutter=2" },
    { "mip-reach", "zoom=0.5 gutter=2 tilt=1" },
  };
  g_autoptr (TbImage) image = tb_test_image_new_painted (128, 128, cells_16);

  for (gsize i = 0; i < G_N_ELEMENTS (scenes); i++)
    {
      TbScene scene = tb_test_scene ("layout=atlas cell=16x16 size=320x240 %s", scenes[i].keys);
      g_autoptr (TbDiagnosis) worst = tb_test_sweep (image, scene, "");
      g_autoptr (TbDiagnosis) there = tb_test_diagnose (image, scene, worst->camera);

      tb_test_assert_clean (image, scene, NULL);
      g_assert_cmpstr (worst->findings[0].name, ==, scenes[i].cause);
      g_assert_cmpint (there->findings[0].stats.total, ==, worst->findings[0].stats.total);
      g_assert_true (worst->is_cured);

      g_autoptr (TbDiagnosis) fixed = tb_test_sweep (image, scene, worst->fix.keys);
      g_assert_cmpint (fixed->n_findings, ==, 0);
      g_assert_null (fixed->camera);
    }
}

/* Only a steep view reaches past this gutter. */
static void
test_sweep_tilt (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_painted (128, 128, cells_16);
  TbScene scene = tb_test_scene ("layout=atlas cell=16x16 size=160x120 zoom=2 gutter=2");
  g_autoptr (TbDiagnosis) flat = tb_test_sweep (image, scene, "");
  g_autoptr (TbDiagnosis) tilted = tb_test_sweep (image, scene, "tilt=5");

  g_assert_true (tb_diagnosis_is_clean (flat));
  g_assert_nonnull (strstr (flat->searched, "did not tilt"));
  g_assert_cmpint (tilted->n_findings, >, 0);
  g_assert_cmpfloat (tilted->scene.tilt, >, 30);
  g_assert_nonnull (strstr (tilted->searched, "tilted further"));
}

static void
test_fix_labels (void)
{
  static const char *const cases[][2] = {
    { "gutter=2", "Use gutter 2" },
    { "gutter=2 alpha=spread", "Use gutter 2 and spread colour" },
    { "gutter=2 alpha=spread lod-bias=1", "Use gutter 2, set lod-bias to 1 and spread colour" },
  };
  TbScene from = tb_test_scene ("layout=atlas");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene to = tb_test_scene ("layout=atlas %s", cases[i][0]);
      g_autofree char *label = tb_fix_wording_dup_label (&from, &to);

      g_assert_cmpstr (label, ==, cases[i][1]);
    }
}

static void
test_cancel (void)
{
  g_autoptr (TbImage) image = tb_test_image_new_painted (64, 64, cells_16);
  TbScene scene = tb_test_scene ("layout=atlas cell=16x16");
  g_autoptr (TbDrawList) list = tb_test_new_draw_list (image, &scene);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (tb_diagnosis_new (list, NULL, TB_ALL_CAUSES, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_clear_error (&error);
  g_assert_null (tb_diagnosis_new_sweep (list, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  /* The engine still has the textures on screen. */
  g_autoptr (TbDiagnosis) diagnosis = tb_diagnosis_new_sweep (list, NULL, NULL, NULL, NULL);
  g_autoptr (TbDrawList) again = tb_test_new_draw_list (image, &scene);
  g_assert_true (again->textures == list->textures);
}

static void
test_corpus (void)
{
  static const struct
  {
    const char *file;
    const char *keys;
    const char *cause;
  } files[] = {
    { "tiled/tmw_desert_spacing.png", "layout=atlas zoom=3", "atlas-neighbor" },
    { "tiled/tmw_desert_spacing.png", "layout=atlas cell=32x32 zoom=3" NEAREST, "grid-mismatch" },
    { "tiled/sewer_tileset.png", "layout=atlas cell=24x24 zoom=3", "atlas-neighbor" },
    { "tiled/buch-outdoor.png", "layout=atlas cell=16x16 alpha=spread zoom=3", "atlas-neighbor" },
    { "foliage/oak_color.png", "zoom=2", "alpha-fringe" },
    { "foliage/pine_color.png", "zoom=2", "alpha-fringe" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = g_test_build_filename (G_TEST_DIST, "../../shared/corpus", files[i].file, NULL);
      g_autoptr (TbSource) source = tb_source_load (path, NULL, NULL, NULL, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        {
          g_test_skip ("There is no corpus");
          return;
        }
      tb_diagnosis_unref (
          check (source->image, tb_test_scene ("size=640x480 %s", files[i].keys), files[i].cause));
    }
}

static void
test_cli (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (JsonObject) found = tb_test_cli_run_json (folder, "diagnose gallery:Atlas-Neighbor", 1);
  g_autoptr (JsonObject) fixed =
      tb_test_cli_run_json (folder, "diagnose gallery:atlas-neighbor --gutter=1", 0);
  g_autoptr (JsonObject) swept =
      tb_test_cli_run_json (folder, "diagnose gallery:rounding-tie --pan=0,0 --sweep", 1);
  g_autofree char *text =
      tb_test_cli_run (folder, "__EGL_VENDOR_LIBRARY_FILENAMES=none diagnose gallery:gamma-mips", 1);
  JsonObject *finding = json_array_get_object_element (json_object_get_array_member (found, "findings"), 0);

  g_assert_cmpstr (json_object_get_string_member (finding, "cause"), ==, "atlas-neighbor");
  g_assert_cmpstr (json_object_get_string_member (json_object_get_object_member (finding, "fix"), "gutter"),
                   ==, "1");
  g_assert_cmpstr (json_object_get_string_member (json_object_get_object_member (found, "fix"), "gutter"), ==,
                   "1");
  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (fixed, "findings")), ==, 0);
  g_assert_cmpuint (json_object_get_size (json_object_get_object_member (fixed, "fix")), ==, 0);
  g_assert_true (json_object_has_member (json_object_get_object_member (swept, "camera"), "pan"));
  g_assert_nonnull (strstr (text, "--mip-space=linear\n    Needs a new export."));

  JsonArray *fixes = json_object_get_array_member (finding, "fixes");
  g_assert_cmpuint (json_array_get_length (fixes), ==, 3);
  g_assert_cmpstr (json_object_get_string_member (json_array_get_object_element (fixes, 2), "inset"), ==,
                   "0.5");
  tb_test_cli_assert_fails (folder, "diagnose gallery:teapot", "teapot");
  tb_test_cli_assert_fails (folder, "diagnose", "SOURCE");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diagnosis/gallery", test_gallery);
  g_test_add_func ("/diagnosis/reports", test_reports);
  g_test_add_func ("/diagnosis/place", test_place);
  g_test_add_func ("/diagnosis/clean", test_clean);
  g_test_add_func ("/diagnosis/random", test_random);
  g_test_add_func ("/diagnosis/line-above-sprite", test_line_above_sprite);
  g_test_add_func ("/diagnosis/sweep", test_sweep);
  g_test_add_func ("/diagnosis/sweep-tilt", test_sweep_tilt);
  g_test_add_func ("/diagnosis/fix-labels", test_fix_labels);
  g_test_add_func ("/diagnosis/cancel", test_cancel);
  g_test_add_func ("/diagnosis/corpus", test_corpus);
  g_test_add_func ("/diagnosis/cli", test_cli);
  return tb_test_run ();
}
