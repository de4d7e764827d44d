#include "io/container/tb-container-private.h"

#include <glib/gi18n.h>
#include <zstd.h>

#include "base/tb-error.h"
#include "base/tb-parallel.h"
#include "image/tb-cube.h"
#include "io/tb-inflate.h"

#define MAX_LAYERS 65536

gboolean
tb_container_refuse (const TbDecoding *decoding, const char *what, GError **error)
{
  /* Translators: a format, such as KTX2, and then a feature, such as “signed texels”. */
  g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("%s files with %s are not supported"), decoding->format,
               what);
  return FALSE;
}

gboolean
tb_container_fail_inconsistent (const TbDecoding *decoding, const char *what, GError **error)
{
  /* Translators: a format, such as KTX2, and then a fault, such as “a cube’s faces are not square”. */
  g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("The %s file is inconsistent: %s"), decoding->format, what);
  return FALSE;
}

gboolean
tb_container_check_range (const TbDecoding *decoding, guint64 offset, guint64 size, GError **error)
{
  return (offset <= (guint64) decoding->size && size <= decoding->size - offset)
         || tb_decoding_fail_truncated (decoding, error);
}

static guint8 *
allocate (guint64 size, GError **error)
{
  guint8 *bytes = g_try_malloc (MAX (size, 1));

  if (!bytes)
    g_set_error_literal (error, TB_ERROR, TB_ERROR_LIMIT, _ ("There is not enough memory for its texels"));
  return bytes;
}

guint8 *
tb_container_read (const TbDecoding *decoding, guint64 offset, guint64 size, GError **error)
{
  g_autofree guint8 *bytes =
      tb_container_check_range (decoding, offset, size, error) ? allocate (size, error) : NULL;

  if (bytes
      && (fseeko (decoding->file, (off_t) offset, SEEK_SET) != 0
          || fread (bytes, 1, size, decoding->file) != size))
    {
      tb_decoding_fail_truncated (decoding, error);
      return NULL;
    }
  return g_steal_pointer (&bytes);
}

gboolean
tb_container_set_format (TbContainer *container, const TbDecoding *decoding, TbNumbering numbering,
                         guint32 number, GError **error)
{
  const TbTexelFormat *format = tb_texel_format_find (numbering, number, &container->is_srgb);

  if (format)
    {
      container->format = *format;
      return TRUE;
    }

  g_autofree char *what = tb_texel_format_dup_refusal (numbering, number);
  return tb_container_refuse (decoding, what, error);
}

static int
get_side (int side, int level)
{
  return MAX (side >> level, 1);
}

gsize
tb_container_count_rows (const TbContainer *container, int level)
{
  return tb_texel_format_count_rows (&container->format, get_side (container->height, level));
}

gboolean
tb_container_set_shape (TbContainer *container, const TbDecoding *decoding, TbContainerShape shape,
                        GError **error)
{
  guint32 height = MAX (shape.height, 1);
  gboolean is_cube = shape.n_faces > 1;

  if (shape.depth > 1)
    return tb_container_refuse (decoding, _ ("volume (3D) textures"), error);
  if (!tb_image_check_size (shape.width, height, error))
    return FALSE;
  if (is_cube && (shape.n_faces != TB_CUBE_FACES || shape.width != height))
    return tb_container_fail_inconsistent (decoding, _ ("a cube needs six square faces"), error);
  if (is_cube && !tb_image_check_size ((gint64) shape.width * TB_CUBE_FACES, height, error))
    return FALSE;
  if (shape.n_levels > (guint32) tb_texture_count_levels ((int) shape.width, (int) height))
    return tb_container_fail_inconsistent (decoding, _ ("it has more mip levels than its size allows"),
                                           error);
  if (shape.n_layers > MAX_LAYERS)
    return tb_container_refuse (decoding, _ ("more than 65,536 layers"), error);

  container->width = (int) shape.width;
  container->height = (int) height;
  container->n_faces = is_cube ? TB_CUBE_FACES : 1;
  container->n_levels = (int) MAX (shape.n_levels, 1);
  container->n_layers = MAX (shape.n_layers, 1);
  for (int level = 0; level < container->n_levels; level++)
    {
      gsize row_size = tb_texel_format_get_row_size (&container->format, get_side (container->width, level));

      container->levels[level] =
          (TbContainerLevel){ .row_step = row_size,
                              .face_step = row_size * tb_container_count_rows (container, level) };
    }
  return TRUE;
}

static gboolean
inflate (TbSupercompression supercompression, const guint8 *packed, gsize packed_size, guint8 *bytes,
         gsize size)
{
  if (supercompression == TB_SUPERCOMPRESSION_ZSTD)
    return ZSTD_decompress (bytes, size, packed, packed_size) == size;
  return tb_inflate_exactly (packed, packed_size, FALSE, bytes, size);
}

/* Every layer and face of a level. */
static guint8 *
read_packed (const TbContainer *container, const TbContainerLevel *level, const TbDecoding *decoding,
             GError **error)
{
  gsize size = level->face_step * container->n_faces * container->n_layers;
  g_autofree guint8 *packed = tb_container_read (decoding, level->offset, level->packed_size, error);
  g_autofree guint8 *bytes = packed ? allocate (size, error) : NULL;

  if (bytes && !inflate (container->supercompression, packed, level->packed_size, bytes, size))
    {
      tb_decoding_fail_damaged (
          decoding, container->supercompression == TB_SUPERCOMPRESSION_ZSTD ? "Zstandard" : "zlib", error);
      return NULL;
    }
  return g_steal_pointer (&bytes);
}

/* One face of one level, on its way into the level's image. */
typedef struct
{
  const TbContainer *container;
  const TbTexelFormat *format;
  const guint8 *rows; /* in the file's order */
  gsize row_step;
  int width;
  int left;
  TbImage16 *to;
} Face;

static void
swizzle (const char *order, guint16 texel[4], int top)
{
  static const char names[] = "rgba01";
  const guint16 choices[] = { texel[0], texel[1], texel[2], texel[3], 0, top };

  for (int c = 0; c < 4; c++)
    texel[c] = choices[strchr (names, order[c]) - names];
}

static void
unpack_row (int row, gpointer data)
{
  const Face *face = data;
  const TbContainer *container = face->container;
  const guint8 *from = face->rows + row * face->row_step;
  int y = container->is_reversed[1] ? face->to->high->height - 1 - row : row;
  int top = face->to->low ? G_MAXUINT16 : G_MAXUINT8;

  for (int column = 0; column < face->width; column++, from += face->format->size)
    {
      int x = face->left + (container->is_reversed[0] ? face->width - 1 - column : column);
      guint16 texel[4];

      tb_texel_format_unpack (face->format, from, top, texel);
      if (container->swizzle[0])
        swizzle (container->swizzle, texel, top);
      if (face->to->low)
        tb_image16_set (face->to, x, y, texel);
      else
        tb_image_get_row (face->to->high, y)[x] = TB_RGBA (texel[0], texel[1], texel[2], texel[3]);
    }
}

static gboolean
unpack_face (Face face, const TbDecoding *decoding, GError **error)
{
  const TbTexelFormat *format = face.format;
  int height = face.to->high->height;
  g_autoptr (TbImage) decoded = NULL;

  if (format->block[0])
    {
      TbBlocks blocks = { format->name, format->numbers[TB_NUMBERING_OPENGL][face.container->is_srgb],
                          face.width,   height,
                          face.rows,    face.row_step * tb_texel_format_count_rows (format, height) };

      if (!decoding->decoder)
        {
          g_set_error (error, TB_ERROR, TB_ERROR_DRIVER, _ ("A compressed texture (%s) cannot be used here"),
                       format->name);
          return FALSE;
        }
      if (!(decoded = decoding->decoder->func (&blocks, decoding->decoder->data, error)))
        return FALSE;

      face.format = tb_texel_format_find_for_scene (TB_FORMAT_RGBA8, TB_NUMBERING_VULKAN);
      face.rows = (const guint8 *) decoded->texels;
      face.row_step = decoded->stride * sizeof (TbRgba);
    }
  tb_parallel_for (height, unpack_row, &face);
  return TRUE;
}

/* The faces of the first layer, side by side. */
static gboolean
decode_level (const TbContainer *container, int index, TbImage16 *image, TbDecoding *decoding, GError **error)
{
  const TbContainerLevel *level = &container->levels[index];
  int width = get_side (container->width, index);
  int height = get_side (container->height, index);
  gint64 strip_width = (gint64) width * container->n_faces;
  g_autofree guint8 *all = NULL;

  if ((container->supercompression != TB_SUPERCOMPRESSION_NONE
       && !(all = read_packed (container, level, decoding, error)))
      || !(image->high = tb_image_try_new (strip_width, height, error))
      || (decoding->keeps_depth && !(image->low = tb_image_try_new (strip_width, height, error))))
    return FALSE;

  for (int n = 0; n < container->n_faces; n++)
    {
      gsize start = n * level->face_step;
      gsize size = level->row_step * tb_container_count_rows (container, index);
      g_autofree guint8 *own = all ? NULL : tb_container_read (decoding, level->offset + start, size, error);
      Face face = { container, &container->format, all ? all + start : own, level->row_step, width, n * width,
                    image };

      /* Each level has a quarter of the texels of the one before. */
      if (!face.rows || !unpack_face (face, decoding, error)
          || !tb_decoding_advance (
              decoding, 1 - (1 - 0.75 * (n + 1) / container->n_faces) / (double) (1LL << 2 * index), error))
        return FALSE;
    }
  return TRUE;
}

static void
describe (const TbContainer *container, TbDecoding *decoding)
{
  const TbTexelFormat *format = &container->format;
  g_autofree char *kind = decoding->format;
  GString *note = g_string_new (NULL);

  g_string_printf (note, "%s, %s%s", kind, format->name, container->is_srgb ? " sRGB" : "");
  if (format->block[0])
    g_string_append_printf (note, " %s", _ ("decoded by the driver"));
  if (container->n_faces > 1)
    g_string_append_printf (note, ", %s", _ ("cube"));
  g_string_append (note, ", ");
  g_string_append_printf (note, ngettext ("%d level", "%d levels", container->n_levels), container->n_levels);
  if (container->is_premultiplied)
    g_string_append_printf (note, ", %s", _ ("premultiplied"));
  if (container->n_layers > 1)
    g_string_append_printf (note, _ (", first of %u layers"), container->n_layers);
  decoding->format = g_string_free (note, FALSE);

  for (int c = 0; c < 4; c++)
    if (tb_texel_format_get_bits (format, c) > 8)
      decoding->remarks |= TB_REMARK_ROUNDED;
  if (container->is_reversed[0] || container->is_reversed[1])
    decoding->remarks |= TB_REMARK_TURNED;
  decoding->traits = (TbImageTraits){
    .is_cube = container->n_faces > 1,
    .alpha = container->is_premultiplied ? TB_CLAIM_PREMULTIPLIED : TB_CLAIM_NONE,
    .format = tb_texel_format_get_scene_format (format, container->is_srgb),
    .grid = container->grid,
  };
}

gboolean
tb_container_decode (const TbContainer *container, TbDecoding *decoding, GError **error)
{
  double megapixels = 1e-6 * container->width * container->height * container->n_faces * container->n_layers;

  /* A packed level comes out whole, with the layers that are not wanted. */
  if (container->supercompression != TB_SUPERCOMPRESSION_NONE && megapixels > TB_IMAGE_MAX_MEGAPIXELS)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("Its layers hold %.0f megapixels and the limit is %d"),
                   megapixels, TB_IMAGE_MAX_MEGAPIXELS);
      return FALSE;
    }

  decoding->levels = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_image_unref);
  for (int level = 0; level < (decoding->keeps_depth ? 1 : container->n_levels); level++)
    {
      g_auto (TbImage16) image = { NULL };

      if (!decode_level (container, level, &image, decoding, error))
        return FALSE;
      decoding->low = g_steal_pointer (&image.low);
      if (level == 0)
        decoding->image = g_steal_pointer (&image.high);
      else
        g_ptr_array_add (decoding->levels, g_steal_pointer (&image.high));
    }
  describe (container, decoding);
  return TRUE;
}
