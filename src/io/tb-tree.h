/* An XML or JSON document, read and changed through one set of calls. Tiled writes the same data both ways:
 * an element is an object, an attribute is a member, and repeated children are an array. One thread at a
 * time. */
#pragma once

#include <json-glib/json-glib.h>
#include <libxml/tree.h>

/* An element or an object, borrowed from its tree. One with neither is missing, and has nothing in it. */
typedef struct
{
  xmlNode *xml;
  JsonObject *json;
} TbNode;

typedef struct
{
  TbNode root;
  xmlDoc *xml;
  JsonNode *json;
  gboolean is_compact; /* its JSON is encoded on one line */
} TbTree;

/* The text's first character tells which of the two it is. */
TbTree *tb_tree_new (GBytes *text, GError **error);
GBytes *tb_tree_encode (const TbTree *tree);
void tb_tree_free (TbTree *tree);

static inline gboolean
tb_node_exists (TbNode node)
{
  return node.xml || node.json;
}

/* The element's name, or the object's "type". */
gboolean tb_node_is (TbNode node, const char *type);

TbNode tb_node_get_child (TbNode node, const char *name);

/* TbNodes: the children named `element`, or with NULL all of them; or the objects in the array or object that
 * `member` holds. */
GArray *tb_node_new_children (TbNode node, const char *element, const char *member);

/* The names of an object's members, in the order of tb_node_new_children(). Free only the list. */
GList *tb_node_list_members (TbNode node);

/* Calls `func` for the node and all below it. */
void tb_node_walk (TbNode node, void (*func) (TbNode node, gpointer data), gpointer data);

gboolean tb_node_has (TbNode node, const char *name);

/* NULL if there is none. Numbers and booleans come as text. */
char *tb_node_dup_string (TbNode node, const char *name);

/* Whether it is missing, empty or `usual`. */
gboolean tb_node_is_usual (TbNode node, const char *name, const char *usual);

/* A missing one gives `fallback`, or if that is out of range an error. So that many can be read before one
 * check, an error that is already set stays; `error` must not be NULL. The result is always in range. */
double tb_node_get_number (TbNode node, const char *name, double fallback, double min, double max,
                           GError **error);
int tb_node_get_int (TbNode node, const char *name, int fallback, int min, int max, GError **error);
gboolean tb_node_get_flag (TbNode node, const char *name, gboolean fallback, GError **error);

/* A JSON array that starts with `count` numbers. It fails too if `error` was set already. */
gboolean tb_node_get_numbers (TbNode node, const char *name, guint count, double *numbers, double min,
                              double max, GError **error);

/* A size or count that the file can do without: 0 if it is missing or makes no sense. */
int tb_node_get_hint (TbNode node, const char *name);

void tb_node_set_string (TbNode node, const char *name, const char *value);
void tb_node_set_int (TbNode node, const char *name, int value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbTree, tb_tree_free)
