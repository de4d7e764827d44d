#include "text/tb-engine-wording.h"

#include <glib/gi18n.h>

#include "scene/tb-key.h"
#include "text/tb-engine-controls.h"

/* What needs no setting of the engine's, by a pattern for key=value. */
static const struct
{
  const char *setting;
  const char *step;
} common_steps[] = {
  { "gutter=.*",
    N_ ("Export the sheet with each cell’s edge repeated round it, and load that with its new margin "
        "and spacing.") },
  { "(tile-size|overlap)=.*", N_ ("Export the tiles again, and place them as their manifest says.") },
  { "alpha=spread",
    N_ ("Export the image with its outline’s colour under the clear texels, and load that instead.") },
  { "alpha=premultiply",
    N_ ("Export the image with its colours multiplied by alpha, and load that instead.") },
  { "mip-(filter|edges|order|space|coverage)=.*",
    N_ ("Export the texture with its mip levels, as DDS or KTX2, and load that instead.") },
  { "mip-count=all", N_ ("Give the texture every mip level.") },
  { "(cell|margin|spacing)=.*", N_ ("Give this grid where the sheet is cut into cells.") },
  { "inset=.*", N_ ("Shrink each cell’s source rectangle by the inset.") },
  { "snap=camera", N_ ("Round the camera’s position to whole pixels of the screen.") },
  { "snap=floor-ceil", N_ ("Round each quad’s position down and its size up.") },
  { "snap=off", N_ ("Draw quads at their exact positions and sizes.") },
  { "shader-wrap=fract-grad",
    N_ ("In your shader, pass the gradients from before fract() to textureGrad().") },
  { "shader-wrap=off", N_ ("Take fract() out of your shader.") },
  { "uv-precision=full", N_ ("In your shader, make the texture coordinates highp.") },
  { "profile=desktop", N_ ("Require OpenGL ES 3.0 or WebGL 2.") },
};

/* These come with another key, whose step covers them. */
#define IMPLIED "gutter-fill=extrude|mip-space=auto"

/* What an export would put in mip levels. A box filter is what the engine uses itself. */
#define IN_LEVELS "mip-(filter=(?!box).*|(edges|order|space|coverage)=.*)"

static gboolean
is_babylon (const TbEngineChoice *choice)
{
  return choice->engine && g_str_equal (choice->engine->name, "babylon");
}

static gboolean
matches (const char *pattern, const char *text)
{
  g_autofree char *whole = g_strdup_printf ("^(?:%s)\\z", pattern);

  return g_regex_match_simple (whole, text, 0, 0);
}

/* NULL if the control cannot take the value. */
static char *
dup_own_value (const TbEngineControl *control, const char *value)
{
  if (!control->values)
    return g_strdup (value);

  g_auto (GStrv) pairs = g_strsplit (control->values, ",", -1);
  for (char **pair = pairs; *pair; pair++)
    {
      g_auto (GStrv) sides = g_strsplit (*pair, ":", 2);

      if (matches (sides[0], value))
        return g_strdup (sides[1]);
    }
  return NULL;
}

static void
add_step (GPtrArray *steps, const char *step)
{
  if (!g_ptr_array_find_with_equal_func (steps, step, g_str_equal, NULL))
    g_ptr_array_add (steps, g_strdup (step));
}

static gboolean
add_controls (GPtrArray *steps, const TbEngineChoice *choice, const char *name, const char *value)
{
  gboolean is_t = g_str_has_suffix (name, "-t");
  gboolean is_found = FALSE;

  for (const TbEngineControl *control = tb_engine_get_controls (choice->engine); control->keys; control++)
    {
      gboolean fits = tb_engine_choice_holds (choice, control->when, (TbEngineTexture){ 0 })
                      && matches (control->keys, name);
      g_autofree char *own = fits ? dup_own_value (control, value) : NULL;

      if (!own)
        continue;

      g_autoptr (GString) step = g_string_new (control->text);
      g_string_replace (step, "{S}", is_t ? "T" : "S", 0);
      g_string_replace (step, "{U}", is_t ? "V" : "U", 0);
      g_string_replace (step, "{}", own, 0);
      add_step (steps, step->str);
      is_found = TRUE;
    }
  return is_found;
}

static gboolean
is_engines_default (const TbEngineChoice *choice, const TbKey *key, const char *value)
{
  TbScene scene;

  tb_scene_init (&scene);
  if (!(tb_engine_choice_apply (choice, (TbEngineTexture){ 0 }, &scene) & tb_key_get_bit (key)))
    return FALSE;

  g_autofree char *own = tb_key_dup_value (key, &scene);
  return g_str_equal (own, value);
}

const char *
tb_engine_wording_get_common_step (const char *setting)
{
  for (gsize i = 0; i < G_N_ELEMENTS (common_steps); i++)
    if (matches (common_steps[i].setting, setting))
      return _ (common_steps[i].step);
  return NULL;
}

/* Returns whether the engine can do it. */
static gboolean
add_setting (GPtrArray *steps, const TbEngineChoice *choice, const char *setting)
{
  g_auto (GStrv) parts = g_strsplit (setting, "=", 2);
  const TbKey *key = parts[0] && parts[1] ? tb_key_find (parts[0], NULL) : NULL;

  if (!key || matches (IMPLIED, setting) || add_controls (steps, choice, key->name, parts[1]))
    return TRUE;

  /* Materials/Textures/Loaders/ddsTextureLoader.js: only a compressed file's levels are kept. */
  if (is_babylon (choice) && matches (IN_LEVELS, setting))
    {
      add_step (steps,
                _ ("Babylon.js makes the mip levels of an uncompressed DDS again, which undoes this."));
      return FALSE;
    }

  gboolean is_default = is_engines_default (choice, key, parts[1]);
  const char *step = is_default ? NULL : tb_engine_wording_get_common_step (setting);
  if (step)
    {
      add_step (steps, step);
      return TRUE;
    }

  g_ptr_array_add (steps,
                   g_strdup_printf (is_default ? _ ("%s has %s unless it is told otherwise.")
                                               : _ ("%s has no setting for %s that Texelbench knows of."),
                                    choice->engine->label, setting));
  return is_default;
}

char *
tb_engine_wording_dup_steps (const TbEngineChoice *choice, const TbFix *fix, gboolean *is_possible)
{
  g_autoptr (GPtrArray) steps = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) settings = g_strsplit (fix->keys ? fix->keys : "", " ", -1);
  gboolean has_all = TRUE;

  for (char **setting = settings; choice->engine && *setting; setting++)
    if (!(fix->stops_srgb && g_str_has_prefix (*setting, "format=")
          && add_controls (steps, choice, "srgb", "false")))
      has_all &= add_setting (steps, choice, *setting);
  if (is_possible)
    *is_possible = has_all;
  if (steps->len == 0)
    return NULL;

  g_ptr_array_add (steps, NULL);
  return g_strjoinv ("\n", (char **) steps->pdata);
}

gboolean
tb_engine_wording_is_possible (const TbEngineChoice *choice, const TbFix *fix)
{
  gboolean is_possible = TRUE;

  g_free (tb_engine_wording_dup_steps (choice, fix, &is_possible));
  return is_possible;
}

/* Sprites/spriteRenderer.js: epsilon moves each corner of the quad inwards. */
const char *
tb_engine_wording_get_note (const TbEngineChoice *choice)
{
  if (!is_babylon (choice) || choice->use != TB_USE_TILE_MAP)
    return NULL;
  return _ (
      "Babylon.js trims a hundredth from each side of a sprite, which opens gaps between tiles that are not "
      "measured here. Give the sprite manager an epsilon of 0.");
}

void
tb_engine_wording_rank_fixes (const TbEngineChoice *choice, const TbFinding *finding,
                              const TbFix *ranked[TB_MAX_CURES])
{
  gboolean is_possible[TB_MAX_CURES];
  int count = 0;

  for (int i = 0; i < finding->n_fixes; i++)
    {
      is_possible[i] = tb_engine_wording_is_possible (choice, &finding->fixes[i]);
      if (is_possible[i])
        ranked[count++] = &finding->fixes[i];
    }
  for (int i = 0; i < finding->n_fixes; i++)
    if (!is_possible[i])
      ranked[count++] = &finding->fixes[i];
}
