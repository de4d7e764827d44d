#include "config.h"

#include "runtime/tb-arguments.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "analysis/diagnosis/tb-data-texture.h"
#include "base/tb-build-folder.h"
#include "base/tb-error.h"
#include "image/tb-cube-net.h"
#include "io/tb-scene-file.h"
#include "runtime/tb-gallery.h"
#include "scene/tb-key-set.h"
#include "scene/tb-key.h"

void
tb_arguments_set_up_locale (void)
{
  g_autofree char *folder = tb_build_folder_dup_path ("po", TB_LOCALEDIR);

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

void
tb_arguments_init (TbArguments *arguments)
{
  *arguments = (TbArguments){ .settings = g_ptr_array_new_with_free_func (g_free),
                              .project_settings = g_string_new (NULL),
                              .device = TB_DEVICE_DEFAULT };
}

void
tb_arguments_init_copy (TbArguments *arguments, const TbArguments *from, const char *source)
{
  tb_arguments_init (arguments);
  arguments->source = g_strdup (source);
  if (!from)
    return;

  for (guint i = 0; i < from->settings->len; i++)
    g_ptr_array_add (arguments->settings, g_strdup (from->settings->pdata[i]));
  g_string_assign (arguments->project_settings, from->project_settings->str);
  arguments->level = g_strdup (from->level);
  arguments->engine = from->engine;
  arguments->usual_engine = from->usual_engine;
  arguments->project_engine = from->project_engine;
  arguments->recognizes_layout = from->recognizes_layout;
  arguments->device = from->device;
}

void
tb_arguments_clear (TbArguments *arguments)
{
  g_clear_pointer (&arguments->paths, g_strfreev);
  g_clear_pointer (&arguments->source, g_free);
  g_clear_pointer (&arguments->image, g_free);
  g_clear_pointer (&arguments->level, g_free);
  g_clear_pointer (&arguments->settings, g_ptr_array_unref);
  if (arguments->project_settings)
    g_string_free (g_steal_pointer (&arguments->project_settings), TRUE);
}

void
tb_arguments_add (TbArguments *arguments, const char *name, const char *value)
{
  g_ptr_array_add (arguments->settings, g_strdup (name));
  g_ptr_array_add (arguments->settings, g_strdup (value));
}

void
tb_arguments_add_all (TbArguments *arguments, const char *settings)
{
  g_auto (GStrv) words = g_strsplit_set (settings ? settings : "", " =", -1);

  for (char **word = words; word[0] && word[1]; word += 2)
    tb_arguments_add (arguments, word[0], word[1]);
}

gboolean
tb_arguments_add_to_project (TbArguments *arguments, const char *name, const char *value, GError **error)
{
  TbScene scratch;

  if (tb_engine_choice_has_name (name))
    return tb_engine_choice_set (&arguments->project_engine, name, value, error);

  tb_scene_init (&scratch);
  if (!tb_scene_set (&scratch, name, value, error))
    return FALSE;

  g_autofree char *setting = tb_scene_dup_keys (&scratch, tb_key_find (name, NULL)->name);
  g_string_append_printf (arguments->project_settings, " %s", setting);
  return TRUE;
}

static gboolean
add_setting (const char *option, const char *value, gpointer data, GError **error)
{
  TbArguments *arguments = data;
  const char *name = option + strlen ("--");
  TbScene scratch;

  if (tb_engine_choice_has_name (name))
    return tb_engine_choice_set (&arguments->engine, name, value, error);

  /* Trying it now refuses a bad value before a large image has been loaded. */
  tb_scene_init (&scratch);
  if (!tb_scene_set (&scratch, name, value, error))
    return FALSE;

  tb_arguments_add (arguments, name, value);
  return TRUE;
}

static void
add_setting_option (GOptionGroup *group, const char *name)
{
  g_option_group_add_entries (
      group,
      (GOptionEntry[]){ { name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_setting }, { NULL } });
}

gboolean
tb_arguments_parse (TbArguments *arguments, char **argv, const GOptionEntry *entries, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new ("", "", "", arguments, NULL);
  g_auto (GStrv) words = g_strdupv (argv);
  g_auto (GStrv) sources = NULL;
  const GOptionEntry common[] = {
    { "device", 0, 0, G_OPTION_ARG_INT, &arguments->device },
    { "level", 0, 0, G_OPTION_ARG_STRING, &arguments->level },
    { "help", 'h', 0, G_OPTION_ARG_NONE, &arguments->wants_help },
    { "version", 0, 0, G_OPTION_ARG_NONE, &arguments->wants_version },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &sources },
    { NULL },
  };

  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_main_group (context, group);
  g_option_group_add_entries (group, common);
  if (entries)
    g_option_group_add_entries (group, entries);
  for (const TbKey *key = tb_keys; key->name; key++)
    add_setting_option (group, key->name);
  for (const char *const *name = tb_engine_choice_names; *name; name++)
    add_setting_option (group, *name);

  if (!g_option_context_parse_strv (context, &words, error))
    return FALSE;

  if (arguments->takes_paths)
    {
      arguments->paths = g_steal_pointer (&sources);
      return TRUE;
    }
  if (sources && sources[0] && sources[1])
    {
      g_set_error (error, TB_ERROR, TB_ERROR_VALUE, _ ("Give one source, not both “%s” and “%s”"), sources[0],
                   sources[1]);
      return FALSE;
    }
  if (arguments->level && (!sources || tb_gallery_has_prefix (sources[0])))
    {
      g_set_error_literal (error, TB_ERROR, TB_ERROR_VALUE,
                           _ ("--level needs an LDtk project as the source"));
      return FALSE;
    }
  arguments->source = g_strdup (sources ? sources[0] : NULL);
  return TRUE;
}

void
tb_arguments_apply (const TbArguments *arguments, TbScene *scene)
{
  for (guint i = 0; i < arguments->settings->len; i += 2)
    tb_scene_set (scene, arguments->settings->pdata[i], arguments->settings->pdata[i + 1], NULL);
}

/* The keys that flags or the project set. */
static TbKeySet
get_given_keys (const TbArguments *arguments)
{
  TbKeySet keys = tb_key_set_from_text (arguments->project_settings->str);

  for (guint i = 0; i < arguments->settings->len; i += 2)
    keys |= tb_key_set_from_text (arguments->settings->pdata[i]);
  return keys;
}

static gboolean
has_setting (const TbArguments *arguments, const char *name)
{
  return (get_given_keys (arguments) & tb_key_set_from_text (name)) != 0;
}

/* `held` are the keys in which the project has no say. */
static void
apply_given (const TbArguments *arguments, TbDocument *opened, TbKeySet held)
{
  TbScene before = opened->scene;

  tb_scene_set_all (&opened->scene, arguments->project_settings->str, NULL);
  tb_key_set_copy (held, &opened->scene, &before);
  tb_arguments_apply (arguments, &opened->scene);
}

static gboolean
is_too_large (const TbImage *image, TbRuntime *runtime)
{
  int side = MAX (image->width, image->height);
  TbDriver *driver = side > TB_SURE_TEXTURE_SIZE ? tb_runtime_get_driver (runtime, NULL) : NULL;

  return driver && side > tb_driver_get_info (driver)->max_texture_size;
}

static const char *
find_implied_layout (const TbArguments *arguments)
{
  TbKeySet of_project = tb_key_set_from_text (arguments->project_settings->str);
  const char *layout = NULL;

  for (const TbKey *key = tb_keys; key->name; key++)
    if (key->flags & TB_KEY_IMPLIES && of_project & tb_key_get_bit (key))
      layout = key->layout;
  for (guint i = 0; i < arguments->settings->len; i += 2)
    {
      const TbKey *key = tb_key_find (arguments->settings->pdata[i], NULL);

      if (key->flags & TB_KEY_IMPLIES)
        layout = key->layout;
    }
  return layout;
}

/* For a document whose layout nobody has given. */
static void
choose_layout (TbDocument *opened, const TbArguments *arguments, TbRuntime *runtime, gboolean is_scene)
{
  const TbImage *image = opened->source->image;
  const char *implied = find_implied_layout (arguments);

  if (implied)
    tb_scene_set (&opened->scene, "layout", implied, NULL);
  else if (is_scene)
    return;
  else if (arguments->recognizes_layout && tb_cube_is_net (image))
    opened->scene.layout = TB_LAYOUT_CUBE;
  else if (arguments->recognizes_layout && tb_data_texture_detect (image) != TB_DATA_NORMALS
           && tb_material_get_guess (opened->source->material)->is_sheet)
    opened->scene.layout = TB_LAYOUT_ATLAS;
  else if (is_too_large (image, runtime))
    opened->scene.layout = TB_LAYOUT_SPLIT;
}

/* Changes only the keys on which the two sources differ, so that a file opened again keeps what was chosen.
 */
static void
follow_source (TbDocument *opened, const TbSource *previous, const TbArguments *arguments)
{
  TbScene wanted = { .recipe.mip_filter = TB_MIP_FILTER_FILE };

  tb_scene_set_all (&wanted, arguments->project_settings->str, NULL);
  tb_arguments_apply (arguments, &wanted);

  TbScene before = tb_source_get_default_scene (previous, TRUE);
  TbScene after =
      tb_source_get_default_scene (opened->source, wanted.recipe.mip_filter == TB_MIP_FILTER_FILE);
  g_autofree char *changes = tb_scene_dup_changes (&before, &after);

  /* Tiles that suited the last image may be too many for this one. */
  tb_scene_set_all (&opened->scene, changes, NULL);
  opened->scene.left = after.left;
  opened->set &= ~tb_key_set_from_text (changes);
  if (!tb_scene_validate (&opened->scene, opened->source->asset, NULL))
    {
      opened->scene = after;
      opened->set = 0;
    }
}

/* `chosen` is what the scene file, or the document before, says of the engine. */
static TbEngineChoice
choose_engine (const TbArguments *arguments, const TbSource *source, const TbEngineChoice *chosen)
{
  TbEngineChoice engine = source->import.engine;

  tb_engine_choice_merge (&engine, &arguments->project_engine);
  tb_engine_choice_merge (&engine, chosen);
  tb_engine_choice_merge (&engine, &arguments->engine);
  if (!(engine.given & TB_GIVEN_ENGINE) && !engine.engine && !tb_scene_file_has_suffix (arguments->source))
    tb_engine_choice_merge (&engine, &arguments->usual_engine);
  return engine;
}

/* Whether an image is to be opened as the sprites that its import file cuts it into. */
static gboolean
wants_sprites (const TbArguments *arguments, const TbSource *source, const TbEngineChoice *chosen)
{
  const char *implied = find_implied_layout (arguments);
  TbDocument trial = { 0 };

  if (!source->import.has_sprites || source->files
      || choose_engine (arguments, source, chosen).engine != source->import.engine.engine
      || has_setting (arguments, "cell margin spacing"))
    return FALSE;
  if (!implied && !has_setting (arguments, "layout"))
    return arguments->recognizes_layout;

  if (implied)
    tb_scene_set (&trial.scene, "layout", implied, NULL);
  apply_given (arguments, &trial, 0);
  return tb_scene_has_trait (&trial.scene, TB_TRAIT_CELLS);
}

static TbSource *
load_source (const TbArguments *arguments, const TbEngineChoice *chosen, const TbBlockDecoder *decoder,
             TbProgress *progress, GCancellable *cancellable, GError **error)
{
  g_autoptr (TbSource) source =
      tb_source_load_level (arguments->source, arguments->level, decoder, progress, cancellable, error);

  if (source && wants_sprites (arguments, source, chosen))
    return tb_source_load (source->import.file, decoder, progress, cancellable, error);
  return g_steal_pointer (&source);
}

gboolean
tb_arguments_open (const TbArguments *arguments, TbRuntime *runtime, TbDocument *document,
                   TbProgress *progress, GCancellable *cancellable, GError **error)
{
  g_auto (TbDocument) opened = { 0 };
  TbBlockDecoder decoder = tb_runtime_get_decoder (runtime);
  gboolean is_gallery = tb_gallery_has_prefix (arguments->source);
  gboolean is_scene = is_gallery || tb_scene_file_has_suffix (arguments->source);

  if (is_scene)
    {
      if (!(is_gallery ? tb_gallery_load (&opened, arguments->source, error)
                       : tb_scene_file_load_with (&opened, arguments->source, arguments->image,
                                                  arguments->level, &decoder, progress, cancellable, error)))
        return FALSE;
    }
  else
    {
      TbDocument bare = *document;

      tb_document_set_engine (&bare, &(TbEngineChoice){ NULL }, FALSE);
      opened = (TbDocument){ .scene = bare.scene, .is_size_fixed = bare.is_size_fixed, .set = bare.set };
      if (!(opened.source =
                load_source (arguments, &document->engine, &decoder, progress, cancellable, error)))
        return FALSE;
      follow_source (&opened, document->source, arguments);
    }

  TbEngineChoice engine =
      choose_engine (arguments, opened.source, is_scene ? &opened.engine : &document->engine);
  TbKeySet listed = is_scene ? opened.set : 0;

  /* The layout comes first, since it decides what the engine uses the asset as. */
  apply_given (arguments, &opened, listed);
  opened.is_size_fixed |= has_setting (arguments, "size");

  if (!(listed & tb_key_set_from_text ("layout")) && !has_setting (arguments, "layout")
      && !opened.source->settings && !opened.source->traits.is_cube)
    choose_layout (&opened, arguments, runtime, is_scene);

  tb_document_set_engine (&opened, &engine,
                          is_scene && arguments->engine.given & (TB_GIVEN_ENGINE | TB_GIVEN_PIXEL_ART));
  apply_given (arguments, &opened, listed & opened.set);
  opened.set |= get_given_keys (arguments);

  /* A file's own levels are only the default, and do not fit a sheet that is repacked. */
  if (!is_scene && opened.scene.recipe.mip_filter == TB_MIP_FILTER_FILE
      && !has_setting (arguments, "mip-filter") && tb_scene_has_trait (&opened.scene, TB_TRAIT_CELLS)
      && tb_atlas_repacks (&opened.scene, opened.source->material))
    opened.scene.recipe.mip_filter = TB_MIP_FILTER_BOX;

  if (!tb_scene_validate (&opened.scene, opened.source->asset, error))
    return FALSE;

  tb_document_assign (document, &opened);
  return TRUE;
}
