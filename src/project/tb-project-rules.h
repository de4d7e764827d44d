/* The text of one texelbench.ini, as the rules that it states. Any thread. */
#pragma once

#include "runtime/tb-arguments.h"

/* A group, or one pattern of an ignore list. */
typedef struct
{
  char *pattern;       /* with forward slashes; NULL for [project] */
  GPtrArray *settings; /* names and values by turns; NULL if it ignores what it matches */
  int line;
  gboolean has_matched; /* for its user to set */
} TbProjectRule;

/* TbProjectRule, in the file's order, except that [project] is always there and comes first. A mistake is
 * refused by its line, even in a group that no file matches today. */
GArray *tb_project_rules_parse (const char *text, gsize size, GError **error);

/* `relative` starts at the folder of the rule's file. */
gboolean tb_project_rule_matches (const TbProjectRule *rule, const char *relative);
