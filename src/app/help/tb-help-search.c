#include "app/help/tb-help-search.h"

typedef enum
{
  RANK_NAMED_EXACTLY,
  RANK_NAMED,
  RANK_MENTIONED,
  N_RANKS,
} Rank;

/* N_RANKS if it does not match. */
static Rank
rank_block (const TbHelpBlock *block, const char *words)
{
  if (block->kind == TB_BLOCK_TABLE_HEAD || !g_str_match_string (words, block->text->str, TRUE))
    return N_RANKS;
  if (block->kind != TB_BLOCK_HEADING && block->kind != TB_BLOCK_TABLE_ROW)
    return RANK_MENTIONED;

  g_autofree char *name = g_strndup (block->text->str, strcspn (block->text->str, "\t"));
  if (!g_str_match_string (words, name, TRUE))
    return RANK_MENTIONED;
  return g_str_match_string (name, words, TRUE) ? RANK_NAMED_EXACTLY : RANK_NAMED;
}

GArray *
tb_help_search (const GPtrArray *pages, const char *words)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (TbHelpPlace));
  g_auto (GStrv) tokens = g_str_tokenize_and_fold (words, NULL, NULL);
  guint ends[N_RANKS] = { 0 }; /* of each rank's places */

  for (guint i = 0; tokens[0] && i < pages->len; i++)
    {
      const TbHelpPage *page = pages->pdata[i];

      for (guint j = 0; j < page->blocks->len; j++)
        {
          TbHelpPlace place = { page, (int) j };
          Rank rank = rank_block (page->blocks->pdata[j], words);

          if (rank < N_RANKS)
            g_array_insert_val (places, ends[rank], place);
          for (; rank < N_RANKS; rank++)
            ends[rank]++;
        }
    }
  return places;
}

const char *
tb_help_place_get_section (TbHelpPlace place)
{
  for (int i = place.block; i >= 0; i--)
    {
      const TbHelpBlock *block = place.page->blocks->pdata[i];

      if (block->kind == TB_BLOCK_HEADING)
        return block->text->str;
    }
  return place.page->title;
}
