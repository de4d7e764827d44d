#include "project/tb-check-crop.h"

#include "io/image/tb-png-writer.h"

#define WIDTH 256
#define HEIGHT 160

/* No mip level but the first is read at this zoom. */
#define MIN_ZOOM 1

/* A frame with more than this share of one colour does not say where in the art it is. */
#define BLANK 0.9

/* In pixels: enough to keep a pixel's centre off an edge, wherever the corners are rounded to. */
#define NUDGE (1.0 / 32)

typedef struct
{
  TbScene view;
  TbImage *frames[2]; /* as it is, and cured */
  int distance;       /* the largest between them */
} Crop;

static TbImage *
new_frame (TbRuntime *runtime, TbAsset *asset, TbScene view, const char *keys)
{
  view.size[0] = WIDTH;
  view.size[1] = HEIGHT;
  tb_scene_set_all (&view, keys, NULL);

  g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (runtime, asset, &view, NULL, NULL);
  return list ? tb_runtime_draw_reference (list, NULL) : NULL;
}

static gboolean
is_blank (const TbImage *frame)
{
  TbRgba middle = tb_image_get_row (frame, HEIGHT / 2)[WIDTH / 2];
  int count = 0;

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      count += tb_image_get_row (frame, y)[x] == middle;
  return count > BLANK * WIDTH * HEIGHT;
}

static int
get_distance (const TbImage *a, const TbImage *b)
{
  int most = 0;

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      most = MAX (most, tb_rgba_distance (tb_image_get_row (a, y)[x], tb_image_get_row (b, y)[x]));
  return most;
}

static void
crop_clear (Crop *crop)
{
  for (int i = 0; i < 2; i++)
    g_clear_pointer (&crop->frames[i], tb_image_unref);
}

static Crop
draw (TbRuntime *runtime, TbAsset *asset, TbScene view, const char *cure)
{
  Crop crop = {
    view, { new_frame (runtime, asset, view, ""), cure ? new_frame (runtime, asset, view, cure) : NULL }
  };

  if (crop.frames[0] && crop.frames[1])
    crop.distance = get_distance (crop.frames[0], crop.frames[1]);
  return crop;
}

/* At half the zoom. The pixel before the middle, which has the fault, keeps its place in the art. */
static TbScene
move_back (TbScene view, double nudge)
{
  for (int axis = 0; axis < 2; axis++)
    view.pan[axis] += (0.5 + 2 * nudge) / view.zoom;
  view.zoom /= 2;
  return view;
}

void
tb_check_crop_draw (TbRuntime *runtime, TbAsset *asset, TbScene view, const char *cure, GBytes *crops[2])
{
  Crop crop = draw (runtime, asset, view, cure);
  int plain = crop.distance / 2;

  while (plain > 0 && !crop.view.zoom_fit && crop.view.zoom >= 2 * MIN_ZOOM && is_blank (crop.frames[1]))
    {
      Crop wider[] = { draw (runtime, asset, move_back (crop.view, NUDGE), cure),
                       draw (runtime, asset, move_back (crop.view, -NUDGE), cure) };
      int best = wider[1].distance > wider[0].distance;

      crop_clear (&wider[!best]);
      if (wider[best].distance < plain)
        {
          crop_clear (&wider[best]);
          break;
        }
      crop_clear (&crop);
      crop = wider[best];
    }

  for (int i = 0; i < 2; i++)
    if (crop.frames[i])
      crops[i] = tb_png_encode (&(TbImage16){ crop.frames[i] }, TB_PNG_RGBA, TB_PNG_QUICK, NULL, NULL, NULL);
  crop_clear (&crop);
}
