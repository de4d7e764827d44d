/* Alpha fringes: colour under clear texels that filtering brings out, or a blend that does not suit the
 * texels. */
#include "analysis/tb-cause-private.h"

gboolean
tb_experiment_has_alpha (TbLab *lab, const TbScene *scene)
{
  return scene->blend != TB_BLEND_OFF && tb_format_get_bits (scene->format, 3) > 0 && !tb_lab_is_opaque (lab);
}

/* Premultiplied colour is never above its alpha. As sRGB codes it may be, but not where alpha is 0. */
static gboolean
may_be_premultiplied (const TbImage *image, gboolean is_srgb)
{
  for (int y = 0; y < image->height; y++)
    for (int x = 0; x < image->width; x++)
      {
        TbRgba texel = tb_image_get_row (image, y)[x];
        int alpha = tb_rgba_channel (texel, 3);

        if (tb_rgba_distance (texel & TB_RGBA (255, 255, 255, 0), 0) > alpha && !(is_srgb && alpha > 0))
          return FALSE;
      }
  return TRUE;
}

void
tb_experiment_remove_fringe (TbLab *lab, TbScene *scene)
{
  if (!tb_experiment_has_alpha (lab, scene))
    return;

  if (scene->blend == TB_BLEND_PREMULTIPLIED)
    {
      if (scene->alpha == TB_ALPHA_SPREAD
          || !may_be_premultiplied (tb_lab_get_image (lab), scene->format == TB_FORMAT_SRGB8_ALPHA8))
        scene->alpha = TB_ALPHA_PREMULTIPLY;
    }
  else if (scene->blend == TB_BLEND_STRAIGHT && scene->alpha == TB_ALPHA_PREMULTIPLY)
    scene->blend = TB_BLEND_PREMULTIPLIED;
  else
    scene->alpha = TB_ALPHA_SPREAD;
}

TbHarm
tb_experiment_measure_fringe (TbLab *lab, const TbScene *scene, const TbScene *without)
{
  g_autoptr (TbDifference) change = tb_lab_new_change (lab, scene, without, TB_PICTURE_IDEAL);

  return tb_harm_measure (change, TB_HARM_ALL, NULL);
}
