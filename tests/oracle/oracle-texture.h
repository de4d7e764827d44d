/* The texture that each quad shows: the cutting of tiles and faces, and their rings. */
#pragma once

#include "oracle/oracle-geometry.h"
#include "texture/tb-texture.h"

/* Each is made when it is first needed. */
typedef struct
{
  const OracleGeometry *geometry;
  TbPreparedImage *prepared;
  TbTexture *uncut;
  TbTexture *faces[6]; /* without rings */
  GHashTable *by_quad;
} OracleTextures;

void oracle_textures_init (OracleTextures *textures, const OracleGeometry *geometry, TbMaterial *material);
void oracle_textures_clear (OracleTextures *textures);
const TbTexture *oracle_textures_get (OracleTextures *textures, OraclePiece piece);

/* Whether indices −1 and size read texels that lie round each level. */
gboolean oracle_has_ring (const TbScene *scene);
