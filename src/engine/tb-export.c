#include "engine/tb-export-private.h"

#include <glib/gi18n.h>

static gboolean
write_code (const TbExport *export, TbOutput *output, GError **error)
{
  g_autofree char *text =
      tb_code_dup (export->api, export->document->source->image, &export->document->scene);
  g_autoptr (GBytes) contents = g_bytes_new (text, strlen (text));

  return tb_output_add (output, NULL, contents, error);
}

static gboolean
is_split (const TbScene *scene)
{
  return scene->layout == TB_LAYOUT_SPLIT;
}

const TbExportKind tb_export_kinds[] = {
  { "tiles", N_ ("PNG Tiles"), N_ ("A folder of overlapping PNG tiles, with a JSON manifest."), ".png",
    tb_export_write_tiles, is_split, "layout=split" },
  { "atlas", N_ ("Atlas With Gutters"),
    N_ ("The sheet repacked with its gutter, and its description rewritten to match."), ".png",
    tb_export_write_atlas, NULL, "layout=atlas", tb_export_atlas_is_folder },
  { "image", N_ ("PNG Image"), N_ ("The image, with its colour spread or premultiplied as alpha says."),
    ".png", tb_export_write_image },
  { "ktx2", N_ ("KTX2 Texture"),
    N_ ("The texture and its mip levels as KTX2, or one for each tile of a split."), ".ktx2",
    tb_export_write_ktx2, is_split },
  { "dds", N_ ("DDS Texture"), N_ ("The texture and its mip levels as DDS, or one for each tile of a split."),
    ".dds", tb_export_write_dds, is_split },
  { "code", N_ ("Sampler Code"), N_ ("These sampler settings as source code."), ".txt", write_code },
  { "report", N_ ("HTML Report"), N_ ("One page with the pictures, the findings, the driver and the scene."),
    ".html", tb_export_write_report },
  { NULL },
};

static TbScene
get_exported_scene (const TbExportKind *kind, const TbScene *scene)
{
  TbScene exported = *scene;

  if (kind->implies)
    tb_scene_set_all (&exported, kind->implies, NULL);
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
      dot && (g_ascii_strcasecmp (dot, kind->suffix) == 0 || document->source->image->sheet);

  if (dot && dot > stem)
    *dot = '\0';
  if (tb_export_kind_is_folder (kind, &document->scene))
    return g_strconcat (stem, "-", kind->name, NULL);
  return g_strconcat (stem, keeps_suffix ? "-export" : "", kind->suffix, NULL);
}

static gboolean
run (const TbExportKind *kind, TbExport export, GError **error)
{
  TbDocument document = *export.document;

  document.scene = get_exported_scene (kind, &document.scene);
  export.document = &document;
  if (!tb_scene_validate (&document.scene, document.source->image, error))
    return FALSE;

  gboolean is_folder = kind->names_folder ? kind->names_folder (export.path)
                                          : tb_export_kind_is_folder (kind, &document.scene);
  g_autoptr (TbOutput) output = tb_output_new (&document, export.path, is_folder, export.force, error);
  return output && kind->write (&export, output, error)
         && !g_cancellable_set_error_if_cancelled (export.cancellable, error)
         && tb_output_commit (output, error);
}

gboolean
tb_export_run (const TbExportKind *kind, const TbExport *export, GError **error)
{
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
