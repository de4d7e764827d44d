/* What an export wrote, and what is left to do in the person's engine. Texts are translated. One thread at a
 * time. */
#pragma once

#include "io/tb-document.h"

typedef struct
{
  GStrv files;
  TbGrid grid;       /* of the new sheet; its cell is 0×0 if it has none */
  GPtrArray *advice; /* whole sentences */
  char *settings;    /* the scene keys that were chosen and that no file holds, or NULL */
} TbExportSummary;

void tb_export_summary_init (TbExportSummary *summary);
void tb_export_summary_clear (TbExportSummary *summary);

void tb_export_summary_advise (TbExportSummary *summary, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds the grid, the state of alpha and the settings, for files that hold the document's texels. With
 * `has_levels` they hold all that makes a texture; otherwise only the gutter and `alpha`. */
void tb_export_summary_add_texels (TbExportSummary *summary, const TbDocument *document, gboolean has_levels,
                                   gboolean has_atlas_file);

/* A line on the files, then one for each piece of advice. Without `has_folders`, files go by their bare
 * names. */
char *tb_export_summary_dup_text (const TbExportSummary *summary, gboolean has_folders);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbExportSummary, tb_export_summary_clear)
