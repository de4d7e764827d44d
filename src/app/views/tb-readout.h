/* What one picture of a result holds at a pixel, for the chip on its pane. */
#pragma once

#include "app/session/tb-session.h"

/* Pango markup, or NULL if there is nothing to say. A negative `picture` is both frames. */
char *tb_readout_dup_markup (const TbResult *result, int picture, TbPixel pixel);
