/* Why a draw list's textures sample as black, in words. Any thread. */
#pragma once

#include "layout/tb-draw-list.h"

/* Translated; NULL if they are complete. */
char *tb_incompleteness_dup_sentence (const TbDrawList *list);
