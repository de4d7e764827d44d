/* Image files, with exact texels: straight alpha, colour kept under zero alpha, no colour management.
 * Any thread. */
#pragma once

#include <gio/gio.h>

#include "core/tb-image.h"
#include "core/tb-progress.h"

/* `note` receives one translated line that says what the file was and what was done to it, such as
 * "JPEG, turned upright". `progress` may be NULL. */
TbImage *tb_image_file_load (const char *path, char **note, TbProgress *progress, GCancellable *cancellable,
                             GError **error);

GBytes *tb_image_file_encode_png (const TbImage *image, GError **error);

/* Replaces the file whole or not at all. */
gboolean tb_image_file_save_png (const TbImage *image, const char *path, GError **error);
