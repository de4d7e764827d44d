#include "config.h"

#include "manual/tb-pages.h"

#include "cli/tb-command.h"
#include "manual/tb-page-writer.h"
#include "text/tb-help.h"

#define GENERATED "<!-- Generated from the %s table. To refresh it: ninja -C build update-docs -->\n\n"
#define CLI_SYNOPSIS "texelbench-cli COMMAND [SOURCE] [--KEY=VALUE…]"
#define CLI_DESCRIPTION                                                                                      \
  "texelbench-cli draws, compares, explains and exports scenes with no display. It does the same work as "   \
  "the window, and takes the same sources and scene keys."

static void
add_entry (gpointer page, const char *term, const char *text)
{
  tb_page_writer_add_entry (page, term, text);
}

static void
add_keys (TbPageWriter *page, int depth)
{
  tb_page_writer_add_paragraph (
      page, "Each key is shown with its default. Defaults come first, then a scene file, then "
            "the command line from left to right. A key may repeat, and the last one wins. "
            "Numbers have a decimal point in every locale.");
  for (TbKeyGroup group = 0; group < TB_N_GROUPS; group++)
    {
      tb_page_writer_add_heading (page, depth, tb_key_group_get_label (group));
      tb_help_list_keys (group, add_entry, page);
    }
}

static void
add_sources (TbPageWriter *page)
{
  tb_page_writer_add_heading (page, 1, "Sources");
  tb_page_writer_add_paragraph (
      page, "SOURCE is an image, a scene file (.texscene), a description of a tile set or "
            "an atlas, or one of these samples:");
  tb_help_list_samples (add_entry, page);
  tb_page_writer_add_paragraph (page, "Or one of these scenes, each with a known bug:");
  tb_help_list_gallery (add_entry, page);
}

static void
add_commands (TbPageWriter *page)
{
  tb_page_writer_add_heading (page, 1, "Commands");
  for (const TbCommand *const *command = tb_commands; *command; command++)
    {
      g_autofree char *line = g_strjoin (" ", "texelbench-cli", (*command)->name, (*command)->usage, NULL);

      tb_page_writer_add_heading (page, 2, (*command)->name);
      tb_page_writer_add_paragraph (page, (*command)->summary);
      tb_page_writer_add_command (page, g_strchomp (line));
      tb_help_list_options ((*command)->options, add_entry, page);
    }

  tb_page_writer_add_heading (page, 1, "Options of every command");
  tb_help_list_options (tb_command_common_options, add_entry, page);
  tb_help_list_options (tb_help_common_options, add_entry, page);

  tb_page_writer_add_heading (page, 1, "Exit status");
  tb_page_writer_add_entry (page, "0", "Done, and nothing is wrong.");
  tb_page_writer_add_entry (page, "1", "A command that judges or measures found something.");
  tb_page_writer_add_entry (page, "2",
                            "The command could not run. One line on standard error names the cause, and with "
                            "--json so does the answer’s error.");
}

static TbPageWriter
begin_manual (GString *text, const char *program, const char *purpose, const char *synopsis,
              const char *description)
{
  TbPageWriter page = { text, TB_PAGE_ROFF };
  g_autofree char *upper = g_ascii_strup (program, -1);

  /* Values such as linear-mipmap-linear must be neither hyphenated nor spread out. */
  g_string_append_printf (text,
                          ".TH %s 1 \"\" \"Texelbench " TB_VERSION "\"\n.nh\n.ad l\n.SH NAME\n%s \\- %s\n",
                          upper, program, purpose);
  tb_page_writer_add_heading (&page, 1, "Synopsis");
  tb_page_writer_add_command (&page, synopsis);
  tb_page_writer_add_heading (&page, 1, "Description");
  tb_page_writer_add_paragraph (&page, description);
  return page;
}

static void
end_manual (TbPageWriter *page, const char *other_program)
{
  add_sources (page);
  tb_page_writer_add_heading (page, 1, "Scene keys");
  add_keys (page, 2);
  tb_page_writer_add_heading (page, 1, "See also");
  g_string_append_printf (page->text, ".BR %s (1)\n", other_program);
}

void
tb_pages_write_window_manual (GString *text)
{
  TbPageWriter page = begin_manual (
      text, "texelbench", "see how a GPU samples textures", "texelbench [SOURCE] [--KEY=VALUE…]",
      "texelbench opens a window that shows a scene as the OpenGL driver draws it, as the "
      "specification says, and as it would be with no cuts in the texture. It explains "
      "each pixel where they differ. Ctrl+? lists the keyboard shortcuts. In place of a source it also takes "
      "a "
      "lesson: lesson:NUMBER, or a .texlesson file.");

  tb_page_writer_add_heading (&page, 1, "Options");
  tb_help_list_options (tb_help_common_options, add_entry, &page);
  end_manual (&page, "texelbench\\-cli");
}

void
tb_pages_write_cli_manual (GString *text)
{
  TbPageWriter page =
      begin_manual (text, "texelbench-cli", "check texture sampling and seams from the command line",
                    CLI_SYNOPSIS, CLI_DESCRIPTION);

  add_commands (&page);
  end_manual (&page, "texelbench");
}

void
tb_pages_write_keys_doc (GString *text)
{
  g_string_append_printf (text,
                          GENERATED
                          "# Scene keys\n\nThe window’s controls, the [command line](commands.md) and "
                          "scene files all set these keys.\n",
                          "key");
  add_keys (&(TbPageWriter){ text, TB_PAGE_MARKDOWN }, 1);
}

void
tb_pages_write_commands_doc (GString *text)
{
  TbPageWriter page = { text, TB_PAGE_MARKDOWN };

  g_string_append_printf (text, GENERATED "# The command line\n", "command");
  tb_page_writer_add_command (&page, CLI_SYNOPSIS);
  g_string_append (text, "\n" CLI_DESCRIPTION " [Scene keys](keys.md) lists them.\n");
  add_commands (&page);
  add_sources (&page);
}
