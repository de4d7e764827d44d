/* Pictures small enough that each texel shows, and lopsided, so that a flip or a repeat does too. */
#include "samples/tb-sample-private.h"

#define COTTAGE_SIZE 32
#define DUCK_SIZE 20 /* not a power of two, so its levels round down */

/* A letter for each texel, top row first. A full stop is the backdrop. */
/* clang-format off */
static const guchar cottage[COTTAGE_SIZE][COTTAGE_SIZE + 1] = {
  "................................",
  ".........................yyy....",
  "...www..................yYYYy...",
  "..wwwww.w..............yYYYYYy..",
  "wwwwwwwwww.............yYYYYYy..",
  "vvvvvvvvv..............yYYYYYy..",
  "........................yYYYy...",
  "................CCCC.....yyy....",
  "...........qr....cC.............",
  "..........qRRr...cC.............",
  ".........qRRRRr..cC.............",
  "........qRRrrRRr.cC.........lll.",
  ".......qRRrssrRRrcC.......lllTll",
  "......qRRrsWWsrRRrC......llTlTTT",
  ".....qRRrsWKKWsrRRr......lTTTToT",
  "....qRRrsWKbBKWsrRRr....lTToTTTT",
  "...qRRrsWWKBBKWWsrRRr...lTTTTTtT",
  "..qRRrsWWWWKKWWWWsrRRr..TTTTtTTt",
  "..rrrsWWWWWWWWWWWWsrrr..tTtTTotT",
  "....sWWWWWWWWWWWWWWs.....ttTtttt",
  "....WKKKKKWWWWKKKWWs......ttttt.",
  "hh..WKbKbKWWWKDDDKWs........KD..",
  "hhhhWKKKKKWWWKDDDKWs......hhKDhh",
  "hhhhWKBKBKWWWKDDDKWshh.hhhhhKDhh",
  "hhhhWKKKKKWWWKDDyKWshhhhhhhhKDhh",
  "hhhhWoToToWWWKDDDKWshhhhhhhhKDhh",
  "GGGGcccccccccKDDDKccGGGGGGGKKDDG",
  "GGGGgggggggggPPPPPggggGGGGgggggg",
  "GwGGGGGGGGGGGGPPPPPGGGGGGGGGGGGG",
  "GgGGGGYGGGgGGGGPPPPPpGGGwGGGGGGG",
  "GGGGGGgGGGGGGGGpPPPPPPGGgGGGYGGG",
  "GGGgGGGGGGGGgGGGPPPpPPPGGGGGgGGG",
};

static const guchar duck[DUCK_SIZE][DUCK_SIZE + 1] = {
  "....................",
  "....................",
  "....................",
  "..........YYYY......",
  ".........YYYYYY.....",
  ".........YYYYKY.....",
  ".........YYYYYYoo...",
  ".........YYYYYYo....",
  "...Y......YYYY......",
  "...YY....yYYYY......",
  "...YYYYYYYYYYYY.....",
  "...YYyYYYYyYYYYY....",
  "...YYYyYYYyYYYYY....",
  "....YYYyyyYYYYYY....",
  "....yYYYYYYYYYy.....",
  ".....yyYYYYYyy......",
  ".......yyyyy........",
  "....................",
  "....................",
  "....................",
};

static const int palette[128] = {
  ['w'] = 0xffffff, ['v'] = 0xd5e6f7,                   /* cloud */
  ['Y'] = 0xffe45c, ['y'] = 0xfbb829, ['o'] = 0xf2542d, /* sun, feathers and fruit */
  ['q'] = 0xf0785a, ['R'] = 0xc83c32, ['r'] = 0x8c2430, /* roof */
  ['W'] = 0xfaf0d7, ['s'] = 0xd9c3a0,                   /* wall */
  ['c'] = 0x9a94a0, ['C'] = 0x645f73,                   /* stone */
  ['D'] = 0xa0602d, ['K'] = 0x46281e,                   /* wood */
  ['b'] = 0xbfe9ff, ['B'] = 0x4f9bd9,                   /* glass */
  ['l'] = 0x62b84a, ['T'] = 0x2f8a44, ['t'] = 0x1c5c3c, /* leaves */
  ['h'] = 0x8fce9a, ['G'] = 0x78c143, ['g'] = 0x4a9638, /* hills and grass */
  ['P'] = 0xe8cf94, ['p'] = 0xc4a468,                   /* path */
};
/* clang-format on */

static TbPaint
paint_cottage (int i, int j, gconstpointer data)
{
  int letter = cottage[COTTAGE_SIZE - 1 - j][i];
  int band = j / 4;

  if (letter == '.')
    return tb_paint_mix (TB_PAINT (0xc8ecfa), TB_PAINT (0x4fa3e8), (float) (band - 2) / 5);
  return TB_PAINT (palette[letter]);
}

TbImage *
tb_sample_generate_cottage (void)
{
  return tb_sample_paint (COTTAGE_SIZE, paint_cottage, NULL);
}

/* On clear black, as most editors save a sprite. */
static TbPaint
paint_duck (int i, int j, gconstpointer data)
{
  int letter = duck[DUCK_SIZE - 1 - j][i];

  return letter == '.' ? (TbPaint){ 0 } : TB_PAINT (palette[letter]);
}

TbImage *
tb_sample_generate_duck (void)
{
  return tb_sample_paint (DUCK_SIZE, paint_duck, NULL);
}
