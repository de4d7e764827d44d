/* Feeds libFuzzer's bytes to the parser that TB_FUZZ_DECODE names. */
#include "io/image/tb-image-file-private.h"

#define KTX_VERSION_OFFSET 5

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* Stands in for the driver, and reads every byte that it is promised. */
static TbImage *
decode_blocks (const TbBlocks *blocks, gpointer data, GError **error)
{
  TbImage *image = tb_image_try_new (blocks->width, blocks->height, error);
  int sum = 0;

  for (gsize n = 0; n < blocks->size; n++)
    sum ^= blocks->data[n];
  if (image)
    memset (image->texels, sum, (gsize) image->stride * image->height * sizeof (TbRgba));
  return image;
}

G_GNUC_UNUSED static gboolean
decode_ktx (TbDecoding *decoding, GError **error)
{
  return (decoding->head[KTX_VERSION_OFFSET] == '2' ? tb_decode_ktx2 : tb_decode_ktx1) (decoding, error);
}

G_GNUC_UNUSED static gboolean
decode_raster (TbDecoding *decoding, GError **error)
{
  if (tb_decode_is_aseprite (decoding->head))
    return tb_decode_aseprite (decoding, error);
  if (tb_decode_is_pnm (decoding->head))
    return tb_decode_pnm (decoding, error);
  return (tb_decode_is_tga (decoding->head) ? tb_decode_tga : tb_decode_bmp) (decoding, error);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  if (size == 0)
    return 0;

  g_autoptr (GError) error = NULL;
  TbDecoding decoding = {
    .file = fmemopen ((gpointer) data, size, "rb"),
    .size = (gint64) size,
    .keeps_depth = (data[0] & 0x10) != 0,
    .decoder = &(TbBlockDecoder){ decode_blocks },
    .format = g_strdup ("fuzzed"),
  };

  memcpy (decoding.head, data, MIN (size, sizeof decoding.head));
  gboolean is_read = TB_FUZZ_DECODE (&decoding, &error);

  if (is_read)
    g_assert_true (decoding.image && !error);
  else
    g_assert_true (error && g_utf8_validate (error->message, -1, NULL) && !strchr (error->message, '\n'));
  tb_decoding_clear (&decoding);
  return 0;
}
