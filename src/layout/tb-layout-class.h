/* What a layout does. Only src/layout sees this: others ask for a trait, or call tb-layout.h. A member may be
 * NULL where its comment says what happens then. */
#pragma once

#include "layout/tb-patch.h"
#include "texture/tb-texture.h"

/* What the textures of one material are made from. */
typedef struct
{
  TbPreparedImage *prepared;
  TbScene scene;
  TbLayout layout;
} TbTextureSource;

struct TbLayoutClass
{
  /* Before and after `init`. Without them, all passes. */
  gboolean (*check_keys) (const TbScene *scene, const TbImage *image, GError **error);
  gboolean (*check) (const TbLayout *layout, GError **error);

  /* Changes what differs from one quad with one texture, which is the image. */
  void (*init) (TbLayout *layout);

  TbQuad (*get_quad) (const TbLayout *layout, int column, int row);
  TbFace (*get_face) (const TbLayout *layout, int index); /* with TB_TRAIT_REGIONS */

  /* Without TB_TRAIT_FLAT: fills in the polygon and coordinates of the patch's column and row. */
  void (*project) (const TbCamera *camera, TbPatch *patch);

  /* Without them, every edge is a join if the layout has any, and only joins differ from the ideal. */
  gboolean (*is_join) (const TbLayout *layout, int axis, int index);
  gboolean (*may_differ_inside) (const TbLayout *layout, int column, int row, int level);

  /* Any thread. Without it, the texture is the image. `uncut` is given where `needs_uncut` asks for it. */
  TbTexture *(*new_texture) (const TbTextureSource *source, int index, const TbTexture *uncut,
                             GError **error);
  gboolean (*needs_uncut) (const TbScene *scene);

  /* For textures that read each other: they are all built at once, and then this may replace them. */
  gboolean (*link_textures) (const TbTextureSource *source, TbTexture **textures, GError **error);

  /* Changes a scene, from which the habits and compression are gone, into the ideal of `scene`. */
  void (*make_ideal) (TbScene *ideal, const TbScene *scene);

  /* With TB_TRAIT_PIECES. The ideal is one uncut texture, or else a maker gives it one for each region. */
  TbQuad (*get_ideal_quad) (const TbLayout *layout, int column, int row);
  TbTexture *(*new_uncut) (const TbTextureSource *source, GError **error);
  gpointer (*new_maker) (const TbTextureSource *source, GError **error);
  TbTexture *(*new_region) (gconstpointer maker, int region, GError **error);
  GDestroyNotify free_maker;

  char *(*dup_subject) (const TbLayout *layout);
  char *(*dup_texture_name) (int column, int row); /* where quads have textures of their own */
  const char *when_clean;                          /* untranslated */
};

#define TB_ROW_CLASS(constant, name, ...) extern const TbLayoutClass tb_##name##_layout;
TB_LAYOUTS (TB_ROW_CLASS)

/* The lattice's quad, with no coordinates yet. */
static inline TbQuad
tb_layout_place_quad (const TbLayout *layout, int column, int row)
{
  return (TbQuad){
    .low = { tb_layout_get_edge (layout, 0, column), tb_layout_get_edge (layout, 1, row) },
    .high = { tb_layout_get_edge (layout, 0, column + 1), tb_layout_get_edge (layout, 1, row + 1) },
    .opacity = 1,
  };
}
