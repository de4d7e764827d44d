#include "gl/tb-program.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "tb-shaders.h"

static const char *const macros[] = {
  "CHECKER",  "CUTOUT", "EMULATE_WRAP", "CUBE",           "TILE_BORDER",
  "CENTROID", "HALF",   "FRACT",        "TRUE_GRADIENTS", "EMULATE_ANISOTROPY"
};

static void
attach_shader (GLuint program, GLenum stage, const char *path, const char *preamble)
{
  g_autoptr (GBytes) bytes = g_resource_lookup_data (tb_shaders_get_resource (), path, 0, NULL);
  const char *texts[] = { preamble, g_bytes_get_data (bytes, NULL) };
  GLuint shader = glCreateShader (stage);

  glShaderSource (shader, G_N_ELEMENTS (texts), texts, NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

static GLuint
build_program (TbProgramFlags flags, GError **error)
{
  g_autoptr (GString) preamble = g_string_new ("#version 330\n");
  GLuint program = glCreateProgram ();
  GLint is_linked = 0;

  for (gsize bit = 0; bit < G_N_ELEMENTS (macros); bit++)
    g_string_append_printf (preamble, "#define %s %u\n", macros[bit], flags >> bit & 1);

  attach_shader (program, GL_VERTEX_SHADER, "/shaders/quad.vert", preamble->str);
  attach_shader (program, GL_FRAGMENT_SHADER,
                 flags & TB_PROGRAM_FETCH ? "/shaders/fetch.frag" : "/shaders/quad.frag", preamble->str);
  if (flags & TB_PROGRAM_TILE_BORDER)
    attach_shader (program, GL_FRAGMENT_SHADER, "/shaders/tile-border.frag", preamble->str);
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &is_linked);
  if (is_linked)
    return program;

  char log[256] = "";
  glGetProgramInfoLog (program, sizeof log, NULL, log);
  glDeleteProgram (program);
  g_set_error (error, TB_ERROR, TB_ERROR_DRIVER, _ ("The driver refused a shader: %s"),
               g_strdelimit (log, "\n", ' '));
  return 0;
}

GLuint
tb_program_use (GHashTable *cache, TbProgramFlags flags, GError **error)
{
  GLuint program = GPOINTER_TO_UINT (g_hash_table_lookup (cache, GUINT_TO_POINTER (flags)));

  if (!program && (program = build_program (flags, error)))
    g_hash_table_insert (cache, GUINT_TO_POINTER (flags), GUINT_TO_POINTER (program));
  glUseProgram (program);
  return program;
}
