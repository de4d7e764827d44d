#include "export/code/tb-code-private.h"

#include <glib/gi18n.h>

#include "layout/tb-layout.h"
#include "scene/tb-key.h"
#include "texture/tb-texture.h"

#define GL_BLEND "glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA)"

/* clang-format off */
const TbCodeApi tb_code_apis[] = {
  { "opengl", "OpenGL", tb_code_write_opengl, GL_BLEND, "GL_SRGB8_ALPHA8" },
  { "gles", "OpenGL ES", tb_code_write_gles, GL_BLEND, "GL_SRGB8_ALPHA8" },
  { "webgl", "WebGL", tb_code_write_webgl, "gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)", "gl.SRGB8_ALPHA8" },
  { "vulkan", "Vulkan", tb_code_write_vulkan,
    "VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA", "VK_FORMAT_R8G8B8A8_SRGB", TRUE },
  { "direct3d", "Direct3D", tb_code_write_direct3d,
    "D3D11_BLEND_ONE, D3D11_BLEND_INV_SRC_ALPHA", "DXGI_FORMAT_R8G8B8A8_UNORM_SRGB", TRUE },
  { "metal", "Metal", tb_code_write_metal,
    "MTLBlendFactorOne, MTLBlendFactorOneMinusSourceAlpha", "MTLPixelFormatRGBA8Unorm_sRGB", TRUE },
  { "webgpu", "WebGPU", tb_code_write_webgpu,
    "srcFactor: \"one\", dstFactor: \"one-minus-src-alpha\"", "\"rgba8unorm-srgb\"", TRUE },
  { "gltf", "glTF", tb_code_write_gltf, NULL, NULL, TRUE },
  { "godot", "Godot", tb_code_write_godot, "render_mode blend_premul_alpha;", NULL, TRUE },
  { "bevy", "Bevy", tb_code_write_bevy, "alpha_mode: AlphaMode::Premultiplied", NULL, TRUE },
  { "three.js", "three.js", tb_code_write_threejs,
    "material.transparent = true; material.blending = THREE.CustomBlending; material.blendSrc = THREE.OneFactor;" },
  { NULL },
};
/* clang-format on */

void
tb_code_line (TbCode *code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (code->text, format, arguments);
  va_end (arguments);
  g_string_append_c (code->text, '\n');
}

void
tb_code_note (TbCode *code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  char *note = g_string_chunk_insert_const (code->strings, g_strdelimit (text, "\r\n", ' '));
  if (!g_ptr_array_find (code->notes, note, NULL))
    g_ptr_array_add (code->notes, note);
}

void
tb_code_note_lacking (TbCode *code, const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  TbScene defaults;

  tb_scene_init (&defaults);
  for (char **name = list; *name; name++)
    if (!tb_key_equal (tb_key_find (*name, NULL), code->scene, &defaults))
      {
        g_autofree char *setting = tb_scene_dup_keys (code->scene, *name);

        /* Translators: an API, such as WebGPU, and then a setting, such as “min-lod=2”. */
        tb_code_note (code, _ ("%s has no setting for %s."), code->api->label, setting);
      }
}

void
tb_code_note_shader_bias (TbCode *code, const char *call)
{
  if (code->scene->sampler.lod_bias != 0)
    tb_code_note (code, _ ("%s has no bias on a sampler. Give it in the shader: %s%s)"), code->api->label,
                  call, tb_code_number (code, code->scene->sampler.lod_bias));
}

gboolean
tb_code_note_linear_light (TbCode *code)
{
  if (code->scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8)
    return FALSE;

  tb_code_note (code,
                _ ("%s filters colour in linear light, as format=srgb8-alpha8 does. This scene filters the "
                   "stored values."),
                code->api->label);
  return TRUE;
}

const char *
tb_code_number (TbCode *code, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.7g", number);
  if (!strpbrk (text, ".e"))
    g_strlcat (text, ".0", sizeof text);
  return g_string_chunk_insert (code->strings, text);
}

const char *
tb_code_border (TbCode *code, const char *suffix)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int c = 0; c < 4; c++)
    g_string_append_printf (
        text, "%s%s%s", c ? ", " : "",
        tb_code_number (code, tb_rgba_channel (code->scene->sampler.border_color, c) / 255.0), suffix);
  return g_string_chunk_insert (code->strings, text->str);
}

static TbWrap
get_wrap (const TbScene *scene, int axis)
{
  return tb_scene_has_rings (scene) ? TB_WRAP_CLAMP_TO_EDGE : scene->sampler.wrap[axis];
}

gboolean
tb_code_uses_wrap (const TbCode *code, TbWrap wrap)
{
  return get_wrap (code->scene, 0) == wrap || get_wrap (code->scene, 1) == wrap;
}

const char *
tb_code_wrap (TbCode *code, const char *const names[TB_CODE_N_WRAPS], int axis)
{
  const TbChoice *choices = tb_key_find ("wrap", NULL)->choices;
  TbWrap wrap = get_wrap (code->scene, axis);
  TbWrap nearest = wrap == TB_WRAP_MIRRORED_REPEAT ? TB_WRAP_REPEAT : TB_WRAP_CLAMP_TO_EDGE;

  if (names[wrap])
    return names[wrap];

  /* Translators: an API, such as WebGPU, and then two wrap modes. */
  tb_code_note (code, _ ("%s has no such wrap mode as %s. This uses %s, which draws differently."),
                code->api->label, wrap == TB_WRAP_CLAMP ? "GL_CLAMP" : choices[wrap].name,
                choices[nearest].name);
  return names[nearest];
}

/* Vulkan 1.4, "Mapping of OpenGL to Vulkan filter modes": a limit of 0 would force the mag filter. */
#define NO_MIPMAP_MAX_LOD 0.25

TbCodeSampler
tb_code_get_sampler (TbCode *code)
{
  const TbScene *scene = code->scene;
  TbMipmap mipmap = tb_min_filter_get_mipmap (scene->sampler.min_filter);
  double limit = mipmap == TB_MIPMAP_NONE ? NO_MIPMAP_MAX_LOD : G_MAXDOUBLE;
  int base_level = MIN (scene->sampler.base_level, code->n_levels - 1);

  return (TbCodeSampler){
    .mag_is_linear = scene->sampler.mag_filter == TB_FILTER_LINEAR,
    .min_is_linear = tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_LINEAR,
    .mip_is_linear = mipmap == TB_MIPMAP_LINEAR,
    .min_lod = tb_code_number (code, CLAMP (scene->sampler.min_lod, 0, limit)),
    .max_lod = tb_code_number (code, CLAMP (scene->sampler.max_lod, 0, limit)),
    .base_level = base_level,
    .n_levels = scene->sampler.max_level < TB_MAX_LEVELS
                    ? MAX (MIN (scene->sampler.max_level + 1, code->n_levels) - base_level, 1)
                    : 0,
  };
}

int
tb_code_get_linear_anisotropy (TbCode *code, const TbCodeSampler *sampler)
{
  if (code->scene->sampler.anisotropy == 1
      || (sampler->mag_is_linear && sampler->min_is_linear && sampler->mip_is_linear))
    return code->scene->sampler.anisotropy;

  tb_code_note (code, _ ("%s has no anisotropy unless all three filters are linear, so it is off."),
                code->api->label);
  return 1;
}

int
tb_code_choose_border (TbCode *code)
{
  static const TbRgba colors[] = { 0, TB_RGBA (0, 0, 0, 255), TB_RGBA (255, 255, 255, 255) };
  TbRgba wanted = code->scene->sampler.border_color;
  int nearest = 0;

  for (int i = 1; i < (int) G_N_ELEMENTS (colors); i++)
    if (tb_rgba_distance (colors[i], wanted) < tb_rgba_distance (colors[nearest], wanted))
      nearest = i;
  if (colors[nearest] != wanted)
    tb_code_note (code,
                  _ ("%s has no border colour but clear black, black and white. This uses the nearest."),
                  code->api->label);
  return nearest;
}

/* What a sampler cannot say, and the picture depends on. */
static void
note_texels (TbCode *code, const TbScene *scene)
{
  const TbCodeApi *api = code->api;

  if (scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8 && api->srgb_format)
    tb_code_note (code, _ ("Store the texture as %s, and encode what is drawn as sRGB."), api->srgb_format);
  if (scene->recipe.alpha != TB_ALPHA_KEEP)
    tb_code_note (code, _ ("Use the exported image, whose texels have had alpha=%s."),
                  tb_key_find ("alpha", NULL)->choices[scene->recipe.alpha].name);
  if (scene->blend == TB_BLEND_PREMULTIPLIED && api->premultiplied_blend)
    tb_code_note (code, _ ("Blend the texels as premultiplied: %s"), api->premultiplied_blend);
  else if (scene->blend == TB_BLEND_PREMULTIPLIED)
    tb_code_note_lacking (code, "blend");
  if (api->starts_at_top && get_wrap (scene, 1) == TB_WRAP_MIRROR_CLAMP_TO_EDGE)
    tb_code_note (code,
                  _ ("This scene mirrors about the image’s bottom edge, so store the rows bottom first."));
  if (scene->sampler.base_level >= code->n_levels)
    tb_code_note (code, _ ("The texture has no level %d."), scene->sampler.base_level);
}

static void
append_api (GString *text, const TbCodeApi *api, const TbScene *scene, int n_levels)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (GPtrArray) notes = g_ptr_array_new ();
  g_autoptr (GStringChunk) strings = g_string_chunk_new (256);
  TbCode code = { api, scene, n_levels, lines, notes, strings };

  if (tb_scene_has_tile_borders (scene))
    tb_code_note (&code, _ ("%s has no border texels today. Overlap the tiles instead."), api->label);
  if (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP) && api->write != tb_code_write_opengl)
    tb_code_note_lacking (&code, "cube-seamless");
  note_texels (&code, scene);
  api->write (&code, scene);

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (text, "// %s\n", (const char *) notes->pdata[i]);
  g_string_append (text, lines->str);
}

char *
tb_code_dup (const TbCodeApi *api, const TbAsset *asset, int material, const TbScene *whole)
{
  GString *text = g_string_new (NULL);
  TbScene own = tb_asset_get_scene (asset, material, whole);
  const TbScene *scene = &own;
  TbScene limited = *scene;
  TbLayout layout;

  tb_layout_init_material (&layout, scene, asset, material);

  int width = tb_layout_get_texture_size (&layout, 0);
  int height = tb_layout_get_texture_size (&layout, 1);
  int n_levels = tb_texture_count_given_levels (width, height, scene);

  /* A limit past a full chain limits nothing. */
  if (scene->sampler.max_level != TB_CODE_NO_MAX_LEVEL)
    limited.sampler.max_level = MIN (scene->sampler.max_level, tb_texture_count_levels (width, height) - 1);

  if (api)
    append_api (text, api, &limited, n_levels);
  for (const TbCodeApi *each = tb_code_apis; !api && each->name; each++)
    {
      g_string_append_printf (text, "%s// ==== %s ====\n", text->len ? "\n" : "", each->label);
      append_api (text, each, &limited, n_levels);
    }
  return g_string_free (text, FALSE);
}
