/* What tb-session.c and tb-session-lesson.c share. */
#pragma once

#include "app/session/tb-session.h"
#include "runtime/tb-history.h"

struct _TbSession
{
  GObject parent;

  TbWorker *worker;
  int device;
  TbHistory *history;
  TbDocument saved;
  TbSource *against;
  TbDisplayOptions display;
  int pane_size[2];

  TbResult *result;
  int result_pixel_size; /* that of the look when a result last had the document's size */
  TbPixel hovered;
  TbPixel pinned;

  TbLesson *lesson;
  struct
  {
    TbHistory *history; /* NULL while nothing is set aside */
    TbDocument saved;
    TbSource *against;
    TbDisplayOptions display;
  } own;
};

/* Asks for a frame of the document, and tells the views that it has changed. */
void tb_session_announce_document (TbSession *self);

void tb_session_clear_lesson (TbSession *self);
