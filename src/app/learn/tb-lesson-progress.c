#include "app/learn/tb-lesson-progress.h"

#include <glib/gi18n.h>

#include "app/tb-window-state.h"

#define KEY "lesson-progress"

TbLessonProgress
tb_lesson_progress_get (const TbLesson *lesson)
{
  g_autoptr (GSettings) settings = tb_window_state_new_settings ();
  g_autoptr (GVariant) all = settings ? g_settings_get_value (settings, KEY) : NULL;
  g_autofree char *name = g_strdup_printf ("%d", lesson->number);
  TbLessonProgress progress = { 0 };

  if (all && lesson->number > 0)
    g_variant_lookup (all, name, "(ib)", &progress.page, &progress.is_finished);

  /* The lesson may have had more pages in another release. */
  if (progress.page < 0 || progress.page >= tb_lesson_count_pages (lesson))
    progress.page = 0;
  return progress;
}

void
tb_lesson_progress_set (const TbLesson *lesson, TbLessonProgress progress)
{
  g_autoptr (GSettings) settings = tb_window_state_new_settings ();

  if (!settings || lesson->number == 0)
    return;

  g_autoptr (GVariant) before = g_settings_get_value (settings, KEY);
  g_autoptr (GVariantDict) all = g_variant_dict_new (before);
  g_autofree char *name = g_strdup_printf ("%d", lesson->number);

  g_variant_dict_insert (all, name, "(ib)", progress.page, progress.is_finished);
  g_settings_set_value (settings, KEY, g_variant_dict_end (all));
}

char *
tb_lesson_progress_dup_place (const TbLesson *lesson, int page)
{
  const TbLessonStep *step = tb_lesson_get_page (lesson, page);

  if (step == lesson->opening)
    return g_strdup (_ ("Introduction"));
  if (step == lesson->recap)
    return g_strdup (_ ("Recap"));
  return g_strdup_printf (_ ("Step %d of %u"), page + !lesson->opening, lesson->steps->len);
}
