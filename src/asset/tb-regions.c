#include "asset/tb-regions.h"

/* Pages that keep one size. */
struct TbPageGroup
{
  GPtrArray *frames; /* the GArray of each */
  GMutex mutex;
  GHashTable *sizes; /* that they all need, by what was asked of them */
};

static void
group_clear (gpointer data)
{
  TbPageGroup *group = data;

  g_ptr_array_unref (group->frames);
  g_hash_table_unref (group->sizes);
  g_mutex_clear (&group->mutex);
}

TbRegions *
tb_regions_new (void)
{
  TbRegions *regions = g_new0 (TbRegions, 1);

  regions->frames = g_array_new (FALSE, FALSE, sizeof (TbRectangle));
  regions->names = g_ptr_array_new_with_free_func (g_free);
  regions->polygons = g_ptr_array_new_with_free_func (g_free);
  regions->packings = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_mutex_init (&regions->mutex);
  return regions;
}

void
tb_regions_free (TbRegions *regions)
{
  g_array_unref (regions->frames);
  g_ptr_array_unref (regions->names);
  g_ptr_array_unref (regions->polygons);
  g_hash_table_unref (regions->packings);
  if (regions->group)
    g_atomic_rc_box_release_full (regions->group, group_clear);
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

void
tb_regions_take_polygon (TbRegions *regions, TbPolygon *polygon)
{
  g_ptr_array_set_size (regions->polygons, (int) regions->frames->len - 1);
  g_ptr_array_add (regions->polygons, polygon);
}

void
tb_regions_share_size (TbRegions *regions, TbRegions *first)
{
  if (!first->group)
    {
      first->group = g_atomic_rc_box_new0 (TbPageGroup);
      first->group->frames = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
      first->group->sizes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      g_mutex_init (&first->group->mutex);
      g_ptr_array_add (first->group->frames, g_array_ref (first->frames));
    }
  regions->group = g_atomic_rc_box_acquire (first->group);
  g_ptr_array_add (regions->group->frames, g_array_ref (regions->frames));
}

static int
get_key (const TbPageRules *rules)
{
  return (rules->gutter * 2 + rules->has_powers) * (TB_IMAGE_MAX_SIDE + 1) + rules->max_side;
}

static void
grow_to_group (TbPacking *packing, TbPageGroup *group, const int size[2], const TbPageRules *rules)
{
  g_autofree char *key = g_strdup_printf ("%d %d %d", size[0], size[1], get_key (rules));

  g_mutex_lock (&group->mutex);
  int *needed = g_hash_table_lookup (group->sizes, key);
  if (!needed)
    {
      needed = g_new0 (int, 2);
      g_hash_table_insert (group->sizes, g_steal_pointer (&key), needed);
      for (guint i = 0; i < group->frames->len; i++)
        {
          g_autofree TbPacking *other = tb_packing_new (group->frames->pdata[i], NULL, size, rules);

          for (int axis = 0; axis < 2; axis++)
            needed[axis] = MAX (needed[axis], other->size[axis]);
        }
    }
  g_mutex_unlock (&group->mutex);
  memcpy (packing->size, needed, sizeof packing->size);
}

/* Equal polygons get equal numbers, and a whole rectangle gets 0. */
static int *
new_shapes (const TbRegions *regions)
{
  g_autoptr (GHashTable) known =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  int *shapes = g_new0 (int, regions->frames->len);

  for (int i = 0; i < (int) regions->polygons->len; i++)
    {
      const TbPolygon *polygon = regions->polygons->pdata[i];

      if (!polygon)
        continue;

      GBytes *key = g_bytes_new_static (polygon->triangles, polygon->n_triangles * sizeof (TbTriangle));
      int shape = GPOINTER_TO_INT (g_hash_table_lookup (known, key));
      shapes[i] = shape ? shape : i + 1;
      g_hash_table_insert (known, key, GINT_TO_POINTER (shapes[i]));
    }
  return shapes;
}

const TbPacking *
tb_regions_get_packing (TbRegions *regions, const int size[2], const TbPageRules *rules)
{
  gpointer key = GINT_TO_POINTER (get_key (rules));

  g_mutex_lock (&regions->mutex);
  TbPacking *packing = g_hash_table_lookup (regions->packings, key);
  if (!packing)
    {
      g_autofree int *shapes = new_shapes (regions);

      packing = tb_packing_new (regions->frames, shapes, size, rules);
      if (regions->group)
        grow_to_group (packing, regions->group, size, rules);
      g_hash_table_insert (regions->packings, key, packing);
    }
  g_mutex_unlock (&regions->mutex);
  return packing;
}
