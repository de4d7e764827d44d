/* What each game engine does with a texture unless it is told otherwise. Plain data; any thread. */
#pragma once

#include "scene/tb-scene.h"

/* What the engine draws the asset as. */
typedef enum
{
  TB_USE_AUTO,
  TB_USE_SPRITE,
  TB_USE_TILE_MAP,
  TB_USE_MATERIAL,
} TbUse;

typedef enum
{
  TB_WHEN_ALWAYS,
  TB_WHEN_2D, /* a sprite or a tile map */
  TB_WHEN_TILE_MAP,
  TB_WHEN_MATERIAL,
  TB_WHEN_POWER_OF_TWO, /* every image's sides are */
  TB_WHEN_HAS_LEVELS,   /* the file brings mip levels */
  TB_WHEN_PIXEL_ART,
} TbWhen;

typedef struct
{
  TbWhen when;
  const char *keys;   /* for tb_scene_set_all() */
  const char *source; /* the file or the manual's page that says so */
} TbEngineFact;

typedef struct
{
  const char *name;          /* as --engine takes it */
  const char *label;         /* never translated, and nor is the version */
  const char *version;       /* that the facts were read in */
  const TbEngineFact *facts; /* a later one wins; ended by one with no keys */
} TbEngine;

/* Ended by an engine with no name. */
extern const TbEngine tb_engines[];

/* Also by its label or a usual spelling, such as "love2d", with or without its major version. */
const TbEngine *tb_engine_find (const char *name, GError **error);

typedef enum
{
  TB_GIVEN_ENGINE = 1 << 0,
  TB_GIVEN_PIXEL_ART = 1 << 1,
  TB_GIVEN_USE = 1 << 2,
} TbEngineGiven;

/* An engine and how it is used. A plain value, in which zero says nothing. */
typedef struct
{
  const TbEngine *engine; /* NULL for none */
  gboolean is_pixel_art;
  TbUse use;
  TbEngineGiven given; /* which of those three somebody has said */

  /* With no engine, 2D art is then linear, clamped, without mip levels and premultiplied on upload. Nobody
   * has stated that. */
  gboolean assumes_2d;
} TbEngineChoice;

/* "engine", "pixel-art" and "use", ended by NULL. */
extern const char *const tb_engine_choice_names[];

gboolean tb_engine_choice_has_name (const char *name);

/* `name` is one of those. The engine "none" is no engine. On failure the choice is unchanged. */
gboolean tb_engine_choice_set (TbEngineChoice *choice, const char *name, const char *value, GError **error);
const char *tb_engine_choice_get (const TbEngineChoice *choice, const char *name);

/* Takes what `over` has given. */
void tb_engine_choice_merge (TbEngineChoice *choice, const TbEngineChoice *over);

/* What some facts depend on. */
typedef struct
{
  gboolean is_power_of_two;
  gboolean has_levels;
} TbEngineTexture;

gboolean tb_engine_choice_holds (const TbEngineChoice *choice, TbWhen when, TbEngineTexture texture);

/* An engine that pads cells draws from a new texture, which has no mip levels. */
void tb_engine_drop_levels (TbScene *scene);

/* Sets the preset's keys, and returns those that it states. The use must not be TB_USE_AUTO. */
TbKeySet tb_engine_choice_apply (const TbEngineChoice *choice, TbEngineTexture texture, TbScene *scene);
