#include "analysis/compare/tb-reason.h"

#include <glib/gi18n.h>

/* clang-format off */

const TbVerdictInfo tb_verdict_infos[TB_N_VERDICTS] = {
  [TB_VERDICT_IDENTICAL] = { "identical", N_ ("Identical") },
  [TB_VERDICT_PERMITTED] = { "permitted", N_ ("Permitted") },
  [TB_VERDICT_UNJUDGED] = { "unjudged", N_ ("Unjudged") },
  [TB_VERDICT_OUTSIDE] = { "outside", N_ ("Outside") },
};

/* Permitted is dim and cool, unjudged is grey, and only outside is bright. */
const TbReasonInfo tb_reason_infos[TB_N_REASONS] = {
  [TB_REASON_IDENTICAL] = {
    "identical", TB_VERDICT_IDENTICAL, TB_RGBA (12, 13, 18, 255), N_ ("Identical"),
    N_ ("Both sides drew the same colour.") },
  [TB_REASON_ROUNDING] = {
    "rounding", TB_VERDICT_PERMITTED, TB_RGBA (36, 52, 88, 255), N_ ("Rounding"),
    N_ ("The difference is within what rounding a filtered colour may cause.") },
  [TB_REASON_COORDINATES] = {
    "coordinate-precision", TB_VERDICT_PERMITTED, TB_RGBA (22, 122, 112, 255), N_ ("Coordinate precision"),
    N_ ("A sample a tiny fraction of a texel away gives this colour, and a driver need not be more exact.") },
  [TB_REASON_TIE] = {
    "texel-tie", TB_VERDICT_PERMITTED, TB_RGBA (142, 112, 200, 255), N_ ("Texel tie"),
    N_ ("The sample falls on the line between two texels, so a driver may take either.") },
  [TB_REASON_LOD] = {
    "lod-approximation", TB_VERDICT_PERMITTED, TB_RGBA (48, 104, 196, 255), N_ ("Level of detail"),
    N_ ("A driver may estimate the level of detail, and an estimate within bounds gives this colour.") },
  [TB_REASON_EDGE] = {
    "edge", TB_VERDICT_PERMITTED, TB_RGBA (110, 160, 190, 255), N_ ("On an edge"),
    N_ ("The pixel lies on a quad’s very edge, so a driver may draw what is on either side.") },
  [TB_REASON_SAMPLES] = {
    "sample-positions", TB_VERDICT_PERMITTED, TB_RGBA (86, 150, 104, 255), N_ ("MSAA samples"),
    N_ ("An edge crosses the pixel, and its samples may lie anywhere in it, so any mix of the two sides may show.") },
  [TB_REASON_ANISOTROPY] = {
    "anisotropy", TB_VERDICT_PERMITTED, TB_RGBA (84, 60, 132, 255), N_ ("Anisotropy"),
    N_ ("A driver chooses its own anisotropic filter, and an average of the texels under the footprint can give this colour.") },
  [TB_REASON_LAYERS] = {
    "layers", TB_VERDICT_PERMITTED, TB_RGBA (40, 92, 116, 255), N_ ("Layers"),
    N_ ("Several quads blend here, as a map’s layers do, and the colour is within what their tolerances add up to.") },
  [TB_REASON_DENSITY] = {
    "texel-density", TB_VERDICT_UNJUDGED, TB_RGBA (136, 130, 116, 255), N_ ("Too many texels"),
    N_ ("A driver may read any of so many texels here that they were not all searched.") },
  [TB_REASON_OUTSIDE] = {
    "outside", TB_VERDICT_OUTSIDE, TB_RGBA (255, 196, 0, 255), N_ ("Outside"),
    N_ ("No sampler of the chosen precision could have drawn this colour.") },
};

/* clang-format on */

char *
tb_reason_dup_title (TbReason reason)
{
  const TbReasonInfo *info = &tb_reason_infos[reason];

  if (info->verdict == TB_VERDICT_IDENTICAL || info->verdict == TB_VERDICT_OUTSIDE)
    return g_strdup (_ (info->label));
  return g_strdup_printf ("%s · %s", _ (tb_verdict_infos[info->verdict].label), _ (info->label));
}
