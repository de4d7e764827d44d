/* Changes to a scene that depend on its layout or its size. Private to this folder. */
#pragma once

#include "analysis/effects/tb-survey.h"

/* The first that has the trait. */
void tb_need_choose_layout (TbScene *scene, TbTraits trait);

void tb_need_magnify (const TbReading *reading, TbScene *scene);
void tb_need_minify (const TbReading *reading, TbScene *scene);

/* Only if pixels lie on the centres of texels. */
void tb_need_leave_centers (const TbReading *reading, TbScene *scene);

/* One quad whose coordinates run past 0 and 1; the second keeps a layout whose joins are texture edges. */
void tb_need_go_past (const TbReading *reading, TbScene *scene);
void tb_need_read_past_edges (const TbReading *reading, TbScene *scene);

void tb_need_cut_tiles (const TbReading *reading, TbScene *scene);
void tb_need_show_join (const TbReading *reading, TbScene *scene);
void tb_need_make_page_odd (const TbReading *reading, TbScene *scene);
void tb_need_uncover (const TbReading *reading, TbScene *scene);
