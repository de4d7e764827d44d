#include "config.h"

#include "io/container/tb-container-ktx-private.h"
#include "io/container/tb-container-writer.h"

#define DESCRIPTOR_VERSION 2
#define PRIMARIES_BT709 1
#define TRANSFER_LINEAR 1
#define TRANSFER_SRGB 2
#define CHANNEL_ALPHA 15
#define CHANNEL_BC1_WITH_ALPHA 1
#define CHANNEL_BC3_COLOR 0
#define SAMPLE_IS_LINEAR 0x10

static void
pad (GString *bytes, gsize unit)
{
  while (bytes->len % unit)
    g_string_append_c (bytes, '\0');
}

/* They go from the lowest bit up. Returns their number. */
static gsize
describe_samples (const TbTexelFormat *format, TbFormat scene_format, TbKtx2Sample samples[4])
{
  gboolean is_srgb = scene_format == TB_FORMAT_SRGB8_ALPHA8;
  gsize count = 0;

  if (scene_format == TB_FORMAT_BC1)
    samples[count++] = (TbKtx2Sample){ 0, 63, CHANNEL_BC1_WITH_ALPHA, .upper = G_MAXUINT32 };
  if (scene_format == TB_FORMAT_BC3)
    {
      samples[count++] = (TbKtx2Sample){ 0, 63, CHANNEL_ALPHA, .upper = G_MAXUINT32 };
      samples[count++] = (TbKtx2Sample){ 64, 63, CHANNEL_BC3_COLOR, .upper = G_MAXUINT32 };
    }

  for (int bit = 0; bit < 8 * format->size; bit++)
    for (int c = 0; c < 4; c++)
      if (format->masks[c] && __builtin_ctzll (format->masks[c]) == bit)
        samples[count++] = (TbKtx2Sample){
          .bit_offset = bit,
          .last_bit = tb_texel_format_get_bits (format, c) - 1,
          .channel = c < 3 ? c : CHANNEL_ALPHA | (is_srgb ? SAMPLE_IS_LINEAR : 0),
          .upper = format->masks[c] >> bit,
        };
  return count;
}

static void
append_descriptor (GString *bytes, const TbTexelFormat *format, const TbScene *scene)
{
  gboolean is_srgb = scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8;
  TbKtx2Sample samples[4];
  gsize n_samples = describe_samples (format, scene->recipe.format, samples);
  gsize size = sizeof (TbKtx2Descriptor) + n_samples * sizeof *samples;
  TbKtx2Descriptor descriptor = {
    .total_size = size,
    .version = DESCRIPTOR_VERSION,
    .block_size = size - sizeof descriptor.total_size,
    .model = scene->recipe.format == TB_FORMAT_BC1   ? TB_KTX2_MODEL_BC1A
             : scene->recipe.format == TB_FORMAT_BC3 ? TB_KTX2_MODEL_BC3
                                                     : TB_KTX2_MODEL_RGBSDA,
    .primaries = PRIMARIES_BT709,
    .transfer = is_srgb ? TRANSFER_SRGB : TRANSFER_LINEAR,
    .flags = scene->recipe.alpha == TB_ALPHA_PREMULTIPLY && tb_format_get_bits (scene->recipe.format, 3)
                 ? TB_KTX2_PREMULTIPLIED
                 : 0,
    .block_dimensions = { MAX (format->block[0] - 1, 0), MAX (format->block[1] - 1, 0) },
    .plane_sizes = { format->size },
  };
  g_string_append_len (bytes, (const char *) &descriptor, sizeof descriptor);
  g_string_append_len (bytes, (const char *) samples, (gssize) (n_samples * sizeof *samples));
}

static void
append_pair (GString *bytes, const char *key, const char *value)
{
  guint32 size = strlen (key) + strlen (value) + 2;

  g_string_append_len (bytes, (const char *) &size, sizeof size);
  g_string_append_len (bytes, key, (gssize) strlen (key) + 1);
  g_string_append_len (bytes, value, (gssize) strlen (value) + 1);
  pad (bytes, 4);
}

GBytes *
tb_container_write_ktx2 (const TbTexture *const *faces, int n_faces, const TbScene *scene)
{
  const TbTexelFormat *format = tb_texel_format_find_for_scene (scene->recipe.format, TB_NUMBERING_VULKAN);
  int n_levels = faces[0]->n_levels;
  TbKtx2Level index[TB_MAX_LEVELS];
  TbKtx2Header header = {
    .format = format->numbers[TB_NUMBERING_VULKAN][scene->recipe.format == TB_FORMAT_SRGB8_ALPHA8],
    .type_size = tb_format_get_bits (scene->recipe.format, 0) == 8 ? 1 : format->size,
    .shape = { faces[0]->levels[0]->width, faces[0]->levels[0]->height, .n_faces = n_faces,
               .n_levels = n_levels },
    .descriptor_offset = sizeof header + n_levels * sizeof *index,
  };
  GString *bytes = g_string_set_size (g_string_new (NULL), header.descriptor_offset);

  append_descriptor (bytes, format, scene);
  header.descriptor_size = bytes->len - header.descriptor_offset;
  header.metadata_offset = bytes->len;
  append_pair (bytes, "KTXorientation", "rd");
  append_pair (bytes, "KTXwriter", "Texelbench " TB_VERSION);
  if (!scene->cell_auto)
    {
      g_autofree char *grid = tb_scene_dup_keys (scene, "cell margin spacing");

      append_pair (bytes, TB_KTX2_GRID_KEY, grid);
    }
  header.metadata_size = bytes->len - header.metadata_offset;

  /* The smallest level comes first. */
  for (int level = n_levels - 1; level >= 0; level--)
    {
      pad (bytes, MAX (format->size, 4));
      index[level].offset = bytes->len;
      for (int face = 0; face < n_faces; face++)
        tb_texel_format_pack (format, faces[face], level, bytes);
      index[level].size = index[level].unpacked_size = bytes->len - index[level].offset;
    }

  memcpy (header.identifier, TB_KTX2_SIGNATURE, sizeof header.identifier);
  memcpy (bytes->str, &header, sizeof header);
  memcpy (bytes->str + sizeof header, index, n_levels * sizeof *index);
  return g_string_free_to_bytes (bytes);
}
