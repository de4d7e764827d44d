/* Every other format, through gdk-pixbuf. */
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>

#include "core/tb-error.h"
#include "io/tb-image-file-private.h"

static void
copy_texels (GdkPixbuf *pixbuf, TbImage *image)
{
  int channels = gdk_pixbuf_get_n_channels (pixbuf);

  for (int y = 0; y < image->height; y++)
    {
      const guint8 *from = gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);
      TbRgba *to = tb_image_get_row (image, y);

      for (int x = 0; x < image->width; x++, from += channels)
        to[x] = TB_RGBA (from[0], from[1], from[2], channels == 4 ? from[3] : 255);
    }
}

gboolean
tb_decode_pixbuf (TbDecoding *decoding, GError **error)
{
  int width, height;
  GdkPixbufFormat *format = gdk_pixbuf_get_file_info (decoding->path, &width, &height);

  if (!format)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("It is not an image in a known format"));
      return FALSE;
    }
  decoding->format = gdk_pixbuf_format_get_description (format);
  if (!tb_decoding_allocate (decoding, width, height, error))
    return FALSE;

  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_file (decoding->path, error);
  if (!pixbuf)
    return FALSE;
  copy_texels (pixbuf, decoding->image);
  return TRUE;
}
