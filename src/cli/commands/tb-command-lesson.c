#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "cli/tb-command.h"
#include "io/tb-destination.h"
#include "lessons/tb-lesson-page.h"

static char *output;
static gboolean force;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The web page to write; - is standard output."),
    "FILE" },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force,
    N_ ("Replaces a file that is in the way, though never a read-only one, the lesson or its images.") },
  { NULL },
};

static void
list_lessons (TbInvocation *invocation)
{
  JsonArray *lessons = tb_json_add_array (invocation->json, "lessons");

  for (int number = 1; number <= tb_lesson_count (); number++)
    {
      g_autofree char *location = tb_lesson_dup_location (number);
      g_autoptr (TbLesson) lesson = tb_lesson_read_built_in (number, NULL);
      JsonObject *json = tb_json_append_object (lessons);

      json_object_set_string_member (json, "location", location);
      json_object_set_string_member (json, "title", lesson->title);
      g_string_append_printf (invocation->text, "%-11s%s\n", location, lesson->title);
    }
}

static gboolean
write_page (TbInvocation *invocation, const char *location, GError **error)
{
  g_autoptr (TbLesson) lesson = tb_lesson_open (location, invocation->runtime, NULL, NULL, error);
  g_autoptr (GError) failure = NULL;

  if (!lesson)
    return FALSE;

  if (!tb_lesson_page_write (lesson, location, output, force, invocation->runtime, NULL, NULL, &failure))
    {
      tb_option_propagate_unforced (error, g_steal_pointer (&failure));
      return FALSE;
    }

  g_autofree char *name = g_filename_display_name (output);
  json_object_set_string_member (invocation->json, "title", lesson->title);
  json_object_set_int_member (invocation->json, "steps", lesson->steps->len);
  json_object_set_string_member (invocation->json, "output", name);
  return TRUE;
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  g_autofree char *given = g_steal_pointer (&invocation->arguments.source);

  if (!tb_invocation_refuse_scene (invocation, error))
    return TB_EXIT_FAILED;
  if (!given && !output)
    {
      list_lessons (invocation);
      return TB_EXIT_CLEAN;
    }
  if (!given || !output)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           given ? _ ("Give the file to write with -o FILE.html")
                                 : _ ("Give a LESSON: a number, lesson:NUMBER or a lesson file"));
      return TB_EXIT_FAILED;
    }

  gboolean is_number = *given && !given[strspn (given, "0123456789")];
  g_autofree char *location = g_strconcat (is_number ? TB_LESSON_PREFIX : "", given, NULL);

  invocation->fills_standard_output = tb_destination_is_standard_output (output);
  return write_page (invocation, location, error) ? TB_EXIT_CLEAN : TB_EXIT_FAILED;
}

const TbCommand tb_command_lesson = { "lesson", "[LESSON -o FILE.html]",
                                      N_ ("Writes a lesson as one web page, or lists the built-in lessons."),
                                      options, run };
