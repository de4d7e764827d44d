/* The generated manual pages and completion, as man and bash read them. */
#include "config.h"

#include "scene/tb-key.h"
#include "support/tb-test-tool.h"

static char *
dup_built (const char *program, const char *suffix)
{
  g_autofree char *name = g_strconcat (program, suffix, NULL);

  return g_test_build_filename (G_TEST_BUILT, "../src/manual", name, NULL);
}

static void
test_page (gconstpointer program)
{
  g_autofree char *path = dup_built (program, ".1");
  g_autofree char *page =
      tb_test_tool_run ((const char *[]){ "man", "--warnings", "-E", "UTF-8", "-l", path, NULL });

  for (const TbKey *key = tb_keys; page && key->name; key++)
    {
      g_autofree char *term = g_strdup_printf ("--%s=%s", key->name, key->initial);

      if (!strstr (page, term))
        g_test_fail_printf ("%s lacks %s", path, term);
    }
}

/* Calls the function as bash would, which breaks words at = and : too. */
static void
assert_completes (const char *line, const char *expected)
{
  static const char script[] = "source \"$1\"; COMP_LINE=$2 COMP_POINT=${#2}; read -ra COMP_WORDS <<<\"$2\"\n"
                               "[[ $2 != *' ' ]] || COMP_WORDS+=(''); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                               "\"_${COMP_WORDS[0]//-/_}\" \"${COMP_WORDS[0]}\" \"${2##*[ =:]}\" "
                               "\"${COMP_WORDS[-2]}\"; echo -n \"${COMPREPLY[*]}\"";
  g_autofree char *program = g_strndup (line, strcspn (line, " "));
  g_autofree char *path = dup_built (program, "");
  g_autofree char *syntax = tb_test_tool_run ((const char *[]){ "bash", "-n", path, NULL });
  g_autofree char *replies =
      tb_test_tool_run ((const char *[]){ "bash", "-c", script, "test", path, line, NULL });

  if (replies)
    g_assert_cmpstr (replies, ==, expected);
}

static void
test_cli_completion (void)
{
  assert_completes ("texelbench-cli re", "render");
  assert_completes ("texelbench-cli render --vi", "--view=");
  assert_completes ("texelbench-cli probe --vi", "");
  assert_completes ("texelbench-cli probe --js", "--json");
  assert_completes ("texelbench-cli render --view=se", "seam-diff");
  assert_completes ("texelbench-cli render --view ref", "reference");
  assert_completes ("texelbench-cli export --as=ti", "tiles");
  assert_completes ("texelbench-cli seams --wrap=mirror", "mirrored-repeat mirror-clamp-to-edge");
  assert_completes ("texelbench-cli seams --overlap=", "");
  assert_completes ("texelbench-cli seams sample:uv", "uv-grid");
  assert_completes ("texelbench-cli seams ", "");
}

static void
test_window_completion (void)
{
  assert_completes ("texelbench --tile-", "--tile-size= --tile-border=");
  assert_completes ("texelbench --tile-border=", "true false");
  assert_completes ("texelbench --zoom=", "fit");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/manual/cli/page", "texelbench-cli", test_page);
  g_test_add_func ("/manual/cli/completion", test_cli_completion);
  if (TB_HAS_GUI)
    {
      g_test_add_data_func ("/manual/window/page", "texelbench", test_page);
      g_test_add_func ("/manual/window/completion", test_window_completion);
    }
  return g_test_run ();
}
