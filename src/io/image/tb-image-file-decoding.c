#include <glib/gi18n.h>
#include <libexif/exif-data.h>
#include <sys/mman.h>

#include "base/tb-error.h"
#include "io/image/tb-image-file-private.h"

/* Linux 5.14 has it, and an older one only refuses. */
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

/* A multiple of any page size. An image of two or more starts on a page. */
#define STRETCH ((gsize) 2 << 20)

/* Decoders use one processor, and would spend a fifth of their time waiting for fresh pages. This has the
 * system find them meanwhile, from the top row down, and changes no byte. */
static gpointer
fetch_pages (gpointer data)
{
  TbDecoding *decoding = data;
  const TbImage *image = decoding->fetching.image;

  for (gsize n = (gsize) image->stride * image->height * sizeof (TbRgba) / STRETCH;
       n > 0 && !g_atomic_int_get (&decoding->fetching.is_over); n--)
    madvise ((char *) image->texels + (n - 1) * STRETCH, STRETCH, MADV_POPULATE_WRITE);
  return NULL;
}

void
tb_decoding_clear (TbDecoding *decoding)
{
  g_atomic_int_set (&decoding->fetching.is_over, TRUE);
  g_clear_pointer (&decoding->fetching.thread, g_thread_join);
  g_clear_pointer (&decoding->fetching.image, tb_image_unref);
  g_clear_pointer (&decoding->file, fclose);
  g_clear_pointer (&decoding->format, g_free);
  g_clear_pointer (&decoding->image, tb_image_unref);
  g_clear_pointer (&decoding->levels, g_ptr_array_unref);
  g_clear_pointer (&decoding->low, tb_image_unref);
  g_clear_pointer (&decoding->scratch, g_free);
}

gboolean
tb_decoding_allocate (TbDecoding *decoding, gint64 width, gint64 height, GError **error)
{
  decoding->image = tb_image_try_new (width, height, error);
  if (decoding->image && !decoding->fetching.thread && width * height * sizeof (TbRgba) >= 4 * STRETCH)
    {
      decoding->fetching.image = tb_image_ref (decoding->image);
      decoding->fetching.thread = g_thread_try_new ("tb-pages", fetch_pages, decoding, NULL);
    }
  return decoding->image
         && (!decoding->keeps_depth || (decoding->low = tb_image_try_new (width, height, error)));
}

gboolean
tb_decoding_advance (TbDecoding *decoding, double fraction, GError **error)
{
  tb_progress_set (decoding->progress, fraction);
  return !g_cancellable_set_error_if_cancelled (decoding->cancellable, error);
}

gboolean
tb_decoding_seek (const TbDecoding *decoding, gint64 offset, GError **error)
{
  return fseeko (decoding->file, offset, SEEK_SET) == 0 || tb_decoding_fail_truncated (decoding, error);
}

gboolean
tb_decoding_read (const TbDecoding *decoding, gpointer bytes, gsize size, GError **error)
{
  return fread (bytes, 1, size, decoding->file) == size || tb_decoding_fail_truncated (decoding, error);
}

gboolean
tb_decoding_read_palette (const TbDecoding *decoding, gint64 offset, const TbTexelFormat *format,
                          TbRgba *colors, guint32 count, GError **error)
{
  guint8 entry[4];

  if (!tb_decoding_seek (decoding, offset, error))
    return FALSE;
  for (guint32 n = 0; n < count; n++)
    {
      if (!tb_decoding_read (decoding, entry, format->size, error))
        return FALSE;
      colors[n] = tb_texel_format_get_rgba (format, entry);
    }
  return TRUE;
}

guint32
tb_decoding_get_number (const guint8 *bytes, int size)
{
  guint32 number = 0;

  for (int n = 0; n < size; n++)
    number |= (guint32) bytes[n] << 8 * n;
  return number;
}

void
tb_decoding_set (const TbDecoding *decoding, int x, int y, const guint16 texel[4])
{
  if (decoding->low)
    tb_image16_set (&(TbImage16){ decoding->image, decoding->low }, x, y, texel);
  else
    tb_image_get_row (decoding->image, y)[x] = TB_RGBA (texel[0], texel[1], texel[2], texel[3]);
}

gboolean
tb_decoding_fail_truncated (const TbDecoding *decoding, GError **error)
{
  /* Translators: %s is a format, such as PNG. */
  g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("The %s file is cut short"), decoding->format);
  return FALSE;
}

gboolean
tb_decoding_fail_damaged (const TbDecoding *decoding, const char *detail, GError **error)
{
  if (!detail || !*detail)
    {
      /* Translators: %s is a format, such as PNG. */
      g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("The %s file is damaged"), decoding->format);
      return FALSE;
    }

  g_autofree char *line = g_strstrip (g_strdelimit (g_utf8_make_valid (detail, -1), "\r\n", ' '));

  /* Translators: a format, such as PNG, and then an image library's own words. */
  g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("The %s file cannot be decoded (%s)"), decoding->format,
               line);
  return FALSE;
}

gboolean
tb_decoding_fail_variant (const TbDecoding *decoding, const char *variant, GError **error)
{
  /* Translators: a format, such as TIFF, and then a feature, such as “floating-point samples”. */
  g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("%s with %s is not supported; save the image as PNG"),
               decoding->format, variant);
  return FALSE;
}

void
tb_decoding_clear_around (TbDecoding *decoding, int width, int height)
{
  const TbImage *image = decoding->image;

  if (width < image->width || height < image->height)
    memset (image->texels, 0, (gsize) image->stride * image->height * sizeof (TbRgba));
}

void
tb_decoding_read_exif (TbDecoding *decoding, const guint8 *data, gsize size)
{
  static const guint8 signature[] = { 'E', 'x', 'i', 'f', 0, 0 };
  g_autoptr (GByteArray) block = g_byte_array_new ();

  if (size < sizeof signature || memcmp (data, signature, sizeof signature) != 0)
    g_byte_array_append (block, signature, sizeof signature);
  g_byte_array_append (block, data, size);

  ExifData *exif = exif_data_new_from_data (block->data, block->len);
  if (!exif)
    return;

  const ExifEntry *entry = exif_content_get_entry (exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
    decoding->orientation = exif_get_short (entry->data, exif_data_get_byte_order (exif));
  exif_data_unref (exif);
}
