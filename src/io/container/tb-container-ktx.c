/* Reads the two versions of Khronos' texture file. */
#include <glib/gi18n.h>

#include "io/container/tb-container-ktx-private.h"
#include "io/container/tb-container-private.h"
#include "io/image/tb-file-note.h"

#define LITTLE_ENDIAN_MARK 0x04030201
#define GL_ETC1_RGB8 0x8d64
#define GL_COMPRESSED_RGB8_ETC2 0x9274

typedef struct
{
  guint8 identifier[12];
  guint32 endianness, type, type_size, format, internal_format, base_internal_format;
  TbContainerShape shape;
  guint32 metadata_size;
} Ktx1Header;

static guint32
get_number (const guint8 *bytes, gboolean is_swapped)
{
  guint32 number;

  memcpy (&number, bytes, sizeof number);
  return is_swapped ? GUINT32_SWAP_LE_BE (number) : number;
}

static gboolean
read_pair (TbContainer *container, const char *key, const char *value)
{
  /* Version 1 writes “S=r,T=d” and version 2 “rd”. Some writers capitalise the key. */
  if (g_ascii_strcasecmp (key, "KTXorientation") == 0)
    {
      container->is_reversed[0] = strchr (value, 'l') != NULL;
      container->is_reversed[1] = strchr (value, 'u') != NULL;
    }
  else if (g_str_equal (key, TB_KTX2_GRID_KEY))
    container->grid = tb_file_note_parse (value, strlen (value)).grid;
  else if (g_str_equal (key, "KTXswizzle"))
    {
      if (strlen (value) != 4 || strspn (value, "rgba01") != 4)
        return FALSE;
      g_strlcpy (container->swizzle, value, sizeof container->swizzle);
    }
  return TRUE;
}

static gboolean
read_metadata (TbContainer *container, const TbDecoding *decoding, gsize offset, gsize size,
               gboolean is_swapped, GError **error)
{
  g_autofree guint8 *bytes = tb_container_read (decoding, offset, size, error);

  for (gsize at = 0; bytes && at + 4 <= size;)
    {
      gsize length = get_number (bytes + at, is_swapped);
      const char *pair = (const char *) bytes + at + 4;
      gboolean fits = length <= size - at - 4;
      gsize key_length = fits ? strnlen (pair, length) : length;
      g_autofree char *value =
          key_length < length ? g_strndup (pair + key_length + 1, length - key_length - 1) : NULL;

      if (!fits || (value && !read_pair (container, pair, value)))
        return tb_container_fail_inconsistent (decoding, _ ("its key and value data is malformed"), error);
      at += 4 + tb_container_align (length);
    }
  return bytes != NULL;
}

static gboolean
fail_level_size (const TbDecoding *decoding, int level, GError **error)
{
  g_autofree char *what = g_strdup_printf (_ ("level %d has the wrong size for its format"), level);

  return tb_container_fail_inconsistent (decoding, what, error);
}

/* Returns where the last level ends. Each starts with a field for its size. */
static guint64
place_ktx1_levels (TbContainer *container, const Ktx1Header *header, gboolean pads_rows)
{
  gsize n_images = (gsize) container->n_faces * container->n_layers;
  guint64 end = sizeof *header + (guint64) header->metadata_size;

  for (int n = 0; n < container->n_levels; n++)
    {
      TbContainerLevel *level = &container->levels[n];

      if (pads_rows)
        level->row_step = tb_container_align (level->row_step);
      level->face_step = level->row_step * tb_container_count_rows (container, n);
      if (!header->shape.n_layers)
        level->face_step = tb_container_align (level->face_step);
      level->offset = end + 4;
      end = level->offset + tb_container_align (level->face_step * n_images);
    }
  return end;
}

/* Rows are padded to four bytes. Some writers leave that out of the sizes, and others out of the file too. */
static gboolean
find_ktx1_levels (TbContainer *container, const TbDecoding *decoding, const Ktx1Header *header,
                  gboolean is_swapped, GError **error)
{
  TbContainer padded = *container;
  guint64 padded_end = place_ktx1_levels (&padded, header, TRUE);
  TbContainer tight = *container;
  gboolean is_tight = place_ktx1_levels (&tight, header, FALSE) == (guint64) decoding->size
                      && padded_end > (guint64) decoding->size;
  const TbContainer *placed = is_tight ? &tight : &padded;

  /* The size is that of one face in a lone cube, and otherwise that of all. */
  gsize n_counted = header->shape.n_layers ? (gsize) container->n_faces * container->n_layers : 1;

  if (!is_tight && !tb_container_check_range (decoding, 0, padded_end, error))
    return FALSE;

  for (int n = 0; n < container->n_levels; n++)
    {
      g_autofree guint8 *field = tb_container_read (decoding, placed->levels[n].offset - 4, 4, error);

      if (!field)
        return FALSE;

      gsize size = tb_container_align (get_number (field, is_swapped));
      if (size != tb_container_align (placed->levels[n].face_step * n_counted)
          && size != tb_container_align (container->levels[n].face_step * n_counted))
        return fail_level_size (decoding, n, error);
    }
  *container = *placed;
  return TRUE;
}

/* From GL_SRGB to GL_SLUMINANCE8, and GL_SR8_EXT and GL_SRG8_EXT. */
static gboolean
is_srgb_internal_format (guint32 format)
{
  return (format >= 0x8c40 && format <= 0x8c47) || format == 0x8fbd || format == 0x8fbe;
}

gboolean
tb_decode_ktx1 (TbDecoding *decoding, GError **error)
{
  TbContainer container = { 0 };
  union
  {
    Ktx1Header fields;
    guint32 words[sizeof (Ktx1Header) / 4];
  } header;
  const Ktx1Header *fields = &header.fields;
  gboolean is_swapped =
      get_number (decoding->head + offsetof (Ktx1Header, endianness), TRUE) == LITTLE_ENDIAN_MARK;

  for (gsize n = 0; n < G_N_ELEMENTS (header.words); n++)
    header.words[n] = get_number (decoding->head + 4 * n, is_swapped);

  if (!tb_container_check_range (decoding, 0, sizeof header, error))
    return FALSE;
  if (fields->endianness != LITTLE_ENDIAN_MARK
      || (fields->type | fields->format | fields->internal_format) > G_MAXUINT16)
    return tb_decoding_fail_damaged (decoding, NULL, error);
  if (is_swapped && fields->type_size > 1)
    return tb_container_refuse (decoding, _ ("big-endian texels"), error);

  /* ETC2 was designed so that ETC1 is a part of it. */
  guint32 compressed =
      fields->internal_format == GL_ETC1_RGB8 ? GL_COMPRESSED_RGB8_ETC2 : fields->internal_format;
  if (!tb_container_set_format (&container, decoding, TB_NUMBERING_OPENGL,
                                fields->type ? TB_GL_PIXELS (fields->format, fields->type) : compressed,
                                error))
    return FALSE;
  if (!container.format.block[0])
    container.is_srgb = is_srgb_internal_format (fields->internal_format);

  return tb_container_set_shape (&container, decoding, fields->shape, error)
         && read_metadata (&container, decoding, sizeof header, fields->metadata_size, is_swapped, error)
         && find_ktx1_levels (&container, decoding, fields, is_swapped, error)
         && tb_container_decode (&container, decoding, error);
}

static gboolean
find_ktx2_levels (TbContainer *container, const TbDecoding *decoding, GError **error)
{
  gsize index_size = container->n_levels * sizeof (TbKtx2Level);
  g_autofree TbKtx2Level *index =
      (TbKtx2Level *) tb_container_read (decoding, sizeof (TbKtx2Header), index_size, error);

  for (int n = 0; index && n < container->n_levels; n++)
    {
      TbContainerLevel *level = &container->levels[n];
      guint64 size =
          container->supercompression == TB_SUPERCOMPRESSION_NONE ? index[n].size : index[n].unpacked_size;

      if (size != level->face_step * container->n_faces * container->n_layers)
        return fail_level_size (decoding, n, error);
      if (index[n].offset < sizeof (TbKtx2Header) + index_size)
        return tb_container_fail_inconsistent (decoding, _ ("a level lies inside the header"), error);
      if (!tb_container_check_range (decoding, index[n].offset, index[n].size, error))
        return FALSE;
      level->offset = index[n].offset;
      level->packed_size = index[n].size;
    }
  return index != NULL;
}

gboolean
tb_decode_ktx2 (TbDecoding *decoding, GError **error)
{
  TbContainer container = { 0 };
  TbKtx2Header header;

  memcpy (&header, decoding->head, sizeof header);
  if (!tb_container_check_range (decoding, 0, sizeof header, error))
    return FALSE;

  g_autofree TbKtx2Descriptor *descriptor =
      (TbKtx2Descriptor *) tb_container_read (decoding, header.descriptor_offset, sizeof *descriptor, error);
  if (!descriptor)
    return FALSE;
  if (header.scheme == TB_KTX2_BASIS_LZ
      || (header.format == 0
          && (descriptor->model == TB_KTX2_MODEL_ETC1S || descriptor->model == TB_KTX2_MODEL_UASTC)))
    return tb_container_refuse (decoding,
                                descriptor->model == TB_KTX2_MODEL_UASTC ? "Basis Universal (UASTC)"
                                                                         : "Basis Universal (ETC1S)",
                                error);
  if (header.scheme > TB_KTX2_ZLIB)
    return tb_container_refuse (decoding, _ ("supercompression other than Zstandard or zlib"), error);

  container.supercompression = header.scheme == TB_KTX2_ZSTD ? TB_SUPERCOMPRESSION_ZSTD
                               : header.scheme               ? TB_SUPERCOMPRESSION_ZLIB
                                                             : TB_SUPERCOMPRESSION_NONE;
  container.is_premultiplied =
      header.descriptor_size >= sizeof *descriptor && descriptor->flags & TB_KTX2_PREMULTIPLIED;
  return tb_container_set_format (&container, decoding, TB_NUMBERING_VULKAN, header.format, error)
         && tb_container_set_shape (&container, decoding, header.shape, error)
         && read_metadata (&container, decoding, header.metadata_offset, header.metadata_size, FALSE, error)
         && find_ktx2_levels (&container, decoding, error)
         && tb_container_decode (&container, decoding, error);
}
