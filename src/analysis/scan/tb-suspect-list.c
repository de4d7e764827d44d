#include "analysis/scan/tb-suspect-list.h"

#include "analysis/diagnosis/tb-experiment.h"

#define LEAST_SIDE 4

/* An anisotropic filter on a steep slope reaches as far as a linear one on this level. */
#define SLOPE_LEVEL 3

/* In texels. A shorter outline is a speck, and its errors are averaged as if it were this long. */
#define LEAST_OUTLINE 32

/* One material as its own scene has it. */
typedef struct
{
  const TbMaterial *material;
  TbScene scene;
  gboolean has_cells;
  TbAtlas atlas;
} Page;

static void
page_init (Page *page, const TbLayout *layout, int material)
{
  *page =
      (Page){ layout->asset->materials[material], tb_asset_get_scene (layout->asset, material, layout->scene),
              tb_scene_has_trait (layout->scene, TB_TRAIT_CELLS) };
  if (page->has_cells)
    page->atlas = tb_layout_get_atlas (layout, material);
}

static TbRectangle
get_area (const Page *page, int cell)
{
  const TbImage *image = page->material->image;

  return page->has_cells ? tb_atlas_get_cell (&page->atlas, cell)
                         : (TbRectangle){ 0, 0, image->width, image->height };
}

static int
get_deepest (const Page *page, int cell)
{
  TbRectangle area = get_area (page, cell);
  int deepest = g_bit_nth_msf (MAX (MIN (area.width, area.height) / LEAST_SIDE, 1), -1);

  return MIN (deepest, tb_scene_get_level_at_zoom (&page->scene, 1.0 / (1 << deepest)));
}

int
tb_suspect_list_get_deepest (const TbLayout *layout, const GPtrArray *uses)
{
  int deepest = 0;

  for (guint i = 0; i < uses->len; i++)
    {
      const GArray *cells = uses->pdata[i];
      Page page;

      page_init (&page, layout, (int) i);
      for (guint j = 0; j < cells->len && tb_scene_get_level_at_zoom (&page.scene, 0) > deepest; j++)
        deepest = MAX (deepest, get_deepest (&page, g_array_index (cells, int, j)));
    }
  return deepest;
}

static TbSuspect
find_far_detail (const Page *page, TbRectangle area)
{
  const TbImage *image = page->material->image;
  int skipped = area.y < image->height / 2 && page->has_cells ? 0 : MAX (image->width / 2 - area.x, 0);
  TbSuspect suspect = { 0 };

  if (skipped < area.width)
    suspect = tb_suspect_find_detail (
        image, (TbRectangle){ area.x + skipped, area.y, area.width - skipped, area.height });
  suspect.at[0] += skipped;
  return suspect;
}

/* `packed` is the texture's level 0, before its alpha is treated. */
static TbSuspect
find_suspect (const Page *page, const TbImage *packed, int cell, TbSeek seek, int level)
{
  const TbScene *scene = &page->scene;
  const TbImage *image = page->material->image;
  TbRectangle area = get_area (page, cell);
  TbScene unfiltered;

  switch (seek)
    {
    case TB_SEEK_NOTHING:
      break;
    case TB_SEEK_NEIGHBORS:
    case TB_SEEK_FAR_NEIGHBORS:
    case TB_SEEK_WRAPS:
      if (seek == TB_SEEK_NEIGHBORS && packed == image && level == 0
          && tb_regions_get_polygon (page->atlas.frames, cell))
        return tb_suspect_find_polygon_line (image, page->atlas.frames, cell);
      return tb_suspect_find_line (packed,
                                   page->has_cells ? tb_atlas_get_packed_cell (&page->atlas, cell) : area,
                                   level, seek == TB_SEEK_WRAPS ? &scene->sampler : NULL);
    case TB_SEEK_FRINGE:
      unfiltered = tb_experiment_get_unfiltered (scene);
      return tb_suspect_find_fringe (image, area, level,
                                     level > 0 || unfiltered.sampler.mag_filter != scene->sampler.mag_filter
                                         || unfiltered.sampler.min_filter != scene->sampler.min_filter,
                                     (scene->blend == TB_BLEND_PREMULTIPLIED)
                                         != tb_scene_is_premultiplied (scene, image));
    case TB_SEEK_DETAIL:
      return tb_suspect_find_detail (image, area);
    case TB_SEEK_FAR_DETAIL:
      return find_far_detail (page, area);
    }
  return (TbSuspect){ 0 };
}

/* An edge that only fades looks like a soft edge on a sprite, and like a line between tiles. Nor does a line
 * on the outline of a whole picture stand out, unless it hangs in the air. Tiles repeat their lines across
 * the screen, and one line on a sprite must be twice as strong. */
static double
get_visibility (const TbLayout *layout, const Page *page, const TbSuspect *suspect)
{
  gboolean is_tile = page->has_cells && !page->atlas.frames && (layout->has_faces || suspect->is_solid);
  gboolean is_whole = !page->has_cells || (page->atlas.frames && page->atlas.frames->stays_whole);

  if (is_tile)
    return suspect->line;
  return suspect->is_solid && !is_whole ? suspect->foreign : suspect->stray / 2;
}

static int
compare_cells (gconstpointer first, gconstpointer second)
{
  const TbSuspectCell *a = first;
  const TbSuspectCell *b = second;
  double difference =
      a->visibility != b->visibility ? b->visibility - a->visibility : b->suspect.rank - a->suspect.rank;

  return (difference > 0) - (difference < 0);
}

/* A gutter of the cell's own texels that is wider than the filter's reach needs no look. */
static gboolean
is_padded (const Page *page, int level)
{
  return page->has_cells && page->scene.gutter_fill == TB_GUTTER_EXTRUDE
         && page->atlas.gutter >= (level > 0 ? 2 << level : 1);
}

static gboolean
add_page (GArray *list, const TbLayout *layout, int material, const GArray *cells, TbSeek seek, int level,
          GError **error)
{
  gboolean seeks_lines = seek <= TB_SEEK_WRAPS;
  int reach = seek == TB_SEEK_FAR_NEIGHBORS ? SLOPE_LEVEL : level;
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (TbSuspectCell));
  double outline[2] = { 0 };
  Page page;

  page_init (&page, layout, material);
  if (cells->len == 0 || (seeks_lines && is_padded (&page, reach)))
    return TRUE;

  g_autoptr (TbImage) packed =
      seeks_lines && page.has_cells
          ? tb_atlas_new_packed (&page.atlas, page.material->image, &page.scene, error)
          : tb_image_ref (page.material->image);
  for (guint i = 0; packed && i < cells->len; i++)
    {
      TbSuspectCell entry = { .material = material, .cell = g_array_index (cells, int, i) };

      if (level > 0 && level > get_deepest (&page, entry.cell))
        continue;

      entry.suspect = find_suspect (&page, packed, entry.cell, seek, reach);
      entry.visibility = get_visibility (layout, &page, &entry.suspect);
      outline[0] += entry.suspect.total;
      outline[1] += entry.suspect.length;
      if (entry.suspect.rank > 0)
        g_array_append_val (found, entry);
    }

  g_array_sort (found, compare_cells);
  g_array_set_size (found, MIN (found->len, TB_SUSPECTS_OF_MATERIAL));
  for (guint i = 0; seek == TB_SEEK_FRINGE && i < found->len; i++)
    g_array_index (found, TbSuspectCell, i).visibility = outline[0] / MAX (outline[1], LEAST_OUTLINE);
  g_array_append_vals (list, found->data, found->len);
  return packed != NULL;
}

GArray *
tb_suspect_list_new (const TbLayout *layout, const GPtrArray *uses, TbSeek seek, int level, GError **error)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (TbSuspectCell));

  for (guint i = 0; i < uses->len; i++)
    if (!add_page (list, layout, (int) i, uses->pdata[i], seek, level, error))
      return NULL;
  g_array_sort (list, compare_cells);
  return g_steal_pointer (&list);
}
