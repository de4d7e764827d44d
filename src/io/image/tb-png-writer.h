/* Writes PNG. It deflates with libdeflate, which at one size takes well under half the time of the zlib
 * that libpng is tied to. Any thread. */
#pragma once

#include <gio/gio.h>

#include "io/image/tb-file-note.h"
#include "io/image/tb-image16.h"

/* PNG's colour types. */
typedef enum
{
  TB_PNG_GRAY = 0,
  TB_PNG_RGB = 2,
  TB_PNG_GRAY_ALPHA = 4,
  TB_PNG_RGBA = 6,
} TbPngChannels;

typedef enum
{
  TB_PNG_QUICK,
  TB_PNG_SMALL,
} TbPngEffort;

/* The fewest channels that lose nothing of the image. */
TbPngChannels tb_png_find_channels (const TbImage16 *image);

/* `note` may be NULL. */
GBytes *tb_png_encode (const TbImage16 *image, TbPngChannels channels, TbPngEffort effort,
                       const TbFileNote *note, GCancellable *cancellable, GError **error);
