/* Rules about the source itself: which way includes and calls point, who knows a layout by name, how large a
 * folder is, and which files translators see. */
#include <glib.h>

#include "scene/tb-layout-table.h"

#define MAX_C_FILES_IN_FOLDER 20
#define MAX_FILES_NAMING_LAYOUTS 12

/* The folders of src, from the bottom up. Each may include those before it, the C library and GLib. */
static const struct
{
  const char *name;
  const char *libraries; /* the beginnings of further headers that it may include */
  const char *hidden;    /* lower folders that it may not */
} layers[] = {
  { "base" },
  { "image" },
  { "scene" },
  { "asset" },
  { "texture" },
  { "layout" },
  { "sampler" },
  { "gl", "epoxy/", "sampler/" },
  { "analysis", NULL, "gl/" },
  { "samples", NULL, "sampler/ gl/ analysis/" },
  { "io", "gdk-pixbuf/ json-glib/ libexif/ libxml/ webp/", "sampler/ gl/ analysis/" },
  { "text" },
  { "runtime" },
  { "export", "json-glib/" },
  { "project" },
  { "report-card", "json-glib/" },
  { "lessons" },
  { "cli", "json-glib/" },
  { "manual" },
  { "app", "gtk/ gdk/ adwaita.h cairo pango/ graphene json-glib/ md4c.h", "cli/ manual/" },
};

static char *
dup_path (const char *relative)
{
  return g_test_build_filename (G_TEST_DIST, "..", relative, NULL);
}

static char *
dup_contents (const char *relative)
{
  g_autofree char *path = dup_path (relative);
  g_autoptr (GError) error = NULL;
  char *contents = NULL;

  g_file_get_contents (path, &contents, NULL, &error);
  g_assert_no_error (error);
  return contents;
}

/* The files under the folders that `roots` names, with spaces between, as paths from the top of the tree. */
static GPtrArray *
list_files (const char *roots)
{
  g_auto (GStrv) names = g_strsplit (roots, " ", -1);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);
  GQueue pending = G_QUEUE_INIT;

  for (int i = 0; names[i]; i++)
    g_queue_push_tail (&pending, g_strdup (names[i]));

  while (!g_queue_is_empty (&pending))
    {
      g_autofree char *relative = g_queue_pop_head (&pending);
      g_autofree char *path = dup_path (relative);
      g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);

      for (const char *name; dir && (name = g_dir_read_name (dir));)
        g_queue_push_tail (&pending, g_build_filename (relative, name, NULL));
      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add (files, g_steal_pointer (&relative));
    }
  g_assert_cmpuint (files->len, >, 0);
  return files;
}

static gboolean
is_c (const char *file)
{
  return g_str_has_suffix (file, ".c") || g_str_has_suffix (file, ".h");
}

static gboolean
starts_with_any (const char *header, const char *list)
{
  g_auto (GStrv) prefixes = g_strsplit (list ? list : "", " ", -1);

  for (int i = 0; prefixes[i]; i++)
    if (g_str_has_prefix (header, prefixes[i]))
      return TRUE;
  return FALSE;
}

static gboolean
may_include (const char *layer, const char *header)
{
  gboolean is_below = FALSE;

  /* A header with no folder is the C library's, the compiler's or generated, unless it is the toolkit's. */
  if (starts_with_any (header, "sys/ glib gio/")
      || !g_regex_match_simple ("/|^(adwaita|cairo|graphene)", header, 0, 0))
    return TRUE;
  if (g_str_equal (header, "layout/tb-layout-class.h"))
    return g_str_equal (layer, "layout");

  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    {
      is_below |= g_str_has_prefix (header, layers[i].name) && header[strlen (layers[i].name)] == '/';
      if (g_str_equal (layers[i].name, layer))
        return starts_with_any (header, layers[i].libraries)
               || (is_below && !starts_with_any (header, layers[i].hidden));
    }
  return FALSE;
}

static void
test_layers (void)
{
  g_autoptr (GPtrArray) files = list_files ("src");
  g_autoptr (GRegex) include =
      g_regex_new ("^\\s*#\\s*include\\s*[<\"](.+?)[>\"]", G_REGEX_MULTILINE, 0, NULL);

  g_assert_false (may_include ("sampler", "gl/tb-driver.h"));
  g_assert_false (may_include ("sampler", "epoxy/gl.h"));
  g_assert_false (may_include ("gl", "sampler/tb-reference.h"));
  g_assert_false (may_include ("image", "../io/tb-source.h"));
  g_assert_false (may_include ("scene", "layout/tb-layout.h"));
  g_assert_false (may_include ("text", "runtime/tb-runtime.h"));
  g_assert_false (may_include ("cli", "adwaita.h"));

  for (guint i = 0; i < files->len; i++)
    {
      const char *file = files->pdata[i];
      g_auto (GStrv) parts = g_strsplit (file, "/", -1);
      g_autofree char *contents = is_c (file) ? dup_contents (file) : g_strdup ("");
      g_autoptr (GMatchInfo) match = NULL;

      for (g_regex_match (include, contents, 0, &match); g_match_info_matches (match);
           g_match_info_next (match, NULL))
        {
          g_autofree char *header = g_match_info_fetch (match, 1);

          if (!may_include (parts[1], header))
            g_test_fail_printf ("%s may not include %s", file, header);
        }
    }
}

static void
test_folder_sizes (void)
{
  g_autoptr (GPtrArray) files = list_files ("src tests");
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < files->len; i++)
    if (g_str_has_suffix (files->pdata[i], ".c"))
      {
        char *folder = g_path_get_dirname (files->pdata[i]);
        int count = GPOINTER_TO_INT (g_hash_table_lookup (counts, folder)) + 1;

        if (count > MAX_C_FILES_IN_FOLDER)
          g_test_fail_printf ("%s has more than %d C files", folder, MAX_C_FILES_IN_FOLDER);
        g_hash_table_insert (counts, folder, GINT_TO_POINTER (count));
      }
}

#define ROW_NAME(constant, name, ...) "|" #name
#define NAMES "(?!)" TB_LAYOUTS (ROW_NAME)

/* By its constant, in a setting, or as a string on a line that writes neither JSON nor a translated word. */
static gboolean
names_layout (const char *contents)
{
  return g_regex_match_simple ("\\bTB_LAYOUT_[A-Z#]|layout ?= ?\"?(" NAMES
                               ")\\b|^(?!.*(json|set_box|set_quad|_ \\(|id=)).*\"(" NAMES ")\"",
                               contents, G_REGEX_MULTILINE, 0);
}

static void
test_layout_names (void)
{
  g_autoptr (GPtrArray) files = list_files ("src ui shaders");
  int count = 0;

  g_assert_true (names_layout ("if (scene->layout == TB_LAYOUT_CUBE)"));
  g_assert_true (names_layout ("apply (\"zoom=2 layout=split\");"));
  g_assert_true (names_layout ("g_str_equal (name, \"atlas\")"));
  g_assert_false (names_layout ("tb_json_set_grid (json, \"grid\", grid);"));

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *contents = dup_contents (files->pdata[i]);

      if (!g_str_has_prefix (files->pdata[i], "src/layout/")
          && !g_str_has_suffix (files->pdata[i], "meson.build") && names_layout (contents))
        {
          g_test_message ("%s names a layout", (char *) files->pdata[i]);
          count++;
        }
    }
  g_assert_cmpint (count, <=, MAX_FILES_NAMING_LAYOUTS);
}

/* Calls `func` with each match's first group. */
static void
for_each_name (const char *pattern, const char *contents, void (*func) (char *name, gpointer data),
               gpointer data)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, contents, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    func (g_match_info_fetch (match, 1), data);
}

typedef struct
{
  GHashTable *homes; /* from a function or a table to the number of its file, from 1 */
  guint8 *reaches;   /* a row for each file, of the files that it uses */
  guint n_files, file;
} Calls;

static void
add_definition (char *name, gpointer data)
{
  Calls *calls = data;

  g_hash_table_insert (calls->homes, name, GUINT_TO_POINTER (calls->file + 1));
}

static void
add_use (char *name, gpointer data)
{
  Calls *calls = data;
  guint home = GPOINTER_TO_UINT (g_hash_table_lookup (calls->homes, name));

  if (home > 0 && home - 1 != calls->file)
    calls->reaches[calls->file * calls->n_files + home - 1] = TRUE;
  g_free (name);
}

/* The tables of layouts and causes paste their rows' names together. */
static void
add_table_uses (Calls *calls, GPtrArray *files)
{
  const char *user = files->pdata[calls->file];

  for (guint i = 0; i < files->len; i++)
    if ((g_str_has_suffix (user, "/tb-layout.c") && i != calls->file
         && g_str_has_suffix (files->pdata[i], "-layout.c"))
        || (g_str_has_suffix (user, "/tb-cause.c") && strstr (files->pdata[i], "/causes/")))
      calls->reaches[calls->file * calls->n_files + i] = TRUE;
}

static void
test_no_circles (void)
{
  g_autoptr (GPtrArray) files = list_files ("src");
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRegex) comment = g_regex_new ("/\\*.*?\\*/", G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GHashTable) homes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = files->len; i-- > 0;)
    if (!g_str_has_suffix (files->pdata[i], ".c") || g_str_has_prefix (files->pdata[i], "src/app/"))
      g_ptr_array_remove_index (files, i);

  guint n = files->len;
  g_autofree guint8 *reaches = g_new0 (guint8, (gsize) n * n);
  Calls calls = { homes, reaches, n };

  for (calls.file = 0; calls.file < n; calls.file++)
    {
      g_autofree char *contents = dup_contents (files->pdata[calls.file]);

      g_ptr_array_add (texts, g_regex_replace_literal (comment, contents, -1, 0, "", 0, NULL));
      for_each_name ("^(?:const [\\w *]+?[ *])?(tb_\\w+)(?: \\(|(?:\\[\\w*\\])? =)", texts->pdata[calls.file],
                     add_definition, &calls);
    }
  g_assert_true (g_hash_table_contains (homes, "tb_keys") && g_hash_table_contains (homes, "tb_scene_init"));
  for (calls.file = 0; calls.file < n; calls.file++)
    {
      for_each_name ("\\b(tb_\\w+)", texts->pdata[calls.file], add_use, &calls);
      add_table_uses (&calls, files);
    }

  /* Warshall's transitive closure. */
  for (guint via = 0; via < n; via++)
    for (guint from = 0; from < n; from++)
      for (guint to = 0; reaches[from * n + via] && to < n; to++)
        reaches[from * n + to] |= reaches[via * n + to];
  for (guint i = 0; i < n; i++)
    if (reaches[i * n + i])
      {
        g_test_message ("%s is in a circle of calls", (char *) files->pdata[i]);
        g_test_fail ();
      }
}

static void
test_gobject_types (void)
{
  g_autoptr (GPtrArray) files = list_files ("src");

  for (guint i = 0; i < files->len; i++)
    if (is_c (files->pdata[i]) && !g_str_has_prefix (files->pdata[i], "src/app/"))
      {
        g_autofree char *contents = dup_contents (files->pdata[i]);

        if (g_regex_match_simple ("\\bG_DEFINE_\\w*TYPE", contents, 0, 0))
          g_test_fail_printf ("%s defines a GObject type outside src/app", (char *) files->pdata[i]);
      }
}

static gboolean
has_marked_strings (const char *file)
{
  if (g_regex_match_simple ("\\.(desktop|metainfo\\.xml)\\.in", file, 0, 0))
    return TRUE;
  if (!is_c (file) && !g_str_has_suffix (file, ".ui"))
    return FALSE;

  g_autofree char *contents = dup_contents (file);
  return g_regex_match_simple ("\\b(N?C?_|(g_d)?ngettext) ?\\(|translatable=\"(yes|1|true)\"", contents, 0,
                               0);
}

static void
test_potfiles (void)
{
  g_autoptr (GPtrArray) files = list_files ("src ui data");
  g_autofree char *contents = dup_contents ("po/POTFILES");
  g_auto (GStrv) listed = g_strsplit (contents, "\n", -1);

  for (guint i = 0; i < files->len; i++)
    if (has_marked_strings (files->pdata[i]) && !g_strv_contains ((const char **) listed, files->pdata[i]))
      {
        g_test_message ("po/POTFILES lacks %s", (char *) files->pdata[i]);
        g_test_fail ();
      }

  for (int i = 0; listed[i]; i++)
    if (listed[i][0] && listed[i][0] != '#'
        && !g_ptr_array_find_with_equal_func (files, listed[i], g_str_equal, NULL))
      g_test_fail_printf ("po/POTFILES lists %s, which does not exist", listed[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/source-tree/layers", test_layers);
  g_test_add_func ("/source-tree/no-circles", test_no_circles);
  g_test_add_func ("/source-tree/folder-sizes", test_folder_sizes);
  g_test_add_func ("/source-tree/layout-names", test_layout_names);
  g_test_add_func ("/source-tree/gobject-types", test_gobject_types);
  g_test_add_func ("/source-tree/potfiles", test_potfiles);
  return g_test_run ();
}
