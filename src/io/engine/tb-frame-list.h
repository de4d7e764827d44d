/* Frames that an engine's file lists without giving its images' sizes. As in the engines, one that lies
 * outside its image is left out. */
#pragma once

#include "io/atlas/tb-atlas-file-private.h"

typedef struct
{
  TbRectangle rectangle;
  char *name;
  int index; /* among its page's regions once that is measured, or TB_NO_CELL */
} TbListedFrame;

typedef struct
{
  GPtrArray *pages; /* for each, a GArray of TbListedFrame */
  GArray *faces;    /* of a map, whose regions count in those arrays; with none, each frame is shown once */
  int n_frames;
  gboolean counts_from_bottom;
} TbFrameList;

void tb_frame_list_init (TbFrameList *list);
void tb_frame_list_clear (TbFrameList *list);

/* Returns its place in the page's array, or -1 past the limit. */
int tb_frame_list_add (TbFrameList *list, const TbPage *page, TbRectangle rectangle, const char *name,
                       GError **error);

/* A format's `measure_page` and `place_faces`, where its data starts with a TbFrameList. Every page must have
 * a frame listed. */
void tb_frame_list_measure_page (const TbAtlasFile *atlas_file, int index, const TbImage *image);
gboolean tb_frame_list_place_faces (TbAtlasFile *atlas_file, GError **error);
