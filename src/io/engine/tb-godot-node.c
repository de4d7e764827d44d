#include "io/engine/tb-godot-node.h"

#include <math.h>

/* RenderingServer.CANVAS_ITEM_Z_MAX */
#define MAX_Z_INDEX 4096

#define MAX_SCALE 64

void
tb_godot_placement_modulate (TbGodotPlacement *placement, const TbGodotSection *section, const char *prefix)
{
  g_autofree char *name = g_strconcat (prefix, "modulate", NULL);
  double color[4] = { 1, 1, 1, 1 };

  tb_godot_section_get_numbers (section, name, color, 4);
  for (int i = 0; i < 4; i++)
    placement->color[i] *= CLAMP (color[i], 0, 1);
}

void
tb_godot_placement_raise (TbGodotPlacement *placement, const TbGodotSection *section, const char *prefix)
{
  g_autofree char *name = g_strconcat (prefix, "z_index", NULL);
  int z_index = placement->z_index + tb_godot_section_get_int (section, name, 0);

  placement->z_index = CLAMP (z_index, -MAX_Z_INDEX, MAX_Z_INDEX);
}

static void
transform (TbGodotPlacement *placement, const TbGodotSection *node)
{
  double position[2] = { 0 }, scale[2] = { 1, 1 }, rotation = 0, skew = 0;

  tb_godot_section_get_numbers (node, "position", position, 2);
  tb_godot_section_get_numbers (node, "scale", scale, 2);
  tb_godot_section_get_numbers (node, "rotation", &rotation, 1);
  tb_godot_section_get_numbers (node, "skew", &skew, 1);
  placement->is_askew |= rotation != 0 || skew != 0;
  for (int axis = 0; axis < 2; axis++)
    {
      double whole = placement->scale[axis] * scale[axis];

      placement->position[axis] += placement->scale[axis] * position[axis];
      if (fabs (whole) >= 1.0 / MAX_SCALE && fabs (whole) <= MAX_SCALE)
        placement->scale[axis] = whole;
      else
        placement->is_askew = TRUE;
    }
}

void
tb_godot_placement_init (TbGodotPlacement *placement, const TbGodotPlacement *parent,
                         const TbGodotSection *node)
{
  static const TbGodotPlacement root = { .scale = { 1, 1 }, .color = { 1, 1, 1, 1 } };
  int filter = tb_godot_section_get_int (node, "texture_filter", 0);

  *placement = parent ? *parent : root;
  transform (placement, node);
  tb_godot_placement_modulate (placement, node, "");
  if (!tb_godot_section_get_int (node, "visible", TRUE))
    placement->color[3] = 0;
  if (!tb_godot_section_get_int (node, "z_as_relative", TRUE))
    placement->z_index = 0;
  tb_godot_placement_raise (placement, node, "");
  placement->filter = filter ? filter : placement->filter;
}
