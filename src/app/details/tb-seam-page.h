/* The details of a layout's seams: a plot of one join, a split's overlaps, and whether a grid's image tiles.
 */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_SEAM_PAGE (tb_seam_page_get_type ())
G_DECLARE_FINAL_TYPE (TbSeamPage, tb_seam_page, TB, SEAM_PAGE, TbView)
