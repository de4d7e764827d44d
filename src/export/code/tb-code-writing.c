/* What the writers share: lines, notes, numbers and the sampler as explicit APIs have it. */
#include <glib/gi18n.h>

#include "export/code/tb-code-private.h"
#include "scene/tb-key.h"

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

TbWrap
tb_code_get_wrap (const TbScene *scene, int axis)
{
  return tb_scene_has_rings (scene) ? TB_WRAP_CLAMP_TO_EDGE : scene->sampler.wrap[axis];
}

gboolean
tb_code_uses_wrap (const TbCode *code, TbWrap wrap)
{
  return tb_code_get_wrap (code->scene, 0) == wrap || tb_code_get_wrap (code->scene, 1) == wrap;
}

const char *
tb_code_wrap (TbCode *code, const char *const names[TB_CODE_N_WRAPS], int axis)
{
  const TbChoice *choices = tb_key_find ("wrap", NULL)->choices;
  TbWrap wrap = tb_code_get_wrap (code->scene, axis);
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
