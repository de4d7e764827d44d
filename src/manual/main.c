/* A tool of the build, which is not installed. It sets no locale, so all that it prints is in English. */
#include <stdio.h>

#include "manual/tb-completion.h"
#include "manual/tb-pages.h"

static const struct
{
  const char *name;
  void (*write) (GString *text);
} files[] = {
  { "texelbench.1", tb_pages_write_window_manual }, { "texelbench-cli.1", tb_pages_write_cli_manual },
  { "texelbench", tb_completion_write_window },     { "texelbench-cli", tb_completion_write_cli },
  { "keys.md", tb_pages_write_keys_doc },           { "commands.md", tb_pages_write_commands_doc },
};

static gboolean
refresh_doc (const char *path, const GString *text, gboolean only_checks)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *present = NULL;

  if (g_file_get_contents (path, &present, NULL, NULL) && g_str_equal (present, text->str))
    return TRUE;
  if (only_checks)
    g_printerr ("%s is out of date; run: ninja -C build update-docs\n", path);
  else if (!g_file_set_contents (path, text->str, -1, &error))
    g_printerr ("%s\n", error->message);
  return !only_checks && !error;
}

int
main (int argc, char **argv)
{
  gboolean checks = argc == 3 && g_str_equal (argv[1], "--check");
  gboolean has_docs = checks || (argc == 3 && g_str_equal (argv[1], "--update"));
  gboolean is_fine = has_docs;

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      files[i].write (text);
      if (argc == 2 && g_str_equal (argv[1], files[i].name))
        return fputs (text->str, stdout) < 0 || fflush (stdout) != 0;
      if (has_docs && g_str_has_suffix (files[i].name, ".md"))
        {
          g_autofree char *path = g_build_filename (argv[2], files[i].name, NULL);

          is_fine &= refresh_doc (path, text, checks);
        }
    }
  if (!has_docs)
    g_printerr ("Usage: tb-manual FILE-NAME | --update DOCS | --check DOCS\n");
  return !is_fine;
}
