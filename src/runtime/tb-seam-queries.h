/* The slow questions about a scene's seams and levels, as jobs for the worker. */
#pragma once

#include "analysis/seams/tb-overlap-table.h"
#include "analysis/seams/tb-tileability.h"
#include "runtime/tb-query-kind.h"

typedef struct
{
  TbSeamLevels levels;
  gboolean has_tileability; /* only a grid has */
  TbTileability tileability[2];
} TbSeamFigures;

extern const TbQueryKind tb_query_seam_figures;  /* a TbSeamFigures */
extern const TbQueryKind tb_query_overlap_table; /* a TbOverlapTable, of a split */

/* A pointer to a TbPyramid. The parameter is the texture, as tb_runtime_new_pyramid() takes it. */
extern const TbQueryKind tb_query_pyramid;
