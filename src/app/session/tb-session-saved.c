/* How the document stands to its scene file. */
#include "app/session/tb-session-private.h"

void
tb_session_mark_saved (TbSession *self, const TbDocument *document)
{
  TbDocument *present = tb_history_get (self->history);

  tb_document_assign (&self->saved, document);
  if (present->source && present->source->image == document->source->image)
    {
      tb_document_set_source (present, self->saved.source);
      tb_document_set_path (present, self->saved.path);
      memcpy (present->checksum, self->saved.checksum, sizeof present->checksum);
    }
  g_signal_emit_by_name (self, "document-changed");
}

const TbDocument *
tb_session_get_saved (TbSession *self)
{
  const TbDocument *document = tb_session_get_document (self);

  return g_strcmp0 (document->path, self->saved.path) == 0 ? &self->saved : document;
}

gboolean
tb_session_has_unsaved_changes (TbSession *self)
{
  const TbDocument *document = tb_session_get_document (self);

  TbDocument saved = self->saved;

  if (!document->path || g_strcmp0 (document->path, saved.path) != 0)
    return document->path != NULL;

  /* A scene file holds its image's place, which reloading the image does not change. */
  if (g_strcmp0 (saved.source->location, document->source->location) == 0)
    saved.source = document->source;
  return !tb_document_equal (document, &saved);
}

char *
tb_session_dup_title (TbSession *self)
{
  const TbDocument *document = tb_session_get_document (self);
  g_autofree char *name =
      document->path ? g_filename_display_basename (document->path) : g_strdup (document->source->name);

  return g_strconcat (tb_session_has_unsaved_changes (self) ? "• " : "", name, NULL);
}
