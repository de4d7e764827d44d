#include "analysis/effects/tb-effect.h"

#include <glib/gi18n.h>

#include "analysis/effects/tb-need-setups.h"
#include "analysis/effects/tb-need.h"

#define MAX_NEEDS 8

typedef struct
{
  const char *keys; /* with a space before and after each */
  TbNeed needs[MAX_NEEDS];

  /* It only chooses among levels. Its needs are then the reasons to give if no value chooses otherwise. */
  gboolean chooses_level;
} Rule;

#define DRAWN TB_NEED_IN_VIEW, TB_NEED_COMPLETE
#define TEXELS DRAWN, TB_NEED_TEXELS
#define LEVELS TEXELS, TB_NEED_MIPMAPS, TB_NEED_SMALLER_LEVEL

/* A key's first need that is not met is its reason. */
/* clang-format off */
static const Rule rules[] = {
  { " layout uv grid cell zoom fov pan size " },
  { " rotate tilt ", { TB_NEED_IN_VIEW } },
  { " corners format solid-levels ", { DRAWN } },
  { " inset ", { TEXELS } },
  { " tile-size ", { TEXELS, TB_NEED_NEIGHBORS, TB_NEED_NO_OVERLAP, TB_NEED_NO_BORDERS } },
  { " overlap ", { TEXELS, TB_NEED_TILES, TB_NEED_NEIGHBORS, TB_NEED_NO_BORDERS } },
  { " tile-border ", { TEXELS, TB_NEED_TILES, TB_NEED_NEIGHBORS, TB_NEED_NO_OVERLAP, TB_NEED_JOIN } },
  { " margin spacing ", { TB_NEED_GRID, TB_NEED_IN_VIEW } },
  { " gutter gutter-fill ", { TEXELS, TB_NEED_CELL_REACH } },
  { " max-size ", { TEXELS, TB_NEED_ROOM, TB_NEED_GUTTER_REACH } },
  { " power-of-two ", { TEXELS, TB_NEED_ODD_FRAMES, TB_NEED_ODD_PAGE, TB_NEED_GUTTER_REACH } },
  { " cube-seamless ", { TEXELS, TB_NEED_LINEAR, TB_NEED_JOIN } },

  { " wrap wrap-s ", { DRAWN, TB_NEED_EDGE_S, TB_NEED_PAST_S } },
  { " wrap-t ", { DRAWN, TB_NEED_EDGE_T, TB_NEED_PAST_T } },
  { " border-color ", { DRAWN, TB_NEED_BORDER, TB_NEED_PAST_BORDER } },

  { " mag-filter ", { TEXELS, TB_NEED_MAGNIFIED, TB_NEED_OFF_CENTERS } },
  { " min-filter ", { DRAWN, TB_NEED_MINIFIED } },
  { " anisotropy ", { DRAWN, TB_NEED_STRETCHED } },

  { " tint-levels mip-filter mip-fade ", { LEVELS } },
  { " lod-bias min-lod base-level mip-count ", { DRAWN, TB_NEED_MIPMAPS, TB_NEED_FREE_LEVEL }, TRUE },
  { " max-lod max-level ", { DRAWN, TB_NEED_MIPMAPS, TB_NEED_SMALLER_LEVEL, TB_NEED_FREE_LEVEL }, TRUE },
  { " mip-edges ", { LEVELS, TB_NEED_NEAR_EDGE } },
  { " mip-order ", { LEVELS, TB_NEED_TILES, TB_NEED_WIDE_FILTER } },
  { " mip-space ", { LEVELS, TB_NEED_AVERAGING } },
  { " mip-coverage ", { TB_NEED_IN_VIEW, TB_NEED_IMAGE_ALPHA, LEVELS, TB_NEED_ALPHA } },

  { " alpha ", { TEXELS, TB_NEED_IMAGE_ALPHA } },
  { " blend cutoff ", { DRAWN, TB_NEED_ALPHA } },
  { " background ", { TB_NEED_BACKGROUND } },

  { " msaa ", { TB_NEED_IN_VIEW, TB_NEED_CUT_PIXELS } },
  { " centroid ", { TEXELS, TB_NEED_CUT_PIXELS } },
  { " shader-wrap ", { DRAWN, TB_NEED_PAST_ONE, TB_NEED_JUMP } },
  { " uv-precision ", { TEXELS, TB_NEED_COARSE_HALVES } },
  { " snap ", { TB_NEED_IN_VIEW, TB_NEED_OFF_PIXELS } },
  { " profile ", { DRAWN, TB_NEED_ODD_SIZE, TB_NEED_ES2_BREACH } },
};
/* clang-format on */

static const Rule *
find_rule (const TbKey *key)
{
  char name[32];

  g_snprintf (name, sizeof name, " %s ", key->name);
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    if (strstr (rules[i].keys, name))
      return &rules[i];
  return NULL;
}

gboolean
tb_effect_has_rule (const TbKey *key)
{
  return find_rule (key) != NULL;
}

/* Each choice, or the two ends of a slider. FALSE past the last. */
static gboolean
try_value (const TbKey *key, int index, TbScene *scene)
{
  if (key->type == TB_KEY_CHOICE ? !key->choices[index].name : index > 1)
    return FALSE;
  tb_key_set_number (key, scene, 0,
                     key->type == TB_KEY_INT || key->type == TB_KEY_REAL ? key->usual[index] : index);
  return TRUE;
}

/* Any key may make a texture complete or incomplete, whatever it needs otherwise. */
static gboolean
changes_lookups (const TbReading *reading, const TbKey *key, gboolean chooses_level)
{
  TbScene other = *reading->scene;

  for (int i = 0; reading->n_patches > 0 && try_value (key, i, &other); i++)
    for (int end = 0; end < 2 && other.sampler.min_lod <= other.sampler.max_lod; end++)
      {
        TbLookup now = tb_reading_look_up (reading, reading->scene, end);
        TbLookup then = tb_reading_look_up (reading, &other, end);

        if ((now.level < 0) != (then.level < 0)
            || (chooses_level && now.level >= 0 && (now.level != then.level || now.filter != then.filter)))
          return TRUE;
      }
  return FALSE;
}

static gboolean
is_met (const TbNeedClass *need, const TbReading *reading)
{
  return need->is_met && need->is_met (reading);
}

static const TbNeedClass *
find_unmet (const TbReading *reading, const TbKey *key, const Rule *rule)
{
  for (int i = 0; i < MAX_NEEDS && rule->needs[i]; i++)
    if (!is_met (&tb_needs[rule->needs[i]], reading))
      return changes_lookups (reading, key, rule->chooses_level) ? NULL : &tb_needs[rule->needs[i]];
  return NULL;
}

/* The sample that some need of the rule asks for. Alpha that a setting has dropped needs none. */
static const char *
find_sample (const TbReading *reading, const Rule *rule)
{
  for (int i = 0; i < MAX_NEEDS && rule->needs[i]; i++)
    {
      TbNeed need = rule->needs[i] == TB_NEED_ALPHA ? TB_NEED_IMAGE_ALPHA : rule->needs[i];

      if (tb_needs[need].sample && reading->n_patches > 0 && !is_met (&tb_needs[need], reading))
        return tb_needs[need].sample;
    }
  return NULL;
}

TbEffect
tb_effect_judge (const TbSurvey *survey, const TbKey *key)
{
  const Rule *rule = find_rule (key);
  const TbNeedClass *reason = NULL;

  g_return_val_if_fail (rule, (TbEffect){ NULL });
  for (int i = 0; i < survey->n_readings; i++)
    {
      const TbNeedClass *unmet = find_unmet (&survey->readings[i], key, rule);

      if (!unmet)
        return (TbEffect){ NULL };
      if (!reason || (unmet->is_slight && !reason->is_slight))
        reason = unmet;
    }
  return reason
             ? (TbEffect){ _ (reason->reason), reason->is_slight, find_sample (&survey->readings[0], rule) }
             : (TbEffect){ NULL };
}

/* A sample is shown plainly, without what was set for another image's size or file. */
static void
reset_for_sample (TbScene *scene)
{
  TbScene initial;

  tb_scene_init (&initial);
  for (const TbKey *key = tb_keys; key->name; key++)
    if ((key->group == TB_GROUP_LAYOUT || key->group == TB_GROUP_VIEW) && !g_str_equal (key->name, "size"))
      tb_key_copy (key, scene, &initial);
  if (scene->recipe.mip_filter == TB_MIP_FILTER_FILE)
    scene->recipe.mip_filter = initial.recipe.mip_filter;
  scene->left = 0;
}

TbScene
tb_effect_set_up (const TbSurvey *survey, const TbKey *key, const TbScene *from)
{
  const TbReading *reading = &survey->readings[0];
  const Rule *rule = find_rule (key);
  TbScene scene = *from;

  /* With another image, or none to judge by, every need has to be seen to. */
  gboolean has_sample = find_sample (reading, rule) != NULL;
  gboolean is_unknown =
      has_sample || reading->n_patches == 0 || !is_met (&tb_needs[TB_NEED_COMPLETE], reading);

  if (has_sample)
    reset_for_sample (&scene);
  for (int i = 0; i < MAX_NEEDS && rule->needs[i]; i++)
    {
      const TbNeedClass *need = &tb_needs[rule->needs[i]];

      if (!is_unknown && is_met (need, reading))
        continue;
      if (need->layout)
        tb_need_choose_layout (&scene, need->layout);
      if (need->settings)
        tb_scene_set_all (&scene, need->settings, NULL);
      if (need->set_up)
        need->set_up (reading, &scene);
    }
  tb_key_copy (key, &scene, from);
  return scene;
}
