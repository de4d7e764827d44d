#include "app/learn/tb-gallery-window.h"

#include <glib/gi18n.h>

#include "app/session/tb-session-load.h"
#include "app/views/tb-canvas.h"
#include "runtime/tb-gallery.h"

/* It opens a little smaller than its parent, with from three to five cards in a row. */
#define MIN_WIDTH 720
#define MAX_WIDTH 1180
#define MIN_HEIGHT 480
#define MAX_HEIGHT 880

/* The cards are drawn one after another, each as a job of the main window's worker. */
typedef struct
{
  TbSession *session;
  GtkWindow *window;
  GPtrArray *areas;
  guint next;
} Gallery;

static gpointer
draw_exhibit (TbRuntime *runtime, gpointer exhibit, GCancellable *cancellable, GError **error)
{
  g_auto (TbDocument) document = { 0 };

  tb_document_init (&document);
  if (!tb_gallery_load_card (&document, exhibit, error))
    return NULL;

  g_autoptr (TbDrawList) list =
      tb_runtime_new_draw_list (runtime, document.source->asset, &document.scene, cancellable, error);
  return list ? tb_runtime_draw_reference (list, error) : NULL;
}

static const TbJobType exhibit_job = { TB_JOB_PICTURE, draw_exhibit, g_free,
                                       (GDestroyNotify) tb_image_unref };

/* Unscaled: reducing it would wipe out a line one pixel wide. */
static void
draw_card (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const TbImage *frame = data;

  tb_canvas_paint (cr, frame, TB_ALL_CHANNELS, (TbPoint){ 0, 0 }, (TbPoint){ frame->width, frame->height });
}

static TbWorker *
get_worker (const Gallery *gallery)
{
  return tb_session_get_worker (gallery->session);
}

static void
on_drawn (gpointer frame, const GError *error, gpointer data)
{
  Gallery *gallery = data;

  if (frame)
    gtk_drawing_area_set_draw_func (gallery->areas->pdata[gallery->next - 1], draw_card, tb_image_ref (frame),
                                    (GDestroyNotify) tb_image_unref);
  if (gallery->next < gallery->areas->len)
    tb_worker_submit (get_worker (gallery), &exhibit_job,
                      g_memdup2 (&tb_causes_get_exhibits ()[gallery->next++], sizeof (TbExhibit)), on_drawn,
                      gallery);
}

static void
on_chosen (Gallery *gallery, GtkFlowBoxChild *card)
{
  g_autofree char *location = g_strconcat (
      TB_GALLERY_PREFIX, tb_causes_get_exhibits ()[gtk_flow_box_child_get_index (card)].cause, NULL);

  tb_session_open (gallery->session, location, NULL);
  gtk_window_close (gallery->window);
}

static void
on_closed (Gallery *gallery)
{
  if (get_worker (gallery))
    tb_worker_cancel (get_worker (gallery), &exhibit_job);
  g_ptr_array_unref (gallery->areas);
  g_object_unref (gallery->session);
  g_free (gallery);
}

static void
add_card (Gallery *gallery, GtkFlowBox *cards, const TbExhibit *exhibit)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-exhibit.ui");
  GtkWidget *card = GTK_WIDGET (gtk_builder_get_object (builder, "card"));
  GtkWidget *area = GTK_WIDGET (gtk_builder_get_object (builder, "area"));

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "title")), _ (exhibit->title));
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "description")), _ (exhibit->description));
  gtk_accessible_update_property (GTK_ACCESSIBLE (card), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (exhibit->title),
                                  -1);
  gtk_widget_set_name (card, exhibit->cause);
  g_object_set (gtk_builder_get_object (builder, "clamp"), "maximum-size", TB_GALLERY_CARD_WIDTH,
                "tightening-threshold", TB_GALLERY_CARD_WIDTH, NULL);
  gtk_widget_set_size_request (area, TB_GALLERY_CARD_WIDTH, TB_GALLERY_CARD_HEIGHT);
  g_ptr_array_add (gallery->areas, area);
  gtk_flow_box_append (cards, card);
}

GtkWindow *
tb_gallery_window_new (GtkWindow *parent, TbSession *session)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-gallery-window.ui");
  GtkFlowBox *cards = GTK_FLOW_BOX (gtk_builder_get_object (builder, "cards"));
  Gallery *gallery = g_new (Gallery, 1);

  *gallery = (Gallery){ g_object_ref (session), GTK_WINDOW (gtk_builder_get_object (builder, "window")),
                        g_ptr_array_new () };
  for (const TbExhibit *exhibit = tb_causes_get_exhibits (); exhibit->cause; exhibit++)
    add_card (gallery, cards, exhibit);

  g_signal_connect_swapped (cards, "child-activated", G_CALLBACK (on_chosen), gallery);
  g_signal_connect_swapped (gallery->window, "unrealize", G_CALLBACK (on_closed), gallery);
  gtk_window_set_default_size (
      gallery->window, CLAMP (gtk_widget_get_width (GTK_WIDGET (parent)) - 40, MIN_WIDTH, MAX_WIDTH),
      CLAMP (gtk_widget_get_height (GTK_WIDGET (parent)) - 40, MIN_HEIGHT, MAX_HEIGHT));
  gtk_window_set_transient_for (gallery->window, parent);
  on_drawn (NULL, NULL, gallery);
  return gallery->window;
}
