#include "gl/tb-state.h"

#include "image/tb-srgb.h"
#include "texture/tb-pyramid.h"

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

static TbWrap
get_scene_wrap (const TbScene *scene, int axis)
{
  return tb_scene_has_rings (scene) ? TB_WRAP_CLAMP_TO_EDGE : scene->sampler.wrap[axis];
}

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
  gboolean lacks_msaa =
      scene->msaa != TB_MSAA_OFF && tb_scene_has_trait (scene, TB_TRAIT_FLAT) && !info->has_msaa;
  TbEmulation habits =
      (scene->profile == TB_PROFILE_ES2 ? TB_EMULATED_ES2 : 0) | (lacks_msaa ? TB_LIMITED_MSAA : 0);

  if (tb_scene_has_tile_borders (scene))
    return TB_EMULATED_TILE_BORDER | habits;
  return get_wrap_emulation (info, get_scene_wrap (scene, 0))
         | get_wrap_emulation (info, get_scene_wrap (scene, 1))
         | (scene->sampler.anisotropy > info->max_anisotropy ? TB_LIMITED_ANISOTROPY : 0) | habits;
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
tb_state_set_seamless (const TbScene *scene)
{
  if (scene->sampler.cube_seamless)
    glEnable (GL_TEXTURE_CUBE_MAP_SEAMLESS);
  else
    glDisable (GL_TEXTURE_CUBE_MAP_SEAMLESS);
}

void
tb_state_set_sampler (GLuint sampler, const TbScene *scene, const TbDriverInfo *info)
{
  GLfloat border[4];

  tb_state_unpack_color (scene->sampler.border_color, FALSE, border);
  glSamplerParameteri (sampler, GL_TEXTURE_WRAP_S, get_wrap (info, get_scene_wrap (scene, 0)));
  glSamplerParameteri (sampler, GL_TEXTURE_WRAP_T, get_wrap (info, get_scene_wrap (scene, 1)));
  glSamplerParameterfv (sampler, GL_TEXTURE_BORDER_COLOR, border);
  glSamplerParameteri (sampler, GL_TEXTURE_MAG_FILTER,
                       scene->sampler.mag_filter == TB_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST);
  glSamplerParameteri (sampler, GL_TEXTURE_MIN_FILTER, min_filters[scene->sampler.min_filter]);
  glSamplerParameterf (sampler, GL_TEXTURE_LOD_BIAS, (float) scene->sampler.lod_bias);
  glSamplerParameterf (sampler, GL_TEXTURE_MIN_LOD, (float) scene->sampler.min_lod);
  glSamplerParameterf (sampler, GL_TEXTURE_MAX_LOD, (float) scene->sampler.max_lod);
  if (info->max_anisotropy > 1)
    glSamplerParameterf (sampler, GL_TEXTURE_MAX_ANISOTROPY,
                         (float) MIN (scene->sampler.anisotropy, info->max_anisotropy));
}

static void
set_blend (const TbScene *scene)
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

static void
set_blend_uniforms (GLuint program, const TbScene *scene)
{
  float fades_color = scene->blend == TB_BLEND_PREMULTIPLIED ? 1 : 0;

  glUniform4f (glGetUniformLocation (program, "faded"), fades_color, fades_color, fades_color,
               scene->blend == TB_BLEND_STRAIGHT ? 1 : fades_color);
}

/* All tiles have one size, so any of them gives the arrangement. */
static void
set_tile_border_uniforms (GLuint program, const TbTexture *tile, const TbScene *scene)
{
  TbRectangle levels[TB_MAX_LEVELS];
  TbRectangle bounds = tb_pyramid_arrange (tile, levels);
  GLint places[TB_MAX_LEVELS][3];

  for (int level = 0; level < tile->n_levels; level++)
    {
      places[level][0] = levels[level].x;
      places[level][1] = bounds.height - levels[level].y - levels[level].height;
      places[level][2] = levels[level].width;
    }
  glUniform3iv (glGetUniformLocation (program, "places"), tile->n_levels, places[0]);
  glUniform1i (glGetUniformLocation (program, "base_level"), scene->sampler.base_level);
  glUniform1i (glGetUniformLocation (program, "last_level"), tb_texture_get_last_level (tile, scene));
  glUniform1i (glGetUniformLocation (program, "mag_is_linear"),
               scene->sampler.mag_filter == TB_FILTER_LINEAR);
  glUniform1i (glGetUniformLocation (program, "min_is_linear"),
               tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_LINEAR);
  glUniform1i (glGetUniformLocation (program, "blends_levels"),
               tb_min_filter_get_mipmap (scene->sampler.min_filter) == TB_MIPMAP_LINEAR);

  glUniform1f (glGetUniformLocation (program, "lod_bias"), (float) scene->sampler.lod_bias);
  glUniform2f (glGetUniformLocation (program, "lod_range"), (float) scene->sampler.min_lod,
               (float) scene->sampler.max_lod);
}

/* A cube's coordinates never leave the face, so the sampler alone can emulate its wrap. */
static TbProgramFlags
choose_lookup (const TbDrawList *list, int material, gboolean would_stall, const TbDriverInfo *info)
{
  const TbScene *scene = tb_draw_list_get_scene (list, material);
  TbEmulation emulation = tb_driver_info_get_emulation (info, scene);
  gboolean is_complete = tb_draw_list_check_material (list, material) == TB_COMPLETE;

  if (tb_scene_has_trait (&list->scene, TB_TRAIT_CUBE_MAP))
    return TB_PROGRAM_CUBE;
  if (emulation & TB_EMULATED_TILE_BORDER)
    return list->n_patches > 0 && is_complete ? TB_PROGRAM_TILE_BORDER : 0;
  return (emulation & (TB_EMULATED_CLAMP | TB_EMULATED_MIRROR_CLAMP) ? TB_PROGRAM_EMULATE_WRAP : 0)
         | (would_stall && is_complete && scene->sampler.anisotropy > 1 ? TB_PROGRAM_EMULATE_ANISOTROPY : 0);
}

static TbProgramFlags
choose_habits (const TbScene *scene)
{
  return (scene->msaa != TB_MSAA_OFF && scene->centroid ? TB_PROGRAM_CENTROID : 0)
         | (scene->uv_precision == TB_UV_HALF ? TB_PROGRAM_HALF : 0)
         | (scene->shader_wrap != TB_SHADER_WRAP_OFF ? TB_PROGRAM_FRACT : 0)
         | (scene->shader_wrap == TB_SHADER_WRAP_FRACT_GRAD ? TB_PROGRAM_TRUE_GRADIENTS : 0);
}

/* A material's scene as the sampler is given it: the same, apart from ways round faults of Mesa. */
static TbScene
get_sampled_scene (const TbDrawList *list, int material, TbProgramFlags flags, const TbDriverInfo *info)
{
  TbScene scene = *tb_draw_list_get_scene (list, material);
  TbProgramFlags with_gradients =
      TB_PROGRAM_CENTROID | TB_PROGRAM_HALF | TB_PROGRAM_TRUE_GRADIENTS | TB_PROGRAM_EMULATE_WRAP;

  /* Mesa lets the border show round an incomplete texture, which must not spoil the emulation of ES 2.0. */
  if (tb_draw_list_check_material (list, material) == TB_INCOMPLETE_ES2_WRAP)
    scene.sampler.wrap[0] = scene.sampler.wrap[1] = TB_WRAP_CLAMP_TO_EDGE;

  if (flags & TB_PROGRAM_EMULATE_ANISOTROPY)
    scene.sampler.anisotropy = 1;

  /* Given two different filters, llvmpipe's EWA crashes compiling textureGrad whenever it finds only one
   * level to read, and reads mip levels without a mip filter. It heeds neither of the two, as section 8.14
   * allows. */
  if (scene.sampler.anisotropy > 1 && tb_driver_info_has_llvmpipe_ewa (info)
      && ((flags & with_gradients) || tb_min_filter_get_mipmap (scene.sampler.min_filter) == TB_MIPMAP_NONE))
    scene.sampler.mag_filter = tb_min_filter_get_filter (scene.sampler.min_filter);

  /* The filter that replaced it is always linear, and if the two are nearest it reads past the texture under
   * GL_CLAMP. With those filters that mode is the same as clamping to the edge. No version is known to mend
   * this. */
  if (scene.sampler.anisotropy > 1 && g_str_has_prefix (info->renderer, "llvmpipe")
      && !tb_driver_info_has_llvmpipe_ewa (info) && scene.sampler.mag_filter == TB_FILTER_NEAREST
      && tb_min_filter_get_filter (scene.sampler.min_filter) == TB_FILTER_NEAREST)
    for (int axis = 0; axis < 2; axis++)
      if (scene.sampler.wrap[axis] == TB_WRAP_CLAMP)
        scene.sampler.wrap[axis] = TB_WRAP_CLAMP_TO_EDGE;
  return scene;
}

gboolean
tb_state_init (TbState *state, GHashTable *programs, const TbDrawList *list, int material,
               gboolean would_stall, const TbDriverInfo *info, GError **error)
{
  const TbScene *scene = tb_draw_list_get_scene (list, material);
  TbProgramFlags flags = (scene->blend == TB_BLEND_CUTOUT ? TB_PROGRAM_CUTOUT : 0)
                         | choose_lookup (list, material, would_stall, info) | choose_habits (scene);

  *state = (TbState){ tb_program_use (programs, flags, error), scene,
                      get_sampled_scene (list, material, flags, info) };
  if (state->program && flags & TB_PROGRAM_TILE_BORDER)
    set_tile_border_uniforms (state->program, tb_texture_set_get (list->textures, list->patches[0].texture),
                              scene);
  return state->program != 0;
}

void
tb_state_use (const TbState *state, GLuint sampler, const TbDriverInfo *info)
{
  const TbScene *scene = state->scene;
  GLuint program = state->program;
  TbEmulation s = get_wrap_emulation (info, get_scene_wrap (scene, 0));
  TbEmulation t = get_wrap_emulation (info, get_scene_wrap (scene, 1));

  glUseProgram (program);
  glUniform1f (glGetUniformLocation (program, "anisotropy"), (float) scene->sampler.anisotropy);
  glUniform1f (glGetUniformLocation (program, "cutoff"), (float) scene->cutoff);
  glUniform2i (glGetUniformLocation (program, "is_clamped"), s == TB_EMULATED_CLAMP, t == TB_EMULATED_CLAMP);
  glUniform2i (glGetUniformLocation (program, "is_mirrored"), s == TB_EMULATED_MIRROR_CLAMP,
               t == TB_EMULATED_MIRROR_CLAMP);
  set_blend_uniforms (program, scene);
  set_blend (scene);
  tb_state_set_sampler (sampler, &state->sampled, info);
}
