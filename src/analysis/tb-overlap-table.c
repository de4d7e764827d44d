#include "analysis/tb-overlap-table.h"

int
tb_overlap_get_aligned_level (const TbScene *scene)
{
  return g_bit_nth_lsf (scene->tile_size | scene->overlap, -1);
}

gboolean
tb_overlap_is_misaligned (const TbScene *scene)
{
  return g_bit_nth_msf (scene->overlap, -1) > tb_overlap_get_aligned_level (scene);
}

static void
add_row (TbOverlapTable *table, const TbDrawList *list, int overlap)
{
  const TbImage *image = tb_texture_set_get_image (list->textures);
  TbScene scene = list->scene;
  TbLayout layout;

  scene.overlap = overlap;
  if (!tb_scene_validate (&scene, image, NULL))
    return;

  tb_layout_init (&layout, &scene, image);
  if (overlap == list->scene.overlap)
    table->current = table->n_rows;

  int n_tiles = tb_layout_get_n_textures (&layout);
  table->rows[table->n_rows++] =
      (TbOverlapRow){ overlap, tb_overlap_get_aligned_level (&scene), n_tiles,
                      n_tiles * tb_texture_count_bytes (scene.tile_size, scene.tile_size, &scene) };
}

gboolean
tb_overlap_table_measure (TbOverlapTable *table, const TbDrawList *list, TbProgress *progress,
                          GCancellable *cancellable, GError **error)
{
  double n_tiles = 0;
  double n_done = 0;

  table->n_rows = 0;
  for (int overlap = 0; overlap < list->scene.tile_size; overlap++)
    if (overlap == list->scene.overlap
        || ((overlap & (overlap - 1)) == 0 && 2 * overlap <= list->scene.tile_size))
      add_row (table, list, overlap);
  for (int i = 0; i < table->n_rows; i++)
    n_tiles += table->rows[i].n_tiles;

  for (int i = 0; i < table->n_rows; i++)
    {
      TbOverlapRow *row = &table->rows[i];
      TbScene scene = list->scene;

      scene.overlap = row->overlap;
      g_autoptr (TbTextureSet) textures = i == table->current
                                              ? tb_texture_set_ref (list->textures)
                                              : tb_texture_set_new_variant (list->textures, &scene);
      if (!tb_seam_levels_measure (&row->levels, textures, &scene, cancellable, error))
        return FALSE;
      n_done += row->n_tiles;
      tb_progress_set (progress, n_done / n_tiles);
    }
  return TRUE;
}

static int
find_last_good_level (const TbSeamLevels *levels, int deepest, int accept)
{
  int level = levels->first_read;

  while (level <= deepest && levels->levels[level].max_error <= accept)
    level++;
  return level > levels->first_read ? level - 1 : -1;
}

TbOverlapAdvice
tb_overlap_table_advise (const TbOverlapTable *table, const TbScene *scene, double zoom, int accept)
{
  const TbSeamLevels *current = &table->rows[table->current].levels;
  int deepest = MIN (tb_scene_get_level_at_zoom (scene, zoom), current->last_read);
  TbOverlapAdvice advice = { deepest, accept, -1, -1, find_last_good_level (current, deepest, accept) };

  for (int i = 0; i < table->n_rows; i++)
    {
      int through = find_last_good_level (&table->rows[i].levels, deepest, accept);

      if (through > advice.row_through)
        {
          advice.row = i;
          advice.row_through = through;
        }
    }
  return advice;
}
