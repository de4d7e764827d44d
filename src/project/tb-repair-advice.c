#include "project/tb-repair-advice.h"

#include <glib/gi18n.h>

#include "project/tb-check-wording.h"

char *
tb_repair_advice_dup_packing (const TbImageCure *cure, const char *file, TbGrid grid)
{
  g_autofree char *name = tb_check_wording_dup_path (file);
  GString *text = g_string_new (NULL);

  if (cure->has_tiles)
    g_string_printf (text,
                     cure->asset ? _ ("In your code, cut “%s” into cells of %d×%d, margin %d, spacing %d.")
                                 : _ ("“%s” now has tiles of %d×%d, margin %d, spacing %d."),
                     name, grid.cell[0], grid.cell[1], grid.margin, grid.spacing);
  else
    g_string_printf (text, _ ("“%s” now has a gutter of %d around each frame."), name, cure->gutter);
  if (cure->narrower)
    g_string_append_printf (text, _ (" A gutter of %d would leave this: %s."), cure->gutter / 2,
                            tb_cause_get_title (g_bit_nth_lsf (cure->narrower, -1)));
  return g_string_free (text, FALSE);
}

void
tb_repair_advice_add_rest (GPtrArray *advice, const TbProject *project, TbImageCures *cures,
                           const TbProjectCopy *copy)
{
  g_autoptr (GList) values = g_hash_table_get_values (cures);
  g_autofree char *root = tb_check_wording_dup_path (copy->root);
  g_autofree char *left_out = tb_check_wording_dup_paths (copy->left_out, G_MAXUINT);
  g_autofree char *copies = tb_check_wording_dup_paths (copy->copies, G_MAXUINT);
  gboolean has_repacked_page = FALSE;

  for (const GList *link = values; link; link = link->next)
    has_repacked_page |= ((TbImageCure *) link->data)->gutter > 0 && !((TbImageCure *) link->data)->asset;
  if (has_repacked_page)
    g_ptr_array_add (
        advice,
        g_strdup (_ ("Tile sets and atlases were repacked. If your code gives their margins, spacings or "
                     "frames itself, change those too, and export again any map that your game loads in "
                     "another format.")));
  if (project->has_folder_grid)
    g_ptr_array_add (advice, g_strdup (tb_project_get_grid_note (project)));
  if (copy->is_raised)
    g_ptr_array_add (
        advice,
        g_strdup_printf (
            _ ("Some files refer to others outside what was given, so the copy stands for “%s”."), root));
  if (*left_out)
    g_ptr_array_add (
        advice, g_strdup_printf (_ ("Left out, as version control’s data, caches, links or unreadable: %s"),
                                 left_out));
  if (*copies)
    g_ptr_array_add (advice, g_strdup_printf (_ ("Earlier copies were left out: %s"), copies));
}
