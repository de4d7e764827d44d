/* Unpacks a stream whose size is known beforehand. Any thread. */
#pragma once

#include <glib.h>

/* zlib, or gzip. FALSE unless it holds exactly `size` bytes. */
gboolean tb_inflate_exactly (const guint8 *from, gsize from_size, gboolean is_gzip, gpointer to, gsize size);
