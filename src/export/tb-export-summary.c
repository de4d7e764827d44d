#include "export/tb-export-summary.h"

#include <glib/gi18n.h>

#include "scene/tb-key.h"

/* More files than this are counted, not named. */
#define MAX_NAMED 6

void
tb_export_summary_init (TbExportSummary *summary)
{
  *summary = (TbExportSummary){ .advice = g_ptr_array_new_with_free_func (g_free) };
}

void
tb_export_summary_clear (TbExportSummary *summary)
{
  g_clear_pointer (&summary->files, g_strfreev);
  g_clear_pointer (&summary->advice, g_ptr_array_unref);
  g_clear_pointer (&summary->settings, g_free);
}

void
tb_export_summary_advise (TbExportSummary *summary, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (summary->advice, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static void
add_cells (TbExportSummary *summary, const TbDocument *document, gboolean has_atlas_file)
{
  const TbGrid *grid = &summary->grid;
  TbAtlas atlas;

  tb_atlas_init (&atlas, &document->scene, document->source->material);
  summary->grid = tb_atlas_get_packed_grid (&atlas);
  if (grid->cell[0] == 0 && atlas.gutter > 0 && !has_atlas_file)
    tb_export_summary_advise (
        summary,
        _ ("The frames were packed again. An atlas export with the same gutter writes where they lie."));
  else if (grid->cell[0] > 0 && atlas.gutter == 0)
    tb_export_summary_advise (
        summary, _ ("With a gutter of 0 the cells stay where they were: %d×%d, margin %d, spacing %d."),
        grid->cell[0], grid->cell[1], grid->margin, grid->spacing);
  else if (grid->cell[0] > 0)
    tb_export_summary_advise (
        summary,
        has_atlas_file ? _ ("The tile set now has cells of %d×%d, margin %d, spacing %d. If your code gives "
                            "these numbers itself, change them there too.")
                       : _ ("In your engine, cut the new sheet into cells of %d×%d, margin %d, spacing %d."),
        grid->cell[0], grid->cell[1], grid->margin, grid->spacing);
}

static gboolean
is_left_to_engine (const TbKey *key, gboolean has_levels)
{
  if (key->flags & TB_KEY_BOTH_AXES || key->group == TB_GROUP_VIEW)
    return FALSE;
  if (key->group == TB_GROUP_LAYOUT)
    return g_str_equal (key->name, "inset") || g_str_equal (key->name, "cube-seamless");
  return !g_str_equal (key->name, "alpha") && !(has_levels && key->flags & TB_KEY_TEXELS);
}

static void
add_settings (TbExportSummary *summary, const TbDocument *document, gboolean has_levels)
{
  TbScene scene = document->scene;
  TbScene unchosen =
      tb_source_get_default_scene (document->source, scene.recipe.mip_filter == TB_MIP_FILTER_FILE);
  g_autoptr (GString) names = g_string_new (NULL);

  /* The sentence on alpha has said how to blend. */
  if (scene.blend == TB_BLEND_STRAIGHT || scene.blend == TB_BLEND_PREMULTIPLIED)
    unchosen.blend = scene.blend;
  for (const TbKey *key = tb_keys; key->name; key++)
    if (is_left_to_engine (key, has_levels) && tb_key_applies (key, &scene)
        && !tb_key_equal (key, &scene, &unchosen))
      g_string_append_printf (names, "%s%s", names->len ? " " : "", key->name);
  if (names->len == 0)
    return;

  summary->settings = tb_scene_dup_keys (&scene, names->str);
  tb_export_summary_advise (summary, _ ("These files cannot hold %s; set that in your engine."),
                            summary->settings);
}

void
tb_export_summary_add_texels (TbExportSummary *summary, const TbDocument *document, gboolean has_levels,
                              gboolean has_atlas_file)
{
  const TbImage *image = document->source->image;

  if (tb_scene_has_trait (&document->scene, TB_TRAIT_CELLS))
    add_cells (summary, document, has_atlas_file);
  if (tb_scene_is_premultiplied (&document->scene, image))
    tb_export_summary_advise (summary,
                              _ ("The texels are premultiplied. Blend them with ONE, ONE_MINUS_SRC_ALPHA, "
                                 "and do not let your engine premultiply them again."));
  else if (image->is_premultiplied)
    tb_export_summary_advise (
        summary,
        _ ("The texels are no longer premultiplied. Blend them with SRC_ALPHA, ONE_MINUS_SRC_ALPHA."));
  add_settings (summary, document, has_levels);
}

char *
tb_export_summary_dup_text (const TbExportSummary *summary, gboolean has_folders)
{
  char *(*dup_name) (const char *) = has_folders ? g_filename_display_name : g_filename_display_basename;
  guint count = g_strv_length (summary->files);
  g_autofree char *folder = g_path_get_dirname (summary->files[0]);
  g_autoptr (GString) names = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < (count > MAX_NAMED ? 1 : count); i++)
    {
      g_autofree char *name = dup_name (count > MAX_NAMED ? folder : summary->files[i]);

      g_string_append_printf (names, "%s%s", i ? ", " : "", name);
    }
  if (count > MAX_NAMED)
    g_string_printf (text, ngettext ("Wrote %u file in %s.", "Wrote %u files in %s.", count), count,
                     names->str);
  else
    g_string_printf (text, _ ("Wrote %s."), names->str);
  for (guint i = 0; i < summary->advice->len; i++)
    g_string_append_printf (text, "\n%s", (const char *) summary->advice->pdata[i]);
  return g_string_free (text, FALSE);
}
