/* Feeds libFuzzer's bytes to the readers of atlas files, maps and projects. What follows a form
 * feed is the file that the first refers to. Whatever is read must be written again, and then read to the
 * same cells. */
#include "io/atlas/tb-atlas-file.h"

#define PATH "/nowhere/in.json"
#define LIBGDX_PATH "/nowhere/in.atlas"
#define FONT_PATH "/nowhere/in.fnt" /* for a text that starts as "info" does */
#define FOLDER "/elsewhere"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static GBytes *files[2];
static GHashTable *written; /* from a path to its contents */

static GBytes *
read_file (const char *path, GError **error)
{
  GBytes *rewritten = g_hash_table_lookup (written, path);

  return g_bytes_ref (rewritten ? rewritten
                                : files[!g_str_equal (path, PATH) && !g_str_equal (path, LIBGDX_PATH)
                                        && !g_str_equal (path, FONT_PATH)]);
}

static gboolean
keep_file (const char *name, GBytes *contents, gpointer data, GError **error)
{
  g_hash_table_insert (written, g_build_filename (FOLDER, name, NULL), g_bytes_ref (contents));
  return TRUE;
}

static void
rewrite_and_read (TbAtlasFile *atlas_file, const char *path)
{
  guint n_pages = atlas_file->pages->len;
  g_autofree TbAtlas *atlases = g_new (TbAtlas, n_pages);
  g_auto (GStrv) names = g_new0 (char *, n_pages + 1);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *new_path = g_build_filename (FOLDER, name, NULL);
  TbImage image = { 2048, 2048 };
  g_autofree TbAlphaClaim *alphas = g_new (TbAlphaClaim, n_pages);
  TbScene scene = { .cell_auto = TRUE, .gutter = 2, .max_size_none = TRUE, .power_of_two = TRUE };

  for (guint i = 0; i < n_pages; i++)
    {
      TbPage *page = atlas_file->pages->pdata[i];

      tb_atlas_file_measure_page (atlas_file, (int) i, &image);
      if (!tb_atlas_file_check_page (atlas_file, (int) i, &image, NULL))
        return;
      names[i] = g_strdup_printf ("out-%u.png", i);
      alphas[i] = TB_CLAIM_PREMULTIPLIED;
      tb_atlas_init (&atlases[i], &scene, &(TbMaterial){ &image, .regions = page->regions });
      if (!tb_atlas_check (&atlases[i], &scene, NULL))
        return;
    }
  if (!tb_atlas_file_place_faces (atlas_file, NULL)
      || !tb_atlas_file_rewrite (
          atlas_file,
          &(TbRewrite){ FOLDER, "out", name, (const char *const *) names, atlases, alphas, keep_file }, NULL))
    return;

  g_autoptr (GError) error = NULL;
  g_autoptr (TbAtlasFile) again = tb_atlas_file_load (new_path, read_file, &error);

  g_assert_no_error (error);

  /* An LDtk project may gain a tile set, and its frames are never repacked. */
  if (again->levels->len > 0)
    {
      g_assert_cmpuint (again->levels->len, ==, atlas_file->levels->len);
      return;
    }

  g_assert_cmpuint (again->pages->len, ==, n_pages);
  for (guint i = 0; i < n_pages; i++)
    {
      const TbRegions *sheet = ((const TbPage *) again->pages->pdata[i])->regions;

      tb_atlas_file_measure_page (again, (int) i, &image);
      for (guint frame = 0; frame < sheet->frames->len; frame++)
        {
          TbRectangle wanted = tb_atlas_get_packed_cell (&atlases[i], (int) frame);

          g_assert_cmpmem (&g_array_index (sheet->frames, TbRectangle, frame), sizeof wanted, &wanted,
                           sizeof wanted);
        }
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  const guint8 *feed = size ? memchr (data, '\f', size) : NULL;
  const char *text_path = size && data[0] == 'i' ? FONT_PATH : LIBGDX_PATH;
  const char *path = size && strchr ("<{\xef", data[0]) ? PATH : text_path;
  g_autoptr (GError) error = NULL;

  g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
  written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  files[0] = g_bytes_new (data, feed ? (gsize) (feed - data) : size);
  files[1] = feed ? g_bytes_new (feed + 1, data + size - feed - 1) : g_bytes_new (NULL, 0);

  g_autoptr (TbAtlasFile) atlas_file = tb_atlas_file_load (path, read_file, &error);
  if (atlas_file)
    rewrite_and_read (atlas_file, path);
  else
    g_assert_true (g_utf8_validate (error->message, -1, NULL) && !strchr (error->message, '\n'));

  g_hash_table_unref (written);
  g_bytes_unref (files[0]);
  g_bytes_unref (files[1]);
  return 0;
}
