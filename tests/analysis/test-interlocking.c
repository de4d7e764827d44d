/* The bugs of maps whose tiles are diamonds. */
#include "support/tb-test-art.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-diagnosis.h"
#include "support/tb-test-sheet.h"

#define SIDE 12
#define GRASS(alpha) TB_RGBA (60, 160, 60, alpha)

/* In a cell of 40×24, how far a texel's centre is outside a diamond of 32×16, in half texels across. */
static int
get_distance (int x, int y)
{
  return ABS (2 * x - 39) + 2 * ABS (2 * y - 23) - 32;
}

/* clang-format off */
static TbRgba exact (int x, int y) { return GRASS (get_distance (x, y) < 0 ? 255 : 0); }
static TbRgba soft (int x, int y) { return GRASS (get_distance (x, y) < -2 ? 255 : get_distance (x, y) < 2 ? 128 : 0); }
static TbRgba overlapping (int x, int y) { return GRASS (get_distance (x, y) < 6 ? 255 : 0); }
static TbRgba glass (int x, int y) { return GRASS (get_distance (x, y) < 0 ? 200 : 0); }
/* clang-format on */

/* The finding's worst error, or 0. */
static gint64
find (TbTestPaint *paint, const char *keys, const char *cause)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (GString) map = g_string_new (
      "<map orientation='isometric' width='12' height='12' tilewidth='32' tileheight='16'>"
      "<tileset firstgid='1' tilewidth='40' tileheight='24'><image source='tile.png'/></tileset>"
      "<layer width='12' height='12'><data encoding='csv'>1");

  for (int i = 1; i < SIDE * SIDE; i++)
    g_string_append (map, ",1");
  tb_test_sheet_write (folder, "map.tmx", g_string_append (map, "</data></layer></map>")->str);
  tb_test_art_take (folder, "tile.png", tb_test_image_new_painted (40, 24, paint));

  g_autofree char *line = g_strdup_printf ("diagnose map.tmx --size=320x200 %s", keys);
  g_autoptr (JsonObject) answer = tb_test_cli_run_json (folder, line, cause ? 1 : 0);
  JsonArray *findings = json_object_get_array_member (answer, "findings");

  g_assert_true (json_object_get_boolean_member (answer, "cured"));
  g_assert_cmpuint (json_array_get_length (findings), ==, cause ? 1 : 0);
  if (!cause)
    return 0;

  JsonObject *finding = json_array_get_object_element (findings, 0);
  g_assert_cmpstr (json_object_get_string_member (finding, "cause"), ==, cause);
  return json_object_get_int_member (finding, "max_error");
}

static void
test_edge_coverage (void)
{
  /* Two halves leave 255 / 4. Where four corners meet, at most (3/4)^4 is left. */
  g_assert_cmpint (find (soft, "--zoom=1 --snap=camera", "edge-coverage"), >=, 63);
  g_assert_cmpint (find (exact, "--zoom=1.7", "edge-coverage"), >=, 60);
  g_assert_cmpint (find (exact, "--zoom=1.7", "edge-coverage"), <=, 82);
}

static void
test_geometry_gap (void)
{
  g_assert_cmpint (find (exact, "--zoom=1.7 --mag-filter=nearest --snap=round", "geometry-gap"), ==, 255);
  g_assert_cmpint (find (exact, "--zoom=1.7 --mag-filter=nearest --snap=floor-ceil", "geometry-gap"), ==,
                   255);
}

static void
test_healthy (void)
{
  find (exact, "--zoom=2 --mag-filter=nearest --snap=camera", NULL);
  find (overlapping, "--zoom=1.7", NULL);
  find (overlapping, "--zoom=1.7 --snap=round", NULL);
  find (glass, "--zoom=1.7", NULL);
}

/* The sample's cells have clear rims of different colours. */
static void
test_hidden_color (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *blended = tb_test_cli_run (folder, "seams gallery:edge-coverage --size=64x64", 0);
  g_autofree char *raw =
      tb_test_cli_run (folder, "seams gallery:edge-coverage --size=64x64 --blend=off --zoom=0.5", 1);

  g_assert_null (strstr (blended, "level 0 already has seams"));
  g_assert_nonnull (strstr (raw, "level 0 already has seams"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/interlocking/edge-coverage", test_edge_coverage);
  g_test_add_func ("/interlocking/geometry-gap", test_geometry_gap);
  g_test_add_func ("/interlocking/healthy", test_healthy);
  g_test_add_func ("/interlocking/hidden-color", test_hidden_color);
  return g_test_run ();
}
