#include "runtime/tb-risk.h"

#include <glib/gi18n.h>

#include "analysis/scan/tb-asset-kind.h"
#include "scene/tb-key-set.h"

/* From this many texels a side, a step of a 16-bit coordinate is a whole texel. */
#define HALF_FLOAT_SIDE 2048

/* In texels. A smaller image is seldom seen from so far that a cutout of it thins away. */
#define LEAST_FOLIAGE_SIDE 128

/* In texels: the side of the smallest image that may be meant to repeat. */
#define LEAST_PATTERN_SIDE 64

typedef struct
{
  TbCause cause;
  const char *keys;
  gboolean needs_levels;
  gboolean (*applies) (const TbDocument *document);
  const char *sentence;
} Row;

static gboolean
has_cells (const TbDocument *document)
{
  return tb_scene_has_trait (&document->scene, TB_TRAIT_CELLS);
}

static gboolean
is_cube (const TbDocument *document)
{
  return tb_scene_has_trait (&document->scene, TB_TRAIT_CUBE_MAP);
}

static gboolean
is_one_quad (const TbDocument *document)
{
  return tb_scene_has_trait (&document->scene, TB_TRAIT_FREE_UV);
}

static gboolean
is_opaque_quad (const TbDocument *document)
{
  return is_one_quad (document) && tb_image_is_opaque (document->source->image);
}

static gboolean
is_quad_or_cells (const TbDocument *document)
{
  return is_one_quad (document) || has_cells (document);
}

static gboolean
is_large (const TbDocument *document)
{
  const TbAsset *asset = document->source->asset;

  for (int i = 0; i < asset->n_materials; i++)
    if (MAX (asset->materials[i]->image->width, asset->materials[i]->image->height) >= HALF_FLOAT_SIDE)
      return is_quad_or_cells (document);
  return FALSE;
}

static gboolean
is_panorama (const TbDocument *document)
{
  return is_one_quad (document) && tb_panorama_detect (document->source->image);
}

static gboolean
may_be_foliage (const TbDocument *document)
{
  const TbImage *image = document->source->image;

  return is_one_quad (document) && MIN (image->width, image->height) >= LEAST_FOLIAGE_SIDE
         && !tb_image_is_opaque (image);
}

static gboolean
may_be_pattern (const TbDocument *document)
{
  const TbImage *image = document->source->image;

  return is_one_quad (document) && image->width == image->height && image->width >= LEAST_PATTERN_SIDE
         && !(image->width & (image->width - 1)) && tb_image_is_opaque (image);
}

static const Row rows[] = {
  { TB_CAUSE_OPPOSITE_EDGE, "wrap=repeat", FALSE, is_quad_or_cells },
  { TB_CAUSE_ALPHA_FRINGE, "alpha=keep blend=straight", FALSE, is_quad_or_cells,
    N_ ("If your engine blends straight alpha, a fringe shows round clear areas.") },
  { TB_CAUSE_ROUNDING_TIE, "mag-filter=nearest min-filter=nearest", FALSE, has_cells,
    N_ ("If your engine uses nearest filters, lines flash between cells as the camera moves.") },
  { TB_CAUSE_MIP_REACH, "", TRUE, has_cells,
    N_ ("If your engine makes mip levels, cells bleed into each other in the distance.") },
  { TB_CAUSE_GAMMA_MIPS, "mip-space=encoded", TRUE, is_opaque_quad,
    N_ ("If mip levels are made by averaging sRGB codes, the image darkens in the distance.") },
  { TB_CAUSE_ALPHA_THINNING, "alpha=keep blend=cutout", TRUE, may_be_foliage,
    N_ ("If it is drawn as a cutout with mip levels, it thins away in the distance.") },
  { TB_CAUSE_UV_PRECISION, "uv-precision=half", FALSE, is_large,
    N_ ("If a shader has 16-bit coordinates, as mediump does on phones, pixels read the wrong texels.") },
  { TB_CAUSE_DERIVATIVE_JUMP, "shader-wrap=fract uv=0.5,0,1.5,1", TRUE, is_panorama,
    N_ ("If a shader works out the longitude and there are mip levels, a dotted line shows where it "
        "wraps.") },
  { TB_CAUSE_NORMAL_AS_COLOR, "format=srgb8-alpha8", FALSE, is_quad_or_cells,
    N_ ("If your engine loads it as sRGB colour, the data in it is bent.") },
  { TB_CAUSE_CUBE_EDGE, "cube-seamless=false", FALSE, is_cube,
    N_ ("If your engine does not filter across a cube’s faces, its edges show.") },
  { TB_CAUSE_NOT_TILEABLE, "uv=0,0,2,2 wrap=repeat", FALSE, may_be_pattern,
    N_ ("If it is meant to repeat, a line shows at each join, as its opposite edges differ.") },
};

static const char *const wrap_sentences[] = {
  [TB_SIDE_TOP] = N_ ("If your engine repeats, a line shows along the top."),
  [TB_SIDE_BOTTOM] = N_ ("If your engine repeats, a line shows along the bottom."),
  [TB_SIDE_LEFT] = N_ ("If your engine repeats, a line shows along the left side."),
  [TB_SIDE_RIGHT] = N_ ("If your engine repeats, a line shows along the right side."),
};

typedef struct
{
  GArray *risks;
  const TbDocument *document;
  const Row *row;
  const char *keys;
} Trial;

static void
risk_clear (gpointer data)
{
  TbRisk *risk = data;

  g_free (risk->keys);
  g_free (risk->view);
}

GArray *
tb_risks_new (void)
{
  GArray *risks = g_array_new (FALSE, FALSE, sizeof (TbRisk));

  g_array_set_clear_func (risks, risk_clear);
  return risks;
}

char *
tb_risk_dup_view (const TbDocument *document, const TbSighting *sighting)
{
  TbScene plain = tb_source_get_default_scene (document->source, TRUE);
  TbScene view = sighting->view;

  /* A bare image's layout is guessed unless it is given. */
  g_autofree char *layout = tb_scene_dup_keys (&view, "layout");
  plain.layout = view.layout;
  if (!sighting->needs_size)
    memcpy (view.size, plain.size, sizeof view.size);

  g_autofree char *changes = tb_scene_dup_changes (&plain, &view);
  return g_strchomp (g_strjoin (" ", layout, changes, NULL));
}

static void
add_risk (const TbSighting *sighting, gpointer data)
{
  const Trial *trial = data;
  const Row *row = trial->row;
  gboolean is_far = row->needs_levels && !sighting->view.zoom_fit && sighting->view.zoom < 1;
  g_autofree char *zoom = tb_scene_dup_keys (&sighting->view, is_far ? "zoom" : "");

  if (sighting->stats.pixels > 0)
    g_array_append_vals (trial->risks,
                         &(TbRisk){ row->cause, g_strstrip (g_strjoin (" ", trial->keys, zoom, NULL)),
                                    _ (row->sentence ? row->sentence : wrap_sentences[sighting->side]),
                                    tb_risk_dup_view (trial->document, sighting) },
                         1);
}

static char *
dup_keys (const Row *row, const TbScene *scene)
{
  g_autofree char *own = tb_scene_dup_keys (scene, "min-filter");
  gboolean has_levels = tb_min_filter_get_mipmap (scene->sampler.min_filter) != TB_MIPMAP_NONE;

  if (!row->needs_levels)
    return g_strdup (row->keys);
  return g_strstrip (g_strjoin (" ", row->keys, has_levels ? own : "min-filter=linear-mipmap-linear", NULL));
}

gboolean
tb_risks_add (GArray *risks, TbScan *scan, const TbDocument *document, TbCauses known, GError **error)
{
  TbKeySet stated = tb_document_get_stated_keys (document);

  for (guint i = 0; i < risks->len; i++)
    known |= TB_CAUSE_BIT (g_array_index (risks, TbRisk, i).cause);
  for (const Row *row = rows; row < rows + G_N_ELEMENTS (rows); row++)
    {
      g_autofree char *keys = dup_keys (row, &document->scene);
      TbScene scene = document->scene;

      tb_scene_set_all (&scene, keys, NULL);
      if (known & TB_CAUSE_BIT (row->cause) || !(tb_key_set_from_text (keys) & ~stated)
          || tb_key_set_from_changes (&document->scene, &scene) & stated || !row->applies (document)
          || !tb_scene_validate (&scene, document->source->asset, NULL))
        continue;
      if (!tb_scan_run (scan, &scene, TB_CAUSE_BIT (row->cause), TB_ALL_MATERIALS, add_risk,
                        &(Trial){ risks, document, row, keys }, error))
        return FALSE;
    }
  return TRUE;
}

void
tb_risks_remove (GArray *risks, TbCauses causes)
{
  for (guint i = risks->len; i > 0; i--)
    if (causes & TB_CAUSE_BIT (g_array_index (risks, TbRisk, i - 1).cause))
      g_array_remove_index (risks, i - 1);
}
