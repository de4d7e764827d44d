/* A ready scene for each cause that a diagnosis names, opened as `gallery:CAUSE`. Any thread. */
#pragma once

#include "analysis/diagnosis/tb-cause.h"
#include "io/tb-document.h"

#define TB_GALLERY_CARD_WIDTH 208
#define TB_GALLERY_CARD_HEIGHT 156

gboolean tb_gallery_has_prefix (const char *location);

/* Replaces an initialised document. Ignores letter case. The error lists the causes. */
gboolean tb_gallery_load (TbDocument *document, const char *location, GError **error);

/* The same scene as its card shows it, in a frame of the card's size or up to 2 pixels more. */
gboolean tb_gallery_load_card (TbDocument *document, const TbExhibit *exhibit, GError **error);
