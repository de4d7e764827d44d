/* A thin progress bar that shows while a study is running, once it has run for a moment. */
#pragma once

#include "app/session/tb-study.h"

#define TB_TYPE_STUDY_BAR (tb_study_bar_get_type ())
G_DECLARE_FINAL_TYPE (TbStudyBar, tb_study_bar, TB, STUDY_BAR, AdwBin)

/* Call it whenever the study may have started. */
void tb_study_bar_watch (TbStudyBar *self, const TbStudy *study);
