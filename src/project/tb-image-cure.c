#include "project/tb-image-cure.h"

#include <glib/gi18n.h>

#include "io/tb-destination.h"
#include "project/tb-folder-grid.h"
#include "scene/tb-key-set.h"

#define FRINGE TB_CAUSE_BIT (TB_CAUSE_ALPHA_FRINGE)
#define LINES                                                                                                \
  (TB_CAUSE_BIT (TB_CAUSE_ATLAS_NEIGHBOR) | TB_CAUSE_BIT (TB_CAUSE_ROUNDING_TIE)                             \
   | TB_CAUSE_BIT (TB_CAUSE_MIP_REACH) | TB_CAUSE_BIT (TB_CAUSE_ANISOTROPIC_REACH)                           \
   | TB_CAUSE_BIT (TB_CAUSE_MSAA_EXTRAPOLATION) | TB_CAUSE_BIT (TB_CAUSE_OPPOSITE_EDGE)                      \
   | TB_CAUSE_BIT (TB_CAUSE_BORDER_COLOR))

/* A gutter past the first is given only while the page grows no more than this many times. */
#define MAX_GROWTH 4

typedef struct
{
  TbImageCures *cures;
  TbImportCures *imports;
  const TbCheck *check;
  TbRuntime *runtime;
  GCancellable *cancellable;
} Planning;

/* One material of an open asset. */
typedef struct
{
  const TbDocument *document;
  TbScan *scan;
  int material;
  TbImageCure *cure;
  GError **error;
} Page;

static void
cure_free (gpointer data)
{
  TbImageCure *cure = data;

  g_free (cure->reason);
  g_free (cure->atlas_file);
  g_free (cure->level);
  g_free (cure);
}

TbImageCures *
tb_image_cures_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, cure_free);
}

static void
give_reason (TbImageCure *cure, char *reason)
{
  g_free (cure->reason);
  cure->reason = reason;
}

gboolean
tb_image_cure_refuse_gutter (TbImageCure *cure, char *reason)
{
  g_autofree char *owned = reason;

  if (!cure || cure->gutter == 0)
    return FALSE;

  cure->gutter = 0;
  give_reason (cure, g_steal_pointer (&owned));
  return TRUE;
}

TbScene
tb_image_cure_get_scene (const TbImageCure *cure, const TbScene *scene)
{
  TbScene cured = *scene;

  tb_scene_set_all (&cured, "gutter-fill=extrude max-size=none power-of-two=false", NULL);
  cured.gutter = cure ? cure->gutter : 0;
  cured.recipe.alpha = cure && cure->spreads ? TB_ALPHA_SPREAD : TB_ALPHA_KEEP;
  return cured;
}

static void
add_cause (const TbSighting *sighting, gpointer causes)
{
  *(TbCauses *) causes |= TB_CAUSE_BIT (sighting->cause);
}

/* Those of `causes` that the page has with these changes; all of them if it cannot be drawn so. */
static TbCauses
find_causes (const Page *page, TbCauses causes, int gutter, gboolean spreads)
{
  TbScene scene = page->document->scene;
  TbCauses found = 0;

  if (gutter > 0)
    {
      tb_scene_set (&scene, "gutter-fill", "extrude", NULL);
      scene.gutter = gutter;
    }
  if (spreads)
    tb_scene_set (&scene, "alpha", "spread", NULL);
  if (*page->error || !tb_scene_validate (&scene, page->document->source->asset, NULL))
    return causes;
  tb_scan_run (page->scan, &scene, causes, page->material, add_cause, &found, page->error);
  return found;
}

static gboolean
is_affordable (const Page *page, int gutter)
{
  const TbAsset *asset = page->document->source->asset;
  const TbMaterial *material = asset->materials[page->material];
  TbScene scene = tb_asset_get_scene (asset, page->material, &page->document->scene);
  TbAtlas atlas;

  scene.gutter = gutter;
  tb_atlas_init (&atlas, &scene, material);
  return gutter == 1
         || (gutter <= TB_MAX_GUTTER
             && (gint64) atlas.size[0] * atlas.size[1]
                    <= (gint64) MAX_GROWTH * material->image->width * material->image->height);
}

/* The narrowest that leaves the fewest causes. */
static int
find_gutter (const Page *page, gboolean spreads)
{
  int best = page->cure->gutter;
  TbCauses left = find_causes (page, LINES, best, spreads);
  TbCauses last = left;

  for (int gutter = MAX (2 * best, 1); left && is_affordable (page, gutter); gutter *= 2)
    {
      TbCauses found = find_causes (page, LINES, gutter, spreads);

      if (__builtin_popcount (found) < __builtin_popcount (left))
        {
          best = gutter;
          left = found;
          page->cure->narrower = gutter > 1 ? last & ~found : 0;
        }
      last = found;
    }
  return best;
}

static void
cure_page (const Page *page, const TbProjectAsset *asset, TbCauses causes)
{
  const TbDocument *document = page->document;
  const TbMaterial *material = document->source->asset->materials[page->material];
  TbScene own = tb_asset_get_scene (document->source->asset, page->material, &document->scene);
  gboolean can_spread = own.recipe.alpha == TB_ALPHA_KEEP && own.blend != TB_BLEND_PREMULTIPLIED
                        && !material->image->is_premultiplied;
  TbImageCure *cure = page->cure;

  if (causes & FRINGE && can_spread && !cure->spreads)
    cure->spreads = find_causes (page, FRINGE, 0, FALSE) && !find_causes (page, FRINGE, 0, TRUE);

  /* An engine that pads the cells itself would drop the file's gutter. */
  if (!(causes & LINES) || !tb_scene_has_trait (&own, TB_TRAIT_CELLS) || own.gutter > 0
      || (material->regions && material->regions->stays_whole))
    return;

  TbAtlas atlas;
  tb_atlas_init (&atlas, &own, material);
  cure->has_tiles |= !material->regions || material->regions->grid.cell[0] > 0;
  cure->gutter = find_gutter (page, can_spread && cure->spreads);
  if (!document->source->files
      && (own.cell_auto || !(tb_document_get_set_keys (document) & tb_key_set_from_text ("cell"))))
    tb_image_cure_refuse_gutter (cure, tb_folder_grid_dup_advice (asset, atlas.grid));
}

/* A 3D texture that does not look like a pattern may still be meant to repeat, so its wrap mode stays. */
static void
cure_import (const Planning *planning, const Page *page, const char *image)
{
  const TbEngineChoice *engine = &page->document->engine;
  const GArray *findings = planning->check->findings;
  g_auto (TbImportSettings) import = { 0 };

  if (!tb_import_settings_init (&import, image, NULL) || !import.file
      || import.engine.engine != engine->engine)
    return;

  for (guint i = 0; i < findings->len; i++)
    {
      const TbFinding *finding = &g_array_index (findings, TbCheckFinding, i).finding;

      if (finding->fix.keys && finding->cause != TB_CAUSE_BLOCK_COMPRESSION
          && (finding->cause != TB_CAUSE_OPPOSITE_EDGE || engine->use != TB_USE_MATERIAL)
          && find_causes (page, TB_CAUSE_BIT (finding->cause), 0, FALSE)
          && tb_import_cures_add (planning->imports, import.file, finding->fix.keys))
        page->cure->spreads &= finding->cause != TB_CAUSE_ALPHA_FRINGE;
    }
}

static void
check_writable (TbImageCure *cure, const char *path, const TbProject *project)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autofree char *name = g_filename_display_basename (path);
  gboolean is_ignored = g_hash_table_contains (project->ignored, path);

  if ((cure->gutter == 0 && !cure->spreads) || (!is_ignored && g_str_has_suffix (lower, ".png")))
    return;

  cure->gutter = 0;
  cure->spreads = FALSE;
  give_reason (cure,
               g_strdup_printf (is_ignored ? _ ("“%s” was not changed, because texelbench.ini ignores it.")
                                           : _ ("“%s” was not changed, because only PNG files are. Save it "
                                                "as one, or use the export command."),
                                name));
}

static gboolean
add_document (const Planning *planning, const TbDocument *document, TbScan *scan, GError **error)
{
  const TbSource *source = document->source;
  const TbCheck *check = planning->check;
  TbImageCures *cures = planning->cures;
  TbCauses causes = tb_check_get_causes (check) & (FRINGE | LINES);
  g_autoptr (TbAtlasFile) atlas_file =
      source->files ? tb_atlas_file_load_level (source->location, source->level, NULL, error) : NULL;

  if (causes & LINES && atlas_file && tb_import_cures_add_padding (planning->imports, atlas_file))
    causes &= ~LINES;
  for (int i = 0; i < source->asset->n_materials && !*error; i++)
    {
      if (atlas_file && i >= (int) atlas_file->pages->len)
        break;

      g_autofree char *path = tb_destination_dup_real_path (
          atlas_file ? ((TbPage *) atlas_file->pages->pdata[i])->image : source->location);
      Page page = { document, scan, i, g_hash_table_lookup (cures, path), error };

      if (!page.cure)
        {
          page.cure = g_new (TbImageCure, 1);
          *page.cure = (TbImageCure){ .asset = atlas_file ? NULL : check->asset,
                                      g_strdup (source->location),
                                      g_strdup (source->level),
                                      i };
          g_hash_table_insert (cures, g_strdup (path), page.cure);
        }
      cure_page (&page, check->asset, causes);
      if (page.cure->gutter == 0 && !g_hash_table_contains (check->project->ignored, path))
        cure_import (planning, &page, path);
      check_writable (page.cure, path, check->project);
    }
  return !*error;
}

static gboolean
add_level (const TbDocument *document, TbAssetKind kind, gpointer data, GError **error)
{
  const Planning *planning = data;
  g_autoptr (TbScan) scan =
      tb_scan_new (tb_runtime_get_textures (planning->runtime, document->source->asset, &document->scene),
                   planning->cancellable);
  GError *cause = NULL;

  if (!tb_source_get_path (document->source) || add_document (planning, document, scan, &cause))
    return TRUE;

  g_propagate_error (error, cause);
  return FALSE;
}

gboolean
tb_image_cures_add (TbImageCures *cures, TbImportCures *imports, const TbCheck *check, TbRuntime *runtime,
                    GCancellable *cancellable, GError **error)
{
  return check->findings->len == 0
         || tb_project_asset_foreach_level (check->asset, &check->asset->arguments, runtime, add_level,
                                            &(Planning){ cures, imports, check, runtime, cancellable },
                                            cancellable, error);
}
