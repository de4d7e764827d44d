/* As SceneState::instantiate() in Godot's packed_scene.cpp: a base scene is built first, and then the
 * properties of the scene that uses it are set. */
#include "io/engine/tb-godot-scene.h"

#define MAX_DEPTH 32

typedef struct Node Node;

struct Node
{
  TbGodotNode node;
  const Node *parent;
  GPtrArray *children;
  GHashTable *by_name;
  gboolean is_unread; /* it is from a base scene that was not read, so it may have any child */
};

/* A scene that is being built. */
typedef struct
{
  const TbGodotFile *scene;
  Node *root;
  TbGodotResource instance; /* the heading that asked for it, whose properties are set last */
  guint next;               /* of its nodes */
} Frame;

typedef struct
{
  TbGodotReader *reader;
  GPtrArray *nodes;
  GArray *frames;      /* outermost first */
  GHashTable *refused; /* the paths of those that could not be read */
  GError **unread;
  gsize n_sections, n_values;
} Builder;

static void
node_free (gpointer data)
{
  Node *node = data;

  g_ptr_array_unref (node->node.section.properties);
  g_hash_table_unref (node->node.section.by_name);
  g_ptr_array_unref (node->children);
  g_hash_table_unref (node->by_name);
  g_free (node);
}

/* `index` is its place among its siblings, or negative for the last. */
static Node *
add_node (Builder *builder, Node *parent, const char *name, gint64 index)
{
  Node *node = g_new (Node, 1);

  *node = (Node){
    .node.section = { .properties = g_ptr_array_new (),
                      .by_name = g_hash_table_new (g_str_hash, g_str_equal) },
    .parent = parent,
    .children = g_ptr_array_new (),
    .by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  g_ptr_array_add (builder->nodes, node);
  if (parent)
    {
      g_ptr_array_insert (parent->children, index >= 0 && index < parent->children->len ? (int) index : -1,
                          node);
      g_hash_table_insert (parent->by_name, g_strdup (name), node);
    }
  return node;
}

static Node *
find_child (Builder *builder, Node *parent, const char *name)
{
  Node *child = g_hash_table_lookup (parent->by_name, name);

  if (!child && parent->is_unread && ++builder->n_sections <= TB_GODOT_MAX_SECTIONS)
    {
      child = add_node (builder, parent, name, -1);
      child->is_unread = TRUE;
    }
  return child;
}

/* The editor gives the root a node whose parent has vanished. */
static Node *
find_parent (Builder *builder, Node *root, char *path)
{
  Node *node = root;
  char *rest = NULL;

  for (char *name = strtok_r (path, "/", &rest); node && name; name = strtok_r (NULL, "/", &rest))
    if (!g_str_equal (name, "."))
      node = find_child (builder, node, name);
  return node ? node : root;
}

/* A heading with no type and no instance changes a base scene's node. NULL if that has vanished. */
static Node *
find_node (Builder *builder, Node *root, const TbGodotSection *section)
{
  g_autofree char *path = tb_godot_section_dup_attribute (section, "parent");
  g_autofree char *name = tb_godot_section_dup_attribute (section, "name");
  g_autofree char *index = tb_godot_section_dup_attribute (section, "index");

  if (!path || !name)
    return path ? NULL : root;

  Node *parent = find_parent (builder, root, path);
  return g_hash_table_contains (section->attributes, "type")
                 || g_hash_table_contains (section->attributes, "instance")
             ? add_node (builder, parent, name, index ? g_ascii_strtoll (index, NULL, 10) : -1)
             : find_child (builder, parent, name);
}

static void
set_properties (TbGodotNode *node, TbGodotResource from)
{
  for (guint i = 0; i < from.section->properties->len; i++)
    {
      TbGodotProperty *property = from.section->properties->pdata[i];

      g_ptr_array_add (node->section.properties, property);
      g_hash_table_insert (node->section.by_name, property->name, property);
    }
  if (tb_godot_section_get (from.section, "tile_set"))
    node->tile_set = from;
}

/* Godot finds a scene that has moved by its UID, and most bases hold no tiles, so one that is not read does
 * not stop the rest. Models and binary scenes are not opened. */
static const TbGodotFile *
open_base (Builder *builder, TbGodotResource node)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *path = tb_godot_reader_dup_base (builder->reader, node, &cause);
  const TbGodotFile *base = NULL;

  if (path && g_str_has_suffix (path, ".tscn") && !g_hash_table_contains (builder->refused, path))
    base = tb_godot_reader_open_file (builder->reader, path, &cause);
  if (cause && g_hash_table_add (builder->refused, g_strdup (path ? path : "")))
    {
      g_ptr_array_add (builder->reader->atlas_file->notes,
                       g_strdup_printf (_ ("An instanced scene is left out. %s."), cause->message));
      if (!*builder->unread)
        *builder->unread = g_steal_pointer (&cause);
    }
  return base;
}

static void
enter (Builder *builder, Frame frame, GError **error)
{
  g_autofree char *name = g_filename_display_basename (frame.scene->path);

  for (guint i = 0; i < builder->frames->len; i++)
    if (g_array_index (builder->frames, Frame, i).scene == frame.scene)
      tb_atlas_file_fail (error, _ ("“%s” inherits or instances itself"), name);
  if (builder->frames->len == MAX_DEPTH)
    tb_atlas_file_fail (error, _ ("Its scenes are nested more than %d deep, which is the limit"), MAX_DEPTH);
  g_array_append_val (builder->frames, frame);
}

static void
build_node (Builder *builder, Node *root, TbGodotResource from, GError **error)
{
  Node *node = find_node (builder, root, from.section);

  builder->n_values += from.section->properties->len;
  if (!tb_godot_text_check_counts (++builder->n_sections, builder->n_values, error) || !node)
    return;

  gboolean is_instance = g_hash_table_contains (from.section->attributes, "instance");
  const TbGodotFile *base = is_instance ? open_base (builder, from) : NULL;
  node->is_unread |= is_instance && !base;
  if (base)
    enter (builder, (Frame){ base, node, from }, error);
  else
    set_properties (&node->node, from);
}

static void
build (Builder *builder, const TbGodotFile *scene, Node *root, GError **error)
{
  enter (builder, (Frame){ scene, root }, error);
  while (!*error && builder->frames->len > 0)
    {
      Frame *frame = &g_array_index (builder->frames, Frame, builder->frames->len - 1);

      if (frame->next < frame->scene->nodes->len)
        build_node (builder, frame->root,
                    (TbGodotResource){ frame->scene, frame->scene->nodes->pdata[frame->next++] }, error);
      else
        {
          if (frame->instance.section)
            set_properties (&frame->root->node, frame->instance);
          g_array_set_size (builder->frames, builder->frames->len - 1);
        }
    }
}

GPtrArray *
tb_godot_scene_list_nodes (TbGodotReader *reader, const TbGodotFile *scene, GError **unread, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func (node_free);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  g_autoptr (GHashTable) refused = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Builder builder = { reader, nodes, frames, refused, unread };

  g_ptr_array_add (waiting, add_node (&builder, NULL, NULL, -1));
  build (&builder, scene, waiting->pdata[0], error);
  if (*error)
    return g_ptr_array_new ();

  for (guint place = 0; waiting->len > 0; place++)
    {
      Node *node = nodes->pdata[place] = g_ptr_array_steal_index (waiting, waiting->len - 1);

      tb_godot_placement_init (&node->node.placement, node->parent ? &node->parent->node.placement : NULL,
                               &node->node.section);
      for (guint i = node->children->len; i > 0; i--)
        g_ptr_array_add (waiting, node->children->pdata[i - 1]);
    }
  return g_steal_pointer (&nodes);
}
