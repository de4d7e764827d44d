#include "app/settings/tb-key-row.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

#include "app/settings/tb-varies-check.h"
#include "app/widgets/tb-choice-list.h"
#include "app/widgets/tb-paint.h"
#include "asset/tb-atlas.h"
#include "runtime/tb-navigation.h"

struct _TbKeyRow
{
  GtkGrid parent;

  TbSession *session;
  const TbKey *key;
  gboolean is_updating;

  /* A row has those that its key's type needs. */
  GtkWidget *control; /* a drop-down, a switch, a slider or a colour button */
  GtkWidget *word;    /* a check box */
  GtkWidget *varies;  /* made once an asset needs it */
  GtkWidget *entries[TB_KEY_MAX_NUMBERS];
  GtkWidget *corner_labels[TB_KEY_MAX_NUMBERS / 2];
  char *given[TB_KEY_MAX_NUMBERS]; /* what each entry was given, to tell whether it has been edited */
};

G_DEFINE_FINAL_TYPE (TbKeyRow, tb_key_row, GTK_TYPE_GRID)

static gboolean
is_named (const TbKeyRow *self, const char *name)
{
  return g_str_equal (self->key->name, name);
}

/* A key that is left to the materials shows the value of the one in the preview. */
static TbScene
get_displayed_scene (const TbKeyRow *self)
{
  return tb_varies_check_is_left (self->session, self->key) ? tb_session_get_material_scene (self->session)
                                                            : *tb_session_get_scene (self->session);
}

/* What a word such as "fit" stands for just now. */
static double
get_number (TbKeyRow *self, int index)
{
  const TbDocument *document = tb_session_get_document (self->session);
  TbScene displayed = get_displayed_scene (self);
  const TbScene *scene = &displayed;

  if (is_named (self, "zoom") && document->source)
    return tb_navigation_get_zoom (scene, document->source->asset);
  if (is_named (self, "corners") && scene->corners_auto)
    return scene->uv[(const int[]){ 0, 1, 2, 1, 2, 3, 0, 3 }[index]];
  return tb_key_get_number (self->key, scene, index);
}

static double
to_slider (const TbKey *key, double number)
{
  return key->flags & TB_KEY_LOGARITHMIC ? log2 (MAX (number, 1e-9)) : number;
}

/* Sliders move in round steps; an entry takes anything between. */
static double
get_step (const TbKey *key)
{
  double span = key->usual[1] - key->usual[0];

  if (key->flags & TB_KEY_LOGARITHMIC)
    return key->type == TB_KEY_INT ? 1 : 0.125;
  return key->type == TB_KEY_INT || span > 30 ? 1 : span > 2 ? 0.05 : 0.01;
}

static double
from_slider (const TbKey *key, double position)
{
  double number = round (position / get_step (key)) * get_step (key);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  /* A slider at its end leaves a wide-open limit, such as max-lod's 1000, wide open. */
  double initial = g_ascii_strtod (key->initial, NULL);
  if ((initial > key->usual[1] && number >= key->usual[1])
      || (initial < key->usual[0] && number <= key->usual[0] && !key->word.name))
    return initial;

  if (key->flags & TB_KEY_LOGARITHMIC)
    number = exp2 (number);
  return g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.5g", number), NULL);
}

static void
set_number (TbKeyRow *self, int index, double number, gconstpointer gesture)
{
  TbScene scene = *tb_session_get_scene (self->session);

  if (self->is_updating)
    return;
  for (int i = 0; i < tb_key_get_count (self->key); i++)
    tb_key_set_number (self->key, &scene, i, i == index ? number : get_number (self, i));
  tb_session_set_scene (self->session, &scene, gesture);
}

static void
set_text (TbKeyRow *self, const char *text)
{
  TbScene scene = *tb_session_get_scene (self->session);
  g_autoptr (GError) error = NULL;

  if (tb_key_parse (self->key, &scene, text, &error))
    tb_session_set_scene (self->session, &scene, NULL);
  else
    tb_session_tell (self->session, error->message, NULL);
  tb_key_row_update (self);
}

static void
on_control_changed (TbKeyRow *self)
{
  GdkRGBA color;

  switch (self->key->type)
    {
    case TB_KEY_CHOICE:
      set_number (self, 0, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control)), NULL);
      break;
    case TB_KEY_FLAG:
      set_number (self, 0, gtk_switch_get_active (GTK_SWITCH (self->control)), NULL);
      break;
    case TB_KEY_INT:
    case TB_KEY_REAL:
      set_number (self, 0, from_slider (self->key, gtk_range_get_value (GTK_RANGE (self->control))), self);
      break;
    case TB_KEY_COLOR:
      gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (self->control), &color);
      set_number (self, 0,
                  TB_RGBA (lroundf (color.red * 255), lroundf (color.green * 255), lroundf (color.blue * 255),
                           lroundf (color.alpha * 255)),
                  NULL);
      break;
    }
}

/* What was detected is the place to start correcting from, and it is more than the cell's size. */
static void
write_out_grid (TbKeyRow *self)
{
  const TbDocument *document = tb_session_get_document (self->session);
  TbScene scene = tb_session_get_material_scene (self->session);
  TbAtlas atlas;

  tb_atlas_init (&atlas, &scene, document->source->asset->materials[tb_session_get_material (self->session)]);
  TbRectangle cell = tb_atlas_get_cell (&atlas, 0);
  g_autofree char *settings = g_strdup_printf ("cell=%dx%d margin=%d spacing=%d", cell.width, cell.height,
                                               atlas.grid.margin, atlas.grid.spacing);
  tb_session_apply (self->session, settings);
}

static void
on_word_toggled (TbKeyRow *self)
{
  if (self->is_updating)
    return;
  if (gtk_check_button_get_active (GTK_CHECK_BUTTON (self->word)))
    set_text (self, self->key->word.name);
  else if (is_named (self, "cell"))
    write_out_grid (self);
  else
    set_number (self, 0, get_number (self, 0), NULL);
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
  if (is_edited)
    set_text (self, text->str);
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

  double number = get_number (self, index) + direction * (key->type == TB_KEY_INT ? 1 : get_step (key));
  if (key->type == TB_KEY_REAL && key->flags & TB_KEY_LOGARITHMIC)
    number = from_slider (key, to_slider (key, get_number (self, index)) + direction * get_step (key));
  set_number (self, index, CLAMP (round (number * 1e6) / 1e6, key->range[0], key->range[1]), self);
  return TRUE;
}

static void
update_entries (TbKeyRow *self, const TbScene *scene)
{
  const TbKey *key = self->key;
  g_autofree char *value = tb_key_dup_value (key, scene);
  g_auto (GStrv) parts = g_strsplit_set (value, key->count > 1 ? "x," : "", -1);
  gboolean is_hidden = self->word && tb_key_is_word (key, scene);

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

static void
update_varies (TbKeyRow *self)
{
  if (!self->varies && tb_varies_check_is_needed (self->session, self->key))
    {
      self->varies = tb_varies_check_new (self->session, self->key);
      gtk_grid_attach (GTK_GRID (self), self->varies, 1, TB_KEY_MAX_NUMBERS, 2, 1);
    }
  if (self->varies)
    tb_varies_check_update (self->varies, self->session, self->key);
}

void
tb_key_row_update (TbKeyRow *self)
{
  const TbKey *key = self->key;
  TbScene scene = get_displayed_scene (self);
  TbScene own = tb_session_get_material_scene (self->session);
  double number = get_number (self, 0);
  GdkRGBA color;

  self->is_updating = TRUE;
  gtk_widget_set_visible (GTK_WIDGET (self), tb_key_applies (key, &own));
  update_varies (self);
  if (self->word)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (self->word), tb_key_is_word (key, &scene));

  switch (key->type)
    {
    case TB_KEY_CHOICE:
      gtk_drop_down_set_selected (GTK_DROP_DOWN (self->control), (guint) number);
      break;
    case TB_KEY_FLAG:
      gtk_switch_set_active (GTK_SWITCH (self->control), number != 0);
      break;
    case TB_KEY_INT:
    case TB_KEY_REAL:
      if (self->control)
        gtk_range_set_value (GTK_RANGE (self->control), to_slider (key, number));
      update_entries (self, &scene);
      break;
    case TB_KEY_COLOR:
      color = tb_paint_to_gdk ((TbRgba) number);
      gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (self->control), &color);
      break;
    }
  self->is_updating = FALSE;
}

static GtkWidget *
add_widget (TbKeyRow *self, GtkWidget *widget, const char *name, int column, int row, int span)
{
  gtk_widget_set_valign (widget, GTK_ALIGN_CENTER);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _ (self->key->help), -1);
  gtk_grid_attach (GTK_GRID (self), widget, column, row, span, 1);
  return widget;
}

static GtkWidget *
add_label (TbKeyRow *self, const char *text, int row, GtkSizeGroup *labels)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);

  gtk_size_group_add_widget (labels, label);
  gtk_grid_attach (GTK_GRID (self), label, 0, row, 1, 1);
  return label;
}

static void
add_entry (TbKeyRow *self, int index, const char *name, int column, int row)
{
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 7, "xalign", 1.0, "hexpand",
                    self->key->count > 1, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (commit_entries), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (commit_entries), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_entry_key), self);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  self->entries[index] = add_widget (self, entry, name, column, row, 1);
}

/* The wheel scrolls the sidebar, and must not change whichever slider passes under it. */
static void
ignore_scrolling (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
add_slider (TbKeyRow *self)
{
  const TbKey *key = self->key;

  self->control = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, to_slider (key, key->usual[0]),
                                            to_slider (key, key->usual[1]), get_step (key));
  gtk_range_set_round_digits (GTK_RANGE (self->control), -1);
  gtk_scale_set_has_origin (GTK_SCALE (self->control), key->usual[0] >= 0);
  gtk_widget_set_hexpand (self->control, TRUE);
  ignore_scrolling (self->control);
  g_signal_connect_swapped (self->control, "value-changed", G_CALLBACK (on_control_changed), self);
  add_widget (self, self->control, _ (key->label), 1, 0, 1);
  add_entry (self, 0, _ (key->label), 2, 0);
}

static void
add_word (TbKeyRow *self, int column, int span)
{
  self->word = gtk_check_button_new_with_label (_ (self->key->word.label));
  g_signal_connect_swapped (self->word, "toggled", G_CALLBACK (on_word_toggled), self);
  add_widget (self, self->word, _ (self->key->word.label), column, 0, span);
}

/* Numbers come in pairs, and more than one pair are corners of the quad. */
static void
add_pairs (TbKeyRow *self, GtkSizeGroup *labels)
{
  static const char *const corners[] = { N_ ("Lower left"), N_ ("Lower right"), N_ ("Upper right"),
                                         N_ ("Upper left") };
  const TbKey *key = self->key;

  if (key->word.name)
    add_word (self, 1, 2);
  else if (key->count > 2)
    for (int axis = 0; axis < 2; axis++)
      {
        GtkWidget *heading = gtk_label_new (axis ? "t" : "s");

        gtk_widget_add_css_class (heading, "dim-label");
        gtk_grid_attach (GTK_GRID (self), heading, 1 + axis, 0, 1, 1);
      }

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
      add_entry (self, i, name, 1 + i % 2, row);
    }
}

static void
add_control (TbKeyRow *self, GtkWidget *control, const char *signal, int span)
{
  self->control = add_widget (self, control, _ (self->key->label), 1, 0, span);
  gtk_widget_set_hexpand (control, TRUE);
  g_signal_connect_swapped (control, signal, G_CALLBACK (on_control_changed), self);
}

GtkWidget *
tb_key_row_new (TbSession *session, const TbKey *key, GtkSizeGroup *labels)
{

  TbKeyRow *self = g_object_new (TB_TYPE_KEY_ROW, "name", key->name, "has-tooltip", TRUE, "column-spacing", 6,
                                 "row-spacing", 4, NULL);

  self->session = session;
  self->key = key;
  add_label (self, _ (key->label), 0, labels);

  switch (key->type)
    {
    case TB_KEY_CHOICE:
      add_control (self, tb_choice_list_new (key->choices), "notify::selected", 2);
      break;
    case TB_KEY_FLAG:
      add_control (self, g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, NULL), "notify::active", 2);
      break;
    case TB_KEY_INT:
    case TB_KEY_REAL:
      if (key->count > 1)
        add_pairs (self, labels);
      else
        add_slider (self);
      break;
    case TB_KEY_COLOR:
      add_control (self,
                   g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "title", _ (key->label), NULL),
                   "color-set", key->word.name ? 1 : 2);
      if (key->word.name)
        add_word (self, 2, 1);
      break;
    }
  return GTK_WIDGET (self);
}

/* GTK's own tooltip would run a long text across the whole window. */
static gboolean
tb_key_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const TbKey *key = TB_KEY_ROW (widget)->key;
  g_autofree char *markup =
      g_markup_printf_escaped ("%s\n<span alpha='60%%'>--%s</span>", _ (key->help), key->name);

  gtk_tooltip_set_custom (tooltip, g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "wrap",
                                                 TRUE, "max-width-chars", 44, NULL));
  return TRUE;
}

static void
tb_key_row_dispose (GObject *object)
{
  /* An entry that loses the focus as it goes must not write to the scene. */
  TB_KEY_ROW (object)->is_updating = TRUE;
  for (int i = 0; i < TB_KEY_MAX_NUMBERS; i++)
    g_clear_pointer (&TB_KEY_ROW (object)->given[i], g_free);
  G_OBJECT_CLASS (tb_key_row_parent_class)->dispose (object);
}

static void
tb_key_row_class_init (TbKeyRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tb_key_row_dispose;
  GTK_WIDGET_CLASS (klass)->query_tooltip = tb_key_row_query_tooltip;
}

static void
tb_key_row_init (TbKeyRow *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "key-row");
}
