/* Rules about the source itself: which way includes point, and which files translators see. */
#include <glib.h>

/* What each folder of src may include, besides itself and the C library. Other folders' names end in a slash,
 * and the rest are the beginnings of libraries' headers. */
#define GLIB "glib gio/ "
#define MODEL GLIB "base/ image/ scene/ asset/ texture/ layout/ "
#define LIBRARY                                                                                              \
  MODEL "sampler/ gl/ analysis/ io/ samples/ runtime/ text/ export/ report-card/ lessons/ json-glib/ "

static const struct
{
  const char *name;
  const char *may_include;
} layers[] = {
  { "base", GLIB },
  { "image", GLIB "base/" },
  { "scene", MODEL },
  { "asset", MODEL },
  { "texture", MODEL },
  { "layout", MODEL },
  { "sampler", MODEL },
  { "gl", MODEL "epoxy/" },
  { "analysis", MODEL "sampler/" },
  { "io", MODEL "samples/ gdk-pixbuf/ json-glib/ libexif/ libxml/ webp/" },
  { "samples", MODEL "io/" },
  { "runtime", LIBRARY },
  { "text", LIBRARY },
  { "export", LIBRARY },
  { "report-card", LIBRARY },
  { "lessons", LIBRARY },
  { "cli", LIBRARY },
  { "manual", LIBRARY "cli/" },
  { "app", LIBRARY "gtk/ gdk/ adwaita.h cairo pango/ graphene" },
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
may_include (const char *layer, const char *header)
{
  /* A header with no folder is the C library's, the compiler's or generated, unless it is the toolkit's. */
  if (g_str_has_prefix (header, "sys/")
      || !g_regex_match_simple ("/|^(adwaita|cairo|graphene)", header, 0, 0))
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++)
    if (g_str_equal (layers[i].name, layer))
      {
        g_autofree char *list = g_strconcat (layer, "/ ", layers[i].may_include, NULL);
        g_auto (GStrv) prefixes = g_strsplit (g_strstrip (list), " ", -1);

        for (int p = 0; prefixes[p]; p++)
          if (*prefixes[p] && g_str_has_prefix (header, prefixes[p]))
            return TRUE;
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
  g_test_add_func ("/source-tree/gobject-types", test_gobject_types);
  g_test_add_func ("/source-tree/potfiles", test_potfiles);
  return g_test_run ();
}
