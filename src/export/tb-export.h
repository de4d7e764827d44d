/* Everything that a document can be exported as, in one table. The command line and the menu loop over it.
 * An export runs on its engine's thread. */
#pragma once

#include "export/code/tb-code.h"
#include "export/tb-export-summary.h"
#include "io/tb-output.h"
#include "runtime/tb-runtime.h"

typedef struct
{
  TbRuntime *runtime;
  const TbDocument *document;
  const char *path;
  gboolean force;       /* other files may be replaced */
  const TbCodeApi *api; /* for code; NULL is all of them */
  TbProgress *progress; /* may be NULL, as may the next */
  GCancellable *cancellable;
  TbExportSummary *summary; /* tb_export_run() initialises it, even if it fails */
} TbExport;

typedef enum
{
  TB_HOLDS_NO_TEXELS,
  TB_HOLDS_IMAGE,   /* what the layout and `alpha` make of the image */
  TB_HOLDS_SHEET,   /* the same, and the rewritten description if there is one */
  TB_HOLDS_TEXTURE, /* the format and the levels too */
} TbExportHolds;

typedef struct
{
  const char *name;
  const char *label; /* untranslated, as is the help */
  const char *help;
  const char *suffix; /* of the file, or of the files in the folder */
  TbExportHolds holds;

  /* Adds the files to `output`. The scene has been validated. */
  gboolean (*write) (const TbExport *export, TbOutput *output, GError **error);

  /* Whether it writes a folder of files. None means never. */
  gboolean (*is_folder) (const TbScene *scene);

  /* The layout that the export sets for itself, or NULL. */
  const char *layout;

  /* For a kind that writes a file or a folder: which of them a path names. */
  gboolean (*names_folder) (const char *path);
} TbExportKind;

/* Ended by a kind with no name. */
extern const TbExportKind tb_export_kinds[];

/* Whether it exports the scene as that stands, so that a menu should offer it. */
gboolean tb_export_kind_applies (const TbExportKind *kind, const TbScene *scene);

gboolean tb_export_kind_is_folder (const TbExportKind *kind, const TbScene *scene);

/* Whether it would cut the sheet on a grid that is only a guess, which it refuses to do. */
gboolean tb_export_kind_lacks_grid (const TbExportKind *kind, const TbDocument *document);

/* A name to propose for the file or folder, such as "grass.ktx2" or "grass-tiles". */
char *tb_export_kind_dup_name (const TbExportKind *kind, const TbDocument *document);

/* Writes everything or nothing. Without `force`, a file in the way or a folder that is not empty is
 * G_IO_ERROR_EXISTS: ask, and run it again. The document's files, and those that they refer to, are never
 * replaced. */
gboolean tb_export_run (const TbExportKind *kind, const TbExport *export, GError **error);

/* A page's image at its full depth, as its file has it so that a colour key still works; but spreading and
 * premultiplying need its alpha. */
gboolean tb_export_load_page (const TbScene *scene, const TbPage *page, const TbSource *source,
                              TbImage16 *image, GCancellable *cancellable, GError **error);

/* Treats the alpha of `image`, which is the material's at its full depth, packs it for an atlas, and encodes
 * it with `grid` in its note. */
GBytes *tb_export_new_png (const TbScene *scene, TbMaterial *material, TbImage16 *image, TbGrid grid,
                           GCancellable *cancellable, GError **error);
