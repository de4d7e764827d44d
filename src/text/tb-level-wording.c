#include "text/tb-level-wording.h"

#include <glib/gi18n.h>
#include <math.h>

#include "layout/tb-camera.h"

/* Twice the error of a measured level. */
#define TOLERANCE 0.02F

/* In texels: a layout that still shows as a floor at a zoom of 1. */
#define FLOOR_SIZE 200

typedef struct
{
  float low, high;
} Range;

static Range
find_range (const float *values, const int size[2])
{
  Range range = { INFINITY, -INFINITY };

  for (const float *value = values; value < values + (gsize) size[0] * size[1]; value++)
    {
      range.low = *value < range.low ? *value : range.low;
      range.high = *value > range.high ? *value : range.high;
    }
  return range;
}

/* A tilt alone does little for a view that magnifies. */
static void
offer_tilt (TbLevelSummary *summary, const TbDrawList *list)
{
  TbCamera camera;

  if (!tb_scene_has_trait (&list->scene, TB_TRAIT_FLAT))
    return;

  tb_camera_init (&camera, &list->layout);
  if (camera.zoom <= 1 && fabs (list->scene.tilt) < 60)
    *summary = (TbLevelSummary){ summary->sentence, "tilt=60", _ ("Tilt the View") };
  else if (tb_scene_has_trait (&list->scene, TB_TRAIT_FREE_UV)
           && MIN (list->layout.image_size[0], list->layout.image_size[1]) < FLOOR_SIZE)
    *summary =
        (TbLevelSummary){ summary->sentence, "corners=auto uv=-64,-64,65,65 wrap=repeat zoom=1 tilt=60",
                          _ ("Show a Tilted Floor") };
  else if (camera.zoom > 1)
    *summary = (TbLevelSummary){ summary->sentence, "zoom=1 tilt=60", _ ("Zoom Out and Tilt") };
}

/* Whether the LOD's limits or the end of the chain hold every pixel. */
static gboolean
is_limited (const TbScene *scene, int last, Range wanted)
{
  double base = scene->sampler.base_level;

  return last == base || wanted.low > (float) last + TOLERANCE
         || wanted.low > base + scene->sampler.max_lod - TOLERANCE
         || wanted.high < base + scene->sampler.min_lod + TOLERANCE;
}

TbLevelSummary
tb_level_wording_summarize (const TbDrawList *list, const float *levels, const float *wanted)
{
  Range read = find_range (levels, list->scene.size);
  Range asked = find_range (wanted, list->scene.size);
  TbLevelSummary summary = { NULL };

  if (read.low > read.high || list->n_patches == 0)
    return summary;

  const TbScene *scene = tb_draw_list_get_scene (list, list->patches[0].material);
  int last = tb_texture_get_last_level (tb_texture_set_get (list->textures, list->patches[0].texture), scene);
  int low = (int) floorf (read.low + TOLERANCE);
  int high = (int) ceilf (read.high - TOLERANCE);
  gboolean is_even = asked.high - asked.low < TOLERANCE;

  if (low < high && (!is_even || high > low + 1))
    return (TbLevelSummary){ g_strdup_printf (
        _ ("Pixels read levels %d to %d: the more texels one covers, the higher its level."), low, high) };

  g_autofree char *which = low < high ? g_strdup_printf (_ ("Every pixel blends levels %d and %d"), low, high)
                                      : g_strdup_printf (_ ("Every pixel reads level %d"), low);

  /* Translators: here and below, %s is "Every pixel reads level 2" or "Every pixel blends levels 1 and 2". */
  if (tb_min_filter_get_mipmap (scene->sampler.min_filter) == TB_MIPMAP_NONE)
    return (TbLevelSummary){ g_strdup_printf (_ ("%s, because the Minify filter uses no mip levels."), which),
                             "min-filter=linear-mipmap-linear", _ ("Use Mip Levels") };
  if (is_limited (scene, last, asked))
    return (TbLevelSummary){ g_strdup_printf (
        _ ("%s, because the texture’s levels or their limits allow no other."), which) };

  if (asked.high <= (float) scene->sampler.base_level - TOLERANCE)
    summary.sentence = g_strdup_printf (_ ("%s, because this view magnifies the texture."), which);
  else if (is_even)
    summary.sentence =
        g_strdup_printf (_ ("%s, because in a flat view each covers as many texels as the next."), which);
  else
    summary.sentence =
        g_strdup_printf (_ ("%s, because each covers nearly as many texels as the next."), which);
  offer_tilt (&summary, list);
  return summary;
}
