#include "app/widgets/tb-choice-list.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkDropDown *drop_down;
  const TbChoice *choices;
  gboolean was_clicked;
  GtkWidget *focus_before; /* weak */
  guint idle;
} ChoiceList;

static void
choice_list_free (gpointer data)
{
  ChoiceList *list = data;

  g_clear_handle_id (&list->idle, g_source_remove);
  g_clear_weak_pointer (&list->focus_before);
  g_free (list);
}

static const char *
get_text (GtkListItem *item)
{
  return gtk_string_object_get_string (gtk_list_item_get_item (item));
}

static void
set_up_button (GtkSignalListItemFactory *factory, GtkListItem *item, ChoiceList *list)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               list->choices ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE,
                                               "max-width-chars", 18, NULL));
}

static void
bind_button (GtkSignalListItemFactory *factory, GtkListItem *item, ChoiceList *list)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), get_text (item));
}

/* The list's own selection follows the pointer, so the tick follows the drop-down's. */
static void
show_tick (GtkListItem *item, GParamSpec *unused, GtkDropDown *drop_down)
{
  GtkWidget *box = gtk_list_item_get_child (item);

  if (box)
    gtk_widget_set_opacity (gtk_widget_get_last_child (box),
                            gtk_list_item_get_position (item) == gtk_drop_down_get_selected (drop_down));
}

static void
set_up_row (GtkSignalListItemFactory *factory, GtkListItem *item, ChoiceList *list)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "max-width-chars", 48,
                                "ellipsize", list->choices ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_MIDDLE,
                                NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "name", "tick", "icon-name", "object-select-symbolic",
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_list_item_set_child (item, box);
  g_signal_connect_object (list->drop_down, "notify::selected", G_CALLBACK (show_tick), item,
                           G_CONNECT_SWAPPED);
}

static void
bind_row (GtkSignalListItemFactory *factory, GtkListItem *item, ChoiceList *list)
{
  const char *help = list->choices ? list->choices[gtk_list_item_get_position (item)].help : NULL;
  g_autofree char *markup = help ? g_markup_printf_escaped ("%s\n<span size='smaller' alpha='65%%'>%s</span>",
                                                            get_text (item), _ (help))
                                 : g_markup_escape_text (get_text (item), -1);

  gtk_label_set_markup (GTK_LABEL (gtk_widget_get_first_child (gtk_list_item_get_child (item))), markup);
  show_tick (item, NULL, list->drop_down);
}

static GtkListItemFactory *
new_factory (GCallback set_up, GCallback bind, ChoiceList *list)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", set_up, list);
  g_signal_connect (factory, "bind", bind, list);
  return factory;
}

/* Only a widget that leaves Space alone is worth going back to. */
static void
on_pressed (GtkGesture *click, int n_presses, double x, double y, ChoiceList *list)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (list->drop_down)));

  if (focus && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER))
    return;
  if (focus
      && (GTK_IS_EDITABLE (focus) || gtk_widget_class_get_activate_signal (GTK_WIDGET_GET_CLASS (focus))))
    focus = NULL;
  list->was_clicked = TRUE;
  g_set_weak_pointer (&list->focus_before, focus);
}

static void
give_focus_back (gpointer data)
{
  ChoiceList *list = data;
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (list->drop_down));
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;

  list->idle = 0;
  if (focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (list->drop_down))
      && !(list->focus_before && gtk_widget_grab_focus (list->focus_before)))
    gtk_root_set_focus (root, NULL);
}

/* GTK moves the focus to the button once the list has closed. */
static void
on_closed (GtkPopover *popover, ChoiceList *list)
{
  if (list->was_clicked && !list->idle)
    list->idle = g_idle_add_once (give_focus_back, list);
  list->was_clicked = FALSE;
}

void
tb_choice_list_set_up (GtkDropDown *drop_down, const TbChoice *choices)
{
  ChoiceList *list = g_new0 (ChoiceList, 1);
  GtkGesture *click = gtk_gesture_click_new ();

  *list = (ChoiceList){ drop_down, choices };
  g_object_set_data_full (G_OBJECT (drop_down), "tb-choice-list", list, choice_list_free);

  g_autoptr (GtkListItemFactory) button =
      new_factory (G_CALLBACK (set_up_button), G_CALLBACK (bind_button), list);
  g_autoptr (GtkListItemFactory) rows = new_factory (G_CALLBACK (set_up_row), G_CALLBACK (bind_row), list);
  g_object_set (drop_down, "factory", button, "list-factory", rows, NULL);

  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), list);
  gtk_widget_add_controller (GTK_WIDGET (drop_down), GTK_EVENT_CONTROLLER (click));
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (drop_down)); child;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      g_signal_connect (child, "closed", G_CALLBACK (on_closed), list);
    else
      gtk_widget_set_focus_on_click (child, FALSE);
}

GtkWidget *
tb_choice_list_new (const TbChoice *choices)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  GtkDropDown *drop_down = g_object_new (GTK_TYPE_DROP_DOWN, NULL);

  for (const TbChoice *choice = choices; choice->name; choice++)
    gtk_string_list_append (labels, _ (choice->label));
  tb_choice_list_set_up (drop_down, choices);
  gtk_drop_down_set_model (drop_down, G_LIST_MODEL (labels));
  return GTK_WIDGET (drop_down);
}
