/* What the parts of the LDtk reader share. Functions that take an `error` need one. */
#pragma once

#include "io/atlas/tb-atlas-file-private.h"

/* For uids, tile ids and positions. */
#define TB_LDTK_MAX (1 << 30)

/* An image that the project draws from: a tile set, or the level's background. */
typedef struct
{
  TbNode node; /* its definition; a background has none */
  char *name;
  char *path; /* absolute; NULL for LDtk's built-in icons, or if it has no image yet */
  TbGrid grid;
  int size[2];  /* as declared */
  int count[2]; /* whole tiles in that size */
  gboolean is_readable;
  gboolean is_left_out; /* the level shows it, and its image cannot be had */

  /* One page has its grid. A rectangle that is not one tile is a frame of a second, which takes no gutter. */
  TbPage *tiles;
  TbPage *pieces;
  GHashTable *frames; /* their indices, by name */

  /* For a rewrite */
  const TbAtlas *atlas; /* NULL if it stays as it is */
  gboolean has_layer;
  gboolean has_wide_use; /* a rectangle that a gutter would cut through */
  gboolean has_cut_tile; /* one is used that the image's edge cuts short */
  TbNode whole;          /* the definition that keeps the image as it was, if one does */
  int copy_uid;          /* its uid if that is a new one, or 0 */
} TbLdtkSet;

typedef struct
{
  TbAtlasFile *atlas_file;
  TbTree *tree;
  GArray *levels;        /* TbNode, of all worlds */
  GPtrArray *sets;       /* TbLdtkSet */
  TbLdtkSet *background; /* the level's, or NULL */
  GHashTable *uids;      /* the JsonObject of each definition of a layer, an entity or a field */
  GHashTable *set_uids;
} TbLdtk;

/* The uid that a member holds, or -1. */
int tb_ldtk_get_uid (TbNode node, const char *name);

/* The definition or tile set whose uid a member holds. Either may be missing. */
TbNode tb_ldtk_find_definition (const TbLdtk *ldtk, TbNode node, const char *name);
TbLdtkSet *tb_ldtk_find_set (const TbLdtk *ldtk, TbNode node, const char *name);

/* Of a layer or of its definition. */
TbLdtkSet *tb_ldtk_find_layer_set (const TbLdtk *ldtk, TbNode layer);

/* The level's own file. NULL with no error if the project holds its layers. */
TbTree *tb_ldtk_load_level (TbLdtk *ldtk, TbNode level, GError **error);

/* `node` is a tile set, or a level for its background. */
TbLdtkSet *tb_ldtk_add_set (TbLdtk *ldtk, TbNode node, gboolean is_background, GError **error);
void tb_ldtk_set_free (gpointer data);
TbPage *tb_ldtk_set_ensure_tiles (TbLdtk *ldtk, TbLdtkSet *set);

/* Numbers the faces of a page by the columns that its image really has. */
void tb_ldtk_measure_page (const TbAtlasFile *atlas_file, int index, const TbImage *image);

/* The column and row of the tile that holds all of `part`, if one does. */
gboolean tb_ldtk_set_find_tile (const TbLdtkSet *set, TbRectangle part, int place[2]);

/* How LDtk counts a set's tiles along a side: one that the edge cuts short counts too. */
int tb_ldtk_count_tiles (const TbGrid *grid, int size);

/* Adds `face`, with the material and region that show `part` of the set's image. */
gboolean tb_ldtk_add_face (TbLdtk *ldtk, TbLdtkSet *set, TbRectangle part, TbFace face, GError **error);

/* Whether a visible layer has a tile, or with `counts_entities` an entity that shows one. */
gboolean tb_ldtk_level_shows_tiles (const TbLdtk *ldtk, TbNode level, gboolean counts_entities);
gboolean tb_ldtk_read_level (TbLdtk *ldtk, TbNode level, GError **error);

gboolean tb_ldtk_read_entity (TbLdtk *ldtk, TbNode entity, const double offset[2], double opacity,
                              GError **error);
gboolean tb_ldtk_read_background (TbLdtk *ldtk, TbNode level, GError **error);

/* Calls `func` for each string that is a path from the project's folder, in a project or a level's file. */
typedef void TbLdtkValueFunc (JsonNode *value, gpointer data);
void tb_ldtk_foreach_path (TbNode root, TbLdtkValueFunc *func, gpointer data);

/* Calls it for a member, or for everything in it however deep its arrays are, if that is of `type`. */
void tb_ldtk_foreach_value (TbNode node, const char *name, GType type, TbLdtkValueFunc *func, gpointer data);

/* The same for the strings of a field as the editor keeps them, or of its definition's default. */
void tb_ldtk_foreach_editor_value (TbNode field, TbLdtkValueFunc *func, gpointer data);

/* From x, y, w and h, or from the array `list` as LDtk wrote it before 1.0. */
gboolean tb_ldtk_get_rectangle (TbNode node, const char *list, TbRectangle *part);

/* Everything that names a tile or a rectangle of a set with an `atlas`. The first notes in the set what
 * stands in the way, and the second changes them to suit the repacked image. */
void tb_ldtk_survey_uses (TbLdtk *ldtk, TbNode root);
void tb_ldtk_move_uses (TbLdtk *ldtk, TbNode root);

gboolean tb_ldtk_rewrite (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error);

gboolean tb_ldtk_is_level (TbNode root);
