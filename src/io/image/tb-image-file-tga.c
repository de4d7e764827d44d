/* Truevision TGA, by its specification, version 2.0. */
#include <glib/gi18n.h>

#include "io/image/tb-image-file-private.h"

/* Offsets in the file. */
enum
{
  ID_LENGTH = 0,
  HAS_PALETTE = 1,
  TYPE = 2,
  PALETTE_START = 3,
  PALETTE_LENGTH = 5,
  PALETTE_DEPTH = 7,
  WIDTH = 12,
  HEIGHT = 14,
  DEPTH = 16,
  DESCRIPTOR = 17,
  HEADER_END = 18,
};

enum
{
  TYPE_INDEXED = 1,
  TYPE_GRAY = 3,
  TYPE_RUN_LENGTH = 8,

  ALPHA_BITS = 0x0f,
  FROM_RIGHT = 0x10,
  FROM_TOP = 0x20,
  INTERLEAVED = 0xc0,

  PACKET_IS_RUN = 0x80,
  LONGEST_PACKET = 128,
};

typedef struct
{
  TbDecoding *decoding;
  int size; /* of a pixel, in bytes */
  TbTexelFormat colors;
  TbRgba *palette; /* only for an indexed picture */

  /* A packet may run on into the next row. */
  int n_left;
  gboolean is_run;
  guint8 repeated[4];
} Reader;

static gboolean
is_depth (int depth)
{
  return depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

gboolean
tb_decode_is_tga (const guint8 *head)
{
  int type = head[TYPE] & ~TYPE_RUN_LENGTH;

  if (head[HAS_PALETTE] ? head[HAS_PALETTE] > 1 || !is_depth (head[PALETTE_DEPTH]) : type == TYPE_INDEXED)
    return FALSE;
  return type >= TYPE_INDEXED && type <= TYPE_GRAY && is_depth (head[DEPTH])
         && tb_decoding_get_number (head + WIDTH, 2) > 0 && tb_decoding_get_number (head + HEIGHT, 2) > 0;
}

/* Many writers leave the count of alpha bits at 0, so a fourth byte is alpha whatever it says. */
static TbTexelFormat
get_colors (int depth, gboolean is_gray, gboolean has_alpha_bits)
{
  TbTexelFormat format = { .size = (depth + 7) / 8 };

  if (is_gray || depth == 8)
    memcpy (format.masks, (guint64[]){ 0xff, 0xff, 0xff, depth == 16 ? 0xff00 : 0 }, sizeof format.masks);
  else if (depth <= 16)
    memcpy (format.masks, (guint64[]){ 0x7c00, 0x3e0, 0x1f, depth == 16 && has_alpha_bits ? 0x8000 : 0 },
            sizeof format.masks);
  else
    memcpy (format.masks, (guint64[]){ 0xff0000, 0xff00, 0xff, depth == 32 ? 0xff000000 : 0 },
            sizeof format.masks);
  return format;
}

static gboolean
read_packets (Reader *reader, guint8 *row, int width, GError **error)
{
  for (int x = 0; x < width;)
    {
      if (reader->n_left == 0)
        {
          guint8 packet = 0;

          if (!tb_decoding_read (reader->decoding, &packet, 1, error))
            return FALSE;
          reader->n_left = (packet & ~PACKET_IS_RUN) + 1;
          reader->is_run = (packet & PACKET_IS_RUN) != 0;
          if (reader->is_run && !tb_decoding_read (reader->decoding, reader->repeated, reader->size, error))
            return FALSE;
        }

      int count = MIN (reader->n_left, width - x);
      guint8 *to = row + (gsize) x * reader->size;
      if (!reader->is_run && !tb_decoding_read (reader->decoding, to, (gsize) count * reader->size, error))
        return FALSE;
      for (int n = 0; reader->is_run && n < count; n++)
        memcpy (to + (gsize) n * reader->size, reader->repeated, reader->size);
      reader->n_left -= count;
      x += count;
    }
  return TRUE;
}

static gboolean
unpack_row (const Reader *reader, const guint8 *from, TbRgba *to, GError **error)
{
  const guint8 *head = reader->decoding->head;
  int width = reader->decoding->image->width;
  guint32 first = tb_decoding_get_number (head + PALETTE_START, 2);
  guint32 count = tb_decoding_get_number (head + PALETTE_LENGTH, 2);

  for (int x = 0; x < width; x++, from += reader->size)
    {
      guint32 index = reader->palette ? tb_decoding_get_number (from, reader->size) - first : 0;

      if (reader->palette && index >= count)
        return tb_decoding_fail_damaged (reader->decoding, _ ("a color is not in its palette"), error);
      to[head[DESCRIPTOR] & FROM_RIGHT ? width - 1 - x : x] =
          reader->palette ? reader->palette[index] : tb_texel_format_get_rgba (&reader->colors, from);
    }
  return TRUE;
}

static gboolean
read_rows (Reader *reader, GError **error)
{
  TbDecoding *decoding = reader->decoding;
  TbImage *image = decoding->image;
  gsize row_size = (gsize) image->width * reader->size;
  guint8 *row = decoding->scratch = g_malloc (row_size);

  for (int n = 0; n < image->height; n++)
    if (!(decoding->head[TYPE] & TYPE_RUN_LENGTH ? read_packets (reader, row, image->width, error)
                                                 : tb_decoding_read (decoding, row, row_size, error))
        || !unpack_row (
            reader, row,
            tb_image_get_row (image, decoding->head[DESCRIPTOR] & FROM_TOP ? n : image->height - 1 - n),
            error)
        || !tb_decoding_advance (decoding, (double) n / image->height, error))
      return FALSE;
  return TRUE;
}

/* Bits that no pixel sets are padding, unless the file says that a whole byte is alpha. */
static void
fill_unused_alpha (TbImage *image)
{
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      if (tb_rgba_channel (tb_image_get_row (image, y)[x], 3))
        return;
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      tb_image_get_row (image, y)[x] |= TB_RGBA (0, 0, 0, 255);
}

gboolean
tb_decode_tga (TbDecoding *decoding, GError **error)
{
  const guint8 *head = decoding->head;
  int type = head[TYPE] & ~TYPE_RUN_LENGTH;
  gint64 width = tb_decoding_get_number (head + WIDTH, 2);
  gint64 height = tb_decoding_get_number (head + HEIGHT, 2);
  guint32 n_colors = head[HAS_PALETTE] ? tb_decoding_get_number (head + PALETTE_LENGTH, 2) : 0;
  gint64 palette_start = HEADER_END + head[ID_LENGTH];
  gint64 start = palette_start + (gint64) n_colors * ((head[PALETTE_DEPTH] + 7) / 8);
  Reader reader = { decoding, (head[DEPTH] + 7) / 8,
                    get_colors (head[type == TYPE_INDEXED ? PALETTE_DEPTH : DEPTH], type == TYPE_GRAY,
                                (head[DESCRIPTOR] & ALPHA_BITS) != 0) };
  g_autofree TbRgba *palette = type == TYPE_INDEXED ? g_new (TbRgba, n_colors + 1) : NULL;

  if (!tb_image_check_size (width, height, error))
    return FALSE;
  if (head[DESCRIPTOR] & INTERLEAVED)
    return tb_decoding_fail_variant (decoding, _ ("interleaved rows"), error);
  if (type == TYPE_GRAY && head[DEPTH] != 8 && head[DEPTH] != 16)
    return tb_decoding_fail_variant (decoding, _ ("unusual channel sizes"), error);
  if (start + width * height * reader.size / (head[TYPE] & TYPE_RUN_LENGTH ? LONGEST_PACKET : 1)
      > decoding->size)
    return tb_decoding_fail_truncated (decoding, error);

  reader.palette = palette;
  if ((palette
       && !tb_decoding_read_palette (decoding, palette_start, &reader.colors, palette, n_colors, error))
      || !tb_decoding_seek (decoding, start, error) || !tb_decoding_allocate (decoding, width, height, error)
      || !read_rows (&reader, error))
    return FALSE;
  if ((head[DESCRIPTOR] & ALPHA_BITS) < 8)
    fill_unused_alpha (decoding->image);
  return TRUE;
}
