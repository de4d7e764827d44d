#include "io/engine/tb-unity-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <yaml.h>

#include "base/tb-error.h"

#define MAX_DEPTH 32
#define MAX_NODES 2097152
#define MAX_NUMBER 1e9

typedef struct
{
  TbUnityNode *open[MAX_DEPTH + 1]; /* the first holds the document */
  gboolean is_mapping[MAX_DEPTH + 1];
  int depth, n_nodes;
  char *name; /* of the value that comes next */

  /* libyaml counts characters. */
  const char *text;
  gsize size, character, byte;
} Builder;

void
tb_unity_node_free (TbUnityNode *node)
{
  g_free (node->name);
  g_free (node->value);
  g_clear_pointer (&node->children, g_ptr_array_unref);
  g_free (node);
}

static gsize
find_byte (Builder *builder, yaml_mark_t mark)
{
  for (; builder->character < mark.index && builder->byte < builder->size; builder->character++)
    builder->byte = g_utf8_next_char (builder->text + builder->byte) - builder->text;
  return builder->byte;
}

static TbUnityNode *
new_parent (void)
{
  TbUnityNode *node = g_new0 (TbUnityNode, 1);

  node->children = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_unity_node_free);
  return node;
}

static void
add_node (Builder *builder, TbUnityNode *node)
{
  node->name = g_steal_pointer (&builder->name);
  g_ptr_array_add (builder->open[builder->depth]->children, node);
  builder->n_nodes++;
}

/* An alias counts as an empty scalar: Unity writes none. */
static void
add_scalar (Builder *builder, const yaml_event_t *event)
{
  char *value = g_strdup (event->type == YAML_SCALAR_EVENT ? (const char *) event->data.scalar.value : "");

  if (builder->is_mapping[builder->depth] && !builder->name)
    {
      builder->name = value;
      return;
    }

  TbUnityNode *node = g_new0 (TbUnityNode, 1);
  node->value = value;
  node->range.start = find_byte (builder, event->start_mark);
  node->range.end = find_byte (builder, event->end_mark);
  add_node (builder, node);
}

/* Returns FALSE past a limit. */
static gboolean
take_event (Builder *builder, const yaml_event_t *event)
{
  if (event->type == YAML_SCALAR_EVENT || event->type == YAML_ALIAS_EVENT)
    add_scalar (builder, event);
  else if (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT)
    {
      g_clear_pointer (&builder->name, g_free);
      builder->depth = MAX (builder->depth - 1, 0);
    }
  else if (event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT)
    {
      if (builder->depth == MAX_DEPTH)
        return FALSE;

      TbUnityNode *node = new_parent ();
      add_node (builder, node);
      builder->open[++builder->depth] = node;
      builder->is_mapping[builder->depth] = event->type == YAML_MAPPING_START_EVENT;
    }
  return builder->n_nodes <= MAX_NODES;
}

static gboolean
build (Builder *builder, yaml_parser_t *parser, GError **error)
{
  for (gboolean is_done = FALSE; !is_done;)
    {
      yaml_event_t event;

      if (!yaml_parser_parse (parser, &event))
        {
          g_set_error (error, TB_ERROR, TB_ERROR_FILE, _ ("Its YAML is broken at line %d: %s"),
                       (int) parser->problem_mark.line + 1, parser->problem ? parser->problem : "");
          return FALSE;
        }

      gboolean fits = take_event (builder, &event);
      is_done = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
      yaml_event_delete (&event);
      if (!fits)
        {
          g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
                       _ ("It has more than %d values or nests deeper than %d, which is the limit"),
                       MAX_NODES, MAX_DEPTH);
          return FALSE;
        }
    }
  return TRUE;
}

TbUnityNode *
tb_unity_text_parse (GBytes *text, GError **error)
{
  g_autoptr (TbUnityNode) holder = new_parent ();
  gsize size = g_bytes_get_size (text);
  Builder builder = { { holder }, .text = size ? g_bytes_get_data (text, NULL) : "", .size = size };
  yaml_parser_t parser;

  if (!g_utf8_validate_len (builder.text, size, NULL))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_FILE, _ ("It is not UTF-8 text; save it as UTF-8"));
      return NULL;
    }

  yaml_parser_initialize (&parser);
  yaml_parser_set_encoding (&parser, YAML_UTF8_ENCODING);
  yaml_parser_set_input_string (&parser, (const guchar *) builder.text, size);

  gboolean is_built = build (&builder, &parser, error);
  yaml_parser_delete (&parser);
  g_free (builder.name);
  if (!is_built)
    return NULL;
  return holder->children->len > 0 ? g_ptr_array_steal_index (holder->children, 0) : new_parent ();
}

static const TbUnityNode *
find_child (const TbUnityNode *node, const char *name)
{
  for (guint i = 0; node && node->children && i < node->children->len; i++)
    if (g_strcmp0 (((const TbUnityNode *) node->children->pdata[i])->name, name) == 0)
      return node->children->pdata[i];
  return NULL;
}

const TbUnityNode *
tb_unity_node_find (const TbUnityNode *node, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);

  for (char **name = names; *name; name++)
    node = find_child (node, *name);
  return node;
}

double
tb_unity_node_get_number (const TbUnityNode *node, const char *path, double fallback)
{
  const TbUnityNode *found = tb_unity_node_find (node, path);
  char *end = NULL;

  if (!found || !found->value)
    return fallback;

  double number = g_ascii_strtod (found->value, &end);
  return end == found->value || *end || isnan (number) ? fallback : CLAMP (number, -MAX_NUMBER, MAX_NUMBER);
}
