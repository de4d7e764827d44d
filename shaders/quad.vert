// tb-program.c puts the version in front.

layout (location = 0) in vec4 position;
layout (location = 1) in vec2 corner_st;

out vec2 st;

void main ()
{
  gl_Position = position;
  st = corner_st;
}
