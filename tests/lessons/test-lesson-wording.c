/* The built-in lessons as a course: words come before their use, and guessing does not pay. */
#include <math.h>

#include "lessons/tb-lesson.h"
#include "support/tb-test-draw.h"

#define LONGEST_TEXT 260
#define LONGEST_CODE_LINE 38

/* Each term, the lesson that defines it, and what counts as using it. */
static const struct
{
  const char *term;
  int lesson;
  const char *pattern;
} jargon[] = {
  { "GPU", 1, "GPUs?" },
  { "Texture", 1, "textures?" },
  { "Quad", 1, "quads?" },
  { "OpenGL", 1, "OpenGL" },
  { "Pixel", 1, "pixels?" },
  { "Texel", 1, "texels?" },
  { "Coordinates", 1, "coordinates?|s and t" },
  { "Pinned pixel", 1, "pin(ned)?" },
  { "Shader", 1, "shaders?" },
  { "Vertex", 2, "vert(ex|ices)" },
  { "Interpolate", 2, "interpolat\\w+" },
  { "Wrap mode", 3, "wrap\\w*" },
  { "Clamp", 3, "clamp\\w*" },
  { "Border colour", 3, "borders?" },
  { "Filter", 4, "filter\\w*" },
  { "Linear", 4, "linear" },
  { "Nearest", 4, "(?-i)Nearest" },
  { "Magnified", 5, "magnifi\\w+" },
  { "Weight", 5, "weigh\\w*" },
  { "Channel", 5, "channels?" },
  { "Tap", 5, "taps?" },
  { "Minified", 5, "minif\\w+" },
  { "Aliasing", 6, "alias\\w*" },
  { "Mip levels", 6, "mips?|levels?" },
  { "Trilinear", 6, "trilinear" },
  { "Mipmap", 7, "mipmaps?|pyramid" },
  { "Base level", 7, "base level" },
  { "Box filter", 7, "box" },
  { "Power of two", 7, "powers? of two" },
  { "Footprint", 8, "footprints?" },
  { "λ", 8, "λ|LOD|level of detail" },
  { "Derivative", 8, "derivatives?" },
  { "Sample", 10, "sampl\\w+" },
  { "Anisotropy", 10, "anisotrop\\w+" },
  { "Bias", 10, "bias" },
  { "Upload", 11, "upload\\w*" },
  { "OpenGL ES", 11, "ES|WebGL" },
  { "Format", 11, "formats?" },
  { "sRGB", 11, "sRGB\\w*" },
  { "Alpha", 11, "alpha|clear" },
  { "Cube map", 11, "cube" },
  { "Tile", 12, "tiles?" },
  { "Seam", 12, "seams?" },
  { "Ideal", 12, "ideal" },
  { "Overlap", 13, "overlap\\w*" },
  { "Max level", 13, "max level" },
  { "Atlas", 14, "atlas(es)?" },
  { "Cell", 14, "cells?" },
  { "Bleeding", 14, "bleed\\w*" },
  { "Inset", 14, "inset" },
  { "Gutter", 14, "gutters?" },
  { "Specification", 15, "specification" },
  { "Reference", 15, "reference" },
  { "Simulated GPU", 15, "simulated" },
  { "Verdict", 15, "verdicts?|permitted" },
};

typedef struct
{
  int lesson;
  const TbLessonStep *step;
} Page;

static GArray *pages; /* of Page, through the whole course */

static char *
dup_words (const TbLessonStep *step)
{
  GString *words = g_string_new (step->question.text);

  for (int t = 0; t < step->n_terms; t++)
    g_string_append_printf (words, " %s %s", step->terms[t].name, step->terms[t].definition);
  for (int c = 0; c < step->n_choices; c++)
    g_string_append_printf (words, " %s", step->choices[c]);
  g_string_append_printf (words, " %s", tb_lesson_step_get_last_state (step)->text);
  return g_string_free (words, FALSE);
}

static gboolean
defines (const TbLessonStep *step, const char *term)
{
  for (int t = 0; t < step->n_terms; t++)
    if (g_str_equal (step->terms[t].name, term))
      return TRUE;
  return FALSE;
}

static void
test_terms_come_first (void)
{
  gsize n_terms = 0;

  for (gsize j = 0; j < G_N_ELEMENTS (jargon); j++)
    {
      g_autofree char *pattern = g_strdup_printf ("\\b(%s)\\b", jargon[j].pattern);

      for (guint p = 0; p < pages->len; p++)
        {
          const Page *page = &g_array_index (pages, Page, p);
          g_autofree char *words = dup_words (page->step);

          if (!g_regex_match_simple (pattern, words, G_REGEX_CASELESS, 0))
            continue;
          if (!defines (page->step, jargon[j].term) || page->lesson != jargon[j].lesson)
            g_test_fail_printf ("“%s” is first met in lesson %d: %s", jargon[j].term, page->lesson, words);
          break;
        }
    }

  for (guint p = 0; p < pages->len; p++)
    n_terms += g_array_index (pages, Page, p).step->n_terms;
  g_assert_cmpuint (n_terms, ==, G_N_ELEMENTS (jargon));
}

static void
test_texts_are_short (void)
{
  for (guint p = 0; p < pages->len; p++)
    {
      const TbLessonStep *step = g_array_index (pages, Page, p).step;
      g_auto (GStrv) lines = g_strsplit (step->code ? step->code : "", "\n", -1);

      g_assert_cmpint (g_utf8_strlen (step->question.text, -1), <=, LONGEST_TEXT);
      g_assert_cmpint (g_utf8_strlen (tb_lesson_step_get_last_state (step)->text, -1), <=, LONGEST_TEXT);
      for (char **line = lines; *line; line++)
        g_assert_cmpint (g_utf8_strlen (*line, -1), <=, LONGEST_CODE_LINE);
    }
}

/* A way to guess rates each choice without reading it, and picks at random among the best. `before` has the
 * places of the last two right answers, the later first. */
typedef enum
{
  GUESS_PLACE,
  GUESS_AFTER_LAST,
  GUESS_AFTER_LAST_BUT_ONE,
  GUESS_LENGTH,
  N_GUESSES
} Guess;

static long
rate (Guess guess, int variant, const TbLessonStep *step, int choice, const int *before)
{
  if (guess == GUESS_LENGTH)
    return g_utf8_strlen (step->choices[choice], -1) * (variant ? 1 : -1);
  if (guess == GUESS_PLACE)
    return choice == variant;
  return choice == (before[guess == GUESS_AFTER_LAST_BUT_ONE] + variant) % step->n_choices;
}

static double
score (Guess guess, int variant, const TbLessonStep *step, const int *before)
{
  long right = rate (guess, variant, step, step->correct, before);
  int ties = 0;

  for (int c = 0; c < step->n_choices; c++)
    {
      if (rate (guess, variant, step, c, before) > right)
        return 0;
      ties += rate (guess, variant, step, c, before) == right;
    }
  return 1.0 / ties;
}

/* Every way scores within a standard deviation of chance. The questions with two choices are Yes or No. */
static void
test_guessing_does_not_pay (gconstpointer data)
{
  int n_choices = GPOINTER_TO_INT (data);

  for (Guess guess = 0; guess < N_GUESSES; guess++)
    for (int variant = 0; variant < (guess == GUESS_LENGTH ? 2 : n_choices); variant++)
      {
        int before[2] = { 0 };
        double asked = 0, right = 0;

        for (guint p = 0; p < pages->len; p++)
          {
            const TbLessonStep *step = g_array_index (pages, Page, p).step;

            if (step->n_choices != n_choices)
              continue;
            asked++;
            right += score (guess, variant, step, before);
            before[1] = before[0];
            before[0] = step->correct;
          }

        g_assert_cmpfloat (asked, >=, 20);
        if (fabs (right - asked / n_choices) > sqrt (asked * (n_choices - 1)) / n_choices)
          g_test_fail_printf ("Guess %u.%d gets %g of %g right", guess, variant, right, asked);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (GPtrArray) lessons = g_ptr_array_new_with_free_func ((GDestroyNotify) tb_lesson_unref);
  g_autoptr (GArray) course = g_array_new (FALSE, FALSE, sizeof (Page));

  for (int number = 1; number <= tb_lesson_count (); number++)
    {
      g_autofree char *location = tb_lesson_dup_location (number);
      TbLesson *lesson = tb_lesson_open (location, tb_test_get_runtime (), NULL, NULL, NULL);

      g_assert_true (lesson && lesson->opening && lesson->recap);
      g_ptr_array_add (lessons, lesson);
      for (int p = 0; p < tb_lesson_count_pages (lesson); p++)
        g_array_append_vals (course, &(Page){ number, tb_lesson_get_page (lesson, p) }, 1);
    }
  pages = course;

  g_test_add_func ("/lesson-wording/terms-come-first", test_terms_come_first);
  g_test_add_func ("/lesson-wording/texts-are-short", test_texts_are_short);
  g_test_add_data_func ("/lesson-wording/guessing/yes-or-no", GINT_TO_POINTER (2),
                        test_guessing_does_not_pay);
  g_test_add_data_func ("/lesson-wording/guessing/three", GINT_TO_POINTER (3), test_guessing_does_not_pay);
  return tb_test_run ();
}
