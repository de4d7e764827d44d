/* Files for an engine, one menu item for each kind of export that suits the scene, and the scene as a
 * command. */
#pragma once

#include "app/actions/tb-action-context.h"
#include "export/tb-export.h"

void tb_export_actions_install (TbActionContext *context, GMenu *menu);

/* What follows the choice of a path. Without `force`, it asks before it replaces a file. */
void tb_export_actions_begin (TbActionContext *context, const TbExportKind *kind, const char *path,
                              gboolean force);
