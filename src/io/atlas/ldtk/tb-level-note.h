/* The note that says which of a project's levels was opened, when none was asked for. */
#pragma once

#include <glib.h>

char *tb_level_note_dup (const char *name, int index, guint count);
