#include "app/learn/tb-lesson-export.h"

#include <glib/gi18n.h>

#include "app/actions/tb-file-chooser.h"
#include "app/actions/tb-file-task.h"
#include "lessons/tb-lesson-page.h"

typedef struct
{
  TbLesson *lesson;
  char *path;
  int device;
} PageExport;

static void
page_export_free (gpointer data)
{
  PageExport *export = data;

  tb_lesson_unref (export->lesson);
  g_free (export->path);
  g_free (export);
}

static gboolean
write_page (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  const PageExport *export = data;
  g_autoptr (TbRuntime) runtime = tb_runtime_new (export->device);

  return tb_lesson_page_write (export->lesson, export->lesson->location, export->path, TRUE, runtime,
                               progress, cancellable, error);
}

static void
on_written (TbActionContext *context, gpointer data, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((const PageExport *) data)->path);
  g_autofree char *message = g_strdup_printf (_ ("Saved “%s”"), name);

  tb_session_tell (context->session, error ? error->message : message, NULL);
}

void
tb_lesson_export_begin (TbActionContext *context, const char *path)
{
  TbLesson *lesson = tb_session_get_lesson (context->session);

  /* A load may have ended the lesson while the dialog was open. */
  if (!lesson)
    return;

  PageExport *export = g_new (PageExport, 1);
  *export = (PageExport){ tb_lesson_ref (lesson), g_strdup (path), tb_session_get_device (context->session) };
  tb_file_task_run (context, _ ("Exporting the lesson"),
                    &(TbFileTask){ write_page, on_written, page_export_free }, export);
}

static void
on_chosen (TbActionContext *context, const char *path, int unused)
{
  tb_lesson_export_begin (context, path);
}

void
tb_lesson_export_ask (TbActionContext *context)
{
  const TbLesson *lesson = tb_session_get_lesson (context->session);
  g_autofree char *name = tb_lesson_page_dup_name (lesson);

  tb_file_chooser_run (context, &(TbFileChoice){ .title = _ ("Export as a Web Page"),
                                                 .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                                 .name = name,
                                                 .near = lesson->number ? NULL : lesson->location,
                                                 .chosen = on_chosen });
}
