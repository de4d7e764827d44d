/* The table of layouts, and the traits by which all other code tells them apart. What a layout does is its
 * class, `tb_NAME_layout` in src/layout/NAME. */
#pragma once

#include <glib.h>

typedef enum
{
  TB_TRAIT_FLAT = 1 << 0,  /* it lies on a plane, which the camera pans over and an engine's habits act on */
  TB_TRAIT_JOINS = 1 << 1, /* it has faces that meet, so it can have seams */
  TB_TRAIT_FREE_UV = 1 << 2,   /* a person sets its texture coordinates */
  TB_TRAIT_REPEATS = 1 << 3,   /* each face shows the whole image, whose opposite edges therefore meet */
  TB_TRAIT_PIECES = 1 << 4,    /* each face shows a piece of the image, and the ideal has other textures */
  TB_TRAIT_TILES = 1 << 5,     /* the pieces are textures of one size, which may overlap or have borders */
  TB_TRAIT_REGIONS = 1 << 6,   /* the pieces share a texture, where a filter can read a stranger's texels */
  TB_TRAIT_CELLS = 1 << 7,     /* the regions are rectangles, a TbAtlas, which can take gutters and insets */
  TB_TRAIT_MATERIALS = 1 << 8, /* it draws all of an asset's materials, and not only the first */
  TB_TRAIT_CUBE_MAP = 1 << 9,  /* its textures are the six faces of one cube map, read by direction */
} TbTraits;

/* ROW (constant, name, traits, label, help). The first is the default. */
/* clang-format off */
#define TB_LAYOUTS(ROW) \
  ROW (QUAD, quad, TB_TRAIT_FLAT | TB_TRAIT_FREE_UV, \
       N_ ("Quad"), N_ ("One quad, with texture coordinates that you set")) \
  ROW (GRID, grid, TB_TRAIT_FLAT | TB_TRAIT_JOINS | TB_TRAIT_REPEATS, \
       N_ ("Grid"), N_ ("The image repeated on quads laid edge to edge")) \
  ROW (SPLIT, split, TB_TRAIT_FLAT | TB_TRAIT_JOINS | TB_TRAIT_PIECES | TB_TRAIT_TILES, \
       N_ ("Split"), N_ ("The image cut into tiles, each a texture of its own")) \
  ROW (ATLAS, atlas, TB_TRAIT_FLAT | TB_TRAIT_JOINS | TB_TRAIT_PIECES | TB_TRAIT_REGIONS | TB_TRAIT_CELLS | TB_TRAIT_MATERIALS, \
       N_ ("Atlas"), N_ ("The cells of one sheet, laid edge to edge as a tile map")) \
  ROW (CUBE, cube, TB_TRAIT_JOINS | TB_TRAIT_CUBE_MAP, \
       N_ ("Cube"), N_ ("A sky box, seen from inside"))
/* clang-format on */

#define TB_ROW_CONSTANT(constant, ...) TB_LAYOUT_##constant,
#define TB_ROW_TRAITS(constant, name, traits, ...) (traits),

typedef enum
{
  TB_LAYOUTS (TB_ROW_CONSTANT)
} TbLayoutKind;

static inline TbTraits
tb_layout_kind_get_traits (TbLayoutKind kind)
{
  static const TbTraits traits[] = { TB_LAYOUTS (TB_ROW_TRAITS) };

  return traits[kind];
}
