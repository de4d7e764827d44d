/* How the driver chooses mip levels (OpenGL 4.6, sections 8.14.1 and 8.14.3). */
#include "report-card/tb-report-card-private.h"

#include <glib/gi18n.h>
#include <math.h>

/* In levels: the conformance suite fails an error past the first, and warns of one past the second. */
#define PERMITTED_ERROR (1.0 / (1 << TB_LEAST_BITS))
#define SLIGHT_ERROR (1.0 / 64)

/* The formulas for ρ lie up to half a level apart, so one that comes this close is the driver's. */
#define FORMULA_MATCH 0.15

/* Drivers keep their fast, coarse arithmetic for the simple wraps. Its rounding is the precision row's
 * business, and would blur the rows about λ itself. */
#define PRECISE_KEYS "wrap=mirrored-repeat"

#define N_ANGLES 24
#define N_SHEARS 4
#define N_TIES 4

static double
rho_of_longer_vector (const TbSamplePoint *p)
{
  return fmax (hypot (p->ux, p->vx), hypot (p->uy, p->vy));
}

/* Also the least that is permitted. */
static double
rho_of_largest_derivative (const TbSamplePoint *p)
{
  return fmax (fmax (fabs (p->ux), fabs (p->vx)), fmax (fabs (p->uy), fabs (p->vy)));
}

/* The Jacobian's larger singular value. */
static double
rho_of_ellipse (const TbSamplePoint *p)
{
  return (hypot (p->ux + p->vy, p->vx - p->uy) + hypot (p->ux - p->vy, p->vx + p->uy)) / 2;
}

static double
rho_of_larger_sum (const TbSamplePoint *p)
{
  return fmax (fabs (p->ux) + fabs (p->vx), fabs (p->uy) + fabs (p->vy));
}

static double
rho_of_summed_maxima (const TbSamplePoint *p)
{
  return fmax (fabs (p->ux), fabs (p->uy)) + fmax (fabs (p->vx), fabs (p->vy));
}

static const struct
{
  double (*rho) (const TbSamplePoint *point);
  TbReportStatus status;
  const char *label;
  const char *sentence;
} formulas[] = {
  { rho_of_longer_vector, TB_REPORT_GOOD, N_ ("Longer vector"),
    N_ ("ρ is the longer of the two derivative vectors, as in the reference.") },
  { rho_of_largest_derivative, TB_REPORT_NOTEWORTHY, N_ ("Largest derivative"),
    N_ ("ρ is the largest of the four derivatives, the least that is permitted, so a turned surface is "
        "sharper and shimmers more.") },
  { rho_of_ellipse, TB_REPORT_GOOD, N_ ("Ellipse’s major axis"),
    N_ ("ρ is the long axis of the footprint, OpenGL’s ideal, so a sheared surface is a little softer than "
        "in the reference.") },
  { rho_of_larger_sum, TB_REPORT_NOTEWORTHY, N_ ("Larger sum"),
    N_ ("ρ adds a vector’s two parts instead of taking its length, so a turned surface is softer.") },
  { rho_of_summed_maxima, TB_REPORT_NOTEWORTHY, N_ ("Sum of the largest"),
    N_ ("ρ adds the largest derivatives of u and of v, so even an upright surface is softer.") },
};

/* The specification prints two upper bounds, and a driver may keep to either. */
static gboolean
is_permitted (const TbSamplePoint *point, double level)
{
  double most = fmax (rho_of_summed_maxima (point), G_SQRT2 * rho_of_larger_sum (point));

  return level >= log2 (rho_of_largest_derivative (point)) - PERMITTED_ERROR
         && level <= log2 (most) + PERMITTED_ERROR;
}

/* A pixel's step down the frame is `shear` degrees from square to its step across. */
static TbSamplePoint
make_footprint (double lambda, double angle, double shear)
{
  double rho = exp2 (lambda);
  double across = angle * G_PI / 180;
  double down = (angle + 90 - shear) * G_PI / 180;

  return (TbSamplePoint){
    .ux = rho * cos (across), .vx = rho * sin (across), .uy = rho * cos (down), .vy = rho * sin (down)
  };
}

/* Upright footprints, in even steps of λ. */
static TbSamplePoint *
make_sweep (double first, double last)
{
  TbSamplePoint *points = g_new (TbSamplePoint, TB_MAX_SAMPLE_POINTS);

  for (int i = 0; i < TB_MAX_SAMPLE_POINTS; i++)
    points[i] = make_footprint (first + (last - first) * (i + 0.5) / TB_MAX_SAMPLE_POINTS, 0, 0);
  return points;
}

static void
measure_lod_bits (TbExam *exam, TbReportRow *row)
{
  g_autofree TbSamplePoint *points = make_sweep (2, 3);
  g_autofree double *levels = g_new (double, TB_MAX_SAMPLE_POINTS);
  TbScene scene = tb_exam_make_scene ("");

  tb_exam_find_levels (exam, &scene, points, TB_MAX_SAMPLE_POINTS, levels);

  int steps = tb_report_row_grade_sweep (row, levels);
  tb_report_row_explain (
      row, row->status,
      row->status == TB_REPORT_GOOD
          ? _ ("A trilinear filter takes at least %d steps from one level to the next, too fine to see.")
          : _ ("A trilinear filter takes only %d steps from one level to the next, which can show as bands "
               "on a floor."),
      steps);
}

static void
measure_lambda_error (TbExam *exam, TbReportRow *row)
{
  g_autofree TbSamplePoint *points = make_sweep (0, 4);
  g_autofree double *levels = g_new (double, TB_MAX_SAMPLE_POINTS);
  TbScene scene = tb_exam_make_scene (PRECISE_KEYS);
  gboolean is_inside = TRUE;
  double worst = 0;
  double worst_rho = 1;

  tb_exam_find_levels (exam, &scene, points, TB_MAX_SAMPLE_POINTS, levels);
  for (int i = 0; i < TB_MAX_SAMPLE_POINTS; i++)
    {
      double error = levels[i] - log2 (points[i].ux);

      is_inside &= is_permitted (&points[i], levels[i]);
      if (fabs (error) > fabs (worst))
        {
          worst = error;
          worst_rho = points[i].ux;
        }
    }

  row->scene.zoom = round (1000 / worst_rho) / 1000;
  tb_report_row_add_number (row, "max_error", fabs (worst));
  tb_report_row_add_number (row, "signed_error", worst);
  tb_report_row_add_number (row, "at_rho", worst_rho);
  tb_report_row_set_value (row, _ ("Up to %.3f levels"), fabs (worst));
  if (!is_inside)
    tb_report_row_explain (row, TB_REPORT_OUTSIDE,
                           _ ("On an upright quad the blend of levels strays from log₂ ρ by more than the "
                              "conformance suite allows."));
  else if (fabs (worst) <= SLIGHT_ERROR)
    tb_report_row_explain (row, TB_REPORT_GOOD, _ ("On an upright quad λ follows log₂ ρ closely."));
  else
    tb_report_row_explain (row, TB_REPORT_NOTEWORTHY,
                           worst < 0 ? _ ("On an upright quad λ falls below log₂ ρ, which is worth up to "
                                          "%.0f codes between a black level and a white one.")
                                     : _ ("On an upright quad λ rises above log₂ ρ, which is worth up to "
                                          "%.0f codes between a black level and a white one."),
                           255 * fmin (fabs (worst), 1));
}

static void
measure_rho_formula (TbExam *exam, TbReportRow *row)
{
  TbSamplePoint points[N_ANGLES * N_SHEARS];
  double levels[G_N_ELEMENTS (points)];
  double residuals[G_N_ELEMENTS (formulas)] = { 0 };
  TbScene scene = tb_exam_make_scene (PRECISE_KEYS);
  gboolean is_inside = TRUE;
  gsize best = 0;

  for (int a = 0; a < N_ANGLES; a++)
    for (int s = 0; s < N_SHEARS; s++)
      points[a * N_SHEARS + s] = make_footprint (2.5, 180.0 * a / N_ANGLES, 90.0 * s / N_SHEARS);
  tb_exam_find_levels (exam, &scene, points, G_N_ELEMENTS (points), levels);

  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    {
      is_inside &= is_permitted (&points[i], levels[i]);
      for (gsize f = 0; f < G_N_ELEMENTS (formulas); f++)
        residuals[f] = fmax (residuals[f], fabs (levels[i] - log2 (formulas[f].rho (&points[i]))));
    }
  for (gsize f = 0; f < G_N_ELEMENTS (formulas); f++)
    if (residuals[f] < residuals[best])
      best = f;

  gboolean is_known = residuals[best] < FORMULA_MATCH;
  tb_report_row_add_number (row, "formula", is_known ? (double) best : NAN);
  tb_report_row_add_number (row, "residual", residuals[best]);
  tb_report_row_add_number (row, "from_reference", residuals[0]);
  tb_report_row_set_value (row, "%s", is_known ? _ (formulas[best].label) : _ ("Its own"));
  if (!is_inside)
    tb_report_row_explain (row, TB_REPORT_OUTSIDE,
                           _ ("On turned and sheared footprints the level leaves the bounds that OpenGL sets "
                              "on ρ."));
  else if (is_known)
    tb_report_row_explain (row, formulas[best].status, "%s", _ (formulas[best].sentence));
  else
    tb_report_row_explain (row, TB_REPORT_NOTEWORTHY,
                           _ ("ρ follows none of the usual formulas, and gives a level up to %.2f from the "
                              "reference’s, within the permitted bounds."),
                           residuals[0]);
}

static void
measure_rotation (TbExam *exam, TbReportRow *row)
{
  TbSamplePoint turned = make_footprint (2, 45, 0);
  double level = tb_exam_find_level (exam, PRECISE_KEYS, turned);
  double shift = level - 2;
  TbReportStatus status = !is_permitted (&turned, level)   ? TB_REPORT_OUTSIDE
                          : fabs (shift) > PERMITTED_ERROR ? TB_REPORT_NOTEWORTHY
                                                           : TB_REPORT_GOOD;

  tb_report_row_add_number (row, "shift", shift);
  if (status == TB_REPORT_GOOD)
    tb_report_row_set_value (row, _ ("No effect"));
  else
    tb_report_row_set_value (row, shift < 0 ? _ ("%.2f levels sharper") : _ ("%.2f levels softer"),
                             fabs (shift));
  tb_report_row_explain (row, status,
                         _ ("Turned by 45°, a quad at a quarter of its size reads level %.2f; the reference "
                            "reads level 2."),
                         level);
}

static void
measure_ties (TbExam *exam, TbReportRow *row)
{
  static const char *const names[N_TIES] = { "level_at_0_5", "level_at_1_5", "level_at_2_5", "level_at_3_5" };
  TbScene scene = tb_exam_make_scene ("min-filter=linear-mipmap-nearest");
  TbSamplePoint point = make_footprint (0, 0, 0);
  double levels[N_TIES];
  int n_sharper = 0;
  int n_softer = 0;
  int n_even = 0;

  /* Clamping makes λ exact, however the driver takes its logarithm. */
  for (int i = 0; i < N_TIES; i++)
    {
      scene.sampler.min_lod = scene.sampler.max_lod = i + 0.5;
      tb_exam_find_levels (exam, &scene, &point, 1, &levels[i]);
      tb_report_row_add_number (row, names[i], levels[i]);
      n_sharper += fabs (levels[i] - i) < SLIGHT_ERROR;
      n_softer += fabs (levels[i] - (i + 1)) < SLIGHT_ERROR;
      n_even += lround (levels[i]) % 2 == 0;
    }

  TbReportStatus status = n_sharper + n_softer < N_TIES ? TB_REPORT_OUTSIDE
                          : n_sharper == N_TIES         ? TB_REPORT_GOOD
                                                        : TB_REPORT_NOTEWORTHY;
  tb_report_row_set_value (row, "%s",
                           status == TB_REPORT_OUTSIDE ? _ ("Neither neighbour")
                           : n_sharper == N_TIES       ? _ ("Sharper level")
                           : n_softer == N_TIES        ? _ ("Softer level")
                           : n_even == N_TIES          ? _ ("Even level")
                                                       : _ ("Either level"));
  tb_report_row_explain (row, status,
                         _ ("With λ held halfway between two of the first five levels, a one-level filter "
                            "reads %.2g, %.2g, %.2g and %.2g; the reference reads 0, 1, 2 and 3."),
                         levels[0], levels[1], levels[2], levels[3]);
}

const TbCheck tb_checks_lod[] = {
  { "lod-bits", N_ ("Precision between levels"), "sample:checker",
    "solid-levels=true zoom=0.2 tilt=20 uv=-40,-40,40,40", measure_lod_bits },
  { "lambda-error", N_ ("Error in λ"), "sample:noise", "solid-levels=true zoom=1 uv=-8,-8,8,8 " PRECISE_KEYS,
    measure_lambda_error },
  { "rho-formula", N_ ("Formula for ρ"), "sample:uv-grid",
    "tint-levels=true zoom=0.5 tilt=60 rotate=30 wrap=repeat uv=-8,-8,8,8", measure_rho_formula },
  { "lambda-at-45", N_ ("Turning by 45°"), "sample:uv-grid", "tint-levels=true zoom=0.25 rotate=45",
    measure_rotation },
  { "level-ties", N_ ("Ties between levels"), "sample:uv-grid",
    "tint-levels=true min-filter=linear-mipmap-nearest min-lod=1.5 max-lod=1.5", measure_ties },
  { NULL },
};
