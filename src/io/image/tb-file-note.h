/* What image formats have no word for, and an exported file must not forget: that its texels are
 * premultiplied, and where its cells lie. It is scene keys as text, in a PNG a private chunk. Any thread. */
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
} TbFileNote;

/* NULL if there is nothing to say. */
char *tb_file_note_dup_text (const TbFileNote *note);

/* A text that is not understood says nothing. */
TbFileNote tb_file_note_parse (const char *text, gsize size);
