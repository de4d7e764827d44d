#include "scene/tb-key.h"

#include <glib/gi18n.h>

#define FIELD(name) .offset = offsetof (TbScene, name)
#define WORD(name, label, field) .word = { name, label }, .word_offset = offsetof (TbScene, field)

/* The table is laid out by hand: a line each for identity, storage and words. */
/* clang-format off */

#define LAYOUT_CHOICE(constant, name, traits, label, help) { #name, label, help },
static const TbChoice layouts[] = { TB_LAYOUTS (LAYOUT_CHOICE) { NULL } };

static const TbChoice gutter_fills[] = {
  [TB_GUTTER_EXTRUDE] = { "extrude", N_ ("Extrude edges"), N_ ("Repeats the cell’s outermost texels") },
  [TB_GUTTER_CLEAR] = { "clear", N_ ("Clear"), N_ ("Leaves it transparent") },
  [TB_GUTTER_WRAP] = { "wrap", N_ ("Wrap round"), N_ ("Continues from the cell’s far side") },
  { NULL },
};

static const TbChoice wraps[] = {
  [TB_WRAP_CLAMP_TO_EDGE] = { "clamp-to-edge", N_ ("Clamp to edge"), "GL_CLAMP_TO_EDGE" },
  [TB_WRAP_REPEAT] = { "repeat", N_ ("Repeat"), "GL_REPEAT" },
  [TB_WRAP_MIRRORED_REPEAT] = { "mirrored-repeat", N_ ("Mirrored repeat"), "GL_MIRRORED_REPEAT" },
  [TB_WRAP_CLAMP_TO_BORDER] = { "clamp-to-border", N_ ("Clamp to border"), "GL_CLAMP_TO_BORDER" },
  [TB_WRAP_CLAMP] = { "clamp", N_ ("Legacy GL_CLAMP"), N_ ("Compatibility profile only") },
  [TB_WRAP_MIRROR_CLAMP_TO_EDGE] = { "mirror-clamp-to-edge", N_ ("Mirror once"), "GL_MIRROR_CLAMP_TO_EDGE" },
  { NULL },
};

static const TbChoice mag_filters[] = {
  [TB_FILTER_LINEAR] = { "linear", N_ ("Linear"), "GL_LINEAR" },
  [TB_FILTER_NEAREST] = { "nearest", N_ ("Nearest"), "GL_NEAREST" },
  { NULL },
};

static const TbChoice min_filters[] = {
  [TB_MIN_LINEAR_MIPMAP_LINEAR] = { "linear-mipmap-linear", N_ ("Trilinear"), "GL_LINEAR_MIPMAP_LINEAR" },
  [TB_MIN_NEAREST] = { "nearest", N_ ("Nearest, no mips"), "GL_NEAREST" },
  [TB_MIN_LINEAR] = { "linear", N_ ("Linear, no mips"), "GL_LINEAR" },
  [TB_MIN_NEAREST_MIPMAP_NEAREST] = { "nearest-mipmap-nearest", N_ ("Nearest, one mip"), "GL_NEAREST_MIPMAP_NEAREST" },
  [TB_MIN_LINEAR_MIPMAP_NEAREST] = { "linear-mipmap-nearest", N_ ("Linear, one mip"), "GL_LINEAR_MIPMAP_NEAREST" },
  [TB_MIN_NEAREST_MIPMAP_LINEAR] = { "nearest-mipmap-linear", N_ ("Nearest, two mips"), "GL_NEAREST_MIPMAP_LINEAR" },
  { NULL },
};

static const TbChoice formats[] = {
  [TB_FORMAT_RGBA8] = { "rgba8", N_ ("RGBA8"), "GL_RGBA8" },
  [TB_FORMAT_SRGB8_ALPHA8] = { "srgb8-alpha8", N_ ("sRGB8, alpha 8"), "GL_SRGB8_ALPHA8" },
  [TB_FORMAT_RGB565] = { "rgb565", N_ ("RGB565"), "GL_RGB565" },
  [TB_FORMAT_RGBA4444] = { "rgba4444", N_ ("RGBA4444"), "GL_RGBA4" },
  [TB_FORMAT_BC1] = { "bc1", N_ ("BC1 (DXT1)"), "GL_COMPRESSED_RGBA_S3TC_DXT1_EXT" },
  [TB_FORMAT_BC3] = { "bc3", N_ ("BC3 (DXT5)"), "GL_COMPRESSED_RGBA_S3TC_DXT5_EXT" },
  { NULL },
};

static const TbChoice mip_filters[] = {
  [TB_MIP_FILTER_BOX] = { "box", N_ ("Box"), N_ ("The mean of the texels that it covers") },
  [TB_MIP_FILTER_POINT] = { "point", N_ ("Point"), N_ ("One texel in four") },
  [TB_MIP_FILTER_LANCZOS] = { "lanczos", N_ ("Lanczos"), N_ ("Sharp, with some ringing") },
  [TB_MIP_FILTER_KAISER] = { "kaiser", N_ ("Kaiser"), N_ ("A windowed sinc, as Lanczos is") },
  [TB_MIP_FILTER_DRIVER] = { "driver", N_ ("The driver"), "glGenerateMipmap()" },
  [TB_MIP_FILTER_FILE] = { "file", N_ ("The file"), N_ ("The levels in a DDS or KTX file") },
  { NULL },
};

static const TbChoice mip_edges[] = {
  [TB_MIP_EDGES_CLAMP] = { "clamp", N_ ("Clamp"), N_ ("Repeats the outermost texels") },
  [TB_MIP_EDGES_WRAP] = { "wrap", N_ ("Wrap round"), N_ ("Continues from the far side") },
  { NULL },
};

static const TbChoice mip_orders[] = {
  [TB_MIP_CUT_FIRST] = { "cut-first", N_ ("Cut first"), N_ ("Each tile makes its own levels") },
  [TB_MIP_MIP_FIRST] = { "mip-first", N_ ("Levels first"), N_ ("Cut from the whole image’s levels") },
  { NULL },
};

static const TbChoice mip_spaces[] = {
  [TB_MIP_SPACE_AUTO] = { "auto", N_ ("As the format"), N_ ("Light for sRGB, otherwise codes") },
  [TB_MIP_SPACE_ENCODED] = { "encoded", N_ ("Stored codes"), N_ ("Black and white give 128") },
  [TB_MIP_SPACE_LINEAR] = { "linear", N_ ("Linear light"), N_ ("Black and white give 188") },
  { NULL },
};

static const TbChoice alphas[] = {
  [TB_ALPHA_KEEP] = { "keep", N_ ("As it is"), N_ ("Clear texels keep their colour") },
  [TB_ALPHA_SPREAD] = { "spread", N_ ("Spread colour"), N_ ("Clear texels take the nearest visible one") },
  [TB_ALPHA_PREMULTIPLY] = { "premultiply", N_ ("Premultiply"), N_ ("Colour times alpha") },
  { NULL },
};

static const TbChoice profiles[] = {
  [TB_PROFILE_DESKTOP] = { "desktop", N_ ("Desktop OpenGL"), N_ ("Any size in any mode") },
  [TB_PROFILE_ES2] = { "es2", N_ ("ES 2.0, WebGL 1"), N_ ("Repeating and mips need powers of two") },
  { NULL },
};

static const TbChoice sample_counts[] = {
  [TB_MSAA_OFF] = { "1", N_ ("Off"), "glDisable(GL_MULTISAMPLE)" },
  [TB_MSAA_4] = { "4", N_ ("4 samples"), "glEnable(GL_MULTISAMPLE)" },
  { NULL },
};

static const TbChoice shader_wraps[] = {
  [TB_SHADER_WRAP_OFF] = { "off", N_ ("Off"), "texture(image, uv)" },
  [TB_SHADER_WRAP_FRACT] = { "fract", N_ ("fract()"), "texture(image, fract(uv))" },
  [TB_SHADER_WRAP_FRACT_GRAD] = { "fract-grad", N_ ("fract(), gradients"), "textureGrad(image, fract(uv), dx, dy)" },
  { NULL },
};

static const TbChoice uv_precisions[] = {
  [TB_UV_FULL] = { "full", N_ ("32-bit float"), "highp" },
  [TB_UV_HALF] = { "half", N_ ("16-bit float"), "mediump" },
  { NULL },
};

static const TbChoice snaps[] = {
  [TB_SNAP_OFF] = { "off", N_ ("Off"), N_ ("Quads may lie between pixels") },
  [TB_SNAP_CAMERA] = { "camera", N_ ("The camera"), N_ ("All quads move together") },
  [TB_SNAP_ROUND] = { "round", N_ ("Quads, rounded"), N_ ("Can open gaps") },
  [TB_SNAP_FLOOR_CEIL] = { "floor-ceil", N_ ("Quads, size up"), N_ ("Closes gaps by overlapping") },
  [TB_SNAP_TEXEL] = { "texel", N_ ("The camera, to texels"), N_ ("On whole pixels only at a whole zoom") },
  { NULL },
};

static const TbChoice blends[] = {
  [TB_BLEND_STRAIGHT] = { "straight", N_ ("Straight alpha"), "GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA" },
  [TB_BLEND_PREMULTIPLIED] = { "premultiplied", N_ ("Premultiplied"), "GL_ONE, GL_ONE_MINUS_SRC_ALPHA" },
  [TB_BLEND_CUTOUT] = { "cutout", N_ ("Cutout"), "if (alpha < cutoff) discard;" },
  [TB_BLEND_OFF] = { "off", N_ ("Off"), "glDisable(GL_BLEND)" },
  { NULL },
};

static gboolean has_gutter (const TbScene *scene) { return scene->gutter > 0; }
static gboolean is_flat (const TbScene *scene) { return tb_scene_has_trait (scene, TB_TRAIT_FLAT); }
static gboolean has_samples (const TbScene *scene) { return is_flat (scene) && scene->msaa != TB_MSAA_OFF; }
static gboolean has_wrap (const TbScene *scene) { return !tb_scene_has_rings (scene); }
static gboolean has_mip_order (const TbScene *scene) { return scene->recipe.mip_filter != TB_MIP_FILTER_FILE; }
static gboolean has_cutoff (const TbScene *scene) { return scene->blend == TB_BLEND_CUTOUT || scene->recipe.mip_coverage; }

static gboolean
filters_past_edges (const TbScene *scene)
{
  return tb_mip_filter_is_wide (scene->recipe.mip_filter) && !(tb_scene_has_trait (scene, TB_TRAIT_TILES) && scene->recipe.mip_order == TB_MIP_MIP_FIRST);
}

static gboolean
reads_border (const TbScene *scene)
{
  return has_wrap (scene) && (tb_wrap_reads_border (scene->sampler.wrap[0]) || tb_wrap_reads_border (scene->sampler.wrap[1]));
}

const TbKey tb_keys[] = {
  { "layout", .initial = "quad", .group = TB_GROUP_LAYOUT, .flags = TB_KEY_BASIC,
    .type = TB_KEY_CHOICE, FIELD (layout), .choices = layouts,
    .label = N_ ("Layout"),
    .help = N_ ("One quad, a grid of quads that each show the whole image, the image split into tiles, a "
                "map of an atlas’s cells, or a sky box. A cube takes a cross, a strip of six, or one picture "
                "for every face.") },
  { "uv", .initial = "0,0,1,1", .group = TB_GROUP_LAYOUT, .layout = "quad",
    .flags = TB_KEY_BASIC | TB_KEY_IMPLIES,
    .type = TB_KEY_REAL, FIELD (uv), .count = 4, .range = { -1e9, 1e9 }, .usual = { -2, 3 },
    .label = N_ ("Coordinates"),
    .help = N_ ("s and t at the quad’s lower left, then at its upper right. Go past 0 or 1 to see the wrap "
                "mode at work.") },
  { "corners", .initial = "auto", .group = TB_GROUP_LAYOUT, .layout = "quad",
    .flags = TB_KEY_IMPLIES,
    .type = TB_KEY_REAL, FIELD (corners), .count = 8, .range = { -1e9, 1e9 }, .usual = { -2, 3 },
    WORD ("auto", N_ ("Automatic"), corners_auto),
    .label = N_ ("Corners"),
    .help = N_ ("Free s and t at the lower left, lower right, upper right and upper left. The quad keeps the "
                "size that uv gives it.") },
  { "grid", .initial = "3x3", .group = TB_GROUP_LAYOUT, .layout = "grid",
    .flags = TB_KEY_BASIC | TB_KEY_IMPLIES,
    .type = TB_KEY_INT, FIELD (grid), .count = 2, .range = { 1, TB_MAX_QUADS }, .usual = { 1, 6 },
    .label = N_ ("Grid"),
    .help = N_ ("Columns and rows of quads, laid edge to edge.") },
  { "tile-size", .initial = "256", .group = TB_GROUP_LAYOUT, .layout = "split",
    .flags = TB_KEY_BASIC | TB_KEY_TEXELS | TB_KEY_LOGARITHMIC | TB_KEY_IMPLIES,
    .type = TB_KEY_INT, FIELD (tile_size), .range = { 1, 16384 }, .usual = { 16, 2048 },
    .label = N_ ("Tile size"),
    .help = N_ ("The side of each tile’s texture, in texels.") },
  { "overlap", .initial = "0", .group = TB_GROUP_LAYOUT, .layout = "split",
    .flags = TB_KEY_BASIC | TB_KEY_TEXELS | TB_KEY_IMPLIES,
    .type = TB_KEY_INT, FIELD (overlap), .range = { 0, 16383 }, .usual = { 0, 32 },
    .label = N_ ("Overlap"),
    .help = N_ ("The texels that two neighbouring tiles share. Deep Zoom and libvips count one side only, so "
                "their 2 is 4 here.") },
  { "tile-border", .initial = "false", .group = TB_GROUP_LAYOUT, .flags = TB_KEY_TEXELS, .layout = "split",
    .type = TB_KEY_FLAG, FIELD (tile_border),
    .label = N_ ("Tile borders"),
    .help = N_ ("Rings every level of each tile with its neighbours’ texels, as OpenGL 1.0 could. Tiles then "
                "need no overlap.") },
  { "cell", .initial = "auto", .group = TB_GROUP_LAYOUT, .layout = "atlas",
    .flags = TB_KEY_BASIC | TB_KEY_TEXELS | TB_KEY_IMPLIES,
    .type = TB_KEY_INT, FIELD (cell), .count = 2, .range = { 1, TB_IMAGE_MAX_SIDE }, .usual = { 4, 64 },
    WORD ("auto", N_ ("Detect"), cell_auto),
    .label = N_ ("Cell"),
    .help = N_ ("The size of each cell, in texels. With auto it comes from the description or is detected in "
                "the image, as are the margin and spacing while both are 0.") },
  { "margin", .initial = "0", .group = TB_GROUP_LAYOUT, .layout = "atlas",
    .flags = TB_KEY_TEXELS | TB_KEY_IMPLIES,
    .type = TB_KEY_INT, FIELD (margin), .range = { 0, TB_IMAGE_MAX_SIDE }, .usual = { 0, 8 },
    .label = N_ ("Margin"),
    .help = N_ ("The texels of the image above and to the left of the first cell.") },
  { "spacing", .initial = "0", .group = TB_GROUP_LAYOUT, .layout = "atlas",
    .flags = TB_KEY_TEXELS | TB_KEY_IMPLIES,
    .type = TB_KEY_INT, FIELD (spacing), .range = { 0, TB_IMAGE_MAX_SIDE }, .usual = { 0, 8 },
    .label = N_ ("Spacing"),
    .help = N_ ("The texels of the image between two cells.") },
  { "gutter", .initial = "0", .group = TB_GROUP_LAYOUT, .layout = "atlas",
    .flags = TB_KEY_BASIC | TB_KEY_TEXELS | TB_KEY_IMPLIES,
    .type = TB_KEY_INT, FIELD (gutter), .range = { 0, TB_MAX_GUTTER }, .usual = { 0, 16 },
    .label = N_ ("Gutter"),
    .help = N_ ("Repacks the sheet with a ring this many texels wide round each cell, in place of its margin "
                "and spacing. Each doubling keeps one more mip level clean.") },
  { "gutter-fill", .initial = "extrude", .group = TB_GROUP_LAYOUT, .flags = TB_KEY_TEXELS,
    .layout = "atlas", .applies = has_gutter,
    .type = TB_KEY_CHOICE, FIELD (gutter_fill), .choices = gutter_fills,
    .label = N_ ("Gutter fill"),
    .help = N_ ("What the gutter holds: the cell’s nearest texel, nothing, or the cell’s far side.") },
  { "max-size", .initial = "none", .group = TB_GROUP_LAYOUT, .flags = TB_KEY_TEXELS, .layout = "atlas",
    .type = TB_KEY_INT, FIELD (max_size), .range = { 1, TB_IMAGE_MAX_SIDE }, .usual = { 256, 8192 },
    WORD ("none", N_ ("No limit"), max_size_none),
    .label = N_ ("Largest page"),
    .help = N_ ("The longest side that a page may have, in texels. The cells of a longer one are laid out "
                "again.") },
  { "power-of-two", .initial = "false", .group = TB_GROUP_LAYOUT, .flags = TB_KEY_TEXELS, .layout = "atlas",
    .type = TB_KEY_FLAG, FIELD (power_of_two),
    .label = N_ ("Powers of two"),
    .help = N_ ("Rounds each side of a page up to a power of two, which WebGL 1 needs for mip levels.") },
  { "inset", .initial = "0", .group = TB_GROUP_LAYOUT, .layout = "atlas",
    .flags = TB_KEY_IMPLIES,
    .type = TB_KEY_REAL, FIELD (inset), .range = { 0, 1024 }, .usual = { 0, 2 },
    .label = N_ ("Inset"),
    .help = N_ ("Moves each cell’s coordinates this many texels inwards. Half a texel keeps level 0 clean with "
                "no gutter, but stretches the cell.") },
  { "cube-seamless", .initial = "true", .group = TB_GROUP_LAYOUT, .flags = TB_KEY_BASIC | TB_KEY_TEXELS,
    .layout = "cube",
    .type = TB_KEY_FLAG, FIELD (sampler.cube_seamless),
    .label = N_ ("Seamless"),
    .help = N_ ("Filters across the cube’s edges. Desktop OpenGL starts with this off, and each face then "
                "wraps on its own.") },

  { "wrap", .initial = "clamp-to-edge", .group = TB_GROUP_WRAP, .flags = TB_KEY_BOTH_AXES, .applies = has_wrap,
    .type = TB_KEY_CHOICE, FIELD (sampler.wrap), .choices = wraps,
    .label = N_ ("Wrap"),
    .help = N_ ("Sets wrap-s and wrap-t together.") },
  { "wrap-s", .initial = "clamp-to-edge", .group = TB_GROUP_WRAP, .flags = TB_KEY_BASIC, .applies = has_wrap,
    .type = TB_KEY_CHOICE, FIELD (sampler.wrap[0]), .choices = wraps,
    .label = N_ ("Across (s)"),
    .help = N_ ("What is read beyond the texture’s left and right edges. Legacy GL_CLAMP blends half of the "
                "border colour in.") },
  { "wrap-t", .initial = "clamp-to-edge", .group = TB_GROUP_WRAP, .flags = TB_KEY_BASIC, .applies = has_wrap,
    .type = TB_KEY_CHOICE, FIELD (sampler.wrap[1]), .choices = wraps,
    .label = N_ ("Up (t)"),
    .help = N_ ("What is read beyond the texture’s bottom and top edges.") },
  { "border-color", .initial = "#00000000", .group = TB_GROUP_WRAP, .flags = TB_KEY_BASIC,
    .applies = reads_border,
    .type = TB_KEY_COLOR, FIELD (sampler.border_color),
    .label = N_ ("Border"),
    .help = N_ ("The colour outside the texture, for clamp to border and legacy GL_CLAMP.") },

  { "mag-filter", .initial = "linear", .group = TB_GROUP_FILTER, .flags = TB_KEY_BASIC,
    .type = TB_KEY_CHOICE, FIELD (sampler.mag_filter), .choices = mag_filters,
    .label = N_ ("Magnify"),
    .help = N_ ("The filter where a texel covers a pixel or more: the nearest texel, or a blend of four.") },
  { "min-filter", .initial = "linear-mipmap-linear", .group = TB_GROUP_FILTER, .flags = TB_KEY_BASIC,
    .type = TB_KEY_CHOICE, FIELD (sampler.min_filter), .choices = min_filters,
    .label = N_ ("Minify"),
    .help = N_ ("The filter where a pixel covers more than a texel: nearest or linear, on no mip levels, the "
                "closest one, or a blend of two.") },
  { "anisotropy", .initial = "1", .group = TB_GROUP_FILTER,
    .type = TB_KEY_INT, FIELD (sampler.anisotropy), .range = { 1, 16 }, .usual = { 1, 16 },
    .label = N_ ("Anisotropy"),
    .help = N_ ("The most samples taken along a stretched footprint. It keeps a tilted surface sharp.") },

  { "tint-levels", .initial = "false", .group = TB_GROUP_LEVELS, .flags = TB_KEY_BASIC | TB_KEY_TEXELS,
    .type = TB_KEY_FLAG, FIELD (recipe.tint_levels),
    .label = N_ ("Tint levels"),
    .help = N_ ("Gives each mip level past 0 a colour of its own, to show which one each side reads.") },
  { "solid-levels", .initial = "false", .group = TB_GROUP_LEVELS, .flags = TB_KEY_TEXELS,
    .type = TB_KEY_FLAG, FIELD (recipe.solid_levels),
    .label = N_ ("Solid levels"),
    .help = N_ ("Replaces each mip level with one plain colour, so that only the choice of level shows.") },
  { "lod-bias", .initial = "0", .group = TB_GROUP_LEVELS,
    .type = TB_KEY_REAL, FIELD (sampler.lod_bias), .range = { -16, 16 }, .usual = { -4, 4 },
    .label = N_ ("Bias"),
    .help = N_ ("Added to the level of detail: below 0 is sharper and shimmers, above 0 is softer.") },
  { "min-lod", .initial = "-1000", .group = TB_GROUP_LEVELS,
    .type = TB_KEY_REAL, FIELD (sampler.min_lod), .range = { -1000, 1000 }, .usual = { -1, 12 },
    .label = N_ ("Min LOD"),
    .help = N_ ("The level of detail never falls below this. Above 0, nothing is magnified.") },
  { "max-lod", .initial = "1000", .group = TB_GROUP_LEVELS,
    .type = TB_KEY_REAL, FIELD (sampler.max_lod), .range = { -1000, 1000 }, .usual = { -1, 12 },
    .label = N_ ("Max LOD"),
    .help = N_ ("The level of detail never rises above this. At 0 or below, everything is magnified.") },
  { "base-level", .initial = "0", .group = TB_GROUP_LEVELS,
    .type = TB_KEY_INT, FIELD (sampler.base_level), .range = { 0, 1000 }, .usual = { 0, 12 },
    .label = N_ ("Base level"),
    .help = N_ ("The sharpest mip level that may be read. The level of detail counts from it.") },
  { "max-level", .initial = "1000", .group = TB_GROUP_LEVELS,
    .type = TB_KEY_INT, FIELD (sampler.max_level), .range = { 0, 1000 }, .usual = { 0, 12 },
    .label = N_ ("Max level"),
    .help = N_ ("The smallest mip level that may be read.") },
  { "mip-filter", .initial = "box", .group = TB_GROUP_LEVELS, .flags = TB_KEY_TEXELS,
    .type = TB_KEY_CHOICE, FIELD (recipe.mip_filter), .choices = mip_filters,
    .label = N_ ("Made with"),
    .help = N_ ("How each mip level is made from the one before. A box weighs texels by area, a point keeps "
                "one in four, Lanczos and Kaiser stay sharper, and the driver uses glGenerateMipmap. A DDS or "
                "KTX file may bring its own.") },
  { "mip-edges", .initial = "clamp", .group = TB_GROUP_LEVELS, .flags = TB_KEY_TEXELS,
    .applies = filters_past_edges,
    .type = TB_KEY_CHOICE, FIELD (recipe.mip_edges), .choices = mip_edges,
    .label = N_ ("At edges"),
    .help = N_ ("What Lanczos and Kaiser read past an edge. Wrapping suits a texture that repeats, and stains "
                "a tile with its far side.") },
  { "mip-order", .initial = "cut-first", .group = TB_GROUP_LEVELS, .flags = TB_KEY_TEXELS,
    .layout = "split", .applies = has_mip_order,
    .type = TB_KEY_CHOICE, FIELD (recipe.mip_order), .choices = mip_orders,
    .label = N_ ("Order"),
    .help = N_ ("Whether each tile makes its own levels, or they are cut from those of the whole image. Only "
                "the second lets a wide filter see across a join.") },
  { "mip-space", .initial = "auto", .group = TB_GROUP_LEVELS, .flags = TB_KEY_TEXELS,
    .type = TB_KEY_CHOICE, FIELD (recipe.mip_space), .choices = mip_spaces,
    .label = N_ ("Average"),
    .help = N_ ("Black and white average to 128 as stored codes, which looks too dark, and to 188 as linear "
                "light.") },
  { "mip-fade", .initial = "0", .group = TB_GROUP_LEVELS, .flags = TB_KEY_TEXELS,
    .type = TB_KEY_REAL, FIELD (recipe.mip_fade), .range = { 0, 1 }, .usual = { 0, 1 },
    .label = N_ ("Fade"),
    .help = N_ ("Fades the levels step by step towards the image’s mean colour, the last one by this much. "
                "Less contrast makes fainter seams.") },
  { "mip-coverage", .initial = "false", .group = TB_GROUP_LEVELS, .flags = TB_KEY_TEXELS,
    .type = TB_KEY_FLAG, FIELD (recipe.mip_coverage),
    .label = N_ ("Coverage"),
    .help = N_ ("Scales each level’s alpha so that the same share passes the cutoff as in level 0. Leaves and "
                "fences then keep their bulk in the distance.") },
  { "mip-count", .initial = "all", .group = TB_GROUP_LEVELS, .flags = TB_KEY_TEXELS,
    .type = TB_KEY_INT, FIELD (recipe.mip_count), .range = { 1, TB_MAX_LEVELS }, .usual = { 1, 12 },
    WORD ("all", N_ ("All"), recipe.mip_count_all),
    .label = N_ ("Level count"),
    .help = N_ ("How many levels the texture is given. If the filter may ask for more, it is incomplete and "
                "reads as black; lower the max level to match.") },

  { "format", .initial = "rgba8", .group = TB_GROUP_TEXTURE, .flags = TB_KEY_TEXELS,
    .type = TB_KEY_CHOICE, FIELD (recipe.format), .choices = formats,
    .label = N_ ("Format"),
    .help = N_ ("How texels are stored. With sRGB, filtering and blending happen in linear light. The "
                "driver compresses BC1 and BC3 to four colours for each block of 4×4 texels.") },
  { "alpha", .initial = "keep", .group = TB_GROUP_TEXTURE, .flags = TB_KEY_TEXELS,
    .type = TB_KEY_CHOICE, FIELD (recipe.alpha), .choices = alphas,
    .label = N_ ("Alpha"),
    .help = N_ ("Filtering mixes in the colour of clear texels, which draws a fringe. Spread the nearest "
                "visible colour under them, or premultiply and blend to match. Texels that are premultiplied "
                "already are never multiplied again, and spreading makes them straight.") },
  { "blend", .initial = "straight", .group = TB_GROUP_TEXTURE, .flags = TB_KEY_VIEW,
    .type = TB_KEY_CHOICE, FIELD (blend), .choices = blends,
    .label = N_ ("Blend"),
    .help = N_ ("How the sampled colour meets the background. Off writes it as it is, alpha included.") },
  { "cutoff", .initial = "0.5", .group = TB_GROUP_TEXTURE, .flags = TB_KEY_VIEW, .applies = has_cutoff,
    .type = TB_KEY_REAL, FIELD (cutoff), .range = { 0, 1 }, .usual = { 0, 1 },
    .label = N_ ("Cutoff"),
    .help = N_ ("A cutout drops pixels whose alpha is below this, and draws the rest opaque.") },

  { "msaa", .initial = "1", .group = TB_GROUP_HABITS, .applies = is_flat,
    .type = TB_KEY_CHOICE, FIELD (msaa), .choices = sample_counts,
    .label = N_ ("MSAA"),
    .help = N_ ("Tests coverage at four points of each pixel, but reads the texture at its centre. On a "
                "quad’s edge that centre can lie outside the quad, where other texels are.") },
  { "centroid", .initial = "false", .group = TB_GROUP_HABITS, .applies = has_samples,
    .type = TB_KEY_FLAG, FIELD (centroid),
    .label = N_ ("Centroid"),
    .help = N_ ("With MSAA, reads the texture at a point that the quad does cover, so that its coordinates "
                "never run past the quad’s edge.") },
  { "shader-wrap", .initial = "off", .group = TB_GROUP_HABITS, .applies = is_flat,
    .type = TB_KEY_CHOICE, FIELD (shader_wrap), .choices = shader_wraps,
    .label = N_ ("Shader wrap"),
    .help = N_ ("Repeats the texture with fract() in the shader. The jump from 1 to 0 looks like a huge "
                "footprint and draws a line of the smallest mip level, unless the shader passes the true "
                "gradients to textureGrad().") },
  { "uv-precision", .initial = "full", .group = TB_GROUP_HABITS, .applies = is_flat,
    .type = TB_KEY_CHOICE, FIELD (uv_precision), .choices = uv_precisions,
    .label = N_ ("Precision"),
    .help = N_ ("Rounds each pixel’s s and t to 16-bit floats, as mediump does on phones. Those have only "
                "1,024 steps from 0.5 to 1, too few for a large texture.") },
  { "snap", .initial = "off", .group = TB_GROUP_HABITS, .applies = is_flat,
    .type = TB_KEY_CHOICE, FIELD (snap), .choices = snaps,
    .label = N_ ("Snap"),
    .help = N_ ("Moves the camera, or each quad, to whole pixels. Rounding a quad’s position and size "
                "separately opens gaps; rounding the position down and the size up closes them.") },
  { "profile", .initial = "desktop", .group = TB_GROUP_HABITS,
    .type = TB_KEY_CHOICE, FIELD (profile), .choices = profiles,
    .label = N_ ("Size rules"),
    .help = N_ ("In ES 2.0, a texture whose sides are not powers of two reads as black unless it clamps to "
                "the edge and uses no mip levels.") },

  { "zoom", .initial = "fit", .group = TB_GROUP_VIEW, .applies = is_flat,
    .flags = TB_KEY_BASIC | TB_KEY_VIEW | TB_KEY_LOGARITHMIC,
    .type = TB_KEY_REAL, FIELD (zoom), .range = { 1e-9, 1e6 }, .usual = { 1.0 / 64, 64 },
    WORD ("fit", N_ ("Fit"), zoom_fit),
    .label = N_ ("Zoom"),
    .help = N_ ("Pixels per texel at the centre of the frame.") },
  { "fov", .initial = "90", .group = TB_GROUP_VIEW, .layout = "cube",
    .flags = TB_KEY_BASIC | TB_KEY_VIEW | TB_KEY_LOGARITHMIC,
    .type = TB_KEY_REAL, FIELD (fov), .range = { 0.1, 170 }, .usual = { 2, 150 },
    .label = N_ ("Field"),
    .help = N_ ("The angle from the top of the frame to its bottom, in degrees. A narrow one magnifies.") },
  { "rotate", .initial = "0", .group = TB_GROUP_VIEW, .flags = TB_KEY_BASIC | TB_KEY_VIEW,
    .type = TB_KEY_REAL, FIELD (rotate), .range = { -3600, 3600 }, .usual = { -180, 180 },
    .label = N_ ("Rotate"),
    .help = N_ ("Turns the plane clockwise, in degrees. In a cube, turns the camera to the right.") },
  { "tilt", .initial = "0", .group = TB_GROUP_VIEW, .flags = TB_KEY_BASIC | TB_KEY_VIEW,
    .type = TB_KEY_REAL, FIELD (tilt), .range = { -89.99, 89.99 }, .usual = { 0, 89 },
    .label = N_ ("Tilt"),
    .help = N_ ("Leans the top of the plane away, in degrees, until it is a floor. In a cube, looks up.") },
  { "pan", .initial = "0,0", .group = TB_GROUP_VIEW, .flags = TB_KEY_VIEW, .applies = is_flat,
    .type = TB_KEY_REAL, FIELD (pan), .count = 2, .range = { -1e9, 1e9 }, .usual = { -20, 20 },
    .label = N_ ("Pan"),
    .help = N_ ("The point at the centre of the frame, in texels right of and below the layout’s centre.") },
  { "size", .initial = "1024x768", .group = TB_GROUP_VIEW, .flags = TB_KEY_VIEW,
    .type = TB_KEY_INT, FIELD (size), .count = 2, .range = { 1, TB_MAX_FRAME_SIDE }, .usual = { 1, 96 },
    .label = N_ ("Frame"),
    .help = N_ ("The width and height of the picture, in pixels.") },
  { "background", .initial = "checker", .group = TB_GROUP_VIEW, .flags = TB_KEY_VIEW,
    .type = TB_KEY_COLOR, FIELD (background), WORD ("checker", N_ ("Checker"), background_checker),
    .label = N_ ("Background"),
    .help = N_ ("What lies behind the texture.") },

  { NULL },
};

/* clang-format on */

G_STATIC_ASSERT (G_N_ELEMENTS (tb_keys) <= 8 * sizeof (TbKeySet));

const char *
tb_key_group_get_label (TbKeyGroup group)
{
  static const char *const labels[TB_N_GROUPS] = {
    [TB_GROUP_LAYOUT] = N_ ("Layout"),        [TB_GROUP_WRAP] = N_ ("Wrap"),
    [TB_GROUP_FILTER] = N_ ("Filter"),        [TB_GROUP_LEVELS] = N_ ("Mip Levels"),
    [TB_GROUP_TEXTURE] = N_ ("Texture"),      [TB_GROUP_VIEW] = N_ ("Camera"),
    [TB_GROUP_HABITS] = N_ ("Engine Habits"),
  };

  return _ (labels[group]);
}
