#include "app/settings/tb-atlas-preview.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/views/tb-canvas.h"
#include "asset/tb-atlas.h"

#define MARGIN 5

/* Where cells would be smaller than this, it shows the image's top left, larger. */
#define MIN_CELL_SIZE 12

struct _TbAtlasPreview
{
  TbView parent;

  GtkWidget *area;
  GtkLabel *caption;

  /* What is shown, which most changes to the scene leave as it is */
  TbImage *image;
  TbAtlas atlas;
};

G_DEFINE_FINAL_TYPE (TbAtlasPreview, tb_atlas_preview, TB_TYPE_VIEW)

static TbViewport
fit_image (const TbAtlasPreview *self, int width, int height)
{
  const TbImage *image = self->image;
  TbRectangle cell = tb_atlas_get_cell (&self->atlas, 0);
  double fit = MIN ((width - 2.0 * MARGIN) / image->width, (height - 2.0 * MARGIN) / image->height);
  double scale =
      MAX (fit, self->atlas.grid.cell[0] ? (double) MIN_CELL_SIZE / MIN (cell.width, cell.height) : 1e-5);
  TbViewport viewport = { { width, height },
                          .enlarge = MAX ((int) scale, 1),
                          .reduce = (int) ceil (1 / scale) };

  for (int axis = 0; axis < 2; axis++)
    viewport.origin[axis] = MAX (
        (viewport.size[axis] - (axis ? image->height : image->width) * viewport.enlarge / viewport.reduce)
            / 2,
        MARGIN);
  return viewport;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const TbAtlasPreview *self = data;

  if (!self->image || self->atlas.n_cells == 0)
    return;

  TbViewport viewport = fit_image (self, width, height);
  double scale = tb_viewport_get_scale (&viewport);
  cairo_surface_t *canvas = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  tb_canvas_draw_picture (canvas, &viewport, self->image, TB_ALL_CHANNELS, 0, width);
  cairo_set_source_surface (cr, canvas, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_surface_destroy (canvas);

  cairo_set_line_width (cr, 1);
  cairo_set_source_rgba (cr, 1, 1, 1, 0.65);
  for (int i = 0; i < self->atlas.n_cells; i++)
    {
      TbRectangle cell = tb_atlas_get_cell (&self->atlas, i);
      double x = viewport.origin[0] + floor (cell.x * scale);
      double y = viewport.origin[1] + floor (cell.y * scale);

      if (x < width && y < height)
        cairo_rectangle (cr, x - 0.5, y - 0.5, floor ((cell.x + cell.width) * scale) - floor (cell.x * scale),
                         floor ((cell.y + cell.height) * scale) - floor (cell.y * scale));
    }
  cairo_stroke (cr);
}

static char *
describe (const TbAtlas *atlas, const TbScene *scene, const TbMaterial *material)
{
  const TbGrid *grid = &atlas->grid;

  if (grid->cell[0] == 0)
    return g_strdup_printf (ngettext ("%d frame", "%d frames", atlas->n_cells), atlas->n_cells);
  if (tb_atlas_is_doubtful (scene, material))
    return g_strdup_printf (_ ("No clear grid was found; %d×%d is a guess."), grid->cell[0], grid->cell[1]);
  return g_strdup_printf (_ ("Cells of %d×%d, margin %d, spacing %d"), grid->cell[0], grid->cell[1],
                          grid->margin, grid->spacing);
}

static void
follow_document (TbView *view)
{
  TbAtlasPreview *self = TB_ATLAS_PREVIEW (view);
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  TbAtlas atlas;

  if (!document->source || !tb_scene_has_trait (&document->scene, TB_TRAIT_CELLS))
    return;

  tb_atlas_init (&atlas, &document->scene, document->source->material);
  g_autofree char *caption = describe (&atlas, &document->scene, document->source->material);
  gtk_label_set_text (self->caption, caption);
  if (self->image != document->source->image
      || memcmp (&atlas.grid, &self->atlas.grid, sizeof atlas.grid) != 0)
    gtk_widget_queue_draw (self->area);

  g_clear_pointer (&self->image, tb_image_unref);
  self->image = tb_image_ref (document->source->image);
  self->atlas = atlas;
}

static void
tb_atlas_preview_finalize (GObject *object)
{
  g_clear_pointer (&TB_ATLAS_PREVIEW (object)->image, tb_image_unref);
  G_OBJECT_CLASS (tb_atlas_preview_parent_class)->finalize (object);
}

static void
tb_atlas_preview_class_init (TbAtlasPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_atlas_preview_finalize;
  TB_VIEW_CLASS (klass)->document_changed = follow_document;
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-atlas-preview.ui");
  gtk_widget_class_bind_template_child (widget_class, TbAtlasPreview, area);
  gtk_widget_class_bind_template_child (widget_class, TbAtlasPreview, caption);
}

static void
tb_atlas_preview_init (TbAtlasPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
}
