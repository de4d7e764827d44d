/* Windows and OS/2 bitmaps, with the headers from BITMAPCOREHEADER to BITMAPV5HEADER. */
#include <glib/gi18n.h>

#include "io/image/tb-image-file-private.h"

/* Offsets in the file. */
enum
{
  PIXELS_OFFSET = 10,
  HEADER_SIZE = 14,
  WIDTH = 18,
  CORE_HEIGHT = 20,
  HEIGHT = 22,
  CORE_DEPTH = 24,
  DEPTH = 28,
  COMPRESSION = 30,
  N_COLORS = 46,
  MASKS = 54,
  COLOR_SPACE = 70,
};

/* Sizes of the header. */
enum
{
  CORE_HEADER = 12,
  INFO_HEADER = 40,
  V3_HEADER = 56,
  OS2_HEADER = 64,
  V5_HEADER = 124,
};

enum
{
  BI_RGB = 0,
  BI_RLE8 = 1,
  BI_RLE4 = 2,
  BI_BITFIELDS = 3,
  BI_ALPHABITFIELDS = 6,

  END_OF_LINE = 0,
  END_OF_BITMAP = 1,
  DELTA = 2,
};

#define MAX_COLORS 256

typedef struct
{
  TbDecoding *decoding;
  guint32 header_size, start, compression, n_colors;
  gint64 width, height;
  gboolean is_top_down;
  int depth;
  TbTexelFormat format;       /* above 8 bits a pixel */
  TbRgba palette[MAX_COLORS]; /* up to 8; black past the file's own colours */
} Reader;

static void
read_header (Reader *reader)
{
  const guint8 *head = reader->decoding->head;
  gboolean is_core = (reader->header_size = tb_decoding_get_number (head + HEADER_SIZE, 4)) == CORE_HEADER;
  gint64 height = (gint32) tb_decoding_get_number (head + (is_core ? CORE_HEIGHT : HEIGHT), is_core ? 2 : 4);

  reader->start = tb_decoding_get_number (head + PIXELS_OFFSET, 4);
  reader->width = (gint32) tb_decoding_get_number (head + WIDTH, is_core ? 2 : 4);
  reader->height = ABS (height);
  reader->is_top_down = height < 0;
  reader->depth = (int) tb_decoding_get_number (head + (is_core ? CORE_DEPTH : DEPTH), 2);
  if (reader->header_size >= INFO_HEADER)
    {
      reader->compression = tb_decoding_get_number (head + COMPRESSION, 4);
      reader->n_colors = tb_decoding_get_number (head + N_COLORS, 4);
    }
}

static gboolean
is_consistent (const Reader *reader)
{
  int depth = reader->depth;

  if (reader->header_size < CORE_HEADER || reader->header_size > V5_HEADER
      || reader->start < HEADER_SIZE + reader->header_size)
    return FALSE;
  if (reader->compression == BI_RGB)
    return depth == 1 || depth == 2 || depth == 4 || depth == 8 || depth == 16 || depth == 24 || depth == 32;
  if (reader->compression == BI_RLE8 || reader->compression == BI_RLE4)
    return depth == (reader->compression == BI_RLE8 ? 8 : 4);
  return depth == 16 || depth == 24 || depth == 32;
}

static gboolean
read_palette (Reader *reader, GError **error)
{
  TbTexelFormat entry = { .size = reader->header_size == CORE_HEADER ? 3 : 4,
                          .masks = { 0xff0000, 0xff00, 0xff } };
  guint32 start = HEADER_SIZE + reader->header_size;
  guint32 count = MIN ((reader->start - start) / entry.size, 1U << reader->depth);

  if (count == 0)
    return tb_decoding_fail_damaged (reader->decoding, _ ("a color is not in its palette"), error);
  for (int n = 0; n < MAX_COLORS; n++)
    reader->palette[n] = TB_RGBA (0, 0, 0, 255);
  return tb_decoding_read_palette (reader->decoding, start, &entry, reader->palette,
                                   reader->n_colors ? MIN (count, reader->n_colors) : count, error);
}

/* Without an alpha mask, a pixel's spare bits are padding. */
static gboolean
read_masks (Reader *reader, GError **error)
{
  static const guint32 usual[2][4] = { { 0x7c00, 0x3e0, 0x1f }, { 0xff0000, 0xff00, 0xff, 0xff000000 } };
  TbTexelFormat *format = &reader->format;
  gboolean has_alpha_mask = reader->compression == BI_ALPHABITFIELDS
                            || (reader->header_size >= V3_HEADER && reader->header_size != OS2_HEADER);

  format->size = reader->depth / 8;
  for (gsize c = 0; c < (has_alpha_mask ? 4 : 3); c++)
    {
      guint32 mask = tb_decoding_get_number (reader->decoding->head + MASKS + 4 * c, 4);

      if (reader->compression != BI_RGB)
        format->masks[c] = mask;
      else if (c < 3 || (reader->depth == 32 && mask == usual[1][3]))
        format->masks[c] = usual[reader->depth > 16][c];
      if (tb_texel_format_get_bits (format, (int) c) > 8)
        reader->decoding->remarks |= TB_REMARK_ROUNDED;
    }
  return tb_texel_format_has_valid_masks (format)
         || tb_decoding_fail_variant (reader->decoding, _ ("unusual channel sizes"), error);
}

static int
get_y (const Reader *reader, gint64 row)
{
  return (int) (reader->is_top_down ? row : reader->height - 1 - row);
}

/* The leftmost pixel is in a byte's highest bits. */
static TbRgba
get_indexed (const Reader *reader, const guint8 *bytes, int x)
{
  int bit = x * reader->depth;

  return reader->palette[bytes[bit / 8] >> (8 - reader->depth - bit % 8) & ((1 << reader->depth) - 1)];
}

static gsize
get_row_size (const Reader *reader)
{
  return (reader->width * reader->depth + 31) / 32 * 4;
}

static gboolean
read_rows (const Reader *reader, GError **error)
{
  TbDecoding *decoding = reader->decoding;
  guint8 *bytes = decoding->scratch = g_malloc (get_row_size (reader));

  for (int row = 0; row < reader->height; row++)
    {
      int y = get_y (reader, row);

      if (!tb_decoding_read (decoding, bytes, get_row_size (reader), error)
          || !tb_decoding_advance (decoding, (double) row / (double) reader->height, error))
        return FALSE;
      for (int x = 0; x < reader->width; x++)
        if (reader->depth <= 8)
          tb_image_get_row (decoding->image, y)[x] = get_indexed (reader, bytes, x);
        else
          {
            guint16 texel[4];

            tb_texel_format_unpack (&reader->format, bytes + (gsize) x * reader->format.size,
                                    tb_decoding_get_top (decoding), texel);
            tb_decoding_set (decoding, x, y, texel);
          }
    }
  return TRUE;
}

/* Pixels that the runs skip have the palette's first colour, and those past a row's end are padding. */
static gboolean
read_runs (const Reader *reader, GError **error)
{
  TbDecoding *decoding = reader->decoding;
  gint64 at[2] = { 0, 0 };
  guint8 code[2];
  guint8 bytes[MAX_COLORS];

  for (int y = 0; y < reader->height; y++)
    for (int x = 0; x < reader->width; x++)
      tb_image_get_row (decoding->image, y)[x] = reader->palette[0];

  while (at[1] < reader->height)
    {
      if (!tb_decoding_read (decoding, code, sizeof code, error))
        return FALSE;

      int count = code[0];
      if (count > 0)
        memset (bytes, code[1], count);
      else if (code[1] == END_OF_BITMAP)
        break;
      else if (code[1] == END_OF_LINE)
        {
          at[0] = 0;
          if (!tb_decoding_advance (decoding, (double) ++at[1] / (double) reader->height, error))
            return FALSE;
        }
      else if (code[1] == DELTA)
        {
          if (!tb_decoding_read (decoding, code, sizeof code, error))
            return FALSE;
          at[0] += code[0];
          at[1] += code[1];
        }
      else
        {
          count = code[1];
          if (!tb_decoding_read (decoding, bytes, (gsize) (count * reader->depth + 15) / 16 * 2, error))
            return FALSE;
        }

      for (int n = 0; n < count && at[0] < reader->width; n++)
        tb_image_get_row (decoding->image, get_y (reader, at[1]))[at[0]++] = get_indexed (reader, bytes, n);
    }
  return TRUE;
}

gboolean
tb_decode_bmp (TbDecoding *decoding, GError **error)
{
  Reader reader = { decoding };

  read_header (&reader);
  if (decoding->size < HEADER_SIZE + MIN (reader.header_size, V5_HEADER))
    return tb_decoding_fail_truncated (decoding, error);
  if (reader.header_size == OS2_HEADER && reader.compression > BI_RLE4)
    return tb_decoding_fail_variant (decoding, _ ("OS/2’s own compression"), error);
  if (reader.compression > BI_BITFIELDS && reader.compression != BI_ALPHABITFIELDS)
    return tb_decoding_fail_variant (decoding, _ ("an embedded JPEG or PNG"), error);
  if (reader.depth == 64)
    return tb_decoding_fail_variant (decoding, _ ("64-bit pixels"), error);
  if (!is_consistent (&reader))
    return tb_decoding_fail_damaged (decoding, NULL, error);
  if (!tb_image_check_size (reader.width, reader.height, error))
    return FALSE;

  gboolean has_runs = reader.compression == BI_RLE8 || reader.compression == BI_RLE4;
  if (reader.start + (has_runs ? 0 : (gint64) get_row_size (&reader) * reader.height) > decoding->size)
    return tb_decoding_fail_truncated (decoding, error);
  if (reader.header_size == V5_HEADER && memcmp (decoding->head + COLOR_SPACE, "DEBM", 4) == 0)
    decoding->remarks |= TB_REMARK_PROFILE_IGNORED;

  if (!(reader.depth <= 8 ? read_palette (&reader, error) : read_masks (&reader, error)))
    return FALSE;
  decoding->keeps_depth &= (decoding->remarks & TB_REMARK_ROUNDED) != 0;
  return tb_decoding_seek (decoding, reader.start, error)
         && tb_decoding_allocate (decoding, reader.width, reader.height, error)
         && (has_runs ? read_runs (&reader, error) : read_rows (&reader, error));
}
