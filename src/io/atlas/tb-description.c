#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "base/tb-path-search.h"
#include "io/atlas/tb-description-private.h"
#include "layout/tb-layout.h"

#define MAX_FILE_SIZE (64 << 20)
#define MAX_MESSAGE_LENGTH 400
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

const char *const tb_description_suffixes[] = { ".tsx",  ".tmx",   ".tsj",  ".tmj",
                                                ".json", ".atlas", ".pack", NULL };

const char *
tb_description_get_suffix (const char *path)
{
  const char *dot = strrchr (path, '.');

  for (const char *const *suffix = tb_description_suffixes; dot && *suffix; suffix++)
    if (g_ascii_strcasecmp (dot, *suffix) == 0)
      return *suffix;
  return NULL;
}

gboolean
tb_description_fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (error && !*error)
    *error = g_error_new_valist (TB_ERROR, TB_ERROR_FILE, format, arguments);
  va_end (arguments);
  return FALSE;
}

static GBytes *
read_from_disk (const char *path, GError **error)
{
  GStatBuf status;
  char *text = NULL;
  gsize size = 0;

  if (g_stat (path, &status) != 0)
    g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (errno), g_strerror (errno));
  else if (!S_ISREG (status.st_mode))
    tb_description_fail (error, _ ("It is not a regular file"));
  else if (status.st_size > MAX_FILE_SIZE)
    g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("It is larger than %d MiB, the limit for a description"),
                 MAX_FILE_SIZE >> 20);
  else if (g_file_get_contents (path, &text, &size, error))
    return g_bytes_new_take (text, size);
  return NULL;
}

static GBytes *
take_without_mark (GBytes *contents)
{
  g_autoptr (GBytes) text = contents;
  gsize mark = strlen (BYTE_ORDER_MARK);

  if (!text)
    return NULL;

  gsize size = g_bytes_get_size (text);
  gsize skip = size >= mark && memcmp (g_bytes_get_data (text, NULL), BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
  return g_bytes_new_from_bytes (text, skip, size - skip);
}

GBytes *
tb_description_read_text (const char *path, GError **error)
{
  return take_without_mark (read_from_disk (path, error));
}

GBytes *
tb_description_read_file (TbDescription *description, const char *path, GError **error)
{
  g_ptr_array_add (description->files, g_strdup (path));
  return take_without_mark (description->read_file (path, error));
}

char *
tb_description_dup_target (const char *path, const char *reference)
{
  g_autofree char *forward = g_strdelimit (g_strdup (reference), "\\", '/');
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *real = realpath (folder, NULL);

  return g_canonicalize_filename (forward, real ? real : folder);
}

char *
tb_description_find_target (TbDescription *description, const char *path, const char *reference,
                            GError **error)
{
  g_autofree char *target = tb_description_dup_target (path, reference);

  return description->read_file == read_from_disk ? tb_path_search_by_case (target, description->notes, error)
                                                  : g_steal_pointer (&target);
}

TbPage *
tb_description_add_page (TbDescription *description, char *image)
{
  TbPage *page = g_new0 (TbPage, 1);

  page->index = (int) description->pages->len;
  page->image = image;
  page->regions = tb_regions_new ();
  page->settings = g_string_new ("layout=atlas");
  g_ptr_array_add (description->pages, page);
  return page;
}

static void
page_free (gpointer data)
{
  TbPage *page = data;

  g_free (page->image);
  g_clear_pointer (&page->regions, tb_regions_free);
  g_string_free (page->settings, TRUE);
  g_free (page);
}

gboolean
tb_description_add_sprite (TbDescription *description, TbPage *page, const TbSprite *sprite, GError **error)
{
  TbRectangle frame = sprite->frame;
  gboolean is_turned = (sprite->flips & TB_FLIP_DIAGONAL) != 0;
  int width = is_turned ? frame.height : frame.width;
  int height = is_turned ? frame.width : frame.height;

  if (page->regions->frames->len == TB_MAX_QUADS)
    return tb_description_fail (error, _ ("It has more than %d frames, which is the limit"), TB_MAX_QUADS);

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

  g_array_append_val (description->faces, placement);
  g_array_append_val (description->boxes, box);
  return TRUE;
}

void
tb_description_drop_sprite_faces (TbDescription *description)
{
  g_array_set_size (description->faces, 0);
  g_array_set_size (description->boxes, 0);
}

/* Tiled counts columns in the image, and keeps the declared width only to notice that it has changed. */
void
tb_page_compare_columns (TbPage *page, const TbImage *image)
{
  TbRegions *sheet = page->regions;

  if (sheet->frames->len > 0)
    return;

  int real = tb_grid_count (&sheet->grid, 0, image->width);
  int declared = page->columns > 0 && page->columns != real ? page->columns
                                                            : tb_grid_count (&sheet->grid, 0, page->size[0]);
  if (declared != real && tb_grid_count (&sheet->grid, 1, MAX (image->height, page->size[1])) > 1)
    sheet->stale_columns = declared;
}

gboolean
tb_description_check_page (const TbDescription *description, int index, const TbImage *image, GError **error)
{
  const TbPage *page = description->pages->pdata[index];
  const TbRegions *sheet = page->regions;
  const TbGrid *grid = &sheet->grid;

  for (guint i = 0; i < sheet->frames->len; i++)
    {
      TbRectangle frame = g_array_index (sheet->frames, TbRectangle, i);

      if (frame.x + frame.width > image->width || frame.y + frame.height > image->height)
        return tb_description_fail (
            error, _ ("The frame “%s” reaches past the edge of the image, which measures %d×%d"),
            (const char *) sheet->names->pdata[i], image->width, image->height);
    }
  if (sheet->frames->len > 0)
    return TRUE;

  int count = tb_grid_count (grid, 0, image->width) * tb_grid_count (grid, 1, image->height);
  if (count == 0)
    return tb_description_fail (error, _ ("No tile of %d×%d fits in the image, which measures %d×%d"),
                                grid->cell[0], grid->cell[1], image->width, image->height);

  gint64 declared = (gint64) sheet->stale_columns * tb_grid_count (grid, 1, image->height);
  for (guint i = 0; i < description->faces->len; i++)
    {
      const TbFace *face = &g_array_index (description->faces, TbFace, i);

      if (face->material == index && face->region >= MAX (count, declared))
        return tb_description_fail (error, _ ("The map uses tile %d, and the image holds only %d"),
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

static gboolean
read_description (TbDescription *description, const char *path, GError **error)
{
  const char *suffix = tb_description_get_suffix (path);
  g_autoptr (GBytes) text = tb_description_read_file (description, path, error);

  if (!text)
    return FALSE;
  if (g_strcmp0 (suffix, ".atlas") == 0 || g_strcmp0 (suffix, ".pack") == 0)
    return tb_description_read_libgdx (description, text, error);

  TbTree *tree = tb_tree_new (text, error);
  if (tree && (tb_node_has (tree->root, "frames") || tb_node_has (tree->root, "textures")) && tree->json)
    return tb_description_read_frames (description, tree, error);
  return tree && tb_description_read_tiled (description, tree, error);
}

/* Engines that load an atlas are mostly given its image apart, so the name in it goes stale unnoticed. */
static gboolean
find_images (TbDescription *description, GError **error)
{
  const char *path = description->files->pdata[0];

  for (guint i = 0; i < description->pages->len; i++)
    {
      TbPage *page = description->pages->pdata[i];
      g_autofree char *named = g_steal_pointer (&page->image);

      page->image = tb_path_search_by_case (named, description->notes, error);
      if (page->image && description->format->names_image_loosely && description->pages->len == 1
          && !g_file_test (page->image, G_FILE_TEST_EXISTS))
        {
          g_autofree char *name = g_path_get_basename (path);
          g_autofree char *atlas = tb_description_dup_target (path, name);

          g_free (page->image);
          page->image = tb_path_search_by_name (named, atlas, description->notes, error);
        }
      if (!page->image)
        return FALSE;
    }
  return TRUE;
}

static gboolean
check_counts (const TbDescription *description, GError **error)
{
  if (description->pages->len > TB_MAX_MATERIALS)
    return tb_description_fail (error, _ ("It has more than %d images, which is the limit"),
                                TB_MAX_MATERIALS);
  return description->faces->len <= TB_MAX_FACES
         || tb_description_fail (error, _ ("The map shows more than %d tiles, which is the limit"),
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

TbDescription *
tb_description_load (const char *path, GBytes *(*read_file) (const char *path, GError **error),
                     GError **error)
{
  g_autoptr (TbDescription) description = g_new (TbDescription, 1);
  g_autoptr (GError) cause = NULL;

  *description = (TbDescription){
    .pages = g_ptr_array_new_with_free_func (page_free),
    .faces = g_array_new (FALSE, FALSE, sizeof (TbFace)),
    .files = g_ptr_array_new_with_free_func (g_free),
    .note = g_string_new (NULL),
    .notes = g_ptr_array_new_with_free_func (g_free),
    .read_file = read_file ? read_file : read_from_disk,
    .boxes = g_array_new (FALSE, FALSE, sizeof (TbRectangle)),
  };
  if (!read_description (description, path, &cause) || !check_counts (description, &cause)
      || (!read_file && !find_images (description, &cause)))
    {
      propagate_one_line (error, cause);
      return NULL;
    }

  if (description->pages->len > 1)
    g_string_append_printf (description->note, _ (", %u images"), description->pages->len);
  if (description->boxes->len > 0)
    tb_faces_lay_out (description->faces, (TbRectangle *) description->boxes->data, description->extent);
  for (guint i = 0; i < description->pages->len; i++)
    ((TbPage *) description->pages->pdata[i])->regions->keeps_frames = description->pages->len > 1;
  return g_steal_pointer (&description);
}

void
tb_description_free (TbDescription *description)
{
  if (description->format)
    description->format->free_data (description->data);
  g_ptr_array_unref (description->pages);
  g_array_unref (description->faces);
  g_array_unref (description->boxes);
  g_ptr_array_unref (description->files);
  g_string_free (description->note, TRUE);
  g_ptr_array_unref (description->notes);
  g_free (description);
}

gboolean
tb_rewrite_add_tree (const TbRewrite *rewrite, const char *name, const TbTree *tree, GError **error)
{
  g_autoptr (GBytes) text = tb_tree_encode (tree);

  return rewrite->add_file (name, text, rewrite->data, error);
}

gboolean
tb_description_rewrite (TbDescription *description, const TbRewrite *rewrite, GError **error)
{
  for (const char *c = rewrite->stem; *c; c++)
    if (g_ascii_iscntrl (*c) || *c == '\\' || !g_utf8_validate (rewrite->stem, -1, NULL))
      return tb_description_fail (error,
                                  _ ("A description cannot refer to a file of that name; choose another"));
  return description->format->rewrite (description, rewrite, error);
}
