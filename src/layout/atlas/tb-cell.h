/* The textures of an atlas: its sheet, and each cell's ideal.
 *
 * A cell's ideal is the sheet with every texel outside the cell, or its polygon, replaced by the cell's
 * nearest. Away from the cell, each of its levels only repeats itself, so the levels are sparse images of a
 * few texels more than the cell. */
#pragma once

#include "asset/tb-atlas.h"
#include "texture/tb-texture.h"

/* Both run on the thread that builds textures. `prepared` is prepared. */
TbTexture *tb_cell_new_sheet_texture (const TbAtlas *atlas, const TbPreparedImage *prepared,
                                      const TbScene *scene, GError **error);

/* What all the cells' ideals share. It borrows its arguments. */
typedef struct TbCellMaker TbCellMaker;

TbCellMaker *tb_cell_maker_new (const TbAtlas *atlas, const TbPreparedImage *prepared, const TbScene *scene,
                                GError **error);
void tb_cell_maker_free (TbCellMaker *maker);

/* Any thread. */
TbTexture *tb_cell_maker_new_ideal (const TbCellMaker *maker, int cell, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbCellMaker, tb_cell_maker_free)
