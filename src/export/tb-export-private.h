/* The writers behind tb_export_kinds, and what they share. */
#pragma once

#include "export/tb-export.h"

gboolean tb_export_write_tiles (const TbExport *export, TbOutput *output, GError **error);
gboolean tb_export_write_image (const TbExport *export, TbOutput *output, GError **error);
gboolean tb_export_write_atlas (const TbExport *export, TbOutput *output, GError **error);
gboolean tb_export_write_ktx2 (const TbExport *export, TbOutput *output, GError **error);
gboolean tb_export_write_dds (const TbExport *export, TbOutput *output, GError **error);
gboolean tb_export_write_report (const TbExport *export, TbOutput *output, GError **error);

/* The grid of the texture that is written. Its cell is 0×0 unless it is sure. */
TbGrid tb_export_get_known_grid (const TbExport *export, const TbScene *scene, const TbMaterial *material);

/* The scene as a file should describe it: its `alpha` is `premultiply` whenever the texels are premultiplied,
 * and its `cell`, `margin` and `spacing` are the texture's, with `auto` where no grid is known. */
TbScene tb_export_get_stored_scene (const TbExport *export);

gboolean tb_export_atlas_is_folder (const char *path);

/* That of the description which an atlas export rewrites, or NULL if it has none. */
const char *tb_export_atlas_get_suffix (const TbDocument *document);

/* Treats the alpha of `image`, which is the material's at its full depth, and adds it as a PNG; packed, for
 * an atlas. */
gboolean tb_export_add_png (const TbExport *export, TbOutput *output, const TbScene *scene, const char *name,
                            TbMaterial *material, TbImage16 *image, GError **error);

/* A folder of a split's tiles, with its manifest. */
typedef struct
{
  const TbExport *export;
  TbOutput *output;
  const char *suffix;
  TbLayout layout;
  int n_written; /* atomic */
} TbTileFolder;

gboolean tb_tile_folder_init (TbTileFolder *folder, const TbExport *export, TbOutput *output,
                              const char *suffix, GError **error);

/* Tiles are numbered row by row. Any thread. */
gboolean tb_tile_folder_add (TbTileFolder *folder, int index, GBytes *contents, GError **error);

/* `format` names how the files hold a texel. */
gboolean tb_tile_folder_add_manifest (const TbTileFolder *folder, const char *format, int n_levels,
                                      GError **error);
