#include "config.h"

#include "project/tb-check-page.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "export/tb-html.h"
#include "project/tb-check-wording.h"
#include "text/tb-engine-wording.h"

static const char style[] =
    ":root{color-scheme:light dark}"
    "body{font:16px/1.45 system-ui,sans-serif;max-width:72em;margin:2em auto;padding:0 1em}"
    "h2{margin:1.8em 0 .3em}"
    "h3{margin:0;overflow-wrap:anywhere}"
    "section{border-top:1px solid #8885;padding:.9em 0}"
    "p,ul{margin:.3em 0}"
    "article{display:flex;flex-wrap:wrap;gap:.6em;margin-top:.8em}"
    "article>div{flex:1 1 20em;padding-left:.4em}"
    "figure{margin:0}"
    "img{display:block;border-radius:6px;image-rendering:pixelated}"
    "figcaption,small{font-size:.85em;opacity:.75}"
    "code,li{overflow-wrap:anywhere}"
    "samp{display:block;font:inherit;font-size:.85em;white-space:pre-line}"
    "summary{cursor:pointer}"
    "mark{border-radius:4px;padding:.1em .5em;margin-right:.3em;font-size:.85em;font-weight:600}"
    ".error{background:#c01c28;color:#fff}"
    ".warning{background:#f6d32d;color:#000}";

static void
append_crop (GString *page, GBytes *png, const char *caption)
{
  if (!png)
    return;

  tb_html_append (page, "<figure>");
  tb_html_append_png (page, png, caption);
  tb_html_append (page, "<figcaption>%s</figcaption></figure>", caption);
}

static void
append_finding (GString *page, const TbCheck *check, const TbCheckFinding *checked)
{
  const TbFinding *finding = &checked->finding;
  g_autofree char *sentence = tb_check_wording_dup_finding (checked);

  tb_html_append (page, "<article>");
  append_crop (page, checked->crops[0], _ ("At its worst"));
  append_crop (page, checked->crops[1], _ ("With the first cure"));
  tb_html_append (page, "<div><p><mark class=\"%s\">%s</mark> <b>%s</b> <small>%s</small></p><p>%s</p><ul>",
                  tb_severity_get_name (checked->severity), tb_severity_get_label (checked->severity),
                  finding->title, finding->name, sentence);
  for (const TbFix *fix = finding->fixes; fix < finding->fixes + finding->n_fixes; fix++)
    {
      g_autofree char *steps = tb_engine_wording_dup_steps (&check->engine, fix, NULL);

      tb_html_append (page, "<li>%s. <small>%s %s</small><samp>%s</samp></li>", fix->label, fix->changes,
                      fix->cost, steps ? steps : "");
    }
  if (finding->n_fixes == 0)
    tb_html_append (page, "<li>%s</li>", _ ("No setting cures it."));
  tb_html_append (page, "</ul></div></article>\n");
}

static void
append_check (GString *page, const TbCheck *check)
{
  g_autofree char *path = tb_check_wording_dup_path (check->asset->path);

  tb_html_append (page, "<section><h3>%s</h3>\n", path);
  if (check->subject)
    tb_html_append (page, "<small>%s · %s <code>%s</code></small>\n", tb_asset_kind_get_label (check->kind),
                    check->subject, check->settings);
  if (check->error)
    tb_html_append (page, "<p><mark class=\"error\">%s</mark> %s</p>\n", _ ("Unreadable"), check->error);
  for (guint i = 0; i < check->findings->len; i++)
    append_finding (page, check, &g_array_index (check->findings, TbCheckFinding, i));
  for (guint i = 0; i < check->unmeasured->len; i++)
    tb_html_append (page, "<p>%s</p>\n", (const char *) check->unmeasured->pdata[i]);
  tb_html_append (page, "</section>\n");
}

static void
append_paths (GString *page, const char *title, const GPtrArray *checks)
{
  tb_html_append (page, "<details><summary>%s (%u)</summary><ul>\n", title, checks->len);
  for (guint i = 0; i < checks->len; i++)
    {
      const TbCheck *check = checks->pdata[i];
      g_autofree char *path = tb_check_wording_dup_path (check->asset->path);

      tb_html_append (page, "<li>%s <small>%s</small></li>\n", path, tb_asset_kind_get_label (check->kind));
    }
  tb_html_append (page, "</ul></details>\n");
}

GBytes *
tb_check_page_new (const TbProject *project, const GPtrArray *checks)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  g_autoptr (GPtrArray) clean = g_ptr_array_new ();
  g_autoptr (GArray) groups = tb_risk_groups_new (checks);
  g_autofree char *summary = tb_check_wording_dup_summary (project, checks);
  g_auto (GStrv) lines = g_strsplit (summary, "\n", -1);
  GString *page = tb_html_new_page (_ ("Check"), style);

  for (guint i = 0; i < checks->len; i++)
    g_ptr_array_add (tb_check_is_clean (checks->pdata[i]) ? clean : sorted, checks->pdata[i]);
  g_ptr_array_sort (sorted, tb_check_compare);

  tb_html_append (page, "<h1>%s <small>Texelbench %s</small></h1>\n", _ ("Check"), TB_VERSION);
  for (char **line = lines; *line; line++)
    tb_html_append (page, line[1] ? "<p>%s</p>\n" : "<p><b>%s</b></p>\n", *line);
  if (sorted->len > 0)
    tb_html_append (page, "<h2>%s</h2>\n", _ ("Findings"));
  for (guint i = 0; i < sorted->len; i++)
    append_check (page, sorted->pdata[i]);

  if (groups->len > 0)
    tb_html_append (page, "<h2>%s</h2>\n", _ ("Risks"));
  for (guint i = 0; i < groups->len; i++)
    append_paths (page, g_array_index (groups, TbRiskGroup, i).risk->sentence,
                  g_array_index (groups, TbRiskGroup, i).checks);
  if (clean->len > 0)
    {
      tb_html_append (page, "<h2>%s</h2>\n", _ ("Clean"));
      append_paths (page, _ ("Nothing was found in these"), clean);
    }
  return tb_html_end_page (page);
}

gboolean
tb_check_page_is_at (const char *path)
{
  char head[256] = "";
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  gboolean is_read = file && fread (head, 1, sizeof head - 1, file) > 0;

  if (file)
    (void) fclose (file);
  return is_read && strstr (head, " – Texelbench</title>");
}
