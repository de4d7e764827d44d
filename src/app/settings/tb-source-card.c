#include "app/settings/tb-source-card.h"

#include <glib/gi18n.h>

#include "app/settings/tb-level-row.h"
#include "io/atlas/ldtk/tb-level-note.h"

/* Each of many images may have a note, and all of them would push the controls out of sight. */
#define MAX_NOTES 3

struct _TbSourceCard
{
  TbView parent;

  GtkLabel *name_label;
  GtkLabel *facts_label;
  GtkLabel *notes_label;
};

G_DEFINE_FINAL_TYPE (TbSourceCard, tb_source_card, TB_TYPE_VIEW)

/* The note that names the level, which here the drop-down does. */
static char *
dup_level_note (const TbSource *source)
{
  for (int i = 0; source->levels && source->levels[i]; i++)
    if (source->levels[i] == source->level)
      return tb_level_note_dup (source->level, i, g_strv_length (source->levels));
  return NULL;
}

static void
show_notes (TbSourceCard *self, const TbSource *source)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autofree char *of_level = dup_level_note (source);
  int n_more = -MAX_NOTES;
  gsize length = 0; /* of the first MAX_NOTES */

  for (guint i = 0; i < source->notes->len; i++)
    {
      if (g_strcmp0 (source->notes->pdata[i], of_level) == 0)
        continue;
      g_string_append_printf (notes, "%s%s", notes->len ? "\n" : "", (const char *) source->notes->pdata[i]);
      if (n_more++ < 0)
        length = notes->len;
    }
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notes_label), n_more > 0 ? notes->str : NULL);
  if (n_more > 0)
    g_string_append_printf (
        g_string_append_c (g_string_truncate (notes, length), '\n'),
        ngettext ("Point here for %d more note.", "Point here for %d more notes.", n_more), n_more);
  gtk_label_set_text (self->notes_label, notes->str);
  gtk_widget_set_visible (GTK_WIDGET (self->notes_label), notes->len > 0);
}

/* With several images, the source's note counts them and the preview gives each one's size. */
static void
append_size (GString *facts, const TbSource *source, int n_drawn)
{
  if (source->asset->n_materials == 1)
    g_string_append_printf (facts, "%d×%d", source->image->width, source->image->height);
  else if (n_drawn == 1)
    g_string_append_printf (facts, _ ("Only the first image, %d×%d"), source->image->width,
                            source->image->height);
}

static void
show_source (TbView *view)
{
  TbSourceCard *self = TB_SOURCE_CARD (view);
  const TbDocument *document = tb_session_get_document (tb_view_get_session (self));
  const TbSource *source = document->source;
  g_autoptr (GString) facts = g_string_new (NULL);
  TbLayout layout;

  if (!source)
    return;

  tb_layout_init (&layout, &document->scene, source->asset);
  append_size (facts, source, tb_session_count_materials (tb_view_get_session (self)));
  if (tb_scene_has_trait (&document->scene, TB_TRAIT_TILES))
    g_string_append_printf (facts, _ (" in %d×%d tiles"), layout.count[0], layout.count[1]);
  if (source->note)
    g_string_append_printf (facts, "%s%s", facts->len ? " · " : "", source->note);

  g_autofree char *name = tb_session_dup_title (tb_view_get_session (self));
  if (document->path)
    g_string_append_printf (facts, " · %s", source->name);

  gtk_label_set_text (self->name_label, name);
  gtk_label_set_text (self->facts_label, facts->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->facts_label), facts->str);
  show_notes (self, source);
}

static void
tb_source_card_class_init (TbSourceCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  TB_VIEW_CLASS (klass)->document_changed = show_source;
  g_type_ensure (TB_TYPE_LEVEL_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, TB_RESOURCES "tb-source-card.ui");
  gtk_widget_class_bind_template_child (widget_class, TbSourceCard, name_label);
  gtk_widget_class_bind_template_child (widget_class, TbSourceCard, facts_label);
  gtk_widget_class_bind_template_child (widget_class, TbSourceCard, notes_label);
}

static void
tb_source_card_init (TbSourceCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
