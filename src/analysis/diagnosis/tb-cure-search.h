/* The search for a cure, and the candidates that several causes share. */
#pragma once

#include "analysis/diagnosis/tb-cause.h"

/* Says which changes a person can make. */
typedef struct
{
  gboolean (*allows) (const TbScene *from, const TbScene *to, gconstpointer data);
  gconstpointer data;
} TbCureFilter;

typedef struct TbCureSearch TbCureSearch;

struct TbCureSearch
{
  TbTrialRenderer *renderer;
  TbCause cause;
  TbScene *scene;   /* as it was, until a cure is found */
  TbCauses refused; /* a cure must leave the scene without these too */

  /* A candidate is judged by every cause's experiment. These lead back to the table of causes, on which no
   * cause's own file depends. The last two are tb_cause_remove() and tb_cause_is_cured(). */
  gboolean (*try_scene) (const TbCureSearch *search, TbScene trial);
  gboolean (*remove) (TbTrialRenderer *renderer, TbScene *scene, TbCause cause);
  gboolean (*is_cured) (TbTrialRenderer *renderer, const TbScene *scene, TbCause cause);

  const TbCureFilter *filter; /* or NULL */
};

/* Each draws and measures its candidates. The first that cures becomes the search's scene. */
typedef gboolean TbCureFunc (const TbCureSearch *search);

static inline gboolean
tb_cure_try_scene (const TbCureSearch *search, TbScene trial)
{
  return search->try_scene (search, trial);
}

gboolean tb_cure_try_keys (const TbCureSearch *search, const char *keys);

/* From `deepest` up, so that as many levels stay as can. */
gboolean tb_cure_try_max_levels (const TbCureSearch *search, TbScene trial, int deepest);

TbCureFunc tb_cure_try_removal;
TbCureFunc tb_cure_try_nearest;
TbCureFunc tb_cure_try_no_mips;
TbCureFunc tb_cure_try_fewer_levels;

/* tb-cure-padding.c: room between what a filter reads and what it must not. */
TbCureFunc tb_cure_try_padding;
TbCureFunc tb_cure_try_gutter;
TbCureFunc tb_cure_try_larger_tiles;
TbCureFunc tb_cure_try_inset;
