/* The syntax that Godot's projects, import files, resources and scenes share: sections in brackets, each with
 * attributes and then properties. Values stay as they are written. */
#pragma once

#include "io/engine/tb-text-edit.h"

/* Of sections, and of properties and attributes. */
#define TB_GODOT_MAX_SECTIONS 262144
#define TB_GODOT_MAX_VALUES 2097152

typedef struct
{
  char *name;
  char *value;
  TbTextRange range; /* of the value */
} TbGodotProperty;

typedef struct
{
  char *tag;
  GHashTable *attributes; /* from a name to its value */
  GPtrArray *properties;
  GHashTable *by_name; /* the last property of each name */
  gsize end;           /* of its last property, or of its heading */
} TbGodotSection;

/* The sections. The first holds what comes before any heading. */
GPtrArray *tb_godot_text_parse (GBytes *text, GError **error);

gboolean tb_godot_text_check_counts (gsize n_sections, gsize n_values, GError **error);

/* The first section with that tag. `sections` may be NULL, as may any `section` or `value` below. */
const TbGodotSection *tb_godot_text_find (const GPtrArray *sections, const char *tag);

const char *tb_godot_section_get (const TbGodotSection *section, const char *name);

/* `true` is 1, and `false` 0. A number is held to what an int can take. */
int tb_godot_section_get_int (const TbGodotSection *section, const char *name, int fallback);

/* The first numbers of a value such as Vector2(1, 2) or 3. Those that it lacks stay as they are. */
void tb_godot_section_get_numbers (const TbGodotSection *section, const char *name, double *numbers,
                                   int count);

char *tb_godot_section_dup_attribute (const TbGodotSection *section, const char *name);
gboolean tb_godot_section_is (const TbGodotSection *section, const char *tag, const char *type);

/* What is in a value's quotes, or failing that in its parentheses, or else all of it. */
char *tb_godot_value_dup_content (const char *value);
