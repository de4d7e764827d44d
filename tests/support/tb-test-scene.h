/* Images and scenes for tests. Whatever is random follows from the seed or generator given. */
#pragma once

#include "io/tb-source.h"

/* `texels` lists the rows from the top. */
TbImage *tb_test_image_new (int width, int height, const TbRgba *texels);
TbImage *tb_test_image_new_noise (int width, int height, gboolean has_alpha, guint32 seed);

/* Small noise: 1×1, 1×N, N×1, powers of two and other sizes, opaque or not. */
TbImage *tb_test_image_new_random (GRand *rand);

/* The asset of an image, lent until another image's is asked for. It is the same one for the same image, so
 * that the runtime keeps its textures. */
TbAsset *tb_test_get_asset (TbImage *image);

/* The source's image, whose asset is from now on the source's own. NULL lets go of the last. */
TbImage *tb_test_lend_image (const TbSource *source);

/* Likewise for an asset. */
TbImage *tb_test_lend_asset (TbAsset *asset);

/* The largest difference between two images of one size, in codes. */
int tb_test_image_distance (const TbImage *a, const TbImage *b);

/* The default scene, changed by keys such as "zoom=2 wrap=repeat". */
TbScene tb_test_scene (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* A small scene that is valid on `image`. Every key in the table takes part. */
TbScene tb_test_scene_random (GRand *rand, TbImage *image);

/* The keys that are not at their defaults, as tb_test_scene() reads them. */
char *tb_test_scene_describe (const TbScene *scene);

/* How many random cases to try: `quick`, or 50 times as many under "-m thorough". The sanitizers, which are
 * slow, get a quarter. */
int tb_test_count_cases (int quick);
