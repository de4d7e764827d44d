#include "app/widgets/tb-choice-list.h"

#include <glib/gi18n.h>

static void
set_up_item (GtkSignalListItemFactory *factory, GtkListItem *item, const TbChoice *choices)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               choices ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL));
}

static void
bind_item (GtkSignalListItemFactory *factory, GtkListItem *item, const TbChoice *choices)
{
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));

  if (!choices)
    {
      gtk_label_set_text (label, text);
      return;
    }

  g_autofree char *markup = g_markup_printf_escaped ("%s\n<span size='smaller' alpha='65%%'>%s</span>", text,
                                                     choices[gtk_list_item_get_position (item)].name);
  gtk_label_set_markup (label, markup);
}

/* With no choices, it shows the label alone. */
static GtkListItemFactory *
new_factory (const TbChoice *choices)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_item), (gpointer) choices);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), (gpointer) choices);
  return factory;
}

GtkWidget *
tb_choice_list_new (const TbChoice *choices)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  g_autoptr (GtkListItemFactory) button = new_factory (NULL);
  g_autoptr (GtkListItemFactory) list = new_factory (choices);

  for (const TbChoice *choice = choices; choice->name; choice++)
    gtk_string_list_append (labels, _ (choice->label));
  return g_object_new (GTK_TYPE_DROP_DOWN, "factory", button, "list-factory", list, "model", labels, NULL);
}
