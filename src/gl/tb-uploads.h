/* The driver's copies of one texture set. Needs the current context. Private to src/gl.
 *
 * A split's tile is given only the levels that a frame can read. Its whole chain is still allocated, because
 * a shorter one may round λ otherwise in its last bit. Only in a streamed set does a far tile get a short
 * chain. Where that cannot be, and a frame shows more tiles from afar than are worth their memory, the rest
 * share a small pool of texture objects. */
#pragma once

#include <epoxy/gl.h>

#include "layout/tb-draw-list.h"

typedef struct
{
  GLuint name; /* 0 if the texture has no object */
  int shift;   /* the tile's level that is the object's level 0 */
  int first_filled;
  int first_needed; /* by the prepared frame; G_MAXINT if it is out of view */
} TbCopy;

/* Tiles that agree in these can use each other's objects. All zero where textures go in whole. */
typedef struct
{
  int side;
  int n_levels;
  TbFormat format;
} TbTileShape;

typedef struct
{
  TbTextureSet *set;
  TbCopy *copies; /* a cube map is the first */
  int n_named;    /* with whole chains of their own */
  int max_named;  /* in the prepared frame, past which far tiles get no object */
  TbTileShape shape;
  GQueue pool;   /* names, the longest unused first */
  GQueue pooled; /* the copies that have an object of the pool for now */
} TbUploads;

/* Uploads what the list needs, unless it is there already, and gives it the scene's range of levels. */
gboolean tb_uploads_update (TbUploads *uploads, const TbDrawList *list, int max_size,
                            GCancellable *cancellable, GError **error);

/* Binds the texture of a patch of that list. A tile with no object is uploaded now. */
void tb_uploads_bind (TbUploads *uploads, const TbDrawList *list, const TbPatch *patch);

/* Needs no context, and leaves the objects to go with it. */
void tb_uploads_clear (TbUploads *uploads);
