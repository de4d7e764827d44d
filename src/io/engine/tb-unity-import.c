/* The TextureImporter of Unity's .meta files. Numbers are those of its enums, and -1 leaves the default. */
#include "io/engine/tb-import-private.h"

#define FILTER_MODE "textureSettings/filterMode"
#define HAS_LEVELS "mipmaps/enableMipMap"

/* FilterMode, TextureImporterType, SpriteImportMode and ColorSpace */
#define POINT 0
#define TRILINEAR 2
#define DEFAULT_TYPE 0
#define NORMAL_MAP_TYPE 1
#define SPRITE_TYPE 8
#define MULTIPLE_SPRITES 2
#define LINEAR_SPACE 1

const TbUnityNode *
tb_unity_import_find (const TbUnityNode *meta)
{
  const TbUnityNode *importer = tb_unity_node_find (meta, "TextureImporter");

  return importer ? importer : tb_unity_node_find (meta, "ScriptedImporter/textureImporterSettings");
}

/* A scripted importer, such as Aseprite's, has the same settings in no groups. */
static const char *
find_path (const TbUnityNode *node, const char *path)
{
  const char *slash = strchr (path, '/');

  return slash && !tb_unity_node_find (node, path) ? slash + 1 : path;
}

static int
get_int (const TbUnityNode *node, const char *path, int fallback)
{
  return (int) tb_unity_node_get_number (node, find_path (node, path), fallback);
}

gboolean
tb_unity_import_is_3d (const TbUnityNode *importer)
{
  int type = get_int (importer, "textureType", SPRITE_TYPE);

  return type <= DEFAULT_TYPE || type == NORMAL_MAP_TYPE;
}

const GPtrArray *
tb_unity_import_get_sprites (const TbUnityNode *importer)
{
  const TbUnityNode *sprites = tb_unity_node_find (importer, "spriteSheet/sprites");

  return !tb_unity_import_is_3d (importer) && get_int (importer, "spriteMode", 0) == MULTIPLE_SPRITES
                 && sprites && sprites->children && sprites->children->len > 0
             ? sprites->children
             : NULL;
}

static void
append_wraps (GString *keys, const TbUnityNode *importer)
{
  static const char *const wraps[] = { "repeat", "clamp-to-edge", "mirrored-repeat", "mirror-clamp-to-edge" };

  /* Older files have one mode for both axes. */
  int both = get_int (importer, "textureSettings/wrapMode", -1);
  for (int axis = 0; axis < 2; axis++)
    {
      guint wrap = get_int (importer, axis ? "textureSettings/wrapV" : "textureSettings/wrapU", both);

      if (wrap < G_N_ELEMENTS (wraps))
        g_string_append_printf (keys, " wrap-%c=%s", "st"[axis], wraps[wrap]);
    }
}

void
tb_unity_import_append_keys (GString *keys, const TbUnityNode *project, const TbUnityNode *importer)
{
  int filter = get_int (importer, FILTER_MODE, -1);
  int space = get_int (project, "PlayerSettings/m_ActiveColorSpace", -1);
  const char *within = filter == POINT ? "nearest" : "linear";
  gboolean is_color =
      get_int (importer, "mipmaps/sRGBTexture", !get_int (importer, "mipmaps/linearTexture", FALSE))
      && get_int (importer, "textureType", 0) != NORMAL_MAP_TYPE;

  if (space >= 0 || !is_color)
    g_string_append (keys, space == LINEAR_SPACE && is_color ? " format=srgb8-alpha8" : " format=rgba8");
  if (!importer)
    return;

  g_string_append_printf (keys, " mag-filter=%s min-filter=%s", within, within);
  if (get_int (importer, HAS_LEVELS, FALSE))
    g_string_append_printf (keys, "-mipmap-%s anisotropy=%d mip-filter=%s mip-coverage=%s",
                            filter == TRILINEAR ? "linear" : "nearest",
                            filter == POINT ? 1
                                            : CLAMP (get_int (importer, "textureSettings/aniso", 1), 1, 16),
                            get_int (importer, "mipmaps/mipMapMode", 0) ? "kaiser" : "box",
                            get_int (importer, "mipmaps/mipMapsPreserveCoverage", FALSE) ? "true" : "false");
  append_wraps (keys, importer);
  g_string_append (keys, get_int (importer, "alphaIsTransparency", FALSE) ? " alpha=spread" : " alpha=keep");
}

static gboolean
set (GArray *edits, const TbUnityNode *node, const char *path, const char *value)
{
  const TbUnityNode *found = tb_unity_node_find (node, find_path (node, path));

  if (!found || !found->value || !*found->value)
    return FALSE;
  tb_text_edits_add (edits, found->range, value);
  return TRUE;
}

/* One mode stands for the mag filter and for the min filter within a level. */
static gboolean
set_min_filter (GArray *edits, const TbUnityNode *importer, const char *value, const char *all_keys)
{
  gboolean is_point = strstr (all_keys, "mag-filter=") ? strstr (all_keys, "mag-filter=nearest") != NULL
                                                       : get_int (importer, FILTER_MODE, -1) == POINT;

  if (is_point != g_str_has_prefix (value, "nearest") || g_str_equal (value, "nearest-mipmap-linear"))
    return FALSE;
  if (!strchr (value, '-'))
    return set (edits, importer, HAS_LEVELS, "0");
  return set (edits, importer, HAS_LEVELS, "1")
         && (is_point || set (edits, importer, FILTER_MODE, g_str_has_suffix (value, "linear") ? "2" : "1"));
}

gboolean
tb_unity_import_edit (GArray *edits, const TbUnityNode *importer, const char *setting, const char *all_keys)
{
  static const char *const changes[][3] = {
    { "wrap-s=repeat", "textureSettings/wrapU", "0" },
    { "wrap-s=clamp-to-edge", "textureSettings/wrapU", "1" },
    { "wrap-s=mirrored-repeat", "textureSettings/wrapU", "2" },
    { "wrap-t=repeat", "textureSettings/wrapV", "0" },
    { "wrap-t=clamp-to-edge", "textureSettings/wrapV", "1" },
    { "wrap-t=mirrored-repeat", "textureSettings/wrapV", "2" },
    { "mag-filter=nearest", FILTER_MODE, "0" },
    { "mag-filter=linear", FILTER_MODE, "1" },
    { "anisotropy=1", "textureSettings/aniso", "0" },
    { "alpha=spread", "alphaIsTransparency", "1" },
    { "format=rgba8", "mipmaps/sRGBTexture", "0" },
    { "mip-filter=box", "mipmaps/mipMapMode", "0" },
    { "mip-coverage=true", "mipmaps/mipMapsPreserveCoverage", "1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    if (g_str_equal (setting, changes[i][0]))
      return set (edits, importer, changes[i][1], changes[i][2]);
  if (g_str_has_prefix (setting, "min-filter="))
    return set_min_filter (edits, importer, setting + strlen ("min-filter="), all_keys);
  return FALSE;
}
