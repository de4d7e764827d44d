/* A drop-down of a key's choices. Its list gives each one's name beside its label, so that people learn what
 * to write in OpenGL and on the command line. */
#pragma once

#include <gtk/gtk.h>

#include "scene/tb-key.h"

GtkWidget *tb_choice_list_new (const TbChoice *choices);
