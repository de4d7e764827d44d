#include "text/tb-habit-wording.h"

#include <glib/gi18n.h>
#include <math.h>

#include "layout/tb-snap.h"
#include "text/tb-wording.h"

static void
add (GString *text, const char *sentence)
{
  g_string_append_printf (text, " %s", sentence);
}

static void
explain_snap (GString *text, const TbTrace *trace, const TbDrawList *list)
{
  const TbScene *scene = &list->scene;
  const TbCamera *camera = &list->camera;
  TbPoint moved = { (camera->pan.x - scene->pan[0]) * camera->zoom,
                    (camera->pan.y - scene->pan[1]) * camera->zoom };

  if (hypot (moved.x, moved.y) > 1e-6)
    g_string_append_printf (text, _ (" Snapping has moved the camera by %.3g, %.3g pixels."), moved.x,
                            moved.y);
  if (!tb_snap_moves_quads (scene->snap))
    return;

  TbPoint point;
  if (!trace->patch)
    {
      if (tb_camera_unproject (camera, (TbPoint){ trace->x + 0.5, trace->y + 0.5 }, &point)
          && fabs (point.x) < list->layout.extent[0] / 2 && fabs (point.y) < list->layout.extent[1] / 2)
        add (text, _ ("Snapping the quads to whole pixels has left a gap here."));
      return;
    }

  TbQuad exact = tb_layout_get_quad (&list->layout, trace->patch->column, trace->patch->row);
  TbQuad snapped = exact;
  tb_snap_quad (camera, scene->snap, &snapped);
  if (hypot (hypot (snapped.low.x - exact.low.x, snapped.low.y - exact.low.y),
             hypot (snapped.high.x - exact.high.x, snapped.high.y - exact.high.y))
          * camera->zoom
      > 1e-6)
    add (text, trace->is_overlap ? _ ("Snapping to whole pixels has laid this quad over its neighbour here.")
                                 : _ ("Snapping has moved or stretched this quad to whole pixels."));
}

static void
explain_samples (GString *text, const TbTrace *trace)
{
  if (trace->n_covered == TB_N_SAMPLES)
    return;

  g_string_append_printf (text, _ (" With MSAA, this quad covers %d of the pixel’s %d samples."),
                          trace->n_covered, TB_N_SAMPLES);
  if (trace->offset.x != 0)
    g_string_append_printf (text,
                            _ (" Centroid takes the coordinates at one of them, %g, %g from the centre."),
                            trace->offset.x, trace->offset.y);
  else if (!trace->covers_centre)
    add (text, _ ("The centre lies outside it, so the coordinates run past its edge."));
}

static void
explain_shader (GString *text, const TbTrace *trace, const TbScene *scene)
{
  const double *before = trace->interpolated;
  gboolean is_wrapped = scene->shader_wrap != TB_SHADER_WRAP_OFF
                        && hypot (before[0] - trace->st[0], before[1] - trace->st[1]) > 0.5;

  if (scene->uv_precision == TB_UV_HALF && is_wrapped)
    g_string_append_printf (text,
                            _ (" The shader made them from %.5f and %.5f, by rounding to 16-bit floats and "
                               "taking the fractions."),
                            before[0], before[1]);
  else if (is_wrapped)
    g_string_append_printf (text, _ (" The shader made them by taking the fractions of %.5f and %.5f."),
                            before[0], before[1]);
  else if (scene->uv_precision == TB_UV_HALF && (before[0] != trace->st[0] || before[1] != trace->st[1]))
    g_string_append_printf (text, _ (" The shader made them by rounding %.5f and %.5f to 16-bit floats."),
                            before[0], before[1]);
}

static void
explain_resolve (GString *text, const TbTrace *trace)
{
  g_auto (GStrv) samples = g_new0 (char *, TB_N_SAMPLES + 1);

  if (trace->n_covered == TB_N_SAMPLES && trace->written == trace->pixel)
    return;

  for (int i = 0; i < TB_N_SAMPLES; i++)
    samples[i] = tb_wording_dup_rgba (trace->samples[i]);

  g_autofree char *all = g_strjoinv (", ", samples);
  g_autofree char *pixel = tb_wording_dup_rgba (trace->pixel);
  g_string_append_printf (text, _ (" MSAA averages the samples %s, so the pixel is %s."), all, pixel);
}

void
tb_habit_wording_append (GString *text, const TbTrace *trace, const TbDrawList *list, TbStep step)
{
  switch (step)
    {
    case TB_STEP_COORDINATES:
      if (trace->patch)
        {
          explain_shader (text, trace, &list->scene);
          explain_samples (text, trace);
        }
      explain_snap (text, trace, list);
      break;
    case TB_STEP_FOOTPRINT:
      if (trace->is_jump)
        add (text,
             _ ("The shader’s fract() jumps within this 2×2 block of pixels, and the sampler takes the jump "
                "for the footprint."));
      break;
    case TB_STEP_TAPS:
      if (tb_format_has_blocks (list->scene.recipe.format))
        add (text, _ ("These texels are what block compression left: four colours for each block of 4×4."));
      break;
    case TB_STEP_SUM:
      explain_resolve (text, trace);
      break;
    case TB_STEP_LEVELS:
    case TB_N_STEPS:
      break;
    }
}
