/* The driver's copies of one texture set. Needs the current context. Private to src/gl. */
#pragma once

#include <epoxy/gl.h>

#include "core/tb-draw-list.h"

typedef struct
{
  TbTextureSet *set;
  GLuint *names; /* 0 for a texture that has not been uploaded */
} TbUploads;

/* Uploads the list's textures, unless they are there already, and gives them the scene's range of levels. */
gboolean tb_uploads_update (TbUploads *uploads, const TbDrawList *list, int max_size,
                            GCancellable *cancellable, GError **error);

void tb_uploads_clear (TbUploads *uploads);
