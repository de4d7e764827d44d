#include "engine/tb-fix-wording.h"

#include <glib/gi18n.h>

#include "core/tb-layout.h"
#include "core/tb-texture.h"
#include "engine/tb-wording.h"

/* By the keys that change, in the key table's order. Translators: \1 and \2 stand for numbers. */
static const struct
{
  const char *keys; /* a pattern */
  const char *label;
} labels[] = {
  { "^overlap=(\\d+)$", N_ ("Use overlap \\1") },
  { "^overlap=(\\d+) max-level=(\\d+)$", N_ ("Use overlap \\1, max level \\2") },
  { "^overlap=(\\d+)(?: wrap-.=clamp-to-edge)+$", N_ ("Clamp, with overlap \\1") },
  { "^tile-size=(\\d+) overlap=(\\d+)$", N_ ("Use tiles of \\1, overlap \\2") },
  { "^tile-size=(\\d+)$", N_ ("Use tiles of \\1") },
  { "^gutter=(\\d+)(?: gutter-fill=extrude)?$", N_ ("Use gutter \\1") },
  { "^gutter=(\\d+)(?: gutter-fill=extrude)? max-level=(\\d+)$", N_ ("Use gutter \\1, max level \\2") },
  { "^gutter-fill=extrude$", N_ ("Extrude the gutter") },
  { "^(?:(?:cell|margin|spacing)=\\S+ ?)+$", N_ ("Use the sheet’s grid") },
  { "^snap=camera$", N_ ("Snap the camera") },
  { "^snap=floor-ceil$", N_ ("Round sizes up") },
  { "^centroid=true$", N_ ("Use centroid") },
  { "^shader-wrap=fract-grad$", N_ ("Use true gradients") },
  { "^uv-precision=full$", N_ ("Use full precision") },
  { "^format=rgba8$", N_ ("Do not compress") },
  { "^max-level=(\\d+)$", N_ ("Use max level \\1") },
  { "^base-level=(\\d+)$", N_ ("Use base level \\1") },
  { "^cube-seamless=true$", N_ ("Filter across faces") },
  { "^(?:wrap-.=clamp-to-edge ?)+$", N_ ("Clamp to edge") },
  { "^(?:wrap-.=clamp-to-edge )+min-filter=\\w+$", N_ ("Clamp, with no mips") },
  { "^(?:wrap-.=repeat ?)+$", N_ ("Use repeat") },
  { "^(?:wrap-.=(?:mirrored-)?repeat ?)+(?:shader-wrap=off)?$", N_ ("Repeat with mirroring") },
  { "^min-filter=\\w+$", N_ ("Use no mips") },
  { "^anisotropy=1$", N_ ("Turn anisotropy off") },
  { "^mip-edges=clamp$", N_ ("Clamp when making levels") },
  { "^mip-edges=wrap$", N_ ("Wrap when making levels") },
  { "^mip-order=mip-first$", N_ ("Make levels first") },
  { "^mip-space=linear$", N_ ("Average in linear light") },
  { "^mip-coverage=true$", N_ ("Keep the coverage") },
  { "^alpha=spread$", N_ ("Spread colour") },
  { "^alpha=premultiply$", N_ ("Premultiply") },
  { "^blend=premultiplied$", N_ ("Blend as premultiplied") },
  { "^(?:wrap-.=\\S+ )*profile=desktop$", N_ ("Drop ES 2.0’s size rules") },
};

char *
tb_fix_wording_dup_label (const TbScene *from, const TbScene *to)
{
  g_autofree char *keys = tb_scene_dup_changes (from, to);

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (labels[i].keys, 0, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;

      if (g_regex_match (regex, keys, 0, &match))
        return g_match_info_expand_references (match, _ (labels[i].label), NULL);
    }
  return g_strdup (_ ("Apply the fix"));
}

static gint64
count_bytes (const TbImage *image, const TbScene *scene)
{
  TbLayout layout;

  tb_layout_init (&layout, scene, image);
  return tb_layout_get_n_textures (&layout)
         * tb_texture_count_bytes (tb_layout_get_texture_size (&layout, 0),
                                   tb_layout_get_texture_size (&layout, 1), scene);
}

static gboolean
mirrors (const TbScene *scene)
{
  return scene->wrap[0] == TB_WRAP_MIRRORED_REPEAT || scene->wrap[1] == TB_WRAP_MIRRORED_REPEAT;
}

char *
tb_fix_wording_dup_cost (const TbImage *image, const TbScene *from, const TbScene *to)
{
  g_autoptr (GPtrArray) costs = g_ptr_array_new_with_free_func (g_free);
  gint64 before = count_bytes (image, from);
  gint64 after = count_bytes (image, to);
  gboolean drops_levels = from->min_filter != to->min_filter;

  if (after > before)
    {
      g_autofree char *share = tb_wording_dup_share (after - before, before);
      g_autofree char *size = g_format_size (after);

      g_ptr_array_add (costs, g_strdup_printf (_ ("Takes %s more memory, %s in all."), share, size));
    }
  if (drops_levels || to->max_level < from->max_level)
    g_ptr_array_add (costs,
                     g_strdup_printf (_ ("Shimmers below a zoom of %.3g."),
                                      drops_levels ? 1 : 1.0 / (1 << MIN (to->max_level, TB_MAX_LEVELS))));
  if (to->anisotropy < from->anisotropy)
    g_ptr_array_add (costs, g_strdup (_ ("Slopes lose sharpness.")));
  if (mirrors (to) && !mirrors (from))
    g_ptr_array_add (costs, g_strdup (_ ("Every other copy is flipped.")));
  if (to->snap != from->snap)
    g_ptr_array_add (costs, g_strdup (to->snap == TB_SNAP_CAMERA ? _ ("The camera moves by whole pixels.")
                                                                 : _ ("Quads stretch by up to a pixel.")));
  if (to->profile != from->profile)
    g_ptr_array_add (costs, g_strdup (_ ("Needs ES 3.0 or WebGL 2.")));
  if (costs->len == 0)
    return g_strdup (_ ("Costs no memory or sharpness."));

  g_ptr_array_add (costs, NULL);
  return g_strjoinv (" ", (char **) costs->pdata);
}
