#include "io/engine/tb-text-edit.h"

typedef struct
{
  TbTextRange range;
  char *text;
} Edit;

static void
edit_clear (gpointer edit)
{
  g_free (((Edit *) edit)->text);
}

GArray *
tb_text_edits_new (void)
{
  GArray *edits = g_array_new (FALSE, FALSE, sizeof (Edit));

  g_array_set_clear_func (edits, edit_clear);
  return edits;
}

void
tb_text_edits_add (GArray *edits, TbTextRange range, const char *text)
{
  Edit edit = { range, g_strdup (text) };

  g_array_append_val (edits, edit);
}

static int
compare_edits (gconstpointer a, gconstpointer b)
{
  gsize first = ((const Edit *) a)->range.start;
  gsize second = ((const Edit *) b)->range.start;

  return (first > second) - (first < second);
}

GBytes *
tb_text_edits_apply (GArray *edits, GBytes *text)
{
  gsize size = g_bytes_get_size (text);
  const char *data = size ? g_bytes_get_data (text, NULL) : "";
  GString *changed = g_string_sized_new (size);
  gsize done = 0;

  /* The sort is stable. */
  g_array_sort (edits, compare_edits);
  for (guint i = 0; i < edits->len; i++)
    {
      const Edit *edit = &g_array_index (edits, Edit, i);

      if (i + 1 < edits->len && edit[1].range.start < edit->range.end)
        continue;
      g_string_append_len (changed, data + done, (gssize) (edit->range.start - done));
      g_string_append (changed, edit->text);
      done = edit->range.end;
    }
  g_string_append_len (changed, data + done, (gssize) (size - done));
  return g_string_free_to_bytes (changed);
}
