#include "io/atlas/tb-font-text.h"

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

/* A line has about a dozen. The rest are kept, and not read. */
#define MAX_WORDS 32

typedef struct
{
  const char *words; /* after the tag */
  JsonObject *values;
} Line;

struct TbFontText
{
  char *bytes;
  GArray *lines; /* those that have a node */
};

typedef struct
{
  char *key, *value;
  const char *start, *end; /* of the value in the text, within its quotes */
  const char *next;
} Word;

static void
word_clear (Word *word)
{
  g_clear_pointer (&word->key, g_free);
  g_clear_pointer (&word->value, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Word, word_clear)

/* Nothing is escaped, and some tools write letter=""", so only a quote before a blank ends a value. */
static const char *
find_last_quote (const char *start)
{
  const char *end = start + strcspn (start, "\"" LINE_ENDS);

  while (*end == '"' && !strchr (BLANKS LINE_ENDS, end[1]))
    end += 1 + strcspn (end + 1, "\"" LINE_ENDS);
  return end;
}

/* Moves on to the word at `next`, unless the line ends there. */
static gboolean
read_word (Word *word)
{
  const char *key = word->next + strspn (word->next, BLANKS);
  const char *equals = key + strcspn (key, "=" BLANKS LINE_ENDS);
  gboolean is_quoted = equals[0] == '=' && equals[1] == '"';

  word_clear (word);
  if (strchr (LINE_ENDS, *key))
    return FALSE;

  word->start = equals + (*equals == '=') + is_quoted;
  word->end =
      is_quoted ? find_last_quote (word->start) : word->start + strcspn (word->start, BLANKS LINE_ENDS);
  word->next = word->end + (is_quoted && *word->end == '"');
  word->key = g_strndup (key, equals - key);
  word->value = g_strndup (word->start, word->end - word->start);
  return TRUE;
}

TbFontText *
tb_font_text_new (GBytes *bytes)
{
  TbFontText *text = g_new (TbFontText, 1);
  gsize size = g_bytes_get_size (bytes);

  text->bytes = size ? g_strndup (g_bytes_get_data (bytes, NULL), size) : g_strdup ("");
  text->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  return text;
}

void
tb_font_text_free (TbFontText *text)
{
  for (guint i = 0; i < text->lines->len; i++)
    json_object_unref (g_array_index (text->lines, Line, i).values);
  g_array_unref (text->lines);
  g_free (text->bytes);
  g_free (text);
}

static int
compare_lines (gconstpointer first, gconstpointer second)
{
  const char *a = ((const Line *) first)->words;
  const char *b = ((const Line *) second)->words;

  return (a > b) - (a < b);
}

GArray *
tb_font_text_new_nodes (TbFontText *text, const char *tag, guint most)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (TbNode));
  gsize length = strlen (tag);

  for (const char *at = text->bytes; nodes->len < most && *(at += strspn (at, BLANKS LINE_ENDS));
       at += strcspn (at, LINE_ENDS))
    if (strncmp (at, tag, length) == 0 && strspn (at + length, BLANKS) > 0)
      {
        Line line = { at + length, json_object_new () };
        g_auto (Word) word = { .next = line.words };

        for (int i = 0; i < MAX_WORDS && read_word (&word); i++)
          json_object_set_string_member (line.values, word.key, word.value);
        g_array_append_val (text->lines, line);
        g_array_append_vals (nodes, &(TbNode){ .json = line.values }, 1);
      }
  g_array_sort (text->lines, compare_lines);
  return nodes;
}

/* Returns where the text that has not been copied begins. */
static const char *
append_line (GString *out, const char *copied, const Line *line)
{
  TbNode node = { .json = line->values };
  g_auto (Word) word = { .next = line->words };
  g_autoptr (GList) unwritten = tb_node_list_members (node);

  for (int i = 0; i < MAX_WORDS && read_word (&word); i++)
    {
      g_autofree char *value = tb_node_dup_string (node, word.key);
      gboolean adds_quotes = word.start[-1] != '"' && strpbrk (value, BLANKS);

      unwritten =
          g_list_delete_link (unwritten, g_list_find_custom (unwritten, word.key, (GCompareFunc) strcmp));
      if (g_str_equal (value, word.value))
        continue;
      g_string_append_len (out, copied, word.start - copied);
      g_string_append (out, strchr ("=\"", word.start[-1]) ? "" : "=");
      g_string_append_printf (out, adds_quotes ? "\"%s\"" : "%s", value);
      copied = word.end;
    }

  g_string_append_len (out, copied, word.next - copied);
  for (GList *key = unwritten; key; key = key->next)
    {
      g_autofree char *value = tb_node_dup_string (node, key->data);

      g_string_append_printf (out, strpbrk (value, BLANKS) ? " %s=\"%s\"" : " %s=%s", (char *) key->data,
                              value);
    }
  return word.next;
}

GBytes *
tb_font_text_encode (const TbFontText *text)
{
  GString *out = g_string_new (NULL);
  const char *copied = text->bytes;

  for (guint i = 0; i < text->lines->len; i++)
    copied = append_line (out, copied, &g_array_index (text->lines, Line, i));
  return g_string_free_to_bytes (g_string_append (out, copied));
}
