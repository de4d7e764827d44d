/* What an engine does around the sampler: snapping, the samples of MSAA, and the shader's arithmetic. */
#pragma once

#include "oracle/oracle-sampler.h"

/* How far snap=camera moves the point that the frame's centre shows, in texels. */
double oracle_snap_camera (const OracleGeometry *geometry, int axis);

gboolean oracle_snaps_quads (const TbScene *scene);

/* Rounds one side of a quad, given in texels from the layout's top left, to pixels. */
void oracle_snap_side (const OracleGeometry *geometry, int axis, double *start, double *length);

/* Takes a position in texels from the layout's top left to where it would be, had column or row `index` not
 * been snapped. Returns whether it lies on that column or row. */
gboolean oracle_unsnap (const OracleGeometry *geometry, int axis, int index, OracleVarying *position);

/* Where a sample lies in its pixel, from the top left corner. */
int oracle_count_samples (const TbScene *scene);
void oracle_get_sample (const TbScene *scene, int sample, double position[2]);

/* The coordinates and derivatives that the shader hands to the sampler, for a piece at a frame position. */
void oracle_run_shader (const OracleGeometry *geometry, OraclePiece piece, double x, double y,
                        const OracleNudge *nudge, OracleVarying st[2]);
