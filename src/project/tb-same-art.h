/* Whether a cured copy of an asset still shows what the original does. Any thread. */
#pragma once

#include "io/tb-document.h"

/* The same faces in the same places, each with the same visible texels. Colour under clear texels, and where
 * a cell lies in its image, may differ. */
gboolean tb_documents_have_same_art (const TbDocument *original, const TbDocument *copy);
