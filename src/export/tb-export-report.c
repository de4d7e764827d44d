/* One self-contained HTML page, to attach to a bug. It names the image but not the folder that it is in. */
#include "config.h"

#include <glib/gi18n.h>

#include "export/tb-export-private.h"
#include "export/tb-html.h"
#include "io/image/tb-png-writer.h"
#include "runtime/tb-diagnosis.h"
#include "runtime/tb-result.h"
#include "scene/tb-key.h"
#include "text/tb-wording.h"

static const char style[] =
    ":root{color-scheme:light dark}"
    "body{font:16px/1.45 system-ui,sans-serif;max-width:80em;margin:2em auto;padding:0 1em}"
    "h2{margin:1.6em 0 .3em}"
    ".pictures{display:grid;grid-template-columns:repeat(auto-fit,minmax(18em,1fr));gap:.6em}"
    "figure{margin:0;overflow:auto}"
    "img{max-width:100%;border-radius:6px;background:#17171b}"
    "figure:focus img{max-width:none;image-rendering:pixelated}"
    "figcaption,small{opacity:.75}"
    "table{border-collapse:collapse}"
    "td,th{padding:.25em 1.2em .25em 0;text-align:left;vertical-align:top}"
    "i{display:inline-block;width:.9em;height:.9em;margin-right:.5em;border:1px solid #888;border-radius:3px}"
    ".keys{columns:16em;font-family:monospace}";

static gboolean
append_picture (GString *page, const TbResult *result, int index, GError **error)
{
  g_autoptr (GBytes) png =
      tb_png_encode (&(TbImage16){ result->pictures[index] }, TB_PNG_RGBA, TB_PNG_QUICK, NULL, NULL, error);

  if (!png)
    return FALSE;

  g_string_append (page, "<figure tabindex=\"0\">");
  tb_html_append_png (page, png, result->names[index]);
  tb_html_append (page, "<figcaption>%s %s</figcaption></figure>\n", result->names[index],
                  result->details[index] ? result->details[index] : "");
  return TRUE;
}

static void
append_legend (GString *page, const TbResult *result)
{
  TbHeatStyle heat = tb_compare_options_get_heat_style (&result->request.compare);

  g_string_append (page, "<table>\n");
  for (TbReason reason = 0; result->verdicts && reason < TB_N_REASONS; reason++)
    if (result->verdicts->by_reason[reason] > 0)
      {
        g_autofree char *title = tb_reason_dup_title (reason);
        g_autofree char *count = tb_wording_dup_count (result->verdicts->by_reason[reason]);

        tb_html_append (
            page,
            "<tr><td><i style=\"background:#%08x\"></i>%s</td><td>%s</td><td><small>%s</small></td></tr>\n",
            GUINT32_TO_BE (tb_reason_infos[reason].color), title, count,
            _ (tb_reason_infos[reason].explanation));
      }
  if (!result->verdicts && result->difference)
    {
      tb_html_append (page, "<tr><td>%s</td>", _ ("Difference"));
      for (int error = 0; error * heat.gain <= 256; error = MAX (2 * error, 1))
        tb_html_append (page, "<td><i style=\"background:#%08x\"></i>%d</td>",
                        GUINT32_TO_BE (tb_heat_style_get_color (&heat, error)), error);
      g_string_append (page, "</tr>\n");
    }
  g_string_append (page, "</table>\n");
}

static gboolean
append_comparison (GString *page, const TbExport *export, TbComparison comparison, const char *title,
                   GError **error)
{
  TbCompareOptions compare = TB_COMPARE_OPTIONS_DEFAULT;

  compare.comparison = comparison;
  g_autoptr (TbRequest) request = tb_request_new (export->document, &compare, NULL);
  g_autoptr (TbResult) result = tb_result_new (export->runtime, request, export->cancellable, error);
  if (!result)
    return FALSE;

  tb_html_append (page, "<h2>%s</h2>\n<p>%s</p>\n<div class=\"pictures\">\n", title, result->summary);
  for (int i = 0; i < TB_N_PICTURES; i++)
    if (result->pictures[i] && !append_picture (page, result, i, error))
      return FALSE;
  g_string_append (page, "</div>\n");
  append_legend (page, result);
  return TRUE;
}

static void
append_findings (GString *page, const TbDiagnosis *diagnosis)
{
  tb_html_append (page, "<h2>%s</h2>\n<p>%s</p>\n<ol>\n", _ ("Findings"), diagnosis->summary);
  for (const TbFinding *finding = diagnosis->findings; finding < diagnosis->findings + diagnosis->n_findings;
       finding++)
    {
      g_autofree char *count = tb_wording_dup_count (finding->stats.pixels);
      g_autofree char *place = g_strdup_printf (_ ("Pixels affected: %s, the worst at %d, %d."), count,
                                                finding->stats.worst[0], finding->stats.worst[1]);

      tb_html_append (page, "<li><b>%s</b> (<code>%s</code>). %s %s", finding->title, finding->name,
                      finding->sentence, place);
      if (finding->fix.keys)
        tb_html_append (page, "<br/>%s: <code>%s</code>. %s", finding->fix.label, finding->fix.keys,
                        finding->fix.cost);
      g_string_append (page, "</li>\n");
    }
  g_string_append (page, "</ol>\n");
  if (diagnosis->fix.keys && diagnosis->n_findings > 1)
    tb_html_append (page, "<p>%s <code>%s</code></p>\n", _ ("All together:"), diagnosis->fix.keys);
}

static void
append_setting (GString *page, const TbExport *export)
{
  g_autoptr (GError) error = NULL;
  const TbDriver *driver = tb_runtime_get_driver (export->runtime, &error);
  const TbDriverInfo *info = driver ? tb_driver_get_info (driver) : NULL;
  TbScene defaults;

  tb_html_append (page, "<h2>%s</h2>\n", _ ("Driver"));
  if (info)
    tb_html_append (page, "<p>%s, %s, OpenGL %s</p>\n", info->renderer, info->vendor, info->version);
  else
    tb_html_append (page, "<p>%s</p>\n", error->message);

  tb_scene_init (&defaults);
  tb_html_append (page, "<h2>%s</h2>\n<p>%s</p>\n<div class=\"keys\">\n", _ ("Scene"),
                  _ ("Keys in bold are not at their defaults."));
  for (const TbKey *key = tb_keys; key->name; key++)
    if (!(key->flags & TB_KEY_BOTH_AXES) && tb_key_applies (key, &export->document->scene))
      {
        g_autofree char *value = tb_key_dup_value (key, &export->document->scene);

        tb_html_append (page,
                        tb_key_equal (key, &export->document->scene, &defaults) ? "%s=%s<br/>\n"
                                                                                : "<b>%s=%s</b><br/>\n",
                        key->name, value);
      }
  g_string_append (page, "</div>\n");
}

gboolean
tb_export_write_report (const TbExport *export, TbOutput *output, GError **error)
{
  const TbSource *source = export->document->source;
  g_autoptr (TbDrawList) list = tb_runtime_new_draw_list (
      export->runtime, source->asset, &export->document->scene, export->cancellable, error);
  g_autoptr (TbDiagnosis) diagnosis =
      list ? tb_diagnosis_new (list, &export->document->engine, TB_ALL_CAUSES, export->cancellable, error)
           : NULL;
  g_autoptr (GString) page = tb_html_new_page (source->name, style);

  if (!diagnosis)
    return FALSE;

  tb_html_append (page, "<h1>%s</h1>\n<p><small>%d×%d%s%s · Texelbench %s · %s</small></p>\n", source->name,
                  source->image->width, source->image->height, source->note ? " · " : "",
                  source->note ? source->note : "", TB_VERSION,
                  _ ("Click a picture to see it at its full size."));
  append_findings (page, diagnosis);
  tb_progress_set (export->progress, 0.5);
  if (!append_comparison (page, export, TB_COMPARE_SEAMS, _ ("Tiles and Ideal"), error)
      || !append_comparison (page, export, TB_COMPARE_DRIVER, _ ("GPU and Reference"), error))
    return FALSE;
  append_setting (page, export);

  g_autoptr (GBytes) contents = tb_html_end_page (g_steal_pointer (&page));
  return tb_output_add (output, NULL, contents, error);
}
