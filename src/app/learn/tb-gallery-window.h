/* A card for each scene of the gallery, with its picture. Choosing one opens it, with its diagnosis. */
#pragma once

#include "app/tb-window.h"

GtkWindow *tb_gallery_window_new (TbWindow *parent);
