/* Every other format, through gdk-pixbuf. BMP and TGA have their headers checked first, for the variants that
 * it would turn into a wrong picture. */
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n.h>

#include "core/tb-error.h"
#include "io/tb-image-file-private.h"

#define BYTES_PER_STEP ((gsize) 64 << 10)

/* Offsets in the file. */
enum
{
  BMP_PIXELS_OFFSET = 10,
  BMP_HEADER_SIZE = 14,
  BMP_WIDTH = 18,
  BMP_OS2_HEIGHT = 20,
  BMP_HEIGHT = 22,
  BMP_OS2_DEPTH = 24,
  BMP_DEPTH = 28,
  BMP_COMPRESSION = 30,
  BMP_PIXELS_SIZE = 34,
  BMP_MASKS = 54,
  BMP_ALPHA_MASK = 66,

  TGA_HAS_PALETTE = 1,
  TGA_TYPE = 2,
  TGA_PALETTE_START = 3,
  TGA_PALETTE_DEPTH = 7,
  TGA_WIDTH = 12,
  TGA_HEIGHT = 14,
  TGA_DEPTH = 16,
};

enum
{
  BMP_PLAIN = 0,
  BMP_BIT_FIELDS = 3,
  BMP_OS2_HEADER = 12,
  BMP_LARGEST_HEADER = 124,

  TGA_INDEXED = 1,
  TGA_TRUE_COLOR = 2,
  TGA_GRAY = 3,
  TGA_RUN_LENGTH = 8,
};

typedef struct
{
  TbDecoding *decoding;
  GError *refusal;
  gint64 pixels_decoded;
} Loading;

static guint32
get_16 (const guint8 *head, int offset)
{
  return head[offset] | head[offset + 1] << 8;
}

static guint32
get_32 (const guint8 *head, int offset)
{
  return get_16 (head, offset) | get_16 (head, offset + 2) << 16;
}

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

/* Gives the loader the first `head_size` bytes of the head, and then the file from where it stands. */
static gboolean
feed (GdkPixbufLoader *loader, Loading *loading, gsize head_size, GError **error)
{
  TbDecoding *decoding = loading->decoding;
  g_autofree guint8 *bytes = g_malloc (BYTES_PER_STEP);
  gboolean is_fed = head_size == 0 || gdk_pixbuf_loader_write (loader, decoding->head, head_size, error);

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

/* With no `type`, gdk-pixbuf finds it from the content. */
static gboolean
load (TbDecoding *decoding, const char *type, gsize head_size, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader =
      type ? gdk_pixbuf_loader_new_with_type (type, error) : gdk_pixbuf_loader_new ();
  g_autoptr (GError) failure = NULL;
  Loading loading = { .decoding = decoding };

  if (!loader)
    return FALSE;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), &loading);
  g_signal_connect (loader, "area-updated", G_CALLBACK (on_area_updated), &loading);
  gboolean is_fed = feed (loader, &loading, head_size, &failure);
  if (loading.refusal)
    {
      g_propagate_error (error, loading.refusal);
      return FALSE;
    }

  GdkPixbufFormat *format = gdk_pixbuf_loader_get_format (loader);
  g_autofree char *name = format ? gdk_pixbuf_format_get_name (format) : NULL;

  /* gdk-pixbuf takes for BMP or TGA some files whose headers make no sense as either. */
  if (!name || (!type && (g_str_equal (name, "bmp") || g_str_equal (name, "tga"))))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE,
                           _ ("It is not an image in a known format, such as PNG, JPEG, TGA, BMP, TIFF, "
                              "WebP, GIF, DDS or KTX"));
      return FALSE;
    }
  if (!decoding->format)
    decoding->format = g_ascii_strup (name, -1);

  GdkPixbuf *pixbuf = is_fed ? gdk_pixbuf_loader_get_pixbuf (loader) : NULL;
  if (!pixbuf)
    return tb_decoding_fail_damaged (decoding, failure ? failure->message : NULL, error);

  /* Some loaders, such as PNM's and ICO's, stop at the end of the file and say nothing. */
  if (!type
      && loading.pixels_decoded < (gint64) gdk_pixbuf_get_width (pixbuf) * gdk_pixbuf_get_height (pixbuf))
    return tb_decoding_fail_truncated (decoding, error);
  return copy_texels (pixbuf, decoding, error);
}

gboolean
tb_decode_pixbuf (TbDecoding *decoding, GError **error)
{
  return load (decoding, NULL, 0, error);
}

static gboolean
decode_bmp_bit_fields (TbDecoding *decoding, GError **error)
{
  guint8 *head = decoding->head;
  guint32 headers_end = MAX (BMP_HEADER_SIZE + get_32 (head, BMP_HEADER_SIZE), BMP_ALPHA_MASK);
  gboolean has_alpha = headers_end > BMP_ALPHA_MASK && get_32 (head, BMP_ALPHA_MASK) != 0;
  gboolean is_16_bit = get_16 (head, BMP_DEPTH) == 16;

  if (is_16_bit && has_alpha)
    return tb_decoding_fail_variant (decoding, _ ("alpha in 16-bit pixels"), error);
  for (int c = 0; c < (has_alpha ? 4 : 3); c++)
    {
      int bits = __builtin_popcount (get_32 (head, BMP_MASKS + 4 * c));

      if (bits > 8 || bits < (is_16_bit ? 4 : 8))
        return tb_decoding_fail_variant (decoding, _ ("unusual channel sizes"), error);
    }

  /* The loader expects the pixels straight after the masks, so leave out whatever lies between. */
  guint32 offset = get_32 (head, BMP_PIXELS_OFFSET);
  if (offset < headers_end || fseek (decoding->file, offset, SEEK_SET) != 0)
    return tb_decoding_fail_damaged (decoding, NULL, error);
  memcpy (head + BMP_PIXELS_OFFSET, &headers_end, sizeof headers_end);
  return load (decoding, "bmp", headers_end, error);
}

gboolean
tb_decode_bmp (TbDecoding *decoding, GError **error)
{
  const guint8 *head = decoding->head;
  gboolean is_os2 = get_32 (head, BMP_HEADER_SIZE) == BMP_OS2_HEADER;
  gint64 width = is_os2 ? (gint32) get_16 (head, BMP_WIDTH) : (gint32) get_32 (head, BMP_WIDTH);
  gint64 height =
      llabs (is_os2 ? (gint32) get_16 (head, BMP_OS2_HEIGHT) : (gint32) get_32 (head, BMP_HEIGHT));
  guint32 depth = get_16 (head, is_os2 ? BMP_OS2_DEPTH : BMP_DEPTH);
  guint32 compression = is_os2 ? BMP_PLAIN : get_32 (head, BMP_COMPRESSION);

  if (decoding->size < BMP_HEADER_SIZE + BMP_OS2_HEADER)
    return tb_decoding_fail_truncated (decoding, error);
  if (get_32 (head, BMP_HEADER_SIZE) > BMP_LARGEST_HEADER)
    return tb_decoding_fail_damaged (decoding, NULL, error);
  if (!tb_image_check_size (width, height, error))
    return FALSE;
  if (compression > BMP_BIT_FIELDS)
    return tb_decoding_fail_variant (decoding, _ ("alpha bit fields or an embedded JPEG or PNG"), error);

  gboolean is_run_length = compression != BMP_PLAIN && compression != BMP_BIT_FIELDS;
  gint64 pixels_size =
      is_run_length ? get_32 (head, BMP_PIXELS_SIZE) : (width * depth + 31) / 32 * 4 * height;
  if (pixels_size == 0)
    return tb_decoding_fail_damaged (decoding, NULL, error);
  if (get_32 (head, BMP_PIXELS_OFFSET) + pixels_size > decoding->size)
    return tb_decoding_fail_truncated (decoding, error);

  return compression == BMP_BIT_FIELDS ? decode_bmp_bit_fields (decoding, error)
                                       : load (decoding, "bmp", 0, error);
}

static gboolean
is_tga_depth (int depth)
{
  return depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

gboolean
tb_decode_is_tga (const guint8 *head)
{
  int type = head[TGA_TYPE] & ~TGA_RUN_LENGTH;

  if (head[TGA_HAS_PALETTE] ? head[TGA_HAS_PALETTE] > 1 || !is_tga_depth (head[TGA_PALETTE_DEPTH])
                            : type == TGA_INDEXED)
    return FALSE;
  return type >= TGA_INDEXED && type <= TGA_GRAY && is_tga_depth (head[TGA_DEPTH])
         && get_16 (head, TGA_WIDTH) > 0 && get_16 (head, TGA_HEIGHT) > 0;
}

gboolean
tb_decode_tga (TbDecoding *decoding, GError **error)
{
  const guint8 *head = decoding->head;
  int type = head[TGA_TYPE] & ~TGA_RUN_LENGTH;

  /* This loader logs a warning when it is stopped at the size. */
  if (!tb_image_check_size (get_16 (head, TGA_WIDTH), get_16 (head, TGA_HEIGHT), error))
    return FALSE;
  if (type == TGA_INDEXED && head[TGA_PALETTE_DEPTH] < 24)
    return tb_decoding_fail_variant (decoding, _ ("a 16-bit palette"), error);
  if (type == TGA_INDEXED && get_16 (head, TGA_PALETTE_START) != 0)
    return tb_decoding_fail_variant (decoding, _ ("a palette offset"), error);
  if (type == TGA_TRUE_COLOR && head[TGA_DEPTH] < 24)
    return tb_decoding_fail_variant (decoding, _ ("16-bit color"), error);
  return load (decoding, "tga", 0, error);
}
