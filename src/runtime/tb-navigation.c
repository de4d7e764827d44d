#include "runtime/tb-navigation.h"

#include <math.h>

#include "scene/tb-key.h"

/* Near the horizon a pixel is miles of plane, so a pointer there acts as if it were this much nearer. */
#define MIN_INVERSE_W 0.2

static TbCamera
make_camera (const TbScene *scene, const TbAsset *asset)
{
  TbLayout layout;
  TbCamera camera;

  tb_layout_init (&layout, scene, asset);
  tb_camera_init (&camera, &layout);
  return camera;
}

static void
set_rounded (TbScene *scene, const char *name, int index, double value, double resolution)
{
  const TbKey *key = tb_key_find (name, NULL);
  double scale = pow (10, MAX (ceil (-log10 (resolution)), 0));
  double rounded = round (value * scale) / scale;

  tb_key_set_number (key, scene, index, CLAMP (rounded, key->range[0], key->range[1]));
}

/* From the point at the frame's centre to the one seen at `position`. */
static TbPoint
find_offset (const TbCamera *camera, TbPoint position)
{
  double inverse_w = MAX (tb_linear_at (camera->inverse_w, position), MIN (MIN_INVERSE_W, camera->cos_tilt));

  return (TbPoint){ tb_linear_at (camera->right, position) / inverse_w,
                    tb_linear_at (camera->down, position) / inverse_w };
}

static void
shift_pan (TbScene *scene, TbPoint before, TbPoint after, double zoom)
{
  set_rounded (scene, "pan", 0, scene->pan[0] + before.x - after.x, 0.01 / zoom);
  set_rounded (scene, "pan", 1, scene->pan[1] + before.y - after.y, 0.01 / zoom);
}

double
tb_navigation_get_zoom (const TbScene *scene, const TbAsset *asset)
{
  return make_camera (scene, asset).zoom;
}

void
tb_navigation_pan (TbScene *scene, const TbAsset *asset, TbPoint from, TbPoint to)
{
  TbCamera camera = make_camera (scene, asset);

  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    {
      double degrees_per_pixel = 180 / G_PI / camera.focal;

      set_rounded (scene, "rotate", 0, remainder (scene->rotate + (from.x - to.x) * degrees_per_pixel, 360),
                   degrees_per_pixel / 10);
      set_rounded (scene, "tilt", 0, scene->tilt + (to.y - from.y) * degrees_per_pixel,
                   degrees_per_pixel / 10);
    }
  else
    shift_pan (scene, find_offset (&camera, from), find_offset (&camera, to), camera.zoom);
}

void
tb_navigation_zoom (TbScene *scene, const TbAsset *asset, TbPoint anchor, double factor)
{
  TbCamera before = make_camera (scene, asset);
  double zoom = before.zoom * factor;
  double octaves = log2 (zoom);

  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    {
      set_rounded (scene, "fov", 0, atan (before.height / 2 / before.focal / factor) * 360 / G_PI,
                   scene->fov * 1e-3);
      return;
    }

  /* Steps that should add up to a power of two do, whatever was rounded on the way. */
  if (fabs (octaves - round (octaves)) < 0.002)
    set_rounded (scene, "zoom", 0, exp2 (round (octaves)), zoom * 1e-9);
  else
    set_rounded (scene, "zoom", 0, zoom, zoom * 1e-3);

  TbCamera after = make_camera (scene, asset);
  shift_pan (scene, find_offset (&before, anchor), find_offset (&after, anchor), after.zoom);
}

void
tb_navigation_orbit (TbScene *scene, double rotate, double tilt)
{
  set_rounded (scene, "rotate", 0, remainder (scene->rotate + rotate, 360), 0.1);
  set_rounded (scene, "tilt", 0, CLAMP (scene->tilt + tilt, MIN (scene->tilt, 0), MAX (scene->tilt, 89)),
               0.1);
}

void
tb_navigation_show_texels (TbScene *scene, const TbAsset *asset)
{
  TbLayout layout;

  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    {
      tb_navigation_zoom (scene, asset, (TbPoint){ 0, 0 }, 1 / tb_navigation_get_zoom (scene, asset));
      return;
    }

  tb_layout_init (&layout, scene, asset);
  set_rounded (scene, "zoom", 0, 1, 1);
  for (int axis = 0; axis < 2; axis++)
    {
      double misfit = fmod ((layout.extent[axis] + scene->size[axis]) / 2, 1);

      set_rounded (scene, "pan", axis, round (scene->pan[axis] + misfit) - misfit, 0.01);
    }
}
