/* An LDtk project's images, and the pages and regions that stand for them. */
#include "io/atlas/ldtk/tb-ldtk-private.h"
#include "io/tb-foreign-file.h"
#include "layout/tb-layout.h"

#define SIDE TB_IMAGE_MAX_SIDE

TbLdtkSet *
tb_ldtk_add_set (TbLdtk *ldtk, TbNode node, gboolean is_background, GError **error)
{
  TbLdtkSet *set = g_new0 (TbLdtkSet, 1);
  g_autofree char *reference = tb_node_dup_string (node, is_background ? "bgRelPath" : "relPath");
  g_autofree char *name = tb_node_dup_string (node, is_background ? "bgRelPath" : "identifier");

  if (is_background)
    ldtk->background = set;
  else
    g_ptr_array_add (ldtk->sets, set);
  set->name = g_strdelimit (g_utf8_make_valid (name ? name : "", -1), "\r\n", ' ');
  set->frames = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (reference && *reference)
    set->path = tb_atlas_file_dup_target (ldtk->atlas_file->files->pdata[0], reference);
  set->is_readable = set->path && tb_atlas_file_has_target (ldtk->atlas_file, set->path)
                     && !tb_foreign_file_identify (set->path, NULL);
  if (is_background)
    return set;

  set->node = node;
  set->grid.cell[0] = set->grid.cell[1] = tb_node_get_int (node, "tileGridSize", 16, 1, SIDE, error);
  set->grid.margin = tb_node_get_int (node, "padding", 0, 0, SIDE, error);
  set->grid.spacing = tb_node_get_int (node, "spacing", 0, 0, SIDE, error);
  for (int axis = 0; axis < 2; axis++)
    {
      set->size[axis] = tb_node_get_int (node, axis ? "pxHei" : "pxWid", 0, 0, SIDE, error);
      set->count[axis] = tb_grid_count (&set->grid, axis, set->size[axis]);
    }
  g_prefix_error (error, _ ("In the tile set “%s”: "), set->name);
  return set;
}

void
tb_ldtk_set_free (gpointer data)
{
  TbLdtkSet *set = data;

  g_free (set->name);
  g_free (set->path);
  g_hash_table_unref (set->frames);
  g_free (set);
}

int
tb_ldtk_count_tiles (const TbGrid *grid, int size)
{
  int pitch = grid->cell[0] + grid->spacing;

  return MAX ((size - 2 * grid->margin + pitch - 1) / pitch, 1);
}

TbPage *
tb_ldtk_set_ensure_tiles (TbLdtk *ldtk, TbLdtkSet *set)
{
  const TbGrid *grid = &set->grid;

  if (set->tiles)
    return set->tiles;

  TbPage *page = set->tiles = tb_atlas_file_add_page (ldtk->atlas_file, g_strdup (set->path));
  page->regions->grid = *grid;
  page->columns = set->count[0];
  memcpy (page->size, set->size, sizeof page->size);
  g_string_append_printf (page->settings, " cell=%dx%d margin=%d spacing=%d", grid->cell[0], grid->cell[1],
                          grid->margin, grid->spacing);
  return page;
}

/* A tile is known by its place in the image, so it keeps that when the image has grown or shrunk. */
void
tb_ldtk_measure_page (const TbAtlasFile *atlas_file, int index, const TbImage *image)
{
  const TbPage *page = atlas_file->pages->pdata[index];
  GArray *faces = atlas_file->faces;
  guint kept = 0;

  if (page->columns == 0)
    return;

  int columns = tb_grid_count (&page->regions->grid, 0, image->width);
  int rows = tb_grid_count (&page->regions->grid, 1, image->height);
  for (guint i = 0; i < faces->len; i++)
    {
      TbFace face = g_array_index (faces, TbFace, i);
      int column = face.region % page->columns;
      int row = face.region / page->columns;

      if (face.material == index)
        face.region = row * columns + column;
      if (face.material != index || (column < columns && row < rows))
        g_array_index (faces, TbFace, kept++) = face;
    }
  g_array_set_size (faces, kept);
  page->regions->stale_columns = 0;
}

gboolean
tb_ldtk_set_find_tile (const TbLdtkSet *set, TbRectangle part, int place[2])
{
  const TbGrid *grid = &set->grid;

  for (int axis = 0; axis < 2; axis++)
    {
      int start = (axis ? part.y : part.x) - grid->margin;
      int pitch = grid->cell[axis] + grid->spacing;

      if (start < 0 || pitch == 0 || start % pitch + (axis ? part.height : part.width) > grid->cell[axis])
        return FALSE;
      place[axis] = start / pitch;
    }
  return TRUE;
}

static int
find_frame (TbLdtk *ldtk, TbLdtkSet *set, TbRectangle part)
{
  g_autofree char *name = g_strdup_printf ("%d,%d %d×%d", part.x, part.y, part.width, part.height);
  gpointer index = NULL;

  if (!set->pieces)
    {
      set->pieces = tb_atlas_file_add_page (ldtk->atlas_file, g_strdup (set->path));
      set->pieces->regions->stays_whole = TRUE;
    }
  if (!g_hash_table_lookup_extended (set->frames, name, NULL, &index))
    {
      index = GINT_TO_POINTER (tb_regions_add_frame (set->pieces->regions, part, name));
      g_hash_table_insert (set->frames, g_steal_pointer (&name), index);
    }
  return GPOINTER_TO_INT (index);
}

/* What lies past the edge of a tile set's image is not drawn. */
static void
crop (const TbLdtkSet *set, TbRectangle *part, TbFace *face)
{
  int width = CLAMP (set->size[0] - part->x, 0, part->width);
  int height = CLAMP (set->size[1] - part->y, 0, part->height);
  double lost[2] = { face->width * (part->width - width) / part->width,
                     face->height * (part->height - height) / part->height };

  face->x += face->flips & TB_FLIP_ACROSS ? lost[0] : 0;
  face->y += face->flips & TB_FLIP_DOWN ? lost[1] : 0;
  face->width -= lost[0];
  face->height -= lost[1];
  *part = (TbRectangle){ part->x, part->y, width, height };
}

gboolean
tb_ldtk_add_face (TbLdtk *ldtk, TbLdtkSet *set, TbRectangle part, TbFace face, GError **error)
{
  GArray *faces = ldtk->atlas_file->faces;
  int place[2];

  if (faces->len == TB_MAX_FACES)
    return tb_atlas_file_fail (error, _ ("The map shows more than %d tiles, which is the limit"),
                               TB_MAX_FACES);

  if (part.width == set->grid.cell[0] && part.height == set->grid.cell[1]
      && tb_ldtk_set_find_tile (set, part, place) && place[0] < set->count[0] && place[1] < set->count[1])
    {
      face.region = place[1] * set->count[0] + place[0];
      face.material = tb_ldtk_set_ensure_tiles (ldtk, set)->index;
    }
  else
    {
      if (set->size[0] > 0)
        crop (set, &part, &face);
      if (part.width == 0 || part.height == 0)
        return TRUE;
      face.region = find_frame (ldtk, set, part);
      face.material = set->pieces->index;
      if (face.region >= TB_MAX_QUADS)
        return tb_atlas_file_fail (error, _ ("It has more than %d frames, which is the limit"), TB_MAX_QUADS);
    }
  g_array_append_val (faces, face);
  return TRUE;
}
