#include "io/tb-tree.h"

#include <glib/gi18n.h>
#include <libxml/parser.h>
#include <math.h>

#include "base/tb-error.h"

#define MAX_DEPTH 100
#define MAX_HINT (1 << 20)
#define MAX_QUOTE 24

/* How JSON-GLib starts a message, before the line and column. */
#define JSON_PLACE "<data>:"

static void
ignore_message (gpointer data, const char *format, ...)
{
}

static gboolean
check_utf8 (const char *text, gsize size, GError **error)
{
  if (g_utf8_validate_len (text, size, NULL))
    return TRUE;
  g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("It is not UTF-8 text; save it as UTF-8"));
  return FALSE;
}

static gboolean
parse_xml (TbTree *tree, const char *text, gsize size, GError **error)
{
  static gsize is_ready;

  if (g_once_init_enter (&is_ready))
    {
      xmlInitParser ();
      g_once_init_leave (&is_ready, 1);
    }

  xmlParserCtxt *context = xmlNewParserCtxt ();
  xmlSetGenericErrorFunc (NULL, ignore_message);
  tree->xml = xmlCtxtReadMemory (context, text, (int) size, NULL, NULL,
                                 XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
  xmlSetGenericErrorFunc (NULL, NULL);
  tree->root.xml = xmlDocGetRootElement (tree->xml);

  const xmlError *cause = xmlCtxtGetLastError (context);
  if (!tree->root.xml && check_utf8 (text, size, error))
    g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("Its XML is broken at line %d: %s"),
                 cause ? cause->line : 1, cause && cause->message ? cause->message : "");
  xmlFreeParserCtxt (context);
  return tree->root.xml != NULL;
}

/* JSON-GLib recurses without a limit. It also reads one value after another, and comments and single quotes,
 * which could hide brackets from this count, and which JSON does not have. */
static gboolean
check_json (const char *text, gsize size, GError **error)
{
  gboolean is_quoted = FALSE;
  gboolean is_over = FALSE;
  int depth = 0;
  int line = 1;

  for (gsize i = 0; i < size; i++)
    {
      line += text[i] == '\n';
      if (is_over ? !g_ascii_isspace (text[i]) : !is_quoted && strchr ("'/#", text[i]))
        depth = -1;
      else if (text[i] == '"')
        is_quoted = !is_quoted;
      else if (is_quoted)
        i += text[i] == '\\';
      else if (text[i] == '[' || text[i] == '{')
        depth++;
      else if (text[i] == ']' || text[i] == '}')
        is_over = --depth == 0;

      if (depth < 0 || depth > MAX_DEPTH)
        {
          g_set_error (error, TB_ERROR, TB_ERROR_FILE,
                       depth < 0 ? _ ("Its JSON has a stray character at line %d")
                                 : _ ("Its JSON is nested too deeply at line %d"),
                       line);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
parse_json (TbTree *tree, const char *text, gsize size, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) cause = NULL;

  if (!check_utf8 (text, size, error) || !check_json (text, size, error))
    return FALSE;
  if (!json_parser_load_from_data (parser, text, (gssize) size, &cause))
    {
      const char *colon = strstr (cause->message, ": ");

      if (g_str_has_prefix (cause->message, JSON_PLACE) && colon)
        g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("Its JSON is broken at line %d: %s"),
                     (int) g_ascii_strtoll (cause->message + strlen (JSON_PLACE), NULL, 10), colon + 2);
      else
        g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("Its JSON is broken: %s"), cause->message);
      return FALSE;
    }

  JsonNode *root = json_parser_get_root (parser);
  if (!root || !JSON_NODE_HOLDS_OBJECT (root))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("It is neither XML nor a JSON object"));
      return FALSE;
    }
  tree->json = json_node_copy (root);
  tree->root.json = json_node_get_object (tree->json);
  return TRUE;
}

TbTree *
tb_tree_new (GBytes *text, GError **error)
{
  g_autoptr (TbTree) tree = g_new0 (TbTree, 1);
  gsize size = 0;
  const char *data = g_bytes_get_data (text, &size);
  gsize start = 0;

  while (start < size && g_ascii_isspace (data[start]))
    start++;
  if (start == size)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("It is empty"));
      return NULL;
    }

  /* XML in UTF-16 starts with a byte order mark. */
  if (!data[start] || !strchr ("{[<\xff\xfe", data[start]))
    {
      g_autofree char *first = g_strndup (data + start, MIN (size - start, MAX_QUOTE));

      first[strcspn (first, "\r\n")] = '\0';
      if (check_utf8 (data, size, error))
        g_set_error (error, TB_ERROR, TB_ERROR_FILE,
                     _ ("It is neither XML nor a JSON object: it starts with “%s”"), first);
      return NULL;
    }

  gboolean is_json = data[start] == '{' || data[start] == '[';
  return (is_json ? parse_json (tree, data, size, error)
                  : parse_xml (tree, data + start, size - start, error))
             ? g_steal_pointer (&tree)
             : NULL;
}

GBytes *
tb_tree_encode (const TbTree *tree)
{
  if (tree->json)
    {
      g_autofree char *json = json_to_string (tree->json, !tree->is_compact);

      return g_string_free_to_bytes (g_string_append_c (g_string_new (json), '\n'));
    }

  xmlChar *xml = NULL;
  int size = 0;

  xmlDocDumpMemoryEnc (tree->xml, &xml, &size, "UTF-8");
  return g_bytes_new_with_free_func (xml, size, xmlFree, xml);
}

void
tb_tree_free (TbTree *tree)
{
  g_clear_pointer (&tree->xml, xmlFreeDoc);
  g_clear_pointer (&tree->json, json_node_unref);
  g_free (tree);
}

static JsonNode *
get_member (TbNode node, const char *name)
{
  return node.json ? json_object_get_member (node.json, name) : NULL;
}

static TbNode
from_json (JsonNode *json)
{
  return (TbNode){ .json = json && JSON_NODE_HOLDS_OBJECT (json) ? json_node_get_object (json) : NULL };
}

gboolean
tb_node_is (TbNode node, const char *type)
{
  g_autofree char *own =
      node.xml ? g_strdup ((const char *) node.xml->name) : tb_node_dup_string (node, "type");

  return g_strcmp0 (own, type) == 0;
}

TbNode
tb_node_get_child (TbNode node, const char *name)
{
  for (xmlNode *child = xmlFirstElementChild (node.xml); child; child = xmlNextElementSibling (child))
    if (xmlStrEqual (child->name, (const xmlChar *) name))
      return (TbNode){ child };
  return from_json (get_member (node, name));
}

static GList *
list_json (JsonNode *json)
{
  if (json && JSON_NODE_HOLDS_ARRAY (json))
    return json_array_get_elements (json_node_get_array (json));
  return from_json (json).json ? json_object_get_values (json_node_get_object (json)) : NULL;
}

GArray *
tb_node_new_children (TbNode node, const char *element, const char *member)
{
  GArray *children = g_array_new (FALSE, FALSE, sizeof (TbNode));
  g_autoptr (GList) values = list_json (get_member (node, member));

  for (xmlNode *child = xmlFirstElementChild (node.xml); child; child = xmlNextElementSibling (child))
    if (!element || xmlStrEqual (child->name, (const xmlChar *) element))
      g_array_append_vals (children, &(TbNode){ child }, 1);
  for (GList *link = values; link; link = link->next)
    {
      TbNode child = from_json (link->data);

      g_array_append_val (children, child);
    }
  return children;
}

GList *
tb_node_list_members (TbNode node)
{
  return node.json ? json_object_get_members (node.json) : NULL;
}

/* Both parsers limit the depth. */
/* NOLINTBEGIN(misc-no-recursion) */
static void
walk_json (GList *values, void (*func) (TbNode node, gpointer data), gpointer data)
{
  for (GList *link = values; link; link = link->next)
    if (JSON_NODE_HOLDS_OBJECT (link->data))
      tb_node_walk (from_json (link->data), func, data);
    else
      walk_json (list_json (link->data), func, data);
  g_list_free (values);
}

void
tb_node_walk (TbNode node, void (*func) (TbNode node, gpointer data), gpointer data)
{
  func (node, data);
  for (xmlNode *child = xmlFirstElementChild (node.xml); child; child = xmlNextElementSibling (child))
    tb_node_walk ((TbNode){ child }, func, data);
  if (node.json)
    walk_json (json_object_get_values (node.json), func, data);
}
/* NOLINTEND(misc-no-recursion) */

gboolean
tb_node_has (TbNode node, const char *name)
{
  return node.xml ? xmlHasProp (node.xml, (const xmlChar *) name) != NULL : get_member (node, name) != NULL;
}

char *
tb_node_dup_string (TbNode node, const char *name)
{
  JsonNode *member = get_member (node, name);

  if (member && JSON_NODE_HOLDS_VALUE (member))
    return json_node_get_value_type (member) == G_TYPE_STRING ? json_node_dup_string (member)
                                                              : json_to_string (member, FALSE);

  xmlChar *value = node.xml ? xmlGetProp (node.xml, (const xmlChar *) name) : NULL;
  char *copy = g_strdup ((const char *) value);

  xmlFree (value);
  return copy;
}

gboolean
tb_node_is_usual (TbNode node, const char *name, const char *usual)
{
  g_autofree char *value = tb_node_dup_string (node, name);

  return !value || !*value || g_ascii_strcasecmp (value, usual) == 0;
}

/* NAN unless it is a JSON number. */
static double
get_json_number (JsonNode *json)
{
  GType type = json ? json_node_get_value_type (json) : G_TYPE_INVALID;

  return type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double (json) : NAN;
}

static double
get_number (TbNode node, const char *name, double fallback, const double range[2], gboolean is_whole,
            GError **error)
{
  double plain = get_json_number (get_member (node, name));

  if (plain >= range[0] && plain <= range[1] && (!is_whole || plain == floor (plain)))
    return plain;

  g_autofree char *text = tb_node_dup_string (node, name);
  char *end = NULL;
  double number = text ? g_ascii_strtod (g_strstrip (text), &end) : fallback;

  if (number >= range[0] && number <= range[1] && (!is_whole || number == floor (number))
      && (!text || (*text && !*end)))
    return number;

  if (!*error && !text)
    g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("“%s” is missing"), name);
  else if (!*error)
    g_set_error (error, TB_ERROR, TB_ERROR_FILE,
                 is_whole ? _ ("“%s” is “%s”, and not a whole number from %.0f to %.0f")
                          : _ ("“%s” is “%s”, and not a number from %.0f to %.0f"),
                 name, text, range[0], range[1]);
  return CLAMP (0, range[0], range[1]);
}

double
tb_node_get_number (TbNode node, const char *name, double fallback, double min, double max, GError **error)
{
  return get_number (node, name, fallback, (double[]){ min, max }, FALSE, error);
}

int
tb_node_get_int (TbNode node, const char *name, int fallback, int min, int max, GError **error)
{
  return (int) get_number (node, name, fallback, (double[]){ min, max }, TRUE, error);
}

gboolean
tb_node_get_flag (TbNode node, const char *name, gboolean fallback, GError **error)
{
  g_autofree char *text = tb_node_dup_string (node, name);

  if (text && (g_ascii_strcasecmp (text, "true") == 0 || g_ascii_strcasecmp (text, "false") == 0))
    return g_ascii_tolower (*text) == 't';
  return tb_node_get_int (node, name, fallback, 0, 1, error);
}

gboolean
tb_node_get_numbers (TbNode node, const char *name, guint count, double *numbers, double min, double max,
                     GError **error)
{
  JsonNode *member = get_member (node, name);
  JsonArray *array = member && JSON_NODE_HOLDS_ARRAY (member) ? json_node_get_array (member) : NULL;
  gboolean is_fit = array && json_array_get_length (array) >= count;

  for (guint i = 0; i < count && is_fit; i++)
    {
      numbers[i] = get_json_number (json_array_get_element (array, i));
      is_fit = numbers[i] >= min && numbers[i] <= max;
    }
  if (!is_fit && !*error)
    g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("“%s” is not a list of %u numbers from %.0f to %.0f"),
                 name, count, min, max);
  return is_fit && !*error;
}

int
tb_node_get_hint (TbNode node, const char *name)
{
  g_autoptr (GError) ignored = NULL;

  return tb_node_get_int (node, name, 0, 0, MAX_HINT, &ignored);
}

void
tb_node_set_string (TbNode node, const char *name, const char *value)
{
  if (node.xml)
    xmlSetProp (node.xml, (const xmlChar *) name, (const xmlChar *) value);
  else if (node.json)
    json_object_set_string_member (node.json, name, value);
}

void
tb_node_set_int (TbNode node, const char *name, int value)
{
  g_autofree char *text = g_strdup_printf ("%d", value);

  if (node.json)
    json_object_set_int_member (node.json, name, value);
  else
    tb_node_set_string (node, name, text);
}
