/* The first frame of a GIF, through giflib. */
#include <gif_lib.h>

#include "io/image/tb-image-file-private.h"

/* The rows of a frame in the order stored: GIF89a, appendix E. */
typedef struct
{
  int first;
  int step;
} Pass;

static const Pass plain_passes[] = { { 0, 1 }, { 0 } };
static const Pass interlaced_passes[] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 }, { 0 } };

static int
read_bytes (GifFileType *gif, GifByteType *bytes, int count)
{
  return (int) fread (bytes, 1, count, gif->UserData);
}

static gboolean
fail (const TbDecoding *decoding, int code, GError **error)
{
  if (feof (decoding->file))
    return tb_decoding_fail_truncated (decoding, error);
  return tb_decoding_fail_damaged (decoding, GifErrorString (code), error);
}

/* Reads up to the next frame or the end, whichever `record` then says. */
static gboolean
skip_extensions (GifFileType *gif, GifRecordType *record, GraphicsControlBlock *control)
{
  while (DGifGetRecordType (gif, record))
    {
      GifByteType *block;
      int code;

      if (*record != EXTENSION_RECORD_TYPE)
        return TRUE;
      if (!DGifGetExtension (gif, &code, &block))
        return FALSE;
      if (code == GRAPHICS_EXT_FUNC_CODE && block && !DGifExtensionToGCB (block[0], block + 1, control))
        return FALSE;
      while (block)
        if (!DGifGetExtensionNext (gif, &block))
          return FALSE;
    }
  return FALSE;
}

static gboolean
read_frame (GifFileType *gif, int clear_index, TbDecoding *decoding, GError **error)
{
  const GifImageDesc *frame = &gif->Image;
  const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
  TbRgba palette[256];

  if (!map)
    return fail (decoding, D_GIF_ERR_NO_COLOR_MAP, error);
  for (int n = 0; n < 256; n++)
    {
      GifColorType color = n < map->ColorCount ? map->Colors[n] : (GifColorType){ 0 };

      palette[n] = TB_RGBA (color.Red, color.Green, color.Blue, n == clear_index ? 0 : 255);
    }

  g_autofree GifPixelType *indices = g_malloc (frame->Width);
  int rows_done = 0;
  for (const Pass *pass = frame->Interlace ? interlaced_passes : plain_passes; pass->step; pass++)
    for (int y = pass->first; y < frame->Height; y += pass->step)
      {
        TbRgba *row = tb_image_get_row (decoding->image, frame->Top + y) + frame->Left;

        if (!tb_decoding_advance (decoding, (double) rows_done++ / frame->Height, error))
          return FALSE;
        if (!DGifGetLine (gif, indices, frame->Width))
          return fail (decoding, gif->Error, error);
        for (int x = 0; x < frame->Width; x++)
          row[x] = palette[indices[x]];
      }
  return TRUE;
}

static gboolean
read_gif (GifFileType *gif, TbDecoding *decoding, GError **error)
{
  GraphicsControlBlock control = { .TransparentColor = NO_TRANSPARENT_COLOR };
  const GifImageDesc *frame = &gif->Image;
  GifRecordType record;

  if (!skip_extensions (gif, &record, &control))
    return fail (decoding, gif->Error, error);
  if (record != IMAGE_DESC_RECORD_TYPE)
    return fail (decoding, D_GIF_ERR_NO_IMAG_DSCR, error);
  if (!DGifGetImageDesc (gif))
    return fail (decoding, gif->Error, error);

  /* A screen too small for its first frame grows, as it does in browsers. */
  if (!tb_image_check_size (frame->Width, frame->Height, error)
      || !tb_decoding_allocate (decoding, MAX (gif->SWidth, frame->Left + frame->Width),
                                MAX (gif->SHeight, frame->Top + frame->Height), error))
    return FALSE;
  tb_decoding_clear_around (decoding, frame->Width, frame->Height);
  if (!read_frame (gif, control.TransparentColor, decoding, error))
    return FALSE;

  if (!skip_extensions (gif, &record, &control))
    return fail (decoding, gif->Error, error);
  if (record == IMAGE_DESC_RECORD_TYPE)
    decoding->remarks |= TB_REMARK_FIRST_PICTURE;
  return TRUE;
}

gboolean
tb_decode_gif (TbDecoding *decoding, GError **error)
{
  int code = 0;
  GifFileType *gif = DGifOpen (decoding->file, read_bytes, &code);

  if (!gif)
    return fail (decoding, code, error);

  gboolean is_read = read_gif (gif, decoding, error);
  DGifCloseFile (gif, &code);
  return is_read;
}
