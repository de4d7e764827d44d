/* TIFF through libtiff's RGBA interface, kept from premultiplying, from turning and from cutting 16-bit grey
 * short. */
#include <glib/gi18n.h>
#include <tiffio.h>
#include <unistd.h>

#include "io/image/tb-image-file-private.h"

#define MESSAGE_SIZE 1024 /* what TIFFRGBAImageBegin() asks for */
#define MIN_BAND_HEIGHT 64

static int G_GNUC_PRINTF (4, 0)
    keep_first_error (TIFF *tiff, void *message, const char *module, const char *format, va_list arguments)
{
  if (!*(char *) message)
    g_vsnprintf (message, MESSAGE_SIZE, format, arguments);
  return 1;
}

/* A tag past the end of the file gets only a warning, though it may be the palette. */
static int
notice_lost_tag (TIFF *tiff, void *has_lost_tag, const char *module, const char *format, va_list arguments)
{
  if (g_str_has_prefix (format, "IO error"))
    *(gboolean *) has_lost_tag = TRUE;
  return 1;
}

static guint16
get_short (TIFF *tiff, guint32 tag)
{
  guint16 value = 0;

  TIFFGetFieldDefaulted (tiff, tag, &value);
  return value;
}

static const char *
find_unsupported_variant (TIFF *tiff)
{
  int format = get_short (tiff, TIFFTAG_SAMPLEFORMAT);
  int samples = get_short (tiff, TIFFTAG_SAMPLESPERPIXEL);

  if (format == SAMPLEFORMAT_IEEEFP)
    return _ ("floating-point samples");
  if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID)
    return _ ("signed samples");

  switch (get_short (tiff, TIFFTAG_PHOTOMETRIC))
    {
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_RGB:
      return NULL;
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_PALETTE:
      return samples > 1 ? _ ("alpha beside a palette or inverted gray") : NULL;
    case PHOTOMETRIC_YCBCR:
      return samples > 3 ? _ ("alpha beside YCbCr or CMYK") : NULL;
    case PHOTOMETRIC_SEPARATED:
      return samples > 4 ? _ ("alpha beside YCbCr or CMYK") : NULL;
    default:
      return _ ("Lab, logarithmic or raw color");
    }
}

static gboolean
is_truncated (TIFF *tiff, guint64 size)
{
  guint32 count = TIFFIsTiled (tiff) ? TIFFNumberOfTiles (tiff) : TIFFNumberOfStrips (tiff);

  for (guint32 n = 0; n < count; n++)
    if (TIFFGetStrileOffset (tiff, n) + TIFFGetStrileByteCount (tiff, n) > size)
      return TRUE;
  return FALSE;
}

/* libtiff passes through the alpha that it takes for premultiplied, so call straight alpha that. Returns
 * whether it really was. */
static gboolean
pass_alpha_through (TIFF *tiff)
{
  guint16 count = 0, *kinds = NULL;

  if (!TIFFGetField (tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0)
    return FALSE;
  if (kinds[0] != EXTRASAMPLE_UNASSALPHA)
    return kinds[0] == EXTRASAMPLE_ASSOCALPHA;

  g_autofree guint16 *claimed = g_memdup2 (kinds, count * sizeof *kinds);
  claimed[0] = EXTRASAMPLE_ASSOCALPHA;
  TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, count, claimed);
  return FALSE;
}

static int
get_code (const TIFFRGBAImage *rgba, const guint8 *samples, gsize n)
{
  return rgba->bitspersample == 16 ? (((const guint16 *) samples)[n] + 128) / 257 : samples[n];
}

/* Stands in for libtiff's routines for grey, which drop the low byte and, at 16 bits, alpha too. */
static void
put_gray (TIFFRGBAImage *rgba, guint32 *to, guint32 x, guint32 y, guint32 width, guint32 height,
          gint32 from_skew, gint32 to_skew, unsigned char *from)
{
  int inversion = rgba->photometric == PHOTOMETRIC_MINISWHITE ? 255 : 0;

  for (gssize row = 0; row < height; row++)
    for (gssize column = 0; column < width; column++)
      {
        gsize n = (row * ((gssize) width + from_skew) + column) * rgba->samplesperpixel;
        int gray = get_code (rgba, from, n) ^ inversion;

        to[row * ((gssize) width + to_skew) + column] =
            TB_RGBA (gray, gray, gray, rgba->alpha ? get_code (rgba, from, n + 1) : 255);
      }
}

/* Reads one byte of each 16-bit sample. */
typedef struct
{
  TIFFRGBAImage rgba;
  int shift;
} Half;

static void
put_half (const Half *half, guint32 *to, guint32 width, guint32 height, gint32 from_skew, gint32 to_skew,
          const guint16 *const planes[4], int step)
{
  int inversion = half->rgba.photometric == PHOTOMETRIC_MINISWHITE ? 0xffff : 0;

  for (gssize row = 0; row < height; row++)
    for (gssize column = 0; column < width; column++)
      {
        gsize n = (row * ((gssize) width + from_skew) + column) * step;
        guint8 *texel = (guint8 *) &to[row * ((gssize) width + to_skew) + column];

        for (int c = 0; c < 4; c++)
          texel[c] = c == 3 && !half->rgba.alpha ? 255 : (planes[c][n] ^ inversion) >> half->shift;
      }
}

static void
put_contiguous_half (TIFFRGBAImage *rgba, guint32 *to, guint32 x, guint32 y, guint32 width, guint32 height,
                     gint32 from_skew, gint32 to_skew, unsigned char *from)
{
  const guint16 *first = (const guint16 *) from;
  gsize next = rgba->photometric == PHOTOMETRIC_RGB;

  put_half ((Half *) rgba, to, width, height, from_skew, to_skew,
            (const guint16 *[]){ first, first + next, first + 2 * next, first + 2 * next + 1 },
            rgba->samplesperpixel);
}

static void
put_separate_half (TIFFRGBAImage *rgba, guint32 *to, guint32 x, guint32 y, guint32 width, guint32 height,
                   gint32 from_skew, gint32 to_skew, unsigned char *r, unsigned char *g, unsigned char *b,
                   unsigned char *a)
{
  put_half ((Half *) rgba, to, width, height, from_skew, to_skew,
            (const guint16 *[]){ (guint16 *) r, (guint16 *) g, (guint16 *) b, (guint16 *) a }, 1);
}

static void
unpremultiply (TbImage *image)
{
  for (int y = 0; y < image->height; y++)
    for (TbRgba *texel = tb_image_get_row (image, y), *end = texel + image->width; texel < end; texel++)
      {
        int alpha = tb_rgba_channel (*texel, 3), rgb[3];

        if (alpha == 0 || alpha == 255)
          continue;
        for (int c = 0; c < 3; c++)
          rgb[c] = MIN ((tb_rgba_channel (*texel, c) * 255 + alpha / 2) / alpha, 255);
        *texel = TB_RGBA (rgb[0], rgb[1], rgb[2], alpha);
      }
}

/* Whole strips or rows of tiles at a time, so that none is decompressed twice. */
static gboolean
read_bands (TIFFRGBAImage *rgba, TbImage *image, TbDecoding *decoding, const char *message, GError **error)
{
  guint32 unit = 0;

  TIFFGetFieldDefaulted (rgba->tif, TIFFIsTiled (rgba->tif) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                         &unit);
  unit = CLAMP (unit, 1, (guint32) image->height);
  int band_height = (int) ((MIN_BAND_HEIGHT + unit - 1) / unit * unit);

  /* Rows in the order stored, written bottom first. */
  rgba->orientation = ORIENTATION_TOPLEFT;
  rgba->req_orientation = ORIENTATION_BOTLEFT;

  for (int y = 0; y < image->height; y += band_height)
    {
      int rows = MIN (band_height, image->height - y);
      TbRgba *band = tb_image_get_row (image, y + rows - 1);

      if (!tb_decoding_advance (decoding, (double) y / image->height, error))
        return FALSE;
      rgba->row_offset = y;
      if (!TIFFRGBAImageGet (rgba, band, image->width, rows) || *message)
        return tb_decoding_fail_damaged (decoding, message, error);

      /* libtiff leaves no room between rows. */
      for (gsize j = rows - 1; j > 0 && image->stride != image->width; j--)
        memmove (band + j * image->stride, band + j * image->width, image->width * sizeof *band);
    }
  return TRUE;
}

static gboolean
read_halves (const TIFFRGBAImage *rgba, TbDecoding *decoding, const char *message, GError **error)
{
  Half half = { *rgba, 8 };

  if (rgba->bitspersample != 16 || rgba->photometric > PHOTOMETRIC_RGB
      || decoding->remarks & TB_REMARK_UNPREMULTIPLIED)
    return tb_decoding_fail_variant (decoding, _ ("16 bits of anything but straight gray or RGB"), error);

  if (rgba->isContig)
    half.rgba.put.contig = put_contiguous_half;
  else
    half.rgba.put.separate = put_separate_half;
  if (!read_bands (&half.rgba, decoding->image, decoding, message, error))
    return FALSE;
  half.shift = 0;
  return read_bands (&half.rgba, decoding->low, decoding, message, error);
}

static gboolean
read_tiff (TIFF *tiff, TbDecoding *decoding, char *message, GError **error)
{
  const char *variant = find_unsupported_variant (tiff);
  guint32 width = 0, height = 0, profile_size;
  void *profile;

  if (variant)
    return tb_decoding_fail_variant (decoding, variant, error);
  TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &height);
  if (!tb_decoding_allocate (decoding, width, height, error))
    return FALSE;
  if (is_truncated (tiff, decoding->size))
    return tb_decoding_fail_truncated (decoding, error);

  gboolean is_premultiplied = pass_alpha_through (tiff);
  TIFFRGBAImage rgba;
  if (!TIFFRGBAImageBegin (&rgba, tiff, TRUE, message))
    return tb_decoding_fail_damaged (decoding, message, error);
  if (rgba.photometric <= PHOTOMETRIC_MINISBLACK && rgba.isContig && rgba.bitspersample >= 8)
    rgba.put.contig = put_gray;

  decoding->orientation = rgba.orientation;
  decoding->remarks = (rgba.bitspersample > 8 ? TB_REMARK_ROUNDED : 0)
                      | (rgba.photometric == PHOTOMETRIC_SEPARATED ? TB_REMARK_FROM_CMYK : 0)
                      | (is_premultiplied ? TB_REMARK_UNPREMULTIPLIED : 0)
                      | (TIFFLastDirectory (tiff) ? 0 : TB_REMARK_FIRST_PICTURE);
  if (TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &profile_size, &profile))
    decoding->remarks |= TB_REMARK_PROFILE_IGNORED;

  /* Errors so far were about tags that libtiff could do without. */
  *message = '\0';
  gboolean is_read = decoding->low ? read_halves (&rgba, decoding, message, error)
                                   : read_bands (&rgba, decoding->image, decoding, message, error);
  TIFFRGBAImageEnd (&rgba);
  if (is_read && is_premultiplied)
    unpremultiply (decoding->image);
  return is_read;
}

gboolean
tb_decode_tiff (TbDecoding *decoding, GError **error)
{
  char message[MESSAGE_SIZE] = "";
  gboolean has_lost_tag = FALSE;
  int descriptor = fileno (decoding->file);
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();

  TIFFOpenOptionsSetErrorHandlerExtR (options, keep_first_error, message);
  TIFFOpenOptionsSetWarningHandlerExtR (options, notice_lost_tag, &has_lost_tag);
  lseek (descriptor, 0, SEEK_SET);
  TIFF *tiff = TIFFFdOpenExt (descriptor, "TIFF", "rm", options); /* “m” forbids mapping */
  TIFFOpenOptionsFree (options);

  if (!tiff)
    return lseek (descriptor, 0, SEEK_CUR) >= decoding->size
               ? tb_decoding_fail_truncated (decoding, error)
               : tb_decoding_fail_damaged (decoding, message, error);

  gboolean is_read = has_lost_tag ? tb_decoding_fail_truncated (decoding, error)
                                  : read_tiff (tiff, decoding, message, error);
  TIFFCleanup (tiff);
  return is_read;
}
