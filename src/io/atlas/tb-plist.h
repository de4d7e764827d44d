/* The dictionaries of an XML property list, in which each <key> is followed by its value. */
#pragma once

#include "io/tb-tree.h"

/* A missing node if there is no such key. */
TbNode tb_plist_get (TbNode dict, const char *key);

/* The value that follows a <key>. */
TbNode tb_plist_get_value (TbNode key);

/* The text of a key or a value; empty for one that is missing. */
char *tb_plist_dup_text (TbNode node);

/* As cocos2d reads a flag, from <true/>, a number or a string. */
gboolean tb_plist_is_true (TbNode value);

/* Doubles: every number in a text such as "{{1,2},{3,4}}" or "1 2 3". NaN stands for any other word. */
GArray *tb_plist_new_numbers (TbNode value);

/* These leave a missing value missing. The second adds `shift` to the value's first `count` numbers, x and y
 * in turn. */
void tb_plist_set_text (TbNode value, const char *text);
void tb_plist_shift_numbers (TbNode value, guint count, const int shift[2]);

/* Makes the key's value an empty element, such as <true/>, and returns it. A key that is missing is added. */
TbNode tb_plist_reset (TbNode dict, const char *key, const char *element);
