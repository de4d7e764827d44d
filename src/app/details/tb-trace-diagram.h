/* A picture for each step of a traced pixel. */
#pragma once

#include <gtk/gtk.h>

#include "text/tb-explanation.h"

typedef struct
{
  cairo_t *cr;
  GtkWidget *widget; /* gives the font and the text colour */
  int width, height;
  const TbTrace *trace; /* with at least one tap */
  const TbDrawList *list;
} TbDiagram;

int tb_trace_diagram_get_height (TbStep step);
void tb_trace_diagram_draw (const TbDiagram *diagram, TbStep step);
