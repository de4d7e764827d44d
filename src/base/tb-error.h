/* The error domain for everything that a person can cause. Messages are translated, fit on one line, and
 * name the value and what would be accepted. */
#pragma once

#include <glib.h>

#define TB_ERROR (tb_error_quark ())

typedef enum
{
  TB_ERROR_VALUE,  /* a key or option that is unknown, malformed or out of range */
  TB_ERROR_FILE,   /* a file that cannot be understood */
  TB_ERROR_MOVED,  /* a scene file whose source is not where it says */
  TB_ERROR_LIMIT,  /* past a stated limit, or out of memory */
  TB_ERROR_DRIVER, /* OpenGL is missing or has failed */
} TbError;

GQuark tb_error_quark (void);
