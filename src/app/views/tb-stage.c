#include "app/views/tb-stage.h"

#include "app/views/tb-legend.h"
#include "app/views/tb-pane-input.h"

#define GAP 6
#define MIN_PANE_SIZE 90

/* A legend that grew with its contents would resize the panes, and so change the frame that it describes. */
#define STRIP_HEIGHT 140
#define MIN_CELL_HEIGHT 200

struct _TbStage
{
  TbView parent;

  TbPane *panes[TB_N_PICTURES];
  GtkWidget *legend;
  int n_panes;
  double aspect; /* of what is drawn, width over height */
  gboolean is_square;
  guint settling;
};

/* Panes fill `columns` from the top left. The legend takes the cell left over in a square, or a strip below.
 */
typedef struct
{
  int columns;
  int width, height; /* of a pane */
  gboolean is_square;
} Plan;

G_DEFINE_FINAL_TYPE (TbStage, tb_stage, TB_TYPE_VIEW)

static int
divide (int length, int count)
{
  return MAX ((length - GAP * (count - 1)) / count, 1);
}

static double
score (const TbStage *self, const Plan *plan)
{
  return MIN (plan->width, plan->height * self->aspect);
}

static Plan
choose_plan (TbStage *self, int width, int height)
{
  int above = height - STRIP_HEIGHT - GAP;
  Plan best = { self->n_panes, divide (width, self->n_panes), MAX (above, 1) };
  Plan column = { 1, width, divide (above, self->n_panes) };
  Plan square = { 2, divide (width, 2), divide (height, 2), TRUE };

  if (score (self, &column) > score (self, &best))
    best = column;

  /* Once zoomed in, only the area counts, and a square has the most. */
  if (self->n_panes > 1 && square.width >= TB_LEGEND_MIN_WIDTH && square.height >= MIN_CELL_HEIGHT
      && score (self, &square) * 1.2 > score (self, &best))
    best = square;
  return best;
}

static void
place (GtkWidget *child, int x, int y, int width, int height)
{
  int least_width = 0;
  int least_height = 0;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  width = MAX (width, least_width);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width, &least_height, NULL, NULL, NULL);
  gtk_widget_size_allocate (child, &(GtkAllocation){ x, y, width, MAX (height, least_height) }, -1);
}

/* What follows from a new allocation changes widgets, which must wait until allocating is over. */
static gboolean
settle (gpointer data)
{
  TbStage *self = data;

  self->settling = 0;
  tb_legend_set_tall (TB_LEGEND (self->legend), self->is_square);
  tb_pane_size_frame (self->panes[0]);
  return G_SOURCE_REMOVE;
}

static void
tb_stage_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TbStage *self = TB_STAGE (widget);
  Plan plan = choose_plan (self, width, height);

  for (int i = 0; i < self->n_panes; i++)
    place (GTK_WIDGET (self->panes[i]), i % plan.columns * (plan.width + GAP),
           i / plan.columns * (plan.height + GAP), plan.width, plan.height);

  if (plan.is_square)
    place (self->legend, plan.width + GAP, plan.height + GAP, plan.width, plan.height);
  else
    place (self->legend, 0, height - STRIP_HEIGHT, width, STRIP_HEIGHT);

  self->is_square = plan.is_square;
  if (!self->settling)
    self->settling = g_idle_add_full (G_PRIORITY_DEFAULT, settle, self, NULL);
}

static void
tb_stage_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                  int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural =
      orientation == GTK_ORIENTATION_HORIZONTAL ? TB_LEGEND_MIN_WIDTH : STRIP_HEIGHT + GAP + MIN_PANE_SIZE;
}

static void
follow_display (TbView *view)
{
  TbStage *self = TB_STAGE (view);
  const TbDisplayOptions *display = tb_view_get_display_options (self);
  const int first[] = {
    [TB_ARRANGE_SIDE_BY_SIDE] = 0,
    [TB_ARRANGE_WIPE] = TB_PANE_WIPE,
    [TB_ARRANGE_FLIP] = display->is_flipped,
    [TB_ARRANGE_DIFFERENCE] = 2,
  };

  self->n_panes = display->arrangement == TB_ARRANGE_SIDE_BY_SIDE ? TB_N_PICTURES : 1;
  tb_pane_set_picture (self->panes[0], first[display->arrangement]);
  for (int i = 1; i < TB_N_PICTURES; i++)
    {
      if (i >= self->n_panes && gtk_widget_has_focus (GTK_WIDGET (self->panes[i])))
        gtk_widget_grab_focus (GTK_WIDGET (self->panes[0]));
      gtk_widget_set_visible (GTK_WIDGET (self->panes[i]), i < self->n_panes);
    }
}

static void
follow_document (TbView *view)
{
  TbStage *self = TB_STAGE (view);
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  double aspect = 1.5;

  if (document->is_size_fixed)
    aspect = (double) document->scene.size[0] / document->scene.size[1];
  else if (document->source && tb_session_count_materials (tb_view_get_session (self)) == 1)
    aspect = (double) document->source->image->width / document->source->image->height;

  if (aspect != self->aspect)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
  self->aspect = aspect;
}

TbPane *
tb_stage_get_pane (TbStage *self, int index)
{
  return self->panes[index];
}

static gboolean
tb_stage_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (TB_STAGE (widget)->panes[0]));
}

static void
tb_stage_dispose (GObject *object)
{
  g_clear_handle_id (&TB_STAGE (object)->settling, g_source_remove);
  G_OBJECT_CLASS (tb_stage_parent_class)->dispose (object);
}

static void
tb_stage_class_init (TbStageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_stage_dispose;
  widget_class->measure = tb_stage_measure;
  widget_class->size_allocate = tb_stage_size_allocate;
  widget_class->grab_focus = tb_stage_grab_focus;
  TB_VIEW_CLASS (klass)->display_changed = follow_display;
  TB_VIEW_CLASS (klass)->document_changed = follow_document;
}

static void
tb_stage_init (TbStage *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_set_layout_manager (widget, NULL);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  self->n_panes = TB_N_PICTURES;
  self->aspect = 1.5;
  for (int i = 0; i < TB_N_PICTURES; i++)
    {
      self->panes[i] = g_object_new (TB_TYPE_PANE, NULL);
      tb_pane_set_picture (self->panes[i], i);
      tb_pane_input_attach (self->panes[i]);
      gtk_widget_set_parent (GTK_WIDGET (self->panes[i]), widget);
    }
  self->legend = g_object_new (TB_TYPE_LEGEND, NULL);
  gtk_widget_set_parent (self->legend, widget);

  /* Another view may have given the frame its own pane's size. */
  g_signal_connect (self, "map", G_CALLBACK (gtk_widget_queue_allocate), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (gtk_widget_queue_allocate), NULL);
}
