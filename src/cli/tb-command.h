/* A subcommand of texelbench-cli, and what main() hands to it. */
#pragma once

#include <json-glib/json-glib.h>

#include "runtime/tb-arguments.h"

typedef enum
{
  TB_EXIT_CLEAN = 0,
  TB_EXIT_FOUND = 1,
  TB_EXIT_FAILED = 2,
} TbExit;

/* A command fills in both forms of its answer, and main() prints the one that was asked for. */
typedef struct
{
  TbArguments arguments;
  TbRuntime *runtime;
  TbDocument document; /* filled by tb_invocation_open() */
  JsonObject *json;
  GString *text;
  GPtrArray *notes;               /* sentences for standard error, printed unless the command fails */
  gboolean fills_standard_output; /* with a file, so the answer goes to standard error */
} TbInvocation;

typedef struct
{
  const char *name;
  const char *usage;
  const char *summary; /* untranslated */
  const GOptionEntry *options;

  /* Sets `error` when it returns TB_EXIT_FAILED, unless its answer tells which part of the work failed. */
  TbExit (*run) (TbInvocation *invocation, GError **error);

  gboolean takes_paths; /* any number of files and folders, in place of SOURCE */
} TbCommand;

extern const TbCommand tb_command_check;
extern const TbCommand tb_command_fix;
extern const TbCommand tb_command_render;
extern const TbCommand tb_command_compare;
extern const TbCommand tb_command_diff;
extern const TbCommand tb_command_probe;
extern const TbCommand tb_command_seams;
extern const TbCommand tb_command_diagnose;
extern const TbCommand tb_command_export;
extern const TbCommand tb_command_lesson;
extern const TbCommand tb_command_check_driver;
extern const TbCommand tb_command_devices;
extern const TbCommand tb_command_bench;

/* Ended by NULL. The help, the manual pages and the completion are loops over it. */
extern const TbCommand *const tb_commands[];

/* What every command takes besides tb_help_common_options; for describing, not for parsing. */
extern const GOptionEntry tb_command_common_options[];

/* Opens SOURCE with the keys applied. The second also returns what it draws. */
gboolean tb_invocation_open_document (TbInvocation *invocation, GError **error);
TbDrawList *tb_invocation_open (TbInvocation *invocation, GError **error);

/* For a command that takes no SOURCE and no keys: fails if it was given any. */
gboolean tb_invocation_refuse_scene (const TbInvocation *invocation, GError **error);

/* Adds the driver's name, and what it has to emulate for the document's scene, to both answers. `list` may be
 * NULL. */
void tb_invocation_describe_driver (TbInvocation *invocation, const TbDriver *driver, const TbDrawList *list);

/* Adds a sentence to `notes`, unless that has it. */
void tb_invocation_note (TbInvocation *invocation, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* `keys` is text such as "zoom=2 pan=0,0". The JSON gets an object of it, and the text gets flags. */
void tb_invocation_add_keys (TbInvocation *invocation, JsonObject *json, const char *name, const char *label,
                             const char *keys);

/* The index of `value` in `names`, which ends with NULL, or -1. A NULL value is an error too. */
int tb_option_choose (const char *option, const char *value, const char *const *names, GError **error);
gboolean tb_option_check_range (const char *option, int value, int low, int high, GError **error);

/* As g_propagate_error(). That a file is in the way gains the advice to use --force. */
void tb_option_propagate_unforced (GError **error, GError *failure);

/* JSON has no NaN or infinity; they become null. */
void tb_json_set_number (JsonObject *object, const char *name, double number);
JsonArray *tb_json_add_array (JsonObject *object, const char *name);
JsonObject *tb_json_append_object (JsonArray *array);
