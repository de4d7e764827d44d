#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "cli/tb-command.h"
#include "io/tb-output.h"
#include "project/tb-project-settings.h"
#include "runtime/tb-result.h"
#include "scene/tb-key.h"
#include "text/tb-change-wording.h"

#define GAP 8

/* The first three are the result's pictures. */
typedef enum
{
  VIEW_BEFORE,
  VIEW_AFTER,
  VIEW_DIFFERENCE,
  VIEW_SIDE_BY_SIDE,
  VIEW_WIPE,
} View;

static const char *const views[] = { "before", "after", "difference", "side-by-side", "wipe", NULL };

static char **after_keys;
static char *view_name;
static char *output;
static TbCompareOptions compare = TB_COMPARE_OPTIONS_DEFAULT;

static const GOptionEntry options[] = {
  { "after", 0, 0, G_OPTION_ARG_STRING_ARRAY, (gpointer) &after_keys,
    N_ ("The change: scene keys with spaces between, such as “overlap=4”. It may repeat."), "KEYS" },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, (gpointer) &output,
    N_ ("A PNG to write; - is standard output. It replaces only a PNG that neither source refers to."),
    "FILE" },
  { "view", 0, 0, G_OPTION_ARG_STRING, (gpointer) &view_name,
    N_ ("The picture: side-by-side (the default), wipe, before, after or difference."), "V" },
  { "gain", 0, 0, G_OPTION_ARG_INT, &compare.gain, N_ ("Multiplies the difference; the default is 8."), "N" },
  { NULL },
};

static gboolean
open_after (TbInvocation *invocation, TbArguments *second, TbDocument *after, GError **error)
{
  const TbScene *before = &invocation->document.scene;

  if (!second->source)
    tb_document_assign (after, &invocation->document);
  else if (!tb_project_settings_apply (second, error)
           || !tb_arguments_open (second, invocation->runtime, after, NULL, NULL, error))
    return FALSE;

  memcpy (after->scene.size, before->size, sizeof before->size);
  for (char **keys = after_keys; keys && *keys; keys++)
    if (!tb_scene_set_implying (&after->scene, *keys, error))
      return FALSE;

  if (memcmp (after->scene.size, before->size, sizeof before->size) == 0)
    return TRUE;
  g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                       _ ("Both pictures have one size: give it with --size, and not in --after"));
  return FALSE;
}

static TbImage *
arrange (const TbResult *result, View view, GError **error)
{
  int width = result->pictures[0]->width;
  int height = result->pictures[0]->height;

  if (view <= VIEW_DIFFERENCE)
    return tb_image_ref (result->pictures[view]);

  TbImage *picture = tb_image_try_new (view == VIEW_WIPE ? width : 3 * width + 2 * GAP, height, error);
  for (int y = 0; picture && y < height; y++)
    memset (tb_image_get_row (picture, y), 0xff, picture->width * sizeof (TbRgba));
  for (int i = 0; picture && i < (view == VIEW_WIPE ? 2 : 3); i++)
    {
      int left = view == VIEW_WIPE ? i * (width / 2) : 0;
      TbImage part = tb_image_get_window (result->pictures[i], left, 0, width - left, height);

      tb_image_paste (picture, &part, view == VIEW_WIPE ? left : i * (width + GAP), 0);
    }
  return picture;
}

static gboolean
write_picture (const TbResult *result, View view, GError **error)
{
  g_autoptr (TbImage) picture = arrange (result, view, error);
  g_auto (GStrv) kept = tb_document_dup_files_of_both (&result->request.before, &result->request.document);

  return picture && tb_output_write_picture (picture, output, (const char *const *) kept, error);
}

static void
report (TbInvocation *invocation, const TbResult *result)
{
  const TbScene *before = &result->request.before.scene;
  const TbScene *after = &result->request.document.scene;
  const TbDifference *difference = result->difference;
  g_autoptr (GPtrArray) keys = tb_change_wording_list_keys (before, after);
  JsonArray *changes = tb_json_add_array (invocation->json, "changes");

  for (guint i = 0; i < keys->len; i++)
    {
      const TbKey *key = keys->pdata[i];
      JsonObject *change = tb_json_append_object (changes);
      g_autofree char *from = tb_key_dup_value (key, before);
      g_autofree char *to = tb_key_dup_value (key, after);

      json_object_set_string_member (change, "key", key->name);
      json_object_set_string_member (change, "before", from);
      json_object_set_string_member (change, "after", to);
    }

  json_object_set_string_member (invocation->json, "summary", result->summary);
  json_object_set_int_member (invocation->json, "pixels", tb_difference_count_above (difference, -1));
  json_object_set_int_member (invocation->json, "changed", tb_difference_count_above (difference, 0));
  json_object_set_int_member (invocation->json, "max_error", difference->max_error);
  g_string_append_printf (invocation->text, "%s\n", result->summary);
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  int view = tb_option_choose ("--view", view_name ? view_name : views[VIEW_SIDE_BY_SIDE], views, error);
  g_auto (TbDocument) after = { 0 };
  g_auto (TbArguments) second = { 0 };

  tb_document_init (&after);
  if (view < 0 || !tb_option_check_range ("--gain", compare.gain, 1, 255, error))
    return TB_EXIT_FAILED;
  char **paths = invocation->arguments.paths;
  guint n_paths = paths ? g_strv_length (paths) : 0;
  if (n_paths != 2 && !(n_paths == 1 && after_keys))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("Give one SOURCE and what changes with --after=KEYS, or two sources"));
      return TB_EXIT_FAILED;
    }
  if (view_name && !output)
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE, _ ("Give the file to write with -o FILE.png"));
      return TB_EXIT_FAILED;
    }

  /* Before the first source's texelbench.ini is added to the flags. */
  tb_arguments_init_copy (&second, &invocation->arguments, paths[1]);
  invocation->arguments.source = g_strdup (paths[0]);
  invocation->fills_standard_output = output && tb_destination_is_standard_output (output);
  if (!tb_invocation_open_document (invocation, error) || !open_after (invocation, &second, &after, error))
    return TB_EXIT_FAILED;

  compare.comparison = TB_COMPARE_BEFORE_AFTER;
  g_autoptr (TbRequest) request = tb_request_new (&after, &compare, NULL);
  tb_request_set_before (request, &invocation->document, FALSE);

  g_autoptr (TbResult) result = tb_result_new (invocation->runtime, request, NULL, error);
  if (result && result->problem)
    g_propagate_error (error, g_error_copy (result->problem));
  if (!result || result->problem || (output && !write_picture (result, view, error)))
    return TB_EXIT_FAILED;

  report (invocation, result);
  return result->difference->max_error > 0 ? TB_EXIT_FOUND : TB_EXIT_CLEAN;
}

const TbCommand tb_command_diff = {
  "diff",
  "SOURCE [SOURCE] [--after=KEYS] [-o FILE.png]",
  N_ ("Compares the picture before and after a change of keys, or of source. The status is 1 if any pixel "
      "differs."),
  options,
  run,
  .takes_paths = TRUE,
};
