/* A drop-down of a key's choices. Its list ticks the current one, and gives each one's name in OpenGL, so
 * that people learn what to write. Choosing with the pointer leaves the keyboard to the pictures. */
#pragma once

#include <gtk/gtk.h>

#include "scene/tb-key.h"

GtkWidget *tb_choice_list_new (const TbChoice *choices);

/* Makes any drop-down of strings look and act so. `choices` may be NULL. */
void tb_choice_list_set_up (GtkDropDown *drop_down, const TbChoice *choices);
