/* A scene's sampler settings as source code for each graphics API and engine. What one cannot do is said in
 * a translated comment, and the nearest setting stands in. Any thread. */
#pragma once

#include "asset/tb-asset.h"

typedef struct TbCode TbCode;

typedef struct
{
  const char *name;
  const char *label; /* never translated */
  void (*write) (TbCode *code, const TbScene *scene);
  const char *premultiplied_blend; /* how it blends premultiplied texels, or NULL if it cannot */
  const char *srgb_format;         /* NULL where the written code chooses the colour space */
  gboolean starts_at_top;          /* t = 0 is the image's top row, and not its bottom one as in a scene */
} TbCodeApi;

/* Ended by an API with no name. */
extern const TbCodeApi tb_code_apis[];

/* Lines of text, each ended by a newline. With no API, those of all, under headings. The scene is valid for
 * the asset, and the code is that of one material. */
char *tb_code_dup (const TbCodeApi *api, const TbAsset *asset, int material, const TbScene *scene);
