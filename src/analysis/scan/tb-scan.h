/* Looks for causes in a whole asset, with no camera given. It reads every cell that the scene draws for the
 * places where a cause would show most, and makes the cause's own experiment on a small frame there. So its
 * time goes by the texels, and not by the size of a map. It belongs to the thread that builds textures. */
#pragma once

#include "analysis/diagnosis/tb-cause.h"
#include "analysis/scan/tb-suspect.h"

typedef struct TbScan TbScan;

#define TB_ALL_MATERIALS (-1)

/* A cause where it is at its worst. */
typedef struct
{
  TbCause cause;
  TbErrorStats stats; /* of that small frame; it has pixels, or else is unmeasured */
  gboolean is_plain;  /* a person would see it without looking for it */
  int material;       /* TB_ALL_MATERIALS if it is of no one */
  TbSide side;        /* of the cell, for a line */

  /* The scene that was scanned, with a camera that shows it. With `needs_size`, the size is part of that. */
  TbScene view;
  gboolean needs_size;

  /* Where it was measured, and cures can be tried. The renderer's asset may be one page of the scan's. */
  TbTrialRenderer *renderer;
  TbScene scene;
} TbSighting;

/* The sighting's renderer is lent for the call. */
typedef void TbSightingFunc (const TbSighting *sighting, gpointer data);

/* It scans the asset of `textures`, and uses those where it can. */
TbScan *tb_scan_new (TbTextureSet *textures, GCancellable *cancellable);
void tb_scan_free (TbScan *scan);

/* Calls `func` once for each of `causes` that the valid scene has in `material`. Its camera is ignored. */
gboolean tb_scan_run (TbScan *scan, const TbScene *scene, TbCauses causes, int material, TbSightingFunc *func,
                      gpointer data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbScan, tb_scan_free)
