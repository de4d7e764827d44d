/* Opens an atlas file: finds its format, has that read it, and checks what it gave. */
#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "base/tb-path-search.h"
#include "io/atlas/tb-atlas-file-private.h"
#include "io/tb-foreign-file.h"

#define MAX_MESSAGE_LENGTH 400

static void
page_free (gpointer data)
{
  TbPage *page = data;

  g_free (page->image);
  g_clear_pointer (&page->regions, tb_regions_free);
  g_string_free (page->settings, TRUE);
  g_free (page);
}

static gboolean
read_atlas_file (TbAtlasFile *atlas_file, const char *path, const char *level, GError **error)
{
  g_autoptr (GBytes) text = tb_atlas_file_read_file (atlas_file, path, error);
  g_autoptr (GError) unparsed = NULL;

  if (!text)
    return FALSE;

  TbAtlasFileContent content = { tb_atlas_file_get_suffix (path), text, tb_tree_new (text, &unparsed),
                                 level };
  for (const TbAtlasFileFormat *const *format = tb_atlas_file_formats; *format && !atlas_file->format;
       format++)
    if ((*format)->recognises (&content))
      atlas_file->format = *format;

  gboolean is_read = atlas_file->format && atlas_file->format->read (atlas_file, &content, error);
  g_clear_pointer (&content.tree, tb_tree_free);
  if (atlas_file->format)
    return is_read;
  if (unparsed)
    g_propagate_error (error, g_steal_pointer (&unparsed));
  tb_atlas_file_fail (
      error, _ ("It is not a Tiled map or tile set, an LDtk project, or an atlas in a known format"));
  return FALSE;
}

/* Engines that load an atlas are mostly given its image apart, so the name in it goes stale unnoticed. */
static gboolean
find_images (TbAtlasFile *atlas_file, GError **error)
{
  const char *path = atlas_file->files->pdata[0];

  for (guint i = 0; i < atlas_file->pages->len; i++)
    {
      TbPage *page = atlas_file->pages->pdata[i];
      g_autofree char *named = g_steal_pointer (&page->image);

      page->image = tb_path_search_by_case (named, atlas_file->notes, error);
      if (page->image && atlas_file->format->names_image_loosely && atlas_file->pages->len == 1
          && !g_file_test (page->image, G_FILE_TEST_EXISTS))
        {
          g_autofree char *name = g_path_get_basename (path);
          g_autofree char *atlas = tb_atlas_file_dup_target (path, name);

          g_free (page->image);
          page->image = tb_path_search_by_name (named, atlas, atlas_file->notes, error);
        }
      if (!page->image)
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_counts (const TbAtlasFile *atlas_file, GError **error)
{
  if (atlas_file->pages->len > TB_MAX_MATERIALS)
    return tb_atlas_file_fail (error, _ ("It has more than %d images, which is the limit"), TB_MAX_MATERIALS);
  return atlas_file->faces->len <= TB_MAX_FACES
         || tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"),
                                TB_MAX_FACES);
}

/* Messages quote the file, which may hold anything. */
static void
propagate_one_line (GError **error, GError *cause)
{
  g_autofree char *valid = g_utf8_make_valid (cause->message, -1);
  g_autofree char *line = g_utf8_substring (valid, 0, MIN (g_utf8_strlen (valid, -1), MAX_MESSAGE_LENGTH));

  for (char *c = line; *c; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';
  g_set_error_literal (error, cause->domain, cause->code, g_strstrip (line));
}

static TbAtlasFile *
load (const char *path, const char *level, gboolean wants_all_pages,
      GBytes *(*read_file) (const char *path, GError **error), GError **error)
{
  g_autoptr (TbAtlasFile) atlas_file = g_new (TbAtlasFile, 1);
  g_autoptr (GError) cause = NULL;

  *atlas_file = (TbAtlasFile){
    .pages = g_ptr_array_new_with_free_func (page_free),
    .faces = g_array_new (FALSE, FALSE, sizeof (TbFace)),
    .files = g_ptr_array_new_with_free_func (g_free),
    .note = g_string_new (NULL),
    .notes = g_ptr_array_new_with_free_func (g_free),
    .levels = g_ptr_array_new_with_free_func (g_free),
    .wants_all_pages = wants_all_pages,
    .read_file = read_file ? read_file : tb_atlas_file_read_from_disk,
    .get_suffix = tb_atlas_file_get_suffix,
    .load = tb_atlas_file_load,
    .boxes = g_array_new (FALSE, FALSE, sizeof (TbRectangle)),
  };
  if (!read_atlas_file (atlas_file, path, level, &cause) || !check_counts (atlas_file, &cause)
      || (!read_file && !find_images (atlas_file, &cause)))
    {
      if (!read_file && atlas_file->faces->len == 0 && atlas_file->levels->len == 0
          && !(atlas_file->format && atlas_file->format->is_sure))
        tb_foreign_file_identify (path, &cause);
      propagate_one_line (error, cause);
      return NULL;
    }

  if (atlas_file->pages->len > 1)
    g_string_append_printf (atlas_file->note, _ (", %u images"), atlas_file->pages->len);
  if (atlas_file->boxes->len > 0)
    tb_faces_lay_out (atlas_file->faces, (TbRectangle *) atlas_file->boxes->data, atlas_file->extent);
  for (guint i = 0; i < atlas_file->pages->len; i++)
    ((TbPage *) atlas_file->pages->pdata[i])->regions->keeps_frames = atlas_file->pages->len > 1;
  return g_steal_pointer (&atlas_file);
}

TbAtlasFile *
tb_atlas_file_load (const char *path, GBytes *(*read_file) (const char *path, GError **error), GError **error)
{
  return load (path, NULL, FALSE, read_file, error);
}

TbAtlasFile *
tb_atlas_file_load_level (const char *path, const char *level,
                          GBytes *(*read_file) (const char *path, GError **error), GError **error)
{
  return load (path, level, FALSE, read_file, error);
}

TbAtlasFile *
tb_atlas_file_load_all_pages (const char *path, GError **error)
{
  return load (path, NULL, TRUE, NULL, error);
}
