/* For build-aux/score-grids.py and fit-grid-weights.py. Reads the paths of images, one a line.
 *
 * For each it prints a line: the size, the cell, margin, spacing, confidence, and whether it is sure and a
 * sheet. An image that does not open gives an empty line. With --evidence it writes every grid that it
 * weighed instead, in binary: their number as an int, and for each the four sizes, the log odds and the clues
 * as doubles. */
#include <stdio.h>

#include "asset/grid/tb-grid-search.h"
#include "io/tb-source.h"

static void
append (const TbGrid *grid, const TbEvidence *evidence, gpointer data)
{
  double head[] = { grid->cell[0], grid->cell[1], grid->margin, grid->spacing,
                    tb_evidence_get_log_odds (evidence) };

  g_array_append_vals (data, head, G_N_ELEMENTS (head));
  g_array_append_vals (data, evidence->clues, TB_N_CLUES);
}

static gboolean
write_evidence (const TbImage *image)
{
  g_autoptr (GArray) doubles = g_array_sized_new (FALSE, FALSE, sizeof (double), 1);

  if (image)
    {
      TbGridLines lines[2];

      tb_grid_lines_init (lines, image);
      tb_grid_search (lines, append, doubles);
      tb_grid_lines_clear (lines);
    }

  int count = (int) doubles->len / (5 + TB_N_CLUES);
  return fwrite (&count, sizeof count, 1, stdout) == 1
         && fwrite (doubles->data, sizeof (double), doubles->len, stdout) == doubles->len;
}

static void
print_guess (const TbImage *image)
{
  if (image)
    {
      TbGridGuess guess = tb_grid_detect (image);

      g_print ("%d %d %d %d %d %d %.2f %d %d", image->width, image->height, guess.grid.cell[0],
               guess.grid.cell[1], guess.grid.margin, guess.grid.spacing, guess.confidence,
               guess.confidence >= TB_GRID_SURE, guess.is_sheet);
    }
  g_print ("\n");
}

int
main (int argc, char **argv)
{
  gboolean wants_evidence = argc > 1 && g_str_equal (argv[1], "--evidence");
  char path[4096];

  while (fgets (path, sizeof path, stdin))
    {
      g_autoptr (TbSource) source = tb_source_load (g_strchomp (path), NULL, NULL, NULL, NULL);
      const TbImage *image = source ? source->image : NULL;

      if (!wants_evidence)
        print_guess (image);
      else if (!write_evidence (image) || fflush (stdout) != 0)
        return 1;
    }
  return 0;
}
