#include "support/tb-test-art.h"

#include <math.h>

#include "io/tb-output.h"

TbImage *
tb_test_art_new_blank (int width, int height)
{
  TbImage *image = tb_image_new (width, height);

  for (int y = 0; y < height; y++)
    memset (tb_image_get_row (image, y), 0, width * sizeof (TbRgba));
  return image;
}

void
tb_test_art_paint (TbImage *image, TbRectangle area, TbTestArt art, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  int color[3];

  for (guint c = 0; c < 3; c++)
    color[c] = c == seed % 3 ? g_rand_int_range (rand, 200, 248) : g_rand_int_range (rand, 30, 160);
  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      {
        double reach = hypot ((x + 0.5) / area.width - 0.5, (y + 0.5) / area.height - 0.5);
        double alpha = art == TB_TEST_ART_SOLID ? 255 : round (255 * CLAMP ((0.55 - reach) * 5, 0, 1));
        double factor = art == TB_TEST_ART_PREMULTIPLIED ? alpha / 255 : alpha > 0;
        int grain = g_rand_int_range (rand, 0, 6);

        tb_image_get_row (image, area.y + y)[area.x + x] =
            TB_RGBA (lround ((color[0] + grain) * factor), lround ((color[1] + grain) * factor),
                     lround ((color[2] + grain) * factor), alpha);
      }
}

TbImage *
tb_test_art_new_sheet (TbGrid grid, int columns, int rows, TbTestArt art, guint32 seed)
{
  int pitch[2] = { grid.cell[0] + grid.spacing, grid.cell[1] + grid.spacing };
  int extra = 2 * grid.margin - grid.spacing;
  TbImage *image = tb_test_art_new_blank (columns * pitch[0] + extra, rows * pitch[1] + extra);

  for (int n = 0; n < columns * rows; n++)
    tb_test_art_paint (image,
                       (TbRectangle){ grid.margin + n % columns * pitch[0],
                                      grid.margin + n / columns * pitch[1], grid.cell[0], grid.cell[1] },
                       art, seed + n);
  return image;
}

void
tb_test_art_take (TbTestFolder *folder, const char *name, TbImage *image)
{
  g_autoptr (GError) error = NULL;

  tb_output_write_picture (image, tb_test_folder_get_path (folder, name), NULL, &error);
  g_assert_no_error (error);
  tb_image_unref (image);
}
