#include "app/tb-shortcuts.h"

#include <glib/gi18n.h>

#include "app/session/tb-session.h"

/* With no keys it is a heading, and with no action the key is handled elsewhere. With no label it is a
 * second key for the one before. */
typedef struct
{
  const char *label;
  const char *keys;
  const char *action;
} Shortcut;

/* clang-format off */
static const Shortcut shortcuts[] = {
  { N_ ("Files") },
  { N_ ("Open"), "<Control>o", "win.open" },
  { N_ ("Paste an image or a file"), "<Control>v", "win.paste" },
  { N_ ("Save the scene"), "<Control>s", "win.save" },
  { N_ ("Save the scene as"), "<Control><Shift>s", "win.save-as" },
  { N_ ("Copy the focused picture"), "<Control>c", "win.copy-picture(-1)" },
  { N_ ("Save the focused picture"), "<Control>e", "win.save-picture(-1)" },

  { N_ ("Camera") },
  { N_ ("Fit"), "0", "win.apply('zoom=fit pan=0,0 fov=90')" },
  { NULL, "KP_0", "win.apply('zoom=fit pan=0,0 fov=90')" },
  { N_ ("One texel to a pixel"), "1", "win.zoom(0)" },
  { NULL, "KP_1", "win.zoom(0)" },
  { N_ ("Zoom in"), "plus", "win.zoom(1)" },
  { NULL, "equal", "win.zoom(1)" },
  { NULL, "KP_Add", "win.zoom(1)" },
  { N_ ("Zoom out"), "minus", "win.zoom(-1)" },
  { NULL, "KP_Subtract", "win.zoom(-1)" },
  { N_ ("Reset"), "Home", "win.apply('zoom=fit pan=0,0 fov=90 rotate=0 tilt=0')" },
  { N_ ("Drift"), "p", "win.drift" },
  { N_ ("Pan, with no pixel pinned"), "Left Right" },

  { N_ ("Pictures") },
  { N_ ("GPU and reference"), "<Alt>1", "win.view::driver" },
  { N_ ("Seams"), "<Alt>2", "win.view::seams" },
  { N_ ("Level of detail"), "<Alt>3", "win.view::levels" },
  { N_ ("Texture space"), "<Alt>4", "win.view::space" },
  { N_ ("Contact sheet"), "<Alt>5", "win.view::contact-sheet" },
  { N_ ("Mip levels"), "<Alt>6", "win.view::pyramid" },
  { N_ ("Compare with before the last change"), "c", "win.compare-last" },
  { N_ ("Hold this state to compare with"), "h", "win.hold" },
  { N_ ("Flip between the two"), "space" },
  { N_ ("Side by side"), "s", "win.arrangement::side-by-side" },
  { N_ ("Wipe"), "w", "win.arrangement::wipe" },
  { N_ ("Move the wipe"), "<Control>Right" },
  { N_ ("Difference alone"), "d", "win.arrangement::difference" },
  { N_ ("Outline the tiles"), "o", "win.outlines" },

  { N_ ("Channels and Loupe") },
  { N_ ("Red alone"), "r", "win.channel::r" },
  { N_ ("Green alone"), "g", "win.channel::g" },
  { N_ ("Blue alone"), "b", "win.channel::b" },
  { N_ ("Alpha alone"), "a", "win.channel::a" },
  { N_ ("Enlarge the pixels"), "<Control>plus", "win.loupe(1)" },
  { NULL, "<Control>equal", "win.loupe(1)" },
  { N_ ("Shrink them"), "<Control>minus", "win.loupe(-1)" },

  { N_ ("Pixel") },
  { N_ ("Pin the centre"), "Return" },
  { N_ ("Move the pin"), "Left Right" },
  { N_ ("Jump to the worst"), "j", "win.worst" },
  { N_ ("Put away the loupe, then the pin"), "Escape", "win.escape" },

  { N_ ("Lessons") },
  { N_ ("Show why, then go on"), "Page_Down", "win.lesson-advance" },
  { N_ ("The step before"), "Page_Up", "win.lesson-back" },

  { N_ ("General") },
  { N_ ("Undo"), "<Control>z", "win.undo" },
  { N_ ("Redo"), "<Control><Shift>z", "win.redo" },
  { NULL, "<Control>y", "win.redo" },
  { N_ ("Show the settings"), "F9", "win.show-controls" },
  { N_ ("Show the details"), "<Control>i", "win.show-details" },
  { N_ ("Present"), "F5", "win.present" },
  { N_ ("Help"), "F1", "win.help" },
  { N_ ("Show these shortcuts"), "<Control>question", "win.shortcuts" },
  { N_ ("Close"), "<Control>w", "window.close" },
  { NULL, "<Control>q", "window.close" },
};
/* clang-format on */

void
tb_shortcuts_install (GtkWidgetClass *window_class)
{
  /* Backwards, because a menu shows the key that was added last. */
  for (const Shortcut *shortcut = shortcuts + G_N_ELEMENTS (shortcuts) - 1; shortcut > shortcuts; shortcut--)
    {
      g_autofree char *name = NULL;
      g_autoptr (GVariant) target = NULL;

      if (!shortcut->action || !g_action_parse_detailed_name (shortcut->action, &name, &target, NULL))
        continue;

      g_autoptr (GtkShortcut) binding =
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcut->keys), gtk_named_action_new (name));
      gtk_shortcut_set_arguments (binding, target);
      gtk_widget_class_add_shortcut (window_class, binding);
    }
}

static GtkWidget *
new_key_cap (const char *text)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_widget_add_css_class (label, "keycap");
  return label;
}

static GtkWidget *
new_line (const Shortcut *shortcut)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ (shortcut->label), "xalign", 0.0, "hexpand", TRUE, NULL);

  gtk_box_append (GTK_BOX (line), label);
  /* GTK spells these two as their symbols, underscore and all, where it has no translation of its own. */
  if (shortcut->keys && g_str_has_prefix (shortcut->keys, "Page_"))
    gtk_box_append (GTK_BOX (line),
                    new_key_cap (g_str_equal (shortcut->keys, "Page_Up") ? _ ("Page Up") : _ ("Page Down")));
  else if (shortcut->keys)
    gtk_box_append (GTK_BOX (line), gtk_shortcut_label_new (shortcut->keys));
  else
    gtk_widget_add_css_class (label, "heading");
  return line;
}

GtkWindow *
tb_shortcuts_new_window (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-shortcuts.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkWidget *section = NULL;

  for (const Shortcut *shortcut = shortcuts; shortcut < shortcuts + G_N_ELEMENTS (shortcuts); shortcut++)
    {
      if (!shortcut->keys)
        {
          section = gtk_box_new (GTK_ORIENTATION_VERTICAL, 5);
          gtk_flow_box_append (GTK_FLOW_BOX (gtk_builder_get_object (builder, "sections")), section);
        }
      if (shortcut->label)
        gtk_box_append (GTK_BOX (section), new_line (shortcut));
    }
  gtk_window_set_transient_for (window, parent);
  return window;
}
