#include "text/tb-change-wording.h"

#include <glib/gi18n.h>

#include "scene/tb-key.h"
#include "text/tb-wording.h"

static gboolean
is_same_on_both_axes (const TbKey *shorthand, const TbScene *scene)
{
  return tb_key_get_number (shorthand + 1, scene, 0) == tb_key_get_number (shorthand + 2, scene, 0);
}

GPtrArray *
tb_change_wording_list_keys (const TbScene *before, const TbScene *after)
{
  GPtrArray *keys = g_ptr_array_new ();

  for (const TbKey *key = tb_keys; key->name; key++)
    {
      gboolean is_shorthand = (key->flags & TB_KEY_BOTH_AXES) != 0;

      if (tb_key_equal (key, before, after) || key->offset == offsetof (TbScene, size)
          || (tb_key_is_foreign (key, before) && tb_key_is_foreign (key, after))
          || (is_shorthand && !(is_same_on_both_axes (key, before) && is_same_on_both_axes (key, after))))
        continue;

      g_ptr_array_add (keys, (gpointer) key);
      key += is_shorthand ? 2 : 0;
    }
  return keys;
}

static char *
dup_value (const TbKey *key, const TbScene *scene)
{
  if (key->word.name && tb_key_is_word (key, scene))
    return g_strdup (_ (key->word.label));
  if (key->type == TB_KEY_CHOICE)
    return g_strdup (_ (key->choices[(int) tb_key_get_number (key, scene, 0)].label));
  if (key->type == TB_KEY_FLAG)
    return g_strdup (tb_key_get_number (key, scene, 0) != 0 ? _ ("On") : _ ("Off"));
  return tb_key_dup_value (key, scene);
}

char *
tb_change_wording_dup_side (const TbDocument *document, const TbDocument *other)
{
  g_autoptr (GPtrArray) keys = tb_change_wording_list_keys (&document->scene, &other->scene);

  if (!g_str_equal (document->source->name, other->source->name))
    return g_strdup (document->source->name);
  if (keys->len != 1)
    return NULL;

  const TbKey *key = keys->pdata[0];
  g_autofree char *value = dup_value (key, &document->scene);
  return g_strdup_printf ("%s: %s", _ (key->label), value);
}

static void
append_change (GString *text, const char *label, const char *before, const char *after)
{
  g_string_append_printf (text, "%s%s: %s → %s", text->len ? "; " : "", label, before, after);
}

char *
tb_change_wording_dup_summary (const TbDocument *before, const TbDocument *after,
                               const TbDifference *difference)
{
  g_autoptr (GPtrArray) keys = tb_change_wording_list_keys (&before->scene, &after->scene);
  g_autoptr (GString) changes = g_string_new (NULL);
  g_autofree char *share = tb_wording_dup_share (tb_difference_count_above (difference, 0),
                                                 tb_difference_count_above (difference, -1));

  if (!g_str_equal (before->source->name, after->source->name))
    append_change (changes, _ ("Image"), before->source->name, after->source->name);
  else if (before->source->asset != after->source->asset)
    g_string_append (changes, _ ("Another copy of the image"));
  for (guint i = 0; i < keys->len; i++)
    {
      const TbKey *key = keys->pdata[i];
      g_autofree char *from = dup_value (key, &before->scene);
      g_autofree char *to = dup_value (key, &after->scene);

      append_change (changes, _ (key->label), from, to);
    }

  if (changes->len == 0 && difference->max_error == 0)
    return g_strdup (_ ("Both sides have the same settings. Change one to see what it does."));
  if (changes->len == 0)
    g_string_append (changes, _ ("A setting now holds for other images"));

  /* Translators: the first %s lists changes, such as “Magnify: Linear → Nearest”. */
  return difference->max_error == 0
             ? g_strdup_printf (_ ("%s. That changes no pixel in this view."), changes->str)
             : g_strdup_printf (_ ("%s. That changes %s of the pixels, by up to %d in 255."), changes->str,
                                share, difference->max_error);
}
