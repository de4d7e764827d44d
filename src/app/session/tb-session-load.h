/* How a session opens files: on a thread of their own, one load at a time. A newer one cancels it. */
#pragma once

#include "app/session/tb-session.h"
#include "runtime/tb-arguments.h"

#define TB_FIRST_SAMPLE TB_SAMPLE_PREFIX "terrain"

/* Sets what was opened apart from what the file dialog adds to the recent files, such as exports. */
#define TB_RECENT_GROUP "texelbench-sources"

/* The command line's source and keys. With no source, or if it fails, a sample opens. */
void tb_session_start (TbSession *self, const TbArguments *arguments);

/* An image keeps the present settings with the camera reset, unless `scene` gives others. */
void tb_session_open (TbSession *self, const char *location, const TbScene *scene);

/* Folders, or several files: they are listed and checked, and the document stays. */
void tb_session_open_project (TbSession *self, const char *const *paths);

/* Exactly as the arguments say, with no settings carried over. With `is_faulty`, its diagnosis shows. */
void tb_session_open_arguments (TbSession *self, const TbArguments *arguments, gboolean is_faulty);

/* Another level of the same project, with the same settings, as a step of undo. */
void tb_session_open_level (TbSession *self, const char *level);

/* Whatever its name. The others open a lesson too where tb_lesson_is_location() says so. */
void tb_session_open_lesson (TbSession *self, const char *location);

/* A temporary file, deleted afterwards, whose image then exists only in memory. */
void tb_session_open_pasted (TbSession *self, const char *path);

/* A frame to judge in place of the driver's. The scene takes its size. */
void tb_session_open_frame (TbSession *self, const char *path);

/* Opens the last scene file whose image was missing, with this image in its place. */
void tb_session_find_image (TbSession *self, const char *path);

typedef enum
{
  TB_RELOAD_SOURCE, /* the scene stays */
  TB_RELOAD_SCENE,
} TbReload;

typedef void TbReloadedFunc (const GError *error, gpointer data);

/* Reads the document's files again, as a step of undo. Returns FALSE, and does nothing, while another kind of
 * load runs. `done` is not called if this one is cancelled, or if the document is by then of another file. */
gboolean tb_session_reload (TbSession *self, TbReload what, TbReloadedFunc *done, gpointer data);

gboolean tb_session_is_loading (TbSession *self);
void tb_session_cancel_load (TbSession *self);
