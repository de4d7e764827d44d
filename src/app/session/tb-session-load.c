#include "app/session/tb-session-load.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <gtk/gtk.h>

#include "app/session/tb-session-private.h"
#include "base/tb-error.h"
#include "io/atlas/tb-atlas-file.h"
#include "lessons/tb-lesson.h"
#include "project/tb-project-settings.h"
#include "runtime/tb-gallery.h"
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
  LOAD_LEVEL,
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
  gboolean is_exact; /* its arguments say all */
  gboolean is_faulty;
  TbReloadedFunc *done; /* only for the two that load again */
  gpointer data;
} Load;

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
load_new (TbSession *self, LoadKind kind, const char *location)
{
  Load *load = g_new0 (Load, 1);

  load->kind = kind == LOAD_OPEN && tb_lesson_is_location (location) ? LOAD_LESSON : kind;
  tb_arguments_init (&load->arguments);
  load->arguments.source = g_strdup (location);
  load->arguments.device = tb_session_get_device (self);
  if (kind == LOAD_PASTE || g_file_test (location, G_FILE_TEST_EXISTS))
    load->arguments.usual_engine = self->engine;
  tb_document_init (&load->document);
  load->chosen = load->document.scene;
  return load;
}

static gboolean
run_load (gpointer data, TbProgress *progress, GCancellable *cancellable, GError **error)
{
  Load *load = data;
  g_autoptr (TbRuntime) runtime = tb_runtime_new (load->arguments.device);

  if (load->kind == LOAD_OPEN && !load->is_exact && !tb_project_settings_apply (&load->arguments, error))
    return FALSE;
  if (load->kind != LOAD_LESSON)
    return tb_arguments_open (&load->arguments, runtime, &load->document, progress, cancellable, error);
  load->lesson = tb_lesson_open (load->arguments.source, runtime, progress, cancellable, error);
  return load->lesson != NULL;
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

/* In any other view the frame would be hidden. */
static void
show_frame (TbSession *self, TbSource *frame)
{
  TbDisplayOptions display = self->display;

  display.view = TB_VIEW_KIND_DRIVER;
  display.arrangement = TB_ARRANGE_SIDE_BY_SIDE;
  display.compare.channel = TB_ALL_CHANNELS;
  display.compare.simulation = 0;
  tb_session_set_against (self, frame);
  tb_session_set_display_options (self, &display);
}

static void
adopt (TbSession *self, Load *load)
{
  TbDocument *loaded = &load->document;
  TbDocument changed = *tb_session_get_document (self);
  g_autofree char *size = NULL;
  g_autoptr (GError) error = NULL;

  if (load->kind == LOAD_OPEN || load->kind == LOAD_PASTE)
    {
      tb_session_set_lesson (self, NULL);
      self->material = 0;
      self->loader.chosen = load->chosen;
      self->loader.imposed = loaded->scene;
    }

  switch (load->kind)
    {
    case LOAD_OPEN:
      tb_session_set_against (self, NULL);
      tb_session_set_document (self, loaded, NULL);
      if (loaded->path && !load->arguments.image)
        tb_session_mark_saved (self, loaded);
      if (g_file_test (load->arguments.source, G_FILE_TEST_EXISTS))
        remember (load->arguments.source);

      /* These are opened to find out what is wrong with them. */
      if (load->is_faulty || tb_gallery_has_prefix (load->arguments.source)
          || tb_scene_has_trait (&loaded->scene, TB_TRAIT_REGIONS))
        g_signal_emit_by_name (self, "diagnosis-wanted");
      break;

    case LOAD_PASTE:
      changed = *loaded;
      changed.source = tb_source_new (loaded->source->image, NULL, _ ("Pasted image"), loaded->source->note);
      tb_session_set_against (self, NULL);
      tb_session_set_document (self, &changed, NULL);
      tb_source_unref (changed.source);
      break;

    case LOAD_SOURCE_AGAIN:
    case LOAD_LEVEL:
      changed.source = loaded->source;
      changed.scene = loaded->scene;
      tb_session_set_document (self, &changed, NULL);
      break;

    case LOAD_SCENE_AGAIN:
      tb_session_set_document (self, loaded, NULL);
      tb_session_mark_saved (self, loaded);
      break;

    case LOAD_LESSON:
      tb_session_set_lesson (self, load->lesson);
      if (g_file_test (load->arguments.source, G_FILE_TEST_EXISTS))
        remember (load->arguments.source);
      break;

    case LOAD_FRAME:
      size = g_strdup_printf ("%dx%d", loaded->source->image->width, loaded->source->image->height);
      changed.is_size_fixed = TRUE;
      if (!tb_scene_set (&changed.scene, "size", size, &error))
        tb_session_tell (self, error->message, NULL);
      else if (tb_session_set_document (self, &changed, NULL))
        show_frame (self, loaded->source);
      break;
    }
}

void
tb_session_cancel_load (TbSession *self)
{
  g_clear_pointer (&self->loader.task, tb_task_free);
  g_signal_emit_by_name (self, "load-progress", NULL, 0.0);
  if (!tb_session_get_document (self)->source)
    tb_session_open (self, TB_FIRST_SAMPLE, NULL);
}

static const char *
get_reloaded_path (TbSession *self, LoadKind kind)
{
  const TbDocument *document = tb_session_get_document (self);

  return kind == LOAD_SCENE_AGAIN ? document->path : document->source->location;
}

/* On failure the last good picture stays. */
static void
end_reload (TbSession *self, Load *load, const GError *error)
{
  g_autoptr (GError) invalid = NULL;

  if (g_strcmp0 (get_reloaded_path (self, load->kind), load->arguments.source) != 0)
    return;
  if (!error && load->kind == LOAD_SOURCE_AGAIN)
    load->document.scene = tb_document_get_scene_for (tb_session_get_document (self), load->document.source);
  if (!error
      && (load->kind == LOAD_SCENE_AGAIN
          || tb_scene_validate (&load->document.scene, load->document.source->asset, &invalid)))
    adopt (self, load);
  load->done (error ? error : invalid, load->data);
}

static void
on_loaded (gpointer session, gpointer data, const GError *error)
{
  TbSession *self = session;
  Load *load = data;
  const TbTask *task = self->loader.task;

  if (load->done)
    end_reload (self, load, error);
  else if (!error)
    adopt (self, load);
  else if (g_error_matches (error, TB_ERROR, TB_ERROR_MOVED))
    {
      g_free (self->loader.orphan);
      self->loader.orphan = g_strdup (load->arguments.source);
      tb_session_tell (self, error->message, &(TbOffer){ _ ("_Find It…"), .action = "win.find-image" });
    }
  else
    tb_session_tell (self, error->message, NULL);

  if (self->loader.task == task)
    tb_session_cancel_load (self);
}

static void
tick (gpointer session, double fraction)
{
  const Load *load = tb_task_get_data (TB_SESSION (session)->loader.task);
  g_autofree char *name = g_filename_display_basename (load->arguments.source);

  g_signal_emit_by_name (session, "load-progress", load->kind == LOAD_PASTE ? _ ("Pasted image") : name,
                         fraction);
}

static void
begin (TbSession *self, Load *load)
{
  static const TbTaskType type = { run_load, load_free, TICK_MS, tick, on_loaded };

  /* A layout that the person chose for the last image is kept for this one. */
  load->arguments.recognizes_layout = (load->kind == LOAD_OPEN || load->kind == LOAD_PASTE)
                                      && tb_scene_has_trait (&load->document.scene, TB_TRAIT_FREE_UV);
  g_clear_pointer (&self->loader.task, tb_task_free);
  self->loader.task = tb_task_new (&type, load, self);
}

static void
begin_waiting (TbSession *self, Load **waiting)
{
  begin (self, g_steal_pointer (waiting));
}

static void
drop_waiting (gpointer waiting, GClosure *closure)
{
  g_clear_pointer ((Load **) waiting, load_free);
  g_free (waiting);
}

/* For a load that replaces the scene. */
static void
begin_if_allowed (TbSession *self, Load *load)
{
  g_signal_emit_by_name (
      self, "confirm",
      g_cclosure_new (G_CALLBACK (begin_waiting), g_memdup2 (&load, sizeof (gpointer)), drop_waiting));
}

void
tb_session_start (TbSession *self, const TbArguments *arguments)
{
  self->engine = arguments->usual_engine;
  tb_engine_choice_merge (&self->engine, &arguments->engine);
  if (arguments->source && g_file_test (arguments->source, G_FILE_TEST_IS_DIR))
    {
      begin (self, load_new (self, LOAD_OPEN, TB_FIRST_SAMPLE));
      g_signal_emit_by_name (self, "project-wanted", (const char *[]){ arguments->source, NULL }, arguments);
      return;
    }

  Load *load = load_new (self, LOAD_OPEN, arguments->source ? arguments->source : TB_FIRST_SAMPLE);

  g_ptr_array_extend (load->arguments.settings, arguments->settings, (GCopyFunc) (GCallback) g_strdup, NULL);
  load->arguments.level = g_strdup (arguments->level);
  load->arguments.engine = arguments->engine;
  tb_arguments_apply (arguments, &load->chosen);
  if (!arguments->source && arguments->settings->len == 0)
    tb_scene_set_all (&load->document.scene, FIRST_VIEW, NULL);
  begin (self, load);
}

/* Keeps how the person samples. Not where they were looking, nor what came with a scene file or a sample and
 * was left untouched. Nor anything from one atlas to another file, where its cure would hide the
 * next bug. */
static void
carry_settings (TbSession *self, Load *load)
{
  const TbScene *present = &tb_session_get_own_document (self)->scene;

  if (tb_scene_has_trait (present, TB_TRAIT_REGIONS) || tb_atlas_file_get_suffix (load->arguments.source))
    return;

  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->group != TB_GROUP_VIEW && !(key->flags & TB_KEY_BOTH_AXES))
      {
        g_autofree char *value = tb_key_dup_value (
            key, tb_key_equal (key, present, &self->loader.imposed) ? &self->loader.chosen : present);
        tb_key_parse (key, &load->chosen, value, NULL);
      }
  tb_scene_set_all (&load->chosen, "cell=auto margin=0 spacing=0 gutter=0 inset=0", NULL);
  load->document.scene = load->chosen;
}

void
tb_session_open_project (TbSession *self, const char *const *paths)
{
  g_signal_emit_by_name (self, "project-wanted", paths, NULL);
}

void
tb_session_open_arguments (TbSession *self, const TbArguments *arguments, gboolean is_faulty)
{
  Load *load = load_new (self, LOAD_OPEN, arguments->source);

  tb_arguments_clear (&load->arguments);
  tb_arguments_init_copy (&load->arguments, arguments, arguments->source);
  load->arguments.device = tb_session_get_device (self);
  load->is_exact = TRUE;
  load->is_faulty = is_faulty;
  begin_if_allowed (self, load);
}

void
tb_session_open (TbSession *self, const char *location, const TbScene *scene)
{
  if (g_file_test (location, G_FILE_TEST_IS_DIR))
    {
      tb_session_open_project (self, (const char *[]){ location, NULL });
      return;
    }

  Load *load = load_new (self, LOAD_OPEN, location);

  carry_settings (self, load);
  if (scene)
    load->document.scene = *scene;
  begin_if_allowed (self, load);
}

void
tb_session_open_level (TbSession *self, const char *level)
{
  const TbDocument *document = tb_session_get_document (self);
  Load *load = load_new (self, LOAD_LEVEL, document->source->location);

  load->arguments.level = g_strdup (level);
  tb_document_assign (&load->document, document);
  memset (load->document.scene.pan, 0, sizeof load->document.scene.pan);
  begin (self, load);
}

void
tb_session_open_lesson (TbSession *self, const char *location)
{
  begin (self, load_new (self, LOAD_LESSON, location));
}

void
tb_session_open_pasted (TbSession *self, const char *path)
{
  Load *load = load_new (self, LOAD_PASTE, path);

  carry_settings (self, load);
  begin_if_allowed (self, load);
}

void
tb_session_open_frame (TbSession *self, const char *path)
{
  begin (self, load_new (self, LOAD_FRAME, path));
}

void
tb_session_find_image (TbSession *self, const char *path)
{
  if (!self->loader.orphan)
    return;

  Load *load = load_new (self, LOAD_OPEN, self->loader.orphan);
  load->arguments.image = g_strdup (path);
  carry_settings (self, load);
  begin (self, load);
}

gboolean
tb_session_is_loading (TbSession *self)
{
  return self->loader.task != NULL;
}

gboolean
tb_session_reload (TbSession *self, TbReload what, TbReloadedFunc *done, gpointer data)
{
  LoadKind kind = what == TB_RELOAD_SCENE ? LOAD_SCENE_AGAIN : LOAD_SOURCE_AGAIN;

  if (self->loader.task && ((const Load *) tb_task_get_data (self->loader.task))->kind != kind)
    return FALSE;

  Load *load = load_new (self, kind, get_reloaded_path (self, kind));
  if (kind == LOAD_SOURCE_AGAIN)
    load->arguments.level = g_strdup (tb_session_get_document (self)->source->level);
  load->done = done;
  load->data = data;
  begin (self, load);
  return TRUE;
}
