/* Adds cures and risks to both forms of an answer, worded for the engine of the invocation's document. */
#pragma once

#include "analysis/diagnosis/tb-finding.h"
#include "cli/tb-command.h"

void tb_cures_add (TbInvocation *invocation, JsonObject *json, const TbFix *fix);
void tb_cures_add_all (TbInvocation *invocation, JsonObject *json, const TbFinding *finding);

/* `risks` holds TbRisk. */
void tb_cures_add_risks (TbInvocation *invocation, JsonObject *json, const GArray *risks);
