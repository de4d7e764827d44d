/* Sheets and sprites as an artist might make them, and their files. */
#pragma once

#include "asset/grid/tb-grid.h"
#include "support/tb-test-folder.h"

typedef enum
{
  TB_TEST_ART_SOLID,         /* opaque, as a tile of ground is */
  TB_TEST_ART_SOFT,          /* a disc with a soft edge, on clear black */
  TB_TEST_ART_PREMULTIPLIED, /* the same, times its alpha */
} TbTestArt;

/* All clear black. */
TbImage *tb_test_art_new_blank (int width, int height);

/* Paints an area in a bright, slightly grainy colour that follows from `seed`. */
void tb_test_art_paint (TbImage *image, TbRectangle area, TbTestArt art, guint32 seed);

/* Cell n has the seed `seed` + n. */
TbImage *tb_test_art_new_sheet (TbGrid grid, int columns, int rows, TbTestArt art, guint32 seed);

/* Writes a PNG, and takes the image. */
void tb_test_art_take (TbTestFolder *folder, const char *name, TbImage *image);
