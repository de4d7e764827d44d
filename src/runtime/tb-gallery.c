#include "runtime/tb-gallery.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"

/* clang-format off */
const TbExhibit tb_gallery[] = {
  { "rounding-tie", N_ ("Lines for one frame"),
    N_ ("At one camera position, a row from outside the cell flashes between the tiles."),
    "meadow", "layout=atlas cell=34x34 margin=1 spacing=2 mag-filter=nearest min-filter=nearest zoom=2 pan=-0.2505,-0.2495 size=480x290" },
  { "opposite-edge", N_ ("A line above a sprite"),
    N_ ("The ground under a tree turns up again in the sky above it."),
    "tree", "wrap=repeat alpha=spread zoom=14 background=#bfe3ff" },
  { "atlas-neighbor", N_ ("Lines between tiles"),
    N_ ("Each tile is edged with the colours of its neighbours in the sheet."),
    "tile-set", "layout=atlas zoom=14" },
  { "alpha-fringe", N_ ("A dark outline"),
    N_ ("Leaves on clear black get an outline that nobody drew."),
    "leaves", "zoom=6 background=#e8f0d8" },
  { "mip-reach", N_ ("Lines in the distance"),
    N_ ("A gutter that is enough close up runs out on the smaller mip levels."),
    "meadow", "layout=atlas cell=32x32 margin=2 spacing=4 zoom=0.7 tilt=50" },
  { "geometry-gap", N_ ("Cracks in the map"),
    N_ ("The background shows between some tiles, and no gutter helps."),
    "meadow", "layout=atlas cell=32x32 margin=2 spacing=4 mag-filter=nearest min-filter=nearest zoom=1.7 snap=round background=#202020" },
  { "missing-overlap", N_ ("Steps between tiles"),
    N_ ("A magnified map is smooth everywhere but along the cuts between its tiles."),
    "terrain", "layout=split tile-size=8 zoom=16" },
  { "border-color", N_ ("A dark grid"),
    N_ ("Legacy GL_CLAMP blends the border colour into the edge of every tile."),
    "terrain", "layout=split tile-size=32 wrap=clamp border-color=#000000ff zoom=4" },
  { "not-tileable", N_ ("An image that does not tile"),
    N_ ("The sampler is right, but the image’s opposite edges do not match."),
    "sand", "layout=grid grid=8x6 wrap=repeat zoom=1" },
  { "grid-mismatch", N_ ("Tiles that drift"),
    N_ ("With margin and spacing swapped, each column of cells is a texel further out."),
    "spaced-sheet", "layout=atlas cell=16x16 margin=2 spacing=1 mag-filter=nearest min-filter=nearest zoom=4" },
  { "msaa-extrapolation", N_ ("Lines with MSAA"),
    N_ ("Pixels that two tiles share are shaded from outside one of them."),
    "meadow", "layout=atlas cell=34x34 margin=1 spacing=2 mag-filter=nearest min-filter=nearest msaa=4 zoom=2 pan=0.15,0.15" },
  { "derivative-jump", N_ ("Lines where a shader repeats"),
    N_ ("Where fract() wraps round, a line takes the colour of the smallest mip level."),
    "bricks", "uv=0,0,4,4 wrap=repeat shader-wrap=fract zoom=1 size=482x290" },
  { "alpha-thinning", N_ ("Leaves that vanish"),
    N_ ("A cutout plant loses its leaves as it gets further away."),
    "leaves", "uv=0,0,12,8 wrap=repeat blend=cutout alpha=spread zoom=0.2 tilt=45 pan=256,256 background=#ffffff" },
  { "gamma-mips", N_ ("Detail that darkens"),
    N_ ("The rings give equal light, but those with fine detail turn dark on a mip level."),
    "weave", "zoom=0.5" },
  { "incomplete-texture", N_ ("A black texture"),
    N_ ("The filter may ask for mip levels that the texture was never given."),
    "bricks", "mip-count=4" },
  { "anisotropic-reach", N_ ("Lines across a floor"),
    N_ ("Samples along the slope reach over the gutter into the next cell."),
    "meadow", "layout=atlas cell=32x32 margin=2 spacing=4 anisotropy=16 max-level=0 zoom=0.7 tilt=72" },
  { "uv-precision", N_ ("Blocks far from the origin"),
    N_ ("16-bit coordinates cannot tell neighbouring texels apart after a few repeats."),
    "terrain", "uv=8,8,9,9 wrap=repeat uv-precision=half zoom=2" },
  { "block-compression", N_ ("Blotches at the corners"),
    N_ ("Compressed blocks of 4×4 texels hold parts of several cells."),
    "swatches", "layout=atlas cell=18x18 format=bc1 mag-filter=nearest min-filter=nearest zoom=6" },
  { "cube-edge", N_ ("The edges of the sky"),
    N_ ("Without seamless filtering, the corner of the sky box shows."),
    "sky", "layout=cube cube-seamless=false rotate=45 tilt=35 fov=20" },
  { "cube-mismatch", N_ ("A frame round the sky"),
    N_ ("The sampler is right, but the top face was saved with a pale rim."),
    "rimmed-sky", "layout=cube rotate=45 tilt=35 fov=40" },
  { "mip-misaligned", N_ ("Tiles that shift"),
    N_ ("An overlap of 3 puts the tiles off the grid of the smaller mip levels."),
    "zone-plate", "layout=split tile-size=16 overlap=3 zoom=8 pan=40,20 min-lod=2 mip-space=linear" },
  { "mip-edges", N_ ("Stained edges"),
    N_ ("Mip levels made with wrapping carry each tile’s far side into its edge."),
    "checker", "layout=split tile-size=16 overlap=2 mip-filter=lanczos mip-edges=wrap zoom=8 min-lod=1 mip-space=linear" },
  { NULL },
};
/* clang-format on */

gboolean
tb_gallery_has_prefix (const char *location)
{
  return g_ascii_strncasecmp (location, TB_GALLERY_PREFIX, strlen (TB_GALLERY_PREFIX)) == 0;
}

static gboolean
load_exhibit (TbDocument *document, const TbExhibit *exhibit, GError **error)
{
  g_autofree char *sample = g_strconcat (TB_SAMPLE_PREFIX, exhibit->sample, NULL);
  g_auto (TbDocument) loaded = { 0 };

  tb_document_init (&loaded);
  loaded.is_size_fixed = g_regex_match_simple ("(^| )size=", exhibit->keys, 0, 0);
  if (!tb_scene_set_all (&loaded.scene, exhibit->keys, error)
      || !(loaded.source = tb_source_load (sample, NULL, NULL, NULL, error)))
    return FALSE;

  tb_document_assign (document, &loaded);
  return TRUE;
}

gboolean
tb_gallery_load (TbDocument *document, const char *location, GError **error)
{
  const char *cause = location + strlen (TB_GALLERY_PREFIX);
  g_autoptr (GString) causes = g_string_new (NULL);

  for (const TbExhibit *exhibit = tb_gallery; exhibit->cause; exhibit++)
    {
      if (g_ascii_strcasecmp (cause, exhibit->cause) == 0)
        return load_exhibit (document, exhibit, error);
      g_string_append_printf (causes, "%s%s", causes->len ? ", " : "", exhibit->cause);
    }

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("The gallery has no scene “%s”; its scenes are %s"), cause,
               causes->str);
  return FALSE;
}
