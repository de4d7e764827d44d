/* The slow questions about a scene's seams and levels, as jobs for the worker. */
#pragma once

#include "analysis/seams/tb-overlap-table.h"
#include "analysis/seams/tb-tileability.h"
#include "runtime/tb-study-kind.h"

typedef struct
{
  TbSeamLevels levels;
  gboolean has_tileability; /* only a grid has */
  TbTileability tileability[2];
} TbSeamFigures;

extern const TbStudyKind tb_study_seam_figures;  /* a TbSeamFigures */
extern const TbStudyKind tb_study_overlap_table; /* a TbOverlapTable, of a split */
extern const TbStudyKind tb_study_seam_summary;  /* a TbSeamSummary, with its fix */

/* A pointer to a TbPyramid. The parameter is the texture, as tb_engine_new_pyramid() takes it. */
extern const TbStudyKind tb_study_pyramid;
