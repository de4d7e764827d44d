#include "io/image/tb-image-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/tb-error.h"
#include "base/tb-parallel.h"
#include "io/image/tb-image-file-private.h"
#include "io/tb-foreign-file.h"

typedef struct
{
  const char *name;
  const char *signature; /* “?” stands for any byte */
  gsize signature_size;
  gboolean (*decode) (TbDecoding *decoding, GError **error);
  gboolean (*recognize) (const guint8 *head); /* a further test, or NULL */
} Format;

static gboolean
refuse_basis (TbDecoding *decoding, GError **error)
{
  g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("Basis Universal files are not supported"));
  return FALSE;
}

#define SIGNATURE(bytes) bytes, sizeof (bytes) - 1

/* The formats that gdk-pixbuf alone gets wrong without an error: it cuts 16-bit samples short, premultiplies
 * TIFF, and takes part of a file for the whole. From 2.42.11 it is also built without BMP, TGA and PNM by
 * default. The last row sends it everything else. */
static const Format formats[] = {
  { "PNG", SIGNATURE ("\x89PNG"), tb_decode_png },
  { "JPEG", SIGNATURE ("\xff\xd8\xff"), tb_decode_jpeg },
  { "TIFF", SIGNATURE ("II*\0"), tb_decode_tiff },
  { "TIFF", SIGNATURE ("MM\0*"), tb_decode_tiff },
  { "BigTIFF", SIGNATURE ("II+\0"), tb_decode_tiff },
  { "BigTIFF", SIGNATURE ("MM\0+"), tb_decode_tiff },
  { "WebP", SIGNATURE ("RIFF????WEBP"), tb_decode_webp },
  { "GIF", SIGNATURE ("GIF8?a"), tb_decode_gif },
  { "BMP", SIGNATURE ("BM?????????????\0\0\0"), tb_decode_bmp },
  { "DDS", SIGNATURE ("DDS "), tb_decode_dds },
  { "KTX", SIGNATURE ("\xabKTX 11\xbb\r\n\x1a\n"), tb_decode_ktx1 },
  { "KTX2", SIGNATURE (TB_KTX2_SIGNATURE), tb_decode_ktx2 },
  { "Basis Universal", SIGNATURE ("sB\x13\0"), refuse_basis },
  { "Aseprite", SIGNATURE ("????\xe0\xa5"), tb_decode_aseprite, tb_decode_is_aseprite },
  { "PNM", SIGNATURE (""), tb_decode_pnm, tb_decode_is_pnm },
  { "TGA", SIGNATURE (""), tb_decode_tga, tb_decode_is_tga },
  { NULL, SIGNATURE (""), tb_decode_pixbuf },
};

static const struct
{
  TbRemarks remark;
  const char *text;
} remark_texts[] = {
  /* Translators: this and the next six follow a format's name in a list, as in “JPEG, turned upright”. */
  { TB_REMARK_ROUNDED, N_ ("rounded to 8 bits a channel") },
  { TB_REMARK_SHALLOW, N_ ("read at 8 bits a channel") },
  { TB_REMARK_FROM_CMYK, N_ ("converted from CMYK") },
  { TB_REMARK_UNPREMULTIPLIED, N_ ("premultiplied alpha made straight") },
  { TB_REMARK_FIRST_PICTURE, N_ ("first picture only") },
  { TB_REMARK_PROFILE_IGNORED, N_ ("color profile ignored") },
  { TB_REMARK_TURNED, N_ ("turned upright") },
};

static const Format *
find_format (const guint8 *head)
{
  for (const Format *format = formats;; format++)
    {
      gsize n = 0;

      while (n < format->signature_size
             && (format->signature[n] == '?' || (guint8) format->signature[n] == head[n]))
        n++;
      if (n == format->signature_size && (!format->recognize || format->recognize (head)))
        return format;
    }
}

static gboolean
fail_with_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

static gboolean
open_file (TbDecoding *decoding, GError **error)
{
  GStatBuf status;

  if (g_stat (decoding->path, &status) != 0)
    return fail_with_errno (error);
  if (!S_ISREG (status.st_mode) || status.st_size == 0)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE,
                           S_ISDIR (status.st_mode)   ? _ ("It is a folder, not an image")
                           : S_ISREG (status.st_mode) ? _ ("The file is empty")
                                                      : _ ("It is not a regular file"));
      return FALSE;
    }

  decoding->size = status.st_size;
  decoding->file = g_fopen (decoding->path, "rbe");
  if (!decoding->file
      || (fread (decoding->head, sizeof decoding->head, 1, decoding->file) == 0 && ferror (decoding->file))
      || fseek (decoding->file, 0, SEEK_SET) != 0)
    return fail_with_errno (error);
  return TRUE;
}

typedef struct
{
  const TbImage *stored;
  TbImage *upright;
  int orientation;
} Turn;

/* TIFF 6.0, Orientation: 5 to 8 store columns as rows, and each four differ in where they start. */
static void
turn_row (int y, gpointer data)
{
  const Turn *turn = data;
  const TbImage *stored = turn->stored;
  int n = turn->orientation;
  gboolean is_transposed = n >= 5;
  gboolean reverses_columns = n == 2 || n == 3 || n == 7 || n == 8;
  gboolean reverses_rows = n == 3 || n == 4 || n == 6 || n == 7;
  TbRgba *to = tb_image_get_row (turn->upright, y);

  for (int x = 0; x < turn->upright->width; x++)
    {
      int column = is_transposed ? y : x, row = is_transposed ? x : y;
      const TbRgba *from = tb_image_get_row (stored, reverses_rows ? stored->height - 1 - row : row);

      to[x] = from[reverses_columns ? stored->width - 1 - column : column];
    }
}

static gboolean
turn_image (TbImage **image, int orientation, GError **error)
{
  g_autoptr (TbImage) stored = *image;
  gboolean is_transposed = orientation >= 5;

  *image = tb_image_try_new (is_transposed ? stored->height : stored->width,
                             is_transposed ? stored->width : stored->height, error);
  if (*image)
    tb_parallel_for ((*image)->height, turn_row, &(Turn){ stored, *image, orientation });
  return *image != NULL;
}

static gboolean
turn_upright (TbDecoding *decoding, GError **error)
{
  if (decoding->orientation < 2 || decoding->orientation > 8)
    return TRUE;

  decoding->remarks |= TB_REMARK_TURNED;
  return turn_image (&decoding->image, decoding->orientation, error)
         && (!decoding->low || turn_image (&decoding->low, decoding->orientation, error));
}

static gboolean
decode (TbDecoding *decoding, GError **error)
{
  if (!tb_decoding_advance (decoding, 0, error) || !open_file (decoding, error))
    return FALSE;

  const Format *format = find_format (decoding->head);
  decoding->format = g_strdup (format->name);
  if (format->decode (decoding, error))
    return turn_upright (decoding, error) && tb_decoding_advance (decoding, 1, error);
  if (format->signature_size == 0 && error && g_error_matches (*error, TB_ERROR, TB_ERROR_FILE))
    tb_foreign_file_identify (decoding->path, error);
  return FALSE;
}

static char *
describe (const TbDecoding *decoding)
{
  GString *note = g_string_new (decoding->format);

  for (gsize n = 0; n < G_N_ELEMENTS (remark_texts); n++)
    if (decoding->remarks & remark_texts[n].remark)
      g_string_append_printf (note, ", %s", _ (remark_texts[n].text));
  return g_string_free (note, FALSE);
}

static char *
dup_display_name (const char *path)
{
  return g_strdelimit (g_filename_display_name (path), "\r\n", ' ');
}

static gboolean
load (TbDecoding *decoding, GError **error)
{
  if (decode (decoding, error))
    return TRUE;

  g_autofree char *name = dup_display_name (decoding->path);
  g_prefix_error (error, _ ("Cannot open “%s”: "), name);
  return FALSE;
}

TbImage *
tb_image_file_load (const char *path, const TbBlockDecoder *decoder, TbImageFileInfo *info,
                    TbProgress *progress, GCancellable *cancellable, GError **error)
{
  g_auto (TbDecoding) decoding = {
    .path = path, .decoder = decoder, .progress = progress, .cancellable = cancellable
  };

  if (!load (&decoding, error))
    return NULL;

  decoding.traits.has_16_bits = (decoding.remarks & TB_REMARK_ROUNDED) != 0;
  if (info)
    *info = (TbImageFileInfo){ describe (&decoding), decoding.traits, g_steal_pointer (&decoding.levels) };
  return g_steal_pointer (&decoding.image);
}

gboolean
tb_image_file_load_16_bits (const char *path, TbImage16 *image, GCancellable *cancellable, GError **error)
{
  g_auto (TbDecoding) decoding = { .path = path, .keeps_depth = TRUE, .cancellable = cancellable };

  if (!load (&decoding, error))
    return FALSE;

  *image = (TbImage16){ g_steal_pointer (&decoding.image), g_steal_pointer (&decoding.low) };
  return TRUE;
}
