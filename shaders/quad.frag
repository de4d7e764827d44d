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
#else
uniform sampler2D image;
in vec2 st;
#endif

#if TILE_BORDER
vec4 sample_ringed (vec2 st);
#endif

void main ()
{
#if CUBE
  color = texture (image, direction);
#elif TILE_BORDER
  color = sample_ringed (st);
#elif EMULATE_WRAP
  // Stopping just short of 1 keeps a nearest filter on the last texel, while a linear one still reads half
  // border. The level of detail comes from the coordinates before wrapping.
  vec2 wrapped = mix (mix (st, abs (st), is_mirrored), clamp (st, 0.0, 0.9999998), is_clamped);
  color = textureGrad (image, wrapped, dFdx (st), dFdy (st));
#else
  color = texture (image, st);
#endif

#if CUTOUT
  if (color.a < cutoff - 1e-6)
    discard;
  color.a = 1.0;
#endif
}

#endif
