/* What the readers and writers of Tiled's files share. Each needs an `error`.
 *
 * Tiled takes sizes from the images and not from what is declared of them. So a map is first read into items,
 * which choose the pages, and the items become faces once those have been measured. */
#pragma once

#include "io/atlas/tb-atlas-file-private.h"

/* A map's tiles, with the empty ones, may number this many. */
#define TB_TILED_MAX_TILES (1 << 24)
#define TB_TILED_MAX_SIDE 1000000
#define TB_TILED_MAX_FILES 4096

/* How far from the origin anything may lie, in texels. */
#define TB_TILED_REACH 1e8

/* The bits of a global id. On hexagons, the diagonal flip turns by 60° instead. */
#define TB_GID_ACROSS 0x80000000U
#define TB_GID_DOWN 0x40000000U
#define TB_GID_DIAGONAL 0x20000000U
#define TB_GID_120_DEGREES 0x10000000U
#define TB_GID_TILE 0x0fffffffU

/* An image file: a tile set's sheet, one of a collection, or that of image layers. */
typedef struct
{
  char *path;
  GArray *owners; /* TbNode: the tile set, tiles or layers that name it */
  GArray *frames; /* TbRectangle: one for each tile, empty for the whole image. A sheet has none */
  TbGrid grid;    /* of a sheet */
  TbPage *page;   /* NULL until it is used */

  /* Once it has been measured. */
  int size[2];
  gint64 n_tiles; /* of a sheet, as Tiled cuts it or as declared, whichever has more */
} TbTiledImage;

typedef struct
{
  TbTiledImage *image;
  int region;
} TbTiledTile;

typedef struct
{
  TbTree *tree; /* owned; NULL if it is embedded */
  char *path;   /* of the file that holds it */
  TbNode node;
  TbTiledImage *sheet; /* NULL for a collection */
  GPtrArray *images;
  GHashTable *tiles;  /* of a collection: from an id to its TbTiledTile */
  GHashTable *starts; /* from an animated tile's id to that of its first frame + 1 */
  double offset[2];
  gboolean has_anchor;
  double anchor[2]; /* of an object, from its top left, as a share of its size */
  gboolean fills_grid;
  gboolean keeps_aspect;
  char *new_name; /* of its file, once that has been written again */
} TbTileSet;

/* A tile set as a map or template lists it. */
typedef struct
{
  TbNode node;
  guint32 first;
  TbTileSet *set; /* NULL until it is needed */
  gint64 new_first;
} TbTileSetEntry;

/* A map, a template or a lone tile set. */
typedef struct
{
  TbTree *tree;
  char *path;
  GArray *entries; /* TbTileSetEntry, by their first global id */
  char *new_name;
} TbTiledFile;

typedef struct TbOrientation TbOrientation;

typedef struct
{
  const TbOrientation *orientation;
  int cell[2];
  int count[2]; /* columns and rows */
  gboolean is_infinite;
  gboolean runs_back[2]; /* tiles are drawn from the right, or from the bottom */
  int stagger_axis;      /* 0 where every other column is shifted, 1 for rows */
  gboolean staggers_even;
  int side;    /* of a hexagon, along that axis */
  int skew[2]; /* of an oblique map */
} TbMapGrid;

/* Positions are in texels, with y down. */
struct TbOrientation
{
  const char *name;
  void (*find_cell) (const TbMapGrid *grid, const int at[2], double lower_left[2]);
  void (*rank_cell) (const TbMapGrid *grid, const int at[2],
                     int rank[2]);                          /* drawn by rank[1], then rank[0] */
  void (*project) (const TbMapGrid *grid, double point[2]); /* an object's position; optional */
  void (*find_bounds) (const TbMapGrid *grid, double low[2], double high[2]);
  double anchor; /* across the bottom of an object whose tile set gives none */
  gboolean has_hexagons;
};

typedef enum
{
  TB_ITEM_CELL,
  TB_ITEM_OBJECT,
  TB_ITEM_IMAGE,
} TbItemKind;

/* Something that a map shows. */
typedef struct
{
  TbItemKind kind;
  guint32 global;
  const TbTileSet *set;
  TbTiledTile own;   /* which gives the size */
  TbTiledTile shown; /* the first frame, if that is animated */
  double at[2];      /* a cell's lower left, an object's anchor or an image's top left */
  double size[2];    /* of an object; 0 for the tile's */
  double rotate;
  double opacity;
  TbRgba tint;
  guint8 repeats[2];
} TbTiledItem;

typedef struct
{
  TbAtlasFile *atlas_file;
  TbTiledFile *file;
  GPtrArray *sets;         /* all that have been opened */
  GHashTable *set_paths;   /* to those that have a file */
  GHashTable *templates;   /* from a reference to a TbTiledFile, or to NULL if it cannot be read */
  GPtrArray *layer_images; /* TbTiledImage */
  GPtrArray *used;         /* the TbTiledImage of each page */
  gboolean has_one_set;    /* among those with pages */

  /* The rest is for maps. */
  TbMapGrid grid;
  GArray *items;        /* from back to front */
  double margins[2][2]; /* the least and the greatest offset of any layer */
  gint64 n_tiles;
  gboolean shows_hidden;
  guint n_lacking; /* items whose tile set has no such tile */
} TbTiled;

/* tb-atlas-file-tiled.c */

/* Adds a sentence to the atlas file's notes, unless it is there or they are many. */
void tb_tiled_note (TbTiled *tiled, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Reads "#aarrggbb" or "#rrggbb", with or without the sign. FALSE if there is none. */
gboolean tb_tiled_get_color (TbNode node, const char *name, TbRgba *color, GError **error);

/* Calls `func` for each attribute or member, in `root` or below it, that holds the path of a file. */
typedef void TbReferenceFunc (TbNode node, const char *name, gpointer data);
void tb_tiled_foreach_reference (TbNode root, TbReferenceFunc *func, gpointer data);

/* tb-tiled-file.c */

/* Takes the tree. */
TbTiledFile *tb_tiled_file_new (TbTree *tree, const char *path);
void tb_tiled_file_free (TbTiledFile *file);

/* NULL if the global id, without its flips, lies before the first tile set. */
TbTileSetEntry *tb_tiled_file_find_entry (const TbTiledFile *file, guint32 id);
TbTileSet *tb_tiled_open_entry (TbTiled *tiled, const TbTiledFile *file, TbTileSetEntry *entry,
                                GError **error);

/* The template of one of the map's objects. NULL if it has none, or with a note if that cannot be read. */
TbTiledFile *tb_tiled_open_template (TbTiled *tiled, TbNode object);
void tb_tiled_note_template (TbTiled *tiled, const char *path, const GError *cause);
gboolean tb_tiled_is_object (TbNode node);

/* tb-tiled-image.c */

/* The path of the image that a tile set, tile or layer names in the file at `path`, or NULL. */
char *tb_tiled_dup_image_path (TbNode owner, const char *path, GError **error);
char *tb_tiled_dup_color_key (TbNode owner);

TbTiledImage *tb_tiled_image_new (const char *path);
void tb_tiled_image_free (TbTiledImage *image);

/* FALSE, with a note, if its file is missing. */
gboolean tb_tiled_image_exists (const TbTiledImage *image, TbTiled *tiled);

/* Gives it a page, unless it has one. */
gboolean tb_tiled_image_use (TbTiledImage *image, TbTiled *tiled, GError **error);
void tb_tiled_image_measure (TbTiledImage *image, const TbImage *texels);

/* Points its owners at the page's new image. */
void tb_tiled_image_rewrite (const TbTiledImage *image, const TbRewrite *rewrite);

/* That of a whole image which has no page is the declared one, or 0. */
void tb_tiled_tile_get_size (TbTiledTile tile, double size[2]);

/* tb-tiled-set.c */

gboolean tb_tiled_is_tile_set (TbNode node);
TbTileSet *tb_tile_set_new (TbNode node, const char *path, GError **error);
void tb_tile_set_free (TbTileSet *set);
guint tb_tile_set_count_pages (const TbTileSet *set);

/* Fills in the item's tiles. FALSE if a collection lacks the tile. */
gboolean tb_tile_set_find (const TbTileSet *set, int id, TbTiledItem *item);

/* tb-tiled-data.c */

/* The global ids of a layer, or of one chunk of an infinite one. */
typedef struct
{
  int x, y, width, count;
  guint32 *ids;
  TbNode format; /* which has the encoding */
  TbNode holder; /* of the data */
} TbTiledChunk;

typedef void TbChunkFunc (TbTiledChunk *chunk, gpointer data);

gboolean tb_tiled_is_tile_layer (TbNode node);
void tb_tiled_foreach_chunk (TbTiled *tiled, TbNode layer, TbChunkFunc *func, gpointer data, GError **error);

/* Puts the ids back, encoded as they were. */
void tb_tiled_chunk_write (const TbTiledChunk *chunk);

/* An object's or a tile element's `gid`, or 0. */
guint32 tb_tiled_get_global (TbNode node, GError **error);
void tb_tiled_set_global (TbNode node, guint32 global);

/* tb-tiled-renumber.c */

/* Those that Tiled finds in the new sheet, the empty ones too. */
int tb_tiled_count_packed_tiles (const TbAtlas *atlas);
void tb_tile_set_renumber (const TbTileSet *set, const TbRewrite *rewrite);
gboolean tb_tiled_file_renumber (const TbTiledFile *file, TbTiled *tiled, const TbRewrite *rewrite,
                                 GError **error);

/* The rest have a file each. */

gboolean tb_map_grid_read (TbMapGrid *grid, TbNode map, GError **error);

/* Reads the items, and gives their images pages. */
gboolean tb_tiled_read_map (TbTiled *tiled, GError **error);

gboolean tb_tiled_place_faces (TbAtlasFile *atlas_file, GError **error);
gboolean tb_tiled_rewrite (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbTileSet, tb_tile_set_free)
