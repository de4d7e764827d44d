#include "gl/tb-state.h"

#include "core/tb-srgb.h"

static const GLint wraps[] = {
  [TB_WRAP_CLAMP_TO_EDGE] = GL_CLAMP_TO_EDGE,
  [TB_WRAP_REPEAT] = GL_REPEAT,
  [TB_WRAP_MIRRORED_REPEAT] = GL_MIRRORED_REPEAT,
  [TB_WRAP_CLAMP_TO_BORDER] = GL_CLAMP_TO_BORDER,
  [TB_WRAP_CLAMP] = GL_CLAMP,
  [TB_WRAP_MIRROR_CLAMP_TO_EDGE] = GL_MIRROR_CLAMP_TO_EDGE,
};

static const GLint min_filters[] = {
  [TB_MIN_LINEAR_MIPMAP_LINEAR] = GL_LINEAR_MIPMAP_LINEAR,
  [TB_MIN_NEAREST] = GL_NEAREST,
  [TB_MIN_LINEAR] = GL_LINEAR,
  [TB_MIN_NEAREST_MIPMAP_NEAREST] = GL_NEAREST_MIPMAP_NEAREST,
  [TB_MIN_LINEAR_MIPMAP_NEAREST] = GL_LINEAR_MIPMAP_NEAREST,
  [TB_MIN_NEAREST_MIPMAP_LINEAR] = GL_NEAREST_MIPMAP_LINEAR,
};

static TbEmulation
get_wrap_emulation (const TbDriverInfo *info, TbWrap wrap)
{
  if (wrap == TB_WRAP_CLAMP && !info->has_legacy_clamp)
    return TB_EMULATED_CLAMP;
  if (wrap == TB_WRAP_MIRROR_CLAMP_TO_EDGE && !info->has_mirror_clamp)
    return TB_EMULATED_MIRROR_CLAMP;
  return 0;
}

TbEmulation
tb_driver_info_get_emulation (const TbDriverInfo *info, const TbScene *scene)
{
  return get_wrap_emulation (info, scene->wrap[0]) | get_wrap_emulation (info, scene->wrap[1])
         | (scene->anisotropy > info->max_anisotropy ? TB_LIMITED_ANISOTROPY : 0);
}

/* For an emulated mode, the one that finishes what the shader begins. */
static GLint
get_wrap (const TbDriverInfo *info, TbWrap wrap)
{
  if (!get_wrap_emulation (info, wrap))
    return wraps[wrap];
  return wrap == TB_WRAP_CLAMP ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE;
}

void
tb_state_unpack_color (TbRgba rgba, gboolean is_srgb, GLfloat color[4])
{
  for (int c = 0; c < 4; c++)
    {
      int code = tb_rgba_channel (rgba, c);
      color[c] = (is_srgb && c < 3 ? tb_srgb_get ()->light_of_code[code] : (float) code) / 255;
    }
}

void
tb_state_set_sampler (GLuint sampler, const TbScene *scene, const TbDriverInfo *info)
{
  GLfloat border[4];

  tb_state_unpack_color (scene->border_color, FALSE, border);
  glSamplerParameteri (sampler, GL_TEXTURE_WRAP_S, get_wrap (info, scene->wrap[0]));
  glSamplerParameteri (sampler, GL_TEXTURE_WRAP_T, get_wrap (info, scene->wrap[1]));
  glSamplerParameterfv (sampler, GL_TEXTURE_BORDER_COLOR, border);
  glSamplerParameteri (sampler, GL_TEXTURE_MAG_FILTER,
                       scene->mag_filter == TB_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST);
  glSamplerParameteri (sampler, GL_TEXTURE_MIN_FILTER, min_filters[scene->min_filter]);
  glSamplerParameterf (sampler, GL_TEXTURE_LOD_BIAS, (float) scene->lod_bias);
  glSamplerParameterf (sampler, GL_TEXTURE_MIN_LOD, (float) scene->min_lod);
  glSamplerParameterf (sampler, GL_TEXTURE_MAX_LOD, (float) scene->max_lod);
  if (info->max_anisotropy > 1)
    glSamplerParameterf (sampler, GL_TEXTURE_MAX_ANISOTROPY,
                         (float) MIN (scene->anisotropy, info->max_anisotropy));
}

void
tb_state_set_blend (const TbScene *scene)
{
  switch (scene->blend)
    {
    case TB_BLEND_STRAIGHT:
      glEnable (GL_BLEND);
      glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
      break;
    case TB_BLEND_PREMULTIPLIED:
      glEnable (GL_BLEND);
      glBlendFunc (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
      break;
    case TB_BLEND_CUTOUT:
    case TB_BLEND_OFF:
      glDisable (GL_BLEND);
      break;
    }
}

GLuint
tb_state_use_program (GHashTable *programs, const TbScene *scene, const TbDriverInfo *info, GError **error)
{
  TbEmulation s = get_wrap_emulation (info, scene->wrap[0]);
  TbEmulation t = get_wrap_emulation (info, scene->wrap[1]);
  TbProgramFlags flags =
      (scene->blend == TB_BLEND_CUTOUT ? TB_PROGRAM_CUTOUT : 0) | (s | t ? TB_PROGRAM_EMULATE_WRAP : 0);
  GLuint program = tb_program_use (programs, flags, error);

  if (!program)
    return 0;

  glUniform1f (glGetUniformLocation (program, "cutoff"), (float) scene->cutoff);
  glUniform2i (glGetUniformLocation (program, "is_clamped"), s == TB_EMULATED_CLAMP, t == TB_EMULATED_CLAMP);
  glUniform2i (glGetUniformLocation (program, "is_mirrored"), s == TB_EMULATED_MIRROR_CLAMP,
               t == TB_EMULATED_MIRROR_CLAMP);
  return program;
}
