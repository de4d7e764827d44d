#include "app/session/tb-loader.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "app/actions/tb-save-actions.h"
#include "base/tb-error.h"
#include "io/atlas/tb-atlas-file.h"
#include "lessons/tb-lesson.h"
#include "samples/tb-gallery.h"
#include "scene/tb-key.h"

/* A load that ends sooner shows no progress, which would only flash. */
#define TICK_MS 120

/* What the first launch shows: several mip levels at once, and so something to compare. */
#define FIRST_VIEW "tilt=52 rotate=-24 zoom=0.62 pan=30,60 uv=-3,-3,4,4"

typedef enum
{
  LOAD_OPEN,
  LOAD_PASTE,
  LOAD_SOURCE_AGAIN,
  LOAD_SCENE_AGAIN,
  LOAD_FRAME,
  LOAD_LESSON,
} LoadKind;

typedef struct
{
  LoadKind kind;
  TbArguments arguments;
  TbDocument document;
  TbScene chosen;
  TbLesson *lesson;
  TbProgress progress;
  TbReloadedFunc *done; /* only for the two that load again */
  gpointer data;
} Load;

struct _TbLoader
{
  TbView parent;

  GtkWidget *card;
  GtkLabel *label;
  GtkProgressBar *bar;

  GTask *task;
  guint ticker;
  char *orphan; /* a scene file whose image was missing */

  /* The settings that the person had chosen before the last load, and what that load made of them */
  TbScene chosen;
  TbScene imposed;
};

G_DEFINE_FINAL_TYPE (TbLoader, tb_loader, TB_TYPE_VIEW)

static void
load_free (gpointer data)
{
  Load *load = data;

  if (load->kind == LOAD_PASTE)
    g_unlink (load->arguments.source);
  tb_arguments_clear (&load->arguments);
  tb_document_clear (&load->document);
  g_clear_pointer (&load->lesson, tb_lesson_unref);
  g_free (load);
}

static Load *
load_new (TbLoader *self, LoadKind kind, const char *location)
{
  Load *load = g_new0 (Load, 1);

  load->kind = kind == LOAD_OPEN && tb_lesson_is_location (location) ? LOAD_LESSON : kind;
  tb_arguments_init (&load->arguments);
  load->arguments.source = g_strdup (location);
  load->arguments.device = tb_session_get_device (tb_view_get_session (self));
  tb_document_init (&load->document);
  load->chosen = load->document.scene;
  return load;
}

static void
run_load (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Load *load = data;
  g_autoptr (TbRuntime) runtime = tb_runtime_new (load->arguments.device);
  GError *error = NULL;

  if (load->kind == LOAD_LESSON)
    load->lesson = tb_lesson_open (load->arguments.source, runtime, &load->progress, cancellable, &error);
  else
    tb_arguments_open (&load->arguments, runtime, &load->document, &load->progress, cancellable, &error);

  if (!error)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
remember (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *type = g_content_type_guess (path, NULL, 0, NULL);
  GtkRecentData data = { .mime_type = type,
                         .app_name = (char *) "Texelbench",
                         .app_exec = (char *) "texelbench %f",
                         .groups = (char *[]){ (char *) TB_RECENT_GROUP, NULL } };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static void
adopt (TbLoader *self, Load *load)
{
  TbSession *session = tb_view_get_session (self);
  TbDocument *loaded = &load->document;
  TbDocument changed = *tb_session_get_document (session);
  g_autofree char *size = NULL;
  g_autoptr (GError) error = NULL;

  if (load->kind == LOAD_OPEN || load->kind == LOAD_PASTE)
    {
      tb_session_set_lesson (session, NULL);
      self->chosen = load->chosen;
      self->imposed = loaded->scene;
    }

  switch (load->kind)
    {
    case LOAD_OPEN:
      tb_session_set_against (session, NULL);
      tb_session_set_document (session, loaded, NULL);
      if (loaded->path && !load->arguments.image)
        tb_session_mark_saved (session, loaded);
      if (g_file_test (load->arguments.source, G_FILE_TEST_EXISTS))
        remember (load->arguments.source);

      /* These are opened to find out what is wrong with them. */
      if (tb_gallery_has_prefix (load->arguments.source) || loaded->scene.layout == TB_LAYOUT_ATLAS)
        {
          gtk_widget_activate_action (GTK_WIDGET (self), "win.board", "s", "seams");
          gtk_widget_activate_action (GTK_WIDGET (self), "win.page", "s", "causes");
        }
      break;

    case LOAD_PASTE:
      changed = *loaded;
      changed.source = tb_source_new (loaded->source->image, NULL, _ ("Pasted image"), loaded->source->note);
      tb_session_set_against (session, NULL);
      tb_session_set_document (session, &changed, NULL);
      tb_source_unref (changed.source);
      break;

    case LOAD_SOURCE_AGAIN:
      changed.source = loaded->source;
      tb_session_set_document (session, &changed, NULL);
      break;

    case LOAD_SCENE_AGAIN:
      tb_session_set_document (session, loaded, NULL);
      tb_session_mark_saved (session, loaded);
      break;

    case LOAD_LESSON:
      tb_session_set_lesson (session, load->lesson);
      if (g_file_test (load->arguments.source, G_FILE_TEST_EXISTS))
        remember (load->arguments.source);
      break;

    case LOAD_FRAME:
      size = g_strdup_printf ("%dx%d", loaded->source->image->width, loaded->source->image->height);
      changed.is_size_fixed = TRUE;
      if (!tb_scene_set (&changed.scene, "size", size, &error))
        tb_session_tell (session, error->message, NULL);
      else if (tb_session_set_document (session, &changed, NULL))
        tb_session_set_against (session, loaded->source);
      break;
    }
}

static void
stop (TbLoader *self)
{
  if (self->task)
    g_cancellable_cancel (g_task_get_cancellable (self->task));
  g_clear_object (&self->task);
  g_clear_handle_id (&self->ticker, g_source_remove);
}

void
tb_loader_cancel (TbLoader *self)
{
  stop (self);
  gtk_widget_set_visible (self->card, FALSE);
  if (!tb_session_get_document (tb_view_get_session (self))->source)
    tb_loader_open (self, TB_FIRST_SAMPLE, NULL);
}

static const char *
get_reloaded_path (TbLoader *self, LoadKind kind)
{
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));

  return kind == LOAD_SCENE_AGAIN ? document->path : document->source->location;
}

/* On failure the last good picture stays. */
static void
end_reload (TbLoader *self, Load *load, GError **error)
{
  if (g_strcmp0 (get_reloaded_path (self, load->kind), load->arguments.source) != 0)
    return;
  if (!*error
      && (load->kind == LOAD_SCENE_AGAIN
          || tb_scene_validate (tb_view_get_scene (self), load->document.source->asset, error)))
    adopt (self, load);
  load->done (*error, load->data);
}

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer data)
{
  Load *load = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  TbLoader *self = data;

  /* A cancelled load's loader may be gone. */
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (load->done)
    end_reload (self, load, &error);
  else if (!error)
    adopt (self, load);
  else if (g_error_matches (error, TB_ERROR, TB_ERROR_MOVED))
    {
      g_free (self->orphan);
      self->orphan = g_strdup (load->arguments.source);
      tb_session_tell (tb_view_get_session (self), error->message,
                       &(TbOffer){ _ ("_Find It…"), .action = "win.find-image" });
    }
  else
    tb_session_tell (tb_view_get_session (self), error->message, NULL);

  if (self->task == G_TASK (result))
    tb_loader_cancel (self);
}

static gboolean
tick (gpointer data)
{
  TbLoader *self = data;
  const Load *load = g_task_get_task_data (self->task);
  double fraction = tb_progress_get (&load->progress);

  gtk_widget_set_visible (self->card, TRUE);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->bar, fraction);
  else
    gtk_progress_bar_pulse (self->bar);
  return G_SOURCE_CONTINUE;
}

static void
begin (TbLoader *self, Load *load)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *name = g_filename_display_basename (load->arguments.source);
  g_autofree char *text =
      g_strdup_printf (_ ("Opening “%s”"), load->kind == LOAD_PASTE ? _ ("Pasted image") : name);

  stop (self);
  gtk_label_set_text (self->label, text);
  gtk_progress_bar_set_fraction (self->bar, 0);
  self->task = g_task_new (NULL, cancellable, on_loaded, self);
  self->ticker = g_timeout_add (TICK_MS, tick, self);
  g_task_set_task_data (self->task, load, load_free);
  g_task_run_in_thread (self->task, run_load);
}

static void
begin_waiting (TbWindow *window, Load **waiting)
{
  begin (tb_window_get_loader (window), g_steal_pointer (waiting));
}

static void
drop_waiting (gpointer waiting, GClosure *closure)
{
  g_clear_pointer ((Load **) waiting, load_free);
  g_free (waiting);
}

/* For a load that replaces the scene. */
static void
begin_if_allowed (TbLoader *self, Load *load)
{
  tb_save_actions_confirm (
      TB_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
      g_cclosure_new (G_CALLBACK (begin_waiting), g_memdup2 (&load, sizeof (gpointer)), drop_waiting));
}

void
tb_loader_start (TbLoader *self, const TbArguments *arguments)
{
  Load *load = load_new (self, LOAD_OPEN, arguments->source ? arguments->source : TB_FIRST_SAMPLE);

  g_ptr_array_extend (load->arguments.settings, arguments->settings, (GCopyFunc) (GCallback) g_strdup, NULL);
  tb_arguments_apply (arguments, &load->chosen);
  if (!arguments->source && arguments->settings->len == 0)
    {
      tb_scene_set_all (&load->document.scene, FIRST_VIEW, NULL);
      tb_session_tell (tb_view_get_session (self),
                       _ ("Drop in an image or a tile set, or learn how textures are sampled"),
                       &(TbOffer){ _ ("_First Lesson"), .action = "win.open-location(b'lesson:1')" });
    }
  begin (self, load);
}

/* Keeps how the person samples. Not where they were looking, nor what came with a scene file or a sample and
 * was left untouched. Nor anything from one sheet of tiles to another file, where its cure would hide the
 * next bug. */
static void
carry_settings (TbLoader *self, Load *load)
{
  const TbScene *present = &tb_session_get_own_document (tb_view_get_session (self))->scene;

  if (present->layout == TB_LAYOUT_ATLAS || tb_atlas_file_get_suffix (load->arguments.source))
    return;

  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->group != TB_GROUP_VIEW && !(key->flags & TB_KEY_BOTH_AXES))
      {
        g_autofree char *value =
            tb_key_dup_value (key, tb_key_equal (key, present, &self->imposed) ? &self->chosen : present);
        tb_key_parse (key, &load->chosen, value, NULL);
      }
  tb_scene_set_all (&load->chosen, "cell=auto margin=0 spacing=0 gutter=0 inset=0", NULL);
  load->document.scene = load->chosen;
}

void
tb_loader_open (TbLoader *self, const char *location, const TbScene *scene)
{
  Load *load = load_new (self, LOAD_OPEN, location);

  carry_settings (self, load);
  if (scene)
    load->document.scene = *scene;
  begin_if_allowed (self, load);
}

void
tb_loader_open_lesson (TbLoader *self, const char *location)
{
  begin (self, load_new (self, LOAD_LESSON, location));
}

void
tb_loader_open_pasted (TbLoader *self, const char *path)
{
  Load *load = load_new (self, LOAD_PASTE, path);

  carry_settings (self, load);
  begin_if_allowed (self, load);
}

void
tb_loader_open_frame (TbLoader *self, const char *path)
{
  begin (self, load_new (self, LOAD_FRAME, path));
}

void
tb_loader_find_image (TbLoader *self, const char *path)
{
  if (!self->orphan)
    return;

  Load *load = load_new (self, LOAD_OPEN, self->orphan);
  load->arguments.image = g_strdup (path);
  carry_settings (self, load);
  begin (self, load);
}

gboolean
tb_loader_is_busy (TbLoader *self)
{
  return self->task != NULL;
}

gboolean
tb_loader_reload (TbLoader *self, TbReload what, TbReloadedFunc *done, gpointer data)
{
  LoadKind kind = what == TB_RELOAD_SCENE ? LOAD_SCENE_AGAIN : LOAD_SOURCE_AGAIN;

  if (self->task && ((const Load *) g_task_get_task_data (self->task))->kind != kind)
    return FALSE;

  Load *load = load_new (self, kind, get_reloaded_path (self, kind));
  load->done = done;
  load->data = data;
  begin (self, load);
  return TRUE;
}

static void
tb_loader_dispose (GObject *object)
{
  stop (TB_LOADER (object));
  g_clear_pointer (&TB_LOADER (object)->orphan, g_free);
  G_OBJECT_CLASS (tb_loader_parent_class)->dispose (object);
}

static void
tb_loader_class_init (TbLoaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_loader_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-loader.ui");
  gtk_widget_class_bind_template_child (widget_class, TbLoader, card);
  gtk_widget_class_bind_template_child (widget_class, TbLoader, label);
  gtk_widget_class_bind_template_child (widget_class, TbLoader, bar);
  gtk_widget_class_bind_template_callback (widget_class, tb_loader_cancel);
}

static void
tb_loader_init (TbLoader *self)
{
  tb_scene_init (&self->chosen);
  tb_scene_init (&self->imposed);
  gtk_widget_init_template (GTK_WIDGET (self));
}
