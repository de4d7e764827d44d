/* clang-tidy reads this before each file. GIO and GTK define some thousands of inline functions for
 * g_autoptr(), and every check would walk them all again in every file. Their declarations are all that our
 * own code needs. */
#include <glib.h>

#undef _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS
#define _GLIB_DEFINE_AUTOPTR_CLEANUP_FUNCS(Type, Parent, cleanup)                                            \
  typedef Type *_GLIB_AUTOPTR_TYPENAME (Type);                                                               \
  void _GLIB_AUTOPTR_FUNC_NAME (Type) (Type **);
