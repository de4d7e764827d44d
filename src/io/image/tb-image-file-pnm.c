/* Netpbm's formats: PBM, PGM and PPM, as text or as bytes, and PAM. Samples run from 0 to any maxval. */
#include <glib/gi18n.h>

#include "io/image/tb-image-file-private.h"

#define MAX_WORD 32

typedef struct
{
  TbDecoding *decoding;
  gint64 width, height, n_channels, maxval;
  gboolean is_text;
  gboolean is_bitmap; /* in which 1 is black */
} Reader;

/* The next character, with a comment read as the end of its line. */
static int
get_character (FILE *file)
{
  int c = getc_unlocked (file);

  if (c == '#')
    while (c != '\n' && c != '\r' && c != EOF)
      c = getc_unlocked (file);
  return c;
}

/* Also takes the one space after it, unless it stops at `limit` characters. */
static gboolean
read_word (const Reader *reader, char word[MAX_WORD + 1], int limit, GError **error)
{
  int length = 0;

  for (int c = 0; length < limit && (c = get_character (reader->decoding->file)) != EOF;)
    if (!g_ascii_isspace (c))
      word[length++] = (char) c;
    else if (length > 0)
      break;
  word[length] = '\0';
  return length > 0 || tb_decoding_fail_truncated (reader->decoding, error);
}

static gboolean
read_number (const Reader *reader, int limit, gint64 *number, GError **error)
{
  char word[MAX_WORD + 1];

  return read_word (reader, word, limit, error)
         && (g_ascii_string_to_signed (word, 10, 0, G_MAXINT, number, NULL)
             || tb_decoding_fail_damaged (reader->decoding, NULL, error));
}

static gboolean
read_pam_header (Reader *reader, GError **error)
{
  char word[MAX_WORD + 1];

  while (read_word (reader, word, MAX_WORD, error))
    {
      gint64 *number = g_str_equal (word, "WIDTH")    ? &reader->width
                       : g_str_equal (word, "HEIGHT") ? &reader->height
                       : g_str_equal (word, "DEPTH")  ? &reader->n_channels
                       : g_str_equal (word, "MAXVAL") ? &reader->maxval
                                                      : NULL;

      if (g_str_equal (word, "ENDHDR"))
        return TRUE;
      if (g_str_has_prefix (word, "CMYK") || reader->n_channels > 4)
        return tb_decoding_fail_variant (reader->decoding, _ ("channels other than gray, RGB and alpha"),
                                         error);
      if (number && !read_number (reader, MAX_WORD, number, error))
        return FALSE;
    }
  return FALSE;
}

static gboolean
read_header (Reader *reader, GError **error)
{
  int kind = reader->decoding->head[1] - '0';

  if (!tb_decoding_seek (reader->decoding, 2, error))
    return FALSE;
  if (kind == 7)
    return read_pam_header (reader, error);

  reader->is_text = kind <= 3;
  reader->is_bitmap = kind % 3 == 1;
  reader->n_channels = kind % 3 == 0 ? 3 : 1;
  reader->maxval = 1;
  return read_number (reader, MAX_WORD, &reader->width, error)
         && read_number (reader, MAX_WORD, &reader->height, error)
         && (reader->is_bitmap || read_number (reader, MAX_WORD, &reader->maxval, error));
}

/* Of a row of text, the least. */
static gint64
get_row_size (const Reader *reader)
{
  if (reader->is_bitmap && !reader->is_text)
    return (reader->width + 7) / 8;
  return reader->width * reader->n_channels * (reader->maxval > 255 && !reader->is_text ? 2 : 1);
}

static gboolean
read_sample (const Reader *reader, const guint8 *row, gsize n, guint16 *sample, GError **error)
{
  gint64 value = 0;

  if (reader->is_text && !read_number (reader, reader->is_bitmap ? 1 : MAX_WORD, &value, error))
    return FALSE;
  if (!reader->is_text)
    value = reader->is_bitmap      ? row[n / 8] >> (7 - n % 8) & 1
            : reader->maxval > 255 ? row[2 * n] << 8 | row[2 * n + 1]
                                   : row[n];
  if (value > reader->maxval)
    return tb_decoding_fail_damaged (reader->decoding, _ ("a sample is above its maxval"), error);

  guint32 maxval = reader->maxval;
  guint32 level = reader->is_bitmap ? 1 - value : value;
  *sample = (level * tb_decoding_get_top (reader->decoding) + maxval / 2) / maxval;
  return TRUE;
}

static gboolean
read_row (const Reader *reader, int y, GError **error)
{
  TbDecoding *decoding = reader->decoding;
  int n_channels = (int) reader->n_channels;

  if (!reader->is_text && !tb_decoding_read (decoding, decoding->scratch, get_row_size (reader), error))
    return FALSE;
  for (int x = 0; x < reader->width; x++)
    {
      guint16 texel[4] = { [3] = tb_decoding_get_top (decoding) };

      for (int c = 0; c < n_channels; c++)
        if (!read_sample (reader, decoding->scratch, (gsize) x * n_channels + c,
                          &texel[n_channels == 2 && c == 1 ? 3 : c], error))
          return FALSE;
      if (n_channels < 3)
        texel[1] = texel[2] = texel[0];
      tb_decoding_set (decoding, x, y, texel);
    }
  return tb_decoding_advance (decoding, (double) y / (double) reader->height, error);
}

gboolean
tb_decode_is_pnm (const guint8 *head)
{
  return head[0] == 'P' && head[1] >= '1' && head[1] <= '7' && (g_ascii_isspace (head[2]) || head[2] == '#');
}

gboolean
tb_decode_pnm (TbDecoding *decoding, GError **error)
{
  Reader reader = { decoding };

  if (!read_header (&reader, error) || !tb_image_check_size (reader.width, reader.height, error))
    return FALSE;
  if (reader.n_channels < 1 || reader.maxval < 1 || reader.maxval > G_MAXUINT16)
    return tb_decoding_fail_damaged (decoding, NULL, error);
  if (get_row_size (&reader) * reader.height > decoding->size)
    return tb_decoding_fail_truncated (decoding, error);
  if (!tb_decoding_allocate (decoding, reader.width, reader.height, error))
    return FALSE;

  if (reader.maxval > 255)
    decoding->remarks |= TB_REMARK_ROUNDED;
  decoding->scratch = g_malloc (get_row_size (&reader));
  for (int y = 0; y < reader.height; y++)
    if (!read_row (&reader, y, error))
      return FALSE;
  return TRUE;
}
