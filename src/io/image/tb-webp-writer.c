#include "io/image/tb-webp-writer.h"

#include <webp/encode.h>

/* Of 0 to 9. More takes several times as long, to save a few percent. */
#define EFFORT 2

GBytes *
tb_webp_encode (const TbImage *image, GError **error)
{
  WebPConfig config;
  WebPPicture picture;
  WebPMemoryWriter writer;
  gboolean is_done = WebPConfigInit (&config) && WebPConfigLosslessPreset (&config, EFFORT);

  g_return_val_if_fail (MAX (image->width, image->height) <= WEBP_MAX_DIMENSION, NULL);

  WebPMemoryWriterInit (&writer);
  is_done &= WebPPictureInit (&picture);
  picture.use_argb = TRUE;
  picture.width = image->width;
  picture.height = image->height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;
  is_done = is_done && WebPPictureAlloc (&picture);

  /* ARGB, from the top of a word down. */
  for (int y = 0; is_done && y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      picture.argb[(gssize) y * picture.argb_stride + x] =
          GUINT32_SWAP_LE_BE (tb_image_get_row (image, y)[x]) >> 8
          | (tb_image_get_row (image, y)[x] & 0xff000000);

  is_done = is_done && WebPEncode (&config, &picture);
  WebPPictureFree (&picture);
  if (is_done)
    return g_bytes_new_with_free_func (writer.mem, writer.size, WebPFree, writer.mem);

  WebPMemoryWriterClear (&writer);
  tb_image_set_memory_error (image->width, image->height, error);
  return NULL;
}
