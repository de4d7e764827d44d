/* JPEG through libjpeg-turbo. */
#include "io/image/tb-image-file-private.h"

#include <glib/gi18n.h>
#include <jpeglib.h>
#include <setjmp.h>

/* Its codes depend on the options that jpeglib.h defines. */
#include <jerror.h>

#define EXIF_MARKER (JPEG_APP0 + 1)
#define PROFILE_MARKER (JPEG_APP0 + 2)

typedef struct
{
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr error_manager;
  struct jpeg_progress_mgr progress_manager;
  jmp_buf escape;
  TbDecoding *decoding;
  GError **error;
} Reader;

static void
on_error (j_common_ptr jpeg)
{
  Reader *reader = jpeg->client_data;
  char message[JMSG_LENGTH_MAX];

  jpeg->err->format_message (jpeg, message);
  if (jpeg->err->msg_code == JWRN_JPEG_EOF)
    tb_decoding_fail_truncated (reader->decoding, reader->error);
  else
    tb_decoding_fail_damaged (reader->decoding, message, reader->error);
  longjmp (reader->escape, 1);
}

/* After a warning, level -1, the library makes up the pixels that it lacks. A few warnings cost none. */
static void
on_message (j_common_ptr jpeg, int level)
{
  int code = jpeg->err->msg_code;

  if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL)
    on_error (jpeg);
}

static void
on_progress (j_common_ptr jpeg)
{
  Reader *reader = jpeg->client_data;
  const struct jpeg_progress_mgr *done = jpeg->progress;
  double passes = done->completed_passes + (double) done->pass_counter / (double) done->pass_limit;

  if (!tb_decoding_advance (reader->decoding, passes / done->total_passes, reader->error))
    longjmp (reader->escape, 1);
}

static gboolean
marker_starts_with (jpeg_saved_marker_ptr marker, const char *text)
{
  return marker->data_length > strlen (text) && memcmp (marker->data, text, strlen (text) + 1) == 0;
}

/* Files with Adobe's marker store the light that each ink lets through. On the others, readers disagree. */
static void
convert_cmyk (TbRgba *row, int width)
{
  for (int x = 0; x < width; x++)
    {
      int rgb[3];

      for (int c = 0; c < 3; c++)
        rgb[c] = (tb_rgba_channel (row[x], c) * tb_rgba_channel (row[x], 3) + 127) / 255;
      row[x] = TB_RGBA (rgb[0], rgb[1], rgb[2], 255);
    }
}

static gboolean
read_jpeg (Reader *reader)
{
  j_decompress_ptr jpeg = &reader->jpeg;
  TbDecoding *decoding = reader->decoding;

  jpeg_create_decompress (jpeg);
  jpeg->progress = &reader->progress_manager;
  jpeg_stdio_src (jpeg, decoding->file);
  jpeg_save_markers (jpeg, EXIF_MARKER, G_MAXUINT16);
  jpeg_save_markers (jpeg, PROFILE_MARKER, sizeof "ICC_PROFILE");
  jpeg_read_header (jpeg, TRUE);
  if (!tb_decoding_allocate (decoding, jpeg->image_width, jpeg->image_height, reader->error))
    return FALSE;

  for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
    if (marker_starts_with (marker, "Exif"))
      tb_decoding_read_exif (decoding, marker->data, marker->data_length);
    else if (marker_starts_with (marker, "ICC_PROFILE"))
      decoding->remarks |= TB_REMARK_PROFILE_IGNORED;

  if (jpeg->out_color_space == JCS_CMYK && !jpeg->saw_Adobe_marker)
    return tb_decoding_fail_variant (decoding, _ ("unmarked CMYK"), reader->error);
  if (jpeg->out_color_space == JCS_CMYK)
    decoding->remarks |= TB_REMARK_FROM_CMYK;
  else
    jpeg->out_color_space = JCS_EXT_RGBA;

  jpeg_start_decompress (jpeg);
  for (int y = 0; y < decoding->image->height; y++)
    {
      TbRgba *row = tb_image_get_row (decoding->image, y);

      jpeg_read_scanlines (jpeg, &(JSAMPROW){ (JSAMPROW) row }, 1);
      if (jpeg->out_color_space == JCS_CMYK)
        convert_cmyk (row, decoding->image->width);
    }
  return TRUE;
}

gboolean
tb_decode_jpeg (TbDecoding *decoding, GError **error)
{
  Reader reader = { .progress_manager.progress_monitor = on_progress, .decoding = decoding, .error = error };
  volatile gboolean is_read = FALSE;

  reader.jpeg.client_data = &reader;
  reader.jpeg.err = jpeg_std_error (&reader.error_manager);
  reader.error_manager.error_exit = on_error;
  reader.error_manager.emit_message = on_message;
  if (setjmp (reader.escape) == 0)
    is_read = read_jpeg (&reader);
  jpeg_destroy_decompress (&reader.jpeg);
  return is_read;
}
