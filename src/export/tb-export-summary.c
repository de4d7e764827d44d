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

static gboolean
shows_any (const TbImage *image, int x, int y)
{
  TbRgba corner = tb_image_get_row (image, image->height - 1)[image->width - 1];

  for (int j = y; j < image->height; j++)
    for (int i = x; i < image->width; i++)
      {
        TbRgba texel = tb_image_get_row (image, j)[i];

        if (texel != corner && tb_rgba_channel (texel, 3) > 0)
          return TRUE;
      }
  return FALSE;
}

/* Past the last whole cell there may be a caption, or the sign of a wrong grid. */
static void
add_remainder (TbExportSummary *summary, const TbAtlas *atlas, const TbImage *image)
{
  TbRectangle last = tb_atlas_get_cell (atlas, atlas->n_cells - 1);
  int end[2] = { last.x + last.width, last.y + last.height };
  int reach = MAX (atlas->grid.margin, atlas->grid.spacing);

  if (shows_any (image, end[0] + reach, 0) || shows_any (image, 0, end[1] + reach))
    tb_export_summary_advise (summary,
                              _ ("Whole cells cover only %d×%d of the image’s %d×%d. The rest is not blank, "
                                 "and was left out; check the cell size."),
                              end[0], end[1], image->width, image->height);
}

static void
add_grid (TbExportSummary *summary, const TbAtlas *atlas, gboolean has_atlas_file)
{
  const TbGrid *grid = &summary->grid;

  tb_export_summary_advise (
      summary,
      !atlas->is_repacked
          ? _ ("With a gutter of 0 the cells stay where they were: %d×%d, margin %d, spacing %d.")
      : has_atlas_file ? _ ("The tile set now has cells of %d×%d, margin %d, spacing %d. If your code "
                            "gives these numbers itself, change them there too.")
                       : _ ("In your engine, cut the new sheet into cells of %d×%d, margin %d, spacing %d."),
      grid->cell[0], grid->cell[1], grid->margin, grid->spacing);
  if (atlas->packed_columns == atlas->count[0])
    return;

  tb_export_summary_advise (
      summary,
      atlas->packed_columns == atlas->filled_columns
          ? _ ("A row now has %d cells, not %d. Counted row by row, each keeps its number.")
          : _ ("A row now has %d cells, not %d, and ends in empty ones. Change any cell "
               "numbers that your code holds."),
      atlas->packed_columns, atlas->count[0]);
}

static void
add_cells (TbExportSummary *summary, const TbDocument *document, gboolean has_atlas_file)
{
  TbAtlas atlas;

  tb_atlas_init (&atlas, &document->scene, document->source->material);
  summary->grid = tb_atlas_get_packed_grid (&atlas);
  if (atlas.grid.cell[0] > 0)
    add_grid (summary, &atlas, has_atlas_file);
  else if (atlas.is_repacked && !has_atlas_file)
    tb_export_summary_advise (
        summary,
        _ ("The frames were packed again. An atlas export with the same gutter writes where they lie."));
  if (atlas.grid.cell[0] > 0 && atlas.is_repacked)
    add_remainder (summary, &atlas, document->source->image);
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
  gboolean fits_in_texture = TRUE;

  /* What the engine does anyway needs no setting. */
  if (document->engine.engine)
    unchosen = tb_document_get_base_scene (document);

  /* The sentence on alpha has said how to blend. */
  if (scene.blend == TB_BLEND_STRAIGHT || scene.blend == TB_BLEND_PREMULTIPLIED)
    unchosen.blend = scene.blend;
  for (const TbKey *key = tb_keys; key->name; key++)
    if (is_left_to_engine (key, has_levels) && tb_key_applies (key, &scene)
        && !tb_key_equal (key, &scene, &unchosen))
      {
        g_string_append_printf (names, "%s%s", names->len ? " " : "", key->name);
        fits_in_texture &= !is_left_to_engine (key, TRUE);
      }
  if (names->len == 0)
    return;

  summary->settings = tb_scene_dup_keys (&scene, names->str);
  tb_export_summary_advise (summary,
                            fits_in_texture
                                ? _ ("A PNG cannot hold %s; set that in your engine, or export KTX2 or DDS.")
                                : _ ("These files cannot hold %s; set that in your engine."),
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
