/* The driver's report card, and the choice of device. A click on a row emits
 * row-chosen (const TbReportRow *row). */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_REPORT_WINDOW (tb_report_window_get_type ())
G_DECLARE_FINAL_TYPE (TbReportWindow, tb_report_window, TB, REPORT_WINDOW, AdwWindow)

GtkWindow *tb_report_window_new (GtkWindow *parent, TbSession *session);
