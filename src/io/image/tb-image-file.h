/* Image files, with exact texels: alpha as it is stored, colour kept under zero alpha, no colour management.
 * Any thread. */
#pragma once

#include <gio/gio.h>

#include "asset/grid/tb-grid.h"
#include "base/tb-progress.h"
#include "image/tb-alpha-state.h"
#include "image/tb-block.h"
#include "io/image/tb-image16.h"

/* What a file says besides its texels. */
typedef struct
{
  gboolean has_16_bits; /* its samples have more than 8 bits, and were rounded */
  TbAlphaClaim alpha;
  TbGrid grid; /* its cell is 0×0 unless a PNG note gives it */

  /* Only DDS and KTX say these. */
  gboolean is_cube; /* the image is a strip of its six faces */
  TbFormat format;
} TbImageTraits;

typedef struct
{
  char *note; /* one translated line on what the file was and what was done to it: "JPEG, turned upright" */
  TbImageTraits traits;
  GPtrArray *levels; /* its own further mip levels, or NULL */
} TbImageFileInfo;

/* The caller frees the note and the levels. `decoder`, `info` and `progress` may be NULL. */
TbImage *tb_image_file_load (const char *path, const TbBlockDecoder *decoder, TbImageFileInfo *info,
                             TbProgress *progress, GCancellable *cancellable, GError **error);

/* All 16 bits of a file that is deep. */
gboolean tb_image_file_load_16_bits (const char *path, TbImage16 *image, GCancellable *cancellable,
                                     GError **error);
