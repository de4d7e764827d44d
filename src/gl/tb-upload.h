/* The driver's copies of one texture set. Needs the current context. Private to src/gl. */
#pragma once

#include <epoxy/gl.h>

#include "core/tb-draw-list.h"

typedef struct
{
  TbTextureSet *set;
  GLuint *names; /* 0 for a texture that has not been uploaded; a cube map is the first */
} TbUploads;

/* Uploads the list's textures, unless they are there already, and gives them the scene's range of levels. */
gboolean tb_uploads_update (TbUploads *uploads, const TbDrawList *list, int max_size,
                            GCancellable *cancellable, GError **error);

void tb_uploads_bind (const TbUploads *uploads, const TbDrawList *list, int texture);
void tb_uploads_clear (TbUploads *uploads);

/* Into the bound texture. */
void tb_upload_level (GLenum target, int level, const TbImage *image, TbFormat format);
gboolean tb_upload_check_size (int width, int height, int max_size, GError **error);
