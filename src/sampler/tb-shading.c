#include "sampler/tb-shading.h"

#include <math.h>

#include "sampler/tb-kernel.h"

static TbLinear
at_pixel_centres (TbLinear f, double divisor)
{
  return (TbLinear){ f.x / divisor, f.y / divisor, (f.c + (f.x + f.y) / 2) / divisor };
}

static void
init_mapping (TbShading *shading, const TbPatch *patch, const TbImage *base)
{
  shading->is_affine = patch->q.x == 0 && patch->q.y == 0;

  double divisor = shading->is_affine ? patch->q.c : 1;
  TbLinear q = at_pixel_centres (patch->q, divisor);

  shading->q = q;
  shading->is_rotated = patch->t.x != 0;
  for (int axis = 0; axis < 2; axis++)
    {
      TbLinear f = at_pixel_centres (axis ? patch->t : patch->s, divisor);
      double size = axis ? base->height : base->width;

      shading->st[axis] = f;
      shading->base_size[axis] = (float) size;

      /* The quotient rule. */
      shading->slope[0][axis] = (float) (size * (f.x * q.y - q.x * f.y));
      shading->slope[1][axis] = -shading->slope[0][axis];
      shading->constant[0][axis] = (float) (size * (f.x * q.c - q.x * f.c));
      shading->constant[1][axis] = (float) (size * (f.y * q.c - q.y * f.c));
    }
}

static void
init_format (TbShading *shading, const TbScene *scene)
{
  shading->is_srgb = scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
  for (int axis = 0; axis < 2; axis++)
    {
      shading->wrap[axis] = shading->texture->has_ring ? TB_WRAP_CLAMP : scene->sampler.wrap[axis];
      shading->reads_border |=
          !shading->texture->has_ring && tb_wrap_reads_border (scene->sampler.wrap[axis]);
    }

  for (int c = 0; c < 4; c++)
    {
      int bits = tb_format_get_bits (scene->recipe.format, c);

      /* Colour is masked where it lies, and scaled once after filtering. Alpha is shifted down. */
      shading->masks[c] = (TbRgba) (bits ? 0xff00 >> bits & 0xff : 0xff) << (c < 3 ? 8 * c : 0);
      shading->scales[c] = shading->is_srgb ? 1 : 255 / (float) shading->masks[c];

      /* Section 8.14.2: the border passes through the base format, and is never decoded. */
      shading->border[c] = (float) (bits ? tb_rgba_channel (scene->sampler.border_color, c) : 255);
    }
}

void
tb_shading_init (TbShading *shading, const TbDrawList *list, const TbPatch *patch)
{
  const TbScene *scene = tb_draw_list_get_scene (list, patch->material);
  const TbTexture *texture = tb_texture_set_get (list->textures, patch->texture);

  *shading = (TbShading){
    .scene = scene,
    .texture = texture,
    .first_level = MAX (scene->sampler.base_level, patch->first_level),
    .last_level = tb_texture_get_last_level (texture, scene),
    .has_shader = scene->shader_wrap != TB_SHADER_WRAP_OFF || scene->uv_precision == TB_UV_HALF,
    .has_jumps = scene->shader_wrap == TB_SHADER_WRAP_FRACT,
    .min_filter = tb_min_filter_get_filter (scene->sampler.min_filter),
    .mipmap = tb_min_filter_get_mipmap (scene->sampler.min_filter),
  };
  shading->needs_lod = shading->mipmap != TB_MIPMAP_NONE || shading->min_filter != scene->sampler.mag_filter
                       || scene->sampler.anisotropy > 1;
  init_mapping (shading, patch, texture->levels[MIN (scene->sampler.base_level, texture->n_levels - 1)]);
  init_format (shading, scene);

  gboolean is_opaque = texture->is_opaque && (!shading->reads_border || shading->border[3] == 255);
  gboolean is_faded = (patch->fade > 0 || patch->tint) && scene->blend != TB_BLEND_CUTOUT;

  shading->is_faded = is_faded;
  for (int c = 0; is_faded && c < 4; c++)
    shading->factors[c] = (c == 3 || scene->blend == TB_BLEND_PREMULTIPLIED ? 1 - patch->fade : 1)
                          * (patch->tint ? (float) tb_rgba_channel (patch->tint, c) / 255 : 1);
  shading->blend = is_opaque && !is_faded ? TB_BLEND_OFF : scene->blend;
  shading->keeps_texels =
      shading->blend == TB_BLEND_OFF && !shading->reads_border && scene->sampler.anisotropy == 1;
}

void
tb_shading_set_shortcuts (TbShading *shading, const TbShortcuts *shortcuts)
{
  shading->shortcuts = shortcuts;

  /* A ring is read as GL_CLAMP reads the border, whatever the scene's wrap. */
  for (int axis = 0; shortcuts && shortcuts->clamps_to_edge && axis < 2; axis++)
    if (shading->wrap[axis] == TB_WRAP_CLAMP && !shading->texture->has_ring)
      shading->wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
}

TbTolerance
tb_tolerance_for_patch (TbTolerance tolerance, const TbShading *shading, const TbPatch *patch)
{
  for (int i = 0; i < patch->n_vertices; i++)
    {
      TbPoint at = { patch->vertices[i].x - 0.5, patch->vertices[i].y - 0.5 };

      for (int k = 0; k < 3; k++)
        tolerance.largest[k] = fmaxf (tolerance.largest[k],
                                      (float) fabs (tb_linear_at (k < 2 ? shading->st[k] : shading->q, at)));
    }
  return tolerance;
}
