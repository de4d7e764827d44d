/* The report card finds what Mesa's source says its drivers do, and the faults that Mesa's own switches
 * plant. */
#include <math.h>

#include "io/tb-source.h"
#include "report-card/tb-report-card.h"
#include "scene/tb-key.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-draw.h"

#define NO_OPENGL "__EGL_VENDOR_LIBRARY_FILENAMES=missing.json"

/* Newer Mesa warns when a device is chosen while LIBGL_ALWAYS_SOFTWARE is set. */
#define QUIET_EGL "EGL_LOG_LEVEL=fatal"

static JsonObject *
run_json (const char *line, int status)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();

  return tb_test_cli_run_json (folder, line, status);
}

static JsonObject *
find_row (JsonObject *card, const char *id)
{
  JsonArray *sections = json_object_get_array_member (card, "sections");

  for (guint s = 0; s < json_array_get_length (sections); s++)
    {
      JsonArray *rows = json_object_get_array_member (json_array_get_object_element (sections, s), "rows");

      for (guint r = 0; r < json_array_get_length (rows); r++)
        if (g_str_equal (json_object_get_string_member (json_array_get_object_element (rows, r), "id"), id))
          return json_array_get_object_element (rows, r);
    }
  g_error ("There is no row %s", id);
}

#define assert_status(card, id, status)                                                                      \
  g_assert_cmpstr (json_object_get_string_member (find_row (card, id), "status"), ==, status)
#define assert_value(card, id, value)                                                                        \
  g_assert_cmpstr (json_object_get_string_member (find_row (card, id), "value"), ==, value)

static double
get_number (JsonObject *card, const char *id, const char *name)
{
  return json_object_get_double_member (json_object_get_object_member (find_row (card, id), "numbers"), name);
}

/* These come from code that all of Mesa's drivers share. */
static void
assert_mesa (JsonObject *card)
{
  assert_value (card, "gl-clamp", "Real");
  g_assert_cmpfloat_with_epsilon (get_number (card, "gl-clamp", "border_at_corner"), 0.75, 0.01);
  assert_value (card, "border-texels", "Discarded");
  assert_status (card, "border-texels", "noteworthy");
  g_assert_cmpfloat_with_epsilon (get_number (card, "border-texels", "border_color_share"), 0.5, 0.01);
  assert_value (card, "srgb-decoding", "Before filtering");
  assert_value (card, "mipmap-even-sizes", "2×2 box");
  assert_value (card, "mipmap-odd-sizes", "One sample at the centre");
  assert_value (card, "mipmap-srgb", "In linear light");
}

static void
test_llvmpipe (void)
{
  g_autoptr (JsonObject) card = run_json ("check-driver", 0);

  /* It takes log₂ of ρ² as a straight line between powers of two, which is furthest off at 1/ln 2. */
  double sag = (log2 (1 / G_LN2) - (1 / G_LN2 - 1)) / 2;

  assert_mesa (card);
  g_assert_cmpfloat_with_epsilon (get_number (card, "lambda-error", "signed_error"), -sag, 0.0005);
  assert_status (card, "lambda-error", "noteworthy");
  g_assert_cmpfloat (get_number (card, "sub-texel-bits", "bits"), ==, 8);
  g_assert_cmpfloat (get_number (card, "lod-bits", "bits"), ==, 8);
  assert_status (card, "wrap-independence", "noteworthy");
  assert_value (card, "rho-formula", "Longer vector");
  assert_status (card, "lambda-at-45", "good");
  assert_value (card, "level-ties", "Even level");
  assert_value (card, "mirrored-centers", "Right texel");

  /* The anisotropic filter changes between releases, but each gathers along the footprint. */
  g_assert_cmpfloat_with_epsilon (get_number (card, "anisotropy-footprint", "length"), 8, 2);
  g_assert_cmpfloat_with_epsilon (get_number (card, "anisotropy-footprint", "width"), 1.5, 0.6);
}

static void
test_softpipe (void)
{
  g_autoptr (JsonObject) card = run_json ("check-driver", 0);

  assert_mesa (card);
  g_assert_cmpfloat (get_number (card, "lambda-error", "max_error"), <, 0.004);
  g_assert_cmpfloat (get_number (card, "sub-texel-bits", "bits"), ==, 12);
  assert_status (card, "wrap-independence", "good");
  assert_value (card, "rho-formula", "Largest derivative");
  g_assert_cmpfloat_with_epsilon (get_number (card, "lambda-at-45", "shift"), -0.5, 0.005);
  assert_status (card, "lambda-at-45", "noteworthy");
  assert_value (card, "level-ties", "Softer level");
  assert_value (card, "anisotropy-footprint", "Bell-shaped ellipse");
  assert_value (card, "anisotropy-sharpness", "Blurred");
  assert_value (card, "anisotropy-limit", "Heeded");

  /* In a mirrored copy, wrap_linear_mirror_repeat() gives a weight of 0 where it means 1. */
  assert_value (card, "mirrored-centers", "Wrong texel");
}

/* The renderer's name stays the same, so only a measurement can tell. */
static void
test_permitted_switches (void)
{
  g_autoptr (JsonObject) card = run_json ("GALLIVM_PERF=rho_approx,no_aos_sampling check-driver", 0);

  assert_value (card, "rho-formula", "Largest derivative");
  g_assert_cmpfloat (get_number (card, "sub-texel-bits", "bits"), ==, 12);
  assert_status (card, "wrap-independence", "good");
}

static void
test_brilinear (void)
{
  g_autoptr (JsonObject) card = run_json ("GALLIVM_PERF=brilinear check-driver", 1);
  JsonObject *row = find_row (card, "min-filter-linear-mipmap-linear");
  JsonArray *flags = json_object_get_array_member (row, "flags");
  g_autoptr (GString) line = g_string_new ("GALLIVM_PERF=brilinear compare ");

  assert_status (card, "lambda-error", "outside");
  assert_status (card, "min-filter-linear-mipmap-linear", "outside");
  assert_status (card, "min-filter-linear", "good");

  /* The row's scene shows the fault. */
  g_string_append (line, json_object_get_string_member (row, "source"));
  for (guint i = 0; i < json_array_get_length (flags); i++)
    g_string_append_printf (line, " %s", json_array_get_string_element (flags, i));

  g_autoptr (JsonObject) comparison = run_json (line->str, 1);
  g_assert_cmpint (json_object_get_int_member (comparison, "outside"), >, 0);
}

static void
test_no_linear_filter (void)
{
  g_autoptr (JsonObject) card = run_json ("LP_PERF=no_linear check-driver", 1);

  assert_status (card, "sub-texel-bits", "outside");
  assert_status (card, "srgb-decoding", "outside");
  assert_status (card, "gl-clamp", "outside");
  assert_status (card, "mag-filter-linear", "outside");
  assert_status (card, "wrap-repeat", "outside");
  assert_status (card, "format-rgb565", "outside");
  assert_status (card, "mag-filter-nearest", "good");
}

static void
test_no_mipmaps (void)
{
  g_autoptr (JsonObject) card = run_json ("LP_PERF=no_mipmap check-driver", 1);

  assert_status (card, "lod-bits", "outside");
  assert_status (card, "rho-formula", "outside");
  assert_status (card, "lambda-at-45", "outside");
  assert_status (card, "level-ties", "outside");
}

static void
test_missing_features (void)
{
  g_autoptr (JsonObject) card =
      run_json ("MESA_GL_VERSION_OVERRIDE=3.3FC MESA_EXTENSION_OVERRIDE=-GL_EXT_texture_filter_anisotropic "
                "check-driver",
                0);

  assert_status (card, "gl-clamp", "not-available");
  assert_status (card, "wrap-clamp", "not-available");
  assert_status (card, "border-texels", "not-available");
  assert_status (card, "anisotropy-footprint", "not-available");
  assert_status (card, "wrap-repeat", "good");
}

static void
assert_row_is_whole (const TbReportRow *row)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TbSource) source = tb_source_load (row->source, NULL, NULL, NULL, &error);

  g_test_message ("%s", row->id);
  g_assert_no_error (error);
  g_assert_cmpstr (row->title, >, "");
  g_assert_cmpstr (row->value, >, "");
  g_assert_true (g_str_has_suffix (row->sentence, "."));
  g_assert_cmpint (row->n_numbers, >, 0);

  g_autoptr (TbDrawList) list = tb_test_new_draw_list (tb_test_lend_image (source), &row->scene);
  g_assert_cmpint (list->n_patches, >, 0);
}

static void
test_rows (void)
{
  static const char *const keys[] = { "wrap", "mag-filter", "min-filter", "format" };
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GError) error = NULL;
  TbProgress progress = { 0 };
  g_autoptr (TbReportCard) card = tb_report_card_new (TB_DEVICE_DEFAULT, &progress, NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpfloat (tb_progress_get (&progress), ==, 1);
  for (int s = 0; s < card->n_sections; s++)
    for (guint r = 0; r < card->sections[s].rows->len; r++)
      {
        const TbReportRow *row = card->sections[s].rows->pdata[r];

        g_assert_true (g_hash_table_add (ids, row->id));
        assert_row_is_whole (row);
      }
  g_assert_cmpint (card->counts[TB_REPORT_GOOD] + card->counts[TB_REPORT_NOTEWORTHY], ==,
                   g_hash_table_size (ids));

  for (gsize k = 0; k < G_N_ELEMENTS (keys); k++)
    for (const TbChoice *choice = tb_key_find (keys[k], NULL)->choices; choice->name; choice++)
      {
        g_autofree char *id = g_strjoin ("-", keys[k], choice->name, NULL);

        g_assert_true (g_hash_table_contains (ids, id));
      }
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (tb_report_card_new (TB_DEVICE_DEFAULT, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_text (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *brief = tb_test_cli_run (folder, "check-driver", 0);
  g_autofree char *verbose = tb_test_cli_run (folder, "check-driver --verbose", 0);

  g_assert_nonnull (strstr (brief, "Border texels: Discarded"));
  g_assert_nonnull (strstr (brief, "--min-lod=1.5 --max-lod=1.5"));
  g_assert_null (strstr (brief, "--format=rgb565"));
  g_assert_nonnull (strstr (verbose, "--format=rgb565"));

  tb_test_cli_assert_fails (folder, "check-driver sample:noise", "sample:noise");
  tb_test_cli_assert_fails (folder, "check-driver --wrap=repeat", "--wrap");
  tb_test_cli_assert_fails (folder, "check-driver --device=99", "99");
  tb_test_cli_assert_fails (folder, NO_OPENGL " check-driver", "OpenGL");
}

static void
test_devices (void)
{
  g_autoptr (JsonObject) none = run_json (NO_OPENGL " devices", 0);
  g_autoptr (JsonObject) list = run_json (QUIET_EGL " devices", 0);
  JsonArray *devices = json_object_get_array_member (list, "devices");

  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (none, "devices")), ==, 0);

  for (guint i = 0; i < json_array_get_length (devices); i++)
    {
      const char *renderer =
          json_object_get_string_member (json_array_get_object_element (devices, i), "renderer");

      if (renderer && strstr (renderer, "llvmpipe"))
        {
          g_autofree char *line = g_strdup_printf (QUIET_EGL " check-driver --device=%u", i);
          g_autoptr (JsonObject) card = run_json (line, 0);

          g_assert_cmpstr (json_object_get_string_member (card, "renderer"), ==, renderer);
          return;
        }
    }
  g_test_fail_printf ("The software device is not listed");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* Not every build of Mesa has softpipe, so it is a test of its own that can be left out. */
  if (g_strcmp0 (g_getenv ("GALLIUM_DRIVER"), "softpipe") == 0)
    {
      g_test_add_func ("/report-card/softpipe", test_softpipe);
      return tb_test_run ();
    }

  g_test_add_func ("/report-card/llvmpipe", test_llvmpipe);
  g_test_add_func ("/report-card/permitted-switches", test_permitted_switches);
  g_test_add_func ("/report-card/brilinear", test_brilinear);
  g_test_add_func ("/report-card/no-linear-filter", test_no_linear_filter);
  g_test_add_func ("/report-card/no-mipmaps", test_no_mipmaps);
  g_test_add_func ("/report-card/missing-features", test_missing_features);
  g_test_add_func ("/report-card/rows", test_rows);
  g_test_add_func ("/report-card/cancel", test_cancel);
  g_test_add_func ("/report-card/text", test_text);
  g_test_add_func ("/report-card/devices", test_devices);
  return tb_test_run ();
}
