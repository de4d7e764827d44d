/* The presets. Each source is a path in the engine's own tree or package, or a page of its manual. */
#include "scene/tb-engine.h"

#define LINEAR "mag-filter=linear min-filter=linear "
#define NEAREST "mag-filter=nearest min-filter=nearest "
#define TRILINEAR "mag-filter=linear min-filter=linear-mipmap-linear "
#define CLAMPED "wrap=clamp-to-edge "
#define REPEAT "wrap=repeat "
#define STRAIGHT "alpha=keep blend=straight "
#define PREMULTIPLIED "alpha=premultiply blend=premultiplied "
#define CODES "format=rgba8 "
#define LIGHT "format=srgb8-alpha8 "

/* A line for each fact. */
/* clang-format off */

static const TbEngineFact godot[] = {
  { TB_WHEN_2D, LINEAR CLAMPED, "core/config/project_settings.cpp: rendering/textures/canvas_textures" },
  { TB_WHEN_2D, CODES "alpha=spread blend=straight", "editor/import/resource_importer_texture.cpp: get_import_options" },
  { TB_WHEN_TILE_MAP, "gutter=1 gutter-fill=extrude", "doc/classes/TileSetAtlasSource.xml: use_texture_padding" },
  { TB_WHEN_MATERIAL, TRILINEAR REPEAT LIGHT, "scene/resources/material.h and .cpp: BaseMaterial3D" },
  { TB_WHEN_MATERIAL, "alpha=spread", "editor/import/resource_importer_texture.cpp: update_imports" },
  { TB_WHEN_PIXEL_ART, NEAREST, "core/config/project_settings.cpp: default_texture_filter" },
  { 0 },
};

static const TbEngineFact unity[] = {
  { TB_WHEN_2D, LINEAR CLAMPED "alpha=spread blend=straight", "Scripting API: TextureImporterSettings; the .meta of a Sprite" },
  { TB_WHEN_MATERIAL, "mag-filter=linear min-filter=linear-mipmap-nearest " REPEAT "alpha=keep", "Scripting API: TextureImporterSettings; the .meta of a Default texture" },
  { TB_WHEN_PIXEL_ART, NEAREST, "Runtime/Export/Graphics/GraphicsEnums.cs: FilterMode.Point" },
  { 0 },
};

static const TbEngineFact phaser[] = {
  { TB_WHEN_ALWAYS, LINEAR CLAMPED CODES, "src/renderer/webgl/WebGLRenderer.js: createTextureFromSource" },
  { TB_WHEN_POWER_OF_TWO, REPEAT, "src/renderer/webgl/WebGLRenderer.js: createTextureFromSource" },
  { TB_WHEN_ALWAYS, PREMULTIPLIED, "src/renderer/webgl/wrappers/WebGLTextureWrapper.js: pma" },
  { TB_WHEN_ALWAYS, "msaa=4 snap=off", "src/core/Config.js: antialiasGL, roundPixels" },
  { TB_WHEN_PIXEL_ART, NEAREST "msaa=1 snap=texel", "src/core/Config.js: pixelArt; src/cameras/2d/Camera.js: preRender" },
  { 0 },
};

static const TbEngineFact pixi[] = {
  { TB_WHEN_ALWAYS, LINEAR CLAMPED, "lib/rendering/renderers/shared/texture/TextureStyle.mjs: defaultOptions" },
  { TB_WHEN_ALWAYS, PREMULTIPLIED CODES, "lib/rendering/renderers/shared/texture/sources/TextureSource.mjs: defaultOptions" },
  { TB_WHEN_ALWAYS, "msaa=1", "lib/rendering/renderers/shared/view/ViewSystem.mjs: antialias" },
  { TB_WHEN_PIXEL_ART, NEAREST, "lib/rendering/renderers/shared/texture/TextureStyle.mjs: scaleMode" },
  { 0 },
};

static const TbEngineFact three[] = {
  { TB_WHEN_ALWAYS, TRILINEAR CLAMPED "anisotropy=1 alpha=keep", "src/textures/Texture.js: constructor" },
  { TB_WHEN_ALWAYS, LIGHT, "src/renderers/webgl/WebGLTextures.js: getInternalFormat, with SRGBColorSpace" },
  { TB_WHEN_2D, "blend=straight", "src/materials/SpriteMaterial.js: transparent; Material.js: premultipliedAlpha" },
  { TB_WHEN_ALWAYS, "msaa=1", "src/renderers/WebGLRenderer.js: antialias" },
  { TB_WHEN_PIXEL_ART, NEAREST, "src/textures/Texture.js: magFilter, minFilter" },
  { 0 },
};

static const TbEngineFact babylon[] = {
  { TB_WHEN_ALWAYS, CODES "alpha=keep", "Materials/Textures/texture.pure.js: constructor" },
  { TB_WHEN_2D, LINEAR CLAMPED, "Sprites/spriteManager.js: constructor, texture" },
  { TB_WHEN_2D, "blend=straight", "Sprites/spriteRenderer.js: blendMode" },
  { TB_WHEN_MATERIAL, TRILINEAR REPEAT "anisotropy=4", "Materials/Textures/texture.pure.js, thinTexture.js and baseTexture.pure.js" },
  { TB_WHEN_ALWAYS, "msaa=4", "Engines/thinEngine.pure.js: antialias is left to WebGL, which has it on" },
  { TB_WHEN_PIXEL_ART, NEAREST, "Sprites/spriteManager.js: samplingMode" },
  { 0 },
};

static const TbEngineFact bevy[] = {
  { TB_WHEN_ALWAYS, LINEAR CLAMPED "anisotropy=1", "crates/bevy_image/src/image.rs: ImagePlugin" },
  { TB_WHEN_HAS_LEVELS, TRILINEAR, "crates/bevy_image/src/image.rs: ImageSamplerDescriptor::linear" },
  { TB_WHEN_ALWAYS, LIGHT "alpha=keep", "crates/bevy_image/src/image_loader.rs: is_srgb" },
  { TB_WHEN_2D, "blend=straight", "crates/bevy_sprite_render/src/render/mod.rs: ALPHA_BLENDING" },
  { TB_WHEN_ALWAYS, "msaa=4", "crates/bevy_render/src/view/mod.rs: Msaa; camera.rs: every Camera has it" },
  { TB_WHEN_PIXEL_ART, NEAREST, "crates/bevy_image/src/image.rs: ImagePlugin::default_nearest" },
  { 0 },
};

static const TbEngineFact raylib[] = {
  { TB_WHEN_ALWAYS, NEAREST REPEAT CODES, "src/rlgl.h: rlLoadTexture" },
  { TB_WHEN_HAS_LEVELS, TRILINEAR, "src/rlgl.h: rlLoadTexture" },
  { TB_WHEN_ALWAYS, STRAIGHT "cube-seamless=true", "src/rlgl.h: rlSetBlendMode, rlglInit" },
  { TB_WHEN_ALWAYS, "msaa=1", "src/raylib.h: FLAG_MSAA_4X_HINT" },
  { TB_WHEN_PIXEL_ART, NEAREST, "src/raylib.h: TEXTURE_FILTER_POINT" },
  { 0 },
};

static const TbEngineFact love[] = {
  { TB_WHEN_ALWAYS, LINEAR CLAMPED, "src/modules/graphics/Texture.h: Filter, Wrap" },
  { TB_WHEN_ALWAYS, STRAIGHT, "src/modules/graphics/Graphics.h: blendAlphaMode" },
  { TB_WHEN_ALWAYS, CODES "msaa=1", "src/modules/love/boot.lua: gammacorrect, msaa" },
  { TB_WHEN_PIXEL_ART, NEAREST, "src/modules/graphics/Texture.h: FILTER_NEAREST" },
  { 0 },
};

static const TbEngineFact sdl[] = {
  { TB_WHEN_ALWAYS, NEAREST, "src/render/SDL_render.c: SDL_GetScaleMode" },
  { TB_WHEN_ALWAYS, STRAIGHT, "src/render/SDL_render.c: SDL_CreateTextureFromSurface" },
  { TB_WHEN_ALWAYS, CLAMPED CODES, "src/render/opengl/SDL_render_gl.c: GL_CreateTexture" },
  { 0 },
};

static const TbEngineFact libgdx[] = {
  { TB_WHEN_ALWAYS, NEAREST CLAMPED CODES "alpha=keep", "gdx/src/com/badlogic/gdx/graphics/GLTexture.java" },
  { TB_WHEN_2D, "blend=straight", "gdx/src/com/badlogic/gdx/graphics/g2d/SpriteBatch.java: blendSrcFunc" },
  { TB_WHEN_MATERIAL, LINEAR REPEAT, "gdx/src/com/badlogic/gdx/assets/loaders/ModelLoader.java: ModelParameters" },
  { TB_WHEN_PIXEL_ART, NEAREST, "gdx/src/com/badlogic/gdx/graphics/GLTexture.java" },
  { 0 },
};

static const TbEngineFact monogame[] = {
  { TB_WHEN_ALWAYS, PREMULTIPLIED CODES, "MonoGame.Framework.Content.Pipeline/Processors/TextureProcessor.cs" },
  { TB_WHEN_2D, LINEAR CLAMPED, "MonoGame.Framework/Graphics/SpriteBatch.cs: Begin" },
  { TB_WHEN_MATERIAL, TRILINEAR REPEAT, "MonoGame.Framework/Graphics/SamplerStateCollection.cs; Processors/ModelProcessor.cs" },
  { TB_WHEN_PIXEL_ART, NEAREST, "MonoGame.Framework/Graphics/SpriteBatch.cs: Begin, with PointClamp" },
  { 0 },
};

static const TbEngineFact opengl[] = {
  { TB_WHEN_ALWAYS, "mag-filter=linear min-filter=nearest-mipmap-linear " REPEAT "alpha=keep", "Reference page: glTexParameter" },
  { TB_WHEN_ALWAYS, "cube-seamless=false", "Reference page: glEnable" },
  { TB_WHEN_PIXEL_ART, NEAREST, "Reference page: glTexParameter" },
  { 0 },
};

const TbEngine tb_engines[] = {
  { "godot", "Godot", "4", godot },
  { "unity", "Unity", "6", unity },
  { "phaser", "Phaser", "3.90", phaser },
  { "pixi", "PixiJS", "8.23", pixi },
  { "three.js", "three.js", "r188", three },
  { "babylon", "Babylon.js", "9.37", babylon },
  { "bevy", "Bevy", "0.19", bevy },
  { "raylib", "raylib", "6.0", raylib },
  { "love", "LÖVE", "11.5", love },
  { "sdl", "SDL", "2.26", sdl },
  { "libgdx", "libGDX", "1.x", libgdx },
  { "monogame", "MonoGame", "3.8", monogame },
  { "opengl", "OpenGL", "4.6", opengl },
  { NULL },
};

/* clang-format on */
