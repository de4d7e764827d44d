/* What the readers of Tiled's tile sets, maps and layer data share. Each needs an `error`. */
#pragma once

#include "io/atlas/tb-atlas-file-private.h"

/* A map's tiles, with the empty ones, may number this many. */
#define TB_TILED_MAX_TILES (1 << 24)

/* How far from the origin anything may lie, in texels. */
#define TB_TILED_REACH 1e8

typedef struct
{
  TbTree *tree;     /* owned; NULL if the map holds the tile set itself */
  const char *path; /* of the file that holds it */
  TbNode node;
  TbPage *page;
  GHashTable *frames; /* from a tile's id to its frame + 1; only where tiles are parts of an image */
  GHashTable *starts; /* from an animated tile's id to that of its first frame + 1 */
  double offset[2];
  double anchor[2]; /* of an object, from its top left, as a share of its size */
  gboolean fills_grid;
} TbTileSet;

typedef struct
{
  TbAtlasFile *atlas_file;
  TbTree *tree;
  TbTileSet set;

  /* The rest is for maps. */
  TbNode reference; /* to the tile set, in the map */
  guint32 ids[2];   /* the global ones that belong to it: from the first, and below the second */
  int cell[2];
  gboolean runs_back[2]; /* tiles are drawn from the right, or from the bottom */
  gint64 n_tiles;
  GArray *placements;
  gboolean omits;
} TbTiled;

gboolean tb_tiled_is_tile_set (TbNode node);
gboolean tb_tiled_read_map (TbTiled *tiled, TbNode map, GError **error);

/* Adds the atlas file's page. `node` and `path` have been set. */
gboolean tb_tile_set_read (TbTileSet *set, TbAtlasFile *atlas_file, GError **error);
void tb_tile_set_clear (TbTileSet *set);

/* Fills in the cell and size of the tile with this id. */
gboolean tb_tile_set_find (const TbTileSet *set, int id, TbFace *placement, GError **error);

/* Fails where the new sheet would change what tile ids mean. */
gboolean tb_tile_set_rewrite (const TbTileSet *set, const TbRewrite *rewrite, GError **error);

/* Calls `func` for each attribute or member, in `root` or below it, that holds the path of a file. */
typedef void TbReferenceFunc (TbNode node, const char *name, gpointer data);
void tb_tiled_foreach_reference (TbNode root, TbReferenceFunc *func, gpointer data);

/* Reads "#aarrggbb" or "#rrggbb", with or without the sign. FALSE if there is none. */
gboolean tb_tiled_get_color (TbNode node, const char *name, TbRgba *color, GError **error);

/* The `count` global ids in a layer's data or in one of its chunks. `format` has the encoding. */
guint32 *tb_tiled_dup_ids (TbNode format, TbNode holder, gsize count, GError **error);
