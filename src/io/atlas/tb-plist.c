#include "io/atlas/tb-plist.h"

#include <math.h>

#define SEPARATORS "{}, \t\r\n"

TbNode
tb_plist_get_value (TbNode key)
{
  return (TbNode){ xmlNextElementSibling (key.xml) };
}

TbNode
tb_plist_get (TbNode dict, const char *key)
{
  for (xmlNode *child = xmlFirstElementChild (dict.xml); child; child = xmlNextElementSibling (child))
    if (xmlStrEqual (child->name, (const xmlChar *) "key"))
      {
        g_autofree char *name = tb_plist_dup_text ((TbNode){ child });

        if (g_str_equal (name, key))
          return tb_plist_get_value ((TbNode){ child });
      }
  return (TbNode){ NULL };
}

char *
tb_plist_dup_text (TbNode node)
{
  GString *text = g_string_new (NULL);

  for (const xmlNode *child = node.xml ? node.xml->children : NULL; child; child = child->next)
    if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE)
      g_string_append (text, (const char *) child->content);
  return g_string_free (text, FALSE);
}

gboolean
tb_plist_is_true (TbNode value)
{
  g_autofree char *text = tb_plist_dup_text (value);

  return tb_node_is (value, "true") || (*text && !g_str_equal (text, "0") && !g_str_equal (text, "false"));
}

GArray *
tb_plist_new_numbers (TbNode value)
{
  g_autofree char *text = tb_plist_dup_text (value);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  for (const char *word = text; *(word += strspn (word, SEPARATORS));)
    {
      char *end = NULL;
      double number = g_ascii_strtod (word, &end);

      word += strcspn (word, SEPARATORS);
      g_array_append_vals (numbers, end == word ? &number : &(double){ NAN }, 1);
    }
  return numbers;
}

void
tb_plist_set_text (TbNode value, const char *text)
{
  /* Only the second of these takes an ampersand as text. */
  xmlNodeSetContent (value.xml, NULL);
  xmlNodeAddContent (value.xml, (const xmlChar *) text);
}

void
tb_plist_shift_numbers (TbNode value, guint count, const int shift[2])
{
  g_autofree char *text = tb_plist_dup_text (value);
  g_autoptr (GString) moved = g_string_new (NULL);
  const char *rest = text;

  for (guint i = 0; i < count && rest[strspn (rest, SEPARATORS)]; i++)
    {
      char number[G_ASCII_DTOSTR_BUF_SIZE];
      char *end = NULL;

      g_string_append_len (moved, rest, (gssize) strspn (rest, SEPARATORS));
      rest += strspn (rest, SEPARATORS);
      g_ascii_formatd (number, sizeof number, "%.15g", g_ascii_strtod (rest, &end) + shift[i % 2]);
      g_string_append (moved, number);
      rest += strcspn (rest, SEPARATORS);
    }
  tb_plist_set_text (value, g_string_append (moved, rest)->str);
}

TbNode
tb_plist_reset (TbNode dict, const char *key, const char *element)
{
  TbNode value = tb_plist_get (dict, key);

  if (!value.xml)
    {
      xmlNewTextChild (dict.xml, NULL, (const xmlChar *) "key", (const xmlChar *) key);
      return (TbNode){ xmlNewChild (dict.xml, NULL, (const xmlChar *) element, NULL) };
    }
  xmlNodeSetContent (value.xml, NULL);
  xmlNodeSetName (value.xml, (const xmlChar *) element);
  return value;
}
