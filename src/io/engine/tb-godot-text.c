#include "io/engine/tb-godot-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"

#define MAX_NUMBER 1e9

typedef struct
{
  const char *start, *at, *end;
  int n_values;
} Scanner;

static void
property_free (gpointer data)
{
  TbGodotProperty *property = data;

  g_free (property->name);
  g_free (property->value);
  g_free (property);
}

static void
section_free (gpointer data)
{
  TbGodotSection *section = data;

  g_free (section->tag);
  g_hash_table_unref (section->attributes);
  g_hash_table_unref (section->by_name);
  g_ptr_array_unref (section->properties);
  g_free (section);
}

static TbGodotSection *
add_section (GPtrArray *sections)
{
  TbGodotSection *section = g_new (TbGodotSection, 1);

  *section = (TbGodotSection){ NULL, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                               g_ptr_array_new_with_free_func (property_free),
                               g_hash_table_new (g_str_hash, g_str_equal) };
  g_ptr_array_add (sections, section);
  return section;
}

static gboolean
is_at (const Scanner *scanner, const char *characters)
{
  return scanner->at < scanner->end && strchr (characters, *scanner->at);
}

static void
skip (Scanner *scanner, const char *characters)
{
  while (is_at (scanner, characters))
    scanner->at++;
}

/* The text up to one of `stops` outside all quotes and brackets, or NULL if one of those is left open. */
static char *
scan (Scanner *scanner, const char *stops)
{
  const char *first = scanner->at;
  gboolean is_quoted = FALSE;
  int depth = 0;

  for (; scanner->at < scanner->end && (is_quoted || depth > 0 || !is_at (scanner, stops)); scanner->at++)
    if (*scanner->at == '"')
      is_quoted = !is_quoted;
    else if (is_quoted)
      scanner->at += *scanner->at == '\\' && scanner->at + 1 < scanner->end;
    else
      depth += is_at (scanner, "([{") - is_at (scanner, ")]}");
  return is_quoted || depth != 0 ? NULL : g_strchomp (g_strndup (first, scanner->at - first));
}

static gboolean
read_heading (Scanner *scanner, TbGodotSection *section)
{
  scanner->at++;
  if (!(section->tag = scan (scanner, " \t\r\n]")))
    return FALSE;

  for (skip (scanner, " \t\r\n"); !is_at (scanner, "]"); skip (scanner, " \t\r\n"))
    {
      g_autofree char *name = scan (scanner, "=]");

      if (!name || scanner->at == scanner->end || ++scanner->n_values > TB_GODOT_MAX_VALUES)
        return FALSE;
      if (!is_at (scanner, "="))
        continue;

      skip (scanner, "= \t");

      char *value = scan (scanner, " \t\r\n]");
      if (!value)
        return FALSE;
      g_hash_table_insert (section->attributes, g_steal_pointer (&name), value);
    }
  section->end = ++scanner->at - scanner->start;
  return TRUE;
}

static gboolean
read_property (Scanner *scanner, TbGodotSection *section)
{
  TbGodotProperty *property = g_new0 (TbGodotProperty, 1);

  g_ptr_array_add (section->properties, property);
  if (!(property->name = scan (scanner, "=\r\n")) || !is_at (scanner, "=")
      || ++scanner->n_values > TB_GODOT_MAX_VALUES)
    return FALSE;

  scanner->at++;
  skip (scanner, " \t");
  property->range.start = scanner->at - scanner->start;
  if (!(property->value = scan (scanner, ";\r\n")) || !*property->value)
    return FALSE;

  section->end = property->range.end = property->range.start + strlen (property->value);
  g_hash_table_insert (section->by_name, property->name, property);
  return TRUE;
}

gboolean
tb_godot_text_check_counts (gsize n_sections, gsize n_values, GError **error)
{
  if (n_sections <= TB_GODOT_MAX_SECTIONS && n_values <= TB_GODOT_MAX_VALUES)
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
               _ ("It has more than %d sections or %d values, which is the limit"), TB_GODOT_MAX_SECTIONS,
               TB_GODOT_MAX_VALUES);
  return FALSE;
}

static GPtrArray *
refuse (const Scanner *scanner, const char *place, guint n_sections, GError **error)
{
  int line = 1;

  for (const char *c = scanner->start; c < place; c++)
    line += *c == '\n';
  if (tb_godot_text_check_counts (n_sections, scanner->n_values, error))
    g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("Line %d is not a whole heading or property of Godot’s"),
                 line);
  return NULL;
}

GPtrArray *
tb_godot_text_parse (GBytes *text, GError **error)
{
  g_autoptr (GPtrArray) sections = g_ptr_array_new_with_free_func (section_free);
  TbGodotSection *section = add_section (sections);
  gsize size = g_bytes_get_size (text);
  const char *data = size ? g_bytes_get_data (text, NULL) : "";
  Scanner scanner = { data, data, data + size };

  if (!g_utf8_validate_len (data, size, NULL))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("It is not UTF-8 text; save it as UTF-8"));
      return NULL;
    }

  for (skip (&scanner, " \t\r\n"); scanner.at < scanner.end; skip (&scanner, " \t\r\n"))
    {
      const char *place = scanner.at;

      if (is_at (&scanner, ";#"))
        while (scanner.at < scanner.end && !is_at (&scanner, "\r\n"))
          scanner.at++;
      else if (!(is_at (&scanner, "[") ? read_heading (&scanner, section = add_section (sections))
                                       : read_property (&scanner, section))
               || sections->len > TB_GODOT_MAX_SECTIONS)
        return refuse (&scanner, place, sections->len, error);
    }
  return g_steal_pointer (&sections);
}

const TbGodotSection *
tb_godot_text_find (const GPtrArray *sections, const char *tag)
{
  for (guint i = 0; sections && i < sections->len; i++)
    if (g_strcmp0 (((const TbGodotSection *) sections->pdata[i])->tag, tag) == 0)
      return sections->pdata[i];
  return NULL;
}

const char *
tb_godot_section_get (const TbGodotSection *section, const char *name)
{
  const TbGodotProperty *property = section ? g_hash_table_lookup (section->by_name, name) : NULL;

  return property ? property->value : NULL;
}

static gboolean
read_number (const char **text, double *number)
{
  char *end = NULL;
  double read = g_ascii_strtod (*text, &end);

  if (end == *text || isnan (read))
    return FALSE;
  *number = CLAMP (read, -MAX_NUMBER, MAX_NUMBER);
  *text = end + strspn (end, ", ");
  return TRUE;
}

int
tb_godot_section_get_int (const TbGodotSection *section, const char *name, int fallback)
{
  const char *value = tb_godot_section_get (section, name);
  double number = fallback;

  if (value && !read_number (&value, &number)
      && (g_str_equal (value, "true") || g_str_equal (value, "false")))
    return *value == 't';
  return (int) number;
}

void
tb_godot_section_get_numbers (const TbGodotSection *section, const char *name, double *numbers, int count)
{
  const char *value = tb_godot_section_get (section, name);
  const char *open = value ? strchr (value, '(') : NULL;
  const char *at = open ? open + 1 : value;

  for (int i = 0; at && i < count && read_number (&at, &numbers[i]);)
    i++;
}

char *
tb_godot_value_dup_content (const char *value)
{
  if (!value)
    return NULL;

  const char *quote = strchr (value, '"');
  const char *open = strchr (value, '(');

  if (!quote)
    return g_strstrip (open ? g_strndup (open + 1, strcspn (open + 1, ")")) : g_strdup (value));

  GString *content = g_string_new (NULL);
  for (const char *c = quote + 1; *c && *c != '"'; c++)
    g_string_append_c (content, *c == '\\' && c[1] ? *++c : *c);
  return g_string_free (content, FALSE);
}

char *
tb_godot_section_dup_attribute (const TbGodotSection *section, const char *name)
{
  return tb_godot_value_dup_content (section ? g_hash_table_lookup (section->attributes, name) : NULL);
}

gboolean
tb_godot_section_is (const TbGodotSection *section, const char *tag, const char *type)
{
  g_autofree char *own = tb_godot_section_dup_attribute (section, "type");

  return own && g_strcmp0 (section->tag, tag) == 0 && g_str_equal (own, type);
}
