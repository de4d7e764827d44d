#include "image/tb-cube-net.h"

#include <math.h>
#include <stdlib.h>

/* The inner step is taken over this many steps into each face. */
#define DEPTH 4

/* Faces meet if the step across is within this many times the inner one, and this many codes more. Faces that
 * were rendered or compressed one by one differ a little. */
#define MEETING_RATIO 2.5
#define MEETING_CODES 10

/* One wrong face leaves this many edges that meet. */
#define MOST_EDGES 8

/* In codes, on a plain colour. */
#define JPEG_NOISE 6

/* A square is judged on a lattice of this many texels a side. */
#define SAMPLES 32

/* A face's left, right, bottom and top. */
#define SIDES 4

/* A point of a face, `along` one side and `depth` texels in from it. A depth of -1 is on the next face. */
static void
locate (int side, double along, double depth, int size, double st[2])
{
  double inwards = (depth + 0.5) / size;

  st[side / 2] = side % 2 ? 1 - inwards : inwards;
  st[1 - side / 2] = along;
}

typedef struct
{
  int face, side, depth;
} Line;

static double
measure_step (const TbImage *image, Line first, Line second)
{
  int size = tb_cube_get_side (image);
  double sum = 0;

  for (int i = 0; i < size; i++)
    {
      double a[2];
      double b[2];

      locate (first.side, (i + 0.5) / size, first.depth, size, a);
      locate (second.side, (i + 0.5) / size, second.depth, size, b);
      sum += tb_rgba_distance (tb_cube_read_texel (image, first.face, a[0], a[1]),
                               tb_cube_read_texel (image, second.face, b[0], b[1]));
    }
  return sum / size;
}

static int
compare_steps (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static int
find_neighbor (int face, int side)
{
  double st[2];

  locate (side, 0.5, -1, 2, st);
  return tb_cube_fold (face, &st[0], &st[1]);
}

static TbCubeEdge
measure_edge (const TbImage *image, int face, int side)
{
  int depth = MIN (DEPTH, tb_cube_get_side (image) - 1);
  TbCubeEdge edge = { { face, find_neighbor (face, side) } };
  double steps[2 * DEPTH] = { 0 };
  int count = 0;

  for (int i = -1 - depth; i < depth; i++)
    *(i == -1 ? &edge.join_step : &steps[count++]) =
        measure_step (image, (Line){ face, side, i }, (Line){ face, side, i + 1 });
  qsort (steps, count, sizeof *steps, compare_steps);
  edge.inner_step = steps[depth];
  edge.meets = edge.join_step <= MEETING_RATIO * edge.inner_step + MEETING_CODES;
  return edge;
}

const TbCubeEdge *
tb_cube_measure_edges (const TbImage *image, TbCubeEdge edges[TB_CUBE_EDGES])
{
  const TbCubeEdge *worst = NULL;

  for (int face = 0; face < TB_CUBE_FACES; face++)
    for (int side = 0; side < SIDES; side++)
      if (face < find_neighbor (face, side))
        {
          *edges = measure_edge (image, face, side);
          if (!edges->meets && (!worst || edges->join_step > worst->join_step))
            worst = edges;
          edges++;
        }
  return worst;
}

void
tb_cube_edge_get_angles (const TbCubeEdge *edge, double *rotate, double *tilt)
{
  TbVector middle = tb_vector_mean (tb_cube_faces[edge->faces[0]].ahead, tb_cube_faces[edge->faces[1]].ahead);

  *rotate = round (atan2 (middle.x, middle.z) * 180 / G_PI);
  *tilt = 90 * middle.y;
}

gboolean
tb_cube_has_separate_faces (const TbImage *image)
{
  if (!tb_cube_has_net_shape (image))
    return image->width == image->height;

  for (int face = 0; face < TB_CUBE_FACES; face++)
    for (int j = 0; j < SAMPLES; j++)
      for (int i = 0; i < SAMPLES; i++)
        if (tb_cube_read_texel (image, face, (double) i / (SAMPLES - 1), (double) j / (SAMPLES - 1))
            != tb_cube_read_texel (image, face, 0.5, 0.5))
          return FALSE;
  return TRUE;
}

/* Tiles that all have one border meet too, so an edge must suit its neighbour far better than it suits most
 * other edges. */
static gboolean
is_strip_net (const TbImage *image)
{
  int n_meeting = 0;
  int n_telling = 0;

  for (int face = 0; face < TB_CUBE_FACES; face++)
    for (int side = 0; side < SIDES; side++)
      {
        TbCubeEdge edge = measure_edge (image, face, side);
        int n_worse = 0;

        for (int other = 0; edge.meets && other < TB_CUBE_FACES * SIDES; other++)
          n_worse += measure_step (image, (Line){ face, side }, (Line){ other / SIDES, other % SIDES })
                     > 2 * edge.join_step + JPEG_NOISE;
        n_meeting += edge.meets;
        n_telling += 2 * n_worse >= TB_CUBE_FACES * SIDES;
      }

  /* Each edge has been counted from both of its faces. */
  return n_meeting >= 2 * MOST_EDGES && n_telling > TB_CUBE_EDGES && tb_image_is_opaque (image);
}

static double
find_blank_share (const TbImage *image, int column, int row, TbRgba blank)
{
  int size = tb_cube_get_side (image);
  int count = 0;

  for (int j = 0; j < SAMPLES; j++)
    for (int i = 0; i < SAMPLES; i++)
      {
        TbRgba texel = tb_image_get_row (
            image,
            row * size
                + (2 * j + 1) * size / (2 * SAMPLES))[column * size + (2 * i + 1) * size / (2 * SAMPLES)];

        count += tb_rgba_channel (texel, 3) == 0 || tb_rgba_distance (texel, blank) <= JPEG_NOISE;
      }
  return (double) count / (SAMPLES * SAMPLES);
}

/* An unused square may hold a credit, or the faces' padding. One face, the floor, is often left blank. */
static gboolean
is_cross_net (const TbImage *image)
{
  int size = tb_cube_get_side (image);
  TbRgba blank = tb_image_get_row (image, size / 4)[size / 4];
  int n_filled = 0;

  for (int row = 0; row < image->height / size; row++)
    for (int column = 0; column < image->width / size; column++)
      {
        double share = find_blank_share (image, column, row, blank);

        if (tb_cube_uses_square (image, column, row))
          n_filled += share < 0.25;
        else if (share < 0.75)
          return FALSE;
      }
  return n_filled >= TB_CUBE_FACES - 1;
}

gboolean
tb_cube_is_net (const TbImage *image)
{
  int size = tb_cube_get_side (image);

  if (!tb_cube_has_net_shape (image) || size < DEPTH)
    return FALSE;
  return MIN (image->width, image->height) == size ? is_strip_net (image) : is_cross_net (image);
}
