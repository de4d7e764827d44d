/* DirectDraw Surface files, in and out, with and without the Direct3D 10 header. */
#include <glib/gi18n.h>

#include "image/tb-cube.h"
#include "io/container/tb-container-private.h"
#include "io/container/tb-container-writer.h"

#define FOURCC(text) TB_RGBA ((text)[0], (text)[1], (text)[2], (text)[3])

#define HEADER_SIZE 124
#define PIXEL_FORMAT_SIZE 32

#define DDSD_REQUIRED 0x1007
#define DDSD_PITCH 0x8
#define DDSD_MIPMAPCOUNT 0x20000
#define DDSD_LINEARSIZE 0x80000
#define DDPF_ALPHAPIXELS 0x1
#define DDPF_ALPHA 0x2
#define DDPF_FOURCC 0x4
#define DDPF_RGB 0x40
#define DDPF_LUMINANCE 0x20000
#define DDSCAPS_COMPLEX 0x8
#define DDSCAPS_TEXTURE 0x1000
#define DDSCAPS_MIPMAP 0x400000
#define DDSCAPS2_CUBEMAP 0x200
#define DDSCAPS2_ALL_FACES 0xfc00
#define DDSCAPS2_VOLUME 0x200000
#define DXGI_FORMAT_B8G8R8A8_UNORM 87
#define DIMENSION_2D 3
#define DIMENSION_3D 4
#define MISC_TEXTURECUBE 0x4
#define ALPHA_MODE_MASK 0x7
#define ALPHA_MODE_PREMULTIPLIED 2

typedef struct
{
  guint32 magic, size, flags, height, width, pitch, depth, n_levels;

  /* Eleven words that the format leaves free. After GRID_MARK, our exports note a sheet's grid in them. */
  guint32 mark, cell[2], margin, spacing, reserved[6];

  guint32 pixel_size, pixel_flags, fourcc, bit_count, masks[4];
  guint32 caps, caps2, unused[3];

  /* Only where the code is DX10 */
  guint32 dxgi_format, dimension, misc_flags, n_layers, misc_flags2;
} Header;

#define GRID_MARK FOURCC ("TXBN")
#define OLD_HEADER_END offsetof (Header, dxgi_format)

/* The older names of DXGI formats: four letters, or a D3DFORMAT. */
static const struct
{
  char fourcc[5];
  guint32 dxgi_format;
  gboolean is_premultiplied;
} codes[] = {
  { "DXT1", 71 },  { "DXT2", 74, TRUE }, { "DXT3", 74 },  { "DXT4", 77, TRUE }, { "DXT5", 77 },
  { "ATI1", 80 },  { "BC4U", 80 },       { "BC4S", 81 },  { "ATI2", 83 },       { "BC5U", 83 },
  { "BC5S", 84 },  { { 36 }, 11 },       { { 110 }, 13 }, { { 111 }, 54 },      { { 112 }, 34 },
  { { 113 }, 10 }, { { 114 }, 41 },      { { 115 }, 16 }, { { 116 }, 2 },
};

/* A TYPELESS format leaves it to a view how its bits are read. Like DirectXTex, this reads them as UNORM. */
static guint32
get_typed (guint32 dxgi_format)
{
  static const guint8 pairs[][2] = { { 9, 11 },  { 23, 24 }, { 27, 28 }, { 33, 35 }, { 48, 49 },
                                     { 53, 56 }, { 60, 61 }, { 70, 71 }, { 73, 74 }, { 76, 77 },
                                     { 79, 80 }, { 82, 83 }, { 90, 87 }, { 92, 88 }, { 97, 98 } };

  for (gsize n = 0; n < G_N_ELEMENTS (pairs); n++)
    if (pairs[n][0] == dxgi_format)
      return pairs[n][1];
  return dxgi_format;
}

static gboolean
read_code (TbContainer *container, const Header *header, const TbDecoding *decoding, GError **error)
{
  char text[5] = "";

  for (gsize n = 0; n < G_N_ELEMENTS (codes); n++)
    if (FOURCC (codes[n].fourcc) == header->fourcc)
      {
        container->is_premultiplied = codes[n].is_premultiplied;
        return tb_container_set_format (container, decoding, TB_NUMBERING_DXGI, codes[n].dxgi_format, error);
      }

  for (int n = 0; n < 4; n++)
    text[n] = (char) (g_ascii_isprint (header->fourcc >> 8 * n) ? header->fourcc >> 8 * n : '?');

  g_autofree char *what = g_strdup_printf ("FourCC “%s” (0x%08X)", text, header->fourcc);
  return tb_container_refuse (decoding, what, error);
}

static gboolean
read_masks (TbContainer *container, const Header *header, const TbDecoding *decoding, GError **error)
{
  static const char *const names[] = { "8-bit", "16-bit", "24-bit", "32-bit" };
  TbTexelFormat *format = &container->format;
  guint32 flags = header->pixel_flags;
  guint32 bit_count = header->bit_count;
  gboolean is_valid = bit_count % 8 == 0 && bit_count >= 8 && bit_count <= 32;

  if (!(flags & (DDPF_RGB | DDPF_LUMINANCE | DDPF_ALPHA)))
    return tb_container_refuse (decoding, _ ("palette, YUV or signed bump-map texels"), error);

  for (int c = 0; c < 4; c++)
    {
      if (c == 3)
        format->masks[c] = flags & (DDPF_ALPHAPIXELS | DDPF_ALPHA) ? header->masks[c] : 0;
      else if (flags & (DDPF_RGB | DDPF_LUMINANCE))
        format->masks[c] = header->masks[flags & DDPF_RGB ? c : 0];
    }
  format->size = (int) (bit_count / 8);
  if (!is_valid || !tb_texel_format_has_valid_masks (format))
    return tb_container_fail_inconsistent (decoding, _ ("its channel masks do not fit its texels"), error);

  format->name = names[format->size - 1];
  return TRUE;
}

gboolean
tb_decode_dds (TbDecoding *decoding, GError **error)
{
  TbContainer container = { 0 };
  Header header;

  G_STATIC_ASSERT (sizeof header <= sizeof decoding->head);
  memcpy (&header, decoding->head, sizeof header);

  gboolean has_code = (header.pixel_flags & DDPF_FOURCC) != 0;
  gboolean is_dx10 = has_code && header.fourcc == FOURCC ("DX10");
  gsize start = is_dx10 ? sizeof header : OLD_HEADER_END;

  if (!tb_container_check_range (decoding, 0, start, error))
    return FALSE;
  if (header.size != HEADER_SIZE || header.height == 0)
    return tb_decoding_fail_damaged (decoding, NULL, error);
  if (!is_dx10)
    memset ((char *) &header + OLD_HEADER_END, 0, sizeof header - OLD_HEADER_END);

  gboolean is_cube = header.caps2 & DDSCAPS2_CUBEMAP || header.misc_flags & MISC_TEXTURECUBE;
  gboolean is_volume = header.caps2 & DDSCAPS2_VOLUME || header.dimension == DIMENSION_3D;
  TbContainerShape shape = {
    header.width,   header.height, is_volume ? header.depth : 1, header.n_layers, is_cube ? TB_CUBE_FACES : 1,
    header.n_levels
  };

  if (is_cube && !is_dx10 && (header.caps2 & DDSCAPS2_ALL_FACES) != DDSCAPS2_ALL_FACES)
    return tb_container_refuse (decoding, _ ("only some of a cube’s faces"), error);

  if (header.mark == GRID_MARK && MIN (header.cell[0], header.cell[1]) > 0
      && MAX (MAX (header.cell[0], header.cell[1]), MAX (header.margin, header.spacing)) <= TB_IMAGE_MAX_SIDE)
    container.grid =
        (TbGrid){ { (int) header.cell[0], (int) header.cell[1] }, (int) header.margin, (int) header.spacing };
  container.is_premultiplied = (header.misc_flags2 & ALPHA_MODE_MASK) == ALPHA_MODE_PREMULTIPLIED;
  if (!(is_dx10    ? tb_container_set_format (&container, decoding, TB_NUMBERING_DXGI,
                                              get_typed (header.dxgi_format), error)
        : has_code ? read_code (&container, &header, decoding, error)
                   : read_masks (&container, &header, decoding, error))
      || !tb_container_set_shape (&container, decoding, shape, error))
    return FALSE;

  /* Each face has all its levels before the next begins. */
  gsize chain_size = 0;
  for (int level = 0; level < container.n_levels; level++)
    {
      container.levels[level].offset = start + chain_size;
      chain_size += container.levels[level].face_step;
    }
  for (int level = 0; level < container.n_levels; level++)
    container.levels[level].face_step = chain_size;

  /* Some writers count a cube's faces as its layers. */
  if (is_cube && container.n_layers == TB_CUBE_FACES
      && (gsize) decoding->size == start + chain_size * TB_CUBE_FACES)
    container.n_layers = 1;

  return tb_container_check_range (decoding, start, chain_size * container.n_faces * container.n_layers,
                                   error)
         && tb_container_decode (&container, decoding, error);
}

GBytes *
tb_container_write_dds (const TbTexture *const *faces, int n_faces, const TbScene *scene)
{
  const TbTexelFormat *format = tb_texel_format_find_for_scene (scene->recipe.format, TB_NUMBERING_DXGI);
  const TbImage *top = faces[0]->levels[0];
  gboolean is_srgb = scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
  gboolean is_premultiplied = scene->recipe.alpha == TB_ALPHA_PREMULTIPLY;
  gboolean has_blocks = tb_format_has_blocks (scene->recipe.format);
  gboolean has_levels = faces[0]->n_levels > 1;
  gboolean is_cube = n_faces > 1;
  Header header = {
    .magic = FOURCC ("DDS "),
    .size = HEADER_SIZE,
    .flags = DDSD_REQUIRED | (has_blocks ? DDSD_LINEARSIZE : DDSD_PITCH) | DDSD_MIPMAPCOUNT,
    .height = top->height,
    .width = top->width,
    .pitch = tb_texel_format_get_row_size (format, top->width)
             * (has_blocks ? tb_texel_format_count_rows (format, top->height) : 1),
    .n_levels = faces[0]->n_levels,
    .pixel_size = PIXEL_FORMAT_SIZE,
    .caps =
        DDSCAPS_TEXTURE | (has_levels ? DDSCAPS_MIPMAP : 0) | (has_levels || is_cube ? DDSCAPS_COMPLEX : 0),
    .caps2 = is_cube ? DDSCAPS2_CUBEMAP | DDSCAPS2_ALL_FACES : 0,
    .dxgi_format = format->numbers[TB_NUMBERING_DXGI][is_srgb],
    .dimension = DIMENSION_2D,
    .misc_flags = is_cube ? MISC_TEXTURECUBE : 0,
    .n_layers = 1,
    .misc_flags2 = is_premultiplied ? ALPHA_MODE_PREMULTIPLIED : 0,
  };

  if (!scene->cell_auto)
    {
      header.mark = GRID_MARK;
      memcpy (header.cell, scene->cell, sizeof header.cell);
      header.margin = scene->margin;
      header.spacing = scene->spacing;
    }

  /* More programs read the old header, so the new one is only for what the old cannot say. */
  gboolean is_dx10 = is_srgb || is_premultiplied;
  if (is_dx10 || has_blocks)
    {
      const char *code = is_dx10 ? "DX10" : scene->recipe.format == TB_FORMAT_BC1 ? "DXT1" : "DXT5";

      header.pixel_flags = DDPF_FOURCC;
      header.fourcc = FOURCC (code);
    }
  else
    {
      /* Many readers take any 32-bit texel for A8R8G8B8, or refuse the others. */
      if (format->size == 4)
        format = tb_texel_format_find (TB_NUMBERING_DXGI, DXGI_FORMAT_B8G8R8A8_UNORM, &(gboolean){ FALSE });
      header.pixel_flags = DDPF_RGB | (format->masks[3] ? DDPF_ALPHAPIXELS : 0);
      header.bit_count = 8 * format->size;
      for (int c = 0; c < 4; c++)
        header.masks[c] = format->masks[c];
    }

  GString *bytes = g_string_new_len ((const char *) &header, is_dx10 ? sizeof header : OLD_HEADER_END);
  for (int face = 0; face < n_faces; face++)
    for (int level = 0; level < faces[face]->n_levels; level++)
      tb_texel_format_pack (format, faces[face], level, bytes);
  return g_string_free_to_bytes (bytes);
}
