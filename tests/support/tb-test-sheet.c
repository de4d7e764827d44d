#include "support/tb-test-sheet.h"

#include "io/tb-output.h"
#include "io/tb-source.h"
#include "support/tb-test-scene.h"

TbTestFolder *
tb_test_sheet_new_folder (void)
{
  TbTestFolder *folder = tb_test_folder_new ();
  TbRgba texels[8];

  for (int i = 0; i < 8; i++)
    texels[i] = TB_RGBA ("abefcdgh"[i], 200, 0, 255);

  g_autoptr (TbImage) image = tb_test_image_new (4, 2, texels);
  g_assert_true (tb_output_write_picture (image, tb_test_folder_get_path (folder, "sheet.png"), NULL, NULL));
  return folder;
}

const char *
tb_test_sheet_write (TbTestFolder *folder, const char *name, const char *text)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');

  return tb_test_folder_write (folder, name, quoted);
}

TbImage *
tb_test_sheet_draw (TbTestFolder *folder, const char *name, const char *keys, TbTestDraw draw)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TbSource) source =
      tb_source_load (tb_test_folder_get_path (folder, name), NULL, NULL, NULL, &error);
  TbLayout layout;

  g_assert_no_error (error);

  TbScene scene = tb_source_get_default_scene (source, TRUE);
  g_assert_true (
      tb_scene_set_all (&scene, "zoom=1 mag-filter=nearest min-filter=nearest background=#000000", NULL));
  g_assert_true (tb_scene_set_all (&scene, keys, NULL));
  tb_layout_init (&layout, &scene, source->asset);
  for (int axis = 0; axis < 2; axis++)
    scene.size[axis] = (int) layout.extent[axis];
  return draw (tb_test_lend_image (source), &scene);
}

void
tb_test_sheet_assert (TbTestFolder *folder, const char *name, const char *picture)
{
  for (int way = 0; way < 4; way++)
    {
      g_autoptr (TbImage) frame = tb_test_sheet_draw (folder, name, way & 1 ? "gutter=2" : "",
                                                      way & 2 ? tb_test_draw_gpu : tb_test_draw_reference);
      g_autoptr (GString) drawn = g_string_new (NULL);

      for (int y = 0; y < frame->height; y++)
        {
          g_string_append (drawn, y ? "/" : "");
          for (int x = 0; x < frame->width; x++)
            g_string_append_c (drawn, (char) MAX (tb_rgba_channel (tb_image_get_row (frame, y)[x], 0), '.'));
        }
      g_assert_cmpstr (drawn->str, ==, picture);
    }
}

void
tb_test_sheet_assert_has (TbTestFolder *folder, const char *name, const char *part)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (part), "'", '"');
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (tb_test_folder_get_path (folder, name), &text, NULL, NULL));
  if (!strstr (text, quoted))
    g_test_fail_printf ("%s lacks %s: %s", name, quoted, text);
}

TbImage *
tb_test_sheet_rasterize (const char *map)
{
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  const char *path = tb_test_folder_get_path (folder, "map.png");
  const char *argv[] = { "env", "QT_QPA_PLATFORM=offscreen", "tmxrasterizer", "--no-smoothing", map, path,
                         NULL };
  int status = -1;

  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                NULL, NULL, &status, NULL);
  g_assert_cmpint (status, ==, 0);
  return tb_image_file_load (path, NULL, NULL, NULL, NULL, NULL);
}
