#include "app/views/tb-stage.h"

#include <math.h>

#include "app/views/tb-pane-input.h"

#define GAP 6
#define MIN_PANE_SIZE 90

struct _TbStage
{
  TbView parent;
  TbPane *panes[TB_N_PICTURES];

  int n_panes;
  double aspect; /* of what is drawn, width over height */
  guint settling;
};

/* Panes of one size fill `columns` from the top left. One that is left over sits in the middle of its row. */
typedef struct
{
  int columns;
  int width, height; /* of a pane */
} Plan;

G_DEFINE_FINAL_TYPE (TbStage, tb_stage, TB_TYPE_VIEW)

static int
divide (int length, int count)
{
  return MAX ((length - GAP * (count - 1)) / count, 1);
}

/* A fitted picture's size counts, and so does the pane's area, which is all that does once zoomed in. */
static double
score (const TbStage *self, const Plan *plan)
{
  double side = MIN (plan->width, plan->height * self->aspect);

  return side * side / self->aspect * sqrt ((double) plan->width * plan->height);
}

static Plan
choose_plan (TbStage *self, int width, int height)
{
  Plan best = { 1, width, divide (height, self->n_panes) };

  for (int columns = 2; columns <= self->n_panes; columns++)
    {
      Plan plan = { columns, divide (width, columns),
                    divide (height, (self->n_panes + columns - 1) / columns) };

      /* The two frames belong next to each other, and so do the two maps. */
      if (self->n_panes % columns < 2 && (columns != 3 || self->n_panes == 3)
          && score (self, &plan) > score (self, &best))
        best = plan;
    }
  return best;
}

/* What follows from a new allocation changes widgets, which must wait until allocating is over. */
static gboolean
settle (gpointer data)
{
  TbStage *self = data;

  self->settling = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    tb_pane_size_frame (self->panes[0]);
  for (int i = 0; i < self->n_panes; i++)
    tb_pane_show_scale (self->panes[i]);
  return G_SOURCE_REMOVE;
}

static void
tb_stage_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TbStage *self = TB_STAGE (widget);
  Plan plan = choose_plan (self, width, height);

  for (int i = 0; i < self->n_panes; i++)
    {
      GtkWidget *pane = GTK_WIDGET (self->panes[i]);
      gboolean is_alone = i == self->n_panes - 1 && i % plan.columns == 0;
      GtkRequisition least;

      gtk_widget_get_preferred_size (pane, &least, NULL);
      gtk_widget_size_allocate (
          pane,
          &(GtkAllocation){ is_alone ? (width - plan.width) / 2 : i % plan.columns * (plan.width + GAP),
                            i / plan.columns * (plan.height + GAP), MAX (plan.width, least.width),
                            MAX (plan.height, least.height) },
          -1);
    }

  if (!self->settling)
    self->settling = g_idle_add_full (G_PRIORITY_DEFAULT, settle, self, NULL);
}

static void
tb_stage_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                  int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = 2 * MIN_PANE_SIZE + GAP;
}

static void
arrange (TbView *view)
{
  TbStage *self = TB_STAGE (view);
  const TbDisplayOptions *display = tb_view_get_display_options (self);
  gboolean has_seams =
      display->compare.adds_seams && tb_scene_has_trait (tb_view_get_scene (self), TB_TRAIT_JOINS);
  const struct
  {
    int first, count;
  } panes[] = {
    [TB_ARRANGE_SIDE_BY_SIDE] = { 0, 3 + has_seams },
    [TB_ARRANGE_WIPE] = { TB_PANE_WIPE, 1 },
    [TB_ARRANGE_FLIP] = { display->is_flipped, 1 },
    [TB_ARRANGE_DIFFERENCE] = { 2, 1 },
    [TB_ARRANGE_PAIR] = { 0, 2 },
    [TB_ARRANGE_ONE] = { 1, 1 },
  };

  self->n_panes = panes[display->arrangement].count;
  if (tb_pane_get_picture (self->panes[0]) != panes[display->arrangement].first)
    tb_pane_set_picture (self->panes[0], panes[display->arrangement].first);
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
  arrange (view);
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
  TB_VIEW_CLASS (klass)->display_changed = arrange;
  TB_VIEW_CLASS (klass)->document_changed = follow_document;
}

static void
tb_stage_init (TbStage *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  gtk_widget_set_layout_manager (widget, NULL);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  self->n_panes = 3;
  self->aspect = 1.5;
  for (int i = 0; i < TB_N_PICTURES; i++)
    {
      self->panes[i] = g_object_new (TB_TYPE_PANE, NULL);
      tb_pane_set_picture (self->panes[i], i);
      tb_pane_input_attach (self->panes[i]);
      gtk_widget_set_visible (GTK_WIDGET (self->panes[i]), i < self->n_panes);
      gtk_widget_set_parent (GTK_WIDGET (self->panes[i]), widget);
    }

  /* Another view may have given the frame its own pane's size. */
  g_signal_connect (self, "map", G_CALLBACK (gtk_widget_queue_allocate), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (gtk_widget_queue_allocate), NULL);
}
