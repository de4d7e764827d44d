/* Each engine's part of tb-import-file.h. */
#pragma once

#include "io/engine/tb-godot-text.h"
#include "io/engine/tb-import-file.h"
#include "io/engine/tb-unity-text.h"

#define TB_GODOT_PROJECT "project.godot"
#define TB_UNITY_PROJECT "ProjectSettings/ProjectSettings.asset"

/* CanvasItem.TEXTURE_FILTER_PARENT_NODE */
#define TB_GODOT_INHERITED_FILTER 0

/* Appends the keys for an image that is drawn in 2D or in 3D. Either file may be NULL. */
void tb_godot_import_append_keys (GString *keys, const GPtrArray *project, const GPtrArray *import,
                                  gboolean is_3d, int node_filter);
gboolean tb_godot_import_is_3d (const GPtrArray *import);

/* Each adds the edits for one key=value, and returns whether they are all that it needs. */
gboolean tb_godot_import_edit (GArray *edits, const GPtrArray *sections, const char *setting,
                               const char *newline);
gboolean tb_unity_import_edit (GArray *edits, const TbUnityNode *importer, const char *setting,
                               const char *all_keys);

/* The `importer` of a .meta, which holds its texture's settings, or NULL. */
const TbUnityNode *tb_unity_import_find (const TbUnityNode *meta);

/* `project` may be NULL. */
void tb_unity_import_append_keys (GString *keys, const TbUnityNode *project, const TbUnityNode *importer);
gboolean tb_unity_import_is_3d (const TbUnityNode *importer);

/* The sprites that it cuts its image into, or NULL. */
const GPtrArray *tb_unity_import_get_sprites (const TbUnityNode *importer);
