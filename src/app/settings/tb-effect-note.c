#include "app/settings/tb-effect-note.h"

#include <glib/gi18n.h>

#include "analysis/effects/tb-effect.h"
#include "app/session/tb-session-load.h"
#include "samples/tb-sample.h"

/* How long the pointer must have been away before notes close. */
#define AWAY_MS 400

struct _TbEffectNote
{
  GtkBox parent;

  TbSession *session;
  const TbKey *key;
  GtkWidget *row;
  GtkWidget *panel; /* while the row is mapped */
  GtkLabel *label;
  GtkWidget *button;
  gboolean is_quiet;
  guint away_timer;
  TbEffect effect;
  gconstpointer asset; /* that it is of; only compared */
};

G_DEFINE_FINAL_TYPE (TbEffectNote, tb_effect_note, GTK_TYPE_BOX)

/* The note whose row was last clicked or focused. Weak. */
static TbEffectNote *touched;

/* One survey of each result serves all of the session's notes. */
static const TbSurvey *
get_survey (TbSession *session)
{
  const TbResult *result = tb_session_get_result (session);
  TbSurvey *survey = g_object_get_data (G_OBJECT (session), "tb-survey");

  if ((survey ? survey->list : NULL) != (result ? result->list : NULL))
    {
      survey = result ? tb_survey_new (result->list) : NULL;
      g_object_set_data_full (G_OBJECT (session), "tb-survey", survey,
                              survey ? (GDestroyNotify) tb_survey_free : NULL);
    }
  return survey;
}

static void
show_reason (TbEffectNote *self)
{
  const TbSample *sample = self->effect.sample ? tb_sample_find (self->effect.sample, NULL) : NULL;
  g_autofree char *tooltip =
      sample ? g_strdup_printf (_ ("Open the sample “%s”, on which this setting has an effect"),
                                _ (sample->label))
             : g_strdup (_ ("Set up a view in which this setting has an effect"));

  gtk_label_set_text (self->label,
                      self->effect.reason ? self->effect.reason : _ ("It has an effect now. Try it."));
  gtk_button_set_label (GTK_BUTTON (self->button), sample ? _ ("Open Sample") : _ ("Show Me"));
  gtk_widget_set_tooltip_text (self->button, tooltip);

  /* Opening an image would end a lesson. */
  gtk_widget_set_visible (self->button,
                          self->effect.reason && !(sample && tb_session_get_lesson (self->session)));
}

static void
open_or_close (TbEffectNote *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_pointed_at =
      self->away_timer || (self->panel && gtk_widget_get_state_flags (self->panel) & GTK_STATE_FLAG_PRELIGHT);
  gboolean is_open = gtk_widget_get_visible (widget);
  gboolean is_wanted = self->effect.reason && (!self->is_quiet || touched == self);
  gboolean stays_open = is_pointed_at ? is_open || (is_wanted && touched == self) : is_wanted;

  /* Hiding the button would leave the keyboard nowhere. */
  if (!self->effect.reason && gtk_widget_has_focus (self->button))
    gtk_widget_child_focus (self->row, GTK_DIR_TAB_BACKWARD);

  gtk_widget_set_size_request (widget, -1,
                               is_pointed_at && is_open ? gtk_widget_get_allocated_height (widget) : -1);
  if (stays_open)
    show_reason (self);
  gtk_widget_set_visible (widget, stays_open);
}

/* A note belongs to the image on which it was asked for. */
static void
forget_touch (TbEffectNote *self, const TbSurvey *survey)
{
  gconstpointer asset = survey ? survey->list->layout.asset : NULL;

  if (asset != self->asset && touched == self)
    {
      g_clear_weak_pointer (&touched);
      gtk_widget_set_visible (GTK_WIDGET (self), !self->is_quiet && self->effect.reason);
    }
  self->asset = asset;
}

static void
judge (TbEffectNote *self)
{
  const TbSurvey *survey = get_survey (self->session);
  TbEffect effect = { NULL };

  if (!self->panel)
    return;
  forget_touch (self, survey);
  if (survey && !tb_key_is_foreign (self->key, &survey->list->scene))
    effect = tb_effect_judge (survey, self->key);
  if (effect.reason == self->effect.reason && effect.sample == self->effect.sample)
    return;

  self->effect = effect;
  (effect.reason ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->row, "no-effect");
  open_or_close (self);
}

static void
on_touched (TbEffectNote *self)
{
  TbEffectNote *before = touched;

  g_set_weak_pointer (&touched, self);
  if (before && before != self)
    open_or_close (before);
  open_or_close (self);
}

static void
on_set_up (TbEffectNote *self)
{
  const TbSurvey *survey = get_survey (self->session);
  const TbDocument *document = tb_session_get_document (self->session);

  if (!survey || survey->list->layout.asset != document->source->asset)
    return;

  TbScene scene = tb_effect_set_up (survey, self->key, &document->scene);
  if (!self->effect.sample)
    {
      tb_session_set_scene (self->session, &scene, NULL);
      return;
    }

  g_autofree char *location = g_strconcat (TB_SAMPLE_PREFIX, self->effect.sample, NULL);
  tb_session_open (self->session, location, &scene);
}

/* GTK also takes the hover state away when the widget under the pointer is hidden. */
static gboolean
has_pointer (GtkWidget *panel)
{
  GtkNative *native = gtk_widget_get_native (panel);
  GdkSeat *seat = gdk_display_get_default_seat (gtk_widget_get_display (panel));
  GdkDevice *pointer = seat ? gdk_seat_get_pointer (seat) : NULL;
  TbPoint at = { 0 };
  TbPoint origin = { 0 };
  graphene_rect_t bounds;

  gtk_native_get_surface_transform (native, &origin.x, &origin.y);
  return pointer
         && gdk_surface_get_device_position (gtk_native_get_surface (native), pointer, &at.x, &at.y, NULL)
         && gtk_widget_compute_bounds (panel, GTK_WIDGET (native), &bounds)
         && graphene_rect_contains_point (&bounds, &GRAPHENE_POINT_INIT (at.x - origin.x, at.y - origin.y));
}

/* A drop-down's open list takes the pointer from the panel, and must not move either. */
static gboolean
on_away (gpointer data)
{
  TbEffectNote *self = data;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (self->panel));

  if (focus && gtk_widget_is_ancestor (focus, self->panel)
      && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER))
    return G_SOURCE_CONTINUE;
  if (gtk_widget_get_visible (GTK_WIDGET (self)) && has_pointer (self->panel))
    return G_SOURCE_CONTINUE;
  self->away_timer = 0;
  open_or_close (self);
  return G_SOURCE_REMOVE;
}

static void
on_panel_state_changed (TbEffectNote *self, GtkStateFlags before, GtkWidget *panel)
{
  if (before & ~gtk_widget_get_state_flags (panel) & GTK_STATE_FLAG_PRELIGHT && !self->away_timer)
    self->away_timer = g_timeout_add (AWAY_MS, on_away, self);
}

static void
on_row_mapped (TbEffectNote *self)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (self->row, GTK_TYPE_SCROLLED_WINDOW);

  self->panel = scroller ? scroller : gtk_widget_get_parent (self->row);
  g_signal_connect_object (self->panel, "state-flags-changed", G_CALLBACK (on_panel_state_changed), self,
                           G_CONNECT_SWAPPED);
  judge (self);
}

static void
on_row_unmapped (TbEffectNote *self)
{
  g_clear_handle_id (&self->away_timer, g_source_remove);
  if (self->panel)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->panel), self);
}

static void
watch_row (TbEffectNote *self, GtkEventController *controller, const char *signal)
{
  g_signal_connect_object (controller, signal, G_CALLBACK (on_touched), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (self->row, controller);
}

GtkWidget *
tb_effect_note_new (TbSession *session, const TbKey *key, GtkWidget *row)
{
  TbEffectNote *self =
      g_object_new (TB_TYPE_EFFECT_NOTE, "visible", FALSE, "hexpand", FALSE, "spacing", 8, NULL);
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  self->session = session;
  self->key = key;
  self->row = row;
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  watch_row (self, click, "pressed");
  watch_row (self, gtk_event_controller_focus_new (), "enter");
  g_signal_connect_object (row, "map", G_CALLBACK (on_row_mapped), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (row, "unmap", G_CALLBACK (on_row_unmapped), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "result-changed", G_CALLBACK (judge), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
tb_effect_note_make_quiet (TbEffectNote *self)
{
  self->is_quiet = TRUE;
}

const char *
tb_effect_note_get_reason (TbEffectNote *self)
{
  return self->effect.reason;
}

static void
tb_effect_note_class_init (TbEffectNoteClass *klass)
{
}

static void
tb_effect_note_init (TbEffectNote *self)
{
  self->label =
      g_object_new (GTK_TYPE_LABEL, "name", "reason", "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE,
                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 12, "max-width-chars", 12, NULL);
  self->button = g_object_new (GTK_TYPE_BUTTON, "name", "show-effect", "valign", GTK_ALIGN_CENTER,
                               "focus-on-click", FALSE, NULL);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_set_up), self);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->label));
  gtk_box_append (GTK_BOX (self), self->button);
  gtk_widget_add_css_class (GTK_WIDGET (self), "effect-note");
}
