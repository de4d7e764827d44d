/* An asset and where it came from. Immutable and counted. Any thread. */
#pragma once

#include <gio/gio.h>

#include "io/atlas/tb-atlas-file.h"
#include "io/engine/tb-import-file.h"
#include "io/image/tb-image-file.h"

#define TB_SAMPLE_PREFIX "sample:"

typedef struct
{
  TbAsset *asset;
  TbMaterial *material; /* the asset's first, and its image */
  TbImage *image;
  char *location; /* an absolute path, sample:NAME, or NULL for an image that exists only in memory */
  char *name;     /* for people */
  char *note;     /* what the file was and what was done to it; may be NULL */
  TbImageTraits traits;

  /* Whole sentences that a person must see, such as that another file was opened than the one named. Only
   * whoever loads the source adds to them. */
  GPtrArray *notes;

  /* NULL unless `location` is an atlas file. */
  GStrv
      files; /* all that it refers to, drawn or not, which need not exist; the image that is shown is first */
  char *settings; /* the scene keys that it asks for */

  /* NULL unless it is a project of several levels. */
  GStrv levels;      /* their names */
  const char *level; /* the one of those that is shown */

  /* What the project that it lies in says of its first image. The keys are those that hold for all its
   * images, and the files are those of them all. */
  TbImportSettings import;
} TbSource;

/* `location` is sample:NAME, or the path of an image or an atlas file. Without a `decoder`, block formats are
 * refused. */
TbSource *tb_source_load (const char *location, const TbBlockDecoder *decoder, TbProgress *progress,
                          GCancellable *cancellable, GError **error);

/* The same with a level, as tb_atlas_file_load_level() takes it. A source that has none refuses one. */
TbSource *tb_source_load_level (const char *location, const char *level, const TbBlockDecoder *decoder,
                                TbProgress *progress, GCancellable *cancellable, GError **error);

/* One page on its own, which takes the page's regions. Its colour key is not applied. */
TbSource *tb_source_load_page (const TbAtlasFile *atlas_file, int index, const TbBlockDecoder *decoder,
                               TbProgress *progress, GCancellable *cancellable, GError **error);

TbSource *tb_source_new (TbImage *image, const char *location, const char *name, const char *note);
TbSource *tb_source_ref (TbSource *source);
void tb_source_unref (TbSource *source);

/* The image with every bit that its file has. A deep one is read again, and must not have changed. */
gboolean tb_source_load_16_bits (const TbSource *source, TbImage16 *image, GCancellable *cancellable,
                                 GError **error);

/* Its `files`, and those in which an engine keeps its settings. */
GStrv tb_source_dup_references (const TbSource *source);

/* The default scene, changed by what the file says of itself. `source` may be NULL. A partial chain limits
 * the levels only with `uses_levels`. */
TbScene tb_source_get_default_scene (const TbSource *source, gboolean uses_levels);

/* Its name for files, which unlike a sample's `name` is the same in every language. */
const char *tb_source_get_plain_name (const TbSource *source);

/* NULL unless it came from a file. */
const char *tb_source_get_path (const TbSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbSource, tb_source_unref)
