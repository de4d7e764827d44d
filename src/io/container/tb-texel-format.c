#include "io/container/tb-texel-format.h"

#include <glib/gi18n.h>

#define GL_RED 0x1903
#define GL_ALPHA 0x1906
#define GL_RGB 0x1907
#define GL_RGBA 0x1908
#define GL_LUMINANCE 0x1909
#define GL_LUMINANCE_ALPHA 0x190a
#define GL_BGR 0x80e0
#define GL_BGRA 0x80e1
#define GL_RG 0x8227
#define GL_RGBA_S3TC_DXT1 0x83f1
#define GL_RGBA_S3TC_DXT5 0x83f3

#define BYTES(format)                                                                                        \
  {                                                                                                          \
    TB_GL_PIXELS (format, 0x1401)                                                                            \
  }
#define SHORTS(format)                                                                                       \
  {                                                                                                          \
    TB_GL_PIXELS (format, 0x1403)                                                                            \
  }
#define PACKED(format, type)                                                                                 \
  {                                                                                                          \
    TB_GL_PIXELS (format, type)                                                                              \
  }

/* The table is laid out by hand. */
/* clang-format off */

#define ASTC(n, width, height) \
  { "ASTC " #width "×" #height, { { 157 + 2 * (n), 158 + 2 * (n) }, { 0 }, { 0x93b0 + (n), 0x93d0 + (n) } }, 16, \
    .block = { width, height } }

static const TbTexelFormat formats[] = {
  { "RGBA8",    { { 37, 43 }, { 28, 29 }, BYTES (GL_RGBA) }, 4, { 0xff, 0xff00, 0xff0000, 0xff000000 } },
  { "RGBA8",    { { 51, 57 }, { 0 }, PACKED (GL_RGBA, 0x8367) }, 4, { 0xff, 0xff00, 0xff0000, 0xff000000 } },
  { "BGRA8",    { { 44, 50 }, { 87, 91 }, BYTES (GL_BGRA) }, 4, { 0xff0000, 0xff00, 0xff, 0xff000000 } },
  { "BGRA8",    { { 0 }, { 0 }, PACKED (GL_BGRA, 0x8367) }, 4, { 0xff0000, 0xff00, 0xff, 0xff000000 } },
  { "BGRX8",    { { 0 }, { 88, 93 } }, 4, { 0xff0000, 0xff00, 0xff } },
  { "RGB8",     { { 23, 29 }, { 0 }, BYTES (GL_RGB) }, 3, { 0xff, 0xff00, 0xff0000 } },
  { "BGR8",     { { 30, 36 }, { 0 }, BYTES (GL_BGR) }, 3, { 0xff0000, 0xff00, 0xff } },
  { "RG8",      { { 16, 22 }, { 49 }, BYTES (GL_RG) }, 2, { 0xff, 0xff00 } },
  { "R8",       { { 9, 15 }, { 61 }, BYTES (GL_RED) }, 1, { 0xff } },
  { "A8",       { { 1000470001 }, { 65 }, BYTES (GL_ALPHA) }, 1, { [3] = 0xff } },
  { "L8",       { { 0 }, { 0 }, BYTES (GL_LUMINANCE) }, 1, { 0xff, 0xff, 0xff } },
  { "LA8",      { { 0 }, { 0 }, BYTES (GL_LUMINANCE_ALPHA) }, 2, { 0xff, 0xff, 0xff, 0xff00 } },
  { "RGB565",   { { 4 }, { 85 }, PACKED (GL_RGB, 0x8363) }, 2, { 0xf800, 0x7e0, 0x1f } },
  { "BGR565",   { { 5 }, { 0 }, PACKED (GL_RGB, 0x8364) }, 2, { 0x1f, 0x7e0, 0xf800 } },
  { "RGBA4444", { { 2 }, { 0 }, PACKED (GL_RGBA, 0x8033) }, 2, { 0xf000, 0xf00, 0xf0, 0xf } },
  { "BGRA4444", { { 3 }, { 0 }, PACKED (GL_BGRA, 0x8033) }, 2, { 0xf0, 0xf00, 0xf000, 0xf } },
  { "ARGB4444", { { 1000340000 }, { 115 }, PACKED (GL_BGRA, 0x8365) }, 2, { 0xf00, 0xf0, 0xf, 0xf000 } },
  { "RGBA5551", { { 6 }, { 0 }, PACKED (GL_RGBA, 0x8034) }, 2, { 0xf800, 0x7c0, 0x3e, 0x1 } },
  { "ARGB1555", { { 8 }, { 86 }, PACKED (GL_BGRA, 0x8366) }, 2, { 0x7c00, 0x3e0, 0x1f, 0x8000 } },
  { "RGB10A2",  { { 64 }, { 24 }, PACKED (GL_RGBA, 0x8368) }, 4, { 0x3ff, 0xffc00, 0x3ff00000, 0xc0000000 } },
  { "R16",      { { 70 }, { 56 }, SHORTS (GL_RED) }, 2, { 0xffff } },
  { "RG16",     { { 77 }, { 35 }, SHORTS (GL_RG) }, 4, { 0xffff, 0xffff0000 } },
  { "RGB16",    { { 84 }, { 0 }, SHORTS (GL_RGB) }, 6, { 0xffff, 0xffff0000, 0xffff00000000 } },
  { "RGBA16",   { { 91 }, { 11 }, SHORTS (GL_RGBA) }, 8, { 0xffff, 0xffff0000, 0xffff00000000, 0xffff000000000000 } },

  { "BC1",         { { 131, 132 }, { 0 }, { 0x83f0, 0x8c4c } }, 8, .block = { 4, 4 } },
  { "BC1",         { { 133, 134 }, { 71, 72 }, { 0x83f1, 0x8c4d } }, 8, .block = { 4, 4 } },
  { "BC2",         { { 135, 136 }, { 74, 75 }, { 0x83f2, 0x8c4e } }, 16, .block = { 4, 4 } },
  { "BC3",         { { 137, 138 }, { 77, 78 }, { 0x83f3, 0x8c4f } }, 16, .block = { 4, 4 } },
  { "BC4",         { { 139 }, { 80 }, { 0x8dbb } }, 8, .block = { 4, 4 } },
  { "BC5",         { { 141 }, { 83 }, { 0x8dbd } }, 16, .block = { 4, 4 } },
  { "BC7",         { { 145, 146 }, { 98, 99 }, { 0x8e8c, 0x8e8d } }, 16, .block = { 4, 4 } },
  { "ETC2 RGB",    { { 147, 148 }, { 0 }, { 0x9274, 0x9275 } }, 8, .block = { 4, 4 } },
  { "ETC2 RGB A1", { { 149, 150 }, { 0 }, { 0x9276, 0x9277 } }, 8, .block = { 4, 4 } },
  { "ETC2 RGBA",   { { 151, 152 }, { 0 }, { 0x9278, 0x9279 } }, 16, .block = { 4, 4 } },
  { "EAC R11",     { { 153 }, { 0 }, { 0x9270 } }, 8, .block = { 4, 4 } },
  { "EAC RG11",    { { 155 }, { 0 }, { 0x9272 } }, 16, .block = { 4, 4 } },
  ASTC (0, 4, 4), ASTC (1, 5, 4), ASTC (2, 5, 5), ASTC (3, 6, 5), ASTC (4, 6, 6), ASTC (5, 8, 5), ASTC (6, 8, 6),
  ASTC (7, 8, 8), ASTC (8, 10, 5), ASTC (9, 10, 6), ASTC (10, 10, 8), ASTC (11, 10, 10), ASTC (12, 12, 10),
  ASTC (13, 12, 12),
  { NULL },
};

/* Ranges of numbers, each ended by zeros. For OpenGL they are compressed formats, or types of pixel. */
static const struct
{
  const char *what;
  guint32 ranges[TB_N_NUMBERINGS][16][2];
} refusals[] = {
  /* Translators: this and the next two complete “KTX files with … are not supported”. */
  { N_ ("HDR (BC6H) texels"), { { { 143, 144 } }, { { 94, 96 } }, { { 0x8e8e, 0x8e8f } } } },
  { N_ ("HDR (floating-point) texels"),
    { { { 76, 76 }, { 83, 83 }, { 90, 90 }, { 97, 97 }, { 100, 100 }, { 103, 103 }, { 106, 106 }, { 109, 109 },
        { 122, 123 }, { 1000066000, 1000066013 } },
      { { 1, 2 }, { 5, 6 }, { 10, 10 }, { 15, 16 }, { 26, 26 }, { 34, 34 }, { 39, 41 }, { 54, 54 }, { 67, 67 } },
      { { 0x1406, 0x1406 }, { 0x140b, 0x140b }, { 0x8d61, 0x8d61 }, { 0x8c3b, 0x8c3b }, { 0x8c3e, 0x8c3e } } } },
  { N_ ("signed texels"),
    { { { 10, 10 }, { 17, 17 }, { 24, 24 }, { 38, 38 }, { 71, 71 }, { 78, 78 }, { 92, 92 }, { 140, 140 },
        { 142, 142 }, { 154, 154 }, { 156, 156 } },
      { { 13, 13 }, { 31, 31 }, { 37, 37 }, { 51, 51 }, { 58, 58 }, { 63, 63 }, { 81, 81 }, { 84, 84 } },
      { { 0x1400, 0x1400 }, { 0x1402, 0x1402 }, { 0x8dbc, 0x8dbc }, { 0x8dbe, 0x8dbe }, { 0x9271, 0x9271 },
        { 0x9273, 0x9273 } } } },
  { "PVRTC",
    { { { 1000054000, 1000054007 } }, { { 0 } }, { { 0x8c00, 0x8c03 }, { 0x8a54, 0x8a57 }, { 0x9137, 0x9138 } } } },
};

/* clang-format on */

const TbTexelFormat *
tb_texel_format_find (TbNumbering numbering, guint32 number, gboolean *is_srgb)
{
  for (const TbTexelFormat *format = formats; number && format->name; format++)
    for (int srgb = 0; srgb < 2; srgb++)
      if (format->numbers[numbering][srgb] == number)
        {
          *is_srgb = srgb;
          return format;
        }
  return NULL;
}

char *
tb_texel_format_dup_refusal (TbNumbering numbering, guint32 number)
{
  guint32 key = numbering == TB_NUMBERING_OPENGL ? number & 0xffff : number;

  for (gsize n = 0; n < G_N_ELEMENTS (refusals); n++)
    for (const guint32 (*range)[2] = refusals[n].ranges[numbering]; (*range)[0]; range++)
      if (key >= (*range)[0] && key <= (*range)[1])
        return g_strdup (_ (refusals[n].what));

  if (numbering != TB_NUMBERING_OPENGL)
    return g_strdup_printf ("%s %u", numbering == TB_NUMBERING_DXGI ? "DXGI_FORMAT" : "VkFormat", number);
  if (key == number)
    return g_strdup_printf ("glInternalFormat 0x%04X", number);
  return g_strdup_printf ("glFormat 0x%04X, glType 0x%04X", number >> 16, key);
}

int
tb_texel_format_get_bits (const TbTexelFormat *format, int channel)
{
  return __builtin_popcountll (format->masks[channel]);
}

gboolean
tb_texel_format_has_valid_masks (const TbTexelFormat *format)
{
  guint64 all = 0;

  for (int c = 0; c < 4; c++)
    {
      guint64 mask = format->masks[c];
      guint64 steps = mask ? mask >> __builtin_ctzll (mask) : 0;

      if ((steps & (steps + 1)) != 0 || steps > G_MAXUINT16)
        return FALSE;
      all |= mask;
    }
  return all != 0 && all >> 8 * format->size == 0;
}

static gboolean
holds (const TbTexelFormat *format, TbFormat scene_format)
{
  for (int c = 0; c < 4; c++)
    if (tb_texel_format_get_bits (format, c) != tb_format_get_bits (scene_format, c))
      return FALSE;
  return TRUE;
}

const TbTexelFormat *
tb_texel_format_find_for_scene (TbFormat format, TbNumbering numbering)
{
  if (tb_format_has_blocks (format))
    return tb_texel_format_find (TB_NUMBERING_OPENGL,
                                 format == TB_FORMAT_BC1 ? GL_RGBA_S3TC_DXT1 : GL_RGBA_S3TC_DXT5,
                                 &(gboolean){ FALSE });

  for (const TbTexelFormat *each = formats; each->name; each++)
    if (each->numbers[numbering][format == TB_FORMAT_SRGB8_ALPHA8] && holds (each, format))
      return each;
  g_assert_not_reached ();
}

TbFormat
tb_texel_format_get_scene_format (const TbTexelFormat *format, gboolean is_srgb)
{
  if (is_srgb)
    return TB_FORMAT_SRGB8_ALPHA8;
  if (holds (format, TB_FORMAT_RGB565))
    return TB_FORMAT_RGB565;
  return holds (format, TB_FORMAT_RGBA4444) ? TB_FORMAT_RGBA4444 : TB_FORMAT_RGBA8;
}

static gsize
count_blocks (int texels, int side)
{
  return side ? (texels + side - 1) / side : texels;
}

gsize
tb_texel_format_get_row_size (const TbTexelFormat *format, int width)
{
  return count_blocks (width, format->block[0]) * format->size;
}

gsize
tb_texel_format_count_rows (const TbTexelFormat *format, int height)
{
  return count_blocks (height, format->block[1]);
}

void
tb_texel_format_unpack (const TbTexelFormat *format, const guint8 *texel, int top, guint16 channels[4])
{
  guint64 bits = 0;

  for (int n = 0; n < format->size; n++)
    bits |= (guint64) texel[n] << 8 * n;

  for (int c = 0; c < 4; c++)
    if (format->masks[c])
      {
        int shift = __builtin_ctzll (format->masks[c]);
        guint32 steps = format->masks[c] >> shift;
        guint32 value = bits >> shift & steps;

        channels[c] = steps == (guint32) top ? value : (value * top + steps / 2) / steps;
      }
    else
      channels[c] = c == 3 ? top : 0;
}

TbRgba
tb_texel_format_get_rgba (const TbTexelFormat *format, const guint8 *texel)
{
  guint16 channels[4];

  tb_texel_format_unpack (format, texel, G_MAXUINT8, channels);
  return TB_RGBA (channels[0], channels[1], channels[2], channels[3]);
}

void
tb_texel_format_pack (const TbTexelFormat *format, const TbTexture *texture, int level, GString *bytes)
{
  const TbImage *image = texture->levels[level];
  GBytes *blocks = texture->blocks[level];

  if (format->block[0])
    {
      g_string_append_len (bytes, g_bytes_get_data (blocks, NULL), (gssize) g_bytes_get_size (blocks));
      return;
    }

  gsize start = bytes->len;
  TbRgba placed[4][256] = { { 0 } };

  for (int c = 0; c < 4; c++)
    for (int code = 0; format->masks[c] && code < 256; code++)
      placed[c][code] = (TbRgba) code >> (8 - tb_texel_format_get_bits (format, c))
                                             << __builtin_ctzll (format->masks[c]);

  g_string_set_size (bytes, start + (gsize) image->width * image->height * format->size);

  char *to = bytes->str + start;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        const guint8 *from = (const guint8 *) &tb_image_get_row (image, y)[x];
        TbRgba texel = placed[0][from[0]] | placed[1][from[1]] | placed[2][from[2]] | placed[3][from[3]];

        for (int n = 0; n < format->size; n++)
          *to++ = (char) (texel >> 8 * n);
      }
}
