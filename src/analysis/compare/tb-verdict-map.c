#include "analysis/compare/tb-verdict-map.h"

/* A few strays get a wide ring. Many would smother the picture in them, and need none to be seen. */
#define FEW_PIXELS 200
#define RING_RADIUS 9

static void
draw_halo (TbImage *map, const TbVerdicts *verdicts, int centre_x, int centre_y, int radius)
{
  for (int y = MAX (centre_y - radius, 0); y <= MIN (centre_y + radius, map->height - 1); y++)
    for (int x = MAX (centre_x - radius, 0); x <= MIN (centre_x + radius, map->width - 1); x++)
      {
        int square = (x - centre_x) * (x - centre_x) + (y - centre_y) * (y - centre_y);
        gboolean is_in_ring = square <= radius * (radius + 1) && square > (radius - 2) * (radius - 1);

        if ((square <= 2 || is_in_ring) && tb_verdicts_get_reason (verdicts, x, y) != TB_REASON_OUTSIDE)
          tb_image_get_row (map, y)[x] = TB_VERDICT_HALO;
      }
}

TbImage *
tb_verdict_map_new (const TbVerdicts *verdicts, GError **error)
{
  const TbImage *frame = verdicts->difference->frames[0];
  TbImage *map = tb_image_try_new (frame->width, frame->height, error);
  gint64 n_outside = verdicts->by_verdict[TB_VERDICT_OUTSIDE];

  if (!map)
    return NULL;

  for (int y = 0; y < map->height; y++)
    {
      const guint8 *reasons = verdicts->reasons + (gssize) y * map->width;
      TbRgba *row = tb_image_get_row (map, y);

      for (int x = 0; x < map->width; x++)
        row[x] = tb_reason_infos[reasons[x]].color;
    }

  for (int y = 0; n_outside > 0 && y < map->height; y++)
    for (int x = 0; x < map->width; x++)
      if (tb_verdicts_get_reason (verdicts, x, y) == TB_REASON_OUTSIDE)
        draw_halo (map, verdicts, x, y, n_outside <= FEW_PIXELS ? RING_RADIUS : 1);
  return map;
}
