/* Seeded random actions in the real window, with no pause for it to catch up. TB_STRESS_ACTIONS sets how
 * many, and TB_STRESS_SEED which. */
#include "app/actions/tb-export-actions.h"
#include "io/tb-output.h"
#include "io/tb-scene-file.h"
#include "scene/tb-key.h"
#include "support/tb-test-folder.h"
#include "support/tb-test-scene.h"
#include "window/tb-test-window.h"

#define QUICK_ACTIONS 250
#define ACTIONS_PER_CHECK 50

typedef struct
{
  GRand *rand;
  TbTestFolder *folder;
  TbWindow *window;
} Stress;

static int
pick (Stress *stress, gsize count)
{
  return g_rand_int_range (stress->rand, 0, (int) count);
}

static TbSession *
get_session (Stress *stress)
{
  return tb_window_get_session (stress->window);
}

static void
discard_changes (Stress *stress)
{
  GtkWindow *dialog = tb_test_window_find_other (stress->window);

  if (dialog)
    {
      adw_message_dialog_response (ADW_MESSAGE_DIALOG (dialog), "discard");
      gtk_window_destroy (dialog);
    }
}

static void
activate (Stress *stress)
{
  static const char *const actions[] = {
    "undo",
    "undo",
    "redo",
    "zoom(1)",
    "zoom(-1)",
    "zoom(0)",
    "loupe(1)",
    "loupe(1)",
    "loupe(-1)",
    "flip",
    "worst",
    "escape",
    "outlines",
    "channel::r",
    "channel::a",
    "arrangement::wipe",
    "arrangement::side-by-side",
    "arrangement::difference",
    "view::driver",
    "view::seams",
    "view::levels",
    "view::pyramid",
    "view::space",
    "view::contact-sheet",
    "page::causes",
    "page::code",
    "drift",
    "page::pixel",
    "page::seams",
    "show-controls",
    "show-details",
    "copy-picture(-1)",
    "paste",
  };
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_assert_true (
      g_action_parse_detailed_name (actions[pick (stress, G_N_ELEMENTS (actions))], &name, &target, NULL));
  g_assert_true (g_action_group_has_action (G_ACTION_GROUP (stress->window), name));
  g_action_group_activate_action (G_ACTION_GROUP (stress->window), name, target);
}

static void
switch_layout (Stress *stress)
{
  const TbChoice *layouts = tb_key_find ("layout", NULL)->choices;
  gsize count = 1;

  while (layouts[count].name)
    count++;
  g_action_group_activate_action (G_ACTION_GROUP (stress->window), "layout",
                                  g_variant_new_string (layouts[pick (stress, count)].name));
}

/* One key from a random scene, which may well not suit the others; or now and then all of them. */
static void
change_keys (Stress *stress)
{
  g_autoptr (TbImage) image = tb_test_image_new_random (stress->rand);
  TbScene other = tb_test_scene_random (stress->rand, image);
  TbScene scene = *tb_session_get_scene (get_session (stress));
  gsize count = 1;

  while (tb_keys[count].name)
    count++;

  const TbKey *key = &tb_keys[pick (stress, count)];
  g_autofree char *value = tb_key_dup_value (key, &other);
  tb_key_parse (key, &scene, value, NULL);
  tb_session_set_scene (get_session (stress), pick (stress, 8) ? &scene : &other, NULL);
}

static void
open_something (Stress *stress)
{
  static const char *const names[] = { "odd.png",    "odd.png",     "odd.png",
                                       "broken.png", "missing.png", "saved.texscene" };
  const char *path = tb_test_folder_get_path (stress->folder, names[pick (stress, G_N_ELEMENTS (names))]);

  tb_session_open (tb_window_get_session (stress->window),
                   pick (stress, 3)   ? path
                   : pick (stress, 2) ? "sample:texels"
                                      : "sample:checker",
                   NULL);
  discard_changes (stress);
  if (pick (stress, 4) == 0)
    tb_session_cancel_load (tb_window_get_session (stress->window));
}

/* The image may be open, and is then reloaded. */
static void
write_files (Stress *stress)
{
  g_autoptr (TbImage) image = tb_test_image_new_random (stress->rand);
  g_auto (TbDocument) document = { 0 };

  g_assert_true (
      tb_output_write_picture (image, tb_test_folder_get_path (stress->folder, "odd.png"), NULL, NULL));
  tb_document_assign (&document, tb_session_get_document (get_session (stress)));
  g_assert_true (
      tb_scene_file_save (&document, tb_test_folder_get_path (stress->folder, "saved.texscene"), NULL));
}

/* The few names are soon taken, by a file, a folder or an export that is still running. */
static void
export_something (Stress *stress)
{
  const TbDocument *document = tb_session_get_document (get_session (stress));
  gsize count = 1;

  while (tb_export_kinds[count].name)
    count++;

  const TbExportKind *kind = &tb_export_kinds[pick (stress, count)];
  g_autofree char *name = g_strdup_printf ("%s-%d%s", kind->name, pick (stress, 3), kind->suffix);
  if (tb_export_kind_applies (kind, &document->scene))
    tb_export_actions_begin (tb_window_get_context (stress->window), kind,
                             tb_test_folder_get_path (stress->folder, name), pick (stress, 4) > 0);
}

static void
resize (Stress *stress)
{
  gtk_window_set_default_size (GTK_WINDOW (stress->window), 900 + pick (stress, 500),
                               420 + pick (stress, 400));
}

static void
point (Stress *stress)
{
  const int *size = tb_session_get_scene (get_session (stress))->size;
  TbPixel pixel = { TRUE, pick (stress, size[0] + 2) - 1, pick (stress, size[1] + 2) - 1 };

  if (pick (stress, 2))
    tb_session_set_pinned (get_session (stress), pixel, pick (stress, 2));
  else
    tb_session_set_hovered (get_session (stress), pixel);
}

static void
test_random_actions (void)
{
  static void (*const moves[]) (Stress * stress) = {
    activate,    activate,    activate,    activate,    activate,         activate,
    change_keys, change_keys, change_keys, change_keys, switch_layout,    open_something,
    write_files, resize,      point,       point,       export_something,
  };
  const char *count = g_getenv ("TB_STRESS_ACTIONS");
  const char *seed = g_getenv ("TB_STRESS_SEED");
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed ? g_ascii_strtoull (seed, NULL, 10) : 1);
  g_autoptr (TbTestFolder) folder = tb_test_folder_new ();
  Stress stress = { rand, folder, tb_test_window_new ("sample:checker") };

  tb_test_folder_write (folder, "broken.png", "\x89PNG\r\n");
  for (gint64 i = 1; i <= (count ? g_ascii_strtoll (count, NULL, 10) : QUICK_ACTIONS); i++)
    {
      moves[pick (&stress, G_N_ELEMENTS (moves))](&stress);
      for (int turns = pick (&stress, 12); turns > 0; turns--)
        tb_test_window_turn_loop (g_get_monotonic_time (), "nothing");

      discard_changes (&stress);
      if (i % ACTIONS_PER_CHECK == 0)
        {
          g_action_group_change_action_state (G_ACTION_GROUP (stress.window), "drift",
                                              g_variant_new_boolean (FALSE));
          tb_test_window_assert_fresh (stress.window);
        }

      /* With a frame, an export and a load on their way. */
      if (i % (4 * (gint64) ACTIONS_PER_CHECK) == 0)
        {
          change_keys (&stress);
          export_something (&stress);
          open_something (&stress);
          tb_test_window_close (stress.window);
          stress.window = tb_test_window_new ("sample:texels");
        }
    }
  tb_test_window_close (stress.window);
}

int
main (int argc, char **argv)
{
  tb_test_window_init (&argc, &argv);
  g_test_add_func ("/window/random-actions", test_random_actions);
  return g_test_run ();
}
