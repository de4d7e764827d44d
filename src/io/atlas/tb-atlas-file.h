/* A file that says where the cells of an image are: Tiled's tile sets and maps, TexturePacker's and
 * Aseprite's JSON, and libGDX's atlases. It can be written again for a repacked image, with all else as it
 * was. One thread at a time. */
#pragma once

#include <gio/gio.h>

#include "asset/tb-atlas.h"
#include "image/tb-alpha-state.h"

/* One image, and what the atlas file says of it. */
typedef struct
{
  int index;
  char *image; /* an absolute path */
  TbRegions *regions;
  GString *settings; /* for tb_scene_set_all() */
  int size[2];       /* that it declares for the image, or 0 */
  int columns;       /* that it declares for a grid, or 0 */
  TbAlphaClaim alpha;
  gboolean is_empty; /* a packed page with no frames: an export copies it, as engines still load it */
  gboolean has_key;
  TbRgba key;          /* opaque; texels of this colour are clear */
  gboolean keeps_name; /* an export names it after its image, and not after the atlas file */
} TbPage;

typedef struct TbAtlasFileFormat TbAtlasFileFormat;

typedef struct TbAtlasFile TbAtlasFile;

struct TbAtlasFile
{
  const TbAtlasFileFormat *format;
  GPtrArray *pages; /* at least one */
  GArray *faces; /* TbFace, from back to front, each with a page for its material; a lone tile set has none */
  double extent[2];     /* of their map */
  GPtrArray *files;     /* the paths of those that it was read from, its own first */
  GString *note;        /* what it is, for people */
  GPtrArray *notes;     /* sentences for a source's `notes`; a rewrite may add more */
  GPtrArray *levels;    /* their names, if it is a project of levels */
  int level;            /* the one that the faces show */
  gboolean is_tile_set; /* its frames are tiles, and not sprites */

  gboolean is_map; /* it places tiles, where an atlas or a tile set only lists them */

  /* Private to its format. */
  gboolean wants_all_pages;
  GBytes *(*read_file) (const char *path, GError **error);
  gpointer data;
  GArray *boxes; /* of the sprites, until they are laid out */

  /* For a format that opens other atlas files: tb_atlas_file_get_suffix() and tb_atlas_file_load(). */
  const char *(*get_suffix) (const char *path);
  TbAtlasFile *(*load) (const char *path, GBytes *(*read_file) (const char *path, GError **error),
                        GError **error);
};

/* ".tsx" and so on, ended by NULL. Free only the list. */
const char **tb_atlas_file_list_suffixes (void);

/* The one of those that the path ends with, in any letter case, or NULL. */
const char *tb_atlas_file_get_suffix (const char *path);

/* `path` is absolute. Messages leave out its name. `read_file` is NULL to read from disk. */
TbAtlasFile *tb_atlas_file_load (const char *path, GBytes *(*read_file) (const char *path, GError **error),
                                 GError **error);

/* The same with a level chosen by its name or by its number from 1, which only a project of levels heeds. A
 * level's own file gives its project. */
TbAtlasFile *tb_atlas_file_load_level (const char *path, const char *level,
                                       GBytes *(*read_file) (const char *path, GError **error),
                                       GError **error);

/* The same with a page for each tile set that a map lists, whether it draws from that or not. */
TbAtlasFile *tb_atlas_file_load_all_pages (const char *path, GError **error);
void tb_atlas_file_free (TbAtlasFile *atlas_file);

/* The absolute paths of all other files that it refers to, directly or not, with the first page's image
 * first. It reads them from disk. */
GStrv tb_atlas_file_dup_references (const TbAtlasFile *atlas_file);

/* Completes the page's regions with what depends on its image's size, such as `stale_columns`. Once for each
 * page. */
void tb_atlas_file_measure_page (const TbAtlasFile *atlas_file, int index, const TbImage *image);

/* Completes the faces, once every page has been measured. */
gboolean tb_atlas_file_place_faces (TbAtlasFile *atlas_file, GError **error);

/* Fails unless every frame of the page, and every tile that a face takes from it, lies in its image. */
gboolean tb_atlas_file_check_page (const TbAtlasFile *atlas_file, int index, const TbImage *image,
                                   GError **error);

/* Makes the texels of the page's key clear. They keep their colour. */
void tb_page_apply_key (const TbPage *page, TbImage *image);

/* Where the rewritten files go. Names are of files in `folder`, which is a real path. */
typedef struct
{
  const char *folder;
  const char *stem;
  const char *name;          /* of the atlas file itself */
  const char *const *images; /* these three have an entry for each page */
  const TbAtlas *atlases;
  const TbAlphaClaim *alphas; /* what the page's texels have been changed to, or TB_CLAIM_NONE */

  gboolean (*add_file) (const char *name, GBytes *contents, gpointer data, GError **error);
  gpointer data;
  const char *const *kept; /* the paths of files that none may replace, or NULL */

  /* Every file keeps its name and its place, and a tile set or a pack with a file of its own is left to a
   * rewrite of that file. No cell's number may change. A repacked page that the file cannot follow is marked
   * in `must_stay`. */
  gboolean keeps_places;
  gboolean *must_stay;
} TbRewrite;

/* Adds the atlas file's files, changed to suit the repacked images. Afterwards it can only be freed. */
gboolean tb_atlas_file_rewrite (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbAtlasFile, tb_atlas_file_free)
