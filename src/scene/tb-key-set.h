/* Sets of keys, by what some text names or on what two scenes differ. */
#pragma once

#include "scene/tb-scene.h"

/* `settings` is text for tb_scene_set_all(), or names alone, or NULL. */
TbKeySet tb_key_set_from_text (const char *settings);

TbKeySet tb_key_set_from_changes (const TbScene *a, const TbScene *b);

/* Copies those keys' values. */
void tb_key_set_copy (TbKeySet keys, TbScene *scene, const TbScene *from);
