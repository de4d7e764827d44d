/* The cells of one material, and the faces of a map that show them. */
#pragma once

#include "oracle/oracle-geometry.h"

/* Fills in what the geometry has of an atlas. */
void oracle_atlas_init (OracleGeometry *geometry, const TbAsset *asset, int index);

/* Takes a point, in texels from the map's top left, to how far it is across and down the cell that a face
 * shows, from 0 to 1. Returns whether the face covers it. */
gboolean oracle_atlas_locate (const OracleGeometry *geometry, const TbFace *face,
                              const OracleVarying point[2], OracleVarying along[2]);

/* The cell that a quad shows, or -1; where a cell is in the image or in the repacked sheet; and that sheet's
 * size. */
int oracle_atlas_find_cell (const OracleGeometry *geometry, OraclePiece piece);
TbRectangle oracle_atlas_get_cell (const OracleGeometry *geometry, int cell, gboolean is_packed);
int oracle_atlas_get_sheet_size (const OracleGeometry *geometry, int axis);
