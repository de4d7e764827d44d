#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "cli/tb-signals.h"
#include "cli/tb-subject.h"
#include "export/tb-export.h"

static char *kind_name;
static char *api_name;
static char *output;
static gboolean force;

static const GOptionEntry options[] = {
  { "as", 0, 0, G_OPTION_ARG_STRING, &kind_name,
    N_ ("What to write: tiles, atlas, image, ktx2, dds, code or report."), "K" },
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
    N_ ("The file to write, or the folder for tiles; - is standard output. Without it, code is printed."),
    "PATH" },
  { "force", 0, 0, G_OPTION_ARG_NONE, &force,
    N_ ("Replaces files that are in the way, though never a read-only one or one that the source refers "
        "to.") },
  { "api", 0, 0, G_OPTION_ARG_STRING, &api_name,
    N_ ("Whose code: opengl, gles, webgl, vulkan, direct3d, metal, webgpu, gltf, godot, bevy or three.js. "
        "The "
        "default is all of them."),
    "NAME" },
  { NULL },
};

static const TbExportKind *
choose_kind (GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const TbExportKind *kind = tb_export_kinds; kind->name; kind++)
    g_ptr_array_add (names, (gpointer) kind->name);

  int index = tb_option_choose ("--as", kind_name, (const char *const *) names->pdata, error);
  return index < 0 ? NULL : &tb_export_kinds[index];
}

static const TbCodeApi *
choose_api (GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (const TbCodeApi *api = tb_code_apis; api->name; api++)
    g_ptr_array_add (names, (gpointer) api->name);

  int index = tb_option_choose ("--api", api_name, (const char *const *) names->pdata, error);
  return index < 0 ? NULL : &tb_code_apis[index];
}

static gboolean
run_until_signal (const TbExportKind *kind, TbExport export, GError **error)
{
  g_autoptr (TbSignals) signals = tb_signals_new ();

  export.cancellable = signals->cancellable;
  return tb_export_run (kind, &export, error);
}

static void
add_summary (TbInvocation *invocation, const TbExportKind *kind, const TbExportSummary *summary)
{
  g_autofree char *name = g_filename_display_name (output);
  g_autofree char *text = tb_export_summary_dup_text (summary, TRUE);
  JsonArray *files = tb_json_add_array (invocation->json, "files");
  JsonArray *advice = tb_json_add_array (invocation->json, "advice");

  json_object_set_string_member (invocation->json, "output", name);
  for (char **file = summary->files; *file; file++)
    {
      g_autofree char *shown = g_filename_display_name (*file);

      json_array_add_string_element (files, shown);
    }
  for (guint i = 0; i < summary->advice->len; i++)
    json_array_add_string_element (advice, summary->advice->pdata[i]);
  if (tb_scene_has_trait (&invocation->document.scene, TB_TRAIT_CELLS) && kind->holds != TB_HOLDS_NO_TEXELS)
    tb_json_set_grid (invocation->json, "output_grid", &summary->grid, TRUE);

  /* The advice has these keys in words. */
  tb_invocation_add_keys (invocation, invocation->json, "settings", "", summary->settings);
  g_string_printf (invocation->text, "%s\n", text);
}

static TbExit
run (TbInvocation *invocation, GError **error)
{
  g_auto (TbExportSummary) summary = { NULL };
  TbExport export = { invocation->runtime, &invocation->document, output, force, .summary = &summary };
  const TbExportKind *kind = choose_kind (error);
  g_autoptr (GError) failure = NULL;

  if (!kind || (api_name && !(export.api = choose_api (error))))
    return TB_EXIT_FAILED;
  if (!g_str_equal (kind->name, "code") && (api_name || !output))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           api_name ? _ ("--api goes only with --as=code")
                                    : _ ("Give what to write with -o PATH"));
      return TB_EXIT_FAILED;
    }

  invocation->fills_standard_output = output && tb_destination_is_standard_output (output);
  if (kind->layout)
    tb_arguments_add (&invocation->arguments, "layout", kind->layout);
  if (!tb_invocation_open_document (invocation, error))
    return TB_EXIT_FAILED;

  json_object_set_string_member (invocation->json, "as", kind->name);
  tb_subject_add_grid (invocation, &invocation->document.scene);
  if (!output)
    {
      g_autofree char *code =
          tb_code_dup (export.api, invocation->document.source->asset, 0, &invocation->document.scene);

      json_object_set_string_member (invocation->json, "code", code);
      g_string_append (invocation->text, code);
      return TB_EXIT_CLEAN;
    }

  if (!run_until_signal (kind, export, &failure))
    {
      tb_option_propagate_unforced (error, g_steal_pointer (&failure));
      return TB_EXIT_FAILED;
    }

  add_summary (invocation, kind, &summary);
  return TB_EXIT_CLEAN;
}

const TbCommand tb_command_export = { "export", "SOURCE --as=K -o PATH [--force]",
                                      N_ ("Writes tiles, textures or sampler code for an engine."), options,
                                      run };
