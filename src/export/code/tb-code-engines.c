/* Sampler code for game engines: Godot 4 and Bevy. */
#include <glib/gi18n.h>

#include "export/code/tb-code-private.h"

#define GODOT_FILTERS "rendering/textures/default_filters/"

void
tb_code_write_godot (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = {
    [TB_WRAP_CLAMP_TO_EDGE] = "repeat_disable", [TB_WRAP_REPEAT] = "repeat_enable"
  };
  TbCodeSampler sampler = tb_code_get_sampler (code);
  gboolean has_mipmap = tb_min_filter_get_mipmap (scene->sampler.min_filter) != TB_MIPMAP_NONE;
  gboolean is_anisotropic = has_mipmap && scene->sampler.anisotropy > 1;
  const char *wrap = tb_code_wrap (code, wraps, 0);

  if (tb_code_uses_wrap (code, TB_WRAP_MIRRORED_REPEAT))
    tb_code_note (code, _ ("Only a 2D node’s own texture can mirror: %s"),
                  "texture_repeat = CanvasItem.TEXTURE_REPEAT_MIRROR");
  if (!g_str_equal (wrap, tb_code_wrap (code, wraps, 1)))
    tb_code_note (code, _ ("Godot has no wrap mode for each axis. This uses that of s for both."));
  if (sampler.mag_is_linear != sampler.min_is_linear)
    tb_code_note (code, _ ("Godot has no separate min filter. This uses the mag filter for both."));
  if (!has_mipmap)
    tb_code_note_lacking (code, "anisotropy");
  tb_code_note_shader_bias (code, "texture(tex, UV, ");
  tb_code_note_lacking (code, "min-lod max-lod base-level max-level");

  /* The hint decodes only where Godot draws in linear light, which is where colour would otherwise be too
   * pale. */
  tb_code_note (code, _ ("Godot filters colour in linear light in 3D and with HDR 2D, as format=srgb8-alpha8 "
                         "does. For data, such as normals, leave out the colour hint."));
  tb_code_line (
      code, "uniform %s tex :", tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP) ? "samplerCube" : "sampler2D");
  tb_code_line (code, "  source_color,");
  tb_code_line (code, "  filter_%s%s%s,", sampler.mag_is_linear ? "linear" : "nearest",
                has_mipmap ? "_mipmap" : "", is_anisotropic ? "_anisotropic" : "");
  tb_code_line (code, "  %s;", wrap);

  if (has_mipmap)
    {
      tb_code_line (code, "// %s", _ ("Import the image with mipmaps. In the project’s settings:"));
      tb_code_line (code, "// " GODOT_FILTERS "use_nearest_mipmap_filter = %s",
                    sampler.mip_is_linear ? "false" : "true");
    }
  /* The setting is an exponent. */
  if (is_anisotropic)
    tb_code_line (code, "// " GODOT_FILTERS "anisotropic_filtering_level = %u",
                  g_bit_storage (scene->sampler.anisotropy - 1));
}

void
tb_code_write_bevy (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = {
    [TB_WRAP_CLAMP_TO_EDGE] = "ClampToEdge",
    [TB_WRAP_REPEAT] = "Repeat",
    [TB_WRAP_MIRRORED_REPEAT] = "MirrorRepeat",
    [TB_WRAP_CLAMP_TO_BORDER] = "ClampToBorder",
  };
  static const char *const borders[] = { "TransparentBlack", "OpaqueBlack", "OpaqueWhite" };
  static const char *const filters[] = { "Nearest", "Linear" };
  TbCodeSampler sampler = tb_code_get_sampler (code);

  tb_code_line (code, "image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {");
  tb_code_line (code, "    address_mode_u: ImageAddressMode::%s,", tb_code_wrap (code, wraps, 0));
  tb_code_line (code, "    address_mode_v: ImageAddressMode::%s,", tb_code_wrap (code, wraps, 1));
  if (tb_code_uses_wrap (code, TB_WRAP_CLAMP_TO_BORDER))
    {
      tb_code_note (code, _ ("Enable the device feature %s."), "ADDRESS_MODE_CLAMP_TO_BORDER");
      tb_code_line (code, "    border_color: Some(ImageSamplerBorderColor::%s),",
                    borders[tb_code_choose_border (code)]);
    }
  tb_code_line (code, "    mag_filter: ImageFilterMode::%s,", filters[sampler.mag_is_linear]);
  tb_code_line (code, "    min_filter: ImageFilterMode::%s,", filters[sampler.min_is_linear]);
  tb_code_line (code, "    mipmap_filter: ImageFilterMode::%s,", filters[sampler.mip_is_linear]);
  tb_code_line (code, "    lod_min_clamp: %s,", sampler.min_lod);
  tb_code_line (code, "    lod_max_clamp: %s,", sampler.max_lod);
  tb_code_line (code, "    anisotropy_clamp: %d,", tb_code_get_linear_anisotropy (code, &sampler));
  tb_code_line (code, "    ..default()");
  tb_code_line (code, "});");

  tb_code_note_linear_light (code);
  tb_code_note_shader_bias (code, "textureSampleBias(t, s, uv, ");
  if (scene->sampler.base_level > 0 || sampler.n_levels > 0)
    tb_code_note (code, _ ("Bevy has no base or max level on a sampler. Limit the levels in %s."),
                  "Image::texture_view_descriptor");
}
