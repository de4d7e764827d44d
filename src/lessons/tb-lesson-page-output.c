/* The page as a file. */
#include <glib/gi18n.h>

#include "io/tb-output.h"
#include "lessons/tb-lesson-page.h"

static GStrv
dup_kept (const TbLesson *lesson, const char *location)
{
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  g_autofree char *folder = g_path_get_dirname (location);

  g_strv_builder_add (kept, location);
  for (int i = 0; i < tb_lesson_count_pages (lesson); i++)
    {
      const TbLessonStep *step = tb_lesson_get_page (lesson, i);
      g_auto (GStrv) files = tb_document_dup_files (&step->question.document);
      g_autofree char *source =
          g_build_filename (g_path_is_absolute (step->source) ? "" : folder, step->source, NULL);

      /* The document has forgotten a scene file that it came from. */
      g_strv_builder_add (kept, source);
      g_strv_builder_addv (kept, (const char **) files);
    }
  return g_strv_builder_end (kept);
}

gboolean
tb_lesson_page_write (const TbLesson *lesson, const char *location, const char *path, gboolean force,
                      TbRuntime *runtime, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) kept = dup_kept (lesson, location);
  TbDestination destination = { path, FALSE, force ? TB_REPLACE_ANY : TB_REPLACE_NONE,
                                (const char *const *) kept };
  g_autoptr (GBytes) page = NULL;

  /* The output is opened twice, so that a refusal comes at once, and yet no hidden folder waits for the page.
   */
  TbOutput *trial = tb_destination_check_suffix (path, TB_LESSON_PAGE_SUFFIX, error)
                        ? tb_output_new (destination, error)
                        : NULL;
  if (trial)
    {
      tb_output_free (trial);
      page = tb_lesson_page_render (lesson, runtime, progress, cancellable, error);
    }
  if (page && tb_output_write (destination, page, error))
    return TRUE;

  g_autofree char *name = g_filename_display_name (path);
  g_prefix_error (error, _ ("Cannot export to “%s”: "), name);
  return FALSE;
}

char *
tb_lesson_page_dup_name (const TbLesson *lesson)
{
  g_auto (GStrv) words = g_str_tokenize_and_fold (lesson->title, NULL, NULL);
  g_autofree char *joined = g_strjoinv ("-", words);

  return g_strconcat (*joined ? joined : "lesson", TB_LESSON_PAGE_SUFFIX, NULL);
}
