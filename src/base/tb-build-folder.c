#include "config.h"

#include "base/tb-build-folder.h"

/* The programs lie in src/NAME, and the tests in tests. */
#define MAX_DEPTH 2

char *
tb_build_folder_dup_path (const char *in_build, const char *installed)
{
  g_autofree char *path = g_file_read_link ("/proc/self/exe", NULL);

  for (int depth = 0; path && depth <= MAX_DEPTH; depth++)
    {
      g_autofree char *child = path;

      path = g_path_get_dirname (child);

      g_autofree char *marker = g_build_filename (path, TB_BUILD_MARKER, NULL);
      if (g_file_test (marker, G_FILE_TEST_EXISTS))
        return g_build_filename (path, in_build, NULL);
    }
  return g_strdup (installed);
}
