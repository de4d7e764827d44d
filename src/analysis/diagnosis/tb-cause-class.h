/* All that the program knows of one cause. Each has a file under causes/ that defines its `tb_cause_NAME`,
 * and a row in tb-cause.h. Texts are untranslated. */
#pragma once

#include <glib/gi18n.h>

#include "analysis/diagnosis/tb-cure-search.h"
#include "analysis/diagnosis/tb-experiment.h"

/* One way to cure: scene keys or a search. `is_main` marks the place of the main cure in the list. */
typedef struct
{
  const char *keys;
  TbCureFunc *search;
  gboolean is_main;
} TbCure;

typedef struct
{
  const char *name;
  const char *title;

  /* The sentence that holds in most scenes, and a function that gives another, or NULL, for this one. */
  const char *sentence;
  char *(*dup_sentence) (const TbDrawList *list, const TbScene *cured);

  /* The experiment. `remove` changes the scene so that it cannot have the cause, and leaves one that does not
   * have it. It is NULL if no setting takes the cause away. */
  void (*remove) (TbTrialRenderer *renderer, TbScene *scene);
  TbMeasureFunc *measure;
  gboolean stays; /* it hides no later cause, so those are measured with it left in */

  /* The main cure keeps the picture as it was meant; NULL if there is none. The list has the most practical
   * first: what keeps the picture, and then what gives up more and more. */
  TbCureFunc *cure;
  TbCure cures[TB_MAX_CURES];

  TbExhibit exhibit; /* without its `cause` */
} TbCauseClass;

#define TB_CAUSE_ROW_CLASS(constant, name, place) extern const TbCauseClass tb_cause_##name;
TB_CAUSES (TB_CAUSE_ROW_CLASS)

const TbCauseClass *tb_cause_get_class (TbCause cause);
