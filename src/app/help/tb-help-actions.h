/* win.help and win.glossary. Nothing of the manual is read until one of them is used. */
#pragma once

#include "app/actions/tb-action-context.h"

void tb_help_actions_install (TbActionContext *context);
