#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "base/tb-path-search.h"
#include "base/tb-path.h"
#include "io/atlas/tb-atlas-file-private.h"
#include "layout/tb-layout.h"

#define MAX_FILE_SIZE (64 << 20)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

gboolean
tb_atlas_file_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (error && !*error)
    *error = g_error_new_valist (TB_ERROR, TB_ERROR_FILE, format, arguments);
  va_end (arguments);
  return FALSE;
}

GBytes *
tb_atlas_file_read_from_disk (const char *path, GError **error)
{
  GStatBuf status;
  char *text = NULL;
  gsize size = 0;

  if (g_stat (path, &status) != 0)
    g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (errno), g_strerror (errno));
  else if (!S_ISREG (status.st_mode))
    tb_atlas_file_fail (error, _ ("It is not a regular file"));
  else if (status.st_size > MAX_FILE_SIZE)
    g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("It is larger than %d MiB, the limit for a description"),
                 MAX_FILE_SIZE >> 20);
  else if (g_file_get_contents (path, &text, &size, error))
    return g_bytes_new_take (text, size);
  return NULL;
}

gboolean
tb_atlas_file_content_has (const TbAtlasFileContent *content, const char *words)
{
  gsize size = g_bytes_get_size (content->text);

  return size > 0 && memmem (g_bytes_get_data (content->text, NULL), size, words, strlen (words));
}

GBytes *
tb_atlas_file_dup_without_mark (GBytes *text)
{
  gsize mark = strlen (BYTE_ORDER_MARK);
  gsize size = g_bytes_get_size (text);
  gsize skip = size >= mark && memcmp (g_bytes_get_data (text, NULL), BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
  return g_bytes_new_from_bytes (text, skip, size - skip);
}

static GBytes *
take_without_mark (GBytes *contents)
{
  g_autoptr (GBytes) text = contents;

  return text ? tb_atlas_file_dup_without_mark (text) : NULL;
}

GBytes *
tb_atlas_file_read_text (const char *path, GError **error)
{
  return take_without_mark (tb_atlas_file_read_from_disk (path, error));
}

GBytes *
tb_atlas_file_read_file (TbAtlasFile *atlas_file, const char *path, GError **error)
{
  g_ptr_array_add (atlas_file->files, g_strdup (path));
  return take_without_mark (atlas_file->read_file (path, error));
}

char *
tb_atlas_file_dup_target (const char *path, const char *reference)
{
  g_autofree char *forward = g_strdelimit (g_strdup (reference), "\\", '/');
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real = realpath (folder, NULL);

  return g_canonicalize_filename (forward, real ? real : folder);
}

char *
tb_atlas_file_find_target (TbAtlasFile *atlas_file, const char *path, const char *reference, GError **error)
{
  g_autofree char *target = tb_atlas_file_dup_target (path, reference);

  return atlas_file->read_file == tb_atlas_file_read_from_disk
             ? tb_path_search_by_case (target, atlas_file->notes, error)
             : g_steal_pointer (&target);
}

gboolean
tb_atlas_file_has_target (const TbAtlasFile *atlas_file, const char *target)
{
  g_autoptr (GPtrArray) found =
      atlas_file->read_file == tb_atlas_file_read_from_disk ? tb_path_search_list (target) : NULL;

  return !found || found->len > 0;
}

TbPage *
tb_atlas_file_add_page (TbAtlasFile *atlas_file, char *image)
{
  TbPage *page = g_new0 (TbPage, 1);

  page->index = (int) atlas_file->pages->len;
  page->image = image;
  page->regions = tb_regions_new ();
  page->settings = g_string_new ("layout=atlas");
  g_ptr_array_add (atlas_file->pages, page);
  return page;
}

gboolean
tb_atlas_file_add_sprite (TbAtlasFile *atlas_file, TbPage *page, const TbSprite *sprite, GError **error)
{
  TbRectangle frame = sprite->frame;
  gboolean is_turned = (sprite->flips & TB_FLIP_DIAGONAL) != 0;
  int width = is_turned ? frame.height : frame.width;
  int height = is_turned ? frame.width : frame.height;

  if (page->regions->frames->len == TB_MAX_QUADS)
    return tb_atlas_file_fail (error, _ ("It has more than %d frames, which is the limit"), TB_MAX_QUADS);

  TbFace placement = { tb_regions_add_frame (page->regions, frame, sprite->name),
                       sprite->flips,
                       MAX (sprite->box.x, 0),
                       MAX (sprite->box.y, 0),
                       width,
                       height,
                       1,
                       page->index };
  TbRectangle box = { 0, 0, MAX (sprite->box.width, (int) placement.x + width),
                      MAX (sprite->box.height, (int) placement.y + height) };

  g_array_append_val (atlas_file->faces, placement);
  g_array_append_val (atlas_file->boxes, box);
  return TRUE;
}

/* Tiled counts columns in the image, and keeps the declared width only to notice that it has changed. */
static void
compare_columns (TbPage *page, const TbImage *image)
{
  TbRegions *sheet = page->regions;

  if (sheet->grid.cell[0] == 0)
    return;

  int real = tb_grid_count (&sheet->grid, 0, image->width);
  int declared = page->columns > 0 && page->columns != real ? page->columns
                                                            : tb_grid_count (&sheet->grid, 0, page->size[0]);
  if (declared != real && tb_grid_count (&sheet->grid, 1, MAX (image->height, page->size[1])) > 1)
    sheet->stale_columns = declared;
}

void
tb_atlas_file_measure_page (const TbAtlasFile *atlas_file, int index, const TbImage *image)
{
  compare_columns (atlas_file->pages->pdata[index], image);
  if (atlas_file->format->measure_page)
    atlas_file->format->measure_page (atlas_file, index, image);
}

gboolean
tb_atlas_file_place_faces (TbAtlasFile *atlas_file, GError **error)
{
  return !atlas_file->format->place_faces || atlas_file->format->place_faces (atlas_file, error);
}

gboolean
tb_atlas_file_check_page (const TbAtlasFile *atlas_file, int index, const TbImage *image, GError **error)
{
  const TbPage *page = atlas_file->pages->pdata[index];
  const TbRegions *sheet = page->regions;
  const TbGrid *grid = &sheet->grid;

  for (guint i = 0; i < sheet->frames->len; i++)
    {
      TbRectangle frame = g_array_index (sheet->frames, TbRectangle, i);

      if (frame.x + frame.width > image->width || frame.y + frame.height > image->height)
        return tb_atlas_file_fail (
            error, _ ("The frame “%s” reaches past the edge of the image, which measures %d×%d"),
            (const char *) sheet->names->pdata[i], image->width, image->height);
    }
  if (sheet->frames->len > 0)
    return TRUE;

  int count = tb_grid_count (grid, 0, image->width) * tb_grid_count (grid, 1, image->height);
  if (count == 0)
    return tb_atlas_file_fail (error, _ ("No tile of %d×%d fits in the image, which measures %d×%d"),
                               grid->cell[0], grid->cell[1], image->width, image->height);

  gint64 declared = (gint64) sheet->stale_columns * tb_grid_count (grid, 1, image->height);
  for (guint i = 0; i < atlas_file->faces->len; i++)
    {
      const TbFace *face = &g_array_index (atlas_file->faces, TbFace, i);

      if (face->material == index && face->region >= MAX (count, declared))
        return tb_atlas_file_fail (error, _ ("The map uses tile %d, and the image holds only %d"),
                                   face->region, count);
    }
  return TRUE;
}

void
tb_page_apply_key (const TbPage *page, TbImage *image)
{
  for (int y = 0; page->has_key && y < image->height; y++)
    {
      TbRgba *row = tb_image_get_row (image, y);

      for (int x = 0; x < image->width; x++)
        if (row[x] == page->key)
          row[x] &= TB_RGBA (255, 255, 255, 0);
    }
}

void
tb_atlas_file_free (TbAtlasFile *atlas_file)
{
  if (atlas_file->format)
    atlas_file->format->free_data (atlas_file->data);
  g_ptr_array_unref (atlas_file->pages);
  g_array_unref (atlas_file->faces);
  g_array_unref (atlas_file->boxes);
  g_ptr_array_unref (atlas_file->files);
  g_string_free (atlas_file->note, TRUE);
  g_ptr_array_unref (atlas_file->notes);
  g_ptr_array_unref (atlas_file->levels);
  g_free (atlas_file);
}

gboolean
tb_rewrite_add_tree (const TbRewrite *rewrite, const char *name, const TbTree *tree, GError **error)
{
  g_autoptr (GBytes) text = tb_tree_encode (tree);

  return rewrite->add_file (name, text, rewrite->data, error);
}

char *
tb_rewrite_dup_moved (const TbRewrite *rewrite, const char *from, const char *reference)
{
  /* One with a colon is a drive's, a URL or one of Tiled's own. */
  if (!reference || !*reference || g_path_is_absolute (reference) || strchr (reference, ':'))
    return NULL;

  g_autofree char *target = tb_atlas_file_dup_target (from, reference);
  g_autofree char *unmoved = g_canonicalize_filename (reference, rewrite->folder);
  g_autofree char *moved = tb_path_dup_relative (rewrite->folder, target);
  if (g_str_equal (unmoved, target) || !g_utf8_validate (moved, -1, NULL))
    return NULL;
  return g_strdup (moved + (g_str_has_prefix (moved, "./") ? 2 : 0));
}

gboolean
tb_atlas_file_rewrite (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  for (const char *c = rewrite->stem; *c; c++)
    if (g_ascii_iscntrl (*c) || *c == '\\' || !g_utf8_validate (rewrite->stem, -1, NULL))
      return tb_atlas_file_fail (error,
                                 _ ("A description cannot refer to a file of that name; choose another"));
  return atlas_file->format->rewrite (atlas_file, rewrite, error);
}
