#include "app/settings/tb-controls.h"

#include <glib/gi18n.h>

#include "app/project/tb-engine-row.h"
#include "app/settings/tb-atlas-preview.h"
#include "app/settings/tb-key-row.h"
#include "app/settings/tb-source-card.h"

#define MAX_KEYS (8 * sizeof (TbKeySet))

struct _TbControls
{
  TbView parent;

  GtkBox *layouts_box;
  GtkLabel *layout_label;
  GtkWidget *atlas_preview;
  GtkBox *groups_box;
  GtkSizeGroup *labels;
  GtkCheckButton *follow_check;
  GtkSwitch *all_switch;

  GtkWidget *groups[TB_N_GROUPS];
  GtkWidget *rows[MAX_KEYS]; /* by key; each is made when it is first shown, which shortens the launch */

  /* The keys beyond the basics that show although the rest are folded, because they were changed. One that
   * goes back to its default stays, or it would vanish from under the pointer. */
  TbKeySet kept;
  gconstpointer kept_for; /* the asset, which is only compared */

  int material; /* whose values the rows show */
};

G_DEFINE_FINAL_TYPE (TbControls, tb_controls, TB_TYPE_VIEW)

/* What the file or the engine asks for is no change, and nor is dragging the picture or resizing the window.
 */
static TbKeySet
find_changed (const TbDocument *document)
{
  TbScene initial = tb_document_get_base_scene (document);
  TbKeySet changed = 0;

  if (!document->is_size_fixed)
    memcpy (initial.size, document->scene.size, sizeof initial.size);
  memcpy (initial.pan, document->scene.pan, sizeof initial.pan);
  for (const TbKey *key = tb_keys; key->name; key++)
    if (tb_key_has_control (key) && !tb_key_equal (key, &document->scene, &initial))
      changed |= tb_key_get_bit (key);
  return changed;
}

static GtkWidget *
add_row (TbControls *self, const TbKey *key, GtkWidget *after)
{
  GtkWidget *row = tb_key_row_new (tb_view_get_session (self), key, self->labels);

  tb_key_row_make_quiet (TB_KEY_ROW (row));
  gtk_box_insert_child_after (GTK_BOX (self->groups[key->group]), row, after);
  if (g_str_equal (key->name, "size"))
    gtk_grid_attach (GTK_GRID (row), GTK_WIDGET (self->follow_check), 0, 1, 3, 1);
  return row;
}

static void
update_group (TbControls *self, TbKeyGroup group)
{
  GtkWidget *before = gtk_widget_get_first_child (self->groups[group]);
  TbScene own = tb_session_get_material_scene (tb_view_get_session (self));
  gboolean is_empty = TRUE;

  for (const TbKey *key = tb_keys; key->name; key++)
    {
      GtkWidget **row = &self->rows[key - tb_keys];

      if (key->group != group || !tb_key_has_control (key))
        continue;
      if (tb_key_applies (key, &own)
          && (key->flags & TB_KEY_BASIC || self->kept & tb_key_get_bit (key)
              || gtk_switch_get_active (self->all_switch)))
        {
          if (!*row)
            *row = add_row (self, key, before);
          tb_key_row_update (TB_KEY_ROW (*row));
          is_empty = FALSE;
        }
      else if (*row)
        gtk_widget_set_visible (*row, FALSE);
      before = *row ? *row : before;
    }
  gtk_widget_set_visible (self->groups[group], !is_empty);
}

static void
update_rows (TbControls *self)
{
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  const TbAsset *asset = document->source ? document->source->asset : NULL;

  self->kept = (asset == self->kept_for ? self->kept : 0) | find_changed (document);
  self->kept_for = asset;
  for (TbKeyGroup group = 0; group < TB_N_GROUPS; group++)
    update_group (self, group);
}

static void
on_all_toggled (TbControls *self)
{
  self->kept = 0;
  update_rows (self);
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
  for (TbKeyGroup group = 0; group < TB_N_GROUPS; group++)
    {
      GtkWidget *title =
          g_object_new (GTK_TYPE_LABEL, "label", tb_key_group_get_label (group), "xalign", 0.0, NULL);

      /* The layout's buttons are the heading of its settings. */
      gtk_widget_set_visible (title, group != TB_GROUP_LAYOUT);
      gtk_widget_add_css_class (title, "heading");
      self->groups[group] = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
      gtk_box_append (GTK_BOX (self->groups[group]), title);
      gtk_box_append (self->groups_box, self->groups[group]);
    }
}

static void
follow_document (TbView *view)
{
  TbControls *self = TB_CONTROLS (view);
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));

  update_rows (self);
  gtk_check_button_set_active (self->follow_check, !document->is_size_fixed);
  gtk_label_set_text (self->layout_label,
                      _ (tb_key_find ("layout", NULL)->choices[document->scene.layout].help));
  gtk_widget_set_visible (self->atlas_preview,
                          document->source && tb_scene_has_trait (&document->scene, TB_TRAIT_CELLS));
  self->material = tb_session_get_material (tb_view_get_session (self));
}

static void
follow_material (TbView *view)
{
  if (TB_CONTROLS (view)->material != tb_session_get_material (tb_view_get_session (view)))
    follow_document (view);
}

static void
tb_controls_class_init (TbControlsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->attached = add_groups;
  TB_VIEW_CLASS (klass)->document_changed = follow_document;
  TB_VIEW_CLASS (klass)->display_changed = follow_material;

  g_type_ensure (TB_TYPE_ENGINE_ROW);
  g_type_ensure (TB_TYPE_ATLAS_PREVIEW);
  g_type_ensure (TB_TYPE_SOURCE_CARD);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-controls.ui");
  gtk_widget_class_bind_template_child (widget_class, TbControls, layouts_box);
  gtk_widget_class_bind_template_child (widget_class, TbControls, layout_label);
  gtk_widget_class_bind_template_child (widget_class, TbControls, atlas_preview);
  gtk_widget_class_bind_template_child (widget_class, TbControls, groups_box);
  gtk_widget_class_bind_template_child (widget_class, TbControls, labels);
  gtk_widget_class_bind_template_child (widget_class, TbControls, follow_check);
  gtk_widget_class_bind_template_child (widget_class, TbControls, all_switch);
  gtk_widget_class_bind_template_callback (widget_class, on_all_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_follow_toggled);
}

static void
tb_controls_init (TbControls *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
