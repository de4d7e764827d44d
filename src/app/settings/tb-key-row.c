#include "app/settings/tb-key-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/settings/tb-effect-note.h"
#include "app/settings/tb-key-row-private.h"
#include "app/settings/tb-key-slider.h"
#include "app/settings/tb-varies-check.h"
#include "app/widgets/tb-choice-list.h"
#include "app/widgets/tb-paint.h"
#include "asset/tb-atlas.h"
#include "runtime/tb-navigation.h"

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
double
tb_key_row_get_number (TbKeyRow *self, int index)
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

void
tb_key_row_set_number (TbKeyRow *self, int index, double number, gconstpointer gesture)
{
  TbScene scene = *tb_session_get_scene (self->session);

  if (self->is_updating)
    return;
  for (int i = 0; i < tb_key_get_count (self->key); i++)
    tb_key_set_number (self->key, &scene, i, i == index ? number : tb_key_row_get_number (self, i));
  tb_session_set_scene (self->session, &scene, gesture);
}

void
tb_key_row_set_text (TbKeyRow *self, const char *text)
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
on_control_changed (TbKeyRow *self)
{
  GdkRGBA color;

  switch (self->key->type)
    {
    case TB_KEY_CHOICE:
      tb_key_row_set_number (self, 0, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->control)), NULL);
      break;
    case TB_KEY_FLAG:
      tb_key_row_set_number (self, 0, gtk_switch_get_active (GTK_SWITCH (self->control)), NULL);
      break;
    case TB_KEY_INT:
    case TB_KEY_REAL:
      read_slider (self);
      break;
    case TB_KEY_COLOR:
      gtk_color_chooser_get_rgba (GTK_COLOR_CHOOSER (self->control), &color);
      tb_key_row_set_number (self, 0,
                             TB_RGBA (lroundf (color.red * 255), lroundf (color.green * 255),
                                      lroundf (color.blue * 255), lroundf (color.alpha * 255)),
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
    tb_key_row_set_text (self, self->key->word.name);
  else if (is_named (self, "cell"))
    write_out_grid (self);
  else
    tb_key_row_set_number (self, 0, tb_key_row_get_number (self, 0), NULL);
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
  double number = tb_key_row_get_number (self, 0);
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
      tb_key_row_update_entries (self, &scene);
      break;
    case TB_KEY_COLOR:
      color = tb_paint_to_gdk ((TbRgba) number);
      gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (self->control), &color);
      break;
    }
  self->is_updating = FALSE;
}

GtkWidget *
tb_key_row_add_widget (TbKeyRow *self, GtkWidget *widget, const char *name, int column, int row, int span)
{
  gtk_widget_set_valign (widget, GTK_ALIGN_CENTER);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, _ (self->key->help), -1);
  gtk_grid_attach (GTK_GRID (self), widget, column, row, span, 1);
  return widget;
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
add_slider (TbKeyRow *self)
{
  const TbKey *key = self->key;

  self->control = tb_key_slider_new (key);
  g_signal_connect_swapped (self->control, "value-changed", G_CALLBACK (on_control_changed), self);
  tb_key_row_add_widget (self, self->control, _ (key->label), 1, 0, 1);
  tb_key_row_add_entry (self, 0, _ (key->label), 2, 0);
}

void
tb_key_row_add_word (TbKeyRow *self, int column, int span)
{
  self->word =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ (self->key->word.label), "focus-on-click", FALSE, NULL);
  g_signal_connect_swapped (self->word, "toggled", G_CALLBACK (on_word_toggled), self);
  tb_key_row_add_widget (self, self->word, _ (self->key->word.label), column, 0, span);
}

static void
add_control (TbKeyRow *self, GtkWidget *control, const char *signal, int span)
{
  self->control = tb_key_row_add_widget (self, control, _ (self->key->label), 1, 0, span);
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
        tb_key_row_add_pairs (self, labels);
      else
        add_slider (self);
      break;
    case TB_KEY_COLOR:
      add_control (self,
                   g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", TRUE, "title", _ (key->label), NULL),
                   "color-set", key->word.name ? 1 : 2);
      if (key->word.name)
        tb_key_row_add_word (self, 2, 1);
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
