/* Feeds libFuzzer's bytes to the reader of texelbench.ini. */
#include "project/tb-project-rules.h"

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) rules = tb_project_rules_parse ((const char *) data, size, &error);

  if (!rules)
    g_assert_true (error && g_utf8_validate (error->message, -1, NULL) && !strchr (error->message, '\n'));
  for (guint i = 0; rules && i < rules->len; i++)
    tb_project_rule_matches (&g_array_index (rules, TbProjectRule, i), "art/tiles.png");
  return 0;
}
