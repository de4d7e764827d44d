/* What the files of the session share. */
#pragma once

#include "app/session/tb-session.h"
#include "app/session/tb-task.h"
#include "runtime/tb-history.h"

struct _TbSession
{
  GObject parent;

  TbWorker *worker;
  int device;
  TbHistory *history;
  TbDocument saved;
  TbSource *against;
  TbDocument held;   /* has no source until something is held */
  TbDocument faulty; /* for TB_BEFORE_CURE, the document that `cure` is for */
  TbScene cure;
  TbEngineChoice engine;
  TbDisplayOptions display;
  int pane_size[2];

  TbResult *result;
  int result_pixel_size; /* that of the display options when a result last had the document's size */
  gint64 request_time;
  guint rest; /* set while the last frame asked for was a hurried one */
  TbPixel hovered;
  TbPixel pinned;
  int material; /* may be past those of the present document */

  struct
  {
    TbTask *task; /* NULL unless a load runs */
    char *orphan; /* a scene file whose image was missing */

    /* The settings that the person had chosen before the last load, and what that load made of them */
    TbScene chosen;
    TbScene imposed;
  } loader;

  TbLesson *lesson;
  struct
  {
    TbHistory *history; /* NULL while nothing is set aside */
    TbDocument saved;
    TbSource *against;
    TbDocument held;
    TbDisplayOptions display;
  } own;
};

/* Asks for a frame of the document, and tells the views that it has changed. */
void tb_session_announce_document (TbSession *self);

/* Gives a request for the Before and After view its Before. */
void tb_session_add_before (TbSession *self, TbRequest *request);

/* The material under the pinned pixel, or else `fallback`. */
int tb_session_find_pinned_material (TbSession *self, int fallback);
