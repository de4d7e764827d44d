#include "runtime/tb-history.h"

#define MAX_STEPS 1000
#define MAX_OLD_TEXELS (256 << 20)
#define PAUSE_US (800 * G_TIME_SPAN_MILLISECOND)

struct TbHistory
{
  GArray *documents;
  int present;
  gconstpointer gesture;
  gint64 time;
};

static TbDocument *
get_step (const TbHistory *history, int index)
{
  return &g_array_index (history->documents, TbDocument, index);
}

TbHistory *
tb_history_new (const TbDocument *first)
{
  TbHistory *history = g_new0 (TbHistory, 1);

  history->documents = g_array_new (FALSE, TRUE, sizeof (TbDocument));
  g_array_set_clear_func (history->documents, (GDestroyNotify) tb_document_clear);
  g_array_set_size (history->documents, 1);
  tb_document_assign (get_step (history, 0), first);
  return history;
}

void
tb_history_free (TbHistory *history)
{
  g_array_unref (history->documents);
  g_free (history);
}

TbDocument *
tb_history_get (TbHistory *history)
{
  return get_step (history, history->present);
}

const TbDocument *
tb_history_peek (const TbHistory *history, int back)
{
  return back <= history->present ? get_step (history, history->present - back) : NULL;
}

/* Old steps keep their images alive. The step before the present one always stays. */
static void
forget_oldest (TbHistory *history)
{
  gint64 texels = 0;
  int first = history->present;

  while (first > 0 && history->present - first < MAX_STEPS)
    {
      const TbSource *source = get_step (history, first - 1)->source;

      for (int i = 0; source != get_step (history, first)->source && i < source->asset->n_materials; i++)
        texels +=
            (gint64) source->asset->materials[i]->image->width * source->asset->materials[i]->image->height;
      if (texels > MAX_OLD_TEXELS && first < history->present)
        break;
      first--;
    }

  g_array_remove_range (history->documents, 0, first);
  history->present -= first;
}

void
tb_history_push (TbHistory *history, const TbDocument *document, gconstpointer gesture, gint64 time)
{
  gboolean continues = gesture && gesture == history->gesture && time - history->time < PAUSE_US;
  g_auto (TbDocument) copy = { 0 };

  tb_document_assign (&copy, document);

  /* There is no going back to before the first image. */
  if (!continues && tb_history_get (history)->source)
    history->present++;
  g_array_set_size (history->documents, history->present + 1);
  tb_document_assign (tb_history_get (history), &copy);

  history->gesture = gesture;
  history->time = time;
  forget_oldest (history);
}

gboolean
tb_history_can_move (const TbHistory *history, int direction)
{
  int index = history->present + direction;

  return index >= 0 && index < (int) history->documents->len;
}

void
tb_history_move (TbHistory *history, int direction)
{
  if (tb_history_can_move (history, direction))
    history->present += direction;
  history->gesture = NULL;
}
