#include "app/learn/tb-lesson-controls.h"

#include "app/settings/tb-key-row.h"

struct _TbLessonControls
{
  TbView parent;

  GtkWidget *rows;
  TbScene shown;
  gboolean shows_pan;
};

G_DEFINE_FINAL_TYPE (TbLessonControls, tb_lesson_controls, TB_TYPE_VIEW)

static void
update_rows (TbLessonControls *self)
{
  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row; row = gtk_widget_get_next_sibling (row))
    tb_key_row_update (TB_KEY_ROW (row));
}

/* A drifting camera changes the scene with every frame, and must not wipe out what is being typed. */
static void
follow_document (TbView *view)
{
  TbLessonControls *self = TB_LESSON_CONTROLS (view);
  const TbScene *scene = tb_view_get_scene (self);
  TbScene panned = self->shown;

  memcpy (panned.pan, scene->pan, sizeof panned.pan);
  if (self->shows_pan || tb_scene_equal (&self->shown, scene) || !tb_scene_equal (&panned, scene))
    update_rows (self);
  self->shown = *scene;
}

void
tb_lesson_controls_add_rows (TbLessonControls *self, const TbLessonStep *step)
{
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  for (int i = 0; i < step->n_controls; i++)
    {
      gtk_box_append (GTK_BOX (self->rows),
                      tb_key_row_new (tb_view_get_session (self), step->controls[i], labels));
      self->shows_pan |= g_str_equal (step->controls[i]->name, "pan");
    }
  update_rows (self);
  gtk_widget_set_visible (GTK_WIDGET (self), step->n_controls > 0);
}

static void
tb_lesson_controls_class_init (TbLessonControlsClass *klass)
{
  TB_VIEW_CLASS (klass)->document_changed = follow_document;
}

static void
tb_lesson_controls_init (TbLessonControls *self)
{
  self->rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 8);
  gtk_widget_set_parent (self->rows, GTK_WIDGET (self));
}
