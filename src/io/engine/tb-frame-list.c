#include "io/engine/tb-frame-list.h"

#include <math.h>

#include "io/atlas/tb-sprite-list.h"

static void
frame_clear (gpointer frame)
{
  g_free (((TbListedFrame *) frame)->name);
}

void
tb_frame_list_init (TbFrameList *list)
{
  *list = (TbFrameList){ g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                         g_array_new (FALSE, FALSE, sizeof (TbFace)) };
}

void
tb_frame_list_clear (TbFrameList *list)
{
  g_ptr_array_unref (list->pages);
  g_array_unref (list->faces);
}

int
tb_frame_list_add (TbFrameList *list, const TbPage *page, TbRectangle rectangle, const char *name,
                   GError **error)
{
  if (++list->n_frames > TB_MAX_QUADS)
    {
      tb_atlas_file_fail (error, _ ("It has more than %d frames, which is the limit"), TB_MAX_QUADS);
      return -1;
    }
  while ((int) list->pages->len <= page->index)
    {
      GArray *added = g_array_new (FALSE, FALSE, sizeof (TbListedFrame));

      g_array_set_clear_func (added, frame_clear);
      g_ptr_array_add (list->pages, added);
    }

  GArray *frames = list->pages->pdata[page->index];
  TbListedFrame frame = { rectangle, g_strdup (name), TB_NO_CELL };
  g_array_append_val (frames, frame);
  return (int) frames->len - 1;
}

static gboolean
lies_in (TbRectangle rectangle, const TbImage *image)
{
  return rectangle.x >= 0 && rectangle.y >= 0 && rectangle.width > 0 && rectangle.height > 0
         && rectangle.width <= image->width - rectangle.x && rectangle.height <= image->height - rectangle.y;
}

void
tb_frame_list_measure_page (const TbAtlasFile *atlas_file, int index, const TbImage *image)
{
  const TbFrameList *list = atlas_file->data;
  TbPage *page = atlas_file->pages->pdata[index];
  GArray *frames = list->pages->pdata[index];

  for (guint i = 0; i < frames->len; i++)
    {
      TbListedFrame *frame = &g_array_index (frames, TbListedFrame, i);

      if (!lies_in (frame->rectangle, image))
        continue;
      if (list->counts_from_bottom)
        frame->rectangle.y = image->height - frame->rectangle.y - frame->rectangle.height;
      frame->index = tb_regions_add_frame (page->regions, frame->rectangle, frame->name);
    }

  int n_outside = (int) (frames->len - page->regions->frames->len);
  g_autofree char *name = g_filename_display_basename (page->image);
  if (n_outside > 0)
    g_ptr_array_add (atlas_file->notes,
                     g_strdup_printf (ngettext ("%d frame lies outside “%s”, and is left out.",
                                                "%d frames lie outside “%s”, and are left out.", n_outside),
                                      n_outside, name));
  tb_page_end_frames (page);
}

static void
show_each_frame (TbAtlasFile *atlas_file, const TbFrameList *list)
{
  for (guint page = 0; page < list->pages->len; page++)
    {
      const GArray *frames = list->pages->pdata[page];

      for (guint i = 0; i < frames->len; i++)
        {
          const TbListedFrame *frame = &g_array_index (frames, TbListedFrame, i);
          TbRectangle box = { 0, 0, frame->rectangle.width, frame->rectangle.height };
          TbFace face = { frame->index, 0, 0, 0, box.width, box.height, 1, (int) page };

          if (frame->index == TB_NO_CELL)
            continue;
          g_array_append_val (atlas_file->faces, face);
          g_array_append_val (atlas_file->boxes, box);
        }
    }
  if (atlas_file->faces->len > 0)
    tb_faces_lay_out (atlas_file->faces, (TbRectangle *) atlas_file->boxes->data, atlas_file->extent);
}

static void
move_to_origin (TbAtlasFile *atlas_file)
{
  TbFace *faces = (TbFace *) atlas_file->faces->data;
  double low[2] = { INFINITY, INFINITY };

  for (guint i = 0; i < atlas_file->faces->len; i++)
    {
      low[0] = MIN (low[0], faces[i].x);
      low[1] = MIN (low[1], faces[i].y);
    }
  for (guint i = 0; i < atlas_file->faces->len; i++)
    {
      faces[i].x -= low[0];
      faces[i].y -= low[1];
      atlas_file->extent[0] = MAX (atlas_file->extent[0], faces[i].x + faces[i].width);
      atlas_file->extent[1] = MAX (atlas_file->extent[1], faces[i].y + faces[i].height);
    }
}

gboolean
tb_frame_list_place_faces (TbAtlasFile *atlas_file, GError **error)
{
  const TbFrameList *list = atlas_file->data;

  for (guint i = 0; i < list->faces->len; i++)
    {
      TbFace face = g_array_index (list->faces, TbFace, i);

      face.region =
          g_array_index ((GArray *) list->pages->pdata[face.material], TbListedFrame, face.region).index;
      if (face.region != TB_NO_CELL)
        g_array_append_val (atlas_file->faces, face);
    }
  if (atlas_file->faces->len > 0)
    move_to_origin (atlas_file);
  else
    show_each_frame (atlas_file, list);
  return atlas_file->faces->len > 0 || tb_atlas_file_fail (error, _ ("None of its frames lies in its image"));
}
