#include "text/tb-fix-wording.h"

#include <glib/gi18n.h>

#include "layout/tb-layout.h"
#include "scene/tb-key.h"
#include "text/tb-wording.h"
#include "texture/tb-texture.h"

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
  { "^gutter=(\\d+)(?: gutter-fill=extrude)?(?: mip-filter=box)?$", N_ ("Use gutter \\1") },
  { "^gutter=(\\d+)(?: gutter-fill=extrude)? max-level=(\\d+)$", N_ ("Use gutter \\1, max level \\2") },
  { "^gutter-fill=extrude$", N_ ("Extrude the gutter") },
  { "^(?:(?:cell|margin|spacing)=\\S+ ?)+$", N_ ("Use the sheet’s grid") },
  { "^snap=camera$", N_ ("Snap the camera") },
  { "^snap=floor-ceil$", N_ ("Round sizes up") },
  { "^centroid=true$", N_ ("Use centroid") },
  { "^shader-wrap=fract-grad$", N_ ("Use true gradients") },
  { "^uv-precision=full$", N_ ("Use full precision") },
  { "^format=rgba8$", N_ ("Do not compress") },
  { "^srgb=false$", N_ ("Turn sRGB off") },
  { "^bits=8$", N_ ("Use 8 bits a channel") },
  { "^max-level=(\\d+)$", N_ ("Use max level \\1") },
  { "^base-level=(\\d+)$", N_ ("Use base level \\1") },
  { "^cube-seamless=true$", N_ ("Filter across faces") },
  { "^(?:wrap-.=clamp-to-edge ?)+$", N_ ("Clamp to edge") },
  { "^(?:wrap-.=clamp-to-edge )+min-filter=\\w+$", N_ ("Clamp, with no mips") },
  { "^(?:wrap-.=repeat ?)+$", N_ ("Use repeat") },
  { "^(?:wrap-.=repeat )*shader-wrap=off$", N_ ("Let the sampler repeat") },
  { "^(?:wrap-.=(?:mirrored-)?repeat ?)+(?:shader-wrap=off)?$", N_ ("Repeat with mirroring") },
  { "^(?:inset=\\S+ )?(?:m..-filter=nearest ?)+(?:anisotropy=1)?$", N_ ("Use nearest filters") },
  { "^inset=([\\d.]+)$", N_ ("Use inset \\1") },
  { "^snap=off$", N_ ("Do not round") },
  { "^msaa=1$", N_ ("Turn MSAA off") },
  { "^mip-count=all$", N_ ("Make every level") },
  { "^mip-filter=box$", N_ ("Make levels with a box") },
  { "^(?:mip-space=auto )?format=srgb8-alpha8$", N_ ("Use an sRGB format") },
  { "^format=bc3$", N_ ("Compress as BC3") },
  { "^blend=straight$", N_ ("Blend instead") },
  { "^blend=cutout(?: cutoff=\\S+)?$", N_ ("Use an alpha test") },
  { "^cutoff=([\\d.]+)$", N_ ("Use cutoff \\1") },
  { "^alpha=premultiply blend=premultiplied$", N_ ("Premultiply, and blend to match") },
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

/* NULL if no label has just these keys. */
static char *
dup_known_label (const char *keys)
{
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (labels[i].keys, 0, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;

      if (g_regex_match (regex, keys, 0, &match))
        return g_match_info_expand_references (match, _ (labels[i].label), NULL);
    }
  return NULL;
}

/* The label of the longest run of settings that has one, or else of the first alone. Moves on past them. */
static char *
dup_next_action (char ***settings)
{
  for (guint count = g_strv_length (*settings); count > 0; count--)
    {
      char *next = g_steal_pointer (&(*settings)[count]);
      g_autofree char *keys = g_strjoinv (" ", *settings);
      char *label = dup_known_label (keys);

      (*settings)[count] = next;
      if (label)
        {
          *settings += count;
          return label;
        }
    }

  g_auto (GStrv) parts = g_strsplit (*(*settings)++, "=", 2);
  return g_strdup_printf (_ ("Set %s to %s"), parts[0], parts[1]);
}

char *
tb_fix_wording_dup_label (const TbScene *from, const TbScene *to)
{
  g_autofree char *keys = tb_scene_dup_changes (from, to);
  g_autoptr (GString) changes = g_string_new (keys);

  /* The plain format is named for what it ends, by keys that only the labels know. */
  if (from->recipe.format == TB_FORMAT_SRGB8_ALPHA8)
    g_string_replace (changes, "format=rgba8", "srgb=false", 1);
  else if (from->recipe.format == TB_FORMAT_RGB565 || from->recipe.format == TB_FORMAT_RGBA4444)
    g_string_replace (changes, "format=rgba8", "bits=8", 1);

  g_auto (GStrv) settings = g_strsplit (changes->str, " ", -1);
  GString *label = g_string_new (NULL);

  /* Translators: "lower" if an action such as "Use gutter 2" loses its capital after another one, and
   * otherwise "keep". */
  gboolean lowers = g_str_equal (C_ ("first letter of a second action", "lower"), "lower");

  for (char **rest = settings; *rest;)
    {
      g_autofree char *action = dup_next_action (&rest);

      if (label->len > 0)
        {
          /* Translators: before the last of several actions, as in "Use gutter 2 and spread colour". */
          g_string_append (label, *rest ? ", " : _ (" and "));
          action[0] = (char) (lowers ? g_ascii_tolower (action[0]) : action[0]);
        }
      g_string_append (label, action);
    }
  return g_string_free (label, FALSE);
}

char *
tb_fix_wording_dup_grid_doubt (const TbScene *scene, const TbMaterial *material, char **keys)
{
  TbAtlas atlas;
  const TbGrid *grid = &atlas.grid;

  tb_atlas_init (&atlas, scene, material);
  *keys = g_strdup_printf ("cell=%dx%d margin=%d spacing=%d", grid->cell[0], grid->cell[1], grid->margin,
                           grid->spacing);
  return g_strdup_printf (
      _ ("No clear grid was found, so cells of %d×%d are only a guess. A wrong grid would cut through the "
         "art. If the lines over the sheet in the settings are not round its cells, set Cell there."),
      grid->cell[0], grid->cell[1]);
}

static gint64
count_bytes (const TbAsset *asset, const TbScene *scene)
{
  gint64 bytes = 0;

  for (int i = 0; i < tb_layout_count_materials (scene, asset); i++)
    {
      TbScene own = tb_asset_get_scene (asset, i, scene);
      TbLayout layout;

      tb_layout_init_material (&layout, &own, asset, i);
      bytes += tb_layout_get_n_textures (&layout)
               * tb_texture_count_bytes (tb_layout_get_texture_size (&layout, 0),
                                         tb_layout_get_texture_size (&layout, 1), &own);
    }
  return bytes;
}

static gboolean
mirrors (const TbScene *scene)
{
  return scene->sampler.wrap[0] == TB_WRAP_MIRRORED_REPEAT
         || scene->sampler.wrap[1] == TB_WRAP_MIRRORED_REPEAT;
}

static gboolean
is_power_of_two (int value)
{
  return (value & (value - 1)) == 0;
}

static void
add_drawbacks (GPtrArray *costs, const TbScene *from, const TbScene *to)
{
  const struct
  {
    gboolean applies;
    const char *sentence;
  } drawbacks[] = {
    { to->sampler.anisotropy < from->sampler.anisotropy, N_ ("Slopes lose sharpness.") },
    { to->sampler.mag_filter != from->sampler.mag_filter, N_ ("Texels show as squares.") },
    { to->inset > from->inset, N_ ("Each cell loses that much of its edge, and stretches.") },
    { is_power_of_two (from->tile_size) && !is_power_of_two (to->tile_size),
      N_ ("Tiles are no longer a power of two.") },
    { mirrors (to) && !mirrors (from), N_ ("Every other copy is flipped.") },
    { to->snap != from->snap && to->snap == TB_SNAP_CAMERA, N_ ("The camera moves by whole pixels.") },
    { to->snap != from->snap && to->snap == TB_SNAP_FLOOR_CEIL, N_ ("Quads stretch by up to a pixel.") },
    { to->snap != from->snap && to->snap == TB_SNAP_OFF, N_ ("Quads lie between pixels.") },
    { to->msaa != from->msaa, N_ ("Outlines turn jagged.") },
    { from->blend == TB_BLEND_CUTOUT && to->blend != TB_BLEND_CUTOUT,
      N_ ("Quads must be drawn from back to front.") },
    { to->blend == TB_BLEND_CUTOUT && from->blend != TB_BLEND_CUTOUT,
      N_ ("Soft edges and shadows turn hard, so draw only the ground this way.") },
    { from->blend == TB_BLEND_CUTOUT && to->cutoff < from->cutoff, N_ ("Shapes grow bolder close up.") },
    { to->recipe.format != from->recipe.format && to->recipe.format == TB_FORMAT_SRGB8_ALPHA8,
      N_ ("The frame must be encoded as sRGB.") },
    { to->profile != from->profile, N_ ("Needs ES 3.0 or WebGL 2.") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (drawbacks); i++)
    if (drawbacks[i].applies)
      g_ptr_array_add (costs, g_strdup (_ (drawbacks[i].sentence)));
}

char *
tb_fix_wording_dup_cost (const TbAsset *asset, const TbScene *from, const TbScene *to)
{
  g_autoptr (GPtrArray) costs = g_ptr_array_new_with_free_func (g_free);
  gint64 before = count_bytes (asset, from);
  gint64 after = count_bytes (asset, to);
  gboolean drops_levels = tb_min_filter_get_mipmap (from->sampler.min_filter) != TB_MIPMAP_NONE
                          && tb_min_filter_get_mipmap (to->sampler.min_filter) == TB_MIPMAP_NONE;

  if (after > before)
    {
      g_autofree char *share = tb_wording_dup_share (after - before, before);
      g_autofree char *size = g_format_size (after);

      g_ptr_array_add (costs, g_strdup_printf (_ ("Takes %s more memory, %s in all."), share, size));
    }
  if (drops_levels || to->sampler.max_level < from->sampler.max_level)
    g_ptr_array_add (
        costs, g_strdup_printf (_ ("Shimmers below a zoom of %.3g."),
                                drops_levels ? 1 : 1.0 / (1 << MIN (to->sampler.max_level, TB_MAX_LEVELS))));
  add_drawbacks (costs, from, to);
  if (costs->len == 0)
    return g_strdup (_ ("Costs no memory or sharpness."));

  g_ptr_array_add (costs, NULL);
  return g_strjoinv (" ", (char **) costs->pdata);
}

const char *
tb_fix_wording_get_changes (gboolean changes_file, gboolean changes_code)
{
  if (changes_file && changes_code)
    return _ ("Needs a new export and a change of code.");
  return changes_file ? _ ("Needs a new export.") : _ ("Needs a change of code.");
}
