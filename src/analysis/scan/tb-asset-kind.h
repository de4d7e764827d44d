/* What an asset is for, as far as its files and its texels tell. Any thread. */
#pragma once

#include "image/tb-image.h"

typedef enum
{
  TB_KIND_PICTURE, /* opaque, and none of the others */
  TB_KIND_SPRITE,
  TB_KIND_PATTERN,
  TB_KIND_SHEET,
  TB_KIND_MAP,
  TB_KIND_CUBE,
  TB_KIND_PANORAMA,
  TB_KIND_NORMAL_MAP,
  TB_KIND_MODEL,
} TbAssetKind;

/* "normal-map" and so on, and the same for people. */
const char *tb_asset_kind_get_name (TbAssetKind kind);
const char *tb_asset_kind_get_label (TbAssetKind kind);

/* For an image that is drawn whole. */
TbAssetKind tb_asset_kind_detect (const TbImage *image);

/* Whether it is a whole sphere in equirectangular projection: twice as wide as high, and joined at its sides.
 * Its top and bottom differ, or else each is of one colour, as a pole is. */
gboolean tb_panorama_detect (const TbImage *image);
