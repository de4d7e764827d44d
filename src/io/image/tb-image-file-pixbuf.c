/* Every other format, through gdk-pixbuf. */
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "io/image/tb-image-file-private.h"

#define BYTES_PER_STEP ((gsize) 64 << 10)

typedef struct
{
  TbDecoding *decoding;
  GError *refusal;
  gint64 pixels_decoded;
} Loading;

static void
on_size_prepared (GdkPixbufLoader *loader, int width, int height, Loading *loading)
{
  /* A size of zero stops the loader before it allocates. */
  if (!loading->refusal && !tb_image_check_size (width, height, &loading->refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
on_area_updated (GdkPixbufLoader *loader, int x, int y, int width, int height, Loading *loading)
{
  loading->pixels_decoded += (gint64) width * height;
}

static gboolean
feed (GdkPixbufLoader *loader, Loading *loading, GError **error)
{
  TbDecoding *decoding = loading->decoding;
  g_autofree guint8 *bytes = g_malloc (BYTES_PER_STEP);
  gboolean is_fed = TRUE;

  while (is_fed && !loading->refusal && !feof (decoding->file) && !ferror (decoding->file))
    {
      gsize count = fread (bytes, 1, BYTES_PER_STEP, decoding->file);

      is_fed = count == 0 || gdk_pixbuf_loader_write (loader, bytes, count, error);
      if (!loading->refusal)
        tb_decoding_advance (decoding, (double) ftell (decoding->file) / (double) decoding->size,
                             &loading->refusal);
    }
  return gdk_pixbuf_loader_close (loader, is_fed ? error : NULL) && is_fed && !ferror (decoding->file);
}

static gboolean
copy_texels (GdkPixbuf *pixbuf, TbDecoding *decoding, GError **error)
{
  const char *orientation = gdk_pixbuf_get_option (pixbuf, "orientation");
  int channels = gdk_pixbuf_get_n_channels (pixbuf);

  if (!tb_decoding_allocate (decoding, gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf), error))
    return FALSE;
  for (int y = 0; y < decoding->image->height; y++)
    {
      const guint8 *from = gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * gdk_pixbuf_get_rowstride (pixbuf);
      TbRgba *to = tb_image_get_row (decoding->image, y);

      for (int x = 0; x < decoding->image->width; x++, from += channels)
        to[x] = TB_RGBA (from[0], from[1], from[2], channels == 4 ? from[3] : 255);
    }
  decoding->orientation = orientation ? g_ascii_digit_value (*orientation) : 0;
  return TRUE;
}

gboolean
tb_decode_pixbuf (TbDecoding *decoding, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GError) failure = NULL;
  Loading loading = { .decoding = decoding };

  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), &loading);
  g_signal_connect (loader, "area-updated", G_CALLBACK (on_area_updated), &loading);
  gboolean is_fed = feed (loader, &loading, &failure);
  if (loading.refusal)
    {
      g_propagate_error (error, loading.refusal);
      return FALSE;
    }

  GdkPixbufFormat *format = gdk_pixbuf_loader_get_format (loader);
  g_autofree char *name = format ? gdk_pixbuf_format_get_name (format) : NULL;

  /* gdk-pixbuf takes for BMP or TGA some files whose headers make no sense as either. */
  if (!name || g_str_equal (name, "bmp") || g_str_equal (name, "tga"))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE,
                           _ ("It is not an image in a known format, such as PNG, JPEG, TGA, BMP, TIFF, "
                              "WebP, GIF, DDS or KTX"));
      return FALSE;
    }
  decoding->format = g_ascii_strup (name, -1);
  decoding->remarks |= TB_REMARK_SHALLOW;

  GdkPixbuf *pixbuf = is_fed ? gdk_pixbuf_loader_get_pixbuf (loader) : NULL;
  if (!pixbuf)
    return tb_decoding_fail_damaged (decoding, failure ? failure->message : NULL, error);

  /* Some loaders, such as ICO's, stop at the end of the file and say nothing. */
  if (loading.pixels_decoded < (gint64) gdk_pixbuf_get_width (pixbuf) * gdk_pixbuf_get_height (pixbuf))
    return tb_decoding_fail_truncated (decoding, error);
  return copy_texels (pixbuf, decoding, error);
}
