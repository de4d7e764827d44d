#include "app/actions/tb-file-chooser.h"

#include <glib/gi18n.h>

#include "io/atlas/tb-atlas-file.h"
#include "io/tb-scene-file.h"
#include "lessons/tb-lesson-file.h"

char *
tb_file_chooser_dup_path (TbActionContext *context, GFile *file)
{
  char *path = g_file_get_path (file);

  if (!path)
    {
      g_autofree char *name = g_file_get_parse_name (file);
      g_autofree char *message = g_strdup_printf (_ ("“%s” is not a local file; save a copy first"), name);

      tb_session_tell (context->session, message, NULL);
    }
  return path;
}

static void
on_response (GtkNativeDialog *dialog, int response, const TbFileChoice *choice)
{
  TbActionContext *context = g_object_get_data (G_OBJECT (dialog), "tb-context");
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog)) : NULL;
  g_autofree char *path = file ? tb_file_chooser_dup_path (context, file) : NULL;
  TbFileChoice answered = *choice;

  g_object_set_data (G_OBJECT (context->window), "tb-file-chooser", NULL);
  if (path)
    answered.chosen (context, path, answered.tag);
}

static void
add_filters (GtkFileChooser *chooser)
{
  static const char *const suffixes[] = { TB_SCENE_SUFFIX, TB_LESSON_SUFFIX, ".tga", ".webp",
                                          ".dds",          ".ktx",           ".ktx2" };
  g_autofree const char **atlas_suffixes = tb_atlas_file_list_suffixes ();
  g_autoptr (GtkFileFilter) sources = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (sources, _ ("Images, Tile Sets and Scenes"));
  gtk_file_filter_add_mime_type (sources, "image/*");
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    gtk_file_filter_add_suffix (sources, suffixes[i] + 1);
  for (const char **suffix = atlas_suffixes; *suffix; suffix++)
    gtk_file_filter_add_suffix (sources, *suffix + 1);
  gtk_file_chooser_add_filter (chooser, sources);

  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, all);
}

static void
add_lesson_filter (GtkFileChooser *chooser)
{
  g_autoptr (GtkFileFilter) lessons = gtk_file_filter_new ();

  gtk_file_filter_set_name (lessons, _ ("Lessons"));
  gtk_file_filter_add_suffix (lessons, &TB_LESSON_SUFFIX[1]);
  gtk_file_chooser_add_filter (chooser, lessons);
}

void
tb_file_chooser_run (TbActionContext *context, const TbFileChoice *choice)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (choice->title, context->window, choice->action, choice->accept, NULL);

  if (choice->sources)
    add_filters (GTK_FILE_CHOOSER (dialog));
  if (choice->lessons)
    add_lesson_filter (GTK_FILE_CHOOSER (dialog));
  if (choice->near)
    {
      g_autoptr (GFile) file = g_file_new_for_path (choice->near);
      g_autoptr (GFile) folder = g_file_get_parent (file);

      gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
    }
  if (choice->name)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), choice->name);

  /* It is not a widget, so the window has to keep it. */
  g_object_set_data_full (G_OBJECT (context->window), "tb-file-chooser", dialog, g_object_unref);
  g_object_set_data (G_OBJECT (dialog), "tb-context", context);
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_response), g_memdup2 (choice, sizeof *choice),
                         (GClosureNotify) (GCallback) g_free, 0);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
