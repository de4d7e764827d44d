/* Each engine's own name for a scene key: the property to set, or the line to write. */
#pragma once

#include "scene/tb-engine.h"

typedef struct
{
  /* A pattern for the key's name. Where format=rgba8 only stops the decoding, srgb=false is tried first. */
  const char *keys;
  TbWhen when; /* only the use counts */

  /* Never translated. {} stands for the value, {S} for the axis as S or T, and {U} for it as U or V. */
  const char *text;

  /* "ours:theirs" with commas between, where ours is a pattern. With none, any value is written as it is. */
  const char *values;
} TbEngineControl;

/* Ended by one with no keys. Every control that fits a key and its value is needed. */
const TbEngineControl *tb_engine_get_controls (const TbEngine *engine);
