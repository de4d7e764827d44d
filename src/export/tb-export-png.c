/* The exports that write PNG: the whole image, or its tiles. Both keep the depth of the source. */
#include "base/tb-parallel.h"
#include "export/tb-export-private.h"
#include "io/image/tb-png-writer.h"

static TbFileNote
get_note (const TbScene *scene, const TbImage *source)
{
  if (tb_scene_is_premultiplied (scene, source))
    return (TbFileNote){ TB_CLAIM_PREMULTIPLIED };
  return (TbFileNote){ scene->recipe.alpha == TB_ALPHA_SPREAD ? TB_CLAIM_STRAIGHT : TB_CLAIM_NONE };
}

static gboolean
pack (const TbAtlas *atlas, const TbScene *scene, TbImage **image, GError **error)
{
  g_autoptr (TbImage) unpacked = *image;

  return !unpacked || (*image = tb_atlas_new_packed (atlas, unpacked, scene, error));
}

GBytes *
tb_export_new_png (const TbScene *scene, TbMaterial *material, TbImage16 *image, TbGrid grid,
                   GCancellable *cancellable, GError **error)
{
  TbFileNote note = get_note (scene, material->image);
  TbAtlas atlas;

  if (!tb_image16_treat_alpha (image, material, scene, error))
    return NULL;

  if (tb_scene_has_trait (scene, TB_TRAIT_CELLS))
    {
      tb_atlas_init (&atlas, scene, material);
      if (!pack (&atlas, scene, &image->high, error) || !pack (&atlas, scene, &image->low, error))
        return NULL;
    }
  note.grid = grid;
  return tb_png_encode (image, TB_PNG_RGBA, TB_PNG_SMALL, &note, cancellable, error);
}

gboolean
tb_export_add_png (const TbExport *export, TbOutput *output, const TbScene *scene, const char *name,
                   TbMaterial *material, TbImage16 *image, GError **error)
{
  g_autoptr (GBytes) png = tb_export_new_png (
      scene, material, image, tb_export_get_known_grid (export, scene, material), export->cancellable, error);

  return png && tb_output_add (output, name, png, error);
}

gboolean
tb_export_write_image (const TbExport *export, TbOutput *output, GError **error)
{
  const TbSource *source = export->document->source;
  g_auto (TbImage16) image = { NULL };

  return tb_source_load_16_bits (source, &image, export->cancellable, error)
         && tb_export_add_png (export, output, &export->document->scene, NULL, source->material, &image,
                               error);
}

typedef struct
{
  TbTileFolder folder;
  TbImage16 image;
  TbPngChannels channels;
  TbFileNote note;
  GError *error; /* atomic: the first one wins */
} Cutting;

static gboolean
cut_tile (Cutting *cutting, int index, GError **error)
{
  const TbLayout *layout = &cutting->folder.layout;
  int x = tb_layout_get_tile_origin (layout, index % layout->count[0]);
  int y = tb_layout_get_tile_origin (layout, index / layout->count[0]);
  int side = layout->scene->tile_size;
  g_auto (TbImage16) tile = { tb_image_new_part (cutting->image.high, x, y, side, side, error) };

  if (!tile.high
      || (cutting->image.low
          && !(tile.low = tb_image_new_part (cutting->image.low, x, y, side, side, error))))
    return FALSE;

  g_autoptr (GBytes) png = tb_png_encode (&tile, cutting->channels, TB_PNG_SMALL, &cutting->note,
                                          cutting->folder.export->cancellable, error);
  return png && tb_tile_folder_add (&cutting->folder, index, png, error);
}

static void
cut_one (int index, gpointer data)
{
  Cutting *cutting = data;
  GError *error = NULL;

  if (!g_atomic_pointer_get (&cutting->error) && !cut_tile (cutting, index, &error)
      && !g_atomic_pointer_compare_and_exchange (&cutting->error, NULL, error))
    g_error_free (error);
}

gboolean
tb_export_write_tiles (const TbExport *export, TbOutput *output, GError **error)
{
  static const char *const names[] = {
    [TB_PNG_GRAY] = "gray", [TB_PNG_GRAY_ALPHA] = "gray-alpha", [TB_PNG_RGB] = "rgb", [TB_PNG_RGBA] = "rgba"
  };
  g_auto (TbImage16) image = { NULL };
  const TbSource *source = export->document->source;
  Cutting cutting = { .note = get_note (&export->document->scene, source->image) };

  if (!tb_tile_folder_init (&cutting.folder, export, output, ".png", error)
      || !tb_source_load_16_bits (source, &image, export->cancellable, error)
      || !tb_image16_treat_alpha (&image, source->material, &export->document->scene, error))
    return FALSE;

  cutting.image = image;
  cutting.channels = tb_png_find_channels (&image);
  tb_parallel_for (tb_layout_get_n_textures (&cutting.folder.layout), cut_one, &cutting);
  if (cutting.error)
    {
      g_propagate_error (error, cutting.error);
      return FALSE;
    }

  g_autofree char *format = g_strdup_printf ("%s%d", names[cutting.channels], image.low ? 16 : 8);
  return tb_tile_folder_add_manifest (&cutting.folder, format, 1, error);
}
