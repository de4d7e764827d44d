/* Fills a sample, texel by texel, on all processors, and draws its lettering. */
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
