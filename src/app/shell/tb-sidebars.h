/* Which sidebars show, by the window's width and the person's wishes. The actions are win.show-controls,
 * win.show-details and win.page. */
#pragma once

#include "app/actions/tb-action-context.h"

/* Below this width, the settings fold away until they are asked for. */
#define TB_NARROW_WIDTH 860

typedef struct
{
  TbActionContext *context;
  GtkWidget *controls;
  GtkWidget *details;
  GtkStack *pages; /* of the details */

  int width;
  gboolean wants_controls[2]; /* in a wide window, and in a narrow one */
} TbSidebars;

/* Its first four fields are set, and it lives as long as the window. */
void tb_sidebars_install (TbSidebars *sidebars);
void tb_sidebars_set_width (TbSidebars *sidebars, int width);

/* Returns whether they were open. */
gboolean tb_sidebars_close_details (TbSidebars *sidebars);
