#include "analysis/scan/tb-asset-kind.h"

#include <glib/gi18n.h>

#include "analysis/diagnosis/tb-data-texture.h"
#include "analysis/seams/tb-tileability.h"

#define MIN_PANORAMA_HEIGHT 128

/* In codes: the mean distance of a pole's texels from those a quarter turn away. */
#define POLE_SPREAD 12

/* Before a pattern is measured whole, this many of its lines are sampled. A join that is this many times as
 * steep as all of them, and a few codes more, is no pattern's. */
#define SAMPLED_LINES 97
#define STEEPER 3
#define NOISE 6

static const struct
{
  const char *name, *label;
} words[] = {
  [TB_KIND_PICTURE] = { "picture", N_ ("Picture") },
  [TB_KIND_SPRITE] = { "sprite", N_ ("Sprite") },
  [TB_KIND_PATTERN] = { "pattern", N_ ("Repeating pattern") },
  [TB_KIND_SHEET] = { "sheet", N_ ("Sheet") },
  [TB_KIND_MAP] = { "map", N_ ("Map") },
  [TB_KIND_CUBE] = { "cube", N_ ("Cube map") },
  [TB_KIND_PANORAMA] = { "panorama", N_ ("Panorama") },
  [TB_KIND_NORMAL_MAP] = { "normal-map", N_ ("Normal map") },
  [TB_KIND_MODEL] = { "model", N_ ("Model") },
};

const char *
tb_asset_kind_get_name (TbAssetKind kind)
{
  return words[kind].name;
}

const char *
tb_asset_kind_get_label (TbAssetKind kind)
{
  return _ (words[kind].label);
}

static double
measure_spread (const TbImage *image, int y)
{
  const TbRgba *row = tb_image_get_row (image, y);
  double sum = 0;

  for (int x = 0; x < image->width; x++)
    sum += tb_rgba_distance (row[x], row[(x + image->width / 4) % image->width]);
  return sum / image->width;
}

static double
measure_step (const TbImage *image, int axis, int first, int second)
{
  int length = axis ? image->width : image->height;
  double sum = 0;

  for (int i = 0; i < length; i++)
    sum += axis ? tb_rgba_distance (tb_image_get_row (image, first)[i], tb_image_get_row (image, second)[i])
                : tb_rgba_distance (tb_image_get_row (image, i)[first], tb_image_get_row (image, i)[second]);
  return sum / length;
}

static gboolean
may_tile (const TbImage *image, int axis)
{
  int count = axis ? image->height : image->width;
  int n_sampled = MIN (count - 1, SAMPLED_LINES);
  double join = measure_step (image, axis, 0, count - 1);

  for (int i = 0; i < n_sampled; i++)
    {
      int line = (int) ((gint64) i * (count - 1) / n_sampled);

      if (join <= STEEPER * measure_step (image, axis, line, line + 1) + NOISE)
        return TRUE;
    }
  return FALSE;
}

/* A picture on a plain ground tiles too. */
static gboolean
has_plain_rim (const TbImage *image)
{
  TbRgba corner = tb_image_get_row (image, 0)[0];
  int count = 0;

  for (int x = 0; x < image->width; x++)
    count += tb_image_get_row (image, 0)[x] != corner;
  for (int y = 0; y < image->height; y++)
    count += tb_image_get_row (image, y)[0] != corner;
  return count <= (image->width + image->height) / 50;
}

gboolean
tb_panorama_detect (const TbImage *image)
{
  TbTileability axes[2];

  if (image->width != 2 * image->height || image->height < MIN_PANORAMA_HEIGHT || has_plain_rim (image)
      || !may_tile (image, 0) || !tb_image_is_opaque (image))
    return FALSE;

  tb_tileability_measure (axes, image);
  return axes[0].tiles
         && (!axes[1].tiles
             || MAX (measure_spread (image, 0), measure_spread (image, image->height - 1)) <= POLE_SPREAD);
}

TbAssetKind
tb_asset_kind_detect (const TbImage *image)
{
  TbTileability axes[2];

  if (tb_data_texture_detect (image) == TB_DATA_NORMALS)
    return TB_KIND_NORMAL_MAP;
  if (!tb_image_is_opaque (image))
    return TB_KIND_SPRITE;
  if (tb_panorama_detect (image))
    return TB_KIND_PANORAMA;
  if (has_plain_rim (image) || !may_tile (image, 1) || !may_tile (image, 0))
    return TB_KIND_PICTURE;

  tb_tileability_measure (axes, image);
  return axes[0].is_pattern && axes[1].is_pattern ? TB_KIND_PATTERN : TB_KIND_PICTURE;
}
