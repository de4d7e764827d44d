#include "project/tb-check-wording.h"

#include <glib/gi18n.h>

/* More folders or patterns than this are counted, not named. */
#define MAX_NAMED 6

const char *
tb_severity_get_name (TbSeverity severity)
{
  return severity == TB_SEVERITY_ERROR ? "error" : "warning";
}

const char *
tb_severity_get_label (TbSeverity severity)
{
  return severity == TB_SEVERITY_ERROR ? _ ("Error") : _ ("Warning");
}

static char *
flatten (char *text)
{
  for (char *c = text; *c; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';
  return text;
}

char *
tb_check_wording_dup_path (const char *path)
{
  return flatten (g_filename_display_name (path));
}

char *
tb_check_wording_dup_finding (const TbCheckFinding *finding)
{
  GString *text = g_string_new (NULL);

  if (finding->level)
    g_string_append_printf (text, _ ("In “%s”: "), finding->level);
  if (finding->image)
    g_string_append_printf (text, _ ("In “%s”: "), finding->image);
  g_string_append (text, finding->finding.sentence);
  return flatten (g_string_free (text, FALSE));
}

static void
append_item (GString *list, const char *item)
{
  g_string_append_printf (list, "%s%s", list->len ? ", " : "", item);
}

static void
append_kinds (GString *text, const GPtrArray *checks)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (TbAssetKind kind = 0; kind <= TB_KIND_MODEL; kind++)
    {
      guint count = 0;

      for (guint i = 0; i < checks->len; i++)
        count += ((const TbCheck *) checks->pdata[i])->kind == kind
                 && !((const TbCheck *) checks->pdata[i])->error;
      if (count > 0)
        g_string_append_printf (list, "%s%s %u", list->len ? ", " : "", tb_asset_kind_get_name (kind), count);
    }
  g_string_append_printf (text, ngettext ("Looked at %u asset", "Looked at %u assets", checks->len),
                          checks->len);
  g_string_append_printf (text, list->len > 0 ? " (%s).\n" : ".%s\n", list->str);
}

static void
append_engines (GString *text, const GPtrArray *checks)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) list = g_string_new (NULL);
  gboolean has_unknown = FALSE;

  for (guint i = 0; i < checks->len; i++)
    {
      const TbCheck *check = checks->pdata[i];
      const TbEngine *engine = check->engine.engine;

      has_unknown |= !engine && check->subject;
      if (!engine || !check->subject)
        continue;

      g_autofree char *name = g_strdup_printf (
          check->engine.is_pixel_art ? _ ("%s %s for pixel art") : "%s %s", engine->label, engine->version);
      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        {
          append_item (list, name);
          g_ptr_array_add (names, g_steal_pointer (&name));
        }
    }
  if (list->len > 0)
    g_string_append_printf (text, _ ("Where nothing else was stated, the settings are those of %s.\n"),
                            list->str);
  if (has_unknown)
    g_string_append (text, _ ("With no engine named, art was taken as linear, clamped and premultiplied.\n"));
}

char *
tb_check_wording_dup_paths (const GPtrArray *paths, guint most)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (paths->len, most); i++)
    {
      g_autofree char *path = tb_check_wording_dup_path (paths->pdata[i]);

      append_item (list, path);
    }
  if (paths->len > most)
    append_item (list, "…");
  return g_string_free (list, FALSE);
}

static void
append_left_out (GString *text, const TbProject *project)
{
  g_autofree char *skipped = tb_check_wording_dup_paths (project->skipped, MAX_NAMED);
  g_autofree char *copies = tb_check_wording_dup_paths (project->copies, MAX_NAMED);
  g_autofree char *unmatched = tb_check_wording_dup_paths (project->unmatched, MAX_NAMED);
  guint n_ignored = g_hash_table_size (project->ignored);

  if (*skipped)
    g_string_append_printf (text, _ ("Folders passed over: %s\n"), skipped);
  if (*copies)
    g_string_append_printf (text, _ ("Copies that fix wrote were not entered: %s\n"), copies);
  if (project->has_folder_grid)
    g_string_append_printf (text, "%s\n", tb_project_get_grid_note (project));
  if (*unmatched)
    g_string_append_printf (text, _ ("No asset matches %s.\n"), unmatched);
  if (n_ignored > 0)
    g_string_append_printf (
        text, ngettext ("texelbench.ini ignores %u file.\n", "texelbench.ini ignores %u files.\n", n_ignored),
        n_ignored);
}

char *
tb_check_wording_dup_summary (const TbProject *project, const GPtrArray *checks)
{
  const char *const labels[] = { _ ("With errors"), _ ("With warnings only"), _ ("Unreadable"),
                                 _ ("Not wholly checked"), _ ("Clean") };
  guint counts[G_N_ELEMENTS (labels)] = { 0 };
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < checks->len; i++)
    {
      const TbCheck *check = checks->pdata[i];

      counts[check->error      ? 2
             : check->severity ? check->severity == TB_SEVERITY_WARNING
                               : 3 + tb_check_is_clean (check)]++;
    }
  append_kinds (text, checks);
  append_engines (text, checks);
  append_left_out (text, project);
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (counts[i] > 0)
      g_string_append_printf (text, "%s: %u. ", labels[i], counts[i]);
  return g_strchomp (g_string_free (text, FALSE));
}

static void
group_clear (gpointer group)
{
  g_ptr_array_unref (((TbRiskGroup *) group)->checks);
}

static GPtrArray *
get_group (GArray *groups, const TbRisk *risk)
{
  for (guint i = 0; i < groups->len; i++)
    if (g_str_equal (g_array_index (groups, TbRiskGroup, i).risk->sentence, risk->sentence))
      return g_array_index (groups, TbRiskGroup, i).checks;

  TbRiskGroup group = { risk, g_ptr_array_new () };
  g_array_append_val (groups, group);
  return group.checks;
}

GArray *
tb_risk_groups_new (const GPtrArray *checks)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (TbRiskGroup));

  g_array_set_clear_func (groups, group_clear);
  for (guint i = 0; i < checks->len; i++)
    {
      TbCheck *check = checks->pdata[i];

      for (guint j = 0; j < check->risks->len; j++)
        g_ptr_array_add (get_group (groups, &g_array_index (check->risks, TbRisk, j)), check);
    }
  return groups;
}
