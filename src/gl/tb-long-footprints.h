/* Before Mesa 25, llvmpipe's anisotropic filter visits every texel in the box round a footprint, whatever the
 * limit on anisotropy, and a floor that reaches the horizon takes it minutes. For such frames the shader
 * emulates anisotropy. Any thread. */
#pragma once

#include "gl/tb-driver.h"

gboolean tb_long_footprints_would_stall (const TbDriverInfo *info, const TbDrawList *list);
