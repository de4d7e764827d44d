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
  GtkWidget *shuffle_label;
  GtkWidget *stepper;
  GtkLabel *name_label;
  GtkLabel *count_label;

  /* What is shown, which most changes to the scene leave as it is */
  TbMaterial *material;
  TbAtlas atlas;
};

G_DEFINE_FINAL_TYPE (TbAtlasPreview, tb_atlas_preview, TB_TYPE_VIEW)

static TbViewport
fit_image (const TbAtlasPreview *self, int width, int height)
{
  const TbImage *image = self->material->image;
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

  if (!self->material || self->atlas.n_cells == 0)
    return;

  TbViewport viewport = fit_image (self, width, height);
  double scale = tb_viewport_get_scale (&viewport);
  cairo_surface_t *canvas = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);

  tb_canvas_draw_picture (canvas, &viewport, self->material->image, TB_ALL_CHANNELS, 0, width);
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

  if (material->regions && material->regions->stays_whole)
    return g_strdup (_ ("One picture"));
  if (grid->cell[0] == 0)
    return g_strdup_printf (ngettext ("%d frame", "%d frames", atlas->n_cells), atlas->n_cells);
  if (tb_atlas_is_doubtful (scene, material) && tb_material_get_guess (material)->confidence < TB_GRID_LIKELY)
    return g_strdup_printf (_ ("This image seems to have no grid, so it is simply cut into %d×%d cells."),
                            atlas->count[0], atlas->count[1]);
  if (tb_atlas_is_doubtful (scene, material))
    return g_strdup_printf (_ ("No clear grid was found; %d×%d is a guess."), grid->cell[0], grid->cell[1]);
  return g_strdup_printf (_ ("Cells of %d×%d, margin %d, spacing %d"), grid->cell[0], grid->cell[1],
                          grid->margin, grid->spacing);
}

static void
step (TbAtlasPreview *self, int direction)
{
  TbSession *session = tb_view_get_session (self);
  int count = tb_session_count_materials (session);

  tb_session_set_material (session, (tb_session_get_material (session) + count + direction) % count);
}

static void
on_previous (TbAtlasPreview *self)
{
  step (self, -1);
}

static void
on_next (TbAtlasPreview *self)
{
  step (self, 1);
}

static void
show_material (TbAtlasPreview *self, const TbMaterial *material, const char *cells)
{
  TbSession *session = tb_view_get_session (self);
  int count = tb_session_count_materials (session);
  /* Translators: an image's place among those of an atlas, such as “2 of 10”. */
  g_autofree char *place = g_strdup_printf (_ ("%d of %d"), tb_session_get_material (session) + 1, count);
  g_autofree char *caption =
      g_strdup_printf ("%d×%d · %s", material->image->width, material->image->height, cells);

  gtk_widget_set_visible (self->stepper, count > 1);
  gtk_label_set_text (self->name_label, material->name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name_label), material->name);
  gtk_label_set_text (self->count_label, place);
  gtk_label_set_text (self->caption, count > 1 ? caption : cells);
}

static void
refresh (TbView *view)
{
  TbAtlasPreview *self = TB_ATLAS_PREVIEW (view);
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  TbAtlas atlas;

  if (!document->source || !tb_scene_has_trait (&document->scene, TB_TRAIT_CELLS))
    return;

  TbMaterial *material =
      document->source->asset->materials[tb_session_get_material (tb_view_get_session (self))];
  TbScene scene = tb_session_get_material_scene (tb_view_get_session (self));
  tb_atlas_init (&atlas, &scene, material);

  g_autofree char *cells = describe (&atlas, &scene, material);
  show_material (self, material, cells);

  TbLayout layout;
  tb_layout_init (&layout, &document->scene, document->source->asset);
  gtk_widget_set_visible (self->shuffle_label, !layout.has_faces);
  if (self->material != material || memcmp (&atlas.grid, &self->atlas.grid, sizeof atlas.grid) != 0)
    gtk_widget_queue_draw (self->area);

  g_clear_pointer (&self->material, tb_material_unref);
  self->material = tb_material_ref (material);
  self->atlas = atlas;
}

static void
tb_atlas_preview_finalize (GObject *object)
{
  g_clear_pointer (&TB_ATLAS_PREVIEW (object)->material, tb_material_unref);
  G_OBJECT_CLASS (tb_atlas_preview_parent_class)->finalize (object);
}

static void
tb_atlas_preview_class_init (TbAtlasPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_atlas_preview_finalize;
  TB_VIEW_CLASS (klass)->document_changed = refresh;
  TB_VIEW_CLASS (klass)->display_changed = refresh;
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-atlas-preview.ui");
  gtk_widget_class_bind_template_child (widget_class, TbAtlasPreview, area);
  gtk_widget_class_bind_template_child (widget_class, TbAtlasPreview, caption);
  gtk_widget_class_bind_template_child (widget_class, TbAtlasPreview, shuffle_label);
  gtk_widget_class_bind_template_child (widget_class, TbAtlasPreview, stepper);
  gtk_widget_class_bind_template_child (widget_class, TbAtlasPreview, name_label);
  gtk_widget_class_bind_template_child (widget_class, TbAtlasPreview, count_label);
  gtk_widget_class_bind_template_callback (widget_class, on_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_next);
}

static void
tb_atlas_preview_init (TbAtlasPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
}
