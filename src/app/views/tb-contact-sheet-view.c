#include "app/views/tb-contact-sheet-view.h"

#include <glib/gi18n.h>

#include "app/actions/tb-save-actions.h"
#include "app/session/tb-job-cache.h"
#include "app/views/tb-contact-page.h"

struct _TbContactSheetView
{
  TbView parent;

  GtkWidget *bar;
  GtkDropDown *key_choice;
  GtkDropDown *picture_choice; /* a TbComparison */
  GtkSpinner *spinner;
  GtkWidget *save;
  GtkWidget *area;
  GtkGrid *buttons;

  TbActionContext *context;
  GPtrArray *keys; /* those that `key_choice` lists */
  const TbKey *key;
  gboolean is_choosing; /* the drop-downs' signals are only an echo */
  TbJobCache cache;
  TbComparison sheet_comparison;
  guint settling;
};

G_DEFINE_FINAL_TYPE (TbContactSheetView, tb_contact_sheet_view, TB_TYPE_VIEW)

/* NULL until the first has come. */
static const TbContactSheet *
get_sheet (TbContactSheetView *self)
{
  return self->cache.output;
}

static TbContactPage
plan_page (TbContactSheetView *self, const TbKey *key, TbComparison comparison)
{
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  const TbResult *result = tb_view_get_result (self);
  double aspect = document->is_size_fixed ? (double) document->scene.size[0] / document->scene.size[1] : 1.2;
  g_auto (GStrv) values = tb_contact_sheet_dup_values (key);
  TbContactPage page;

  if (result && comparison == TB_COMPARE_SEAMS)
    {
      TbRectangle covered = tb_contact_sheet_find_covered (result->list);
      aspect = (double) covered.width / covered.height;
    }
  tb_contact_page_init (&page, self->area, (int) g_strv_length (values), aspect,
                        comparison == TB_COMPARE_DRIVER ? tb_view_get_display_options (self)->compare.channel
                                                        : TB_ALL_CHANNELS);
  page.fills = document->is_size_fixed && tb_view_get_display_options (self)->fills;
  return page;
}

static void
on_cell_clicked (TbContactSheetView *self, GtkWidget *button)
{
  /* Its name is its setting. */
  tb_session_apply (tb_view_get_session (self), gtk_widget_get_name (button));
}

/* Clear buttons over the pictures take the clicks and the focus. They are reused, so that one keeps it. */
static void
place_buttons (TbContactSheetView *self)
{
  TbContactPage page = plan_page (self, get_sheet (self)->key, self->sheet_comparison);
  GtkLayoutManager *layout = gtk_widget_get_layout_manager (GTK_WIDGET (self->buttons));
  GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->buttons));

  for (int i = 0; i < get_sheet (self)->n_cells; i++, button = gtk_widget_get_next_sibling (button))
    {
      const TbContactCell *cell = &get_sheet (self)->cells[i];
      g_autofree char *setting = g_strdup_printf ("%s=%s", get_sheet (self)->key->name, cell->value);
      g_autofree char *label = g_strjoin (", ", cell->label, cell->note, NULL);
      g_autofree char *tooltip = g_strdup_printf (_ ("Use %s"), setting);

      if (!button)
        {
          button = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, NULL);
          gtk_grid_attach (self->buttons, button, 0, 0, 1, 1);
          g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_cell_clicked), self);
        }
      g_object_set (gtk_layout_manager_get_layout_child (layout, button), "column", i % page.columns, "row",
                    i / page.columns, NULL);
      gtk_widget_set_name (button, setting);
      gtk_widget_set_tooltip_text (button, cell->problem ? cell->problem : tooltip);
      gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
    }
  while (button)
    {
      GtkWidget *spare = button;

      button = gtk_widget_get_next_sibling (spare);
      gtk_grid_remove (self->buttons, spare);
    }
}

static void
set_busy (TbContactSheetView *self, gboolean is_busy)
{
  gtk_spinner_set_spinning (self->spinner, is_busy);
  gtk_widget_set_sensitive (self->save, !is_busy);
  gtk_widget_queue_draw (self->area);
}

static gpointer
dup_request (gpointer data)
{
  const TbContactRequest *request = data;

  return tb_contact_request_new (&request->document, request->key, &request->compare, request->size);
}

static gboolean
is_same (gconstpointer a, gconstpointer b, gpointer unused)
{
  return tb_contact_request_equal (a, b);
}

static void
on_sheet (gpointer data)
{
  TbContactSheetView *self = data;

  self->sheet_comparison = ((const TbContactRequest *) self->cache.input)->compare.comparison;
  place_buttons (self);
  set_busy (self, FALSE);
}

static void
request_sheet (TbContactSheetView *self)
{
  TbSession *session = tb_view_get_session (self);
  const TbDocument *document = tb_session_get_document (session);
  TbCompareOptions compare = tb_view_get_display_options (self)->compare;
  int room[2];

  if (!self->key || !tb_session_get_worker (session) || gtk_widget_get_width (self->area) == 0)
    return;

  compare.comparison = (TbComparison) gtk_drop_down_get_selected (self->picture_choice);

  TbContactPage page = plan_page (self, self->key, compare.comparison);
  tb_contact_page_get_room (&page, room);
  for (int axis = 0; axis < 2 && !document->is_size_fixed && compare.comparison != TB_COMPARE_SEAMS; axis++)
    room[axis] /= tb_view_get_display_options (self)->pixel_size;
  if (page.fills && compare.comparison != TB_COMPARE_SEAMS)
    memcpy (room, document->scene.size, sizeof room);

  g_autoptr (TbContactRequest) request = tb_contact_request_new (document, self->key, &compare, room);
  gtk_widget_queue_draw (self->area);
  if (get_sheet (self))
    place_buttons (self);
  if (tb_job_cache_ask (&self->cache, session, request))
    set_busy (self, TRUE);
}

static void
choose_key (TbContactSheetView *self, const TbKey *key)
{
  guint index = 0;

  self->key = key;
  self->is_choosing = TRUE;
  g_ptr_array_find (self->keys, key, &index);
  gtk_drop_down_set_selected (self->key_choice, index);
  gtk_drop_down_set_selected (
      self->picture_choice,
      tb_contact_sheet_suggest (key, tb_view_get_display_options (self)->compare.comparison));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->key_choice), _ (key->help));
  self->is_choosing = FALSE;
}

static void
on_key_chosen (TbContactSheetView *self)
{
  guint index = gtk_drop_down_get_selected (self->key_choice);

  if (self->is_choosing || index >= self->keys->len || tb_view_is_updating (self))
    return;
  choose_key (self, self->keys->pdata[index]);
  request_sheet (self);
}

static void
on_picture_chosen (TbContactSheetView *self)
{
  if (!self->is_choosing && !tb_view_is_updating (self))
    request_sheet (self);
}

/* A label such as "Order" means little away from its group. */
static char *
dup_title (const TbKey *key)
{
  return g_strdup_printf (g_ascii_strcasecmp (_ (key->label), key->name) ? "%s (%s)" : "%s", _ (key->label),
                          key->name);
}

/* Returns whether the list changed. */
static gboolean
list_keys (TbContactSheetView *self, const TbScene *scene)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);

  for (const TbKey *key = tb_keys; key->name; key++)
    if (tb_contact_sheet_can_vary (key, scene) && key->offset != offsetof (TbScene, layout))
      g_ptr_array_add (keys, (gpointer) key);
  if (keys->len == self->keys->len
      && memcmp (keys->pdata, self->keys->pdata, keys->len * sizeof (gpointer)) == 0)
    return FALSE;

  g_ptr_array_set_size (self->keys, 0);
  g_ptr_array_extend (self->keys, keys, NULL, NULL);
  for (guint i = 0; i < keys->len; i++)
    gtk_string_list_take (labels, dup_title (keys->pdata[i]));
  gtk_drop_down_set_model (self->key_choice, G_LIST_MODEL (labels));
  return TRUE;
}

static void
refresh (TbView *view)
{
  TbContactSheetView *self = TB_CONTACT_SHEET_VIEW (view);
  const TbScene *scene = tb_view_get_scene (self);
  guint index = 0;

  if (!tb_session_get_document (tb_view_get_session (self))->source)
    return;

  gboolean is_new_list = list_keys (self, scene);
  if (!g_ptr_array_find (self->keys, self->key, &index))
    choose_key (self, tb_contact_sheet_suggest_key (scene));
  else if (!self->cache.input)
    choose_key (self, self->key);
  else if (is_new_list)
    gtk_drop_down_set_selected (self->key_choice, index);
  request_sheet (self);
}

static gboolean
settle (gpointer data)
{
  TbContactSheetView *self = data;

  self->settling = 0;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    request_sheet (self);
  return G_SOURCE_REMOVE;
}

/* What follows changes widgets, which must wait until allocating is over. */
static void
on_resize (TbContactSheetView *self)
{
  if (!self->settling)
    self->settling = g_idle_add_full (G_PRIORITY_DEFAULT, settle, self, NULL);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  TbContactSheetView *self = data;

  if (!get_sheet (self))
    return;

  TbContactPage page = plan_page (self, get_sheet (self)->key, self->sheet_comparison);
  cairo_push_group (cr);
  tb_contact_page_draw (&page, cr, get_sheet (self),
                        tb_contact_sheet_find (get_sheet (self), tb_view_get_scene (self)));
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, gtk_spinner_get_spinning (self->spinner) ? 0.5 : 1);
}

static void
on_save (TbContactSheetView *self)
{
  if (!get_sheet (self))
    return;

  const TbKey *key = get_sheet (self)->key;
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  TbContactPage page = plan_page (self, key, self->sheet_comparison);
  g_autofree char *title = dup_title (key);
  g_autofree char *heading =
      g_strjoin (" · ", document->source->name, title, get_sheet (self)->picture_name, NULL);
  g_autoptr (TbImage) image = tb_contact_page_new_image (&page, get_sheet (self), heading);

  tb_save_actions_save_image (self->context, image, key->name);
}

void
tb_contact_sheet_view_install (TbContactSheetView *self, TbActionContext *context)
{
  self->context = context;
}

void
tb_contact_sheet_view_choose_key (TbContactSheetView *self, const TbKey *key)
{
  choose_key (self, key);
  if (gtk_widget_get_mapped (GTK_WIDGET (self))
      && tb_session_get_document (tb_view_get_session (self))->source)
    request_sheet (self);
}

double
tb_contact_sheet_view_get_picture_area (TbContactSheetView *self)
{
  if (!get_sheet (self) || gtk_spinner_get_spinning (self->spinner))
    return 0;

  TbContactPage page = plan_page (self, get_sheet (self)->key, self->sheet_comparison);
  TbPoint size = tb_contact_page_get_picture_size (&page, get_sheet (self)->cells[0].picture);
  return size.x * size.y * get_sheet (self)->n_cells;
}

void
tb_contact_sheet_view_set_shows_controls (TbContactSheetView *self, gboolean shows_controls)
{
  gtk_widget_set_visible (self->bar, shows_controls);
}

/* Nobody is waiting for the sheet any more. */
static void
tb_contact_sheet_view_unmap (GtkWidget *widget)
{
  tb_job_cache_cancel (&TB_CONTACT_SHEET_VIEW (widget)->cache, tb_view_get_session (widget));
  GTK_WIDGET_CLASS (tb_contact_sheet_view_parent_class)->unmap (widget);
}

static gboolean
tb_contact_sheet_view_grab_focus (GtkWidget *widget)
{
  TbContactSheetView *self = TB_CONTACT_SHEET_VIEW (widget);

  return gtk_widget_get_visible (self->bar)
             ? gtk_widget_grab_focus (GTK_WIDGET (self->key_choice))
             : gtk_widget_child_focus (GTK_WIDGET (self->buttons), GTK_DIR_TAB_FORWARD);
}

static void
tb_contact_sheet_view_dispose (GObject *object)
{
  g_clear_handle_id (&TB_CONTACT_SHEET_VIEW (object)->settling, g_source_remove);
  G_OBJECT_CLASS (tb_contact_sheet_view_parent_class)->dispose (object);
}

static void
tb_contact_sheet_view_finalize (GObject *object)
{
  TbContactSheetView *self = TB_CONTACT_SHEET_VIEW (object);

  g_ptr_array_unref (self->keys);
  tb_job_cache_clear (&self->cache);
  G_OBJECT_CLASS (tb_contact_sheet_view_parent_class)->finalize (object);
}

static void
tb_contact_sheet_view_class_init (TbContactSheetViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tb_contact_sheet_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = tb_contact_sheet_view_finalize;
  widget_class->unmap = tb_contact_sheet_view_unmap;
  widget_class->grab_focus = tb_contact_sheet_view_grab_focus;
  TB_VIEW_CLASS (klass)->document_changed = refresh;
  TB_VIEW_CLASS (klass)->display_changed = refresh;
  TB_VIEW_CLASS (klass)->result_changed = refresh;

  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-contact-sheet-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TbContactSheetView, bar);
  gtk_widget_class_bind_template_child (widget_class, TbContactSheetView, key_choice);
  gtk_widget_class_bind_template_child (widget_class, TbContactSheetView, picture_choice);
  gtk_widget_class_bind_template_child (widget_class, TbContactSheetView, spinner);
  gtk_widget_class_bind_template_child (widget_class, TbContactSheetView, save);
  gtk_widget_class_bind_template_child (widget_class, TbContactSheetView, area);
  gtk_widget_class_bind_template_child (widget_class, TbContactSheetView, buttons);
  gtk_widget_class_bind_template_callback (widget_class, on_key_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_picture_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_resize);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  GtkExpression *object = gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item");

  gtk_list_item_set_child (item, label);
  gtk_expression_bind (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, object, "string"), label, "label",
                       item);
}

/* The button may be narrower than its words. The list keeps GTK's own rows. */
static void
let_shrink (GtkDropDown *choice)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  gtk_drop_down_set_list_factory (choice, gtk_drop_down_get_factory (choice));
  gtk_drop_down_set_factory (choice, factory);
  g_object_unref (factory);
}

static void
tb_contact_sheet_view_init (TbContactSheetView *self)
{
  static const TbJobCacheFuncs funcs = { dup_request, (GBoxedCopyFunc) tb_contact_sheet_ref, is_same,
                                         on_sheet };

  tb_job_cache_init (&self->cache, &tb_contact_sheet_job, &funcs, self);
  self->keys = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_add_css_class (GTK_WIDGET (self), "drawn-view");
  let_shrink (self->key_choice);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
}
