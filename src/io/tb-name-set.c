#include "io/tb-name-set.h"

#include <string.h>

TbNameSet *
tb_name_set_new (const char *folder, const char *const *paths)
{
  TbNameSet *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (; paths && *paths; paths++)
    {
      g_autofree char *parent = g_path_get_dirname (*paths);
      g_autofree char *name = g_filename_display_basename (*paths);

      if (g_str_equal (parent, folder))
        tb_name_set_add (names, name);
    }
  return names;
}

gboolean
tb_name_set_add (TbNameSet *names, const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_hash_table_add (names, g_utf8_casefold (valid, -1));
}

char *
tb_name_set_claim (TbNameSet *names, const char *path, const char *suffix)
{
  g_autofree char *own = g_filename_display_basename (path);
  const char *dot = strrchr (own, '.');
  int length = (int) (dot ? (gsize) (dot - own) : strlen (own));
  const char *end = suffix ? suffix : own + length;
  char *name = g_strdup_printf ("%.*s%s", length, own, end);

  for (int number = 2; !tb_name_set_add (names, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%.*s-%d%s", length, own, number, end);
    }
  return name;
}
