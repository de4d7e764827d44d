/* The tiles of a layer: elements, CSV, a JSON array, or Base64 that may be zlib, gzip or Zstandard. */
#include <libdeflate.h>
#include <zstd.h>

#include "io/atlas/tiled/tb-tiled-private.h"

static gboolean
fail_count (gsize count, GError **error)
{
  return tb_atlas_file_fail (
      error, _ ("Its data is damaged, or does not hold the %zu tiles that its size calls for"), count);
}

static gboolean
read_csv (const char *text, guint32 *ids, gsize count, GError **error)
{
  static const char separators[] = ",[]\" \t\r\n";
  gsize n = 0;

  for (text += strspn (text, separators); *text; text += strspn (text, separators))
    {
      char *end = NULL;
      guint64 id = g_ascii_strtoull (text, &end, 10);

      if (n == count || !g_ascii_isdigit (*text) || id > G_MAXUINT32)
        return fail_count (count, error);
      ids[n++] = (guint32) id;

      /* Tools that rewrite JSON may quote an id, or write it as 2.0. */
      text = *end == '.' ? end + 1 + strspn (end + 1, "0") : end;
      if (!strchr (separators, *text))
        return fail_count (count, error);
    }
  return n == count || fail_count (count, error);
}

static gboolean
inflate_exactly (const guint8 *from, gsize from_size, gboolean is_gzip, gpointer to, gsize size)
{
  struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor ();
  enum libdeflate_result result = (is_gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress) (
      inflater, from, from_size, to, size, NULL);

  libdeflate_free_decompressor (inflater);
  return result == LIBDEFLATE_SUCCESS;
}

static gboolean
read_base64 (const char *text, const char *compression, guint32 *ids, gsize count, GError **error)
{
  gsize size = count * sizeof *ids;
  gsize length = 0;
  g_autofree guint8 *bytes = g_base64_decode (text, &length);

  if (!compression || !*compression)
    {
      if (length == size)
        memcpy (ids, bytes, size);
      return length == size || fail_count (count, error);
    }
  if (g_str_equal (compression, "zlib") || g_str_equal (compression, "gzip"))
    return inflate_exactly (bytes, length, *compression == 'g', ids, size) || fail_count (count, error);
  if (g_str_equal (compression, "zstd"))
    return ZSTD_decompress (ids, size, bytes, length) == size || fail_count (count, error);
  return tb_atlas_file_fail (error, _ ("Its compression is “%s”, and not zlib, gzip or zstd"), compression);
}

static gboolean
read_elements (TbNode holder, guint32 *ids, gsize count, GError **error)
{
  g_autoptr (GArray) tiles = tb_node_new_children (holder, "tile", "tiles");

  for (gsize i = 0; tiles->len <= count && i < tiles->len; i++)
    ids[i] = (guint32) tb_node_get_number (g_array_index (tiles, TbNode, i), "gid", 0, 0, G_MAXUINT32, error);
  return (tiles->len <= count && !*error) || fail_count (count, error);
}

/* A JSON array comes as CSV in brackets. */
static char *
dup_data (TbNode holder)
{
  JsonNode *member = holder.json ? json_object_get_member (holder.json, "data") : NULL;

  if (member && JSON_NODE_HOLDS_ARRAY (member))
    return json_to_string (member, FALSE);
  if (!holder.xml)
    return tb_node_dup_string (holder, "data");

  xmlChar *content = xmlNodeGetContent (holder.xml);
  char *copy = g_strdup ((const char *) content);

  xmlFree (content);
  return copy;
}

/* `format` has the encoding. */
static guint32 *
dup_ids (TbNode format, TbNode holder, gsize count, GError **error)
{
  g_autofree char *encoding = tb_node_dup_string (format, "encoding");
  g_autofree char *compression = tb_node_dup_string (format, "compression");
  g_autofree char *text = dup_data (holder);
  g_autofree guint32 *ids = g_new0 (guint32, count);
  gboolean is_read = FALSE;

  if (!text)
    fail_count (count, error);
  else if (!encoding && holder.xml)
    is_read = read_elements (holder, ids, count, error);
  else if (!encoding || g_str_equal (encoding, "csv"))
    is_read = read_csv (text, ids, count, error);
  else if (g_str_equal (encoding, "base64"))
    is_read = read_base64 (text, compression, ids, count, error);
  else
    tb_atlas_file_fail (error, _ ("Its encoding is “%s”, and not csv or base64"), encoding);
  return is_read ? g_steal_pointer (&ids) : NULL;
}

gboolean
tb_tiled_is_tile_layer (TbNode node)
{
  return tb_node_is (node, node.xml ? "layer" : "tilelayer");
}

/* `area` has the size, and `holder` the data. */
static gboolean
read_chunk (TbTiled *tiled, TbNode format, TbNode area, TbNode holder, TbTiledChunk *chunk, GError **error)
{
  chunk->x = tb_node_get_int (area, "x", 0, -TB_TILED_MAX_SIDE, TB_TILED_MAX_SIDE, error);
  chunk->y = tb_node_get_int (area, "y", 0, -TB_TILED_MAX_SIDE, TB_TILED_MAX_SIDE, error);
  chunk->width = tb_node_get_int (area, "width", 0, 1, TB_TILED_MAX_SIDE, error);

  gint64 count = (gint64) chunk->width * tb_node_get_int (area, "height", 0, 1, TB_TILED_MAX_SIDE, error);
  if ((tiled->n_tiles += count) > TB_TILED_MAX_TILES)
    return tb_atlas_file_fail (error, _ ("The layers have room for more than %d tiles, which is the limit"),
                               TB_TILED_MAX_TILES);

  chunk->count = (int) count;
  chunk->ids = *error ? NULL : dup_ids (format, holder, count, error);
  return chunk->ids != NULL;
}

/* A layer of an infinite map may have no chunks, and Tiled takes any layer without data as empty. */
static gboolean
has_plain_data (TbNode data)
{
  JsonNode *member = data.json ? json_object_get_member (data.json, "data") : NULL;

  if (member && JSON_NODE_HOLDS_ARRAY (member))
    return json_array_get_length (json_node_get_array (member)) > 0;

  g_autofree char *text = dup_data (data);
  return (text && *g_strchug (text)) || xmlFirstElementChild (data.xml);
}

void
tb_tiled_foreach_chunk (TbTiled *tiled, TbNode layer, TbChunkFunc *func, gpointer data, GError **error)
{
  TbNode format = layer.xml ? tb_node_get_child (layer, "data") : layer;
  g_autoptr (GArray) holders = tb_node_new_children (format, "chunk", "chunks");
  gboolean is_plain = holders->len == 0;

  if (is_plain && has_plain_data (format))
    g_array_append_val (holders, format);
  for (guint i = 0; i < holders->len && !*error; i++)
    {
      TbNode holder = g_array_index (holders, TbNode, i);
      TbTiledChunk chunk = { 0 };

      if (read_chunk (tiled, format, is_plain ? layer : holder, holder, &chunk, error))
        func (&chunk, data);
      g_free (chunk.ids);
    }
}
