/* What PNG has no word for, and an exported one must not forget: that its texels are premultiplied, and where
 * its cells lie. It is a private chunk that holds scene keys as text. Plain values. Any thread. */
#pragma once

#include "asset/grid/tb-grid.h"
#include "image/tb-alpha-state.h"

/* The letter case marks it as ancillary, private and unsafe to copy, so an editor that changes the texels
 * drops it (PNG, section 5.4). */
#define TB_PNG_NOTE_CHUNK "txBN"

typedef struct
{
  TbAlphaClaim alpha;
  TbGrid grid; /* its cell is 0×0 for none */
} TbPngNote;

/* NULL if there is nothing to say. */
char *tb_png_note_dup_text (const TbPngNote *note);

/* A text that is not understood says nothing. */
TbPngNote tb_png_note_parse (const char *text, gsize size);
