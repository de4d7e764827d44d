#include "scene/tb-key-set.h"

#include "scene/tb-key.h"

TbKeySet
tb_key_set_from_text (const char *settings)
{
  g_auto (GStrv) words = g_strsplit_set (settings ? settings : "", " \t\n", -1);
  TbKeySet keys = 0;

  for (char **word = words; *word; word++)
    {
      const TbKey *key = tb_key_find (g_strdelimit (*word, "=", '\0'), NULL);

      if (key)
        keys |= tb_key_get_bit (key);
    }
  return keys;
}

TbKeySet
tb_key_set_from_changes (const TbScene *a, const TbScene *b)
{
  TbKeySet keys = 0;

  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && !tb_key_equal (key, a, b))
      keys |= tb_key_get_bit (key);
  return keys;
}

void
tb_key_set_copy (TbKeySet keys, TbScene *scene, const TbScene *from)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && keys & tb_key_get_bit (key))
      tb_key_copy (key, scene, from);
}
