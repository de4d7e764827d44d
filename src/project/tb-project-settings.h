/* What the texelbench.ini files above a path say of it: an engine, scene keys, and whether it is ignored.
 * Each file is read once. One thread at a time. */
#pragma once

#include "runtime/tb-arguments.h"

#define TB_PROJECT_SETTINGS_NAME "texelbench.ini"

/* In bytes. */
#define TB_PROJECT_SETTINGS_MAX_SIZE (1 << 20)

typedef struct TbProjectSettings TbProjectSettings;

TbProjectSettings *tb_project_settings_new (void);
void tb_project_settings_free (TbProjectSettings *settings);

/* A file's absolute path, with the links in its folder's resolved. */
char *tb_project_settings_dup_location (const char *path);

/* Adds the settings for such a path to the arguments' project. An outer
 * folder's come first. A message names the file and the line. */
gboolean tb_project_settings_look_up (TbProjectSettings *settings, const char *path, TbArguments *arguments,
                                      gboolean *is_ignored, GError **error);

/* After that, the same for the groups that match the path, without [project]. */
void tb_project_settings_look_up_groups (TbProjectSettings *settings, const char *path,
                                         TbArguments *arguments);

/* Adds each group and ignored pattern that no look-up has matched, with its file and line, of the files in
 * and below `folder`. One above it may well be meant for other folders. */
void tb_project_settings_list_unmatched (TbProjectSettings *settings, const char *folder, GPtrArray *list);

/* As a look-up, for the arguments' own source, if that is a file. Any thread. */
gboolean tb_project_settings_apply (TbArguments *arguments, GError **error);

/* The text of a settings file, with a group added that gives `keys` to the one file at `relative`. */
void tb_project_settings_append (GString *text, const char *relative, const char *keys);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TbProjectSettings, tb_project_settings_free)
