/* PNG, in and out, through libpng. */
#include <glib/gi18n.h>
#include <png.h>

#include "core/tb-error.h"
#include "io/tb-image-file-private.h"
#include "io/tb-image-file.h"

typedef struct
{
  TbDecoding *decoding;
  GError **error;
} Reader;

static void
ignore_warning (png_structp png, const char *message)
{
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

  /* A lower-case first letter marks a chunk that may be skipped; libpng refuses the others. */
  return g_ascii_islower (chunk->name[0]);
}

static gboolean
read_png (png_structp png, png_infop info, TbDecoding *decoding, GError **error)
{
  png_init_io (png, decoding->file);
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  /* By default a damaged tRNS chunk is dropped, and alpha with it. */
  png_set_crc_action (png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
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
  png_set_scale_16 (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, 0xffff, PNG_FILLER_AFTER);
  int passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);

  int height = decoding->image->height;
  for (int n = 0; n < passes * height; n++)
    {
      if (!tb_decoding_advance (decoding, (double) n / (passes * height), error))
        return FALSE;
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
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader, on_read_error, ignore_warning);
  png_infop info = png_create_info_struct (png);
  volatile gboolean is_read = FALSE;

  if (!info)
    g_error ("Cannot start libpng");
  if (setjmp (png_jmpbuf (png)) == 0)
    is_read = read_png (png, info, decoding, error);
  png_destroy_read_struct (&png, &info, NULL);
  return is_read;
}

static void
on_write_error (png_structp png, const char *message)
{
  g_set_error (png_get_error_ptr (png), TB_ERROR, TB_ERROR_LIMIT, _ ("Cannot encode the PNG (%s)"), message);
  png_longjmp (png, 1);
}

static void
append_output (png_structp png, png_bytep data, size_t size)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) data, (gssize) size);
}

static void
flush_nothing (png_structp png)
{
}

static void
write_png (png_structp png, png_infop info, const TbImage *image, GString *output)
{
  png_set_write_fn (png, output, append_output, flush_nothing);

  /* Trying every filter and searching for long matches take several times as long, for little. */
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
  png_set_compression_level (png, 1);

  png_set_IHDR (png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info (png, info);
  for (int y = 0; y < image->height; y++)
    png_write_row (png, (png_const_bytep) tb_image_get_row (image, y));
  png_write_end (png, NULL);
}

GBytes *
tb_image_file_encode_png (const TbImage *image, GError **error)
{
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, error, on_write_error, ignore_warning);
  png_infop info = png_create_info_struct (png);
  GString *output = g_string_new (NULL);

  if (!info)
    g_error ("Cannot start libpng");
  if (setjmp (png_jmpbuf (png)) != 0)
    {
      png_destroy_write_struct (&png, &info);
      g_string_free (output, TRUE);
      return NULL;
    }

  write_png (png, info, image, output);
  png_destroy_write_struct (&png, &info);
  return g_string_free_to_bytes (output);
}
