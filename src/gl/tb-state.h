/* A scene's sampler and blend settings as OpenGL state. Needs the current context. Private to src/gl. */
#pragma once

#include "gl/tb-driver.h"
#include "gl/tb-program.h"

/* A material's scene as the sampler is given it: the same, apart from ways round faults of Mesa. */
TbScene tb_state_get_sampled_scene (const TbDrawList *list, int material, const TbDriverInfo *info);

void tb_state_set_sampler (GLuint sampler, const TbScene *scene, const TbDriverInfo *info);
void tb_state_set_blend (const TbScene *scene);

/* Those that say which channels a layer's opacity and tint scale. The program is in use. */
void tb_state_set_blend_uniforms (GLuint program, const TbScene *scene);

/* Makes current the program that draws the list's patches, and sets its uniforms. */
GLuint tb_state_use_program (GHashTable *programs, const TbDrawList *list, const TbDriverInfo *info,
                             GError **error);

/* A colour for a uniform or a border, decoded to linear light if `is_srgb`. */
void tb_state_unpack_color (TbRgba rgba, gboolean is_srgb, GLfloat color[4]);
