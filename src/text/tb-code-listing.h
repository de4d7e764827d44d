/* Generated code, fitted to a width and divided into the parts that a listing colours. Any thread. */
#pragma once

#include <glib.h>

typedef enum
{
  TB_SYNTAX_COMMENT,
  TB_SYNTAX_STRING,
  TB_SYNTAX_CALL,
  TB_SYNTAX_CONSTANT,
  TB_SYNTAX_NUMBER,
  TB_N_SYNTAXES,
} TbSyntax;

/* Appends one line, without its newline. If it has more than `columns` characters, it is broken where that
 * leaves its meaning alone: between a comment's words, round a call's arguments, or after the = of a
 * terminated statement. A part with no such place stays too long. */
void tb_code_listing_append_line (GString *listing, const char *line, int columns);

/* Calls `func` for each part that has a colour, in order. `start` and `end` count bytes. */
typedef void TbSyntaxFunc (TbSyntax syntax, int start, int end, gpointer data);
void tb_code_listing_scan (const char *listing, TbSyntaxFunc *func, gpointer data);
