#include "app/actions/tb-drift.h"

#include <math.h>

#include "runtime/tb-navigation.h"

#define PIXELS_PER_SECOND 2.0
#define SECONDS_PER_TURN 24.0

/* A slow frame takes a short step, so that no sub-pixel position is jumped over. */
#define LONGEST_STEP_SECONDS 0.05

typedef struct
{
  TbActionContext *context;
  guint tick;
  gint64 time;
  double heading;
} Drift;

static gboolean
on_tick (GtkWidget *window, GdkFrameClock *clock, gpointer data)
{
  Drift *drift = data;
  TbSession *session = drift->context->session;
  const TbDocument *document = tb_session_get_document (session);
  gint64 now = gdk_frame_clock_get_frame_time (clock);

  if (!document->source || !tb_session_is_settled (session))
    return G_SOURCE_CONTINUE;

  TbScene scene = document->scene;
  double seconds = MIN ((double) (now - drift->time) / G_USEC_PER_SEC, LONGEST_STEP_SECONDS);
  TbPoint centre = { scene.size[0] / 2.0, scene.size[1] / 2.0 };

  drift->time = now;
  drift->heading += 2 * G_PI * seconds / SECONDS_PER_TURN;
  tb_navigation_pan (&scene, document->source->asset, centre,
                     (TbPoint){ centre.x + cos (drift->heading) * PIXELS_PER_SECOND * seconds,
                                centre.y + sin (drift->heading) * PIXELS_PER_SECOND * seconds });
  tb_session_set_scene (session, &scene, drift);
  return G_SOURCE_CONTINUE;
}

static void
on_drift (GSimpleAction *action, GVariant *state, gpointer data)
{
  Drift *drift = data;
  GtkWidget *window = GTK_WIDGET (drift->context->window);

  if (drift->tick)
    gtk_widget_remove_tick_callback (window, drift->tick);
  drift->tick =
      g_variant_get_boolean (state) ? gtk_widget_add_tick_callback (window, on_tick, drift, NULL) : 0;
  g_simple_action_set_state (action, state);
}

void
tb_drift_install (TbActionContext *context)
{
  static const GActionEntry entries[] = { { "drift", NULL, NULL, "false", on_drift } };
  Drift *drift = g_new0 (Drift, 1);

  drift->context = context;
  drift->heading = G_PI / 8;
  g_object_set_data_full (G_OBJECT (context->window), "tb-drift", drift, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (context->window), entries, G_N_ELEMENTS (entries), drift);
}
