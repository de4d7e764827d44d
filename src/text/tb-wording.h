/* The plain sentences that the window and the command line both use. Translated. Any thread. */
#pragma once

#include "analysis/compare/tb-difference.h"
#include "gl/tb-driver.h"

/* What the driver lacks for this scene, or NULL. `list` is its frame, if one has been drawn. */
char *tb_wording_dup_emulation (const TbDriverInfo *info, const TbScene *scene, const TbDrawList *list);

/* The renderer without its technical tail: "llvmpipe", or "llvmpipe, partly emulated". */
char *tb_wording_dup_driver (const TbDriverInfo *info, const TbDrawList *list);

/* A count with the locale's grouping of thousands. */
char *tb_wording_dup_count (gint64 count);

/* "0%", "under 0.1%", "12%". */
char *tb_wording_dup_share (gint64 part, gint64 whole);

/* "255 128 0 255". */
char *tb_wording_dup_rgba (TbRgba rgba);
