/* The first frame of an Aseprite sprite, with its visible layers flattened. LDtk takes these as tile sets.
 * Offsets are those of Aseprite's docs/ase-file-specs.md. */
#include <glib/gi18n.h>

#include "io/image/tb-image-file-private.h"
#include "io/tb-inflate.h"

#define HEADER_SIZE 128
#define FRAME_HEADER_SIZE 16
#define FRAME_MAGIC 0xf1fa
#define CHUNK_HEADER_SIZE 6
#define LAYER_SIZE 16
#define CEL_SIZE 20
#define PALETTE_SIZE 20

/* Deflate packs no tighter, so a cel that claims more is refused before its memory is taken. */
#define MAX_DEFLATE_RATIO 1032

enum
{
  HAS_LAYER_OPACITY = 1 << 0,
  HAS_GROUP_OPACITY = 1 << 1,
};

enum
{
  LAYER_VISIBLE = 1 << 0,
  LAYER_BACKGROUND = 1 << 3,
  LAYER_REFERENCE = 1 << 6,
};

enum
{
  CHUNK_OLD_PALETTE = 0x0004,
  CHUNK_LAYER = 0x2004,
  CHUNK_CEL = 0x2005,
  CHUNK_PALETTE = 0x2019,
};

enum
{
  CEL_RAW = 0,
  CEL_COMPRESSED = 2,
};

#define GROUP_LAYER 1

typedef struct
{
  gboolean is_shown;
  gboolean is_background;
  gboolean blends_oddly; /* it, or a group that it is in */
  int opacity;
} Layer;

typedef struct
{
  const guint8 *bytes;
  gsize size;
} Chunk;

typedef struct
{
  TbDecoding *decoding;
  int pixel_size;
  guint32 flags;
  int clear_index;
  TbRgba palette[256];
  gboolean has_new_palette;
  GArray *layers;
  GArray *parents; /* the last layer at each depth */
} Sprite;

/* Zero past the chunk's end. */
static guint32
get (Chunk chunk, gsize offset, int size)
{
  return offset + size <= chunk.size ? tb_decoding_get_number (chunk.bytes + offset, size) : 0;
}

static gboolean
read_layer (Sprite *sprite, Chunk chunk, GError **error)
{
  guint32 flags = get (chunk, 0, 2);
  guint32 depth = get (chunk, 4, 2);

  if (chunk.size < LAYER_SIZE || depth > sprite->parents->len)
    return tb_decoding_fail_damaged (sprite->decoding, NULL, error);

  gboolean is_group = get (chunk, 2, 2) == GROUP_LAYER;
  gboolean has_opacity = (sprite->flags & (is_group ? HAS_GROUP_OPACITY : HAS_LAYER_OPACITY)) != 0;
  Layer parent = depth > 0 ? g_array_index (sprite->parents, Layer, depth - 1) : (Layer){ TRUE };
  Layer layer = { parent.is_shown && (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE,
                  (flags & LAYER_BACKGROUND) != 0, get (chunk, 10, 2) != 0,
                  has_opacity ? (int) get (chunk, 12, 1) : 255 };

  if (is_group)
    layer.blends_oddly = has_opacity && (layer.blends_oddly || layer.opacity < 255);
  layer.blends_oddly |= parent.blends_oddly;
  g_array_append_val (sprite->layers, layer);
  g_array_append_val (g_array_set_size (sprite->parents, depth), layer);
  return TRUE;
}

static void
read_palette (Sprite *sprite, Chunk chunk)
{
  gsize at = PALETTE_SIZE;

  sprite->has_new_palette = TRUE;
  for (guint32 i = get (chunk, 4, 4); i <= MIN (get (chunk, 8, 4), 255); i++)
    {
      sprite->palette[i] = TB_RGBA (get (chunk, at + 2, 1), get (chunk, at + 3, 1), get (chunk, at + 4, 1),
                                    get (chunk, at + 5, 1));
      at += get (chunk, at, 2) & 1 ? 8 + get (chunk, at + 6, 2) : 6;
    }
}

static void
read_old_palette (Sprite *sprite, Chunk chunk)
{
  gsize at = 2;
  guint32 index = 0;

  for (guint32 packet = 0; packet < get (chunk, 0, 2) && index < 256; packet++)
    {
      guint32 count = get (chunk, at + 1, 1) ? get (chunk, at + 1, 1) : 256;

      index += get (chunk, at, 1);
      for (at += 2; count > 0 && index < 256; count--, at += 3)
        sprite->palette[index++] =
            TB_RGBA (get (chunk, at, 1), get (chunk, at + 1, 1), get (chunk, at + 2, 1), 255);
    }
}

static TbRgba
get_color (const Sprite *sprite, const Layer *layer, const guint8 *pixel)
{
  if (sprite->pixel_size == 4)
    return TB_RGBA (pixel[0], pixel[1], pixel[2], pixel[3]);
  if (sprite->pixel_size == 2)
    return TB_RGBA (pixel[0], pixel[0], pixel[0], pixel[1]);
  return pixel[0] == sprite->clear_index && !layer->is_background ? 0 : sprite->palette[pixel[0]];
}

static int
multiply (int a, int b)
{
  return (a * b + 127) / 255;
}

static TbRgba
blend (TbRgba under, TbRgba over, int opacity)
{
  int share = multiply (tb_rgba_channel (over, 3), opacity);
  int alpha = share + tb_rgba_channel (under, 3) - multiply (share, tb_rgba_channel (under, 3));
  int color[3];

  if (share == 0)
    return under;

  for (int c = 0; c < 3; c++)
    color[c] =
        tb_rgba_channel (under, c) + (tb_rgba_channel (over, c) - tb_rgba_channel (under, c)) * share / alpha;
  return TB_RGBA (color[0], color[1], color[2], alpha);
}

static void
draw_cel (const Sprite *sprite, const Layer *layer, Chunk cel, const guint8 *pixels)
{
  const TbImage *image = sprite->decoding->image;
  TbRectangle at = { (gint16) get (cel, 2, 2), (gint16) get (cel, 4, 2), (int) get (cel, 16, 2),
                     (int) get (cel, 18, 2) };
  int opacity = multiply ((int) get (cel, 6, 1), layer->opacity);

  for (int y = MAX (at.y, 0); y < MIN (at.y + at.height, image->height); y++)
    for (int x = MAX (at.x, 0); x < MIN (at.x + at.width, image->width); x++)
      {
        const guint8 *pixel = pixels + ((gsize) (y - at.y) * at.width + x - at.x) * sprite->pixel_size;
        TbRgba *texel = tb_image_get_row (image, y) + x;

        *texel = blend (*texel, get_color (sprite, layer, pixel), opacity);
      }
}

static gboolean
draw_compressed_cel (const Sprite *sprite, const Layer *layer, Chunk cel, gsize size)
{
  g_autofree guint8 *pixels = size / MAX_DEFLATE_RATIO < cel.size ? g_try_malloc (size) : NULL;
  gboolean is_whole =
      pixels && tb_inflate_exactly (cel.bytes + CEL_SIZE, cel.size - CEL_SIZE, FALSE, pixels, size);

  if (is_whole)
    draw_cel (sprite, layer, cel, pixels);
  return is_whole;
}

/* Cels come in the order of their layers. */
static gboolean
read_cel (const Sprite *sprite, Chunk cel, GError **error)
{
  guint32 type = get (cel, 7, 2);
  gsize size = (gsize) get (cel, 16, 2) * get (cel, 18, 2) * sprite->pixel_size;

  if (cel.size < CEL_SIZE || get (cel, 0, 2) >= sprite->layers->len)
    return tb_decoding_fail_damaged (sprite->decoding, NULL, error);

  const Layer *layer = &g_array_index (sprite->layers, Layer, get (cel, 0, 2));
  if (!layer->is_shown || size == 0)
    return TRUE;
  if (layer->blends_oddly || get (cel, 9, 2) != 0 || (type != CEL_RAW && type != CEL_COMPRESSED))
    return tb_decoding_fail_variant (sprite->decoding,
                                     _ ("a tilemap, a blend mode, a z-index or a translucent group"), error);

  if (type == CEL_RAW && size <= cel.size - CEL_SIZE)
    draw_cel (sprite, layer, cel, cel.bytes + CEL_SIZE);
  else if (type == CEL_RAW || !draw_compressed_cel (sprite, layer, cel, size))
    return tb_decoding_fail_damaged (sprite->decoding, NULL, error);
  return TRUE;
}

static gboolean
read_chunks (Sprite *sprite, Chunk frame, GError **error)
{
  for (gsize at = 0; at < frame.size; at += get (frame, at, 4))
    {
      gsize size = get (frame, at, 4);
      guint32 type = get (frame, at + 4, 2);

      if (size < CHUNK_HEADER_SIZE || size > frame.size - at)
        return tb_decoding_fail_damaged (sprite->decoding, NULL, error);

      Chunk chunk = { frame.bytes + at + CHUNK_HEADER_SIZE, size - CHUNK_HEADER_SIZE };
      if (type == CHUNK_PALETTE)
        read_palette (sprite, chunk);
      if (type == CHUNK_OLD_PALETTE && !sprite->has_new_palette)
        read_old_palette (sprite, chunk);
      if ((type == CHUNK_LAYER && !read_layer (sprite, chunk, error))
          || (type == CHUNK_CEL && !read_cel (sprite, chunk, error))
          || !tb_decoding_advance (sprite->decoding, (double) at / (double) frame.size, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tb_decode_is_aseprite (const guint8 *head)
{
  return tb_decoding_get_number (head + HEADER_SIZE + 4, 2) == FRAME_MAGIC;
}

gboolean
tb_decode_aseprite (TbDecoding *decoding, GError **error)
{
  Chunk head = { decoding->head, sizeof decoding->head };
  guint32 depth = get (head, 12, 2);
  gint64 size = (gint64) get (head, HEADER_SIZE, 4) - FRAME_HEADER_SIZE;
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (Layer));
  g_autoptr (GArray) parents = g_array_new (FALSE, FALSE, sizeof (Layer));
  Sprite sprite = { decoding,         (int) depth / 8, get (head, 14, 4), (int) get (head, 28, 1),
                    .layers = layers, parents };

  if ((depth != 8 && depth != 16 && depth != 32) || size <= 0)
    return tb_decoding_fail_damaged (decoding, NULL, error);
  if (MAX (HEADER_SIZE + FRAME_HEADER_SIZE + size, get (head, 0, 4)) > decoding->size)
    return tb_decoding_fail_truncated (decoding, error);
  if (!tb_decoding_allocate (decoding, get (head, 8, 2), get (head, 10, 2), error))
    return FALSE;

  if (get (head, 6, 2) > 1)
    decoding->remarks |= TB_REMARK_FIRST_PICTURE;
  tb_decoding_clear_around (decoding, 0, 0);
  decoding->scratch = g_malloc (size);
  return tb_decoding_seek (decoding, HEADER_SIZE + FRAME_HEADER_SIZE, error)
         && tb_decoding_read (decoding, decoding->scratch, size, error)
         && read_chunks (&sprite, (Chunk){ decoding->scratch, size }, error);
}
