/* One comparison of a scene: two pictures, a map of their difference, and a sentence. Immutable and counted.
 */
#pragma once

#include "analysis/compare/tb-heat-map.h"
#include "analysis/compare/tb-verdicts.h"
#include "io/tb-document.h"
#include "runtime/tb-worker.h"

typedef enum
{
  TB_COMPARE_DRIVER,       /* the GPU, or a frame from elsewhere, and the reference */
  TB_COMPARE_SEAMS,        /* the reference, and the ideal */
  TB_COMPARE_LEVELS,       /* the level that the driver reads, and the reference's λ */
  TB_COMPARE_BEFORE_AFTER, /* the references of two documents */
} TbComparison;

/* How the third picture shows the difference. */
typedef enum
{
  TB_MAP_VERDICTS, /* where there are none, the same as the next */
  TB_MAP_ABSOLUTE,
  TB_MAP_SIGNED,
} TbMapKind;

/* What is asked of a scene, and how the answer is coloured. */
typedef struct
{
  TbComparison comparison;
  TbMapKind map;
  int precision; /* an index into tb_precisions */
  int gain;
  int threshold;
  int channel;
  int simulation;      /* an index into tb_simulations: who draws in place of the driver */
  gboolean adds_seams; /* to the driver's comparison, where the layout has joins */
} TbCompareOptions;

#define TB_COMPARE_OPTIONS_DEFAULT                                                                           \
  {                                                                                                          \
    .gain = 8, .channel = TB_ALL_CHANNELS                                                                    \
  }

typedef struct TbResult TbResult;

typedef struct
{
  TbDocument document;
  TbCompareOptions compare;
  TbSource *against;       /* a frame to judge in place of the driver's, or NULL */
  TbDocument before;       /* of the same size; it has a source only for TB_COMPARE_BEFORE_AFTER */
  gboolean is_hurried;     /* what tb_request_can_hurry() says is left out */
  gboolean is_before_cure; /* `before` is no earlier state, but the document with its faults cured */
  TbResult *earlier; /* owned, or NULL. Where only the compare options has changed since, its frames are used
                        again. */
} TbRequest;

/* Two frames, the map of their difference, and the map of seams that `adds_seams` asks for. */
#define TB_N_PICTURES 4
#define TB_PICTURE_SEAMS 3

struct TbResult
{
  TbRequest request; /* without `earlier` */
  int device;
  TbDrawList *list;

  TbDrawList *before_list;
  TbImage *pictures[TB_N_PICTURES];
  const char *names[TB_N_PICTURES]; /* for people, in a word or two */
  char *details[TB_N_PICTURES];     /* a few more words for each; may be NULL */
  GError *problem;                  /* why the first picture is missing, and with it the third */
  char *summary;
  gboolean is_alarming;  /* the summary tells of something wrong */
  char *fix, *fix_label; /* scene keys for a button beside the summary, or NULL */

  /* Each of these is NULL where the comparison has none. */
  TbDifference *difference;
  TbDifference *seams; /* from the reference to the ideal */
  TbVerdicts *verdicts;
  float *levels[2];
};

TbRequest *tb_request_new (const TbDocument *document, const TbCompareOptions *compare, TbSource *against);
void tb_request_set_before (TbRequest *request, const TbDocument *before, gboolean is_cure);

/* Whether the driver's comparison has a part that takes about as long as both pictures: verdicts under
 * anisotropy, or the seams of a very large split. */
gboolean tb_request_can_hurry (const TbRequest *request);

void tb_request_free (TbRequest *request);

/* Runs on the runtime's thread. */
TbResult *tb_result_new (TbRuntime *runtime, const TbRequest *request, GCancellable *cancellable,
                         GError **error);
TbResult *tb_result_ref (TbResult *result);
void tb_result_unref (TbResult *result);

/* From a TbRequest to a TbResult. */
extern const TbJobType tb_result_job;

gboolean tb_result_shows_verdicts (const TbResult *result);
TbHeatStyle tb_compare_options_get_heat_style (const TbCompareOptions *compare);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbResult, tb_result_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbRequest, tb_request_free)
