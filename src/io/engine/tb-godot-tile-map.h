/* The TileMapLayer and TileMap nodes of a Godot 4 scene. */
#pragma once

#include "io/engine/tb-godot-scene.h"

/* Adds a face for each cell that shows, in the order of drawing, and notes on what is left out. */
void tb_godot_tile_map_add_all (TbGodotReader *reader, const GPtrArray *nodes, GError **error);
