#include "runtime/tb-level-map.h"

#include <math.h>

#include "runtime/tb-simulation.h"

#define SHIFT 0.5F

/* Level 0 is lighter than the first tint, and magnification lighter still. */
#define GREY_AT_ZERO 168
#define GREY_PER_LEVEL 20
#define DEEPEST_GREY_LEVEL (-4)

/* The frame is mixed in as grey, so that the hue stays the level's. */
#define FRAME_SHARE 0.5F

/* Less than a measurement's step, and more than the rounding of a λ that is whole across the frame. */
#define CONTOUR_TOLERANCE (1 / 1024.0F)

/* The same choice of level, with nothing else between the level's colour and the frame. */
static TbScene
isolate_levels (const TbScene *scene)
{
  TbScene solid = *scene;

  solid.msaa = TB_MSAA_OFF;
  solid.recipe.solid_levels = TRUE;
  solid.recipe.tint_levels = FALSE;
  solid.recipe.mip_filter = TB_MIP_FILTER_BOX;
  solid.recipe.format = TB_FORMAT_RGBA8;
  solid.blend = TB_BLEND_OFF;
  solid.background_checker = FALSE;
  solid.background = 0;

  /* The level is chosen before wrapping, so only the border's colour is lost. Clamping to the edge instead
   * would complete a texture that OpenGL ES 2.0 rejects. */
  for (int axis = 0; axis < 2; axis++)
    if (tb_wrap_reads_border (solid.sampler.wrap[axis]))
      solid.sampler.wrap[axis] = TB_WRAP_REPEAT;
  return solid;
}

TbScene
tb_level_map_shift_scene (const TbScene *scene)
{
  TbScene shifted = *scene;

  shifted.sampler.lod_bias += SHIFT;
  shifted.sampler.min_lod += SHIFT;
  shifted.sampler.max_lod += SHIFT;
  return shifted;
}

/* Red is the distance to the nearest even level. Green says which that is, and on which side. */
static float
read_blend (TbLevelCodes codes)
{
  float rough = codes.green / TB_SOLID_LEVEL_STEP;
  float even = 2 * roundf (rough / 2);

  return even + (rough < even ? -codes.red : codes.red) / 255;
}

float
tb_level_map_decode (TbLevelCodes codes, TbLevelCodes shifted)
{
  float level = read_blend (codes);
  float whole = roundf (level);
  float distance = fabsf (level - whole);

  if (distance > 1.0F / TB_SOLID_LEVEL_STEP)
    return level;
  return whole > 0 && read_blend (shifted) < whole + SHIFT ? whole - distance : whole + distance;
}

static TbLevelCodes
get_codes (TbRgba pixel)
{
  return (TbLevelCodes){ (float) tb_rgba_channel (pixel, 0), (float) tb_rgba_channel (pixel, 1) };
}

static TbImage *
draw (TbRuntime *runtime, int simulation, TbAsset *asset, const TbScene *scene, GCancellable *cancellable,
      GError **error)
{
  g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (runtime, asset, scene, cancellable, error);

  return list ? tb_simulation_draw (simulation, runtime, list, cancellable, error) : NULL;
}

float *
tb_level_map_measure (TbRuntime *runtime, int simulation, TbAsset *asset, const TbScene *scene,
                      GCancellable *cancellable, GError **error)
{
  TbScene solid = isolate_levels (scene);
  TbScene shifted = tb_level_map_shift_scene (&solid);
  g_autoptr (TbImage) first = draw (runtime, simulation, asset, &solid, cancellable, error);
  g_autoptr (TbImage) second = first ? draw (runtime, simulation, asset, &shifted, cancellable, error) : NULL;

  if (!second)
    return NULL;

  float *levels = tb_image_try_new_plane (scene->size, sizeof (float), error);
  for (int y = 0; levels && y < first->height; y++)
    for (int x = 0; x < first->width; x++)
      {
        TbRgba pixel = tb_image_get_row (first, y)[x];

        /* Neither the background nor an incomplete texture has any blue. */
        levels[(gsize) y * first->width + x] =
            tb_rgba_channel (pixel, 2) == 0
                ? NAN
                : tb_level_map_decode (get_codes (pixel), get_codes (tb_image_get_row (second, y)[x]));
      }
  return levels;
}

static TbRgba
get_whole_color (int level)
{
  int grey = GREY_AT_ZERO - GREY_PER_LEVEL * level;

  return level > 0 ? tb_texture_get_tint (level) : TB_RGBA (grey, grey, grey, 255);
}

static TbRgba
mix (TbRgba from, TbRgba to, float share)
{
  TbRgba mixed = 0;

  for (int c = 0; c < 4; c++)
    {
      float code = (1 - share) * (float) tb_rgba_channel (from, c) + share * (float) tb_rgba_channel (to, c);

      mixed |= (TbRgba) lrintf (code) << 8 * c;
    }
  return mixed;
}

TbRgba
tb_level_map_get_color (float level)
{
  if (isnan (level))
    return 0;

  float bounded = CLAMP (level, DEEPEST_GREY_LEVEL, TB_MAX_LEVELS);
  int whole = (int) floorf (bounded);

  return mix (get_whole_color (whole), get_whole_color (whole + 1), bounded - (float) whole);
}

static TbRgba
to_grey (TbRgba color)
{
  int luma =
      (77 * tb_rgba_channel (color, 0) + 150 * tb_rgba_channel (color, 1) + 29 * tb_rgba_channel (color, 2))
      >> 8;

  return TB_RGBA (luma, luma, luma, 255);
}

/* Rounding up puts a line where minification begins, and none in what is magnified. */
static gboolean
passes_whole_level (float a, float b)
{
  return !isnan (a) && !isnan (b)
         && ceilf (fmaxf (a, 0) - CONTOUR_TOLERANCE) != ceilf (fmaxf (b, 0) - CONTOUR_TOLERANCE);
}

TbImage *
tb_level_map_paint (const float *levels, int width, int height, const TbImage *frame, GError **error)
{
  TbImage *picture = tb_image_try_new (width, height, error);

  for (int y = 0; picture && y < height; y++)
    {
      const float *row = levels + (gsize) y * width;
      const float *below = y + 1 < height ? row + width : row;
      TbRgba *colors = tb_image_get_row (picture, y);

      for (int x = 0; x < width; x++)
        {
          colors[x] = tb_level_map_get_color (row[x]);
          if (frame && colors[x])
            colors[x] = mix (colors[x], to_grey (tb_image_get_row (frame, y)[x]), FRAME_SHARE);
          if (passes_whole_level (row[x], row[MIN (x + 1, width - 1)])
              || passes_whole_level (row[x], below[x]))
            colors[x] = mix (colors[x], TB_RGBA (0, 0, 0, 255), 0.7F);
        }
    }
  return picture;
}
