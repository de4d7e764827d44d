#include "app/settings/tb-controls.h"

#include <glib/gi18n.h>

#include "app/settings/tb-atlas-preview.h"
#include "app/settings/tb-key-row.h"
#include "app/settings/tb-level-row.h"

/* Each of many images may have a note, and all of them would push the controls out of sight. */
#define MAX_NOTES 3

typedef struct
{
  GtkWidget *box;
  GtkWidget *basics;
  GtkWidget *more; /* hidden until unfolded, and empty until then too, which shortens the launch */
  GtkWidget *toggle;
} Group;

struct _TbControls
{
  TbView parent;

  GtkLabel *name_label;
  GtkLabel *facts_label;
  GtkLabel *notes_label;
  GtkBox *layouts_box;
  GtkLabel *layout_label;
  GtkWidget *atlas_preview;
  GtkWidget *groups_box;
  GtkSizeGroup *labels;
  GtkWidget *follow_row;
  GtkCheckButton *follow_check;

  Group groups[TB_N_GROUPS];
  GHashTable *rows; /* by key */
  int material;     /* whose values the rows show */
};

G_DEFINE_FINAL_TYPE (TbControls, tb_controls, TB_TYPE_VIEW)

static void
add_rows (TbControls *self, TbKeyGroup group, gboolean basics)
{
  GtkBox *box = GTK_BOX (basics ? self->groups[group].basics : self->groups[group].more);

  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->group == group && tb_key_has_control (key) && !(key->flags & TB_KEY_BASIC) == !basics)
      {
        GtkWidget *row = tb_key_row_new (tb_view_get_session (self), key, self->labels);

        g_hash_table_insert (self->rows, (gpointer) key, row);
        gtk_box_append (box, row);
        tb_key_row_update (TB_KEY_ROW (row));
        if (g_str_equal (key->name, "size"))
          gtk_box_append (box, self->follow_row);
      }
}

static void
update_group (TbControls *self, TbKeyGroup index)
{
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  const Group *group = &self->groups[index];
  gboolean is_open = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (group->toggle));
  int counts[2] = { 0, 0 };
  int n_changed = 0;
  TbScene own = tb_session_get_material_scene (tb_view_get_session (self));
  TbScene initial;

  tb_scene_init (&initial);
  if (!document->is_size_fixed)
    memcpy (initial.size, document->scene.size, sizeof initial.size);
  memcpy (initial.pan, document->scene.pan, sizeof initial.pan);

  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->group == index && tb_key_has_control (key) && tb_key_applies (key, &own))
      {
        counts[!(key->flags & TB_KEY_BASIC)]++;
        n_changed += !(key->flags & TB_KEY_BASIC) && !tb_key_equal (key, &document->scene, &initial);
      }

  /* A folded control that is not at its default would otherwise be a mystery. */
  g_autofree char *changed = g_strdup_printf (ngettext ("%d changed", "%d changed", n_changed), n_changed);
  gtk_button_set_label (GTK_BUTTON (group->toggle), is_open ? _ ("Less") : n_changed ? changed : _ ("More"));
  (n_changed && !is_open ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (group->toggle, "changed");
  gtk_widget_set_visible (group->toggle, counts[1] > 0);
  gtk_widget_set_visible (group->basics, counts[0] > 0);
  gtk_widget_set_visible (group->more, is_open && counts[1] > 0);
  gtk_widget_set_visible (group->box, counts[0] + counts[1] > 0);
}

static void
on_unfolded (TbControls *self, GtkWidget *toggle)
{
  for (TbKeyGroup group = 0; group < TB_N_GROUPS; group++)
    if (self->groups[group].toggle == toggle)
      {
        if (!gtk_widget_get_first_child (self->groups[group].more))
          add_rows (self, group, FALSE);
        update_group (self, group);
      }
}

static void
on_follow_toggled (TbControls *self)
{
  if (tb_view_is_updating (self))
    return;

  TbDocument document = *tb_session_get_document (tb_view_get_session (self));
  document.is_size_fixed = !gtk_check_button_get_active (self->follow_check);
  tb_session_set_document (tb_view_get_session (self), &document, NULL);
}

static void
add_layout_buttons (TbControls *self)
{
  for (const TbChoice *choice = tb_key_find ("layout", NULL)->choices; choice->name; choice++)
    gtk_box_append (self->layouts_box,
                    g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", choice->name, "child",
                                  g_object_new (GTK_TYPE_LABEL, "label", _ (choice->label), "ellipsize",
                                                PANGO_ELLIPSIZE_END, NULL),
                                  "tooltip-text", _ (choice->help), "hexpand", TRUE, "focus-on-click", FALSE,
                                  "action-target", g_variant_new_string (choice->name), "action-name",
                                  "win.layout", NULL));
}

static void
add_groups (TbView *view)
{
  TbControls *self = TB_CONTROLS (view);

  add_layout_buttons (self);
  for (TbKeyGroup index = 0; index < TB_N_GROUPS; index++)
    {
      g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-control-group.ui");
      g_autofree char *tooltip = g_strdup_printf (_ ("Further settings: %s"), tb_key_group_get_label (index));
      Group *group = &self->groups[index];

      *group = (Group){
        GTK_WIDGET (gtk_builder_get_object (builder, "box")),
        GTK_WIDGET (gtk_builder_get_object (builder, "basics")),
        GTK_WIDGET (gtk_builder_get_object (builder, "more")),
        GTK_WIDGET (gtk_builder_get_object (builder, "toggle")),
      };
      gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")),
                          tb_key_group_get_label (index));
      gtk_widget_set_tooltip_text (group->toggle, tooltip);
      g_signal_connect_swapped (group->toggle, "toggled", G_CALLBACK (on_unfolded), self);
      gtk_box_append (GTK_BOX (self->groups_box), group->box);
      add_rows (self, index, TRUE);
    }
}

static void
show_notes (TbControls *self, const TbSource *source)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  int n_more = (int) source->notes->len - MAX_NOTES;
  gsize length = 0; /* of the first MAX_NOTES */

  for (guint i = 0; i < source->notes->len; i++)
    {
      g_string_append_printf (notes, "%s%s", i ? "\n" : "", (const char *) source->notes->pdata[i]);
      if (i < MAX_NOTES)
        length = notes->len;
    }
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notes_label), n_more > 0 ? notes->str : NULL);
  if (n_more > 0)
    g_string_append_printf (
        g_string_append_c (g_string_truncate (notes, length), '\n'),
        ngettext ("Point here for %d more note.", "Point here for %d more notes.", n_more), n_more);
  gtk_label_set_text (self->notes_label, notes->str);
  gtk_widget_set_visible (GTK_WIDGET (self->notes_label), notes->len > 0);
}

/* With several images, the source's note counts them and the preview gives each one's size. */
static void
append_size (GString *facts, const TbSource *source, int n_drawn)
{
  if (source->asset->n_materials == 1)
    g_string_append_printf (facts, "%d×%d", source->image->width, source->image->height);
  else if (n_drawn == 1)
    g_string_append_printf (facts, _ ("Only the first image, %d×%d"), source->image->width,
                            source->image->height);
}

static void
show_source (TbControls *self, const TbDocument *document)
{
  const TbSource *source = document->source;
  g_autoptr (GString) facts = g_string_new (NULL);
  TbLayout layout;

  if (!source)
    return;

  tb_layout_init (&layout, &document->scene, source->asset);
  append_size (facts, source, tb_session_count_materials (tb_view_get_session (self)));
  if (tb_scene_has_trait (&document->scene, TB_TRAIT_TILES))
    g_string_append_printf (facts, _ (" in %d×%d tiles"), layout.count[0], layout.count[1]);
  if (source->note)
    g_string_append_printf (facts, "%s%s", facts->len ? " · " : "", source->note);

  gtk_widget_set_visible (self->atlas_preview, tb_scene_has_trait (&document->scene, TB_TRAIT_CELLS));
  g_autofree char *name = tb_session_dup_title (tb_view_get_session (self));
  if (document->path)
    g_string_append_printf (facts, " · %s", source->name);

  gtk_label_set_text (self->name_label, name);
  gtk_label_set_text (self->facts_label, facts->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->facts_label), facts->str);
  show_notes (self, source);
}

static void
follow_document (TbView *view)
{
  TbControls *self = TB_CONTROLS (view);
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  GHashTableIter iter;
  gpointer row = NULL;

  for (g_hash_table_iter_init (&iter, self->rows); g_hash_table_iter_next (&iter, NULL, &row);)
    tb_key_row_update (row);
  for (TbKeyGroup group = 0; group < TB_N_GROUPS; group++)
    update_group (self, group);
  gtk_check_button_set_active (self->follow_check, !document->is_size_fixed);
  gtk_label_set_text (self->layout_label,
                      _ (tb_key_find ("layout", NULL)->choices[document->scene.layout].help));
  show_source (self, document);
  self->material = tb_session_get_material (tb_view_get_session (self));
}

static void
follow_material (TbView *view)
{
  if (TB_CONTROLS (view)->material != tb_session_get_material (tb_view_get_session (view)))
    follow_document (view);
}

GtkWidget *
tb_controls_reveal (TbControls *self, const TbKey *key)
{
  if (tb_key_has_control (key) && !(key->flags & TB_KEY_BASIC))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->groups[key->group].toggle), TRUE);
  return g_hash_table_lookup (self->rows, key);
}

static void
tb_controls_finalize (GObject *object)
{
  g_hash_table_unref (TB_CONTROLS (object)->rows);
  G_OBJECT_CLASS (tb_controls_parent_class)->finalize (object);
}

static void
tb_controls_class_init (TbControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_controls_finalize;
  TB_VIEW_CLASS (klass)->attached = add_groups;
  TB_VIEW_CLASS (klass)->document_changed = follow_document;
  TB_VIEW_CLASS (klass)->display_changed = follow_material;

  g_type_ensure (TB_TYPE_ATLAS_PREVIEW);
  g_type_ensure (TB_TYPE_LEVEL_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, TbControls, name_label);
  gtk_widget_class_bind_template_child (widget_class, TbControls, facts_label);
  gtk_widget_class_bind_template_child (widget_class, TbControls, notes_label);
  gtk_widget_class_bind_template_child (widget_class, TbControls, layouts_box);
  gtk_widget_class_bind_template_child (widget_class, TbControls, layout_label);
  gtk_widget_class_bind_template_child (widget_class, TbControls, atlas_preview);
  gtk_widget_class_bind_template_child (widget_class, TbControls, groups_box);
  gtk_widget_class_bind_template_child (widget_class, TbControls, labels);
  gtk_widget_class_bind_template_child (widget_class, TbControls, follow_row);
  gtk_widget_class_bind_template_child (widget_class, TbControls, follow_check);
  gtk_widget_class_bind_template_callback (widget_class, on_follow_toggled);
}

static void
tb_controls_init (TbControls *self)
{
  self->rows = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
