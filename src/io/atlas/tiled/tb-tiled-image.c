/* The images that Tiled's files name, and the pages that they become. */
#include "io/atlas/tiled/tb-tiled-private.h"

/* XML has an element for the image; JSON has members of its owner, with other names. */
typedef struct
{
  TbNode node;
  const char *source, *width, *height, *key;
} Fields;

static Fields
get_fields (TbNode owner)
{
  if (owner.xml)
    return (Fields){ tb_node_get_child (owner, "image"), "source", "width", "height", "trans" };
  return (Fields){ owner, "image", "imagewidth", "imageheight", "transparentcolor" };
}

char *
tb_tiled_dup_image_path (TbNode owner, const char *path, GError **error)
{
  Fields fields = get_fields (owner);
  g_autofree char *source = tb_node_dup_string (fields.node, fields.source);

  if (source ? g_str_has_prefix (source, "data:")
             : owner.xml && tb_node_exists (tb_node_get_child (fields.node, "data")))
    tb_atlas_file_fail (error, _ ("An image is embedded in it; save that as a file of its own"));
  return source && *source && !*error ? tb_atlas_file_dup_target (path, source) : NULL;
}

static void
get_declared_size (TbNode owner, int size[2])
{
  Fields fields = get_fields (owner);

  size[0] = tb_node_get_hint (fields.node, fields.width);
  size[1] = tb_node_get_hint (fields.node, fields.height);
}

char *
tb_tiled_dup_color_key (TbNode owner)
{
  Fields fields = get_fields (owner);

  return tb_node_dup_string (fields.node, fields.key);
}

TbTiledImage *
tb_tiled_image_new (const char *path)
{
  TbTiledImage *image = g_new (TbTiledImage, 1);

  *image = (TbTiledImage){ g_strdup (path), g_array_new (FALSE, FALSE, sizeof (TbNode)),
                           g_array_new (FALSE, FALSE, sizeof (TbRectangle)) };
  return image;
}

void
tb_tiled_image_free (TbTiledImage *image)
{
  g_free (image->path);
  g_array_unref (image->owners);
  g_array_unref (image->frames);
  g_free (image);
}

gboolean
tb_tiled_image_exists (const TbTiledImage *image, TbTiled *tiled)
{
  if (tb_atlas_file_has_target (tiled->atlas_file, image->path))
    return TRUE;

  g_autofree char *name = g_filename_display_basename (image->path);
  tb_tiled_note (tiled, _ ("“%s” is missing, so it is left out."), name);
  return FALSE;
}

gboolean
tb_tiled_image_use (TbTiledImage *image, TbTiled *tiled, GError **error)
{
  if (image->page)
    return TRUE;

  TbNode owner = g_array_index (image->owners, TbNode, 0);
  Fields fields = get_fields (owner);
  const TbGrid *grid = &image->grid;
  TbPage *page = image->page = tb_atlas_file_add_page (tiled->atlas_file, g_strdup (image->path));

  g_ptr_array_add (tiled->used, image);
  page->has_key = tb_tiled_get_color (fields.node, fields.key, &page->key, error);
  if (image->frames->len == 0)
    {
      get_declared_size (owner, page->size);
      page->columns = tb_node_get_hint (owner, "columns");
      page->regions->grid = *grid;
      g_string_append_printf (page->settings, " cell=%dx%d margin=%d spacing=%d", grid->cell[0],
                              grid->cell[1], grid->margin, grid->spacing);
    }
  return !*error;
}

static char *
dup_frame_name (const TbTiledImage *image, guint index)
{
  TbNode owner = g_array_index (image->owners, TbNode, index);

  if (tb_node_is (owner, "imagelayer") || !tb_node_has (owner, "id"))
    return g_filename_display_basename (image->path);
  return g_strdup_printf (_ ("tile %d"), tb_node_get_hint (owner, "id"));
}

void
tb_tiled_image_measure (TbTiledImage *image, const TbImage *texels)
{
  TbRegions *regions = image->page->regions;
  TbRectangle whole = { 0, 0, texels->width, texels->height };

  image->size[0] = texels->width;
  image->size[1] = texels->height;
  regions->stays_whole = image->frames->len > 0;
  for (guint i = 0; i < image->frames->len; i++)
    {
      TbRectangle *frame = &g_array_index (image->frames, TbRectangle, i);
      g_autofree char *name = dup_frame_name (image, i);

      if (frame->width == 0)
        *frame = whole;
      regions->stays_whole &= memcmp (frame, &whole, sizeof whole) == 0;
      tb_regions_add_frame (regions, *frame, name);
    }
  if (image->frames->len > 0)
    return;

  image->n_tiles = (gint64) MAX (tb_grid_count (&image->grid, 0, texels->width), regions->stale_columns)
                   * tb_grid_count (&image->grid, 1, texels->height);
}

void
tb_tiled_tile_get_size (TbTiledTile tile, double size[2])
{
  const TbTiledImage *image = tile.image;
  int whole[2] = { image->grid.cell[0], image->grid.cell[1] };
  TbRectangle frame = { 0 };

  if (image->frames->len > 0)
    frame = g_array_index (image->frames, TbRectangle, tile.region);
  if (image->frames->len > 0 && frame.width == 0)
    get_declared_size (g_array_index (image->owners, TbNode, tile.region), whole);
  size[0] = frame.width > 0 ? frame.width : whole[0];
  size[1] = frame.width > 0 ? frame.height : whole[1];
}

void
tb_tiled_image_rewrite (const TbTiledImage *image, const TbRewrite *rewrite)
{
  for (guint i = 0; image->page && i < image->owners->len; i++)
    {
      const TbAtlas *atlas = &rewrite->atlases[image->page->index];
      TbNode owner = g_array_index (image->owners, TbNode, i);
      Fields fields = get_fields (owner);

      tb_node_set_string (fields.node, fields.source, rewrite->images[image->page->index]);
      if (atlas->frames && atlas->frames->stays_whole)
        continue;

      tb_node_set_int (fields.node, fields.width, atlas->size[0]);
      tb_node_set_int (fields.node, fields.height, atlas->size[1]);
      if (!atlas->frames)
        continue;

      TbRectangle at = tb_atlas_get_packed_cell (atlas, (int) i);
      tb_node_set_int (owner, "x", at.x);
      tb_node_set_int (owner, "y", at.y);
      tb_node_set_int (owner, "width", at.width);
      tb_node_set_int (owner, "height", at.height);
    }
}
