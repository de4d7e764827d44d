/* The words for a project's checks, which the command line, the page and the window share. Any thread. */
#pragma once

#include "project/tb-check.h"

/* "error" or "warning", which is never translated, and the same for people. */
const char *tb_severity_get_name (TbSeverity severity);
const char *tb_severity_get_label (TbSeverity severity);

/* A path as text on one line. */
char *tb_check_wording_dup_path (const char *path);

/* The first few of some paths, with commas. */
char *tb_check_wording_dup_paths (const GPtrArray *paths, guint most);

/* A finding's sentence, after the image and the level that it is in. */
char *tb_check_wording_dup_finding (const TbCheckFinding *finding);

/* What was looked at, what came of it, what was assumed, and what was left out: a sentence to a line. */
char *tb_check_wording_dup_summary (const TbProject *project, const GPtrArray *checks);

/* The checks that share a risk, told in one sentence. */
typedef struct
{
  const TbRisk *risk; /* the first one's; borrowed, as are the checks */
  GPtrArray *checks;
} TbRiskGroup;

GArray *tb_risk_groups_new (const GPtrArray *checks);
