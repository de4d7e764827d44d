#include "app/session/tb-session-private.h"

#include "sampler/tb-trace.h"

#define REST_MS 160

enum
{
  DOCUMENT_CHANGED,
  DISPLAY_CHANGED,
  RESULT_CHANGED,
  PIXEL_CHANGED,
  PINNED,
  QUERY_CHANGED,
  BUSY_CHANGED,
  LESSON_CHANGED,
  DIAGNOSIS_WANTED,
  ENGINE_CHANGED,
  MESSAGE,
  LOAD_PROGRESS,
  CONFIRM,
  PROJECT_WANTED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (TbSession, tb_session, G_TYPE_OBJECT)

/* A new size moves every pixel, so the pin goes to where its part of a fitted picture went. */
static void
carry_pin (TbSession *self, const TbDrawList *before, const TbDrawList *after)
{
  double scale =
      after->scene.zoom_fit && before->scene.zoom_fit ? after->camera.zoom / before->camera.zoom : 1;

  if (memcmp (before->scene.size, after->scene.size, sizeof after->scene.size) == 0)
    return;
  self->pinned.x =
      (int) ((self->pinned.x + 0.5 - before->camera.width / 2) * scale + after->camera.width / 2);
  self->pinned.y =
      (int) ((self->pinned.y + 0.5 - before->camera.height / 2) * scale + after->camera.height / 2);
}

int
tb_session_find_pinned_material (TbSession *self, int fallback)
{
  TbPixel pixel = tb_session_get_pinned (self);
  TbTrace trace;

  if (!pixel.is_set || !self->result->list->scenes
      || self->result->request.document.source->asset != tb_session_get_document (self)->source->asset)
    return fallback;
  tb_trace_init (&trace, self->result->list, pixel.x, pixel.y);
  return trace.patch ? trace.patch->material : fallback;
}

static void
follow_pin (TbSession *self)
{
  int before = self->material;

  self->material = tb_session_find_pinned_material (self, before);
  if (self->material != before)
    g_signal_emit (self, signals[DISPLAY_CHANGED], 0);
}

static void
on_result (gpointer output, const GError *error, gpointer data)
{
  TbSession *self = data;
  g_autoptr (TbResult) before = g_steal_pointer (&self->result);

  /* A picture of another scene would be a wrong picture. */
  if (error)
    tb_session_tell (self, error->message, NULL);
  else
    self->result = tb_result_ref (output);

  if (self->result
      && memcmp (self->result->list->scene.size, tb_session_get_scene (self)->size, sizeof self->pane_size)
             == 0)
    self->result_pixel_size = self->display.pixel_size;
  if (before && self->result)
    carry_pin (self, before->list, self->result->list);
  follow_pin (self);
  g_signal_emit (self, signals[RESULT_CHANGED], 0);
  g_signal_emit (self, signals[PIXEL_CHANGED], 0);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

static void request_frame_at (TbSession *self, gboolean is_at_rest);

static gboolean
on_rest (gpointer self)
{
  /* The hurried frame must not lose its place in the queue. */
  if (!tb_session_is_settled (self))
    return G_SOURCE_CONTINUE;

  TB_SESSION (self)->rest = 0;
  request_frame_at (self, TRUE);
  return G_SOURCE_REMOVE;
}

/* The slow parts wait for the end of a drag, and for a new image's first picture. */
static gboolean
decide_hurry (TbSession *self, const TbRequest *request, gboolean is_at_rest)
{
  gint64 now = g_get_monotonic_time ();
  gboolean is_new =
      !self->result || self->result->request.document.source->image != request->document.source->image;
  gboolean is_hurried = !is_at_rest && !self->lesson && tb_request_can_hurry (request)
                        && (is_new || now - self->request_time < REST_MS * G_TIME_SPAN_MILLISECOND / 2);

  self->request_time = now;
  g_clear_handle_id (&self->rest, g_source_remove);
  if (is_hurried)
    self->rest = g_timeout_add (REST_MS, on_rest, self);
  return is_hurried;
}

gboolean
tb_session_is_hurried (TbSession *self)
{
  return self->rest != 0;
}

static void
request_frame_at (TbSession *self, gboolean is_at_rest)
{
  const TbDocument *document = tb_session_get_document (self);

  if (!self->worker || !document->source || self->pane_size[0] == 0)
    return;

  TbRequest *request = tb_request_new (document, &self->display.compare, self->against);
  if (request->compare.comparison == TB_COMPARE_BEFORE_AFTER)
    tb_session_add_before (self, request);
  request->is_hurried = decide_hurry (self, request, is_at_rest);
  request->earlier = self->result ? tb_result_ref (self->result) : NULL;
  tb_worker_submit (self->worker, &tb_result_job, request, on_result, self);
  g_signal_emit (self, signals[BUSY_CHANGED], 0);
}

static void
request_frame (TbSession *self)
{
  request_frame_at (self, FALSE);
}

/* Returns whether the size changed. While a pixel is pinned the frame does not shrink, so that opening the
 * inspector does not change the very pixel that it explains. */
static gboolean
follow_panes (TbSession *self)
{
  TbDocument *document = tb_history_get (self->history);
  const int *drawn = tb_session_get_pinned (self).is_set ? self->result->list->scene.size : NULL;
  int fat = self->display.pixel_size;
  int fitting[2] = { (self->pane_size[0] + fat - 1) / fat, (self->pane_size[1] + fat - 1) / fat };
  const int *size = drawn && fitting[0] * fitting[1] <= drawn[0] * drawn[1] && fat == self->result_pixel_size
                        ? drawn
                        : fitting;

  if (document->is_size_fixed || size[0] == 0
      || memcmp (document->scene.size, size, sizeof self->pane_size) == 0)
    return FALSE;

  memcpy (document->scene.size, size, sizeof self->pane_size);
  return TRUE;
}

void
tb_session_announce_document (TbSession *self)
{
  follow_panes (self);

  /* Tiles of an image that is no longer open are not worth waiting for. */
  if (self->worker && self->result
      && self->result->request.document.source->image != tb_session_get_document (self)->source->image)
    tb_worker_cancel (self->worker, &tb_result_job);

  request_frame (self);
  g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
}

const TbDocument *
tb_session_get_document (TbSession *self)
{
  return tb_history_get (self->history);
}

const TbScene *
tb_session_get_scene (TbSession *self)
{
  return &tb_session_get_document (self)->scene;
}

gboolean
tb_session_set_document (TbSession *self, const TbDocument *document, gconstpointer gesture)
{
  const TbDocument *present = tb_session_get_document (self);
  g_autoptr (GError) error = NULL;

  if (!document->source || !tb_scene_validate (&document->scene, document->source->asset, &error))
    {
      if (error)
        tb_session_tell (self, error->message, NULL);

      /* The control that was changed has to go back. */
      g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
      return FALSE;
    }

  if (!tb_document_equal (present, document) || g_strcmp0 (present->path, document->path) != 0)
    {
      tb_history_push (self->history, document, gesture, g_get_monotonic_time ());
      tb_session_announce_document (self);
    }
  return TRUE;
}

gboolean
tb_session_set_scene (TbSession *self, const TbScene *scene, gconstpointer gesture)
{
  TbDocument document = *tb_session_get_document (self);

  document.is_size_fixed |= memcmp (document.scene.size, scene->size, sizeof scene->size) != 0;
  document.scene = *scene;
  return tb_session_set_document (self, &document, gesture);
}

gboolean
tb_session_apply (TbSession *self, const char *settings)
{
  TbScene scene = *tb_session_get_scene (self);
  g_autoptr (GError) error = NULL;

  if (tb_scene_set_all (&scene, settings, &error))
    return tb_session_set_scene (self, &scene, NULL);

  tb_session_tell (self, error->message, NULL);
  return FALSE;
}

gboolean
tb_session_can_undo (TbSession *self, int direction)
{
  return tb_history_can_move (self->history, direction);
}

void
tb_session_undo (TbSession *self, int direction)
{
  tb_history_move (self->history, direction);
  tb_session_announce_document (self);
}

static void
refit_frame (TbSession *self, gboolean is_first)
{
  if (follow_panes (self) || is_first)
    {
      request_frame (self);
      g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
    }
}

void
tb_session_set_pane_size (TbSession *self, int width, int height)
{
  gboolean is_first = self->pane_size[0] == 0;

  self->pane_size[0] = CLAMP (width, 1, TB_MAX_FRAME_SIDE);
  self->pane_size[1] = CLAMP (height, 1, TB_MAX_FRAME_SIDE);
  refit_frame (self, is_first);
}

const TbDisplayOptions *
tb_session_get_display_options (TbSession *self)
{
  return &self->display;
}

void
tb_session_set_display_options (TbSession *self, const TbDisplayOptions *display)
{
  TbCompareOptions before = self->display.compare;
  gboolean is_resized = display->pixel_size != self->display.pixel_size;

  gboolean is_other_before =
      display->before != self->display.before || display->shares_camera != self->display.shares_camera;

  self->display = *display;
  self->display.compare.adds_seams = display->view == TB_VIEW_KIND_DRIVER && !self->lesson;
  if (tb_view_kind_is_comparison (display->view))
    self->display.compare.comparison = (TbComparison) display->view;
  else if (display->view != TB_VIEW_KIND_CONTACT_SHEET
           || display->compare.comparison == TB_COMPARE_BEFORE_AFTER)
    self->display.compare.comparison = TB_COMPARE_DRIVER;
  if (is_resized)
    refit_frame (self, FALSE);
  if (is_other_before || memcmp (&before, &self->display.compare, sizeof before) != 0)
    request_frame (self);
  g_signal_emit (self, signals[DISPLAY_CHANGED], 0);
}

TbSource *
tb_session_get_against (TbSession *self)
{
  return self->against;
}

void
tb_session_set_against (TbSession *self, TbSource *frame)
{
  g_clear_pointer (&self->against, tb_source_unref);
  self->against = frame ? tb_source_ref (frame) : NULL;
  request_frame (self);
  g_signal_emit (self, signals[DISPLAY_CHANGED], 0);
}

static void
choose_before (TbSession *self, TbBeforeKind kind)
{
  self->display.before = kind;
  request_frame (self);
  g_signal_emit (self, signals[DISPLAY_CHANGED], 0);
}

void
tb_session_set_before (TbSession *self, const TbDocument *document)
{
  if (document)
    tb_document_assign (&self->held, document);
  else
    tb_document_clear (&self->held);
  choose_before (self, document ? TB_BEFORE_HELD : TB_BEFORE_LAST_CHANGE);
}

void
tb_session_preview_cure (TbSession *self, const char *keys)
{
  tb_document_assign (&self->faulty, tb_session_get_document (self));
  self->cure = self->faulty.scene;
  tb_scene_set_all (&self->cure, keys, NULL);
  choose_before (self, TB_BEFORE_CURE);
}

gboolean
tb_session_has_held (TbSession *self)
{
  return self->held.source != NULL;
}

int
tb_session_get_device (TbSession *self)
{
  return self->device;
}

void
tb_session_set_device (TbSession *self, int device)
{
  self->device = device;
  tb_worker_set_device (self->worker, device);
  request_frame (self);

  /* Each view asks again for what it shows. */
  g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
}

TbResult *
tb_session_get_result (TbSession *self)
{
  return self->result;
}

TbWorker *
tb_session_get_worker (TbSession *self)
{
  return self->worker;
}

gboolean
tb_session_is_settled (TbSession *self)
{
  return self->worker && !tb_worker_is_busy (self->worker, &tb_result_job);
}

static TbPixel
within_frame (TbSession *self, TbPixel pixel)
{
  const int *size = self->result ? self->result->list->scene.size : NULL;

  pixel.is_set =
      pixel.is_set && size && pixel.x >= 0 && pixel.y >= 0 && pixel.x < size[0] && pixel.y < size[1];
  return pixel;
}

TbPixel
tb_session_get_hovered (TbSession *self)
{
  return within_frame (self, self->hovered);
}

TbPixel
tb_session_get_pinned (TbSession *self)
{
  return within_frame (self, self->pinned);
}

void
tb_session_set_hovered (TbSession *self, TbPixel pixel)
{
  if (memcmp (&pixel, &self->hovered, sizeof pixel) == 0)
    return;
  self->hovered = pixel;
  g_signal_emit (self, signals[PIXEL_CHANGED], 0);
}

void
tb_session_set_pinned (TbSession *self, TbPixel pixel, gboolean brings_into_view)
{
  self->pinned = within_frame (self, pixel);
  if (self->pinned.is_set && brings_into_view)
    {
      const TbCamera *camera = &self->result->list->camera;

      self->display.focus = (TbPoint){ (pixel.x + 0.5) / camera->width, (pixel.y + 0.5) / camera->height };
      g_signal_emit (self, signals[DISPLAY_CHANGED], 0);
    }

  follow_pin (self);
  g_signal_emit (self, signals[PIXEL_CHANGED], 0);
  if (self->pinned.is_set)
    g_signal_emit (self, signals[PINNED], 0);
  else
    refit_frame (self, FALSE);
}

void
tb_session_tell (TbSession *self, const char *text, const TbOffer *offer)
{
  g_signal_emit (self, signals[MESSAGE], 0, text, offer);
}

void
tb_session_close (TbSession *self)
{
  g_clear_pointer (&self->loader.task, tb_task_free);
  g_clear_handle_id (&self->rest, g_source_remove);
  g_clear_pointer (&self->worker, tb_worker_free);
}

static void
tb_session_finalize (GObject *object)
{
  TbSession *self = TB_SESSION (object);

  tb_session_close (self);
  tb_history_free (self->history);
  tb_document_clear (&self->saved);
  g_clear_pointer (&self->against, tb_source_unref);
  tb_document_clear (&self->held);
  tb_document_clear (&self->faulty);
  tb_document_clear (&self->own.held);
  g_clear_pointer (&self->result, tb_result_unref);
  g_free (self->loader.orphan);
  g_clear_pointer (&self->lesson, tb_lesson_unref);
  g_clear_pointer (&self->own.history, tb_history_free);
  tb_document_clear (&self->own.saved);
  g_clear_pointer (&self->own.against, tb_source_unref);
  G_OBJECT_CLASS (tb_session_parent_class)->finalize (object);
}

static void
tb_session_class_init (TbSessionClass *klass)
{
  static const char *const names[MESSAGE] = { "document-changed", "display-changed", "result-changed",
                                              "pixel-changed",    "pinned",          "query-changed",
                                              "busy-changed",     "lesson-changed",  "diagnosis-wanted",
                                              "engine-changed" };

  G_OBJECT_CLASS (klass)->finalize = tb_session_finalize;
  for (int i = 0; i < MESSAGE; i++)
    signals[i] =
        g_signal_new (names[i], TB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[MESSAGE] = g_signal_new ("message", TB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_POINTER);
  signals[LOAD_PROGRESS] = g_signal_new ("load-progress", TB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_DOUBLE);
  signals[PROJECT_WANTED] = g_signal_new ("project-wanted", TB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                          NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
  signals[CONFIRM] = g_signal_new ("confirm", TB_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
tb_session_init (TbSession *self)
{
  TbDocument empty;

  tb_document_init (&empty);
  self->history = tb_history_new (&empty);
  self->loader.chosen = self->loader.imposed = empty.scene;
  self->display = (TbDisplayOptions){ .compare = TB_COMPARE_OPTIONS_DEFAULT,
                                      .wipe = 0.5,
                                      .shares_camera = TRUE,
                                      .pixel_size = 1,
                                      .focus = { 0.5, 0.5 } };
  self->display.compare.adds_seams = TRUE;
}

static gpointer
wake_driver (TbRuntime *runtime, gpointer unused, GCancellable *cancellable, GError **error)
{
  tb_runtime_get_driver (runtime, NULL);
  return g_malloc (1);
}

static void
on_driver_awake (gpointer output, const GError *error, gpointer data)
{
}

/* Loading a driver takes as long as building the window, so the two go on side by side. */
static const TbJobType wake_job = { TB_JOB_FRAME, wake_driver, g_free, g_free };

TbSession *
tb_session_new (int device)
{
  TbSession *self = g_object_new (TB_TYPE_SESSION, NULL);

  self->device = device;
  self->worker = tb_worker_new (device);
  tb_worker_submit (self->worker, &wake_job, NULL, on_driver_awake, NULL);
  return self;
}
