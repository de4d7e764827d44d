/* A folder of tiles: the files' names, and the manifest that says where each goes. */
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#include "base/tb-error.h"
#include "export/tb-export-private.h"
#include "scene/tb-key.h"

#define MANIFEST_NAME "manifest.json"
#define MANIFEST_VERSION 1

gboolean
tb_tile_folder_init (TbTileFolder *folder, const TbExport *export, TbOutput *output, const char *suffix,
                     GError **error)
{
  const TbDocument *document = export->document;

  if (document->scene.tile_border)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("No file format holds the border texels of tile-border; use overlap instead"));
      return FALSE;
    }

  *folder = (TbTileFolder){ export, output, suffix };
  tb_layout_init (&folder->layout, &document->scene, document->source->asset);
  return TRUE;
}

static char *
dup_tile_name (const TbTileFolder *folder, int index)
{
  int columns = folder->layout.count[0];

  return g_strdup_printf ("tile_%d_%d%s", index % columns, index / columns, folder->suffix);
}

gboolean
tb_tile_folder_add (TbTileFolder *folder, int index, GBytes *contents, GError **error)
{
  g_autofree char *name = dup_tile_name (folder, index);

  if (!tb_output_add (folder->output, name, contents, error))
    return FALSE;

  tb_progress_set (folder->export->progress, (g_atomic_int_add (&folder->n_written, 1) + 1.0)
                                                 / tb_layout_get_n_textures (&folder->layout));
  return TRUE;
}

static void
set_box (JsonObject *object, const char *name, TbPoint first, TbPoint second)
{
  JsonArray *array = json_array_new ();

  json_array_add_double_element (array, first.x);
  json_array_add_double_element (array, first.y);
  json_array_add_double_element (array, second.x);
  json_array_add_double_element (array, second.y);
  json_object_set_array_member (object, name, array);
}

static JsonObject *
new_entry (const TbTileFolder *folder, int index)
{
  const TbLayout *layout = &folder->layout;
  int column = index % layout->count[0];
  int row = index / layout->count[0];
  TbQuad quad = tb_layout_get_quad (layout, column, row);
  TbPoint centre = { layout->extent[0] / 2, layout->extent[1] / 2 };
  g_autofree char *name = dup_tile_name (folder, index);
  JsonObject *entry = json_object_new ();

  json_object_set_string_member (entry, "file", name);
  json_object_set_int_member (entry, "column", column);
  json_object_set_int_member (entry, "row", row);
  json_object_set_int_member (entry, "x", tb_layout_get_tile_origin (layout, column));
  json_object_set_int_member (entry, "y", tb_layout_get_tile_origin (layout, row));
  set_box (entry, "quad", (TbPoint){ quad.low.x + centre.x, quad.low.y + centre.y },
           (TbPoint){ quad.high.x + centre.x, quad.high.y + centre.y });
  set_box (entry, "uv", quad.st[0], quad.st[2]);
  set_box (entry, "uv_top_down", (TbPoint){ quad.st[3].x, 1 - quad.st[3].y },
           (TbPoint){ quad.st[1].x, 1 - quad.st[1].y });
  return entry;
}

gboolean
tb_tile_folder_add_manifest (const TbTileFolder *folder, const char *format, int n_levels, GError **error)
{
  const TbLayout *layout = &folder->layout;
  TbScene stored = tb_export_get_stored_scene (folder->export);
  g_autofree char *alpha = tb_key_dup_value (tb_key_find ("alpha", NULL), &stored);
  g_autoptr (JsonObject) manifest = json_object_new ();
  JsonArray *tiles = json_array_new ();

  json_object_set_int_member (manifest, "version", MANIFEST_VERSION);
  json_object_set_string_member (manifest, "source",
                                 tb_source_get_plain_name (folder->export->document->source));
  json_object_set_int_member (manifest, "width", layout->image_size[0]);
  json_object_set_int_member (manifest, "height", layout->image_size[1]);
  json_object_set_int_member (manifest, "tile_size", layout->scene->tile_size);
  json_object_set_int_member (manifest, "overlap", layout->scene->overlap);
  json_object_set_int_member (manifest, "columns", layout->count[0]);
  json_object_set_int_member (manifest, "rows", layout->count[1]);
  json_object_set_string_member (manifest, "format", format);
  json_object_set_string_member (manifest, "alpha", alpha);
  json_object_set_int_member (manifest, "levels", n_levels);
  json_object_set_array_member (manifest, "tiles", tiles);
  for (int index = 0; index < tb_layout_get_n_textures (layout); index++)
    json_array_add_object_element (tiles, new_entry (folder, index));

  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), manifest);
  g_autofree char *json = json_to_string (root, TRUE);
  g_autoptr (GBytes) contents = g_bytes_new_take (g_strconcat (json, "\n", NULL), strlen (json) + 1);
  return tb_output_add (folder->output, MANIFEST_NAME, contents, error);
}

TbGrid
tb_export_get_known_grid (const TbExport *export, const TbScene *scene, const TbMaterial *material)
{
  TbAtlas atlas;

  if (!tb_scene_has_trait (scene, TB_TRAIT_CELLS))
    return tb_scene_has_trait (scene, TB_TRAIT_TILES) ? (TbGrid){ { 0 } }
                                                      : export->document->source->traits.grid;
  if (tb_atlas_is_doubtful (scene, material))
    return (TbGrid){ { 0 } };

  tb_atlas_init (&atlas, scene, material);
  return tb_atlas_get_packed_grid (&atlas);
}

TbScene
tb_export_get_stored_scene (const TbExport *export)
{
  TbScene stored = export->document->scene;
  TbGrid grid = tb_export_get_known_grid (export, &stored, export->document->source->material);

  stored.cell_auto = grid.cell[0] == 0;
  memcpy (stored.cell, grid.cell, sizeof stored.cell);
  stored.margin = grid.margin;
  stored.spacing = grid.spacing;
  if (tb_scene_is_premultiplied (&stored, export->document->source->image))
    stored.recipe.alpha = TB_ALPHA_PREMULTIPLY;
  return stored;
}
