/* Sampler code for the APIs whose samplers are descriptors: Vulkan, Direct3D 11, Metal and WebGPU. */
#include <glib/gi18n.h>

#include "export/code/tb-code-private.h"
#include "image/tb-cube.h"

static gboolean
needs_view (const TbCodeSampler *sampler)
{
  return sampler->base_level > 0 || sampler->n_levels > 0;
}

static void
begin_view (TbCode *code)
{
  tb_code_line (code, "// %s", _ ("The levels belong to the texture’s view, and must all exist:"));
}

void
tb_code_write_vulkan (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = {
    [TB_WRAP_CLAMP_TO_EDGE] = "CLAMP_TO_EDGE",
    [TB_WRAP_REPEAT] = "REPEAT",
    [TB_WRAP_MIRRORED_REPEAT] = "MIRRORED_REPEAT",
    [TB_WRAP_CLAMP_TO_BORDER] = "CLAMP_TO_BORDER",
    [TB_WRAP_MIRROR_CLAMP_TO_EDGE] = "MIRROR_CLAMP_TO_EDGE",
  };
  static const char *const borders[] = { "TRANSPARENT_BLACK", "OPAQUE_BLACK", "OPAQUE_WHITE" };
  static const char *const filters[] = { "NEAREST", "LINEAR" };
  TbCodeSampler sampler = tb_code_get_sampler (code);

  if (tb_code_uses_wrap (code, TB_WRAP_MIRROR_CLAMP_TO_EDGE))
    tb_code_note (code, _ ("Enable the device feature %s."), "samplerMirrorClampToEdge");
  if (scene->sampler.anisotropy > 1)
    tb_code_note (code, _ ("Enable the device feature %s."), "samplerAnisotropy");

  tb_code_line (code, "VkSamplerCreateInfo sampler_info = {");
  tb_code_line (code, "  .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,");
  tb_code_line (code, "  .magFilter = VK_FILTER_%s,", filters[sampler.mag_is_linear]);
  tb_code_line (code, "  .minFilter = VK_FILTER_%s,", filters[sampler.min_is_linear]);
  tb_code_line (code, "  .mipmapMode = VK_SAMPLER_MIPMAP_MODE_%s,", filters[sampler.mip_is_linear]);
  tb_code_line (code, "  .addressModeU = VK_SAMPLER_ADDRESS_MODE_%s,", tb_code_wrap (code, wraps, 0));
  tb_code_line (code, "  .addressModeV = VK_SAMPLER_ADDRESS_MODE_%s,", tb_code_wrap (code, wraps, 1));
  tb_code_line (code, "  .mipLodBias = %sf,", tb_code_number (code, scene->sampler.lod_bias));
  tb_code_line (code, "  .anisotropyEnable = %s,", scene->sampler.anisotropy > 1 ? "VK_TRUE" : "VK_FALSE");
  tb_code_line (code, "  .maxAnisotropy = %d.0f,", scene->sampler.anisotropy);
  tb_code_line (code, "  .minLod = %sf,", sampler.min_lod);
  tb_code_line (code, "  .maxLod = %sf,", sampler.max_lod);
  if (tb_code_uses_wrap (code, TB_WRAP_CLAMP_TO_BORDER))
    {
      guint n_notes = code->notes->len;

      tb_code_line (code, "  .borderColor = VK_BORDER_COLOR_FLOAT_%s,",
                    borders[tb_code_choose_border (code)]);
      if (code->notes->len > n_notes)
        tb_code_note (code, _ ("VK_EXT_custom_border_color can give the exact one: %s"),
                      tb_code_border (code, "f"));
    }
  tb_code_line (code, "};");

  if (needs_view (&sampler))
    {
      begin_view (code);
      tb_code_line (code, "view_info.subresourceRange.baseMipLevel = %d;", sampler.base_level);
      if (sampler.n_levels)
        tb_code_line (code, "view_info.subresourceRange.levelCount = %d;", sampler.n_levels);
      else
        tb_code_line (code, "view_info.subresourceRange.levelCount = VK_REMAINING_MIP_LEVELS;");
    }
}

void
tb_code_write_direct3d (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = {
    [TB_WRAP_CLAMP_TO_EDGE] = "CLAMP",
    [TB_WRAP_REPEAT] = "WRAP",
    [TB_WRAP_MIRRORED_REPEAT] = "MIRROR",
    [TB_WRAP_CLAMP_TO_BORDER] = "BORDER",
    [TB_WRAP_MIRROR_CLAMP_TO_EDGE] = "MIRROR_ONCE",
  };
  /* By whether min, mag and mip are linear. */
  static const char *const filters[2][2][2] = {
    { { "MIN_MAG_MIP_POINT", "MIN_MAG_POINT_MIP_LINEAR" },
      { "MIN_POINT_MAG_LINEAR_MIP_POINT", "MIN_POINT_MAG_MIP_LINEAR" } },
    { { "MIN_LINEAR_MAG_MIP_POINT", "MIN_LINEAR_MAG_POINT_MIP_LINEAR" },
      { "MIN_MAG_LINEAR_MIP_POINT", "MIN_MAG_MIP_LINEAR" } },
  };
  TbCodeSampler sampler = tb_code_get_sampler (code);
  int anisotropy = tb_code_get_linear_anisotropy (code, &sampler);
  const char *view = tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP) ? "TextureCube" : "Texture2D";

  tb_code_line (code, "D3D11_SAMPLER_DESC sampler_desc = {");
  tb_code_line (code, "  .Filter = D3D11_FILTER_%s,",
                anisotropy > 1
                    ? "ANISOTROPIC"
                    : filters[sampler.min_is_linear][sampler.mag_is_linear][sampler.mip_is_linear]);
  tb_code_line (code, "  .AddressU = D3D11_TEXTURE_ADDRESS_%s,", tb_code_wrap (code, wraps, 0));
  tb_code_line (code, "  .AddressV = D3D11_TEXTURE_ADDRESS_%s,", tb_code_wrap (code, wraps, 1));
  tb_code_line (code, "  .AddressW = D3D11_TEXTURE_ADDRESS_CLAMP,");
  tb_code_line (code, "  .MipLODBias = %sf,", tb_code_number (code, MIN (scene->sampler.lod_bias, 15.99)));
  tb_code_line (code, "  .MaxAnisotropy = %d,", anisotropy);
  tb_code_line (code, "  .ComparisonFunc = D3D11_COMPARISON_NEVER,");
  if (tb_code_uses_wrap (code, TB_WRAP_CLAMP_TO_BORDER))
    tb_code_line (code, "  .BorderColor = { %s },", tb_code_border (code, "f"));
  tb_code_line (code, "  .MinLOD = %sf,", sampler.min_lod);
  tb_code_line (code, "  .MaxLOD = %sf,", sampler.max_lod);
  tb_code_line (code, "};");

  if (needs_view (&sampler))
    {
      begin_view (code);
      tb_code_line (code, "view_desc.%s.MostDetailedMip = %d;", view, sampler.base_level);
      tb_code_line (code, "view_desc.%s.MipLevels = %d;", view, sampler.n_levels ? sampler.n_levels : -1);
    }
}

void
tb_code_write_metal (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = {
    [TB_WRAP_CLAMP_TO_EDGE] = "ClampToEdge",
    [TB_WRAP_REPEAT] = "Repeat",
    [TB_WRAP_MIRRORED_REPEAT] = "MirrorRepeat",
    [TB_WRAP_CLAMP_TO_BORDER] = "ClampToBorderColor",
    [TB_WRAP_MIRROR_CLAMP_TO_EDGE] = "MirrorClampToEdge",
  };
  static const char *const borders[] = { "TransparentBlack", "OpaqueBlack", "OpaqueWhite" };
  static const char *const filters[] = { "Nearest", "Linear" };
  TbCodeSampler sampler = tb_code_get_sampler (code);
  gboolean has_mipmap = tb_min_filter_get_mipmap (scene->sampler.min_filter) != TB_MIPMAP_NONE;

  if (scene->sampler.lod_bias != 0)
    tb_code_note (code, _ ("Before Metal 4 a sampler has no bias. Give it in the shader: %s%s))"),
                  "tex.sample(s, uv, bias(", tb_code_number (code, scene->sampler.lod_bias));
  tb_code_line (code, "MTLSamplerDescriptor *sampler = [MTLSamplerDescriptor new];");
  tb_code_line (code, "sampler.sAddressMode = MTLSamplerAddressMode%s;", tb_code_wrap (code, wraps, 0));
  tb_code_line (code, "sampler.tAddressMode = MTLSamplerAddressMode%s;", tb_code_wrap (code, wraps, 1));
  if (tb_code_uses_wrap (code, TB_WRAP_CLAMP_TO_BORDER))
    tb_code_line (code, "sampler.borderColor = MTLSamplerBorderColor%s;",
                  borders[tb_code_choose_border (code)]);
  tb_code_line (code, "sampler.magFilter = MTLSamplerMinMagFilter%s;", filters[sampler.mag_is_linear]);
  tb_code_line (code, "sampler.minFilter = MTLSamplerMinMagFilter%s;", filters[sampler.min_is_linear]);
  tb_code_line (code, "sampler.mipFilter = MTLSamplerMipFilter%s;",
                has_mipmap ? filters[sampler.mip_is_linear] : "NotMipmapped");
  tb_code_line (code, "sampler.maxAnisotropy = %d;", scene->sampler.anisotropy);
  tb_code_line (code, "sampler.lodMinClamp = %sf;", sampler.min_lod);
  tb_code_line (code, "sampler.lodMaxClamp = %sf;", sampler.max_lod);

  if (needs_view (&sampler))
    {
      begin_view (code);
      if (sampler.n_levels)
        tb_code_line (code, "NSRange levels = NSMakeRange(%d, %d);", sampler.base_level, sampler.n_levels);
      else
        tb_code_line (code, "NSRange levels = NSMakeRange(%d, texture.mipmapLevelCount - %d);",
                      sampler.base_level, sampler.base_level);
      tb_code_line (code, "id<MTLTexture> view = [texture newTextureViewWithPixelFormat:texture.pixelFormat");
      tb_code_line (code, "  textureType:texture.textureType levels:levels slices:NSMakeRange(0, %d)];",
                    tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP) ? TB_CUBE_FACES : 1);
    }
}

void
tb_code_write_webgpu (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = { [TB_WRAP_CLAMP_TO_EDGE] = "clamp-to-edge",
                                                      [TB_WRAP_REPEAT] = "repeat",
                                                      [TB_WRAP_MIRRORED_REPEAT] = "mirror-repeat" };
  static const char *const filters[] = { "nearest", "linear" };
  TbCodeSampler sampler = tb_code_get_sampler (code);

  tb_code_note_shader_bias (code, "textureSampleBias(t, s, uv, ");
  tb_code_line (code, "const sampler = device.createSampler({");
  tb_code_line (code, "  addressModeU: \"%s\",", tb_code_wrap (code, wraps, 0));
  tb_code_line (code, "  addressModeV: \"%s\",", tb_code_wrap (code, wraps, 1));
  tb_code_line (code, "  magFilter: \"%s\",", filters[sampler.mag_is_linear]);
  tb_code_line (code, "  minFilter: \"%s\",", filters[sampler.min_is_linear]);
  tb_code_line (code, "  mipmapFilter: \"%s\",", filters[sampler.mip_is_linear]);
  tb_code_line (code, "  lodMinClamp: %s,", sampler.min_lod);
  tb_code_line (code, "  lodMaxClamp: %s,", sampler.max_lod);
  tb_code_line (code, "  maxAnisotropy: %d,", tb_code_get_linear_anisotropy (code, &sampler));
  tb_code_line (code, "});");

  if (needs_view (&sampler))
    {
      begin_view (code);
      tb_code_line (code, "const view = texture.createView({");
      if (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP))
        tb_code_line (code, "  dimension: \"cube\",");
      tb_code_line (code, "  baseMipLevel: %d,", sampler.base_level);
      if (sampler.n_levels)
        tb_code_line (code, "  mipLevelCount: %d,", sampler.n_levels);
      tb_code_line (code, "});");
    }
}
