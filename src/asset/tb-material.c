#include "asset/tb-material.h"

TbMaterial *
tb_material_new (TbImage *image)
{
  TbMaterial *material = g_atomic_rc_box_new (TbMaterial);

  *material =
      (TbMaterial){ tb_image_ref (image), g_ptr_array_new_with_free_func ((GDestroyNotify) tb_image_unref) };
  return material;
}

TbMaterial *
tb_material_ref (TbMaterial *material)
{
  return g_atomic_rc_box_acquire (material);
}

static void
material_clear (gpointer data)
{
  TbMaterial *material = data;

  tb_image_unref (material->image);
  g_ptr_array_unref (material->levels);
  g_clear_pointer (&material->regions, tb_regions_free);
  g_free (material->name);
  g_free (material->guess);
}

void
tb_material_unref (TbMaterial *material)
{
  g_atomic_rc_box_release_full (material, material_clear);
}

const TbGridGuess *
tb_material_get_guess (const TbMaterial *material)
{
  TbGridGuess **kept = &((TbMaterial *) material)->guess;

  if (g_once_init_enter (kept))
    {
      TbGridGuess guess = tb_grid_detect (material->image);

      g_once_init_leave (kept, g_memdup2 (&guess, sizeof guess));
    }
  return *kept;
}
