#include "base/tb-error.h"

GQuark
tb_error_quark (void)
{
  return g_quark_from_static_string ("tb-error");
}
