#include <glib/gi18n.h>
#include <math.h>

#include "base/tb-error.h"
#include "cli/tb-subject.h"
#include "runtime/tb-diagnosis.h"
#include "text/tb-seam-wording.h"

static char *zoom_out;
static int accept = TB_SEAM_PIXEL_ERROR;

static const GOptionEntry options[] = {
  { "zoom-out", 0, 0, G_OPTION_ARG_STRING, &zoom_out,
    N_ ("Recommend an overlap for zooms down to Z, such as 0.125; 8 means the same. The default is the "
        "view’s "
        "zoom."),
    "Z" },
  { "accept", 0, 0, G_OPTION_ARG_INT, &accept,
    N_ ("The error that the recommendation accepts, in 255; the default is 2."), "N" },
  { NULL },
};

static gboolean
parse_zoom_out (double *zoom, GError **error)
{
  char *end = NULL;
  double number = g_ascii_strtod (zoom_out, &end);

  *zoom = number > 1 ? 1 / number : number;
  if (!*end && number > 0 && isfinite (number))
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("--zoom-out cannot be “%s”: it takes a number above 0, such as 0.125 or 8"), zoom_out);
  return FALSE;
}

static void
add_summary (TbInvocation *invocation, JsonObject *json, const TbSeamSummary *summary)
{
  json_object_set_string_member (json, "summary", summary->sentence);
  g_string_append_printf (invocation->text, "%s\n", summary->sentence);
  tb_invocation_add_keys (invocation, json, "fix", summary->fix_label, summary->fix);
}

static void
set_levels (JsonObject *json, const TbSeamLevels *levels)
{
  JsonArray *array = tb_json_add_array (json, "levels");

  for (int level = 0; level < levels->n_levels; level++)
    {
      JsonObject *object = tb_json_append_object (array);

      json_object_set_int_member (object, "level", level);
      json_object_set_int_member (object, "max_error", levels->levels[level].max_error);
    }
  json_object_set_int_member (json, "clean_through_level", levels->clean_through_level);
}

/* The errors, or with `is_heading` the levels' numbers. */
static void
append_levels (GString *text, const char *label, const TbSeamLevels *levels, gboolean is_heading)
{
  g_string_append_printf (text, "%s%*s", label, (int) MAX (16 - g_utf8_strlen (label, -1), 0), "");
  for (int level = 0; level < levels->n_levels; level++)
    g_string_append_printf (text, "%5d", is_heading ? level : levels->levels[level].max_error);
}

static void
add_levels (TbInvocation *invocation, const TbDrawList *list, const TbSeamLevels *levels)
{
  g_autofree char *camera = tb_seam_levels_dup_camera (levels, list, TB_WORST_LEVEL);
  GString *text = invocation->text;

  set_levels (invocation->json, levels);
  if (levels->n_levels > 0 && tb_scene_has_trait (&list->scene, TB_TRAIT_JOINS))
    {
      g_string_append_c (text, '\n');
      append_levels (text, _ ("Level"), levels, TRUE);
      g_string_append_c (text, '\n');
      append_levels (text, _ ("Largest error"), levels, FALSE);
      if (levels->clean_through_level < 0)
        g_string_append_printf (text, "\n%s\n", _ ("Over every join, level 0 already has seams."));
      else
        g_string_append_printf (text, _ ("\nEvery join is clean through level %d.\n"),
                                levels->clean_through_level);
    }
  tb_invocation_add_keys (invocation, invocation->json, "worst_view", _ ("To see the worst"), camera);
}

static void
add_tileability (TbInvocation *invocation, const TbTileability axes[2])
{
  JsonArray *array = tb_json_add_array (invocation->json, "tileability");

  g_string_append_c (invocation->text, '\n');
  for (int axis = 0; axis < 2; axis++)
    {
      g_autofree char *sentence = tb_seam_wording_dup_tileability (axes, axis);
      JsonObject *object = tb_json_append_object (array);

      json_object_set_string_member (object, "axis", axis ? "t" : "s");
      json_object_set_boolean_member (object, "tiles", axes[axis].tiles);
      tb_json_set_number (object, "score", axes[axis].score);
      tb_json_set_number (object, "join_step", axes[axis].join_step);
      tb_json_set_number (object, "mean_step", axes[axis].mean_step);
      tb_json_set_number (object, "largest_step", axes[axis].largest_step);
      g_string_append_printf (invocation->text, "%s\n", sentence);
    }
}

static void
add_table (TbInvocation *invocation, const TbOverlapTable *table)
{
  JsonArray *array = tb_json_add_array (invocation->json, "overlaps");

  g_string_append_c (invocation->text, '\n');
  append_levels (invocation->text, _ ("Overlap / level"), &table->rows[0].levels, TRUE);
  g_string_append_printf (invocation->text, "   %s\n", _ ("Memory"));
  for (int i = 0; i < table->n_rows; i++)
    {
      const TbOverlapRow *row = &table->rows[i];
      JsonObject *object = tb_json_append_object (array);
      g_autofree char *label = g_strdup_printf ("%c %5d", i == table->current ? '>' : ' ', row->overlap);
      g_autofree char *memory = tb_seam_wording_dup_memory (table, i);

      json_object_set_int_member (object, "overlap", row->overlap);
      json_object_set_int_member (object, "tiles", row->n_tiles);
      json_object_set_int_member (object, "bytes", row->bytes);
      json_object_set_int_member (object, "aligned_through_level", row->aligned_through);
      set_levels (object, &row->levels);
      append_levels (invocation->text, label, &row->levels, FALSE);
      g_string_append_printf (invocation->text, "   %s\n", memory);
    }
}

/* Returns whether the scene's own overlap is enough. */
static gboolean
add_advice (TbInvocation *invocation, const TbScene *scene, const TbOverlapTable *table, double zoom)
{
  TbOverlapAdvice advice = tb_overlap_table_advise (table, scene, zoom, accept);
  g_autofree char *misalignment = tb_seam_wording_dup_misalignment (scene);
  g_auto (TbSeamSummary) overlap = { 0 };
  g_auto (TbSeamSummary) max_level = { 0 };
  JsonObject *json = json_object_new ();

  json_object_set_boolean_member (invocation->json, "misaligned", misalignment != NULL);
  json_object_set_object_member (invocation->json, "recommendation", json);
  tb_json_set_number (json, "zoom", zoom);
  json_object_set_int_member (json, "level", advice.level);
  json_object_set_int_member (json, "accept", accept);
  if (advice.row_through == advice.level)
    json_object_set_int_member (json, "overlap", table->rows[advice.row].overlap);
  else
    json_object_set_null_member (json, "overlap");

  if (misalignment)
    g_string_append_printf (invocation->text, "%s\n", misalignment);
  g_string_append_printf (invocation->text, _ ("\nA zoom of %.3g reads down to level %d.\n"), zoom,
                          advice.level);
  tb_seam_summary_init_advice (&overlap, scene, table, &advice);
  add_summary (invocation, json, &overlap);

  tb_seam_summary_init_max_level (&max_level, scene, &advice);
  if (max_level.sentence)
    {
      JsonObject *other = json_object_new ();

      json_object_set_object_member (json, "alternative", other);
      add_summary (invocation, other, &max_level);
    }
  return advice.current_through == advice.level;
}

static gboolean
add_view (TbInvocation *invocation, TbDrawList *list, gint64 *affected, GError **error)
{
  g_autoptr (TbDifference) seams = tb_seam_difference_new (list, NULL, NULL, error);
  g_auto (TbSeamSummary) summary = { 0 };
  g_autoptr (TbDiagnosis) diagnosis =
      seams ? tb_diagnosis_new (list, &invocation->document.engine, TB_SEAM_CAUSES, NULL, error) : NULL;

  if (!diagnosis)
    return FALSE;

  *affected = tb_seam_difference_count_affected (seams);
  json_object_set_int_member (invocation->json, "pixels", tb_difference_count_above (seams, -1));
  json_object_set_int_member (invocation->json, "pixels_affected", *affected);
  json_object_set_int_member (invocation->json, "max_error", seams->max_error);
  tb_seam_summary_init (&summary, list, seams, diagnosis);
  add_summary (invocation, invocation->json, &summary);
  if (*affected > 0)
    g_string_append_printf (invocation->text, _ ("The largest error in view is %d in 255, at pixel %d,%d.\n"),
                            seams->max_error, seams->worst[0], seams->worst[1]);
  return TRUE;
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  double zoom = 0;

  if (!tb_option_check_range ("--accept", accept, 0, 255, error)
      || (zoom_out && !parse_zoom_out (&zoom, error)))
    return TB_EXIT_FAILED;

  invocation->arguments.recognizes_layout = !zoom_out;

  g_autoptr (TbDrawList) list = tb_invocation_open (invocation, error);
  if (!list)
    return TB_EXIT_FAILED;

  tb_subject_describe (invocation);

  const TbScene *scene = &list->scene;
  gboolean repeats = tb_scene_has_trait (scene, TB_TRAIT_REPEATS);
  gboolean has_table =
      tb_scene_has_trait (scene, TB_TRAIT_TILES) && tb_draw_list_get_completeness (list) == TB_COMPLETE;
  TbTileability tileability[2];
  TbOverlapTable table = { 0 };
  gint64 affected = 0;

  if (zoom_out && !tb_scene_has_trait (scene, TB_TRAIT_TILES))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("--zoom-out recommends an overlap, so it needs --layout=split"));
      return TB_EXIT_FAILED;
    }

  if (repeats)
    tb_tileability_measure (tileability, invocation->document.source->image);
  if (!add_view (invocation, list, &affected, error)
      || !(has_table ? tb_overlap_table_measure (&table, list, NULL, NULL, error)
                     : tb_seam_levels_measure (&table.rows[0].levels, list->textures, scene, NULL, error)))
    return TB_EXIT_FAILED;

  add_levels (invocation, list, &table.rows[table.current].levels);
  if (repeats)
    add_tileability (invocation, tileability);
  if (has_table)
    {
      add_table (invocation, &table);
      if (!add_advice (invocation, scene, &table, zoom_out ? zoom : list->camera.zoom) && zoom_out)
        return TB_EXIT_FOUND;
    }
  return affected > 0 ? TB_EXIT_FOUND : TB_EXIT_CLEAN;
}

const TbCommand tb_command_seams = {
  "seams", "SOURCE [--zoom-out=Z] [--accept=N]",
  N_ ("Measures seams against the uncut image, and recommends an overlap."), options, run
};
