/* Sampler code for OpenGL, and for those that use its names and numbers. */
#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#include "export/code/tb-code-private.h"

static const struct
{
  const char *name;
  int value;
  const char *threejs;
} filters[] = {
  [TB_MIN_NEAREST] = { "NEAREST", 9728, "Nearest" },
  [TB_MIN_LINEAR] = { "LINEAR", 9729, "Linear" },
  [TB_MIN_NEAREST_MIPMAP_NEAREST] = { "NEAREST_MIPMAP_NEAREST", 9984, "NearestMipmapNearest" },
  [TB_MIN_LINEAR_MIPMAP_NEAREST] = { "LINEAR_MIPMAP_NEAREST", 9985, "LinearMipmapNearest" },
  [TB_MIN_NEAREST_MIPMAP_LINEAR] = { "NEAREST_MIPMAP_LINEAR", 9986, "NearestMipmapLinear" },
  [TB_MIN_LINEAR_MIPMAP_LINEAR] = { "LINEAR_MIPMAP_LINEAR", 9987, "LinearMipmapLinear" },
};

#define COMMON_WRAPS                                                                                         \
  [TB_WRAP_CLAMP_TO_EDGE] = "CLAMP_TO_EDGE", [TB_WRAP_REPEAT] = "REPEAT",                                    \
  [TB_WRAP_MIRRORED_REPEAT] = "MIRRORED_REPEAT"

#define LEVEL_KEYS "min-lod max-lod base-level max-level"

static TbMinFilter
get_mag_filter (const TbScene *scene)
{
  return scene->sampler.mag_filter == TB_FILTER_LINEAR ? TB_MIN_LINEAR : TB_MIN_NEAREST;
}

typedef struct
{
  const char *call;   /* up to the letter of the type */
  const char *prefix; /* of a constant */
  const char *suffix; /* of a float */
} Dialect;

static const Dialect c_dialect = { "glTexParameter", "GL_", "f" };
static const Dialect js_dialect = { "gl.texParameter", "gl.", "" };

static const char *
get_target (const TbScene *scene)
{
  return tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP) ? "TEXTURE_CUBE_MAP" : "TEXTURE_2D";
}

static void
set_constant (TbCode *code, const Dialect *dialect, const char *name, const char *value)
{
  tb_code_line (code, "%si(%s%s, %sTEXTURE_%s, %s%s);", dialect->call, dialect->prefix,
                get_target (code->scene), dialect->prefix, name, dialect->prefix, value);
}

static void
set_int (TbCode *code, const Dialect *dialect, const char *name, int value)
{
  tb_code_line (code, "%si(%s%s, %sTEXTURE_%s, %d);", dialect->call, dialect->prefix,
                get_target (code->scene), dialect->prefix, name, value);
}

static void
set_float (TbCode *code, const Dialect *dialect, const char *name, double value)
{
  tb_code_line (code, "%sf(%s%s, %sTEXTURE_%s, %s%s);", dialect->call, dialect->prefix,
                get_target (code->scene), dialect->prefix, name, tb_code_number (code, value),
                dialect->suffix);
}

static void
set_modes (TbCode *code, const Dialect *dialect, const char *const wraps[TB_CODE_N_WRAPS])
{
  const TbScene *scene = code->scene;

  set_constant (code, dialect, "WRAP_S", tb_code_wrap (code, wraps, 0));
  set_constant (code, dialect, "WRAP_T", tb_code_wrap (code, wraps, 1));
  if ((wraps[TB_WRAP_CLAMP_TO_BORDER] && tb_code_uses_wrap (code, TB_WRAP_CLAMP_TO_BORDER))
      || (wraps[TB_WRAP_CLAMP] && tb_code_uses_wrap (code, TB_WRAP_CLAMP)))
    {
      tb_code_line (code, "const GLfloat border[] = { %s };", tb_code_border (code, "f"));
      tb_code_line (code, "glTexParameterfv(GL_%s, GL_TEXTURE_BORDER_COLOR, border);", get_target (scene));
    }
  set_constant (code, dialect, "MAG_FILTER", filters[get_mag_filter (scene)].name);
  set_constant (code, dialect, "MIN_FILTER", filters[scene->sampler.min_filter].name);
}

/* Only what differs from a new texture's state. */
static void
set_levels (TbCode *code, const Dialect *dialect)
{
  const TbScene *scene = code->scene;

  if (scene->sampler.min_lod != -1000)
    set_float (code, dialect, "MIN_LOD", scene->sampler.min_lod);
  if (scene->sampler.max_lod != 1000)
    set_float (code, dialect, "MAX_LOD", scene->sampler.max_lod);
  if (scene->sampler.base_level != 0)
    set_int (code, dialect, "BASE_LEVEL", scene->sampler.base_level);
  if (scene->sampler.max_level != TB_CODE_NO_MAX_LEVEL)
    set_int (code, dialect, "MAX_LEVEL", scene->sampler.max_level);
}

static void
set_es_levels (TbCode *code, const Dialect *dialect)
{
  gboolean is_es2 = code->scene->profile == TB_PROFILE_ES2;
  gsize length = code->text->len;

  tb_code_note_shader_bias (code, is_es2 ? "texture2D(tex, uv, " : "texture(tex, uv, ");
  set_levels (code, dialect);
  if (is_es2 && code->text->len > length)
    tb_code_note (
        code, _ ("OpenGL ES 2.0 and WebGL 1 have no limits on levels: those lines need ES 3.0 or WebGL 2."));
}

static void
note_needs (TbCode *code, gboolean is_used, const char *feature, const char *needed)
{
  if (is_used)
    /* Translators: the name of a constant, and then those of versions or extensions. */
    tb_code_note (code, _ ("%s needs %s."), feature, needed);
}

void
tb_code_write_opengl (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = {
    COMMON_WRAPS,
    [TB_WRAP_CLAMP_TO_BORDER] = "CLAMP_TO_BORDER",
    [TB_WRAP_CLAMP] = "CLAMP",
    [TB_WRAP_MIRROR_CLAMP_TO_EDGE] = "MIRROR_CLAMP_TO_EDGE",
  };

  if (tb_code_uses_wrap (code, TB_WRAP_CLAMP))
    tb_code_note (code, _ ("A core profile has no GL_CLAMP: it needs a compatibility profile."));
  note_needs (code, tb_code_uses_wrap (code, TB_WRAP_MIRROR_CLAMP_TO_EDGE), "GL_MIRROR_CLAMP_TO_EDGE",
              "OpenGL 4.4 / ARB_texture_mirror_clamp_to_edge");
  note_needs (code, scene->sampler.anisotropy > 1, "GL_TEXTURE_MAX_ANISOTROPY",
              "OpenGL 4.6 / ARB_texture_filter_anisotropic");

  set_modes (code, &c_dialect, wraps);
  if (scene->sampler.anisotropy > 1)
    set_float (code, &c_dialect, "MAX_ANISOTROPY", scene->sampler.anisotropy);
  if (scene->sampler.lod_bias != 0)
    set_float (code, &c_dialect, "LOD_BIAS", scene->sampler.lod_bias);
  set_levels (code, &c_dialect);
  if (tb_scene_has_trait (scene, TB_TRAIT_CUBE_MAP))
    tb_code_line (code, "%s(GL_TEXTURE_CUBE_MAP_SEAMLESS);",
                  scene->sampler.cube_seamless ? "glEnable" : "glDisable");
}

void
tb_code_write_gles (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = {
    COMMON_WRAPS,
    [TB_WRAP_CLAMP_TO_BORDER] = "CLAMP_TO_BORDER",
    [TB_WRAP_MIRROR_CLAMP_TO_EDGE] = "MIRROR_CLAMP_TO_EDGE_EXT",
  };

  note_needs (code, tb_code_uses_wrap (code, TB_WRAP_CLAMP_TO_BORDER), "GL_CLAMP_TO_BORDER",
              "OpenGL ES 3.2 / OES_texture_border_clamp");
  note_needs (code, tb_code_uses_wrap (code, TB_WRAP_MIRROR_CLAMP_TO_EDGE), "GL_MIRROR_CLAMP_TO_EDGE_EXT",
              "EXT_texture_mirror_clamp_to_edge");
  note_needs (code, scene->sampler.anisotropy > 1, "GL_TEXTURE_MAX_ANISOTROPY_EXT",
              "EXT_texture_filter_anisotropic");

  set_modes (code, &c_dialect, wraps);
  if (scene->sampler.anisotropy > 1)
    set_float (code, &c_dialect, "MAX_ANISOTROPY_EXT", scene->sampler.anisotropy);
  set_es_levels (code, &c_dialect);
}

void
tb_code_write_webgl (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = { COMMON_WRAPS };

  set_modes (code, &js_dialect, wraps);
  if (scene->sampler.anisotropy > 1)
    {
      tb_code_line (code, "const ext = gl.getExtension(\"EXT_texture_filter_anisotropic\");");
      tb_code_line (code, "if (ext) gl.texParameterf(gl.%s, ext.TEXTURE_MAX_ANISOTROPY_EXT, %d);",
                    get_target (scene), scene->sampler.anisotropy);
    }
  set_es_levels (code, &js_dialect);
}

void
tb_code_write_gltf (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = {
    [TB_WRAP_CLAMP_TO_EDGE] = "33071", [TB_WRAP_REPEAT] = "10497", [TB_WRAP_MIRRORED_REPEAT] = "33648"
  };

  tb_code_line (code, "{");
  tb_code_line (code, "  \"wrapS\": %s,", tb_code_wrap (code, wraps, 0));
  tb_code_line (code, "  \"wrapT\": %s,", tb_code_wrap (code, wraps, 1));
  tb_code_note_lacking (code, "anisotropy lod-bias " LEVEL_KEYS);

  /* JSON has no comments, and glTF leaves `extras` to the application. */
  if (code->notes->len > 0)
    {
      tb_code_line (code, "  \"extras\": { \"notes\": [");
      for (guint i = 0; i < code->notes->len; i++)
        {
          g_autoptr (JsonNode) node = json_node_init_string (json_node_alloc (), code->notes->pdata[i]);
          g_autofree char *quoted = json_to_string (node, FALSE);

          tb_code_line (code, "    %s%s", quoted, i + 1 < code->notes->len ? "," : "");
        }
      tb_code_line (code, "  ] },");
      g_ptr_array_set_size (code->notes, 0);
    }
  tb_code_line (code, "  \"magFilter\": %d,", filters[get_mag_filter (scene)].value);
  tb_code_line (code, "  \"minFilter\": %d", filters[scene->sampler.min_filter].value);
  tb_code_line (code, "}");
}

void
tb_code_write_threejs (TbCode *code, const TbScene *scene)
{
  static const char *const wraps[TB_CODE_N_WRAPS] = { [TB_WRAP_CLAMP_TO_EDGE] = "ClampToEdge",
                                                      [TB_WRAP_REPEAT] = "Repeat",
                                                      [TB_WRAP_MIRRORED_REPEAT] = "MirroredRepeat" };
  TbMipmap mipmap = tb_min_filter_get_mipmap (scene->sampler.min_filter);

  tb_code_line (code, "texture.wrapS = THREE.%sWrapping;", tb_code_wrap (code, wraps, 0));
  tb_code_line (code, "texture.wrapT = THREE.%sWrapping;", tb_code_wrap (code, wraps, 1));
  tb_code_line (code, "texture.magFilter = THREE.%sFilter;", filters[get_mag_filter (scene)].threejs);
  tb_code_line (code, "texture.minFilter = THREE.%sFilter;", filters[scene->sampler.min_filter].threejs);
  tb_code_line (code, "texture.anisotropy = %d;", scene->sampler.anisotropy);
  tb_code_line (code, "texture.colorSpace = THREE.SRGBColorSpace;");
  tb_code_line (code, "texture.needsUpdate = true;");

  /* The renderer encodes all that it draws, so a texture that it does not decode comes out pale. */
  if (tb_code_note_linear_light (code))
    tb_code_note (code, _ ("To do the same, for everything that the renderer draws, end with: %s"),
                  "texture.colorSpace = renderer.outputColorSpace = THREE.LinearSRGBColorSpace;");
  if (scene->sampler.anisotropy > 1
      && (scene->sampler.mag_filter == TB_FILTER_NEAREST || mipmap != TB_MIPMAP_LINEAR))
    tb_code_note (code,
                  _ ("three.js ignores anisotropy unless it magnifies linearly and blends two levels."));
  tb_code_note_shader_bias (code, "texture(map, uv, ");
  tb_code_note_lacking (code, LEVEL_KEYS);
}
