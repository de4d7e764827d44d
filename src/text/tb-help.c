#include "text/tb-help.h"

#include <glib/gi18n.h>

#include "analysis/diagnosis/tb-cause.h"
#include "io/tb-source.h"
#include "samples/tb-sample.h"

#define WIDTH 100

void
tb_help_append_entry (GString *help, const char *term, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  glong column = 2 + g_utf8_strlen (term, -1);

  g_string_append_printf (help, "  %s", term);
  for (char **word = words; *word; word++)
    {
      glong length = g_utf8_strlen (*word, -1);

      if (word == words ? column >= TB_HELP_INDENT - 1 : column + 1 + length > WIDTH)
        {
          g_string_append_c (help, '\n');
          column = 0;
        }

      int gap = (int) MAX (TB_HELP_INDENT - column, 1);
      g_string_append_printf (help, "%*s%s", gap, "", *word);
      column += gap + length;
    }
  g_string_append_c (help, '\n');
}

const GOptionEntry tb_help_common_options[] = {
  { "engine", .arg_description = "NAME",
    .description =
        N_ ("Start from this engine’s settings: godot, unity, phaser, pixi, three.js, babylon, bevy, "
            "raylib, love, sdl, libgdx, monogame, opengl or none.") },
  { "pixel-art", .arg_description = "true",
    .description = N_ ("Take the engine’s usual settings for pixel art.") },
  { "use", .arg_description = "KIND",
    .description = N_ ("What the engine draws the source as: sprite, tile-map or material. With auto, it "
                       "follows from the source.") },
  { "device", .arg_description = "N",
    .description = N_ ("Draw on EGL device N, counted from 0, instead of the system’s choice.") },
  { "level", .arg_description = "NAME",
    .description = N_ ("Show this level of an LDtk project, by its name or its number from 1.") },
  { "help", 'h', .description = N_ ("Show this help.") },
  { "version", .description = N_ ("Show the version.") },
  { NULL },
};

void
tb_help_list_options (const GOptionEntry *entries, TbHelpFunc func, gpointer data)
{
  for (const GOptionEntry *entry = entries; entry && entry->long_name; entry++)
    {
      g_autoptr (GString) term = g_string_new (NULL);

      if (entry->short_name)
        g_string_append_printf (term, "-%c, ", entry->short_name);
      g_string_append_printf (term, "--%s", entry->long_name);
      if (entry->arg_description)
        g_string_append_printf (term, "=%s", entry->arg_description);
      func (data, term->str, _ (entry->description));
    }
}

void
tb_help_list_keys (TbKeyGroup group, TbHelpFunc func, gpointer data)
{
  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->group == group)
      {
        g_autofree char *term = g_strdup_printf ("--%s=%s", key->name, key->initial);
        g_autofree char *syntax = tb_key_dup_syntax (key);
        g_autofree char *text = g_strdup_printf (_ ("%s Takes %s."), _ (key->help), syntax);

        func (data, term, text);
      }
}

void
tb_help_list_samples (TbHelpFunc func, gpointer data)
{
  for (const TbSample *sample = tb_samples; sample->name; sample++)
    {
      g_autofree char *term = g_strconcat (TB_SAMPLE_PREFIX, sample->name, NULL);
      func (data, term, _ (sample->label));
    }
}

void
tb_help_list_gallery (TbHelpFunc func, gpointer data)
{
  for (const TbExhibit *exhibit = tb_causes_get_exhibits (); exhibit->cause; exhibit++)
    {
      g_autofree char *term = g_strconcat (TB_GALLERY_PREFIX, exhibit->cause, NULL);
      func (data, term, _ (exhibit->description));
    }
}

static void
append_entry (gpointer help, const char *term, const char *text)
{
  tb_help_append_entry (help, term, text);
}

void
tb_help_append_options (GString *help, const GOptionEntry *entries)
{
  tb_help_list_options (entries, append_entry, help);
}

void
tb_help_append_common (GString *help)
{
  tb_help_append_options (help, tb_help_common_options);
  for (TbKeyGroup group = 0; group < TB_N_GROUPS; group++)
    {
      g_string_append_printf (help, _ ("\nScene keys and their defaults: %s\n"),
                              tb_key_group_get_label (group));
      tb_help_list_keys (group, append_entry, help);
    }

  g_string_append (help, _ ("\nSOURCE is an image, a scene file, or one of these samples:\n"));
  tb_help_list_samples (append_entry, help);
  g_string_append (help, _ ("\nOr one of these scenes, each with a known bug:\n"));
  tb_help_list_gallery (append_entry, help);
}
