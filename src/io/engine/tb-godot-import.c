/* Godot 4's project.godot and .import. */
#include "io/engine/tb-import-private.h"

/* compress/mode */
#define VRAM_COMPRESSED 2
#define BASIS_UNIVERSAL 4

/* The values of CanvasItem.texture_filter, after the one that inherits. */
enum
{
  NEAREST = 1,
  LINEAR,
  NEAREST_MIPMAP,
  LINEAR_MIPMAP,
  NEAREST_ANISOTROPIC,
  LINEAR_ANISOTROPIC,
};

/* The editor makes these three changes when it first sees a texture in a 3D material. */
gboolean
tb_godot_import_is_3d (const GPtrArray *import)
{
  const TbGodotSection *params = tb_godot_text_find (import, "params");
  int mode = tb_godot_section_get_int (params, "compress/mode", 0);

  return (mode == VRAM_COMPRESSED || mode == BASIS_UNIVERSAL)
         && tb_godot_section_get_int (params, "mipmaps/generate", FALSE)
         && !tb_godot_section_get_int (params, "detect_3d/compress_to", TRUE);
}

static void
append_filter (GString *keys, const TbGodotSection *rendering, int filter, gboolean has_levels)
{
  const char *within = filter % 2 ? "nearest" : "linear";
  gboolean takes_one =
      tb_godot_section_get_int (rendering, "textures/default_filters/use_nearest_mipmap_filter", FALSE);

  g_string_append_printf (keys, " mag-filter=%s min-filter=%s", within, within);
  if (has_levels && filter >= NEAREST_MIPMAP)
    g_string_append_printf (keys, "-mipmap-%s", takes_one ? "nearest" : "linear");
}

static void
append_canvas (GString *keys, const TbGodotSection *rendering, int filter, gboolean has_levels)
{
  /* The project's setting counts in another order than a node's. */
  static const int filters[] = { NEAREST, LINEAR, LINEAR_MIPMAP, NEAREST_MIPMAP };
  static const char *const wraps[] = { "clamp-to-edge", "repeat", "mirrored-repeat" };
  guint usual = tb_godot_section_get_int (rendering, "textures/canvas_textures/default_texture_filter", -1);
  guint wrap = tb_godot_section_get_int (rendering, "textures/canvas_textures/default_texture_repeat", -1);

  if (filter >= NEAREST && filter <= LINEAR_ANISOTROPIC)
    append_filter (keys, rendering, filter, has_levels);
  else if (usual < G_N_ELEMENTS (filters))
    append_filter (keys, rendering, filters[usual], has_levels);
  if (wrap < G_N_ELEMENTS (wraps))
    g_string_append_printf (keys, " wrap=%s", wraps[wrap]);
  if (tb_godot_section_get_int (rendering, "anti_aliasing/quality/msaa_2d", 0) > 0)
    g_string_append (keys, " msaa=4");
  if (tb_godot_section_get_int (rendering, "2d/snap/snap_2d_transforms_to_pixel", FALSE)
      || tb_godot_section_get_int (rendering, "2d/snap/snap_2d_vertices_to_pixel", FALSE))
    g_string_append (keys, " snap=camera");
  if (tb_godot_section_get_int (rendering, "viewport/hdr_2d", FALSE))
    g_string_append (keys, " format=srgb8-alpha8");
}

void
tb_godot_import_append_keys (GString *keys, const GPtrArray *project, const GPtrArray *import, gboolean is_3d,
                             int node_filter)
{
  const TbGodotSection *rendering = tb_godot_text_find (project, "rendering");
  const TbGodotSection *params = tb_godot_text_find (import, "params");
  gboolean has_levels = tb_godot_section_get_int (params, "mipmaps/generate", FALSE);

  if (is_3d)
    append_filter (keys, rendering, LINEAR_MIPMAP, has_levels);
  else
    append_canvas (keys, rendering, node_filter, has_levels);

  if (tb_godot_section_get_int (params, "process/premult_alpha", FALSE))
    g_string_append (keys, " alpha=premultiply blend=premultiplied");
  else if (params)
    g_string_append (keys, tb_godot_section_get_int (params, "process/fix_alpha_border", TRUE)
                               ? " alpha=spread"
                               : " alpha=keep");
}

static gboolean
restore_padding (GArray *edits, const GPtrArray *sections)
{
  gboolean has_source = FALSE;

  for (guint i = 0; i < sections->len; i++)
    {
      const TbGodotSection *section = sections->pdata[i];
      const TbGodotProperty *padding = g_hash_table_lookup (section->by_name, "use_texture_padding");

      if (!tb_godot_section_is (section, "sub_resource", "TileSetAtlasSource"))
        continue;
      has_source = TRUE;
      if (padding)
        tb_text_edits_add (edits, padding->range, "true");
    }
  return has_source;
}

gboolean
tb_godot_import_edit (GArray *edits, const GPtrArray *sections, const char *setting, const char *newline)
{
  /* The filter itself belongs to a node or a material, so of the min filters only one can be had here. */
  static const struct
  {
    const char *setting, *name, *value;
    gboolean is_default;
  } changes[] = {
    { "alpha=spread", "process/fix_alpha_border", "true", TRUE },
    { "alpha=spread", "process/premult_alpha", "false", TRUE },
    { "alpha=premultiply", "process/premult_alpha", "true" },
    { "min-filter=linear", "mipmaps/generate", "false", TRUE },
  };
  const TbGodotSection *params = tb_godot_text_find (sections, "params");
  gboolean is_held = g_str_equal (setting, "gutter=1") && restore_padding (edits, sections);

  for (gsize i = 0; params && i < G_N_ELEMENTS (changes); i++)
    if (g_str_equal (setting, changes[i].setting))
      {
        const TbGodotProperty *property = g_hash_table_lookup (params->by_name, changes[i].name);
        g_autofree char *line = g_strconcat (newline, changes[i].name, "=", changes[i].value, NULL);

        if (property)
          tb_text_edits_add (edits, property->range, changes[i].value);
        else if (!changes[i].is_default)
          tb_text_edits_add (edits, (TbTextRange){ params->end, params->end }, line);
        is_held = TRUE;
      }
  return is_held;
}
