#include "gl/tb-driver-private.h"

#include <glib/gi18n.h>

#include "base/tb-error.h"
#include "gl/tb-long-footprints.h"
#include "gl/tb-state.h"

/* llvmpipe stores each call's state until a flush. With many more, it takes fresh pages for every frame, and
 * a frame of small tiles costs four times as much. */
#define CALLS_PER_FLUSH 128

/* The vertex buffer begins with one triangle over the whole frame, for the checker. */
const TbVertex tb_driver_backdrop[3] = { { { -1, -1, 0, 1 } }, { { 3, -1, 0, 1 } }, { { -1, 3, 0, 1 } } };

static int
get_integer (GLenum name)
{
  GLint value = 0;

  glGetIntegerv (name, &value);
  return value;
}

static const char *
get_string (GLenum name)
{
  return g_intern_string ((const char *) glGetString (name));
}

static TbDriverInfo
query_info (const TbTarget *target)
{
  gboolean has_anisotropy =
      epoxy_gl_version () >= 46 || epoxy_has_gl_extension ("GL_EXT_texture_filter_anisotropic");

  return (TbDriverInfo){
    .renderer = get_string (GL_RENDERER),
    .vendor = get_string (GL_VENDOR),
    .version = get_string (GL_VERSION),
    .max_texture_size = get_integer (GL_MAX_TEXTURE_SIZE),
    .max_frame_size = get_integer (GL_MAX_RENDERBUFFER_SIZE),
    .max_anisotropy = has_anisotropy ? get_integer (GL_MAX_TEXTURE_MAX_ANISOTROPY) : 1,
    .has_legacy_clamp = (get_integer (GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0,
    .has_mirror_clamp = epoxy_gl_version () >= 44
                        || epoxy_has_gl_extension ("GL_ARB_texture_mirror_clamp_to_edge")
                        || epoxy_has_gl_extension ("GL_EXT_texture_mirror_clamp"),
    .has_msaa = target->has_msaa,
    .has_block_formats = epoxy_has_gl_extension ("GL_EXT_texture_compression_s3tc"),
  };
}

/* These stay bound for the life of the context, which takes them with it. */
static void
create_objects (TbDriver *driver)
{
  GLuint name = 0;

  tb_target_init (&driver->target);

  glGenVertexArrays (1, &name);
  glBindVertexArray (name);
  glGenBuffers (1, &name);
  glBindBuffer (GL_ARRAY_BUFFER, name);
  glVertexAttribPointer (0, 4, GL_FLOAT, GL_FALSE, sizeof (TbVertex), NULL);
  glVertexAttribPointer (1, 3, GL_FLOAT, GL_FALSE, sizeof (TbVertex),
                         GSIZE_TO_POINTER (offsetof (TbVertex, st)));
  glVertexAttribPointer (2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof (TbVertex),
                         GSIZE_TO_POINTER (offsetof (TbVertex, tint)));
  for (GLuint i = 0; i < 3; i++)
    glEnableVertexAttribArray (i);

  glGenSamplers (1, &driver->sampler);
  glBindSampler (0, driver->sampler);

  glDisable (GL_DITHER);
  glEnable (GL_FRAMEBUFFER_SRGB);
}

static void
drop_context (TbDriver *driver)
{
  tb_uploads_clear (&driver->uploads);
  g_clear_pointer (&driver->list, tb_draw_list_unref);
  g_hash_table_remove_all (driver->programs);
  g_clear_pointer (&driver->context, tb_context_free);
}

gboolean
tb_driver_use_context (TbDriver *driver, GError **error)
{
  if (driver->context)
    {
      if (!tb_context_make_current (driver->context, error))
        drop_context (driver);
    }
  else if ((driver->context = tb_context_new (driver->device, error)))
    {
      create_objects (driver);
      driver->info = query_info (&driver->target);
    }
  return driver->context != NULL;
}

TbDriver *
tb_driver_new (int device, GError **error)
{
  g_autoptr (TbDriver) driver = g_new0 (TbDriver, 1);

  driver->device = device;
  driver->programs = g_hash_table_new (NULL, NULL);
  return tb_driver_use_context (driver, error) ? g_steal_pointer (&driver) : NULL;
}

void
tb_driver_free (TbDriver *driver)
{
  drop_context (driver);
  g_hash_table_unref (driver->programs);
  g_free (driver->states);
  g_free (driver);
}

const TbDriverInfo *
tb_driver_get_info (const TbDriver *driver)
{
  return &driver->info;
}

static gboolean
check_code (TbDriver *driver, GLenum code, GError **error)
{
  if (code == GL_NO_ERROR)
    return TRUE;

  /* After an error, nothing that the driver holds can be trusted. */
  drop_context (driver);
  if (code == GL_OUT_OF_MEMORY)
    g_set_error_literal (error, TB_ERROR, TB_ERROR_LIMIT,
                         _ ("The driver ran out of memory; use a smaller image or frame"));
  else if (code == GL_CONTEXT_LOST)
    g_set_error_literal (error, TB_ERROR, TB_ERROR_DRIVER, _ ("The OpenGL context was lost"));
  else
    g_set_error (error, TB_ERROR, TB_ERROR_DRIVER, _ ("The driver failed with OpenGL error %#x"), code);
  return FALSE;
}

gboolean
tb_driver_check_errors (TbDriver *driver, GError **error)
{
  return check_code (driver, glGetError (), error);
}

static gboolean
is_srgb (const TbScene *scene)
{
  return scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
}

gboolean
tb_driver_prepare_target (TbDriver *driver, const TbScene *scene, GError **error)
{
  if (MAX (scene->size[0], scene->size[1]) > driver->info.max_frame_size)
    {
      g_set_error (error, TB_ERROR, TB_ERROR_LIMIT,
                   _ ("A frame of %d×%d is larger than this driver’s limit of %d a side"), scene->size[0],
                   scene->size[1], driver->info.max_frame_size);
      return FALSE;
    }

  return tb_target_prepare (&driver->target, scene)
         || (tb_driver_check_errors (driver, error) && check_code (driver, GL_OUT_OF_MEMORY, error));
}

static gboolean
prepare_background (TbDriver *driver, const TbScene *scene, GError **error)
{
  GLfloat colors[2][4];

  tb_state_unpack_color (scene->background, is_srgb (scene), colors[0]);
  glClearColor (colors[0][0], colors[0][1], colors[0][2], colors[0][3]);
  if (!scene->background_checker)
    return TRUE;

  driver->checker_program = tb_program_use (driver->programs, TB_PROGRAM_CHECKER, error);
  if (!driver->checker_program)
    return FALSE;

  tb_state_unpack_color (TB_CHECKER_EVEN, is_srgb (scene), colors[0]);
  tb_state_unpack_color (TB_CHECKER_ODD, is_srgb (scene), colors[1]);
  glUniform4fv (glGetUniformLocation (driver->checker_program, "colors"), 2, colors[0]);
  glUniform1i (glGetUniformLocation (driver->checker_program, "square"), TB_CHECKER_SIZE);
  glUniform1i (glGetUniformLocation (driver->checker_program, "top_row"), scene->size[1] - 1);
  return TRUE;
}

static TbVertex
make_vertex (const TbDrawList *list, const TbPatch *patch, int index)
{
  TbPoint at = patch->vertices[index];
  double ndc[2] = { 2 * at.x / list->camera.width - 1, 1 - 2 * at.y / list->camera.height };

  /* Y is reversed, because the faces go in bottom row first; tb-upload.c swaps the top and bottom to match.
   */
  if (tb_scene_has_trait (&list->scene, TB_TRAIT_CUBE_MAP))
    {
      static const TbVector axes[] = { { 1, 0, 0 }, { 0, -1, 0 }, { 0, 0, 1 } };
      TbVertex vertex = { { (float) ndc[0], (float) ndc[1], 0, 1 } };

      for (int i = 0; i < 3; i++)
        vertex.st[i] = (float) tb_linear_at (tb_camera_get_direction (&list->camera, axes[i]), at);
      return vertex;
    }

  double q = tb_linear_at (patch->q, at);
  double w = patch->q.x == 0 && patch->q.y == 0 ? 1 : 1 / MAX (q, 1e-20);

  return (TbVertex){
    { (float) (ndc[0] * w), (float) (ndc[1] * w), 0, (float) w },
    { (float) (tb_linear_at (patch->s, at) / q), (float) (tb_linear_at (patch->t, at) / q), patch->fade },
    patch->tint ? patch->tint : G_MAXUINT32,
  };
}

static int
count_vertices (const TbPatch *patch)
{
  return 3 * (patch->n_vertices - 2);
}

static void
prepare_vertices (const TbDrawList *list)
{
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (TbVertex));

  g_array_append_vals (vertices, tb_driver_backdrop, G_N_ELEMENTS (tb_driver_backdrop));
  for (const TbPatch *patch = list->patches; patch < list->patches + list->n_patches; patch++)
    for (int i = 2; i < patch->n_vertices; i++)
      {
        TbVertex triangle[] = { make_vertex (list, patch, 0), make_vertex (list, patch, i - 1),
                                make_vertex (list, patch, i) };
        g_array_append_vals (vertices, triangle, 3);
      }
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (vertices->len * sizeof (TbVertex)), vertices->data,
                GL_STREAM_DRAW);
}

static gboolean
prepare_states (TbDriver *driver, GError **error)
{
  const TbDrawList *list = driver->list;
  gboolean would_stall = tb_long_footprints_would_stall (&driver->info, list);

  g_free (driver->states);
  driver->states = g_new0 (TbState, tb_layout_count_materials (&list->scene, list->layout.asset));
  for (int i = 0; i < (list->scenes ? list->n_patches : MIN (list->n_patches, 1)); i++)
    {
      int material = list->patches[i].material;
      TbState *state = &driver->states[material];

      if (!state->program
          && !tb_state_init (state, driver->programs, list, material, would_stall, &driver->info, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tb_driver_prepare (TbDriver *driver, TbDrawList *list, GCancellable *cancellable, GError **error)
{
  const TbScene *scene = &list->scene;

  if (!tb_driver_use_context (driver, error) || !tb_driver_prepare_target (driver, scene, error))
    return FALSE;

  tb_draw_list_ref (list);
  g_clear_pointer (&driver->list, tb_draw_list_unref);
  driver->list = list;

  /* Uploads that used up the memory must give it back before anything else asks for some. */
  if (!tb_uploads_update (&driver->uploads, list, driver->info.max_texture_size, cancellable, error)
      || !tb_driver_check_errors (driver, error) || !prepare_background (driver, scene, error)
      || !prepare_states (driver, error))
    return FALSE;

  tb_state_set_seamless (scene);
  prepare_vertices (list);
  return tb_driver_check_errors (driver, error);
}

void
tb_driver_draw (TbDriver *driver)
{
  const TbDrawList *list = driver->list;
  int first = G_N_ELEMENTS (tb_driver_backdrop);
  int count = 0;
  int n_calls = 0;
  int material = -1;

  tb_target_begin (&driver->target);
  if (list->scene.background_checker)
    {
      glDisable (GL_BLEND);
      glUseProgram (driver->checker_program);
      glDrawArrays (GL_TRIANGLES, 0, first);
    }
  else
    glClear (GL_COLOR_BUFFER_BIT);

  /* Patches that share a texture go in one call. */
  for (int i = 0; i < list->n_patches; i++)
    {
      const TbPatch *patch = &list->patches[i];

      count += count_vertices (patch);
      if (i + 1 == list->n_patches || patch[1].texture != patch->texture)
        {
          if (patch->material != material)
            tb_state_use (&driver->states[patch->material], driver->sampler, &driver->info);
          material = patch->material;
          tb_uploads_bind (&driver->uploads, list, patch);
          glDrawArrays (GL_TRIANGLES, first, count);
          first += count;
          count = 0;
          if (++n_calls % CALLS_PER_FLUSH == 0)
            glFlush ();
        }
    }
  tb_target_end (&driver->target);
  glFinish ();
}

TbImage *
tb_driver_read (TbDriver *driver, GError **error)
{
  if (!tb_driver_check_errors (driver, error))
    return NULL;

  const TbScene *scene = &driver->list->scene;
  g_autoptr (TbImage) frame = tb_image_try_new (scene->size[0], scene->size[1], error);
  if (!frame)
    return NULL;

  glPixelStorei (GL_PACK_ROW_LENGTH, frame->stride);
  glReadPixels (0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, frame->texels);
  return tb_driver_check_errors (driver, error) ? g_steal_pointer (&frame) : NULL;
}
