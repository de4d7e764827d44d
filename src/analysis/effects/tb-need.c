#include "analysis/effects/tb-need.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/effects/tb-need-setups.h"

#define TIE 1e-6

/* A band along the texture's edge that is this share of the frame's height is plain to see. */
#define PLAIN_BAND 0.02

/* In texels of the last level: how far in from an edge Lanczos and Kaiser carry what they read past it. */
#define SINC_REACH 6

static TbLookup
look_up (const TbReading *reading, int end)
{
  return tb_reading_look_up (reading, reading->scene, end);
}

static int
get_deepest_level (const TbReading *reading)
{
  return (int) ceil (look_up (reading, 1).level - TIE);
}

/* The side of a texel of that level, in texels of level 0. */
static double
get_texel_side (const TbReading *reading)
{
  return exp2 (get_deepest_level (reading));
}

/* The table is laid out by hand, and so are the tests that fit a line. */
/* clang-format off */
static gboolean is_in_view (const TbReading *r) { return r->n_patches > 0; }
static gboolean is_complete (const TbReading *r) { return look_up (r, 0).level >= 0; }
static gboolean shows_texels (const TbReading *r) { return !r->scene->recipe.solid_levels; }
static gboolean is_magnified (const TbReading *r) { return look_up (r, 0).is_magnified; }
static gboolean is_minified (const TbReading *r) { return !look_up (r, 1).is_magnified; }
static gboolean is_stretched (const TbReading *r) { return r->stretch > 1.01; }
static gboolean reads_smaller_level (const TbReading *r) { return get_deepest_level (r) > 0; }
static gboolean is_off_centers (const TbReading *r) { return !r->is_on_centers || reads_smaller_level (r); }
static gboolean has_tiles (const TbReading *r) { return tb_layout_get_n_textures (&r->list->layout) > 1; }
static gboolean has_join (const TbReading *r) { return r->n_patches > 1; }
static gboolean has_no_overlap (const TbReading *r) { return r->scene->overlap == 0 || reads_smaller_level (r); }
static gboolean has_no_borders (const TbReading *r) { return !r->scene->tile_border || reads_smaller_level (r); }
static gboolean cuts_pixels (const TbReading *r) { return r->cuts_pixels; }
static gboolean is_odd (const int size[2]) { return (size[0] & (size[0] - 1)) || (size[1] & (size[1] - 1)); }
static gboolean has_odd_size (const TbReading *r) { return is_odd (r->size); }
/* clang-format on */

static gboolean
is_linear (const TbReading *reading)
{
  return look_up (reading, 0).filter == TB_FILTER_LINEAR || look_up (reading, 1).filter == TB_FILTER_LINEAR;
}

/* With MSAA, a pixel on a face's edge is shaded at its centre, which may lie outside the face. */
static gboolean
extrapolates (const TbReading *reading)
{
  return reading->scene->msaa != TB_MSAA_OFF && !reading->scene->centroid && reading->cuts_pixels;
}

/* How far past a face's own coordinates its pixels read, in texels of level 0. */
static double
get_reach (const TbReading *reading)
{
  double pixel = exp2 (reading->log_rho[1]);
  double probes = is_stretched (reading) ? MIN (reading->scene->sampler.anisotropy, reading->stretch) : 1;

  return (is_linear (reading) && is_off_centers (reading) ? get_texel_side (reading) / 2 : 0)
         + (extrapolates (reading) || probes > 1 ? pixel * probes / 2 : 0);
}

static gboolean
reads_neighbors (const TbReading *reading)
{
  return get_reach (reading) > 0 || reads_smaller_level (reading);
}

static gboolean
has_mipmaps (const TbReading *reading)
{
  return tb_min_filter_get_mipmap (reading->scene->sampler.min_filter) != TB_MIPMAP_NONE
         || reads_smaller_level (reading);
}

static gboolean
averages (const TbReading *reading)
{
  const TbTextureRecipe *recipe = &reading->scene->recipe;

  return (recipe->mip_filter != TB_MIP_FILTER_POINT && recipe->mip_filter != TB_MIP_FILTER_FILE)
         || recipe->mip_fade > 0;
}

/* A box filter sees across a join only where the tiles do not line up with the level's texels. */
static gboolean
filters_across_joins (const TbReading *reading)
{
  const TbLayout *layout = &reading->list->layout;
  int sides = layout->pitch[0] | reading->size[0] | layout->image_size[0] | layout->image_size[1];

  return tb_mip_filter_is_wide (reading->scene->recipe.mip_filter)
         || sides % (int) get_texel_side (reading) != 0;
}

/* Whether coordinates come nearer to an edge than so many texels. With 0, whether they pass it. */
static gboolean
comes_within (const TbReading *reading, int axis, double texels)
{
  double margin = texels / reading->size[axis] - 1e-9;

  return reading->st[axis][0] < margin || reading->st[axis][1] > 1 - margin;
}

static gboolean
is_near_edge (const TbReading *reading)
{
  double reach = SINC_REACH * get_texel_side (reading);

  return comes_within (reading, 0, reach) || comes_within (reading, 1, reach);
}

static gboolean
reads_past (const TbReading *reading, int axis)
{
  return comes_within (reading, axis, get_reach (reading));
}

/* Where faces join, the outermost pixels are the seam, which is the very thing to look at. */
static gboolean
shows_past (const TbReading *reading, int axis)
{
  double band = 0.5 / exp2 (reading->log_rho[0]);

  return comes_within (reading, axis, 0) || tb_scene_has_trait (reading->scene, TB_TRAIT_JOINS)
         || band > PLAIN_BAND * reading->scene->size[1];
}

/* With mirrored repeat, a layout that repeats the image turns every other face round. */
static gboolean
wraps (const TbReading *reading, int axis)
{
  const TbDrawList *list = reading->list;

  for (int i = 0; i < list->n_patches && tb_scene_has_trait (reading->scene, TB_TRAIT_REPEATS); i++)
    if ((axis ? list->layout.count[1] - 1 - list->patches[i].row : list->patches[i].column) % 2)
      return TRUE;
  return reads_past (reading, axis);
}

static gboolean
reads_border_on (const TbReading *reading, int axis)
{
  TbWrap wrap = reading->scene->sampler.wrap[axis];

  return !tb_scene_has_rings (reading->scene) && tb_wrap_reads_border (wrap) && reads_past (reading, axis)
         && (wrap != TB_WRAP_CLAMP || is_linear (reading));
}

/* clang-format off */
static gboolean wraps_s (const TbReading *r) { return wraps (r, 0); }
static gboolean wraps_t (const TbReading *r) { return wraps (r, 1); }
static gboolean shows_past_s (const TbReading *r) { return shows_past (r, 0); }
static gboolean shows_past_t (const TbReading *r) { return shows_past (r, 1); }
static gboolean reads_border (const TbReading *r) { return reads_border_on (r, 0) || reads_border_on (r, 1); }
/* clang-format on */

static gboolean
shows_border (const TbReading *reading)
{
  return (reads_border_on (reading, 0) && shows_past (reading, 0))
         || (reads_border_on (reading, 1) && shows_past (reading, 1));
}

static gboolean
has_grid (const TbReading *reading)
{
  return !tb_layout_get_atlas (&reading->list->layout, reading->material).frames;
}

/* Whether a filter reads past a cell's own texels; and past its gutter too. */
static gboolean
leaves_cell (const TbReading *reading)
{
  return reads_smaller_level (reading) || get_reach (reading) > reading->scene->inset;
}

static gboolean
leaves_gutter (const TbReading *reading)
{
  return reads_smaller_level (reading)
         || get_reach (reading) > reading->scene->inset + reading->scene->gutter;
}

static gboolean
has_odd_page (const TbReading *reading)
{
  TbScene unrounded = *reading->scene;
  TbAtlas atlas;

  unrounded.power_of_two = FALSE;
  tb_atlas_init (&atlas, &unrounded, reading->list->layout.asset->materials[reading->material]);
  return is_odd (atlas.size);
}

/* Frames that are repacked keep a page's powers of two, where a grid's gutters would break them. */
static gboolean
can_have_odd_page (const TbReading *reading)
{
  return has_grid (reading) || has_odd_page (reading);
}

static gboolean
fits_smaller_page (const TbReading *reading)
{
  TbScene smaller = *reading->scene;
  TbAtlas atlas;

  smaller.max_size_none = FALSE;
  smaller.max_size = MAX (MAX (reading->size[0], reading->size[1]) - 1, 1);
  tb_atlas_init (&atlas, &smaller, reading->list->layout.asset->materials[reading->material]);
  return !reading->scene->max_size_none || tb_atlas_check (&atlas, &smaller, NULL);
}

static gboolean
has_image_alpha (const TbReading *reading)
{
  return !tb_texture_set_is_opaque (reading->list->textures, reading->material);
}

static gboolean
has_alpha (const TbReading *reading)
{
  return !reading->is_opaque
         || (reads_border (reading) && tb_rgba_channel (reading->scene->sampler.border_color, 3) < 255);
}

/* A map's faces may overlap, and then their area says nothing. */
static gboolean
shows_background (const TbReading *reading)
{
  const TbScene *scene = reading->scene;

  return reading->area < (double) scene->size[0] * scene->size[1] - 0.5 || reading->list->layout.has_faces
         || (scene->blend != TB_BLEND_OFF && is_complete (reading) && has_alpha (reading));
}

/* fract() jumps at a face's edge too, between the pixels of a 2×2 block that straddles it. */
static gboolean
meets_jump (const TbReading *reading)
{
  gboolean straddles = tb_scene_has_trait (reading->scene, TB_TRAIT_JOINS) && reading->cuts_blocks;
  double reach = straddles ? exp2 (reading->log_rho[1]) : 0;

  return comes_within (reading, 0, reach) || comes_within (reading, 1, reach);
}

static gboolean
shows_jump (const TbReading *reading)
{
  const TbSampler *sampler = &reading->scene->sampler;

  for (int axis = 0; axis < 2; axis++)
    if (comes_within (reading, axis, 0) && sampler->wrap[axis] != TB_WRAP_REPEAT)
      return TRUE;
  return has_mipmaps (reading) && sampler->max_level > sampler->base_level && sampler->max_lod > 0;
}

/* A 16-bit float has 10 bits after the point. */
static gboolean
has_coarse_halves (const TbReading *reading)
{
  double step = 0; /* in texels */

  for (int axis = 0; axis < 2; axis++)
    {
      double largest = MAX (fabs (reading->st[axis][0]), fabs (reading->st[axis][1]));

      step = MAX (step, exp2 (ceil (log2 (MAX (largest, TIE)) - TIE) - 11) * reading->size[axis]);
    }
  return step / exp2 (reading->log_rho[0]) >= (is_linear (reading) ? 0.5 : 4);
}

static gboolean
is_off_pixels (const TbReading *reading)
{
  const TbLayout *layout = &reading->list->layout;
  double zoom = reading->list->camera.zoom;

  for (int axis = 0; axis < 2; axis++)
    {
      double start = tb_layout_get_edge (layout, axis, 0);
      double next = layout->has_faces ? start + 1 : tb_layout_get_edge (layout, axis, 1);
      const double edges[] = { start, next, -start };

      for (gsize i = 0; i < G_N_ELEMENTS (edges); i++)
        {
          double pixels = (edges[i] - reading->scene->pan[axis]) * zoom + reading->scene->size[axis] / 2.0;

          if (fabs (pixels - round (pixels)) > TIE)
            return TRUE;
        }
    }
  return FALSE;
}

#define FIT "zoom=fit pan=0,0"
#define LINEAR "mag-filter=linear min-filter=linear-mipmap-linear"

/* clang-format off */
const TbNeedClass tb_needs[TB_N_NEEDS] = {
  [TB_NEED_IN_VIEW] = { is_in_view, N_ ("Nothing is in view."), FIT },
  [TB_NEED_COMPLETE] = { is_complete, N_ ("The texture is incomplete, so it reads as black."),
    "base-level=0 max-level=1000 mip-count=all profile=desktop" },
  [TB_NEED_TEXELS] = { shows_texels, N_ ("Solid levels hide the image."), "solid-levels=false" },

  [TB_NEED_MAGNIFIED] = { is_magnified, N_ ("Nothing in view is magnified: each pixel covers more than a texel."),
    .set_up = tb_need_magnify },
  [TB_NEED_MINIFIED] = { is_minified, N_ ("Nothing in view is minified: each texel covers a pixel or more."),
    .set_up = tb_need_minify },
  [TB_NEED_OFF_CENTERS] = { is_off_centers, N_ ("Each pixel lies on the centre of a texel, so there is nothing to blend."),
    .set_up = tb_need_magnify },
  [TB_NEED_STRETCHED] = { is_stretched, N_ ("The surface faces the camera, so no footprint is stretched."),
    "tilt=70 " FIT },
  [TB_NEED_LINEAR] = { is_linear, N_ ("A nearest filter reads one texel, and never its neighbour."), LINEAR },
  [TB_NEED_NEIGHBORS] = { reads_neighbors, N_ ("Each pixel reads one texel, so nothing is blended across a join."),
    LINEAR, tb_need_leave_centers },

  [TB_NEED_MIPMAPS] = { has_mipmaps, N_ ("Minify is set to a filter that uses no mip levels."),
    "min-filter=linear-mipmap-linear" },
  [TB_NEED_SMALLER_LEVEL] = { reads_smaller_level, N_ ("This view reads only level 0, the image itself."),
    .set_up = tb_need_minify },
  [TB_NEED_FREE_LEVEL] = { NULL, N_ ("No value here would change which level this view reads."),
    .set_up = tb_need_minify },
  [TB_NEED_AVERAGING] = { averages, N_ ("These levels are not made by averaging."), "mip-filter=box" },
  [TB_NEED_WIDE_FILTER] = { filters_across_joins, N_ ("This way of making levels never reads across a join."),
    "mip-filter=lanczos" },
  [TB_NEED_NEAR_EDGE] = { is_near_edge, N_ ("No edge of the texture is in view."), .set_up = tb_need_minify },

  [TB_NEED_EDGE_S] = { wraps_s, N_ ("Nothing in view reads past the texture’s left or right edge."),
    .set_up = tb_need_read_past_edges },
  [TB_NEED_EDGE_T] = { wraps_t, N_ ("Nothing in view reads past the texture’s bottom or top edge."),
    .set_up = tb_need_read_past_edges },
  [TB_NEED_PAST_S] = { shows_past_s, N_ ("s stays between 0 and 1, so only the outermost pixels change."),
    .set_up = tb_need_go_past, .is_slight = TRUE },
  [TB_NEED_PAST_T] = { shows_past_t, N_ ("t stays between 0 and 1, so only the outermost pixels change."),
    .set_up = tb_need_go_past, .is_slight = TRUE },
  [TB_NEED_BORDER] = { reads_border, N_ ("Nothing in view reads the border."), LINEAR, tb_need_read_past_edges },
  [TB_NEED_PAST_BORDER] = { shows_border, N_ ("The coordinates stay between 0 and 1, so only the outermost pixels change."),
    .set_up = tb_need_go_past, .is_slight = TRUE },

  [TB_NEED_TILES] = { has_tiles, N_ ("The image fits in one tile, so there are no joins."), .set_up = tb_need_cut_tiles },
  [TB_NEED_JOIN] = { has_join, N_ ("No join is in view."), .set_up = tb_need_show_join },
  [TB_NEED_NO_OVERLAP] = { has_no_overlap, N_ ("The overlap hides the joins already."), "overlap=0" },
  [TB_NEED_NO_BORDERS] = { has_no_borders, N_ ("The tile borders hide the joins already."), "tile-border=false" },
  [TB_NEED_GRID] = { has_grid, N_ ("The file says where each frame lies, so there is no grid to move."),
    .layout = TB_TRAIT_CELLS, .sample = "spaced-sheet" },
  [TB_NEED_CELL_REACH] = { leaves_cell, N_ ("Nothing in view reads past the edge of its cell."),
    LINEAR " inset=0", tb_need_leave_centers },
  [TB_NEED_GUTTER_REACH] = { leaves_gutter, N_ ("Nothing in view reads past its own cell and gutter, so their place does not matter."),
    LINEAR, tb_need_minify },
  [TB_NEED_ODD_FRAMES] = { can_have_odd_page, N_ ("The page’s sides are powers of two already."),
    .layout = TB_TRAIT_CELLS, .sample = "tile-set" },
  [TB_NEED_ODD_PAGE] = { has_odd_page, N_ ("The page’s sides are powers of two already."),
    LINEAR, tb_need_make_page_odd },
  [TB_NEED_ROOM] = { fits_smaller_page, N_ ("The cells fit on no smaller page."), "cell=16x16", .layout = TB_TRAIT_CELLS, .sample = "sky" },

  [TB_NEED_IMAGE_ALPHA] = { has_image_alpha, N_ ("This image is opaque."), "format=rgba8 zoom=2", .sample = "leaves" },
  [TB_NEED_ALPHA] = { has_alpha, N_ ("Every texel is opaque."), "format=rgba8 solid-levels=false", .sample = "leaves" },
  [TB_NEED_BACKGROUND] = { shows_background, N_ ("The texture covers the whole frame."), .set_up = tb_need_uncover },

  [TB_NEED_CUT_PIXELS] = { cuts_pixels, N_ ("No quad’s edge runs through a pixel."), "rotate=10 " FIT },
  [TB_NEED_PAST_ONE] = { meets_jump, N_ ("The coordinates stay between 0 and 1, so there is nothing to repeat."),
    "min-filter=linear-mipmap-linear", tb_need_go_past, .is_slight = TRUE },
  [TB_NEED_JUMP] = { shows_jump, N_ ("With only one level to read, the jump from 1 to 0 does no harm."),
    "min-filter=linear-mipmap-linear " TB_NO_LEVEL_LIMITS, .is_slight = TRUE },
  [TB_NEED_COARSE_HALVES] = { has_coarse_halves, N_ ("The coordinates are so small that what 16 bits round away hardly shows."),
    "uv=32,32,33,33 corners=auto wrap=repeat tilt=0 " LINEAR " " FIT, .layout = TB_TRAIT_FREE_UV, .is_slight = TRUE },
  [TB_NEED_OFF_PIXELS] = { is_off_pixels, N_ ("The quads lie on whole pixels already."), "zoom=2.7 pan=0.2,0.2" },
  [TB_NEED_ODD_SIZE] = { has_odd_size, N_ ("The texture’s sides are powers of two, which ES 2.0 allows in every mode."),
    "tile-size=100 overlap=0 min-filter=linear-mipmap-linear " FIT, .layout = TB_TRAIT_TILES },
  [TB_NEED_ES2_BREACH] = { NULL, N_ ("This texture clamps to the edge and uses no mip levels, which ES 2.0 allows."),
    "min-filter=linear-mipmap-linear" },
};
/* clang-format on */
