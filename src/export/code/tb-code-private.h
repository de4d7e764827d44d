/* The writers behind tb_code_apis, and what they share. */
#pragma once

#include "export/code/tb-code.h"

#define TB_CODE_N_WRAPS (TB_WRAP_MIRROR_CLAMP_TO_EDGE + 1)
#define TB_CODE_NO_MAX_LEVEL 1000

struct TbCode
{
  const TbCodeApi *api;
  const TbScene *scene;
  int n_levels; /* that the texture has */
  GString *text;
  GPtrArray *notes;      /* they become comments above the text, unless the writer takes them */
  GStringChunk *strings; /* owns the notes, and what the functions below return */
};

void tb_code_write_opengl (TbCode *code, const TbScene *scene);
void tb_code_write_gles (TbCode *code, const TbScene *scene);
void tb_code_write_webgl (TbCode *code, const TbScene *scene);
void tb_code_write_vulkan (TbCode *code, const TbScene *scene);
void tb_code_write_direct3d (TbCode *code, const TbScene *scene);
void tb_code_write_metal (TbCode *code, const TbScene *scene);
void tb_code_write_webgpu (TbCode *code, const TbScene *scene);
void tb_code_write_gltf (TbCode *code, const TbScene *scene);
void tb_code_write_godot (TbCode *code, const TbScene *scene);
void tb_code_write_bevy (TbCode *code, const TbScene *scene);
void tb_code_write_threejs (TbCode *code, const TbScene *scene);

void tb_code_line (TbCode *code, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same note twice is kept once. */
void tb_code_note (TbCode *code, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Notes that the API has nothing for each key in `names`, with spaces between, that is not at its default. */
void tb_code_note_lacking (TbCode *code, const char *names);

/* Notes that a bias goes in the shader, as `call` does with the number after it. */
void tb_code_note_shader_bias (TbCode *code, const char *call);

/* For an engine that decodes colour textures from sRGB. Notes where the scene does not, and returns whether
 * so. */
gboolean tb_code_note_linear_light (TbCode *code);

/* A floating-point literal, whatever the locale. */
const char *tb_code_number (TbCode *code, double number);

/* The border's four channels as literals, each followed by `suffix`, with commas between. */
const char *tb_code_border (TbCode *code, const char *suffix);

/* Of `names`, which are indexed by TbWrap, that of an axis. Where there is none, it notes so and gives the
 * nearest. */
const char *tb_code_wrap (TbCode *code, const char *const names[TB_CODE_N_WRAPS], int axis);

gboolean tb_code_uses_wrap (const TbCode *code, TbWrap wrap);

/* The sampler as the APIs after OpenGL see it: they always have a filter between levels, and limit the levels
 * in a view of the texture. */
typedef struct
{
  gboolean mag_is_linear, min_is_linear, mip_is_linear;
  const char *min_lod, *max_lod;
  int base_level;
  int n_levels; /* from the base level on, or 0 for all that there are */
} TbCodeSampler;

TbCodeSampler tb_code_get_sampler (TbCode *code);

/* The anisotropy for an API that allows it only when every filter is linear. */
int tb_code_get_linear_anisotropy (TbCode *code, const TbCodeSampler *sampler);

/* For an API with three fixed border colours: 0 for clear black, 1 for black and 2 for white. */
int tb_code_choose_border (TbCode *code);

/* The wrap mode that the code sets: a ring of texels takes the place of the scene's. */
TbWrap tb_code_get_wrap (const TbScene *scene, int axis);
