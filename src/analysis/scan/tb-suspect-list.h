/* The suspects of all the cells that a layout draws, the likeliest first. Any thread. */
#pragma once

#include "analysis/scan/tb-suspect.h"
#include "layout/tb-layout.h"

typedef enum
{
  TB_SEEK_NOTHING,
  TB_SEEK_NEIGHBORS,     /* lines from what lies next to a cell */
  TB_SEEK_FAR_NEIGHBORS, /* the same as far as a slope's samples reach, whatever the level */
  TB_SEEK_WRAPS,         /* lines from past the image's edges */
  TB_SEEK_FRINGE,
  TB_SEEK_DETAIL,
  TB_SEEK_FAR_DETAIL, /* where s or t is over a half */
} TbSeek;

typedef struct
{
  TbSuspect suspect;
  int material, cell;
  double visibility; /* the mean error that a person would see there, in codes */
} TbSuspectCell;

/* The most that one material has in a list. */
#define TB_SUSPECTS_OF_MATERIAL 3

/* The deepest level that the scene's sampler reads, and on which a cell is still 4 texels across. Further
 * off, a line cannot be told from the cell. */
int tb_suspect_list_get_deepest (const TbLayout *layout, const GPtrArray *uses);

/* TbSuspectCell. `uses` is as tb_cell_uses_new() gives it. */
GArray *tb_suspect_list_new (const TbLayout *layout, const GPtrArray *uses, TbSeek seek, int level,
                             GError **error);
