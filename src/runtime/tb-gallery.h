/* A ready scene for each cause that a diagnosis names, opened as `gallery:CAUSE`. Any thread. */
#pragma once

#include "io/tb-document.h"

#define TB_GALLERY_PREFIX "gallery:"

typedef struct
{
  const char *cause;
  const char *title;       /* what a person sees; untranslated, as is the description */
  const char *description; /* one line */
  const char *sample;
  const char *keys; /* they give a size only if the bug needs it */
} TbExhibit;

/* The commonest first. Ended by an exhibit with no cause. */
extern const TbExhibit tb_gallery[];

gboolean tb_gallery_has_prefix (const char *location);

/* Replaces an initialised document. Ignores letter case. The error lists the causes. */
gboolean tb_gallery_load (TbDocument *document, const char *location, GError **error);
