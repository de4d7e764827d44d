#include "texture/tb-master.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "image/tb-light.h"
#include "texture/tb-alpha.h"

static TbMaster
describe (TbMaterial *material, const TbScene *scene)
{
  TbImage *source = material->image;
  gboolean is_done = scene->recipe.alpha == TB_ALPHA_PREMULTIPLY && source->is_premultiplied;
  TbMaster master = { material, source, is_done ? TB_ALPHA_KEEP : scene->recipe.alpha };
  gboolean converts =
      master.alpha == TB_ALPHA_PREMULTIPLY || (master.alpha == TB_ALPHA_SPREAD && source->is_premultiplied);

  master.is_srgb = converts && scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
  if (master.alpha == TB_ALPHA_SPREAD && scene->layout == TB_LAYOUT_ATLAS)
    tb_atlas_init (&master.cells, scene, material);
  return master;
}

TbMaster *
tb_master_new (TbMaterial *material, const TbScene *scene)
{
  TbMaster *master = g_atomic_rc_box_new (TbMaster);

  *master = describe (tb_material_ref (material), scene);
  return master;
}

TbMaster *
tb_master_new_variant (TbMaster *master, const TbScene *scene)
{
  TbMaster wanted = describe (master->material, scene);

  if (master->alpha == wanted.alpha && master->is_srgb == wanted.is_srgb
      && master->cells.n_cells == wanted.cells.n_cells
      && memcmp (&master->cells.grid, &wanted.cells.grid, sizeof wanted.cells.grid) == 0)
    return g_atomic_rc_box_acquire (master);

  TbMaster *variant = tb_master_new (master->material, scene);
  variant->driver = master->driver;
  return variant;
}

static void
master_clear (gpointer data)
{
  TbMaster *master = data;

  tb_material_unref (master->material);
  g_clear_pointer (&master->image, tb_image_unref);
  g_clear_pointer (&master->half.image, tb_image_unref);
}

void
tb_master_unref (TbMaster *master)
{
  g_atomic_rc_box_release_full (master, master_clear);
}

static void
find_means (TbMaster *master)
{
  const TbImage *image = master->image;
  gint64 counts[4][256] = { { 0 } };

  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      for (int c = 0; c < 4; c++)
        counts[c][tb_rgba_channel (tb_image_get_row (image, y)[x], c)]++;

  for (int in_light = 0; in_light < 2; in_light++)
    {
      const TbSrgb *srgb = in_light ? tb_srgb_get () : NULL;
      TbLight mean = { 0 };

      for (int code = 0; code < 256; code++)
        for (int c = 0; c < 4; c++)
          mean[c] += tb_light_unpack (TB_RGBA (code, code, code, code), srgb)[c]
                     * (float) ((double) counts[c][code] / image->width / image->height);
      master->means[in_light] = tb_light_pack (mean, srgb);
    }
  master->has_means = TRUE;
}

static TbImage *
new_spread (const TbMaster *master, GError **error)
{
  g_autoptr (TbImage) straight = master->source->is_premultiplied
                                     ? tb_alpha_new_converted (master->source, master->is_srgb, error)
                                     : tb_image_ref (master->source);

  return straight ? tb_alpha_new_spread (straight, &master->cells, error) : NULL;
}

static TbImage *
treat_alpha (const TbMaster *master, GError **error)
{
  switch (master->is_opaque ? TB_ALPHA_KEEP : master->alpha)
    {
    case TB_ALPHA_KEEP:
      return tb_image_ref (master->source);
    case TB_ALPHA_SPREAD:
      return new_spread (master, error);
    case TB_ALPHA_PREMULTIPLY:
      return tb_alpha_new_converted (master->source, master->is_srgb, error);
    }
  g_assert_not_reached ();
}

gboolean
tb_master_prepare (TbMaster *master, const TbScene *scene, GError **error)
{
  if (!master->image)
    {
      master->is_opaque = tb_image_is_opaque (master->source);
      if (!(master->image = treat_alpha (master, error)))
        return FALSE;
    }
  if (scene->recipe.mip_fade > 0 && !master->has_means)
    find_means (master);
  return TRUE;
}

gboolean
tb_master_ask_driver (const TbMaster *master, TbImage **levels, int n_levels, gboolean is_srgb,
                      GError **error)
{
  if (!master->driver.func)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_DRIVER, _ ("mip-filter=driver needs OpenGL"));
      return FALSE;
    }

  /* The driver cannot read a sparse image. */
  g_autoptr (TbImage) top = levels[0];
  if (!(levels[0] = tb_image_new_part (top, 0, 0, top->width, top->height, error)))
    return FALSE;
  return master->driver.func (levels, n_levels, is_srgb, master->driver.data, error);
}
