#include "layout/tb-camera.h"

#include <math.h>

/* A frame position relative to the centre, before the division by w. */
typedef struct
{
  double xy[2];
  double w;
} Homogeneous;

static TbLinear
about_centre (const TbCamera *camera, double x, double y, double c)
{
  return (TbLinear){ x, y, c - x * camera->width / 2 - y * camera->height / 2 };
}

static void
init_eye (TbCamera *camera, const TbLayout *layout)
{
  double sine = camera->sin_rotate;
  double cosine = camera->cos_rotate;
  double sin_field = 0;
  double cos_field = 0;

  /* tan (a / 2) = sin a / (1 + cos a), which is exact at 90°. */
  tb_sin_cos_degrees (layout->scene->fov, &sin_field, &cos_field);
  camera->focal = camera->height / 2 * (1 + cos_field) / sin_field;
  camera->zoom = 2 * camera->focal / layout->image_size[0];
  camera->eye = (TbBasis){
    .ahead = { sine * camera->cos_tilt, camera->sin_tilt, cosine * camera->cos_tilt },
    .right = { cosine, 0, -sine },
    .up = { -sine * camera->sin_tilt, camera->cos_tilt, -cosine * camera->sin_tilt },
  };
}

TbLinear
tb_camera_get_direction (const TbCamera *camera, TbVector axis)
{
  return about_centre (camera, tb_vector_dot (camera->eye.right, axis) / camera->focal,
                       -tb_vector_dot (camera->eye.up, axis) / camera->focal,
                       tb_vector_dot (camera->eye.ahead, axis));
}

void
tb_camera_init (TbCamera *camera, const TbLayout *layout)
{
  const TbScene *scene = layout->scene;
  double fit = MIN (scene->size[0] / layout->extent[0], scene->size[1] / layout->extent[1]);
  double zoom = scene->zoom_fit ? fit : scene->zoom;

  *camera = (TbCamera){
    .width = scene->size[0], .height = scene->size[1], .zoom = zoom, .pan = { scene->pan[0], scene->pan[1] }
  };
  tb_sin_cos_degrees (scene->rotate, &camera->sin_rotate, &camera->cos_rotate);
  tb_sin_cos_degrees (scene->tilt, &camera->sin_tilt, &camera->cos_tilt);
  if (!tb_scene_has_trait (scene, TB_TRAIT_FLAT))
    {
      init_eye (camera, layout);
      return;
    }

  double sine = camera->sin_rotate / zoom;
  double cosine = camera->cos_rotate / zoom;
  camera->right = about_centre (camera, camera->cos_tilt * cosine, sine, 0);
  camera->down = about_centre (camera, -camera->cos_tilt * sine, cosine, 0);
  camera->inverse_w = about_centre (camera, 0, camera->sin_tilt / camera->height, camera->cos_tilt);
}

gboolean
tb_camera_unproject (const TbCamera *camera, TbPoint position, TbPoint *point)
{
  double inverse_w = tb_linear_at (camera->inverse_w, position);

  if (inverse_w <= 0)
    return FALSE;

  point->x = camera->pan.x + tb_linear_at (camera->right, position) / inverse_w;
  point->y = camera->pan.y + tb_linear_at (camera->down, position) / inverse_w;
  return TRUE;
}

static Homogeneous
transform (const TbCamera *camera, TbPoint point)
{
  double x = (point.x - camera->pan.x) * camera->zoom;
  double y = (point.y - camera->pan.y) * camera->zoom;
  double a = x * camera->cos_rotate - y * camera->sin_rotate;
  double b = x * camera->sin_rotate + y * camera->cos_rotate;

  return (Homogeneous){ { a, b * camera->cos_tilt }, 1 - b * camera->sin_tilt / camera->height };
}

static double
distance_inside (Homogeneous p, int axis, double bound)
{
  return fabs (bound) * p.w - copysign (1, bound) * p.xy[axis];
}

/* Always measured from the inner end, so that the edge's direction cannot change the rounding. */
static Homogeneous
cut_edge (Homogeneous inner, Homogeneous outer, int axis, double bound)
{
  double near = distance_inside (inner, axis, bound);
  double share = near / (near - distance_inside (outer, axis, bound));
  Homogeneous cut = { .w = inner.w + share * (outer.w - inner.w) };

  cut.xy[!axis] = inner.xy[!axis] + share * (outer.xy[!axis] - inner.xy[!axis]);
  cut.xy[axis] = bound * cut.w;
  return cut;
}

static inline int
clip (Homogeneous *polygon, int n, int axis, double bound)
{
  Homogeneous kept[2 * TB_MAX_VERTICES];
  int n_kept = 0;
  int n_inside = 0;

  for (int i = 0; i < n; i++)
    n_inside += distance_inside (polygon[i], axis, bound) >= 0;
  if (n_inside == 0 || n_inside == n)
    return n_inside;

  for (int i = 0; i < n; i++)
    {
      Homogeneous from = polygon[i];
      Homogeneous to = polygon[i + 1 < n ? i + 1 : 0];
      gboolean from_inside = distance_inside (from, axis, bound) >= 0;

      if (from_inside)
        kept[n_kept++] = from;
      if (from_inside != (distance_inside (to, axis, bound) >= 0))
        kept[n_kept++] = from_inside ? cut_edge (from, to, axis, bound) : cut_edge (to, from, axis, bound);
    }

  n_kept = MIN (n_kept, TB_MAX_VERTICES);
  memcpy (polygon, kept, n_kept * sizeof *polygon);
  return n_kept;
}

static int
cut_to_frame (const TbCamera *camera, Homogeneous *polygon, int n, TbPoint vertices[TB_MAX_VERTICES])
{
  double half[2] = { camera->width / 2, camera->height / 2 };

  /* The top and bottom go first: together they remove all that is behind the eye. */
  for (int axis = 1; axis >= 0; axis--)
    {
      n = clip (polygon, n, axis, half[axis]);
      n = clip (polygon, n, axis, -half[axis]);
    }

  for (int i = 0; i < n; i++)
    {
      if (polygon[i].w <= 0)
        return 0;
      vertices[i].x = CLAMP (polygon[i].xy[0] / polygon[i].w + half[0], 0, camera->width);
      vertices[i].y = CLAMP (polygon[i].xy[1] / polygon[i].w + half[1], 0, camera->height);
    }
  return n;
}

int
tb_camera_project (const TbCamera *camera, const TbPoint *points, int n_points,
                   TbPoint vertices[TB_MAX_VERTICES])
{
  Homogeneous polygon[TB_MAX_VERTICES];

  for (int i = 0; i < n_points; i++)
    polygon[i] = transform (camera, points[i]);
  return cut_to_frame (camera, polygon, n_points, vertices);
}

int
tb_camera_project_face (const TbCamera *camera, int face, TbPoint vertices[TB_MAX_VERTICES])
{
  static const TbPoint corners[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
  Homogeneous polygon[TB_MAX_VERTICES];

  for (int i = 0; i < 4; i++)
    {
      TbVector corner = tb_cube_get_direction (face, corners[i].x, corners[i].y);

      polygon[i] = (Homogeneous){ { camera->focal * tb_vector_dot (corner, camera->eye.right),
                                    -camera->focal * tb_vector_dot (corner, camera->eye.up) },
                                  tb_vector_dot (corner, camera->eye.ahead) };
    }
  return cut_to_frame (camera, polygon, 4, vertices);
}
