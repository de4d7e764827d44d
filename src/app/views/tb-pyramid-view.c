#include "app/views/tb-pyramid-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/details/tb-pyramid-diagram.h"
#include "app/session/tb-query.h"
#include "app/tb-compat.h"
#include "runtime/tb-seam-queries.h"
#include "scene/tb-key.h"
#include "text/tb-wording.h"

#define ALL_LEVELS (-1)

typedef struct
{
  TbPyramidView *view;
  int level;
  GtkToggleButton *button;
  GtkWidget *thumbnail;
  GtkLabel *size;
  GtkLabel *memory;
} Entry;

struct _TbPyramidView
{
  TbView parent;

  GtkLabel *key;
  GtkToggleButton *own_size;
  GtkWidget *area;
  GtkBox *strip;
  GtkMenuButton *chooser;
  GtkLabel *name_label;
  GtkCheckButton *is_one;
  GtkAdjustment *place[2]; /* column and row */

  Entry entries[1 + TB_MAX_LEVELS]; /* the first is for all levels */
  int level;
  TbPyramid **answer; /* owned; the diagram draws it */
  TbPyramidDiagram diagram;
};

G_DEFINE_FINAL_TYPE (TbPyramidView, tb_pyramid_view, TB_TYPE_VIEW)

static TbQuery *
get_query (TbPyramidView *self)
{
  return tb_query_get (tb_view_get_session (self), &tb_query_pyramid);
}

static char *
dup_memory (TbPyramidView *self, int level)
{
  const TbPyramid *pyramid = *self->answer;

  return g_format_size (tb_pyramid_count_bytes (
      pyramid, MAX (level, 0), level < 0 ? pyramid->n_levels - 1 : level, self->diagram.format));
}

static char *
dup_key (TbPyramidView *self)
{
  const TbPyramid *pyramid = *self->answer;
  const TbRectangle *size = &pyramid->levels[MAX (self->level, 0)];
  const char *format = _ (tb_key_find ("format", NULL)->choices[self->diagram.format].label);
  gint64 first = tb_pyramid_count_bytes (pyramid, 0, 0, self->diagram.format);
  gint64 rest = tb_pyramid_count_bytes (pyramid, 1, pyramid->n_levels - 1, self->diagram.format);
  g_autofree char *share = tb_wording_dup_share (rest, first);
  g_autofree char *total = dup_memory (self, ALL_LEVELS);
  g_autofree char *own = dup_memory (self, self->level);

  if (pyramid->n_levels == 1)
    return g_strdup_printf (_ ("This texture has only level 0: %d×%d texels, which take %s as %s."),
                            size->width, size->height, total, format);
  if (self->level == ALL_LEVELS)
    return g_strdup_printf (
        _ ("Each level is half as wide and high as the last. All %d take %s as %s: %s more than level 0."),
        pyramid->n_levels, total, format, share);
  return g_strdup_printf (_ ("Level %d is %d×%d texels. It takes %s of the %s that all levels take as %s."),
                          self->level, size->width, size->height, own, total, format);
}

static gboolean
shows_own_size (TbPyramidView *self)
{
  return self->level != ALL_LEVELS && gtk_toggle_button_get_active (self->own_size);
}

static void
show_level (TbPyramidView *self)
{
  if (!self->answer)
    return;

  g_autofree char *key = dup_key (self);
  TbRectangle least = shows_own_size (self) ? tb_pyramid_diagram_get_texels (&self->diagram, self->level)
                                            : (TbRectangle){ 0 };
  double unit = tb_compat_get_scale (self->area);

  gtk_label_set_text (self->key, key);
  gtk_widget_set_visible (GTK_WIDGET (self->own_size), self->level != ALL_LEVELS);
  gtk_toggle_button_set_active (self->entries[1 + self->level].button, TRUE);
  gtk_widget_set_size_request (self->area, (int) ceil (least.width / unit), (int) ceil (least.height / unit));
  gtk_widget_queue_draw (self->area);
}

static void
on_entry_clicked (Entry *entry)
{
  entry->view->level = entry->level;
  show_level (entry->view);
}

static void
on_released (TbPyramidView *self, int n_presses, double x, double y)
{
  if (!self->answer || self->level != ALL_LEVELS)
    return;

  self->level = tb_pyramid_diagram_find_level (&self->diagram, self->area, (TbPoint){ x, y });
  show_level (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->entries[1 + self->level].button));
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  TbPyramidView *self = data;

  if (!self->answer)
    return;
  if (self->level == ALL_LEVELS)
    tb_pyramid_diagram_draw_all (&self->diagram, cr, self->area);
  else
    tb_pyramid_diagram_draw_level (
        &self->diagram, cr, self->area, self->level,
        shows_own_size (self) ? 1 : tb_pyramid_diagram_fit (&self->diagram, self->area, self->level));
}

static void
draw_thumbnail (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const Entry *entry = data;

  if (entry->view->answer && entry->level < (*entry->view->answer)->n_levels)
    tb_pyramid_diagram_draw_thumbnail (&entry->view->diagram, cr, entry->thumbnail, entry->level);
}

static void
describe_entry (TbPyramidView *self, const Entry *entry)
{
  const TbRectangle *box = &(*self->answer)->levels[MAX (entry->level, 0)];
  gboolean is_all = entry->level == ALL_LEVELS;
  g_autofree char *size = is_all ? g_strdup (_ ("All")) : g_strdup_printf ("%d×%d", box->width, box->height);
  g_autofree char *memory = dup_memory (self, entry->level);
  g_autofree char *label = is_all ? g_strdup_printf (_ ("All levels, %s"), memory)
                                  : g_strdup_printf (_ ("Level %d, %s, %s"), entry->level, size, memory);

  gtk_label_set_text (entry->size, size);
  gtk_label_set_text (entry->memory, memory);
  gtk_widget_set_tooltip_text (GTK_WIDGET (entry->button), label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry->button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_widget_queue_draw (entry->thumbnail);
}

static void
drop_answer (TbPyramidView *self)
{
  tb_pyramid_diagram_clear (&self->diagram);
  g_clear_pointer (&self->answer, tb_query_pyramid.job.free_output);
}

static void
follow_query (TbView *view)
{
  TbPyramidView *self = TB_PYRAMID_VIEW (view);
  const TbQuery *query = get_query (self);
  gpointer answer = (gpointer) tb_query_get_answer (query);
  int channel = tb_view_get_display_options (self)->compare.channel;

  if (!tb_query_is_fresh (query) || (answer && answer == self->answer && channel == self->diagram.channel))
    return;

  drop_answer (self);
  gtk_widget_set_visible (GTK_WIDGET (self->strip), answer != NULL);
  gtk_widget_queue_draw (self->area);
  if (!answer)
    {
      gtk_label_set_text (self->key, tb_query_get_error (query) ? tb_query_get_error (query)->message : "");
      return;
    }

  TbScene scene = tb_session_get_material_scene (tb_view_get_session (self));
  self->answer = g_atomic_rc_box_acquire (answer);
  tb_pyramid_diagram_init (&self->diagram, *self->answer, &scene, channel);
  if (self->level >= (*self->answer)->n_levels)
    self->level = ALL_LEVELS;
  for (const Entry *entry = self->entries; entry < self->entries + G_N_ELEMENTS (self->entries); entry++)
    {
      gtk_widget_set_visible (GTK_WIDGET (entry->button), entry->level < (*self->answer)->n_levels);
      if (entry->level < (*self->answer)->n_levels)
        describe_entry (self, entry);
    }
  show_level (self);
}

/* Of a layout's tiles or a cube's faces. Only tiles have a whole image to show instead. */
static int
choose_texture (TbPyramidView *self, const TbDocument *document)
{
  gboolean has_tiles = tb_scene_has_trait (&document->scene, TB_TRAIT_TILES);
  int place[2] = { 0, 0 };
  TbLayout layout;

  tb_layout_init (&layout, &document->scene, document->source->asset);

  gboolean has_many =
      tb_layout_get_n_textures (&layout) > 1 && !tb_scene_has_trait (&document->scene, TB_TRAIT_MATERIALS);
  gtk_widget_set_visible (GTK_WIDGET (self->chooser), has_many);
  gtk_widget_set_visible (GTK_WIDGET (self->is_one), has_tiles);
  for (int axis = 0; has_many && axis < 2; axis++)
    {
      gtk_adjustment_set_upper (self->place[axis], layout.count[axis] - 1);
      place[axis] = MIN ((int) gtk_adjustment_get_value (self->place[axis]), layout.count[axis] - 1);
    }

  gboolean is_one = has_many && (!has_tiles || gtk_check_button_get_active (self->is_one));
  g_autofree char *name = is_one ? tb_layout_dup_texture_name (&layout, place[0], place[1]) : NULL;
  gtk_menu_button_set_label (self->chooser, name ? name : _ ("Uncut Image"));
  return is_one ? place[1] * layout.count[0] + place[0] : TB_PYRAMID_UNCUT;
}

static void
refresh (TbView *view)
{
  TbPyramidView *self = TB_PYRAMID_VIEW (view);
  TbSession *session = tb_view_get_session (self);

  if (!session || !tb_session_get_document (session)->source)
    return;

  /* Where there are several materials, each has one texture. */
  int texture = choose_texture (self, tb_session_get_document (session));
  int material = tb_session_get_material (session);
  const char *name = tb_session_get_material_name (session, material);
  gtk_label_set_text (self->name_label, name);
  gtk_widget_set_visible (GTK_WIDGET (self->name_label), name != NULL);
  tb_query_update (get_query (self), material > 0 ? material : texture);
  follow_query (view);
}

static void
on_place_changed (TbPyramidView *self)
{
  if (tb_view_is_updating (self))
    return;
  gtk_check_button_set_active (self->is_one, TRUE);
  refresh (TB_VIEW (self));
}

static void
show_all (TbPyramidView *self)
{
  on_entry_clicked (&self->entries[0]);
}

static void
attached (TbView *view)
{
  g_signal_connect_object (tb_view_get_session (view), "lesson-changed", G_CALLBACK (show_all), view,
                           G_CONNECT_SWAPPED);
  g_signal_connect (view, "map", G_CALLBACK (show_all), NULL);
}

static gboolean
tb_pyramid_view_grab_focus (GtkWidget *widget)
{
  TbPyramidView *self = TB_PYRAMID_VIEW (widget);

  return gtk_widget_grab_focus (GTK_WIDGET (self->entries[1 + self->level].button));
}

static void
tb_pyramid_view_finalize (GObject *object)
{
  drop_answer (TB_PYRAMID_VIEW (object));
  G_OBJECT_CLASS (tb_pyramid_view_parent_class)->finalize (object);
}

static void
tb_pyramid_view_class_init (TbPyramidViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tb_pyramid_view_finalize;
  widget_class->grab_focus = tb_pyramid_view_grab_focus;
  TB_VIEW_CLASS (klass)->attached = attached;
  TB_VIEW_CLASS (klass)->document_changed = refresh;
  TB_VIEW_CLASS (klass)->display_changed = refresh;
  TB_VIEW_CLASS (klass)->query_changed = follow_query;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-pyramid-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, key);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, own_size);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, area);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, strip);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, chooser);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, name_label);
  gtk_widget_class_bind_template_child (widget_class, TbPyramidView, is_one);
  gtk_widget_class_bind_template_child_full (widget_class, "column", FALSE,
                                             offsetof (TbPyramidView, place[0]));
  gtk_widget_class_bind_template_child_full (widget_class, "row", FALSE, offsetof (TbPyramidView, place[1]));
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, show_level);
  gtk_widget_class_bind_template_callback (widget_class, on_place_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_released);
}

static void
add_entry (TbPyramidView *self, int level)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (TB_RESOURCES "tb-mip-button.ui");
  g_autofree char *name = level == ALL_LEVELS ? g_strdup ("mip-all") : g_strdup_printf ("mip-%d", level);
  Entry *entry = &self->entries[1 + level];

  *entry = (Entry){
    self,
    level,
    GTK_TOGGLE_BUTTON (gtk_builder_get_object (builder, "button")),
    GTK_WIDGET (gtk_builder_get_object (builder, "thumbnail")),
    GTK_LABEL (gtk_builder_get_object (builder, "size")),
    GTK_LABEL (gtk_builder_get_object (builder, "memory")),
  };
  gtk_widget_set_name (GTK_WIDGET (entry->button), name);
  gtk_widget_set_visible (GTK_WIDGET (entry->button), level == ALL_LEVELS);
  if (level != ALL_LEVELS)
    gtk_toggle_button_set_group (entry->button, self->entries[0].button);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (entry->thumbnail), draw_thumbnail, entry, NULL);
  g_signal_connect_swapped (entry->button, "clicked", G_CALLBACK (on_entry_clicked), entry);
  gtk_box_append (self->strip, GTK_WIDGET (entry->button));
}

static void
tb_pyramid_view_init (TbPyramidView *self)
{
  self->level = ALL_LEVELS;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  for (int level = ALL_LEVELS; level < TB_MAX_LEVELS; level++)
    add_entry (self, level);
}
