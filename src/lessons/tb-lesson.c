#include "lessons/tb-lesson.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/tb-error.h"
#include "layout/tb-layout.h"
#include "runtime/tb-arguments.h"
#include "tb-lessons.h"

#define FOLDER "/io/github/texelbench/lessons/"

#define DEFAULT_FRAME "288x192"

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* Their names begin with their numbers. */
static GStrv
list_built_in (void)
{
  GStrv names = g_resource_enumerate_children (tb_lessons_get_resource (), FOLDER, 0, NULL);

  qsort (names, g_strv_length (names), sizeof *names, compare_names);
  return names;
}

int
tb_lesson_count (void)
{
  g_auto (GStrv) names = list_built_in ();

  return (int) g_strv_length (names);
}

char *
tb_lesson_dup_location (int number)
{
  return g_strdup_printf (TB_LESSON_PREFIX "%d", number);
}

TbLesson *
tb_lesson_read_built_in (int number, GError **error)
{
  g_auto (GStrv) names = list_built_in ();
  g_autofree char *path = g_strconcat (FOLDER, names[number - 1], NULL);
  g_autoptr (GBytes) xml = g_resource_lookup_data (tb_lessons_get_resource (), path, 0, NULL);
  TbLesson *lesson = tb_lesson_file_parse (xml, TRUE, error);

  if (lesson)
    lesson->number = number;
  if (lesson && names[number])
    lesson->next = tb_lesson_dup_location (number + 1);
  return lesson;
}

static gboolean
has_prefix (const char *location, const char *prefix)
{
  return g_ascii_strncasecmp (location, prefix, strlen (prefix)) == 0;
}

gboolean
tb_lesson_is_location (const char *location)
{
  const char *dot = strrchr (location, '.');

  return has_prefix (location, TB_LESSON_PREFIX) || (dot && g_ascii_strcasecmp (dot, TB_LESSON_SUFFIX) == 0);
}

static TbLesson *
read_location (const char *location, GError **error)
{
  guint64 number = 0;
  GStatBuf status;
  char *text = NULL;
  gsize length = 0;

  if (has_prefix (location, TB_LESSON_PREFIX))
    {
      if (g_ascii_string_to_unsigned (location + strlen (TB_LESSON_PREFIX), 10, 1, tb_lesson_count (),
                                      &number, NULL))
        return tb_lesson_read_built_in ((int) number, error);
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("The built-in lessons are numbered from 1 to %d"),
                   tb_lesson_count ());
      return NULL;
    }

  if (g_stat (location, &status) == 0 && status.st_size > TB_LESSON_MAX_BYTES)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT, _ ("A lesson file takes at most %d MiB"),
                   TB_LESSON_MAX_BYTES >> 20);
      return NULL;
    }
  if (!g_file_get_contents (location, &text, &length, error))
    return NULL;

  g_autoptr (GBytes) xml = g_bytes_new_take (text, length);
  return tb_lesson_file_parse (xml, FALSE, error);
}

typedef struct
{
  char *folder;
  GHashTable *documents; /* by source, so that steps share an image */
  TbRuntime *runtime;
  TbProgress *progress;
  GCancellable *cancellable;
} Opening;

static void
document_free (gpointer document)
{
  tb_document_clear (document);
  g_free (document);
}

static const TbDocument *
open_source (Opening *opening, const char *source, GError **error)
{
  TbDocument *document = g_hash_table_lookup (opening->documents, source);
  g_auto (TbArguments) arguments = { 0 };

  if (document)
    return document;

  document = g_new (TbDocument, 1);
  tb_document_init (document);
  g_hash_table_insert (opening->documents, (gpointer) source, document);
  tb_scene_set (&document->scene, "size", DEFAULT_FRAME, NULL);

  tb_arguments_init (&arguments);
  arguments.source = g_path_is_absolute (source) || has_prefix (source, TB_SAMPLE_PREFIX)
                         ? g_strdup (source)
                         : g_build_filename (opening->folder, source, NULL);
  if (!tb_arguments_open (&arguments, opening->runtime, document, opening->progress, opening->cancellable,
                          error))
    return NULL;

  /* A student who saves must not replace the teacher's scene file. */
  tb_document_set_path (document, NULL);
  document->is_size_fixed = TRUE;
  return document;
}

static gboolean
open_state (TbLessonState *state, const TbDocument *base, GError **error)
{
  TbScene *scene = &state->document.scene;

  tb_document_assign (&state->document, base);
  if (!tb_scene_set_all (scene, state->settings, error)
      || !tb_scene_validate (scene, base->source->asset, error))
    return FALSE;
  if (!state->has_pin || (state->pin[0] < scene->size[0] && state->pin[1] < scene->size[1]))
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("The pin %d,%d is outside the frame, which is %dx%d"),
               state->pin[0], state->pin[1], scene->size[0], scene->size[1]);
  return FALSE;
}

static gboolean
open_step (Opening *opening, TbLessonStep *step, GError **error)
{
  const TbDocument *base = open_source (opening, step->source, error);

  if (!base || !open_state (&step->question, base, error)
      || (step->answer.text && !open_state (&step->answer, base, error)))
    return FALSE;

  /* One control may bring another into play. */
  for (int i = 0; i < step->n_controls; i++)
    if (!tb_key_applies (step->controls[i], &step->question.document.scene)
        && !tb_key_applies (step->controls[i], &tb_lesson_step_get_last_state (step)->document.scene))
      {
        g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                     _ ("The control for “%s” is hidden, for it has no effect here"),
                     step->controls[i]->name);
        return FALSE;
      }
  return TRUE;
}

/* A step in version 1 could count on all the controls being at hand, so it gets those that its answer moves.
 */
static void
add_moved_controls (TbLessonStep *step)
{
  const TbScene *last = &tb_lesson_step_get_last_state (step)->document.scene;

  for (const TbKey *key = tb_keys; key->name && step->n_controls < TB_LESSON_MAX_CONTROLS; key++)
    if (key != step->controls[0] && !(key->flags & TB_KEY_BOTH_AXES) && tb_key_applies (key, last)
        && !tb_key_equal (key, &step->question.document.scene, last))
      step->controls[step->n_controls++] = key;
}

TbLesson *
tb_lesson_open (const char *location, TbRuntime *runtime, TbProgress *progress, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (GHashTable) documents = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, document_free);
  g_autofree char *folder = g_path_get_dirname (location);
  Opening opening = { folder, documents, runtime, progress, cancellable };
  g_autoptr (GError) problem = NULL;
  g_autoptr (TbLesson) lesson = read_location (location, &problem);

  for (guint i = 0; lesson && !problem && i < lesson->steps->len; i++)
    if (!open_step (&opening, lesson->steps->pdata[i], &problem))
      g_prefix_error (&problem, _ ("Step %u: "), i + 1);
    else if (lesson->version == 1)
      add_moved_controls (lesson->steps->pdata[i]);
  for (int i = 0; lesson && !problem && i < 2; i++)
    {
      TbLessonStep *aside = i ? lesson->recap : lesson->opening;

      if (aside && !open_step (&opening, aside, &problem))
        g_prefix_error (&problem, "<%s>: ", i ? "recap" : "opening");
    }
  if (lesson && !problem)
    {
      lesson->location = g_strdup (location);
      return g_steal_pointer (&lesson);
    }

  g_autofree char *name = g_filename_display_basename (location);
  g_prefix_error (&problem, _ ("Cannot open the lesson “%s”: "), name);
  g_strdelimit (problem->message, "\r\n", ' ');
  g_propagate_error (error, g_steal_pointer (&problem));
  return NULL;
}
