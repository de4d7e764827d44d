/* The sprites of a .meta whose Sprite Mode is Multiple. Their rectangles count from the lower left. */
#include <math.h>

#include "io/engine/tb-frame-list.h"
#include "io/engine/tb-import-private.h"

#define SUFFIX ".meta"

typedef struct
{
  TbFrameList frames;
  GBytes *text;
  TbUnityNode *root;
  const GPtrArray *sprites;
} Sheet;

static void
sheet_free (gpointer data)
{
  Sheet *sheet = data;

  tb_frame_list_clear (&sheet->frames);
  g_bytes_unref (sheet->text);
  g_clear_pointer (&sheet->root, tb_unity_node_free);
  g_free (sheet);
}

/* The texels that it touches, as a rectangle may lie between them. */
static TbRectangle
get_rectangle (const TbUnityNode *sprite)
{
  double x = tb_unity_node_get_number (sprite, "rect/x", -1);
  double y = tb_unity_node_get_number (sprite, "rect/y", -1);
  double right = ceil (x + tb_unity_node_get_number (sprite, "rect/width", 0));
  double top = ceil (y + tb_unity_node_get_number (sprite, "rect/height", 0));

  return (TbRectangle){ (int) floor (x), (int) floor (y), (int) (right - floor (x)),
                        (int) (top - floor (y)) };
}

static gboolean
read_unity (TbAtlasFile *atlas_file, TbAtlasFileContent *content, GError **error)
{
  Sheet *sheet = atlas_file->data = g_new0 (Sheet, 1);
  const char *path = atlas_file->files->pdata[0];

  tb_frame_list_init (&sheet->frames);
  sheet->frames.counts_from_bottom = TRUE;
  sheet->text = g_bytes_ref (content->text);
  if (!(sheet->root = tb_unity_text_parse (content->text, error)))
    return FALSE;
  if (!(sheet->sprites = tb_unity_import_get_sprites (tb_unity_import_find (sheet->root))))
    return tb_atlas_file_fail (error, _ ("It cuts its image into no sprites; open the image beside it"));

  TbPage *page = tb_atlas_file_add_page (atlas_file, g_strndup (path, strlen (path) - strlen (SUFFIX)));
  for (guint i = 0; i < sheet->sprites->len; i++)
    {
      const TbUnityNode *sprite = sheet->sprites->pdata[i];
      const TbUnityNode *name = tb_unity_node_find (sprite, "name");

      if (tb_frame_list_add (&sheet->frames, page, get_rectangle (sprite),
                             name && name->value ? name->value : "", error)
          < 0)
        return FALSE;
    }
  g_string_append (atlas_file->note, _ ("Unity sprite sheet"));
  return TRUE;
}

static void
shift (GArray *edits, const TbUnityNode *sprite, const char *path, int distance)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (distance != 0)
    tb_text_edits_add (edits, tb_unity_node_find (sprite, path)->range,
                       g_ascii_formatd (digits, sizeof digits, "%.9g",
                                        tb_unity_node_get_number (sprite, path, 0) + distance));
}

static gboolean
rewrite_unity (TbAtlasFile *atlas_file, const TbRewrite *rewrite, GError **error)
{
  const Sheet *sheet = atlas_file->data;
  const TbAtlas *atlas = &rewrite->atlases[0];
  GArray *frames = sheet->frames.pages->pdata[0];
  g_autoptr (GArray) edits = tb_text_edits_new ();
  g_autofree char *name = g_strconcat (rewrite->images[0], SUFFIX, NULL);

  for (guint i = 0; i < frames->len; i++)
    {
      int index = g_array_index (frames, TbListedFrame, i).index;

      if (index == TB_NO_CELL)
        continue;

      TbRectangle from = get_rectangle (sheet->sprites->pdata[i]);
      TbRectangle to = tb_atlas_get_packed_cell (atlas, index);
      shift (edits, sheet->sprites->pdata[i], "rect/x", to.x - from.x);
      shift (edits, sheet->sprites->pdata[i], "rect/y", atlas->size[1] - to.y - to.height - from.y);
    }

  double max_size =
      tb_unity_node_get_number (sheet->root, "TextureImporter/maxTextureSize", TB_IMAGE_MAX_SIDE);
  if (MAX (atlas->size[0], atlas->size[1]) > max_size)
    g_ptr_array_add (
        atlas_file->notes,
        g_strdup_printf (_ ("Unity will shrink the sheet unless its Max Size is above %d."), (int) max_size));

  g_autoptr (GBytes) text = tb_text_edits_apply (edits, sheet->text);
  return rewrite->add_file (name, text, rewrite->data, error);
}

static gboolean
recognises (const TbAtlasFileContent *content)
{
  return g_strcmp0 (content->suffix, SUFFIX) == 0 && tb_atlas_file_content_has (content, "TextureImporter:")
         && tb_atlas_file_content_has (content, " rect:");
}

const TbAtlasFileFormat tb_unity_format = {
  .suffixes = { SUFFIX },
  .recognises = recognises,
  .read = read_unity,
  .rewrite = rewrite_unity,
  .free_data = sheet_free,
  .measure_page = tb_frame_list_measure_page,
  .place_faces = tb_frame_list_place_faces,
  .is_sure = TRUE,
};
