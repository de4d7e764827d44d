#include "analysis/effects/tb-survey.h"

#include <math.h>

/* In perspective, ρ may be least partway along an edge. So many points are spread over a frame's edges. */
#define EDGE_POINTS 256
#define MAX_STEPS 8

/* MSAA's outermost samples lie this far inside their pixel. */
#define SAMPLE_INSET 0.125

#define TIE 1e-6

static gboolean
is_whole (double value)
{
  return fabs (value - round (value)) < TIE;
}

static void
widen (double range[2], double value)
{
  range[0] = MIN (range[0], value);
  range[1] = MAX (range[1], value);
}

/* Until the survey ends, `log_rho` holds ρ² and `stretch` its square. */
static void
read_point (TbReading *reading, const TbPatch *patch, TbPoint point)
{
  double inverse = 1 / MAX (tb_linear_at (patch->q, point), 1e-9);
  double squared[2] = { 0, 0 }; /* of the footprint's sides */

  for (int axis = 0; axis < 2; axis++)
    {
      TbLinear f = axis ? patch->t : patch->s;
      double at = tb_linear_at (f, point) * inverse;
      double across = (f.x - at * patch->q.x) * inverse * reading->size[axis];
      double down = (f.y - at * patch->q.y) * inverse * reading->size[axis];

      widen (reading->st[axis], at);
      squared[0] += across * across;
      squared[1] += down * down;
    }

  double longer = MAX (MAX (squared[0], squared[1]), 1e-30);
  double ratio = longer / MAX (MIN (squared[0], squared[1]), 1e-30);
  int most = reading->scene->sampler.anisotropy;
  double probes = most > 1 ? CLAMP (ceil (sqrt (ratio) - TIE), 1, most) : 1;

  widen (reading->log_rho, longer / (probes * probes));
  reading->stretch = MAX (reading->stretch, ratio);
}

static gboolean
is_on_centers (const TbReading *reading, const TbPatch *patch)
{
  for (int axis = 0; axis < 2; axis++)
    {
      TbLinear f = axis ? patch->t : patch->s;
      double scale = reading->size[axis] / patch->q.c;

      if (!is_whole (f.x * scale) || !is_whole (f.y * scale)
          || !is_whole (tb_linear_at (f, (TbPoint){ 0.5, 0.5 }) * scale - 0.5))
        return FALSE;
    }
  return patch->q.x == 0 && patch->q.y == 0;
}

/* Whether an edge keeps within `slack` of a line between squares of so many pixels. */
static gboolean
runs_between (TbPoint a, TbPoint b, int height, int side, double slack)
{
  return (fabs (a.x - b.x) < TIE && fabs (remainder (a.x, side)) < slack)
         || (fabs (a.y - b.y) < TIE && fabs (remainder (height - a.y, side)) < slack);
}

static void
read_patch (TbReading *reading, const TbPatch *patch, int n_steps)
{
  TbPoint middle = { 0, 0 };
  int height = reading->scene->size[1];
  double area = 0;

  for (int i = 0; i < patch->n_vertices; i++)
    {
      TbPoint a = patch->vertices[i];
      TbPoint b = patch->vertices[(i + 1) % patch->n_vertices];

      for (int step = 0; step < n_steps; step++)
        read_point (reading, patch,
                    (TbPoint){ a.x + (b.x - a.x) * step / n_steps, a.y + (b.y - a.y) * step / n_steps });
      reading->cuts_pixels = reading->cuts_pixels || !runs_between (a, b, height, 1, SAMPLE_INSET);
      reading->cuts_blocks = reading->cuts_blocks || !runs_between (a, b, height, 2, 0.5);
      area += a.x * b.y - b.x * a.y;
      middle = (TbPoint){ middle.x + a.x / patch->n_vertices, middle.y + a.y / patch->n_vertices };
    }
  if (n_steps > 1)
    read_point (reading, patch, middle);
  reading->area += fabs (area) / 2;
  reading->is_on_centers = reading->is_on_centers && is_on_centers (reading, patch);
}

static TbReading
begin_reading (const TbDrawList *list, int material)
{
  return (TbReading){ list,
                      tb_draw_list_get_scene (list, material),
                      material,
                      .log_rho = { INFINITY, 0 },
                      .st = { { INFINITY, -INFINITY }, { INFINITY, -INFINITY } },
                      .is_opaque = TRUE,
                      .is_on_centers = TRUE };
}

TbSurvey *
tb_survey_new (TbDrawList *list)
{
  int n_materials = tb_layout_count_materials (&list->scene, list->layout.asset);
  TbSurvey *survey = g_malloc0 (sizeof (TbSurvey) + n_materials * sizeof (TbReading));
  int n_steps = CLAMP (EDGE_POINTS / (4 * MAX (list->n_patches, 1)), 1, MAX_STEPS);

  survey->list = tb_draw_list_ref (list);
  for (int i = 0; i < n_materials; i++)
    survey->readings[i] = begin_reading (list, i);

  for (const TbPatch *patch = list->patches; patch && patch < list->patches + list->n_patches; patch++)
    {
      TbReading *reading = &survey->readings[patch->material];
      const TbTexture *texture = tb_texture_set_get (list->textures, patch->texture);

      reading->n_patches++;
      reading->size[0] = texture->levels[0]->width;
      reading->size[1] = texture->levels[0]->height;
      reading->is_opaque &= texture->is_opaque && patch->fade == 0 && !patch->tint;
      read_patch (reading, patch, n_steps);
    }

  for (int i = 0; i < n_materials; i++)
    {
      TbReading reading = survey->readings[i];

      if (reading.n_patches == 0)
        continue;
      for (int end = 0; end < 2; end++)
        reading.log_rho[end] = log2 (reading.log_rho[end]) / 2;
      reading.stretch = sqrt (reading.stretch);
      survey->readings[survey->n_readings++] = reading;
    }
  survey->n_readings = MAX (survey->n_readings, 1);
  return survey;
}

void
tb_survey_free (TbSurvey *survey)
{
  tb_draw_list_unref (survey->list);
  g_free (survey);
}

TbLookup
tb_reading_look_up (const TbReading *reading, const TbScene *scene, int end)
{
  const TbSampler *sampler = &scene->sampler;
  int last = tb_texture_find_last_level (reading->size[0], reading->size[1], scene);
  double lambda = CLAMP (reading->log_rho[end] - sampler->base_level + sampler->lod_bias, sampler->min_lod,
                         sampler->max_lod);
  double level = sampler->base_level + lambda;

  if (lambda < TIE)
    return (TbLookup){ TRUE, sampler->mag_filter, MIN (sampler->base_level, last) };
  if (tb_min_filter_get_mipmap (sampler->min_filter) == TB_MIPMAP_NEAREST)
    level = ceil (level + 0.5 - TIE) - 1;
  return (TbLookup){ FALSE, tb_min_filter_get_filter (sampler->min_filter), MIN (level, last) };
}
