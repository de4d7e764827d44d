#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "cli/tb-judging.h"
#include "text/tb-explanation.h"
#include "text/tb-help.h"
#include "text/tb-wording.h"

static char *position;

static const GOptionEntry options[] = {
  { "at", 0, 0, G_OPTION_ARG_STRING, &position, N_ ("The pixel, counted from 0 at the top left."), "X,Y" },
  TB_JUDGING_OPTIONS,
  { NULL },
};

static gboolean
parse_position (const TbScene *scene, int at[2], GError **error)
{
  g_auto (GStrv) parts = g_strsplit (position ? position : "", ",", -1);
  gboolean is_valid = g_strv_length (parts) == 2;

  for (int axis = 0; is_valid && axis < 2; axis++)
    {
      gint64 number = 0;

      is_valid =
          g_ascii_string_to_signed (g_strstrip (parts[axis]), 10, 0, scene->size[axis] - 1, &number, NULL);
      at[axis] = (int) number;
    }

  if (!is_valid)
    g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                 _ ("--at cannot be “%s”: it takes a pixel from 0,0 to %d,%d"), position ? position : "",
                 scene->size[0] - 1, scene->size[1] - 1);
  return is_valid;
}

static void
set_rgba (JsonObject *object, const char *name, TbRgba rgba)
{
  JsonArray *array = tb_json_add_array (object, name);

  for (int c = 0; c < 4; c++)
    json_array_add_int_element (array, tb_rgba_channel (rgba, c));
}

static void
set_quad (JsonObject *object, const char *name, const TbPatch *patch)
{
  JsonArray *array = tb_json_add_array (object, name);

  json_array_add_int_element (array, patch->column);
  json_array_add_int_element (array, patch->row);
}

static void
set_owner (JsonObject *object, TbTexelOwner owner)
{
  if (owner.cell == TB_NO_CELL)
    json_object_set_null_member (object, "cell");
  else
    json_object_set_int_member (object, "cell", owner.cell);
  json_object_set_boolean_member (object, "gutter", owner.is_gutter);
  tb_json_set_number (object, "own_share", owner.own_share);
}

static void
write_json (JsonObject *json, const TbTrace *trace, const TbDrawList *list)
{
  const TbScene *scene = &list->scene;
  const struct
  {
    const char *name;
    double value;
  } numbers[] = {
    { "s", trace->st[0] },       { "t", trace->st[1] },       { "du_dx", trace->d[0][0] },
    { "dv_dx", trace->d[0][1] }, { "du_dy", trace->d[1][0] }, { "dv_dy", trace->d[1][1] },
    { "rho", trace->rho },       { "lambda", trace->lambda },
  };

  json_object_set_int_member (json, "x", trace->x);
  json_object_set_int_member (json, "y", trace->y);
  json_object_set_boolean_member (json, "covered", trace->patch != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    tb_json_set_number (json, numbers[i].name, trace->patch ? numbers[i].value : __builtin_nan (""));
  if (trace->patch)
    {
      json_object_set_boolean_member (json, "magnified", trace->is_magnified);
      set_quad (json, "quad", trace->patch);
      if (tb_scene_has_trait (scene, TB_TRAIT_CELLS))
        json_object_set_int_member (
            json, "cell", tb_layout_get_cell (&list->layout, trace->patch->column, trace->patch->row));
    }

  JsonArray *taps = tb_json_add_array (json, "taps");
  for (const TbTap *tap = trace->taps; tap < trace->taps + trace->n_taps; tap++)
    {
      JsonObject *object = tb_json_append_object (taps);

      json_object_set_int_member (object, "level", tap->level);
      json_object_set_int_member (object, "i", tap->index[0]);
      json_object_set_int_member (object, "j", tap->index[1]);
      json_object_set_int_member (object, "unwrapped_i", (gint64) CLAMP (tap->unwrapped[0], -1e18, 1e18));
      json_object_set_int_member (object, "unwrapped_j", (gint64) CLAMP (tap->unwrapped[1], -1e18, 1e18));
      json_object_set_boolean_member (object, "border", tap->is_border);
      tb_json_set_number (object, "weight", tap->weight);
      set_rgba (object, "rgba", tap->rgba);
      if (tb_scene_has_trait (scene, TB_TRAIT_TILES))
        set_quad (object, "tile", trace->patch);
      if (tb_scene_has_trait (scene, TB_TRAIT_CELLS))
        set_owner (object, tb_explanation_find_owner (trace, list, tap));
    }
  if (trace->patch && scene->msaa != TB_MSAA_OFF)
    {
      json_object_set_int_member (json, "samples_covered", trace->n_covered);
      set_rgba (json, "written", trace->written);
    }
  set_rgba (json, "reference", trace->pixel);
}

static void
write_text (GString *text, const TbTrace *trace, const TbDrawList *list)
{
  for (TbStep step = 0; step < TB_N_STEPS; step++)
    {
      g_autofree char *words = tb_explanation_dup_step (trace, list, step);

      if (words)
        tb_help_append_entry (text, tb_step_get_title (step), words);

      for (int i = 0; words && step == TB_STEP_TAPS && i < trace->n_taps; i++)
        {
          g_autofree char *index = tb_explanation_dup_tap_index (trace, list, &trace->taps[i]);
          g_autofree char *rgba = tb_wording_dup_rgba (trace->taps[i].rgba);

          g_string_append_printf (text, _ ("%24s%5.1f%% of %-15s  level %d, texel %s\n"), "",
                                  100 * trace->taps[i].weight, rgba, trace->taps[i].level, index);
        }
    }
}

static const char *
name_drawer (const TbJudging *judging)
{
  if (judging->against)
    return _ ("Frame");
  return judging->simulation ? _ ("Simulated GPU") : _ ("GPU");
}

static void
write_verdict (TbInvocation *invocation, const char *drawer, const TbVerdicts *verdicts, int x, int y)
{
  const TbReasonInfo *reason = &tb_reason_infos[tb_verdicts_get_reason (verdicts, x, y)];
  TbRgba pixel = tb_image_get_row (verdicts->difference->frames[0], y)[x];
  g_autofree char *rgba = tb_wording_dup_rgba (pixel);

  set_rgba (invocation->json, "gpu", pixel);
  json_object_set_int_member (invocation->json, "error", tb_difference_get_row (verdicts->difference, y)[x]);
  json_object_set_string_member (invocation->json, "verdict", tb_verdict_infos[reason->verdict].name);
  json_object_set_string_member (invocation->json, "cause", reason->name);
  tb_help_append_entry (invocation->text, drawer, rgba);
  tb_help_append_entry (invocation->text, _ (tb_verdict_infos[reason->verdict].label),
                        _ (reason->explanation));
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  g_auto (TbJudging) judging = { 0 };
  g_autoptr (GError) unjudged = NULL;
  TbTrace trace;
  int at[2] = { 0, 0 };

  if (!tb_judging_open (&judging, invocation, error) || !parse_position (&judging.list->scene, at, error))
    return TB_EXIT_FAILED;

  /* With no driver, the reference can still be explained. */
  const TbDrawList *list = judging.list;
  g_autoptr (TbVerdicts) verdicts = tb_judging_run (&judging, invocation, &unjudged);
  if (unjudged && !g_error_matches (unjudged, TB_ERROR, TB_ERROR_DRIVER))
    {
      g_propagate_error (error, g_steal_pointer (&unjudged));
      return TB_EXIT_FAILED;
    }

  tb_trace_init (&trace, list, at[0], at[1]);
  write_json (invocation->json, &trace, list);
  write_text (invocation->text, &trace, list);
  if (unjudged)
    {
      json_object_set_null_member (invocation->json, "gpu");
      tb_help_append_entry (invocation->text, _ ("GPU"), unjudged->message);
    }
  else
    write_verdict (invocation, name_drawer (&judging), verdicts, at[0], at[1]);
  return TB_EXIT_CLEAN;
}

const TbCommand tb_command_probe = { "probe", "SOURCE --at=X,Y",
                                     N_ ("Explains one pixel, from its coordinates to its verdict."), options,
                                     run };
