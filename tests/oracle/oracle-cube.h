/* Cube maps, by OpenGL 4.6, section 8.13. Faces are numbered +X, −X, +Y, −Y, +Z, −Z. A face's t runs up its
 * picture, which is the reverse of the specification's. */
#pragma once

#include "oracle/oracle-geometry.h"

int oracle_cube_select (const OracleVarying direction[3]);
void oracle_cube_map (int face, const OracleVarying direction[3], OracleVarying st[2]);

/* The direction through a point of a face's plane, which may lie past the face. */
void oracle_cube_unmap (int face, double s, double t, OracleVarying direction[3]);

TbImage *oracle_cube_cut_face (const TbImage *image, int face);
