#include "runtime/tb-level-numbers.h"

#include <math.h>

#include "samples/tb-glyph.h"

/* The map is looked at on a lattice of at most this many pixels a side. */
#define LATTICE 96

#define LOWEST_LEVEL (-9)
#define HIGHEST_LEVEL 19

/* Of a number's box, in pixels. */
#define MIN_HEIGHT 13
#define MAX_HEIGHT 32

/* In the glyphs' lattice steps. */
#define PITCH 8
#define POINT_PITCH 4
#define MARGIN 3
#define BOX_HEIGHT (TB_GLYPH_HEIGHT + 2 * MARGIN)

typedef struct
{
  int x, y;
  float level;
} Sample;

static GArray *
new_samples (const float *levels, int width, int height)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  int step = MAX (width, height) / LATTICE + 1;

  for (int y = step / 2; y < height; y += step)
    for (int x = step / 2; x < width; x += step)
      if (isfinite (levels[(gsize) y * width + x]))
        g_array_append_val (samples, ((Sample){ x, y, levels[(gsize) y * width + x] }));
  return samples;
}

static int
get_pitch (char character)
{
  return character == '.' ? POINT_PITCH : PITCH;
}

static TbLevelNumber
make_number (double value, int height)
{
  TbLevelNumber number = { .box.height = height };
  double tenths = round (10 * value) + 0.0;
  int steps = 2 * MARGIN - (PITCH - TB_GLYPH_WIDTH) + 2;

  g_ascii_formatd (number.text, sizeof number.text, fmod (tenths, 10) == 0 ? "%.0f" : "%.1f", tenths / 10);
  for (const char *p = number.text; *p; p++)
    steps += get_pitch (*p);
  number.box.width = steps * height / BOX_HEIGHT;
  return number;
}

static gboolean
is_free (TbRectangle box, const GArray *numbers, const int size[2])
{
  for (guint i = 0; i < numbers->len; i++)
    {
      TbRectangle other = g_array_index (numbers, TbLevelNumber, i).box;

      if (box.x <= other.x + other.width && other.x <= box.x + box.width && box.y <= other.y + other.height
          && other.y <= box.y + box.height)
        return FALSE;
    }
  return box.x >= 0 && box.y >= 0 && box.x + box.width <= size[0] && box.y + box.height <= size[1];
}

/* Near the middle of the samples that round to `value`, and by choice where the level is just that. */
static void
place_number (GArray *numbers, const GArray *samples, const int size[2], float value, int height)
{
  const Sample *first = (const Sample *) samples->data;
  TbLevelNumber number = make_number (value, height);
  TbRectangle box = number.box;
  double middle[2] = { 0, 0 };
  double least = INFINITY;
  int count = 0;

  for (const Sample *sample = first; sample < first + samples->len; sample++)
    if (fabsf (sample->level - value) < 0.5F)
      {
        middle[0] += sample->x;
        middle[1] += sample->y;
        count++;
      }

  for (const Sample *sample = first; count > 0 && sample < first + samples->len; sample++)
    {
      double error = fabsf (sample->level - value);
      double cost = error < 0.5 ? hypot (sample->x - middle[0] / count, sample->y - middle[1] / count)
                                      + 2 * error * size[1]
                                : INFINITY;

      box.x = sample->x - box.width / 2;
      box.y = sample->y - box.height / 2;
      if (cost < least && is_free (box, numbers, size))
        {
          least = cost;
          number.box = box;
        }
    }
  if (isfinite (least))
    g_array_append_val (numbers, number);
}

GArray *
tb_level_numbers_place (const float *levels, int width, int height)
{
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (TbLevelNumber));
  g_autoptr (GArray) samples = new_samples (levels, width, height);
  const int size[2] = { width, height };
  int box_height = CLAMP (MIN (width, height) / 14, MIN_HEIGHT, MAX_HEIGHT);
  float low = INFINITY;
  float high = -INFINITY;

  for (guint i = 0; i < samples->len; i++)
    {
      low = fminf (low, g_array_index (samples, Sample, i).level);
      high = fmaxf (high, g_array_index (samples, Sample, i).level);
    }

  /* A number would hide too much of a frame that is lower than this. */
  if (samples->len == 0 || height < 4 * MIN_HEIGHT || low > HIGHEST_LEVEL || high < LOWEST_LEVEL)
    return numbers;

  if (high - low < 0.05F)
    place_number (numbers, samples, size, (low + high) / 2, 3 * box_height / 2);
  else
    for (int level = (int) lroundf (fmaxf (low, LOWEST_LEVEL));
         level <= lroundf (fminf (high, HIGHEST_LEVEL)); level++)
      place_number (numbers, samples, size, (float) level, box_height);
  return numbers;
}

/* (u, v) is in pixels from the box's lower left. */
static float
cover_text (const char *text, float u, float v, float scale)
{
  float cover = 0;
  int x = MARGIN + 1;

  for (const char *p = text; *p; x += get_pitch (*p++))
    {
      const char *glyph = *p == '.' ? "0010" : *p == '-' ? "0454" : tb_glyph_digits[*p - '0'];

      cover = fmaxf (cover,
                     tb_glyph_cover (glyph, u - (float) x * scale, v - MARGIN * scale, scale, 0.6F * scale));
    }
  return fminf (cover, 1);
}

void
tb_level_numbers_paint (TbImage *picture, const float *levels)
{
  g_autoptr (GArray) numbers = tb_level_numbers_place (levels, picture->width, picture->height);

  for (guint i = 0; i < numbers->len; i++)
    {
      const TbLevelNumber *number = &g_array_index (numbers, TbLevelNumber, i);
      const TbRectangle *box = &number->box;

      for (int y = 0; y < box->height; y++)
        for (int x = 0; x < box->width; x++)
          {
            float cover = cover_text (number->text, (float) x + 0.5F, (float) (box->height - y) - 0.5F,
                                      (float) box->height / BOX_HEIGHT);
            int grey = 24 + (int) (231 * cover);

            tb_image_get_row (picture, box->y + y)[box->x + x] = TB_RGBA (grey, grey, grey, 255);
          }
    }
}
