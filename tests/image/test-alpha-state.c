/* Whether texels are premultiplied: how that is found, and that every export keeps it. */
#include "io/tb-source.h"
#include "support/tb-test-art.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-scene.h"

#define SIDE 16
#define WHOLE ((TbRectangle){ 0, 0, SIDE, SIDE })

static TbImage *
new_disc (TbTestArt art)
{
  TbImage *image = tb_test_art_new_blank (SIDE, SIDE);

  tb_test_art_paint (image, WHOLE, art, 1);
  return image;
}

static void
test_inference (void)
{
  g_autoptr (TbImage) straight = new_disc (TB_TEST_ART_SOFT);
  g_autoptr (TbImage) premultiplied = new_disc (TB_TEST_ART_PREMULTIPLIED);
  g_autoptr (TbImage) black = new_disc (TB_TEST_ART_SOFT);
  g_autoptr (TbImage) hard = new_disc (TB_TEST_ART_SOFT);
  g_autoptr (TbImage) shadowed = new_disc (TB_TEST_ART_SOFT);
  g_autoptr (TbImage) gentle =
      tb_test_art_new_sheet ((TbGrid){ { 400, 400 } }, 1, 1, TB_TEST_ART_PREMULTIPLIED, 1);

  for (int i = 0; i < SIDE * SIDE; i++)
    {
      gboolean is_opaque = tb_rgba_channel (straight->texels[i], 3) == 255;

      black->texels[i] &= TB_RGBA (0, 0, 0, 255);
      hard->texels[i] = is_opaque ? straight->texels[i] : 0;
      shadowed->texels[i] = is_opaque ? straight->texels[i] : TB_RGBA (20, 12, 48, 90);
    }
  g_assert_cmpint (tb_alpha_state_find (premultiplied, TB_CLAIM_NONE), ==, TB_STATE_LOOKS_PREMULTIPLIED);
  g_assert_cmpint (tb_alpha_state_find (gentle, TB_CLAIM_NONE), ==, TB_STATE_LOOKS_PREMULTIPLIED);
  g_assert_cmpint (tb_alpha_state_find (straight, TB_CLAIM_NONE), ==, TB_STATE_STRAIGHT);
  g_assert_cmpint (tb_alpha_state_find (black, TB_CLAIM_NONE), ==, TB_STATE_STRAIGHT);
  g_assert_cmpint (tb_alpha_state_find (hard, TB_CLAIM_NONE), ==, TB_STATE_STRAIGHT);
  g_assert_cmpint (tb_alpha_state_find (shadowed, TB_CLAIM_NONE), ==, TB_STATE_STRAIGHT);

  g_assert_cmpint (tb_alpha_state_find (premultiplied, TB_CLAIM_STRAIGHT), ==, TB_STATE_STRAIGHT);
  g_assert_cmpint (tb_alpha_state_find (straight, TB_CLAIM_PREMULTIPLIED), ==, TB_STATE_PREMULTIPLIED);
  g_assert_cmpint (tb_alpha_state_find (black, TB_CLAIM_PACKED_PREMULTIPLIED), ==, TB_STATE_PREMULTIPLIED);
  g_assert_cmpint (tb_alpha_state_find (straight, TB_CLAIM_PACKED_PREMULTIPLIED), ==, TB_STATE_STRAIGHT);
}

static void
run (TbTestFolder *folder, const char *line)
{
  g_autofree char *errors = NULL;

  g_free (tb_test_cli_run_noting (folder, line, 0, &errors));
}

static void
assert_holds (TbTestFolder *folder, const char *name, const TbImage *expected, gboolean is_premultiplied)
{
  g_autoptr (TbSource) source =
      tb_source_load (tb_test_folder_get_path (folder, name), NULL, NULL, NULL, NULL);

  g_test_message ("%s", name);
  g_assert_cmpint (source->image->is_premultiplied, ==, is_premultiplied);
  g_assert_cmpint (tb_test_image_distance (source->image, expected), ==, 0);
}

static void
assert_says (TbTestFolder *folder, const char *name, const char *text, gboolean does)
{
  g_autoptr (GBytes) contents = tb_test_folder_read (folder, name);

  g_assert_cmpint (
      g_strstr_len (g_bytes_get_data (contents, NULL), (gssize) g_bytes_get_size (contents), text) != NULL,
      ==, does);
}

/* One flat half-clear colour gives nothing away, so only what the files say can keep it from being multiplied
 * again. */
static void
test_once_only (void)
{
  static const char *const chain[][2] = {
    { "--as=image --alpha=premultiply", "1.png" }, { "--as=ktx2", "2.ktx2" },
    { "--as=ktx2 --alpha=premultiply", "3.ktx2" }, { "--as=dds", "4.dds" },
    { "--as=dds --alpha=premultiply", "5.dds" },   { "--as=image", "6.png" },
    { "--as=image --alpha=spread", "7.png" },      { "--as=atlas --cell=1x1 --alpha=premultiply", "8.png" },
  };
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) once = tb_test_image_new (1, 1, (TbRgba[]){ TB_RGBA (100, 50, 25, 128) });
  g_autoptr (TbImage) undone = tb_test_image_new (1, 1, (TbRgba[]){ TB_RGBA (199, 100, 50, 128) });

  tb_test_art_take (folder, "0.png", tb_image_ref (undone));
  for (gsize i = 0; i < G_N_ELEMENTS (chain); i++)
    {
      g_autofree char *line =
          g_strdup_printf ("export %s %s -o %s", i ? chain[i - 1][1] : "0.png", chain[i][0], chain[i][1]);

      run (folder, line);
      assert_holds (folder, chain[i][1], once, TRUE);
    }

  run (folder, "export 8.png --as=tiles --tile-size=1 -o tiles");
  assert_holds (folder, "tiles/tile_0_0.png", once, TRUE);
  assert_says (folder, "tiles/manifest.json", "\"premultiply\"", TRUE);
  run (folder, "export 2.ktx2 --as=image --alpha=spread --blend=straight -o straight.png");
  assert_holds (folder, "straight.png", undone, FALSE);
}

static void
write_atlas (TbTestFolder *folder, const char *name, const char *image, const char *flag)
{
  g_autofree char *text = g_strdup_printf (
      "%s\r\nsize:16,16\r\nfilter:Linear,Linear\r\n%sdisc\r\nbounds:0,0,16,16\r\n", image, flag);

  tb_test_folder_write (folder, name, text);
}

static void
test_atlas_flag (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autoptr (TbImage) premultiplied = new_disc (TB_TEST_ART_PREMULTIPLIED);

  tb_test_art_take (folder, "s.png", new_disc (TB_TEST_ART_SOFT));
  tb_test_art_take (folder, "p.png", tb_image_ref (premultiplied));
  write_atlas (folder, "false.atlas", "s.png", "pma:false\r\n");
  write_atlas (folder, "none.atlas", "s.png", "");
  write_atlas (folder, "true.atlas", "p.png", "pma:true\r\n");
  write_atlas (folder, "unmarked.atlas", "p.png", "");

  run (folder, "export false.atlas --as=atlas --alpha=premultiply -o out/a.atlas");
  run (folder, "export none.atlas --as=atlas --alpha=premultiply -o out/b.atlas");
  run (folder, "export true.atlas --as=atlas --alpha=premultiply -o out/c.atlas");
  run (folder, "export unmarked.atlas --as=atlas --alpha=spread -o out/d.atlas");
  run (folder, "export true.atlas --as=atlas --alpha=spread --blend=straight -o out/e.atlas");
  for (const char *stem = "abcd"; *stem; stem++)
    {
      g_autofree char *name = g_strdup_printf ("out/%c.atlas", *stem);

      assert_holds (folder, name, premultiplied, TRUE);
      assert_says (folder, name, "Linear\r\npma:true\r\ndisc", *stem != 'd');
    }
  assert_says (folder, "out/e.atlas", "\r\npma:false\r\n", TRUE);
}

static void
test_diagnosis (void)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  g_autofree char *errors = NULL;
  g_autofree char *notes = NULL;

  tb_test_art_take (folder, "p.png", new_disc (TB_TEST_ART_PREMULTIPLIED));
  tb_test_art_take (folder, "s.png", new_disc (TB_TEST_ART_SOFT));
  write_atlas (folder, "unmarked.atlas", "p.png", "");
  write_atlas (folder, "wrong.atlas", "s.png", "pma:true\r\n");

  g_autofree char *clean =
      tb_test_cli_run_noting (folder, "diagnose unmarked.atlas --size=64x64", 0, &errors);
  g_assert_nonnull (strstr (clean, "taken as premultiplied"));
  g_assert_nonnull (strstr (errors, "taken as premultiplied"));

  g_autofree char *dark =
      tb_test_cli_run_noting (folder, "diagnose p.png --blend=straight --size=64x64", 1, &notes);
  g_assert_nonnull (strstr (dark, "--blend=premultiplied"));
  g_assert_nonnull (strstr (dark, "--alpha=spread"));

  g_autofree char *bright = tb_test_cli_run (folder, "diagnose wrong.atlas --size=64x64", 1);
  g_assert_nonnull (strstr (bright, "--alpha=premultiply"));

  g_autofree char *fringed = tb_test_cli_run (folder, "diagnose s.png --size=64x64", 1);
  g_assert_nonnull (strstr (fringed, "--alpha=spread"));
  g_assert_nonnull (strstr (fringed, "--alpha=premultiply --blend=premultiplied"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/alpha-state/inference", test_inference);
  g_test_add_func ("/alpha-state/once-only", test_once_only);
  g_test_add_func ("/alpha-state/atlas-flag", test_atlas_flag);
  g_test_add_func ("/alpha-state/diagnosis", test_diagnosis);
  return g_test_run ();
}
