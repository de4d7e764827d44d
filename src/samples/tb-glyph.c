#include "samples/tb-glyph.h"

#include <glib.h>
#include <math.h>

const char *const tb_glyph_digits[10] = {
  "100107184857514010",          "163830 1050", "071848575501 010050",
  "07184857554424 445351401001", "40480252",    "580804445351401001",
  "57481807011040515344 4404",   "085820",      "14050718485755441403011040515344",
  "0110405157481807051454",
};

float
tb_glyph_cover (const char *glyph, float u, float v, float scale, float half_width)
{
  float x = u / scale, y = v / scale;
  float nearest = G_MAXFLOAT;

  if (x < -1 || y < -1 || x > 10 || y > 10)
    return 0;

  for (const char *p = glyph; p[2]; p += p[2] == ' ' ? 3 : 2)
    {
      if (p[2] == ' ')
        continue;

      float ax = x - (float) (p[0] - '0'), ay = y - (float) (p[1] - '0');
      float bx = (float) (p[2] - p[0]), by = (float) (p[3] - p[1]);
      float along = CLAMP ((ax * bx + ay * by) / (bx * bx + by * by), 0.0F, 1.0F);
      float dx = ax - along * bx, dy = ay - along * by;

      nearest = MIN (nearest, dx * dx + dy * dy);
    }
  return half_width + 0.5F - sqrtf (nearest) * scale;
}
