/* Godot 4's TileSet and TileSetAtlasSource, in a resource or a scene, and the pages that their tiles lie in.
 */
#pragma once

#include "io/engine/tb-godot-node.h"
#include "io/engine/tb-godot-reader.h"

typedef struct
{
  int x, y;
  int source, tile[2], alternative;
} TbGodotCell;

/* Sets the face of a cell, in the layer's coordinates, and adds its tile's colour and z-index to the layer's
 * `placement`. Returns FALSE if the tile set has no picture for it. */
gboolean tb_godot_tile_set_get_face (TbGodotReader *reader, TbGodotResource set, const TbGodotCell *cell,
                                     TbGodotPlacement *placement, TbFace *face, GError **error);

/* Adds a frame for each of its tiles. */
void tb_godot_tile_set_add_all (TbGodotReader *reader, TbGodotResource set, GError **error);
