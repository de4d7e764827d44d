/* Fills a sample, texel by texel, on all processors, and draws its lettering. */
#include <math.h>

#include "base/tb-parallel.h"
#include "samples/tb-sample-private.h"

typedef struct
{
  TbImage *image;
  TbPaintFunc func;
  gconstpointer data;
} Painting;

static void
paint_row (int j, gpointer data)
{
  const Painting *painting = data;
  TbRgba *row = painting->image->texels + (gsize) j * painting->image->stride;

  for (int i = 0; i < painting->image->width; i++)
    {
      TbPaint paint = painting->func (i, j, painting->data) + 0.5F;
      int code[4];

      for (int c = 0; c < 4; c++)
        code[c] = CLAMP ((int) paint[c], 0, 255);
      row[i] = TB_RGBA (code[0], code[1], code[2], code[3]);
    }
}

TbImage *
tb_sample_paint (int size, TbPaintFunc func, gconstpointer data)
{
  Painting painting = { .image = tb_image_new (size, size), .func = func, .data = data };

  tb_parallel_for (size, paint_row, &painting);
  return painting.image;
}

float
tb_sample_cover_glyph (const char *glyph, float u, float v, float scale, float half_width)
{
  float x = u / scale, y = v / scale;
  float nearest = G_MAXFLOAT;

  if (x < -1 || y < -1 || x > 10 || y > 10)
    return 0;

  for (const char *p = glyph; p[2]; p += p[2] == ' ' ? 3 : 2)
    {
      if (p[2] == ' ')
        continue;

      float ax = x - (float) (p[0] - '0'), ay = y - (float) (p[1] - '0');
      float bx = (float) (p[2] - p[0]), by = (float) (p[3] - p[1]);
      float along = CLAMP ((ax * bx + ay * by) / (bx * bx + by * by), 0.0F, 1.0F);
      float dx = ax - along * bx, dy = ay - along * by;

      nearest = MIN (nearest, dx * dx + dy * dy);
    }
  return half_width + 0.5F - sqrtf (nearest) * scale;
}
