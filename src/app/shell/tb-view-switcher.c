#include "app/shell/tb-view-switcher.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define N_TABS 4

/* clang-format off */
static const struct
{
  TbViewKind kind;
  const char *name;
  const char *label;
  const char *question; /* for those that have a tab */
} views[] = {
  { TB_VIEW_KIND_DRIVER, "driver", N_ ("GPU and Reference"), N_ ("Does the GPU sample as the specification says?") },
  { TB_VIEW_KIND_SEAMS, "seams", N_ ("Seams"), N_ ("Where do my tiles show, and how badly?") },
  { TB_VIEW_KIND_BEFORE_AFTER, "before-after", N_ ("Before and After"), N_ ("What did that setting change? (C)") },
  { TB_VIEW_KIND_PYRAMID, "pyramid", N_ ("Mip Levels"), N_ ("What do the texture’s smaller copies look like?") },
  { TB_VIEW_KIND_LEVELS, "levels", N_ ("Level of Detail") },
  { TB_VIEW_KIND_SPACE, "space", N_ ("Texture Space") },
  { TB_VIEW_KIND_CONTACT_SHEET, "contact-sheet", N_ ("Contact Sheet") },
};
/* clang-format on */

struct _TbViewSwitcher
{
  TbView parent;
  GtkMenuButton *others; /* after the tabs */
  GtkMenuButton *all;    /* in their place */
};

G_DEFINE_FINAL_TYPE (TbViewSwitcher, tb_view_switcher, TB_TYPE_VIEW)

static void
follow_display (TbView *view)
{
  TbViewSwitcher *self = TB_VIEW_SWITCHER (view);

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    if (views[i].kind == tb_view_get_display_options (self)->view)
      {
        gtk_menu_button_set_label (self->all, _ (views[i].label));
        if (i < N_TABS)
          gtk_menu_button_set_icon_name (self->others, "pan-down-symbolic");
        else
          gtk_menu_button_set_label (self->others, _ (views[i].label));
        (i < N_TABS ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (self->others),
                                                                               "current");
      }
}

static GtkMenuButton *
new_menu_button (const char *name, const char *tooltip, gsize first)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (gsize i = first; i < G_N_ELEMENTS (views); i++)
    {
      g_autofree char *action = g_strconcat ("win.view::", views[i].name, NULL);

      g_menu_append (menu, _ (views[i].label), action);
    }
  return g_object_new (GTK_TYPE_MENU_BUTTON, "name", name, "menu-model", menu, "tooltip-text", tooltip,
                       "focus-on-click", FALSE, "halign", GTK_ALIGN_CENTER, NULL);
}

static void
tb_view_switcher_class_init (TbViewSwitcherClass *klass)
{
  TB_VIEW_CLASS (klass)->display_changed = follow_display;
}

static void
tb_view_switcher_init (TbViewSwitcher *self)
{
  AdwSqueezer *squeezer = g_object_new (ADW_TYPE_SQUEEZER, "homogeneous", FALSE, NULL);
  GtkBox *tabs = g_object_new (GTK_TYPE_BOX, "spacing", 2, "halign", GTK_ALIGN_CENTER, NULL);

  for (int i = 0; i < N_TABS; i++)
    gtk_box_append (tabs,
                    g_object_new (GTK_TYPE_TOGGLE_BUTTON, "name", views[i].name, "label", _ (views[i].label),
                                  "tooltip-text", _ (views[i].question), "has-frame", FALSE, "focus-on-click",
                                  FALSE, "action-target", g_variant_new_string (views[i].name), "action-name",
                                  "win.view", NULL));
  self->others = new_menu_button ("other-views", _ ("Other views"), N_TABS);
  self->all = new_menu_button ("views", _ ("Choose a view"), 0);
  gtk_box_append (tabs, GTK_WIDGET (self->others));
  adw_squeezer_add (squeezer, GTK_WIDGET (tabs));
  adw_squeezer_add (squeezer, GTK_WIDGET (self->all));
  gtk_widget_add_css_class (GTK_WIDGET (self), "view-switcher");
  gtk_widget_set_parent (GTK_WIDGET (squeezer), GTK_WIDGET (self));
}
