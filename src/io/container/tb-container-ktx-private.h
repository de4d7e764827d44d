/* The parts of a KTX 2.0 file, for its reader and its writer. */
#pragma once

#include "io/container/tb-container-private.h"

#define TB_KTX2_BASIS_LZ 1
#define TB_KTX2_ZSTD 2
#define TB_KTX2_ZLIB 3

#define TB_KTX2_MODEL_RGBSDA 1
#define TB_KTX2_MODEL_BC1A 128
#define TB_KTX2_MODEL_BC3 130
#define TB_KTX2_MODEL_ETC1S 163
#define TB_KTX2_MODEL_UASTC 166

#define TB_KTX2_PREMULTIPLIED 1

/* Its value is a sheet's grid as scene keys. Keys are sorted, and this one follows KTX's own. */
#define TB_KTX2_GRID_KEY "TexelbenchGrid"

typedef struct
{
  guint8 identifier[12];
  guint32 format, type_size;
  TbContainerShape shape;
  guint32 scheme;
  guint32 descriptor_offset, descriptor_size;
  guint32 metadata_offset, metadata_size;
  guint64 global_offset, global_size;
} TbKtx2Header;

typedef struct
{
  guint64 offset, size, unpacked_size;
} TbKtx2Level;

/* Khronos Data Format 1.3: the total size, and the basic block up to its samples. */
typedef struct
{
  guint32 total_size;
  guint32 vendor_and_type;
  guint16 version, block_size;
  guint8 model, primaries, transfer, flags;
  guint8 block_dimensions[4];
  guint8 plane_sizes[8];
} TbKtx2Descriptor;

typedef struct
{
  guint16 bit_offset;
  guint8 last_bit, channel;
  guint32 position, lower, upper;
} TbKtx2Sample;

G_STATIC_ASSERT (sizeof (TbKtx2Header) == 80 && sizeof (TbKtx2Descriptor) == 28
                 && sizeof (TbKtx2Sample) == 16);
