// Samples a tile whose levels lie side by side in one image, each with a ring of its neighbours' texels. The
// formulas are those of OpenGL 4.6, section 8.14, for GL_CLAMP with a border of texels.

uniform sampler2D image;
uniform ivec3 places[17]; // of each level: its lower left texel, and its side
uniform int base_level;
uniform int last_level;
uniform bool mag_is_linear;
uniform bool min_is_linear;
uniform bool blends_levels;
uniform float lod_bias;
uniform vec2 lod_range;

vec4 filter_level (int level, bool is_linear, vec2 st)
{
  ivec3 place = places[level];
  vec2 uv = clamp (st, 0.0, 1.0) * float (place.z);

  if (!is_linear)
    return texelFetch (image, place.xy + min (ivec2 (uv), place.z - 1), 0);

  vec2 corner = floor (uv - 0.5);
  vec2 weight = uv - 0.5 - corner;
  ivec2 first = place.xy + ivec2 (corner);

  return mix (mix (texelFetch (image, first, 0), texelFetch (image, first + ivec2 (1, 0), 0), weight.x),
              mix (texelFetch (image, first + ivec2 (0, 1), 0), texelFetch (image, first + 1, 0), weight.x),
              weight.y);
}

vec4 filter_levels (float lambda, vec2 st)
{
  if (lambda <= 0.0)
    return filter_level (base_level, mag_is_linear, st);

  float place = min (float (base_level) + lambda, float (last_level));
  if (!blends_levels)
    return filter_level (int (ceil (place + 0.5)) - 1, min_is_linear, st);

  return mix (filter_level (int (place), min_is_linear, st),
              filter_level (min (int (place) + 1, last_level), min_is_linear, st), fract (place));
}

vec2 get_base_size ()
{
  return vec2 (places[base_level].z);
}

vec4 sample_probe (vec2 st, float log2_rho)
{
  return filter_levels (clamp (log2_rho + lod_bias, lod_range.x, lod_range.y), st);
}
