/* A card for each scene of the gallery, with its picture. Choosing one opens it, with its diagnosis. */
#pragma once

#include "app/widgets/tb-view.h"

GtkWindow *tb_gallery_window_new (GtkWindow *parent, TbSession *session);
