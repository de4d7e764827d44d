/* The nodes of a Godot 4 scene, with those of the scenes that it inherits and instances. */
#pragma once

#include "io/engine/tb-godot-node.h"
#include "io/engine/tb-godot-reader.h"

typedef struct
{
  TbGodotSection section;   /* only its properties, with a base scene's before those that override them */
  TbGodotResource tile_set; /* the section that last set that property */
  TbGodotPlacement placement;
} TbGodotNode;

/* The nodes in the order of the tree. A base scene that cannot be read is left out with a note, and `unread`
 * is set for the first. Neither it nor `error` may be NULL. There are no nodes after an error. */
GPtrArray *tb_godot_scene_list_nodes (TbGodotReader *reader, const TbGodotFile *scene, GError **unread,
                                      GError **error);
