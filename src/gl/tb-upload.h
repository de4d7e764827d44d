/* Hands texels to the bound texture. Needs the current context. Private to src/gl. */
#pragma once

#include <epoxy/gl.h>

#include "layout/tb-draw-list.h"

/* Every level of one of the list's textures, or of all the faces of its cube. */
gboolean tb_upload_texture (const TbDrawList *list, int index, int max_size, GError **error);

void tb_upload_level (GLenum target, int level, const TbImage *image, TbFormat format);

/* The same in two steps, for a format without blocks. */
void tb_upload_allocate (GLenum target, int level, const TbImage *image, TbFormat format);
void tb_upload_fill (GLenum target, int level, const TbImage *image, TbFormat format);

gboolean tb_upload_check_size (int width, int height, int max_size, GError **error);
