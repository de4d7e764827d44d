#include "app/settings/tb-key-row.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <math.h>

#include "app/settings/tb-effect-note.h"
#include "app/settings/tb-key-slider.h"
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
  GtkWidget *note;

  /* Swapping two coordinates passes through a quad with no area. The entries keep what was typed, and this
   * label says so, for as long as the scene stays `halfway_from`. */
  GtkWidget *halfway;
  TbScene halfway_from;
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

static int
count_levels (TbKeyRow *self)
{
  const TbSource *source = tb_session_get_document (self->session)->source;
  TbScene scene = tb_session_get_material_scene (self->session);
  TbLayout layout;

  tb_layout_init_material (&layout, &scene, source->asset, tb_session_get_material (self->session));
  return tb_texture_count_levels (layout.texture_size[0], layout.texture_size[1]);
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
  if (is_named (self, "mip-count") && scene->recipe.mip_count_all && document->source)
    return count_levels (self);
  if (is_named (self, "corners") && scene->corners_auto)
    return scene->uv[(const int[]){ 0, 1, 2, 1, 2, 3, 0, 3 }[index]];
  return tb_key_get_number (self->key, scene, index);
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

  self->halfway_from = scene;
  if (!tb_key_parse (self->key, &scene, text, &error))
    tb_session_tell (self->session, error->message, NULL);
  else if (self->halfway && (scene.uv[0] == scene.uv[2] || scene.uv[1] == scene.uv[3]))
    gtk_widget_set_visible (self->halfway, TRUE);
  else
    tb_session_set_scene (self->session, &scene, NULL);
  tb_key_row_update (self);
}

/* One limit on the level of detail pushes the other along, where OpenGL would leave the result undefined. */
static void
read_slider (TbKeyRow *self)
{
  TbScene scene = *tb_session_get_scene (self->session);
  TbSampler *sampler = &scene.sampler;

  if (self->is_updating)
    return;
  tb_key_slider_read (GTK_RANGE (self->control), self->key, &scene);
  if (sampler->min_lod > sampler->max_lod)
    sampler->min_lod = sampler->max_lod = tb_key_get_number (self->key, &scene, 0);
  tb_session_set_scene (self->session, &scene, self);
}

static void
on_flip (TbKeyRow *self, GtkWidget *button)
{
  TbScene scene = *tb_session_get_scene (self->session);
  int axis = g_str_equal (gtk_widget_get_name (button), "flip-t");

  tb_key_set_number (self->key, &scene, axis, get_number (self, axis + 2));
  tb_key_set_number (self->key, &scene, axis + 2, get_number (self, axis));
  tb_session_set_scene (self->session, &scene, NULL);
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
      read_slider (self);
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
  if (self->halfway && !self->is_updating)
    gtk_widget_set_visible (self->halfway, FALSE);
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

  double number = tb_key_slider_step (key, get_number (self, index), direction);

  /* A coordinate steps over its partner. */
  if (self->halfway && number == get_number (self, index ^ 2))
    number = tb_key_slider_step (key, number, direction);
  set_number (self, index, number, self);
  return TRUE;
}

static void
update_entries (TbKeyRow *self, const TbScene *scene)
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
      if (is_named (self, "mip-count") && tb_session_get_document (self->session)->source)
        gtk_range_set_range (GTK_RANGE (self->control), 1, MAX (count_levels (self), 2));
      if (self->control)
        tb_key_slider_show (GTK_RANGE (self->control), key, &scene, number);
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

/* The mark has its room whether it shows or not, so that nothing moves. */
static void
add_title (TbKeyRow *self, GtkSizeGroup *labels)
{
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "spacing", 3, "css-classes", (const char *[]){ "key-title", NULL }, NULL);

  gtk_box_append (GTK_BOX (box), gtk_label_new (_ (self->key->label)));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-question-symbolic",
                                               "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));

  /* A switch leaves room for a long title, which need not narrow the other rows' controls. */
  if (self->key->type != TB_KEY_FLAG)
    gtk_size_group_add_widget (labels, box);
  gtk_grid_attach (GTK_GRID (self), box, 0, 0, 1, 1);
}

static void
add_entry (TbKeyRow *self, int index, const char *name, int column, int row)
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
  self->entries[index] = add_widget (self, entry, name, column, row, 1);
}

static void
add_slider (TbKeyRow *self)
{
  const TbKey *key = self->key;

  self->control = tb_key_slider_new (key);
  g_signal_connect_swapped (self->control, "value-changed", G_CALLBACK (on_control_changed), self);
  add_widget (self, self->control, _ (key->label), 1, 0, 1);
  add_entry (self, 0, _ (key->label), 2, 0);
}

static void
add_word (TbKeyRow *self, int column, int span)
{
  self->word =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ (self->key->word.label), "focus-on-click", FALSE, NULL);
  g_signal_connect_swapped (self->word, "toggled", G_CALLBACK (on_word_toggled), self);
  add_widget (self, self->word, _ (self->key->word.label), column, 0, span);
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
      add_widget (self, button, tooltips[axis], 1 + axis, 0, 1);
    }

  self->halfway = g_object_new (
      GTK_TYPE_LABEL, "name", "halfway", "label",
      _ ("Both corners have the same s or t, which leaves the quad no area. Now change the other."),
      "visible", FALSE, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 12, NULL);
  gtk_widget_add_css_class (self->halfway, "effect-note");
  gtk_grid_attach (GTK_GRID (self), self->halfway, 0, TB_KEY_MAX_NUMBERS - 1, 3, 1);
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
  add_title (self, labels);

  switch (key->type)
    {
    case TB_KEY_CHOICE:
      add_control (self, tb_choice_list_new (key->choices), "notify::selected", 2);
      break;
    case TB_KEY_FLAG:
      add_control (self,
                   g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, "focus-on-click", FALSE, NULL),
                   "notify::active", 2);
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
  self->note = tb_effect_note_new (session, key, GTK_WIDGET (self));
  gtk_grid_attach (GTK_GRID (self), self->note, 0, TB_KEY_MAX_NUMBERS + 1, 3, 1);
  return GTK_WIDGET (self);
}

void
tb_key_row_make_quiet (TbKeyRow *self)
{
  tb_effect_note_make_quiet (TB_EFFECT_NOTE (self->note));
}

/* GTK's own tooltip would run a long text across the whole window. It keeps to the title, clear of the note
 * and of a drop-down's list. */
static gboolean
tb_key_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const TbKey *key = TB_KEY_ROW (widget)->key;
  const char *reason = tb_effect_note_get_reason (TB_EFFECT_NOTE (TB_KEY_ROW (widget)->note));
  g_autofree char *markup =
      g_markup_printf_escaped ("<b>%s</b>%s%s\n<span alpha='60%%'>--%s</span>", reason ? reason : "",
                               reason ? "\n" : "", _ (key->help), key->name);

  graphene_rect_t title;
  if (!gtk_widget_compute_bounds (gtk_widget_get_first_child (widget), widget, &title)
      || (!by_keyboard && !graphene_rect_contains_point (&title, &GRAPHENE_POINT_INIT (x, y))))
    return FALSE;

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
