/* texelbench-cli as scripts see it: files, JSON, exit statuses and messages. */
#include "config.h"

#include <unistd.h>

#include "io/image/tb-image-file.h"
#include "io/tb-output.h"
#include "scene/tb-key.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"
#include "support/tb-test-scene.h"

#define NO_OPENGL "__EGL_VENDOR_LIBRARY_FILENAMES=no-driver.json "

/* A folder that holds in.png. */
typedef struct
{
  TbTestFolder *folder;
  TbImage *image;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  fixture->folder = tb_test_folder_new ();
  fixture->image = tb_test_image_new_noise (24, 16, TRUE, 1);
  g_assert_true (tb_output_write_picture (fixture->image, tb_test_folder_get_path (fixture->folder, "in.png"),
                                          NULL, NULL));
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  tb_image_unref (fixture->image);
  tb_test_folder_free (fixture->folder);
}

static void
assert_renders (Fixture *fixture, const char *line, const TbImage *expected, int tolerance)
{
  g_autofree char *with_output = g_strconcat (line, " -o out.png", NULL);
  g_autofree char *text = tb_test_cli_run (fixture->folder, with_output, 0);
  g_autoptr (GError) error = NULL;
  g_autoptr (TbImage) picture = tb_image_file_load (tb_test_folder_get_path (fixture->folder, "out.png"),
                                                    NULL, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpint (tb_test_image_distance (picture, expected), <=, tolerance);
}

static void
test_help (Fixture *fixture, gconstpointer unused)
{
  g_autofree char *version = tb_test_cli_run (fixture->folder, "--version", 0);
  g_autofree char *help = tb_test_cli_run (fixture->folder, "--help", 0);
  g_autofree char *of_render = tb_test_cli_run (fixture->folder, "render --help", 0);

  g_assert_nonnull (strstr (version, TB_VERSION));
  g_assert_nonnull (strstr (of_render, "--view"));
  for (const TbKey *key = tb_keys; key->name; key++)
    {
      g_autofree char *option = g_strconcat ("--", key->name, NULL);
      g_assert_nonnull (strstr (help, option));
    }
}

/* Each run also replaces the last one's output. */
static void
test_render (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (TbImage) same = tb_test_image_new (1, 1, (TbRgba[]){ TB_RGBA (0, 0, 0, 255) });

  assert_renders (fixture, "render in.png --view=reference --size=24x16 --blend=off", fixture->image, 0);
  assert_renders (fixture,
                  "render in.png --view=driver-diff --map=absolute --size=1x1 --mag-filter=nearest --zoom=9 "
                  "--pan=0.5,0.5 --blend=off",
                  same, 0);
  assert_renders (fixture, "render in.png --view=gpu --size=24x16 --blend=off", fixture->image, 0);
}

static void
test_order_of_keys (Fixture *fixture, gconstpointer unused)
{
  TbScene scene = tb_test_scene ("size=40x30 uv=-1,-1,2,2 zoom=0.9 wrap-s=repeat wrap-t=mirrored-repeat");
  g_autoptr (TbImage) expected = tb_test_draw_oracle (fixture->image, &scene);

  tb_test_folder_write (
      fixture->folder, "scenes/a.texscene",
      "[Texelbench]\nversion=1\nimage=../in.png\n[Scene]\nsize=40x30\nuv=-1,-1,2,2\nzoom=5\n");
  assert_renders (
      fixture,
      "render --zoom=2 --wrap-s=clamp scenes/a.texscene --wrap=repeat --wrap-t=mirrored-repeat --zoom=0.9",
      expected, 1);
}

static void
test_compare (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (JsonObject) same =
      tb_test_cli_run_json (fixture->folder, "compare in.png --size=24x16 --blend=off", 0);
  g_autoptr (JsonObject) tilted =
      tb_test_cli_run_json (fixture->folder, "compare in.png --size=50x40 --tilt=60", 0);

  g_assert_nonnull (strstr (json_object_get_string_member (same, "renderer"), "pipe"));
  g_assert_cmpint (json_object_get_int_member (same, "pixels"), ==, 384);
  g_assert_cmpint (json_object_get_int_member (same, "identical"), ==, 384);
  g_assert_cmpint (json_object_get_int_member (tilted, "pixels"), ==, 2000);
  g_assert_cmpint (json_object_get_int_member (tilted, "identical"), <, 2000);
  g_assert_cmpint (json_object_get_int_member (tilted, "outside"), ==, 0);
  g_assert_cmpint (json_object_get_int_member (tilted, "identical")
                       + json_object_get_int_member (tilted, "permitted")
                       + json_object_get_int_member (tilted, "unjudged"),
                   ==, 2000);
}

/* The image is its own frame at one to one, but not when the quad is upside down. */
static void
test_compare_finds (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (JsonObject) right =
      tb_test_cli_run_json (fixture->folder, "compare in.png --against=in.png --blend=off", 0);
  g_autoptr (JsonObject) wrong =
      tb_test_cli_run_json (fixture->folder, "compare in.png --against=in.png --blend=off --uv=0,1,1,0", 1);

  g_assert_cmpint (json_object_get_int_member (right, "identical"), ==, 384);
  g_assert_cmpint (json_object_get_int_member (wrong, "outside"), >, 192);
}

static void
test_bench (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (JsonObject) json = tb_test_cli_run_json (fixture->folder, "bench in.png --size=32x32", 0);

  g_assert_cmpfloat (json_object_get_double_member (json, "reference_ms"), >=, 0);
  g_assert_cmpfloat (json_object_get_double_member (json, "gpu_ms"), >=, 0);
}

static void
test_refusals (Fixture *fixture, gconstpointer unused)
{
  static const char *const cases[][2] = {
    { "", "command" },
    { "paint in.png", "paint" },
    { "compare", "SOURCE" },
    { "render in.png", "-o" },
    { "render in.png in.png -o out.png", "one source" },
    { "render gone.png -o out.png", "gone.png" },
    { "render 'two\nlines.png' -o out.png", "lines.png" },
    { "render text.png -o out.png", "text.png" },
    { "render gone.texscene -o out.png", "gone.texscene" },
    { "render sample:nothing -o out.png", "nothing" },
    { "render in.png -o out.png --view=sideways", "sideways" },
    { "render in.png -o out.png --zooom=2", "zooom" },
    { "render in.png -o out.png --wrap=mirror", "mirrored-repeat" },
    { "render in.png -o out.png --zoom", "zoom" },
    { "render in.png -o out.png --size=99999x1", "size" },
    { "render in.png -o out.png --layout=split --overlap=256", "overlap" },
    { "render in.png -o in.png/out.png --size=8x8", "out.png" },
    { "compare in.png --device=99", "99" },
  };

  tb_test_folder_write (fixture->folder, "text.png", "This is no image.");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    tb_test_cli_assert_fails (fixture->folder, cases[i][0], cases[i][1]);
  g_assert_false (g_file_test (tb_test_folder_get_path (fixture->folder, "out.png"), G_FILE_TEST_EXISTS));
}

static void
test_keeps_source (Fixture *fixture, gconstpointer unused)
{
  static const char *const lines[] = {
    "render in.png -o in.png",   "render in.png -o ./in.png",   "render in.png -o link.png",
    "render link.png -o in.png", "render a.texscene -o in.png", "render a.texscene -o a.texscene",
  };
  g_autoptr (GBytes) before = tb_test_folder_read (fixture->folder, "in.png");

  g_assert_no_errno (symlink ("in.png", tb_test_folder_get_path (fixture->folder, "link.png")));
  tb_test_folder_write (fixture->folder, "a.texscene", "[Texelbench]\nversion=1\nimage=in.png\n");
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++)
    tb_test_cli_assert_fails (fixture->folder, lines[i], "source");

  g_autoptr (GBytes) after = tb_test_folder_read (fixture->folder, "in.png");
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_no_opengl (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (JsonObject) json =
      tb_test_cli_run_json (fixture->folder, NO_OPENGL "bench in.png --size=8x8", 0);

  g_assert_true (json_object_get_null_member (json, "gpu_ms"));
  assert_renders (fixture, NO_OPENGL "render in.png --view=reference --size=24x16 --blend=off",
                  fixture->image, 0);
  tb_test_cli_assert_fails (fixture->folder, NO_OPENGL "render in.png --view=gpu -o out.png", "OpenGL");
  tb_test_cli_assert_fails (fixture->folder, NO_OPENGL "compare in.png", "OpenGL");
}

/* Wider than any driver's largest texture. The view is of its last texels. */
static void
test_oversize (Fixture *fixture, gconstpointer unused)
{
  g_autoptr (TbImage) wide = tb_test_image_new_noise (40000, 2, FALSE, 2);
  g_autoptr (TbImage) end = tb_image_new_part (wide, 39400, 0, 600, 2, NULL);

  g_assert_true (
      tb_output_write_picture (wide, tb_test_folder_get_path (fixture->folder, "wide.png"), NULL, NULL));
  assert_renders (fixture, "render wide.png --view=gpu --size=600x2 --zoom=1 --pan=19700,0", end, 1);
  tb_test_cli_assert_fails (fixture->folder, "render wide.png --view=gpu --layout=quad -o out.png", "split");
}

static void
add (const char *path, void (*test) (Fixture *fixture, gconstpointer unused))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add ("/cli/help", test_help);
  add ("/cli/render", test_render);
  add ("/cli/order-of-keys", test_order_of_keys);
  add ("/cli/compare", test_compare);
  add ("/cli/compare-finds", test_compare_finds);
  add ("/cli/bench", test_bench);
  add ("/cli/refusals", test_refusals);
  add ("/cli/keeps-source", test_keeps_source);
  add ("/cli/no-opengl", test_no_opengl);
  add ("/cli/oversize", test_oversize);
  return g_test_run ();
}
