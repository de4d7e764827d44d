#include "io/atlas/tb-font-page.h"

#include "base/tb-path-search.h"

#define MAX_ATLASES 16

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* `step` leads from the font's folder to the one that is listed. */
static GPtrArray *
list_atlases (const TbAtlasFile *atlas_file, const char *font, const char *step)
{
  g_autofree char *own = g_path_get_dirname (font);
  g_autofree char *folder = g_build_filename (own, step, NULL);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name = NULL; entries && (name = g_dir_read_name (entries));)
    if (g_strcmp0 (atlas_file->get_suffix (name), ".atlas") == 0)
      {
        g_autofree char *reference = g_strconcat (step, name, NULL);

        g_ptr_array_add (paths, tb_atlas_file_dup_target (font, reference));
      }
  g_ptr_array_sort (paths, compare_paths);
  g_ptr_array_set_size (paths, (int) MIN (paths->len, MAX_ATLASES));
  return paths;
}

static const char *
get_name (const TbAtlasFile *atlas, guint index)
{
  const TbFace *face = &g_array_index (atlas->faces, TbFace, index);

  return ((const TbPage *) atlas->pages->pdata[face->material])->regions->names->pdata[face->region];
}

static gboolean
take_region (TbFontPage *font_page, TbAtlasFile *font, const TbAtlasFile *atlas, guint index, GError **error)
{
  const TbFace *face = &g_array_index (atlas->faces, TbFace, index);
  const TbRectangle *box = &g_array_index (atlas->boxes, TbRectangle, index);
  const TbPage *from = atlas->pages->pdata[face->material];
  g_autofree char *name = g_filename_display_basename (atlas->files->pdata[0]);
  TbPage *page = font_page->page;

  if (face->flips)
    return tb_atlas_file_fail (error, _ ("Its page is the region “%s” of “%s”, which is rotated"),
                               get_name (atlas, index), name);

  font_page->is_region = TRUE;
  font_page->region = g_array_index (from->regions->frames, TbRectangle, face->region);
  font_page->origin[0] = font_page->region.x - ((int) face->x - box->x);
  font_page->origin[1] = font_page->region.y - ((int) face->y - box->y);

  g_free (page->image);
  page->image = g_strdup (from->image);
  page->alpha = from->alpha;
  memcpy (page->size, from->size, sizeof page->size);
  g_string_assign (page->settings, from->settings->str);
  g_ptr_array_add (font->files, g_strdup (atlas->files->pdata[0]));
  g_ptr_array_add (font->notes, g_strdup_printf (_ ("The font’s page is taken from the region “%s” of “%s”."),
                                                 get_name (atlas, index), name));
  return TRUE;
}

gboolean
tb_font_page_init (TbFontPage *font_page, TbAtlasFile *font, const char *file, GError **error)
{
  const char *path = font->files->pdata[0];

  if (!tb_atlas_file_check_room (font, error))
    return FALSE;

  *font_page = (TbFontPage){ tb_atlas_file_add_named_page (font, path, file) };

  g_autoptr (GPtrArray) images = tb_path_search_list (font_page->page->image);
  const TbPage *first = font->pages->pdata[0];

  /* A font whose first page is in no atlas has none there. */
  if (images->len > 0 || (font_page->page != first && font->files->len < font->pages->len))
    return TRUE;

  g_autoptr (GPtrArray) paths = list_atlases (font, path, "");
  g_ptr_array_extend_and_steal (paths, list_atlases (font, path, "../"));

  g_autofree char *own = tb_atlas_file_dup_stem (font_page->page->image);
  g_autofree char *fonts = tb_atlas_file_dup_stem (path);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (TbAtlasFile) atlas = font->load (paths->pdata[i], NULL, NULL);

      for (int pass = 0; atlas && atlas->boxes->len > 0 && pass < (font_page->page == first ? 2 : 1); pass++)
        for (guint index = 0; index < atlas->faces->len; index++)
          if (g_str_equal (get_name (atlas, index), pass ? fonts : own))
            return take_region (font_page, font, atlas, index, error);
    }
  return TRUE;
}
