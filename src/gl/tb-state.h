/* A scene's sampler and blend settings as OpenGL state. Needs the current context. Private to src/gl. */
#pragma once

#include "gl/tb-driver.h"
#include "gl/tb-program.h"

/* How one material of a draw list is drawn. It borrows from the list. */
typedef struct
{
  GLuint program;
  const TbScene *scene;
  TbScene sampled; /* what the sampler is given */
} TbState;

/* Compiles the program, unless `programs` has it. `would_stall` is the list's, from tb-long-footprints.h. */
gboolean tb_state_init (TbState *state, GHashTable *programs, const TbDrawList *list, int material,
                        gboolean would_stall, const TbDriverInfo *info, GError **error);

/* Sets the program with its uniforms, the blend and the sampler. */
void tb_state_use (const TbState *state, GLuint sampler, const TbDriverInfo *info);

void tb_state_set_sampler (GLuint sampler, const TbScene *scene, const TbDriverInfo *info);

/* It is the context's state, and not a sampler's. */
void tb_state_set_seamless (const TbScene *scene);

/* A colour for a uniform or a border, decoded to linear light if `is_srgb`. */
void tb_state_unpack_color (TbRgba rgba, gboolean is_srgb, GLfloat color[4]);
