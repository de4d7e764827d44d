#include "cli/bench/tb-bench-cases.h"

/* No blending and a plain clear, so that the driver does nothing but sample. */
#define COMMON "size=1920x1080 wrap=repeat uv=-7.5,-7.5,8.5,8.5 blend=off background=#000000 "

#define NEAREST "mag-filter=nearest min-filter=nearest "
#define BILINEAR "min-filter=linear "
#define MAGNIFIED "zoom=3.3 "
#define ROTATED "zoom=0.7 rotate=30 "
#define TILTED "zoom=0.7 rotate=10 tilt=60 "

/* clang-format off */
const TbBenchCase tb_bench_basic_cases[] = {
  { "nearest magnified", { 2048, 2048 }, NEAREST MAGNIFIED },
  { "nearest rotated", { 2048, 2048 }, NEAREST ROTATED },
  { "nearest tilted", { 2048, 2048 }, NEAREST TILTED },
  { "bilinear magnified", { 2048, 2048 }, BILINEAR MAGNIFIED },
  { "bilinear rotated", { 2048, 2048 }, BILINEAR ROTATED },
  { "bilinear tilted", { 2048, 2048 }, BILINEAR TILTED },
  { "trilinear magnified", { 2048, 2048 }, MAGNIFIED },
  { "trilinear rotated", { 2048, 2048 }, ROTATED },
  { "trilinear tilted", { 2048, 2048 }, TILTED },
  { NULL },
};

const TbBenchCase tb_bench_other_cases[] = {
  { "small image", { 64, 64 }, TILTED "uv=-300,-300,300,300" },
  { "large image", { 8192, 8192 }, TILTED },
  { "odd size", { 1001, 777 }, TILTED },
  { "mirrored repeat", { 1001, 777 }, TILTED "wrap=mirrored-repeat" },
  { "mirror once", { 2048, 2048 }, TILTED "wrap=mirror-clamp-to-edge" },
  { "clamp to edge", { 2048, 2048 }, TILTED "wrap=clamp-to-edge" },
  { "legacy clamp", { 2048, 2048 }, TILTED "wrap=clamp" },
  { "clamp to border", { 2048, 2048 }, TILTED "wrap=clamp-to-border" },
  { "nearest-mipmap-nearest", { 2048, 2048 }, TILTED "min-filter=nearest-mipmap-nearest mag-filter=nearest" },
  { "nearest-mipmap-linear", { 2048, 2048 }, TILTED "min-filter=nearest-mipmap-linear" },
  { "linear-mipmap-nearest", { 2048, 2048 }, TILTED "min-filter=linear-mipmap-nearest" },
  { "sRGB", { 2048, 2048 }, TILTED "format=srgb8-alpha8" },
  { "RGB565", { 2048, 2048 }, TILTED "format=rgb565" },
  { "RGBA4444", { 2048, 2048 }, TILTED "format=rgba4444" },
  { "BC1", { 2048, 2048 }, TILTED "format=bc1" },
  { "BC3", { 2048, 2048 }, TILTED "format=bc3" },
  { "anisotropy 16", { 2048, 2048 }, TILTED "anisotropy=16" },
  { "blended over the checker", { 2048, 2048 }, TILTED "blend=straight background=checker" },
  { "MSAA", { 2048, 2048 }, TILTED "msaa=4" },
  { "fract in the shader", { 2048, 2048 }, TILTED "shader-wrap=fract" },
  { "half precision", { 2048, 2048 }, TILTED "uv-precision=half" },
  { "grid", { 256, 256 }, ROTATED "grid=16x16" },
  { "split of 64x64 tiles", { 4096, 4096 }, "tile-size=64 wrap=clamp-to-edge zoom=0.47" },
  { "split with borders", { 2048, 2048 }, ROTATED "tile-border=true" },
  { "map of 10,000 cells", { 1600, 1600 }, "cell=16x16 wrap=clamp-to-edge zoom=1.2" },
  { "cube", { 1024, 1024 }, "fov=90 rotate=30 tilt=20" },
  { NULL },
};
/* clang-format on */

TbScene
tb_bench_case_get_scene (const TbBenchCase *bench_case)
{
  TbScene scene;

  tb_scene_init (&scene);
  tb_scene_set_all (&scene, COMMON, NULL);
  tb_scene_set_implying (&scene, bench_case->keys, NULL);
  return scene;
}

TbAsset *
tb_bench_new_noise (int width, int height)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (TbImage) image = tb_image_new (width, height);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      tb_image_get_row (image, y)[x] = g_rand_int (random);
  return tb_asset_new_for_image (image);
}

double
tb_bench_get_ms_since (gint64 start)
{
  return (double) MAX (g_get_monotonic_time () - start, 1) / 1000;
}
