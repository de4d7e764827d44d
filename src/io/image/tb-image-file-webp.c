/* WebP through libwebp. A still picture is read as an animation of one frame. */
#include <webp/decode.h>
#include <webp/demux.h>

#include "io/image/tb-image-file-private.h"

#define BYTES_PER_STEP ((gsize) 256 << 10)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPIDecoder, WebPIDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPIterator, WebPDemuxReleaseIterator)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPChunkIterator, WebPDemuxReleaseChunkIterator)

/* The demuxer has checked that the frame lies within the canvas. */
static gboolean
read_frame (const WebPIterator *frame, TbDecoding *decoding, GError **error)
{
  const TbImage *image = decoding->image;
  WebPDecoderConfig config;

  if (!WebPInitDecoderConfig (&config))
    g_error ("Cannot start libwebp");
  config.options.flip = TRUE;
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = TRUE;
  config.output.u.RGBA = (WebPRGBABuffer){
    .rgba = (guint8 *) (tb_image_get_row (image, frame->y_offset + frame->height - 1) + frame->x_offset),
    .stride = image->stride * (int) sizeof (TbRgba),
    .size = ((gsize) image->stride * (frame->height - 1) + frame->width) * sizeof (TbRgba),
  };

  g_autoptr (WebPIDecoder) decoder = WebPIDecode (NULL, 0, &config);
  VP8StatusCode status = decoder ? VP8_STATUS_SUSPENDED : VP8_STATUS_OUT_OF_MEMORY;
  for (gsize given = 0; status == VP8_STATUS_SUSPENDED && given < frame->fragment.size;)
    {
      if (!tb_decoding_advance (decoding, (double) given / (double) frame->fragment.size, error))
        return FALSE;
      given = MIN (given + BYTES_PER_STEP, frame->fragment.size);
      status = WebPIUpdate (decoder, frame->fragment.bytes, given);
    }

  if (status == VP8_STATUS_OK)
    return TRUE;
  return tb_decoding_fail_damaged (decoding, status == VP8_STATUS_OUT_OF_MEMORY ? g_strerror (ENOMEM) : NULL,
                                   error);
}

gboolean
tb_decode_webp (TbDecoding *decoding, GError **error)
{
  g_autofree char *contents = NULL;
  gsize size;

  if (!g_file_get_contents (decoding->path, &contents, &size, error))
    return FALSE;

  /* RIFF gives the size of what follows its first two words. */
  guint32 riff[2];
  memcpy (riff, decoding->head, sizeof riff);
  if (size < sizeof riff + riff[1])
    return tb_decoding_fail_truncated (decoding, error);

  g_autoptr (WebPDemuxer) demuxer = WebPDemux (&(WebPData){ (guint8 *) contents, size });
  g_auto (WebPIterator) frame = { 0 };
  if (!demuxer || !WebPDemuxGetFrame (demuxer, 1, &frame))
    return tb_decoding_fail_damaged (decoding, NULL, error);

  if (!tb_decoding_allocate (decoding, WebPDemuxGetI (demuxer, WEBP_FF_CANVAS_WIDTH),
                             WebPDemuxGetI (demuxer, WEBP_FF_CANVAS_HEIGHT), error))
    return FALSE;
  tb_decoding_clear_around (decoding, frame.width, frame.height);

  g_auto (WebPChunkIterator) exif = { 0 };
  if (WebPDemuxGetChunk (demuxer, "EXIF", 1, &exif))
    tb_decoding_read_exif (decoding, exif.chunk.bytes, exif.chunk.size);
  if (WebPDemuxGetI (demuxer, WEBP_FF_FORMAT_FLAGS) & ICCP_FLAG)
    decoding->remarks |= TB_REMARK_PROFILE_IGNORED;
  if (frame.num_frames > 1)
    decoding->remarks |= TB_REMARK_FIRST_PICTURE;
  return read_frame (&frame, decoding, error);
}
