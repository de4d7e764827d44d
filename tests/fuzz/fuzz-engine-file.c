/* Feeds libFuzzer's bytes to the readers of Godot's and Unity's files. What follows a form feed is every file
 * that the first refers to. The keys that a file gives must be valid. */
#include "io/atlas/tb-atlas-file.h"
#include "io/engine/tb-import-private.h"
#include "scene/tb-scene.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static GBytes *files[2];

static GBytes *
read_file (const char *path, GError **error)
{
  return g_bytes_ref (files[!g_str_has_prefix (path, "/nowhere/in.")]);
}

static void
read_as_atlas_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TbAtlasFile) atlas_file = tb_atlas_file_load (path, read_file, &error);
  TbImage image = { 256, 256 };

  for (guint i = 0; atlas_file && i < atlas_file->pages->len; i++)
    {
      tb_atlas_file_measure_page (atlas_file, (int) i, &image);
      g_assert_true (tb_atlas_file_check_page (atlas_file, (int) i, &image, NULL));
    }
  if (atlas_file)
    tb_atlas_file_place_faces (atlas_file, NULL);
}

static void
read_as_settings (GBytes *text)
{
  g_autoptr (GPtrArray) sections = tb_godot_text_parse (text, NULL);
  g_autoptr (TbUnityNode) meta = tb_unity_text_parse (text, NULL);
  const TbUnityNode *importer = tb_unity_node_find (meta, "TextureImporter");
  g_autoptr (GString) keys = g_string_new (NULL);
  g_autoptr (GArray) godot_edits = tb_text_edits_new ();
  g_autoptr (GArray) unity_edits = tb_text_edits_new ();
  TbScene scene = { 0 };

  tb_godot_import_append_keys (keys, sections, sections, tb_godot_import_is_3d (sections), 0);
  tb_unity_import_append_keys (keys, meta, importer);
  g_assert_true (tb_scene_set_all (&scene, keys->str, NULL));

  tb_unity_import_edit (unity_edits, importer, "alpha=spread", "");
  g_bytes_unref (tb_text_edits_apply (unity_edits, text));
  if (sections)
    tb_godot_import_edit (godot_edits, sections, "alpha=premultiply", "\n");
  g_bytes_unref (tb_text_edits_apply (godot_edits, text));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const guint8 *feed = size ? memchr (data, '\f', size) : NULL;

  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  files[0] = g_bytes_new (data, feed ? (gsize) (feed - data) : size);
  files[1] = feed ? g_bytes_new (feed + 1, data + size - feed - 1) : g_bytes_new (NULL, 0);
  read_as_atlas_file (size && data[0] == '[' ? "/nowhere/in.tscn" : "/nowhere/in.png.meta");
  read_as_settings (files[0]);
  g_bytes_unref (files[0]);
  g_bytes_unref (files[1]);
  return 0;
}
