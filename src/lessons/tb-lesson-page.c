/* The article. Without script it shows each question's picture, and the answer's in a <details>. The other
 * states of a step wait, hidden, for the script to switch between them. */
#include "config.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "lessons/tb-lesson-page-private.h"
#include "tb-lesson-page-files.h"

/* Controls get as many stops as keep the pictures near this size. */
#define USUAL_BYTES 3000000

/* Of one step's controls together. No key has more choices than the second. */
#define LEAST_COMBINATIONS 3
#define ALL_CHOICES 6
#define MOST_COMBINATIONS 36

typedef struct
{
  const TbLessonStep *step;
  int n_controls;
  TbStops controls[TB_LESSON_MAX_CONTROLS];
} Stage;

static void
stage_clear (Stage *stage)
{
  for (int i = 0; i < stage->n_controls; i++)
    tb_stops_clear (&stage->controls[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stage, stage_clear)

static gboolean
check_size (gsize bytes, GError **error)
{
  if (bytes <= (gsize) TB_LESSON_PAGE_MAX_MEGABYTES * 1000000)
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
               _ ("The page would take more than %d MB. Use smaller frames, or split the lesson"),
               TB_LESSON_PAGE_MAX_MEGABYTES);
  return FALSE;
}

/* The question's state (0) or the answer's (1). */
static TbArticleState
get_own_state (const TbLessonStep *step, int phase)
{
  const TbLessonState *state = phase ? &step->answer : &step->question;

  return (TbArticleState){ step, state, state->document };
}

static int
count_phases (const TbLessonStep *step)
{
  return step->answer.text ? 2 : 1;
}

static void
begin_state (GString *html, const char *style, int phase, const Stage *stage, const int *stops)
{
  tb_article_append (html, "<div class=\"state %s\" data-stops=\"%d", style, phase);
  for (int i = 0; i < stage->n_controls; i++)
    g_string_append_printf (html, " %d", stops ? stops[i] : stage->controls[i].own[phase]);
  g_string_append (html, "\">\n");
}

/* Every combination of stops but the phase's own. One that cannot be drawn says why. */
static gboolean
append_variants (TbArticle *article, GString *html, const Stage *stage, int phase, int n_combinations,
                 GError **error)
{
  for (int combination = 0; combination < n_combinations; combination++)
    {
      TbArticleState state = get_own_state (stage->step, phase);
      g_autoptr (GError) problem = NULL;
      int stops[TB_LESSON_MAX_CONTROLS];
      gboolean is_own = TRUE;

      for (int i = 0, rest = combination; i < stage->n_controls;
           rest /= (int) stage->controls[i++].values->len)
        {
          const TbStops *control = &stage->controls[i];

          stops[i] = rest % (int) control->values->len;
          if (stops[i] != control->own[phase])
            {
              tb_key_parse (control->key, &state.document.scene, control->values->pdata[stops[i]], NULL);
              is_own = FALSE;
            }
        }
      if (is_own)
        continue;

      begin_state (html, "variant", phase, stage, stops);
      if (!tb_article_append_state (article, html, state, &problem))
        tb_article_append (html, "<p class=\"problem\">%s</p>\n", problem->message);
      g_string_append (html, "</div>\n");
      if (g_cancellable_set_error_if_cancelled (article->cancellable, error)
          || !check_size (article->pictures->len, error))
        return FALSE;
    }
  return TRUE;
}

static void
stage_init (Stage *stage, const TbLessonStep *step)
{
  *stage = (Stage){ step, step->n_controls };
  for (int i = 0; i < step->n_controls; i++)
    tb_stops_init (&stage->controls[i], step->controls[i], step);
}

static void
append_controls (GString *html, const Stage *stage, int number)
{
  const TbLessonStep *step = stage->step;

  g_string_append (html, "<div class=\"controls\">\n");
  for (int i = 0; i < stage->n_controls; i++)
    {
      g_autofree char *name = g_strdup_printf ("control-%d-%d", number, i);

      tb_stops_append_control (&stage->controls[i], html, name);
    }
  if (step->question.view == TB_LESSON_VIEW_DRIFT
      || tb_lesson_step_get_last_state (step)->view == TB_LESSON_VIEW_DRIFT)
    tb_article_append (html, "<label class=\"pause\"><input type=\"checkbox\"/> %s</label>\n", _ ("Pause"));
  g_string_append (html, "</div>\n");
}

/* How many combinations suit `room`, from the bytes of the question's pictures and of those that the answer
 * adds. */
static int
count_affordable (const TbLessonStep *step, const gsize bytes[2], gssize room)
{
  gssize cost = (gssize) MAX (MAX (bytes[0], bytes[1]), 1);

  /* A shorter chain is cut from the same picture, and a sheet has every value's already. */
  if (step->n_controls == 1 && step->question.view == TB_LESSON_VIEW_PYRAMID
      && g_str_equal (step->controls[0]->name, "mip-count"))
    return MOST_COMBINATIONS;
  if (step->n_controls == 1 && step->question.view == TB_LESSON_VIEW_CONTACT_SHEET)
    return ALL_CHOICES;
  if (room > 0 && cost * ALL_CHOICES <= USUAL_BYTES / 2)
    return (int) CLAMP (room / cost, ALL_CHOICES, MOST_COMBINATIONS);
  return LEAST_COMBINATIONS;
}

/* The pictures and their controls. The answer's own state goes to `answered`. `room` is in bytes. */
static gboolean
append_stage (TbArticle *article, GString *html, GString *answered, const TbLessonStep *step, int number,
              gssize room, GError **error)
{
  g_auto (Stage) stage = { NULL };
  g_autoptr (GString) asked = g_string_new (NULL);
  g_autoptr (GString) variants = g_string_new (NULL);
  GString *own[] = { asked, answered };
  gsize bytes[2] = { 0 };

  article->stage++;
  for (int phase = 0; phase < count_phases (step); phase++)
    {
      article->shown_bytes = 0;
      if (!tb_article_append_state (article, own[phase], get_own_state (step, phase), error))
        return FALSE;
      bytes[phase] = article->shown_bytes;
    }

  stage_init (&stage, step);

  int n_combinations = tb_stops_trim (stage.controls, stage.n_controls, count_affordable (step, bytes, room));
  for (int phase = 0; phase < count_phases (step); phase++)
    {
      g_autoptr (GString) start = g_string_new (NULL);

      begin_state (start, phase ? "answered" : "asked", phase, &stage, NULL);
      g_string_append (g_string_prepend (own[phase], start->str), "</div>\n");
      if (!append_variants (article, variants, &stage, phase, n_combinations, error))
        return FALSE;
    }

  g_string_append_printf (html, "<div class=\"stage\">\n<div class=\"states\">\n%s%s</div>\n", asked->str,
                          variants->str);
  append_controls (html, &stage, number);
  g_string_append (html, "</div>\n");
  return TRUE;
}

static void
append_terms (GString *html, const TbLessonStep *step)
{
  for (int i = 0; i < step->n_terms; i++)
    tb_article_append (html, "<p class=\"term\" dir=\"auto\"><dfn>%s</dfn> %s</p>\n", step->terms[i].name,
                       step->terms[i].definition);
}

static void
append_code (GString *html, const TbLessonStep *step)
{
  if (step->code)
    tb_article_append (html, "<pre tabindex=\"0\"><code>%s</code></pre>\n", step->code);
}

static void
append_answer (GString *html, const TbLessonStep *step, const char *answered)
{
  if (step->n_choices > 0)
    {
      tb_article_append (html,
                         "<ol class=\"choices\" data-correct=\"%d\" data-right=\"%s\" data-wrong=\"%s\">\n",
                         step->correct, _ ("Right."), _ ("Not quite."));
      for (int i = 0; i < step->n_choices; i++)
        tb_article_append (html, "<li dir=\"auto\">%s</li>\n", step->choices[i]);
      g_string_append (html, "</ol>\n");
    }

  tb_article_append (html, "<details><summary>%s</summary>\n<div class=\"answer\">\n", _ ("Show Why"));
  if (step->n_choices > 0)
    tb_article_append (html,
                       "<p class=\"correct\"><span class=\"verdict\"></span> %s <b dir=\"auto\">%s</b></p>\n",
                       _ ("The answer:"), step->choices[step->correct]);
  tb_article_append (html, "<p dir=\"auto\">%s</p>\n", step->answer.text);
  append_code (html, step);
  g_string_append_printf (html, "</div>\n%s</details>\n", answered);
}

static gboolean
append_step (TbArticle *article, GString *html, const TbLesson *lesson, int index, GError **error)
{
  const TbLessonStep *step = lesson->steps->pdata[index];
  gssize room = (USUAL_BYTES - (gssize) article->pictures->len) / (gssize) (lesson->steps->len - index);
  g_autofree char *title = g_strdup_printf (_ ("Step %d of %d"), index + 1, (int) lesson->steps->len);
  g_autoptr (GString) answered = g_string_new (NULL);

  tb_article_append (html, "<section id=\"step-%d\">\n<h2>%s</h2>\n", index + 1, title);
  append_terms (html, step);
  tb_article_append (html, "<p class=\"question\" dir=\"auto\">%s</p>\n", step->question.text);
  if (!append_stage (article, html, answered, step, index, room, error))
    return FALSE;

  if (step->answer.text)
    append_answer (html, step, answered->str);
  else
    append_code (html, step);
  g_string_append (html, "</section>\n");
  return TRUE;
}

/* The opening, or with a title the recap. */
static gboolean
append_prose (TbArticle *article, GString *html, const TbLessonStep *prose, const char *title, GError **error)
{
  g_string_append (html, "<section>\n");
  if (title)
    tb_article_append (html, "<h2>%s</h2>\n", title);
  tb_article_append (html, "<p class=\"lead\" dir=\"auto\">%s</p>\n", prose->question.text);
  append_terms (html, prose);
  if (!append_stage (article, html, NULL, prose, -1, 0, error))
    return FALSE;
  g_string_append (html, "</section>\n");
  return TRUE;
}

static gboolean
append_article (TbArticle *article, GString *html, const TbLesson *lesson, TbProgress *progress,
                GError **error)
{

  tb_article_append (html, "<main>\n<h1 dir=\"auto\">%s</h1>\n", lesson->title);
  if (lesson->opening && !append_prose (article, html, lesson->opening, NULL, error))
    return FALSE;
  for (guint i = 0; i < lesson->steps->len; i++)
    {
      if (!append_step (article, html, lesson, (int) i, error))
        {
          g_prefix_error (error, _ ("Step %u: "), i + 1);
          return FALSE;
        }
      if (g_cancellable_set_error_if_cancelled (article->cancellable, error)
          || !check_size (article->pictures->len + html->len, error))
        return FALSE;
      tb_progress_set (progress, (i + 1.0) / (lesson->steps->len + 1));
    }
  if (lesson->recap && !append_prose (article, html, lesson->recap, _ ("Recap"), error))
    return FALSE;

  g_autofree char *credit = g_strdup_printf (_ ("Made with Texelbench %s. Unless its caption names a GPU, a "
                                                "picture is drawn by the formulas of OpenGL."),
                                             TB_VERSION);
  tb_article_append (html, "</main>\n<footer><p>%s</p></footer>\n", credit);
  return TRUE;
}

/* That of the catalogue in use, whose header is the translation of no text. */
static char *
dup_language (void)
{
  static const char field[] = "\nLanguage: ";
  static const char no_text[] = "";
  const char *found = strstr (gettext (no_text), field);

  if (!found)
    return g_strdup ("en");
  found += strlen (field);
  return g_strdelimit (g_strndup (found, strcspn (found, "@\n")), "_", '-');
}

/* Ended by a zero, as every resource is. */
static GBytes *
get_file (const char *name)
{
  g_autofree char *path = g_strconcat ("/io/github/texelbench/lesson-page/", name, NULL);

  return g_resource_lookup_data (tb_lesson_page_files_get_resource (), path, 0, NULL);
}

static GBytes *
assemble (const TbLesson *lesson, const char *pictures, const char *body)
{
  g_autoptr (GBytes) style = get_file ("page.css");
  g_autoptr (GBytes) script = get_file ("page.js");
  g_autofree char *language = dup_language ();
  GString *html = g_string_new (NULL);

  tb_article_append (
      html,
      "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\"/>\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
      "style-src 'unsafe-inline'; script-src 'unsafe-inline'\"/>\n"
      "<link rel=\"icon\" href=\"data:,\"/>\n<title>%s</title>\n",
      language, lesson->title);
  g_string_append_printf (
      html, "<style>\n%s%s</style>\n</head>\n<body>\n%s<script>\n%s</script>\n</body>\n</html>\n",
      (const char *) g_bytes_get_data (style, NULL), pictures, body,
      (const char *) g_bytes_get_data (script, NULL));
  return g_string_free_to_bytes (html);
}

static gboolean
check_frames (const TbLesson *lesson, GError **error)
{
  gint64 n_pixels = 0;

  for (int i = 0; i < tb_lesson_count_pages (lesson); i++)
    for (int phase = 0; phase < count_phases (tb_lesson_get_page (lesson, i)); phase++)
      {
        const int *size = get_own_state (tb_lesson_get_page (lesson, i), phase).state->document.scene.size;

        n_pixels += (gint64) size[0] * size[1];
        if (MAX (size[0], size[1]) > TB_LESSON_PAGE_MAX_SIDE)
          {
            g_set_error (
                error, TB_ERROR, TB_ERROR_LIMIT,
                _ ("A frame of %d×%d is too large for a web page, which takes up to %d pixels a side"),
                size[0], size[1], TB_LESSON_PAGE_MAX_SIDE);
            return FALSE;
          }
      }
  if (n_pixels <= (gint64) TB_LESSON_PAGE_MAX_MEGAPIXELS * 1000000)
    return TRUE;

  g_set_error (
      error, TB_ERROR, TB_ERROR_LIMIT,
      _ ("The frames have more than %d million pixels in all. Use smaller ones, or split the lesson"),
      TB_LESSON_PAGE_MAX_MEGAPIXELS);
  return FALSE;
}

GBytes *
tb_lesson_page_render (const TbLesson *lesson, TbRuntime *runtime, TbProgress *progress,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) pictures = g_string_new (NULL);
  g_autoptr (GString) body = g_string_new (NULL);
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  TbArticle article = { runtime, cancellable, pictures, numbers };

  tb_progress_set (progress, 0);
  if (!check_frames (lesson, error) || !append_article (&article, body, lesson, progress, error)
      || !check_size (pictures->len + body->len, error))
    return NULL;

  tb_progress_set (progress, 1);
  return assemble (lesson, pictures->str, body->str);
}
