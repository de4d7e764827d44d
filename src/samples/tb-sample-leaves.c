/* Sprays of thin leaves on clear black: what darkens at its edges and thins with distance in a game. */
#include <math.h>

#include "samples/tb-sample-private.h"

#define SIZE 512
#define N_SPRAYS 9
#define LEAVES_PER_SPRAY 20

typedef struct
{
  float u, v;   /* of the base */
  float angle;  /* anticlockwise from the right, in radians */
  float length; /* in texels */
  float width;  /* from the midrib to the edge at the widest */
  float bend;   /* how far the tip curls to the left, in lengths */
  TbPaint color;
} Blade;

/* Lays one texel over the canvas. Both have straight alpha. */
static void
lay_over (TbPaint *canvas, TbPaint paint, float cover)
{
  float alpha = 255 * cover + (*canvas)[3] * (1 - cover);

  *canvas = tb_paint_mix (*canvas, paint, 255 * cover / alpha);
  (*canvas)[3] = alpha;
}

/* The point of the midrib at `along`, from 0 at the base to 1 at the tip. */
static void
locate (const Blade *blade, float along, float *u, float *v)
{
  float x = along * blade->length, y = blade->bend * along * x;

  *u = blade->u + x * cosf (blade->angle) - y * sinf (blade->angle);
  *v = blade->v + x * sinf (blade->angle) + y * cosf (blade->angle);
}

static void
draw_blade (TbPaint *canvas, const Blade *blade)
{
  float cosine = cosf (blade->angle), sine = sinf (blade->angle);
  float margin = blade->width + fabsf (blade->bend) * blade->length / 4 + 2;
  float tip_u, tip_v;

  locate (blade, 1, &tip_u, &tip_v);
  int i0 = (int) fmaxf (fminf (blade->u, tip_u) - margin, 0);
  int i1 = (int) fminf (fmaxf (blade->u, tip_u) + margin, SIZE - 1);
  int j0 = (int) fmaxf (fminf (blade->v, tip_v) - margin, 0);
  int j1 = (int) fminf (fmaxf (blade->v, tip_v) + margin, SIZE - 1);

  for (int j = j0; j <= j1; j++)
    for (int i = i0; i <= i1; i++)
      {
        float du = (float) i + 0.5F - blade->u, dv = (float) j + 0.5F - blade->v;
        float along = (du * cosine + dv * sine) / blade->length;
        float across = dv * cosine - du * sine - blade->bend * along * along * blade->length;
        float cover = 4 * along * (1 - along) * blade->width + 0.7F - fabsf (across);

        if (along < 0 || along > 1 || cover < 0.01F)
          continue;

        float light = (across > 0 ? 1.08F : 0.86F) + 0.2F * along + 0.06F * tb_sample_random (i, j, 1);
        lay_over (&canvas[j * SIZE + i], tb_paint_shade (blade->color, light), fminf (cover, 1));
      }
}

static void
draw_spray (TbPaint *canvas, int spray)
{
  float fan = (float) spray / (N_SPRAYS - 1) * 2 - 1;
  Blade stem = {
    .u = SIZE / 2.0F + 10 * fan,
    .v = 14,
    .angle = (float) G_PI_2 - 0.72F * fan + 0.1F * (tb_sample_random (spray, 0, 2) - 0.5F),
    .length = 440 - 215 * powf (fabsf (fan), 1.3F) - 30 * tb_sample_random (spray, 0, 3),
    .width = 0.8F,
    .bend = -0.16F * fan,
    .color = TB_PAINT (0x7d7a35),
  };

  draw_blade (canvas, &stem);
  for (int n = 1; n <= LEAVES_PER_SPRAY; n++)
    {
      float along = 0.3F + 0.7F * ((float) n - tb_sample_random (spray, n, 4)) / LEAVES_PER_SPRAY;
      float side = n % 2 ? 1 : -1;
      Blade leaf = {
        .angle = stem.angle + 2 * stem.bend * along
                 + side * (1.05F - 0.75F * along + 0.3F * tb_sample_random (spray, n, 5)),
        .length = 32 + 26 * tb_sample_random (spray, n, 6),
        .width = 0.7F + 0.9F * tb_sample_random (spray, n, 7),
        .bend = side * (0.35F * tb_sample_random (spray, n, 8) - 0.15F),
        .color = tb_paint_mix (TB_PAINT (0x3d8f3a), TB_PAINT (0xa6c84a), tb_sample_random (spray, n, 9)),
      };

      locate (&stem, along, &leaf.u, &leaf.v);
      draw_blade (canvas, &leaf);
    }
}

static TbPaint
read_canvas (int i, int j, gconstpointer data)
{
  return ((const TbPaint *) data)[j * SIZE + i];
}

TbImage *
tb_sample_generate_leaves (void)
{
  g_autofree TbPaint *canvas = g_new0 (TbPaint, (gsize) SIZE * SIZE);

  for (int spray = 0; spray < N_SPRAYS; spray++)
    draw_spray (canvas, spray);
  return tb_sample_paint (SIZE, read_canvas, canvas);
}
