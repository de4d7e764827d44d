#include "analysis/seams/tb-overlap-table.h"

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
  const TbAsset *asset = tb_texture_set_get_asset (list->textures);
  TbScene scene = list->scene;
  TbLayout layout;

  scene.overlap = overlap;
  if (!tb_scene_validate (&scene, asset, NULL))
    return;

  tb_layout_init (&layout, &scene, asset);
  if (overlap == list->scene.overlap)
    table->current = table->n_rows;

  int n_tiles = tb_layout_get_n_textures (&layout);
  table->rows[table->n_rows++] =
      (TbOverlapRow){ overlap, tb_overlap_get_aligned_level (&scene), n_tiles,
                      n_tiles * tb_texture_count_bytes (scene.tile_size, scene.tile_size, &scene) };
}

static double
count_tiles (const TbOverlapTable *table, int n_rows)
{
  double n_tiles = 0;

  for (int i = 0; i < n_rows; i++)
    n_tiles += table->rows[i].n_tiles;
  return n_tiles;
}

gboolean
tb_overlap_table_continue (TbOverlapTable *table, const TbDrawList *list, TbProgress *progress,
                           GCancellable *cancellable, GError **error)
{
  for (int overlap = 0, is_new = table->n_rows == 0; is_new && overlap < list->scene.tile_size; overlap++)
    if (overlap == list->scene.overlap
        || ((overlap & (overlap - 1)) == 0 && 2 * overlap <= list->scene.tile_size))
      add_row (table, list, overlap);

  while (table->n_measured < table->n_rows)
    {
      TbOverlapRow *row = &table->rows[table->n_measured];
      TbScene scene = list->scene;

      scene.overlap = row->overlap;
      g_autoptr (TbTextureSet) textures = table->n_measured == table->current
                                              ? tb_texture_set_ref (list->textures)
                                              : tb_texture_set_new_variant (list->textures, &scene);
      if (!tb_seam_levels_measure (&row->levels, textures, &scene, cancellable, error))
        return FALSE;
      table->n_measured++;
      tb_progress_set (progress, count_tiles (table, table->n_measured) / count_tiles (table, table->n_rows));
    }
  return TRUE;
}

gboolean
tb_overlap_table_measure (TbOverlapTable *table, const TbDrawList *list, TbProgress *progress,
                          GCancellable *cancellable, GError **error)
{
  *table = (TbOverlapTable){ 0 };
  return tb_overlap_table_continue (table, list, progress, cancellable, error);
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
