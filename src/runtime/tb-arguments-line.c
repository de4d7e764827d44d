/* The arguments that would open a document again. */
#include "runtime/tb-arguments-line.h"

#include "runtime/tb-arguments.h"
#include "scene/tb-key.h"

void
tb_arguments_line_append (GString *line, const char *word)
{
  g_autofree char *quoted = g_shell_quote (word);
  gboolean is_plain =
      g_regex_match_simple ("^[-A-Za-z0-9_.,:/=+][-A-Za-z0-9_.,:/=+#]*\\z", word, G_REGEX_RAW, 0);

  g_string_append_printf (line, " %s", is_plain ? word : quoted);
}

static void
append_engine (GString *line, const TbDocument *document)
{
  TbDocument unasked = *document;

  tb_document_set_engine (&unasked, &document->source->import.engine, FALSE);
  if (!document->engine.engine)
    unasked.engine.use = document->engine.use;
  for (const char *const *name = tb_engine_choice_names; *name; name++)
    {
      const char *value = tb_engine_choice_get (&document->engine, *name);

      if (!g_str_equal (value, tb_engine_choice_get (&unasked.engine, *name)))
        g_string_append_printf (line, " --%s=%s", *name, value);
    }
}

char *
tb_arguments_dup_command_line (const TbDocument *document)
{
  const TbSource *source = document->source;
  const TbScene *scene = &document->scene;
  GString *line = g_string_new ("texelbench");
  TbScene defaults = tb_document_get_base_scene (document);

  tb_arguments_line_append (line, source->location ? source->location : "IMAGE");
  if (source->level)
    {
      g_autofree char *word = g_strconcat ("--level=", source->level, NULL);

      tb_arguments_line_append (line, word);
    }
  append_engine (line, document);
  for (const TbKey *key = tb_keys; key->name; key++)
    {
      gboolean is_needed = !(key->flags & TB_KEY_BOTH_AXES) && !tb_key_is_foreign (key, scene)
                           && !tb_key_equal (key, scene, &defaults);

      if (g_str_equal (key->name, "size"))
        is_needed = document->is_size_fixed;
      else if (g_str_equal (key->name, "layout"))
        is_needed |= MAX (source->image->width, source->image->height) > TB_SURE_TEXTURE_SIZE;

      if (is_needed)
        {
          g_autofree char *value = tb_key_dup_value (key, scene);
          g_autofree char *word = g_strdup_printf ("--%s=%s", key->name, value);

          tb_arguments_line_append (line, word);
        }
    }
  return g_string_free (line, FALSE);
}
