/* What tb-image-file.c and the adapters to each image library share. */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

#include "io/container/tb-texel-format.h"
#include "io/image/tb-image-file.h"

#define TB_KTX2_SIGNATURE "\xabKTX 20\xbb\r\n\x1a\n"

/* What was done to a file's picture, for its note. */
typedef enum
{
  TB_REMARK_ROUNDED = 1 << 0,
  TB_REMARK_FROM_CMYK = 1 << 1,
  TB_REMARK_UNPREMULTIPLIED = 1 << 2,
  TB_REMARK_FIRST_PICTURE = 1 << 3,
  TB_REMARK_PROFILE_IGNORED = 1 << 4,
  TB_REMARK_TURNED = 1 << 5,
  TB_REMARK_SHALLOW = 1 << 6, /* by a library that gives no more, and does not tell what the file has */
} TbRemarks;

/* One file being read. It is never mapped, because an editor may shorten it meanwhile. */
typedef struct
{
  /* Given to the adapter */
  const char *path;
  FILE *file; /* at its start */
  gint64 size;
  guint8 head[160];     /* the first bytes, with zeros past the end of the file */
  gboolean keeps_depth; /* only for a file whose samples would otherwise be rounded */
  const TbBlockDecoder *decoder;
  TbProgress *progress;
  GCancellable *cancellable;

  /* Filled in by the adapter. The caller frees these, whether or not it succeeds. */
  char *format; /* starts as the name in the table of formats */
  TbImage *image;
  TbImage *low; /* with keeps_depth, each channel's lower byte; `image` then has the upper */
  GPtrArray *levels;
  gpointer scratch;
  int orientation; /* as TIFF and Exif number them; anything but 2 to 8 is upright */
  TbRemarks remarks;
  TbImageTraits traits;

  /* Private to tb_decoding_allocate() */
  struct
  {
    GThread *thread;
    TbImage *image;
    int is_over; /* atomic */
  } fetching;
} TbDecoding;

gboolean tb_decode_png (TbDecoding *decoding, GError **error);
gboolean tb_decode_jpeg (TbDecoding *decoding, GError **error);
gboolean tb_decode_tiff (TbDecoding *decoding, GError **error);
gboolean tb_decode_webp (TbDecoding *decoding, GError **error);
gboolean tb_decode_gif (TbDecoding *decoding, GError **error);
gboolean tb_decode_bmp (TbDecoding *decoding, GError **error);
gboolean tb_decode_tga (TbDecoding *decoding, GError **error);
gboolean tb_decode_pnm (TbDecoding *decoding, GError **error);
gboolean tb_decode_aseprite (TbDecoding *decoding, GError **error);
gboolean tb_decode_dds (TbDecoding *decoding, GError **error);
gboolean tb_decode_ktx1 (TbDecoding *decoding, GError **error);
gboolean tb_decode_ktx2 (TbDecoding *decoding, GError **error);
gboolean tb_decode_pixbuf (TbDecoding *decoding, GError **error);

/* TGA has no signature, only a header that makes sense. */
gboolean tb_decode_is_tga (const guint8 *head);
gboolean tb_decode_is_pnm (const guint8 *head);
gboolean tb_decode_is_aseprite (const guint8 *head);

/* Each returns FALSE when it has set `error`. Messages leave out the file's name, which the caller adds.
 * `detail` is the library's own account, or NULL. */
gboolean tb_decoding_allocate (TbDecoding *decoding, gint64 width, gint64 height, GError **error);
gboolean tb_decoding_advance (TbDecoding *decoding, double fraction, GError **error);
gboolean tb_decoding_seek (const TbDecoding *decoding, gint64 offset, GError **error);
gboolean tb_decoding_read (const TbDecoding *decoding, gpointer bytes, gsize size, GError **error);
gboolean tb_decoding_read_palette (const TbDecoding *decoding, gint64 offset, const TbTexelFormat *format,
                                   TbRgba *colors, guint32 count, GError **error);
gboolean tb_decoding_fail_truncated (const TbDecoding *decoding, GError **error);
gboolean tb_decoding_fail_damaged (const TbDecoding *decoding, const char *detail, GError **error);
gboolean tb_decoding_fail_variant (const TbDecoding *decoding, const char *variant, GError **error);

/* A little-endian number of up to four bytes. */
guint32 tb_decoding_get_number (const guint8 *bytes, int size);

/* Stores a texel whose channels run from 0 to tb_decoding_get_top(), counted from the top left. */
void tb_decoding_set (const TbDecoding *decoding, int x, int y, const guint16 texel[4]);

static inline guint16
tb_decoding_get_top (const TbDecoding *decoding)
{
  return decoding->low ? G_MAXUINT16 : G_MAXUINT8;
}

/* Makes the image clear black, unless a frame of this size is about to cover it. */
void tb_decoding_clear_around (TbDecoding *decoding, int width, int height);

/* Takes the orientation from Exif data, with or without the signature that JPEG puts before it. */
void tb_decoding_read_exif (TbDecoding *decoding, const guint8 *data, gsize size);

void tb_decoding_clear (TbDecoding *decoding);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbDecoding, tb_decoding_clear)
