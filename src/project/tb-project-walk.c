#include "project/tb-project-walk.h"

#include <stdlib.h>

/* Folders that are nobody's art, wherever they lie; and the files by which a folder says so itself. */
static const char *const foreign[] = { "node_modules", "__MACOSX", "__pycache__", NULL };
static const char *const tags[] = { "CACHEDIR.TAG", "CMakeCache.txt", "meson-info", ".gdignore", NULL };

/* Art may have folders of these names too, so they count only at the top, or beside a project's own file. */
static const char *const top_outputs[] = { "build", "dist", NULL };
static const char *const outputs[] = { "build", "Build", "builds", "Builds",  "dist", "out",  "target",
                                       "bin",   "obj",   "export", "Library", "Temp", "Logs", NULL };
static const char *const markers[] = { "package.json", "Cargo.toml",  "build.gradle",    "build.gradle.kts",
                                       "pom.xml",      "Makefile",    "CMakeLists.txt",  "meson.build",
                                       "pubspec.yaml", "Project.xml", "ProjectSettings", NULL };

/* What a copy does without. Unity makes its own again, and they count only beside its settings. */
static const char *const caches[] = { ".git",         ".hg",         ".svn",    ".bzr",   ".jj",
                                      ".godot",       ".import",     ".gradle", ".cache", ".parcel-cache",
                                      "node_modules", "__pycache__", NULL };
static const char *const unity_caches[] = { "Library", "Temp", NULL };

static gboolean
holds (const char *folder, const char *name)
{
  g_autofree char *file = g_build_filename (folder, name, NULL);

  return g_file_test (file, G_FILE_TEST_EXISTS);
}

static gboolean
is_cache (const char *path, const char *name, const char *parent)
{
  return g_strv_contains (caches, name) || holds (path, "CACHEDIR.TAG")
         || (g_strv_contains (unity_caches, name) && holds (parent, "ProjectSettings"));
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static GPtrArray *
list_names (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *names = dir ? g_ptr_array_new_with_free_func (g_free) : NULL;

  for (const char *name; dir && (name = g_dir_read_name (dir));)
    g_ptr_array_add (names, g_strdup (name));
  if (names)
    g_ptr_array_sort (names, compare_names);
  return names;
}

static gboolean
has_marker (const GPtrArray *names)
{
  for (guint i = 0; i < names->len; i++)
    if (g_strv_contains (markers, names->pdata[i]) || g_str_has_suffix (names->pdata[i], ".csproj")
        || g_str_has_suffix (names->pdata[i], ".mgcb"))
      return TRUE;
  return FALSE;
}

static gboolean
is_made_by_build (const char *path, const char *name, const GPtrArray *siblings, gboolean is_at_top)
{
  for (const char *const *tag = tags; *tag; tag++)
    if (holds (path, *tag))
      return TRUE;
  return g_strv_contains (foreign, name) || (is_at_top && g_strv_contains (top_outputs, name))
         || (g_strv_contains (outputs, name) && has_marker (siblings));
}

/* A link to a folder above would lead out of the project, and back into it. */
static gboolean
leads_up (const char *link, const char *folder)
{
  g_autofree char *target = realpath (link, NULL);
  g_autofree char *real = realpath (folder, NULL);
  g_autofree char *prefix = g_build_filename (target ? target : "", "/", NULL);

  return !real || g_str_has_prefix (real, prefix);
}

/* Links wait until the end, so that a folder goes by its own name. */
static void
visit (const TbWalk *walk, const char *folder, gboolean is_top, GQueue *pending)
{
  g_autoptr (GPtrArray) names = list_names (folder);
  guint n_inner = 0;

  if (!names)
    g_ptr_array_add (walk->closed, g_strdup (folder));
  else if (names->len == 0 && walk->empty)
    g_ptr_array_add (walk->empty, g_strdup (folder));
  for (guint i = 0; names && i < names->len; i++)
    {
      const char *name = names->pdata[i];
      g_autofree char *path =
          g_str_equal (folder, ".") ? g_strdup (name) : g_build_filename (folder, name, NULL);
      gboolean is_link = g_file_test (path, G_FILE_TEST_IS_SYMLINK);

      if (!g_file_test (path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add (walk->files, g_steal_pointer (&path));
      else if (*name == '.' && !walk->empty)
        continue;
      else if (holds (path, TB_COPY_MARK))
        g_ptr_array_add (walk->copies, g_steal_pointer (&path));
      else if ((walk->empty ? is_cache (path, name, folder) : is_made_by_build (path, name, names, is_top))
               || (is_link && leads_up (path, folder)))
        g_ptr_array_add (walk->skipped, g_steal_pointer (&path));
      else if (is_link)
        g_queue_push_tail (pending, g_steal_pointer (&path));
      else
        g_queue_push_nth (pending, g_steal_pointer (&path), (int) n_inner++);
    }
}

void
tb_walk_folder (const TbWalk *walk, const char *folder)
{
  GQueue pending = G_QUEUE_INIT;

  g_queue_push_tail (&pending, g_strdup (folder));
  for (gboolean is_top = TRUE; pending.length > 0 && !g_cancellable_is_cancelled (walk->cancellable);
       is_top = FALSE)
    {
      g_autofree char *path = g_queue_pop_head (&pending);
      char *real = realpath (path, NULL);

      if (!real || g_hash_table_add (walk->seen, real))
        visit (walk, path, is_top, &pending);
      else if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        g_ptr_array_add (walk->skipped, g_steal_pointer (&path));
    }
  g_queue_clear_full (&pending, g_free);
}
