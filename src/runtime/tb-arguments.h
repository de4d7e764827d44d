/* What both programs take on their command line: a source, scene keys and a device. */
#pragma once

#include "io/tb-document.h"
#include "runtime/tb-runtime.h"

/* Every driver in use takes this much, so a smaller image need not wake one to ask. */
#define TB_SURE_TEXTURE_SIZE 4096

typedef struct
{
  char *source;         /* an image, a scene file or sample:NAME; may be NULL */
  gboolean takes_paths; /* any number of them, which go to `paths`, in place of a source */
  GStrv paths;
  char *image;           /* where a scene file's image has moved to; usually NULL */
  char *level;           /* of a project, by its name or number; may be NULL */
  GPtrArray *settings;   /* names and values by turns, from left to right */
  TbEngineChoice engine; /* by flags */

  /* For an image or an atlas file of which nothing else names the engine. */
  TbEngineChoice usual_engine;

  /* What a project says of the source. It outranks the asset's files, and yields to a scene file. */
  TbEngineChoice project_engine;
  GString *project_settings; /* for tb_scene_set_all() */

  gboolean
      recognizes_layout; /* with none given or implied, a plain tile sheet or cube's net is taken as one */
  int device;
  gboolean wants_help;
  gboolean wants_version;
} TbArguments;

void tb_arguments_init (TbArguments *arguments);

/* With the settings of `from`, which may be NULL, for another source. */
void tb_arguments_init_copy (TbArguments *arguments, const TbArguments *from, const char *source);
void tb_arguments_clear (TbArguments *arguments);

/* `argv` starts with the program's name. `entries` are further options, or NULL. */
gboolean tb_arguments_parse (TbArguments *arguments, char **argv, const GOptionEntry *entries,
                             GError **error);

/* Adds a key after those given. */
void tb_arguments_add (TbArguments *arguments, const char *name, const char *value);

/* The same for text such as "zoom=2 pan=0,0", or NULL. */
void tb_arguments_add_all (TbArguments *arguments, const char *settings);

/* Adds one of the project's settings: a key, or one of `tb_engine_choice_names`. */
gboolean tb_arguments_add_to_project (TbArguments *arguments, const char *name, const char *value,
                                      GError **error);

/* Sets the keys, and nothing that they imply. */
void tb_arguments_apply (const TbArguments *arguments, TbScene *scene);

/* Opens the source into the document, applies the keys and validates the result. An image or a sample keeps
 * the document's scene, apart from what a texture file says of itself, and a scene file replaces it. Where
 * neither a flag nor a file gives the layout, the last key that implies one chooses it, and failing that an
 * image too large for the driver becomes a split. The order is: the defaults, the engine, the asset's own
 * files, the project, a scene file, flags. An engine given by a flag also outranks a scene file. On failure
 * the document is as it was. Runs on the runtime's thread. */
gboolean tb_arguments_open (const TbArguments *arguments, TbRuntime *runtime, TbDocument *document,
                            TbProgress *progress, GCancellable *cancellable, GError **error);

/* A line for a shell that opens the document in the window, with only the keys that its source would not get
 * by default. IMAGE stands for an image that has no file. It is UTF-8 only if the path is. */
char *tb_arguments_dup_command_line (const TbDocument *document);

/* Sets the locale and the text domain. Each program calls it first. */
void tb_arguments_set_up_locale (void);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TbArguments, tb_arguments_clear)
