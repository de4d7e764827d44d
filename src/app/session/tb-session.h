/* The state of one window: the document and its history, the loader, the display options, the latest result,
 * and the hovered and pinned pixels. Views learn of changes from its signals. Main thread only.
 *
 * Signals without arguments:
 *   document-changed  display-changed  result-changed  pixel-changed  pinned  query-changed  busy-changed
 *   lesson-changed  engine-changed  diagnosis-wanted (a file was opened for its faults)
 * and with:
 *   message (const char *text, const TbOffer *offer)
 *   project-wanted (const char *const *paths, const TbArguments *flags): folders or several files were opened
 *   load-progress (const char *name, double fraction): `name` is NULL once the load is over
 *   confirm (GClosure *floating): a load would replace the scene. The one handler takes the closure, and
 *     calls it with the session if the person agrees. */
#pragma once

#include <adwaita.h>

#include "lessons/tb-lesson-file.h"
#include "runtime/tb-result.h"

#define TB_RESOURCES "/io/github/texelbench/"
#define TB_MAX_LOUPE 96

typedef enum
{
  TB_ARRANGE_SIDE_BY_SIDE,
  TB_ARRANGE_WIPE,
  TB_ARRANGE_FLIP,
  TB_ARRANGE_DIFFERENCE,
  TB_ARRANGE_PAIR, /* the two pictures, with no map */
  TB_ARRANGE_ONE,  /* the second alone: the reference, or After */
} TbArrangement;

/* What fills the middle of the window. The first few are the comparisons, in their order. */
typedef enum
{
  TB_VIEW_KIND_DRIVER,
  TB_VIEW_KIND_SEAMS,
  TB_VIEW_KIND_LEVELS,
  TB_VIEW_KIND_BEFORE_AFTER,
  TB_VIEW_KIND_PYRAMID,
  TB_VIEW_KIND_SPACE,
  TB_VIEW_KIND_CONTACT_SHEET,
  TB_VIEW_KIND_CODE,
  TB_N_VIEW_KINDS,
} TbViewKind;

static inline gboolean
tb_view_kind_is_comparison (TbViewKind view)
{
  return view <= TB_VIEW_KIND_BEFORE_AFTER;
}

/* What the document is compared with in the Before and After view. */
typedef enum
{
  TB_BEFORE_LAST_CHANGE,
  TB_BEFORE_HELD,
  TB_BEFORE_CURE, /* the document with its faults cured, until any setting changes */
} TbBeforeKind;

/* How results are shown. None of it changes the scene, so undo leaves it alone. */
typedef struct
{
  TbViewKind view;
  TbCompareOptions compare; /* its comparison and `adds_seams` follow the view */
  TbArrangement arrangement;
  gboolean is_flipped; /* to the second picture */
  double wipe;         /* the share of the pane that shows the first */
  TbBeforeKind before;
  gboolean shares_camera; /* Before is seen through the present camera */
  gboolean fills;         /* a frame of fixed size fills its pane, even if that takes a fraction */
  gboolean outlines;
  int loupe;      /* screen pixels to one of the frame; 0 is off */
  int pixel_size; /* device pixels to one of a frame that follows the window */
  TbPoint focus;  /* what a pane too small for the frame centres on, from 0 to 1 across the frame */
} TbDisplayOptions;

typedef struct
{
  gboolean is_set;
  int x, y;
} TbPixel;

/* A button beside a message, which sets scene keys such as "overlap=4". */
typedef struct
{
  const char *label;
  const char *settings;
  const char *action; /* in place of the settings */
} TbOffer;

#define TB_TYPE_SESSION (tb_session_get_type ())
G_DECLARE_FINAL_TYPE (TbSession, tb_session, TB, SESSION, GObject)

TbSession *tb_session_new (int device);

/* Stops the worker and the loader. The session reports nothing more after this. */
void tb_session_close (TbSession *self);

/* Its source is NULL until the first image has loaded. */
const TbDocument *tb_session_get_document (TbSession *self);
const TbScene *tb_session_get_scene (TbSession *self);

/* Each makes one step of undo; see tb_history_push() for `gesture`. A change that is not valid leaves the
 * document as it was and gives a message. */
gboolean tb_session_set_document (TbSession *self, const TbDocument *document, gconstpointer gesture);
gboolean tb_session_set_scene (TbSession *self, const TbScene *scene, gconstpointer gesture);
gboolean tb_session_apply (TbSession *self, const char *settings);

gboolean tb_session_can_undo (TbSession *self, int direction);
void tb_session_undo (TbSession *self, int direction);

/* A lesson sets the person's own document aside, with its undo steps and display options, and NULL brings
 * them back.
 */
TbLesson *tb_session_get_lesson (TbSession *self);
void tb_session_set_lesson (TbSession *self, TbLesson *lesson);
const TbDocument *tb_session_get_own_document (TbSession *self);

/* In a lesson, starts afresh from a valid document, with nothing to undo. */
void tb_session_restart (TbSession *self, const TbDocument *document);

/* `document` is what its scene file now holds. */
void tb_session_mark_saved (TbSession *self, const TbDocument *document);
gboolean tb_session_has_unsaved_changes (TbSession *self);

/* The document as its scene file was last known to hold it, or failing that the document itself. */
const TbDocument *tb_session_get_saved (TbSession *self);

/* The name of the scene file or else of the image, after a dot if there are unsaved changes. */
char *tb_session_dup_title (TbSession *self);

/* In device pixels. The frame takes this size unless the document fixes its own. */
void tb_session_set_pane_size (TbSession *self, int width, int height);

const TbDisplayOptions *tb_session_get_display_options (TbSession *self);
void tb_session_set_display_options (TbSession *self, const TbDisplayOptions *display);

/* A frame from elsewhere, judged in place of the driver's; NULL for none. */
TbSource *tb_session_get_against (TbSession *self);
void tb_session_set_against (TbSession *self, TbSource *frame);

/* Holds a document, and makes it the Before; NULL goes back to the state before the last change. */
void tb_session_set_before (TbSession *self, const TbDocument *document);

/* The same for the present scene with these keys, which cure it. */
void tb_session_preview_cure (TbSession *self, const char *keys);

gboolean tb_session_has_held (TbSession *self);

/* The engine for files that do not name their own. Setting it also gives the document its preset, as a step
 * of undo. `engine` may be NULL. */
const TbEngineChoice *tb_session_get_engine (TbSession *self);
void tb_session_set_engine (TbSession *self, const TbEngine *engine, gboolean is_pixel_art);

int tb_session_get_device (TbSession *self);
void tb_session_set_device (TbSession *self, int device);

/* NULL until the first frame. It may lag behind the document. */
TbResult *tb_session_get_result (TbSession *self);
TbWorker *tb_session_get_worker (TbSession *self);

/* Whether the result is that of the document and the compare options as they are now. */
gboolean tb_session_is_settled (TbSession *self);

/* Whether the result is still to be replaced by one with its slow parts. */
gboolean tb_session_is_hurried (TbSession *self);

/* Both are unset where they lie outside the result's frame. */
TbPixel tb_session_get_hovered (TbSession *self);
TbPixel tb_session_get_pinned (TbSession *self);
void tb_session_set_hovered (TbSession *self, TbPixel pixel);

/* With `brings_into_view`, panes that show only part of the frame centre on it. */
void tb_session_set_pinned (TbSession *self, TbPixel pixel, gboolean brings_into_view);

/* Of the materials that the scene draws, the one that views of a single texture show. It follows the pinned
 * pixel, and choosing another releases the pin. A change is a display-changed. */
int tb_session_get_material (TbSession *self);
void tb_session_set_material (TbSession *self, int material);
int tb_session_count_materials (TbSession *self);

/* The scene as that material is drawn with it. */
TbScene tb_session_get_material_scene (TbSession *self);

/* NULL where the scene draws only one, which then needs no name. */
const char *tb_session_get_material_name (TbSession *self, int material);

/* `offer` may be NULL. */
void tb_session_tell (TbSession *self, const char *text, const TbOffer *offer);
