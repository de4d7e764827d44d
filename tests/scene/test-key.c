/* The key table, and values as text. */
#include <gio/gio.h>
#include <locale.h>

#include "base/tb-error.h"
#include "layout/tb-layout.h"
#include "scene/tb-key.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-scene.h"

static void
assert_value (const TbScene *scene, const char *name, const char *expected)
{
  g_autofree char *value = tb_key_dup_value (tb_key_find (name, NULL), scene);

  g_assert_cmpstr (value, ==, expected);
}

static void
assert_reads_as (const char *name, const char *text, const char *expected)
{
  g_autoptr (GError) error = NULL;
  TbScene scene;

  tb_scene_init (&scene);
  tb_scene_set (&scene, name, text, &error);
  g_assert_no_error (error);
  assert_value (&scene, name, expected);
}

/* Scripts outside the project rely on these. */
static void
test_defaults (void)
{
  TbScene expected = tb_test_scene (
      "size=1024x768 zoom=fit pan=0,0 rotate=0 tilt=0 background=checker blend=straight cutoff=0.5 "
      "layout=quad "
      "uv=0,0,1,1 grid=3x3 tile-size=256 overlap=0 wrap=clamp-to-edge border-color=#00000000 "
      "mag-filter=linear min-filter=linear-mipmap-linear anisotropy=1 lod-bias=0 min-lod=-1000 max-lod=1000 "
      "base-level=0 max-level=1000 format=rgba8 mip-filter=box");
  g_autofree char *changed = tb_test_scene_describe (&expected);

  g_assert_cmpstr (changed, ==, "");
}

static void
test_table (void)
{
  TbScene scene;

  tb_scene_init (&scene);
  for (const TbKey *key = tb_keys; key->name; key++)
    {
      g_assert_true (tb_key_find (key->name, NULL) == key);
      g_assert_nonnull (key->label);
      g_assert_nonnull (key->help);
      g_assert_cmpint (tb_key_get_count (key), <=, TB_KEY_MAX_NUMBERS);
      g_assert_cmpfloat (key->range[0], <=, key->usual[0]);
      g_assert_cmpfloat (key->range[1], >=, key->usual[1]);
      assert_value (&scene, key->name, key->initial);
    }
}

static void
test_fields (void)
{
  TbScene scene =
      tb_test_scene ("size=3x5 pan=-1.5,2 border-color=#10203040 background=#a0b0c0 wrap-t=clamp");

  g_assert_cmpint (scene.size[0], ==, 3);
  g_assert_cmpint (scene.size[1], ==, 5);
  g_assert_cmpfloat (scene.pan[0], ==, -1.5);
  g_assert_cmpfloat (scene.pan[1], ==, 2);
  g_assert_cmphex (scene.sampler.border_color, ==, TB_RGBA (0x10, 0x20, 0x30, 0x40));
  g_assert_cmphex (scene.background, ==, TB_RGBA (0xa0, 0xb0, 0xc0, 0xff));
  g_assert_false (scene.background_checker);
  g_assert_cmpint (scene.sampler.wrap[0], ==, TB_WRAP_CLAMP_TO_EDGE);
  g_assert_cmpint (scene.sampler.wrap[1], ==, TB_WRAP_CLAMP);
}

static void
test_last_wins (void)
{
  TbScene scene = tb_test_scene ("wrap-s=clamp wrap=repeat wrap-t=mirrored-repeat zoom=2 zoom=fit");

  assert_value (&scene, "wrap-s", "repeat");
  assert_value (&scene, "wrap-t", "mirrored-repeat");
  assert_value (&scene, "zoom", "fit");
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (TbImage) image = tb_test_image_new_noise (8, 8, FALSE, 1);

  for (int i = 0; i < tb_test_count_cases (200); i++)
    {
      TbScene scene = tb_test_scene_random (rand, image);
      g_autofree char *text = tb_test_scene_describe (&scene);
      TbScene parsed = tb_test_scene ("%s", text);

      g_assert_true (tb_scene_equal (&scene, &parsed));
      g_assert_cmpfloat (parsed.rotate, ==, scene.rotate);
      parsed.rotate += 1e-9;
      g_assert_false (tb_scene_equal (&scene, &parsed));
    }
}

static void
test_spellings (void)
{
  assert_reads_as ("WRAP-S", "Mirrored-Repeat", "mirrored-repeat");
  assert_reads_as (" zoom ", " FIT ", "fit");
  assert_reads_as ("size", "640X480", "640x480");
  assert_reads_as ("size", "640 × 480", "640x480");
  assert_reads_as ("pan", "−1.50, +2e1", "-1.5,20");
  assert_reads_as ("rotate", "-0", "0");
  assert_reads_as ("zoom", ".1", "0.1");
  assert_reads_as ("border-color", "#FFaa00", "#ffaa00ff");
  assert_reads_as ("tint-levels", "TRUE", "true");
}

static void
assert_refused (const char *name, const char *text)
{
  TbScene before = tb_test_scene ("zoom=3 pan=1,2 size=7x9");
  TbScene scene = before;
  g_autoptr (GError) error = NULL;

  if (tb_scene_set (&scene, name, text, &error))
    g_error ("%s accepts “%s”", name, text);
  g_assert_error (error, TB_ERROR, TB_ERROR_VALUE);
  g_assert_nonnull (strstr (error->message, name));
  g_assert_null (strchr (error->message, '\n'));
  g_assert_true (g_utf8_validate (error->message, -1, NULL));
  g_assert_true (tb_scene_equal (&scene, &before));
}

static void
test_bad_values (void)
{
  static const char *const for_all[] = { "", " ", "nonsense", "nan", "inf", "1e999", "\xff\xfe", "%s%n" };
  static const char *const cases[][2] = {
    { "no-such-key", "1" },
    { "zoom", "0" },
    { "zoom", "-1" },
    { "zoom", "2px" },
    { "tilt", "90" },
    { "size", "0x10" },
    { "size", "10" },
    { "size", "10x" },
    { "size", "10x10x10" },
    { "size", "10x16385" },
    { "pan", "5,oops" },
    { "uv", "0,0,1" },
    { "overlap", "-1" },
    { "overlap", "1.5" },
    { "anisotropy", "0" },
    { "cutoff", "1.01" },
    { "wrap", "clamp-to" },
    { "mag-filter", "linear-mipmap-linear" },
    { "border-color", "#fff" },
    { "border-color", "#12345g" },
    { "border-color", "#-12345" },
    { "border-color", "#0x1234" },
    { "border-color", "checker" },
  };

  for (const TbKey *key = tb_keys; key->name; key++)
    for (gsize i = 0; i < G_N_ELEMENTS (for_all); i++)
      assert_refused (key->name, for_all[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], cases[i][1]);
}

static void
test_invalid_scenes (void)
{
  static const struct
  {
    const char *keys;
    int code;
    const char *named;
  } cases[] = {
    { "min-lod=2 max-lod=1", TB_ERROR_VALUE, "min-lod" },
    { "layout=split tile-size=8 overlap=8", TB_ERROR_VALUE, "overlap" },
    { "uv=0.5,0,0.5,1", TB_ERROR_VALUE, "uv" },
    { "layout=grid grid=65536x65536", TB_ERROR_LIMIT, "grid" },
    { "layout=split tile-size=1", TB_ERROR_LIMIT, "tile-size" },
    { "layout=split tile-size=256 overlap=255", TB_ERROR_LIMIT, "overlap" },
  };
  g_autoptr (TbImage) image = tb_image_new (500, 500);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TbScene scene = tb_test_scene ("%s", cases[i].keys);
      g_autoptr (GError) error = NULL;

      g_assert_false (tb_scene_validate (&scene, tb_test_get_asset (image), &error));
      g_assert_error (error, TB_ERROR, cases[i].code);
      g_assert_nonnull (strstr (error->message, cases[i].named));
    }
}

/* Few machines have such a locale installed, so the test compiles one. */
static void
test_decimal_comma (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *command[] = { "localedef", "-i",         "de_DE",
                            "-f",        "ISO-8859-1", tb_test_folder_get_path (folder, "de_DE"),
                            NULL };
  g_autoptr (GError) error = NULL;
  TbScene scene;

  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
  g_setenv ("LOCPATH", tb_test_folder_get_path (folder, "."), TRUE);
  if (!setlocale (LC_NUMERIC, "de_DE"))
    {
      g_test_skip ("localedef cannot compile de_DE");
      return;
    }

  g_assert_cmpstr (localeconv ()->decimal_point, ==, ",");
  assert_reads_as ("pan", "0.5,-1.25", "0.5,-1.25");
  scene = tb_test_scene ("zoom=1.5");
  g_assert_cmpfloat (scene.zoom, ==, 1.5);
  g_assert_false (tb_scene_set (&scene, "zoom", "2,5", &error));
  g_assert_nonnull (strstr (error->message, "point"));
  g_assert_nonnull (setlocale (LC_NUMERIC, "C"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/key/defaults", test_defaults);
  g_test_add_func ("/key/table", test_table);
  g_test_add_func ("/key/fields", test_fields);
  g_test_add_func ("/key/last-wins", test_last_wins);
  g_test_add_func ("/key/round-trip", test_round_trip);
  g_test_add_func ("/key/spellings", test_spellings);
  g_test_add_func ("/key/bad-values", test_bad_values);
  g_test_add_func ("/key/invalid-scenes", test_invalid_scenes);
  g_test_add_func ("/key/decimal-comma", test_decimal_comma);
  return g_test_run ();
}
