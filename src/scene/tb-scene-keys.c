/* What a scene does through the key table: defaults, text and equality. */
#include "scene/tb-key.h"

void
tb_scene_init (TbScene *scene)
{
  *scene =
      (TbScene){ .zoom = 1, .cell = { 16, 16 }, .recipe.mip_count = 1, .background = TB_RGBA (0, 0, 0, 255) };
  for (const TbKey *key = tb_keys; key->name; key++)
    tb_key_parse (key, scene, key->initial, NULL);
}

gboolean
tb_scene_set (TbScene *scene, const char *name, const char *value, GError **error)
{
  const TbKey *key = tb_key_find (name, error);

  return key && tb_key_parse (key, scene, value, error);
}

static gboolean
set_all (TbScene *scene, const char *settings, gboolean implies, GError **error)
{
  g_auto (GStrv) words = g_strsplit_set (settings, " \t\n", -1);
  TbScene changed = *scene;

  for (char **word = words; *word; word++)
    {
      g_auto (GStrv) parts = g_strsplit (*word, "=", 2);

      if (!parts[0])
        continue;

      const TbKey *key = tb_key_find (parts[0], error);
      if (!key || !tb_key_parse (key, &changed, parts[1] ? parts[1] : "", error))
        return FALSE;
      if (implies && key->layout)
        tb_scene_set (&changed, "layout", key->layout, NULL);
    }
  *scene = changed;
  return TRUE;
}

gboolean
tb_scene_set_all (TbScene *scene, const char *settings, GError **error)
{
  return set_all (scene, settings, FALSE, error);
}

gboolean
tb_scene_set_implying (TbScene *scene, const char *settings, GError **error)
{
  return set_all (scene, settings, TRUE, error);
}

void
tb_scene_hold (TbScene *scene, const char *names)
{
  g_auto (GStrv) list = scene->left ? g_strsplit (names, " ", -1) : NULL;

  for (char **name = list; name && *name; name++)
    scene->left &= ~tb_key_get_bit (tb_key_find (*name, NULL));
}

gboolean
tb_scene_equal (const TbScene *a, const TbScene *b)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!tb_key_equal (key, a, b))
      return FALSE;
  return TRUE;
}

static void
append_key (GString *text, const TbKey *key, const TbScene *scene)
{
  g_autofree char *value = tb_key_dup_value (key, scene);

  g_string_append_printf (text, "%s%s=%s", text->len ? " " : "", key->name, value);
}

char *
tb_scene_dup_keys (const TbScene *scene, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  GString *text = g_string_new (NULL);

  for (char **name = list; *name; name++)
    append_key (text, tb_key_find (*name, NULL), scene);
  return g_string_free (text, FALSE);
}

char *
tb_scene_dup_changes (const TbScene *from, const TbScene *to)
{
  GString *text = g_string_new (NULL);

  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && !tb_key_equal (key, from, to))
      append_key (text, key, to);
  return g_string_free (text, FALSE);
}
