#include "app/views/tb-pane-input.h"

#include <math.h>

#include "runtime/tb-navigation.h"

/* In GTK's units. */
#define CLICK_SLOP 3
#define WIPE_GRIP 12
#define TOUCHPAD_UNITS_PER_STEP 24
#define KEY_PAN 16

#define ZOOM_STEPS_PER_OCTAVE 4
#define DEGREES_PER_UNIT 0.3

typedef enum
{
  DRAG_NONE, /* so far it is a click */
  DRAG_CAMERA,
  DRAG_ORBIT,
  DRAG_LOUPE,
  DRAG_WIPE,
} Drag;

typedef struct
{
  TbPane *pane;
  TbPoint pointer;
  double loupe_scroll;

  /* As they were when the gesture began */
  Drag drag;
  TbPoint start;
  TbScene scene;
  TbPoint focus;
} Input;

static TbSession *
get_session (const Input *input)
{
  return tb_view_get_session (input->pane);
}

/* NULL until there is something to move. */
static const TbAsset *
get_asset (const Input *input)
{
  return tb_view_get_result (input->pane) ? tb_session_get_document (get_session (input))->source->asset
                                          : NULL;
}

static TbPixel
find_pixel (const Input *input, double x, double y)
{
  TbPoint at = tb_pane_to_frame (input->pane, x, y);

  return (TbPixel){ TRUE, (int) floor (at.x), (int) floor (at.y) };
}

static gboolean
is_on_wipe (const Input *input, double x)
{
  return tb_pane_get_picture (input->pane) == TB_PANE_WIPE
         && fabs (x
                  - tb_view_get_display_options (input->pane)->wipe
                        * gtk_widget_get_width (GTK_WIDGET (input->pane)))
                < WIPE_GRIP;
}

static gboolean
shows_all (const Input *input)
{
  TbViewport viewport;

  return tb_pane_get_viewport (input->pane, &viewport)
         && tb_viewport_shows_all (&viewport, tb_view_get_result (input->pane));
}

static void
on_motion (Input *input, double x, double y)
{
  input->pointer = (TbPoint){ x, y };
  gtk_widget_set_cursor_from_name (GTK_WIDGET (input->pane),
                                   is_on_wipe (input, x) ? "col-resize" : "crosshair");
  if (get_asset (input) && input->drag == DRAG_NONE)
    tb_session_set_hovered (get_session (input), find_pixel (input, x, y));
}

static void
on_leave (Input *input)
{
  tb_session_set_hovered (get_session (input), (TbPixel){ 0 });
}

/* The frame's share that lies at the pane's centre, which near an edge is not the display options' focus. */
static TbPoint
find_focus (const Input *input)
{
  GtkWidget *widget = GTK_WIDGET (input->pane);
  const TbCamera *camera = &tb_view_get_result (input->pane)->list->camera;
  TbPoint centre = tb_pane_to_frame (input->pane, gtk_widget_get_width (widget) / 2.0,
                                     gtk_widget_get_height (widget) / 2.0);

  return (TbPoint){ centre.x / camera->width, centre.y / camera->height };
}

static void
move_focus (const Input *input, TbPoint focus, TbPoint from, TbPoint to)
{
  const TbCamera *camera = &tb_view_get_result (input->pane)->list->camera;
  TbDisplayOptions display = *tb_view_get_display_options (input->pane);

  display.focus =
      (TbPoint){ focus.x + (from.x - to.x) / camera->width, focus.y + (from.y - to.y) / camera->height };
  tb_session_set_display_options (get_session (input), &display);
}

static void
on_drag_begin (Input *input, double x, double y)
{
  input->drag = DRAG_NONE;
  input->start = (TbPoint){ x, y };
  input->scene = *tb_view_get_scene (input->pane);
  gtk_widget_grab_focus (GTK_WIDGET (input->pane));
}

static Drag
choose_drag (Input *input, GtkGestureSingle *gesture)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  input->focus = find_focus (input);
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY || state & GDK_SHIFT_MASK)
    return DRAG_ORBIT;
  if (is_on_wipe (input, input->start.x))
    return DRAG_WIPE;
  return tb_view_get_display_options (input->pane)->loupe > 0 && !shows_all (input) ? DRAG_LOUPE
                                                                                    : DRAG_CAMERA;
}

static void
on_drag_update (Input *input, double dx, double dy, GtkGestureSingle *gesture)
{
  if (!get_asset (input) || (input->drag == DRAG_NONE && hypot (dx, dy) < CLICK_SLOP))
    return;
  if (input->drag == DRAG_NONE)
    {
      input->drag = choose_drag (input, gesture);
      on_leave (input);
    }

  /* Whole units, so that a picture whose texels sat on pixels still does. */
  TbPoint from = tb_pane_to_frame (input->pane, input->start.x, input->start.y);
  TbPoint to = tb_pane_to_frame (input->pane, input->start.x + round (dx), input->start.y + round (dy));
  TbDisplayOptions display = *tb_view_get_display_options (input->pane);
  TbScene scene = input->scene;

  memcpy (scene.size, tb_view_get_scene (input->pane)->size, sizeof scene.size);
  switch (input->drag)
    {
    case DRAG_CAMERA:
      tb_navigation_pan (&scene, get_asset (input), from, to);
      tb_session_set_scene (get_session (input), &scene, input);
      break;
    case DRAG_ORBIT:
      tb_navigation_orbit (&scene, -dx * DEGREES_PER_UNIT, -dy * DEGREES_PER_UNIT);
      tb_session_set_scene (get_session (input), &scene, input);
      break;
    case DRAG_LOUPE:
      move_focus (input, input->focus, from, to);
      break;
    case DRAG_WIPE:
      display.wipe = CLAMP ((input->start.x + dx) / gtk_widget_get_width (GTK_WIDGET (input->pane)), 0, 1);
      tb_session_set_display_options (get_session (input), &display);
      break;
    case DRAG_NONE:
      break;
    }
}

static void
on_drag_end (Input *input, double dx, double dy, GtkGestureSingle *gesture)
{
  if (input->drag == DRAG_NONE && get_asset (input)
      && gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY)
    tb_session_set_pinned (get_session (input), find_pixel (input, input->start.x, input->start.y),
                           shows_all (input));
  input->drag = DRAG_NONE;
}

static int
step_loupe (int loupe, int direction)
{
  static const int steps[] = { 0, 1, 2, 4, 8, 16, 32, 48, 64, TB_MAX_LOUPE };
  int index = 0;

  while (steps[index] < loupe)
    index++;
  return steps[CLAMP (index + direction, 0, (int) G_N_ELEMENTS (steps) - 1)];
}

void
tb_pane_input_step_loupe (TbSession *session, int direction)
{
  TbDisplayOptions display = *tb_session_get_display_options (session);

  display.loupe = step_loupe (display.loupe, direction);

  /* One to one is a step of its own only for a frame that would otherwise be reduced. */
  if (display.loupe == 1 && !tb_session_get_document (session)->is_size_fixed)
    display.loupe = step_loupe (display.loupe, direction);
  tb_session_set_display_options (session, &display);
}

static void
scroll_loupe (Input *input, double steps)
{
  input->loupe_scroll += steps;
  if (fabs (input->loupe_scroll) < 1)
    return;

  TbPoint before = tb_pane_to_frame (input->pane, input->pointer.x, input->pointer.y);
  tb_pane_input_step_loupe (get_session (input), input->loupe_scroll > 0 ? 1 : -1);
  input->loupe_scroll = 0;

  /* Twice: the first move may start from a view that the frame's edge was holding back. */
  for (int i = 0; i < 2; i++)
    move_focus (input, find_focus (input), before,
                tb_pane_to_frame (input->pane, input->pointer.x, input->pointer.y));
}

static gboolean
on_scroll (Input *input, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  double steps = is_wheel ? -dy : -dy / TOUCHPAD_UNITS_PER_STEP;
  TbScene scene = *tb_view_get_scene (input->pane);

  if (!get_asset (input))
    return FALSE;

  if (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) & GDK_CONTROL_MASK)
    scroll_loupe (input, steps);
  else
    {
      tb_navigation_zoom (&scene, get_asset (input),
                          tb_pane_to_frame (input->pane, input->pointer.x, input->pointer.y),
                          exp2 (steps / ZOOM_STEPS_PER_OCTAVE));
      tb_session_set_scene (get_session (input), &scene, input);
    }
  return TRUE;
}

static void
on_pinch_begin (Input *input, GdkEventSequence *sequence, GtkGesture *gesture)
{
  input->scene = *tb_view_get_scene (input->pane);
  gtk_gesture_get_bounding_box_center (gesture, &input->start.x, &input->start.y);
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (Input *input, double factor)
{
  TbScene scene = input->scene;

  if (!get_asset (input))
    return;
  memcpy (scene.size, tb_view_get_scene (input->pane)->size, sizeof scene.size);
  tb_navigation_zoom (&scene, get_asset (input),
                      tb_pane_to_frame (input->pane, input->start.x, input->start.y), factor);
  tb_session_set_scene (get_session (input), &scene, input);
}

/* The arrows move the pinned pixel, ten at a time with Shift. With none pinned they pan. */
static gboolean
on_key (Input *input, guint key, guint code, GdkModifierType state)
{
  TbSession *session = get_session (input);
  TbPixel pinned = tb_session_get_pinned (session);
  TbScene scene = *tb_session_get_scene (session);
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int stride = state & GDK_SHIFT_MASK ? 10 : 1;
  TbDisplayOptions display = *tb_session_get_display_options (session);

  if (!get_asset (input) || (dx == 0 && dy == 0 && key != GDK_KEY_Return))
    return FALSE;

  const int *size = tb_view_get_result (input->pane)->list->scene.size;
  if (key == GDK_KEY_Return)
    tb_session_set_pinned (session, pinned.is_set ? pinned : (TbPixel){ TRUE, size[0] / 2, size[1] / 2 },
                           TRUE);
  else if (state & GDK_CONTROL_MASK)
    {
      display.wipe = CLAMP (display.wipe + dx * 0.05, 0, 1);
      tb_session_set_display_options (session, &display);
    }
  else if (pinned.is_set)
    tb_session_set_pinned (session,
                           (TbPixel){ TRUE, CLAMP (pinned.x + dx * stride, 0, size[0] - 1),
                                      CLAMP (pinned.y + dy * stride, 0, size[1] - 1) },
                           TRUE);
  else
    {
      TbPoint centre = { size[0] / 2.0, size[1] / 2.0 };

      tb_navigation_pan (&scene, get_asset (input),
                         (TbPoint){ centre.x + dx * KEY_PAN, centre.y + dy * KEY_PAN }, centre);
      tb_session_set_scene (session, &scene, input);
    }
  return TRUE;
}

void
tb_pane_input_attach (TbPane *pane)
{
  Input *input = g_new0 (Input, 1);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *pinch = GTK_EVENT_CONTROLLER (gtk_gesture_zoom_new ());
  GtkEventController *controllers[] = { motion, scroll, keys, drag, pinch };

  input->pane = pane;
  g_object_set_data_full (G_OBJECT (pane), "tb-input", input, g_free);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), input);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), input);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), input);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), input);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), input);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), input);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), input);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), input);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), input);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), input);
  for (gsize i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (pane), controllers[i]);
}
