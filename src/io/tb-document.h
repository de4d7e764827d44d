/* A scene together with its image: what a scene file holds, and one step of undo. */
#pragma once

#include "io/tb-source.h"
#include "scene/tb-scene.h"

typedef struct
{
  TbSource *source; /* owned; NULL only before the first load */
  TbScene scene;
  gboolean is_size_fixed; /* if not, the window sets the frame's size to that of its panes */
  TbEngineChoice engine;  /* changed by tb_document_set_engine(), which settles its use */
  TbKeySet set;           /* by a flag, a scene file or a project; see tb_document_get_set_keys() */
  char *path;             /* of the scene file that it was read from or saved to: a GRefString, or NULL */
  char checksum[41];      /* of that file's text at the time, as SHA-1 */
} TbDocument;

void tb_document_init (TbDocument *document);
void tb_document_clear (TbDocument *document);

/* Replaces an initialised document with a copy of another. */
void tb_document_assign (TbDocument *document, const TbDocument *from);

void tb_document_set_source (TbDocument *document, TbSource *source);
void tb_document_set_path (TbDocument *document, const char *path);

/* The scene that nobody has touched: the defaults, then the engine's preset, then the asset's own files. */
TbScene tb_document_get_base_scene (const TbDocument *document);

/* The keys that a person has set: those in `set`, and any that has come to differ from the base scene. */
TbKeySet tb_document_get_set_keys (const TbDocument *document);

/* Those, and the keys that the engine or a file states. What depends on any other key is a risk. */
TbKeySet tb_document_get_stated_keys (const TbDocument *document);

/* Moves the keys that nobody has set to another engine, and with `outranks` all that its preset has. It reads
 * no file and changes only plain values. The scene has not been validated. */
void tb_document_set_engine (TbDocument *document, const TbEngineChoice *choice, gboolean outranks);

/* Its scene for a source that was loaded again: the keys that nobody has set follow the files. */
TbScene tb_document_get_scene_for (const TbDocument *document, TbSource *source);

/* Takes out of the scene what the engine itself does to an image that it loads, unless a person has set that
 * too. An image for that engine must not have it done twice. */
void tb_document_drop_engine_steps (TbDocument *document);

/* A size that follows the window does not count, and nor does the path. */
gboolean tb_document_equal (const TbDocument *a, const TbDocument *b);

/* Its scene file, its source and all that the source refers to: the files that no output replaces. */
GStrv tb_document_dup_files (const TbDocument *document);

/* The second may have no source. */
GStrv tb_document_dup_files_of_both (const TbDocument *first, const TbDocument *second);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbDocument, tb_document_clear)
