#include "text/tb-explanation.h"

#include <glib/gi18n.h>
#include <math.h>

#include "layout/tb-incompleteness.h"
#include "scene/tb-key.h"
#include "text/tb-habit-wording.h"
#include "text/tb-wording.h"

const char *
tb_step_get_title (TbStep step)
{
  static const char *const titles[TB_N_STEPS] = {
    N_ ("Coordinates"), N_ ("Footprint"), N_ ("Level"), N_ ("Taps"), N_ ("Sum"),
  };

  return _ (titles[step]);
}

static gboolean
is_wrapped (const TbTap *tap, int axis)
{
  return tap->unwrapped[axis] != tap->index[axis];
}

static int
get_cell (const TbTrace *trace, const TbDrawList *list)
{
  return tb_layout_get_cell (&list->layout, trace->patch->column, trace->patch->row);
}

static char *
dup_cell_name (const TbTrace *trace, const TbDrawList *list, int cell)
{
  const TbAsset *asset = list->layout.asset;
  const TbRegions *frames = tb_layout_get_atlas (&list->layout, trace->patch->material).frames;

  if (frames)
    return g_strdup_printf (_ ("“%s”"), (const char *) frames->names->pdata[cell]);
  if (asset->n_materials > 1)
    return g_strdup_printf (_ ("cell %d of “%s”"), cell, asset->materials[trace->patch->material]->name);
  return g_strdup_printf (_ ("cell %d"), cell);
}

TbTexelOwner
tb_explanation_find_owner (const TbTrace *trace, const TbDrawList *list, const TbTap *tap)
{
  TbAtlas atlas = tb_layout_get_atlas (&list->layout, trace->patch->material);

  return tb_atlas_find_owner (&atlas, get_cell (trace, list), trace->texture->levels[tap->level],
                              tap->index[0], tap->index[1]);
}

static void
append_place (GString *text, const TbTrace *trace, const TbDrawList *list, const TbTap *tap)
{
  TbTexelOwner owner = tb_explanation_find_owner (trace, list, tap);
  gboolean is_own = owner.cell == get_cell (trace, list);
  g_autofree char *name = owner.cell == TB_NO_CELL ? NULL : dup_cell_name (trace, list, owner.cell);

  if (owner.own_share > 0.005 && owner.own_share < 0.995)
    g_string_append_printf (text, _ (", %.0f%% outside the cell"), 100 * (1 - owner.own_share));
  else if (!name)
    g_string_append (text, _ (" between cells"));
  else if (is_own && owner.is_gutter)
    g_string_append (text, _ (" in the gutter"));
  else if (!is_own)
    g_string_append_printf (text, owner.is_gutter ? _ (" in the gutter of %s") : _ (" in %s"), name);
}

char *
tb_explanation_dup_tap_index (const TbTrace *trace, const TbDrawList *list, const TbTap *tap)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%.0f, %.0f", tap->unwrapped[0] + 0.0, tap->unwrapped[1] + 0.0);
  if (tap->is_border)
    g_string_append_printf (text, " → %s", _ ("border"));
  else if (is_wrapped (tap, 0) || is_wrapped (tap, 1))
    g_string_append_printf (text, " → %d, %d", tap->index[0], tap->index[1]);
  g_string_replace (text, "-", "−", 0);
  if (tb_scene_has_trait (&list->scene, TB_TRAIT_CELLS) && !tap->is_border)
    append_place (text, trace, list, tap);
  return g_string_free (text, FALSE);
}

char *
tb_explanation_dup_owner (const TbTrace *trace, const TbDrawList *list)
{
  if (tb_scene_has_trait (&list->scene, TB_TRAIT_CELLS))
    return dup_cell_name (trace, list, get_cell (trace, list));
  return tb_layout_dup_texture_name (&list->layout, trace->patch->column, trace->patch->row);
}

static void
explain_coordinates (GString *text, const TbTrace *trace, const TbDrawList *list)
{
  const TbImage *top = trace->texture->levels[0];
  g_autofree char *owner = tb_explanation_dup_owner (trace, list);

  g_string_append_printf (text,
                          _ ("The pixel’s centre has s = %.5f and t = %.5f. That is %.2f texels from the "
                             "left and %.2f from the bottom"),
                          trace->st[0], trace->st[1], trace->st[0] * top->width, trace->st[1] * top->height);
  if (tb_scene_has_trait (&list->scene, TB_TRAIT_CELLS))
    g_string_append_printf (text, _ (" of the sheet. The quad shows %s."), owner);
  else if (owner)
    g_string_append_printf (text, _ (" of %s."), owner);
  else
    g_string_append (text, _ (" of the texture."));

  int base = tb_draw_list_get_scene (list, trace->patch->material)->sampler.base_level;
  if (base > 0 && trace->n_levels > 0)
    g_string_append_printf (text,
                            _ (" Those are texels of level 0. On the base level, %d, it is %.2f from the "
                               "left and %.2f from the bottom."),
                            base, trace->st[0] * trace->texture->levels[base]->width,
                            trace->st[1] * trace->texture->levels[base]->height);
}

static void
explain_footprint (GString *text, const TbTrace *trace, const TbScene *scene)
{
  g_string_append_printf (
      text,
      scene->sampler.base_level > 0
          ? _ ("In texels of the base level, one pixel right moves %.3g and one pixel down %.3g.")
          : _ ("In texels, one pixel right moves %.3g and one pixel down %.3g."),
      hypot (trace->d[0][0], trace->d[0][1]), hypot (trace->d[1][0], trace->d[1][1]));
  if (trace->n_probes > 1)
    g_string_append_printf (text, _ (" Anisotropy shares the longer among %d samples, so ρ = %.3g"),
                            trace->n_probes, trace->rho);
  else
    g_string_append_printf (text, _ (" The longer is ρ = %.3g"), trace->rho);

  double wanted = log2 (trace->rho) + scene->sampler.lod_bias;
  if (scene->sampler.lod_bias != 0)
    g_string_append_printf (text, _ (", and λ = log₂ ρ %+g (the bias) = %.3f."), scene->sampler.lod_bias,
                            wanted);
  else
    g_string_append_printf (text, _ (", and λ = log₂ ρ = %.3f."), wanted);

  if (wanted < scene->sampler.min_lod)
    g_string_append_printf (text, _ (" The min LOD raises it to %g."), scene->sampler.min_lod);
  else if (wanted > scene->sampler.max_lod)
    g_string_append_printf (text, _ (" The max LOD lowers it to %g."), scene->sampler.max_lod);
}

static void
explain_levels (GString *text, const TbTrace *trace, const TbScene *scene)
{
  int level = trace->levels[0];

  g_string_append (text, trace->is_magnified ? _ ("λ is not above 0, so the texture is magnified.")
                                             : _ ("λ is above 0, so the texture is minified."));
  g_string_append_c (text, ' ');
  if (trace->n_levels == 2)
    g_string_append_printf (text, _ ("The filter blends %.1f%% of level %d with %.1f%% of level %d."),
                            100 * trace->shares[0], level, 100 * trace->shares[1], trace->levels[1]);
  else if (trace->is_magnified)
    g_string_append_printf (text, _ ("That always reads the base level, %d."), level);
  else if (tb_min_filter_get_mipmap (scene->sampler.min_filter) == TB_MIPMAP_NONE)
    g_string_append_printf (text, _ ("This filter uses no mips, so it reads level %d and skips texels."),
                            level);
  else if (level == tb_texture_get_last_level (trace->texture, scene)
           && scene->sampler.base_level + trace->lambda > level)
    g_string_append_printf (text, _ ("Level %d is the last that may be read."), level);
  else
    g_string_append_printf (text, _ ("The closest level is %d."), level);
}

static void
explain_wrap (GString *text, const TbTrace *trace, const TbScene *scene, int axis)
{
  const TbKey *key = tb_key_find ("wrap", NULL);

  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    {
      const TbImage *level = trace->texture->levels[tap->level];
      gboolean is_outside = tap->index[axis] < 0 || tap->index[axis] >= (axis ? level->height : level->width);
      const char *name = axis ? "j" : "i";
      const char *wrap = _ (key->choices[scene->sampler.wrap[axis]].label);

      if (is_outside && trace->texture->has_ring)
        g_string_append_printf (text,
                                _ (" %s = %.0f is past the edge, and reads the neighbour’s texel there."),
                                name, tap->unwrapped[axis]);
      else if (is_outside)
        g_string_append_printf (text, _ (" %s = %.0f is past the edge, where “%s” reads the border colour."),
                                name, tap->unwrapped[axis], wrap);
      else if (is_wrapped (tap, axis))
        g_string_append_printf (text, _ (" %s = %.0f is past the edge, and “%s” turns it into %d."), name,
                                tap->unwrapped[axis], wrap, tap->index[axis]);
      else
        continue;
      return;
    }
}

static void
explain_taps (GString *text, const TbTrace *trace, const TbScene *scene)
{
  g_string_append (text, trace->filter == TB_FILTER_LINEAR
                             ? _ ("Linear filtering reads the four texels around the sample, and weighs each "
                                  "by how near its centre is.")
                             : _ ("Nearest filtering reads the one texel that the sample falls in."));

  gsize before = text->len;
  explain_wrap (text, trace, scene, 0);
  explain_wrap (text, trace, scene, 1);
  if (text->len == before)
    g_string_append (text, _ (" No tap needs wrapping."));
}

static void
explain_cells (GString *text, const TbTrace *trace, const TbDrawList *list)
{
  double foreign = 0;
  double gutter = 0;

  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    {
      TbTexelOwner owner = tb_explanation_find_owner (trace, list, tap);

      foreign += tap->weight * (1 - owner.own_share);
      gutter += owner.is_gutter ? tap->weight * owner.own_share : 0;
    }

  if (foreign >= 0.0005)
    g_string_append_printf (text,
                            list->scene.gutter
                                ? _ (" %.1f%% of the weight lies beyond the cell and its gutter.")
                                : _ (" %.1f%% of the weight lies outside the cell."),
                            100 * foreign);
  else if (gutter > 0)
    g_string_append (text, _ (" Taps reach into the cell’s gutter, and no further."));
  else
    g_string_append (text, _ (" The taps stay in the cell."));
}

static void
explain_sum (GString *text, const TbTrace *trace, const TbScene *scene)
{
  const double *sum = trace->filtered;
  const double *result = trace->result;
  gboolean is_srgb = scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
  g_autofree char *behind = tb_wording_dup_rgba (trace->behind);
  g_autofree char *pixel = tb_wording_dup_rgba (trace->written);

  g_string_append_printf (
      text,
      is_srgb ? _ ("Decoded to linear light and weighted, the taps add up to %.1f %.1f %.1f %.1f.")
              : _ ("Weighted, the taps add up to %.1f %.1f %.1f %.1f."),
      sum[0], sum[1], sum[2], sum[3]);
  if (trace->blend == TB_BLEND_CUTOUT)
    g_string_append (text, sum[3] >= scene->cutoff * 255 - 1e-3
                               ? _ (" Its alpha reaches the cutoff, so it is drawn opaque.")
                               : _ (" Its alpha is below the cutoff, so the background stays."));
  else if (trace->blend != TB_BLEND_OFF)
    g_string_append_printf (text, _ (" Blended over %s, that is %.1f %.1f %.1f %.1f."), behind, result[0],
                            result[1], result[2], result[3]);
  if (trace->n_covered < TB_N_SAMPLES || trace->written != trace->pixel)
    g_string_append_printf (text, _ (" The quad writes %s to the samples that it covers."), pixel);
  else
    g_string_append_printf (
        text, is_srgb ? _ (" Encoded and rounded, the pixel is %s.") : _ (" Rounded, the pixel is %s."),
        pixel);
}

char *
tb_explanation_dup_step (const TbTrace *trace, const TbDrawList *list, TbStep step)
{
  if (!trace->patch && step != TB_STEP_COORDINATES)
    return NULL;
  if (trace->n_levels == 0 && step > TB_STEP_COORDINATES)
    return step == TB_STEP_LEVELS ? tb_incompleteness_dup_sentence (list) : NULL;

  GString *text = g_string_new (NULL);
  switch (step)
    {
    case TB_STEP_COORDINATES:
      if (trace->patch)
        explain_coordinates (text, trace, list);
      else
        g_string_append (text, _ ("No quad covers this pixel, so it shows the background."));
      break;
    case TB_STEP_FOOTPRINT:
      explain_footprint (text, trace, tb_draw_list_get_scene (list, trace->patch->material));
      break;
    case TB_STEP_LEVELS:
      explain_levels (text, trace, tb_draw_list_get_scene (list, trace->patch->material));
      break;
    case TB_STEP_TAPS:
      explain_taps (text, trace, tb_draw_list_get_scene (list, trace->patch->material));
      if (tb_scene_has_trait (&list->scene, TB_TRAIT_CELLS))
        explain_cells (text, trace, list);
      break;
    case TB_STEP_SUM:
      explain_sum (text, trace, tb_draw_list_get_scene (list, trace->patch->material));
      break;
    case TB_N_STEPS:
      g_assert_not_reached ();
    }
  tb_habit_wording_append (text, trace, list, step);
  g_string_replace (text, " -", " −", 0);
  return g_string_free (text, FALSE);
}
