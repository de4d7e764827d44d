#include "lessons/tb-lesson-text.h"

char *
tb_lesson_text_dup_prose (const char *raw)
{
  GString *text = g_string_new (NULL);

  for (const char *c = raw; *c; c++)
    if (!g_ascii_isspace (*c))
      g_string_append_c (text, *c);
    else if (!g_ascii_isspace (c[1]))
      g_string_append_c (text, ' ');
  return g_strstrip (g_string_free (text, FALSE));
}

char *
tb_lesson_text_dup_code (const char *raw)
{
  g_auto (GStrv) lines = g_strsplit (raw, "\n", -1);
  GString *code = g_string_new (NULL);
  gsize indent = G_MAXSIZE;

  for (char **line = lines; *line; line++)
    if (*g_strchomp (*line))
      indent = MIN (indent, strspn (*line, " \t"));
  for (char **line = lines; *line; line++)
    if (**line || code->len > 0)
      g_string_append_printf (code, "%s\n", **line ? *line + indent : "");
  return g_strchomp (g_string_free (code, FALSE));
}
