#include "export/tb-export-private.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"

static gboolean
write_code (const TbExport *export, TbOutput *output, GError **error)
{
  g_autofree char *text =
      tb_code_dup (export->api, export->document->source->asset, 0, &export->document->scene);
  g_autoptr (GBytes) contents = g_bytes_new (text, strlen (text));

  return tb_output_add (output, NULL, contents, error);
}

static gboolean
has_tiles (const TbScene *scene)
{
  return tb_scene_has_trait (scene, TB_TRAIT_TILES);
}

const TbExportKind tb_export_kinds[] = {
  { "tiles", N_ ("PNG Tiles"), N_ ("A folder of overlapping PNG tiles, with a JSON manifest."), ".png",
    TB_HOLDS_IMAGE, tb_export_write_tiles, has_tiles, "split" },
  { "atlas", N_ ("Atlas With Gutters"),
    N_ ("The sheet repacked with its gutter, and its description rewritten to match."), ".png",
    TB_HOLDS_SHEET, tb_export_write_atlas, NULL, "atlas", tb_export_atlas_is_folder },
  { "image", N_ ("PNG Image"),
    N_ ("The image, with its gutter, and its colour spread or premultiplied as alpha says."), ".png",
    TB_HOLDS_IMAGE, tb_export_write_image },
  { "ktx2", N_ ("KTX2 Texture"),
    N_ ("The texture and its mip levels as KTX2, or one for each tile of a split."), ".ktx2",
    TB_HOLDS_TEXTURE, tb_export_write_ktx2, has_tiles },
  { "dds", N_ ("DDS Texture"), N_ ("The texture and its mip levels as DDS, or one for each tile of a split."),
    ".dds", TB_HOLDS_TEXTURE, tb_export_write_dds, has_tiles },
  { "code", N_ ("Sampler Code"), N_ ("These sampler settings as source code."), ".txt", TB_HOLDS_NO_TEXELS,
    write_code },
  { "report", N_ ("HTML Report"), N_ ("One page with the pictures, the findings, the driver and the scene."),
    ".html", TB_HOLDS_NO_TEXELS, tb_export_write_report },
  { NULL },
};

static TbScene
get_exported_scene (const TbExportKind *kind, const TbScene *scene)
{
  TbScene exported = *scene;

  if (kind->layout)
    tb_scene_set (&exported, "layout", kind->layout, NULL);
  return exported;
}

gboolean
tb_export_kind_applies (const TbExportKind *kind, const TbScene *scene)
{
  TbScene exported = get_exported_scene (kind, scene);

  return tb_scene_equal (&exported, scene);
}

gboolean
tb_export_kind_is_folder (const TbExportKind *kind, const TbScene *scene)
{
  TbScene exported = get_exported_scene (kind, scene);

  return kind->is_folder && kind->is_folder (&exported);
}

char *
tb_export_kind_dup_name (const TbExportKind *kind, const TbDocument *document)
{
  g_autofree char *stem = g_strdelimit (g_strdup (tb_source_get_plain_name (document->source)), "/", '-');
  char *dot = strrchr (stem, '.');
  gboolean keeps_suffix =
      dot && (g_ascii_strcasecmp (dot, kind->suffix) == 0 || document->source->material->regions);

  if (dot && dot > stem)
    *dot = '\0';
  if (tb_export_kind_is_folder (kind, &document->scene))
    return g_strconcat (stem, "-", kind->name, NULL);
  return g_strconcat (stem, keeps_suffix ? "-export" : "", kind->suffix, NULL);
}

static gboolean
writes_straight_page (const TbExportKind *kind, const TbAsset *asset)
{
  for (int i = 0; i < (kind->holds == TB_HOLDS_SHEET ? asset->n_materials : 1); i++)
    if (!asset->materials[i]->image->is_premultiplied)
      return TRUE;
  return FALSE;
}

/* Spreading makes texels straight, which would spoil them for an engine that goes on blending as before. */
static void
settle_alpha (const TbExportKind *kind, const TbExport *export, TbScene *scene)
{
  if (!writes_straight_page (kind, export->document->source->asset) && scene->recipe.alpha == TB_ALPHA_SPREAD
      && scene->blend == TB_BLEND_PREMULTIPLIED)
    {
      scene->recipe.alpha = TB_ALPHA_KEEP;
      tb_export_summary_advise (export->summary,
                                _ ("No colour was spread, because premultiplied texels have no fringe. To "
                                   "make them straight, set blend=straight as well."));
    }
}

gboolean
tb_export_kind_lacks_grid (const TbExportKind *kind, const TbDocument *document)
{
  TbScene scene = get_exported_scene (kind, &document->scene);

  return kind->holds != TB_HOLDS_NO_TEXELS && tb_scene_has_trait (&scene, TB_TRAIT_CELLS)
         && (kind->holds == TB_HOLDS_SHEET || tb_atlas_repacks (&scene, document->source->material))
         && tb_atlas_is_doubtful (&scene, document->source->material);
}

static gboolean
check_grid (const TbExportKind *kind, const TbDocument *document, GError **error)
{
  if (!tb_export_kind_lacks_grid (kind, document))
    return TRUE;

  g_set_error_literal (
      error, TB_ERROR, TB_ERROR_VALUE,
      _ ("The sheet has no clear grid, and a wrong one would cut through its art. Give the size of "
         "its cells with --cell=WIDTHxHEIGHT, and any --margin and --spacing"));
  return FALSE;
}

static gboolean
run (const TbExportKind *kind, TbExport export, GError **error)
{
  TbDocument document = *export.document;
  gboolean has_texels = kind->holds != TB_HOLDS_NO_TEXELS;

  if (kind->holds == TB_HOLDS_IMAGE || kind->holds == TB_HOLDS_SHEET)
    tb_document_drop_engine_steps (&document);
  document.scene = get_exported_scene (kind, &document.scene);
  export.document = &document;
  if (!tb_scene_validate (&document.scene, document.source->asset, error)
      || !check_grid (kind, &document, error))
    return FALSE;
  if (has_texels)
    settle_alpha (kind, &export, &document.scene);

  gboolean is_folder = kind->names_folder ? kind->names_folder (export.path)
                                          : tb_export_kind_is_folder (kind, &document.scene);
  if (!is_folder && !kind->names_folder && !tb_destination_check_suffix (export.path, kind->suffix, error))
    return FALSE;

  g_auto (GStrv) kept = tb_document_dup_files (&document);
  g_autoptr (TbOutput) output =
      tb_output_new ((TbDestination){ export.path, is_folder, export.force ? TB_REPLACE_ANY : TB_REPLACE_NONE,
                                      (const char *const *) kept },
                     error);
  if (!output || !kind->write (&export, output, error)
      || !tb_output_commit (output, export.cancellable, error))
    return FALSE;

  export.summary->files = tb_output_dup_paths (output);
  if (has_texels)
    tb_export_summary_add_texels (export.summary, &document, kind->holds == TB_HOLDS_TEXTURE,
                                  kind->holds == TB_HOLDS_SHEET && tb_export_atlas_get_suffix (&document));
  return TRUE;
}

gboolean
tb_export_run (const TbExportKind *kind, const TbExport *export, GError **error)
{
  tb_export_summary_init (export->summary);
  tb_progress_set (export->progress, 0);
  if (run (kind, *export, error))
    {
      tb_progress_set (export->progress, 1);
      return TRUE;
    }

  g_autofree char *name = g_filename_display_name (export->path);
  g_prefix_error (error, _ ("Cannot export to “%s”: "), name);
  return FALSE;
}
