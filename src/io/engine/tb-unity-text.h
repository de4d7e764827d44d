/* The first YAML document of one of Unity's files, as its scalars. */
#pragma once

#include "io/engine/tb-text-edit.h"

typedef struct TbUnityNode TbUnityNode;

struct TbUnityNode
{
  char *name;          /* in its mapping; NULL in a sequence */
  char *value;         /* NULL unless it is a scalar */
  TbTextRange range;   /* of a scalar */
  GPtrArray *children; /* NULL for a scalar */
};

TbUnityNode *tb_unity_text_parse (GBytes *text, GError **error);
void tb_unity_node_free (TbUnityNode *node);

/* `path` has names with slashes between. `node` may be NULL, and so may the answer. */
const TbUnityNode *tb_unity_node_find (const TbUnityNode *node, const char *path);

/* It is held to what an int can take. */
double tb_unity_node_get_number (const TbUnityNode *node, const char *path, double fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbUnityNode, tb_unity_node_free)
