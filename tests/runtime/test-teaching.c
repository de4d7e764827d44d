/* Texture space and contact sheets. */
#include <math.h>

#include "runtime/tb-contact-sheet.h"
#include "runtime/tb-texture-space.h"
#include "support/tb-test-draw.h"

static void
open_sample (TbDocument *document, const char *sample, const char *settings)
{
  g_autoptr (GError) error = NULL;

  tb_document_init (document);
  document->source = tb_source_load (sample, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  tb_scene_set_all (&document->scene, settings, &error);
  g_assert_no_error (error);
}

static TbImage *
draw_space (const TbDocument *document, int texture, TbSpan span, int side)
{
  g_autoptr (TbSpaceRequest) request =
      tb_space_request_new (document, 0, texture, span, (int[]){ side, side });
  TbImage *picture = tb_texture_space_draw (tb_test_get_runtime (), request, NULL, NULL);

  g_assert_nonnull (picture);
  return picture;
}

/* From -1 to 2, with a pixel for each of the sample's 4×4 texels. OpenGL 4.6, table 8.20. */
static void
test_space_wraps (void)
{
  static const int mirrored[12] = { 3, 2, 1, 0, 0, 1, 2, 3, 3, 2, 1, 0 };
  g_auto (TbDocument) document = { 0 };

  open_sample (&document, "sample:texels",
               "wrap-s=repeat wrap-t=mirrored-repeat blend=off tilt=60 lod-bias=3 tint-levels=true");

  const TbImage *image = document.source->image;
  g_autoptr (TbImage) picture = draw_space (&document, 0, (TbSpan){ { -1, -1 }, { 2, 2 } }, 12);
  for (int j = 0; j < 12; j++)
    for (int i = 0; i < 12; i++)
      g_assert_cmphex (picture->texels[j * picture->stride + i], ==,
                       image->texels[mirrored[j] * image->stride + i % 4]);
}

static void
test_space_of_tile (void)
{
  g_auto (TbDocument) document = { 0 };

  open_sample (&document, "sample:noise", "layout=split tile-size=16 overlap=2 blend=off");

  g_autoptr (TbImage) picture = draw_space (&document, 1, (TbSpan){ { 0, 0 }, { 1, 1 } }, 16);
  for (int y = 0; y < 16; y++)
    g_assert_cmpmem (tb_image_get_row (picture, y), 16 * sizeof (TbRgba),
                     tb_image_get_row (document.source->image, y) + 14, 16 * sizeof (TbRgba));
}

static void
test_space_ignores_camera (void)
{
  g_auto (TbDocument) document = { 0 };
  TbSpan span = { { 0, 0 }, { 1, 1 } };
  int size[2] = { 8, 8 };

  open_sample (&document, "sample:texels", "layout=quad");
  g_autoptr (TbSpaceRequest) first = tb_space_request_new (&document, 0, 0, span, size);
  tb_scene_set_all (&document.scene, "zoom=3 tilt=20 corners=0,0,2,0,1,1,0,1", NULL);
  g_autoptr (TbSpaceRequest) moved = tb_space_request_new (&document, 0, 0, span, size);
  tb_scene_set_all (&document.scene, "wrap=repeat", NULL);
  g_autoptr (TbSpaceRequest) wrapped = tb_space_request_new (&document, 0, 0, span, size);

  g_assert_true (tb_space_request_equal (first, moved));
  g_assert_false (tb_space_request_equal (first, wrapped));
}

static void
test_span (void)
{
  g_autoptr (TbImage) image = tb_image_new (64, 32);
  TbLayout layout;
  TbScene scene;

  tb_scene_init (&scene);
  tb_layout_init (&layout, &scene, tb_test_get_asset (image));
  for (int trial = 0; trial < 100; trial++)
    {
      int size[2] = { g_test_rand_int_range (1, 900), g_test_rand_int_range (1, 900) };
      TbQuad quad = { 0 };

      for (int i = 0; i < 4; i++)
        quad.st[i] = (TbPoint){ g_test_rand_double_range (-3, 3), g_test_rand_double_range (-3, 3) };

      TbSpan span = tb_span_fit (&quad, &layout, size);
      g_assert_true (span.low.x < 0 && span.low.y < 0 && span.high.x > 1 && span.high.y > 1);
      for (int i = 0; i < 4; i++)
        g_assert_true (quad.st[i].x > span.low.x && quad.st[i].x < span.high.x && quad.st[i].y > span.low.y
                       && quad.st[i].y < span.high.y);
      g_assert_cmpfloat_with_epsilon (size[0] / (span.high.x - span.low.x) / 64,
                                      size[1] / (span.high.y - span.low.y) / 32, 1e-9);
    }

  g_assert_cmpfloat_with_epsilon (tb_span_choose_step (0.13), 0.25, 1e-12);
  g_assert_cmpfloat_with_epsilon (tb_span_choose_step (0.7), 1, 1e-12);
  g_assert_cmpfloat_with_epsilon (tb_span_choose_step (13), 20, 1e-12);
}

/* Four pixels to a texel, so an 8×8 frame shows the middle half of the 4×4 texture. */
static void
test_outline_and_footprint (void)
{
  g_auto (TbDocument) document = { 0 };
  TbPoint points[TB_MAX_VERTICES];
  TbTrace trace;

  open_sample (&document, "sample:texels", "size=8x8 zoom=4");

  g_autoptr (TbDrawList) list = tb_test_new_draw_list (tb_test_lend_image (document.source), &document.scene);
  g_assert_cmpint (tb_texture_space_get_outline (list->patches, points), ==, 4);
  for (int i = 0; i < 4; i++)
    {
      g_assert_cmpfloat_with_epsilon (fabs (points[i].x - 0.5), 0.25, 1e-12);
      g_assert_cmpfloat_with_epsilon (fabs (points[i].y - 0.5), 0.25, 1e-12);
    }

  tb_trace_init (&trace, list, 0, 7);
  tb_texture_space_get_footprint (&trace, points);
  g_assert_cmpfloat_with_epsilon (points[0].x, 0.25, 1e-12);
  g_assert_cmpfloat_with_epsilon (points[0].y, 0.25, 1e-12);
  g_assert_cmpfloat_with_epsilon (points[2].x, 0.25 + 1.0 / 16, 1e-12);
  g_assert_cmpfloat_with_epsilon (points[2].y, 0.25 + 1.0 / 16, 1e-12);
}

static void
test_corners (void)
{
  TbScene scene;

  tb_scene_init (&scene);
  tb_texture_space_set_corners (&scene, (TbPoint[]){ { 0.1 + 0.2, -1e-12 }, { 1, 0 }, { 3e9, 1 }, { 0, 1 } });

  g_autofree char *text = tb_scene_dup_keys (&scene, "corners");
  g_assert_cmpstr (text, ==, "corners=0.3,0,1,0,1000000000,1,0,1");
}

static TbContactSheet *
new_sheet (const TbDocument *document, const char *name, int side)
{
  const TbKey *key = tb_key_find (name, NULL);
  TbCompareOptions compare = TB_COMPARE_OPTIONS_DEFAULT;

  compare.comparison = tb_contact_sheet_suggest (key, TB_COMPARE_DRIVER);

  g_autoptr (TbContactRequest) request =
      tb_contact_request_new (document, key, &compare, (int[]){ side, side });
  return tb_contact_sheet_new (tb_test_get_runtime (), request, NULL, NULL);
}

static void
test_values_parse (void)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    {
      g_auto (GStrv) values = tb_contact_sheet_dup_values (key);
      TbScene scene;

      tb_scene_init (&scene);
      if (key->type == TB_KEY_CHOICE || key->type == TB_KEY_FLAG)
        g_assert_cmpuint (g_strv_length (values), >=, 2);
      for (int i = 0; values[i]; i++)
        g_assert_true (tb_key_parse (key, &scene, values[i], NULL));
    }
}

static void
test_wrap_sheet (void)
{
  g_auto (TbDocument) document = { 0 };

  open_sample (&document, "sample:texels", "uv=-1,-1,2,2 wrap=repeat");

  g_autoptr (TbContactSheet) sheet = new_sheet (&document, "wrap", 24);
  g_assert_cmpint (sheet->n_cells, ==, 6);
  g_assert_cmpint (tb_contact_sheet_find (sheet, &document.scene), ==, TB_WRAP_REPEAT);
  for (int i = 0; i < sheet->n_cells; i++)
    {
      TbScene scene = document.scene;

      scene.size[0] = scene.size[1] = 24;
      scene.sampler.wrap[0] = scene.sampler.wrap[1] = (TbWrap) i;

      g_autoptr (TbImage) expected = tb_test_draw_oracle (tb_test_lend_image (document.source), &scene);
      g_autoptr (TbDifference) difference = tb_difference_new (sheet->cells[i].picture, expected, NULL);
      g_assert_cmpint (difference->max_error, <=, 2);
    }

  document.scene.sampler.wrap[1] = TB_WRAP_CLAMP;
  g_assert_cmpint (tb_contact_sheet_find (sheet, &document.scene), ==, -1);
}

static gboolean
is_black (const TbImage *picture)
{
  TbRgba black = tb_heat_style_get_color (&(TbHeatStyle){ .gain = 1 }, 0);
  gboolean is_all = TRUE;

  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      is_all &= tb_image_get_row (picture, y)[x] == black;
  return is_all;
}

/* Level 1 is clean exactly when the overlap is a multiple of 2, and not 0. */
static void
test_overlap_sheet (void)
{
  g_auto (TbDocument) document = { 0 };

  open_sample (&document, "sample:noise", "layout=split tile-size=16 size=60x60 zoom=0.5 rotate=10");

  g_autoptr (TbContactSheet) sheet = new_sheet (&document, "overlap", 7);
  g_assert_cmpint (sheet->n_cells, ==, 17);
  for (int overlap = 0; overlap < 12; overlap++)
    {
      const TbContactCell *cell = &sheet->cells[overlap];
      gboolean is_clean = overlap > 0 && overlap % 2 == 0;

      g_assert_cmpint (MAX (cell->picture->width, cell->picture->height), ==, 7);
      g_assert_cmpint (cell->affected == 0, ==, is_clean);
      g_assert_true (is_clean || !is_black (cell->picture));
    }
  g_assert_null (sheet->cells[16].picture);
  g_assert_nonnull (strstr (sheet->cells[16].problem, "tile-size"));
}

static void
test_covered (void)
{
  g_auto (TbDocument) document = { 0 };

  open_sample (&document, "sample:texels", "size=30x10 zoom=2 pan=-1,0");

  g_autoptr (TbDrawList) list = tb_test_new_draw_list (tb_test_lend_image (document.source), &document.scene);
  TbRectangle covered = tb_contact_sheet_find_covered (list);
  TbRectangle expected = { 13, 1, 8, 8 };
  g_assert_cmpmem (&covered, sizeof covered, &expected, sizeof expected);
}

static void
test_columns (void)
{
  g_assert_cmpint (tb_contact_sheet_count_columns (6, 1, 300, 240, 20), ==, 3);
  g_assert_cmpint (tb_contact_sheet_count_columns (6, 1, 600, 120, 20), ==, 6);
  g_assert_cmpint (tb_contact_sheet_count_columns (6, 1, 100, 720, 20), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/texture-space/wraps", test_space_wraps);
  g_test_add_func ("/texture-space/tile", test_space_of_tile);
  g_test_add_func ("/texture-space/ignores-camera", test_space_ignores_camera);
  g_test_add_func ("/texture-space/span", test_span);
  g_test_add_func ("/texture-space/outline-and-footprint", test_outline_and_footprint);
  g_test_add_func ("/texture-space/corners", test_corners);
  g_test_add_func ("/contact-sheet/values-parse", test_values_parse);
  g_test_add_func ("/contact-sheet/wraps", test_wrap_sheet);
  g_test_add_func ("/contact-sheet/overlaps", test_overlap_sheet);
  g_test_add_func ("/contact-sheet/covered", test_covered);
  g_test_add_func ("/contact-sheet/columns", test_columns);
  return tb_test_run ();
}
