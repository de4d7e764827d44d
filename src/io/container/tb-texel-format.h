/* The ways in which DDS and KTX files store texels, with each one's numbers in Vulkan, DXGI and OpenGL. */
#pragma once

#include "texture/tb-texture.h"

typedef enum
{
  TB_NUMBERING_VULKAN,
  TB_NUMBERING_DXGI,
  TB_NUMBERING_OPENGL, /* a compressed internal format, or TB_GL_PIXELS() */
  TB_N_NUMBERINGS,
} TbNumbering;

#define TB_GL_PIXELS(format, type) ((guint32) (format) << 16 | (type))

typedef struct
{
  const char *name;
  guint32 numbers[TB_N_NUMBERINGS][2]; /* as it is and as sRGB; 0 for none */
  int size;                            /* of a texel or a block, in bytes */
  guint64 masks[4];                    /* of R, G, B and A in a little-endian texel; none for blocks */
  int block[2];                        /* in texels; none if it is not compressed */
} TbTexelFormat;

/* NULL for a number that is not supported. */
const TbTexelFormat *tb_texel_format_find (TbNumbering numbering, guint32 number, gboolean *is_srgb);

/* What is wrong with a number that is not supported, translated: "HDR (floating-point) texels". */
char *tb_texel_format_dup_refusal (TbNumbering numbering, guint32 number);

/* The one that holds a scene's format exactly, and has a number in `numbering`. */
const TbTexelFormat *tb_texel_format_find_for_scene (TbFormat format, TbNumbering numbering);

/* The scene's format that holds these texels, or RGBA8. */
TbFormat tb_texel_format_get_scene_format (const TbTexelFormat *format, gboolean is_srgb);

int tb_texel_format_get_bits (const TbTexelFormat *format, int channel);

/* Whether each mask is one run of at most 16 bits within the texel, and there is any. For texels of up to 4
 * bytes. */
gboolean tb_texel_format_has_valid_masks (const TbTexelFormat *format);

/* Without padding. A row of blocks counts as one row. */
gsize tb_texel_format_get_row_size (const TbTexelFormat *format, int width);
gsize tb_texel_format_count_rows (const TbTexelFormat *format, int height);

/* Each channel scaled to run from 0 to `top`. One that is missing reads as 0, or alpha as `top`. */
void tb_texel_format_unpack (const TbTexelFormat *format, const guint8 *texel, int top, guint16 channels[4]);
TbRgba tb_texel_format_get_rgba (const TbTexelFormat *format, const guint8 *texel);

/* Appends a level's rows, top first, or its blocks as they are. */
void tb_texel_format_pack (const TbTexelFormat *format, const TbTexture *texture, int level, GString *bytes);
