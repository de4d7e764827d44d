/* Keeps the window true to its files. It reloads a source or a scene file that another program changes, and
 * where it cannot, shows a banner until the files are whole again. */
#pragma once

#include "app/widgets/tb-view.h"

#define TB_TYPE_FILE_BANNER (tb_file_banner_get_type ())
G_DECLARE_FINAL_TYPE (TbFileBanner, tb_file_banner, TB, FILE_BANNER, TbView)

/* Adds win.revert, which reads the scene file again in place of any unsaved changes. */
void tb_file_banner_install (TbFileBanner *self, GActionMap *window);
