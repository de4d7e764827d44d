#include "analysis/effects/tb-need-setups.h"

#include <math.h>

#define MAGNIFYING_ZOOM 8
#define MINIFYING_ZOOM 0.3
#define MAX_FOV 170

static void
set (TbScene *scene, const char *settings)
{
  g_autoptr (GError) error = NULL;

  if (!tb_scene_set_all (scene, settings, &error))
    g_critical ("%s", error->message);
}

void
tb_need_choose_layout (TbScene *scene, TbTraits trait)
{
  for (scene->layout = 0; !tb_scene_has_trait (scene, trait);)
    scene->layout++;
}

/* To two digits, so that it reads well in its control. */
static double
round_off (double value)
{
  double unit = pow (10, 1 - floor (log10 (value)));

  return round (value * unit) / unit;
}

/* A cube zooms by its field of view, as far as that goes. */
static void
set_zoom (const TbReading *reading, TbScene *scene, double zoom)
{
  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    {
      double fov =
          atan (tan (reading->scene->fov * G_PI / 360) * reading->list->camera.zoom / zoom) * 360 / G_PI;

      if (fov <= MAX_FOV)
        {
          scene->fov = MAX (round_off (fov), 0.1);
          return;
        }
      tb_need_choose_layout (scene, TB_TRAIT_FREE_UV);
      set (scene, "rotate=0 tilt=0");
    }
  set (scene, "zoom=1 pan=0,0");
  scene->zoom = round_off (zoom);
}

/* The middle of a map may be empty. */
static void
center_on_face (const TbReading *reading, TbScene *scene)
{
  const TbLayout *layout = &reading->list->layout;

  if (!layout->has_faces || reading->n_patches == 0)
    return;

  TbQuad quad = tb_layout_get_quad (layout, reading->list->patches[reading->list->n_patches / 2].column, 0);
  TbPoint middle = tb_quad_rotate_point (
      &quad, (TbPoint){ (quad.low.x + quad.high.x) / 2, (quad.low.y + quad.high.y) / 2 });
  scene->pan[0] = round (middle.x);
  scene->pan[1] = round (middle.y);
}

void
tb_need_magnify (const TbReading *reading, TbScene *scene)
{
  set (scene, TB_NO_LEVEL_LIMITS " tilt=0");
  set_zoom (reading, scene, MAGNIFYING_ZOOM);
  center_on_face (reading, scene);
}

void
tb_need_minify (const TbReading *reading, TbScene *scene)
{
  const TbLayout *layout = &reading->list->layout;
  double fit = MIN (scene->size[0] / layout->extent[0], scene->size[1] / layout->extent[1]);

  set (scene, TB_NO_LEVEL_LIMITS);
  set_zoom (reading, scene, CLAMP (fit, MINIFYING_ZOOM / 4, MINIFYING_ZOOM));
}

void
tb_need_leave_centers (const TbReading *reading, TbScene *scene)
{
  if (reading->is_on_centers)
    set_zoom (reading, scene, 2.5);
}

void
tb_need_go_past (const TbReading *reading, TbScene *scene)
{
  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    set (scene, "rotate=0 tilt=0");
  tb_need_choose_layout (scene, TB_TRAIT_FREE_UV);
  set (scene, "uv=-1,-1,2,2 corners=auto zoom=fit pan=0,0");
}

void
tb_need_read_past_edges (const TbReading *reading, TbScene *scene)
{
  if (!tb_scene_has_trait (scene, TB_TRAIT_JOINS) || tb_scene_has_trait (scene, TB_TRAIT_REGIONS))
    {
      tb_need_go_past (reading, scene);
      return;
    }
  set (scene, "mag-filter=linear min-filter=linear-mipmap-linear overlap=0");
  tb_need_show_join (reading, scene);
}

void
tb_need_cut_tiles (const TbReading *reading, TbScene *scene)
{
  const int *size = reading->list->layout.image_size;

  set (scene, "tile-size=1 overlap=0 zoom=fit pan=0,0");
  scene->tile_size = 1 << MAX ((int) g_bit_storage (MAX (size[0], size[1])) - 3, 0);
}

/* Close up on a corner where faces meet. */
void
tb_need_show_join (const TbReading *reading, TbScene *scene)
{
  TbLayout layout;

  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    {
      set (scene, "rotate=45 tilt=35");
      set_zoom (reading, scene, MAGNIFYING_ZOOM);
      return;
    }

  set_zoom (reading, scene, MAGNIFYING_ZOOM);
  tb_layout_init (&layout, scene, reading->list->layout.asset);
  for (int axis = 0; axis < 2; axis++)
    scene->pan[axis] = tb_layout_get_edge (&layout, axis, layout.count[axis] / 2);
}

/* Of two gutters a texel apart, at most one leaves a grid's sides powers of two. */
void
tb_need_make_page_odd (const TbReading *reading, TbScene *scene)
{
  set (scene, scene->gutter == 1 ? "gutter=2" : "gutter=1");
  tb_need_minify (reading, scene);
}

void
tb_need_uncover (const TbReading *reading, TbScene *scene)
{
  TbLayout layout;

  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    tb_need_choose_layout (scene, TB_TRAIT_FREE_UV);
  set (scene, "rotate=0 tilt=0");
  tb_layout_init (&layout, scene, reading->list->layout.asset);
  set_zoom (reading, scene,
            0.75 * MIN (scene->size[0] / layout.extent[0], scene->size[1] / layout.extent[1]));
}
