#include "app/details/tb-code-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "export/code/tb-code.h"
#include "text/tb-code-listing.h"

/* The text grows with the page, so that the longest of OpenGL's calls just fits. */
#define WANTED_COLUMNS 80
#define MIN_SCALE 0.9
#define MAX_SCALE 2.0

#define PADDING 12

/* A wider page is the window's main view, where short code sits in the middle. */
#define SIDEBAR_WIDTH 380

typedef struct
{
  int start, end; /* bytes of the listing */
} Mark;

struct _TbCodePage
{
  TbView parent;

  GtkDropDown *api_choice;
  GtkLabel *name_label;
  GtkScrolledWindow *scroller;
  GtkWidget *bands; /* behind the listing */
  /* Not a GtkTextView, which changes its size while it is being allocated, after which GTK can leave half of
   * the window undrawn for a frame. */
  GtkLabel *listing;

  char *code;
  char *before; /* the code that it replaced; NULL for no marks */
  GArray *marks;
  guint settling;
  guint revealing;
  int frames; /* since the marks moved */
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
add_color (TbSyntax syntax, int start, int end, gpointer attributes)
{
  /* On a light ground, and on a dark one. */
  static const char *const colors[TB_N_SYNTAXES][2] = {
    [TB_SYNTAX_COMMENT] = { "#5e5c64", "#b0afb5" }, [TB_SYNTAX_STRING] = { "#14663f", "#8ff0a4" },
    [TB_SYNTAX_CALL] = { "#7a2f94", "#e3a3ee" },    [TB_SYNTAX_CONSTANT] = { "#1553a3", "#99c1f1" },
    [TB_SYNTAX_NUMBER] = { "#9c3a00", "#ffbe6f" },
  };
  PangoColor color;

  pango_color_parse (&color, colors[syntax][adw_style_manager_get_dark (adw_style_manager_get_default ())]);

  PangoAttribute *attribute = pango_attr_foreground_new (color.red, color.green, color.blue);
  attribute->start_index = start;
  attribute->end_index = end;
  pango_attr_list_insert (attributes, attribute);
}

/* From the top of the bands. */
static void
locate (TbCodePage *self, const Mark *mark, double *top, double *bottom)
{
  PangoRectangle first;
  PangoRectangle last;
  int offset = 0;

  pango_layout_index_to_pos (gtk_label_get_layout (self->listing), mark->start, &first);
  pango_layout_index_to_pos (gtk_label_get_layout (self->listing), mark->end, &last);
  gtk_label_get_layout_offsets (self->listing, NULL, &offset);
  *top = offset + PANGO_PIXELS (first.y) + gtk_widget_get_margin_top (GTK_WIDGET (self->listing));
  *bottom = *top + PANGO_PIXELS (last.y + last.height - first.y);
}

static void
draw_bands (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  TbCodePage *self = data;

  for (guint i = 0; i < self->marks->len; i++)
    {
      double top = 0;
      double bottom = 0;

      locate (self, &g_array_index (self->marks, Mark, i), &top, &bottom);
      cairo_set_source_rgba (cr, 1, 0.78, 0, 0.25);
      cairo_rectangle (cr, 0, top - 1, width, bottom - top + 2);
      cairo_fill (cr);
      cairo_set_source_rgb (cr, 0.9, 0.65, 0.04);
      cairo_rectangle (cr, 0, top - 1, 4, bottom - top + 2);
      cairo_fill (cr);
    }
}

/* A new listing has no size until the frame after. */
static gboolean
reveal_marks (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  TbCodePage *self = TB_CODE_PAGE (widget);

  if (self->frames++ == 0)
    return G_SOURCE_CONTINUE;

  /* From the last to the first, so that the first wins where not all fit. */
  for (guint i = self->marks->len; i-- > 0;)
    {
      double top = 0;
      double bottom = 0;

      locate (self, &g_array_index (self->marks, Mark, i), &top, &bottom);
      gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller), top - PADDING,
                                 bottom + PADDING);
    }
  self->revealing = 0;
  return G_SOURCE_REMOVE;
}

/* The width of a character at this scale. */
static double
measure_column (TbCodePage *self, double scale)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self->listing), "0");
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width = 0;

  pango_attr_list_insert (attributes, pango_attr_scale_new (scale));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_size (layout, &width, NULL);
  return MAX (pango_units_to_double (width), 1);
}

static void
show_listing (TbCodePage *self)
{
  if (!self->code)
    return;

  double room = gtk_widget_get_width (GTK_WIDGET (self->scroller)) - 2 * PADDING;
  double scale = MIN (MAX (floor (room / WANTED_COLUMNS) / measure_column (self, 1), MIN_SCALE), MAX_SCALE);
  int columns = room > 0 ? (int) (room / measure_column (self, scale)) : WANTED_COLUMNS;
  g_auto (GStrv) before = g_strsplit (self->before ? self->before : self->code, "\n", -1);
  g_auto (GStrv) lines = g_strsplit (self->code, "\n", -1);
  g_autoptr (GString) listing = g_string_new (NULL);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  g_array_set_size (self->marks, 0);
  for (char **line = lines; *line && line[1]; line++)
    {
      Mark mark = { (int) g_string_append (listing, line > lines ? "\n" : "")->len };

      tb_code_listing_append_line (listing, *line, columns);
      mark.end = (int) listing->len;
      if (!g_strv_contains ((const char *const *) before, *line))
        g_array_append_val (self->marks, mark);
    }

  pango_attr_list_insert (attributes, pango_attr_scale_new (scale));
  pango_attr_list_insert (attributes, pango_attr_line_height_new (1.25));
  tb_code_listing_scan (listing->str, add_color, attributes);
  gtk_label_set_text (self->listing, listing->str);
  gtk_label_set_attributes (self->listing, attributes);
  gtk_label_set_yalign (self->listing, room > SIDEBAR_WIDTH ? 0.4F : 0);
  gtk_widget_queue_draw (self->bands);

  self->frames = 0;
  if (!self->revealing)
    self->revealing = gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_marks, NULL, NULL);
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

  /* With nothing to undo or redo, this is a fresh start such as a lesson's step, and no line has changed. */
  gboolean is_fresh = !tb_session_can_undo (session, -1) && !tb_session_can_undo (session, 1);

  /* A change that is not the sampler's, such as the camera's, leaves the marks where they are. */
  if (!code || (g_strcmp0 (code, self->code) == 0 && !(is_fresh && self->before)))
    return;

  g_clear_pointer (&self->before, g_free);
  if (!is_fresh)
    self->before = g_steal_pointer (&self->code);
  g_free (self->code);
  self->code = g_steal_pointer (&code);
  show_listing (self);
}

static gboolean
settle (gpointer data)
{
  TB_CODE_PAGE (data)->settling = 0;
  show_listing (data);
  return G_SOURCE_REMOVE;
}

/* A new listing changes widgets, which must wait until allocating is over. */
static void
on_resize (TbCodePage *self)
{
  if (!self->settling)
    self->settling = g_idle_add_full (G_PRIORITY_DEFAULT, settle, self, NULL);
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
tb_code_page_dispose (GObject *object)
{
  g_signal_handlers_disconnect_by_data (adw_style_manager_get_default (), object);
  G_OBJECT_CLASS (tb_code_page_parent_class)->dispose (object);
  g_clear_handle_id (&TB_CODE_PAGE (object)->settling, g_source_remove);
}

static void
tb_code_page_finalize (GObject *object)
{
  g_free (TB_CODE_PAGE (object)->code);
  g_free (TB_CODE_PAGE (object)->before);
  g_array_unref (TB_CODE_PAGE (object)->marks);
  G_OBJECT_CLASS (tb_code_page_parent_class)->finalize (object);
}

static void
tb_code_page_class_init (TbCodePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_code_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = tb_code_page_finalize;
  TB_VIEW_CLASS (klass)->document_changed = refresh;
  TB_VIEW_CLASS (klass)->display_changed = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-code-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TbCodePage, api_choice);
  gtk_widget_class_bind_template_child (widget_class, TbCodePage, scroller);
  gtk_widget_class_bind_template_child (widget_class, TbCodePage, bands);
  gtk_widget_class_bind_template_child (widget_class, TbCodePage, listing);
  gtk_widget_class_bind_template_child (widget_class, TbCodePage, name_label);
  gtk_widget_class_bind_template_callback (widget_class, on_api_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
}

static void
tb_code_page_init (TbCodePage *self)
{
  g_autoptr (GtkStringList) apis = gtk_string_list_new (NULL);

  self->marks = g_array_new (FALSE, FALSE, sizeof (Mark));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_overlay_set_measure_overlay (GTK_OVERLAY (gtk_widget_get_parent (self->bands)),
                                   GTK_WIDGET (self->listing), TRUE);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->bands), draw_bands, self, NULL);
  g_signal_connect_object (gtk_scrolled_window_get_hadjustment (self->scroller), "notify::page-size",
                           G_CALLBACK (on_resize), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (on_resize), self);
  for (const TbCodeApi *api = tb_code_apis; api->name; api++)
    gtk_string_list_append (apis, api->label);
  gtk_drop_down_set_model (self->api_choice, G_LIST_MODEL (apis));
}
