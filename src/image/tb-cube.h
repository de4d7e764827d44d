/* A sky box seen from inside, with X to the right, Y up and Z ahead. The faces are in OpenGL's order: +X, −X,
 * +Y, −Y, +Z, −Z. Each lies as in a cube map's file, and t = 0 is its bottom row, as for any image. Any
 * thread. */
#pragma once

#include "image/tb-image.h"

#define TB_CUBE_FACES 6

typedef struct
{
  double x, y, z;
} TbVector;

typedef struct
{
  TbVector ahead, right, up;
} TbBasis;

extern const TbBasis tb_cube_faces[TB_CUBE_FACES];

static inline double
tb_vector_dot (TbVector a, TbVector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline TbVector
tb_vector_mean (TbVector a, TbVector b)
{
  return (TbVector){ (a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2 };
}

/* "+X" and so on. */
const char *tb_cube_get_face_name (int face);

TbVector tb_cube_get_direction (int face, double s, double t);

/* Folds a point that is past one edge of a face over onto the next face, which it returns. */
int tb_cube_fold (int face, double *s, double *t);

/* The image's shape says how it holds the faces: 4×3 or 3×4 squares are a cross, and 6×1 or 1×6 a strip. Of
 * any other, the middle square goes on every face. */
int tb_cube_get_side (const TbImage *image);
TbImage *tb_cube_new_face (TbImage *image, int face, GError **error);
gboolean tb_cube_has_net_shape (const TbImage *image);

/* Whether a square of the net is a face. */
gboolean tb_cube_uses_square (const TbImage *image, int column, int row);

/* The image's texel at a point of a face, which may lie past one edge. */
TbRgba tb_cube_read_texel (const TbImage *image, int face, double s, double t);
