/* A street from above, running along t, that repeats both ways. Laid flat, its paving shows aliasing and its
 * lettering shows blur. */
#include <math.h>

#include "samples/tb-glyph.h"
#include "samples/tb-sample-private.h"

#define SIZE 512

/* Where each strip ends, in texels from the middle of the road. */
#define ASPHALT 128
#define KERB 136
#define PAVING 232

#define BRICK_LENGTH 32
#define BRICK_WIDTH 16

#define LETTER_PITCH 52
#define LETTER_SCALE 7.0F

static const char *const slow[] = { "574818070514445351401001", "080050", "100107184857514010",
                                    "0810355068" };
static const char arrow[] = "3039 163956";

/* The word is twice as long as it is wide, as on a real road. */
static float
cover_markings (float u, float v)
{
  float along = u + 2 * LETTER_PITCH;
  int letter = CLAMP ((int) (along / LETTER_PITCH), 0, 3);
  float word = tb_glyph_cover (slow[letter], along - (float) (letter * LETTER_PITCH) - 5, (v - 72) / 2,
                               LETTER_SCALE, 4);

  return fmaxf (word, tb_glyph_cover (arrow, u + 36, (v - 270) / 1.5F, 12, 5));
}

static TbPaint
paint_asphalt (int i, int j, int from_middle)
{
  TbPaint paint = tb_paint_shade (TB_PAINT (0x3c404b), 0.86F + 0.28F * tb_sample_random (i, j, 1));

  if (from_middle >= ASPHALT - 14 && from_middle < ASPHALT - 8 && j % 64 < 40)
    return TB_PAINT (0xf6c945);
  return tb_paint_mix (paint, TB_PAINT (0xf8f8f2),
                       cover_markings ((float) i + 0.5F - SIZE / 2.0F, (float) j + 0.5F));
}

static TbPaint
paint_paving (int i, int j, int from_kerb)
{
  int course = j / BRICK_WIDTH;
  int along = from_kerb + course % 2 * BRICK_LENGTH / 2;
  float luck = tb_sample_random (along / BRICK_LENGTH, course, 2 + (i < SIZE / 2));

  if (j % BRICK_WIDTH < 2 || along % BRICK_LENGTH < 2)
    return TB_PAINT (0xf0e4cf);
  return tb_paint_mix (TB_PAINT (0x963a28), TB_PAINT (0xcf7448), luck);
}

static TbPaint
paint_road (int i, int j, gconstpointer data)
{
  int from_middle = ABS (2 * i + 1 - SIZE) / 2;

  if (from_middle < ASPHALT)
    return paint_asphalt (i, j, from_middle);
  if (from_middle < KERB)
    return j % 64 < 2 ? TB_PAINT (0x6d7078) : TB_PAINT (0xc9cbd0);
  if (from_middle < PAVING)
    return paint_paving (i, j, from_middle - KERB);
  return tb_paint_mix (TB_PAINT (0x3f8f3a), TB_PAINT (0x7cc24e), tb_sample_random (i / 2, j / 4, 4));
}

TbImage *
tb_sample_generate_road (void)
{
  return tb_sample_paint (SIZE, paint_road, NULL);
}
