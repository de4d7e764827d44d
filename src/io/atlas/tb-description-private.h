/* The formats behind TbDescription, and what they share. */
#pragma once

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "io/atlas/tb-description.h"
#include "io/tb-tree.h"

struct TbDescriptionFormat
{
  gboolean (*rewrite) (TbDescription *description, const TbRewrite *rewrite, GError **error);
  GDestroyNotify free_data;
  gboolean
      names_image_loosely; /* so that one with the description's own name may stand in for a missing one */
};

/* Each sets the description's format and data, even if it fails. They take the tree, and need an `error`. */
gboolean tb_description_read_tiled (TbDescription *description, TbTree *tree, GError **error);
gboolean tb_description_read_frames (TbDescription *description, TbTree *tree, GError **error);
gboolean tb_description_read_libgdx (TbDescription *description, GBytes *text, GError **error);

/* Sets the error unless one is set, and returns FALSE. */
gboolean tb_description_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A file's contents without a byte order mark. */
GBytes *tb_description_read_text (const char *path, GError **error);

/* The same through the description's `read_file`. It remembers the path. */
GBytes *tb_description_read_file (TbDescription *description, const char *path, GError **error);

/* The absolute path that `reference` means in the file at `path`. */
char *tb_description_dup_target (const char *path, const char *reference);

/* The same, or the one file that differs from it only in letter case. */
char *tb_description_find_target (TbDescription *description, const char *path, const char *reference,
                                  GError **error);

/* The page takes `image`. */
TbPage *tb_description_add_page (TbDescription *description, char *image);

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
gboolean tb_description_add_sprite (TbDescription *description, TbPage *page, const TbSprite *sprite,
                                    GError **error);

/* For a map, which places the frames itself. */
void tb_description_drop_sprite_faces (TbDescription *description);

gboolean tb_rewrite_add_tree (const TbRewrite *rewrite, const char *name, const TbTree *tree, GError **error);
