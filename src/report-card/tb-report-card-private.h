/* What the report card's files share: the checks, and the means to measure and to fill in a row. */
#pragma once

#include "gl/tb-driver-sampler.h"
#include "report-card/tb-report-card.h"
#include "runtime/tb-runtime.h"

/* The conformance suite fails a driver with fewer sub-texel or LOD bits. Direct3D 11 asks for the second. */
#define TB_LEAST_BITS 4
#define TB_AMPLE_BITS 8

/* Of the texture of solid levels. */
#define TB_EXAM_SOLID_SIZE 256

typedef struct
{
  const TbDriverInfo *info;
  TbRuntime *runtime;
  TbDriverSampler *probe;
  GHashTable *sources; /* TbSource by location */
  GCancellable *cancellable;
  GError *error; /* that a check ran into; its row is then void */
} TbExam;

/* A row that is measured with textures and samples of its own. */
typedef struct
{
  const char *id;
  const char *title;  /* untranslated */
  const char *source; /* with the keys, the scene that shows it */
  const char *keys;
  void (*measure) (TbExam *exam, TbReportRow *row);
} TbCheck;

/* Each is ended by a check with no id. */
extern const TbCheck tb_checks_filtering[];
extern const TbCheck tb_checks_lod[];
extern const TbCheck tb_checks_edges[];
extern const TbCheck tb_checks_mipmaps[];
extern const TbCheck tb_checks_anisotropy[];

/* A scene to compare with the reference. A list of them is ended by one with no source. */
typedef struct
{
  const char *source;
  const char *keys;
} TbTrial;

/* A row for each choice of a key, tried in each of some scenes. */
typedef struct
{
  const char *key;
  const char *title; /* untranslated; goes before the choice's label, if there is one */
  const TbTrial *trials;
} TbModes;

/* Each is ended by an entry with no key. */
extern const TbModes tb_modes_wraps[];
extern const TbModes tb_modes_filters[];
extern const TbModes tb_modes_formats[];

gboolean tb_exam_try_mode (TbExam *exam, const TbModes *modes, const char *choice, TbReportRow *row,
                           GError **error);

/* The defaults with keys such as "zoom=2 wrap=repeat", which the program wrote and must be valid. */
TbScene tb_exam_make_scene (const char *keys);

/* Opaque black. */
TbImage *tb_exam_new_image (int width, int height);

/* Gives the probe the texture that `keys` make of the image. */
void tb_exam_upload (TbExam *exam, TbImage *image, const char *keys);

TbSampledColor tb_exam_sample (TbExam *exam, const char *keys, TbSamplePoint point);

/* The level that the driver reads for each point's derivatives. It replaces the probe's texture. */
void tb_exam_find_levels (TbExam *exam, const TbScene *scene, const TbSamplePoint *points, int n_points,
                          double *levels);
double tb_exam_find_level (TbExam *exam, const char *keys, TbSamplePoint point);

/* Fills in a row of precision from a sweep of TB_MAX_SAMPLE_POINTS values across one unit, all but its
 * sentence. Returns the steps that the driver took. */
int tb_report_row_grade_sweep (TbReportRow *row, const double *values);

void tb_report_row_set_value (TbReportRow *row, const char *format, ...) G_GNUC_PRINTF (2, 3);
void tb_report_row_explain (TbReportRow *row, TbReportStatus status, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void tb_report_row_add_number (TbReportRow *row, const char *name, double value);
