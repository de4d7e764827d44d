/* A tiny sheet for tests of descriptions, in which each texel has a letter:
 *
 *     abef
 *     cdgh
 *
 * A picture is then a word, with a slash between its rows and a dot where nothing is drawn. */
#pragma once

#include "support/tb-test-draw.h"
#include "support/tb-test-folder.h"

/* A tile set of two 2×2 tiles on that sheet, and the start of a map that holds it. */
#define TB_TEST_TILES "name='t' tilewidth='2' tileheight='2'><image source='sheet.png' width='4' height='2'/>"
#define TB_TEST_MAP(attributes)                                                                              \
  "<map tilewidth='2' tileheight='2' " attributes "><tileset firstgid='1' " TB_TEST_TILES "</tileset>"

/* A new folder with sheet.png in it. */
TbTestFolder *tb_test_sheet_new_folder (void);

/* Writes a description. Single quotes become double ones. */
const char *tb_test_sheet_write (TbTestFolder *folder, const char *name, const char *text);

/* The whole map of a file in the folder, one pixel to a texel, with more keys. */
TbImage *tb_test_sheet_draw (TbTestFolder *folder, const char *name, const char *keys, TbTestDraw draw);

/* Asserts the picture, from the reference and the driver, with and without a gutter. */
void tb_test_sheet_assert (TbTestFolder *folder, const char *name, const char *picture);

/* Asserts that a file holds the text, in which single quotes are double ones. */
void tb_test_sheet_assert_has (TbTestFolder *folder, const char *name, const char *part);

/* A map as Tiled's tmxrasterizer draws it. That must be installed. */
TbImage *tb_test_sheet_rasterize (const char *map);
