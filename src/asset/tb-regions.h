/* The parts of an image that faces are meant to read, as its atlas file gives them: the cells of a grid, or
 * frames that lie anywhere. Whoever creates it fills it; after that it is immutable. Any thread. */
#pragma once

#include "asset/grid/tb-grid.h"
#include "asset/tb-packing.h"
#include "asset/tb-polygon.h"

typedef struct TbPageGroup TbPageGroup;

typedef struct
{
  TbGrid grid;         /* unless there are frames */
  GArray *frames;      /* TbRectangle */
  GPtrArray *names;    /* one for each frame */
  GPtrArray *polygons; /* for tb_regions_get_polygon() */

  /* The columns that the file declares, if the image has another number of them; else 0. */
  int stale_columns;

  gboolean keeps_frames; /* whatever the scene's `cell`, as they must where an asset has other materials */
  gboolean stays_whole;  /* the image is one picture, with no neighbours, and takes no gutter */
  gboolean holds_glyphs; /* their rectangles overlap on a line, and their shapes are not meant to join */

  GMutex mutex;
  GHashTable *packings;
  TbPageGroup *group;
} TbRegions;

TbRegions *tb_regions_new (void);
void tb_regions_free (TbRegions *regions);

/* Returns the frame's index. */
int tb_regions_add_frame (TbRegions *regions, TbRectangle frame, const char *name);

/* Only this part of the frame that was added last is meant. */
void tb_regions_take_polygon (TbRegions *regions, TbPolygon *polygon);

/* NULL where the whole rectangle is meant, and without `regions`. */
static inline const TbPolygon *
tb_regions_get_polygon (const TbRegions *regions, int frame)
{
  return regions && frame < (int) regions->polygons->len ? regions->polygons->pdata[frame] : NULL;
}

/* Once repacked, the two have one size, as do all others that share `first`'s. */
void tb_regions_share_size (TbRegions *regions, TbRegions *first);

/* `size` is that of the image. The regions keep the result. */
const TbPacking *tb_regions_get_packing (TbRegions *regions, const int size[2], const TbPageRules *rules);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbRegions, tb_regions_free)
