#include "config.h"

#include "app/tb-application.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "app/actions/tb-file-task.h"
#include "app/tb-window-state.h"
#include "lessons/tb-lesson.h"
#include "tb-resources.h"
#include "text/tb-help.h"

#define EXIT_CANNOT_RUN 2

void
tb_application_set_up_display (void)
{
  g_autoptr (GtkCssProvider) styles = gtk_css_provider_new ();
  GdkDisplay *display = gdk_display_get_default ();

  tb_register_resource ();
  gtk_css_provider_load_from_resource (styles, TB_RESOURCES "style.css");
  gtk_style_context_add_provider_for_display (display, GTK_STYLE_PROVIDER (styles),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (display), TB_RESOURCES "icons");
  gtk_window_set_default_icon_name (TB_APP_ID);
}

static void
activate (GtkApplication *application, TbArguments *arguments)
{
  tb_application_set_up_display ();
  tb_window_state_recall_engine (arguments);

  TbWindow *window = tb_window_new (application, arguments);
  tb_window_state_attach (window);
  gtk_window_present (GTK_WINDOW (window));
}

static int
refuse (char *message)
{
  (void) fprintf (stderr, "texelbench: %s\n", g_strdelimit (message, "\r\n", ' '));
  return EXIT_CANNOT_RUN;
}

int
tb_application_main (char **argv)
{
  g_auto (TbArguments) arguments = { 0 };
  g_autoptr (GError) error = NULL;

  tb_arguments_set_up_locale ();
  tb_arguments_init (&arguments);
  if (!tb_arguments_parse (&arguments, argv, NULL, &error))
    return refuse (error->message);

  if (arguments.wants_help || arguments.wants_version)
    {
      g_autoptr (GString) text = g_string_new ("texelbench " TB_VERSION "\n");

      if (arguments.wants_help)
        {
          g_string_assign (
              text, _ ("Usage: texelbench [SOURCE | FOLDER] [--KEY=VALUE…]\n"
                       "       texelbench lesson:NUMBER | FILE.texlesson\n\n"
                       "Shows how an image is sampled, by the GPU and by the specification.\n\nOptions:\n"));
          tb_help_append_common (text);
        }
      return fputs (text->str, stdout) < 0 ? EXIT_CANNOT_RUN : 0;
    }

  if (arguments.source && tb_lesson_is_location (arguments.source) && arguments.settings->len > 0)
    {
      g_autofree char *message = g_strdup (_ ("A lesson sets its own scenes, so it takes no scene keys"));
      return refuse (message);
    }

  g_set_prgname (TB_APP_ID);
  g_set_application_name ("Texelbench");
  if (!gtk_init_check ())
    {
      g_autofree char *message =
          g_strdup (_ ("There is no display to open a window on; texelbench-cli needs none"));
      return refuse (message);
    }

  /* Each launch is its own process, because Mesa's variables, which choose a driver, hold for a whole one. */
  g_autoptr (AdwApplication) application = adw_application_new (TB_APP_ID, G_APPLICATION_NON_UNIQUE);
  g_signal_connect (application, "activate", G_CALLBACK (activate), &arguments);

  int status = g_application_run (G_APPLICATION (application), 1, argv);
  return tb_file_task_has_failed () ? EXIT_CANNOT_RUN : status;
}
