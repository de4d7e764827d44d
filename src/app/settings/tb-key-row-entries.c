/* The entries of a key's row, in which numbers are typed. */
#include <glib/gi18n.h>
#include <locale.h>

#include "app/settings/tb-key-row-private.h"
#include "app/settings/tb-key-slider.h"

static void
on_flip (TbKeyRow *self, GtkWidget *button)
{
  TbScene scene = *tb_session_get_scene (self->session);
  int axis = g_str_equal (gtk_widget_get_name (button), "flip-t");

  tb_key_set_number (self->key, &scene, axis, tb_key_row_get_number (self, axis + 2));
  tb_key_set_number (self->key, &scene, axis + 2, tb_key_row_get_number (self, axis));
  tb_session_set_scene (self->session, &scene, NULL);
}

static void
commit_entries (TbKeyRow *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_edited = FALSE;

  for (int i = 0; !self->is_updating && i < tb_key_get_count (self->key); i++)
    {
      g_autofree char *typed = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entries[i])));

      is_edited |= g_strcmp0 (typed, self->given[i]) != 0;
      g_string_append (text, i == 0 ? "" : self->key->type == TB_KEY_INT ? "x" : ",");
      g_string_append (text, g_strdelimit (typed, localeconv ()->decimal_point, '.'));
    }
  if (self->halfway && !self->is_updating)
    gtk_widget_set_visible (self->halfway, FALSE);
  if (is_edited)
    tb_key_row_set_text (self, text->str);
}

/* Up and Down step an entry's number, as in a spin button. Undo is the scene's, and not the text's. */
static gboolean
on_entry_key (TbKeyRow *self, guint keyval, guint code, GdkModifierType state, GtkEventController *controller)
{
  const TbKey *key = self->key;
  int direction = (keyval == GDK_KEY_Up) - (keyval == GDK_KEY_Down);
  int index = 0;

  if (state & GDK_CONTROL_MASK && gdk_keyval_to_lower (keyval) == GDK_KEY_z)
    return gtk_widget_activate_action (GTK_WIDGET (self), state & GDK_SHIFT_MASK ? "win.redo" : "win.undo",
                                       NULL);
  if (direction == 0)
    return FALSE;
  while (self->entries[index] != gtk_event_controller_get_widget (controller))
    index++;

  double number = tb_key_slider_step (key, tb_key_row_get_number (self, index), direction);

  /* A coordinate steps over its partner. */
  if (self->halfway && number == tb_key_row_get_number (self, index ^ 2))
    number = tb_key_slider_step (key, number, direction);
  tb_key_row_set_number (self, index, number, self);
  return TRUE;
}

void
tb_key_row_update_entries (TbKeyRow *self, const TbScene *scene)
{
  const TbKey *key = self->key;
  g_autofree char *value = tb_key_dup_value (key, scene);
  g_auto (GStrv) parts = g_strsplit_set (value, key->count > 1 ? "x," : "", -1);
  gboolean is_hidden = self->word && tb_key_is_word (key, scene);

  if (self->halfway && !tb_scene_equal (&self->halfway_from, tb_session_get_scene (self->session)))
    gtk_widget_set_visible (self->halfway, FALSE);
  if (self->halfway && gtk_widget_get_visible (self->halfway))
    return;

  for (int i = 0; i < tb_key_get_count (key); i++)
    {
      gtk_widget_set_visible (self->entries[i], !is_hidden);
      if (self->corner_labels[i / 2])
        gtk_widget_set_visible (self->corner_labels[i / 2], !is_hidden);
      if (is_hidden)
        continue;

      g_free (self->given[i]);
      self->given[i] = g_strdup (parts[i]);
      if (!g_str_equal (parts[i], gtk_editable_get_text (GTK_EDITABLE (self->entries[i]))))
        gtk_editable_set_text (GTK_EDITABLE (self->entries[i]), parts[i]);
    }
}

static GtkWidget *
add_label (TbKeyRow *self, const char *text, int row, GtkSizeGroup *labels)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);

  gtk_size_group_add_widget (labels, label);
  gtk_grid_attach (GTK_GRID (self), label, 0, row, 1, 1);
  return label;
}

void
tb_key_row_add_entry (TbKeyRow *self, int index, const char *name, int column, int row)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", 6, "max-width-chars", 6, "xalign", 1.0, "hexpand",
                    self->key->count > 1, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (commit_entries), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (commit_entries), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_entry_key), self);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  self->entries[index] = tb_key_row_add_widget (self, entry, name, column, row, 1);
}

/* They head the columns of s and t. */
static void
add_flips (TbKeyRow *self)
{
  static const char *const names[] = { "flip-s", "flip-t" };
  static const char *const icons[] = { "object-flip-horizontal-symbolic", "object-flip-vertical-symbolic" };
  const char *tooltips[] = { _ ("Swap the two values of s"), _ ("Swap the two values of t") };

  for (int axis = 0; axis < 2; axis++)
    {
      GtkWidget *content = g_object_new (ADW_TYPE_BUTTON_CONTENT, "label", axis ? "t" : "s", "icon-name",
                                         icons[axis], "halign", GTK_ALIGN_CENTER, NULL);
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "name", names[axis], "child", content, "has-frame",
                                        FALSE, "focus-on-click", FALSE, "tooltip-text", tooltips[axis], NULL);

      gtk_widget_add_css_class (button, "flip");
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_flip), self);
      tb_key_row_add_widget (self, button, tooltips[axis], 1 + axis, 0, 1);
    }

  self->halfway = g_object_new (
      GTK_TYPE_LABEL, "name", "halfway", "label",
      _ ("Both corners have the same s or t, which leaves the quad no area. Now change the other."),
      "visible", FALSE, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 12, NULL);
  gtk_widget_add_css_class (self->halfway, "effect-note");
  gtk_grid_attach (GTK_GRID (self), self->halfway, 0, TB_KEY_MAX_NUMBERS - 1, 3, 1);
}

/* Numbers come in pairs, and more than one pair are corners of the quad. */
void
tb_key_row_add_pairs (TbKeyRow *self, GtkSizeGroup *labels)
{
  static const char *const corners[] = { N_ ("Lower left"), N_ ("Lower right"), N_ ("Upper right"),
                                         N_ ("Upper left") };
  const TbKey *key = self->key;

  if (key->word.name)
    tb_key_row_add_word (self, 1, 2);
  else if (key->count > 2)
    add_flips (self);

  for (int i = 0; i < key->count; i++)
    {
      int row = i / 2 + (key->count > 2 || key->word.name);
      const char *pair = key->count > 2 ? _ (corners[i / 2 * 8 / key->count]) : _ (key->label);
      g_autofree char *name = g_strdup_printf (i % 2 ? _ ("%s, vertical") : _ ("%s, horizontal"), pair);

      if (key->count > 2 && i % 2 == 0)
        {
          self->corner_labels[i / 2] = add_label (self, pair, row, labels);
          gtk_widget_add_css_class (self->corner_labels[i / 2], "dim-label");
        }
      tb_key_row_add_entry (self, i, name, 1 + i % 2, row);
    }
}
