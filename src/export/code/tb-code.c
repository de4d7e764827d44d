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
  if (api->starts_at_top && tb_code_get_wrap (scene, 1) == TB_WRAP_MIRROR_CLAMP_TO_EDGE)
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
tb_code_dup (const TbCodeApi *api, const TbAsset *asset, int material, const TbScene *scene)
{
  GString *text = g_string_new (NULL);
  TbScene own = tb_asset_get_scene (asset, material, scene);
  TbScene limited = own;
  TbLayout layout;

  tb_layout_init_material (&layout, &own, asset, material);

  int width = tb_layout_get_texture_size (&layout, 0);
  int height = tb_layout_get_texture_size (&layout, 1);
  int n_levels = tb_texture_count_given_levels (width, height, &own);

  /* A limit past a full chain limits nothing. */
  if (own.sampler.max_level != TB_CODE_NO_MAX_LEVEL)
    limited.sampler.max_level = MIN (own.sampler.max_level, tb_texture_count_levels (width, height) - 1);

  if (api)
    append_api (text, api, &limited, n_levels);
  for (const TbCodeApi *each = tb_code_apis; !api && each->name; each++)
    {
      g_string_append_printf (text, "%s// ==== %s ====\n", text->len ? "\n" : "", each->label);
      append_api (text, each, &limited, n_levels);
    }
  return g_string_free (text, FALSE);
}
