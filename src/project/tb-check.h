/* What will go wrong with one asset in its engine, wherever the camera is. Texts are translated, and keys are
 * text for tb_scene_set_all(). A check holds no image. Immutable and counted. */
#pragma once

#include "project/tb-project.h"
#include "runtime/tb-diagnosis.h"
#include "runtime/tb-risk.h"

typedef enum
{
  TB_SEVERITY_NONE,
  TB_SEVERITY_WARNING,
  TB_SEVERITY_ERROR, /* a person would plainly see it */
} TbSeverity;

typedef struct
{
  TbFinding finding; /* its cause, title, sentence and cures; its statistics are of a small trial frame */
  TbSeverity severity;
  char *image; /* the name of the page that has it, if the asset is a map or an atlas file; else NULL */

  /* What shows it at its worst, camera included: the keys, and the level of an LDtk project or NULL. */
  char *view;
  char *level;

  /* With TB_CHECK_CROPS, PNG files of that view, as it is and with the first cure. The second may be NULL. */
  GBytes *crops[2];
} TbCheckFinding;

typedef struct
{
  TbProject *project;
  const TbProjectAsset *asset; /* has its path */
  TbAssetKind kind;
  TbEngineChoice engine; /* as it was checked; `engine.engine` is NULL for none */

  TbSeverity severity; /* the worst of its findings' */
  GArray *findings;    /* TbCheckFinding, the worst first */
  GArray *risks;       /* TbRisk */
  char *error;         /* why it could not be read, or NULL */

  char *subject;         /* what it was taken for, in a sentence; NULL if it was not opened */
  char *settings;        /* the main keys that it was drawn with, likewise */
  GPtrArray *unmeasured; /* sentences on what was not looked at; with any, it is not known to be clean */
  GPtrArray *notes;      /* its source's */
} TbCheck;

typedef enum
{
  TB_CHECK_CROPS = 1 << 0,
  TB_CHECK_NO_RISKS = 1 << 1,
} TbCheckFlags;

/* Checks one asset on the runtime's thread. `arguments` open it, or are NULL for its own. A failure is the
 * check's `error`. */
TbCheck *tb_check_new (TbProject *project, const TbProjectAsset *asset, const TbArguments *arguments,
                       TbCheckFlags flags, TbRuntime *runtime, GCancellable *cancellable);

TbCheck *tb_check_ref (TbCheck *check);
void tb_check_unref (TbCheck *check);

/* Called on any thread as each asset is done, but never twice at once. The check is lent. */
typedef void TbCheckFunc (TbCheck *check, int n_done, gpointer data);

/* Checks every asset, on several threads, and returns when all are done: a TbCheck for each, in their order.
 * It fails only if it is cancelled. `func` may be NULL. */
GPtrArray *tb_project_check (TbProject *project, TbCheckFlags flags, TbCheckFunc *func, gpointer data,
                             GCancellable *cancellable, GError **error);

/* Arguments for tb_arguments_open() that show a finding at its worst. With NULL, the asset as it was checked.
 */
void tb_check_init_arguments (const TbCheck *check, const TbCheckFinding *finding, TbArguments *arguments);

TbCauses tb_check_get_causes (const TbCheck *check);

/* Whether it was read, wholly looked at, and has no finding. */
gboolean tb_check_is_clean (const TbCheck *check);

/* For sorting an array of checks: errors, then files that cannot be read, warnings, the unmeasured and the
 * clean, and by path within each. */
int tb_check_compare (gconstpointer first, gconstpointer second);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbCheck, tb_check_unref)
