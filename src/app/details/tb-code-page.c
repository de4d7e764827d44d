#include "app/details/tb-code-page.h"

#include <glib/gi18n.h>

#include "app/widgets/tb-scroll.h"
#include "export/code/tb-code.h"

struct _TbCodePage
{
  TbView parent;

  GtkDropDown *api_choice;
  GtkLabel *name_label;
  /* A label for each line. A GtkTextView changes its size while it is being allocated, after which GTK can
   * leave half of the window undrawn for a frame. */
  GtkWidget *lines;
  char *code; /* as shown */
};

G_DEFINE_FINAL_TYPE (TbCodePage, tb_code_page, TB_TYPE_VIEW)

static void
show_name (TbCodePage *self, const char *name)
{
  /* Translators: %s is the name of the image whose sampler the code sets. */
  g_autofree char *text = name ? g_strdup_printf (_ ("For “%s”"), name) : NULL;

  gtk_label_set_text (self->name_label, text);
  gtk_widget_set_visible (GTK_WIDGET (self->name_label), name != NULL);
}

static void
refresh (TbView *view)
{
  TbCodePage *self = TB_CODE_PAGE (view);
  TbSession *session = tb_view_get_session (self);
  const TbDocument *document = tb_session_get_document (session);
  g_autofree char *code =
      document->source
          ? tb_code_dup (&tb_code_apis[gtk_drop_down_get_selected (self->api_choice)],
                         document->source->asset, tb_session_get_material (session), &document->scene)
          : NULL;

  show_name (self, tb_session_get_material_name (session, tb_session_get_material (session)));

  /* A change that is not the sampler's, such as the camera's, leaves the marks where they are. */
  if (!code || g_strcmp0 (code, self->code) == 0)
    return;

  g_auto (GStrv) before = g_strsplit (self->code ? self->code : code, "\n", -1);
  g_auto (GStrv) lines = g_strsplit (code, "\n", -1);
  GtkWidget *last_changed = NULL;

  while (gtk_widget_get_first_child (self->lines))
    gtk_box_remove (GTK_BOX (self->lines), gtk_widget_get_first_child (self->lines));
  for (char **line = lines; *line && line[1]; line++)
    {
      GtkWidget *label =
          g_object_new (GTK_TYPE_LABEL, "label", *line, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "selectable", TRUE, "can-focus", FALSE, NULL);
      g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

      pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
      gtk_label_set_attributes (GTK_LABEL (label), attributes);
      gtk_box_append (GTK_BOX (self->lines), label);
      if (!g_strv_contains ((const char *const *) before, *line))
        {
          gtk_widget_add_css_class (label, "changed");
          last_changed = label;
        }
      else if (g_str_has_prefix (*line, "//") || g_str_has_prefix (*line, "#"))
        gtk_widget_add_css_class (label, "comment");
    }
  if (last_changed)
    tb_scroll_into_view (last_changed);

  g_free (self->code);
  self->code = g_steal_pointer (&code);
}

static void
on_api_chosen (TbCodePage *self)
{
  if (tb_view_is_updating (self))
    return;
  g_clear_pointer (&self->code, g_free);
  refresh (TB_VIEW (self));
}

static void
on_copy (TbCodePage *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), self->code);
  tb_session_tell (tb_view_get_session (self), _ ("Copied the code"), NULL);
}

static void
tb_code_page_finalize (GObject *object)
{
  g_free (TB_CODE_PAGE (object)->code);
  G_OBJECT_CLASS (tb_code_page_parent_class)->finalize (object);
}

static void
tb_code_page_class_init (TbCodePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_code_page_finalize;
  TB_VIEW_CLASS (klass)->document_changed = refresh;
  TB_VIEW_CLASS (klass)->display_changed = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-code-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TbCodePage, api_choice);
  gtk_widget_class_bind_template_child (widget_class, TbCodePage, lines);
  gtk_widget_class_bind_template_child (widget_class, TbCodePage, name_label);
  gtk_widget_class_bind_template_callback (widget_class, on_api_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
}

static void
tb_code_page_init (TbCodePage *self)
{
  g_autoptr (GtkStringList) apis = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (const TbCodeApi *api = tb_code_apis; api->name; api++)
    gtk_string_list_append (apis, api->label);
  gtk_drop_down_set_model (self->api_choice, G_LIST_MODEL (apis));
}
