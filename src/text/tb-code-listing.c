#include "text/tb-code-listing.h"

#define HANG 2

/* The bytes of a comment line's indent and marker, with the space after it; 0 for a line of code. */
static gsize
measure_comment_prefix (const char *line)
{
  gsize indent = strspn (line, " ");

  if (g_str_has_prefix (line + indent, "// "))
    return indent + 3;
  return g_str_has_prefix (line + indent, "# ") ? indent + 2 : 0;
}

/* A flag for each byte: whether a new line may start there. */
static guint8 *
find_breaks (const char *line)
{
  gsize comment = measure_comment_prefix (line);
  gboolean is_terminated = g_str_has_suffix (line, ";") || g_str_has_suffix (line, ",");
  guint8 *breaks = g_malloc0 (strlen (line) + 1);
  gboolean is_quoted = FALSE;
  int depth = 0;

  for (const char *p = line + comment; *p; p++)
    {
      gboolean ends_word = FALSE;

      if (comment)
        ends_word = *p == ' ';
      else if (*p == '"' || is_quoted)
        is_quoted ^= *p == '"';
      else if (*p == '#' || g_str_has_prefix (p, "//"))
        break;
      else if (strchr ("([{", *p))
        {
          depth++;
          ends_word = *p == '(' && p[1] != ')';
        }
      else if (strchr (")]}", *p))
        depth--;
      else if (*p == ' ' && p > line)
        ends_word = (p[-1] == ',' && depth > 0) || (strchr ("=:", p[-1]) && (is_terminated || depth > 0));
      breaks[p + 1 - line] = ends_word && p[1] != '\0' && p[1] != '{';
    }
  return breaks;
}

/* Where the line that starts at `start` ends: at the last break that fits, or failing that at the first. */
static gsize
find_end (const char *line, const guint8 *breaks, gsize start, glong room)
{
  gsize length = strlen (line);
  gsize end = start;

  for (gsize at = start + 1; at <= length; at++)
    if (breaks[at] || at == length)
      {
        if (end > start && g_utf8_strlen (line + start, (gssize) (at - start)) - (line[at - 1] == ' ') > room)
          break;
        end = at;
      }
  return end;
}

void
tb_code_listing_append_line (GString *listing, const char *line, int columns)
{
  g_autofree guint8 *breaks = find_breaks (line);
  gsize comment = measure_comment_prefix (line);
  g_autofree char *prefix = comment ? g_strndup (line, comment) : g_strnfill (strspn (line, " ") + HANG, ' ');

  for (gsize start = 0; line[start];)
    {
      gsize end = find_end (line, breaks, start, columns - (start > 0 ? (glong) strlen (prefix) : 0));

      if (start > 0)
        g_string_append_printf (listing, "\n%s", prefix);
      g_string_append_len (listing, line + start, (gssize) (end - start) - (line[end - 1] == ' '));
      start = end;
    }
}

void
tb_code_listing_scan (const char *listing, TbSyntaxFunc *func, gpointer data)
{
  /* A group for each TbSyntax. */
  g_autoptr (GRegex) regex = g_regex_new ("((?://|# ).*)"
                                          "|(\"[^\"\\n]*\")"
                                          "|\\b([A-Za-z_]\\w*)(?=\\()"
                                          "|\\b([A-Z][A-Z0-9]*_[A-Z0-9_]+|[A-Z]{4,}|true|false)\\b"
                                          "|\\b(\\d[\\w.]*)",
                                          0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, listing, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      int group = g_match_info_get_match_count (match) - 1;
      int start = 0;
      int end = 0;

      g_match_info_fetch_pos (match, group, &start, &end);
      func ((TbSyntax) (group - 1), start, end, data);
    }
}
