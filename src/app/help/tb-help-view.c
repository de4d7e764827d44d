#include "app/help/tb-help-view.h"

#include "app/widgets/tb-scroll.h"

#define TEXT_WIDTH 760
#define INDENT 22

/* The characters that a table's columns may insist on, in all. Words that need more are broken. */
#define TABLE_CHARS 48

struct _TbHelpView
{
  AdwBin parent;

  GtkScrolledWindow *scroller;
  GPtrArray *widgets; /* one for each block; of a row, its first cell */
  GtkWidget *marked;
};

G_DEFINE_FINAL_TYPE (TbHelpView, tb_help_view, ADW_TYPE_BIN)

/* GTK opens an address on the web itself. */
static gboolean
on_link (GtkWidget *label, const char *link)
{
  return !g_uri_peek_scheme (link) && gtk_widget_activate_action (label, "help.follow", "s", link);
}

static GtkWidget *
new_text (const char *markup, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", markup, "use-markup", TRUE, "xalign", 0.0,
                                   "yalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (label, style);
  g_signal_connect (label, "activate-link", G_CALLBACK (on_link), NULL);
  return label;
}

static int
get_longest_word (const char *text)
{
  int longest = 0;

  for (int length = 0; *text; text = g_utf8_next_char (text))
    {
      length = *text == ' ' ? 0 : length + 1;
      longest = MAX (longest, length);
    }
  return longest;
}

static GtkWidget *
add_row (GtkGrid *table, const TbHelpBlock *block, int row)
{
  int count = (int) block->cells->len;

  for (int column = 0; column < count; column++)
    {
      GtkWidget *cell =
          new_text (block->cells->pdata[column], block->kind == TB_BLOCK_TABLE_HEAD ? "head" : "cell");
      int longest = get_longest_word (gtk_label_get_text (GTK_LABEL (cell)));

      gtk_label_set_width_chars (GTK_LABEL (cell), CLAMP (longest, 1, TABLE_CHARS / count));
      gtk_widget_set_hexpand (cell, column == count - 1);
      gtk_grid_attach (table, cell, column, row, 1, 1);
    }
  return gtk_grid_get_child_at (table, 0, row);
}

/* A column asks for the mean length of its cells, so that one long name does not take the room of the
 * sentences beside it. */
static void
share_width (GtkGrid *table, int n_rows)
{
  for (int column = 0; gtk_grid_get_child_at (table, column, 0); column++)
    {
      glong total = 0;

      for (int row = 0; row < n_rows; row++)
        total +=
            g_utf8_strlen (gtk_label_get_text (GTK_LABEL (gtk_grid_get_child_at (table, column, row))), -1);
      for (int row = 0; row < n_rows; row++)
        gtk_label_set_max_width_chars (GTK_LABEL (gtk_grid_get_child_at (table, column, row)),
                                       (int) (total * 5 / 4 / n_rows) + 2);
    }
}

static GtkWidget *
new_code (const TbHelpBlock *block)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", block->cells->pdata[0], "use-markup", TRUE,
                                   "xalign", 0.0, "selectable", TRUE, NULL);

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "vscrollbar-policy", GTK_POLICY_NEVER,
                       "css-classes", (const char *[]){ "listing", "monospace", NULL }, NULL);
}

static GtkWidget *
new_picture (const TbHelpBlock *block)
{
  g_autoptr (GBytes) bytes = tb_help_ref_file (block->target);
  g_autoptr (GdkTexture) texture = bytes ? gdk_texture_new_from_bytes (bytes, NULL) : NULL;

  return g_object_new (GTK_TYPE_PICTURE, "paintable", texture, "alternative-text", block->text->str, NULL);
}

static GtkWidget *
new_heading (const TbHelpBlock *block)
{
  return new_text (block->cells->pdata[0], block->level == 1   ? "title-1"
                                           : block->level == 2 ? "title-3"
                                                               : "heading");
}

/* An item's bullet hangs to the left of its text. */
static GtkWidget *
indent (GtkWidget *widget, const TbHelpBlock *block)
{
  if (block->level == 0)
    return widget;

  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "margin-start", (block->level - 1) * INDENT, NULL);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", block->bullet ? block->bullet : "",
                                               "width-request", INDENT, "xalign", 0.2, "yalign", 0.0,
                                               "css-classes", (const char *[]){ "text", NULL }, NULL));
  gtk_widget_set_hexpand (widget, TRUE);
  gtk_box_append (GTK_BOX (box), widget);
  return box;
}

/* `table` is the one that rows go to. */
static GtkWidget *
add_block (GtkBox *box, const TbHelpBlock *block, GtkGrid **table, int *row)
{
  GtkWidget *widget = NULL;

  switch (block->kind)
    {
    case TB_BLOCK_HEADING:
      widget = new_heading (block);
      break;
    case TB_BLOCK_PARAGRAPH:
      widget = indent (new_text (block->cells->pdata[0], "text"), block);
      break;
    case TB_BLOCK_CODE:
      widget = indent (new_code (block), block);
      break;
    case TB_BLOCK_PICTURE:
      widget = new_picture (block);
      break;
    case TB_BLOCK_TABLE_HEAD:
      *table = GTK_GRID (gtk_grid_new ());
      *row = 0;
      gtk_box_append (box, GTK_WIDGET (*table));
      G_GNUC_FALLTHROUGH;
    case TB_BLOCK_TABLE_ROW:
      return add_row (*table, block, (*row)++);
    }
  gtk_box_append (box, widget);
  return widget;
}

GtkWidget *
tb_help_view_new (const TbHelpPage *page)
{
  TbHelpView *self = g_object_new (TB_TYPE_HELP_VIEW, "name", page->name, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 10);
  GtkWidget *clamp = g_object_new (ADW_TYPE_CLAMP, "child", box, "maximum-size", TEXT_WIDTH,
                                   "tightening-threshold", TEXT_WIDTH, NULL);
  GtkGrid *table = NULL;
  int row = 0;

  gtk_widget_add_css_class (box, "help-page");
  for (guint i = 0; i < page->blocks->len; i++)
    {
      const TbHelpBlock *block = page->blocks->pdata[i];
      const TbHelpBlock *next = i + 1 < page->blocks->len ? page->blocks->pdata[i + 1] : NULL;

      g_ptr_array_add (self->widgets, add_block (GTK_BOX (box), block, &table, &row));
      if (block->kind == TB_BLOCK_TABLE_ROW && (!next || next->kind != TB_BLOCK_TABLE_ROW))
        share_width (table, row);
    }

  /* A picture's least height is none. */
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                                 g_object_new (GTK_TYPE_VIEWPORT, "child", clamp, "vscroll-policy",
                                               GTK_SCROLL_NATURAL, "scroll-to-focus", TRUE, NULL),
                                 NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->scroller));
  return GTK_WIDGET (self);
}

void
tb_help_view_show_block (TbHelpView *self, int block)
{
  if (self->marked)
    gtk_widget_remove_css_class (self->marked, "found");
  self->marked = block > 0 ? self->widgets->pdata[block] : NULL;
  if (!self->marked)
    {
      gtk_adjustment_set_value (tb_help_view_get_adjustment (self), 0);
      return;
    }
  gtk_widget_add_css_class (self->marked, "found");
  tb_scroll_to_top (self->marked);
}

GtkAdjustment *
tb_help_view_get_adjustment (TbHelpView *self)
{
  return gtk_scrolled_window_get_vadjustment (self->scroller);
}

static void
tb_help_view_finalize (GObject *object)
{
  g_ptr_array_unref (TB_HELP_VIEW (object)->widgets);
  G_OBJECT_CLASS (tb_help_view_parent_class)->finalize (object);
}

static void
tb_help_view_class_init (TbHelpViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tb_help_view_finalize;
}

static void
tb_help_view_init (TbHelpView *self)
{
  self->widgets = g_ptr_array_new ();
}
