/* PNG through libpng. */
#include <png.h>

#include "io/image/tb-file-note.h"
#include "io/image/tb-image-file-private.h"

typedef struct
{
  TbDecoding *decoding;
  GError **error;
} Reader;

/* libpng drops a damaged ancillary chunk. Real files have such profiles and texts, which change no texel; but
 * with these three would go the alpha, the orientation or the grid. */
static void
on_warning (png_structp png, const char *message)
{
  if (strstr (message, "CRC")
      && (g_str_has_prefix (message, "tRNS") || g_str_has_prefix (message, "eXIf")
          || g_str_has_prefix (message, TB_PNG_NOTE_CHUNK)))
    png_error (png, message);
}

static void
on_read_error (png_structp png, const char *message)
{
  const Reader *reader = png_get_error_ptr (png);

  if (feof (reader->decoding->file))
    tb_decoding_fail_truncated (reader->decoding, reader->error);
  else
    tb_decoding_fail_damaged (reader->decoding, message, reader->error);
  png_longjmp (png, 1);
}

static int
on_unknown_chunk (png_structp png, png_unknown_chunkp chunk)
{
  TbDecoding *decoding = png_get_user_chunk_ptr (png);

  if (memcmp (chunk->name, "acTL", 4) == 0)
    decoding->remarks |= TB_REMARK_FIRST_PICTURE;
  if (memcmp (chunk->name, TB_PNG_NOTE_CHUNK, 4) == 0)
    {
      TbFileNote note = tb_file_note_parse ((const char *) chunk->data, chunk->size);

      decoding->traits.alpha = note.alpha;
      decoding->traits.grid = note.grid;
    }

  /* A lower-case first letter marks a chunk that may be skipped; libpng refuses the others. */
  return g_ascii_islower (chunk->name[0]);
}

/* An interlaced pass fills in only some of a row, so the row starts as the passes so far left it. */
static void
read_16_bit_row (png_structp png, const TbDecoding *decoding, int y, gboolean is_interlaced)
{
  guint8 *high = (guint8 *) tb_image_get_row (decoding->image, y);
  guint8 *low = (guint8 *) tb_image_get_row (decoding->low, y);
  gsize count = decoding->image->width * sizeof (TbRgba);
  guint8 *row = decoding->scratch;

  for (gsize n = 0; is_interlaced && n < count; n++)
    {
      row[2 * n] = high[n];
      row[2 * n + 1] = low[n];
    }
  png_read_row (png, row, NULL);
  for (gsize n = 0; n < count; n++)
    {
      high[n] = row[2 * n];
      low[n] = row[2 * n + 1];
    }
}

static gboolean
read_png (png_structp png, png_infop info, TbDecoding *decoding, GError **error)
{
  png_init_io (png, decoding->file);
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_read_user_chunk_fn (png, decoding, on_unknown_chunk);
  png_read_info (png, info);
  if (!tb_decoding_allocate (decoding, png_get_image_width (png, info), png_get_image_height (png, info),
                             error))
    return FALSE;

  if (png_get_bit_depth (png, info) == 16)
    decoding->remarks |= TB_REMARK_ROUNDED;
  if (png_get_valid (png, info, PNG_INFO_iCCP))
    decoding->remarks |= TB_REMARK_PROFILE_IGNORED;

  png_set_expand (png);
  if (decoding->low)
    png_set_expand_16 (png);
  else
    png_set_scale_16 (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, 0xffff, PNG_FILLER_AFTER);
  int passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);

  if (decoding->low)
    decoding->scratch = g_malloc (png_get_rowbytes (png, info));

  int height = decoding->image->height;
  for (int n = 0; n < passes * height; n++)
    {
      if (!tb_decoding_advance (decoding, (double) n / (passes * height), error))
        return FALSE;
      if (decoding->low)
        read_16_bit_row (png, decoding, n % height, passes > 1);
      else
        png_read_row (png, (png_bytep) tb_image_get_row (decoding->image, n % height), NULL);
    }
  png_read_end (png, info);

  png_bytep exif;
  png_uint_32 exif_size;
  if (png_get_eXIf_1 (png, info, &exif_size, &exif))
    tb_decoding_read_exif (decoding, exif, exif_size);
  return TRUE;
}

gboolean
tb_decode_png (TbDecoding *decoding, GError **error)
{
  Reader reader = { decoding, error };
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader, on_read_error, on_warning);
  png_infop info = png_create_info_struct (png);
  volatile gboolean is_read = FALSE;

  if (!info)
    g_error ("Cannot start libpng");
  if (setjmp (png_jmpbuf (png)) == 0)
    is_read = read_png (png, info, decoding, error);
  png_destroy_read_struct (&png, &info, NULL);
  return is_read;
}
