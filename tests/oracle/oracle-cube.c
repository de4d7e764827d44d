#include "oracle/oracle-cube.h"

#include <math.h>

/* Table 8.19: the axis and sign of sc, then of tc. */
static const struct
{
  int axis, sign;
} table[6][2] = {
  { { 2, -1 }, { 1, -1 } }, { { 2, 1 }, { 1, -1 } }, { { 0, 1 }, { 2, 1 } },
  { { 0, 1 }, { 2, -1 } },  { { 0, 1 }, { 1, -1 } }, { { 0, -1 }, { 1, -1 } },
};

int
oracle_cube_select (const OracleVarying direction[3])
{
  int major = 0;

  for (int axis = 1; axis < 3; axis++)
    if (fabs (direction[axis].value) > fabs (direction[major].value))
      major = axis;
  return 2 * major + (direction[major].value < 0);
}

void
oracle_cube_map (int face, const OracleVarying direction[3], OracleVarying st[2])
{
  OracleVarying m = direction[face / 2];

  for (int i = 0; i < 2; i++)
    {
      OracleVarying c = direction[table[face][i].axis];
      double k = 0.5 * table[face][i].sign * (face % 2 ? -1 : 1) * (i ? -1 : 1) / m.value;

      st[i] = (OracleVarying){ 0.5 + k * c.value, k * (c.dx - c.value * m.dx / m.value),
                               k * (c.dy - c.value * m.dy / m.value) };
    }
}

void
oracle_cube_unmap (int face, double s, double t, OracleVarying direction[3])
{
  direction[face / 2] = (OracleVarying){ face % 2 ? -1 : 1 };
  direction[table[face][0].axis] = (OracleVarying){ table[face][0].sign * (2 * s - 1) };
  direction[table[face][1].axis] = (OracleVarying){ table[face][1].sign * (1 - 2 * t) };
}

TbImage *
oracle_cube_cut_face (const TbImage *image, int face)
{
  /* Row by row, with a dot for no face. */
  static const struct
  {
    int columns;
    const char *cells;
  } nets[] = { { 4, ".2..1405.3.." }, { 3, ".2.140.3..5." }, { 6, "012345" }, { 1, "012345" } };
  int side = MIN (image->width, image->height);
  int left = (image->width - side) / 2;
  int top = (image->height - side) / 2;
  gboolean is_upside_down = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (nets); i++)
    if (image->width * (int) strlen (nets[i].cells) == image->height * nets[i].columns * nets[i].columns)
      {
        int cell = (int) (strchr (nets[i].cells, '0' + face) - nets[i].cells);

        side = image->width / nets[i].columns;
        left = cell % nets[i].columns * side;
        top = cell / nets[i].columns * side;
        is_upside_down = nets[i].columns == 3 && face == 5;
      }

  TbImage *cut = tb_image_new (side, side);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      tb_image_get_row (cut, is_upside_down ? side - 1 - y : y)[is_upside_down ? side - 1 - x : x] =
          tb_image_get_row (image, top + y)[left + x];
  return cut;
}
