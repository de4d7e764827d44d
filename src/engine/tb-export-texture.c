/* The exports that write a texture with its levels: one file, or for a split one a tile. */
#include "core/tb-cube.h"
#include "core/tb-key.h"
#include "engine/tb-export-private.h"
#include "io/tb-container-writer.h"

typedef struct
{
  TbTileFolder folder;
  TbTextureSet *textures;
  TbContainerWriter write;
} Tiling;

static gboolean
write_tile (int index, gpointer data, GError **error)
{
  Tiling *tiling = data;
  const TbTexture *texture = tb_texture_set_get (tiling->textures, index);
  g_autoptr (GBytes) contents = tiling->write (&texture, 1, tiling->folder.layout.scene);

  return tb_tile_folder_add (&tiling->folder, index, contents, error);
}

static gboolean
write_textures (const TbExport *export, TbOutput *output, TbContainerWriter write, const char *suffix,
                GError **error)
{
  const TbScene *scene = &export->document->scene;
  g_autoptr (TbTextureSet) textures =
      tb_texture_set_ref (tb_engine_get_textures (export->engine, export->document->source->image, scene));

  if (scene->layout == TB_LAYOUT_SPLIT)
    {
      g_autofree char *format = tb_key_dup_value (tb_key_find ("format", NULL), scene);
      Tiling tiling = { .textures = textures, .write = write };

      return tb_tile_folder_init (&tiling.folder, export, output, suffix, error)
             && tb_texture_set_visit (textures, write_tile, &tiling, export->cancellable, error)
             && tb_tile_folder_add_manifest (
                 &tiling.folder, format,
                 tb_texture_count_given_levels (scene->tile_size, scene->tile_size, scene), error);
    }

  const TbTexture *faces[TB_CUBE_FACES];
  int n_faces = scene->layout == TB_LAYOUT_CUBE ? TB_CUBE_FACES : 1;

  if (!tb_texture_set_build (textures, NULL, export->cancellable, error))
    return FALSE;
  for (int face = 0; face < n_faces; face++)
    faces[face] = tb_texture_set_get (textures, face);
  tb_progress_set (export->progress, 0.5);

  g_autoptr (GBytes) contents = write (faces, n_faces, scene);
  return tb_output_add (output, NULL, contents, error);
}

gboolean
tb_export_write_ktx2 (const TbExport *export, TbOutput *output, GError **error)
{
  return write_textures (export, output, tb_container_write_ktx2, ".ktx2", error);
}

gboolean
tb_export_write_dds (const TbExport *export, TbOutput *output, GError **error)
{
  return write_textures (export, output, tb_container_write_dds, ".dds", error);
}
