#include "scene/tb-engine.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "scene/tb-key-set.h"

#define NO_ENGINE "none"

const char *const tb_engine_choice_names[] = { "engine", "pixel-art", "use", NULL };

static const char *const uses[] = { "auto", "sprite", "tile-map", "material", NULL };
static const char *const flags[] = { "false", "true", NULL };

static char *
dup_names (void)
{
  GString *names = g_string_new (NULL);

  for (const TbEngine *engine = tb_engines; engine->name; engine++)
    g_string_append_printf (names, "%s%s", names->len ? ", " : "", engine->name);
  return g_string_free (names, FALSE);
}

/* Without accents, spaces and dashes. */
static char *
dup_folded (const char *name)
{
  g_autoptr (GRegex) regex = g_regex_new ("[\\p{M}\\s_-]", 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *apart = g_utf8_normalize (valid, -1, G_NORMALIZE_NFKD);

  return g_regex_replace_literal (regex, apart, -1, 0, "", 0, NULL);
}

static guint64
get_major (const char *version)
{
  return g_ascii_strtoull (version + strcspn (version, "0123456789"), NULL, 10);
}

const TbEngine *
tb_engine_find (const char *name, GError **error)
{
  g_autofree char *folded = dup_folded (name);
  g_autoptr (GRegex) regex =
      g_regex_new ("^(?:\\.?js|[23]d|engine)?([vr]?\\d[\\d.x]*)?\\z", G_REGEX_CASELESS, 0, NULL);

  for (const TbEngine *engine = tb_engines; engine->name; engine++)
    {
      gsize stem = strcspn (engine->name, ".");
      g_autoptr (GMatchInfo) match = NULL;

      if (g_ascii_strncasecmp (engine->name, folded, stem) != 0
          || !g_regex_match (regex, folded + stem, 0, &match))
        continue;

      /* Defaults change between major versions, as from SDL 2 to 3. */
      g_autofree char *version = g_match_info_fetch (match, 1);
      if (!version || !*version || get_major (version) == get_major (engine->version))
        return engine;

      g_set_error (error, TB_ERROR, TB_ERROR_VALUE,
                   _ ("There is no preset for “%s”; the nearest is %s, for %s %s"), name, engine->name,
                   engine->label, engine->version);
      return NULL;
    }

  g_autofree char *names = dup_names ();
  g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("There is no engine “%s”; the engines are %s"), name,
               names);
  return NULL;
}

static int
find_word (const char *const *words, const char *word)
{
  for (int i = 0; words[i]; i++)
    if (g_ascii_strcasecmp (words[i], word) == 0)
      return i;
  return -1;
}

/* The bit of a name, or 0. */
static TbEngineGiven
find_part (const char *name)
{
  int index = find_word (tb_engine_choice_names, name);

  return index < 0 ? 0 : 1 << index;
}

gboolean
tb_engine_choice_has_name (const char *name)
{
  return find_part (name) != 0;
}

gboolean
tb_engine_choice_set (TbEngineChoice *choice, const char *name, const char *value, GError **error)
{
  g_autofree char *bare = g_strstrip (g_utf8_make_valid (value, -1));
  TbEngineChoice over = { .given = find_part (name) };

  if (over.given == TB_GIVEN_ENGINE)
    {
      if (g_ascii_strcasecmp (bare, NO_ENGINE) != 0 && !(over.engine = tb_engine_find (bare, error)))
        return FALSE;
    }
  else
    {
      const char *const *words = over.given == TB_GIVEN_USE ? uses : flags;
      int index = find_word (words, bare);

      if (index < 0)
        {
          g_autofree char *syntax = g_strjoinv (", ", (char **) words);

          g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("%s cannot be “%s”: it takes one of %s"), name,
                       bare, syntax);
          return FALSE;
        }
      over.use = (TbUse) index;
      over.is_pixel_art = index;
    }
  tb_engine_choice_merge (choice, &over);
  return TRUE;
}

const char *
tb_engine_choice_get (const TbEngineChoice *choice, const char *name)
{
  TbEngineGiven part = find_part (name);

  if (part == TB_GIVEN_ENGINE)
    return choice->engine ? choice->engine->name : NO_ENGINE;
  return part == TB_GIVEN_USE ? uses[choice->use] : flags[choice->is_pixel_art != FALSE];
}

void
tb_engine_choice_merge (TbEngineChoice *choice, const TbEngineChoice *over)
{
  if (over->given & TB_GIVEN_ENGINE)
    choice->engine = over->engine;
  if (over->given & TB_GIVEN_PIXEL_ART)
    choice->is_pixel_art = over->is_pixel_art;
  if (over->given & TB_GIVEN_USE)
    choice->use = over->use;
  choice->given |= over->given;
  choice->assumes_2d |= over->assumes_2d;
}

gboolean
tb_engine_choice_holds (const TbEngineChoice *choice, TbWhen when, TbEngineTexture texture)
{
  switch (when)
    {
    case TB_WHEN_ALWAYS:
      return TRUE;
    case TB_WHEN_2D:
      return choice->use != TB_USE_MATERIAL;
    case TB_WHEN_TILE_MAP:
      return choice->use == TB_USE_TILE_MAP;
    case TB_WHEN_MATERIAL:
      return choice->use == TB_USE_MATERIAL;
    case TB_WHEN_POWER_OF_TWO:
      return texture.is_power_of_two;
    case TB_WHEN_HAS_LEVELS:
      return texture.has_levels;
    case TB_WHEN_PIXEL_ART:
      return choice->is_pixel_art;
    }
  g_assert_not_reached ();
}

TbKeySet
tb_engine_choice_apply (const TbEngineChoice *choice, TbEngineTexture texture, TbScene *scene)
{
  static const TbEngineFact any_engine[] = {
    { TB_WHEN_PIXEL_ART, "mag-filter=nearest min-filter=nearest" },
    { 0 },
  };
  TbKeySet stated = 0;

  if (!choice->engine && choice->assumes_2d && choice->use != TB_USE_MATERIAL)
    tb_scene_set_all (scene, "min-filter=linear alpha=premultiply blend=premultiplied", NULL);

  for (const TbEngineFact *fact = choice->engine ? choice->engine->facts : any_engine; fact->keys; fact++)
    if (tb_engine_choice_holds (choice, fact->when, texture))
      {
        tb_scene_set_all (scene, fact->keys, NULL);
        stated |= tb_key_set_from_text (fact->keys);
      }
  return stated;
}

void
tb_engine_drop_levels (TbScene *scene)
{
  gboolean is_nearest = tb_min_filter_get_filter (scene->sampler.min_filter) == TB_FILTER_NEAREST;

  scene->sampler.min_filter = is_nearest ? TB_MIN_NEAREST : TB_MIN_LINEAR;
  scene->recipe.mip_filter = TB_MIP_FILTER_BOX;
}
