/* Writes lossless WebP, which a web page holds in much less room than PNG. Any thread. */
#pragma once

#include "image/tb-image.h"

/* A side is at most 16,383 pixels. */
GBytes *tb_webp_encode (const TbImage *image, GError **error);
