#include "support/tb-test-project.h"

void
tb_test_project_add_sheet (TbTestFolder *folder, const char *name)
{
  tb_test_art_take (folder, name, tb_test_art_new_sheet ((TbGrid){ { 16, 16 } }, 4, 3, TB_TEST_ART_SOLID, 1));
}

void
tb_test_project_add_sprite (TbTestFolder *folder, const char *name, gboolean stands)
{
  TbImage *image = tb_test_art_new_blank (32, 32);

  for (int y = 5; y < (stands ? 32 : 27); y++)
    for (int x = 3; x < 28; x++)
      tb_image_get_row (image, y)[x] = TB_RGBA (255, 255, 255, 255);
  tb_test_art_take (folder, name, image);
}

JsonObject *
tb_test_project_get_asset (JsonObject *answer, const char *path)
{
  JsonArray *assets = json_object_get_array_member (answer, "assets");

  for (guint i = 0; i < json_array_get_length (assets); i++)
    if (g_str_equal (json_object_get_string_member (json_array_get_object_element (assets, i), "path"), path))
      return json_array_get_object_element (assets, i);
  g_error ("No asset is called %s", path);
}

char *
tb_test_project_dup_list (JsonObject *object, const char *array, const char *names)
{
  JsonArray *members = json_object_get_array_member (object, array);
  g_auto (GStrv) words = g_strsplit (names, " ", -1);
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (members); i++)
    for (char **name = words; *name; name++)
      {
        const char *value = json_object_get_string_member (json_array_get_object_element (members, i), *name);

        g_string_append_printf (list, "%s%s", name > words ? "/" : i > 0 ? " " : "", value ? value : "null");
      }
  return g_string_free (list, FALSE);
}
