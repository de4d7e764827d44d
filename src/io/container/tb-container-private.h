/* What the parsers of DDS, KTX and KTX2 make of a header, and what then reads the texels for all three. */
#pragma once

#include "io/container/tb-texel-format.h"
#include "io/image/tb-image-file-private.h"
#include "texture/tb-texture.h"

typedef enum
{
  TB_SUPERCOMPRESSION_NONE,
  TB_SUPERCOMPRESSION_ZSTD,
  TB_SUPERCOMPRESSION_ZLIB,
} TbSupercompression;

typedef struct
{
  guint64 offset;      /* of the first layer's first face, in the file */
  guint64 packed_size; /* of every layer and face together, if they are packed */
  gsize row_step;
  gsize face_step;
} TbContainerLevel;

typedef struct
{
  TbTexelFormat format;
  gboolean is_srgb;
  gboolean is_premultiplied;
  gboolean is_reversed[2]; /* it runs to the left, or upwards */
  char swizzle[5];         /* of “rgba01”; empty for none */
  TbSupercompression supercompression;
  TbGrid grid; /* as one of our exports noted it */

  int width, height;
  int n_faces, n_levels;
  guint32 n_layers;
  TbContainerLevel levels[TB_MAX_LEVELS];
} TbContainer;

/* A header's own numbers. Zero counts as one, except for the width. */
typedef struct
{
  guint32 width, height, depth;
  guint32 n_layers, n_faces, n_levels;
} TbContainerShape;

/* Each returns FALSE when it has set `error`. The format comes before the shape, which leaves the levels
 * without padding, and with no offsets. */
gboolean tb_container_set_format (TbContainer *container, const TbDecoding *decoding, TbNumbering numbering,
                                  guint32 number, GError **error);
gboolean tb_container_set_shape (TbContainer *container, const TbDecoding *decoding, TbContainerShape shape,
                                 GError **error);
gboolean tb_container_decode (const TbContainer *container, TbDecoding *decoding, GError **error);

/* `what` is translated. */
gboolean tb_container_refuse (const TbDecoding *decoding, const char *what, GError **error);
gboolean tb_container_fail_inconsistent (const TbDecoding *decoding, const char *what, GError **error);

gboolean tb_container_check_range (const TbDecoding *decoding, guint64 offset, guint64 size, GError **error);
guint8 *tb_container_read (const TbDecoding *decoding, guint64 offset, guint64 size, GError **error);

gsize tb_container_count_rows (const TbContainer *container, int level);

static inline gsize
tb_container_align (gsize size)
{
  return (size + 3) & ~(gsize) 3;
}
