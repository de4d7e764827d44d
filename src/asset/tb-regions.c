#include "asset/tb-regions.h"

TbRegions *
tb_regions_new (void)
{
  TbRegions *regions = g_new0 (TbRegions, 1);

  regions->frames = g_array_new (FALSE, FALSE, sizeof (TbRectangle));
  regions->names = g_ptr_array_new_with_free_func (g_free);
  regions->packings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_mutex_init (&regions->mutex);
  return regions;
}

void
tb_regions_free (TbRegions *regions)
{
  g_array_unref (regions->frames);
  g_ptr_array_unref (regions->names);
  g_hash_table_unref (regions->packings);
  g_mutex_clear (&regions->mutex);
  g_free (regions);
}

int
tb_regions_add_frame (TbRegions *regions, TbRectangle frame, const char *name)
{
  g_array_append_val (regions->frames, frame);
  g_ptr_array_add (regions->names, g_strdelimit (g_utf8_make_valid (name, -1), "\r\n", ' '));
  return (int) regions->frames->len - 1;
}

const TbPacking *
tb_regions_get_packing (TbRegions *regions, const int size[2], const TbPageRules *rules)
{
  gpointer key =
      GINT_TO_POINTER ((rules->gutter * 2 + rules->has_powers) * (TB_IMAGE_MAX_SIDE + 1) + rules->max_side);

  g_mutex_lock (&regions->mutex);
  TbPacking *packing = g_hash_table_lookup (regions->packings, key);
  if (!packing)
    {
      packing = tb_packing_new (regions->frames, size, rules);
      g_hash_table_insert (regions->packings, key, packing);
    }
  g_mutex_unlock (&regions->mutex);
  return packing;
}
