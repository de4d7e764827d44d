/* Faults that would show under a setting that nobody has stated. Each has been drawn and measured with that
 * setting. For the thread that builds textures. */
#pragma once

#include "analysis/scan/tb-scan.h"
#include "io/tb-document.h"

/* Keys are text for tb_scene_set_all(). */
typedef struct
{
  TbCause cause;
  char *keys;           /* the settings under which it shows */
  const char *sentence; /* translated: "If your engine repeats…" */
  char *view;           /* as tb_risk_dup_view() gives it */
} TbRisk;

/* An empty array of TbRisk, which owns them. */
GArray *tb_risks_new (void);

/* Adds the document's risks, but none of the causes that are `known` or in the array already. The scan is
 * of its asset. */
gboolean tb_risks_add (GArray *risks, TbScan *scan, const TbDocument *document, TbCauses known,
                       GError **error);

void tb_risks_remove (GArray *risks, TbCauses causes);

/* All the keys that lead from the source, opened with no engine, to the sighting's view. */
char *tb_risk_dup_view (const TbDocument *document, const TbSighting *sighting);
