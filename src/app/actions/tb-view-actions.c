#include "app/actions/tb-view-actions.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/actions/tb-action-context.h"
#include "app/details/tb-seam-chart.h"
#include "app/session/tb-query.h"
#include "app/views/tb-pane-input.h"
#include "asset/grid/tb-grid.h"
#include "runtime/tb-navigation.h"
#include "runtime/tb-seam-queries.h"
#include "runtime/tb-simulation.h"
#include "scene/tb-key.h"

/* An action whose state is an int or an enum in TbDisplayOptions. With no names it is a toggle. */
typedef struct
{
  const char *action;
  gsize offset;
  int first; /* the value that the first name stands for */
  const char *names[TB_N_VIEW_KINDS + 1];
} Option;

static const Option options[] = {
  { "view",
    offsetof (TbDisplayOptions, view),
    0,
    { "driver", "seams", "levels", "before-after", "pyramid", "space", "contact-sheet", "code" } },
  { "arrangement",
    offsetof (TbDisplayOptions, arrangement),
    0,
    { "side-by-side", "wipe", "flip", "difference", "pair", "one" } },
  { "channel", offsetof (TbDisplayOptions, compare.channel), TB_ALL_CHANNELS, { "all", "r", "g", "b", "a" } },
  { "same-camera", offsetof (TbDisplayOptions, shares_camera) },
  { "outlines", offsetof (TbDisplayOptions, outlines) },
};

static GVariant *
get_option (const Option *option, const TbDisplayOptions *display)
{
  int value = G_STRUCT_MEMBER (int, display, option->offset);

  return option->names[0] ? g_variant_new_string (option->names[value - option->first])
                          : g_variant_new_boolean (value);
}

static void
on_option (GSimpleAction *action, GVariant *state, TbSession *session)
{
  const Option *option = g_object_get_data (G_OBJECT (action), "tb-option");
  TbDisplayOptions display = *tb_session_get_display_options (session);
  int *value = G_STRUCT_MEMBER_P (&display, option->offset);

  if (!option->names[0])
    *value = g_variant_get_boolean (state);
  for (int i = 0; option->names[i]; i++)
    if (g_str_equal (option->names[i], g_variant_get_string (state, NULL)))
      {
        /* Asking for the channel that is already alone brings all of them back. */
        *value = option->first < 0 && *value == option->first + i ? option->first : option->first + i;
      }
  tb_session_set_display_options (session, &display);
}

static gpointer
detect_grid (TbRuntime *runtime, gpointer material, GCancellable *cancellable, GError **error)
{
  tb_material_get_guess (material);
  return tb_material_ref (material);
}

static void
on_grid_detected (gpointer material, const GError *error, gpointer session)
{
  TbDisplayOptions display = *tb_session_get_display_options (session);

  if (material != tb_session_get_document (session)->source->material
      || !tb_session_apply (session, "layout=atlas zoom=fit pan=0,0"))
    return;

  /* An atlas is opened for its seams. */
  display.view = display.view == TB_VIEW_KIND_DRIVER ? TB_VIEW_KIND_SEAMS : display.view;
  tb_session_set_display_options (session, &display);
}

/* Finding an atlas's grid reads every texel, so the worker does that first. The material keeps the answer. */
static const TbJobType grid_job = { TB_JOB_FRAME, detect_grid, (GDestroyNotify) tb_material_unref,
                                    (GDestroyNotify) tb_material_unref };

static void
on_layout (GSimpleAction *action, GVariant *state, gpointer session)
{
  const TbSource *source = tb_session_get_document (session)->source;
  g_autofree char *settings =
      g_strdup_printf ("layout=%s zoom=fit pan=0,0", g_variant_get_string (state, NULL));

  tb_worker_cancel (tb_session_get_worker (session), &grid_job);
  if (source && g_str_equal (g_variant_get_string (state, NULL), "atlas"))
    tb_worker_submit (tb_session_get_worker (session), &grid_job, tb_material_ref (source->material),
                      on_grid_detected, session);
  else
    tb_session_apply (session, settings);
}

/* Only the driver's comparison shows who draws. */
static void
on_simulate (GSimpleAction *action, GVariant *state, gpointer session)
{
  TbDisplayOptions display = *tb_session_get_display_options (session);
  int simulation = tb_simulation_find (g_variant_get_string (state, NULL), NULL);

  display.compare.simulation = MAX (simulation, TB_SIMULATION_NONE);
  display.view = TB_VIEW_KIND_DRIVER;
  tb_session_set_against (session, NULL);
  tb_session_set_display_options (session, &display);
}

static void
list_simulations (GMenu *menu)
{
  g_autoptr (GMenu) permitted = g_menu_new ();
  g_autoptr (GMenu) faulty = g_menu_new ();

  for (const TbSimulation *simulation = tb_simulations; simulation->name; simulation++)
    {
      g_autofree char *action = g_strconcat ("win.simulate::", simulation->name, NULL);
      g_autoptr (GString) label = g_string_new (_ (simulation->label));

      /* In a menu one underscore marks a mnemonic. */
      g_string_replace (label, "_", "__", 0);
      g_menu_append (simulation == tb_simulations ? menu
                     : simulation->is_fault       ? faulty
                                                  : permitted,
                     label->str, action);
    }
  g_menu_append_section (menu, _ ("Shortcuts That OpenGL Permits"), G_MENU_MODEL (permitted));
  g_menu_append_section (menu, _ ("Planted Faults"), G_MENU_MODEL (faulty));
}

static void
on_apply (GSimpleAction *action, GVariant *settings, gpointer session)
{
  tb_session_apply (session, g_variant_get_string (settings, NULL));
}

static void
on_undo (GSimpleAction *action, GVariant *unused, gpointer session)
{
  tb_session_undo (session, g_str_equal (g_action_get_name (G_ACTION (action)), "undo") ? -1 : 1);
}

/* By so many half octaves about the centre; by none goes to one texel a pixel. */
static void
on_zoom (GSimpleAction *action, GVariant *steps, gpointer session)
{
  const TbSource *source = tb_session_get_document (session)->source;
  TbScene scene = *tb_session_get_scene (session);

  if (!source)
    return;
  if (g_variant_get_int32 (steps) == 0)
    tb_navigation_show_texels (&scene, source->asset);
  else
    tb_navigation_zoom (&scene, source->asset, (TbPoint){ scene.size[0] / 2.0, scene.size[1] / 2.0 },
                        exp2 (g_variant_get_int32 (steps) / 2.0));
  tb_session_set_scene (session, &scene, action);
}

static void
on_loupe (GSimpleAction *action, GVariant *direction, gpointer session)
{
  tb_pane_input_step_loupe (session, g_variant_get_int32 (direction));
}

static void
on_flip (GSimpleAction *action, GVariant *unused, gpointer session)
{
  TbDisplayOptions display = *tb_session_get_display_options (session);

  display.is_flipped = display.arrangement == TB_ARRANGE_FLIP && !display.is_flipped;
  display.arrangement = TB_ARRANGE_FLIP;
  tb_session_set_display_options (session, &display);
}

/* Space also presses the button that has the focus, so it flips only where that cannot be what is meant. */
static gboolean
on_space (GtkWidget *window, GVariant *unused, gpointer session)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));

  if (focus && !TB_IS_PANE (focus) && !GTK_IS_RANGE (focus) && !tb_session_get_hovered (session).is_set)
    return FALSE;
  on_flip (NULL, NULL, session);
  return TRUE;
}

static void
on_worst (GSimpleAction *action, GVariant *unused, gpointer session)
{
  const TbResult *result = tb_session_get_result (session);

  if (!result || !result->difference)
    return;

  TbQuery *query = tb_query_get (session, &tb_query_seam_figures);
  const TbSeamFigures *figures = tb_query_is_fresh (query) ? tb_query_get_answer (query) : NULL;
  if (result->difference == result->seams && figures
      && tb_seam_chart_fly (session, &figures->levels, TB_WORST_LEVEL, ""))
    return;

  const int *worst = result->verdicts ? result->verdicts->worst : result->difference->worst;
  if (result->difference->max_error > 0)
    tb_session_set_pinned (session, (TbPixel){ TRUE, worst[0], worst[1] }, TRUE);
  else
    tb_session_tell (session, _ ("No pixel differs"), NULL);
}

static void
follow_session (GActionMap *window, TbSession *session)
{
  const TbKey *layout = tb_key_find ("layout", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (window, options[i].action)),
                               get_option (&options[i], tb_session_get_display_options (session)));
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (window, "layout")),
      g_variant_new_string (layout->choices[tb_session_get_scene (session)->layout].name));
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (window, "simulate")),
      g_variant_new_string (
          tb_simulations[tb_session_get_display_options (session)->compare.simulation].name));
  tb_action_map_enable (window, "undo", tb_session_can_undo (session, -1));
  tb_action_map_enable (window, "redo", tb_session_can_undo (session, 1));
  tb_action_map_enable (window, "judge-driver", tb_session_get_against (session) != NULL);
}

void
tb_view_actions_install (GActionMap *window, TbSession *session, GMenu *simulations)
{
  static const GActionEntry entries[] = {
    { "layout", NULL, "s", "''", on_layout },
    { "simulate", NULL, "s", "''", on_simulate },
    { "apply", on_apply, "s" },
    { "undo", on_undo },
    { "redo", on_undo },
    { "zoom", on_zoom, "i" },
    { "loupe", on_loupe, "i" },
    { "flip", on_flip },
    { "worst", on_worst },
  };

  GtkEventController *keys = gtk_shortcut_controller_new ();
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (keys),
                                        gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_space, 0),
                                                          gtk_callback_action_new (on_space, session, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (window), keys);

  g_action_map_add_action_entries (window, entries, G_N_ELEMENTS (entries), session);
  for (const Option *option = options; option < options + G_N_ELEMENTS (options); option++)
    {
      g_autoptr (GSimpleAction) action =
          g_simple_action_new_stateful (option->action, option->names[0] ? G_VARIANT_TYPE_STRING : NULL,
                                        get_option (option, tb_session_get_display_options (session)));

      g_object_set_data (G_OBJECT (action), "tb-option", (gpointer) option);
      g_signal_connect (action, "change-state", G_CALLBACK (on_option), session);
      g_action_map_add_action (window, G_ACTION (action));
    }

  g_signal_connect_object (session, "document-changed", G_CALLBACK (follow_session), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "display-changed", G_CALLBACK (follow_session), window,
                           G_CONNECT_SWAPPED);
  follow_session (window, session);
  list_simulations (simulations);
}
