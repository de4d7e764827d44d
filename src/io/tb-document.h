/* A scene together with its image: what a scene file holds, and one step of undo. */
#pragma once

#include "io/tb-source.h"
#include "scene/tb-scene.h"

typedef struct
{
  TbSource *source; /* owned; NULL only before the first load */
  TbScene scene;
  gboolean is_size_fixed; /* if not, the window sets the frame's size to that of its panes */
  gboolean lists_layout;  /* its scene file has that key */
  char *path;             /* of the scene file that it was read from or saved to: a GRefString, or NULL */
  char checksum[41];      /* of that file's text at the time, as SHA-1 */
} TbDocument;

void tb_document_init (TbDocument *document);
void tb_document_clear (TbDocument *document);

/* Replaces an initialised document with a copy of another. */
void tb_document_assign (TbDocument *document, const TbDocument *from);

void tb_document_set_source (TbDocument *document, TbSource *source);
void tb_document_set_path (TbDocument *document, const char *path);

/* A size that follows the window does not count, and nor does the path. */
gboolean tb_document_equal (const TbDocument *a, const TbDocument *b);

/* Its scene file, its source and all that the source refers to: the files that no output replaces. */
GStrv tb_document_dup_files (const TbDocument *document);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbDocument, tb_document_clear)
