#include "io/atlas/ldtk/tb-level-note.h"

#include <glib/gi18n.h>

char *
tb_level_note_dup (const char *name, int index, guint count)
{
  return g_strdup_printf (_ ("This is the level “%s”, number %d of %u."), name, index + 1, count);
}
