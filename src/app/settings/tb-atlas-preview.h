/* An atlas's image with its cells drawn over it, so that a person can see whether the grid is right. Where it
 * has several images, it steps through them. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_ATLAS_PREVIEW (tb_atlas_preview_get_type ())
G_DECLARE_FINAL_TYPE (TbAtlasPreview, tb_atlas_preview, TB, ATLAS_PREVIEW, TbView)
