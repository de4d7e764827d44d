#include "support/tb-test-claim.h"

#include <math.h>

#include "analysis/seams/tb-seam-levels.h"
#include "runtime/tb-judgement.h"
#include "runtime/tb-simulation.h"
#include "sampler/tb-trace.h"
#include "support/tb-test-draw.h"

typedef struct
{
  TbDocument document;
  int pin[2];
  int simulation;
  TbImage *kept; /* a frame to compare with */
} Bench;

typedef struct
{
  const char *name;
  double value;
} Figure;

/* Each group of measures gives NAN for a name that is not its own. */
#define FIND(...) find (name, (const Figure[]){ __VA_ARGS__, { NULL } })

static double
find (const char *name, const Figure *figures)
{
  for (; figures->name; figures++)
    if (g_str_equal (figures->name, name))
      return figures->value;
  return NAN;
}

static double
measure_color (const char *name, TbRgba color)
{
  return FIND ({ "red", tb_rgba_channel (color, 0) }, { "green", tb_rgba_channel (color, 1) },
               { "blue", tb_rgba_channel (color, 2) }, { "alpha", tb_rgba_channel (color, 3) });
}

static double
measure_trace (const char *name, const int *at, const TbTrace *trace)
{
  double taps = 0;
  double weight = 0;
  double column = 0;
  double share = 0;
  double border = 0;
  double border_taps = 0;

  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    {
      taps += tap->weight > 0;
      weight += tap->index[0] == at[0] && tap->index[1] == at[1] ? tap->weight : 0;
      column += tap->index[0] == at[0] ? tap->weight : 0;
      share += tap->level == at[0] ? tap->weight : 0;
      border += tap->is_border ? tap->weight : 0;
      border_taps += tap->is_border && tap->weight > 0;
    }
  return FIND ({ "s", trace->st[0] }, { "t", trace->st[1] }, { "u", trace->taps[0].at[0] },
               { "v", trace->taps[0].at[1] }, { "across", hypot (trace->d[0][0], trace->d[0][1]) },
               { "down", hypot (trace->d[1][0], trace->d[1][1]) }, { "rho", trace->rho },
               { "lambda", trace->lambda }, { "magnified", trace->is_magnified },
               { "probes", trace->n_probes }, { "taps", taps }, { "weight", weight }, { "column", column },
               { "share", share }, { "border", border }, { "border-taps", border_taps },
               { "tap-red", tb_rgba_channel (trace->taps[CLAMP (at[0], 0, TB_MAX_TAPS - 1)].rgba, 0) });
}

static double
measure_texture (const char *name, const int *at, const TbDrawList *list, const TbTexture *texture)
{
  const TbImage *level = texture->levels[CLAMP (at[0], 0, texture->n_levels - 1)];
  double first = texture->levels[0]->width * texture->levels[0]->height;
  double texels = 0;

  for (int i = 0; i < texture->n_levels; i++)
    texels += texture->levels[i]->width * texture->levels[i]->height;
  return FIND (
      { "levels", texture->n_levels }, { "width", level->width }, { "height", level->height },
      { "texel-red",
        tb_rgba_channel (level->texels[at[2] % level->height * level->stride + at[1] % level->width], 0) },
      { "extra-memory", texels / first - 1 }, { "scale", (double) level->width / texture->levels[0]->width },
      { "area", level->width * level->height / first },
      { "textures", tb_texture_set_get_count (list->textures) },
      { "complete", tb_draw_list_get_completeness (list) == TB_COMPLETE });
}

static double
measure_frame (const char *name, const TbDrawList *list)
{
  g_autoptr (TbImage) frame = tb_runtime_draw_reference (list, NULL);
  gboolean has_red[256] = { FALSE };
  int least = -1;
  int most = -1;
  int step = 255;

  for (int y = 0; y < frame->height; y++)
    for (int x = 0; x < frame->width; x++)
      has_red[tb_rgba_channel (tb_image_get_row (frame, y)[x], 0)] = TRUE;
  for (int red = 0; red < 256; red++)
    if (has_red[red])
      {
        if (least < 0)
          least = red;
        else
          step = MIN (step, red - most);
        most = red;
      }
  return FIND ({ "least-red", least }, { "most-red", most }, { "red-step", step });
}

/* The side of the largest squares of one colour that tile the frame. */
static int
measure_block (const TbImage *frame)
{
  for (int side = MIN (frame->width, frame->height);; side--)
    {
      gboolean is_plain = TRUE;

      for (int y = 0; is_plain && y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
          is_plain &= tb_image_get_row (frame, y)[x] == tb_image_get_row (frame, y - y % side)[x - x % side];
      if (is_plain)
        return side;
    }
}

static double
measure_difference (const char *name, const Bench *bench, const TbDifference *difference)
{
  return FIND ({ "here", tb_difference_get_row (difference, bench->pin[1])[bench->pin[0]] },
               { "max", difference->max_error });
}

static double
measure_verdicts (const char *name, const Bench *bench, TbDrawList *list, TbImage *frame)
{
  g_autoptr (TbVerdicts) verdicts = tb_judgement_run (
      tb_test_get_runtime (), list, frame, tb_simulation_get_precision (bench->simulation, 0), NULL);
  TbReason reason = tb_verdicts_get_reason (verdicts, bench->pin[0], bench->pin[1]);

  for (TbVerdict verdict = 0; verdict < TB_N_VERDICTS; verdict++)
    if (g_str_equal (name, tb_verdict_infos[verdict].name))
      return (double) verdicts->by_verdict[verdict];
  for (TbReason other = 0; other < TB_N_REASONS; other++)
    if (g_str_has_prefix (name, "is-") && g_str_equal (name + strlen ("is-"), tb_reason_infos[other].name))
      return reason == other;
  return measure_difference (name, bench, verdicts->difference);
}

static double
measure_gpu (const char *name, const Bench *bench, TbDrawList *list)
{
  g_autoptr (TbImage) frame =
      tb_simulation_draw (bench->simulation, tb_test_get_runtime (), list, NULL, NULL);

  g_assert_nonnull (frame);
  if (g_str_equal (name, "block"))
    return measure_block (frame);

  double value = measure_color (name, tb_image_get_row (frame, bench->pin[1])[bench->pin[0]]);
  return isnan (value) ? measure_verdicts (name, bench, list, frame) : value;
}

static double
count_choices (const TbKey *key)
{
  int count = 0;

  while (key && key->choices && key->choices[count].name)
    count++;
  return count ? (double) count : NAN;
}

static double
measure_seams (const char *name, const int *at, const Bench *bench, TbDrawList *list)
{
  g_autoptr (TbImage) frame = tb_runtime_draw_reference (list, NULL);
  g_autoptr (TbDrawList) uncut = tb_draw_list_new_ideal (list, NULL, NULL);
  g_autoptr (TbImage) ideal = tb_runtime_draw_reference (uncut, NULL);
  g_autoptr (TbDifference) difference = tb_difference_new (frame, ideal, NULL);
  double value = measure_difference (name, bench, difference);
  TbSeamLevels levels;

  if (!isnan (value))
    return value;
  g_assert_true (tb_seam_levels_measure (&levels, list->textures, &list->scene, NULL, NULL));
  return FIND ({ "level", levels.levels[at[0]].max_error }, { "clean-through", levels.clean_through_level });
}

static double
measure (const char *name, const int *at, const Bench *bench)
{
  g_autoptr (TbDrawList) list =
      tb_test_new_draw_list (tb_test_lend_image (bench->document.source), &bench->document.scene);
  const TbKey *key = tb_key_find (name, NULL);
  const char *part = strchr (name, '.') ? strchr (name, '.') + 1 : name;
  TbTrace trace = { 0 };

  tb_trace_init (&trace, list, bench->pin[0], bench->pin[1]);
  if (key)
    return tb_key_get_number (key, &list->scene, at[0]);
  if (g_str_has_prefix (name, "pixel."))
    return measure_color (part, trace.pixel);
  if (g_str_has_prefix (name, "texture."))
    return measure_texture (part, at, list, tb_texture_set_get (list->textures, list->patches[0].texture));
  if (g_str_has_prefix (name, "frame."))
    return measure_frame (part, list);
  if (g_str_has_prefix (name, "seam."))
    return measure_seams (part, at, bench, list);
  if (g_str_has_prefix (name, "gpu."))
    return measure_gpu (part, bench, list);
  if (g_str_has_prefix (name, "choices."))
    return count_choices (tb_key_find (part, NULL));
  if (g_str_has_prefix (name, "kept."))
    return bench->kept ? measure_verdicts (part, bench, list, bench->kept) : NAN;
  return trace.patch ? measure_trace (name, at, &trace) : NAN;
}

static void
start_from (Bench *bench, const TbLessonState *state)
{
  tb_document_assign (&bench->document, &state->document);
  memcpy (bench->pin, state->pin, sizeof bench->pin);
  bench->simulation = state->gpu ? tb_simulation_find (state->gpu, NULL) : TB_SIMULATION_NONE;
  g_assert_cmpint (bench->simulation, >=, 0);
}

static void
read_ints (const char *text, int *values, int count)
{
  g_auto (GStrv) words = g_strsplit (text, ",", count);

  for (int i = 0; words[i]; i++)
    values[i] = (int) g_ascii_strtoll (words[i], NULL, 10);
}

static gboolean
obey (Bench *bench, const TbLessonStep *step, const char *word)
{
  if (g_str_equal (word, "question") || g_str_equal (word, "answer"))
    start_from (bench, word[0] == 'q' ? &step->question : &step->answer);
  else if (g_str_equal (word, "keep"))
    {
      g_clear_pointer (&bench->kept, tb_image_unref);
      bench->kept =
          tb_test_draw_reference (tb_test_lend_image (bench->document.source), &bench->document.scene);
    }
  else if (g_str_has_prefix (word, "@"))
    read_ints (word + 1, bench->pin, 2);
  else
    return g_str_has_prefix (word, "+") && tb_scene_set_all (&bench->document.scene, word + 1, NULL);
  return TRUE;
}

/* A value is equal to a number if it rounds to it, at as many decimals as are written, or three if none are.
 */
static gboolean
holds (double value, char relation, const char *written)
{
  double expected = g_ascii_strtod (written, NULL);
  const char *point = strchr (written, '.');

  if (relation == '=')
    return fabs (value - expected) <= 0.5001 * pow (10, point ? -(double) strlen (point + 1) : -3);
  return relation == '<' ? value < expected : value > expected;
}

static void
check_claim (const Bench *bench, const char *word, GArray *numbers, GString *faults)
{
  /* Pieces 1 to 4: the name, its indices, the relation and the number. */
  g_auto (GStrv) pieces =
      g_regex_split_simple ("^([a-z.-]+)(?:\\(([-\\d,]+)\\))?([=<>])(-?[\\d.]+)$", word, 0, 0);
  int at[3] = { 0 };

  if (g_strv_length (pieces) < 5)
    {
      g_string_append_printf (faults, " “%s” is not a check.", word);
      return;
    }

  read_ints (pieces[2], at, G_N_ELEMENTS (at));
  double value = measure (pieces[1], at, bench);
  if (!holds (value, pieces[3][0], pieces[4]))
    g_string_append_printf (faults, " %s, but it is %g.", word, value);

  double expected = g_ascii_strtod (pieces[4], NULL);
  g_array_append_val (numbers, expected);
  for (int i = 0; pieces[2][0] && i < (strchr (pieces[2], ',') ? 2 : 1); i++)
    {
      double index = at[i];
      g_array_append_val (numbers, index);
    }
}

char *
tb_test_claims_check (const TbLessonStep *step, const char *line, GArray *numbers)
{
  g_auto (GStrv) words = g_strsplit_set (line, " \n", -1);
  GString *faults = g_string_new (NULL);
  Bench bench = { 0 };

  start_from (&bench, tb_lesson_step_get_last_state (step));
  for (char **word = words; *word; word++)
    if (**word && !obey (&bench, step, *word))
      check_claim (&bench, *word, numbers, faults);

  tb_document_clear (&bench.document);
  g_clear_pointer (&bench.kept, tb_image_unref);
  return g_string_free (faults, faults->len == 0);
}
