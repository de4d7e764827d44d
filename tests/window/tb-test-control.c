#include "window/tb-test-control.h"

#include <math.h>

#include "app/widgets/tb-paint.h"

/* The visible widgets of a type at or below `widget`, in the order of reading. */
static GPtrArray *
find_all (GtkWidget *root, GType type)
{
  GPtrArray *found = g_ptr_array_new ();
  g_autoptr (GQueue) stack = g_queue_new ();

  for (GtkWidget *widget = root; widget; widget = g_queue_pop_head (stack))
    if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget))
      continue;
    else if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
      g_ptr_array_add (found, widget);
    else
      for (GtkWidget *child = gtk_widget_get_last_child (widget); child;
           child = gtk_widget_get_prev_sibling (child))
        g_queue_push_head (stack, child);
  return found;
}

static gpointer
find_first (GtkWidget *root, GType type)
{
  g_autoptr (GPtrArray) found = find_all (root, type);

  return found->len > 0 ? found->pdata[0] : NULL;
}

/* Arrow keys, for as long as they come nearer. */
static void
slide (TbSession *session, GtkRange *slider, const TbKey *key, const TbScene *goal)
{
  double target = tb_key_get_number (key, goal, 0);
  gboolean is_upwards = tb_key_get_number (key, tb_session_get_scene (session), 0) < target;

  for (double last = NAN; last != gtk_range_get_value (slider);)
    {
      double number = tb_key_get_number (key, tb_session_get_scene (session), 0);

      if (is_upwards ? number >= target : number <= target)
        return;
      last = gtk_range_get_value (slider);
      g_signal_emit_by_name (slider, "move-slider",
                             is_upwards ? GTK_SCROLL_STEP_FORWARD : GTK_SCROLL_STEP_BACKWARD);
    }
}

static gboolean
type_numbers (GtkWidget *row, const TbKey *key, const TbScene *goal)
{
  g_autoptr (GPtrArray) entries = find_all (row, GTK_TYPE_ENTRY);
  g_autofree char *value = tb_key_dup_value (key, goal);
  g_auto (GStrv) parts = g_strsplit_set (value, key->count > 1 ? "x," : "", -1);

  for (guint i = 0; i < entries->len && parts[i]; i++)
    {
      gtk_editable_set_text (entries->pdata[i], parts[i]);
      g_signal_emit_by_name (entries->pdata[i], "activate");

      /* A row keeps a number that is valid only together with the next. */
      if (g_strtod (gtk_editable_get_text (entries->pdata[i]), NULL)
          != tb_key_get_number (key, goal, (int) i))
        return FALSE;
    }
  return TRUE;
}

static gboolean
move (TbSession *session, GtkWidget *row, const TbKey *key, const TbScene *goal)
{
  GtkCheckButton *word = key->word.name ? find_first (row, GTK_TYPE_CHECK_BUTTON) : NULL;
  double number = tb_key_get_number (key, goal, 0);
  GdkRGBA color;

  if (word)
    gtk_check_button_set_active (word, tb_key_is_word (key, goal));
  if (tb_key_equal (key, tb_session_get_scene (session), goal))
    return TRUE;

  switch (key->type)
    {
    case TB_KEY_CHOICE:
      gtk_drop_down_set_selected (find_first (row, GTK_TYPE_DROP_DOWN), (guint) number);
      break;
    case TB_KEY_FLAG:
      gtk_switch_set_active (find_first (row, GTK_TYPE_SWITCH), number != 0);
      break;
    case TB_KEY_INT:
    case TB_KEY_REAL:
      if (find_first (row, GTK_TYPE_SCALE) && !tb_key_is_word (key, goal))
        slide (session, find_first (row, GTK_TYPE_SCALE), key, goal);
      return tb_key_equal (key, tb_session_get_scene (session), goal) || type_numbers (row, key, goal);
    case TB_KEY_COLOR:
      color = tb_paint_to_gdk ((TbRgba) number);
      gtk_color_chooser_set_rgba (find_first (row, GTK_TYPE_COLOR_BUTTON), &color);
      g_signal_emit_by_name (find_first (row, GTK_TYPE_COLOR_BUTTON), "color-set");
      break;
    }
  return TRUE;
}

static void
on_refused (gboolean *is_refused, const char *message)
{
  g_test_message ("%s", message);
  *is_refused = TRUE;
}

gboolean
tb_test_control_move (TbSession *session, GtkWidget *row, const TbKey *key, const TbScene *goal)
{
  gboolean is_refused = FALSE;
  gulong handler = g_signal_connect_swapped (session, "message", G_CALLBACK (on_refused), &is_refused);
  gboolean has_moved = move (session, row, key, goal);

  g_signal_handler_disconnect (session, handler);
  return has_moved && !is_refused && tb_key_equal (key, tb_session_get_scene (session), goal);
}
