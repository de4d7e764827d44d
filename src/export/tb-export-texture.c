/* The exports that write a texture with its levels: one file, or for a split one a tile. */
#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "export/tb-export-private.h"
#include "image/tb-cube.h"
#include "io/container/tb-container-writer.h"
#include "scene/tb-key.h"

#define BLOCK_SIDE 4

/* Reverses the first `n_rows` rows of indices in eight bytes that start with `skipped` bits of endpoints. */
static guint64
flip_indices (guint64 bits, int skipped, int n_rows)
{
  int row_bits = (64 - skipped) / BLOCK_SIDE;
  guint64 flipped = bits & ((1ULL << skipped) - 1);

  for (int row = 0; row < n_rows; row++)
    flipped |= (bits >> (skipped + row * row_bits) & ((1ULL << row_bits) - 1))
               << (skipped + (n_rows - 1 - row) * row_bits);
  return flipped;
}

/* A block of BC1 is eight bytes of colour, and BC3 puts eight of alpha before them. */
static GBytes *
flip_blocks (GBytes *blocks, const TbImage *level, TbFormat format, GError **error)
{
  int height = level->height;
  gsize size;
  const guint64 *from = g_bytes_get_data (blocks, &size);
  gsize n_rows = (height + BLOCK_SIDE - 1) / BLOCK_SIDE;
  gsize row_length = size / sizeof *from / n_rows;
  guint64 *to = g_try_malloc (size);

  if (!to)
    {
      tb_image_set_memory_error (level->width, height, error);
      return NULL;
    }

  for (gsize row = 0; row < n_rows; row++)
    for (gsize n = 0; n < row_length; n++)
      to[(n_rows - 1 - row) * row_length + n] =
          flip_indices (from[row * row_length + n], format == TB_FORMAT_BC3 && n % 2 == 0 ? 16 : 32,
                        MIN (height, BLOCK_SIDE));
  return g_bytes_new_take (to, size);
}

/* Our blocks start at the bottom, and a file's at the top. Where the two grids differ, there is no way but to
 * encode the level again. */
static GBytes *
new_top_down_blocks (const TbExport *export, const TbImage *level, GBytes *blocks, GError **error)
{
  TbFormat format = export->document->scene.recipe.format;

  if (level->height < BLOCK_SIDE || level->height % BLOCK_SIDE == 0)
    return flip_blocks (blocks, level, format, error);

  TbDriver *driver = tb_runtime_get_driver (export->runtime, error);
  g_autoptr (TbImage) flipped = driver ? tb_image_try_new (level->width, level->height, error) : NULL;
  g_autoptr (TbImage) decoded = flipped ? tb_image_try_new (level->width, level->height, error) : NULL;

  if (!decoded)
    return NULL;
  for (int y = 0; y < level->height; y++)
    memcpy (tb_image_get_row (flipped, level->height - 1 - y), tb_image_get_row (level, y),
            level->width * sizeof (TbRgba));
  return tb_driver_compress (driver, flipped, format, decoded, error);
}

/* The file for `n_faces` textures of the set, from `first` on. */
static GBytes *
encode (const TbExport *export, TbContainerWriter write, const TbTextureSet *textures, int first, int n_faces,
        GError **error)
{
  g_autoptr (GPtrArray) owned = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  TbTexture copies[TB_CUBE_FACES];
  const TbTexture *faces[TB_CUBE_FACES];

  for (int n = 0; n < n_faces; n++)
    {
      TbTexture *face = &copies[n];

      *face = *tb_texture_set_get (textures, first + n);
      faces[n] = face;
      for (int level = 0; level < face->n_levels && face->blocks[level]; level++)
        {
          if (!(face->blocks[level] =
                    new_top_down_blocks (export, face->levels[level], face->blocks[level], error)))
            return NULL;
          g_ptr_array_add (owned, face->blocks[level]);
        }
    }

  TbScene stored = tb_export_get_stored_scene (export);
  return write (faces, n_faces, &stored);
}

typedef struct
{
  TbTileFolder folder;
  TbTextureSet *textures;
  TbContainerWriter write;
} Tiling;

static gboolean
write_tile (int index, gpointer data, GError **error)
{
  Tiling *tiling = data;
  g_autoptr (GBytes) contents =
      encode (tiling->folder.export, tiling->write, tiling->textures, index, 1, error);

  return contents && tb_tile_folder_add (&tiling->folder, index, contents, error);
}

/* WEBGL_compressed_texture_s3tc, and Direct3D 11's rule for block formats. Smaller levels are free. */
static gboolean
check_blocks (const TbDocument *document, GError **error)
{
  TbLayout layout;

  tb_layout_init (&layout, &document->scene, document->source->asset);

  int width = tb_layout_get_texture_size (&layout, 0);
  int height = tb_layout_get_texture_size (&layout, 1);
  if (!tb_format_has_blocks (document->scene.recipe.format)
      || (width % BLOCK_SIDE == 0 && height % BLOCK_SIDE == 0))
    return TRUE;

  g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
               _ ("The texture measures %d×%d, and WebGL and Direct3D refuse BC1 and BC3 unless both sides "
                  "are multiples of 4; change its size, or use format=rgba8"),
               width, height);
  return FALSE;
}

static gboolean
write_textures (const TbExport *export, TbOutput *output, TbContainerWriter write, const char *suffix,
                GError **error)
{
  const TbScene *scene = &export->document->scene;
  g_autoptr (TbTextureSet) textures =
      tb_texture_set_ref (tb_runtime_get_textures (export->runtime, export->document->source->asset, scene));

  if (!check_blocks (export->document, error))
    return FALSE;
  if (tb_scene_has_trait (scene, TB_TRAIT_TILES))
    {
      g_autofree char *format = tb_key_dup_value (tb_key_find ("format", NULL), scene);
      Tiling tiling = { .textures = textures, .write = write };

      return tb_tile_folder_init (&tiling.folder, export, output, suffix, error)
             && tb_texture_set_visit (textures, write_tile, &tiling, export->cancellable, error)
             && tb_tile_folder_add_manifest (
                 &tiling.folder, format,
                 tb_texture_count_given_levels (scene->tile_size, scene->tile_size, scene), error);
    }

  if (!tb_texture_set_build (textures, NULL, export->cancellable, error))
    return FALSE;
  tb_progress_set (export->progress, 0.5);

  g_autoptr (GBytes) contents =
      encode (export, write, textures, 0, tb_texture_set_get_count (textures), error);
  return contents && tb_output_add (output, NULL, contents, error);
}

gboolean
tb_export_write_ktx2 (const TbExport *export, TbOutput *output, GError **error)
{
  return write_textures (export, output, tb_container_write_ktx2, ".ktx2", error);
}

gboolean
tb_export_write_dds (const TbExport *export, TbOutput *output, GError **error)
{
  return write_textures (export, output, tb_container_write_dds, ".dds", error);
}
