/* Lettering for generated pictures. A glyph is strokes on a lattice: a point is two digits, x then y; a
 * stroke joins points, and a space lifts the pen. Any thread. */
#pragma once

/* Of a digit or a capital, in lattice steps. */
#define TB_GLYPH_WIDTH 5
#define TB_GLYPH_HEIGHT 8

extern const char *const tb_glyph_digits[10];

/* How much of a texel at (u, v) from the glyph's lower left is inked, not yet clamped to [0, 1]. `scale` is
 * texels per lattice step. */
float tb_glyph_cover (const char *glyph, float u, float v, float scale, float half_width);
