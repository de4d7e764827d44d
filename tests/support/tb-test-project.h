/* Files of a small game, and what check and fix answer about them. */
#pragma once

#include "support/tb-test-art.h"
#include "support/tb-test-cli.h"
#include "support/tb-test-sheet.h"

/* A tile set of 16×16 cells, and a map of 3×1 that holds tile sets. */
#define TB_TEST_SET(image) "tilewidth='16' tileheight='16'><image source='" image "'/></tileset>"
#define TB_TEST_LEVEL(sets, tiles)                                                                           \
  "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16'>" sets                  \
  "<layer width='3' height='1'><data encoding='csv'>" tiles "</data></layer></map>"

/* 4×3 such cells of different colours, with no gutters. */
void tb_test_project_add_sheet (TbTestFolder *folder, const char *name);

/* A white square on clear black, 32 texels a side. With `stands`, it reaches the bottom edge. */
void tb_test_project_add_sprite (TbTestFolder *folder, const char *name, gboolean stands);

/* The member of `assets` that has this path. */
JsonObject *tb_test_project_get_asset (JsonObject *answer, const char *path);

/* The members that `names` lists, of each object in an array: "a/b c/d" for two objects and two names. */
char *tb_test_project_dup_list (JsonObject *object, const char *array, const char *names);

#define tb_test_project_assert_list(object, array, names, expected)                                          \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autofree char *list = tb_test_project_dup_list (object, array, names);                                 \
    g_assert_cmpstr (list, ==, expected);                                                                    \
  }                                                                                                          \
  G_STMT_END
