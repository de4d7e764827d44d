#include "image/tb-cube.h"

#define BACK 5

/* Table 8.19, with t reversed. */
const TbBasis tb_cube_faces[TB_CUBE_FACES] = {
  { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } }, { { -1, 0, 0 }, { 0, 0, 1 }, { 0, 1, 0 } },
  { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, -1 } }, { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } },
  { { 0, 0, 1 }, { 1, 0, 0 }, { 0, 1, 0 } },  { { 0, 0, -1 }, { -1, 0, 0 }, { 0, 1, 0 } },
};

typedef struct
{
  int columns, rows;
  int cells[TB_CUBE_FACES][2];
  gboolean is_back_turned;
} Net;

static const Net nets[] = {
  { 4, 3, { { 2, 1 }, { 0, 1 }, { 1, 0 }, { 1, 2 }, { 1, 1 }, { 3, 1 } } },
  { 3, 4, { { 2, 1 }, { 0, 1 }, { 1, 0 }, { 1, 2 }, { 1, 1 }, { 1, 3 } }, TRUE },
  { 6, 1, { { 0, 0 }, { 1, 0 }, { 2, 0 }, { 3, 0 }, { 4, 0 }, { 5, 0 } } },
  { 1, 6, { { 0, 0 }, { 0, 1 }, { 0, 2 }, { 0, 3 }, { 0, 4 }, { 0, 5 } } },
};

const char *
tb_cube_get_face_name (int face)
{
  static const char *const names[TB_CUBE_FACES] = { "+X", "−X", "+Y", "−Y", "+Z", "−Z" };

  return names[face];
}

static TbVector
combine (const TbBasis *basis, double ahead, double right, double up)
{
  return (TbVector){ ahead * basis->ahead.x + right * basis->right.x + up * basis->up.x,
                     ahead * basis->ahead.y + right * basis->right.y + up * basis->up.y,
                     ahead * basis->ahead.z + right * basis->right.z + up * basis->up.z };
}

TbVector
tb_cube_get_direction (int face, double s, double t)
{
  return combine (&tb_cube_faces[face], 1, 2 * s - 1, 2 * t - 1);
}

int
tb_cube_fold (int face, double *s, double *t)
{
  double on_face[2] = { CLAMP (*s, 0, 1), CLAMP (*t, 0, 1) };
  double past[2] = { *s - on_face[0], *t - on_face[1] };
  TbVector outwards = combine (&tb_cube_faces[face], 0, past[0], past[1]);
  TbVector point =
      combine (&tb_cube_faces[face], 1 - 2 * ABS (past[0] + past[1]), 2 * on_face[0] - 1, 2 * on_face[1] - 1);

  for (int next = 0; next < TB_CUBE_FACES; next++)
    if (tb_vector_dot (outwards, tb_cube_faces[next].ahead) > 0)
      {
        *s = (tb_vector_dot (point, tb_cube_faces[next].right) + 1) / 2;
        *t = (tb_vector_dot (point, tb_cube_faces[next].up) + 1) / 2;
        return next;
      }
  return face;
}

static const Net *
find_net (const TbImage *image)
{
  for (const Net *net = nets; net < nets + G_N_ELEMENTS (nets); net++)
    if (image->width * net->rows == image->height * net->columns)
      return net;
  return NULL;
}

int
tb_cube_get_side (const TbImage *image)
{
  const Net *net = find_net (image);

  return net ? image->width / net->columns : MIN (image->width, image->height);
}

gboolean
tb_cube_has_net_shape (const TbImage *image)
{
  return find_net (image) != NULL;
}

gboolean
tb_cube_uses_square (const TbImage *image, int column, int row)
{
  const Net *net = find_net (image);

  for (int face = 0; net && face < TB_CUBE_FACES; face++)
    if (net->cells[face][0] == column && net->cells[face][1] == row)
      return TRUE;
  return FALSE;
}

/* The top left of a face in the image. Returns whether the face lies upside down there. */
static gboolean
locate_face (const TbImage *image, int face, int *x, int *y)
{
  const Net *net = find_net (image);
  int side = tb_cube_get_side (image);

  *x = net ? net->cells[face][0] * side : (image->width - side) / 2;
  *y = net ? net->cells[face][1] * side : (image->height - side) / 2;
  return net && net->is_back_turned && face == BACK;
}

TbRgba
tb_cube_read_texel (const TbImage *image, int face, double s, double t)
{
  int side = tb_cube_get_side (image);
  int x = 0;
  int y = 0;
  gboolean is_turned = locate_face (image, tb_cube_fold (face, &s, &t), &x, &y);
  int i = CLAMP ((int) (s * side), 0, side - 1);
  int j = CLAMP ((int) (t * side), 0, side - 1);

  return is_turned ? tb_image_get_row (image, y + j)[x + side - 1 - i]
                   : tb_image_get_row (image, y + side - 1 - j)[x + i];
}

TbImage *
tb_cube_new_face (TbImage *image, int face, GError **error)
{
  int side = tb_cube_get_side (image);
  int x = 0;
  int y = 0;

  if (!locate_face (image, face, &x, &y))
    return tb_image_new_part (image, x, y, side, side, error);

  TbImage *turned = tb_image_try_new (side, side, error);
  for (int row = 0; turned && row < side; row++)
    for (int i = 0; i < side; i++)
      tb_image_get_row (turned, row)[i] = tb_image_get_row (image, y + side - 1 - row)[x + side - 1 - i];
  return turned;
}
