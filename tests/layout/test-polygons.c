/* Frames that were packed as polygons. The sheet's two triangles share one rectangle: a red one above its
 * diagonal, and a blue one below. Both are half clear, so that a pixel that is blended twice shows. */
#include "io/tb-output.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-sheet.h"

#define SIDE 16
#define RED TB_RGBA (255, 0, 0, 128)
#define BLUE TB_RGBA (0, 0, 255, 128)

#define FRAME(mesh) "{ 'frame': { 'x': 0, 'y': 0, 'w': 16, 'h': 16 }, " mesh " }"
#define MESH(vertices, uvs, triangles)                                                                       \
  "'vertices': [" vertices "], 'verticesUV': [" uvs "], 'triangles': [" triangles "]"
#define SHEET(frames) "{ 'frames': [" frames "], 'meta': { 'image': 'two.png' } }"
#define UPPER_POINTS "[0,0], [16,0], [0,16], [5,4]"
#define LOWER_POINTS "[16,16], [1,16], [16,1]"
#define UPPER FRAME (MESH (UPPER_POINTS, UPPER_POINTS, "[0,1,3], [3,2,1], [2,0,3]"))
#define LOWER FRAME (MESH (LOWER_POINTS, LOWER_POINTS, "[0,1,2]"))

static TbRgba
paint_two (int x, int y)
{
  return x + y < SIDE ? RED : BLUE;
}

static TbTestFolder *
new_folder (void)
{
  TbTestFolder *folder = tb_test_sheet_new_folder ();
  g_autoptr (TbImage) image = tb_test_image_new_painted (SIDE, SIDE, paint_two);

  g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, "two.png"), NULL, NULL));
  tb_test_sheet_write (folder, "a.json", SHEET (UPPER "," LOWER));
  return folder;
}

/* The vertices say how it is turned: the sheet's left edge is their lower one. */
static void
test_plist (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();

  tb_test_sheet_write (
      folder, "sheet.plist",
      "<plist><dict><key>frames</key><dict><key>f</key><dict>"
      "<key>textureRect</key><string>{{0,0},{2,4}}</string><key>textureRotated</key><true/>"
      "<key>spriteSize</key><string>{2,4}</string><key>spriteSourceSize</key><string>{3,4}</string>"
      "<key>vertices</key><string>1 4 1 0 3 4</string><key>verticesUV</key><string>0 0 4 0 0 2</string>"
      "<key>triangles</key><string>0 1 2</string></dict></dict>"
      "<key>metadata</key><dict><key>format</key><integer>3</integer></dict></dict></plist>");
  tb_test_sheet_assert (folder, "sheet.plist", ".../.e./.b./.ac");
  g_free (tb_test_cli_run (folder, "export sheet.plist --as=atlas --gutter=2 -o out/x.plist", 0));
  tb_test_sheet_assert (folder, "out/x.plist", ".../.e./.b./.ac");
  tb_test_sheet_assert_has (folder, "out/x.plist", "<string>2 2 6 2 2 4</string>");
}

/* Over black, half-clear red is 128 where it is drawn once. The triangle is convex, so each row has one run.
 */
static void
assert_drawn_once (const TbImage *frame, double area)
{
  int count = 0;

  for (int y = 0; y < frame->height; y++)
    {
      const TbRgba *row = tb_image_get_row (frame, y);
      int n_runs = 0;

      for (int x = 0; x < frame->width; x++)
        if (row[x] != TB_RGBA (0, 0, 0, 255))
          {
            g_assert_cmpint (tb_rgba_distance (row[x], TB_RGBA (128, 0, 0, 255)), <=, 1);
            n_runs += x == 0 || row[x - 1] == TB_RGBA (0, 0, 0, 255);
            count++;
          }
      g_assert_cmpint (n_runs, <=, 1);
    }
  g_assert_cmpfloat_with_epsilon (count, area, area / 20);
}

static void
test_no_cracks (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_autoptr (GRand) random = g_rand_new_with_seed (13);
  g_autoptr (TbSource) source =
      tb_source_load (tb_test_folder_get_path (folder, "a.json"), NULL, NULL, NULL, NULL);

  g_array_set_size (source->asset->faces, 1);
  for (int i = 0; i < 40; i++)
    {
      TbScene scene = tb_source_get_default_scene (source, TRUE);

      g_assert_true (
          tb_scene_set_all (&scene, "size=200x200 zoom=4 gutter=1 background=#000000 blend=straight", NULL));
      if (i >= 2)
        {
          scene.zoom = g_rand_double_range (random, 3, 5);
          scene.rotate = g_rand_double_range (random, -180, 180);
        }

      g_autoptr (TbImage) frame =
          (i % 2 ? tb_test_draw_gpu : tb_test_draw_reference) (tb_test_lend_image (source), &scene);
      assert_drawn_once (frame, SIDE * SIDE / 2.0 * scene.zoom * scene.zoom);
    }
}

static gint64
get_first_error (TbTestFolder *folder, const char *line, int status)
{
  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, line, status);

  return json_object_get_int_member (
      json_array_get_object_element (json_object_get_array_member (answer, "levels"), 0), "max_error");
}

static void
test_neighbour (void)
{
  g_autoptr (TbTestFolder) folder = new_folder ();
  g_autofree char *found = tb_test_cli_run (folder, "diagnose a.json --size=200x200 --zoom=4 --json", 1);

  g_assert_nonnull (strstr (found, "atlas-neighbor"));

  /* At the blue triangle's upper corner, two texels are read and one is red: half of 255. The part of the
   * rectangle that is all red does not count. */
  g_assert_cmpint (get_first_error (folder, "seams a.json --size=200x200 --zoom=4", 1), ==, 128);

  g_free (tb_test_cli_run (folder, "export a.json --as=atlas --gutter=2 -o out/x.json", 0));
  g_free (tb_test_cli_run (folder, "diagnose out/x.json --size=200x200 --zoom=4", 0));
  g_assert_cmpint (get_first_error (folder, "seams out/x.json --size=200x200 --zoom=4", 0), ==, 0);

  g_autoptr (TbImage) before = tb_test_sheet_draw (folder, "a.json", "", tb_test_draw_reference);
  g_autoptr (TbImage) after = tb_test_sheet_draw (folder, "out/x.json", "", tb_test_draw_reference);
  g_assert_cmpint (tb_test_image_distance (before, after), ==, 0);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { SHEET (FRAME (MESH (LOWER_POINTS, LOWER_POINTS, "[0,1,3]"))), "vertex that its polygon lacks" },
    { SHEET (FRAME (MESH (LOWER_POINTS, LOWER_POINTS, "[0,1]"))), "three indices" },
    { SHEET (FRAME (MESH (LOWER_POINTS, "[0,0], [16,0], [0,null]", "[0,1,2]"))), "outside the image" },
    { SHEET (FRAME (MESH ("[0,0], [20,0], [0,8]", "[0,0], [20,0], [0,8]", "[0,1,2]"))), "past the edge" },
    { SHEET (FRAME (MESH ("[0,0], [8,0], [0,8]", LOWER_POINTS, "[0,1,2]"))), "stretch" },
    { SHEET (FRAME (MESH (LOWER_POINTS, LOWER_POINTS, "0,1,2, 0,1,2, 0,1,2, 0,1,2, 0,1,2"))), "twice over" },
  };
  g_autoptr (TbTestFolder) folder = new_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      tb_test_sheet_write (folder, "a.json", cases[i][0]);
      tb_test_cli_assert_fails (folder, "seams a.json", cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/polygons/plist", test_plist);
  g_test_add_func ("/polygons/no-cracks", test_no_cracks);
  g_test_add_func ("/polygons/neighbour", test_neighbour);
  g_test_add_func ("/polygons/refusals", test_refusals);
  return tb_test_run ();
}
