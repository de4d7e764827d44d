/* Where and how the nodes of a Godot 4 scene are drawn. */
#pragma once

#include "io/engine/tb-godot-text.h"

/* A node's own properties, on top of those that it inherits. */
typedef struct
{
  double position[2];
  double scale[2]; /* negative where it mirrors */
  double color[4]; /* a hidden node's alpha is 0 */
  int z_index;
  int filter;
  gboolean is_askew; /* it has a rotation, a skew or a scale that the members above leave out */
} TbGodotPlacement;

/* `parent` is NULL for the root. */
void tb_godot_placement_init (TbGodotPlacement *placement, const TbGodotPlacement *parent,
                              const TbGodotSection *node);

/* Each applies a property, if the section has it. Its name is `prefix` and then `modulate` or `z_index`. */
void tb_godot_placement_modulate (TbGodotPlacement *placement, const TbGodotSection *section,
                                  const char *prefix);
void tb_godot_placement_raise (TbGodotPlacement *placement, const TbGodotSection *section,
                               const char *prefix);
