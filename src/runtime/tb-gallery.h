/* A ready scene for each cause that a diagnosis names, opened as `gallery:CAUSE`. Any thread. */
#pragma once

#include "analysis/diagnosis/tb-cause.h"
#include "io/tb-document.h"

gboolean tb_gallery_has_prefix (const char *location);

/* Replaces an initialised document. Ignores letter case. The error lists the causes. */
gboolean tb_gallery_load (TbDocument *document, const char *location, GError **error);
