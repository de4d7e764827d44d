/* What a description says of an image: where its cells are, and perhaps a map of them. It belongs to its
 * TbImage. Whoever creates it fills it; after that it is immutable. Any thread. */
#pragma once

#include "core/tb-grid.h"
#include "core/tb-packing.h"

#define TB_MAX_PLACEMENTS 262144

/* As in Tiled: the diagonal flip, which swaps x and y, comes first. */
typedef enum
{
  TB_FLIP_ACROSS = 1 << 0,
  TB_FLIP_DOWN = 1 << 1,
  TB_FLIP_DIAGONAL = 1 << 2,
} TbFlips;

/* One use of a cell in a map. */
typedef struct
{
  int cell;
  TbFlips flips;
  double x, y; /* of its top left, in texels from the map's top left */
  double width, height;
  double opacity;
} TbPlacement;

struct TbSheet
{
  TbGrid grid;        /* unless there are frames */
  GArray *frames;     /* TbRectangle: cells that lie anywhere in the image */
  GPtrArray *names;   /* one for each frame */
  GArray *placements; /* TbPlacement, from back to front; with none, the map is a shuffle of the grid */
  double extent[2];   /* of the placements' map */

  /* The columns that the description declares, if the image has another number of them; else 0. */
  int stale_columns;

  GMutex mutex;
  GHashTable *packings;
};

TbSheet *tb_sheet_new (void);
void tb_sheet_free (TbSheet *sheet);

/* Returns the frame's index. */
int tb_sheet_add_frame (TbSheet *sheet, TbRectangle frame, const char *name);

/* Makes a map of placements that have none. `boxes` holds the size that each takes up, and each one's x and y
 * count from the top left of its box. */
void tb_sheet_lay_out (TbSheet *sheet, TbRectangle *boxes);

/* `size` is that of its image. The sheet keeps the result. */
const TbPacking *tb_sheet_get_packing (TbSheet *sheet, const int size[2], int gutter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbSheet, tb_sheet_free)
