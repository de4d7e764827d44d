/* What the readers of packed sheets and fonts share: their pages, and the place in the file of each frame. */
#pragma once

#include "io/atlas/tb-atlas-file-private.h"

#define TB_MAX_TRIANGLES 262144

/* The node that gave a frame, for rewriting it. */
typedef struct
{
  TbNode node;
  int page, frame;
} TbSpriteNode;

typedef struct
{
  TbAtlasFile *atlas_file;
  GPtrArray *trees; /* that the nodes are in; the first is of the atlas file itself */
  GArray *nodes;    /* TbSpriteNode */
  guint n_triangles;
} TbSpriteList;

/* A sprite's triangles, as three lists of doubles. */
typedef struct
{
  GArray *vertices; /* x and y in the untrimmed picture, from its top left */
  GArray *uvs;      /* x and y in the page, in texels from its top left */
  GArray *indices;
} TbSpriteMesh;

void tb_sprite_mesh_clear (TbSpriteMesh *mesh);

/* It takes the tree, which may be NULL. */
TbSpriteList *tb_sprite_list_new (TbAtlasFile *atlas_file, TbTree *tree);
void tb_sprite_list_free (TbSpriteList *list);

/* A sprite of no size is left out. A `mesh` that has its lists decides how the sprite is turned and where it
 * lies in its box. Fails if `error` is set already, and puts the sprite's name before the message. */
gboolean tb_sprite_list_add (TbSpriteList *list, TbPage *page, TbNode node, const TbSprite *sprite,
                             const TbSpriteMesh *mesh, GError **error);

/* How far repacking has moved the frame along an axis. */
int tb_sprite_node_get_shift (const TbSpriteNode *node, const TbRewrite *rewrite, int axis);

/* Moves the "x" and "y" of `place` by that much. */
void tb_sprite_node_move (const TbSpriteNode *node, TbNode place, const TbRewrite *rewrite);

/* Fails if one more page would be past the limit. */
gboolean tb_atlas_file_check_room (const TbAtlasFile *atlas_file, GError **error);

/* A file's name without its folder and suffix. */
char *tb_atlas_file_dup_stem (const char *path);

/* For the image that the file at `path` names. If `reference` is NULL or empty, that is the PNG of the file's
 * own name. */
TbPage *tb_atlas_file_add_named_page (TbAtlasFile *atlas_file, const char *path, const char *reference);

/* Call it after the last sprite. Pages with none are exported as they are. Fails if all are such. */
gboolean tb_atlas_file_end_pages (TbAtlasFile *atlas_file, GError **error);

/* The same for one page. */
void tb_page_end_frames (TbPage *page);

/* What a packer says of the page: whether it is premultiplied, and the name of its texel format. */
void tb_page_claim_alpha (TbPage *page, gboolean is_premultiplied);
void tb_page_claim_format (TbPage *page, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbSpriteMesh, tb_sprite_mesh_clear)
