/* What the searches for a cure share. */
#pragma once

#include "analysis/diagnosis/tb-cure.h"

typedef struct
{
  TbTrialRenderer *renderer;
  TbCause cause;
  TbScene *scene;   /* as it was, until a cure is found */
  TbCauses refused; /* a cure must leave the scene without these too */
} TbCureSearch;

/* Each draws and measures its candidates. The first that cures becomes the search's scene. */
typedef gboolean TbCureFunc (const TbCureSearch *search);

gboolean tb_cure_try_scene (const TbCureSearch *search, TbScene trial);
gboolean tb_cure_try_keys (const TbCureSearch *search, const char *keys);
TbCureFunc tb_cure_try_removal;

/* From `deepest` up, so that as many levels stay as can. */
gboolean tb_cure_try_max_levels (const TbCureSearch *search, TbScene trial, int deepest);

/* tb-cure-padding.c: room between what a filter reads and what it must not. */
TbCureFunc tb_cure_try_padding;
TbCureFunc tb_cure_try_gutter;
TbCureFunc tb_cure_try_larger_tiles;
TbCureFunc tb_cure_try_inset;
