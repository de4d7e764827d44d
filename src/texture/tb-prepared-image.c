#include "texture/tb-prepared-image.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "image/tb-light.h"
#include "texture/tb-alpha.h"

static TbPreparedImage
describe (TbMaterial *material, const TbScene *scene)
{
  TbImage *source = material->image;
  gboolean is_done = scene->recipe.alpha == TB_ALPHA_PREMULTIPLY && source->is_premultiplied;
  TbPreparedImage prepared = { material, source, is_done ? TB_ALPHA_KEEP : scene->recipe.alpha };
  gboolean converts = prepared.alpha == TB_ALPHA_PREMULTIPLY
                      || (prepared.alpha == TB_ALPHA_SPREAD && source->is_premultiplied);

  prepared.is_srgb = converts && scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
  if (prepared.alpha == TB_ALPHA_SPREAD && tb_scene_has_trait (scene, TB_TRAIT_CELLS))
    tb_atlas_init (&prepared.cells, scene, material);
  return prepared;
}

TbPreparedImage *
tb_prepared_image_new (TbMaterial *material, const TbScene *scene)
{
  TbPreparedImage *prepared = g_atomic_rc_box_new (TbPreparedImage);

  *prepared = describe (tb_material_ref (material), scene);
  return prepared;
}

TbPreparedImage *
tb_prepared_image_new_variant (TbPreparedImage *prepared, const TbScene *scene)
{
  TbPreparedImage wanted = describe (prepared->material, scene);

  if (prepared->alpha == wanted.alpha && prepared->is_srgb == wanted.is_srgb
      && prepared->cells.n_cells == wanted.cells.n_cells
      && memcmp (&prepared->cells.grid, &wanted.cells.grid, sizeof wanted.cells.grid) == 0)
    return g_atomic_rc_box_acquire (prepared);

  TbPreparedImage *variant = tb_prepared_image_new (prepared->material, scene);
  variant->driver = prepared->driver;
  return variant;
}

static void
prepared_image_clear (gpointer data)
{
  TbPreparedImage *prepared = data;

  tb_material_unref (prepared->material);
  g_clear_pointer (&prepared->image, tb_image_unref);
  g_clear_pointer (&prepared->half.image, tb_image_unref);
}

void
tb_prepared_image_unref (TbPreparedImage *prepared)
{
  g_atomic_rc_box_release_full (prepared, prepared_image_clear);
}

static void
find_means (TbPreparedImage *prepared)
{
  const TbImage *image = prepared->image;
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
      prepared->means[in_light] = tb_light_pack (mean, srgb);
    }
  prepared->has_means = TRUE;
}

static TbImage *
new_spread (const TbPreparedImage *prepared, GError **error)
{
  g_autoptr (TbImage) straight = prepared->source->is_premultiplied
                                     ? tb_alpha_new_converted (prepared->source, prepared->is_srgb, error)
                                     : tb_image_ref (prepared->source);

  return straight ? tb_alpha_new_spread (straight, &prepared->cells, error) : NULL;
}

static TbImage *
treat_alpha (const TbPreparedImage *prepared, GError **error)
{
  switch (prepared->is_opaque ? TB_ALPHA_KEEP : prepared->alpha)
    {
    case TB_ALPHA_KEEP:
      return tb_image_ref (prepared->source);
    case TB_ALPHA_SPREAD:
      return new_spread (prepared, error);
    case TB_ALPHA_PREMULTIPLY:
      return tb_alpha_new_converted (prepared->source, prepared->is_srgb, error);
    }
  g_assert_not_reached ();
}

gboolean
tb_prepared_image_prepare (TbPreparedImage *prepared, const TbScene *scene, GError **error)
{
  if (!prepared->image)
    {
      prepared->is_opaque = tb_image_is_opaque (prepared->source);
      if (!(prepared->image = treat_alpha (prepared, error)))
        return FALSE;
    }
  if (scene->recipe.mip_fade > 0 && !prepared->has_means)
    find_means (prepared);
  return TRUE;
}

gboolean
tb_prepared_image_ask_driver (const TbPreparedImage *prepared, TbImage **levels, int n_levels,
                              gboolean is_srgb, GError **error)
{
  if (!prepared->driver.func)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_DRIVER, _ ("mip-filter=driver needs OpenGL"));
      return FALSE;
    }

  /* The driver cannot read a sparse image. */
  g_autoptr (TbImage) top = levels[0];
  if (!(levels[0] = tb_image_new_part (top, 0, 0, top->width, top->height, error)))
    return FALSE;
  return prepared->driver.func (levels, n_levels, is_srgb, prepared->driver.data, error);
}
