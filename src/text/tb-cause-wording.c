#include "text/tb-cause-wording.h"

#include <glib/gi18n.h>

#include "analysis/seams/tb-overlap-table.h"
#include "image/tb-cube-net.h"
#include "text/tb-wording.h"

/* The sentence is the one that holds in most scenes. */
static const struct
{
  const char *title;
  const char *sentence;
} words[TB_N_CAUSES] = {
  [TB_CAUSE_INCOMPLETE_TEXTURE] = { N_ ("Incomplete texture") },
  [TB_CAUSE_GRID_MISMATCH] = { N_ ("Wrong grid") },
  [TB_CAUSE_GEOMETRY_GAP] = { N_ ("Gaps between quads"),
                              N_ ("Each quad’s position and size are rounded separately, so the background "
                                  "shows between them.") },
  [TB_CAUSE_UV_PRECISION] = { N_ ("Coarse coordinates"), N_ ("16-bit coordinates are too coarse for this "
                                                             "texture, so pixels read the wrong texels.") },
  [TB_CAUSE_DERIVATIVE_JUMP] = { N_ ("Jump in the derivatives"),
                                 N_ ("Where fract() jumps from 1 to 0, the sampler takes it for a great "
                                     "distance and reads a tiny mip level.") },
  [TB_CAUSE_CUBE_EDGE] = { N_ ("Cube edges"), N_ ("Each face is filtered without its neighbours.") },
  [TB_CAUSE_CUBE_MISMATCH] = { N_ ("Cube faces do not meet") },
  [TB_CAUSE_BORDER_COLOR] = { N_ ("Border colour bleeds"), N_ ("Each edge blends with the border colour.") },
  [TB_CAUSE_OPPOSITE_EDGE] = { N_ ("Opposite edge bleeds"),
                               N_ ("The texture repeats, so each edge blends with the one opposite.") },
  [TB_CAUSE_NOT_TILEABLE] = { N_ ("Image does not tile"), N_ ("The image’s opposite edges differ, so a line "
                                                              "shows wherever it repeats.") },
  [TB_CAUSE_MIP_EDGES] = { N_ ("Mip levels wrong at edges"),
                           N_ ("The filter that made the mip levels wrapped round, and stained each edge "
                               "with the far side.") },
  [TB_CAUSE_ALPHA_FRINGE] = { N_ ("Fringe round clear areas"),
                              N_ ("Filtering mixes the hidden colour of clear texels into the edges of what "
                                  "is visible.") },
  [TB_CAUSE_ALPHA_THINNING] = { N_ ("Cutout thins away"), N_ ("Mip levels average thin shapes to less than "
                                                              "the cutoff, so much of them vanishes.") },
  [TB_CAUSE_BLOCK_COMPRESSION] = { N_ ("Compressed blocks show"),
                                   N_ ("Blocks of 4×4 texels lie across the joins, so both sides must share "
                                       "two colours.") },
  [TB_CAUSE_GAMMA_MIPS] = { N_ ("Mip levels too dark"), N_ ("The mip levels average sRGB codes instead of "
                                                            "light, so fine detail darkens with distance.") },
  [TB_CAUSE_MSAA_EXTRAPOLATION] = { N_ ("Multisampling reads outside"),
                                    N_ ("A pixel that a quad only partly covers is shaded at its centre, "
                                        "which lies outside the quad.") },
  [TB_CAUSE_MIP_MISALIGNED] = { N_ ("Tiles off the mip grid") },
  [TB_CAUSE_MISSING_OVERLAP] = { N_ ("No overlap"), N_ ("The tiles share no texels, so the filter cannot "
                                                        "blend across a join.") },
  [TB_CAUSE_MIP_REACH] = { N_ ("Mip levels reach too far"), N_ ("The mip levels that this view reads have "
                                                                "averaged neighbouring cells together.") },
  [TB_CAUSE_ANISOTROPIC_REACH] = { N_ ("Anisotropy reaches too far"),
                                   N_ ("Anisotropic filtering takes samples along the slope, and some land "
                                       "past a join.") },
  [TB_CAUSE_ROUNDING_TIE] = { N_ ("Rounding tie"),
                              N_ ("A join falls almost exactly on pixel centres, and rounding gives those "
                                  "pixels a texel from outside the cell.") },
  [TB_CAUSE_ATLAS_NEIGHBOR] = { N_ ("Neighbouring cells bleed"),
                                N_ ("Linear filtering blends each cell’s edge with whatever lies next to it "
                                    "in the sheet.") },
};

const char *
tb_cause_wording_get_title (TbCause cause)
{
  return _ (words[cause].title);
}

static const char *
get_sentence (TbCause cause, const TbScene *scene, const TbImage *image)
{
  gboolean has_tiles = tb_scene_has_trait (scene, TB_TRAIT_TILES);

  if (cause == TB_CAUSE_MISSING_OVERLAP && !has_tiles)
    return _ ("Each quad stops at its own edge, and does not blend into the next.");
  if (cause == TB_CAUSE_ATLAS_NEIGHBOR && scene->gutter > 0)
    return _ ("Linear filtering blends each cell’s edge with its gutter, which holds other colours than that "
              "edge.");
  if (cause == TB_CAUSE_MIP_REACH && has_tiles)
    return _ ("This view needs more than the tiles’ levels and borders hold.");
  if (cause == TB_CAUSE_MIP_EDGES
      && !(tb_mip_filter_is_wide (scene->recipe.mip_filter) && scene->recipe.mip_edges == TB_MIP_EDGES_WRAP))
    return has_tiles
               ? _ ("Each tile made its mip levels without its neighbours.")
               : _ ("The texture repeats, but the filter that made its mip levels stopped at the edges.");
  if (cause == TB_CAUSE_ALPHA_FRINGE && scene->blend == TB_BLEND_PREMULTIPLIED)
    return _ ("Blending expects premultiplied colour and the texture has straight colour, so edges are too "
              "bright.");
  if (cause == TB_CAUSE_ALPHA_FRINGE && tb_scene_is_premultiplied (scene, image))
    return _ (
        "The texture has premultiplied colour and blending expects straight colour, so edges are too dark.");
  return _ (words[cause].sentence);
}

static char *
dup_cube_mismatch (const TbImage *image)
{
  TbCubeEdge edges[TB_CUBE_EDGES];
  double rotate = 0;
  double tilt = 0;
  int count = 0;

  if (!tb_cube_has_net_shape (image))
    return g_strdup_printf (_ ("An image of %d×%d is no cube’s net, so its middle square is on every face. A "
                               "net is a cross of 4×3 "
                               "or 3×4 squares, or a strip of six, with no margin."),
                            image->width, image->height);

  const TbCubeEdge *worst = tb_cube_measure_edges (image, edges);
  for (int i = 0; i < TB_CUBE_EDGES; i++)
    count += !edges[i].meets;
  tb_cube_edge_get_angles (worst, &rotate, &tilt);
  return g_strdup_printf (_ ("The art does not meet on %d of the cube’s 12 edges: a face has a rim, is "
                             "turned, or is out of place. "
                             "The worst is between %s and %s, seen at rotate %.0f and tilt %.0f."),
                          count, tb_cube_get_face_name (worst->faces[0]),
                          tb_cube_get_face_name (worst->faces[1]), rotate, tilt);
}

char *
tb_cause_wording_dup_sentence (TbCause cause, const TbDrawList *list, const TbScene *cured)
{
  const TbScene *scene = &list->scene;

  if (cause == TB_CAUSE_INCOMPLETE_TEXTURE)
    return tb_wording_dup_incomplete (list);
  if (cause == TB_CAUSE_CUBE_MISMATCH)
    return dup_cube_mismatch (tb_asset_get_image (list->layout.asset));
  if (cause == TB_CAUSE_BLOCK_COMPRESSION && cured->recipe.format != scene->recipe.format)
    return g_strdup (
        _ ("A block of 4×4 texels keeps two colours and their blends, which is too few for this image."));
  if (cause == TB_CAUSE_MIP_MISALIGNED)
    return g_strdup_printf (_ ("Tiles of %d with an overlap of %d do not line up on level %d."),
                            scene->tile_size, scene->overlap, tb_overlap_get_aligned_level (scene) + 1);
  if (cause == TB_CAUSE_MIP_REACH && tb_scene_has_trait (scene, TB_TRAIT_TILES) && !scene->tile_border)
    return g_strdup_printf (_ ("An overlap of %d is too little for the mip levels that this view reads."),
                            scene->overlap);
  if (cause == TB_CAUSE_GRID_MISMATCH && list->layout.atlas.stale_columns > 0)
    return g_strdup_printf (
        _ ("The tile set declares %d columns and its image has %d, so a tile id means one cell "
           "in Tiled and another in an engine that trusts the tile set."),
        list->layout.atlas.stale_columns, list->layout.atlas.count[0]);
  if (cause == TB_CAUSE_GRID_MISMATCH)
    return g_strdup_printf (_ ("The sheet has cells of %d×%d, a margin of %d and a spacing of %d, so the "
                               "grid as set cuts through them."),
                            cured->cell[0], cured->cell[1], cured->margin, cured->spacing);
  return g_strdup (get_sentence (cause, scene, tb_asset_get_image (list->layout.asset)));
}
