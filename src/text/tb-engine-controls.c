#include "text/tb-engine-controls.h"

#define ANY TB_WHEN_ALWAYS
#define FLAT TB_WHEN_2D
#define SOLID TB_WHEN_MATERIAL

#define WRAP "wrap-."
#define FILTER "mag-filter|min-filter"
#define MIPMAPPED ".*mipmap.*"
#define WRAPS(clamp, repeat, mirror) "clamp-to-edge:" clamp ",repeat:" repeat ",mirrored-repeat:" mirror
#define GL_WRAPS WRAPS ("CLAMP_TO_EDGE", "REPEAT", "MIRRORED_REPEAT")
#define MIN_FILTERS(n, l, nn, ln, nl, ll)                                                                    \
  "nearest:" n ",linear:" l ",nearest-mipmap-nearest:" nn ",linear-mipmap-nearest:" ln                       \
  ",nearest-mipmap-linear:" nl ",linear-mipmap-linear:" ll
#define GL_FILTERS                                                                                           \
  MIN_FILTERS ("NEAREST", "LINEAR", "NEAREST_MIPMAP_NEAREST", "LINEAR_MIPMAP_NEAREST",                       \
               "NEAREST_MIPMAP_LINEAR", "LINEAR_MIPMAP_LINEAR")
#define GODOT_FILTERS "nearest:Nearest,linear:Linear,nearest-.*:Nearest Mipmap,linear-.*:Linear Mipmap"

/* A line for each control. */
/* clang-format off */

static const TbEngineControl godot[] = {
  { FILTER, FLAT, "CanvasItem > Texture > Filter = {}", GODOT_FILTERS },
  { FILTER, SOLID, "Material > Sampling > Filter = {}", GODOT_FILTERS },
  { "min-filter", ANY, "Import > Mipmaps > Generate = {}", MIPMAPPED ":On" },
  { WRAP, FLAT, "CanvasItem > Texture > Repeat = {}", WRAPS ("Disabled", "Enabled", "Mirror") },
  { WRAP, SOLID, "Material > Sampling > Repeat = {}", "clamp-to-edge:Off,repeat:On" },
  { "anisotropy", ANY, "Project Settings > rendering/textures/default_filters/anisotropic_filtering_level = {}", "1:Disabled,2:2×,4:4×,8:8×,16:16×" },
  { "anisotropy", FLAT, "CanvasItem > Texture > Filter = {}", "2|4|8|16:Linear Mipmap Anisotropic" },
  { "anisotropy", SOLID, "Material > Sampling > Filter = {}", "2|4|8|16:Linear Mipmap Anisotropic" },
  { "alpha", ANY, "Import > Process > {}", "spread:Fix Alpha Border = On,premultiply:Premult Alpha = On,keep:Premult Alpha = Off" },
  { "blend", FLAT, "CanvasItemMaterial > Blend Mode = {}", "straight:Mix,premultiplied:Premultiplied Alpha" },
  { "blend", SOLID, "Material > Transparency > {}", "straight:Transparency = Alpha,cutout:Transparency = Alpha Scissor,premultiplied:Blend Mode = Premultiplied Alpha" },
  { "cutoff", SOLID, "Material > Transparency > Alpha Scissor Threshold = {}" },
  { "format", ANY, "Import > Compress > Mode = {}", "rgba8:Lossless,bc3:VRAM Compressed" },
  { "format", FLAT, "Project Settings > rendering/viewport/hdr_2d = {}", "srgb8-alpha8:true" },
  { "srgb", ANY, "Shader: uniform sampler2D data; /* no {} */", "false:source_color" },
  { "gutter", TB_WHEN_TILE_MAP, "TileSetAtlasSource > Use Texture Padding = {}", "1:On" },
  { "msaa", FLAT, "Project Settings > rendering/anti_aliasing/quality/msaa_2d = {}", "1:Disabled" },
  { "msaa", SOLID, "Project Settings > rendering/anti_aliasing/quality/msaa_3d = {}", "1:Disabled" },
  { "snap", FLAT, "Project Settings > rendering/2d/snap/snap_2d_transforms_to_pixel = {}", "camera:true,off:false" },
  { NULL },
};

static const TbEngineControl unity[] = {
  { FILTER, ANY, "Import Settings > Filter Mode = {}", "nearest.*:Point (no filter),linear-mipmap-linear:Trilinear,linear.*:Bilinear" },
  { "min-filter", ANY, "Import Settings > Advanced > Generate Mipmap = {}", "nearest|linear:Off,.*:On" },
  { WRAP, ANY, "Import Settings > Wrap Mode = {}", WRAPS ("Clamp", "Repeat", "Mirror") ",mirror-clamp-to-edge:Mirror Once" },
  { "anisotropy", ANY, "Import Settings > Aniso Level = {}", "1:0,2:2,4:4,8:8,16:16" },
  { "alpha", FLAT, "Import Settings > Advanced > Alpha Is Transparency = {}", "spread:On" },
  { "alpha", SOLID, "Import Settings > Alpha Is Transparency = {}", "spread:On" },
  { "blend", SOLID, "URP Material > Surface Options > {}", "straight:Surface Type = Transparent,cutout:Alpha Clipping = On" },
  { "blend", FLAT, "Shader: Blend {} OneMinusSrcAlpha", "straight:SrcAlpha,premultiplied:One" },
  { "cutoff", SOLID, "URP Material > Surface Options > Threshold = {}" },
  { "format", ANY, "Import Settings > {}", "rgba8:Compression = None,bc3:Override For … > Format = RGBA Compressed DXT5|BC3" },
  { "format|srgb", FLAT, "Import Settings > Advanced > sRGB (Color Texture) = {}", "srgb8-alpha8:On,false:Off" },
  { "format|srgb", SOLID, "Import Settings > sRGB (Color Texture) = {}", "srgb8-alpha8:On,false:Off" },
  { "format", ANY, "Player Settings > Other Settings > Color Space = {}", "srgb8-alpha8:Linear" },
  { "mip-filter", ANY, "Import Settings > Advanced > Mipmap Filtering = {}", "box:Box,kaiser:Kaiser" },
  { "mip-coverage", ANY, "Import Settings > Advanced > Preserve Coverage = {}", "true:On" },
  { "msaa", ANY, "URP Asset > Quality > Anti Aliasing (MSAA) = {}", "1:Disabled" },
  { "msaa", ANY, "QualitySettings.antiAliasing = {}; /* Built-in Render Pipeline */", "1:0" },
  { NULL },
};

static const TbEngineControl phaser[] = {
  { FILTER, ANY, "texture.setFilter(Phaser.Textures.FilterMode.{})", "nearest:NEAREST,linear:LINEAR" },
  { WRAP, ANY, "t = texture.source[0].glTexture; t.update(t.pixels, t.width, t.height, t.flipY, t.gl.{}, t.gl.{}, t.minFilter, t.magFilter, t.format)", GL_WRAPS },
  { "msaa", ANY, "new Phaser.Game({ antialiasGL: {} })", "1:false" },
  { "snap", ANY, "new Phaser.Game({ roundPixels: {} })", "camera:true,off:false" },
  { NULL },
};

static const TbEngineControl pixi[] = {
  { FILTER, ANY, "texture.source.scaleMode = '{}'", "nearest:nearest,linear:linear" },
  { "min-filter", ANY, "texture.source.autoGenerateMipmaps = {}", MIPMAPPED ":true" },
  { WRAP, ANY, "texture.source.addressMode = '{}'", WRAPS ("clamp-to-edge", "repeat", "mirror-repeat") },
  { "anisotropy", ANY, "texture.source.maxAnisotropy = {}" },
  { "alpha|blend", ANY, "texture.source.alphaMode = '{}'", "premultipl.*:premultiply-alpha-on-upload" },
  { "blend", ANY, "texture.source.alphaMode = '{}'", "straight:no-premultiply-alpha" },
  { "msaa", ANY, "app.init({ antialias: {} })", "1:false" },
  { "snap", ANY, "app.init({ roundPixels: {} })", "camera:true,off:false" },
  { NULL },
};

/* Premultiplying leaves a halo: the shader encodes the product as sRGB before it is blended. */
static const TbEngineControl three[] = {
  { "mag-filter", ANY, "texture.magFilter = THREE.{}Filter", "nearest:Nearest,linear:Linear" },
  { "min-filter", ANY, "texture.minFilter = THREE.{}Filter", MIN_FILTERS ("Nearest", "Linear", "NearestMipmapNearest", "LinearMipmapNearest", "NearestMipmapLinear", "LinearMipmapLinear") },
  { WRAP, ANY, "texture.wrap{S} = THREE.{}Wrapping", WRAPS ("ClampToEdge", "Repeat", "MirroredRepeat") },
  { "anisotropy", ANY, "texture.anisotropy = {}" },
  { "format", ANY, "texture.colorSpace = THREE.{}", "srgb8-alpha8:SRGBColorSpace,rgba8:NoColorSpace" },
  { "blend", ANY, "material.{}", "straight:transparent = true,cutout:alphaTest = 0.5" },
  { "alpha", ANY, "texture.premultiplyAlpha = {}", "keep:false" },
  { "cutoff", ANY, "material.alphaTest = {}" },
  { "msaa", ANY, "new THREE.WebGLRenderer({ antialias: {} })", "1:false" },
  { NULL },
};

static const TbEngineControl babylon[] = {
  { FILTER, ANY, "texture.updateSamplingMode(BABYLON.Texture.{})", "nearest:NEAREST_NEAREST,linear:LINEAR_LINEAR,linear-mipmap-linear:TRILINEAR_SAMPLINGMODE" },
  { WRAP, ANY, "texture.wrap{U} = BABYLON.Texture.{}_ADDRESSMODE", WRAPS ("CLAMP", "WRAP", "MIRROR") },
  { "anisotropy", ANY, "texture.anisotropicFilteringLevel = {}" },
  { "blend", FLAT, "spriteManager.blendMode = BABYLON.Constants.ALPHA_{}", "straight:COMBINE,premultiplied:PREMULTIPLIED" },
  { "blend", SOLID, "material.transparencyMode = BABYLON.Material.MATERIAL_{}", "straight:ALPHABLEND,cutout:ALPHATEST" },
  { "blend", SOLID, "material.alphaMode = BABYLON.Constants.ALPHA_{}", "premultiplied:PREMULTIPLIED" },
  { "cutoff", SOLID, "material.alphaCutOff = {}" },
  { "format", SOLID, "new BABYLON.Texture(url, scene, { useSRGBBuffer: {} }) // PBRMaterial", "srgb8-alpha8:true,rgba8:false" },
  { "msaa", ANY, "new BABYLON.Engine(canvas, {})", "1:false" },
  { NULL },
};

static const TbEngineControl bevy[] = {
  { FILTER, ANY, "DefaultPlugins.set(ImagePlugin::default_{}())", "nearest.*:nearest,linear.*:linear" },
  { "min-filter", ANY, "sampler.lod_max_clamp = {}; /* ImageSamplerDescriptor */", "linear:0.0" },
  { "wrap-s", ANY, "sampler.address_mode_u = ImageAddressMode::{}; /* ImageSamplerDescriptor */", WRAPS ("ClampToEdge", "Repeat", "MirrorRepeat") },
  { "wrap-t", ANY, "sampler.address_mode_v = ImageAddressMode::{}; /* ImageSamplerDescriptor */", WRAPS ("ClampToEdge", "Repeat", "MirrorRepeat") },
  { "anisotropy", ANY, "sampler.anisotropy_clamp = {}; /* ImageSamplerDescriptor */" },
  { "max-level", ANY, "sampler.lod_max_clamp = {}.0; /* ImageSamplerDescriptor */" },
  { "format", ANY, "settings.is_srgb = {}; /* ImageLoaderSettings */", "srgb8-alpha8:true,rgba8:false" },
  { "blend", FLAT, "material.alpha_mode = AlphaMode2d::{}; /* ColorMaterial */", "straight:Blend,cutout:Mask(0.5)" },
  { "blend", SOLID, "material.alpha_mode = AlphaMode::{}; /* StandardMaterial */", "straight:Blend,premultiplied:Premultiplied,cutout:Mask(0.5)" },
  { "cutoff", FLAT, "material.alpha_mode = AlphaMode2d::Mask({}_f32); /* ColorMaterial */" },
  { "cutoff", SOLID, "material.alpha_mode = AlphaMode::Mask({}_f32); /* StandardMaterial */" },
  { "msaa", FLAT, "commands.spawn((Camera2d, Msaa::{}));", "1:Off" },
  { "msaa", SOLID, "commands.spawn((Camera3d::default(), Msaa::{}));", "1:Off" },
  { NULL },
};

static const TbEngineControl raylib[] = {
  { "min-filter", ANY, "{}(&texture);", MIPMAPPED ":GenTextureMipmaps" },
  { FILTER, ANY, "SetTextureFilter(texture, TEXTURE_FILTER_{});", "nearest.*:POINT,linear-mipmap-linear:TRILINEAR,linear.*:BILINEAR" },
  { "min-filter", ANY, "rlTextureParameters(texture.id, RL_TEXTURE_MIN_FILTER, RL_TEXTURE_FILTER_{}); /* rlgl.h */", "linear:LINEAR" },
  { "anisotropy", ANY, "rlTextureParameters(texture.id, RL_TEXTURE_FILTER_ANISOTROPIC, {}); /* rlgl.h */" },
  { WRAP, ANY, "SetTextureWrap(texture, TEXTURE_WRAP_{});", WRAPS ("CLAMP", "REPEAT", "MIRROR_REPEAT") },
  { "alpha", ANY, "ImageAlpha{}(&image);", "premultiply:Premultiply" },
  { "blend", ANY, "BeginBlendMode(BLEND_{});", "straight:ALPHA,premultiplied:ALPHA_PREMULTIPLY" },
  { "msaa", ANY, "SetConfigFlags(flags & ~{});", "1:FLAG_MSAA_4X_HINT" },
  { NULL },
};

static const TbEngineControl love[] = {
  { FILTER, ANY, "image:setFilter(\"{}\")", "nearest.*:nearest,linear.*:linear" },
  { "min-filter", ANY, "image:setMipmapFilter(\"{}\")", ".*-nearest:nearest,.*-linear:linear" },
  { WRAP, ANY, "image:setWrap(\"{}\")", WRAPS ("clamp", "repeat", "mirroredrepeat") },
  { "blend", ANY, "love.graphics.setBlendMode(\"alpha\", \"{}\")", "straight:alphamultiply,premultiplied:premultiplied" },
  { "format", ANY, "conf.lua: t.gammacorrect = {}", "srgb8-alpha8:true" },
  { "format", ANY, "love.graphics.newImage(path, { linear = {} })", "rgba8:true" },
  { "msaa", ANY, "conf.lua: t.window.msaa = {}", "1:0" },
  { NULL },
};

static const TbEngineControl sdl[] = {
  { FILTER, ANY, "SDL_SetTextureScaleMode(texture, SDL_ScaleMode{});", "nearest:Nearest,linear:Linear" },
  { "blend", ANY, "SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_{});", "straight:BLEND" },
  { "blend", ANY, "SDL_SetTextureBlendMode(texture, SDL_ComposeCustomBlendMode({}, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD, {}, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD));", "premultiplied:SDL_BLENDFACTOR_ONE" },
  { NULL },
};

static const TbEngineControl libgdx[] = {
  { "mag-filter", ANY, "texture.setFilter(texture.getMinFilter(), TextureFilter.{});", "nearest:Nearest,linear:Linear" },
  { "min-filter", ANY, "texture = new Texture(file, {}); /* useMipMaps */", MIPMAPPED ":true" },
  { "min-filter", ANY, "texture.setFilter(TextureFilter.{}, texture.getMagFilter());", MIN_FILTERS ("Nearest", "Linear", "MipMapNearestNearest", "MipMapLinearNearest", "MipMapNearestLinear", "MipMapLinearLinear") },
  { WRAP, ANY, "texture.setWrap(TextureWrap.{}, TextureWrap.{});", WRAPS ("ClampToEdge", "Repeat", "MirroredRepeat") },
  { "anisotropy", ANY, "texture.setAnisotropicFilter({});" },
  { "max-level", ANY, "texture.bind(); Gdx.gl.glTexParameteri(GL20.GL_TEXTURE_2D, GL30.GL_TEXTURE_MAX_LEVEL, {});" },
  { "blend", ANY, "batch.setBlendFunction(GL20.GL_{}, GL20.GL_ONE_MINUS_SRC_ALPHA);", "straight:SRC_ALPHA,premultiplied:ONE" },
  { NULL },
};

static const TbEngineControl monogame[] = {
  { FILTER, FLAT, "spriteBatch.Begin(samplerState: SamplerState.{}Clamp);", "nearest.*:Point,linear.*:Linear" },
  { FILTER, SOLID, "sampler.Filter = TextureFilter.{}; /* new SamplerState() */", "nearest.*:Point,linear.*:Linear" },
  { "min-filter", FLAT, "Content.mgcb: /processorParam:GenerateMipmaps={}", "linear:False," MIPMAPPED ":True" },
  { "min-filter", SOLID, "Content.mgcb: /processorParam:GenerateMipmaps={}", "nearest|linear:False,.*:True" },
  { WRAP, ANY, "sampler.Address{U} = TextureAddressMode.{}; /* new SamplerState() */", WRAPS ("Clamp", "Wrap", "Mirror") },
  { "anisotropy", ANY, "sampler.Filter = TextureFilter.{}; /* new SamplerState() */", "2|4|8|16:Anisotropic" },
  { "anisotropy", ANY, "sampler.MaxAnisotropy = {}; /* new SamplerState() */" },
  { "alpha", FLAT, "Content.mgcb: /processorParam:PremultiplyAlpha={}", "premultiply:True,keep:False" },
  { "alpha", SOLID, "Content.mgcb: /processorParam:PremultiplyTextureAlpha={}", "premultiply:True,keep:False" },
  { "blend", FLAT, "spriteBatch.Begin(blendState: BlendState.{});", "straight:NonPremultiplied,premultiplied:AlphaBlend" },
  { "blend", SOLID, "GraphicsDevice.BlendState = BlendState.{};", "straight:NonPremultiplied,premultiplied:AlphaBlend" },
  { "blend", ANY, "effect = new {}(GraphicsDevice) { ReferenceAlpha = 128 };", "cutout:AlphaTestEffect" },
  { "cutoff", ANY, "effect.ReferenceAlpha = (int)(255 * {});" },
  { "format", ANY, "Content.mgcb: /processorParam:TextureFormat={}", "rgba8:Color,bc3:DxtCompressed" },
  { "msaa", ANY, "graphics.PreferMultiSampling = {};", "1:false" },
  { NULL },
};

static const TbEngineControl opengl[] = {
  { "mag-filter", ANY, "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_{});", GL_FILTERS },
  { "min-filter", ANY, "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_{});", GL_FILTERS },
  { WRAP, ANY, "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_{S}, GL_{});", GL_WRAPS },
  { "anisotropy", ANY, "glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_MAX_ANISOTROPY, {});" },
  { "base-level", ANY, "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, {});" },
  { "max-level", ANY, "glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, {});" },
  { "mip-count", ANY, "{}(GL_TEXTURE_2D);", "all:glGenerateMipmap" },
  { "cube-seamless", ANY, "{}(GL_TEXTURE_CUBE_MAP_SEAMLESS);", "true:glEnable" },
  { "format", ANY, "glTexImage2D(GL_TEXTURE_2D, 0, GL_{}, …);", "rgba8:RGBA8,srgb8-alpha8:SRGB8_ALPHA8,bc3:COMPRESSED_RGBA_S3TC_DXT5_EXT" },
  { "format", ANY, "{}(GL_FRAMEBUFFER_SRGB);", "srgb8-alpha8:glEnable" },
  { "blend", ANY, "glBlendFunc(GL_{}, GL_ONE_MINUS_SRC_ALPHA);", "straight:SRC_ALPHA,premultiplied:ONE" },
  { "blend", ANY, "if (color.a < cutoff) {};", "cutout:discard" },
  { "cutoff", ANY, "const float cutoff = {};" },
  { "msaa", ANY, "{}(GL_MULTISAMPLE);", "1:glDisable" },
  { "centroid", ANY, "{} in vec2 uv;", "true:centroid" },
  { NULL },
};

static const struct
{
  const char *engine;
  const TbEngineControl *controls;
} table[] = {
  { "godot", godot }, { "unity", unity }, { "phaser", phaser }, { "pixi", pixi }, { "three.js", three },
  { "babylon", babylon }, { "bevy", bevy }, { "raylib", raylib }, { "love", love }, { "sdl", sdl },
  { "libgdx", libgdx }, { "monogame", monogame }, { "opengl", opengl },
};

/* clang-format on */

const TbEngineControl *
tb_engine_get_controls (const TbEngine *engine)
{
  for (gsize i = 0; i < G_N_ELEMENTS (table); i++)
    if (g_str_equal (table[i].engine, engine->name))
      return table[i].controls;
  g_assert_not_reached ();
}
