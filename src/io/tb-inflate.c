#include "io/tb-inflate.h"

#include <libdeflate.h>

gboolean
tb_inflate_exactly (const guint8 *from, gsize from_size, gboolean is_gzip, gpointer to, gsize size)
{
  struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor ();

  if (!inflater)
    return FALSE;

  enum libdeflate_result result = (is_gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress) (
      inflater, from, from_size, to, size, NULL);

  libdeflate_free_decompressor (inflater);
  return result == LIBDEFLATE_SUCCESS;
}
