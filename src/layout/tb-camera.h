/* The projection between the plane and the frame. Frame positions are in pixels from the top left corner, so
 * the centre of pixel (x, y) is at (x + 0.5, y + 0.5). A plain value. */
#pragma once

#include "image/tb-cube.h"
#include "layout/tb-layout.h"

/* A quad cut by the frame's four sides. */
#define TB_MAX_VERTICES 8

/* The function x·p.x + y·p.y + c of a frame position p. */
typedef struct
{
  double x, y, c;
} TbLinear;

static inline double
tb_linear_at (TbLinear f, TbPoint p)
{
  return f.x * p.x + f.y * p.y + f.c;
}

typedef struct
{
  double width, height;
  double zoom;
  TbPoint pan;
  double sin_rotate, cos_rotate;
  double sin_tilt, cos_tilt;

  /* A frame position shows the plane point pan + (right, down) / inverse_w. It is sky where inverse_w ≤ 0. */
  TbLinear right, down, inverse_w;

  /* In a cube there is no plane, and all is sky. A position then shows a direction; `zoom` is that of a face
   * seen head on, and `focal` is the eye's distance from the frame, in pixels. */
  double focal;
  TbBasis eye;
} TbCamera;

void tb_camera_init (TbCamera *camera, const TbLayout *layout);

/* The plane point seen at `position`. FALSE for the sky. */
gboolean tb_camera_unproject (const TbCamera *camera, TbPoint position, TbPoint *point);

/* Projects a convex polygon of up to four plane points and cuts it to the frame. Returns the number of
 * vertices. An edge that two polygons share is cut at the very same position in both. */
int tb_camera_project (const TbCamera *camera, const TbPoint *points, int n_points,
                       TbPoint vertices[TB_MAX_VERTICES]);

/* The same for a face of the cube. */
int tb_camera_project_face (const TbCamera *camera, int face, TbPoint vertices[TB_MAX_VERTICES]);

/* In a cube, the component along `axis` of the direction that a frame position shows. */
TbLinear tb_camera_get_direction (const TbCamera *camera, TbVector axis);
