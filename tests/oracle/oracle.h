/* A second renderer, for tests to hold the reference to: slow, plain and in double precision.
 *
 * It is worth having only while it stays independent, so it is written from the OpenGL specification and the
 * documented geometry. It takes mip levels from tb-texture.h, which test-texture.c and test-levels.c check,
 * and the choices that the program is free to make (a detected grid, a shuffle, a packing), and uses none of
 * its other logic. */
#pragma once

#include "asset/tb-asset.h"

typedef struct Oracle Oracle;

/* R, G, B and A from 0 to 1. */
typedef struct
{
  double channel[4];
} OracleColor;

Oracle *oracle_new (TbAsset *asset, const TbScene *scene);
Oracle *oracle_new_ideal (TbAsset *asset, const TbScene *scene);
void oracle_free (Oracle *oracle);

/* Pixels count from the top left. The colour is encoded as the frame is, but not rounded. */
OracleColor oracle_draw (Oracle *oracle, int x, int y);

gboolean oracle_is_covered (const Oracle *oracle, int x, int y);

/* Whether finite precision may change the pixel: it is within 1/256 pixel of a quad's edge, or a tiny change
 * to its coordinates, level of detail or alpha moves the oracle's own answer by over half a code. */
gboolean oracle_is_unstable (Oracle *oracle, int x, int y);

/* The largest difference over the four channels, in codes. */
double oracle_color_distance (OracleColor color, TbRgba rgba);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Oracle, oracle_free)
