/* Files for an engine, one menu item for each kind of export that suits the scene, and the scene as a
 * command. */
#pragma once

#include "app/tb-window.h"
#include "export/tb-export.h"

void tb_export_actions_install (TbWindow *window, GMenu *menu);

/* What follows the choice of a path. Without `force`, it asks before it replaces a file. */
void tb_export_actions_begin (TbWindow *window, const TbExportKind *kind, const char *path, gboolean force);
