#include "report-card/tb-report-card-private.h"

#include <glib/gi18n.h>

#include "io/tb-source.h"
#include "scene/tb-key.h"

/* A section has checks or modes. */
static const struct
{
  const char *id;
  const char *title;
  const TbCheck *checks;
  const TbModes *modes;
} plans[] = {
  { "filtering", N_ ("Filtering"), .checks = tb_checks_filtering },
  { "lod", N_ ("Level of Detail"), .checks = tb_checks_lod },
  { "edges", N_ ("Edges"), .checks = tb_checks_edges },
  { "mipmaps", N_ ("Levels from glGenerateMipmap"), .checks = tb_checks_mipmaps },
  { "anisotropy", N_ ("Anisotropy"), .checks = tb_checks_anisotropy },
  { "wraps", N_ ("Wrap Modes"), .modes = tb_modes_wraps },
  { "filters", N_ ("Filters"), .modes = tb_modes_filters },
  { "formats", N_ ("Formats"), .modes = tb_modes_formats },
};

static const struct
{
  const char *name;
  const char *label;
} statuses[TB_REPORT_N_STATUSES] = {
  [TB_REPORT_GOOD] = { "good", N_ ("Good") },
  [TB_REPORT_NOTEWORTHY] = { "noteworthy", N_ ("Noteworthy") },
  [TB_REPORT_OUTSIDE] = { "outside", N_ ("Outside") },
  [TB_REPORT_NOT_AVAILABLE] = { "not-available", N_ ("Not available") },
};

/* A row that has yet to be filled in: by a check, or by trying one choice of some modes. */
typedef struct
{
  TbReportRow *row;
  const TbCheck *check;
  const TbModes *modes;
  const char *choice;
} Task;

const char *
tb_report_status_get_name (TbReportStatus status)
{
  return statuses[status].name;
}

const char *
tb_report_status_get_label (TbReportStatus status)
{
  return _ (statuses[status].label);
}

static void
row_free (gpointer data)
{
  TbReportRow *row = data;

  g_free (row->id);
  g_free (row->title);
  g_free (row->value);
  g_free (row->sentence);
  g_free (row->source);
  g_free (row);
}

static void
plan_checks (const TbCheck *checks, GPtrArray *rows, GArray *tasks)
{
  for (const TbCheck *check = checks; check && check->id; check++)
    {
      Task task = { g_new0 (TbReportRow, 1), check };

      task.row->id = g_strdup (check->id);
      task.row->title = g_strdup (_ (check->title));
      task.row->source = g_strdup (check->source);
      task.row->scene = tb_exam_make_scene (check->keys);
      g_ptr_array_add (rows, task.row);
      g_array_append_val (tasks, task);
    }
}

static void
plan_modes (const TbModes *list, GPtrArray *rows, GArray *tasks)
{
  for (const TbModes *modes = list; modes && modes->key; modes++)
    for (const TbChoice *choice = tb_key_find (modes->key, NULL)->choices; choice->name; choice++)
      {
        Task task = { g_new0 (TbReportRow, 1), .modes = modes, .choice = choice->name };

        task.row->id = g_strjoin ("-", modes->key, choice->name, NULL);
        task.row->title = modes->title ? g_strdup_printf (_ ("%s: %s"), _ (modes->title), _ (choice->label))
                                       : g_strdup (_ (choice->label));
        g_ptr_array_add (rows, task.row);
        g_array_append_val (tasks, task);
      }
}

static gboolean
run_task (TbExam *exam, const Task *task, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (exam->cancellable, error))
    return FALSE;
  if (task->modes)
    return tb_exam_try_mode (exam, task->modes, task->choice, task->row, error);
  if (!tb_driver_sampler_begin (exam->probe, error))
    return FALSE;

  task->check->measure (exam, task->row);
  if (!exam->error)
    return tb_driver_sampler_end (exam->probe, error);

  g_propagate_error (error, g_steal_pointer (&exam->error));
  return FALSE;
}

static char *
summarise (const int *counts)
{
  int outside = counts[TB_REPORT_OUTSIDE];
  int habits = counts[TB_REPORT_NOTEWORTHY];

  if (outside)
    return g_strdup_printf (ngettext ("This driver is outside what is permitted in %d check.",
                                      "This driver is outside what is permitted in %d checks.", outside),
                            outside);
  if (habits)
    return g_strdup_printf (ngettext ("This driver passes, with %d habit worth knowing.",
                                      "This driver passes, with %d habits worth knowing.", habits),
                            habits);
  return g_strdup (_ ("This driver passes, with no habit worth noting."));
}

TbReportCard *
tb_report_card_new (int device, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbRuntime) runtime = tb_runtime_new (device);
  const TbDriver *driver = tb_runtime_get_driver (runtime, error);
  g_autoptr (TbDriverSampler) probe =
      driver ? tb_driver_sampler_new (device, tb_driver_get_info (driver), error) : NULL;

  if (!probe)
    return NULL;

  g_autoptr (TbReportCard) card = g_atomic_rc_box_new0 (TbReportCard);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (Task));

  card->driver = *tb_driver_get_info (driver);
  card->n_sections = G_N_ELEMENTS (plans);
  card->sections = g_new (TbReportSection, card->n_sections);
  for (int i = 0; i < card->n_sections; i++)
    {
      GPtrArray *rows = g_ptr_array_new_with_free_func (row_free);

      card->sections[i] = (TbReportSection){ plans[i].id, _ (plans[i].title), rows };
      plan_checks (plans[i].checks, rows, tasks);
      plan_modes (plans[i].modes, rows, tasks);
    }

  g_autoptr (GHashTable) sources =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) tb_source_unref);
  TbExam exam = { &card->driver, runtime, probe, sources, cancellable };

  for (guint i = 0; i < tasks->len; i++)
    {
      const Task *task = &g_array_index (tasks, Task, i);

      if (!run_task (&exam, task, error))
        return NULL;
      card->counts[task->row->status]++;
      tb_progress_set (progress, (i + 1.0) / tasks->len);
    }

  card->summary = summarise (card->counts);
  return g_steal_pointer (&card);
}

TbReportCard *
tb_report_card_ref (TbReportCard *card)
{
  return g_atomic_rc_box_acquire (card);
}

static void
card_clear (gpointer data)
{
  TbReportCard *card = data;

  for (int i = 0; i < card->n_sections; i++)
    g_ptr_array_unref (card->sections[i].rows);
  g_free (card->sections);
  g_free (card->summary);
}

void
tb_report_card_unref (TbReportCard *card)
{
  g_atomic_rc_box_release_full (card, card_clear);
}
