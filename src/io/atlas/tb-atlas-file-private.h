/* The formats behind TbAtlasFile, and what they share. */
#pragma once

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "io/atlas/tb-atlas-file.h"
#include "io/tb-tree.h"

/* A file, before its format is known. */
typedef struct
{
  const char *suffix; /* as tb_atlas_file_get_suffix() gives it */
  GBytes *text;       /* without a byte order mark */
  TbTree *tree;       /* NULL unless the text is XML or a JSON object */
  const char *level;  /* the name or number that was asked for, or NULL */
} TbAtlasFileContent;

typedef struct
{
  GPtrArray *paths;
  GHashTable *seen; /* borrows from `paths` */
  const char *from; /* the file that is being read */
} TbReferenceList;

/* A new format defines one of these in a file of its own, and adds it to tb-atlas-file-formats.c. */
struct TbAtlasFileFormat
{
  const char *suffixes[6]; /* ".json", in lower case. Formats may share one: the content decides */
  gboolean (*recognises) (const TbAtlasFileContent *content);

  /* Sets the atlas file's `data`, even if it fails, and may steal the content's tree. It needs an `error`. */
  gboolean (*read) (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error);
  gboolean (*rewrite) (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error);
  GDestroyNotify free_data;

  /* Adds the files that a tree refers to; NULL if the pages' images are all. It is also given the trees of
   * the files that it adds, and those of other formats. */
  void (*list_references) (TbNode root, TbReferenceList *list);

  /* For a format that takes sizes from its images; else NULL. The first completes a page's regions, and once
   * it has seen every page the second makes the faces. */
  void (*measure_page) (const TbAtlasFile *atlas_file, int index, const TbImage *image);
  gboolean (*place_faces) (TbAtlasFile *atlas_file, GError **error);

  /* So that an image with the atlas file's own name may stand in for a missing one. */
  gboolean names_image_loosely;

  /* What it recognises is never another program's file, so its own errors stand. */
  gboolean is_sure;
};

/* In the order in which they are asked, and ended by NULL. */
extern const TbAtlasFileFormat *const tb_atlas_file_formats[];

void tb_reference_list_add_path (TbReferenceList *list, const char *path);

/* `reference` is as the file writes it, and may be NULL. */
void tb_reference_list_add (TbReferenceList *list, const char *reference);
void tb_reference_list_add_member (TbNode node, const char *name, gpointer list);

/* Sets the error unless one is set, and returns FALSE. */
gboolean tb_atlas_file_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* How files are read, unless the caller gives another way. */
GBytes *tb_atlas_file_read_from_disk (const char *path, GError **error);

gboolean tb_atlas_file_content_has (const TbAtlasFileContent *content, const char *words);

GBytes *tb_atlas_file_dup_without_mark (GBytes *text);

/* A file's contents without a byte order mark. */
GBytes *tb_atlas_file_read_text (const char *path, GError **error);

/* The same through the atlas file's `read_file`. It remembers the path. */
GBytes *tb_atlas_file_read_file (TbAtlasFile *atlas_file, const char *path, GError **error);

/* The absolute path that `reference` means in the file at `path`. */
char *tb_atlas_file_dup_target (const char *path, const char *reference);

/* The same, or the one file that differs from it only in letter case. */
char *tb_atlas_file_find_target (TbAtlasFile *atlas_file, const char *path, const char *reference,
                                 GError **error);

/* Whether there is a file at an absolute path, in any letter case. */
gboolean tb_atlas_file_has_target (const TbAtlasFile *atlas_file, const char *target);

/* The page takes `image`. */
TbPage *tb_atlas_file_add_page (TbAtlasFile *atlas_file, char *image);

/* A picture that was packed into a page. */
typedef struct
{
  const char *name;
  TbRectangle frame; /* as it lies in the image */
  TbFlips flips;     /* that turn it upright */
  TbRectangle box;   /* its size before it was trimmed, and where in that the upright frame begins */
} TbSprite;

/* Adds a frame to the page, and a face. Once the file has been read, those of all pages are laid out in rows.
 */
gboolean tb_atlas_file_add_sprite (TbAtlasFile *atlas_file, TbPage *page, const TbSprite *sprite,
                                   GError **error);

gboolean tb_rewrite_add_tree (const TbRewrite *rewrite, const char *name, const TbTree *tree, GError **error);

/* What `reference`, in the file at `from`, must be in the rewrite's folder; NULL if it can stay as it is. */
char *tb_rewrite_dup_moved (const TbRewrite *rewrite, const char *from, const char *reference);
