/* An image that faces draw with, and what its files say of it. Whoever creates it fills it; after that it is
 * immutable and counted. Any thread. */
#pragma once

#include "asset/tb-regions.h"

typedef struct
{
  TbImage *image;
  GPtrArray *levels;  /* the further mip levels that its file has, from level 1 */
  TbRegions *regions; /* owned; NULL unless an atlas file gives them */
  char *name;         /* of its file, for people; may be NULL */
  TbGridGuess *guess; /* owned: the grid that its file notes, or else private to tb_material_get_guess() */
} TbMaterial;

TbMaterial *tb_material_new (TbImage *image);
TbMaterial *tb_material_ref (TbMaterial *material);
void tb_material_unref (TbMaterial *material);

/* The grid that the texels suggest. The first call reads them all, and the material keeps the answer. */
const TbGridGuess *tb_material_get_guess (const TbMaterial *material);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbMaterial, tb_material_unref)
