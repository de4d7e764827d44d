#include "app/views/tb-file-banner.h"

#include <glib/gi18n.h>

#include "app/session/tb-session-load.h"
#include "app/session/tb-watcher.h"
#include "io/tb-scene-file.h"

/* The source with all that it refers to, or the scene file. */
typedef struct
{
  TbWatcher *watcher;
  char *problem; /* NULL while the window shows what is on disk */
  char *path;    /* that the problem is with */
} Watched;

struct _TbFileBanner
{
  TbView parent;

  GtkRevealer *revealer;
  GtkLabel *label;
  GtkButton *button;

  Watched source;
  Watched scene;
  gboolean is_only_note; /* the source opened, so reloading it would change nothing */
  TbSource *before;      /* the source as it was when it last had no problem */
};

G_DEFINE_FINAL_TYPE (TbFileBanner, tb_file_banner, TB_TYPE_VIEW)

static const TbDocument *
get_document (TbFileBanner *self)
{
  return tb_session_get_document (tb_view_get_session (self));
}

static const char *
get_source_path (TbFileBanner *self)
{
  return get_document (self)->source ? tb_source_get_path (get_document (self)->source) : NULL;
}

static gboolean
has_problem (const Watched *watched, const char *path)
{
  return watched->problem && g_strcmp0 (watched->path, path) == 0;
}

static void
show_problem (TbFileBanner *self)
{
  gboolean is_scene = has_problem (&self->scene, get_document (self)->path);
  gboolean is_shown = is_scene || has_problem (&self->source, get_source_path (self));

  gtk_revealer_set_reveal_child (self->revealer, is_shown);
  if (!is_shown)
    return;

  gtk_label_set_text (self->label, is_scene ? self->scene.problem : self->source.problem);
  gtk_widget_set_visible (GTK_WIDGET (self->button), is_scene || !self->is_only_note);
  gtk_button_set_label (self->button, is_scene && tb_session_has_unsaved_changes (tb_view_get_session (self))
                                          ? _ ("Discard and Reload")
                                          : _ ("Reload"));
}

/* Takes `problem`. */
static void
set_problem (TbFileBanner *self, Watched *watched, char *problem)
{
  g_free (watched->problem);
  g_free (watched->path);
  watched->problem = problem ? g_utf8_make_valid (problem, -1) : NULL;
  watched->path = g_strdup (watched == &self->scene ? get_document (self)->path : get_source_path (self));
  g_free (problem);
  show_problem (self);
}

static char *
dup_failure (const GError *error, const char *name)
{
  if (!error)
    return NULL;

  /* The banner is about that file already. */
  g_autofree char *prefix = g_strdup_printf (_ ("Cannot open “%s”: "), name);
  const char *cause = error->message + (g_str_has_prefix (error->message, prefix) ? strlen (prefix) : 0);

  /* Translators: %s is an error, such as “Cannot open “a.png”: The file is empty”. */
  return g_strdup_printf (_ ("This picture is out of date. %s."), cause);
}

/* A file that opens may still have gone wrong, as an image does that is no longer of its declared size. */
static char *
dup_new_note (const TbSource *before, const TbSource *after)
{
  for (guint i = 0; i < after->notes->len; i++)
    if (!g_ptr_array_find_with_equal_func (before->notes, after->notes->pdata[i], g_str_equal, NULL))
      return g_strdup (after->notes->pdata[i]);
  return NULL;
}

static void
on_source_reloaded (const GError *error, gpointer data)
{
  TbFileBanner *self = data;
  const TbSource *source = get_document (self)->source;

  self->is_only_note = !error;
  set_problem (self, &self->source,
               error ? dup_failure (error, source->name) : dup_new_note (self->before, source));
}

static void
on_scene_reloaded (const GError *error, gpointer data)
{
  TbFileBanner *self = data;

  set_problem (self, &self->scene, dup_failure (error, ""));
  if (!error)
    set_problem (self, &self->source, NULL);
}

static gboolean
reload_source (gpointer data)
{
  TbFileBanner *self = data;

  if (!has_problem (&self->source, get_source_path (self)) || !self->before)
    {
      g_clear_pointer (&self->before, tb_source_unref);
      self->before = tb_source_ref (get_document (self)->source);
    }
  return !tb_session_reload (tb_view_get_session (self), TB_RELOAD_SOURCE, on_source_reloaded, self);
}

static char *
dup_conflict (TbFileBanner *self)
{
  g_autofree char *name = g_filename_display_basename (get_document (self)->path);

  return g_strdup_printf (_ ("Another program has changed “%s”, and you have changes that are not saved."),
                          name);
}

static gboolean
reload_scene (gpointer data)
{
  TbFileBanner *self = data;
  TbSession *session = tb_view_get_session (self);

  if (!tb_scene_file_has_changed (tb_session_get_saved (session)))
    set_problem (self, &self->scene, NULL);
  else if (tb_session_has_unsaved_changes (session))
    set_problem (self, &self->scene, dup_conflict (self));
  else
    return !tb_session_reload (tb_view_get_session (self), TB_RELOAD_SCENE, on_scene_reloaded, self);
  return G_SOURCE_REMOVE;
}

static void
on_revert (GSimpleAction *action, GVariant *unused, gpointer self)
{
  if (get_document (self)->path)
    tb_session_reload (tb_view_get_session (self), TB_RELOAD_SCENE, on_scene_reloaded, self);
}

static void
on_clicked (TbFileBanner *self)
{
  if (has_problem (&self->scene, get_document (self)->path))
    on_revert (NULL, NULL, self);
  else if (has_problem (&self->source, get_source_path (self)))
    reload_source (self);
}

/* Files that had a problem may have been mended while others were shown. */
static void
watch (Watched *watched, const char *path, char *const *others)
{
  if (tb_watcher_follow (watched->watcher, path, others) && has_problem (watched, path))
    tb_watcher_notify (watched->watcher);
}

static void
follow_document (TbView *view)
{
  TbFileBanner *self = TB_FILE_BANNER (view);
  const TbDocument *document = get_document (self);
  g_auto (GStrv) references = document->source ? tb_source_dup_references (document->source) : NULL;

  watch (&self->source, get_source_path (self), references);
  watch (&self->scene, document->path, NULL);

  /* Saving, or undoing the changes, ends a conflict. */
  if (has_problem (&self->scene, document->path)
      && !tb_session_has_unsaved_changes (tb_view_get_session (self)))
    tb_watcher_notify (self->scene.watcher);
  show_problem (self);
}

void
tb_file_banner_install (TbFileBanner *self, GActionMap *window)
{
  static const GActionEntry entries[] = { { "revert", on_revert } };

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), self);
}

static void
watched_clear (Watched *watched)
{
  g_clear_pointer (&watched->watcher, tb_watcher_free);
  g_clear_pointer (&watched->problem, g_free);
  g_clear_pointer (&watched->path, g_free);
}

static void
tb_file_banner_dispose (GObject *object)
{
  TbFileBanner *self = TB_FILE_BANNER (object);

  watched_clear (&self->source);
  watched_clear (&self->scene);
  g_clear_pointer (&self->before, tb_source_unref);
  G_OBJECT_CLASS (tb_file_banner_parent_class)->dispose (object);
}

static void
tb_file_banner_class_init (TbFileBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_file_banner_dispose;
  TB_VIEW_CLASS (klass)->document_changed = follow_document;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-file-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, TbFileBanner, revealer);
  gtk_widget_class_bind_template_child (widget_class, TbFileBanner, label);
  gtk_widget_class_bind_template_child (widget_class, TbFileBanner, button);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
tb_file_banner_init (TbFileBanner *self)
{
  self->source.watcher = tb_watcher_new (reload_source, self);
  self->scene.watcher = tb_watcher_new (reload_scene, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
