// tb-program.c puts the version in front.

layout (location = 0) in vec4 position;
layout (location = 1) in vec3 corner;
layout (location = 2) in vec4 corner_tint;

#if CUBE
out vec3 direction;
#else
out vec2 st;
flat out float fade;
flat out vec4 tint;
#endif

#if CENTROID
centroid out vec2 covered_st;
#endif

void main ()
{
  gl_Position = position;
#if CUBE
  direction = corner;
#else
  st = corner.st;
  fade = corner.p;
  tint = corner_tint;
#endif
#if CENTROID
  covered_st = corner.st;
#endif
}
