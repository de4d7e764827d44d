/* The built-in images, named by `sample:NAME`. Each is generated, and the same every time. Any thread. */
#pragma once

#include "asset/tb-asset.h"

typedef struct
{
  const char *name;
  const char *label; /* untranslated */
  TbImage *(*generate) (void);
  gboolean is_special;              /* it is there for the gallery or a lesson, and a menu may leave it out */
  void (*add_map) (TbAsset *asset); /* gives the image's asset its regions and faces; NULL for most */
} TbSample;

/* Ended by a sample with no name. */
extern const TbSample tb_samples[];

/* Ignores letter case. The error lists the names. */
const TbSample *tb_sample_find (const char *name, GError **error);
