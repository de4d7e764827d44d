/* The tiles of a layer: elements, CSV, a JSON array, or Base64 that may be zlib, gzip or Zstandard. */
#include <libdeflate.h>
#include <zstd.h>

#include "io/atlas/tiled/tb-tiled-private.h"
#include "io/tb-inflate.h"

#define DEFLATE_LEVEL 6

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
    return tb_inflate_exactly (bytes, length, *compression == 'g', ids, size) || fail_count (count, error);
  if (g_str_equal (compression, "zstd"))
    return ZSTD_decompress (ids, size, bytes, length) == size || fail_count (count, error);
  return tb_atlas_file_fail (error, _ ("Its compression is “%s”, and not zlib, gzip or zstd"), compression);
}

guint32
tb_tiled_get_global (TbNode node, GError **error)
{
  return (guint32) tb_node_get_number (node, "gid", 0, 0, G_MAXUINT32, error);
}

void
tb_tiled_set_global (TbNode node, guint32 global)
{
  g_autofree char *text = g_strdup_printf ("%u", global);

  if (node.json)
    json_object_set_int_member (node.json, "gid", global);
  else
    tb_node_set_string (node, "gid", text);
}

static gboolean
read_elements (TbNode holder, guint32 *ids, gsize count, GError **error)
{
  g_autoptr (GArray) tiles = tb_node_new_children (holder, "tile", "tiles");

  for (gsize i = 0; tiles->len <= count && i < tiles->len; i++)
    ids[i] = tb_tiled_get_global (g_array_index (tiles, TbNode, i), error);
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

/* `area` has the size. */
static gboolean
read_chunk (TbTiled *tiled, TbNode area, TbTiledChunk *chunk, GError **error)
{
  chunk->x = tb_node_get_int (area, "x", 0, -TB_TILED_MAX_SIDE, TB_TILED_MAX_SIDE, error);
  chunk->y = tb_node_get_int (area, "y", 0, -TB_TILED_MAX_SIDE, TB_TILED_MAX_SIDE, error);
  chunk->width = tb_node_get_int (area, "width", 0, 1, TB_TILED_MAX_SIDE, error);

  gint64 count = (gint64) chunk->width * tb_node_get_int (area, "height", 0, 1, TB_TILED_MAX_SIDE, error);
  if ((tiled->n_tiles += count) > TB_TILED_MAX_TILES)
    return tb_atlas_file_fail (error, _ ("The layers have room for more than %d tiles, which is the limit"),
                               TB_TILED_MAX_TILES);

  chunk->count = (int) count;
  chunk->ids = *error ? NULL : dup_ids (chunk->format, chunk->holder, count, error);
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
      TbTiledChunk chunk = { .format = format, .holder = holder };

      if (read_chunk (tiled, is_plain ? layer : holder, &chunk, error))
        func (&chunk, data);
      g_free (chunk.ids);
    }
}

static char *
dup_base64 (const TbTiledChunk *chunk)
{
  g_autofree char *compression = tb_node_dup_string (chunk->format, "compression");
  gsize size = chunk->count * sizeof *chunk->ids;

  if (!compression || !*compression)
    return g_base64_encode ((const guint8 *) chunk->ids, size);

  struct libdeflate_compressor *deflater = libdeflate_alloc_compressor (DEFLATE_LEVEL);
  gsize room = MAX (ZSTD_compressBound (size), libdeflate_gzip_compress_bound (deflater, size));
  g_autofree guint8 *bytes = g_malloc (room);

  if (g_str_equal (compression, "zstd"))
    size = ZSTD_compress (bytes, room, chunk->ids, size, ZSTD_CLEVEL_DEFAULT);
  else
    size = (*compression == 'g' ? libdeflate_gzip_compress : libdeflate_zlib_compress) (deflater, chunk->ids,
                                                                                        size, bytes, room);
  libdeflate_free_compressor (deflater);
  return g_base64_encode (bytes, size);
}

/* A row to a line. */
static char *
dup_csv (const TbTiledChunk *chunk)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < chunk->count; i++)
    g_string_append_printf (text, "%s%s%u", i ? "," : "", i % chunk->width ? "" : "\n", chunk->ids[i]);
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

static void
write_elements (const TbTiledChunk *chunk)
{
  g_autoptr (GArray) tiles = tb_node_new_children (chunk->holder, "tile", "tiles");

  for (guint i = 0; i < tiles->len; i++)
    if (chunk->ids[i])
      tb_tiled_set_global (g_array_index (tiles, TbNode, i), chunk->ids[i]);
}

static void
write_array (const TbTiledChunk *chunk)
{
  JsonArray *array = json_array_sized_new (chunk->count);

  for (int i = 0; i < chunk->count; i++)
    json_array_add_int_element (array, chunk->ids[i]);
  json_object_set_array_member (chunk->holder.json, "data", array);
}

void
tb_tiled_chunk_write (const TbTiledChunk *chunk)
{
  g_autofree char *encoding = tb_node_dup_string (chunk->format, "encoding");
  g_autofree char *base64 = g_strcmp0 (encoding, "base64") == 0 ? dup_base64 (chunk) : NULL;

  if (chunk->holder.json && base64)
    tb_node_set_string (chunk->holder, "data", base64);
  else if (chunk->holder.json)
    write_array (chunk);
  else if (!encoding)
    write_elements (chunk);
  else
    {
      g_autofree char *text = base64 ? g_strconcat ("\n", base64, "\n", NULL) : dup_csv (chunk);

      xmlNodeSetContent (chunk->holder.xml, (const xmlChar *) text);
    }
}
