/* Tiled's files, as XML or JSON: which kind one is, and what any of them may hold. */
#include "io/atlas/tiled/tb-tiled-private.h"

static void
tiled_free (gpointer data)
{
  TbTiled *tiled = data;

  tb_tiled_file_free (tiled->file);
  g_hash_table_unref (tiled->set_paths);
  g_ptr_array_unref (tiled->sets);
  g_hash_table_unref (tiled->templates);
  g_ptr_array_unref (tiled->layer_images);
  g_ptr_array_unref (tiled->used);
  g_array_unref (tiled->items);
  g_free (tiled);
}

static void
measure_page (const TbAtlasFile *atlas_file, int index, const TbImage *image)
{
  tb_tiled_image_measure (((TbTiled *) atlas_file->data)->used->pdata[index], image);
}

static gboolean
use_existing_images (TbTiled *tiled, const TbTileSet *set, GError **error)
{
  for (guint i = 0; i < set->images->len && !*error; i++)
    if (tb_tiled_image_exists (set->images->pdata[i], tiled))
      tb_tiled_image_use (set->images->pdata[i], tiled, error);
  return !*error;
}

/* With no image left, the first is loaded all the same, for its error. */
static gboolean
use_first_image (TbTiled *tiled, GError **error)
{
  for (guint i = 0; i < tiled->sets->len && tiled->used->len == 0; i++)
    {
      const TbTileSet *set = tiled->sets->pdata[i];

      if (set->images->len > 0)
        tb_tiled_image_use (set->images->pdata[0], tiled, error);
    }
  return tiled->used->len > 0 && !*error;
}

static gboolean
read_tile_set (TbTiled *tiled, GError **error)
{
  TbTileSet *set = tb_tile_set_new (tiled->file->tree->root, tiled->file->path, error);

  if (!set)
    return FALSE;

  g_ptr_array_add (tiled->sets, set);
  g_string_append (tiled->atlas_file->note, _ ("Tiled tile set"));
  return use_existing_images (tiled, set, error)
         && (use_first_image (tiled, error)
             || tb_atlas_file_fail (error, _ ("The tile set names no image file")));
}

/* For a map that shows nothing. */
static gboolean
use_tile_sets (TbTiled *tiled, GError **error)
{
  GArray *entries = tiled->file->entries;
  g_autoptr (GError) first_cause = NULL;

  for (guint i = 0; i < entries->len && !*error; i++)
    {
      g_autoptr (GError) cause = NULL;
      TbTileSet *set =
          tb_tiled_open_entry (tiled, tiled->file, &g_array_index (entries, TbTileSetEntry, i), &cause);

      if (set)
        use_existing_images (tiled, set, error);
      else if (!first_cause)
        first_cause = g_steal_pointer (&cause);
    }
  if (use_first_image (tiled, error))
    return TRUE;
  if (first_cause)
    return tb_atlas_file_fail (error, "%s", first_cause->message);
  return tb_atlas_file_fail (error, _ ("The map has no image to show, in a tile set or a layer"));
}

static void
name_pages (TbTiled *tiled)
{
  guint n_sets = 0;
  guint n_pages = 0;

  for (guint i = 0; i < tiled->used->len; i++)
    ((TbTiledImage *) tiled->used->pdata[i])->page->keeps_name = TRUE;
  for (guint i = 0; i < tiled->sets->len; i++)
    {
      const TbTileSet *set = tiled->sets->pdata[i];
      guint count = tb_tile_set_count_pages (set);

      n_sets += count > 0;
      n_pages += count;
    }
  tiled->has_one_set = n_sets == 1;
  ((TbTiledImage *) tiled->used->pdata[0])->page->keeps_name = n_pages != 1;
}

static gboolean
read_map (TbTiled *tiled, GError **error)
{
  TbRgba background = 0;

  g_string_append (tiled->atlas_file->note, _ ("Tiled map"));
  tiled->atlas_file->is_map = TRUE;
  if (!tb_tiled_read_map (tiled, error)
      || ((tiled->items->len == 0 || tiled->atlas_file->wants_all_pages) && !use_tile_sets (tiled, error)))
    return FALSE;
  if (tb_tiled_get_color (tiled->file->tree->root, "backgroundcolor", &background, error))
    g_string_append_printf (((TbPage *) tiled->atlas_file->pages->pdata[0])->settings, " background=#%08x",
                            GUINT32_TO_BE (background));
  return !*error;
}

static gboolean
is_map (TbNode root)
{
  return tb_node_is (root, "map") || (root.json && tb_node_has (root, "tilesets"));
}

static gboolean
read_tiled (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  TbTree *tree = g_steal_pointer (&content->tree);
  TbTiled *tiled = g_new (TbTiled, 1);

  *tiled = (TbTiled){
    .atlas_file = atlas_file,
    .file = tb_tiled_file_new (tree, atlas_file->files->pdata[0]),
    .sets = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_tile_set_free),
    .set_paths = g_hash_table_new (g_str_hash, g_str_equal),
    .templates = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) tb_tiled_file_free),
    .layer_images = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_tiled_image_free),
    .used = g_ptr_array_new (),
    .items = g_array_new (FALSE, FALSE, sizeof (TbTiledItem)),
  };
  atlas_file->data = tiled;
  if (!(is_map (tree->root) ? read_map (tiled, error) : read_tile_set (tiled, error)))
    return FALSE;

  name_pages (tiled);
  return TRUE;
}

static void
list_references (TbNode root, TbReferenceList *list)
{
  tb_tiled_foreach_reference (root, tb_reference_list_add_member, list);
}

static gboolean
recognises (const TbAtlasFileContent *content)
{
  return content->tree && (is_map (content->tree->root) || tb_tiled_is_tile_set (content->tree->root));
}

const TbAtlasFileFormat tb_tiled_format = {
  .suffixes = { ".tsx", ".tmx", ".tsj", ".tmj", ".json" },
  .recognises = recognises,
  .read = read_tiled,
  .measure_page = measure_page,
  .place_faces = tb_tiled_place_faces,
  .rewrite = tb_tiled_rewrite,
  .free_data = tiled_free,
  .list_references = list_references,
};
