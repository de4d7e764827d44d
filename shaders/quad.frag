// tb-program.c puts the version and one macro for each TbProgramFlags in front.

out vec4 color;

#if CHECKER

uniform vec4 colors[2];
uniform int square;
uniform int top_row;

void main ()
{
  ivec2 pixel = ivec2 (gl_FragCoord.xy);
  color = ((pixel.x ^ (top_row - pixel.y)) & square) == 0 ? colors[0] : colors[1];
}

#else

uniform float cutoff;
uniform bvec2 is_clamped;
uniform bvec2 is_mirrored;

#if CUBE

uniform samplerCube image;
in vec3 direction;

vec4 look_up ()
{
  return texture (image, direction);
}

#else

uniform sampler2D image;
uniform vec4 faded; // 1 for each channel that a layer's opacity scales; with none, nor does its tint
in vec2 st;
flat in float fade;
flat in vec4 tint;

#if CENTROID
centroid in vec2 covered_st;
#endif

#if TILE_BORDER
vec2 get_base_size ();
vec4 sample_probe (vec2 st, float log2_rho);
#elif EMULATE_ANISOTROPY
vec2 get_base_size ()
{
  return vec2 (textureSize (image, 0));
}

vec4 sample_probe (vec2 st, float log2_rho)
{
  return textureLod (image, st, log2_rho);
}
#endif

#if TILE_BORDER || EMULATE_ANISOTROPY
uniform float anisotropy;

// The method that OpenGL 4.6, section 8.14, suggests.
vec4 sample_probes (vec2 st, vec2 along_x, vec2 along_y)
{
  float across = length (along_x * get_base_size ());
  float down = length (along_y * get_base_size ());
  vec2 along = across > down ? along_x : along_y;

  // The margin keeps the rounding of the derivatives from adding a probe at a whole ratio.
  float count = clamp (ceil (max (across, down) / max (min (across, down), 1e-30) - 1e-3), 1.0, anisotropy);
  float log2_rho = log2 (max (max (across, down) / count, 1e-30));
  vec4 sum = vec4 (0.0);

  for (float i = 1.0; i <= count; i++)
    sum += sample_probe (st + (i / (count + 1.0) - 0.5) * along, log2_rho);
  return sum / count;
}
#endif

#if HALF
// Desktop drivers ignore mediump, so the rounding to a 16-bit float is spelled out.
vec2 round_to_half (vec2 value)
{
  value = clamp (value, -65504.0, 65504.0);

  vec2 unit = intBitsToFloat (max (floatBitsToInt (value) & 0x7f800000, 0x38800000)) / 1024.0;
  return roundEven (value / unit) * unit;
}
#endif

vec4 look_up ()
{
  vec2 at = st;
  vec2 measured = st; // what the level of detail comes from

#if CENTROID
  at = covered_st;
#endif
#if HALF
  at = round_to_half (at);
#endif
#if FRACT
  at = fract (at);
#endif
#if FRACT && !TRUE_GRADIENTS
  measured = fract (measured);
#endif
#if EMULATE_WRAP
  // Stopping just short of 1 keeps a nearest filter on the last texel, while a linear one still reads half
  // border.
  at = mix (mix (at, abs (at), is_mirrored), clamp (at, 0.0, 0.9999998), is_clamped);
#endif

#if TILE_BORDER || EMULATE_ANISOTROPY
  return sample_probes (at, dFdx (measured), dFdy (measured));
#elif CENTROID || HALF || TRUE_GRADIENTS || EMULATE_WRAP
  return textureGrad (image, at, dFdx (measured), dFdy (measured));
#else
  return texture (image, at);
#endif
}

#endif

void main ()
{
  color = look_up ();

#if !CUBE
  color *= (1.0 - fade * faded) * (faded.a > 0.0 ? tint : vec4 (1.0));
#endif

#if CUTOUT
  if (color.a < cutoff - 1e-6)
    discard;
  color.a = 1.0;
#endif
}

#endif
