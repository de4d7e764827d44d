/* Everything that decides a picture, apart from the image. A plain value: copy it freely.
 * tb-key-table.c declares each field's name, range and default. */
#pragma once

#include "image/tb-image.h"
#include "scene/tb-layout-table.h"

#define TB_MAX_FRAME_SIDE 16384
#define TB_MAX_QUADS 65536
#define TB_MAX_GUTTER 256
#define TB_MAX_LEVELS 17

typedef enum
{
  TB_BLEND_STRAIGHT,
  TB_BLEND_PREMULTIPLIED,
  TB_BLEND_CUTOUT,
  TB_BLEND_OFF,
} TbBlend;

typedef enum
{
  TB_GUTTER_EXTRUDE,
  TB_GUTTER_CLEAR,
  TB_GUTTER_WRAP,
} TbGutterFill;

typedef enum
{
  TB_WRAP_CLAMP_TO_EDGE,
  TB_WRAP_REPEAT,
  TB_WRAP_MIRRORED_REPEAT,
  TB_WRAP_CLAMP_TO_BORDER,
  TB_WRAP_CLAMP,
  TB_WRAP_MIRROR_CLAMP_TO_EDGE,
} TbWrap;

/* The filter inside one level. */
typedef enum
{
  TB_FILTER_LINEAR,
  TB_FILTER_NEAREST,
} TbFilter;

typedef enum
{
  TB_MIN_LINEAR_MIPMAP_LINEAR,
  TB_MIN_NEAREST,
  TB_MIN_LINEAR,
  TB_MIN_NEAREST_MIPMAP_NEAREST,
  TB_MIN_LINEAR_MIPMAP_NEAREST,
  TB_MIN_NEAREST_MIPMAP_LINEAR,
} TbMinFilter;

/* The filter between levels. */
typedef enum
{
  TB_MIPMAP_NONE,
  TB_MIPMAP_NEAREST,
  TB_MIPMAP_LINEAR,
} TbMipmap;

typedef enum
{
  TB_FORMAT_RGBA8,
  TB_FORMAT_SRGB8_ALPHA8,
  TB_FORMAT_RGB565,
  TB_FORMAT_RGBA4444,
  TB_FORMAT_BC1,
  TB_FORMAT_BC3,
} TbFormat;

typedef enum
{
  TB_ALPHA_KEEP,
  TB_ALPHA_SPREAD,
  TB_ALPHA_PREMULTIPLY,
} TbAlpha;

typedef enum
{
  TB_MIP_FILTER_BOX,
  TB_MIP_FILTER_POINT,
  TB_MIP_FILTER_LANCZOS,
  TB_MIP_FILTER_KAISER,
  TB_MIP_FILTER_DRIVER,
  TB_MIP_FILTER_FILE,
} TbMipFilter;

typedef enum
{
  TB_MIP_EDGES_CLAMP,
  TB_MIP_EDGES_WRAP,
} TbMipEdges;

typedef enum
{
  TB_MIP_CUT_FIRST,
  TB_MIP_MIP_FIRST,
} TbMipOrder;

typedef enum
{
  TB_MIP_SPACE_AUTO,
  TB_MIP_SPACE_ENCODED,
  TB_MIP_SPACE_LINEAR,
} TbMipSpace;

typedef enum
{
  TB_PROFILE_DESKTOP,
  TB_PROFILE_ES2,
} TbProfile;

typedef enum
{
  TB_MSAA_OFF,
  TB_MSAA_4,
} TbMsaa;

typedef enum
{
  TB_SHADER_WRAP_OFF,
  TB_SHADER_WRAP_FRACT,
  TB_SHADER_WRAP_FRACT_GRAD,
} TbShaderWrap;

typedef enum
{
  TB_UV_FULL,
  TB_UV_HALF,
} TbUvPrecision;

typedef enum
{
  TB_SNAP_OFF,
  TB_SNAP_CAMERA,
  TB_SNAP_ROUND,
  TB_SNAP_FLOOR_CEIL,
  TB_SNAP_TEXEL,
} TbSnap;

/* How a texture is read. `wrap` is indexed by axis: s, then t. */
typedef struct
{
  TbWrap wrap[2];
  TbRgba border_color;
  TbFilter mag_filter;
  TbMinFilter min_filter;
  int anisotropy;
  double lod_bias;
  double min_lod;
  double max_lod;
  int base_level;
  int max_level;
  gboolean cube_seamless;
} TbSampler;

/* How an image becomes a texture and its levels. */
typedef struct
{
  TbFormat format;
  TbAlpha alpha;
  TbMipFilter mip_filter;
  TbMipEdges mip_edges;
  TbMipOrder mip_order;
  TbMipSpace mip_space;
  double mip_fade;
  gboolean mip_coverage;
  gboolean mip_count_all;
  int mip_count;
  gboolean tint_levels;
  gboolean solid_levels;
} TbTextureRecipe;

/* A bit for each row of the key table. */
typedef guint64 TbKeySet;

/* Arrays of two are indexed by axis: x or s, then y or t. */
typedef struct
{
  /* View */
  int size[2];
  gboolean zoom_fit;
  double zoom;
  double pan[2];
  double rotate;
  double tilt;
  double fov;
  gboolean background_checker;
  TbRgba background;
  TbBlend blend;
  double cutoff;

  /* Layout */
  TbLayoutKind layout;
  double uv[4];
  gboolean corners_auto;
  double corners[8];
  int grid[2];
  int tile_size;
  int overlap;
  gboolean tile_border;

  /* Atlas */
  gboolean cell_auto;
  int cell[2];
  int margin;
  int spacing;
  int gutter;
  TbGutterFill gutter_fill;
  gboolean max_size_none;
  int max_size;
  gboolean power_of_two;
  double inset;

  TbSampler sampler;
  TbTextureRecipe recipe;

  /* Engine habits */
  TbMsaa msaa;
  gboolean centroid;
  TbShaderWrap shader_wrap;
  TbUvPrecision uv_precision;
  TbSnap snap;
  TbProfile profile;

  /* The keys that nobody has set, among those on which the asset's materials disagree. Their fields hold the
   * first material's values. */
  TbKeySet left;
} TbScene;

static inline gboolean
tb_scene_has_trait (const TbScene *scene, TbTraits trait)
{
  return (tb_layout_kind_get_traits (scene->layout) & trait) != 0;
}

void tb_scene_init (TbScene *scene);

/* Sets one key from its text. On failure the scene is unchanged. */
gboolean tb_scene_set (TbScene *scene, const char *name, const char *value, GError **error);

/* Sets keys from text such as "zoom=2 wrap=repeat", from left to right. */
gboolean tb_scene_set_all (TbScene *scene, const char *settings, GError **error);

/* Likewise, but a key that belongs to one layout also chooses that layout. */
gboolean tb_scene_set_implying (TbScene *scene, const char *settings, GError **error);

/* Makes the keys that `names` lists, with spaces between, hold for every material. */
void tb_scene_hold (TbScene *scene, const char *names);

gboolean tb_scene_equal (const TbScene *a, const TbScene *b);

/* Text for tb_scene_set_all(): the keys that `names` lists with spaces between, or those that differ. */
char *tb_scene_dup_keys (const TbScene *scene, const char *names);
char *tb_scene_dup_changes (const TbScene *from, const TbScene *to);

/* The deepest level that a flat view at `zoom` reads, if the texture has it. A zoom of 0 is any distance. */
int tb_scene_get_level_at_zoom (const TbScene *scene, double zoom);

/* Switches off what an engine does around the sampler: MSAA, the shader's arithmetic and snapping. */
void tb_scene_drop_habits (TbScene *scene);
void tb_scene_copy_habits (TbScene *scene, const TbScene *from);

/* The frame before anything is drawn, at pixel (x, y) from the top left. */
#define TB_CHECKER_SIZE 8
#define TB_CHECKER_EVEN TB_RGBA (0x99, 0x99, 0x99, 0xff)
#define TB_CHECKER_ODD TB_RGBA (0x66, 0x66, 0x66, 0xff)

static inline TbRgba
tb_scene_get_background (const TbScene *scene, int x, int y)
{
  if (!scene->background_checker)
    return scene->background;
  return (x ^ y) & TB_CHECKER_SIZE ? TB_CHECKER_ODD : TB_CHECKER_EVEN;
}

/* Whether each tile's texture has border texels. */
gboolean tb_scene_has_tile_borders (const TbScene *scene);

/* Whether textures carry a ring of their neighbours' texels, which takes the place of the wrap modes. */
gboolean tb_scene_has_rings (const TbScene *scene);

/* Whether the texture holds premultiplied texels, once `alpha` has treated the image. */
gboolean tb_scene_is_premultiplied (const TbScene *scene, const TbImage *image);

/* Whether levels average light, and not its sRGB codes. */
gboolean tb_scene_mips_in_light (const TbScene *scene);

/* Whether the filter that makes a level reads texels besides those that the new texel covers. */
gboolean tb_mip_filter_is_wide (TbMipFilter filter);

TbFilter tb_min_filter_get_filter (TbMinFilter filter);
TbMipmap tb_min_filter_get_mipmap (TbMinFilter filter);
gboolean tb_wrap_reads_border (TbWrap wrap);

/* Whether the driver encodes the format in blocks of 4×4 texels. */
gboolean tb_format_has_blocks (TbFormat format);

/* The bits that a format keeps of a channel. With none, the channel reads as 1. */
int tb_format_get_bits (TbFormat format, int channel);

/* The code nearest to the value that a format would store for `code`. */
int tb_format_round (TbFormat format, int channel, int code);
