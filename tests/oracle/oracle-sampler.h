/* One texture look-up, by OpenGL 4.6 (compatibility profile), sections 8.14 to 8.17. */
#pragma once

#include "oracle/oracle-geometry.h"
#include "oracle/oracle.h"
#include "texture/tb-texture.h"

/* Errors to make on purpose, to learn whether an answer hangs on them. All zero for the exact answer. */
typedef struct
{
  double st[2];
  double slant; /* of the line of anisotropic samples, in s and t from end to end */
  double lambda;
  double ratio;  /* of the footprint's sides */
  double alpha;  /* in the cutout test */
  double stored; /* in codes, as a pixel is rounded before another quad is drawn over it */
} OracleNudge;

gboolean oracle_is_complete (const TbTexture *texture, const TbScene *scene);

/* With an sRGB format, the result is linear light. */
OracleColor oracle_sample (const TbTexture *texture, const TbScene *scene, const OracleVarying st[2],
                           const OracleNudge *nudge);
