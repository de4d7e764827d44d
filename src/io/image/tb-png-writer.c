#include "io/image/tb-png-writer.h"

#include <glib/gi18n.h>
#include <libdeflate.h>

#include "base/tb-error.h"
#include "base/tb-parallel.h"

#define MAX_CHUNK_SIZE ((gsize) 1 << 30)
#define QUICK_LEVEL 1
#define CAREFUL_LEVEL 5

/* The filters are tried on one row in this many. */
#define TRIAL_SHARE 8

typedef enum
{
  FILTER_NONE = 0,
  FILTER_UP = 2,
} Filter;

typedef struct libdeflate_compressor Compressor;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Compressor, libdeflate_free_compressor)

typedef struct
{
  const TbImage *image;
  guint channels; /* atomic */
} Survey;

static void
survey_row (int y, gpointer data)
{
  Survey *survey = data;
  const TbRgba *row = tb_image_get_row (survey->image, y);
  TbRgba all = ~0U;
  TbRgba steps = 0;

  for (int x = 0; x < survey->image->width; x++)
    {
      all &= row[x];
      steps |= row[x] ^ row[x] >> 8;
    }
  g_atomic_int_or (&survey->channels, (steps & 0xffff ? TB_PNG_RGB : 0)
                                          | (tb_rgba_channel (all, 3) < 255 ? TB_PNG_GRAY_ALPHA : 0));
}

TbPngChannels
tb_png_find_channels (const TbImage16 *image)
{
  Survey survey = { image->high };

  tb_parallel_for (image->high->height, survey_row, &survey);
  if ((survey.image = image->low))
    tb_parallel_for (image->low->height, survey_row, &survey);
  return survey.channels;
}

typedef struct
{
  const TbImage16 *image;
  int n_channels;
  int channels[4];
  gsize row_size; /* with its filter's byte */
  guint8 *rows;
} Rows;

static void
pack_half (const Rows *rows, const TbImage *half, int y, Filter filter, guint8 *to)
{
  gsize depth = rows->image->low ? 2 : 1;
  gsize step = depth * rows->n_channels;
  int width = half->width;

  for (int c = 0; c < rows->n_channels; c++)
    {
      const guint8 *from = (const guint8 *) tb_image_get_row (half, y) + rows->channels[c];
      const guint8 *above = (const guint8 *) tb_image_get_row (half, MAX (y - 1, 0)) + rows->channels[c];
      guint8 mask = filter == FILTER_UP && y > 0 ? 0xff : 0;

      for (gsize x = 0; x < (gsize) width; x++)
        to[x * step + c * depth] = from[4 * x] - (above[4 * x] & mask);
    }
}

/* Eight-bit colour goes a whole texel at a time. Each store but the last may run on into the next texel. */
static void
pack_colors (const Rows *rows, int y, Filter filter, guint8 *to)
{
  const TbImage *image = rows->image->high;
  const TbRgba *from = tb_image_get_row (image, y);
  const TbRgba *above = tb_image_get_row (image, MAX (y - 1, 0));
  TbRgba mask = filter == FILTER_UP && y > 0 ? ~0U : 0;
  gsize step = rows->n_channels;

  for (int x = 0, last = image->width - 1; x <= last; x++, to += step)
    {
      typedef guint8 Bytes __attribute__ ((vector_size (4)));
      Bytes codes = (Bytes) from[x] - (Bytes) (above[x] & mask);

      if (x < last)
        memcpy (to, &codes, sizeof codes);
      else
        memcpy (to, &codes, step);
    }
}

/* Returns the size of the rows. */
static gsize
pack (const Rows *rows, int first, int count, Filter filter)
{
  for (int n = 0; n < count; n++)
    {
      guint8 *to = rows->rows + n * rows->row_size;

      to[0] = filter;
      if (!rows->image->low && rows->n_channels >= 3)
        pack_colors (rows, first + n, filter, to + 1);
      else
        pack_half (rows, rows->image->high, first + n, filter, to + 1);
      if (rows->image->low)
        pack_half (rows, rows->image->low, first + n, filter, to + 2);
    }
  return count * rows->row_size;
}

/* A photograph's differences deflate further in a hurry than its plain rows do with care. A drawing with few
 * colours is the other way round. */
static gboolean
is_drawing (const Rows *rows, Compressor *quick, Compressor *careful, guint8 *scratch, gsize scratch_size)
{
  int height = rows->image->high->height;
  int count = (height + TRIAL_SHARE - 1) / TRIAL_SHARE;
  int first = (height - count) / 2;
  gsize plain = libdeflate_deflate_compress (careful, rows->rows, pack (rows, first, count, FILTER_NONE),
                                             scratch, scratch_size);
  gsize up = libdeflate_deflate_compress (quick, rows->rows, pack (rows, first, count, FILTER_UP), scratch,
                                          scratch_size);

  return plain < up;
}

static void
append_number (GString *png, guint32 number)
{
  g_string_append_len (png, (const char *) &(guint32){ GUINT32_TO_BE (number) }, sizeof number);
}

static void
append_chunk (GString *png, const char *type, gconstpointer data, gsize size)
{
  append_number (png, size);
  g_string_append (png, type);
  g_string_append_len (png, data, (gssize) size);
  append_number (png, libdeflate_crc32 (0, png->str + png->len - size - 4, size + 4));
}

static GBytes *
wrap (const TbImage16 *image, TbPngChannels channels, const TbFileNote *note, const guint8 *stream,
      gsize size)
{
  GString *png = g_string_new ("\x89PNG\r\n\x1a\n");
  g_autoptr (GString) header = g_string_new (NULL);
  g_autofree char *text = note ? tb_file_note_dup_text (note) : NULL;

  append_number (header, image->high->width);
  append_number (header, image->high->height);
  const char rest[] = { image->low ? 16 : 8, (char) channels, 0, 0, 0 };
  g_string_append_len (header, rest, sizeof rest);
  append_chunk (png, "IHDR", header->str, header->len);
  if (text)
    append_chunk (png, TB_PNG_NOTE_CHUNK, text, strlen (text));
  for (gsize done = 0; done < size; done += MAX_CHUNK_SIZE)
    append_chunk (png, "IDAT", stream + done, MIN (size - done, MAX_CHUNK_SIZE));
  append_chunk (png, "IEND", "", 0);
  return g_string_free_to_bytes (png);
}

GBytes *
tb_png_encode (const TbImage16 *image, TbPngChannels channels, TbPngEffort effort, const TbFileNote *note,
               GCancellable *cancellable, GError **error)
{
  int height = image->high->height;
  Rows rows = { image };

  for (int c = 0; c < 4; c++)
    if (c == 0 || channels & (c == 3 ? TB_PNG_GRAY_ALPHA : TB_PNG_RGB))
      rows.channels[rows.n_channels++] = c;
  rows.row_size = 1 + (gsize) image->high->width * rows.n_channels * (image->low ? 2 : 1);

  gsize room = libdeflate_zlib_compress_bound (NULL, rows.row_size * height);
  g_autoptr (Compressor) quick = libdeflate_alloc_compressor (QUICK_LEVEL);
  g_autoptr (Compressor) careful = libdeflate_alloc_compressor (CAREFUL_LEVEL);
  g_autofree guint8 *packed = rows.rows = g_try_malloc (rows.row_size * height);
  g_autofree guint8 *stream = g_try_malloc (room);

  if (!quick || !careful || !packed || !stream)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_LIMIT,
                           _ ("There is not enough memory to encode the PNG"));
      return NULL;
    }

  gboolean is_plain = effort == TB_PNG_SMALL && is_drawing (&rows, quick, careful, stream, room);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  gsize size =
      libdeflate_zlib_compress (is_plain ? careful : quick, packed,
                                pack (&rows, 0, height, is_plain ? FILTER_NONE : FILTER_UP), stream, room);
  g_clear_pointer (&packed, g_free);
  return wrap (image, channels, note, stream, size);
}
