/* A sky box, seen from inside. Its ideal is filtered across its edges. */
#include <glib/gi18n.h>

#include "layout/cube/tb-cube-ring.h"
#include "layout/tb-layout-class.h"

static void
init (TbLayout *layout)
{
  int side = tb_cube_get_side (layout->asset->materials[layout->material]->image);

  layout->count[0] = layout->n_textures = TB_CUBE_FACES;
  for (int axis = 0; axis < 2; axis++)
    {
      layout->image_size[axis] = layout->pitch[axis] = layout->texture_size[axis] = side;
      layout->extent[axis] = (double) layout->count[axis] * side;
    }
}

static TbQuad
get_quad (const TbLayout *layout, int column, int row)
{
  TbQuad quad = tb_layout_place_quad (layout, column, row);

  tb_quad_set_coordinates (&quad, 0, 0, 1, 1);
  quad.texture = column;
  return quad;
}

static void
project (const TbCamera *camera, TbPatch *patch)
{
  const TbBasis *basis = &tb_cube_faces[patch->column];

  patch->s = tb_camera_get_direction (camera, tb_vector_mean (basis->ahead, basis->right));
  patch->t = tb_camera_get_direction (camera, tb_vector_mean (basis->ahead, basis->up));
  patch->q = tb_camera_get_direction (camera, basis->ahead);
  patch->texture = patch->column;
  patch->n_vertices = tb_camera_project_face (camera, patch->column, patch->vertices);
}

static TbTexture *
new_texture (const TbTextureSource *source, int index, const TbTexture *uncut, GError **error)
{
  return tb_texture_new_face (index, source->prepared, &source->scene, error);
}

/* The driver takes a cube's faces together, and each ring reads four of the others. */
static gboolean
link_textures (const TbTextureSource *source, TbTexture **textures, GError **error)
{
  TbTexture *ringed[TB_CUBE_FACES] = { NULL };
  int count = 0;

  if (!source->scene.sampler.cube_seamless)
    return TRUE;

  while (count < TB_CUBE_FACES
         && (ringed[count] = tb_cube_new_ringed (textures, count, source->scene.recipe.format, error)))
    count++;
  for (int face = 0; face < count; face++)
    {
      tb_texture_free (textures[face]);
      textures[face] = ringed[face];
    }
  return count == TB_CUBE_FACES;
}

static void
make_ideal (TbScene *ideal, const TbScene *scene)
{
  ideal->sampler.cube_seamless = TRUE;
}

static char *
dup_subject (const TbLayout *layout)
{
  return g_strdup (_ ("Taken as a sky box."));
}

static char *
dup_texture_name (int column, int row)
{
  return g_strdup_printf (_ ("face %s"), tb_cube_get_face_name (column));
}

const TbLayoutClass tb_cube_layout = {
  .init = init,
  .get_quad = get_quad,
  .project = project,
  .new_texture = new_texture,
  .link_textures = link_textures,
  .make_ideal = make_ideal,
  .dup_subject = dup_subject,
  .dup_texture_name = dup_texture_name,
  .when_clean = N_ ("No seams in this view: the faces meet as they do with seamless filtering."),
};
