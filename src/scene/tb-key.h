/* The scene's keys, declared once. The controls, the command line, the scene file, the help and the tests'
 * random scenes are loops over `tb_keys`. */
#pragma once

#include "scene/tb-scene.h"

#define TB_KEY_MAX_NUMBERS 8

typedef enum
{
  TB_KEY_CHOICE, /* an enum */
  TB_KEY_FLAG,   /* a gboolean */
  TB_KEY_INT,    /* `count` ints, written 4x3 */
  TB_KEY_REAL,   /* `count` doubles, written 0.5,2 */
  TB_KEY_COLOR,  /* a TbRgba, written #rrggbb[aa] */
} TbKeyType;

typedef enum
{
  TB_GROUP_LAYOUT,
  TB_GROUP_WRAP,
  TB_GROUP_FILTER,
  TB_GROUP_LEVELS,
  TB_GROUP_TEXTURE,
  TB_GROUP_HABITS,
  TB_GROUP_VIEW,
  TB_N_GROUPS,
} TbKeyGroup;

typedef enum
{
  TB_KEY_BASIC = 1 << 0,       /* a newcomer sees its control */
  TB_KEY_TEXELS = 1 << 1,      /* changing it rebuilds the textures */
  TB_KEY_BOTH_AXES = 1 << 2,   /* shorthand that sets two neighbouring fields; never saved */
  TB_KEY_LOGARITHMIC = 1 << 3, /* its slider moves in ratios */
  TB_KEY_VIEW = 1 << 4,        /* it frames or composes the picture, and leaves texels and filters alone */
  TB_KEY_IMPLIES = 1 << 5,     /* as a flag it chooses its layout, where none is given */
} TbKeyFlags;

typedef struct
{
  const char *name;
  const char *label; /* untranslated, as is the help */
  const char *help;  /* what OpenGL calls it, or else a few words more */
} TbChoice;

typedef struct
{
  const char *name;
  const char *label; /* untranslated, as is the help */
  const char *help;
  const char *initial; /* the default, as text */
  TbKeyGroup group;
  TbKeyFlags flags;

  TbKeyType type;
  gsize offset;            /* in TbScene */
  int count;               /* of numbers; none means one */
  double range[2];         /* what is accepted */
  double usual[2];         /* what a slider covers */
  const TbChoice *choices; /* indexed by the enum, and ended by an empty one */

  /* A word that may stand for the value, such as "fit", and the gboolean that says that it does. */
  TbChoice word;
  gsize word_offset;

  /* The name of the one layout that reads the key, or NULL. */
  const char *layout;

  /* Whether the key has any effect on a scene of its layout. None means always. */
  gboolean (*applies) (const TbScene *scene);
} TbKey;

/* The layout comes first. Ended by a key with no name. */
extern const TbKey tb_keys[];

const char *tb_key_group_get_label (TbKeyGroup group);

/* Names and values ignore letter case and surrounding spaces, and numbers ignore the locale. */
const TbKey *tb_key_find (const char *name, GError **error);
gboolean tb_key_parse (const TbKey *key, TbScene *scene, const char *text, GError **error);

/* The shortest text that parses back to the same value. */
char *tb_key_dup_value (const TbKey *key, const TbScene *scene);

/* What the key accepts, for help and errors: "true or false". */
char *tb_key_dup_syntax (const TbKey *key);

/* A shorthand has the bits of the keys that it stands for. */
TbKeySet tb_key_get_bit (const TbKey *key);

/* The value, and whether it is left to the materials. */
void tb_key_copy (const TbKey *key, TbScene *scene, const TbScene *from);
gboolean tb_key_equal (const TbKey *key, const TbScene *a, const TbScene *b);
gboolean tb_key_applies (const TbKey *key, const TbScene *scene);

/* Whether it belongs to another layout than the scene's. */
gboolean tb_key_is_foreign (const TbKey *key, const TbScene *scene);

/* Whether it has a row among the window's settings. The layout has buttons instead. */
gboolean tb_key_has_control (const TbKey *key);

/* The value as numbers, whatever its type. Setting a number clears the word. */
int tb_key_get_count (const TbKey *key);
double tb_key_get_number (const TbKey *key, const TbScene *scene, int index);
void tb_key_set_number (const TbKey *key, TbScene *scene, int index, double number);
gboolean tb_key_is_word (const TbKey *key, const TbScene *scene);
